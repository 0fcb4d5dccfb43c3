/* scoreboard.h: all of a match that its players are shown, apart from the bodies.
 *
 * The numbers of these enums are in the protocol and in replays: add to the end. */
#pragma once

#include "game/outfit.h"
#include "game/twist.h"

/* A participant's slot is also the index of its body. Slimes have the bodies after the slots. */
enum {
    MATCH_MAX_PLAYERS = 256,
    MATCH_MAX_SPECTATORS = 32,
    MATCH_SLOTS = MATCH_MAX_PLAYERS + MATCH_MAX_SPECTATORS,
    MATCH_MAX_SLIMES = WORLD_MAX_BODIES - MATCH_SLOTS,
    NO_SLOT = -1,
};

enum { PLAYER_NAME_SIZE = 32, BALLOT_MAX_CHOICES = 4, BALLOT_NAME_SIZE = 64, NO_VOTE = -1 };

/* The label of the choice that plays the same map once more. It is in the protocol. */
#define BALLOT_SAME_AGAIN "Same again"

/* The number of a mode. The match only passes it on; modes/modes.h says which modes there are. */
typedef uint32_t Mode;
enum { MATCH_MAX_MODES = 16 };

typedef enum {
    PHASE_WARMUP,
    PHASE_COUNTDOWN,
    PHASE_PLAY,
    PHASE_ROUND_OVER,
    PHASE_RESULT,
    PHASE_COUNT,
} Phase;

typedef enum { TEAM_NONE, TEAM_RED, TEAM_BLUE, TEAM_COUNT } Team;

typedef enum {
    ROLE_PLAYING, /* on the stage, or about to respawn */
    ROLE_WAITING, /* out of this round, or queueing for a duel */
    ROLE_SPECTATOR,
    ROLE_COUNT,
} Role;

typedef struct {
    bool present;
    bool is_bot;
    bool away; /* the connection dropped, and the slot is being kept */
    Role role;
    Team team;
    int32_t score;
    int32_t ring_outs, falls;
    int32_t queue_place; /* from 1 in a duel's queue, else 0 */
    int32_t vote;        /* an index into the ballot, or NO_VOTE */
    char name[PLAYER_NAME_SIZE];
    Outfit outfit;
    /* These three are set only in a room that has a lobby, and outlast the match. */
    bool ready, is_owner;
    int32_t wins;
    /* A winner who has gone. The card stays while the win is shown, and clients see it as away. */
    bool has_left;
} PlayerCard;

/* A player or a team. With neither it is nobody: a draw, or an empty hill. */
typedef struct {
    int32_t slot;
    Team team;
} Side;

typedef struct {
    Mode mode;
    bool teams;
    Phase phase;
    bool in_lobby; /* the warm-up waits for the players to be ready, or for the owner */
    bool paused;
    bool clock_runs;      /* whether ticks_left falls by one each tick */
    int32_t ticks_left;   /* of this phase; 0 and not running while the warm-up waits for players */
    int32_t round;        /* from 1; 0 in a mode without rounds */
    int32_t score_to_win; /* 0 if only the clock ends the match */
    int32_t team_scores[TEAM_COUNT];
    Side winner; /* of the round or the match, in those two phases */
    Side hill_holder;
    bool hill_contested;
    int32_t doomed_columns; /* this many columns from each edge have crumbled or are about to */
    bool sudden_death;      /* from its countdown to the end of the result */
    Twist twist;            /* of the stage that is being played */
    int32_t ballot_size;
    char ballot[BALLOT_MAX_CHOICES][BALLOT_NAME_SIZE];
} MatchStatus;

typedef struct {
    MatchStatus status;
    PlayerCard players[MATCH_SLOTS];
} Scoreboard;

/* Where a body was rung out, and who is credited. */
typedef struct {
    Tick tick;
    int32_t body;    /* a slot, or from MATCH_SLOTS on a slime */
    int32_t by_slot; /* NO_SLOT if no opponent is credited */
    Fixed x, y;
} RingOut;

typedef struct {
    int32_t ring_out_count;
    RingOut ring_outs[WORLD_MAX_BODIES];
} MatchEvents;

typedef struct {
    int32_t column, row, width, height;
} TileRect;

const char *phase_name(Phase phase);
const char *team_name(Team team);
