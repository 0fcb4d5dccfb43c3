#include "game/bots/bot_leap.h"

#include "game/bots/nav_links.h"

enum { LANDINGS_TRIED = 6, ROWS_LOOKED_DOWN = 16, MEETING_WIDTHS = 8 };

bool bot_may_look_ahead(const Turn *turn) {
    return turn->bot->wait_ticks == 0 && turn->bot_world->nav.steps_left > 0;
}

int32_t bot_landing_of(Turn *turn, Body body, const Leap *leap) {
    BotWorld *bot_world = turn->bot_world;
    int32_t ledge = nav_try(&bot_world->nav, bot_world->world, &body, leap);
    Fixed x = centre_of(bot_world->world, &body);
    return x >= bot_world->standing.left && x <= bot_world->standing.right ? ledge : NO_LEDGE;
}

void bot_start_leap(Turn *turn, Leap leap) {
    Bot *bot = turn->bot;
    bot->leap = leap;
    bot->leaping = true;
    bot->has_taken_off = !turn->body.grounded;
    bot->leap_in_doubt = false;
}

static Leap leap_to(const Turn *turn, const Body *body, int32_t ledge, Fixed x) {
    const BotWorld *bot_world = turn->bot_world;
    return nav_leap_to(&bot_world->nav, turn_ledge(turn, ledge), bot_world->standing, x,
                       feet_of(bot_world->world, body));
}

/* Trial leaps are made alone, so they do not see a body that the bot is pressing against. */
static bool is_behind_a_body(const Turn *turn, const Ledge *ledge) {
    if (!turn->bot_world->report->bodies[turn->slot].pushing || turn->body.grounded) return false;
    return turn->body.vx > 0 ? ledge->floor_left > turn->x : ledge->floor_right < turn->x;
}

/* Sets `leap` to one that lands, or failing that to the most hopeful, or leaves it alone. */
static bool find_landing(Turn *turn, const Body *body, Leap *leap) {
    const BotWorld *bot_world = turn->bot_world;
    Fixed x = centre_of(bot_world->world, body);
    int32_t near[LANDINGS_TRIED];
    int32_t count = nav_ledges_near(&bot_world->nav, (Extent){x, x},
                                    feet_of(bot_world->world, body), near, LANDINGS_TRIED);
    bool has_hope = false;
    for (int32_t i = 0; i < count; i++) {
        if (!ledge_is_within(turn_ledge(turn, near[i]), bot_world->standing)) continue;
        Leap candidate = leap_to(turn, body, near[i], x);
        bool lands = !is_behind_a_body(turn, turn_ledge(turn, near[i])) &&
                     bot_may_look_ahead(turn) &&
                     bot_landing_of(turn, *body, &candidate) != NO_LEDGE;
        if (lands || !has_hope) *leap = candidate;
        if (lands) return true;
        has_hope = true;
    }
    return false;
}

bool bot_survives(Turn *turn, Body body) {
    Leap leap;
    return bot_may_look_ahead(turn) && find_landing(turn, &body, &leap);
}

static void start_if_it_lands(Turn *turn, Leap leap) {
    if (bot_may_look_ahead(turn) && bot_landing_of(turn, turn->body, &leap) != NO_LEDGE)
        bot_start_leap(turn, leap);
}

void bot_hop(Turn *turn, Fixed x) {
    start_if_it_lands(turn, leap_to(turn, &turn->body, turn->ledge, x));
}

void bot_take_corner(Turn *turn, int32_t side) {
    const Ledge *ledge = turn_ledge(turn, turn->ledge);
    Leap leap = leap_to(turn, &turn->body, turn->ledge, turn->x);
    Fixed past_wall = side * turn->bot_world->world->tuning.body_width;
    leap.x = (side < 0 ? ledge->floor_left : ledge->floor_right) + past_wall;
    leap.via = VIA_LOW;
    start_if_it_lands(turn, leap);
}

static void recover(Turn *turn) {
    Bot *bot = turn->bot;
    Leap leap = {.x = turn->x, .y = BODY_MAX_COORDINATE, .takeoff = TAKEOFF_WALK};
    bool lands = find_landing(turn, &turn->body, &leap);
    bot_start_leap(turn, leap);
    bot->leap_in_doubt = !lands;
    if (!lands) bot->wait_ticks = 2 * BOT_RETRY_TICKS;
}

static void confirm_leap(Turn *turn) {
    Bot *bot = turn->bot;
    int32_t landing = bot_landing_of(turn, turn->body, &bot->leap);
    if (landing == NO_LEDGE || is_behind_a_body(turn, turn_ledge(turn, landing))) {
        recover(turn);
        return;
    }
    bot->leap_in_doubt = false;
    bot->wait_ticks = 2 * BOT_RETRY_TICKS;
}

/* Bodies that meet in the air stop each other, so with no jump left both would drop there. */
static bool would_meet_foe_over_a_drop(const Turn *turn) {
    const World *world = turn->bot_world->world;
    const Body *body = &turn->body;
    if (turn->bot->foe == NO_SLOT || body->air_jumps_used < world->tuning.air_jumps) return false;
    const Body *foe = &world->bodies[turn->bot->foe];
    int32_t side = int_sign(foe->x - body->x);
    if (foe->grounded || side * body->vx <= 0 || side * foe->vx >= 0) return false;
    if (side * (foe->x - body->x) > MEETING_WIDTHS * world->tuning.body_width ||
        int_abs(foe->y - body->y) > 2 * world->tuning.body_height)
        return false;
    Body midway = *body;
    midway.x += (foe->x - body->x) / 2;
    return side * (turn->bot->leap.x - centre_of(world, &midway)) > 0 &&
           nav_ledge_below(&turn->bot_world->nav, &midway, ROWS_LOOKED_DOWN) == NO_LEDGE;
}

static void land_short(Turn *turn) {
    Leap leap;
    if (find_landing(turn, &turn->body, &leap)) bot_start_leap(turn, leap);
    turn->bot->wait_ticks = BOT_RETRY_TICKS;
}

void bot_follow_leap(Turn *turn) {
    Bot *bot = turn->bot;
    const BotWorld *bot_world = turn->bot_world;
    bool has_footing = leap_has_footing(bot_world->world, &turn->body);
    bool disturbed =
        bot_world->report->bodies[turn->slot].touching || turn->body.action == ACTION_STAGGER;
    if (turn->body.action == ACTION_STAGGER)
        bot->dazed_ticks = turn_ticks_about(turn, turn->skill->recovery_ms);
    if (has_footing) {
        if (bot->leaping && bot->has_taken_off) bot->goal_ticks = bot->wait_ticks = 0;
        if (bot->has_taken_off || (disturbed && turn->body.crouch_ticks == 0)) bot->leaping = false;
        return;
    }
    bot->has_taken_off = true;
    bot->leap_in_doubt |= disturbed;
    if (!bot->leaping)
        recover(turn);
    else if (bot->leap_in_doubt && bot_may_look_ahead(turn))
        confirm_leap(turn);
    else if (bot_may_look_ahead(turn) && would_meet_foe_over_a_drop(turn))
        land_short(turn);
}

void bot_bounce_on(Turn *turn) {
    const Bot *bot = turn->bot;
    if (turn->ledge == NO_LEDGE) {
        recover(turn);
        return;
    }
    const Ledge *spring = turn_ledge(turn, turn->ledge);
    Leap leap = leap_to(turn, &turn->body, turn->ledge, turn->x);
    Fixed past = int_sign(bot->goal_x - turn->x) * turn->bot_world->world->tuning.body_width;
    leap.x = int_clamp(bot->goal_x + past, spring->floor_left, spring->floor_right);
    bot_start_leap(turn, leap);
    turn->bot->leap_in_doubt = true;
}

void bot_leave_sliver(Turn *turn) {
    Leap leap;
    if (!bot_may_look_ahead(turn)) return;
    if (find_landing(turn, &turn->body, &leap))
        bot_start_leap(turn, leap);
    else
        turn->bot->wait_ticks = turn_ticks(turn, BOT_GIVE_UP_MS);
}
