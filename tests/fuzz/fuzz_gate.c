/* Datagrams from strangers, at a small server whose slots fill and empty as the script says. */
#include "fuzz/script.h"
#include "net/bytes.h"
#include "net/udp/gate.h"

enum { SLOT_COUNT = 6, MAX_PER_IP = 3, COOKIE_SIZE = 4 };
enum { WITH_COOKIE = 1, THEN_KEEP = 2, THEN_RELEASE = 4 };

#define NOW (1000 * SECOND)

static const Gate GATE = {.published = true, .info = {.name = "Arena", .map = "ring"}};

/* The copy is exactly as long as the datagram, so that reading past it is caught. */
static GateVerdict judge(const PeerSlotTable *table, NetAddress from, const uint8_t *data,
                         size_t size, Notice *reply) {
    uint8_t *copy = malloc(size ? size : 1);
    fuzz_require(copy);
    memcpy(copy, data, size);
    uint8_t bytes[NOTICE_MAX_SIZE];
    GateVerdict verdict = gate_judge(&GATE, table, from, copy, size, NOW, bytes);
    free(copy);
    fuzz_require(verdict.reply_size <= size);
    *reply = (Notice){0};
    if (verdict.action == GATE_REPLY) fuzz_require(notice_read(reply, bytes, verdict.reply_size));
    return verdict;
}

static uint32_t cookie_for(NetAddress from) {
    uint8_t request[NOTICE_MAX_SIZE];
    size_t size = notice_write(&(Notice){.kind = NOTICE_COOKIE_REQUEST}, request);
    Notice reply;
    judge(&(PeerSlotTable){.count = 1, .max_per_ip = 1}, from, request, size, &reply);
    return reply.cookie;
}

static PeerId admit(PeerSlotTable *table, NetAddress from, Admission admission) {
    PeerId id = 0;
    if (admission.kind == ADMIT_REPLACE) {
        id = admission.slot;
        fuzz_require(!table->slots[id].kept || address_equal(table->slots[id].address, from));
    } else {
        while (table->slots[id].state != PEER_SLOT_FREE) fuzz_require(++id < SLOT_COUNT);
    }
    peer_slots_take(table, id, PEER_SLOT_OPEN, from, NOW);
    int32_t held = 0;
    for (const PeerSlot *slot = table->slots; slot < table->slots + SLOT_COUNT; slot++)
        held += slot->state != PEER_SLOT_FREE && ip_equal(slot->address.ip, from.ip);
    fuzz_require(held <= MAX_PER_IP);
    return id;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    PeerSlot slots[SLOT_COUNT] = {0};
    PeerSlotTable table = {.slots = slots, .count = SLOT_COUNT, .max_per_ip = MAX_PER_IP};
    Script script = {data, size};
    for (Step step; script_next(&script, &step);) {
        NetAddress from = {IPV4(192, 0, 2, step.argument / 16), step.argument % 16};
        uint8_t *cookie = step.data + (step.size > COOKIE_SIZE ? step.size - COOKIE_SIZE : 0);
        if (step.action & WITH_COOKIE) bytes_put(cookie, COOKIE_SIZE, cookie_for(from));
        GateVerdict verdict = judge(&table, from, step.data, step.size, &(Notice){0});
        if (verdict.action == GATE_ADMIT) {
            fuzz_require(from.port != 0);
            peer_slots_keep(&table, admit(&table, from, verdict.admission),
                            step.action & THEN_KEEP);
        }
        if (step.action & THEN_RELEASE) peer_slots_release(&table, step.action / 8 % SLOT_COUNT);
    }
    return 0;
}
