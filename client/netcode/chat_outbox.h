/* chat_outbox.h: keeps each line of chat until the server has it.
 *
 * A link is dead for seconds before anybody notices, and what was sent in them is lost with the
 * connection. Such lines are sent again after the reconnect, and their numbers let the server show
 * each once. A version 1 server cannot tell a repeat, so there the player is told instead. */
#pragma once

#include "netcode/connection.h"
#include "netcode/cues.h"

enum { CHAT_OUTBOX_LINES = 8 };

typedef struct {
    int32_t seat;
    uint32_t number;
    char text[CHAT_TEXT_SIZE];
} ChatLine;

/* Start it zeroed. */
typedef struct {
    ChatLine lines[CHAT_OUTBOX_LINES]; /* oldest first */
    int32_t count;
    int32_t sent_count;   /* the first so many have gone out on the present connection */
    bool sent_unnumbered; /* they went to a version 1 server */
    uint32_t last_number;
} ChatOutbox;

/* Each of these shows any line that it gives up on, as a cue. */
void chat_outbox_add(ChatOutbox *outbox, int32_t seat, const char *text, Cues *cues);
void chat_outbox_take_loss(ChatOutbox *outbox, bool is_for_good, Cues *cues);

/* Sends the lines that wait, if the client has been welcomed. Call it at each update. */
void chat_outbox_send(ChatOutbox *outbox, const ServerConnection *connection);

/* The server has had all lines up to this one, perhaps from an earlier client with our token. */
void chat_outbox_confirm(ChatOutbox *outbox, uint32_t number);
