/* snapshots.h: the snapshots that a client has decoded. They are the baselines against which later
 * ones are delta coded, and the frames between which bodies are interpolated. */
#pragma once

#include "wire/match_assets.h"
#include "wire/packet.h"

/* Every baseline that the server may use, and a few that came out of order. */
enum { SNAPSHOTS_KEPT = FRAME_MAX_BASELINE_AGE + 9 };

typedef struct {
    Frame frame; /* a far body has the look that it was last sent with, or is missing */
    Coverage coverage;
    BodySet exact;
    Body bodies[WORLD_MAX_BODIES]; /* meaningful for the exact ones */
} Snapshot;

/* What the parts of all the decoded snapshots have taken. */
typedef struct {
    uint64_t header, frame, exact;
} SnapshotBits;

typedef struct {
    SnapshotBits bits;
    int32_t count;
    Snapshot *by_tick[SNAPSHOTS_KEPT];   /* oldest first; those after `count` are free */
    Upcoming upcoming[WORLD_MAX_BODIES]; /* of the newest one's exact bodies */
    Snapshot storage[SNAPSHOTS_KEPT];
} Snapshots;

void snapshots_clear(Snapshots *snapshots);

typedef enum {
    SNAPSHOT_NEWEST,
    SNAPSHOT_OVERTAKEN, /* good, but a later one came first */
    SNAPSHOT_DUPLICATE,
    SNAPSHOT_LACKS_BASELINE,
    SNAPSHOT_MALFORMED,
} SnapshotResult;

/* Decodes what follows the header. Exact bodies are skipped unless `wants_exact`. */
SnapshotResult snapshots_read(Snapshots *snapshots, Stream *stream, const SnapshotHeader *header,
                              const MatchAssets *assets, bool wants_exact);

/* These need at least one snapshot. */
const Snapshot *snapshots_newest(const Snapshots *snapshots);

/* The index in by_tick of the first snapshot after `tick`, or `count`. */
int32_t snapshots_first_after(const Snapshots *snapshots, Tick tick);
