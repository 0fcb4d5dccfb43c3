#include "sim/mover.h"

static void touch_spikes(Mover *mover, Fixed x, Fixed y) {
    if (mover->spiked) return;
    mover->spiked = true;
    mover->spiked_x = x;
    mover->spiked_y = y;
}

/* Returns the traits of all that the body is in. */
static unsigned check_for_spikes(const Grid *grid, Mover *mover) {
    const Body *body = mover->body;
    unsigned around = grid_traits_within(grid, body->x, body->y);
    if (around & TRAIT_SPIKES) touch_spikes(mover, body->x, body->y);
    return around;
}

static void shift(const Grid *grid, Mover *mover, Fixed distance, Fixed safe) {
    Body *body = mover->body;
    if (int_abs(distance) > safe) touch_spikes(mover, body->x + int_sign(distance) * safe, body->y);
    body->x += distance;
    mover->flush = grid_flush(grid, body->x, body->y);
}

void mover_nudge(const Grid *grid, Mover *mover, Fixed distance) {
    shift(grid, mover, distance, grid_reach_x(grid, mover->body->x, mover->body->y, distance).safe);
}

/* Returns the length that a face kept it from going. */
static Fixed move_in_y(const Grid *grid, Mover *mover, Fixed distance, bool drops) {
    Body *body = mover->body;
    int32_t side = int_sign(distance);
    Reach reach = grid_reach_y(grid, body->x, body->y, distance, drops);
    if (reach.safe < reach.free) touch_spikes(mover, body->x, body->y + side * reach.safe);
    body->y += side * reach.free;
    return int_abs(distance) - reach.free;
}

/* For a rising body flush with a ceiling: it slides round, or stops. */
static bool meet_ceiling(const Grid *grid, Mover *mover) {
    Body *body = mover->body;
    Fixed slide = grid_slide_round(grid, body->x, body->y, body_facing(body));
    if (slide != 0)
        mover_nudge(grid, mover, slide);
    else
        body->vy = 0;
    return slide != 0;
}

static void rise(const Grid *grid, Mover *mover) {
    Fixed rest = -mover->body->vy;
    do rest = move_in_y(grid, mover, -rest, false);
    while (rest > 0 && meet_ceiling(grid, mover));
}

/* Lands a body whose feet are on a top face. Returns the traits of the floor that it then rests on,
 * or 0. */
static unsigned land(const Grid *grid, Body *body) {
    if (body->vy < 0) return 0;
    unsigned floor = grid_traits_underfoot(grid, body->x, body->y);
    if (!floor) return 0;
    body->vy = floor & TRAIT_BOUNCE ? -grid->tuning->spring_speed : 0;
    body->air_jumps_used = body->air_dashes_used = 0;
    if (body->vy < 0) body->coyote_ticks = 0;
    return body->vy == 0 ? floor : 0;
}

/* An updraft cancels gravity, and takes UPDRAFT_TICKS to bring a body from rest to its speed. */
static void ride_updraft(const Tuning *tuning, Body *body) {
    enum { UPDRAFT_TICKS = 8 };
    Fixed speed = int_min(tuning->updraft_speed, tuning->max_speed);
    if ((body->held.buttons & BUTTON_DOWN) || body_is_air_dashing(body) || body->vy <= -speed)
        return;
    body->vy = int_max(body->vy - tuning->gravity - speed / UPDRAFT_TICKS, -speed);
}

void mover_drive_and_fall(const Grid *grid, Mover *mover, Input input, bool idle) {
    Body *body = mover->body;
    mover->spiked = false;
    mover->lift = 0;
    unsigned around = check_for_spikes(grid, mover);
    bool drops = drive_body(grid, body, input, idle);
    if (around & TRAIT_LIFTS) ride_updraft(grid->tuning, body);
    if (body->vy < 0)
        rise(grid, mover);
    else
        move_in_y(grid, mover, body->vy, drops);
    mover->floor = land(grid, body);
    mover->airborne = mover->floor == 0;
    mover->flush = grid_flush(grid, body->x, body->y);
}

void mover_advance(const Grid *grid, Mover *mover) {
    if (mover->move == 0) return;
    if (mover->lift != 0) check_for_spikes(grid, mover);
    shift(grid, mover, mover->move, mover->reach.safe);
    mover->wish -= mover->move;
    mover->unaided -= mover->move;
}

Fixed mover_ledge_lift(const Grid *grid, const Mover *mover, int32_t side) {
    const Body *body = mover->body;
    Fixed fallen = body->y - mover->start.y;
    return grid_lift_over(grid, body->x, body->y, side, int_max(fallen, grid->tuning->ledge_step));
}

static void ring_out_on_spikes(Mover *mover) {
    Body *body = mover->body;
    body->rung_out = true;
    body->x = mover->spiked_x;
    body->y = mover->spiked_y;
    body->vx = body->vy = body->carried_speed = 0;
    body->action = ACTION_NONE;
    body->action_ticks = 0;
    body->grounded = false;
}

void mover_settle(const Grid *grid, Mover *mover) {
    Body *body = mover->body;
    body->grounded = land(grid, body) != 0;
    bool at_ceiling = body->vy < 0 && grid_reach_y(grid, body->x, body->y, -1, false).free == 0;
    if (at_ceiling && !meet_ceiling(grid, mover))
        body->grounded = grid_traits_underfoot(grid, body->x, body->y) != 0;
    if (body->grounded) body->coyote_ticks = (uint16_t)grid->tuning->coyote_ticks;
    if (mover_is_flush(mover, body->vx)) body->vx = 0;

    bool cornered = mover->flush.left || mover->flush.right;
    body->corner_ticks = (uint16_t)(cornered ? int_min(body->corner_ticks + 1, UINT16_MAX) : 0);
    if (mover->spiked) ring_out_on_spikes(mover);
    body->x = int_clamp(body->x, -BODY_MAX_COORDINATE, BODY_MAX_COORDINATE);
    body->y = int_clamp(body->y, -BODY_MAX_COORDINATE, BODY_MAX_COORDINATE);
}
