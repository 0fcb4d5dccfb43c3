#include "game/match_state.h"

typedef struct {
    int32_t members[TEAM_COUNT], people[TEAM_COUNT];
} Census;

static Team other_team(Team team) {
    return team == TEAM_RED ? TEAM_BLUE : TEAM_RED;
}

static Census take_census(const Match *match) {
    Census census = {0};
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        const PlayerCard *card = &match->board.players[slot];
        if (!is_contender(card)) continue;
        census.members[card->team]++;
        census.people[card->team] += !card->is_bot;
    }
    return census;
}

/* TEAM_NONE while the teams are within one of each other. */
static Team oversized_team(const Match *match) {
    if (!match->board.status.teams) return TEAM_NONE;
    Census census = take_census(match);
    int32_t lead = census.members[TEAM_RED] - census.members[TEAM_BLUE];
    if (int_abs(lead) <= 1) return TEAM_NONE;
    return lead > 0 ? TEAM_RED : TEAM_BLUE;
}

static int32_t newest_member(const Match *match, Team team, bool is_bot) {
    int32_t newest = NO_SLOT;
    for (int32_t slot = 0; slot < match->slot_end; slot++) {
        const PlayerCard *card = &match->board.players[slot];
        if (!is_contender(card) || card->team != team || card->is_bot != is_bot) continue;
        if (newest == NO_SLOT || match->entrants[slot].ticket > match->entrants[newest].ticket)
            newest = slot;
    }
    return newest;
}

static void change_sides(Match *match, int32_t slot) {
    PlayerCard *card = &match->board.players[slot];
    lives_withdraw(match, slot);
    credit_forget(match->credits, slot);
    card->team = other_team(card->team);
}

void teams_assign(Match *match, int32_t slot) {
    const MatchStatus *status = &match->board.status;
    PlayerCard *card = &match->board.players[slot];
    card->team = TEAM_NONE;
    if (!status->teams || !is_contender(card)) return;
    Census census = take_census(match);
    int32_t red_lead = census.members[TEAM_RED] - census.members[TEAM_BLUE];
    if (red_lead == 0) red_lead = census.people[TEAM_RED] - census.people[TEAM_BLUE];
    if (red_lead == 0) red_lead = status->team_scores[TEAM_RED] - status->team_scores[TEAM_BLUE];
    card->team = red_lead > 0 ? TEAM_BLUE : TEAM_RED;
}

void teams_assign_all(Match *match) {
    for (int32_t slot = 0; slot < match->slot_end; slot++)
        if (!match->board.status.teams || match->board.players[slot].team == TEAM_NONE)
            teams_assign(match, slot);
}

void teams_balance(Match *match) {
    Phase phase = match->board.status.phase;
    if (phase == PHASE_RESULT) return;
    for (Team team = oversized_team(match); team != TEAM_NONE; team = oversized_team(match)) {
        int32_t slot = newest_member(match, team, true);
        if (slot == NO_SLOT && phase != PHASE_PLAY) slot = newest_member(match, team, false);
        if (slot == NO_SLOT) return;
        change_sides(match, slot);
    }
}

void teams_balance_on_respawn(Match *match, int32_t slot) {
    Team team = match->board.players[slot].team;
    if (team == TEAM_NONE || match->board.status.phase != PHASE_PLAY) return;
    if (team == oversized_team(match)) change_sides(match, slot);
}

bool match_choose_team(Match *match, int32_t slot, Team team) {
    if (slot < 0 || slot >= MATCH_SLOTS || (team != TEAM_RED && team != TEAM_BLUE)) return false;
    const PlayerCard *card = &match->board.players[slot];
    if (card->team == team) return true;
    if (card->team == TEAM_NONE || match->board.status.phase == PHASE_RESULT) return false;
    Census census = take_census(match);
    if (census.members[team] >= census.members[card->team]) {
        int32_t bot = newest_member(match, team, true);
        if (bot == NO_SLOT) return false;
        change_sides(match, bot);
    }
    change_sides(match, slot);
    return true;
}
