#include "sim/mirror.h"

#include "sim/body_fields.h"
#include "support/check.h"

static Body as_in_twin(const Twin *twin, Body body) {
    if (!twin->mirrored) return body;
    const Tuning *tuning = &twin->world.tuning;
    body.x = twin->world.map.width * tuning->tile_size - tuning->body_width - body.x;
    body.vx = -body.vx;
    body.carried_speed = -body.carried_speed;
    body.held.move = (int8_t)-body.held.move;
    body.faces_left = !body.faces_left;
    BodyValues values = body_values(&body);
    for (int i = 0; i < BODY_FIELD_COUNT; i++)
        if (BODY_FIELDS[i].mirroring == MIRROR_NEGATED) values.of[i] = -values.of[i];
    body_assign_values(&body, &values);
    return body;
}

void twin_copy(Twin *twin, const World *original, bool mirrored, int32_t stride) {
    int32_t width = original->map.width;
    require(width * original->map.height <= TWIN_MAX_CELLS);
    twin->world = *original;
    twin->world.map.cells = twin->cells;
    twin->mirrored = mirrored;
    for (int32_t cell = 0; cell < width * original->map.height; cell++)
        twin->cells[mirrored ? cell + width - 1 - 2 * (cell % width) : cell] =
            mirrored ? (uint8_t)tile_mirrored(original->map.cells[cell])
                     : original->map.cells[cell];
    for (int32_t slot = 0; slot < WORLD_MAX_BODIES; slot++) {
        twin->slots[slot] = (slot * stride + 7) % WORLD_MAX_BODIES;
        twin->world.bodies[twin->slots[slot]] = as_in_twin(twin, original->bodies[slot]);
    }
}

void twin_step(Twin *twin, const Input *inputs) {
    Input own[WORLD_MAX_BODIES];
    for (int32_t slot = 0; slot < WORLD_MAX_BODIES; slot++) {
        Input input = inputs[slot];
        if (twin->mirrored) input.move = (int8_t)-input.move;
        own[twin->slots[slot]] = input;
    }
    world_step(&twin->world, own, &twin->report);
}

static bool reports_agree(const Twin *twin, const BodyReport *original, const BodyReport *own) {
    int32_t moved_by = original->moved_by == NO_BODY ? NO_BODY : twin->slots[original->moved_by];
    return own->row == original->row && own->touching == original->touching &&
           own->pushing == original->pushing && own->off_stage == original->off_stage &&
           own->moved_by == moved_by;
}

int32_t twin_find_difference(const Twin *twin, const World *original, const StepReport *report) {
    for (int32_t slot = 0; slot < WORLD_MAX_BODIES; slot++) {
        if (!original->bodies[slot].present) continue;
        Body expected = as_in_twin(twin, original->bodies[slot]);
        int32_t own = twin->slots[slot];
        if (body_hash(&expected) != body_hash(&twin->world.bodies[own]) ||
            !reports_agree(twin, &report->bodies[slot], &twin->report.bodies[own]))
            return slot;
    }
    return NO_BODY;
}
