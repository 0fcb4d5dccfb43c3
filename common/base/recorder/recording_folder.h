/* recording_folder.h: the recorder's files: their names, and the limit on their total size. */
#pragma once

#include "base/os/os.h"

#define RECORDING_SUFFIX ".ringout"

enum { RECORDING_LABEL_SIZE = 64, RECORDING_NAME_SIZE = 128 };

typedef struct {
    char name[RECORDING_NAME_SIZE];
    uint64_t size;
} StoredRecording;

/* Start with `path` and `max_total_bytes` set, and the rest zero. */
typedef struct {
    char path[PATH_SIZE - RECORDING_NAME_SIZE];
    uint64_t max_total_bytes, total_bytes;
    StoredRecording *stored; /* the finished recordings, newest first */
    size_t stored_count, stored_capacity;
    int64_t last_unix_seconds;
    FILE *file; /* NULL between recordings */
    char file_path[PATH_SIZE];
    uint64_t file_size;
} RecordingFolder;

/* Each failure leaves no file open. */
bool recording_folder_begin(RecordingFolder *folder, int64_t unix_seconds, const char *label,
                            Error *error);
bool recording_folder_write(RecordingFolder *folder, const uint8_t *bytes, size_t size,
                            Error *error);

/* Does nothing between recordings. */
void recording_folder_end(RecordingFolder *folder);
