/* world.h: one tick of the rules of motion, run by both the server and prediction. */
#pragma once

#include "sim/body_hash.h"
#include "sim/report.h"
#include "sim/rules_version.h"
#include "sim/tick.h"
#include "sim/tilemap.h"
#include "sim/tuning.h"

/* These numbers are in the protocol and in replays. */
typedef enum {
    FLOW_RUNNING,
    FLOW_HELD,    /* a countdown: bodies fall and separate, but inputs and slimes are idle */
    FLOW_TIME_UP, /* bodies move and stop each other, but nobody pushes */
    FLOW_PAUSED,  /* nothing changes but the tick */
    FLOW_COUNT,
} Flow;

typedef struct {
    TileMap map;
    Tuning tuning;
    Tick tick; /* of the last step */
    Flow flow;
    Body bodies[WORLD_MAX_BODIES];
} World;

/* An empty, running world at tick 0. It borrows the map's cells. */
void world_init(World *world, const TileMap *map, const Tuning *tuning);

/* A body at rest with its top left at (x, y), facing right. */
Body world_body_at(const World *world, Fixed x, Fixed y);

/* A body at rest with its feet at the bottom centre of a tile, facing the middle of the map. */
Body world_body_at_tile(const World *world, int32_t column, int32_t row);

/* Whether a body with its top left at (x, y) is clear of solid tiles and walls. */
bool world_has_room(const World *world, Fixed x, Fixed y);

/* Whether the body's box overlaps a tile that rings out, such as spikes. */
bool world_body_is_on_hazard(const World *world, const Body *body);

/* Whether the body's box overlaps a tile of this kind. */
bool world_body_overlaps(const World *world, const Body *body, Tile tile);

/* Advances one tick. Spikes set `rung_out`, and a rung-out body stays where it is. Slimes ignore
 * their input. It allocates nothing, and what it costs does not depend on the map's size. */
void world_step(World *world, const Input inputs[WORLD_MAX_BODIES], StepReport *report);

/* Steps one body against the tiles as if it were alone: for looking ahead. */
void world_step_alone(const World *world, Body *body, Input input, BodyReport *report);

uint64_t world_hash(const World *world);
