/* seats.h: which device plays which seat, and what each seat is holding.
 *
 * A seat in use may have no device: at the start, or after its pad was unplugged. The next free
 * device that is played takes it. When no seat waits, a free device asks to join by jumping. */
#pragma once

#include "input/devices.h"
#include "input/thumbs.h"
#include "sim/input.h"
#include "wire/protocol.h"

typedef struct {
    bool in_use[MAX_SEATS];
    Device devices[MAX_SEATS];
    bool keys_down[KEY_COUNT];
    struct {
        bool down[PAD_CONTROL_COUNT];
        float x, y;
    } pads[MAX_PADS];
    Thumbs thumbs; /* they play the same seat as the keyboard */
} Seats;

/* What a signal meant, beyond changing what is held. */
typedef struct {
    IntentSet pressed;
    int32_t seat; /* that the device plays, or NO_SEAT */
    Device device;
    bool wants_seat; /* answer with seats_add */
} SeatEvent;

/* The first seat is in use, and waits for a device. */
Seats seats_create(void);

void seats_add(Seats *seats, int32_t seat, Device device);
void seats_remove(Seats *seats, int32_t seat);
int32_t seats_count(const Seats *seats);
int32_t seats_find(const Seats *seats, Device device);
int32_t seats_first(const Seats *seats);

SeatEvent seats_handle(Seats *seats, const Bindings *bindings, Signal signal);

/* For a finger's event: see thumbs_handle. */
SeatEvent seats_touch(Seats *seats, const Event *event, WindowSize window, bool steers);

/* For when a menu or the chat takes over. What is still held must be pressed anew. */
void seats_release_all(Seats *seats);

Input seats_input(const Seats *seats, const Bindings *bindings, int32_t seat);

/* On any device, with a seat or not. */
bool seats_is_held(const Seats *seats, const Bindings *bindings, Intent intent);
