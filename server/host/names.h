/* names.h: gives each newcomer a name that nobody else has. */
#pragma once

#include "game/scoreboard.h"

/* Start it zeroed. Names are compared by a key that ignores case and Unicode form. Keys are slow
 * to make, so each is kept until its slot's name changes. */
typedef struct {
    struct {
        char name[PLAYER_NAME_SIZE];
        uint64_t key;
    } slots[MATCH_SLOTS];
    uint32_t serial;
} Names;

/* `wanted` must have been through utf8_clean. If it is taken, it gets a number. */
void names_choose(Names *names, const Scoreboard *board, const char *wanted,
                  char name[PLAYER_NAME_SIZE]);
