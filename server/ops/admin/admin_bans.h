/* admin_bans.h: the commands about bans. */
#pragma once

#include "ops/admin/admin_job.h"

/* Fills the job's bans from the file, for a reload. */
bool job_reload_bans(AdminJob *job);

/* Says so once for each change, be it by hand or by another server that shares the file. */
bool admin_bans_file_has_changed(Admin *admin);
AdminStep admin_follow_bans_file;

/* On the tick's thread: puts the job's bans in force, and disconnects those whom they hit. */
bool job_enforce_bans(AdminJob *job);

AdminStep admin_ban, admin_unban, admin_list_bans;

/* Saves and enforces one of the ticker's pending bans, of which there must be one. */
AdminStep admin_save_moderators_ban;
