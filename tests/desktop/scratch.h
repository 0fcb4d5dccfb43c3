/* scratch.h: an empty folder for each test. */
#pragma once

#include "base/os/os.h"

typedef struct {
    char text[PATH_SIZE];
} ScratchPath;

/* For cmocka: a test's setup and teardown. */
int scratch_make(void **state);
int scratch_remove(void **state);
#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_make, scratch_remove)

/* With "", the folder and its last separator. */
ScratchPath scratch_path(const char *name);

void scratch_write(const char *name, const char *text);
/* Valid until the next call. */
const char *scratch_read(const char *name);
void scratch_copy_fixture(const char *fixture, const char *name);
