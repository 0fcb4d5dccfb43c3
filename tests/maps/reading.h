/* reading.h: what the tests of the three native formats share. */
#pragma once

#include "base/os/file.h"
#include "support/check.h"

#define FIXTURES TESTS_DIR "/maps/fixtures/"

typedef struct {
    const char *text;
    const char *message; /* how it starts, for a file called "f" */
} Refusal;

/* The readers cut their text in place. The caller frees it. */
static inline char *copy_of(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    require(copy);
    return memcpy(copy, text, size);
}

/* The caller frees it. */
static inline char *fixture_text(const char *path) {
    Error error;
    char *text = file_read_text(path, 1 << 20, &error);
    require(text);
    return text;
}

static inline void expect_refusals(const Refusal *refusals, size_t count,
                                   bool (*read)(char *text, Error *error)) {
    for (const Refusal *refusal = refusals; refusal < refusals + count; refusal++) {
        Error error;
        char *text = copy_of(refusal->text);
        bool accepted = read(text, &error);
        free(text);
        if (accepted) fail_msg("accepted, instead of: %s", refusal->message);
        if (strncmp(error.text, refusal->message, strlen(refusal->message)) != 0)
            fail_msg("\"%s\" does not start with \"%s\"", error.text, refusal->message);
        assert_null(strchr(error.text, '\n'));
    }
}
