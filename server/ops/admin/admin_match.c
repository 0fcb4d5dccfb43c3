#include "ops/admin/admin_match.h"

#include "base/utf8.h"
#include "import/map_file.h"
#include "maps/builtin.h"
#include "ops/admin/admin_bans.h"
#include "ops/support/json_text.h"

static Host *host_of(const AdminJob *job) {
    return job->admin->ticker->host;
}

static bool apply_config(AdminJob *job) {
    if (!host_reconfigure(host_of(job), &job->config, &job->error)) return false;
    job->admin->config = job->config;
    return true;
}

static bool load_stage(AdminJob *job) {
    const HostConfig *config = &job->admin->config;
    const char *source = job->request->target;
    for (int32_t i = 0; !builtin_map_find(source) && i < config->rotation_size; i++) {
        const Stage *stage = &config->rotation[i];
        if (utf8_same_name(stage->name, source)) return stage_copy(&job->stage, stage, &job->error);
    }
    return map_file_load(&job->stage, source, &config->tuning, &job->error);
}

static bool begin_on_stage(AdminJob *job) {
    return host_restart(host_of(job), &job->stage, &job->error);
}

bool admin_map(AdminJob *job) {
    if (!load_stage(job) || !job_on_tick(job, begin_on_stage)) return false;
    job_say(job, "a new match has begun on %s", job->stage.name);
    return job_put(job, "map", json_text(job->stage.name));
}

bool admin_mode(AdminJob *job) {
    job->config = job->admin->config;
    job->config.rules.mode = job->request->mode;
    job->config.rules.teams = job->request->teams;
    uint64_t matches = host_stats(host_of(job)).matches;
    if (!apply_config(job)) return false;
    bool has_begun = host_stats(host_of(job)).matches > matches; /* as it does while asleep */
    if (!has_begun && !host_restart(host_of(job), NULL, &job->error)) return false;
    ServerInfo info = host_info(host_of(job));
    if (job->request->teams && !info.teams) job_warn(job, "%s has no teams", info.mode);
    job_say(job, "a new match of %s has begun%s", info.mode, info.teams ? ", in teams" : "");
    job_put(job, "mode", json_text(info.mode));
    return job_put(job, "teams", json_boolean(info.teams));
}

bool admin_bots(AdminJob *job) {
    job->config = job->admin->config;
    job->config.bots = job->request->count;
    if (job->config.bots > job->config.max_players) {
        job->config.bots = job->config.max_players;
        job_warn(job, "there are only %d seats", job->config.max_players);
    }
    if (!apply_config(job)) return false;
    job_say(job, "bots fill the arena up to %d players", job->config.bots);
    return job_put(job, "bots", json_integer(job->config.bots));
}

bool admin_pause(AdminJob *job) {
    bool paused = job->request->command == ADMIN_PAUSE;
    host_set_paused(host_of(job), paused);
    job_say(job, "%s", paused ? "paused: `resume` goes on" : "resumed");
    return job_put(job, "paused", json_boolean(paused));
}

static bool apply_settings(AdminJob *job) {
    if (!apply_config(job)) return false;
    job->admin->ticker->drain_s = job->settings->drain_s;
    return job_enforce_bans(job);
}

/* A server does without a file that it may not read, but not at the cost of bans in force. */
static bool read_bans(AdminJob *job) {
    const Admin *admin = job->admin;
    if (admin->ticker->bans.count > 0) return job_load_bans(job);
    return data_dir_bans(admin->dir, &job->bans, admin->log, &job->error);
}

static bool read_settings(AdminJob *job) {
    const Admin *admin = job->admin;
    job->settings = settings_create();
    if (!job->settings) return error_set(&job->error, "out of memory");
    if (settings_load(job->settings, admin->call, &job->error) != SETTINGS_LOADED ||
        !settings_check_not_emptied(
            job->settings, admin->reloaded ? admin->reloaded : admin->at_start, &job->error) ||
        !read_bans(job)) {
        return false;
    }
    json_t *fixed = settings_keep_fixed(job->settings, admin->at_start);
    for (size_t i = 0; i < json_array_size(fixed); i++) {
        job_warn(job, "the new %s needs a restart", json_string_value(json_array_get(fixed, i)));
    }
    job->config = job->settings->host;
    return job_put(job, "needs_restart", fixed);
}

bool admin_reload_settings(AdminJob *job) {
    if (!read_settings(job) || !job_on_tick(job, apply_settings)) {
        return error_set(&job->error, "the old settings stay: %s", job->error.text);
    }
    ServerSettings *before = job->admin->reloaded;
    job->admin->reloaded = job->settings;
    job->settings = before;
    return job_say(job, "reloaded; rules, tuning and maps apply from the next match");
}
