#include "net/slots.h"

static bool goes_first(const Slot *a, const Slot *b) {
    return a->held_by_ip != b->held_by_ip ? a->held_by_ip > b->held_by_ip : a->since < b->since;
}

Admission slots_admit(const SlotTable *table, NetAddress address) {
    int32_t held = 0;
    PeerId victim = NO_PEER;
    for (PeerId id = 0; id < table->count; id++) {
        const Slot *slot = &table->slots[id];
        if (slot->state == SLOT_FREE) continue;
        if (address_equal(slot->address, address)) return (Admission){ADMIT_REPLACE, id};
        if (slot->address.ip == address.ip) held++;
        if (slot->state == SLOT_HALF_OPEN &&
            (victim == NO_PEER || goes_first(slot, &table->slots[victim])))
            victim = id;
    }
    if (held >= table->max_per_ip && !ip_is_loopback(address.ip))
        return (Admission){ADMIT_REFUSE, NO_PEER};
    if (table->used < table->count) return (Admission){ADMIT_FREE, NO_PEER};
    return (Admission){victim == NO_PEER ? ADMIT_REFUSE : ADMIT_REPLACE, victim};
}

/* Returns how many slots in use have that IP address. */
static int32_t adjust_held(SlotTable *table, uint32_t ip, int32_t change) {
    int32_t held = 0;
    for (Slot *slot = table->slots; slot < table->slots + table->count; slot++) {
        if (slot->state == SLOT_FREE || slot->address.ip != ip) continue;
        slot->held_by_ip += change;
        held++;
    }
    return held;
}

void slots_take(SlotTable *table, PeerId id, SlotState state, NetAddress address, Micros now) {
    slots_release(table, id);
    int32_t others = adjust_held(table, address.ip, 1);
    table->slots[id] = (Slot){.state = state,
                              .since = now,
                              .address = address,
                              .held_by_ip = others + 1,
                              .busy_until = now};
    table->used++;
}

void slots_release(SlotTable *table, PeerId id) {
    Slot *slot = &table->slots[id];
    if (slot->state == SLOT_FREE) return;
    slot->state = SLOT_FREE;
    table->used--;
    adjust_held(table, slot->address.ip, -1);
}

void slot_doom(Slot *slot, DropReason reason) {
    if (!slot->doomed) slot->doom = reason;
    slot->doomed = true;
}
