/* admin.h: carries out the admin's commands. It belongs to a thread that may wait for the disk,
 * and hands the tick's thread only what is ready. */
#pragma once

#include "ops/admin/admin_job.h"

/* `line` is {"version": 1, "words": [COMMAND, ...]}. The reply always has "ok", and then either
 * "error", or "message", "warnings" and the command's own fields. */
json_t *admin_answer(Admin *admin, const char *line, size_t size);

/* Does and logs what the reload command does. */
void admin_reload(Admin *admin);

/* Puts the bans file in force if it has changed. It is cheap if it has not. */
void admin_follow_bans(Admin *admin);

void admin_close(Admin *admin);
