#include "ops/admin/admin_job.h"

#include "ops/support/json_text.h"

#include <stdarg.h>

typedef struct {
    AdminJob *job;
    AdminStep *step;
    bool done;
} StepCall;

static void run_step(void *context) {
    StepCall *call = context;
    call->done = call->step(call->job);
}

bool job_on_tick(AdminJob *job, AdminStep *step) {
    StepCall call = {job, step, false};
    if (tick_calls_run(job->admin->calls, run_step, &call, NEVER)) return call.done;
    return error_set(&job->error, "the server is stopping");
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

bool job_apply_config(AdminJob *job) {
    if (!host_reconfigure(job->admin->ticker->host, &job->config, &job->error)) return false;
    job->admin->config = job->config;
    return true;
}
