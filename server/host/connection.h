/* connection.h: the life of one client's connection, and its reliable messages out. */
#pragma once

#include "host/state.h"

/* A client that is playing sends inputs every tick. */
#define SILENCE_LIMIT (8 * SECOND)

/* For one that is playing. Its news can wait for a full packet: each small one would be held, and
 * sent again and again, until the connection times out. */
static inline bool connection_has_gone_quiet(const Host *host, const Connection *connection) {
    Micros last_heard = connection->deadline - SILENCE_LIMIT;
    return connection->track.has_heard && host->now - last_heard > SECOND / 2;
}

void connection_open(Host *host, PeerId peer);

/* Messages are gathered into packets, which go out when full or flushed. */
void connection_put(Host *host, Connection *connection, const EncodedMessage *message);
void connection_send(Host *host, Connection *connection, const Message *message);
void connection_notify(Host *host, Connection *connection, const char *text);
void connection_flush(Host *host, Connection *connection);

void connection_offer_stage(Host *host, Connection *connection);

/* Sends as much more of the stage as the client's link has room for. */
void connection_send_stage(Host *host, Connection *connection);

/* Each ends the connection, and leaves its couch, if it has one, to the caller. */
void connection_forget(Host *host, Connection *connection);
void connection_close(Host *host, Connection *connection);
void connection_say_goodbye(Host *host, Connection *connection, Goodbye reason,
                            const char *sentence);
