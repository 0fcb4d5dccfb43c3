#include "host/input_buffer.h"

enum { MAX_OWED_PRESSES = 3 };
_Static_assert(BUTTON_ALL == (1 << BUTTON_KINDS) - 1, "each button has a count");
_Static_assert(INPUT_MAX_LEAD_TICKS + INPUT_MAX_LATE_TICKS < INPUT_RING, "the window fits");

void input_buffer_reset(InputBuffer *buffer, Tick played) {
    *buffer = (InputBuffer){.newest = played, .counted = played, .played = played};
}

void input_buffer_put(InputBuffer *buffer, Tick tick, Input input) {
    if (tick_diff(tick, buffer->newest) <= 0) return;
    if (tick_diff(tick, buffer->played) > INPUT_MAX_LEAD_TICKS) return;
    Input held = input_buffer_held(buffer);
    while (++buffer->newest != tick) buffer->ring[buffer->newest % INPUT_RING] = held;
    buffer->ring[tick % INPUT_RING] = input;
}

Input input_buffer_held(const InputBuffer *buffer) {
    return buffer->ring[buffer->newest % INPUT_RING];
}

bool input_buffer_has_missed(const InputBuffer *buffer, Tick tick) {
    return tick_diff(tick, buffer->newest) > 0 && tick_diff(tick, buffer->played) <= 0;
}

void input_buffer_take_back(InputBuffer *buffer) {
    if (tick_diff(buffer->newest, buffer->played) > 0) buffer->newest = buffer->played;
}

void input_buffer_rewind(InputBuffer *buffer, Tick tick) {
    if (tick_diff(buffer->played, tick) > INPUT_MAX_LATE_TICKS)
        tick = tick_add(buffer->played, -INPUT_MAX_LATE_TICKS);
    if (tick_diff(buffer->newest, tick) > 0) buffer->newest = tick;
    if (tick_diff(buffer->counted, tick) > 0) buffer->counted = tick;
}

static void count_presses(InputBuffer *buffer, Input input) {
    unsigned pressed = input.buttons & ~(unsigned)buffer->last_counted.buttons;
    for (unsigned i = 0; i < BUTTON_KINDS; i++)
        if (pressed >> i & 1 && buffer->owed_presses[i] < MAX_OWED_PRESSES)
            buffer->owed_presses[i]++;
    if (input.move != 0 && int_sign(input.move) != int_sign(buffer->last_counted.move))
        buffer->owed_move = input.move;
    buffer->last_counted = input;
}

/* Each press is counted once when it arrives, and a button goes down only by using up one of
 * those. So a late press still acts, and none acts twice. */
static uint8_t settle_buttons(InputBuffer *buffer, unsigned wanted) {
    unsigned was_down = buffer->last_played.buttons;
    unsigned down = wanted & was_down;
    for (unsigned i = 0; i < BUTTON_KINDS; i++) {
        unsigned button = 1U << i;
        if (buffer->owed_presses[i] == 0) continue;
        if (was_down & button) {
            down &= ~button;
        } else {
            down |= button;
            buffer->owed_presses[i]--;
        }
    }
    return (uint8_t)down;
}

/* After a long silence the player lets go of everything, and inputs that old are not taken. */
static void close_stale_tick(InputBuffer *buffer) {
    if (tick_diff(buffer->played, buffer->newest) <= INPUT_MAX_LATE_TICKS) return;
    buffer->counted = ++buffer->newest;
    buffer->ring[buffer->newest % INPUT_RING] = buffer->last_counted = (Input){0};
}

Input input_buffer_play(InputBuffer *buffer) {
    buffer->played++;
    while (buffer->counted != buffer->newest && buffer->counted != buffer->played)
        count_presses(buffer, buffer->ring[++buffer->counted % INPUT_RING]);
    close_stale_tick(buffer);

    Input input = buffer->last_counted;
    if (input.move == 0) input.move = buffer->owed_move;
    buffer->owed_move = 0;
    input.buttons = settle_buttons(buffer, input.buttons);
    buffer->last_played = input;
    return input;
}

void input_buffer_peek(const InputBuffer *buffer, Upcoming *upcoming) {
    upcoming->count = int_clamp(tick_diff(buffer->newest, buffer->played), 0, UPCOMING_MAX_TICKS);
    for (int32_t i = 0; i < upcoming->count; i++)
        upcoming->inputs[i] = buffer->ring[tick_add(buffer->played, i + 1) % INPUT_RING];
}
