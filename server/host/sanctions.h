/* sanctions.h: the mutes, or the kicks, that are in force, and whom each one hits.
 *
 * A new key costs nothing, so a sanction holds by address too. But a home or a proxy puts many
 * people behind one address. So by address it hits only strangers: those whom the server did not
 * know yet when it was imposed. And it does that for an hour at most. */
#pragma once

#include "host/person.h"

#define SANCTION_KICK_TIME (300 * SECOND)
#define SANCTION_ADDRESS_TIME (3600 * SECOND)

/* Which strangers at the person's address are taken for that person. */
typedef enum { REACH_NONE, REACH_KEYLESS, REACH_ALL } AddressReach;

typedef struct {
    Person person;
    AddressReach reach;
    Micros imposed_at, until; /* the second may be NEVER */
} Sanction;

/* Start it with an array to use. */
typedef struct {
    Sanction *all;
    int32_t capacity, count;
} Sanctions;

/* Replaces any of that person's. When the list is full, the one that ends first gives way. */
void sanctions_add(Sanctions *sanctions, const Sanction *sanction);
/* Returns when the last one that hits the person stops doing so, or `now` if none does. */
Micros sanctions_end(const Sanctions *sanctions, const Person *person, Micros now);
/* Lifts all that hit the person. */
void sanctions_lift(Sanctions *sanctions, const Person *person, Micros now);
