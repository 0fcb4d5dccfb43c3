#include "scenario/scenario.h"

#include "maps/decimal.h"

#include <inttypes.h>
#include <stdlib.h>

void scenario_destroy(Scenario *scenario) {
    if (!scenario) return;
    stage_free(&scenario->stage);
    script_free(&scenario->script);
    free(scenario);
}

void scenario_step(Scenario *scenario) {
    script_play(&scenario->script, scenario->world.tick + 1);
    world_step(&scenario->world, scenario->script.inputs, &scenario->report);
}

static void print_rows(const Scenario *scenario, FILE *out) {
    static const char *const ACTIONS[ACTION_COUNT] = {"", "windup", "dash", "backstep", "stagger"};
    for (int32_t slot = 0; slot < scenario->body_count; slot++) {
        const Body *body = &scenario->world.bodies[slot];
        const BodyReport *report = &scenario->report.bodies[slot];
        fprintf(out, "%" PRIu32 ",%s,%s,%s,%s,%s,%d,%s,%s,%s,%d,%s\n", scenario->world.tick,
                scenario->names[slot], decimal_of(body->x).text, decimal_of(body->y).text,
                decimal_of(body->vx).text, decimal_of(body->vy).text, body->grounded,
                push_row_name((PushRow)report->row), body->faces_left ? "left" : "right",
                ACTIONS[body->action], body->rung_out,
                report->moved_by == NO_BODY ? "" : scenario->names[report->moved_by]);
    }
}

bool scenario_run(Scenario *scenario, FILE *out) {
    fputs("tick,body,x,y,vx,vy,grounded,row,facing,action,rung_out,moved_by\n", out);
    print_rows(scenario, out);
    while (scenario->body_count > 0 && scenario->world.tick < scenario->ticks && !ferror(out)) {
        scenario_step(scenario);
        print_rows(scenario, out);
    }
    return fflush(out) == 0 && !ferror(out);
}
