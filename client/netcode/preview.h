/* preview.h: shows and sounds a press at once, although its motion waits out the input delay.
 *
 * It steps one's own bodies alone, from the prediction up to the newest input. So the rules decide
 * whether a press does anything, and a dash that is still cooling down makes no sound. Only what a
 * press starts is taken from there: a pose, the way that the body faces, and a cue. */
#pragma once

#include "netcode/prediction.h"

/* Zeroed, it changes nothing. */
typedef struct {
    struct {
        int32_t body;
        bool is_ahead, faces_left;
        Pose pose; /* POSE_FREE if no press starts one */
    } seats[MAX_SEATS];
} Preview;

/* Call it whenever the prediction or the log has moved on. Of `confirmed`, it changes the cues. */
void preview_update(Preview *preview, const Prediction *prediction, const InputLog *log,
                    ConfirmedState *confirmed);

void preview_apply(const Preview *preview, Figure figures[WORLD_MAX_BODIES]);
