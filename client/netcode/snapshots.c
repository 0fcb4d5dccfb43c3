#include "netcode/snapshots.h"

void snapshots_clear(Snapshots *snapshots) {
    snapshots->count = 0;
    for (int i = 0; i < SNAPSHOTS_KEPT; i++) snapshots->by_tick[i] = &snapshots->storage[i];
}

const Snapshot *snapshots_newest(const Snapshots *snapshots) {
    return snapshots->by_tick[snapshots->count - 1];
}

int32_t snapshots_first_after(const Snapshots *snapshots, Tick tick) {
    int32_t at = snapshots->count;
    while (at > 0 && tick_diff(snapshots->by_tick[at - 1]->frame.tick, tick) > 0) at--;
    return at;
}

static const Snapshot *find(const Snapshots *snapshots, Tick tick) {
    int32_t at = snapshots_first_after(snapshots, tick) - 1;
    return at >= 0 && snapshots->by_tick[at]->frame.tick == tick ? snapshots->by_tick[at] : NULL;
}

/* Sorts the snapshot that was just decoded, in the first free place, in among the others. It drops
 * the oldest when needed, so that one place is always free. */
static void keep(Snapshots *snapshots) {
    Snapshot **by_tick = snapshots->by_tick;
    Snapshot *fresh = by_tick[snapshots->count];
    int32_t at = snapshots_first_after(snapshots, fresh->frame.tick);
    for (int32_t i = snapshots->count; i > at; i--) by_tick[i] = by_tick[i - 1];
    by_tick[at] = fresh;
    if (++snapshots->count < SNAPSHOTS_KEPT) return;
    Snapshot *oldest = by_tick[0];
    snapshots->count--;
    for (int32_t i = 0; i < snapshots->count; i++) by_tick[i] = by_tick[i + 1];
    by_tick[snapshots->count] = oldest;
}

static void read_frame(Snapshot *fresh, Stream *stream, const SnapshotHeader *header,
                       const Snapshot *baseline, Cadence cadence) {
    static const Coverage NONE;
    CulledBaseline old = {baseline ? &baseline->frame : NULL,
                          baseline ? &baseline->coverage : &NONE, header->baseline_age};
    if (header->is_culled) {
        culling_read(stream, &fresh->frame, &fresh->coverage, old, cadence);
    } else {
        frame_read(stream, &fresh->frame, old.frame, old.age, cadence);
        fresh->coverage = (Coverage){fresh->frame.present, fresh->frame.present};
    }
}

/* A body whose look was not sent stays where the snapshot before has it. */
static void hold_far_bodies(const Snapshots *snapshots, Snapshot *fresh) {
    int32_t after = snapshots_first_after(snapshots, fresh->frame.tick);
    if (after == 0) return;
    const Frame *before = &snapshots->by_tick[after - 1]->frame;
    FOR_EACH_BODY (body, &fresh->coverage.on_stage) {
        if (frame_look(&fresh->frame, body) || !frame_look(before, body)) continue;
        body_set_add(&fresh->frame.present, body);
        fresh->frame.looks[body] = before->looks[body];
    }
}

SnapshotResult snapshots_read(Snapshots *snapshots, Stream *stream, const SnapshotHeader *header,
                              const MatchAssets *assets, bool wants_exact) {
    static const BodySet NOBODY;
    int32_t ticks_since_baseline = header->baseline_age * assets->cadence.interval_ticks;
    const Snapshot *baseline = find(snapshots, tick_add(header->tick, -ticks_since_baseline));
    if (find(snapshots, header->tick)) return SNAPSHOT_DUPLICATE;
    if (header->baseline_age > 0 && !baseline) return SNAPSHOT_LACKS_BASELINE;

    Snapshot *fresh = snapshots->by_tick[snapshots->count];
    Upcoming upcoming[WORLD_MAX_BODIES];
    fresh->frame.tick = header->tick;
    fresh->exact = NOBODY;
    size_t frame_at = stream->at_bits;
    read_frame(fresh, stream, header, baseline, assets->cadence);
    size_t exact_at = stream->at_bits;
    if (header->has_exact && wants_exact) {
        ExactContext context = {
            .frame = &fresh->frame,
            .baseline = {baseline ? &baseline->exact : &NOBODY, baseline ? baseline->bodies : NULL},
            .ticks_since_baseline = ticks_since_baseline,
            .tuning = &assets->tuning,
        };
        exact_read(stream, &context, &fresh->exact, fresh->bodies, upcoming);
    }
    if (stream->failed) return SNAPSHOT_MALFORMED;

    snapshots->bits.header += frame_at;
    snapshots->bits.frame += exact_at - frame_at;
    snapshots->bits.exact += stream->at_bits - exact_at;
    if (header->is_culled) hold_far_bodies(snapshots, fresh);
    keep(snapshots);
    if (snapshots_newest(snapshots) != fresh) return SNAPSHOT_OVERTAKEN;
    FOR_EACH_BODY (body, &fresh->exact) snapshots->upcoming[body] = upcoming[body];
    return SNAPSHOT_NEWEST;
}
