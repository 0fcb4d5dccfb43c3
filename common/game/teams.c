#include "game/teams.h"

typedef struct {
    int32_t members[TEAM_COUNT], people[TEAM_COUNT];
} Census;

Team teams_other(Team team) {
    return team == TEAM_RED ? TEAM_BLUE : TEAM_RED;
}

static Census take_census(const Roster *roster) {
    Census census = {0};
    for (int32_t slot = 0; slot < roster->slot_end; slot++) {
        const PlayerCard *card = &roster->board.players[slot];
        if (!is_contender(card)) continue;
        census.members[card->team]++;
        census.people[card->team] += !card->is_bot;
    }
    return census;
}

/* TEAM_NONE while the teams are within one of each other. */
static Team oversized_team(const Roster *roster) {
    if (!roster->board.status.teams) return TEAM_NONE;
    Census census = take_census(roster);
    int32_t lead = census.members[TEAM_RED] - census.members[TEAM_BLUE];
    if (int_abs(lead) <= 1) return TEAM_NONE;
    return lead > 0 ? TEAM_RED : TEAM_BLUE;
}

static int32_t newest_member(const Roster *roster, Team team, bool is_bot) {
    int32_t newest = NO_SLOT;
    for (int32_t slot = 0; slot < roster->slot_end; slot++) {
        const PlayerCard *card = &roster->board.players[slot];
        if (!is_contender(card) || card->team != team || card->is_bot != is_bot) continue;
        if (newest == NO_SLOT || roster->entrants[slot].ticket > roster->entrants[newest].ticket)
            newest = slot;
    }
    return newest;
}

void teams_assign(Roster *roster, int32_t slot) {
    const MatchStatus *status = &roster->board.status;
    PlayerCard *card = &roster->board.players[slot];
    card->team = TEAM_NONE;
    if (!status->teams || !is_contender(card)) return;
    Census census = take_census(roster);
    int32_t red_lead = census.members[TEAM_RED] - census.members[TEAM_BLUE];
    if (red_lead == 0) red_lead = census.people[TEAM_RED] - census.people[TEAM_BLUE];
    if (red_lead == 0) red_lead = status->team_scores[TEAM_RED] - status->team_scores[TEAM_BLUE];
    card->team = red_lead > 0 ? TEAM_BLUE : TEAM_RED;
}

void teams_assign_all(Roster *roster) {
    for (int32_t slot = 0; slot < roster->slot_end; slot++)
        if (!roster->board.status.teams || roster->board.players[slot].team == TEAM_NONE)
            teams_assign(roster, slot);
}

int32_t teams_next_to_move(const Roster *roster) {
    Phase phase = roster->board.status.phase;
    Team team = oversized_team(roster);
    if (phase == PHASE_RESULT || team == TEAM_NONE) return NO_SLOT;
    int32_t bot = newest_member(roster, team, true);
    return bot != NO_SLOT || phase == PHASE_PLAY ? bot : newest_member(roster, team, false);
}

bool teams_moves_on_respawn(const Roster *roster, int32_t slot) {
    Team team = roster->board.players[slot].team;
    return team != TEAM_NONE && roster->board.status.phase == PHASE_PLAY &&
           team == oversized_team(roster);
}

bool teams_may_change(const Roster *roster, int32_t slot, int32_t *in_exchange) {
    Team from = roster->board.players[slot].team, to = teams_other(from);
    *in_exchange = NO_SLOT;
    if (from == TEAM_NONE || roster->board.status.phase == PHASE_RESULT) return false;
    Census census = take_census(roster);
    if (census.members[to] < census.members[from]) return true;
    *in_exchange = newest_member(roster, to, true);
    return *in_exchange != NO_SLOT;
}
