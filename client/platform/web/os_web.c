/* As much of base/os as the game calls, and platform/storage.h. A file is an item of the site's
 * local storage, and a folder is the start of such items' names. */
#include "base/os/file.h"
#include "base/os/os.h"
#include "base/text.h"
#include "maps/builtin.h"
#include "platform/storage.h"
#include "platform/web/imports.h"

#include <stdlib.h>

PAGE_IMPORT("window", "milliseconds") double page_milliseconds(void);
PAGE_IMPORT("storage", "isAllowed") bool page_may_store(void);
/* Copies as much as fits, and returns the whole size, or -1 if there is no such item. */
PAGE_IMPORT("storage", "read") int32_t page_read(const char *name, void *to, size_t capacity);
PAGE_IMPORT("storage", "write") bool page_write(const char *name, const void *text, size_t size);
PAGE_IMPORT("storage", "rename") bool page_rename(const char *from, const char *to);

static const char REFUSAL[] = "the browser's storage for this site is full or turned off";

/* The game takes 0 for "long ago", and a page's clock starts there. */
Micros os_now(void) {
    return 3600 * SECOND + (Micros)(page_milliseconds() * MILLISECOND);
}

bool os_path_exists(const char *path) {
    return page_read(path, NULL, 0) >= 0;
}

bool os_rename_file(const char *from, const char *to, Error *error) {
    return page_rename(from, to) || error_set(error, REFUSAL);
}

bool os_write_file_atomically(const char *path, const void *data, size_t size, Error *error) {
    return page_write(path, data, size) || error_set(error, REFUSAL);
}

bool os_create_file_atomically(const char *path, const void *data, size_t size, Error *error) {
    if (os_path_exists(path)) return error_set(error, "%s exists already", path);
    return os_write_file_atomically(path, data, size, error);
}

bool os_list_files(const char *folder, void (*visit)(void *context, const OsFileEntry *entry),
                   void *context, Error *error) {
    (void)visit;
    (void)context;
    return error_set(error, "a page has no folder %s", folder);
}

uint8_t *file_read(const char *path, size_t max_size, size_t *size, Error *error) {
    int32_t stored = page_read(path, NULL, 0);
    uint8_t *bytes =
        stored >= 0 && (size_t)stored <= max_size ? calloc((size_t)stored + 1, 1) : NULL;
    if (!bytes) {
        error_set(error, "cannot read %s from the browser's storage", path);
        return NULL;
    }
    *size = (size_t)stored;
    page_read(path, bytes, *size);
    return bytes;
}

char *file_read_text(const char *path, size_t max_size, Error *error) {
    size_t size;
    uint8_t *bytes = file_read(path, max_size, &size, error);
    char *text = bytes ? text_decode(bytes, size, path, error) : NULL;
    free(bytes);
    return text;
}

bool storage_find_folder(char *folder, size_t capacity) {
    if (!page_may_store()) return false;
    text_copy(folder, capacity, "ringout/");
    return true;
}

bool storage_load_map(Stage *stage, const char *source, const Tuning *tuning, Error *error) {
    *stage = (Stage){0};
    const BuiltinMap *builtin = builtin_map_find(source);
    if (!builtin) return error_set(error, "no built-in map is called %s", source);
    return builtin_map_load(stage, builtin, tuning, error);
}
