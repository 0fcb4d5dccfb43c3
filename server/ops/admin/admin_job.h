/* admin_job.h: one command on its way, and the steps that commands are made of. */
#pragma once

#include "ops/admin/admin.h"

typedef struct AdminJob AdminJob;

/* Returns false with the job's error set. */
typedef bool AdminStep(AdminJob *job);

struct AdminJob {
    Admin *admin;
    const AdminRequest *request;
    json_t *reply;
    Error error;

    /* What one step hands to the next. The job frees them. */
    Ban ban;
    BanList bans;
    Stage stage;
    ServerSettings *settings;
    HostConfig config;
    Observation observation;
};

/* Runs `step` on the tick's thread, and waits for it. Only there may a step use the ticker. */
bool job_on_tick(AdminJob *job, AdminStep *step);

/* These add to the reply, and the first two return true. */
bool job_say(AdminJob *job, const char *format, ...) PRINTF_LIKE(2, 3);
bool job_put(AdminJob *job, const char *key, json_t *value);
void job_warn(AdminJob *job, const char *format, ...) PRINTF_LIKE(2, 3);

/* On the tick's thread: the person whose slot or name is the request's target. */
bool job_find_person(AdminJob *job, HostPlayer *person);

/* Fills the job's bans from the file. */
bool job_load_bans(AdminJob *job);

/* On the tick's thread: puts the job's bans in force, and disconnects those whom they hit. */
bool job_enforce_bans(AdminJob *job);

AdminStep admin_ban, admin_unban, admin_list_bans;
AdminStep admin_list_players, admin_kick, admin_mute, admin_say;
AdminStep admin_map, admin_mode, admin_bots, admin_pause, admin_reload_settings;
