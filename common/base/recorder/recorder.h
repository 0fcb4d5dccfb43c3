/* recorder.h: writes recordings from a thread of its own, so that no tick waits for a disk. */
#pragma once

#include "base/error.h"
#include "base/recorder/recording_folder.h"
#include "base/replay_sink.h"

#include <stddef.h>
#include <stdint.h>

/* How much may wait for the disk. It holds the largest map; only the part in use takes memory. */
enum { RECORDER_QUEUE_SIZE = 2 << 20 };

typedef struct Recorder Recorder;

/* Keeps the recordings in `folder` under `max_total_bytes` by deleting the oldest. It counts and
 * deletes only files that still have a name that it gave, so renaming a recording keeps it. */
Recorder *recorder_create(const char *folder, uint64_t max_total_bytes, Error *error);

/* Writes what is queued, and closes the file. */
void recorder_destroy(Recorder *recorder);

/* Its `begin` starts a new file, named by the UTC date and time and the label, and ends the one
 * before. A NULL recorder gives the sink that records nothing. */
ReplaySink recorder_sink(Recorder *recorder);

/* A sink that records beside the others, and puts `prefix` before its labels. `track` is below
 * RECORDING_TRACKS, and recorder_sink uses track 0. All count against the one limit. */
ReplaySink recorder_track_sink(Recorder *recorder, int32_t track, const char *prefix);

/* A full disk, a full queue or the size limit stops that one recording and leaves what it had
 * written. This reports each such stop once. */
bool recorder_take_failure(Recorder *recorder, Error *error);
