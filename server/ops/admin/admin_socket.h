/* admin_socket.h: both ends of the admin's connection: one line of JSON each way. */
#pragma once

#include "ops/admin/admin.h"

#include <event2/event.h>

typedef struct AdminSocket AdminSocket;

/* `admin` belongs to the thread that runs `base`. */
AdminSocket *admin_socket_create(struct event_base *base, Admin *admin, Error *error);
void admin_socket_destroy(AdminSocket *socket);

/* Returns the reply of the server that has `data_dir`, or NULL. */
json_t *admin_socket_ask(const char *data_dir, const json_t *request, Error *error);
