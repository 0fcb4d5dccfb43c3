/* chat.h: lines of chat, from the players and from the server. */
#pragma once

#include "host/seating.h"

/* Sends a line to everybody and reports it. NO_SLOT speaks as the server. */
void chat_announce(const Seating *seating, int32_t slot, const char *text);

/* Tells a couch that has just been attached how far its lines have come. A client that has taken
 * over another's token must count on from there, or its lines would be taken for repeats. */
void chat_resume(const Couch *couch);

/* Announces a player's line, or tells its connected couch why not. */
void chat_receive(const Seating *seating, Couch *couch, const Message *say, Micros now);

/* A line from the server to everybody, about something that is reported in its own way. */
void chat_tell_all(const Seating *seating, const char *format, ...) PRINTF_LIKE(2, 3);
