/* A stranger's datagram, from either family of address. */
#include "fuzz/fuzz.h"
#include "net/web/stun.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static StunResponder *responder;
    if (!responder) responder = stun_responder_create("0123ABCD");
    fuzz_require(responder);
    for (IpFamily family = IP_V4; family <= IP_V6; family++) {
        uint8_t reply[STUN_MAX_REPLY], again[STUN_MAX_REPLY];
        NetAddress from = {ip_loopback(family), 5000};
        size_t reply_size = stun_answer(responder, from, data, size, reply);
        fuzz_require(reply_size <= size);
        /* Or two servers could be made to answer each other for ever. */
        fuzz_require(stun_answer(responder, from, reply, reply_size, again) == 0);
    }
    return 0;
}
