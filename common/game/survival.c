#include "game/survival.h"

#include "game/terrain.h"

/* The stage is gone this long before time is up, so that all have fallen, one of them last. */
enum { FALL_S = 2 };

Survival survival_plan(const TileMap *map, int32_t start_s, int32_t length_s) {
    return (Survival){crumble_plan(map, start_s, length_s - FALL_S - start_s), length_s};
}

bool survival_judge(const Survival *survival, const ModeContext *context, Side *winner) {
    World *world = context->world;
    int32_t rate = world->tuning.tick_rate;
    int32_t elapsed_s = (survival->length_s * rate - context->status->ticks_left) / rate;
    crumble_apply(&survival->crumble, elapsed_s, &world->map, context->status);

    Side survivor = NOBODY;
    for (int32_t slot = 0; slot < context->roster->slot_end; slot++) {
        if (!world->bodies[slot].present) continue;
        Side side = side_of(context->roster, slot);
        if (!side_equal(survivor, NOBODY) && !side_equal(survivor, side))
            return context->status->ticks_left == 0;
        survivor = side;
    }
    if (!side_equal(survivor, NOBODY)) *winner = survivor;
    return true;
}

Side survival_nearest_to_middle(const ModeContext *context) {
    const World *world = context->world;
    Side nearest = NOBODY;
    Fixed least = INT32_MAX;
    for (int32_t slot = 0; slot < context->roster->slot_end; slot++) {
        if (!world->bodies[slot].present) continue;
        Fixed distance = int_abs(centre_of(world, &world->bodies[slot]) - middle_of_stage(world));
        Side side = side_of(context->roster, slot);
        if (distance < least)
            nearest = side;
        else if (distance == least && !side_equal(nearest, side))
            nearest = NOBODY;
        least = int_min(least, distance);
    }
    return nearest;
}
