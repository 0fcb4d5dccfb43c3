#include "sim/trial.h"

#include "maps/decimal.h"
#include "sim/chaos.h"
#include "sim/mirror.h"

enum { TEXT_SIZE = 8192 };

static Scenario *scenario;
static World before;

static void start(const Tuning *tuning, const char *format, va_list args) {
    char text[TEXT_SIZE] = "ticks 0\n";
    for (const TuningField *field = TUNING_FIELDS; field < TUNING_FIELDS + TUNING_FIELD_COUNT;
         field++) {
        Fixed value = tuning_get(tuning, field) * (field->is_fixed ? 1 : FIXED_ONE);
        snprintf(text + strlen(text), TEXT_SIZE - strlen(text), "set %s %s\n", field->name,
                 decimal_of(value).text);
    }
    vsnprintf(text + strlen(text), TEXT_SIZE - strlen(text), format, args);
    Error error;
    scenario_destroy(scenario);
    scenario = scenario_read(text, "trial", &error);
    if (!scenario) fail_msg("%s", error.text);
}

void trial_start(const char *format, ...) {
    Tuning tuning = chaos_steady_tuning();
    va_list args;
    va_start(args, format);
    start(&tuning, format, args);
    va_end(args);
}

void trial_start_classic(const char *format, ...) {
    Tuning tuning = tuning_classic();
    va_list args;
    va_start(args, format);
    start(&tuning, format, args);
    va_end(args);
}

static void check_twin(bool mirrored, bool swapped) {
    static Twin twin;
    twin_copy(&twin, &before, mirrored, swapped ? WORLD_MAX_BODIES - 1 : 1);
    twin_step(&twin, scenario->script.inputs);
    int32_t slot = twin_find_difference(&twin, &scenario->world, &scenario->report);
    if (slot != NO_BODY)
        fail_msg("%s differs at tick %u when%s%s", scenario->names[slot], scenario->world.tick,
                 mirrored ? " mirrored" : "", swapped ? " swapped" : "");
}

void trial_run_to(int32_t tick) {
    require(scenario->world.tick < (Tick)tick);
    while (scenario->world.tick < (Tick)tick) {
        before = scenario->world;
        scenario_step(scenario);
        check_twin(true, false);
        check_twin(false, true);
        check_twin(true, true);
    }
}

World *trial_world(void) {
    return &scenario->world;
}

Body *trial_body(int32_t slot) {
    return &scenario->world.bodies[slot];
}

const BodyReport *trial_report(int32_t slot) {
    return &scenario->report.bodies[slot];
}

Fixed trial_moved(int32_t slot) {
    return trial_body(slot)->x - before.bodies[slot].x;
}

Fixed trial_gap(int32_t left, int32_t right) {
    return trial_body(right)->x - trial_body(left)->x - scenario->world.tuning.body_width;
}

int trial_end(void **state) {
    (void)state;
    scenario_destroy(scenario);
    scenario = NULL;
    return 0;
}
