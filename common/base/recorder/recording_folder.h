/* recording_folder.h: the recorder's files: their names, and the limit on their total size. */
#pragma once

#include "base/os/os.h"

#define RECORDING_SUFFIX ".ringout"

enum { RECORDING_LABEL_SIZE = 64, RECORDING_NAME_SIZE = 128 };

/* A track holds one recording after another, and this many can record at once. */
enum { RECORDING_TRACKS = 257 };

typedef struct {
    char name[RECORDING_NAME_SIZE];
    uint64_t size;
} StoredRecording;

typedef struct {
    FILE *file; /* NULL between recordings */
    StoredRecording stored;
    int64_t last_unix_seconds;
} OpenRecording;

/* Start with `path` and `max_total_bytes` set, and the rest zero. */
typedef struct {
    char path[PATH_SIZE - RECORDING_NAME_SIZE];
    uint64_t max_total_bytes, total_bytes;
    StoredRecording *stored; /* the finished recordings, newest first */
    size_t stored_count, stored_capacity;
    OpenRecording tracks[RECORDING_TRACKS];
} RecordingFolder;

/* Each failure leaves no file open on that track. */
bool recording_folder_begin(RecordingFolder *folder, int32_t track, int64_t unix_seconds,
                            const char *label, Error *error);

/* These two do nothing between a track's recordings. */
bool recording_folder_write(RecordingFolder *folder, int32_t track, const uint8_t *bytes,
                            size_t size, Error *error);
void recording_folder_end(RecordingFolder *folder, int32_t track);

/* Ends all the recordings, and frees the folder's memory. */
void recording_folder_close(RecordingFolder *folder);
