/* party.h: seats: taking them, keeping them through a dropped connection, and giving them up. */
#pragma once

#include "host/state.h"

typedef struct {
    int32_t players, bots, spectators;
} Headcount;

Headcount party_headcount(const Host *host);
bool party_has_room(const Host *host, int32_t seats, bool as_spectators);

/* Returns NULL if there is none. */
Party *party_with_token(Host *host, const uint8_t token[TOKEN_SIZE]);

/* There must be room for a seat. */
Party *party_create(Host *host, const uint8_t token[TOKEN_SIZE]);

/* Gives the party this connection in place of any that it had. */
void party_attach(Host *host, Party *party, Connection *connection);

/* Each of the three tells the client the seat's slot, once. Without room, a seat gets none. */
void party_tell_seat(Host *host, const Party *party, int32_t seat);
bool party_add_seat(Host *host, Party *party, int32_t seat, const char *name, bool spectate);
void party_remove_seat(Host *host, Party *party, int32_t seat, const char *why);

/* Its connection is gone: keeps the seats for the grace time. */
void party_go_away(Host *host, Party *party, const char *why);

/* Its connection is gone: gives up the seats. */
void party_leave(Host *host, Party *party, const char *why);

/* Says goodbye, if it is connected, and gives up the seats. */
void party_dismiss(Host *host, Party *party, Goodbye reason, const char *sentence);

void party_expire_absentees(Host *host);
void party_fill_with_bots(Host *host);

/* Returns false if people have all the players' places. */
bool party_set_spectating(Host *host, int32_t slot, bool spectating);
