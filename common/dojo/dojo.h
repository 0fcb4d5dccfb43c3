/* dojo.h: the tutorial. It runs the lessons in turn, and repeats each until the pupil has done it.
 *
 * It steps a world as a match does, under the default tuning. It never changes a rule, though it
 * may hold still at the moment for a press. */
#pragma once

#include "dojo/lessons.h"

typedef enum {
    DOJO_BRIEFING, /* the two stand, while there is something new to read */
    DOJO_BOUT,
    DOJO_VERDICT,
    DOJO_FINISHED,
} DojoPhase;

enum { DOJO_MAX_PASSES = 3 };

/* Its world points into it, so it must stay where it is. */
typedef struct {
    uint8_t cells[DOJO_COLUMNS * DOJO_ROWS];
    Bout bout;
    LessonId lesson;
    DojoPhase phase;
    int32_t phase_ticks;
    int32_t passes;  /* in this lesson */
    Verdict verdict; /* of the lesson's last bout that has ended */
    /* The partner's middle at the end of each pass, to compare how far the hits threw it. */
    Fixed pass_x[DOJO_MAX_PASSES];
    unsigned awaited;  /* the Button that it holds still for, or 0 */
    unsigned rung_out; /* a bit for each body that left the stage in the last step */
    Input input;
    unsigned presses; /* that no tick has played yet */
} Dojo;

void dojo_start(Dojo *dojo, LessonId lesson);

/* What the pupil holds. A press counts even if it is over before the next step. */
void dojo_set_input(Dojo *dojo, Input input);

/* One tick. Returns false if the world has not moved, as it waits for a press. */
bool dojo_step(Dojo *dojo);
