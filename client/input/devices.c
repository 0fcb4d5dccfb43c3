#include "input/devices.h"

#include "platform/gamepads.h"

/* Two thresholds, so that a trigger resting near one does not chatter. */
static const float TRIGGER_PRESS = 0.4F, TRIGGER_RELEASE = 0.25F;

static const Signal NOTHING = {.kind = SIGNAL_NONE, .device = NO_DEVICE};

static Signal pad_signal(const Devices *devices, int index, SignalKind kind, Control control) {
    const Pad *pad = &devices->pads[index];
    return (Signal){kind, DEVICE_FIRST_PAD + index, control, pad->x, pad->y};
}

static Signal plug(Devices *devices, int index, bool plugged) {
    devices->pads[index] = (Pad){.plugged = plugged};
    return pad_signal(devices, index, plugged ? SIGNAL_PLUGGED : SIGNAL_UNPLUGGED, NO_CONTROL);
}

static Signal read_trigger(Devices *devices, PadEvent event, Control trigger) {
    bool *down = &devices->pads[event.index].trigger_down[trigger - PAD_LEFT_TRIGGER];
    if (*down == (event.value > (*down ? TRIGGER_RELEASE : TRIGGER_PRESS))) return NOTHING;
    *down = !*down;
    return pad_signal(devices, event.index, *down ? SIGNAL_PRESS : SIGNAL_RELEASE, trigger);
}

static Signal read_axis(Devices *devices, PadEvent event) {
    switch (event.control) {
    case AXIS_LEFT_TRIGGER: return read_trigger(devices, event, PAD_LEFT_TRIGGER);
    case AXIS_RIGHT_TRIGGER: return read_trigger(devices, event, PAD_RIGHT_TRIGGER);
    case AXIS_STICK_X: devices->pads[event.index].x = event.value; break;
    default: devices->pads[event.index].y = event.value;
    }
    return pad_signal(devices, event.index, SIGNAL_STICK, NO_CONTROL);
}

static Signal read_key(SignalKind kind, KeyEvent key) {
    if (key.repeat || key.position == KEY_NONE) return NOTHING;
    return (Signal){.kind = kind, .device = DEVICE_KEYS, .control = key.position};
}

Signal devices_read(Devices *devices, const Event *event) {
    PadEvent pad = event->pad;
    switch (event->kind) {
    case EVENT_KEY_DOWN: return read_key(SIGNAL_PRESS, event->key);
    case EVENT_KEY_UP: return read_key(SIGNAL_RELEASE, event->key);
    case EVENT_PAD_PLUGGED: return plug(devices, pad.index, true);
    case EVENT_PAD_UNPLUGGED: return plug(devices, pad.index, false);
    case EVENT_PAD_DOWN: return pad_signal(devices, pad.index, SIGNAL_PRESS, pad.control);
    case EVENT_PAD_UP: return pad_signal(devices, pad.index, SIGNAL_RELEASE, pad.control);
    case EVENT_PAD_AXIS: return read_axis(devices, pad);
    case EVENT_FOCUS_LOST: return (Signal){.kind = SIGNAL_FOCUS_LOST, .device = NO_DEVICE};
    default: return NOTHING;
    }
}

void device_rumble(Device device, float strength, int duration_ms) {
    if (device >= DEVICE_FIRST_PAD)
        gamepad_rumble(device - DEVICE_FIRST_PAD, strength, duration_ms);
}
