#include "game/modes/modes.h"

#include "game/names.h"

_Static_assert((int)MODE_COUNT <= (int)MATCH_MAX_MODES, "a match can keep every mode's state");

#define NAME(id, name, since, stand_in) name,
const char *const MODE_NAMES[MODE_COUNT + 1] = {MODE_LIST(NAME) NULL};

#define RULES(id, name, since, stand_in) &id##_RULES,
static const ModeRules *const MODE_RULES[MODE_COUNT] = {MODE_LIST(RULES)};

static const ModeRules UNKNOWN_RULES = {.title = "Match",
                                        .goal = "Shove the others off the stage to score"};

const char *mode_name(Mode mode) {
    return names_at(MODE_NAMES, MODE_COUNT, (int32_t)mode);
}

bool mode_from_name(const char *name, Mode *mode) {
    int32_t found = names_find(MODE_NAMES, MODE_COUNT, name);
    if (found >= 0) *mode = (Mode)found;
    return found >= 0;
}

const ModeRules *mode_rules(Mode mode) {
    return mode < MODE_COUNT ? MODE_RULES[mode] : &UNKNOWN_RULES;
}
