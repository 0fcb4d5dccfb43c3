#include "view/world/shot.h"

#include <math.h>

bool is_real_place(Point place) {
    const float limit = 4.0F * TILEMAP_MAX_SIDE * TUNING_MAX_PX;
    return fabsf(place.x) <= limit && fabsf(place.y) <= limit;
}

static float length_of(Fixed length) {
    return float_clamp((float)length / FIXED_ONE, 1, TUNING_MAX_PX);
}

static float speed_of(float speed) {
    return isnan(speed) ? 0 : float_clamp(speed, -TUNING_MAX_PX, TUNING_MAX_PX);
}

static bool is_slot(int32_t body) {
    return body >= 0 && body < MATCH_SLOTS;
}

Costume scene_costume_of(const Scene *scene, int32_t body) {
    if (!is_slot(body) || scene->figures[body].is_slime) return costume_of_slime();
    const Scoreboard *board = scene->board;
    return costume_of_player(body, board->status.teams ? board->players[body].team : TEAM_NONE,
                             board->players[body].outfit);
}

static Actor actor_of(const Shot *shot, const Scene *scene, int32_t body) {
    Figure figure = scene->figures[body];
    figure.is_slime = figure.is_slime || !is_slot(body);
    figure.vx = speed_of(figure.vx);
    figure.vy = speed_of(figure.vy);
    if ((uint32_t)figure.pose >= POSE_COUNT) figure.pose = POSE_FREE;
    if ((uint32_t)figure.row >= ROW_COUNT) figure.row = ROW_NONE;
    return (Actor){.body = body,
                   .seat = figure.is_slime ? NO_SEAT : scene_seat_of(scene, body),
                   .card = figure.is_slime ? NULL : &scene->board->players[body],
                   .figure = figure,
                   .box = {figure.x, figure.y, shot->body_width, shot->body_height},
                   .costume = scene_costume_of(scene, body)};
}

bool shot_take(Shot *shot, const Scene *scene) {
    if (!scene || !scene->stage || !scene->tuning || !scene->board) return false;
    TileMap map = scene->stage->map;
    if (!map.cells || map.width < 1 || map.height < 1) return false;
    map.crumbled_columns = int_clamp(map.crumbled_columns, 0, map.width);
    shot->map = map;
    shot->status = &scene->board->status;
    shot->hill_holder_color = scene_costume_of(scene, shot->status->hill_holder.slot).color;
    shot->tile = length_of(scene->tuning->tile_size);
    shot->body_width = length_of(scene->tuning->body_width);
    shot->body_height = length_of(scene->tuning->body_height);
    shot->body_scale =
        sqrtf(shot->body_width * shot->body_height / (CHARACTER_WIDTH * CHARACTER_HEIGHT));
    shot->tick_rate = (float)int_clamp(scene->tuning->tick_rate, TICK_RATE_MIN, TICK_RATE_MAX);
    shot->seats_in_use = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        shot->seats_in_use += is_slot(scene->own_slots[seat]);
    shot->count = 0;
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++) {
        const Figure *figure = &scene->figures[body];
        if (figure->visible && is_real_place((Point){figure->x, figure->y}))
            shot->actors[shot->count++] = actor_of(shot, scene, body);
    }
    return true;
}

const Actor *shot_actor(const Shot *shot, int32_t body) {
    for (int32_t i = 0; i < shot->count; i++)
        if (shot->actors[i].body == body) return &shot->actors[i];
    return NULL;
}

Rect shot_stage(const Shot *shot) {
    return (Rect){0, 0, (float)shot->map.width * shot->tile, (float)shot->map.height * shot->tile};
}

bool shot_has_won(const Shot *shot, const Actor *actor) {
    const MatchStatus *status = shot->status;
    if (!actor->card || (status->phase != PHASE_ROUND_OVER && status->phase != PHASE_RESULT))
        return false;
    return status->winner.slot == actor->body ||
           (status->winner.team != TEAM_NONE && status->winner.team == actor->card->team);
}

Point actor_feet(const Actor *actor) {
    return (Point){actor->box.x + actor->box.w / 2, actor->box.y + actor->box.h};
}
