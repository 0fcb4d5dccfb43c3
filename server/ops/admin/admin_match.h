/* admin_match.h: the commands that change the match. */
#pragma once

#include "ops/admin/admin_job.h"

AdminStep admin_map, admin_mode, admin_bots, admin_pause;
