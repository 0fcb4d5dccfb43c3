/* input_log.h: the local players' inputs by tick, kept to send again and to replay. */
#pragma once

#include "base/micros.h"
#include "wire/packet.h"

enum { INPUT_LOG_TICKS = 256 };

/* What a player holds, and what they pressed since the last tick, so that no quick tap is lost. */
typedef struct {
    Input held;
    Input tapped;
} Controls;

void controls_set(Controls *controls, Input input);

typedef struct {
    Input inputs[MAX_SEATS];
    Micros made_at;
    Micros lead; /* how far ahead of clock sync's steady clock it was made */
} LoggedTick;

typedef struct {
    Tick newest, acknowledged;
    Tick last_change; /* the newest tick whose inputs differ from those before, or the first */
    Tick oldest;      /* the oldest tick of this epoch that is still in the log */
    uint8_t epoch; /* counts rewinds, so that the server can tell a remade input from the old one */
    LoggedTick ticks[INPUT_LOG_TICKS];
} InputLog;

/* The first input will be for the tick after `tick`. */
void input_log_start(InputLog *log, Tick tick);

/* Takes back the inputs after `tick`, in a new epoch. */
void input_log_rewind(InputLog *log, Tick tick, Controls controls[MAX_SEATS]);

/* Makes the inputs up to `tick` from the controls. Returns whether any has changed. */
bool input_log_extend(InputLog *log, Tick tick, Controls controls[MAX_SEATS], Micros lead,
                      Micros now);

/* Whether a button or a side has been pressed or let go since the newest tick was made, so that the
 * next can be made early. A dash or a backstep without a new side holds that off: it fixes the way
 * that the body faces, and the side that belongs to it may come a moment later. */
bool input_log_may_go_early(const InputLog *log, const Controls controls[MAX_SEATS]);

/* NULL unless the tick was made in this epoch. */
const LoggedTick *input_log_find(const InputLog *log, Tick tick);

/* The input to predict `tick` with. Before the log's start, nothing is pressed. */
Input input_log_input(const InputLog *log, Tick tick, int32_t seat);

/* Fills in the epoch and the inputs that the server has not acknowledged. */
void input_log_fill_packet(const InputLog *log, InputPacket *packet);
