/* connection.h: getting into a server's game and staying in: connecting, the hello, reconnecting.
 */
#pragma once

#include "netcode/state.h"

void visit_connect(Client *client);
void visit_trust(Client *client);

/* Reads the transport, and gives up on a connection that has gone silent. */
void visit_update(Client *client);

void visit_send(Client *client, const Message *message);
void visit_close(Client *client, Goodbye reason, const char *format, ...) PRINTF_LIKE(3, 4);
