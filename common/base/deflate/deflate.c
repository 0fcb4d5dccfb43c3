#include "base/deflate/deflate.h"

#define ZLIB_CONST
#include <zlib.h>

/* Higher levels search several times as long on a map of few kinds of tile, and gain little. */
enum { LEVEL = 4, MEMORY_LEVEL = 8, RAW = -MAX_WBITS };

size_t deflate_slice(const uint8_t *slice, size_t size, bool is_last, uint8_t *out,
                     size_t capacity) {
    z_stream stream = {.next_in = slice, .avail_in = (uInt)size, .avail_out = (uInt)capacity};
    stream.next_out = out;
    if (deflateInit2(&stream, LEVEL, Z_DEFLATED, RAW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return 0;
    int result = deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    bool is_whole = is_last ? result == Z_STREAM_END : result == Z_OK && stream.avail_out > 0;
    deflateEnd(&stream);
    return is_whole ? capacity - stream.avail_out : 0;
}

InflateResult inflate_at_once(const InflateJob *job) {
    z_stream stream = {.next_in = job->in,
                       .avail_in = (uInt)job->in_size,
                       .next_out = job->out,
                       .avail_out = (uInt)job->out_size};
    if (inflateInit2(&stream, RAW) != Z_OK) return INFLATE_FAILED;
    bool is_exact = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return is_exact ? INFLATE_DONE : INFLATE_FAILED;
}
