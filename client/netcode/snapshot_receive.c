#include "netcode/snapshot_receive.h"

#include <math.h>

/* Room for a body's own size, and for the camera to move until the server hears of it. */
enum { VIEW_MARGIN_TILES = 6 };

void snapshot_receive_start(SnapshotReceiver *receiver) {
    receiver->received_count = receiver->acknowledged_count = 0;
    receiver->lacks_baseline = receiver->has_complained = false;
    receiver->in_view = (Area){0};
    snapshots_clear(&receiver->snapshots);
}

bool snapshot_receive_header(SnapshotReceiver *receiver, const uint8_t *packet, size_t size,
                             uint32_t protocol, Tick near_tick, IncomingSnapshot *incoming,
                             ClientStats *stats) {
    if (size == 0) return false;
    *incoming = (IncomingSnapshot){.body = stream_reader(packet, size)};
    if (packet[0] == PACKET_SNAPSHOT_PART) {
        PartResult result = parts_collect(&receiver->parts, packet, size, &incoming->body);
        stats->malformed += result == PART_MALFORMED;
        if (result != PART_COMPLETES) return false;
    } else if (packet[0] != PACKET_SNAPSHOT) {
        return false;
    }
    incoming->body.version = protocol;
    snapshot_header_code(&incoming->body, &incoming->header, near_tick);
    stats->malformed += incoming->body.failed;
    return !incoming->body.failed;
}

/* A gap counts as loss at once, but for the frames that the server says it has skipped. A snapshot
 * that turns up later is taken off that count again. */
static void count_snapshot(ClientStats *stats, SnapshotResult result, int32_t frames_on,
                           int32_t skipped) {
    stats->snapshots++;
    uint64_t explained = 1 + (uint64_t)skipped;
    if (result == SNAPSHOT_OVERTAKEN)
        stats->snapshots_lost -=
            explained < stats->snapshots_lost ? explained : stats->snapshots_lost;
    else if ((uint64_t)frames_on > explained)
        stats->snapshots_lost += (uint64_t)frames_on - explained;
    stats->input_margin_sum += stats->input_margin;
}

SnapshotResult snapshot_receive_body(SnapshotReceiver *receiver, IncomingSnapshot *incoming,
                                     const MatchAssets *assets, bool wants_exact,
                                     ClientStats *stats, Micros now) {
    Snapshots *snapshots = &receiver->snapshots;
    const SnapshotHeader *header = &incoming->header;
    Tick newest = snapshots->count > 0 ? snapshots_newest(snapshots)->frame.tick : header->tick;
    SnapshotResult result = snapshots_read(snapshots, &incoming->body, header, assets, wants_exact);
    stats->malformed += result == SNAPSHOT_MALFORMED;
    if (result == SNAPSHOT_LACKS_BASELINE && tick_diff(header->tick, newest) > 0) {
        receiver->lacks_baseline = true;
        receiver->has_complained = false;
    }
    if (result != SNAPSHOT_NEWEST && result != SNAPSHOT_OVERTAKEN) return result;

    receiver->received_count++;
    count_snapshot(stats, result, tick_diff(header->tick, newest) / assets->cadence.interval_ticks,
                   header->skipped);
    if (result == SNAPSHOT_NEWEST) {
        receiver->has_fresh = true;
        receiver->lacks_baseline = false;
        receiver->newest_header = *header;
        receiver->newest_came_at = now;
    }
    return result;
}

bool snapshot_receive_wants_ack(const SnapshotReceiver *receiver) {
    if (receiver->lacks_baseline) return !receiver->has_complained;
    /* No acknowledgement can make a baseline newer than the snapshot before. */
    const SnapshotHeader *header = &receiver->newest_header;
    if (header->baseline_age == 1 + header->skipped) return false;
    return (uint8_t)(receiver->received_count - receiver->acknowledged_count) >= 2;
}

static int32_t tile_at(float pixels, const Tuning *tuning) {
    float tiles = floorf(pixels * FIXED_ONE / (float)tuning->tile_size);
    return (int32_t)fminf(fmaxf(tiles, -VIEW_MARGIN_TILES), TILEMAP_MAX_SIDE);
}

void snapshot_receive_set_view(SnapshotReceiver *receiver, const MatchAssets *assets,
                               Viewport view) {
    if (!(view.width > 0 && view.height > 0)) return;
    const Tuning *tuning = &assets->tuning;
    const TileMap *map = &assets->stage.map;
    int32_t left = tile_at(view.x, tuning), top = tile_at(view.y, tuning);
    Area area = {left - VIEW_MARGIN_TILES, top - VIEW_MARGIN_TILES,
                 tile_at(view.x + view.width, tuning) - left + 1 + 2 * VIEW_MARGIN_TILES,
                 tile_at(view.y + view.height, tuning) - top + 1 + 2 * VIEW_MARGIN_TILES};
    bool hides_most = 2 * int_min(area.width, map->width) * int_min(area.height, map->height) <
                      map->width * map->height;
    receiver->in_view = hides_most ? area : (Area){0};
}

void snapshot_receive_acknowledge(SnapshotReceiver *receiver, InputPacket *packet,
                                  Micros tick_length, Micros now) {
    Micros waited = (now - receiver->newest_came_at + tick_length / 2) / tick_length;
    packet->snapshot_tick = snapshots_newest(&receiver->snapshots)->frame.tick;
    packet->snapshots_received = receiver->acknowledged_count = receiver->received_count;
    packet->lacks_baseline = receiver->has_complained = receiver->lacks_baseline;
    packet->in_view = receiver->in_view;
    packet->snapshot_waited = waited < MAX_WAITED_TICKS ? (int32_t)waited : MAX_WAITED_TICKS;
}
