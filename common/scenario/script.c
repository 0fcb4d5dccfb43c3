#include "scenario/script.h"

#include <stdlib.h>

_Static_assert(BUTTON_ALL == (1 << BUTTON_COUNT) - 1, "the stick's bits follow the buttons'");

static int stick_control(int32_t move) {
    return BUTTON_COUNT + (move > 0 ? MOVE_FULL : 0) + int_abs(move) - 1;
}

ControlSet script_stick(int32_t move) {
    return (ControlSet)(1U << stick_control(move));
}

bool script_hold(Script *script, int32_t slot, Tick first, Tick last, ControlSet controls) {
    if (script->count == script->capacity) {
        size_t capacity = 2 * script->capacity + 64;
        Cue *cues = realloc(script->cues, capacity * sizeof *cues);
        if (!cues) return false;
        script->cues = cues;
        script->capacity = capacity;
    }
    script->cues[script->count++] = (Cue){first, (int16_t)slot, 1, controls};
    script->cues[script->count++] = (Cue){last + 1, (int16_t)slot, -1, controls};
    return true;
}

static int by_tick(const void *a, const void *b) {
    return int_sign(tick_diff(((const Cue *)a)->tick, ((const Cue *)b)->tick));
}

static int32_t furthest_step(const int32_t *holds, int32_t side) {
    int32_t step = MOVE_FULL;
    while (step > 0 && holds[stick_control(side * step)] == 0) step--;
    return step;
}

static Input input_of(const int32_t *holds) {
    int32_t left = furthest_step(holds, -1);
    int32_t right = furthest_step(holds, 1);
    Input input = {.move = (int8_t)(left > 0 && right > 0 ? 0 : right - left)};
    for (int button = 0; button < BUTTON_COUNT; button++)
        if (holds[button] > 0) input.buttons |= (uint8_t)(1U << button);
    return input;
}

void script_play(Script *script, Tick tick) {
    if (tick == 1 && script->count > 0) qsort(script->cues, script->count, sizeof(Cue), by_tick);
    while (script->played < script->count && script->cues[script->played].tick <= tick) {
        Cue cue = script->cues[script->played++];
        int32_t *holds = script->holds[cue.slot];
        for (int control = 0; control < CONTROL_COUNT; control++)
            if (cue.controls >> control & 1) holds[control] += cue.change;
        script->inputs[cue.slot] = input_of(holds);
    }
}

void script_free(Script *script) {
    free(script->cues);
    script->cues = NULL;
    script->count = script->capacity = script->played = 0;
}
