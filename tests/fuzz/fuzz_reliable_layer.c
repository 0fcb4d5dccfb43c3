/* A peer's packets, between messages of our own. All that the layer writes must be readable. */
#include "fuzz/script.h"
#include "net/transport_limits.h"
#include "net/web/reliable_layer.h"

static void check_packet(void *context, const uint8_t *packet, size_t size) {
    (void)context;
    ReliableLayer reader = {0};
    fuzz_require(size > 0 && layer_receive(&reader, packet, size, 0));
    layer_free(&reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ReliableLayer layer;
    Micros now = 0;
    layer_open(&layer, (PacketSink){check_packet, NULL}, now);
    Script script = {data, size};
    for (Step step; script_next(&script, &step);) {
        now += 10 * MILLISECOND * step.argument;
        uint8_t *exact = fuzz_copy(step.data, step.size);
        switch (step.action % 4) {
        case 0: layer_receive(&layer, exact, step.size, now); break;
        case 1: layer_send(&layer, (Channel)(step.action / 4 % 2), exact, step.size); break;
        case 2: layer_flush(&layer, now); break;
        default:
            for (TransportEvent event; layer_deliver(&layer, &event);) {
                fuzz_require(event.size > 0 && event.size <= TRANSPORT_MAX_PAYLOAD);
                free(fuzz_copy(event.data, event.size));
            }
            layer_check_timeout(&layer, now);
        }
        free(exact);
        fuzz_require(layer.unacknowledged.bytes <= MAX_QUEUED_BYTES && layer.round_trip >= 0);
    }
    layer_free(&layer);
    return 0;
}
