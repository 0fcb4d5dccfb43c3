/* settings_web.h: works out the settings for browser players from their texts. */
#pragma once

#include "ops/config/settings_table.h"

/* The game's own address must be settled first. An error names the option and its source. */
bool settings_settle_web(ServerSettings *settings, Error *error);
