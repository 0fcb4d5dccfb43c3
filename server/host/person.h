/* person.h: who is behind a connection, and who has lately left. */
#pragma once

#include "net/player_key.h"
#include "wire/message.h"

typedef struct {
    PlayerId id;               /* not set for a client that proved no key */
    bool has_token;            /* a client chooses its token, so all zeros is one too */
    uint8_t token[TOKEN_SIZE]; /* of this visit */
    NetAddress address;
    Micros known_since; /* when the server first let this key in or, without one, this visit */
    bool is_moderator;
    char name[PLAYER_NAME_SIZE];
} Person;

/* Whether they have the same key, or are the same visit. */
bool person_is_same(const Person *a, const Person *b);

enum { DEPARTURES_KEPT = 128 };

typedef struct {
    uint32_t number; /* from 1 */
    char room[ROOM_CODE_SIZE];
    Person person;
} Departure;

/* Start it zeroed. The latest comes first, and the earliest is forgotten when it is full. */
typedef struct {
    int32_t count;
    uint32_t last_number;
    Departure all[DEPARTURES_KEPT];
} Departures;

/* It replaces an earlier departure of that person, under that name, from that room. */
void departures_add(Departures *departures, const Person *person, const char *room);
