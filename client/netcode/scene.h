/* scene.h: one moment of a match, ready to draw. A live client and a replay both produce it. */
#pragma once

#include "game/scoreboard.h"
#include "maps/stage.h"
#include "wire/pose.h"
#include "wire/protocol.h"

typedef struct {
    bool visible;
    bool is_slime, faces_left, grounded, shielded;
    uint8_t life;    /* when it changes the body has respawned: do not ease across the jump */
    bool knows_hits; /* a server or a replay of protocol 1 does not tell them */
    uint8_t hits;    /* the dashes taken in this life, up to STAGGER_METER_HITS */
    Pose pose;
    float x, y;   /* the top left of the box, in pixels */
    float vx, vy; /* how it really moves, in pixels a tick */
    /* These are known only for predicted bodies, and are 0 for the others. */
    float predicted_share; /* from 0, interpolated, to 1, predicted */
    float cooldown;        /* the share of the dash cooldown that is left */
    PushRow row;
} Figure;

typedef struct {
    const Stage *stage;    /* its map's crumbled_columns is up to date */
    uint32_t stage_serial; /* changes when another stage is loaded */
    const Tuning *tuning;
    const Scoreboard *board;          /* confirmed by the server; its clock is up to date */
    const uint16_t *pings_ms;         /* by slot; 0 if unknown */
    int32_t own_slots[MAX_SEATS];     /* by seat; NO_SLOT for a seat that is not in use */
    Figure figures[WORLD_MAX_BODIES]; /* by body, which for a player is the slot */
} Scene;

typedef enum {
    CUE_JUMP,
    CUE_AIR_JUMP,
    CUE_SPRING,
    CUE_LAND,
    CUE_WINDUP,
    CUE_DASH,
    CUE_BACKSTEP,
    CUE_BUMP, /* a push begins */
    CUE_HIT,  /* a dash has caught this body */
    CUE_SPAWN,
    CUE_RING_OUT, /* only once the server has confirmed it; `other` is credited, or NO_SLOT */
    CUE_CHAT,     /* `body` is the speaker's slot, or NO_SLOT for a notice from the server */
    CUE_EMOTE,    /* `body` is a slot, and `other` the Emote; it has no place */
    CUE_COUNT,
} CueKind;

/* Something to sound or show once. Replaying a predicted tick never gives it again. */
typedef struct {
    CueKind kind;
    int32_t body, other;
    float x, y;     /* the middle of the body, in pixels */
    float strength; /* of a landing, from 0 to 1 */
    char text[CHAT_TEXT_SIZE];
} Cue;
