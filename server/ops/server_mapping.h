/* server_mapping.h: --port-mapping. It asks the router to forward the server's ports, and tells the
 * operator what came of that. */
#pragma once

#include "net/mapping/port_mapping.h"
#include "ops/config/settings_table.h"
#include "rooms/rooms.h"

#include <stdatomic.h>

typedef struct {
    PortMapping *mapping; /* NULL if it is off */
    PortMappingConfig config;
    Log *log;
    atomic_bool has_news; /* that the rooms have yet to hear */
} ServerMapping;

/* It must stay where it is in memory until port_mapping_stop. */
void server_mapping_start(ServerMapping *server, const ServerSettings *settings, Log *log);

/* For each update, on the tick's thread: gives the rooms the public address for their links. */
void server_mapping_tell_rooms(ServerMapping *server, Rooms *rooms);
