#include "base/text.h"
#include "fuzz/fuzz.h"
#include "scenario/scenario.h"

enum { MAX_TICKS = 60 };

static void run(Scenario *scenario) {
    const World *world = &scenario->world;
    for (Tick tick = 0; tick < scenario->ticks && tick < MAX_TICKS; tick++) {
        scenario_step(scenario);
        for (int32_t i = 0; i < scenario->body_count; i++)
            fuzz_require(world_has_room(world, world->bodies[i].x, world->bodies[i].y));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error = {""};
    char *text = text_decode(data, size, "input", &error);
    Scenario *scenario = text ? scenario_read(text, "input", &error) : NULL;
    if (scenario) {
        run(scenario);
        scenario_destroy(scenario);
    } else {
        fuzz_require(strncmp(error.text, "input:", 6) == 0);
    }
    free(text);
    return 0;
}
