/* settings_paths.h: turns the paths that an operator wrote into those that the server opens. */
#pragma once

#include "ops/config/settings_table.h"

bool settings_settle_config_path(ServerSettings *settings, Error *error);

/* Leaves it empty for a user without a home. */
bool settings_settle_data_dir(ServerSettings *settings, Error *error);

/* All but the config file's own. It also fills in the default rotation. */
bool settings_settle_paths(ServerSettings *settings, Error *error);

bool settings_tuning_is_preset(const ServerSettings *settings);
