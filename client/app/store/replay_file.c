#include "app/store/replay_file.h"

#include "base/os/file.h"

Playback *replay_file_open(const char *path, Error *error) {
    size_t size = 0;
    uint8_t *bytes = file_read(path, REPLAY_MAX_BYTES, &size, error);
    return bytes ? playback_take_bytes(bytes, size, path, error) : NULL;
}
