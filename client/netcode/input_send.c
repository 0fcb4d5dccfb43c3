#include "netcode/input_send.h"

#include <string.h>

/* With a packet every tick, a snapshot that acknowledges nothing new shows one to be late. After
 * this many it is an outage. */
enum { MAX_UNCHANGED = 2 };
enum { ROUND_TRIP_SMOOTHING = 16 };

void input_send_start(InputSender *sender, const ClockSync *clocks, uint32_t protocol, Micros now) {
    sender->reached = clock_sync_input_time(clocks, now).tick - 1;
    input_log_start(&sender->log, sender->reached);
    for (int seat = 0; seat < MAX_SEATS; seat++) sender->controls[seat].tapped = (Input){0};
    sender->feedback = (InputFeedback){0};
    sender->is_sparse = inputs_are_sparse(protocol);
    sender->pace = (InputPace){0};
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

    Micros tick_length = clock_sync_tick_length(clocks);
    bool is_new = tick_diff(header->newest_input, sender->log.acknowledged) > 0;
    if (is_new) {
        sender->log.acknowledged = header->newest_input;
        sender->feedback.unchanged = 0;
        measure_round_trip(&stats->round_trip, clocks,
                           acknowledged->made_at + header->input_waited * tick_length, last_update,
                           now);
    } else if (sender->is_sparse || ++sender->feedback.unchanged > MAX_UNCHANGED) {
        return false;
    }
    int32_t ticks_early = tick_diff(header->newest_input, header->tick) + header->input_waited;
    Micros margin = ticks_early * tick_length + tick_length / 2;
    clock_sync_see_margin(clocks, acknowledged->lead, margin, header->inputs_lost, now);
    /* A press that went early had more time than the inputs that are made on the tick. */
    stats->input_margin = margin - (acknowledged->lead - clocks->lead);
    return is_new;
}

static void send_packet(InputSender *sender, SnapshotReceiver *receiver,
                        const ServerConnection *connection, Micros tick_length, Micros now) {
    sender->sequence = (uint8_t)((sender->sequence + 1) % SEQUENCE_COUNT);
    InputPacket packet = {.sequence = sender->sequence};
    snapshot_receive_acknowledge(receiver, &packet, tick_length, now);
    memcpy(packet.has_seat, connection->seats->in_use, sizeof packet.has_seat);
    input_log_fill_packet(&sender->log, &packet);
    uint8_t bytes[INPUTS_MAX_BYTES];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes),
                                     server_connection_protocol(connection));
    input_packet_code(&stream, &packet, 0);
    transport_send(connection->transport, connection->peer, CHANNEL_UNRELIABLE, bytes,
                   stream_size(&stream));
}

static bool may_make_early(const InputSender *sender) {
    return sender->is_sparse && sender->log.newest == sender->reached &&
           input_log_may_go_early(&sender->log, sender->controls);
}

static bool make_inputs(InputSender *sender, Tick tick, Micros lead, ClientStats *stats,
                        Micros now) {
    bool has_changed = input_log_extend(&sender->log, tick, sender->controls, lead, now);
    stats->input_changes += has_changed;
    return has_changed;
}

void input_send_due(InputSender *sender, const ClockSync *clocks, SnapshotReceiver *receiver,
                    const ServerConnection *connection, ClientStats *stats, Micros now) {
    InputLog *log = &sender->log;
    Tick due = clock_sync_input_time(clocks, now).tick;
    /* The input clock has jumped back, so the inputs for the ticks ahead of it are made again. */
    if (tick_diff(due, sender->reached) < 0) {
        sender->reached = due - 1;
        input_log_rewind(log, sender->reached, sender->controls);
    }

    Micros tick_length = clock_sync_tick_length(clocks);
    PaceQuestion question = {
        .ticks = int_min(tick_diff(due, sender->reached), PACE_QUIET_TICKS),
        /* While the delay is in doubt, every packet is a sample of it. */
        .must_send = !sender->is_sparse || delay_filter_is_in_doubt(&clocks->needed_lead) ||
                     snapshot_receive_wants_ack(receiver),
        .margin_ticks = (float)clock_sync_wanted_margin(clocks) / (float)tick_length,
    };
    sender->reached = due;
    if (tick_diff(due, log->newest) > 0)
        question.has_changed = make_inputs(sender, due, clocks->lead, stats, now);
    if (may_make_early(sender)) {
        Micros early = clock_sync_when_input_is_due(clocks, due + 1) - now;
        question.has_changed |= make_inputs(sender, due + 1, clocks->lead + early, stats, now);
    }
    question.is_unacknowledged = tick_diff(log->last_change, log->acknowledged) > 0;
    if (input_pace_step(&sender->pace, &question))
        send_packet(sender, receiver, connection, tick_length, now);
}

Micros input_send_next_due(const InputSender *sender, const ClockSync *clocks) {
    return may_make_early(sender) ? clocks->now
                                  : clock_sync_when_input_is_due(clocks, sender->reached + 1);
}
