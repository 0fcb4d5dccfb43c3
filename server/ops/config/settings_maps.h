/* settings_maps.h: loads the rotation's maps, and tells the operator which needed a guess. */
#pragma once

#include "ops/config/settings_table.h"
#include "ops/support/log.h"

/* Loads every map that the settings name, under their tuning. */
bool settings_load_maps(ServerSettings *settings, Error *error);

void settings_log_guesses(const ServerSettings *settings, Log *log);
