#include "platform/sdl/gamepads_sdl.h"

_Static_assert((int)PAD_DPAD_RIGHT == SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "SDL's order of buttons");

static SDL_GameController *pads[MAX_PADS]; /* NULL for a free place */

/* Gives MAX_PADS if no place holds it. */
static int find_place(const SDL_GameController *pad) {
    int index = 0;
    while (index < MAX_PADS && pads[index] != pad) index++;
    return index;
}

static Event pad_event(EventKind kind, SDL_JoystickID id, int control, float value) {
    const SDL_GameController *pad = SDL_GameControllerFromInstanceID(id);
    int index = pad ? find_place(pad) : MAX_PADS;
    return index < MAX_PADS ? (Event){.kind = kind, .pad = {index, control, value}} : (Event){0};
}

static Event plug(int device) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
    int index = find_place(NULL);
    if (index == MAX_PADS || SDL_GameControllerFromInstanceID(id)) return (Event){0};
    pads[index] = SDL_GameControllerOpen(device);
    return pad_event(EVENT_PAD_PLUGGED, id, 0, 0);
}

static Event unplug(SDL_JoystickID id) {
    Event event = pad_event(EVENT_PAD_UNPLUGGED, id, 0, 0);
    if (event.kind == EVENT_NONE) return event;
    SDL_GameControllerClose(pads[event.pad.index]);
    pads[event.pad.index] = NULL;
    return event;
}

static Event button_event(EventKind kind, const SDL_ControllerButtonEvent *from) {
    if (from->button >= PAD_BUTTON_COUNT) return (Event){0};
    return pad_event(kind, from->which, from->button, 0);
}

static Event axis_event(const SDL_ControllerAxisEvent *from) {
    static const Uint8 AXES[] = {[AXIS_STICK_X] = SDL_CONTROLLER_AXIS_LEFTX,
                                 [AXIS_STICK_Y] = SDL_CONTROLLER_AXIS_LEFTY,
                                 [AXIS_LEFT_TRIGGER] = SDL_CONTROLLER_AXIS_TRIGGERLEFT,
                                 [AXIS_RIGHT_TRIGGER] = SDL_CONTROLLER_AXIS_TRIGGERRIGHT};
    float value = SDL_max(-1.0F, (float)from->value / SDL_JOYSTICK_AXIS_MAX);
    for (int axis = 0; axis < (int)SDL_arraysize(AXES); axis++) {
        if (AXES[axis] == from->axis) return pad_event(EVENT_PAD_AXIS, from->which, axis, value);
    }
    return (Event){0};
}

Event gamepads_read(const SDL_Event *from) {
    switch (from->type) {
    case SDL_CONTROLLERDEVICEADDED: return plug(from->cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED: return unplug(from->cdevice.which);
    case SDL_CONTROLLERBUTTONDOWN: return button_event(EVENT_PAD_DOWN, &from->cbutton);
    case SDL_CONTROLLERBUTTONUP: return button_event(EVENT_PAD_UP, &from->cbutton);
    case SDL_CONTROLLERAXISMOTION: return axis_event(&from->caxis);
    default: return (Event){0};
    }
}

void gamepads_close(void) {
    for (int index = 0; index < MAX_PADS; index++) {
        if (pads[index]) SDL_GameControllerClose(pads[index]);
        pads[index] = NULL;
    }
}

void gamepad_rumble(int index, float strength, int duration_ms) {
    Uint16 power = (Uint16)(strength * SDL_MAX_UINT16);
    if (pads[index]) SDL_GameControllerRumble(pads[index], power, power / 2, (Uint32)duration_ms);
}
