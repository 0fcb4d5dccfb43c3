/* deflate.h: the Deflater and the Inflater of compression.h, by zlib. */
#pragma once

#include "base/compression.h"

size_t deflate_slice(const uint8_t *slice, size_t size, bool is_last, uint8_t *out,
                     size_t capacity);
InflateResult inflate_at_once(const InflateJob *job);
