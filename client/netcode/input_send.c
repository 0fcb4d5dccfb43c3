#include "netcode/input_send.h"

#include <string.h>

/* After this many snapshots that acknowledge nothing new, it is an outage and not lateness. */
enum { MAX_UNCHANGED = 2 };
enum { ROUND_TRIP_SMOOTHING = 16 };

void input_send_start(InputSender *sender, const ClockSync *clocks, Micros now) {
    input_log_start(&sender->log, clock_sync_input_time(clocks, now).tick - 1);
    for (int seat = 0; seat < MAX_SEATS; seat++) sender->controls[seat].tapped = (Input){0};
    sender->feedback = (InputFeedback){0};
}

static void count_late_inputs(InputFeedback *feedback, const SnapshotHeader *header,
                              ClientStats *stats) {
    uint8_t late = (uint8_t)(header->late_inputs - feedback->late_inputs);
    stats->late_inputs += late;
    stats->inputs += feedback->has_heard ? header->tick - feedback->tick : late;
    feedback->has_heard = true;
    feedback->tick = header->tick;
    feedback->late_inputs = header->late_inputs;
}

static void measure_round_trip(Micros *round_trip, const ClockSync *clocks, Micros made_at,
                               Micros last_update, Micros now) {
    /* On average the input waited half a tick at the server, and the answer half an update here.
     * Neither wait is the network's. */
    Micros waited = (clock_sync_tick_length(clocks) + now - last_update) / 2;
    Micros sample = now - made_at - waited;
    if (sample < 0) sample = 0;
    if (clocks->needed_lead.samples == 0) *round_trip = sample;
    *round_trip += (sample - *round_trip) / ROUND_TRIP_SMOOTHING;
}

bool input_send_take_ack(InputSender *sender, const SnapshotHeader *header, ClockSync *clocks,
                         ClientStats *stats, Micros last_update, Micros now) {
    if (!header->has_heard) return false;
    count_late_inputs(&sender->feedback, header, stats);
    const LoggedTick *acknowledged = input_log_find(&sender->log, header->newest_input);
    if (header->epoch != sender->log.epoch || !acknowledged) return false;

    bool is_new = tick_diff(header->newest_input, sender->log.acknowledged) > 0;
    if (is_new) {
        sender->log.acknowledged = header->newest_input;
        sender->feedback.unchanged = 0;
        measure_round_trip(&stats->round_trip, clocks, acknowledged->made_at, last_update, now);
    } else if (++sender->feedback.unchanged > MAX_UNCHANGED) {
        return false;
    }
    /* The newest input that the server held when it played a tick tells how early inputs arrive. */
    Micros tick_length = clock_sync_tick_length(clocks);
    Micros margin = tick_diff(header->newest_input, header->tick) * tick_length + tick_length / 2;
    clock_sync_see_margin(clocks, acknowledged->lead, margin, now);
    stats->input_margin = margin;
    return is_new;
}

static void send_packet(const InputLog *log, const SnapshotReceiver *receiver,
                        const ServerConnection *connection) {
    InputPacket packet = {
        .snapshot_tick = snapshots_newest(&receiver->snapshots)->frame.tick,
        .snapshots_received = receiver->received_count,
    };
    memcpy(packet.has_seat, connection->seats->in_use, sizeof packet.has_seat);
    input_log_fill_packet(log, &packet);
    uint8_t bytes[INPUTS_MAX_BYTES];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes),
                                     server_connection_protocol(connection));
    input_packet_code(&stream, &packet, 0);
    transport_send(connection->transport, connection->peer, CHANNEL_UNRELIABLE, bytes,
                   stream_size(&stream));
}

void input_send_due(InputSender *sender, const ClockSync *clocks, const SnapshotReceiver *receiver,
                    const ServerConnection *connection, Micros now) {
    InputLog *log = &sender->log;
    Tick due = clock_sync_input_time(clocks, now).tick;
    if (due == log->newest) return;
    /* The input clock has jumped back, so the inputs for the ticks ahead of it are made again. */
    if (tick_diff(due, log->newest) < 0) input_log_rewind(log, due - 1, sender->controls);
    input_log_extend(log, due, sender->controls, clocks->lead, now);
    send_packet(log, receiver, connection);
}
