/* ledger.h: checks that a rig's host loses no seat and no score, and that clients agree with it. */
#pragma once

#include "netcode/rig.h"

/* Start it zeroed. */
typedef struct {
    bool may_leave[MATCH_SLOTS];
    /* In the host's present update. */
    bool fell[MATCH_SLOTS], is_new[MATCH_SLOTS], scores_restart;
    PlayerCard cards[MATCH_SLOTS];
    uint64_t events[HOST_STALLED + 1];
} Ledger;

/* Give it every event of the host, and tell it after every update. */
void ledger_note(Ledger *ledger, const Rig *rig, const HostEvent *event);
void ledger_check_scores(Ledger *ledger, const Rig *rig);

/* For a guest that has had time to receive all of the scoreboard sync. */
void ledger_check_view(const Rig *rig, const Guest *guest);
