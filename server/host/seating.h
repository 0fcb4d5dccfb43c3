/* seating.h: seats: taking them, keeping them through a dropped connection, and giving them up. */
#pragma once

#include "host/state.h"

typedef struct {
    int32_t players, bots, spectators;
} Headcount;

Headcount seating_headcount(const Host *host);
bool seating_has_room(const Host *host, int32_t seats, bool as_spectators);

/* Returns NULL if there is none. */
Couch *seating_with_token(Host *host, const uint8_t token[TOKEN_SIZE]);

/* There must be room for a seat. */
Couch *seating_create(Host *host, const uint8_t token[TOKEN_SIZE]);

/* Gives the couch this connection in place of any that it had. */
void seating_attach(Host *host, Couch *couch, Connection *connection);

/* Each of the three tells the client the seat's slot, once. Without room, a seat gets none. */
void seating_tell_seat(Host *host, const Couch *couch, int32_t seat);
bool seating_add_seat(Host *host, Couch *couch, int32_t seat, const char *name, bool spectate);
void seating_remove_seat(Host *host, Couch *couch, int32_t seat, const char *why);

/* Its connection is gone: keeps the seats for the grace time. */
void seating_go_away(Host *host, Couch *couch, const char *why);

/* Its connection is gone: gives up the seats. */
void seating_leave(Host *host, Couch *couch, const char *why);

/* Says goodbye, if it is connected, and gives up the seats. */
void seating_dismiss(Host *host, Couch *couch, Goodbye reason, const char *sentence);

void seating_expire_absentees(Host *host);
void seating_fill_with_bots(Host *host);

/* Returns false if people have all the players' places. */
bool seating_set_spectating(Host *host, int32_t slot, bool spectating);
