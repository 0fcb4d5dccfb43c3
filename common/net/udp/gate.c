#include "net/udp/gate.h"

#include "net/bytes.h"
#include "net/crypto.h"
#include "net/secret.h"
#include "net/udp/datagram.h"

#include <string.h>

void gate_init(Gate *gate) {
    _Static_assert(sizeof gate->cookie_key == crypto_shorthash_KEYBYTES, "a SipHash key");
    *gate = (Gate){0};
    secret_generate(gate->cookie_key, sizeof gate->cookie_key);
}

static uint32_t make_cookie(const Gate *gate, NetAddress address, Micros now) {
    uint8_t input[IP_V6_SIZE + 1 + 2 + 8];
    memcpy(input, address.ip.bytes, IP_V6_SIZE);
    uint8_t *at = bytes_put(input + IP_V6_SIZE, 1, address.ip.family);
    at = bytes_put(at, 2, address.port);
    bytes_put(at, 8, (uint64_t)(now / COOKIE_PERIOD));
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, input, sizeof input, gate->cookie_key);
    return (uint32_t)bytes_get(hash, 4);
}

static GateVerdict reject(Reject why) {
    return (GateVerdict){.action = GATE_REJECT, .why = why};
}

static GateVerdict judge_request(const Gate *gate, const PeerSlotTable *table, NetAddress from,
                                 const Notice *request, Micros now, uint8_t *reply) {
    Notice answer = {.token = request->token};
    if (request->kind == NOTICE_COOKIE_REQUEST) {
        answer.kind = NOTICE_COOKIE_REPLY;
        answer.refused = peer_slots_admit(table, from).kind == ADMIT_REFUSE;
        answer.cookie = answer.refused ? 0 : make_cookie(gate, from, now);
    } else if (request->kind == NOTICE_STATUS_REQUEST) {
        if (!gate->published) return (GateVerdict){.action = GATE_IGNORE};
        answer.kind = NOTICE_STATUS_REPLY;
        answer.info = gate->info;
    } else {
        return reject(REJECT_MALFORMED);
    }
    return (GateVerdict){.action = GATE_REPLY, .reply_size = notice_write(&answer, reply)};
}

static GateVerdict judge_connect(const Gate *gate, const PeerSlotTable *table, NetAddress from,
                                 ConnectRequest request, Micros now) {
    if (request.cookie != make_cookie(gate, from, now) &&
        request.cookie != make_cookie(gate, from, now - COOKIE_PERIOD))
        return reject(REJECT_BAD_COOKIE);
    Admission admission = peer_slots_admit(table, from);
    if (admission.kind == ADMIT_REFUSE) return reject(REJECT_RATE_LIMITED);
    if (admission.kind == ADMIT_REPLACE) {
        const PeerSlot *holder = &table->slots[admission.slot];
        bool is_resend =
            address_equal(holder->address, from) && holder->connect_id == request.connect_id;
        if (is_resend) return (GateVerdict){.action = GATE_IGNORE};
    }
    return (GateVerdict){
        .action = GATE_ADMIT, .admission = admission, .connect_id = request.connect_id};
}

GateVerdict gate_judge(const Gate *gate, const PeerSlotTable *table, NetAddress from,
                       const uint8_t *data, size_t size, Micros now,
                       uint8_t reply[NOTICE_MAX_SIZE]) {
    /* Nothing can be sent to port 0. */
    if (from.port == 0) return reject(REJECT_MALFORMED);
    Notice request;
    if (notice_read(&request, data, size))
        return judge_request(gate, table, from, &request, now, reply);
    ConnectRequest connect;
    if (datagram_read_connect(data, size, &connect))
        return judge_connect(gate, table, from, connect, now);
    return reject(REJECT_MALFORMED);
}
