/* admin_roles.h: the commands about moderators and the lock, and saving the known players. */
#pragma once

#include "ops/admin/admin_job.h"

/* Fills the job's roles from the file. If that is missing, they are those in force. */
bool job_load_roles(AdminJob *job);
/* On the tick's thread: puts the job's roles in force. */
bool job_enforce_roles(AdminJob *job);

AdminStep admin_promote, admin_demote, admin_lock, admin_list_roles;

/* Saves the ticker's known players, if they have changed. The second is for when the other threads
 * have stopped. */
AdminStep admin_save_known_players;
void admin_save_known_players_at_exit(const Admin *admin);
