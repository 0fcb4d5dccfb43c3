#include "ops/admin/admin_job.h"

#include "ops/support/json_text.h"

#include <stdarg.h>

typedef struct {
    AdminJob *job;
    AdminStep *step;
    const char *code;
    bool done;
} StepCall;

static void run_step(void *context) {
    StepCall *call = context;
    AdminJob *job = call->job;
    const char *code = call->code;
    job->host = rooms_find(job->admin->ticker->rooms, code);
    call->done = job->host
                     ? call->step(job)
                     : error_set(&job->error, "no room has the code \"%s\": see `rooms`", code);
}

static bool run_in_room(AdminJob *job, AdminStep *step, const char *code) {
    StepCall call = {job, step, code, false};
    if (tick_calls_run(job->admin->calls, run_step, &call, NEVER)) return call.done;
    return error_set(&job->error, "the server is stopping");
}

bool job_on_tick(AdminJob *job, AdminStep *step) {
    return run_in_room(job, step, job->request ? job->request->room : "");
}

bool job_on_tick_for_server(AdminJob *job, AdminStep *step) {
    return run_in_room(job, step, "");
}

static json_t *formatted(const char *format, va_list args) PRINTF_LIKE(1, 0);
static json_t *formatted(const char *format, va_list args) {
    char text[PATH_SIZE];
    vsnprintf(text, sizeof text, format, args);
    return json_text(text);
}

bool job_put(AdminJob *job, const char *key, json_t *value) {
    json_object_set_new(job->reply, key, value);
    return true;
}

bool job_say(AdminJob *job, const char *format, ...) {
    va_list args;
    va_start(args, format);
    job_put(job, "message", formatted(format, args));
    va_end(args);
    return true;
}

void job_warn(AdminJob *job, const char *format, ...) {
    va_list args;
    va_start(args, format);
    json_array_append_new(json_object_get(job->reply, "warnings"), formatted(format, args));
    va_end(args);
}

static bool is_in_main_room(const AdminJob *job) {
    return job->host == rooms_main(job->admin->ticker->rooms);
}

HostConfig job_config_in_force(const AdminJob *job) {
    return host_config(job->host);
}

bool job_apply_config(AdminJob *job) {
    if (!host_reconfigure(job->host, &job->config, &job->error)) return false;
    if (!is_in_main_room(job)) return true;
    /* The job's maps are the host's own, which a moderator may replace at any time. */
    HostConfig *kept = &job->admin->config;
    kept->rules = job->config.rules;
    kept->bots = job->config.bots;
    return true;
}
