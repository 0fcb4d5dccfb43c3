/* bot_move.c: getting a bot to its goal, and back to the stage. */
#include "game/bots/bot.h"

enum { RETRY_TICKS = 4, LANDINGS_TRIED = 6, GIVE_UP_MS = 2500, BLOCKED_HOP_ONE_IN = 20 };

static const Ledge *ledge_at(const Turn *turn, int32_t index) {
    return &turn->bot_world->nav.ledges[index];
}

static bool may_look_ahead(const Turn *turn) {
    return turn->bot->wait_ticks == 0 && turn->bot_world->nav.steps_left > 0;
}

/* Where a leap from this state ends, if that is on a part of the stage that will stay. */
static int32_t landing_of(Turn *turn, Body body, const Leap *leap) {
    BotWorld *bot_world = turn->bot_world;
    int32_t ledge = nav_try(&bot_world->nav, bot_world->world, &body, leap);
    Fixed x = centre_of(bot_world->world, &body);
    return x >= bot_world->standing.left && x <= bot_world->standing.right ? ledge : NO_LEDGE;
}

static void start_leap(Turn *turn, Leap leap) {
    Bot *bot = turn->bot;
    bot->leap = leap;
    bot->leaping = true;
    bot->has_taken_off = !turn->body.grounded;
    bot->leap_in_doubt = false;
}

static Leap leap_to(const Turn *turn, const Body *body, int32_t ledge, Fixed x) {
    const BotWorld *bot_world = turn->bot_world;
    return nav_leap_to(&bot_world->nav, ledge_at(turn, ledge), bot_world->standing, x,
                       feet_of(bot_world->world, body));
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
        if (!ledge_is_within(ledge_at(turn, near[i]), bot_world->standing)) continue;
        Leap candidate = leap_to(turn, body, near[i], x);
        bool lands = may_look_ahead(turn) && landing_of(turn, *body, &candidate) != NO_LEDGE;
        if (lands || !has_hope) *leap = candidate;
        if (lands) return true;
        has_hope = true;
    }
    return false;
}

bool bot_survives(Turn *turn, Body body) {
    Leap leap;
    return may_look_ahead(turn) && find_landing(turn, &body, &leap);
}

void bot_hop(Turn *turn, Fixed x) {
    Leap leap = leap_to(turn, &turn->body, turn->ledge, x);
    if (may_look_ahead(turn) && landing_of(turn, turn->body, &leap) != NO_LEDGE)
        start_leap(turn, leap);
}

static void recover(Turn *turn) {
    Bot *bot = turn->bot;
    Leap leap = {.x = turn->x, .y = BODY_MAX_COORDINATE, .takeoff = TAKEOFF_WALK};
    bool lands = find_landing(turn, &turn->body, &leap);
    start_leap(turn, leap);
    bot->leap_in_doubt = !lands;
    if (!lands) bot->wait_ticks = 2 * RETRY_TICKS;
}

static void confirm_leap(Turn *turn) {
    Bot *bot = turn->bot;
    if (landing_of(turn, turn->body, &bot->leap) == NO_LEDGE) {
        recover(turn);
        return;
    }
    bot->leap_in_doubt = false;
    bot->wait_ticks = 2 * RETRY_TICKS;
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
        if (bot->has_taken_off || disturbed) bot->leaping = false;
        return;
    }
    bot->has_taken_off = true;
    bot->leap_in_doubt |= disturbed;
    if (!bot->leaping)
        recover(turn);
    else if (bot->leap_in_doubt && may_look_ahead(turn))
        confirm_leap(turn);
}

static void update_route(Turn *turn) {
    Bot *bot = turn->bot;
    BotWorld *bot_world = turn->bot_world;
    if (bot->goal_ledge == NO_LEDGE ||
        ledges_share_floor(ledge_at(turn, turn->ledge), ledge_at(turn, bot->goal_ledge))) {
        bot->has_link = false;
        bot->routed_from = NO_LEDGE;
        return;
    }
    bool same_floor =
        bot->routed_from != NO_LEDGE &&
        ledges_share_floor(ledge_at(turn, turn->ledge), ledge_at(turn, bot->routed_from));
    if (!same_floor) bot->has_link = false;
    bool is_current = same_floor && bot->routed_to == bot->goal_ledge &&
                      bot->link_ticks < turn_ticks(turn, GIVE_UP_MS);
    bot->link_ticks++;
    if (is_current || !may_look_ahead(turn)) return;
    const NavLink *link =
        nav_route(&bot_world->nav, turn->ledge, turn->x, bot->goal_ledge, bot_world->standing);
    bot->has_link = link != NULL;
    if (link) bot->link = *link;
    /* A leap that only just works may fail from where the body stops, so the spot is varied. */
    Fixed leeway = bot_world->world->tuning.body_width / 4;
    bot->link.from_x += rng_between(&bot_world->rng, -leeway, leeway);
    bot->routed_from = turn->ledge;
    bot->routed_to = bot->goal_ledge;
    /* A search that ran out of steps has not seen all the links there are. */
    bot->link_ticks =
        bot_world->nav.steps_left > 0 ? 0 : turn_ticks(turn, GIVE_UP_MS) - RETRY_TICKS;
}

static void give_up_link(Turn *turn) {
    nav_distrust(&turn->bot_world->nav, &turn->bot->link);
    turn->bot->link_ticks = turn_ticks(turn, GIVE_UP_MS);
}

/* A link was learned from a standstill. From nearby and at speed it often works as well. */
static void try_link(Turn *turn, Fixed from_x) {
    Bot *bot = turn->bot;
    const BotWorld *bot_world = turn->bot_world;
    bool is_near = int_abs(from_x - turn->x) <= bot_world->world->tuning.body_width;
    if (!may_look_ahead(turn) || (turn->body.grounded && !is_near)) return;
    Leap leap = bot->link.leap;
    leap.x = nav_safe_x(&bot_world->nav, ledge_at(turn, bot->link.to), bot_world->standing, leap.x,
                        bot_world->world->tuning.body_width);
    int32_t landing = landing_of(turn, turn->body, &leap);
    if (landing != NO_LEDGE &&
        ledges_share_floor(ledge_at(turn, landing), ledge_at(turn, bot->link.to))) {
        start_leap(turn, leap);
    } else if (turn->body.grounded) {
        bot->wait_ticks = RETRY_TICKS;
        if (turn->body.vx == 0) give_up_link(turn);
    }
}

static Input walk(Turn *turn) {
    Bot *bot = turn->bot;
    BotWorld *bot_world = turn->bot_world;
    const Ledge *ledge = ledge_at(turn, turn->ledge);
    Fixed width = bot_world->world->tuning.body_width;
    update_route(turn);
    Fixed x = bot->has_link ? bot->link.from_x : bot->goal_x;
    Fixed margin = bot->has_link || bot->holds_ground ? width / 2 : width * 3 / 2;
    if (!bot->has_link && bot_shove_target(turn, &x)) margin = width / 4;
    x = nav_safe_x(&bot_world->nav, ledge, bot_world->standing, x, margin);
    if (bot->has_link) try_link(turn, x);
    bool is_blocked =
        bot_world->report->bodies[turn->slot].pushing && int_abs(x - turn->x) > 4 * width;
    if (!bot->leaping && is_blocked && rng_one_in(&bot_world->rng, BLOCKED_HOP_ONE_IN))
        bot_hop(turn, turn->x + int_sign(x - turn->x) * 4 * width);
    return (Input){.move = leap_steer(bot_world->world, &turn->body, x)};
}

/* With no link to take from a spring, it makes for its goal, or just past a foe who bounces too. */
static void bounce_on(Turn *turn) {
    const Bot *bot = turn->bot;
    if (turn->ledge == NO_LEDGE) {
        recover(turn);
        return;
    }
    const Ledge *spring = ledge_at(turn, turn->ledge);
    Leap leap = leap_to(turn, &turn->body, turn->ledge, turn->x);
    Fixed past = int_sign(bot->goal_x - turn->x) * turn->bot_world->world->tuning.body_width;
    leap.x = int_clamp(bot->goal_x + past, spring->floor_left, spring->floor_right);
    start_leap(turn, leap);
    turn->bot->leap_in_doubt = true;
}

/* A body can stand where no ledge is known, as on a sliver of floor beside spikes. */
static void leave_sliver(Turn *turn) {
    Leap leap;
    if (!may_look_ahead(turn)) return;
    if (find_landing(turn, &turn->body, &leap))
        start_leap(turn, leap);
    else
        turn->bot->wait_ticks = turn_ticks(turn, GIVE_UP_MS);
}

Input bot_steer(Turn *turn) {
    Bot *bot = turn->bot;
    const World *world = turn->bot_world->world;
    Input input = {0};
    if (!bot->leaping && turn->ledge != NO_LEDGE) input = walk(turn);
    if (!bot->leaping && !turn->body.grounded) bounce_on(turn);
    if (!bot->leaping && turn->ledge == NO_LEDGE) leave_sliver(turn);
    if (bot->dazed_ticks > 0 && !turn->body.grounded) return (Input){0};
    if (bot->leaping) return leap_input(world, &turn->body, &bot->leap);
    return input;
}
