/* report.h: what a step tells its caller about each body. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { WORLD_MAX_BODIES = 320, NO_BODY = -1 };

typedef enum {
    ROW_NONE,
    ROW_W1,
    ROW_W2,
    ROW_W3,
    ROW_W4,
    ROW_W5,
    ROW_D1,
    ROW_D2,
    ROW_D3,
    ROW_D4,
    ROW_D5,
    ROW_D6,
    ROW_B1,
    ROW_B2,
    ROW_A1,
    ROW_A2,
    ROW_A3,
    ROW_A4,
    ROW_A5,
    ROW_S1,
    ROW_S2,
    ROW_CROWD,
    ROW_COUNT,
} PushRow;

/* What happened to one body in one step. It is output only: no later step reads it. */
typedef struct {
    uint8_t row;    /* the PushRow that applied */
    bool touching;  /* another body, at its side or overlapping */
    bool pushing;   /* it drove into another body */
    bool off_stage; /* it is past the bottom or an open side; a match rings it out */
    /* A body whose drive moved this one, also through a chain of bodies, or NO_BODY. Of several it
     * is a dasher before a walker, then the nearest. */
    int16_t moved_by;
} BodyReport;

typedef struct {
    BodyReport bodies[WORLD_MAX_BODIES]; /* written for present bodies only */
} StepReport;

/* "W4", "crowd" and so on; "" for ROW_NONE. */
const char *push_row_name(PushRow row);
