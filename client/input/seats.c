#include "input/seats.h"

#include "sim/fixed.h"

#include <math.h>
#include <string.h>

/* Full speed comes early, so that a stick held on a diagonal does not slow the walk. */
static const float STICK_DEAD_ZONE = 0.22F, STICK_FULL = 0.7F, STICK_DROP = 0.75F;

Seats seats_create(void) {
    Seats seats = {0};
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) seats_remove(&seats, seat);
    seats_add(&seats, 0, NO_DEVICE);
    return seats;
}

void seats_add(Seats *seats, int32_t seat, Device device) {
    seats->in_use[seat] = true;
    seats->devices[seat] = device;
}

void seats_remove(Seats *seats, int32_t seat) {
    seats->in_use[seat] = false;
    seats->devices[seat] = NO_DEVICE;
}

int32_t seats_count(const Seats *seats) {
    int32_t count = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) count += seats->in_use[seat];
    return count;
}

int32_t seats_find(const Seats *seats, Device device) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (seats->in_use[seat] && seats->devices[seat] == device) return seat;
    }
    return NO_SEAT;
}

int32_t seats_first(const Seats *seats) {
    int32_t seat = 0;
    while (seat < MAX_SEATS - 1 && !seats->in_use[seat]) seat++;
    return seat;
}

void seats_release_all(Seats *seats) {
    memset(seats->keys_down, 0, sizeof seats->keys_down);
    memset(seats->pads, 0, sizeof seats->pads);
    seats->thumbs = (Thumbs){0};
}

static Device key_owner(const Seats *seats, const Bindings *bindings, Control key) {
    Intent intent;
    bool taken = seats_find(seats, DEVICE_SECOND_KEYS) != NO_SEAT &&
                 bindings_find(bindings, SCHEME_SECOND_KEYS, key, &intent);
    return taken ? DEVICE_SECOND_KEYS : DEVICE_KEYS;
}

static bool device_holds(const Seats *seats, const Bindings *bindings, Device device,
                         Intent intent) {
    if (device == DEVICE_KEYS && (thumbs_input(&seats->thumbs).held & intent_bit(intent)))
        return true;
    Scheme scheme = device_scheme(device);
    for (int place = 0; place < CONTROLS_PER_INTENT; place++) {
        Control control = bindings->controls[scheme][intent][place];
        if (control == NO_CONTROL) continue;
        if (scheme == SCHEME_PAD
                ? seats->pads[device - DEVICE_FIRST_PAD].down[control]
                : seats->keys_down[control] && key_owner(seats, bindings, control) == device)
            return true;
    }
    return false;
}

static int stick_move(float x) {
    float tilt = (fabsf(x) - STICK_DEAD_ZONE) / (STICK_FULL - STICK_DEAD_ZONE);
    if (tilt <= 0) return 0;
    int steps = int_min(MOVE_FULL, 1 + (int)(tilt * (MOVE_FULL - 1)));
    return x < 0 ? -steps : steps;
}

Input seats_input(const Seats *seats, const Bindings *bindings, int32_t seat) {
    static const Button BUTTONS[] = {[INTENT_JUMP] = BUTTON_JUMP,
                                     [INTENT_DOWN] = BUTTON_DOWN,
                                     [INTENT_DASH] = BUTTON_DASH,
                                     [INTENT_BACKSTEP] = BUTTON_BACKSTEP};
    Device device = seats->devices[seat];
    if (device == NO_DEVICE) return (Input){0};

    int move = MOVE_FULL * (device_holds(seats, bindings, device, INTENT_RIGHT) -
                            device_holds(seats, bindings, device, INTENT_LEFT));
    unsigned buttons = 0;
    for (Intent intent = INTENT_JUMP; intent <= INTENT_BACKSTEP; intent++) {
        if (device_holds(seats, bindings, device, intent)) buttons |= BUTTONS[intent];
    }
    ThumbInput stick = device == DEVICE_KEYS ? thumbs_input(&seats->thumbs) : (ThumbInput){0};
    if (device >= DEVICE_FIRST_PAD) {
        stick.x = seats->pads[device - DEVICE_FIRST_PAD].x;
        stick.y = seats->pads[device - DEVICE_FIRST_PAD].y;
    }
    if (move == 0) move = stick_move(stick.x);
    if (stick.y > STICK_DROP) buttons |= BUTTON_DOWN;
    return (Input){.move = (int8_t)move, .buttons = (uint8_t)buttons};
}

bool seats_is_held(const Seats *seats, const Bindings *bindings, Intent intent) {
    for (Device device = 0; device < DEVICE_COUNT; device++) {
        if (device_holds(seats, bindings, device, intent)) return true;
    }
    return false;
}

static void set_down(Seats *seats, Signal signal, bool down) {
    if (signal.device >= DEVICE_FIRST_PAD) {
        seats->pads[signal.device - DEVICE_FIRST_PAD].down[signal.control] = down;
    } else {
        seats->keys_down[signal.control] = down;
    }
}

static int32_t take_waiting_seat(Seats *seats, Device device) {
    int32_t seat = seats_find(seats, NO_DEVICE);
    if (seat != NO_SEAT) seats->devices[seat] = device;
    return seat;
}

static SeatEvent press(Seats *seats, const Bindings *bindings, Signal signal) {
    set_down(seats, signal, true);
    Device device = signal.device;
    if (device == DEVICE_KEYS) device = key_owner(seats, bindings, signal.control);
    SeatEvent event = {.seat = seats_find(seats, device), .device = device};
    Intent intent;
    if (!bindings_find(bindings, device_scheme(device), signal.control, &intent)) return event;

    if (event.seat == NO_SEAT && intent_moves_body(intent))
        event.seat = take_waiting_seat(seats, device);
    bool asks = intent == INTENT_JUMP || (intent == INTENT_MENU && device >= DEVICE_FIRST_PAD);
    event.wants_seat = asks && event.seat == NO_SEAT && seats_count(seats) < MAX_SEATS &&
                       seats_find(seats, NO_DEVICE) == NO_SEAT;
    if (!event.wants_seat) event.pressed = intent_bit(intent);
    return event;
}

static void tilt(Seats *seats, Signal signal) {
    seats->pads[signal.device - DEVICE_FIRST_PAD].x = signal.x;
    seats->pads[signal.device - DEVICE_FIRST_PAD].y = signal.y;
    /* A worn stick drifts, so it takes a firm tilt to claim a seat. */
    if (fabsf(signal.x) >= STICK_FULL && seats_find(seats, signal.device) == NO_SEAT)
        take_waiting_seat(seats, signal.device);
}

static void unplug(Seats *seats, Device device) {
    memset(&seats->pads[device - DEVICE_FIRST_PAD], 0, sizeof *seats->pads);
    int32_t seat = seats_find(seats, device);
    if (seat != NO_SEAT) seats->devices[seat] = NO_DEVICE;
}

SeatEvent seats_handle(Seats *seats, const Bindings *bindings, Signal signal) {
    switch (signal.kind) {
    case SIGNAL_PRESS: return press(seats, bindings, signal);
    case SIGNAL_RELEASE: set_down(seats, signal, false); break;
    case SIGNAL_STICK: tilt(seats, signal); break;
    case SIGNAL_UNPLUGGED: unplug(seats, signal.device); break;
    case SIGNAL_FOCUS_LOST: seats_release_all(seats); break;
    case SIGNAL_PLUGGED:
    case SIGNAL_NONE: break;
    }
    return (SeatEvent){.seat = NO_SEAT, .device = signal.device};
}

SeatEvent seats_touch(Seats *seats, const Event *event, WindowSize window, bool steers) {
    SeatEvent meant = {.pressed = thumbs_handle(&seats->thumbs, event, window, steers),
                       .seat = seats_find(seats, DEVICE_KEYS),
                       .device = DEVICE_KEYS};
    IntentSet held = thumbs_input(&seats->thumbs).held;
    if (meant.seat == NO_SEAT && (held || thumbs_stick(&seats->thumbs)))
        meant.seat = take_waiting_seat(seats, DEVICE_KEYS);
    meant.wants_seat =
        meant.seat == NO_SEAT && (held & intent_bit(INTENT_JUMP)) && seats_count(seats) < MAX_SEATS;
    return meant;
}
