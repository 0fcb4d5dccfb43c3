/* match.h: players, phases, spawns and scores around one world.
 *
 * Calls run one way. match.c drives flow (the phases), and both use players (what happens to
 * somebody who arrives, falls or leaves). Below those, roster, teams, scores, ballot and lives each
 * work on their own state and know nothing of a Match. A mode is reached only through the ModeRules
 * that match_begin is handed. */
#pragma once

#include "game/match_rules.h"
#include "game/mode.h"

typedef struct Match Match;

/* The first mode, with its own limits. */
MatchRules match_default_rules(void);

/* Returns NULL without memory. The next step is first_tick + 1. Call match_begin before it. */
Match *match_create(uint64_t seed, Tick first_tick);
void match_destroy(Match *match);

/* Starts a warm-up on a prepared map, whose cells it borrows. Participants stay, scores and the
 * ballot are cleared, and the tick goes on. Every mode plays on every map. `mode` is the rules of
 * mode number rules->mode, and must outlive the match. It fails, and changes nothing, if that mode
 * is unknown or there is no memory for its state. */
bool match_begin(Match *match, const ModeRules *mode, const MatchRules *rules, const TileMap *map,
                 const Tuning *tuning);

/* Whether the last step began a round that should be on a new stage. The caller then passes a map
 * and a tuning through match_twist, gives them to match_change_stage, and does so before the next
 * step. If it does not, the round is played on the old stage. */
bool match_wants_stage(const Match *match);

/* Chooses the next round's twist, and applies it to a prepared map and its tuning. */
Twist match_twist(Match *match, TileMap *map, Tuning *tuning);

/* Lines the players up on a map, whose cells it borrows. The scores and the clock go on, so the
 * tick rate must be the same. */
void match_change_stage(Match *match, const TileMap *map, const Tuning *tuning, Twist twist);

/* Returns the lowest free slot, or NO_SLOT. `name` is already clean and unique. */
int32_t match_join(Match *match, const char *name, bool is_bot, bool as_spectator);
void match_leave(Match *match, int32_t slot);

/* An away player keeps slot, team and score, loses no points, and is not respawned. */
void match_set_away(Match *match, int32_t slot, bool away);

/* The idle clock stands still for a player who cannot see the match yet. */
void match_set_loading(Match *match, int32_t slot, bool loading);
/* For a sign of life that is not an input. */
void match_restart_idle_clock(Match *match, int32_t slot);
void match_set_spectating(Match *match, int32_t slot, bool spectating);

/* Refused if it would unbalance the teams. */
bool match_choose_team(Match *match, int32_t slot, Team team);
void match_set_paused(Match *match, bool paused);

/* In the lobby the warm-up does not end, and only one who keeps ready players from their match can
 * be idle. match_begin leaves the lobby. */
void match_set_in_lobby(Match *match, bool in_lobby);

/* The match shows these on the card. Starting when all are ready is for its caller. */
void match_set_ready(Match *match, int32_t slot, bool ready);
void match_set_owner(Match *match, int32_t slot, bool is_owner);
void match_set_wins(Match *match, int32_t slot, int32_t wins);

/* See wardrobe.h for what the player then wears. */
void match_wish_outfit(Match *match, int32_t slot, Outfit wish);

/* The first choice wins if nobody votes, and an earlier choice wins a tie. */
void match_set_ballot(Match *match, const char *const *names, int32_t count);
void match_vote(Match *match, int32_t slot, int32_t choice);
int32_t match_elected(const Match *match);

/* `inputs` is by slot. */
void match_step(Match *match, const Input inputs[MATCH_SLOTS], MatchEvents *events);

/* The result has been shown for its time: the caller begins the next match. */
bool match_is_over(const Match *match);

/* No slot from this one on is taken, so a loop over the participants can stop here. */
int32_t match_slot_end(const Match *match);

const ModeRules *match_mode(const Match *match);
const World *match_world(const Match *match);
const StepReport *match_report(const Match *match);
const Scoreboard *match_scoreboard(const Match *match);
