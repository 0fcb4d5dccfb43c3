#include "game/bots/bots.h"

#include "game/bots/bot_fight.h"
#include "game/bots/bot_goal.h"
#include "game/bots/bot_leap.h"
#include "game/bots/bot_mercy.h"
#include "game/bots/bot_move.h"
#include "game/bots/nav_links.h"
#include "game/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How many steps all bots together may simulate to try out leaps, on a new stage and on each tick.
 * The links that there is no time for at the start are learned when a route needs them. */
enum { STEPS_AT_BEGIN = 16000, STEPS_PER_TICK = 600 };
enum { GOAL_MS = 250 };

static const char *const BOT_NAMES[] = {
    "Anvil",  "Bumper", "Cobble", "Dumpling", "Elbow",  "Flint", "Gravel", "Heave",
    "Ingot",  "Jostle", "Keg",    "Lump",     "Mallet", "Nudge", "Ox",     "Piston",
    "Quarry", "Ram",    "Shunt",  "Thud",     "Ursa",   "Vault", "Wedge",  "Yak",
};
enum { BOT_NAME_COUNT = sizeof BOT_NAMES / sizeof *BOT_NAMES };

struct Bots {
    BotWorld bot_world;
    bool knows_stage;
    Bot bots[MATCH_SLOTS];
};

/* Forgets all but the level and the inputs that are already on their way. */
static void start_life(Bot *bot, uint8_t life) {
    Bot fresh = {
        .level = bot->level,
        .life = life,
        .foe = NO_SLOT,
        .goal_ledge = NO_LEDGE,
        .routed_from = NO_LEDGE,
    };
    memcpy(fresh.pending, bot->pending, sizeof fresh.pending);
    *bot = fresh;
}

Bots *bots_create(uint64_t seed) {
    Bots *bots = calloc(1, sizeof *bots);
    if (bots) bots->bot_world.rng.state = seed;
    return bots;
}

void bots_destroy(Bots *bots) {
    if (bots) nav_free(&bots->bot_world.nav);
    free(bots);
}

/* Resets the bots in the slots below `end`. */
static bool look_at_stage(Bots *bots, const Match *match, int32_t end) {
    BotWorld *bot_world = &bots->bot_world;
    bot_world_look_at(bot_world, match);
    for (int32_t slot = 0; slot < end; slot++)
        start_life(&bots->bots[slot], bot_world->world->bodies[slot].life);
    bots->knows_stage = nav_build(&bot_world->nav, bot_world->world);
    if (!bots->knows_stage) return false;
    bot_world_find_landmarks(bot_world);
    return true;
}

bool bots_begin_quickly(Bots *bots, const Match *match) {
    return look_at_stage(bots, match, match_slot_end(match));
}

bool bots_begin(Bots *bots, const Match *match) {
    if (!look_at_stage(bots, match, MATCH_SLOTS)) return false;
    BotWorld *bot_world = &bots->bot_world;
    bot_world->nav.steps_left = STEPS_AT_BEGIN;
    for (int32_t ledge = 0; ledge < bot_world->nav.ledge_count; ledge++)
        nav_learn(&bot_world->nav, ledge);
    return true;
}

static bool is_name_taken(const Scoreboard *board, const char *name) {
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++)
        if (board->players[slot].present && names_match(board->players[slot].name, name))
            return true;
    return false;
}

/* `number` is where to start looking, and moves on past the name that is used. */
static bool add_bot(Bots *bots, Match *match, int32_t *number) {
    char name[PLAYER_NAME_SIZE];
    do {
        int32_t lap = *number / BOT_NAME_COUNT;
        snprintf(name, sizeof name, lap > 0 ? "%s %d" : "%s", BOT_NAMES[*number % BOT_NAME_COUNT],
                 (int)lap + 1);
        ++*number;
    } while (is_name_taken(match_scoreboard(match), name));
    int32_t slot = match_join(match, name, true, false);
    if (slot == NO_SLOT) return false;
    bots->bots[slot] = (Bot){0};
    bots->bot_world.mercy_ticks[slot] = 0;
    start_life(&bots->bots[slot], match_world(match)->bodies[slot].life);
    return true;
}

static bool is_missed_more(const PlayerCard *card, const PlayerCard *other) {
    if (card->queue_place != other->queue_place) return card->queue_place < other->queue_place;
    return card->role != other->role ? card->role < other->role : card->score > other->score;
}

/* The bot that should leave first: the last in a queue, or else one that is out of the round, or
 * else the lowest scorer. */
static int32_t spare_bot(const Scoreboard *board) {
    int32_t spare = NO_SLOT;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = &board->players[slot];
        if (!card->present || !card->is_bot || card->has_left) continue;
        if (spare == NO_SLOT || !is_missed_more(card, &board->players[spare])) spare = slot;
    }
    return spare;
}

void bots_fill(Bots *bots, Match *match, int32_t total, BotLevel level) {
    const Scoreboard *board = match_scoreboard(match);
    int32_t players = 0, bot_count = 0;
    for (int32_t slot = 0, end = match_slot_end(match); slot < end; slot++) {
        const PlayerCard *card = &board->players[slot];
        if (!card->present || card->has_left) continue;
        players += card->role != ROLE_SPECTATOR;
        bot_count += card->is_bot;
    }
    for (; players > total && bot_count > 0; bot_count--) {
        int32_t slot = spare_bot(board);
        players -= board->players[slot].role != ROLE_SPECTATOR;
        match_leave(match, slot);
    }
    total = int_min(total, MATCH_MAX_PLAYERS);
    for (int32_t number = 0; players < total && add_bot(bots, match, &number);) players++;
    for (int32_t slot = 0, end = match_slot_end(match); slot < end; slot++)
        bots_set_level(bots, slot, level);
}

void bots_set_level(Bots *bots, int32_t slot, BotLevel level) {
    bots->bots[slot].level = level;
}

void bots_spare(Bots *bots, const Match *match, int32_t slot) {
    bots->bot_world.mercy_ticks[slot] = BOTS_MERCY_S * match_world(match)->tuning.tick_rate;
}

static void count_down(Bot *bot) {
    int32_t *timers[] = {&bot->goal_ticks,  &bot->decide_ticks, &bot->roam_ticks, &bot->wait_ticks,
                         &bot->dazed_ticks, &bot->ignore_ticks, &bot->lurk_ticks};
    for (size_t i = 0; i < sizeof timers / sizeof *timers; i++) *timers[i] -= *timers[i] > 0;
}

static bool moves_alike(const Body *a, const Body *b) {
    return a->present == b->present && a->x == b->x && a->y == b->y && a->vx == b->vx &&
           a->vy == b->vy && a->action == b->action && a->action_ticks == b->action_ticks &&
           a->cooldown_ticks == b->cooldown_ticks && input_equal(a->held, b->held);
}

/* Returns the body as it will be after the inputs that are on their way. If it has moved as was
 * foreseen on the last tick, only the newest input needs to be simulated. */
static Body foresee(const World *world, Bot *bot, Body body) {
    bool as_expected = moves_alike(&body, &bot->foreseen[0]);
    for (int32_t i = 0; i < BOT_LEAD_TICKS - 1; i++) {
        BodyReport report;
        if (as_expected && i + 1 < BOT_LEAD_TICKS - 1)
            body = bot->foreseen[i + 1];
        else
            world_step_alone(world, &body, bot->pending[i], &report);
        bot->foreseen[i] = body;
    }
    return body;
}

static Turn start_turn(BotWorld *bot_world, Bot *bot, int32_t slot) {
    const World *world = bot_world->world;
    Turn turn = {
        .bot_world = bot_world,
        .bot = bot,
        .skill = &BOT_SKILLS[bot->level],
        .slot = slot,
        .body = foresee(world, bot, world->bodies[slot]),
        .ledge = NO_LEDGE,
    };
    turn.x = centre_of(world, &turn.body);
    if (leap_has_footing(world, &turn.body))
        turn.ledge = nav_ledge_below(&bot_world->nav, &turn.body, 0);
    return turn;
}

static Input fight(Turn *turn) {
    Bot *bot = turn->bot;
    Input input = bot_defend(turn);
    if (input.buttons || bot->leaping || bot->decide_ticks > 0) return input;
    bot->decide_ticks = turn_ticks_about(turn, turn->skill->decide_ms);
    return bot_attack(turn);
}

static Input decide(BotWorld *bot_world, Bot *bot, int32_t slot) {
    const World *world = bot_world->world;
    if (bot->life != world->bodies[slot].life) {
        start_life(bot, world->bodies[slot].life);
        /* Two who start as mirror images would otherwise meet in the air, in every round alike. */
        bot->wait_ticks = rng_between(&bot_world->rng, 0, world->tuning.tick_rate * 2 / 3);
    }
    count_down(bot);
    Turn turn = start_turn(bot_world, bot, slot);
    bot_follow_leap(&turn);
    if (turn.ledge == NO_LEDGE || bot->leaping) {
        bool may_attack = !turn.body.grounded && world->flow == FLOW_RUNNING &&
                          bot->decide_ticks == 0 && bot->dazed_ticks == 0;
        Input input = may_attack ? bot_attack_in_air(&turn) : (Input){0};
        return input.buttons ? input : bot_steer(&turn);
    }
    if (bot->goal_ticks == 0) {
        bot->goal_ticks = turn_ticks_about(&turn, GOAL_MS);
        bot_vary_style(&turn);
        bot_choose_goal(&turn);
    }
    if (turn.body.action != ACTION_NONE && turn.body.action_ticks > 0) return (Input){0};
    Input input = turn.body.grounded && world->flow == FLOW_RUNNING ? fight(&turn) : (Input){0};
    return input.buttons ? input : bot_steer(&turn);
}

/* The bots share one budget of trial steps, so a random one thinks first on each tick. */
static int32_t slot_in_turn(const BotWorld *bot_world, int32_t first, int32_t turn) {
    return bot_world->fighters[(first + turn) % bot_world->fighter_count];
}

void bots_think(Bots *bots, const Match *match, Input inputs[MATCH_SLOTS]) {
    BotWorld *bot_world = &bots->bot_world;
    bot_world_look_at(bot_world, match);
    const PlayerCard *players = bot_world->board->players;
    Flow flow = bot_world->world->flow;
    for (int32_t slot = 0; slot < bot_world->slot_end; slot++)
        if (players[slot].is_bot)
            inputs[slot] =
                flow == FLOW_PAUSED ? bots->bots[slot].pending[BOT_LEAD_TICKS - 2] : (Input){0};
    if (bots->knows_stage && flow != FLOW_HELD && flow != FLOW_PAUSED) {
        bot_world_survey(bot_world);
        bot_world->nav.steps_left = int_min(bot_world->nav.steps_left, 0) + STEPS_PER_TICK;
        int32_t first = rng_between(&bot_world->rng, 0, int_max(bot_world->fighter_count - 1, 0));
        for (int32_t turn = 0; turn < bot_world->fighter_count; turn++) {
            int32_t slot = slot_in_turn(bot_world, first, turn);
            if (!players[slot].is_bot) continue;
            inputs[slot] =
                bot_show_mercy(bot_world, slot, decide(bot_world, &bots->bots[slot], slot));
        }
    }
    for (int32_t slot = 0; slot < bot_world->slot_end; slot++) {
        Input *pending = bots->bots[slot].pending;
        if (!players[slot].is_bot) continue;
        memmove(pending, pending + 1, (BOT_LEAD_TICKS - 2) * sizeof *pending);
        pending[BOT_LEAD_TICKS - 2] = inputs[slot];
    }
}
