/* shot.h: a scene with every value made safe to draw. The rest of this folder reads only this. */
#pragma once

#include "netcode/scene_facts.h"
#include "view/art/character.h"

typedef struct {
    int32_t body;
    int32_t seat;           /* NO_SEAT unless it is played on this machine */
    const PlayerCard *card; /* NULL for a slime */
    Figure figure;
    Rect box; /* in the stage's pixels */
    Costume costume;
} Actor;

typedef struct {
    TileMap map;
    const MatchStatus *status;
    Color hill_holder_color;             /* of the player who holds the hill, if one does */
    float tile, body_width, body_height; /* in the stage's pixels */
    float body_scale;                    /* 1 for a body of the size that the art is drawn for */
    float tick_rate;
    int32_t seats_in_use;
    int32_t count;
    Actor actors[WORLD_MAX_BODIES]; /* the visible bodies */
} Shot;

/* Fails if the scene has no stage yet. */
bool shot_take(Shot *shot, const Scene *scene);

/* NULL if that body is not visible. */
const Actor *shot_actor(const Shot *shot, int32_t body);
Rect shot_stage(const Shot *shot);

/* Whether the round or the match is over, and this actor or its team has won it. */
bool shot_has_won(const Shot *shot, const Actor *actor);

Point actor_feet(const Actor *actor);

/* Takes any number for `body`. */
Costume scene_costume_of(const Scene *scene, int32_t body);

/* False for NaN, and for places far beyond the largest stage. */
bool is_real_place(Point place);
