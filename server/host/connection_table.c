#include "host/connection_table.h"

#include <stdlib.h>

void connection_table_open(ConnectionTable *table, PeerId peer, Micros now) {
    Connection **link = &table->first;
    while (*link && (*link)->peer < peer) link = &(*link)->next;
    Connection *connection = table->by_peer[peer];
    Connection *next = connection ? connection->next : *link;
    if (!connection) connection = malloc(sizeof *connection);
    if (!connection) {
        transport_disconnect(table->transport, peer);
        return;
    }
    connection_open(connection, table->transport, peer, now);
    connection->next = next;
    *link = table->by_peer[peer] = connection;
}

void connection_table_sweep(ConnectionTable *table) {
    for (Connection **link = &table->first; *link;) {
        Connection *connection = *link;
        if (connection->state != CONNECTION_CLOSED) {
            link = &connection->next;
            continue;
        }
        *link = connection->next;
        table->by_peer[connection->peer] = NULL;
        free(connection);
    }
}

void connection_table_free(ConnectionTable *table) {
    FOR_EACH_CONNECTION (connection, table) connection_forget(connection);
    connection_table_sweep(table);
}
