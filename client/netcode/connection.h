/* connection.h: getting into a server's game and staying in: connecting, the hello, reconnecting.
 */
#pragma once

#include "netcode/state.h"

void server_connection_connect(Client *client);
void server_connection_trust(Client *client);

/* Reads the transport, and gives up on a connection that has gone silent. */
void server_connection_update(Client *client);

void server_connection_send(Client *client, const Message *message);
void server_connection_close(Client *client, Goodbye reason, const char *format, ...)
    PRINTF_LIKE(3, 4);
