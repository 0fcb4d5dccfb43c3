/* listening.h: a small match to hear, and ways to measure what is heard. */
#pragma once

#include "audio/audio.h"
#include "audio/synth.h"
#include "sim/rng.h"
#include "support/check.h"

#include <math.h>

enum { ME = 0, RIVAL = 1, STRANGER = 2, CROWD = 64, FRAMES_PER_SECOND = 60 };

static const Earshot SCREEN = {1000, 0, 800, 450};

typedef struct {
    Stage stage;
    Tuning tuning;
    Scoreboard board;
    Scene scene;
} Venue;

/* There is one, and each call starts it afresh. */
static inline Venue *venue_open(void) {
    static Venue venue;
    memset(&venue, 0, sizeof venue);
    venue.tuning.tick_rate = FRAMES_PER_SECOND;
    venue.board.status.winner = venue.board.status.hill_holder = (Side){NO_SLOT, TEAM_NONE};
    for (int32_t slot = 0; slot < CROWD; slot++) venue.board.players[slot].present = true;
    venue.scene.stage = &venue.stage;
    venue.scene.tuning = &venue.tuning;
    venue.scene.board = &venue.board;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        venue.scene.own_slots[seat] = seat == 0 ? ME : NO_SLOT;
    return &venue;
}

/* `across` is 0 at the screen's left edge, and 1 at its right. */
static inline Cue cue_at(CueKind kind, int32_t body, float across) {
    return (Cue){.kind = kind,
                 .body = body,
                 .other = NO_SLOT,
                 .x = SCREEN.x + across * SCREEN.width,
                 .y = SCREEN.height / 2,
                 .strength = 1};
}

typedef struct {
    double left, right; /* the energy of each side */
    float peak;
    float steepest;                   /* the largest step between two samples, on the left */
    int32_t plateau, longest_plateau; /* loud samples in a row that are level, on the left */
} Measure;

static inline void measure_more(Measure *measure, const StereoSample *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        require(isfinite(samples[i].left) && isfinite(samples[i].right));
        measure->left += samples[i].left * samples[i].left;
        measure->right += samples[i].right * samples[i].right;
        measure->peak =
            fmaxf(measure->peak, fmaxf(fabsf(samples[i].left), fabsf(samples[i].right)));
        if (i == 0) continue;
        float step = fabsf(samples[i].left - samples[i - 1].left);
        measure->steepest = fmaxf(measure->steepest, step);
        measure->plateau = step < 1e-5F && fabsf(samples[i].left) > 0.5F ? measure->plateau + 1 : 0;
        measure->longest_plateau = int_max(measure->longest_plateau, measure->plateau);
    }
}

static inline Measure measure_of(const StereoSample *samples, size_t count) {
    Measure measure = {0};
    measure_more(&measure, samples, count);
    return measure;
}
