#include "input/devices.h"

/* Two thresholds, so that a trigger resting near one does not chatter. */
static const float TRIGGER_PRESS = 0.4F, TRIGGER_RELEASE = 0.25F;

static const Signal NOTHING = {.kind = SIGNAL_NONE, .device = NO_DEVICE};

void devices_close(Devices *devices) {
    for (int i = 0; i < MAX_PADS; i++) {
        if (devices->pads[i].controller) SDL_GameControllerClose(devices->pads[i].controller);
    }
    *devices = (Devices){0};
}

static Pad *find_pad(Devices *devices, SDL_JoystickID id) {
    for (int i = 0; i < MAX_PADS; i++) {
        if (devices->pads[i].controller && devices->pads[i].id == id) return &devices->pads[i];
    }
    return NULL;
}

static Signal pad_signal(const Devices *devices, const Pad *pad, SignalKind kind, Control control) {
    return (Signal){kind, DEVICE_FIRST_PAD + (int)(pad - devices->pads), control, pad->x, pad->y};
}

static Signal plug(Devices *devices, int index) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    if (find_pad(devices, id)) return NOTHING;
    for (Pad *pad = devices->pads; pad < devices->pads + MAX_PADS; pad++) {
        if (pad->controller) continue;
        *pad = (Pad){.controller = SDL_GameControllerOpen(index), .id = id};
        return pad->controller ? pad_signal(devices, pad, SIGNAL_PLUGGED, NO_CONTROL) : NOTHING;
    }
    return NOTHING;
}

static Signal unplug(Devices *devices, SDL_JoystickID id) {
    Pad *pad = find_pad(devices, id);
    if (!pad) return NOTHING;
    SDL_GameControllerClose(pad->controller);
    *pad = (Pad){0};
    return pad_signal(devices, pad, SIGNAL_UNPLUGGED, NO_CONTROL);
}

static Signal read_button(Devices *devices, const SDL_ControllerButtonEvent *event) {
    Pad *pad = find_pad(devices, event->which);
    if (!pad || event->button >= PAD_LEFT_TRIGGER) return NOTHING;
    SignalKind kind = event->type == SDL_CONTROLLERBUTTONDOWN ? SIGNAL_PRESS : SIGNAL_RELEASE;
    return pad_signal(devices, pad, kind, event->button);
}

static Signal read_trigger(const Devices *devices, Pad *pad, Control trigger, float value) {
    bool *down = &pad->trigger_down[trigger - PAD_LEFT_TRIGGER];
    if (*down == (value > (*down ? TRIGGER_RELEASE : TRIGGER_PRESS))) return NOTHING;
    *down = !*down;
    return pad_signal(devices, pad, *down ? SIGNAL_PRESS : SIGNAL_RELEASE, trigger);
}

static Signal read_axis(Devices *devices, const SDL_ControllerAxisEvent *event) {
    Pad *pad = find_pad(devices, event->which);
    if (!pad) return NOTHING;
    float value = SDL_max(-1.0F, (float)event->value / SDL_JOYSTICK_AXIS_MAX);
    switch (event->axis) {
    case SDL_CONTROLLER_AXIS_TRIGGERLEFT:
        return read_trigger(devices, pad, PAD_LEFT_TRIGGER, value);
    case SDL_CONTROLLER_AXIS_TRIGGERRIGHT:
        return read_trigger(devices, pad, PAD_RIGHT_TRIGGER, value);
    case SDL_CONTROLLER_AXIS_LEFTX: pad->x = value; break;
    case SDL_CONTROLLER_AXIS_LEFTY: pad->y = value; break;
    default: return NOTHING;
    }
    return pad_signal(devices, pad, SIGNAL_STICK, NO_CONTROL);
}

static Signal read_key(const SDL_KeyboardEvent *event) {
    if (event->repeat || event->keysym.scancode == SDL_SCANCODE_UNKNOWN) return NOTHING;
    return (Signal){.kind = event->type == SDL_KEYDOWN ? SIGNAL_PRESS : SIGNAL_RELEASE,
                    .device = DEVICE_KEYS,
                    .control = (Control)event->keysym.scancode};
}

Signal devices_read(Devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return read_key(&event->key);
    case SDL_CONTROLLERDEVICEADDED: return plug(devices, event->cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED: return unplug(devices, event->cdevice.which);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: return read_button(devices, &event->cbutton);
    case SDL_CONTROLLERAXISMOTION: return read_axis(devices, &event->caxis);
    case SDL_WINDOWEVENT:
        if (event->window.event != SDL_WINDOWEVENT_FOCUS_LOST) return NOTHING;
        return (Signal){.kind = SIGNAL_FOCUS_LOST, .device = NO_DEVICE};
    default: return NOTHING;
    }
}

int devices_pad_count(const Devices *devices) {
    int count = 0;
    for (int i = 0; i < MAX_PADS; i++) count += devices->pads[i].controller != NULL;
    return count;
}

void devices_rumble(const Devices *devices, Device device, float strength, int duration_ms) {
    if (device < DEVICE_FIRST_PAD) return;
    SDL_GameController *controller = devices->pads[device - DEVICE_FIRST_PAD].controller;
    if (!controller) return;
    Uint16 power = (Uint16)(strength * SDL_MAX_UINT16);
    SDL_GameControllerRumble(controller, power, power / 2, (Uint32)duration_ms);
}
