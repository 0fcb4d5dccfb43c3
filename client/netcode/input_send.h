/* input_send.h: makes one input for each tick, sends it, and learns how early it arrived.
 *
 * Inputs go over the unreliable channel, where a lost packet holds up no later one. Each packet
 * repeats the inputs that the server has not acknowledged, so the next packet makes up for a lost
 * one. */
#pragma once

#include "netcode/client_stats.h"
#include "netcode/clock_sync.h"
#include "netcode/connection.h"
#include "netcode/input_log.h"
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
    InputFeedback feedback;
} InputSender;

/* For a new stage, once the clocks have started. Keys that are held stay held. */
void input_send_start(InputSender *sender, const ClockSync *clocks, Micros now);

/* Reads a snapshot's acknowledgement, and tells clock sync by what margin the input was in time.
 * Returns true if it also measured stats->round_trip. `last_update` is when the transport was read
 * before `now`. */
bool input_send_take_ack(InputSender *sender, const SnapshotHeader *header, ClockSync *clocks,
                         ClientStats *stats, Micros last_update, Micros now);

/* Logs the inputs that the input clock has reached and, if there are any, sends a packet. The
 * packet also acknowledges the receiver's newest snapshot, which becomes a baseline. */
void input_send_due(InputSender *sender, const ClockSync *clocks, const SnapshotReceiver *receiver,
                    const ServerConnection *connection, Micros now);
