#include "base/os/file.h"

#include "base/os/os.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool is_standard_input(const char *path) {
    return strcmp(path, "-") == 0;
}

static const char *name_for_messages(const char *path) {
    return is_standard_input(path) ? "standard input" : path;
}

/* Reads until the end, or until past `max_size`: a pipe has no size to ask for. */
static uint8_t *read_stream(FILE *stream, size_t max_size, size_t *size) {
    uint8_t *bytes = NULL;
    *size = 0;
    for (size_t capacity = 4096;; capacity *= 2) {
        if (capacity > max_size) capacity = max_size + 1;
        uint8_t *grown = realloc(bytes, capacity + 1);
        if (!grown) break;
        bytes = grown;
        *size += fread(bytes + *size, 1, capacity - *size, stream);
        if (ferror(stream)) break;
        if (*size < capacity || *size > max_size) {
            bytes[*size] = '\0';
            return bytes;
        }
    }
    free(bytes);
    return NULL;
}

uint8_t *file_read(const char *path, size_t max_size, size_t *size, Error *error) {
    FILE *stream = is_standard_input(path) ? os_binary_stdin() : os_open_file(path, "rb");
    uint8_t *bytes = stream ? read_stream(stream, max_size, size) : NULL;
    if (!bytes) error_set(error, "cannot read %s: %s", name_for_messages(path), strerror(errno));
    if (stream && stream != stdin) fclose(stream);
    if (!bytes || *size <= max_size) return bytes;

    free(bytes);
    error_at(error, name_for_messages(path), 0, "the file is too large; the limit is %llu bytes",
             (unsigned long long)max_size);
    return NULL;
}

char *file_read_text(const char *path, size_t max_size, Error *error) {
    size_t size = 0;
    uint8_t *bytes = file_read(path, max_size, &size, error);
    if (!bytes) return NULL;
    char *text = text_decode(bytes, size, name_for_messages(path), error);
    free(bytes);
    return text;
}
