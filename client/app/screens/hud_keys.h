/* hud_keys.h: the labels of the controls that the HUD names, for the device in the player's hands.
 */
#pragma once

#include "input/control_names.h"
#include "input/seats.h"
#include "view/hud/hud.h"

typedef struct {
    ControlText intents[INTENT_COUNT];
    ControlText join;
    char move[2 * sizeof(ControlText) + 4], follow[2 * sizeof(ControlText) + 4];
} KeyLabels;

/* The result points into `labels`. */
HudKeys hud_keys_make(KeyLabels *labels, const Bindings *bindings, const Seats *seats, bool by_pad,
                      int32_t ballot_size, int32_t vote);

/* The moves of one seat, on its own device. The result points into `labels`. */
HudKeys hud_keys_of_seat(KeyLabels *labels, const Bindings *bindings, const Seats *seats,
                         int32_t seat, bool by_touch);

/* The choice that stepping from `vote`, which may be NO_VOTE, leads to. */
int32_t vote_beside(int32_t vote, int step, int32_t ballot_size);
