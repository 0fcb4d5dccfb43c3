#include "netcode/input_send.h"

#include "netcode/reconcile.h"

#include <string.h>

/* With no word from the server for this long, predicting on would only add to the correction. */
#define BLIND_LIMIT (500 * MILLISECOND)

/* After this many snapshots that acknowledge nothing new, it is an outage and not lateness. */
enum { MAX_UNCHANGED = 2, ROUND_TRIP_SMOOTHING = 16 };

static void count_late_inputs(Client *client, const SnapshotHeader *header) {
    InputFeedback *feedback = &client->feedback;
    uint8_t late = (uint8_t)(header->late_inputs - feedback->late_inputs);
    client->stats.late_inputs += late;
    client->stats.inputs += feedback->has_heard ? header->tick - feedback->tick : late;
    feedback->has_heard = true;
    feedback->tick = header->tick;
    feedback->late_inputs = header->late_inputs;
}

static void measure_round_trip(Client *client, const LoggedTick *answered) {
    /* On average the input waited half a tick for the server, and the answer half an update for us.
     */
    Micros waited =
        (clock_sync_tick_length(&client->clocks) + client->now - client->last_update) / 2;
    Micros sample = client->now - answered->made_at - waited;
    if (sample < 0) sample = 0;
    Micros *round_trip = &client->stats.round_trip;
    if (client->clocks.needed_lead.samples == 0) *round_trip = sample;
    *round_trip += (sample - *round_trip) / ROUND_TRIP_SMOOTHING;
    client->round_trip_guess = *round_trip;
}

/* The newest input that the server held when it played a tick tells how early inputs arrive. */
static void learn_from_feedback(Client *client, const SnapshotHeader *header) {
    if (!header->has_heard) return;
    count_late_inputs(client, header);
    const LoggedTick *answered = input_log_find(&client->log, header->newest_input);
    if (header->epoch != client->log.epoch || !answered) return;

    if (tick_diff(header->newest_input, client->log.acknowledged) > 0) {
        client->log.acknowledged = header->newest_input;
        client->feedback.unchanged = 0;
        measure_round_trip(client, answered);
    } else if (++client->feedback.unchanged > MAX_UNCHANGED) {
        return;
    }
    Micros tick_length = clock_sync_tick_length(&client->clocks);
    Micros margin = tick_diff(header->newest_input, header->tick) * tick_length + tick_length / 2;
    clock_sync_see_margin(&client->clocks, answered->lead, margin, client->now);
    client->stats.input_margin = margin;
}

static void send_inputs(Client *client) {
    InputPacket packet = {
        .snapshot_tick = snapshots_newest(&client->snapshots)->frame.tick,
        .snapshots_received = client->snapshots_received,
    };
    memcpy(packet.has_seat, client->seat_in_use, sizeof packet.has_seat);
    input_log_fill_packet(&client->log, &packet);
    uint8_t bytes[INPUTS_MAX_BYTES];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), client_protocol(client));
    input_packet_code(&stream, &packet, 0);
    transport_send(client->transport, client->peer, CHANNEL_UNRELIABLE, bytes,
                   stream_size(&stream));
}

static void make_due_inputs(Client *client) {
    Tick due = clock_sync_input_time(&client->clocks, client->now).tick;
    if (due == client->log.newest) return;
    if (tick_diff(due, client->log.newest) < 0) input_log_rewind(&client->log, due - 1);
    input_log_extend(&client->log, due, client->controls, client->clocks.lead, client->now);
    send_inputs(client);
}

void play_update(Client *client) {
    if (!client_is_in_play(client) || client->snapshots.count == 0) return;
    if (client->has_fresh_snapshot) {
        clock_sync_see_snapshot(&client->clocks, client->fresh_header.tick, client->now);
        learn_from_feedback(client, &client->fresh_header);
    }
    clock_sync_advance(&client->clocks, client->now);
    make_due_inputs(client);
    if (client->now - client->last_snapshot_at < BLIND_LIMIT)
        prediction_run(&client->prediction, client->log.newest, &client->log, &client->confirmed);
    if (client->has_fresh_snapshot) reconcile(client);
    client->has_fresh_snapshot = false;
}
