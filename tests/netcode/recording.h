/* recording.h: for tests and benchmarks that record a rig's match. */
#pragma once

#include "base/os/file.h"
#include "base/os/os.h"
#include "base/recorder/recorder.h"
#include "netcode/playback.h"

typedef struct {
    const char *folder;
    int32_t count;
    char last_path[PATH_SIZE];
    uint64_t last_size;
} Recordings;

static inline void note_recording(void *context, const OsFileEntry *entry) {
    Recordings *found = context;
    found->count++;
    found->last_size = entry->size;
    snprintf(found->last_path, sizeof found->last_path, "%s/%s", found->folder, entry->name);
}

static inline Playback *open_recording(const char *path, Error *error) {
    size_t size = 0;
    uint8_t *bytes = file_read(path, REPLAY_MAX_BYTES, &size, error);
    return bytes ? playback_take_bytes(bytes, size, path, error) : NULL;
}

static inline Recordings recordings_in(const char *folder) {
    Recordings found = {.folder = folder};
    os_list_files(folder, note_recording, &found, &(Error){0});
    return found;
}
