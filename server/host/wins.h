/* wins.h: the evening's wins of those who have left, so that they have them again if they come back
 * under the same name. Those who are here have theirs on their cards. */
#pragma once

#include "game/scoreboard.h"

enum { WINS_REMEMBERED = 32 };

/* Start it zeroed. When it is full, the oldest entry goes. */
typedef struct {
    struct {
        char name[PLAYER_NAME_SIZE];
        int32_t wins;
    } entries[WINS_REMEMBERED];
    int32_t next;
} PastWins;

void wins_remember(PastWins *past, const PlayerCard *card);

/* Returns that name's wins, and forgets them. */
int32_t wins_take_back(PastWins *past, const char *name);
