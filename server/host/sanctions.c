#include "host/sanctions.h"

void sanctions_add(Sanctions *sanctions, const Sanction *sanction) {
    Sanction *all = sanctions->all;
    int32_t first_to_end = 0;
    for (int32_t i = 0; i < sanctions->count; i++) {
        if (person_is_same(&all[i].person, &sanction->person)) {
            all[i] = *sanction;
            return;
        }
        if (all[i].until < all[first_to_end].until) first_to_end = i;
    }
    bool has_one_ended = sanctions->count > 0 && all[first_to_end].until <= sanction->imposed_at;
    bool reuses = has_one_ended || sanctions->count == sanctions->capacity;
    all[reuses ? first_to_end : sanctions->count++] = *sanction;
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
