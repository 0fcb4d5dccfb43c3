#include "host/sanctions.h"

void sanctions_add(Sanctions *sanctions, const Sanction *sanction) {
    Sanction *first_to_end = NULL;
    for (Sanction *old = sanctions->all; old < sanctions->all + sanctions->count; old++) {
        if (person_is_same(&old->person, &sanction->person)) {
            *old = *sanction;
            return;
        }
        if (!first_to_end || old->until < first_to_end->until) first_to_end = old;
    }
    bool reuses = first_to_end && (sanctions->count == sanctions->capacity ||
                                   first_to_end->until <= sanction->imposed_at);
    *(reuses ? first_to_end : &sanctions->all[sanctions->count++]) = *sanction;
}

static bool reaches_by_address(const Sanction *sanction, const Person *person) {
    AddressReach needed = player_id_is_set(person->id) ? REACH_ALL : REACH_KEYLESS;
    return person->known_since > sanction->imposed_at && !person->is_moderator &&
           sanction->reach >= needed &&
           ip_key_equal(ip_key(person->address.ip), ip_key(sanction->person.address.ip));
}

static Micros end_for(const Sanction *sanction, const Person *person, Micros now) {
    if (person_is_same(&sanction->person, person)) return sanction->until;
    if (!reaches_by_address(sanction, person)) return now;
    Micros latest = sanction->imposed_at + SANCTION_ADDRESS_TIME;
    return sanction->until < latest ? sanction->until : latest;
}

Micros sanctions_end(const Sanctions *sanctions, const Person *person, Micros now) {
    Micros last = now;
    for (int32_t i = 0; i < sanctions->count; i++) {
        if (sanctions->all[i].until <= last) continue;
        Micros end = end_for(&sanctions->all[i], person, now);
        if (end > last) last = end;
    }
    return last;
}

void sanctions_lift(Sanctions *sanctions, const Person *person, Micros now) {
    for (int32_t i = sanctions->count - 1; i >= 0; i--)
        if (end_for(&sanctions->all[i], person, now) > now)
            sanctions->all[i] = sanctions->all[--sanctions->count];
}
