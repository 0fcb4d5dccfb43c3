#include "net/udp/peer_slots.h"

static bool is_replaceable(const PeerSlot *slot) {
    return slot->state != PEER_SLOT_FREE && !slot->kept;
}

static bool goes_first(const PeerSlot *a, const PeerSlot *b) {
    return a->crowd != b->crowd ? a->crowd > b->crowd : a->since < b->since;
}

Admission peer_slots_admit(const PeerSlotTable *table, NetAddress address) {
    IpKey key = ip_key(address.ip);
    int32_t held = 0;
    PeerId victim = NO_PEER;
    for (PeerId id = 0; id < table->limit; id++) {
        const PeerSlot *slot = &table->slots[id];
        if (slot->state == PEER_SLOT_FREE) continue;
        if (address_equal(slot->address, address)) return (Admission){ADMIT_REPLACE, id};
        if (ip_key_equal(slot->key, key)) held++;
        if (is_replaceable(slot) && (victim == NO_PEER || goes_first(slot, &table->slots[victim])))
            victim = id;
    }
    if (held >= table->max_per_ip && !ip_is_loopback(address.ip))
        return (Admission){ADMIT_REFUSE, NO_PEER};
    if (table->used < table->count) return (Admission){ADMIT_FREE, NO_PEER};
    return (Admission){victim == NO_PEER ? ADMIT_REFUSE : ADMIT_REPLACE, victim};
}

static void count_crowd(PeerSlotTable *table, IpKey key) {
    PeerSlot *end = table->slots + table->limit;
    int32_t crowd = 0;
    for (const PeerSlot *slot = table->slots; slot < end; slot++)
        crowd += is_replaceable(slot) && ip_key_equal(slot->key, key);
    for (PeerSlot *slot = table->slots; slot < end; slot++)
        if (ip_key_equal(slot->key, key)) slot->crowd = crowd;
}

void peer_slots_take(PeerSlotTable *table, PeerId id, PeerSlotState state, NetAddress address,
                     Micros now) {
    peer_slots_release(table, id);
    table->slots[id] = (PeerSlot){.state = state,
                                  .since = now,
                                  .address = address,
                                  .mtu = path_mtu_start(now),
                                  .key = ip_key(address.ip),
                                  .busy_until = now};
    table->used++;
    if (id >= table->limit) table->limit = id + 1;
    count_crowd(table, table->slots[id].key);
}

void peer_slots_release(PeerSlotTable *table, PeerId id) {
    PeerSlot *slot = &table->slots[id];
    if (slot->state == PEER_SLOT_FREE) return;
    slot->state = PEER_SLOT_FREE;
    table->used--;
    while (table->limit > 0 && table->slots[table->limit - 1].state == PEER_SLOT_FREE)
        table->limit--;
    count_crowd(table, slot->key);
}

void peer_slots_keep(PeerSlotTable *table, PeerId id, bool kept) {
    table->slots[id].kept = kept;
    count_crowd(table, table->slots[id].key);
}

void peer_slot_doom(PeerSlot *slot, DropReason reason) {
    if (!slot->doomed) slot->doom = reason;
    slot->doomed = true;
}
