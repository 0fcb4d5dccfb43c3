/* input_pace.h: decides at which ticks an input packet goes out.
 *
 * Most ticks change nothing, and the server keeps playing the last input that it has. So a packet
 * goes at once when an input changes, and again at each tick in which it could still be in time, in
 * case it was lost. After that it goes every few ticks until it is acknowledged. With nothing to
 * say, a packet now and then keeps the inputs held and the clocks in step. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Six packets a second at 60 ticks. The server lets go of an input after three times as long. */
enum { PACE_QUIET_TICKS = 10 };

/* Start it zeroed. */
typedef struct {
    int32_t repeats_left;
    int32_t quiet_ticks; /* since the last packet */
} InputPace;

typedef struct {
    int32_t ticks;          /* that have passed since the last call */
    bool has_changed;       /* an input has changed in them */
    bool is_unacknowledged; /* the last change is */
    bool must_send;         /* for some other reason */
    float margin_ticks;     /* how early inputs are meant to arrive; wider on a worse link */
} PaceQuestion;

/* Returns whether to send a packet now, and assumes that the caller does. */
bool input_pace_step(InputPace *pace, const PaceQuestion *question);
