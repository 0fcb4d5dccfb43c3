/* intent.h: all that a key or a gamepad's button can be bound to. */
#pragma once

#include <stdbool.h>

typedef enum {
    INTENT_LEFT,
    INTENT_RIGHT,
    INTENT_JUMP,
    INTENT_DOWN,
    INTENT_DASH,
    INTENT_BACKSTEP,
    INTENT_CHAT,
    INTENT_SCORES,
    INTENT_MENU,
    INTENT_READY,
    INTENT_PREVIOUS, /* player to follow, or map to vote for */
    INTENT_NEXT,
    INTENT_VOTE_1,
    INTENT_VOTE_2,
    INTENT_VOTE_3,
    INTENT_VOTE_4,
    INTENT_EMOTE, /* steps through them; the next four each send one */
    INTENT_EMOTE_1,
    INTENT_EMOTE_2,
    INTENT_EMOTE_3,
    INTENT_EMOTE_4,
    INTENT_NET_GRAPH,
    INTENT_BOXES,
    INTENT_FULLSCREEN,
    INTENT_PAUSE, /* this and the rest steer a replay */
    INTENT_FRAME_BACK,
    INTENT_FRAME_ON,
    INTENT_SLOWER,
    INTENT_FASTER,
    INTENT_TO_START,
    INTENT_TO_END,
    INTENT_COUNT,
} Intent;

typedef unsigned IntentSet;
_Static_assert(INTENT_COUNT <= 32, "each intent has a bit");

static inline IntentSet intent_bit(Intent intent) {
    return 1U << intent;
}

static inline bool intent_moves_body(Intent intent) {
    return intent <= INTENT_BACKSTEP;
}

const char *intent_name(Intent intent);  /* in the settings file */
const char *intent_label(Intent intent); /* on the screen */
