/* scratch.h: a temporary folder for each test, given to it as `*state`. */
#pragma once

#include "base/os/os.h"
#include "support/check.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
    char text[PATH_SIZE];
} Path;

#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_create, scratch_remove)

static inline Path path_in(const char *folder, const char *name) {
    Path path;
    require(snprintf(path.text, sizeof path.text, "%s/%s", folder, name) < PATH_SIZE);
    return path;
}

static inline Path put_file(const char *folder, const char *name, const void *data, size_t size) {
    Path path = path_in(folder, name);
    Error error;
    assert_true(os_write_file_atomically(path.text, data, size, &error));
    return path;
}

/* Stands in for a full disk, until the test ends or gives RLIM_INFINITY. */
static inline void limit_file_size(rlim_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

static inline int scratch_create(void **state) {
    const char *parent = getenv("TMPDIR");
    *state = strdup(path_in(parent ? parent : "/tmp", "ringout-XXXXXX").text);
    return *state && mkdtemp(*state) ? 0 : -1;
}

/* Folders inside it are the test's to remove. */
static inline int scratch_remove(void **state) {
    limit_file_size(RLIM_INFINITY);
    DIR *listing = opendir(*state);
    if (!listing) return -1;
    for (const struct dirent *item; (item = readdir(listing));)
        unlinkat(dirfd(listing), item->d_name, 0);
    closedir(listing);
    int result = rmdir(*state);
    free(*state);
    return result;
}
