#include "game/bots/bot_fight.h"

#include "game/bots/bot_leap.h"

enum { BACKSTEP_PERCENT = 70, SPAR_PERCENT = 60, ROWS_LOOKED_DOWN = 16 };

/* Another body as a bot sees it. */
typedef struct {
    const Body *body;
    int32_t side; /* -1 if it is left of the bot, else 1 */
    Fixed gap;
} Sighting;

static Sighting sight(const Turn *turn, int32_t slot) {
    const World *world = turn->bot_world->world;
    const Body *body = &world->bodies[slot];
    int32_t side = body->x < world->bodies[turn->slot].x ? -1 : 1;
    Fixed gap = side * (body->x - turn->body.x) - world->tuning.body_width;
    return (Sighting){body, side, int_max(gap, 0)};
}

static Fixed dash_reach(const Tuning *tuning) {
    return tuning->dash_ticks * int_min(tuning->dash_speed, tuning->max_speed);
}

static bool can_step(const Body *body) {
    return body->action == ACTION_NONE && body->cooldown_ticks == 0 && body->held.buttons == 0;
}

/* How far the bot can go to one side before the floor ends in a drop; a wall is no danger. */
static Fixed room_toward(const Turn *turn, int32_t side) {
    const BotWorld *bot_world = turn->bot_world;
    const Ledge *ledge = &bot_world->nav.ledges[turn->ledge];
    Fixed end = side < 0 ? int_max(ledge->floor_left, bot_world->standing.left)
                         : int_min(ledge->floor_right, bot_world->standing.right);
    bool walled = side < 0 ? ledge->left_end == END_WALL && end == ledge->floor_left
                           : ledge->right_end == END_WALL && end == ledge->floor_right;
    return walled ? BODY_MAX_COORDINATE : side * (end - turn->x);
}

static Input step(int32_t facing, Button button) {
    return (Input){(int8_t)(facing * MOVE_FULL), (uint8_t)button};
}

void bot_vary_style(Turn *turn) {
    Fixed reach = dash_reach(&turn->bot_world->world->tuning);
    turn->bot->striking_gap = rng_between(&turn->bot_world->rng, reach / 8, reach * 3 / 4);
    turn->bot->spars = turn_chance(turn, SPAR_PERCENT);
    turn->bot->reaction_ticks = turn_ticks_about(turn, turn->skill->reaction_ms);
}

static bool is_threat(const Turn *turn, Sighting dasher) {
    const Tuning *tuning = &turn->bot_world->world->tuning;
    const Body *body = dasher.body;
    if (body->faces_left != (dasher.side > 0)) return false;
    if (int_abs(body->y - turn->body.y) >= tuning->body_height) return false;
    bool winding = body->action == ACTION_WINDUP;
    int32_t elapsed =
        tuning->dash_windup_ticks + (winding ? 0 : tuning->dash_ticks) - body->action_ticks;
    Fixed reach = winding ? dash_reach(tuning) : body->action_ticks * tuning->dash_speed;
    return elapsed >= turn->bot->reaction_ticks && dasher.gap < reach + tuning->body_width;
}

/* Of two dashes that meet, the later one outlasts the other, and then carries it. */
static bool can_counter(const Turn *turn, Sighting dasher) {
    const Tuning *tuning = &turn->bot_world->world->tuning;
    return can_step(&turn->body) && dasher.body->action == ACTION_WINDUP &&
           room_toward(turn, dasher.side) > dash_reach(tuning) &&
           room_toward(turn, -dasher.side) > dash_reach(tuning) / 2;
}

/* A backstep keeps the bot on the ground, so it goes before a jump if it gets clear with room. */
static Input dodge(Turn *turn, Sighting dasher) {
    const Tuning *tuning = &turn->bot_world->world->tuning;
    Fixed retreat = tuning->backstep_ticks * tuning->backstep_speed;
    if (can_counter(turn, dasher) && turn_chance(turn, turn->skill->counter_percent))
        return step(dasher.side, BUTTON_DASH);
    if (can_step(&turn->body) && dasher.gap + retreat > dash_reach(tuning) &&
        room_toward(turn, -dasher.side) > retreat + 2 * tuning->body_width &&
        turn_chance(turn, BACKSTEP_PERCENT))
        return step(dasher.side, BUTTON_BACKSTEP);
    int32_t widths = rng_between(&turn->bot_world->rng, -1, 3);
    bot_hop(turn, turn->x + dasher.side * widths * tuning->body_width);
    return (Input){0};
}

Input bot_defend(Turn *turn) {
    const BotWorld *bot_world = turn->bot_world;
    const Tuning *tuning = &bot_world->world->tuning;
    if (turn->bot->ignore_ticks > 0 || turn->body.shield_ticks > 0) return (Input){0};
    Fixed range = dash_reach(tuning) + 2 * tuning->body_width;
    for (int32_t i = 0; i < bot_world->dasher_count; i++) {
        int32_t slot = bot_world->dashers[i];
        if (int_abs(bot_world->world->bodies[slot].x - turn->body.x) > range) continue;
        Sighting dasher = sight(turn, slot);
        if (!turn_is_foe(turn, slot) || !is_threat(turn, dasher)) continue;
        turn->bot->ignore_ticks = tuning->dash_windup_ticks + tuning->dash_ticks;
        return turn_chance(turn, turn->skill->dodge_percent) ? dodge(turn, dasher) : (Input){0};
    }
    return (Input){0};
}

/* Plays the foe's flight on, with its input as it is, to see whether the dash would cross it. */
static bool dash_would_meet_flight(const Turn *turn, Sighting foe) {
    const World *world = turn->bot_world->world;
    const Tuning *tuning = &world->tuning;
    if (turn->bot_world->nav.steps_left <= 0) return false;
    Body body = *foe.body;
    for (int32_t tick = 1 - BOT_LEAD_TICKS - tuning->dash_windup_ticks;
         tick < tuning->dash_ticks * 3 / 4; tick++) {
        BodyReport report;
        world_step_alone(world, &body, body.held, &report);
        turn->bot_world->nav.steps_left--;
        Fixed ahead = foe.side * (body.x - turn->body.x) - tick * tuning->dash_speed;
        if (tick >= 0 && ahead > 0 && ahead <= tuning->body_width + tuning->dash_speed &&
            int_abs(body.y - turn->body.y) < tuning->body_height)
            return body.shield_ticks == 0;
    }
    return false;
}

static bool dash_would_hit(const Turn *turn, Sighting foe) {
    if (turn->skill->reads_jumps && !foe.body->grounded) return dash_would_meet_flight(turn, foe);
    const Tuning *tuning = &turn->bot_world->world->tuning;
    const Body *body = foe.body;
    int64_t ticks = turn->skill->leads_target ? BOT_LEAD_TICKS + tuning->dash_windup_ticks : 0;
    bool is_coming = body->action == ACTION_WINDUP || body->action == ACTION_DASH;
    if (body->shield_ticks > ticks) return false;
    if (ticks > 0 && is_coming && body->faces_left == (foe.side > 0)) return false;
    int64_t fall = body->grounded ? 0 : ticks * body->vy + ticks * ticks * tuning->gravity / 2;
    if (body->y + fall <= turn->body.y - tuning->body_height) return false;
    if (body->y >= turn->body.y + tuning->body_height) return false;
    /* One who walks closer may stop at any time; one who flies, or flees, is taken to go on. */
    Fixed away = body->grounded ? int_max(foe.side * body->vx, -tuning->walk_speed / 2)
                                : foe.side * body->vx;
    int64_t gap = foe.gap + ticks * away;
    bool passes_over = gap < -tuning->body_width && !body->grounded;
    return !passes_over && gap <= turn->bot->striking_gap;
}

/* Whether the bot would stay on the stage, or get back to it, if a dash to that side missed. */
static bool dash_is_safe(Turn *turn, int32_t side) {
    const World *world = turn->bot_world->world;
    const Tuning *tuning = &world->tuning;
    if (turn->body.grounded &&
        room_toward(turn, side) > dash_reach(tuning) + 2 * tuning->body_width)
        return true;
    if (turn->bot_world->nav.steps_left <= 0) return false;
    Body body = turn->body;
    do {
        BodyReport report;
        world_step_alone(world, &body, step(side, BUTTON_DASH), &report);
        turn->bot_world->nav.steps_left--;
        if (body.rung_out || report.off_stage) return false;
    } while (body.action != ACTION_NONE);
    return body.grounded || bot_survives(turn, body);
}

static bool is_on_outside(const Turn *turn, Sighting foe) {
    const Tuning *tuning = &turn->bot_world->world->tuning;
    Fixed behind = room_toward(turn, -foe.side);
    return behind < 2 * dash_reach(tuning) &&
           room_toward(turn, foe.side) > behind + foe.gap + 3 * tuning->body_width;
}

/* Whether a dash would only drive the foe into the wall at the end of the bot's floor. */
static bool has_back_to_wall(const Turn *turn, Sighting foe) {
    const World *world = turn->bot_world->world;
    const Ledge *ledge = turn_ledge(turn, turn->ledge);
    Fixed wall = foe.side < 0 ? ledge->floor_left : ledge->floor_right;
    Fixed room = foe.side * (wall - centre_of(world, foe.body));
    return room_toward(turn, foe.side) == BODY_MAX_COORDINATE && room > 0 &&
           room < 2 * world->tuning.body_width;
}

static bool is_worth_fighting(const Turn *turn, Sighting foe) {
    const World *world = turn->bot_world->world;
    const Bot *bot = turn->bot;
    Fixed reach = dash_reach(&world->tuning);
    if (!foe.body->present || foe.gap > 2 * reach) return false;
    if (!bot->holds_ground || bot->has_link) return true;
    bool is_in_the_way =
        foe.side == int_sign(bot->goal_x - turn->x) && int_abs(bot->goal_x - turn->x) > foe.gap;
    return is_in_the_way || int_abs(centre_of(world, foe.body) - bot->goal_x) < reach * 3 / 2;
}

bool bot_shove_target(const Turn *turn, Fixed *x) {
    const World *world = turn->bot_world->world;
    if (turn->bot->foe == NO_SLOT) return false;
    Sighting foe = sight(turn, turn->bot->foe);
    bool is_up_against =
        foe.body->grounded && foe.body->y == turn->body.y && foe.gap < world->tuning.body_width;
    if (!is_up_against || !is_worth_fighting(turn, foe)) return false;
    *x = centre_of(world, foe.body) + foe.side * world->tuning.body_width;
    return true;
}

static bool can_dash_in_air(const Turn *turn) {
    const Body *body = &turn->body;
    return turn->skill->reads_jumps && body->action == ACTION_NONE && body->cooldown_ticks == 0 &&
           body->shield_ticks == 0 &&
           body->air_dashes_used < turn->bot_world->world->tuning.air_dashes;
}

/* Whether to jump up to a foe who stays in the air, and dash there. */
static bool is_out_of_reach_above(const Turn *turn, Sighting foe) {
    const Tuning *tuning = &turn->bot_world->world->tuning;
    return can_dash_in_air(turn) && !foe.body->grounded && foe.body->vy <= 0 &&
           foe.body->y < turn->body.y - tuning->body_height && foe.gap < dash_reach(tuning) &&
           int_abs(foe.body->vx) < tuning->walk_speed / 2;
}

Input bot_attack(Turn *turn) {
    Bot *bot = turn->bot;
    const World *world = turn->bot_world->world;
    if (bot->foe == NO_SLOT) return (Input){0};
    Sighting foe = sight(turn, bot->foe);
    if (!is_worth_fighting(turn, foe)) return (Input){0};
    Fixed width = world->tuning.body_width;
    Fixed beyond = centre_of(world, foe.body) + foe.side * 2 * width;
    bool is_level = int_abs(foe.body->y - turn->body.y) < world->tuning.body_height;

    bool is_cornered = has_back_to_wall(turn, foe);
    if (!is_cornered && can_step(&turn->body) &&
        turn->body.shield_ticks <= world->tuning.dash_windup_ticks && dash_would_hit(turn, foe) &&
        turn_chance(turn, turn->skill->dash_percent) && dash_is_safe(turn, foe.side))
        return step(foe.side, BUTTON_DASH);
    bool is_near = is_level && foe.gap < 3 * width;
    if (is_near && is_cornered && turn_chance(turn, turn->skill->dash_percent))
        bot_take_corner(turn, foe.side);
    else if (is_near && !bot->holds_ground && is_on_outside(turn, foe) &&
             turn_chance(turn, turn->skill->flank_percent))
        bot_hop(turn, beyond + foe.side * width);
    else if (is_out_of_reach_above(turn, foe) && turn_chance(turn, turn->skill->dash_percent))
        bot_hop(turn, turn->x);
    return (Input){0};
}

/* A dash that meets another ends where they met, so it needs a floor below or a jump to spare. */
static bool survives_a_block(const Turn *turn) {
    const BotWorld *bot_world = turn->bot_world;
    if (turn->body.air_jumps_used < bot_world->world->tuning.air_jumps) return true;
    Body midway = turn->body;
    midway.x += sight(turn, turn->bot->foe).side * dash_reach(&bot_world->world->tuning) / 2;
    return nav_ledge_below(&bot_world->nav, &midway, ROWS_LOOKED_DOWN) != NO_LEDGE;
}

Input bot_attack_in_air(Turn *turn) {
    if (turn->bot->foe == NO_SLOT || !can_dash_in_air(turn) || !survives_a_block(turn))
        return (Input){0};
    Sighting foe = sight(turn, turn->bot->foe);
    const World *world = turn->bot_world->world;
    bool has_room =
        world_has_room(world, foe.body->x + foe.side * world->tuning.body_width, foe.body->y);
    if (!has_room || !is_worth_fighting(turn, foe) || !dash_would_hit(turn, foe)) return (Input){0};
    turn->bot->decide_ticks = turn_ticks_about(turn, turn->skill->decide_ms);
    if (!turn_chance(turn, turn->skill->dash_percent) || !dash_is_safe(turn, foe.side))
        return (Input){0};
    turn->bot->leap_in_doubt = true;
    return step(foe.side, BUTTON_DASH);
}
