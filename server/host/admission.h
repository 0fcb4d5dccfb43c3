/* admission.h: the answer to a client's hello. */
#pragma once

#include "host/state.h"

/* Seats the client, gives it its seats back, or tells it why not and closes the connection. */
void admission_greet(Host *host, Connection *connection, const Hello *hello);
