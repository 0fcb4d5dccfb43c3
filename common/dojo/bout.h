/* bout.h: one try at a lesson of the dojo: a pupil and a partner, under the real rules. */
#pragma once

#include "sim/world.h"

/* The two bodies. The pupil starts on the left. */
enum { PUPIL, PARTNER, BOUT_BODIES };

enum { DOJO_COLUMNS = 32, DOJO_ROWS = 18, DOJO_FLOOR_ROW = 14 };

typedef enum {
    VERDICT_OPEN,
    VERDICT_PASSED,
    VERDICT_FELL,   /* the pupil left the stage unaided */
    VERDICT_MISSED, /* it ended, but not in the way that the lesson teaches */
} Verdict;

typedef struct {
    World world;
    StepReport report;
    int32_t ticks; /* since the two were let go, less the time allowed for reading */
    /* What has happened so far, which is what the lessons judge. */
    bool is_out[BOUT_BODIES], was_hit[BOUT_BODIES];
    bool partner_has_dashed, dashes_met;
    bool leaned; /* in the last tick in which a dash carried the pupil */
    bool backstepped, hit_in_the_air;
} Bout;
