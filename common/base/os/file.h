/* file.h: whole files, as bytes or as text. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Reads `path` ("-" is standard input) into memory that the caller frees, followed by a NUL that
 * `size` does not count. Returns NULL if it is unreadable or longer than `max_size`. */
uint8_t *file_read(const char *path, size_t max_size, size_t *size, Error *error);

/* file_read, then text_decode. */
char *file_read_text(const char *path, size_t max_size, Error *error);
