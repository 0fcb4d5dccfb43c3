#include "game/players.h"

#include "game/teams.h"

enum { LONGEST_FALL_S = 10 };

bool players_is_admitted(const Match *match, int32_t slot) {
    return !match->mode->admits || match->mode->admits(&match->context, slot);
}

bool players_are_in_sudden_death(const Match *match) {
    const MatchStatus *status = &match->roster.board.status;
    return status->sudden_death && status->phase != PHASE_RESULT;
}

Role players_role_on_arrival(const Match *match, int32_t slot) {
    const MatchStatus *status = &match->roster.board.status;
    bool respawns = !match->mode->has_rounds && !status->sudden_death;
    if (respawns || status->phase == PHASE_WARMUP) return ROLE_PLAYING;
    bool plays = status->sudden_death ? match->roster.entrants[slot].is_finalist
                                      : players_is_admitted(match, slot);
    return plays && status->phase == PHASE_COUNTDOWN ? ROLE_PLAYING : ROLE_WAITING;
}

static void score_ring_out(Match *match, int32_t slot) {
    Credit credit = match->lives.credits[slot];
    PlayerCard *card = &match->roster.board.players[slot];
    card->falls++;
    if (credit.by_slot != NO_SLOT) match->roster.board.players[credit.by_slot].ring_outs++;
    if (match->mode->on_ring_out && !match->roster.board.status.sudden_death)
        match->mode->on_ring_out(&match->context, slot, credit);
}

/* Whether the body will be rung out before it next lands, if its input stays as it is. */
static bool is_falling_out(const Match *match, Body body) {
    World world;
    world_init(&world, &match->world.map, &match->world.tuning);
    for (int32_t tick = match_ticks(match, LONGEST_FALL_S); tick > 0; tick--) {
        BodyReport report;
        world_step_alone(&world, &body, body.held, &report);
        if (body.rung_out || report.off_stage) return true;
        if (body.grounded) break;
    }
    return false;
}

static bool flees_a_ring_out(const Match *match, int32_t slot) {
    const Scoreboard *board = &match->roster.board;
    if (board->status.phase != PHASE_PLAY || board->players[slot].is_bot) return false;
    return match->lives.credits[slot].by_slot != NO_SLOT ||
           is_falling_out(match, match->world.bodies[slot]);
}

void players_withdraw(Match *match, int32_t slot) {
    if (match->world.bodies[slot].present) {
        if (flees_a_ring_out(match, slot)) score_ring_out(match, slot);
        lives_take_off(&match->lives, slot);
    }
    credit_forget(match->lives.credits, slot);
}

void players_change_sides(Match *match, int32_t slot) {
    PlayerCard *card = &match->roster.board.players[slot];
    players_withdraw(match, slot);
    card->team = teams_other(card->team);
}

void players_changed(Match *match) {
    for (int32_t slot = teams_next_to_move(&match->roster);
         slot != NO_SLOT && !players_are_in_sudden_death(match);
         slot = teams_next_to_move(&match->roster))
        players_change_sides(match, slot);
    if (match->mode->on_change) match->mode->on_change(&match->context);
}

void players_enter(Match *match, int32_t slot, bool as_spectator) {
    Roster *roster = &match->roster;
    roster->entrants[slot] = (Entrant){0};
    roster_issue_ticket(roster, slot);
    if (match->mode->on_entry) match->mode->on_entry(&match->context, slot);
    roster->board.players[slot].role =
        as_spectator ? ROLE_SPECTATOR : players_role_on_arrival(match, slot);
    teams_assign(roster, slot);
    players_changed(match);
}

void players_ring_out(Match *match, const BodyList *list, MatchEvents *events) {
    bool in_play = match->roster.board.status.phase == PHASE_PLAY;
    for (int32_t at = 0; at < list->count; at++) {
        int32_t index = list->bodies[at];
        const Body *body = &match->world.bodies[index];
        if (!body->rung_out && !match->report.bodies[index].off_stage) continue;
        bool is_player = index < MATCH_SLOTS;
        events->ring_outs[events->ring_out_count++] = (RingOut){
            .tick = match->world.tick,
            .body = index,
            .by_slot = is_player ? match->lives.credits[index].by_slot : NO_SLOT,
            .x = body->x,
            .y = body->y,
        };
        if (is_player && in_play) score_ring_out(match, index);
        if (is_player)
            match->roster.board.players[index].role = players_role_on_arrival(match, index);
        lives_take_off(&match->lives, index);
    }
}

void players_respawn(Match *match) {
    for (int32_t slot = 0; slot < match->roster.slot_end; slot++) {
        if (!lives_count_wait(&match->lives, slot)) continue;
        if (teams_moves_on_respawn(&match->roster, slot) && !players_are_in_sudden_death(match))
            players_change_sides(match, slot);
        lives_respawn(&match->lives, slot);
    }
    lives_respawn_slimes(&match->lives);
}
