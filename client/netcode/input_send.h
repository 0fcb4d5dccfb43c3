/* input_send.h: makes one input for each tick, sends them, and learns how early they arrived.
 *
 * Inputs go over the unreliable channel, where a lost packet holds up no later one. Each packet
 * repeats the inputs that the server has not acknowledged, so the next packet makes up for a lost
 * one. A version 1 server needs a packet every tick; for later ones input_pace.h picks the ticks.
 *
 * A press does not wait for the next tick: that tick's input is made and sent on the spot. It acts
 * no sooner, but the server and the other players know of it sooner. The price is that a second
 * change within the same tick goes into the tick after. */
#pragma once

#include "netcode/client_stats.h"
#include "netcode/clock_sync.h"
#include "netcode/connection.h"
#include "netcode/input_log.h"
#include "netcode/input_pace.h"
#include "netcode/snapshot_receive.h"

/* What the last snapshot said about our inputs. */
typedef struct {
    bool has_heard;
    Tick tick;
    uint8_t late_inputs;
    int32_t unchanged; /* snapshots in a row that acknowledged nothing new */
} InputFeedback;

typedef struct {
    Controls controls[MAX_SEATS];
    InputLog log;
    Tick reached; /* by the input clock; the log may be one tick further */
    InputFeedback feedback;
    bool is_sparse; /* the server does not need a packet every tick */
    InputPace pace;
    uint8_t sequence;
} InputSender;

/* For a new stage, once the clocks have started. Keys that are held stay held. */
void input_send_start(InputSender *sender, const ClockSync *clocks, uint32_t protocol, Micros now);

/* Reads a snapshot's acknowledgement, and tells clock sync by what margin the input was in time.
 * Returns true if it also measured stats->round_trip. `last_update` is when the transport was read
 * before `now`. */
bool input_send_take_ack(InputSender *sender, const SnapshotHeader *header, ClockSync *clocks,
                         ClientStats *stats, Micros last_update, Micros now);

/* Logs the inputs that the input clock has reached and, if one is due, sends a packet. The
 * packet also acknowledges the receiver's newest snapshot, which becomes a baseline. */
void input_send_due(InputSender *sender, const ClockSync *clocks, SnapshotReceiver *receiver,
                    const ServerConnection *connection, ClientStats *stats, Micros now);

/* When input_send_due next has work to do. */
Micros input_send_next_due(const InputSender *sender, const ClockSync *clocks);
