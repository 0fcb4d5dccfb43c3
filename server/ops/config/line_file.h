/* line_file.h: what the lists in the data folder have in common. Each has an entry on a line, and
 * may name its format and version on one. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *signature;
    int version; /* the newest that can be read */
    /* Is given the first word and the rest of each other line, comments too. It sets only the
     * cause. */
    bool (*read_line)(void *context, const char *first, char *rest, Error *error);
} LineFormat;

/* Overwrites parts of `text`. An error names `file` and the line. */
bool line_file_read(const LineFormat *format, void *context, char *text, const char *file,
                    Error *error);
bool line_file_load(const LineFormat *format, void *context, const char *path, Error *error);

/* Replaces the file atomically, or its target if it is a symbolic link, so that servers can share
 * one. It frees `text`, which is NULL if memory ran out. */
bool line_file_save(char *text, const char *path, Error *error);
