/* admin_bans.h: the commands about bans. */
#pragma once

#include "ops/admin/admin_job.h"

/* Fills the job's bans from the file. */
bool job_load_bans(AdminJob *job);

/* On the tick's thread: puts the job's bans in force, and disconnects those whom they hit. */
bool job_enforce_bans(AdminJob *job);

AdminStep admin_ban, admin_unban, admin_list_bans;
