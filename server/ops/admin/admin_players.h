/* admin_players.h: the commands about players. */
#pragma once

#include "ops/admin/admin_job.h"

/* On the tick's thread: the person whose slot or name is the request's target. */
bool job_find_person(AdminJob *job, HostPlayer *person);

AdminStep admin_list_players, admin_kick, admin_mute, admin_say;
