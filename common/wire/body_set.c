#include "wire/body_set.h"

enum { GAP_ORDER = 2 };

static BodySet difference(const BodySet *a, const BodySet *b) {
    BodySet result;
    for (int i = 0; i < BODY_SET_WORDS; i++) result.words[i] = a->words[i] ^ b->words[i];
    return result;
}

BodySet body_set_code(Stream *stream, const BodySet *set, const BodySet *baseline) {
    BodySet to_write = difference(set, baseline);
    BodySet changed = {0};
    for (int32_t from = 0;;) {
        int32_t body = body_set_next(&to_write, from);
        if (!stream_flag(stream, body < WORLD_MAX_BODIES)) break;
        body = from + stream_golomb(stream, body - from, GAP_ORDER, WORLD_MAX_BODIES - 1 - from);
        if (stream->failed) break;
        body_set_add(&changed, body);
        from = body + 1;
    }
    return difference(baseline, &changed);
}
