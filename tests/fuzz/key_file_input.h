/* key_file_input.h: the promises that hold for the settings and for the pins. */
#pragma once

#include "app/store/key_file.h"

/* Any bytes are read or refused with the file's name, and what is then saved reads back whole.
 * `first` and `second` are two sets of default values. */
void fuzz_key_file(const KeyFormat *format, void *first, void *second, const uint8_t *data,
                   size_t size);
