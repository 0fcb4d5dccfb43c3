/* input_buffer.h: one player's inputs, waiting for their ticks.
 *
 * It gives exactly one input a tick, however many arrive. When a tick's input is missing the last
 * one holds, and if that input then comes late, its presses still act, once. */
#pragma once

#include "wire/exact.h"

enum {
    INPUT_MAX_LEAD_TICKS = 64, /* inputs that are further ahead are dropped */
    INPUT_MAX_LATE_TICKS = 30, /* a later press is dropped, and a held input is let go */
    INPUT_RING = 128,
    BUTTON_KINDS = 4,
};

typedef struct {
    Input ring[INPUT_RING];
    Tick newest;  /* the last tick that the ring has an input for */
    Tick counted; /* every press up to this tick has been played, or is in `owed_presses` */
    Tick played;
    Input last_counted, last_played;
    uint8_t owed_presses[BUTTON_KINDS];
    int8_t owed_move;
} InputBuffer;

/* `played` is the tick that has just been played. */
void input_buffer_reset(InputBuffer *buffer, Tick played);

/* Ignores a tick that is not the newest so far, as packets repeat all unacknowledged inputs. */
void input_buffer_put(InputBuffer *buffer, Tick tick, Input input);

/* The newest input, which is played for as long as no other comes. */
Input input_buffer_held(const InputBuffer *buffer);

/* Whether `tick` has been played, and a late input for it would still be taken. */
bool input_buffer_has_missed(const InputBuffer *buffer, Tick tick);

/* Forgets the inputs that have not been played. */
void input_buffer_take_back(InputBuffer *buffer);

/* For a client whose clock has jumped back, and which makes the inputs after `tick` anew. Those up
 * to it stand. A new press counts even if its tick has been played, as any late press does. */
void input_buffer_rewind(InputBuffer *buffer, Tick tick);

/* Moves on to the next tick, and returns its input. */
Input input_buffer_play(InputBuffer *buffer);

/* Gives the inputs that are waiting, without playing them. */
void input_buffer_peek(const InputBuffer *buffer, Upcoming *upcoming);
