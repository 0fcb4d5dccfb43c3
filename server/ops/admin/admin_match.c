#include "ops/admin/admin_match.h"

#include "base/utf8.h"
#include "import/map_file.h"
#include "maps/builtin.h"
#include "ops/support/json_text.h"

#include <string.h>

static bool load_stage(AdminJob *job, MapReport *report) {
    const HostConfig *config = &job->admin->config;
    const char *source = job->request->target;
    for (int32_t i = 0; !builtin_map_find(source) && i < config->rotation_size; i++) {
        const Stage *stage = &config->rotation[i];
        if (utf8_same_name(stage->name, source)) return stage_copy(&job->stage, stage, &job->error);
    }
    return map_file_import(&job->stage, source, &config->tuning, report, &job->error);
}

/* A player's room keeps the tuning that it was made with, which may not be the server's any more.
 */
static bool begin_on_stage(AdminJob *job) {
    HostConfig config = job_config_in_force(job);
    if (*config.code && !stage_prepare(&job->stage, &config.tuning, &job->error)) return false;
    return host_restart(job->host, &job->stage, &job->error);
}

bool admin_map(AdminJob *job) {
    MapReport report = {0};
    if (!load_stage(job, &report) || !job_on_tick(job, begin_on_stage)) return false;
    MapGuess guess = map_report_summary(&report);
    if (*guess.text) job_warn(job, MAP_GUESS_FORMAT, job->request->target, guess.text);
    job_say(job, "a new match has begun on %s", job->stage.name);
    return job_put(job, "map", json_text(job->stage.name));
}

static bool go_back_to(AdminJob *job, const HostConfig *config) {
    Error cause = job->error;
    job->config = *config;
    job_apply_config(job);
    return error_set(&job->error, "nothing has changed: %s", cause.text);
}

bool admin_mode(AdminJob *job) {
    HostConfig before = job->config = job_config_in_force(job);
    job->config.rules.mode = job->request->mode;
    job->config.rules.teams = job->request->teams;
    memset(job->config.rotation_modes, 0, sizeof job->config.rotation_modes);
    uint64_t matches = host_stats(job->host).matches;
    if (!job_apply_config(job)) return false;
    bool has_begun = host_stats(job->host).matches > matches; /* as it does while asleep */
    if (!has_begun && !host_restart(job->host, NULL, &job->error)) return go_back_to(job, &before);
    ServerInfo info = host_info(job->host);
    if (job->request->teams && !info.teams) job_warn(job, "%s has no teams", info.mode);
    job_say(job, "a new match of %s has begun%s", info.mode, info.teams ? ", in teams" : "");
    job_put(job, "mode", json_text(info.mode));
    return job_put(job, "teams", json_boolean(info.teams));
}

bool admin_bots(AdminJob *job) {
    job->config = job_config_in_force(job);
    job->config.bots = job->request->count;
    if (job->config.bots > job->config.max_players) {
        job->config.bots = job->config.max_players;
        job_warn(job, "there are only %d seats", job->config.max_players);
    }
    if (!job_apply_config(job)) return false;
    job_say(job, "bots fill the room up to %d players", job->config.bots);
    return job_put(job, "bots", json_integer(job->config.bots));
}

bool admin_pause(AdminJob *job) {
    bool paused = job->request->command == ADMIN_PAUSE;
    host_set_paused(job->host, paused);
    job_say(job, "%s", paused ? "paused: `resume` goes on" : "resumed");
    return job_put(job, "paused", json_boolean(paused));
}
