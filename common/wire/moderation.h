/* moderation.h: what a client and a server tell each other about kicks, mutes, bans and votes. */
#pragma once

#include "game/scoreboard.h"

enum { PROOF_SIZE = 96, SHOWN_DEPARTURES = 4 };

/* These numbers are in the protocol: add to the end. */
typedef enum {
    MODERATE_NONE, /* what an act of a later version reads as */
    /* These four are a moderator's. */
    MODERATE_KICK,
    MODERATE_MUTE,
    MODERATE_UNMUTE,
    MODERATE_BAN,
    /* These are anybody's, and only the first names a person. */
    MODERATE_CALL_VOTE,
    MODERATE_VOTE_YES,
    MODERATE_VOTE_NO,
    MODERATE_COUNT,
} ModerationAct;

/* The name goes with the slot, so that an act cannot hit somebody who has just taken it over. */
typedef struct {
    ModerationAct act;
    int32_t slot; /* NO_SLOT for one who has left */
    char name[PLAYER_NAME_SIZE];
    uint32_t departure; /* the number of one who has left */
} ModerationRequest;

typedef struct {
    uint32_t number;
    bool muted;
    char name[PLAYER_NAME_SIZE];
} ShownDeparture;

typedef struct {
    bool is_open, may_vote;
    int32_t yes, needed;
    char name[PLAYER_NAME_SIZE];
} ShownVote;

/* What one client is shown. It is sent when it changes, and is zeroed until then. */
typedef struct {
    ShownVote vote;
    bool is_moderator; /* only then is the rest sent */
    uint8_t muted_slots[(MATCH_SLOTS + 7) / 8];
    int32_t departure_count;
    ShownDeparture departures[SHOWN_DEPARTURES]; /* from this room, the latest first */
} ModerationView;

static inline bool moderation_view_is_muted(const ModerationView *view, int32_t slot) {
    return view->muted_slots[slot / 8] >> slot % 8 & 1;
}
