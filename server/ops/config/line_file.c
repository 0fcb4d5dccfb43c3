#include "ops/config/line_file.h"

#include "base/os/file.h"
#include "base/os/os_service.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_SIZE = 16 << 20 };

static bool read_version(const LineFormat *format, const char *rest, Error *error) {
    int64_t version;
    if (!text_to_int(rest, 1, INT32_MAX, &version))
        return error_set(error, "expected \"%s %d\"", format->signature, format->version);
    return version <= format->version ||
           error_set(error, "this file has format version %d, which needs a newer release",
                     (int)version);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is cut up through TextLines */
bool line_file_read(const LineFormat *format, void *context, char *text, const char *file,
                    Error *error) {
    TextLines lines = {.rest = text};
    for (char *rest = text_next_line(&lines); rest; rest = text_next_line(&lines)) {
        const char *first = text_next_word(&rest);
        if (!first) continue;
        bool read = text_is_keyword(first, format->signature)
                        ? read_version(format, rest, error)
                        : format->read_line(context, first, rest, error);
        if (!read) return error_locate(error, file, lines.number);
    }
    return true;
}

bool line_file_load(const LineFormat *format, void *context, const char *path, Error *error) {
    char *text = file_read_text(path, MAX_FILE_SIZE, error);
    bool read = text && line_file_read(format, context, text, path, error);
    free(text);
    return read;
}

bool line_file_save(char *text, const char *path, Error *error) {
    if (!text) return error_set(error, "out of memory");
    char target[PATH_SIZE];
    if (os_link_target(path, target)) path = target;
    bool saved = os_write_file_atomically(path, text, strlen(text), error);
    free(text);
    return saved;
}
