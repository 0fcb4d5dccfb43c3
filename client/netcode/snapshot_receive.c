#include "netcode/snapshot_receive.h"

#include "netcode/reconcile.h"

#include <string.h>

#define MAX_ROUND_TRIP_GUESS (2 * SECOND)

static void start(Client *client, Tick tick) {
    ConfirmedState *confirmed = &client->confirmed;
    const MatchAssets *assets = &confirmed->assets;
    if (client->download.assets.bytes) confirmed_change_assets(confirmed, &client->download.assets);
    client->download.state = DOWNLOAD_IN_PLAY;

    Micros guess = client->now - client->asked_at;
    if (guess > client->round_trip_guess) guess = client->round_trip_guess;
    if (guess > MAX_ROUND_TRIP_GUESS) guess = MAX_ROUND_TRIP_GUESS;
    clock_sync_start(&client->clocks, assets->tuning.tick_rate, assets->cadence.interval_ticks,
                     tick, guess, client->now);
    input_log_start(&client->log, clock_sync_input_time(&client->clocks, client->now).tick - 1);
    for (int seat = 0; seat < MAX_SEATS; seat++) client->controls[seat].tapped = (Input){0};
    client->feedback = (InputFeedback){0};
    client->snapshots_received = 0;
    snapshots_clear(&client->snapshots);
    reconcile_start(client, tick);
}

static void on_first_good_snapshot(Client *client) {
    const MatchAssets *assets = &client->confirmed.assets;
    client->state = CLIENT_PLAYING;
    client->give_up_at = NEVER;
    replay_begin(&client->replay, assets, client->config.replays);
}

void play_stop(Client *client) {
    client->has_fresh_snapshot = false;
    replay_end(&client->replay);
}

static void count_snapshot(Client *client, SnapshotResult result, Tick tick, Tick newest_before) {
    ClientStats *stats = &client->stats;
    stats->snapshots++;
    client->snapshots_received++;
    int32_t frames =
        tick_diff(tick, newest_before) / client->confirmed.assets.cadence.interval_ticks;
    if (result == SNAPSHOT_NEWEST && frames > 1) stats->snapshots_lost += (uint64_t)frames - 1;
    if (result == SNAPSHOT_OVERTAKEN && stats->snapshots_lost > 0) stats->snapshots_lost--;
    stats->input_margin_sum += stats->input_margin;
}

static void read_snapshot(Client *client, Stream *stream) {
    bool has_snapshots = client_is_in_play(client) && client->snapshots.count > 0;
    Tick newest = has_snapshots ? snapshots_newest(&client->snapshots)->frame.tick
                                : client->download.offer.tick;
    SnapshotHeader header = {0};
    stream->version = client_protocol(client);
    snapshot_header_code(stream, &header, newest);
    client->stats.malformed += stream->failed;
    if (stream->failed || tick_diff(header.tick, client->download.offer.tick) <= 0) return;
    if (!has_snapshots) {
        start(client, header.tick);
        newest = header.tick;
    }

    SnapshotResult result = snapshots_read(&client->snapshots, stream, &header,
                                           &client->confirmed.assets, client->predicts);
    client->stats.malformed += result == SNAPSHOT_MALFORMED;
    if (result == SNAPSHOT_MALFORMED || result == SNAPSHOT_USELESS) return;
    if (!has_snapshots) on_first_good_snapshot(client);
    count_snapshot(client, result, header.tick, newest);
    if (result != SNAPSHOT_NEWEST) return;
    client->has_fresh_snapshot = true;
    client->fresh_header = header;
    client->last_snapshot_at = client->now;
    replay_add_frame(&client->replay, &snapshots_newest(&client->snapshots)->frame,
                     &client->confirmed.scoreboard);
}

void snapshot_receive(Client *client, const uint8_t *packet, size_t size) {
    if (size == 0 || (client->download.state != DOWNLOAD_READY && !client_is_in_play(client)))
        return;
    Stream stream = stream_reader(packet, size);
    if (packet[0] == PACKET_SNAPSHOT_PART) {
        PartResult result = parts_collect(&client->parts, packet, size, &stream);
        client->stats.malformed += result == PART_MALFORMED;
        if (result == PART_COMPLETES) read_snapshot(client, &stream);
    } else if (packet[0] == PACKET_SNAPSHOT) {
        read_snapshot(client, &stream);
    }
}
