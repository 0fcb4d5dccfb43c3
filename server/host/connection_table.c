#include "host/connection_table.h"

#include <stdlib.h>

void connection_table_open(ConnectionTable *table, PeerId peer, Micros now) {
    if (!table->by_peer[peer]) table->by_peer[peer] = malloc(sizeof(Connection));
    if (!table->by_peer[peer]) {
        transport_disconnect(table->transport, peer);
        return;
    }
    connection_open(table->by_peer[peer], table->transport, peer, now);
    table->peer_limit = int_max(table->peer_limit, peer + 1);
}

void connection_table_sweep(ConnectionTable *table) {
    for (PeerId peer = 0; peer < table->peer_limit; peer++) {
        if (!table->by_peer[peer] || table->by_peer[peer]->state != CONNECTION_CLOSED) continue;
        free(table->by_peer[peer]);
        table->by_peer[peer] = NULL;
    }
}

void connection_table_free(ConnectionTable *table) {
    for (PeerId peer = 0; peer < table->peer_limit; peer++) free(table->by_peer[peer]);
    *table = (ConnectionTable){0};
}
