#include "ui/command.h"

#include <math.h>

static const Micros FIRST_REPEAT = 380 * MILLISECOND, NEXT_REPEAT = 100 * MILLISECOND;
static const float TILT_PRESS = 0.6F, TILT_RELEASE = 0.4F;

Command command_from_key(KeyEvent key) {
    switch (key.meaning) {
    case KEY_UP: return COMMAND_UP;
    case KEY_DOWN: return COMMAND_DOWN;
    case KEY_LEFT: return COMMAND_LEFT;
    case KEY_RIGHT: return COMMAND_RIGHT;
    case KEY_PAGEUP: return COMMAND_PAGE_UP;
    case KEY_PAGEDOWN: return COMMAND_PAGE_DOWN;
    case KEY_TAB: return key.modifiers & MODIFIER_SHIFT ? COMMAND_PREVIOUS : COMMAND_NEXT;
    case KEY_RETURN:
    case KEY_KP_ENTER:
    case KEY_SPACE: return key.repeat ? COMMAND_NONE : COMMAND_ACCEPT;
    case KEY_ESCAPE: return key.repeat ? COMMAND_NONE : COMMAND_BACK;
    case KEY_BACKSPACE:
    case KEY_DELETE: return COMMAND_ERASE;
    default: return COMMAND_NONE;
    }
}

static Command button_command(Control button) {
    switch (button) {
    case PAD_DPAD_UP: return COMMAND_UP;
    case PAD_DPAD_DOWN: return COMMAND_DOWN;
    case PAD_DPAD_LEFT: return COMMAND_LEFT;
    case PAD_DPAD_RIGHT: return COMMAND_RIGHT;
    case PAD_LEFTSHOULDER: return COMMAND_PAGE_UP;
    case PAD_RIGHTSHOULDER: return COMMAND_PAGE_DOWN;
    case PAD_A:
    case PAD_START: return COMMAND_ACCEPT;
    case PAD_B: return COMMAND_BACK;
    case PAD_X: return COMMAND_ERASE;
    default: return COMMAND_NONE;
    }
}

static Command hold(PadRepeat *repeat, Device device, Command command, Micros now) {
    bool repeats = command != COMMAND_ACCEPT && command != COMMAND_BACK;
    repeat->held = repeats ? command : COMMAND_NONE;
    repeat->device = device;
    repeat->repeat_at = now + FIRST_REPEAT;
    return command;
}

static Command tilt(PadRepeat *repeat, Signal signal, Micros now) {
    Command *tilted = &repeat->tilts[signal.device - DEVICE_FIRST_PAD];
    float reach = fmaxf(fabsf(signal.x), fabsf(signal.y));
    if (*tilted != COMMAND_NONE && reach < TILT_RELEASE) {
        *tilted = COMMAND_NONE;
        return hold(repeat, signal.device, COMMAND_NONE, now);
    }
    if (*tilted != COMMAND_NONE || reach < TILT_PRESS) return COMMAND_NONE;
    if (fabsf(signal.x) > fabsf(signal.y)) {
        *tilted = signal.x < 0 ? COMMAND_LEFT : COMMAND_RIGHT;
    } else {
        *tilted = signal.y < 0 ? COMMAND_UP : COMMAND_DOWN;
    }
    return hold(repeat, signal.device, *tilted, now);
}

Command command_from_pad(PadRepeat *repeat, Signal signal, Micros now) {
    if (signal.kind == SIGNAL_FOCUS_LOST || signal.kind == SIGNAL_UNPLUGGED)
        *repeat = (PadRepeat){0};
    if (signal.device < DEVICE_FIRST_PAD) return COMMAND_NONE;
    if (signal.kind == SIGNAL_STICK) return tilt(repeat, signal, now);
    if (signal.kind == SIGNAL_PRESS)
        return hold(repeat, signal.device, button_command(signal.control), now);
    if (signal.kind == SIGNAL_RELEASE && signal.device == repeat->device &&
        button_command(signal.control) == repeat->held)
        repeat->held = COMMAND_NONE;
    return COMMAND_NONE;
}

Command command_repeated(PadRepeat *repeat, Micros now) {
    if (now < repeat->repeat_at) return COMMAND_NONE;
    repeat->repeat_at = now + NEXT_REPEAT;
    return repeat->held;
}
