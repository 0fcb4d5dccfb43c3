/* known_players.h: the keys that have played here, which a locked server lets in, and their file.
 *
 * New keys are free, so the list is bounded, and a flood of them must not push the regulars out.
 * When it is full, the one that was last seen longest ago gives way, but each further day on which
 * a player has come, up to three, counts as 30 days of being seen later. */
#pragma once

#include "game/scoreboard.h"
#include "net/player_key.h"
#include "ops/config/line_file.h"

enum { KNOWN_PLAYERS_MAX = 4096 };

typedef struct {
    PlayerId id;
    int32_t last_day; /* counted from 1970 in UTC */
    int32_t days;     /* on how many it has come */
    Micros since;     /* on the tick's clock; 0 if it was known at the start */
    char name[PLAYER_NAME_SIZE];
} KnownPlayer;

/* Start with {0}. */
typedef struct {
    int32_t count;
    KnownPlayer all[KNOWN_PLAYERS_MAX];
} KnownPlayers;

/* Returns NULL for a stranger. */
const KnownPlayer *known_players_find(const KnownPlayers *known, PlayerId id);
/* Notes a visit, and returns whether the file needs saving. That is so once a day for each. */
bool known_players_see(KnownPlayers *known, PlayerId id, const char *name, int64_t unix_seconds,
                       Micros now);

/* Its context is the KnownPlayers to add to. */
extern const LineFormat KNOWN_PLAYERS_FORMAT;
/* Returns text that the caller frees, or NULL if memory runs out. */
char *known_players_write(const KnownPlayers *known);
