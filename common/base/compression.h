/* compression.h: how the host and the netcode are handed compression, as they link no library for
 * it. The format is raw DEFLATE (RFC 1951), which browsers call "deflate-raw". */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Long data is deflated in slices of this size, and a shorter last one, so that no call takes long.
 */
enum { DEFLATE_SLICE_SIZE = 16 * 1024 };

/* The most that `size` bytes may take, once all their slices are deflated. */
static inline size_t deflated_size_limit(size_t size) {
    return size + 64 * (size / DEFLATE_SLICE_SIZE + 1);
}

/* Deflates one slice so that it ends on a byte, which makes the slices in a row one stream. Returns
 * the bytes written, or 0 if it failed. */
typedef size_t (*Deflater)(const uint8_t *slice, size_t size, bool is_last, uint8_t *out,
                           size_t capacity);

typedef struct {
    const uint8_t *in;
    size_t in_size;
    uint8_t *out;
    size_t out_size; /* the stream must give exactly this much, and no more may be written */
    bool is_repeat;  /* the last call was for this job, and answered INFLATE_PENDING */
} InflateJob;

typedef enum { INFLATE_DONE, INFLATE_PENDING, INFLATE_FAILED } InflateResult;

/* Inflates a whole stream. One that works in the background copies the input and answers
 * INFLATE_PENDING, and is then asked again at each update. It must keep no pointer, because the job
 * may be given up. */
typedef InflateResult (*Inflater)(const InflateJob *job);
