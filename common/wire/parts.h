/* parts.h: splits a snapshot that is too large for one datagram, and joins it again. ENet could
 * fragment it, but would either resend lost fragments, or keep the others in memory for good. */
#pragma once

#include "wire/packet.h"

enum { PART_HEADER_BYTES = 7, PARTS_MAX = 64, PARTS_IN_FLIGHT = 3 };

typedef struct {
    Tick tick;
    const uint8_t *bytes;
    size_t size;
    size_t max_payload;
} SnapshotSplit;

int32_t parts_count(const SnapshotSplit *snapshot);

/* Returns the size of the packet, for which `out` has max_payload bytes. */
size_t parts_write(const SnapshotSplit *snapshot, int32_t index, uint8_t *out);

typedef struct {
    uint16_t tick_bits;
    size_t size; /* 0 when unused */
    int32_t count;
    uint64_t missing; /* a bit for each part */
    uint8_t bytes[SNAPSHOT_MAX_BYTES];
} Assembly;

/* Start it zeroed. A new snapshot takes the place of the one begun longest ago. */
typedef struct {
    int32_t next;
    Assembly assemblies[PARTS_IN_FLIGHT];
} PartCollector;

typedef enum { PART_KEPT, PART_COMPLETES, PART_MALFORMED } PartResult;

/* On PART_COMPLETES, `whole` reads the snapshot until the next call. */
PartResult parts_collect(PartCollector *collector, const uint8_t *packet, size_t size,
                         Stream *whole);
