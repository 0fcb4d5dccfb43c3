#include "host/discipline.h"

#include <stdio.h>

#define MINUTE (60 * SECOND)

static bool couch_is(const Seating *seating, const Couch *couch, const Person *person) {
    Person seated = seating_person(seating, couch, NO_SLOT);
    return person_is_same(&seated, person);
}

bool discipline_address_is_shared(Seating *seating, const Person *person) {
    IpKey key = ip_key(person->address.ip);
    int32_t others = seating_couches_on_server_at(seating, key);
    FOR_EACH_COUCH (couch, seating)
        others -= couch_is(seating, couch, person) && ip_key_equal(ip_key(couch->address.ip), key);
    return others > 0;
}

/* A private address that several have is most likely a proxy's, such as Docker's, and every
 * newcomer has it too. It is then used only against a client that has nothing else to go by. */
static AddressReach reach_for(Seating *seating, const Person *person) {
    IpAddress ip = person->address.ip;
    if (ip_is_any(ip)) return REACH_NONE;
    if (!ip_is_loopback(ip) &&
        !(ip_is_private(ip) && discipline_address_is_shared(seating, person)))
        return REACH_ALL;
    return player_id_is_set(person->id) ? REACH_NONE : REACH_KEYLESS;
}

static void kick(Seating *seating, Sanctions *kicks, const Person *person, Micros since,
                 Micros until, Goodbye reason, const char *sentence) {
    /* Loopback is exempt, as it is from every limit on addresses. */
    AddressReach reach =
        ip_is_loopback(person->address.ip) ? REACH_NONE : reach_for(seating, person);
    if (until > since) sanctions_add(kicks, &(Sanction){*person, reach, since, until});
    FOR_EACH_COUCH (couch, seating)
        if (couch_is(seating, couch, person)) seating_dismiss(seating, couch, reason, sentence);
}

static void dismiss_if_hit(Seating *seating, Couch *couch, const Sanctions *kicks,
                           const char *place, Micros now) {
    Person person = seating_person(seating, couch, NO_SLOT);
    char sentence[SENTENCE_SIZE];
    if (discipline_keeps_out(kicks, &person, place, now, sentence))
        seating_dismiss(seating, couch, GOODBYE_KICKED, sentence);
}

void discipline_kick(Seating *seating, const Person *person, Micros duration, Goodbye reason,
                     const char *sentence, Micros now) {
    kick(seating, &seating->commons->kicks, person, now, now + duration, reason, sentence);
    seating->commons->kicks_imposed++;
}

void discipline_kick_from_room(Seating *seating, const Person *person, const char *sentence,
                               Micros accused_at, Micros now) {
    kick(seating, &seating->kicks, person, accused_at, now + SANCTION_KICK_TIME, GOODBYE_KICKED,
         sentence);
    FOR_EACH_COUCH (couch, seating)
        if (!couch->is_moderator) dismiss_if_hit(seating, couch, &seating->kicks, "room", now);
}

bool discipline_keeps_out(const Sanctions *kicks, const Person *person, const char *place,
                          Micros now, char sentence[SENTENCE_SIZE]) {
    Micros left = sanctions_end(kicks, person, now) - now;
    if (left <= 0) return false;
    int minutes = (int)((left + MINUTE - 1) / MINUTE);
    snprintf(
        sentence, SENTENCE_SIZE,
        "You, or somebody at your address, were kicked from this %s. Try again in %d minute%s.",
        place, minutes, minutes == 1 ? "" : "s");
    return true;
}

void discipline_dismiss_the_kicked(Seating *seating, Micros now) {
    FOR_EACH_COUCH (couch, seating)
        dismiss_if_hit(seating, couch, &seating->commons->kicks, "server", now);
}

void discipline_mute(Seating *seating, const Person *person, Micros until, Micros now) {
    Sanctions *mutes = &seating->commons->mutes;
    if (until > now)
        sanctions_add(mutes, &(Sanction){*person, reach_for(seating, person), now, until});
    else
        sanctions_lift(mutes, person, now);
}
