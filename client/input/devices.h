/* devices.h: the keyboard and the gamepads as one stream of changes.
 *
 * All state is built from events, so a tap between two frames is seen and tests can supply it. */
#pragma once

#include "input/bindings.h"
#include "platform/event.h"

/* The two halves of a shared keyboard, then the gamepads. */
typedef int Device;
enum {
    NO_DEVICE = -1,
    DEVICE_KEYS,
    DEVICE_SECOND_KEYS,
    DEVICE_FIRST_PAD,
    DEVICE_COUNT = DEVICE_FIRST_PAD + MAX_PADS,
};

typedef enum {
    SIGNAL_NONE,
    SIGNAL_PRESS,
    SIGNAL_RELEASE,
    SIGNAL_STICK,
    SIGNAL_PLUGGED,
    SIGNAL_UNPLUGGED,
    SIGNAL_FOCUS_LOST,
} SignalKind;

/* Every key comes from DEVICE_KEYS: who has which half of the keyboard is for seats.h to say. */
typedef struct {
    SignalKind kind;
    Device device;
    Control control;
    float x, y; /* of the left stick, from -1 to 1; y grows downward */
} Signal;

typedef struct {
    bool plugged;
    bool trigger_down[2];
    float x, y;
} Pad;

/* Start with it zeroed. */
typedef struct {
    Pad pads[MAX_PADS];
} Devices;

Signal devices_read(Devices *devices, const Event *event);

/* Does nothing on a device without a motor. `strength` is from 0 to 1. */
void device_rumble(Device device, float strength, int duration_ms);

static inline Scheme device_scheme(Device device) {
    if (device >= DEVICE_FIRST_PAD) return SCHEME_PAD;
    return device == DEVICE_SECOND_KEYS ? SCHEME_SECOND_KEYS : SCHEME_KEYS;
}
