/* chat.h: lines of chat, from the players and from the server. */
#pragma once

#include "host/seating.h"

/* Sends a line to everybody and reports it. NO_SLOT speaks as the server. */
void chat_announce(const Seating *seating, int32_t slot, const char *text);

/* Announces a player's line, or tells its connected couch why not. */
void chat_receive(const Seating *seating, Couch *couch, const Message *say, Micros now);

/* A line from the server to everybody, about something that is reported in its own way. */
void chat_tell_all(const Seating *seating, const char *format, ...) PRINTF_LIKE(2, 3);
