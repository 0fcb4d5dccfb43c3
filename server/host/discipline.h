/* discipline.h: kicks and mutes a person, whoever asks for it: the operator, a moderator, a room's
 * owner or a vote. The person need not be in the room any more. */
#pragma once

#include "host/seating.h"

/* Whether anybody else on the server has the person's address. */
bool discipline_address_is_shared(Seating *seating, const Person *person);

/* Keeps the person out of every room for `duration`, which may be 0. Those in other rooms go at
 * the next update. */
void discipline_kick(Seating *seating, const Person *person, Micros duration, Goodbye reason,
                     const char *sentence, Micros now);
/* By address it also hits the strangers who have come since `accused_at`, or a new key would dodge
 * a vote that is under way. */
void discipline_kick_from_room(Seating *seating, const Person *person, const char *sentence,
                               Micros accused_at, Micros now);
/* Dismisses those of this room whom a kick from the whole server hits. */
void discipline_dismiss_the_kicked(Seating *seating, Micros now);
/* Returns true, with the sentence for the person, if one of the kicks holds. `place` is what they
 * were kicked from. */
bool discipline_keeps_out(const Sanctions *kicks, const Person *person, const char *place,
                          Micros now, char sentence[SENTENCE_SIZE]);

/* It holds in every room. `until` may be NEVER, and with `now` it lifts the mute. */
void discipline_mute(Seating *seating, const Person *person, Micros until, Micros now);
