/* admin_job.h: one command on its way, and the steps that commands are made of. */
#pragma once

#include "ops/admin/admin_request.h"
#include "ops/config/data_dir.h"
#include "ops/config/settings.h"
#include "ops/support/tick_calls.h"
#include "ops/ticker/ticker.h"

/* Borrows all but `reloaded`. The ticker's bans and roles change only while this thread waits for
 * that, so it may read them at any time. */
typedef struct {
    const Invocation *call;
    const ServerSettings *at_start;
    const DataDir *dir;
    Ticker *ticker;
    TickCalls *calls;
    Log *log;

    ServerSettings *reloaded; /* NULL before the first reload */
    HostConfig config;        /* in force; start with at_start->host */
    uint64_t bans_stamp;      /* of the bans file, when it was last read */
    bool wants_stop;          /* once the reply has gone out */
    bool cannot_save_players; /* and the log has said so */
} Admin;

typedef struct AdminJob AdminJob;

/* Returns false with the job's error set. */
typedef bool AdminStep(AdminJob *job);

struct AdminJob {
    Admin *admin;
    const AdminRequest *request;
    json_t *reply;
    Error error;
    Host *host; /* the room that the request names; valid only within a step on the tick's thread */

    /* What one step hands to the next. The job frees them. */
    Ban ban;
    BanList bans;
    Roles roles;
    Person person;
    Stage stage;
    ServerSettings *settings;
    HostConfig config;
    Observation observation;
};

/* Runs `step` on the tick's thread, and waits for it. Only there may a step use the ticker.
 * It fails if the request names a room that there is not. */
bool job_on_tick(AdminJob *job, AdminStep *step);

/* The same for a step that must run even if that room has closed meanwhile. */
bool job_on_tick_for_server(AdminJob *job, AdminStep *step);

/* These add to the reply, and the first two return true. */
bool job_say(AdminJob *job, const char *format, ...) PRINTF_LIKE(2, 3);
bool job_put(AdminJob *job, const char *key, json_t *value);
void job_warn(AdminJob *job, const char *format, ...) PRINTF_LIKE(2, 3);

/* These are for the tick's thread. The first gives the config of the job's room, and the second
 * puts the job's config in force there. */
HostConfig job_config_in_force(const AdminJob *job);
bool job_apply_config(AdminJob *job);
