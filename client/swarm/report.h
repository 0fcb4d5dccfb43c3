/* report.h: what the swarm prints when it is done. Its field names are public. */
#pragma once

#include "swarm/drone.h"

/* Prints the figures, and to standard error why any player was not in the game. Returns whether all
 * who were `wanted` stayed in it throughout. */
bool report_print(const Drone *drones, int32_t count, int32_t wanted, bool as_json, Micros now);
