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

typedef struct {
    char text[PATH_SIZE];
} FilePath;

static FilePath path_of(const RecordingFolder *folder, const StoredRecording *recording) {
    FilePath path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder->path, recording->name);
    return path;
}

static const OpenRecording *find_open(const RecordingFolder *folder, const char *name) {
    for (const OpenRecording *open = folder->tracks; open < folder->tracks + RECORDING_TRACKS;
         open++)
        if (open->file && strcmp(open->stored.name, name) == 0) return open;
    return NULL;
}

static void note_file(void *context, const OsFileEntry *entry) {
    RecordingFolder *folder = context;
    if (!is_recording_name(entry->name)) return;
    const OpenRecording *open = find_open(folder, entry->name);
    folder->total_bytes += open ? open->stored.size : entry->size;
    if (open) return;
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
    folder->total_bytes = folder->stored_count = 0;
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

/* A recording that starts in the same second as its track's last takes the next second's name. */
static bool create_file(const RecordingFolder *folder, OpenRecording *open, int64_t unix_seconds,
                        const char *label, Error *error) {
    char safe[RECORDING_LABEL_SIZE], stamp[32];
    make_safe_label(safe, label);
    if (unix_seconds <= open->last_unix_seconds) unix_seconds = open->last_unix_seconds + 1;
    FilePath path;
    do {
        open->last_unix_seconds = unix_seconds;
        struct tm calendar = os_calendar_utc(unix_seconds++);
        strftime(stamp, sizeof stamp, "%Y-%m-%d_%H-%M-%S", &calendar);
        snprintf(open->stored.name, sizeof open->stored.name, "%s_%s%s", stamp,
                 *safe ? safe : "match", RECORDING_SUFFIX);
        path = path_of(folder, &open->stored);
        open->file = os_create_file(path.text);
    } while (!open->file && errno == EEXIST);
    if (!open->file) return error_set(error, "cannot record to %s: %s", path.text, strerror(errno));
    setvbuf(open->file, NULL, _IONBF, 0);
    open->stored.size = 0;
    return true;
}

bool recording_folder_begin(RecordingFolder *folder, int32_t track, int64_t unix_seconds,
                            const char *label, Error *error) {
    recording_folder_end(folder, track);
    return take_stock(folder, error) &&
           create_file(folder, &folder->tracks[track], unix_seconds, label, error);
}

static bool delete_oldest_until_it_fits(RecordingFolder *folder, size_t size) {
    while (folder->total_bytes + size > folder->max_total_bytes) {
        if (folder->stored_count == 0) return false;
        const StoredRecording *oldest = &folder->stored[--folder->stored_count];
        FilePath path = path_of(folder, oldest);
        Error ignored;
        if (os_remove_file(path.text, &ignored) || !os_path_exists(path.text))
            folder->total_bytes -= oldest->size;
    }
    return true;
}

/* Other tracks may have finished recordings since the stock was last taken. */
static bool make_room(RecordingFolder *folder, const OpenRecording *open, size_t size) {
    if (open->stored.size + size > folder->max_total_bytes) return false;
    Error ignored;
    return delete_oldest_until_it_fits(folder, size) ||
           (take_stock(folder, &ignored) && delete_oldest_until_it_fits(folder, size));
}

static bool append(RecordingFolder *folder, OpenRecording *open, const uint8_t *bytes, size_t size,
                   Error *error) {
    if (!make_room(folder, open, size))
        return error_set(error, "stopped recording to %s: recordings are limited to %llu bytes",
                         path_of(folder, &open->stored).text,
                         (unsigned long long)folder->max_total_bytes);
    size_t written = fwrite(bytes, 1, size, open->file);
    int cause = errno;
    open->stored.size += written;
    folder->total_bytes += written;
    if (written == size) return true;
    return error_set(error, "stopped recording to %s: %s", path_of(folder, &open->stored).text,
                     strerror(cause));
}

bool recording_folder_write(RecordingFolder *folder, int32_t track, const uint8_t *bytes,
                            size_t size, Error *error) {
    OpenRecording *open = &folder->tracks[track];
    if (!open->file || append(folder, open, bytes, size, error)) return true;
    recording_folder_end(folder, track);
    return false;
}

void recording_folder_end(RecordingFolder *folder, int32_t track) {
    OpenRecording *open = &folder->tracks[track];
    if (!open->file) return;
    bool is_empty = ftell(open->file) == 0;
    fclose(open->file);
    open->file = NULL;
    /* Empty files count for nothing against the limit, so on a full disk they would pile up. */
    Error ignored;
    if (is_empty) os_remove_file(path_of(folder, &open->stored).text, &ignored);
}

void recording_folder_close(RecordingFolder *folder) {
    for (int32_t track = 0; track < RECORDING_TRACKS; track++) recording_folder_end(folder, track);
    free(folder->stored);
    folder->stored = NULL;
    folder->stored_count = folder->stored_capacity = 0;
}
