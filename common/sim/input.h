/* input.h: all that a player can tell the simulation in one tick. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MOVE_FULL = 4 };

typedef enum {
    BUTTON_JUMP = 1 << 0,
    BUTTON_DASH = 1 << 1,
    BUTTON_BACKSTEP = 1 << 2,
    BUTTON_DOWN = 1 << 3,
    BUTTON_ALL = (1 << 4) - 1,
} Button;

typedef struct {
    int8_t move;     /* -MOVE_FULL (left) to MOVE_FULL (right) */
    uint8_t buttons; /* the Button bits that are held */
} Input;

static inline bool input_equal(Input a, Input b) {
    return a.move == b.move && a.buttons == b.buttons;
}
