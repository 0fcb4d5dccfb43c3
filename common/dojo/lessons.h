/* lessons.h: what the dojo teaches: for each lesson a stage, a script for the partner and a judge.
 */
#pragma once

#include "dojo/bout.h"

typedef enum {
    LESSON_PUSH,
    LESSON_DASH,
    LESSON_DOUBLE_JUMP,
    LESSON_LEAN,
    LESSON_BACKSTEP,
    LESSON_LATER_DASH,
    LESSON_STAGGER,
    LESSON_AIR_DASH,
    LESSON_COUNT,
} LessonId;

typedef struct {
    int32_t columns[BOUT_BODIES]; /* where the two start */
    int32_t wall_column;          /* a wall rises from here on, with the partner on it; 0 is none */
    int32_t passes;               /* that it takes to go on */
    bool keeps_hits;              /* the partner's earlier staggers count in the next bout */
    /* The partner's next input. NULL stands still. */
    Input (*script)(const Bout *bout);
    /* The Button that this is the moment for, or 0. The dojo holds still until it is pressed, since
     * a newcomer cannot read and also hit a window of nine ticks. May be NULL. */
    unsigned (*moment)(const Bout *bout);
    Verdict (*judge)(const Bout *bout);
} Lesson;

/* Higher than one jump reaches, and lower than two. */
enum { LESSON_WALL_ROWS = 7 };

extern const Lesson LESSONS[LESSON_COUNT];
