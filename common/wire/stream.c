#include "wire/stream.h"

#include <assert.h>
#include <string.h>

enum { GOLOMB_MAX_BITS = 31, RESIDUAL_MAX = (1 << 30) - 1, VARINT_MAX_BYTES = 5 };

Stream stream_reader(const uint8_t *data, size_t size) {
    return (Stream){.in = data, .size_bits = size * 8};
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is written through the stream */
Stream stream_writer(uint8_t *buffer, size_t capacity) {
    return (Stream){.in = buffer, .out = buffer, .size_bits = capacity * 8};
}

bool stream_since(Stream *stream, uint32_t version) {
    assert(stream->version > 0 && "the stream needs stream_versioned");
    if (version > stream->version) return false;
    if (version <= stream->version_begun) return true;
    if (stream_reads(stream) && stream->at_bits == stream->size_bits) return false;
    stream->version_begun = version;
    return true;
}

static bool has_room(Stream *stream, size_t bits) {
    if (bits > stream->size_bits - stream->at_bits) stream->failed = true;
    return !stream->failed;
}

uint32_t stream_bits(Stream *stream, uint32_t value, unsigned count) {
    if (!has_room(stream, count) || count == 0) return 0;
    size_t first = stream->at_bits / 8;
    unsigned used = stream->at_bits % 8;
    unsigned byte_count = (used + count + 7) / 8;
    unsigned spare = byte_count * 8 - used - count;
    uint64_t mask = (UINT64_C(1) << count) - 1;
    stream->at_bits += count;

    uint64_t window = 0;
    if (stream_reads(stream)) {
        for (unsigned i = 0; i < byte_count; i++) window = window << 8 | stream->in[first + i];
        return (uint32_t)(window >> spare & mask);
    }
    if (used > 0) window = (uint64_t)stream->out[first] << (byte_count - 1) * 8;
    window |= (value & mask) << spare;
    for (unsigned i = byte_count; i-- > 0; window >>= 8) stream->out[first + i] = (uint8_t)window;
    return (uint32_t)(value & mask);
}

int32_t stream_check(Stream *stream, int64_t value, int32_t min, int32_t max) {
    if (value < min || value > max) stream->failed = true;
    return stream->failed ? min : (int32_t)value;
}

int32_t stream_golomb(Stream *stream, int32_t value, unsigned order, int32_t max) {
    uint32_t bias = 1U << order;
    unsigned low_bits = order;
    if (stream_reads(stream)) {
        while (low_bits < GOLOMB_MAX_BITS && !stream_flag(stream, false)) low_bits++;
        uint32_t biased = 1U << low_bits | stream_bits(stream, 0, low_bits);
        return stream_check(stream, biased - bias, 0, max);
    }
    uint32_t biased = (uint32_t)stream_check(stream, value, 0, max) + bias;
    while (biased >> low_bits > 1) low_bits++;
    stream_bits(stream, 0, low_bits - order);
    stream_bits(stream, biased, low_bits + 1);
    return stream_check(stream, value, 0, max);
}

int32_t stream_residual(Stream *stream, int32_t value, unsigned order) {
    if (!stream_flag(stream, value != 0)) return 0;
    bool negative = stream_flag(stream, value < 0);
    int32_t below = value < 0 ? -(value + 1) : value - 1;
    int32_t magnitude = stream_golomb(stream, below, order, RESIDUAL_MAX - 1) + 1;
    return negative ? -magnitude : magnitude;
}

/* A writer leaves zeros after its last bit, so whole bytes can be shifted into place. */
void stream_append(Stream *stream, const Stream *written) {
    if (written->failed) stream->failed = true;
    if (!has_room(stream, written->at_bits) || written->at_bits == 0) return;
    const uint8_t *restrict from = written->in;
    uint8_t *restrict to = stream->out + stream->at_bits / 8;
    unsigned used = stream->at_bits % 8;
    size_t size = stream_size(written);
    to[0] = (uint8_t)((used > 0 ? to[0] : 0) | from[0] >> used);
    for (size_t i = 1; i < size; i++) to[i] = (uint8_t)((from[i - 1] << 8 | from[i]) >> used);
    if (used + written->at_bits > size * 8) to[size] = (uint8_t)(from[size - 1] << (8 - used));
    stream->at_bits += written->at_bits;
}

uint32_t stream_varint(Stream *stream, uint32_t value) {
    uint64_t result = 0;
    for (unsigned i = 0; i < VARINT_MAX_BYTES; i++, value >>= 7) {
        uint32_t byte = stream_bits(stream, (value & 0x7F) | (value > 0x7F ? 0x80 : 0), 8);
        result |= (uint64_t)(byte & 0x7F) << 7 * i;
        if (byte < 0x80 && result <= UINT32_MAX) return stream->failed ? 0 : (uint32_t)result;
    }
    stream->failed = true;
    return 0;
}

int32_t stream_count(Stream *stream, int32_t value, int32_t max) {
    return stream_check(stream, stream_varint(stream, (uint32_t)value), 0, max);
}

int32_t stream_zigzag(Stream *stream, int32_t value, int32_t min, int32_t max) {
    uint32_t folded = value < 0 ? ~(uint32_t)value << 1 | 1 : (uint32_t)value << 1;
    folded = stream_varint(stream, folded);
    int64_t half = folded >> 1;
    return stream_check(stream, folded & 1 ? -half - 1 : half, min, max);
}

bool stream_bool(Stream *stream, bool value) {
    return stream_varint(stream, value) != 0;
}

uint32_t stream_enum(Stream *stream, uint32_t value, uint32_t count) {
    value = stream_varint(stream, value);
    return value < count ? value : 0;
}

void stream_bytes(Stream *stream, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)stream_bits(stream, bytes[i], 8);
}

const uint8_t *stream_block(Stream *stream, const uint8_t *bytes, size_t *size) {
    *size = (size_t)stream_count(stream, (int32_t)*size, INT32_MAX / 8);
    if (stream->at_bits % 8 != 0) stream->failed = true;
    if (!has_room(stream, *size * 8)) {
        *size = 0;
        return NULL;
    }
    size_t first = stream->at_bits / 8;
    stream->at_bits += *size * 8;
    if (!stream_reads(stream) && *size > 0) memcpy(stream->out + first, bytes, *size);
    return stream->in + first;
}

void stream_text(Stream *stream, char *text, size_t capacity) {
    size_t size = stream_reads(stream) ? 0 : strlen(text);
    const uint8_t *bytes = stream_block(stream, (const uint8_t *)text, &size);
    if (!stream_reads(stream)) return;
    memset(text, 0, capacity);
    if (size > 0) memcpy(text, bytes, size < capacity ? size : capacity - 1);
}
