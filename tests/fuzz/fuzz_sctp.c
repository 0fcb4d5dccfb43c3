/* What a browser may send inside DTLS, between messages of our own. */
#include "fuzz/script.h"
#include "net/web/sctp.h"

static void check_packet(void *count, const uint8_t *packet, size_t size) {
    fuzz_require(size >= 16 && size <= SCTP_MAX_PACKET && size % 4 == 0 && packet[0] == 0x13);
    ++*(int *)count;
}

static void check_message(void *context, const uint8_t *message, size_t size) {
    (void)context;
    fuzz_require(size > 0);
    free(fuzz_copy(message, size));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Sctp sctp;
    int answers;
    sctp_init(&sctp, (PacketSink){check_packet, &answers}, (PacketSink){check_message, NULL}, 7);
    Micros now = 0;
    Script script = {data, size};
    for (Step step; script_next(&script, &step);) {
        now += step.argument * MILLISECOND;
        answers = 0;
        uint8_t *exact = fuzz_copy(step.data, step.size);
        if (step.action % 2 == 0)
            sctp_receive(&sctp, exact, step.size, now);
        else if (step.size > 0 && step.size <= SCTP_MAX_MESSAGE)
            sctp_send(&sctp, exact, step.size, now);
        free(exact);
        sctp_flush(&sctp, now);
        fuzz_require(answers <= 5);
    }
    return 0;
}
