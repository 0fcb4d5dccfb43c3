/* Datagrams from a few strangers, which may return their cookies and so reach OpenSSL. Until one
 * has, it must get no more than it sent, and take no slot. */
#include "fuzz/script.h"
#include "net/web/data_channel_server.h"
#include "net/web/dtls_record.h"

enum { STRANGERS = 4, WITH_COOKIE = 1, COOKIE_AT = 61 };

typedef struct {
    size_t replied_bytes;
    uint8_t cookies[STRANGERS][DTLS_COOKIE_SIZE];
} Replies;

static void note_reply(void *context, const UdpPath *path, const uint8_t *data, size_t size) {
    Replies *replies = context;
    replies->replied_bytes += size;
    if (size == DTLS_VERIFY_REQUEST_SIZE)
        memcpy(replies->cookies[path->remote.port - 1], data + size - DTLS_COOKIE_SIZE,
               DTLS_COOKIE_SIZE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Certificate certificate;
    fuzz_require(certificate.key || certificate_generate(&certificate, &(Error){0}));
    Replies replies = {0};
    Transport *server = data_channel_server_create(
        &(DataChannelConfig){{1, 1}, &certificate, note_reply, &replies});
    fuzz_require(server);
    PortSharer sharer = data_channel_server_sharer(server);
    bool any_cookie = false;
    Micros now = 1000 * SECOND;
    Script script = {data, size};
    for (Step step; script_next(&script, &step);) {
        int stranger = step.argument % STRANGERS;
        now += step.action / 2 * (50 * MILLISECOND);
        if (step.action & WITH_COOKIE) {
            memcpy(step.data + COOKIE_AT, replies.cookies[stranger], DTLS_COOKIE_SIZE);
            any_cookie = true;
        }
        replies.replied_bytes = 0;
        uint8_t *exact = fuzz_copy(step.data, step.size);
        UdpPath path = {.remote = {IPV4(192, 0, 2, 1), (uint16_t)(1 + stranger)}};
        sharer.claim(sharer.context, &path, exact, step.size, now);
        free(exact);
        fuzz_require(!transport_poll(server, now, &(TransportEvent){0}));
        transport_flush(server, now);
        fuzz_require(any_cookie || (replies.replied_bytes <= step.size &&
                                    transport_stats(server).open_peers == 0));
    }
    transport_destroy(server);
    return 0;
}
