/* admin_players.h: the commands about players. */
#pragma once

#include "ops/admin/admin_job.h"

/* On the tick's thread: the person whose slot, name or id is the request's target. One who is
 * not here has NO_SLOT, and only `person` filled in. An id may change the job's room to theirs. */
bool job_find_person(AdminJob *job, HostPlayer *player);

AdminStep admin_list_players, admin_kick, admin_mute, admin_say;
