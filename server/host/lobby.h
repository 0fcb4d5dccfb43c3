/* lobby.h: who owns a room, who is ready, who has won, and when its match may start.
 *
 * The lobby is a warm-up that does not end by itself, so people can shove each other while they
 * wait, and a client of protocol 1 needs to know nothing of it. Each result leads back to it. Being
 * ready counts from the result on, so if all want another match they never see the lobby. */
#pragma once

#include "host/room_setup.h"

/* Start it zeroed, with the two that it borrows. */
typedef struct {
    Seating *seating;
    RoomSetup *setup;
    RoomOrder order; /* to start, to restart or to go to the lobby; the next tick carries it out */
} Lobby;

/* For a couch that has just been welcomed. It becomes the owner if there is none. */
void lobby_welcome(Lobby *lobby, const Couch *couch);

/* Returns NULL if the room has no owner. */
Couch *lobby_owner(const Lobby *lobby);

/* A client of protocol 1 cannot send an owner's requests, or say that it is ready. */
static inline bool lobby_is_known_to(const Couch *couch) {
    return couch->protocol >= 2;
}

/* For each request of a couch: whoever chats or sets up the match in the lobby is not idle. */
void lobby_note_activity(Lobby *lobby, const Couch *couch);

void lobby_hand_over(Lobby *lobby, Couch *heir);

/* Whether there are two to play, counting bots. */
bool lobby_has_enough_players(const Lobby *lobby);

/* Before each tick: replaces an owner who has left, and starts the match when all are ready. */
void lobby_step(Lobby *lobby);

/* Ends the wait, and makes everybody not ready for the match after this one. */
void lobby_start(Lobby *lobby);
void lobby_clear_ready(Lobby *lobby);

/* For a match that has just reached its result. */
void lobby_count_win(Lobby *lobby);
