#include "game/one_idea.h"

#include "game/terrain.h"

typedef struct {
    const World *world;
    const Body *body, *foe;
    int32_t side; /* that the foe is on */
    Fixed width, distance;
} View;

static Input press(int32_t side, unsigned buttons) {
    return (Input){(int8_t)(side * MOVE_FULL), (uint8_t)buttons};
}

static int32_t column_ahead(const View *view, Fixed distance) {
    return tile_index(centre_of(view->world, view->body) + distance, view->world->tuning.tile_size);
}

static int32_t row_of(const View *view) {
    return tile_index(feet_of(view->world, view->body), view->world->tuning.tile_size) - 1;
}

static bool has_floor_ahead(const View *view, Fixed distance) {
    return can_stand_at(view->world, column_ahead(view, distance), row_of(view));
}

static bool can_step(const View *view) {
    return view->body->grounded && view->body->cooldown_ticks == 0 && !view->body->held.buttons;
}

static Input stand_still(const View *view) {
    (void)view;
    return (Input){0};
}

static Input dash(const View *view) {
    const Tuning *tuning = &view->world->tuning;
    Fixed reach = (tuning->dash_ticks + 2) * tuning->dash_speed;
    bool dashes = view->foe->present && can_step(view) && has_floor_ahead(view, view->side * reach);
    return dashes ? press(view->side, BUTTON_DASH) : (Input){0};
}

static Input rush(const View *view) {
    Input input = dash(view);
    if (input.buttons || !view->body->grounded) return input;
    return press(has_floor_ahead(view, view->side * 2 * view->width) ? view->side : 0, 0);
}

static Input mash(const View *view) {
    Tick period = (Tick)view->world->tuning.tick_rate / 6;
    return press(0, view->world->tick % period < (period + 1) / 2 ? BUTTON_JUMP : 0);
}

static Input hop(const View *view) {
    const Body *body = view->body;
    bool holds = body->vy < 0 || body->crouch_ticks > 0 || !body->held.buttons;
    return press(0, holds ? BUTTON_JUMP : 0);
}

/* In tiles along the floor, or INT32_MAX if the floor ends in a drop. */
static int32_t distance_to_wall(const View *view, int32_t side) {
    const TileMap *map = &view->world->map;
    int32_t column = column_ahead(view, 0), tiles = 0;
    for (; can_stand_at(view->world, column, row_of(view)); column += side) tiles++;
    bool is_wall = tile_rule_at(map, column, row_of(view))->solid ||
                   (map->walls && (column < 0 || column >= map->width));
    return is_wall ? tiles : INT32_MAX;
}

static Input camp(const View *view) {
    if (!view->body->grounded) return press(int_sign(view->body->held.move), 0);
    int32_t left = distance_to_wall(view, -1), right = distance_to_wall(view, 1);
    return press(int_min(left, right) == INT32_MAX ? 0 : left < right ? -1 : 1, 0);
}

static Input run_away(const View *view) {
    const Body *body = view->body;
    if (!body->grounded || body->crouch_ticks > 0)
        return body->held.buttons ? body->held : (Input){0};
    if (!view->foe->present || view->distance > 8 * view->width) return (Input){0};
    if (has_floor_ahead(view, -view->side * 2 * view->width)) return press(-view->side, 0);
    bool jumps = view->distance < 4 * view->width && !body->held.buttons &&
                 has_floor_ahead(view, view->side * 9 * view->width);
    return jumps ? press(view->side, BUTTON_JUMP) : (Input){0};
}

static Input backstep(const View *view) {
    const Tuning *tuning = &view->world->tuning;
    Fixed retreat = (tuning->backstep_ticks + 3) * tuning->backstep_speed;
    if (!view->foe->present || !view->body->grounded) return (Input){0};
    if (!has_floor_ahead(view, -view->side * retreat))
        return press(has_floor_ahead(view, view->side * 2 * view->width) ? view->side : 0, 0);
    bool is_threatened = view->foe->action == ACTION_WINDUP && view->distance < 7 * view->width;
    return is_threatened && can_step(view) ? press(view->side, BUTTON_BACKSTEP) : (Input){0};
}

static const struct {
    const char *name;
    Input (*play)(const View *view);
} IDEAS[IDEA_COUNT] = {
    [IDEA_STILL] = {"still", stand_still}, [IDEA_DASHER] = {"dasher", dash},
    [IDEA_RUSHER] = {"rusher", rush},      [IDEA_MASHER] = {"masher", mash},
    [IDEA_HOPPER] = {"hopper", hop},       [IDEA_CAMPER] = {"camper", camp},
    [IDEA_RUNNER] = {"runner", run_away},  [IDEA_BACKSTEPPER] = {"backstepper", backstep},
};

const char *idea_name(Idea idea) {
    return IDEAS[idea].name;
}

Input idea_input(Idea idea, const World *world, const Body *body, const Body *foe) {
    if (!body->present) return (Input){0};
    return IDEAS[idea].play(&(View){world, body, foe, foe->x < body->x ? -1 : 1,
                                    world->tuning.body_width, int_abs(foe->x - body->x)});
}
