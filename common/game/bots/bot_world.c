#include "game/bots/bot_world.h"

#include "game/terrain.h"

void bot_world_look_at(BotWorld *bot_world, const Match *match) {
    bot_world->world = match_world(match);
    bot_world->report = match_report(match);
    bot_world->board = match_scoreboard(match);
    bot_world->mode = match_mode(match);
    bot_world->slot_end = match_slot_end(match);
}

static Fixed distance_to(const Ledge *ledge, Fixed x, Fixed y) {
    return int_abs(int_clamp(x, ledge->left, ledge->right) - x) + int_abs(ledge->y - y);
}

static int32_t firm_ledge_nearest(const Nav *nav, Fixed x, Fixed y) {
    int32_t nearest = NO_LEDGE;
    for (int32_t i = 0; i < nav->ledge_count; i++) {
        if (nav->ledges[i].bounces) continue;
        if (nearest == NO_LEDGE ||
            distance_to(&nav->ledges[i], x, y) < distance_to(&nav->ledges[nearest], x, y))
            nearest = i;
    }
    return nearest;
}

/* The widest run of standing room on the hill: its marks may be scattered, or hang in the air. */
static bool find_hill_floor(BotWorld *bot_world) {
    const World *world = &bot_world->nav.world;
    TileRect bounds = bot_world->hill.bounds;
    int32_t widest = 0;
    for (int32_t row = bounds.row; row <= bounds.row + bounds.height; row++) {
        int32_t run = 0;
        for (int32_t column = bounds.column; column < bounds.column + bounds.width; column++) {
            Body body = {0};
            if (can_stand_at(world, column, row)) body = world_body_at_tile(world, column, row);
            run = body.present && hill_holds(&bot_world->hill, world, &body) ? run + 1 : 0;
            if (run <= widest) continue;
            widest = run;
            bot_world->hill_x = (2 * column + 2 - run) * world->tuning.tile_size / 2;
            bot_world->hill_ledge = nav_ledge_below(&bot_world->nav, &body, 0);
        }
    }
    return widest > 0;
}

void bot_world_find_landmarks(BotWorld *bot_world) {
    const World *world = &bot_world->nav.world;
    Fixed tile = world->tuning.tile_size;
    bot_world->middle_ledge =
        firm_ledge_nearest(&bot_world->nav, middle_of_stage(world), world->map.height * tile / 2);
    if (!bot_world->mode->has_hill) return;
    bot_world->hill = hill_find(&world->map);
    if (find_hill_floor(bot_world)) return;
    TileRect bounds = bot_world->hill.bounds;
    bot_world->hill_x = (2 * bounds.column + bounds.width) * tile / 2;
    bot_world->hill_ledge =
        firm_ledge_nearest(&bot_world->nav, bot_world->hill_x, (bounds.row + bounds.height) * tile);
}

void bot_world_survey(BotWorld *bot_world) {
    const World *world = bot_world->world;
    Fixed doomed = bot_world->board->status.doomed_columns * world->tuning.tile_size;
    bot_world->standing = (Extent){doomed, 2 * middle_of_stage(world) - doomed};
    bot_world->fighter_count = bot_world->dasher_count = bot_world->spared_count = 0;
    for (int32_t slot = 0; slot < bot_world->slot_end; slot++) {
        const Body *body = &world->bodies[slot];
        if (!body->present) continue;
        if (bot_world->mercy_ticks[slot] > 0) {
            bot_world->mercy_ticks[slot] -= bot_world->board->status.phase == PHASE_PLAY;
            bot_world->spared[bot_world->spared_count++] = (int16_t)slot;
        }
        bot_world->fighter_x[bot_world->fighter_count] = body->x;
        bot_world->fighter_y[bot_world->fighter_count] = body->y;
        bot_world->fighters[bot_world->fighter_count++] = (int16_t)slot;
        if (body->action == ACTION_WINDUP || body->action == ACTION_DASH)
            bot_world->dashers[bot_world->dasher_count++] = (int16_t)slot;
    }
}
