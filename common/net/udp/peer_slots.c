#include "net/udp/peer_slots.h"

static bool is_replaceable(const Slot *slot) {
    return slot->state != SLOT_FREE && !slot->kept;
}

static bool goes_first(const Slot *a, const Slot *b) {
    return a->crowd != b->crowd ? a->crowd > b->crowd : a->since < b->since;
}

Admission slots_admit(const SlotTable *table, NetAddress address) {
    int32_t held = 0;
    PeerId victim = NO_PEER;
    for (PeerId id = 0; id < table->limit; id++) {
        const Slot *slot = &table->slots[id];
        if (slot->state == SLOT_FREE) continue;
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

static void count_crowd(SlotTable *table, uint32_t ip) {
    Slot *end = table->slots + table->limit;
    int32_t crowd = 0;
    for (const Slot *slot = table->slots; slot < end; slot++)
        crowd += is_replaceable(slot) && slot->address.ip == ip;
    for (Slot *slot = table->slots; slot < end; slot++)
        if (slot->address.ip == ip) slot->crowd = crowd;
}

void slots_take(SlotTable *table, PeerId id, SlotState state, NetAddress address, Micros now) {
    slots_release(table, id);
    table->slots[id] = (Slot){.state = state, .since = now, .address = address, .busy_until = now};
    table->used++;
    if (id >= table->limit) table->limit = id + 1;
    count_crowd(table, address.ip);
}

void slots_release(SlotTable *table, PeerId id) {
    Slot *slot = &table->slots[id];
    if (slot->state == SLOT_FREE) return;
    slot->state = SLOT_FREE;
    table->used--;
    while (table->limit > 0 && table->slots[table->limit - 1].state == SLOT_FREE) table->limit--;
    count_crowd(table, slot->address.ip);
}

void slots_keep(SlotTable *table, PeerId id, bool kept) {
    table->slots[id].kept = kept;
    count_crowd(table, table->slots[id].address.ip);
}

void slot_doom(Slot *slot, DropReason reason) {
    if (!slot->doomed) slot->doom = reason;
    slot->doomed = true;
}
