/* map_input.h: the body of the fuzzers of map files. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Imports the bytes as the file `path`. Whatever follows a form feed is the content of every file
 * that the map links to. A map that is accepted must come back unchanged from the native format. */
void fuzz_map_file(const uint8_t *data, size_t size, const char *path);
