/* connection_table.h: a host's connections, by peer. Each is allocated when it opens, so a
 * small room pays only for those that it has. */
#pragma once

#include "host/connection.h"

/* Start it zeroed, with its transport. Hosts can share a transport, and one's few peers may then
 * have any ids. So loops follow a list, and do not search `by_peer`. */
typedef struct {
    Transport *transport;
    Connection *first;
    Connection *by_peer[TRANSPORT_MAX_PEERS];
} ConnectionTable;

/* If there is no memory, it disconnects the peer instead. */
void connection_table_open(ConnectionTable *table, PeerId peer, Micros now);

/* Frees the closed connections. Until then, a pointer to one stays valid. */
void connection_table_sweep(ConnectionTable *table);
void connection_table_free(ConnectionTable *table);

/* Returns NULL unless the peer has an open connection. */
static inline Connection *connection_table_find(const ConnectionTable *table, PeerId peer) {
    Connection *connection = table->by_peer[peer];
    return connection && connection->state != CONNECTION_CLOSED ? connection : NULL;
}

/* Returns the first open connection of the list from this one on, or NULL. */
static inline Connection *connection_table_from(Connection *connection) {
    while (connection && connection->state == CONNECTION_CLOSED) connection = connection->next;
    return connection;
}

/* Visits the open connections. The loop's body may close any of them. */
#define FOR_EACH_CONNECTION(connection, table)                                                     \
    for (Connection * (connection) = connection_table_from((table)->first); (connection);          \
         (connection) = connection_table_from((connection)->next))
