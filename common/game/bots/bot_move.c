#include "game/bots/bot_move.h"

#include "game/bots/bot_fight.h"
#include "game/bots/bot_leap.h"
#include "game/bots/nav_links.h"
#include "game/bots/nav_route.h"

enum { BLOCKED_HOP_ONE_IN = 20 };

static void update_route(Turn *turn) {
    Bot *bot = turn->bot;
    BotWorld *bot_world = turn->bot_world;
    if (bot->goal_ledge == NO_LEDGE ||
        ledges_share_floor(turn_ledge(turn, turn->ledge), turn_ledge(turn, bot->goal_ledge))) {
        bot->has_link = false;
        bot->routed_from = NO_LEDGE;
        return;
    }
    bool same_floor =
        bot->routed_from != NO_LEDGE &&
        ledges_share_floor(turn_ledge(turn, turn->ledge), turn_ledge(turn, bot->routed_from));
    if (!same_floor) bot->has_link = false;
    bool is_current = same_floor && bot->routed_to == bot->goal_ledge &&
                      bot->link_ticks < turn_ticks(turn, BOT_GIVE_UP_MS);
    bot->link_ticks++;
    if (is_current || !bot_may_look_ahead(turn)) return;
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
        bot_world->nav.steps_left > 0 ? 0 : turn_ticks(turn, BOT_GIVE_UP_MS) - BOT_RETRY_TICKS;
}

static void give_up_link(Turn *turn) {
    nav_distrust(&turn->bot_world->nav, &turn->bot->link);
    turn->bot->link_ticks = turn_ticks(turn, BOT_GIVE_UP_MS);
}

/* A link was learned from a standstill. From nearby and at speed it often works as well. */
static void try_link(Turn *turn, Fixed from_x) {
    Bot *bot = turn->bot;
    const BotWorld *bot_world = turn->bot_world;
    bool is_near = int_abs(from_x - turn->x) <= bot_world->world->tuning.body_width;
    if (!bot_may_look_ahead(turn) || (turn->body.grounded && !is_near)) return;
    Leap leap = bot->link.leap;
    leap.x = nav_safe_x(&bot_world->nav, turn_ledge(turn, bot->link.to), bot_world->standing,
                        leap.x, bot_world->world->tuning.body_width);
    int32_t landing = bot_landing_of(turn, turn->body, &leap);
    if (landing != NO_LEDGE &&
        ledges_share_floor(turn_ledge(turn, landing), turn_ledge(turn, bot->link.to))) {
        bot_start_leap(turn, leap);
    } else if (turn->body.grounded) {
        bot->wait_ticks = BOT_RETRY_TICKS;
        if (turn->body.vx == 0) give_up_link(turn);
    }
}

static Input walk(Turn *turn) {
    Bot *bot = turn->bot;
    BotWorld *bot_world = turn->bot_world;
    const Ledge *ledge = turn_ledge(turn, turn->ledge);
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

Input bot_steer(Turn *turn) {
    Bot *bot = turn->bot;
    const World *world = turn->bot_world->world;
    Input input = {0};
    if (!bot->leaping && turn->ledge != NO_LEDGE) input = walk(turn);
    if (!bot->leaping && !turn->body.grounded) bot_bounce_on(turn);
    if (!bot->leaping && turn->ledge == NO_LEDGE) bot_leave_sliver(turn);
    if (bot->dazed_ticks > 0 && !turn->body.grounded) return (Input){0};
    if (bot->leaping) return leap_input(world, &turn->body, &bot->leap);
    return input;
}
