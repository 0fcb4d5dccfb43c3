/* scenario.h: a map, a tuning, bodies and their inputs, run by the rules of motion alone. */
#pragma once

#include "maps/stage.h"
#include "scenario/script.h"

#include <stdio.h>

enum { SCENARIO_NAME_SIZE = 64, SCENARIO_MAX_TICKS = 1000000000 };

typedef struct {
    Stage stage;
    World world;
    StepReport report; /* of the last step */
    Script script;
    Tick ticks;         /* how many to run; a caller may lower it */
    int32_t body_count; /* the named bodies in the file's order, then the map's slimes */
    char names[WORLD_MAX_BODIES][SCENARIO_NAME_SIZE];
} Scenario;

/* Parses decoded text, cutting it in place. Returns a scenario at tick 0, or NULL. */
Scenario *scenario_read(char *text, const char *file, Error *error);
void scenario_destroy(Scenario *scenario);

void scenario_step(Scenario *scenario);

/* Runs it to its end, printing the CSV. Returns false, and stops, if `out` cannot be written. */
bool scenario_run(Scenario *scenario, FILE *out);
