/* status_json.h: a server and its players as JSON. The fields are public, and stay. */
#pragma once

#include "ops/ticker/ticker.h"

json_t *status_json(const ServerInfo *info);

/* status_json with what only the server itself knows, but no player's address. */
json_t *status_json_in_full(const Observation *observation);

json_t *players_json(const Observation *observation, bool with_addresses);
