#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for mkdtemp and nftw */
#include "desktop/scratch.h"

#include "base/os/file.h"
#include "support/check.h"

#include <ftw.h>

enum { MAX_FILE_SIZE = 1 << 16 };

static char folder[PATH_SIZE / 4];

int scratch_make(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/ringout-XXXXXX", temporary ? temporary : "/tmp");
    return mkdtemp(folder) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

int scratch_remove(void **state) {
    (void)state;
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

ScratchPath scratch_path(const char *name) {
    ScratchPath path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

void scratch_write(const char *name, const char *text) {
    Error error;
    assert_true(os_write_file_atomically(scratch_path(name).text, text, strlen(text), &error));
}

static const char *read_path(const char *path) {
    static char text[MAX_FILE_SIZE + 1];
    Error error;
    size_t size = 0;
    uint8_t *bytes = file_read(path, MAX_FILE_SIZE, &size, &error);
    require(bytes);
    memcpy(text, bytes, size + 1);
    free(bytes);
    return text;
}

const char *scratch_read(const char *name) {
    return read_path(scratch_path(name).text);
}

void scratch_copy_fixture(const char *fixture, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, TESTS_DIR "/desktop/fixtures/%s", fixture);
    scratch_write(name, read_path(path));
}
