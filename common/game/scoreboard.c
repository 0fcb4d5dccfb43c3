#include "game/scoreboard.h"

#include "game/names.h"

static const char *const MODE_NAMES[MODE_COUNT] = {
    [MODE_BRAWL] = "brawl", [MODE_LAST] = "last", [MODE_HILL] = "hill", [MODE_DUEL] = "duel"};

static const char *const PHASE_NAMES[PHASE_COUNT] = {
    [PHASE_WARMUP] = "warmup",         [PHASE_COUNTDOWN] = "countdown", [PHASE_PLAY] = "play",
    [PHASE_ROUND_OVER] = "round-over", [PHASE_RESULT] = "result",
};

static const char *const TEAM_NAMES[TEAM_COUNT] = {
    [TEAM_NONE] = "none", [TEAM_RED] = "red", [TEAM_BLUE] = "blue"};

const char *mode_name(Mode mode) {
    return names_at(MODE_NAMES, MODE_COUNT, (int32_t)mode);
}

bool mode_from_name(const char *name, Mode *mode) {
    int32_t found = names_find(MODE_NAMES, MODE_COUNT, name);
    if (found >= 0) *mode = (Mode)found;
    return found >= 0;
}

const char *phase_name(Phase phase) {
    return names_at(PHASE_NAMES, PHASE_COUNT, (int32_t)phase);
}

const char *team_name(Team team) {
    return names_at(TEAM_NAMES, TEAM_COUNT, (int32_t)team);
}
