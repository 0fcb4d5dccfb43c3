/* admin.h: carries out the admin's commands. It belongs to a thread that may wait for the disk,
 * and hands the tick's thread only what is ready. */
#pragma once

#include "ops/admin/admin_job.h"

/* `line` is {"version": 1, "words": [COMMAND, ...]}. The reply always has "ok", and then either
 * "error", or "message", "warnings" and the command's own fields. */
json_t *admin_answer(Admin *admin, const char *line, size_t size);
/* The same for the list of words alone, which it borrows. */
json_t *admin_answer_words(Admin *admin, json_t *words);
/* The reply to a request that has failed. */
json_t *admin_failure(const char *cause);

/* Call it once a reply has been delivered. `stop` waits for that, or its reply could be lost. */
void admin_after_reply(Admin *admin);

/* Saves what the tick's thread has left for the disk: moderators' bans, and new players. */
void admin_save_pending(Admin *admin);

/* Does and logs what the reload command does. */
void admin_reload(Admin *admin);

/* Puts the bans file in force if it has changed. It is cheap if it has not. */
void admin_follow_bans(Admin *admin);

void admin_close(Admin *admin);
