/* modes.h: the list of modes. Their numbers, names and every choice among them follow from it. */
#pragma once

#include "game/mode.h"

/* A row gives the mode's ID, its name, the protocol version that introduced it, and the mode of
 * version 1 that an older peer is shown instead. A file in this folder defines ID_RULES. A row's
 * place is the mode's number in the protocol and in replays, so add to the end. */
#define MODE_LIST(ROW)                                                                             \
    ROW(BRAWL, "brawl", 1, BRAWL)                                                                  \
    ROW(LAST, "last", 1, LAST)                                                                     \
    ROW(HILL, "hill", 1, HILL)                                                                     \
    ROW(DUEL, "duel", 1, DUEL)                                                                     \
    ROW(PARTY, "party", 2, LAST)

#define MODE_NUMBER(id, name, since, stand_in) MODE_##id,
enum { MODE_LIST(MODE_NUMBER) MODE_COUNT };
#undef MODE_NUMBER

#define MODE_DECLARATION(id, name, since, stand_in) extern const ModeRules id##_RULES;
MODE_LIST(MODE_DECLARATION)
#undef MODE_DECLARATION

/* By number, and ending with NULL, so that it serves as an option's choices. */
extern const char *const MODE_NAMES[MODE_COUNT + 1];

const char *mode_name(Mode mode);
bool mode_from_name(const char *name, Mode *mode);

/* Never NULL. A number that is no mode's gets rules that can be shown, but not played. */
const ModeRules *mode_rules(Mode mode);
