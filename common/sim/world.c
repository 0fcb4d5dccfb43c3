#include "sim/world.h"

#include "sim/conveyor.h"
#include "sim/fit.h"
#include "sim/overlap.h"
#include "sim/push.h"
#include "sim/rng.h"

#include <string.h>

void world_init(World *world, const TileMap *map, const Tuning *tuning) {
    /* Either may point into the world itself. */
    TileMap kept_map = *map;
    Tuning kept_tuning = *tuning;
    memset(world, 0, sizeof *world);
    world->map = kept_map;
    world->tuning = kept_tuning;
}

Body world_body_at(const World *world, Fixed x, Fixed y) {
    Grid grid = grid_make(&world->map, &world->tuning);
    bool grounded = grid_traits_underfoot(&grid, x, y) != 0;
    return (Body){
        .x = x,
        .y = y,
        .present = true,
        .grounded = grounded,
        .coyote_ticks = (uint16_t)(grounded ? world->tuning.coyote_ticks : 0),
    };
}

Body world_body_at_tile(const World *world, int32_t column, int32_t row) {
    const Tuning *tuning = &world->tuning;
    bool in_right_half = 2 * column >= world->map.width;
    /* An odd margin is split by the side of the map, so that mirrored marks give mirrored bodies.
     */
    Fixed margins = tuning->tile_size - tuning->body_width;
    Fixed margin = in_right_half ? margins - margins / 2 : margins / 2;
    Body body = world_body_at(world, column * tuning->tile_size + margin,
                              (row + 1) * tuning->tile_size - tuning->body_height);
    body.faces_left = in_right_half;
    return body;
}

bool world_has_room(const World *world, Fixed x, Fixed y) {
    Grid grid = grid_make(&world->map, &world->tuning);
    return !(grid_traits_within(&grid, x, y) & TRAIT_SOLID);
}

bool world_body_is_on_hazard(const World *world, const Body *body) {
    Grid grid = grid_make(&world->map, &world->tuning);
    return grid_traits_within(&grid, body->x, body->y) & TRAIT_SPIKES;
}

bool world_body_overlaps(const World *world, const Body *body, Tile tile) {
    Grid grid = grid_make(&world->map, &world->tuning);
    Span columns = grid_columns(&grid, body->x);
    Span rows = grid_rows(&grid, body->y);
    for (int32_t row = rows.first; row <= rows.last; row++)
        for (int32_t column = columns.first; column <= columns.last; column++)
            if (tilemap_at(&world->map, column, row) == tile) return true;
    return false;
}

/* One tick in progress. Bodies under a spawn shield each go through it in a lineup of their own. */
typedef struct {
    Flow flow;
    const Input *inputs; /* by slot */
    Lineup lineup;
} Step;

static void drive_and_fall(const Step *step, Mover *mover) {
    mover_drive_and_fall(step->lineup.grid, mover, step->inputs[mover->slot],
                         step->flow == FLOW_HELD);
}

static void plan_sideways(Step *step) {
    bool pushing = step->flow != FLOW_TIME_UP;
    if (pushing) overlap_claim_corners(&step->lineup);
    push_plan(&step->lineup, pushing);
}

static bool is_carried(const Mover *mover) {
    return push_moved_by(mover) && body_is_dashing(mover->pusher->body);
}

/* Returns whether the body is then in another place. */
static bool restart_as_stagger(const Step *step, Mover *mover) {
    Body *body = mover->body;
    Body planned = *body;
    *body = mover->start;
    drive_start_stagger(step->lineup.grid->tuning, body);
    drive_and_fall(step, mover);
    return body->x != planned.x || body->y != planned.y;
}

/* A body staggers from the tick in which a dash stops carrying it. That is known only once the push
 * is planned, so such a body is put back and does its tick again, staggering.
 * A body that has begun a dash of its own keeps it. Returns whether the plan is out of date. */
static bool stagger_released_bodies(Step *step) {
    if (step->lineup.grid->tuning->stagger_ticks == 0) return false;
    Mover *released[WORLD_MAX_BODIES];
    int32_t count = 0;
    for (int32_t i = 0; i < step->lineup.count; i++) {
        Mover *mover = step->lineup.movers[i];
        if (mover->body->carried_speed != 0 && !is_carried(mover) && !body_is_dashing(mover->body))
            released[count++] = mover;
    }
    bool any_elsewhere = false;
    for (int32_t i = 0; i < count; i++) any_elsewhere |= restart_as_stagger(step, released[i]);
    if (any_elsewhere) lineup_arrange(&step->lineup);
    return count > 0;
}

static void record_pushers(const Lineup *lineup) {
    for (int32_t i = 0; i < lineup->count; i++) {
        const Mover *mover = lineup->movers[i];
        mover->body->carried_speed = is_carried(mover) ? mover->wish : 0;
        if (push_moved_by(mover)) mover->report->moved_by = mover->pusher->slot;
    }
}

static bool slime_walks_toward(const Body *body, int32_t side) {
    return body->is_slime && body->action == ACTION_NONE && side * body->vx > 0;
}

static void record_contacts(const Lineup *lineup) {
    for (int32_t i = 0; i < lineup->contacts.count; i++) {
        Link link = lineup->contacts.at[i];
        Body *left = link.left->body;
        Body *right = link.right->body;
        bool together = link.left->group == link.right->group;
        link.left->report->touching = link.right->report->touching = true;
        link.left->report->pushing |= left->vx > 0 && (together || link.left->unaided > 0);
        link.right->report->pushing |= right->vx < 0 && (together || link.right->unaided < 0);
        /* Two slimes would hold each other for ever. */
        if (slime_walks_toward(left, 1) && slime_walks_toward(right, -1)) {
            left->faces_left = true;
            right->faces_left = false;
        }
    }
}

static bool is_off_stage(const Grid *grid, const Body *body) {
    bool past_side = body->x + grid->tuning->body_width <= 0 || body->x >= grid->width;
    return past_side || body->y >= grid->height;
}

static void run_phases(Step *step) {
    Lineup *lineup = &step->lineup;
    for (int32_t i = 0; i < lineup->count; i++) drive_and_fall(step, lineup->movers[i]);

    lineup_arrange(lineup);
    plan_sideways(step);
    if (stagger_released_bodies(step)) plan_sideways(step);
    record_pushers(lineup);
    fit_advance_over_ledges(lineup);
    record_contacts(lineup);

    if (step->flow != FLOW_TIME_UP) overlap_separate(lineup);
    if (step->flow == FLOW_RUNNING) conveyor_carry(lineup);

    for (int32_t i = 0; i < lineup->count; i++) {
        Mover *mover = lineup->movers[i];
        mover_settle(lineup->grid, mover);
        mover->report->off_stage = is_off_stage(lineup->grid, mover->body);
    }
}

static void start_step(Step *step, const World *world, const Grid *grid, const Input *inputs) {
    step->flow = world->flow;
    step->inputs = inputs;
    step->lineup.grid = grid;
    step->lineup.tick = world->tick;
    step->lineup.count = 0;
}

/* Starts the body's report, and returns whether it moves in this step. */
static bool takes_part(const Step *step, const Body *body, BodyReport *report) {
    *report = (BodyReport){.moved_by = NO_BODY, .off_stage = is_off_stage(step->lineup.grid, body)};
    return !body->rung_out && step->flow != FLOW_PAUSED;
}

static void enlist(Step *step, Mover *mover, Body *body, BodyReport *report, int32_t slot) {
    mover->body = body;
    mover->report = report;
    mover->start = *body;
    mover->slot = (int16_t)slot;
    step->lineup.movers[step->lineup.count++] = mover;
}

static void step_alone(const World *world, const Grid *grid, Body *body, Input input,
                       BodyReport *report) {
    Step step;
    Mover mover;
    start_step(&step, world, grid, &input);
    if (!takes_part(&step, body, report)) return;
    enlist(&step, &mover, body, report, 0);
    run_phases(&step);
}

void world_step_alone(const World *world, Body *body, Input input, BodyReport *report) {
    Grid grid = grid_make(&world->map, &world->tuning);
    if (body->present) step_alone(world, &grid, body, input, report);
}

void world_step(World *world, const Input inputs[WORLD_MAX_BODIES], StepReport *report) {
    world->tick++;
    Grid grid = grid_make(&world->map, &world->tuning);
    Step step;
    Mover movers[WORLD_MAX_BODIES];
    start_step(&step, world, &grid, inputs);
    for (int32_t slot = 0; slot < WORLD_MAX_BODIES; slot++) {
        Body *body = &world->bodies[slot];
        if (!body->present) continue;
        if (body->shield_ticks > 0)
            step_alone(world, &grid, body, inputs[slot], &report->bodies[slot]);
        else if (takes_part(&step, body, &report->bodies[slot]))
            enlist(&step, &movers[step.lineup.count], body, &report->bodies[slot], slot);
    }
    run_phases(&step);
}

uint64_t world_hash(const World *world) {
    uint64_t hash = rng_mix((uint64_t)world->tick << 8 | (uint64_t)world->flow);
    hash = rng_mix(hash + (uint32_t)world->map.crumbled_columns);
    for (uint32_t slot = 0; slot < WORLD_MAX_BODIES; slot++)
        if (world->bodies[slot].present)
            hash = rng_mix(rng_mix(hash + slot) + body_hash(&world->bodies[slot]));
    return hash;
}
