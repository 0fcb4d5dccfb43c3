/* command.h: what keys and gamepads ask of a menu. These are fixed, so a menu always works. */
#pragma once

#include "base/micros.h"
#include "input/devices.h"

typedef enum {
    COMMAND_NONE,
    COMMAND_UP,
    COMMAND_DOWN,
    COMMAND_LEFT,
    COMMAND_RIGHT,
    COMMAND_PREVIOUS,
    COMMAND_NEXT,
    COMMAND_PAGE_UP,
    COMMAND_PAGE_DOWN,
    COMMAND_ACCEPT,
    COMMAND_BACK,
    COMMAND_ERASE,
    COMMAND_CLICK,
    COMMAND_RIGHT_CLICK,
    COMMAND_DRAG,
} Command;

static inline bool command_clears(Command command) {
    return command == COMMAND_ERASE || command == COMMAND_RIGHT_CLICK;
}

/* A keyboard repeats by itself; this makes a held pad do so. Start with it zeroed. */
typedef struct {
    Command held;
    Device device;
    Micros repeat_at;
    Command tilts[MAX_PADS];
} PadRepeat;

Command command_from_key(KeyEvent key);
Command command_from_pad(PadRepeat *repeat, Signal signal, Micros now);
Command command_repeated(PadRepeat *repeat, Micros now);
