/* bytes.h: big-endian integers in datagrams. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline uint64_t bytes_get(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) value = value << 8 | bytes[i];
    return value;
}

/* Writes the low `size` bytes of `value`, and returns the place after them. */
static inline uint8_t *bytes_put(uint8_t *bytes, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(value >> 8 * (size - 1 - i));
    return bytes + size;
}
