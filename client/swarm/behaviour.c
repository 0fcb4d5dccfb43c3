#include "swarm/behaviour.h"

#include <math.h>

#define JUMP_HOLD (200 * MILLISECOND)
#define REACTION_TIME (150 * MILLISECOND)

/* Something that happens at random, on average once every `mean`. */
static bool happens(Behaviour *behaviour, Micros elapsed, Micros mean) {
    return rng_between(&behaviour->rng, 0, (int32_t)mean - 1) < elapsed;
}

static void jump(Behaviour *behaviour, Micros now) {
    if (behaviour->last_thought >= behaviour->jump_until) behaviour->jump_until = now + JUMP_HOLD;
}

static void wander(Behaviour *behaviour, Micros elapsed, Micros now) {
    if (behaviour->move == 0)
        behaviour->move = rng_one_in(&behaviour->rng, 2) ? MOVE_FULL : -MOVE_FULL;
    if (happens(behaviour, elapsed, SECOND / 2)) behaviour->move = (int8_t)-behaviour->move;
    /* With the time that the button is held, this makes one jump a second. */
    if (happens(behaviour, elapsed, SECOND - JUMP_HOLD)) jump(behaviour, now);
}

static const Figure *nearest_opponent(const Scene *scene, int32_t own) {
    const Figure *me = &scene->figures[own], *nearest = NULL;
    float best = INFINITY;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const Figure *other = &scene->figures[slot];
        if (slot == own || !other->visible) continue;
        Team team = scene->board->players[slot].team;
        float distance = fabsf(other->x - me->x) + 2 * fabsf(other->y - me->y);
        if (distance >= best || (team != TEAM_NONE && team == scene->board->players[own].team))
            continue;
        best = distance;
        nearest = other;
    }
    return nearest;
}

static bool has_floor_below(const Scene *scene, float x, float y) {
    const TileMap *map = &scene->stage->map;
    float tile = (float)scene->tuning->tile_size / FIXED_ONE;
    int32_t column = (int32_t)floorf(x / tile);
    if (map->walls) column = int_clamp(column, 0, map->width - 1);
    for (int32_t row = int_max((int32_t)floorf(y / tile), 0); row < map->height; row++) {
        const TileRule *rule = &TILE_RULES[tilemap_at(map, column, row)];
        if (rule->has_top || rule->rings_out) return rule->has_top;
    }
    return false;
}

/* Returns the buttons to tap. */
static uint8_t fight(Behaviour *behaviour, const Scene *scene, Micros elapsed, Micros now) {
    int32_t own = scene->own_slots[0];
    if (own == NO_SLOT || !scene->figures[own].visible) return 0;
    const Figure *me = &scene->figures[own], *target = nearest_opponent(scene, own);
    float width = (float)scene->tuning->body_width / FIXED_ONE;
    float height = (float)scene->tuning->body_height / FIXED_ONE;
    float centre = me->x + width / 2;
    float middle =
        (float)scene->stage->map.width * (float)scene->tuning->tile_size / (2 * FIXED_ONE);

    if (!target || !has_floor_below(scene, centre, me->y)) {
        behaviour->move = centre < middle ? MOVE_FULL : -MOVE_FULL;
        if (me->vy > 0) jump(behaviour, now);
        return 0;
    }
    float dx = target->x - me->x, dy = target->y - me->y;
    if (now >= behaviour->next_aim) {
        behaviour->next_aim = now + REACTION_TIME;
        behaviour->move = dx > 0 ? MOVE_FULL : -MOVE_FULL;
    }
    if (happens(behaviour, elapsed, dy < -2 * height && target->grounded ? SECOND / 2 : 2 * SECOND))
        jump(behaviour, now);
    if (dy > height && target->grounded && happens(behaviour, elapsed, SECOND / 2))
        return BUTTON_DOWN;
    bool in_range = fabsf(dx) < 5 * width && fabsf(dy) < height;
    return in_range && happens(behaviour, elapsed, 2 * SECOND) ? BUTTON_DASH : 0;
}

Viewport behaviour_viewport(const Scene *scene) {
    enum { COLUMNS = 43, ROWS = 24 };
    int32_t own = scene->own_slots[0];
    if (own == NO_SLOT || !scene->figures[own].visible) return (Viewport){0};
    const Figure *me = &scene->figures[own];
    float tile = (float)scene->tuning->tile_size / FIXED_ONE;
    return (Viewport){me->x - tile * COLUMNS / 2, me->y - tile * ROWS / 2, tile * COLUMNS,
                      tile * ROWS};
}

Input behaviour_think(Behaviour *behaviour, const Scene *scene, Micros now) {
    Micros elapsed = now - behaviour->last_thought;
    if (elapsed > SECOND / 10) elapsed = SECOND / 10;
    uint8_t buttons = 0;
    if (behaviour->kind == BEHAVIOUR_WANDER)
        wander(behaviour, elapsed, now);
    else
        buttons = fight(behaviour, scene, elapsed, now);
    behaviour->last_thought = now;
    if (now < behaviour->jump_until) buttons |= BUTTON_JUMP;
    return (Input){behaviour->move, buttons};
}
