/* stream.h: bits in either direction, most significant first.
 *
 * Each function takes the value to write and returns the value that was read or written, so
 * `field = stream_x(stream, field)` describes a field once, and reader and writer cannot disagree.
 * Failure is sticky, and a failed stream still returns values in range: go straight through, and
 * check `failed` once at the end. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *in;
    uint8_t *out; /* NULL when reading */
    size_t size_bits, at_bits;
    uint32_t version;       /* of the protocol; 0 for framing, which is the same in all of them */
    uint32_t version_begun; /* the newest version whose fields the stream has entered */
    bool failed;
} Stream;

Stream stream_reader(const uint8_t *data, size_t size);
Stream stream_writer(uint8_t *buffer, size_t capacity);

/* Gives a new stream the protocol version that its codecs will follow. */
static inline Stream stream_versioned(Stream stream, uint32_t version) {
    stream.version = version;
    return stream;
}

/* Returns whether the fields that `version` added are on the wire. They go after all older ones:
 *
 *     card->ready = stream_since(stream, 2) ? stream_bool(stream, card->ready) : true;
 *
 * They are left out on a stream of an older version. A reader also does without them if its data
 * ends just where they would begin. Once it has read one, it needs all of that version's. */
bool stream_since(Stream *stream, uint32_t version);

static inline bool stream_reads(const Stream *stream) {
    return stream->out == NULL;
}

/* The bytes touched so far. */
static inline size_t stream_size(const Stream *stream) {
    return (stream->at_bits + 7) / 8;
}

/* `count` is at most 32, and higher bits of `value` are dropped. */
uint32_t stream_bits(Stream *stream, uint32_t value, unsigned count);

/* The same for one bit. It is inline because most of a snapshot is flags. */
static inline bool stream_flag(Stream *stream, bool value) {
    if (stream->at_bits == stream->size_bits) stream->failed = true;
    if (stream->failed) return false;
    size_t byte = stream->at_bits / 8;
    unsigned used = stream->at_bits++ % 8;
    if (stream_reads(stream)) return stream->in[byte] >> (7 - used) & 1;
    stream->out[byte] = (uint8_t)((used > 0 ? stream->out[byte] : 0) | value << (7 - used));
    return value;
}

/* Fails the stream and returns `min` unless `value` is from `min` to `max`. */
int32_t stream_check(Stream *stream, int64_t value, int32_t min, int32_t max);

/* Exp-Golomb: small numbers in few bits. `value` is from 0 to `max`, which is under 2^30. */
int32_t stream_golomb(Stream *stream, int32_t value, unsigned order, int32_t max);

/* One bit for 0; otherwise a sign and an Exp-Golomb magnitude, under 2^30. */
int32_t stream_residual(Stream *stream, int32_t value, unsigned order);

/* Writes all that `written` holds. */
void stream_append(Stream *stream, const Stream *written);

/* The functions below read and write whole bytes. Varints have 7 bits a byte, lowest first. */
uint32_t stream_varint(Stream *stream, uint32_t value);
int32_t stream_count(Stream *stream, int32_t value, int32_t max);
int32_t stream_zigzag(Stream *stream, int32_t value, int32_t min, int32_t max);
bool stream_bool(Stream *stream, bool value);

/* A value from `count` on, which a later version added, reads as 0. */
uint32_t stream_enum(Stream *stream, uint32_t value, uint32_t count);

void stream_bytes(Stream *stream, uint8_t *bytes, size_t size);

/* Text longer than `capacity` is cut. The reader must still clean it. */
void stream_text(Stream *stream, char *text, size_t capacity);

/* A length, then that many bytes. Reading returns a pointer into the stream's own data. */
const uint8_t *stream_block(Stream *stream, const uint8_t *bytes, size_t *size);
