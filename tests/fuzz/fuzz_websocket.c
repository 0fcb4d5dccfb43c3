/* The bytes of one WebSocket after its upgrade, in pieces, to a server that echoes each message.
 * The client reads only when the script says so. */
#include "fuzz/script.h"
#include "net/web/websocket_server.h"

static struct {
    bool is_accepted, is_open;
    Step step;
} client;

static bool accept_stream(void *context, intptr_t *stream, NetAddress *address) {
    (void)context;
    if (client.is_accepted) return false;
    client.is_accepted = client.is_open = true;
    *stream = 1;
    *address = (NetAddress){IPV4(192, 0, 2, 1), 1};
    return true;
}

static ptrdiff_t read_stream(intptr_t stream, uint8_t *data, size_t capacity) {
    fuzz_require(stream == 1 && client.is_open);
    size_t size = client.step.size < capacity ? client.step.size : capacity;
    memcpy(data, client.step.data, size);
    return client.step.action == UINT8_MAX ? STREAM_ENDED : (ptrdiff_t)size;
}

static ptrdiff_t write_stream(intptr_t stream, const uint8_t *data, size_t size) {
    fuzz_require(stream == 1 && client.is_open);
    free(fuzz_copy(data, size));
    return client.step.action % 2 ? (ptrdiff_t)(size + 1) / 2 : 0;
}

static void close_stream(intptr_t stream) {
    fuzz_require(stream == 1 && client.is_open);
    client.is_open = false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    client.is_accepted = client.is_open = false;
    Transport *server = websocket_server_create(
        (WebLimits){1, 1},
        &(StreamSource){accept_stream, read_stream, write_stream, close_stream, NULL});
    fuzz_require(server);
    bool is_connected = false;
    Micros now = 0;
    for (Script script = {data, size}; script_next(&script, &client.step);) {
        now += 10 * MILLISECOND * client.step.argument;
        for (TransportEvent event; transport_poll(server, now, &event);) {
            fuzz_require(event.peer == 0 && is_connected == (event.kind != TRANSPORT_CONNECTED));
            is_connected = event.kind != TRANSPORT_DISCONNECTED;
            if (event.kind == TRANSPORT_RECEIVED)
                transport_send(server, 0, event.channel, event.data, event.size);
        }
        transport_flush(server, now);
    }
    transport_destroy(server);
    fuzz_require(!client.is_open);
    return 0;
}
