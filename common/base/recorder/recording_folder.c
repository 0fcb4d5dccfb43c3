#include "base/recorder/recording_folder.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* How every name starts; 0 stands for a digit. Names therefore sort by age. */
static const char STAMP_PATTERN[] = "0000-00-00_00-00-00_";

static bool is_recording_name(const char *name) {
    for (size_t i = 0; STAMP_PATTERN[i]; i++) {
        bool is_digit = name[i] >= '0' && name[i] <= '9';
        if (STAMP_PATTERN[i] == '0' ? !is_digit : name[i] != STAMP_PATTERN[i]) return false;
    }
    const char *suffix = strrchr(name, '.');
    return suffix && strcmp(suffix, RECORDING_SUFFIX) == 0 && strlen(name) < RECORDING_NAME_SIZE;
}

static void note_file(void *context, const OsFileEntry *entry) {
    RecordingFolder *folder = context;
    if (!is_recording_name(entry->name)) return;
    folder->total_bytes += entry->size;
    if (folder->stored_count == folder->stored_capacity) {
        size_t capacity = folder->stored_capacity * 2 + 16;
        StoredRecording *grown = realloc(folder->stored, capacity * sizeof *grown);
        if (!grown) return;
        folder->stored = grown;
        folder->stored_capacity = capacity;
    }
    StoredRecording *stored = &folder->stored[folder->stored_count++];
    text_copy(stored->name, sizeof stored->name, entry->name);
    stored->size = entry->size;
}

static int newest_first(const void *a, const void *b) {
    return strcmp(((const StoredRecording *)b)->name, ((const StoredRecording *)a)->name);
}

static bool take_stock(RecordingFolder *folder, Error *error) {
    folder->total_bytes = 0;
    if (!os_make_folders(folder->path, error)) return false;
    if (!os_list_files(folder->path, note_file, folder, error)) return false;
    if (folder->stored)
        qsort(folder->stored, folder->stored_count, sizeof *folder->stored, newest_first);
    return true;
}

/* Keeps what every file system takes, with one '-' for each run of anything else. */
static void make_safe_label(char safe[RECORDING_LABEL_SIZE], const char *label) {
    size_t length = 0;
    for (; *label && length < RECORDING_LABEL_SIZE - 1; label++) {
        bool is_letter = (*label | 0x20) >= 'a' && (*label | 0x20) <= 'z';
        if (is_letter || (*label >= '0' && *label <= '9') || *label == '_')
            safe[length++] = *label;
        else if (length > 0 && safe[length - 1] != '-')
            safe[length++] = '-';
    }
    if (length > 0 && safe[length - 1] == '-') length--;
    safe[length] = '\0';
}

/* A recording that starts in the same second as another takes the next second's name. */
static bool create_file(RecordingFolder *folder, int64_t unix_seconds, const char *label,
                        Error *error) {
    char safe[RECORDING_LABEL_SIZE], stamp[32];
    make_safe_label(safe, label);
    if (unix_seconds <= folder->last_unix_seconds) unix_seconds = folder->last_unix_seconds + 1;
    do {
        folder->last_unix_seconds = unix_seconds;
        struct tm calendar = os_calendar_utc(unix_seconds++);
        strftime(stamp, sizeof stamp, "%Y-%m-%d_%H-%M-%S", &calendar);
        snprintf(folder->file_path, sizeof folder->file_path, "%s/%s_%s%s", folder->path, stamp,
                 *safe ? safe : "match", RECORDING_SUFFIX);
        folder->file = os_create_file(folder->file_path);
    } while (!folder->file && errno == EEXIST);
    if (!folder->file)
        return error_set(error, "cannot record to %s: %s", folder->file_path, strerror(errno));
    setvbuf(folder->file, NULL, _IONBF, 0);
    folder->file_size = 0;
    return true;
}

bool recording_folder_begin(RecordingFolder *folder, int64_t unix_seconds, const char *label,
                            Error *error) {
    recording_folder_end(folder);
    if (take_stock(folder, error) && create_file(folder, unix_seconds, label, error)) return true;
    recording_folder_end(folder);
    return false;
}

static bool make_room(RecordingFolder *folder, size_t size) {
    if (folder->file_size + size > folder->max_total_bytes) return false;
    while (folder->total_bytes + size > folder->max_total_bytes) {
        if (folder->stored_count == 0) return false;
        const StoredRecording *oldest = &folder->stored[--folder->stored_count];
        char path[PATH_SIZE];
        Error ignored;
        snprintf(path, sizeof path, "%s/%s", folder->path, oldest->name);
        if (os_remove_file(path, &ignored) || !os_path_exists(path))
            folder->total_bytes -= oldest->size;
    }
    return true;
}

static bool append(RecordingFolder *folder, const uint8_t *bytes, size_t size, Error *error) {
    if (!make_room(folder, size))
        return error_set(error, "stopped recording to %s: recordings are limited to %llu bytes",
                         folder->file_path, (unsigned long long)folder->max_total_bytes);
    size_t written = fwrite(bytes, 1, size, folder->file);
    folder->file_size += written;
    folder->total_bytes += written;
    if (written == size) return true;
    return error_set(error, "stopped recording to %s: %s", folder->file_path, strerror(errno));
}

bool recording_folder_write(RecordingFolder *folder, const uint8_t *bytes, size_t size,
                            Error *error) {
    if (append(folder, bytes, size, error)) return true;
    recording_folder_end(folder);
    return false;
}

void recording_folder_end(RecordingFolder *folder) {
    free(folder->stored);
    folder->stored = NULL;
    folder->stored_count = folder->stored_capacity = 0;
    if (!folder->file) return;
    bool is_empty = ftell(folder->file) == 0;
    fclose(folder->file);
    folder->file = NULL;
    /* Empty files count for nothing against the limit, so on a full disk they would pile up. */
    Error ignored;
    if (is_empty) os_remove_file(folder->file_path, &ignored);
}
