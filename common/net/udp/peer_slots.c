#include "net/udp/peer_slots.h"

static bool is_replaceable(const PeerSlot *slot) {
    return slot->state != PEER_SLOT_FREE && !slot->kept;
}

static bool goes_first(const PeerSlot *a, const PeerSlot *b) {
    return a->crowd != b->crowd ? a->crowd > b->crowd : a->since < b->since;
}

Admission peer_slots_admit(const PeerSlotTable *table, NetAddress address) {
    int32_t held = 0;
    PeerId victim = NO_PEER;
    for (PeerId id = 0; id < table->limit; id++) {
        const PeerSlot *slot = &table->slots[id];
        if (slot->state == PEER_SLOT_FREE) continue;
        if (address_equal(slot->address, address)) return (Admission){ADMIT_REPLACE, id};
        if (slot->address.ip == address.ip) held++;
        if (is_replaceable(slot) && (victim == NO_PEER || goes_first(slot, &table->slots[victim])))
            victim = id;
    }
    if (held >= table->max_per_ip && !ip_is_loopback(address.ip))
        return (Admission){ADMIT_REFUSE, NO_PEER};
    if (table->used < table->count) return (Admission){ADMIT_FREE, NO_PEER};
    return (Admission){victim == NO_PEER ? ADMIT_REFUSE : ADMIT_REPLACE, victim};
}

static void count_crowd(PeerSlotTable *table, uint32_t ip) {
    PeerSlot *end = table->slots + table->limit;
    int32_t crowd = 0;
    for (const PeerSlot *slot = table->slots; slot < end; slot++)
        crowd += is_replaceable(slot) && slot->address.ip == ip;
    for (PeerSlot *slot = table->slots; slot < end; slot++)
        if (slot->address.ip == ip) slot->crowd = crowd;
}

void peer_slots_take(PeerSlotTable *table, PeerId id, PeerSlotState state, NetAddress address,
                     Micros now) {
    peer_slots_release(table, id);
    table->slots[id] =
        (PeerSlot){.state = state, .since = now, .address = address, .busy_until = now};
    table->used++;
    if (id >= table->limit) table->limit = id + 1;
    count_crowd(table, address.ip);
}

void peer_slots_release(PeerSlotTable *table, PeerId id) {
    PeerSlot *slot = &table->slots[id];
    if (slot->state == PEER_SLOT_FREE) return;
    slot->state = PEER_SLOT_FREE;
    table->used--;
    while (table->limit > 0 && table->slots[table->limit - 1].state == PEER_SLOT_FREE)
        table->limit--;
    count_crowd(table, slot->address.ip);
}

void peer_slots_keep(PeerSlotTable *table, PeerId id, bool kept) {
    table->slots[id].kept = kept;
    count_crowd(table, table->slots[id].address.ip);
}

void peer_slot_doom(PeerSlot *slot, DropReason reason) {
    if (!slot->doomed) slot->doom = reason;
    slot->doomed = true;
}
