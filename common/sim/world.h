/* world.h: one tick of the rules of motion, run by both the server and prediction. */
#pragma once

#include "sim/body.h"
#include "sim/rules_version.h"
#include "sim/tick.h"
#include "sim/tilemap.h"
#include "sim/tuning.h"

enum { WORLD_MAX_BODIES = 320, NO_BODY = -1 };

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

typedef enum {
    ROW_NONE,
    ROW_W1,
    ROW_W2,
    ROW_W3,
    ROW_W4,
    ROW_W5,
    ROW_D1,
    ROW_D2,
    ROW_D3,
    ROW_D4,
    ROW_D5,
    ROW_D6,
    ROW_B1,
    ROW_B2,
    ROW_A1,
    ROW_A2,
    ROW_A3,
    ROW_A4,
    ROW_A5,
    ROW_S1,
    ROW_S2,
    ROW_CROWD,
    ROW_COUNT,
} PushRow;

/* What happened to one body in one step. It is output only: no later step reads it. */
typedef struct {
    uint8_t row;    /* the PushRow that applied */
    bool touching;  /* another body, at its side or overlapping */
    bool pushing;   /* it drove into another body */
    bool off_stage; /* it is past the bottom or an open side; a match rings it out */
    /* A body whose drive moved this one, also through a chain of bodies, or NO_BODY. Of several it
     * is a dasher before a walker, then the nearest. */
    int16_t moved_by;
} BodyReport;

typedef struct {
    BodyReport bodies[WORLD_MAX_BODIES]; /* written for present bodies only */
} StepReport;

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

/* "W4", "crowd" and so on; "" for ROW_NONE. */
const char *push_row_name(PushRow row);
