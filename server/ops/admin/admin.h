/* admin.h: carries out the admin's commands. It belongs to a thread that may wait for the disk,
 * and hands the tick's thread only what is ready. */
#pragma once

#include "ops/admin/admin_request.h"
#include "ops/config/data_dir.h"
#include "ops/config/settings.h"
#include "ops/support/tick_calls.h"
#include "ops/ticker/ticker.h"

/* Borrows all but `reloaded`. The ticker's bans change only while this thread waits for that, so it
 * may read them at any time. */
typedef struct {
    const Invocation *call;
    const ServerSettings *at_start;
    const DataDir *dir;
    Ticker *ticker;
    TickCalls *calls;
    Log *log;

    ServerSettings *reloaded; /* NULL before the first reload */
    HostConfig config;        /* in force; start with at_start->host */
} Admin;

/* `line` is {"version": 1, "words": [COMMAND, ...]}. The reply always has "ok", and then either
 * "error", or "message", "warnings" and the command's own fields. */
json_t *admin_answer(Admin *admin, const char *line, size_t size);

/* Does and logs what the reload command does. */
void admin_reload(Admin *admin);

void admin_close(Admin *admin);
