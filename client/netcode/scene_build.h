/* scene_build.h: puts interpolation, prediction and smoothing together into the scene of one frame.
 *
 * Every body is first interpolated between two snapshots, at the view clock. The predicted bodies
 * are then blended toward where they are at the input clock. Last, smoothing adds what is left of
 * recent corrections. */
#pragma once

#include "netcode/preview.h"
#include "netcode/reconcile.h"

/* What is remembered from one frame to the next. */
typedef struct {
    Tick cued_tick; /* snapshots up to this one have given their cues */
    Micros last_frame_at;
} SceneBuilder;

/* What a scene is made from. */
typedef struct {
    const Snapshots *snapshots;
    const ClockSync *clocks;
    const Preview *preview;
    Reconciler *reconciler; /* its blends and its smoothing move on with each frame */
    bool is_predicting;     /* then the match's clock is read at the play clock */
} SceneSources;

/* For a new stage, whose first snapshot is of `tick`. */
void scene_build_start(SceneBuilder *builder, Tick tick, Micros now);

/* Fills confirmed->scene, queues the cues that the view has reached, and counts the frame. */
void scene_build(SceneBuilder *builder, const SceneSources *sources, ConfirmedState *confirmed,
                 ClientStats *stats, Micros now);
