#include "app/store/key_file.h"

#include "base/os/file.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_SIZE = 4 << 20 };

void text_buffer_add(TextBuffer *buffer, const char *format, ...) {
    va_list args, again;
    va_start(args, format);
    va_copy(again, args);
    int length = vsnprintf(NULL, 0, format, args);
    char *grown = length < 0 ? NULL : realloc(buffer->text, buffer->size + (size_t)length + 1);
    if (grown) {
        vsnprintf(grown + buffer->size, (size_t)length + 1, format, again);
        buffer->text = grown;
        buffer->size += (size_t)length;
    }
    buffer->out_of_memory |= !grown;
    va_end(again);
    va_end(args);
}

KeyFile key_file_create(const KeyFormat *format, void *values, const char *folder) {
    KeyFile file = {.format = format, .values = values, .may_write = folder[0] != '\0'};
    snprintf(file.path, sizeof file.path, "%s%s", folder, format->name);
    return file;
}

void key_file_free(KeyFile *file) {
    free(file->foreign_lines.text);
    file->foreign_lines = (TextBuffer){0};
}

/* A comment's mark stands between spaces, so that "Player #1" is a name. There are no escapes: the
 * closing quote is the last on the line. */
static char *bare_value(char *value) {
    char *close = value[0] == '"' || value[0] == '\'' ? strrchr(value + 1, value[0]) : NULL;
    if (close && strchr("#;", close[1 + strspn(close + 1, " \t")])) {
        *close = '\0';
        return value + 1;
    }
    for (char *mark = strpbrk(value, "#;"); mark; mark = strpbrk(mark + 1, "#;")) {
        if ((mark == value || strchr(" \t", mark[-1])) && strchr(" \t", mark[1])) {
            *mark = '\0';
            break;
        }
    }
    return text_trim(value);
}

static KeyFileState read_version(const KeyFile *file, const char *value, Error *error) {
    int64_t version;
    if (!text_to_int(value, 1, INT64_MAX, &version)) {
        error_set(error, "the version must be a number, such as %d", file->format->version);
        return KEY_FILE_DAMAGED;
    }
    if (version <= file->format->version) return KEY_FILE_GOOD;
    error_set(error, "it was written by a later release of Ringout");
    return KEY_FILE_TOO_NEW;
}

static KeyFileState read_entry(KeyFile *file, const char *line, char *copy, Error *error) {
    char *equals = strchr(copy, '=');
    if (!equals || equals == copy) {
        error_set(error, "the line is not of the form \"key = value\"");
        return KEY_FILE_DAMAGED;
    }
    *equals = '\0';
    const char *key = text_trim(copy);
    char *value = bare_value(text_trim(equals + 1));
    if (text_is_keyword(key, "version")) return read_version(file, value, error);

    EntryResult result = file->format->read(file->values, key, value, error);
    if (result == ENTRY_UNKNOWN) text_buffer_add(&file->foreign_lines, "%s\n", line);
    if (result != ENTRY_WRONG) return KEY_FILE_GOOD;
    error_locate(error, key, 0);
    return KEY_FILE_DAMAGED;
}

static KeyFileState read_line(KeyFile *file, const char *line, Error *error) {
    if (strcmp(line, file->format->heading) == 0) return KEY_FILE_GOOD;
    if (line[0] == '#' || line[0] == ';') {
        text_buffer_add(&file->foreign_lines, "%s\n", line);
        return KEY_FILE_GOOD;
    }
    TextBuffer copy = {0};
    text_buffer_add(&copy, "%s", line);
    file->foreign_lines.out_of_memory |= copy.out_of_memory;
    KeyFileState state = copy.text ? read_entry(file, line, copy.text, error) : KEY_FILE_GOOD;
    free(copy.text);
    return state;
}

/* Blanks each line that is not text, as when an editor has saved a name in its own encoding. */
static char *readable_lines(const uint8_t *bytes, size_t size) {
    TextBuffer text = {0};
    for (size_t at = 0, length = 0; at < size; at += length) {
        const uint8_t *end = memchr(bytes + at, '\n', size - at);
        length = end ? (size_t)(end - bytes) + 1 - at : size - at;
        Error ignored;
        char *line = text_decode(bytes + at, length, "", &ignored);
        text_buffer_add(&text, "%s", line ? line : "\n");
        free(line);
    }
    return text.text;
}

KeyFileState key_file_parse(KeyFile *file, const uint8_t *bytes, size_t size, Error *error) {
    key_file_free(file);
    char *text = text_decode(bytes, size, file->format->name, error);
    KeyFileState worst = text ? KEY_FILE_GOOD : KEY_FILE_DAMAGED;
    if (!text) text = readable_lines(bytes, size);
    if (!text) return worst;
    TextLines lines = {.rest = text};
    for (char *line; worst != KEY_FILE_TOO_NEW && (line = text_next_line(&lines));) {
        Error cause;
        KeyFileState state = read_line(file, line, &cause);
        if (state <= worst) continue;
        worst = state;
        error_at(error, file->format->name, lines.number, "%s", cause.text);
    }
    free(text);
    return worst;
}

TextBuffer key_file_text(const KeyFile *file) {
    TextBuffer out = {.out_of_memory = file->foreign_lines.out_of_memory};
    text_buffer_add(&out, "%s\nversion = %d\n", file->format->heading, file->format->version);
    file->format->write(file->values, &out);
    if (file->foreign_lines.text) text_buffer_add(&out, "\n%s", file->foreign_lines.text);
    return out;
}

/* Renames a file to a free name beside it, which `aside` gets. */
static bool file_set_aside(const char *path, char aside[PATH_SIZE], Error *error) {
    int number = 1;
    do {
        if (snprintf(aside, PATH_SIZE, "%s.damaged-%d", path, number++) >= PATH_SIZE)
            return error_set(error, "the path is too long");
    } while (os_path_exists(aside));
    return os_rename_file(path, aside, error);
}

bool key_file_was_damaged(const KeyFile *file) {
    char aside[PATH_SIZE + sizeof ".damaged-1"];
    snprintf(aside, sizeof aside, "%s.damaged-1", file->path);
    return os_path_exists(aside);
}

static bool leave_alone(KeyFile *file, Error cause, Error *error) {
    file->may_write = false;
    return error_set(error, "%s.\nThe file is left as it is, and changes will not be saved.",
                     cause.text);
}

bool key_file_load(KeyFile *file, Error *error) {
    if (!file->may_write || !os_path_exists(file->path)) return true;
    size_t size = 0;
    Error cause, ignored;
    uint8_t *bytes = file_read(file->path, MAX_FILE_SIZE, &size, &cause);
    if (!bytes) return leave_alone(file, cause, error);
    KeyFileState state = key_file_parse(file, bytes, size, &cause);
    free(bytes);
    if (state == KEY_FILE_GOOD) return true;

    char aside[PATH_SIZE];
    if (state == KEY_FILE_TOO_NEW || !file_set_aside(file->path, aside, &ignored))
        return leave_alone(file, cause, error);
    key_file_save(file, &ignored);
    return error_set(error, "%s.\nAll that could be read is kept. The damaged file is now %s",
                     cause.text, aside);
}

bool key_file_save(const KeyFile *file, Error *error) {
    if (!file->may_write) return true;
    TextBuffer out = key_file_text(file);
    bool saved = out.out_of_memory
                     ? error_at(error, file->path, 0, "there is no memory to save it")
                     : os_write_file_atomically(file->path, out.text, out.size, error);
    free(out.text);
    return saved;
}
