#include "game/bots/bot_goal.h"

enum { ROWS_LOOKED_DOWN = 24, HEIGHT_WEIGHT = 3, ROAM_MS = 6000, DUEL_ENDGAME_S = 6 };
enum { LURK_PERCENT = 30, LURK_MS = 900, FLIGHT_AHEAD_MS = 400 };

static int32_t nearest_foe(const Turn *turn) {
    const BotWorld *bot_world = turn->bot_world;
    int32_t nearest = NO_SLOT;
    Fixed least = INT32_MAX;
    for (int32_t i = 0; i < bot_world->fighter_count; i++) {
        Fixed distance = int_abs(bot_world->fighter_x[i] - turn->body.x) / HEIGHT_WEIGHT +
                         int_abs(bot_world->fighter_y[i] - turn->body.y);
        if (distance >= least || !turn_is_foe(turn, bot_world->fighters[i])) continue;
        if (bot_world->mercy_ticks[bot_world->fighters[i]] > 0) continue;
        least = distance;
        nearest = bot_world->fighters[i];
    }
    return nearest;
}

static void hold(Bot *bot, int32_t ledge, Fixed x) {
    bot->goal_ledge = ledge;
    bot->goal_x = x;
    bot->holds_ground = true;
}

/* Moves the goal to striking distance from the foe. The bot does not back away from a foe who is
 * nearer than that, since it would give away ground. */
static void stop_short(Turn *turn) {
    Bot *bot = turn->bot;
    Fixed distance = bot->goal_x - turn->x;
    Fixed range = turn->bot_world->world->tuning.body_width + bot->striking_gap * 7 / 8;
    bot->goal_x -= int_clamp(distance, -range, range);
}

/* Two who chase each other over the same ledges would swap places for ever, so now and then one
 * waits. A foe with nothing beneath is met at the edge of the floor underfoot. */
static void chase(Turn *turn) {
    Bot *bot = turn->bot;
    const BotWorld *bot_world = turn->bot_world;
    const Body *foe = &bot_world->world->bodies[bot->foe];
    int32_t ledge = nav_ledge_below(&bot_world->nav, foe, ROWS_LOOKED_DOWN);
    if (!foe->grounded && bot->lurk_ticks == 0 && turn_chance(turn, LURK_PERCENT))
        bot->lurk_ticks = turn_ticks_about(turn, LURK_MS);
    bool follows = bot->lurk_ticks == 0 && ledge != NO_LEDGE &&
                   ledge_is_within(&bot_world->nav.ledges[ledge], bot_world->standing);
    bool on_spring = bot_world->nav.ledges[turn->ledge].bounces;
    bot->goal_ledge = follows ? ledge : on_spring ? bot_world->middle_ledge : turn->ledge;
    bot->goal_x = centre_of(bot_world->world, foe);
    if (turn->skill->reads_jumps && !foe->grounded)
        bot->goal_x += foe->vx * turn_ticks(turn, FLIGHT_AHEAD_MS);
    bool is_over_our_floor = ledge != NO_LEDGE && ledges_share_floor(turn_ledge(turn, ledge),
                                                                     turn_ledge(turn, turn->ledge));
    if (is_over_our_floor && (bot->spars || !foe->grounded)) stop_short(turn);
}

static void roam(Turn *turn) {
    Bot *bot = turn->bot;
    BotWorld *bot_world = turn->bot_world;
    if (bot->roam_ticks > 0) return;
    int32_t index = rng_between(&bot_world->rng, 0, bot_world->nav.ledge_count - 1);
    const Ledge *ledge = &bot_world->nav.ledges[index];
    if (ledge->bounces) return;
    bot->roam_ticks = turn_ticks_about(turn, ROAM_MS);
    bot->goal_ledge = index;
    bot->goal_x = rng_between(&bot_world->rng, ledge->left, ledge->right);
}

static bool must_make_for_middle(const Turn *turn) {
    const BotWorld *bot_world = turn->bot_world;
    const MatchStatus *status = &bot_world->board->status;
    if (status->phase != PHASE_PLAY) return false;
    if (bot_world->mode->middle_wins && !status->sudden_death)
        return status->ticks_left < DUEL_ENDGAME_S * bot_world->world->tuning.tick_rate;
    if (status->doomed_columns == 0) return false;
    const Ledge *ledge = &bot_world->nav.ledges[turn->ledge];
    Fixed room = int_min(ledge->floor_right - bot_world->standing.left,
                         bot_world->standing.right - ledge->floor_left);
    return room < 4 * bot_world->world->tuning.body_width;
}

void bot_choose_goal(Turn *turn) {
    Bot *bot = turn->bot;
    const BotWorld *bot_world = turn->bot_world;
    bot->foe = nearest_foe(turn);
    bot->holds_ground = false;
    if (bot_world->mode->has_hill && !bot_world->board->status.sudden_death)
        hold(bot, bot_world->hill_ledge, bot_world->hill_x);
    else if (must_make_for_middle(turn))
        hold(bot, bot_world->middle_ledge, middle_of_stage(bot_world->world));
    else if (bot->foe != NO_SLOT)
        chase(turn);
    else
        roam(turn);
}
