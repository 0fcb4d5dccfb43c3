/* admin_rooms.h: the command that lists the players' rooms. */
#pragma once

#include "ops/admin/admin_job.h"

AdminStep admin_list_rooms;
