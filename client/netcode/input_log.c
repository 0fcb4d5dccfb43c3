#include "netcode/input_log.h"

void controls_set(Controls *controls, Input input) {
    input.move = (int8_t)int_clamp(input.move, -MOVE_FULL, MOVE_FULL);
    input.buttons &= BUTTON_ALL;
    controls->tapped.buttons |= (uint8_t)(input.buttons & ~controls->held.buttons);
    if (input.move != 0 && int_sign(input.move) != int_sign(controls->held.move))
        controls->tapped.move = input.move;
    controls->held = input;
}

/* A button that was let go and pressed again within a tick is up for this tick and down the next.
 */
static Input controls_take(Controls *controls, Input before) {
    uint8_t again = controls->tapped.buttons & before.buttons;
    Input input = controls->held;
    if (input.move == 0) input.move = controls->tapped.move;
    input.buttons = (uint8_t)((input.buttons | controls->tapped.buttons) & ~again);
    controls->tapped = (Input){.buttons = again};
    return input;
}

void input_log_start(InputLog *log, Tick tick) {
    *log = (InputLog){
        .newest = tick, .acknowledged = tick, .last_change = tick + 1, .oldest = tick + 1};
}

/* The server forgets the ticks that are taken back, so a press that began in one is still to come.
 */
static void return_presses(const InputLog *log, Tick tick, Controls controls[MAX_SEATS]) {
    for (Tick at = tick + 1; tick_diff(log->newest, at) >= 0; at++) {
        const LoggedTick *logged = input_log_find(log, at), *before = input_log_find(log, at - 1);
        for (int seat = 0; logged && seat < MAX_SEATS; seat++) {
            Controls again = {.held = before ? before->inputs[seat] : (Input){0},
                              .tapped = controls[seat].tapped};
            controls_set(&again, logged->inputs[seat]);
            controls[seat].tapped = again.tapped;
        }
    }
}

void input_log_rewind(InputLog *log, Tick tick, Controls controls[MAX_SEATS]) {
    return_presses(log, tick, controls);
    log->newest = log->acknowledged = tick;
    log->last_change = log->oldest = tick + 1;
    log->epoch = (uint8_t)((log->epoch + 1) % EPOCH_COUNT);
}

bool input_log_extend(InputLog *log, Tick tick, Controls controls[MAX_SEATS], Micros lead,
                      Micros now) {
    if (tick_diff(tick, log->newest) > INPUT_LOG_TICKS) log->newest = tick - INPUT_LOG_TICKS;
    while (tick_diff(tick, log->newest) > 0) {
        const LoggedTick *before = &log->ticks[log->newest++ % INPUT_LOG_TICKS];
        LoggedTick made = {.made_at = now, .lead = lead};
        /* After a stall, the missed ticks will probably reach the server too late. They repeat the
         * input before, and new presses go into the last tick. */
        for (int seat = 0; seat < MAX_SEATS; seat++)
            made.inputs[seat] = log->newest == tick
                                    ? controls_take(&controls[seat], before->inputs[seat])
                                    : before->inputs[seat];
        for (int seat = 0; seat < MAX_SEATS; seat++)
            if (!input_equal(made.inputs[seat], before->inputs[seat])) log->last_change = tick;
        log->ticks[log->newest % INPUT_LOG_TICKS] = made;
    }
    if (tick_diff(log->newest, log->oldest) >= INPUT_LOG_TICKS)
        log->oldest = log->newest - INPUT_LOG_TICKS + 1;
    return log->last_change == tick;
}

bool input_log_may_go_early(const InputLog *log, const Controls controls[MAX_SEATS]) {
    bool has_press = false;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Controls copy = controls[seat];
        Input before = input_log_input(log, log->newest, seat), next = controls_take(&copy, before);
        bool turns = int_sign(next.move) != int_sign(before.move);
        bool steps = next.buttons & ~before.buttons & (BUTTON_DASH | BUTTON_BACKSTEP);
        if (steps && !(turns && next.move != 0)) return false;
        has_press |= turns || next.buttons != before.buttons;
    }
    return has_press;
}

const LoggedTick *input_log_find(const InputLog *log, Tick tick) {
    bool known = tick_diff(tick, log->oldest) >= 0 && tick_diff(log->newest, tick) >= 0;
    return known ? &log->ticks[tick % INPUT_LOG_TICKS] : NULL;
}

Input input_log_input(const InputLog *log, Tick tick, int32_t seat) {
    return log->ticks[tick % INPUT_LOG_TICKS].inputs[seat];
}

void input_log_fill_packet(const InputLog *log, InputPacket *packet) {
    packet->epoch = log->epoch;
    packet->newest_tick = log->newest;
    packet->count = int_clamp(tick_diff(log->newest, log->acknowledged), 1, INPUTS_MAX_TICKS);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        for (int32_t i = 0; i < packet->count; i++)
            packet->inputs[seat][i] =
                input_log_input(log, tick_add(log->newest, i + 1 - packet->count), seat);
}
