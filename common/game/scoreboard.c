#include "game/scoreboard.h"

#include "game/names.h"

static const char *const PHASE_NAMES[PHASE_COUNT] = {
    [PHASE_WARMUP] = "warmup",         [PHASE_COUNTDOWN] = "countdown", [PHASE_PLAY] = "play",
    [PHASE_ROUND_OVER] = "round-over", [PHASE_RESULT] = "result",
};

static const char *const TEAM_NAMES[TEAM_COUNT] = {
    [TEAM_NONE] = "none", [TEAM_RED] = "red", [TEAM_BLUE] = "blue"};

const char *phase_name(Phase phase) {
    return names_at(PHASE_NAMES, PHASE_COUNT, (int32_t)phase);
}

const char *team_name(Team team) {
    return names_at(TEAM_NAMES, TEAM_COUNT, (int32_t)team);
}
