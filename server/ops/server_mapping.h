/* server_mapping.h: --port-mapping. It asks the router to forward the server's ports, and tells the
 * operator what came of that. */
#pragma once

#include "net/mapping/port_mapping.h"
#include "ops/config/settings_table.h"

typedef struct {
    PortMapping *mapping; /* NULL if it is off */
    PortMappingConfig config;
    Log *log;
} ServerMapping;

/* It must stay where it is in memory until port_mapping_stop. */
void server_mapping_start(ServerMapping *server, const ServerSettings *settings, Log *log);
