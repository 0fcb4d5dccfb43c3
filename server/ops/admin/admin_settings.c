#include "ops/admin/admin_settings.h"

#include "ops/admin/admin_bans.h"
#include "ops/admin/admin_roles.h"
#include "ops/config/settings_maps.h"
#include "ops/support/json_text.h"

#include <stdlib.h>
#include <string.h>

static const ServerSettings *last_loaded(const Admin *admin) {
    return admin->reloaded ? admin->reloaded : admin->at_start;
}

static void warn_of_surprise(void *job, const char *name, const char *sentence) {
    (void)name;
    job_warn(job, "%s", sentence);
}

static bool apply_settings(AdminJob *job) {
    if (!rooms_reconfigure(job->admin->ticker->rooms, &job->config, &job->error)) return false;
    job->admin->config = job->config;
    job->admin->ticker->drain_s = job->settings->drain_s;
    return job_enforce_roles(job) && job_enforce_bans(job);
}

static bool read_settings(AdminJob *job) {
    const Admin *admin = job->admin;
    job->settings = settings_create();
    if (!job->settings) return error_set(&job->error, "out of memory");
    job->settings->running = &admin->config;
    if (settings_load(job->settings, admin->call, &job->error) != SETTINGS_LOADED ||
        !settings_check_not_emptied(job->settings, last_loaded(admin), &job->error) ||
        !job_reload_bans(job) || !job_load_roles(job)) {
        return false;
    }
    json_t *fixed = settings_keep_fixed(job->settings, admin->at_start);
    for (size_t i = 0; i < json_array_size(fixed); i++) {
        job_warn(job, "the new %s needs a restart", json_string_value(json_array_get(fixed, i)));
    }
    options_tell_surprises(&job->settings->options, warn_of_surprise, job);
    job->config = job->settings->host;
    return job_put(job, "needs_restart", fixed);
}

bool admin_reload_settings(AdminJob *job) {
    if (!read_settings(job) || !job_on_tick(job, apply_settings)) {
        return error_set(&job->error, "the old settings stay: %s", job->error.text);
    }
    settings_log_guesses(job->settings, job->admin->log);
    ServerSettings *before = job->admin->reloaded;
    job->admin->reloaded = job->settings;
    job->settings = before;
    return job_say(job, "reloaded; rules, tuning and maps apply from the next match");
}

static bool copy_value(const Option *option, const ServerSettings *settings, char *text) {
    option_value_write(option, (const char *)settings + option->offset, text, OPTION_VALUE_SIZE);
    return *text != '\0';
}

static json_t *setting_json(const ServerSettings *loaded, const ServerSettings *in_force,
                            size_t row) {
    const Option *option = &SETTINGS_TABLE.rows[row];
    char value[OPTION_VALUE_SIZE], loaded_value[OPTION_VALUE_SIZE];
    bool is_set = copy_value(option, in_force, value);
    copy_value(option, loaded, loaded_value);
    OptionText origin = options_origin_text(&loaded->options, row, loaded->options.origins[row]);
    const char *source = *origin.text ? origin.text : "default";
    if (strcmp(value, loaded_value) != 0) source = "admin";
    return json_pack("{ss so so}", "name", option->name, "value",
                     json_text(option->secret && is_set ? "(hidden)" : value), "source",
                     json_text(source));
}

bool admin_list_settings(AdminJob *job) {
    const ServerSettings *loaded = last_loaded(job->admin);
    /* A shallow copy, which owns nothing. */
    ServerSettings *in_force = malloc(sizeof *in_force);
    if (!in_force) return error_set(&job->error, "out of memory");
    *in_force = *loaded;
    in_force->host = job->admin->config;
    json_t *list = json_array();
    for (size_t row = 0; row < SETTINGS_TABLE.count; row++) {
        if (!SETTINGS_TABLE.rows[row].flag_only)
            json_array_append_new(list, setting_json(loaded, in_force, row));
    }
    free(in_force);
    job_say(job, "settings: %u", (unsigned)json_array_size(list));
    return job_put(job, "settings", list);
}
