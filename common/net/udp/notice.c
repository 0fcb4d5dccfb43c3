#include "net/udp/notice.h"

#include "base/utf8.h"
#include "net/bytes.h"

#include <string.h>

#define MAGIC 0xFFFF524FU /* FF FF 'R' 'O' */

enum { FLAG_PASSWORD = 1, FLAG_TEAMS = 2, FLAG_PAUSED = 4, FLAG_ASLEEP = 8 };

_Static_assert(sizeof(Notice) + 4 <= STATUS_REQUEST_SIZE, "a status reply is no larger than asked");

/* Reads or writes, so that each datagram is described once. A reader's failure is sticky. */
typedef struct {
    const uint8_t *in;
    uint8_t *out; /* NULL when reading */
    size_t at, size;
    bool failed;
} Codec;

static bool advance(Codec *codec, size_t size) {
    if (codec->size - codec->at < size) codec->failed = true;
    if (!codec->failed) codec->at += size;
    return !codec->failed;
}

/* Writes `value` and returns it, or returns the number that it reads. */
static uint64_t number(Codec *codec, size_t size, uint64_t value) {
    size_t at = codec->at;
    if (!advance(codec, size)) return 0;
    if (!codec->out) return bytes_get(codec->in + at, size);
    bytes_put(codec->out + at, size, value);
    return value;
}

static void text(Codec *codec, char *value, size_t capacity) {
    size_t length = (size_t)number(codec, 1, strlen(value));
    size_t at = codec->at;
    if (!advance(codec, length)) return;
    if (codec->out) {
        memcpy(codec->out + at, value, length);
        return;
    }
    char raw[UINT8_MAX + 1] = {0};
    memcpy(raw, codec->in + at, length);
    utf8_clean(value, capacity, raw);
}

static void status_flags(Codec *codec, ServerInfo *info) {
    uint64_t flags =
        number(codec, 1,
               (info->needs_password ? FLAG_PASSWORD : 0U) | (info->teams ? FLAG_TEAMS : 0U) |
                   (info->paused ? FLAG_PAUSED : 0U) | (info->asleep ? FLAG_ASLEEP : 0U));
    info->needs_password = flags & FLAG_PASSWORD;
    info->teams = flags & FLAG_TEAMS;
    info->paused = flags & FLAG_PAUSED;
    info->asleep = flags & FLAG_ASLEEP;
}

static void status(Codec *codec, ServerInfo *info) {
    info->instance = number(codec, 8, info->instance);
    info->tick = (uint32_t)number(codec, 4, info->tick);
    uint16_t *const counts[] = {&info->protocol_min, &info->protocol_max, &info->players,
                                &info->bots,         &info->spectators,   &info->max_players};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        *counts[i] = (uint16_t)number(codec, 2, *counts[i]);
    status_flags(codec, info);
    text(codec, info->name, sizeof info->name);
    text(codec, info->map, sizeof info->map);
    text(codec, info->mode, sizeof info->mode);
    text(codec, info->phase, sizeof info->phase);
    text(codec, info->version, sizeof info->version);
    /* The reply of a server without rooms, such as a 1.0 one, ends here. */
    if (codec->out ? info->max_rooms == 0 : codec->size - codec->at < 4) return;
    info->rooms = (uint16_t)number(codec, 2, info->rooms);
    info->max_rooms = (uint16_t)number(codec, 2, info->max_rooms);
}

static bool describe(Codec *codec, Notice *notice) {
    if (number(codec, 4, MAGIC) != MAGIC) return false;
    uint64_t kind = number(codec, 1, notice->kind);
    notice->token = number(codec, 8, notice->token);
    switch (kind) {
    case NOTICE_COOKIE_REQUEST: advance(codec, COOKIE_REQUEST_SIZE - codec->at); break;
    case NOTICE_STATUS_REQUEST: advance(codec, STATUS_REQUEST_SIZE - codec->at); break;
    case NOTICE_STATUS_REPLY: status(codec, &notice->info); break;
    case NOTICE_COOKIE_REPLY:
        notice->refused = number(codec, 1, notice->refused) != 0;
        notice->cookie = (uint32_t)number(codec, 4, notice->cookie);
        break;
    default: return false;
    }
    notice->kind = (NoticeKind)kind;
    return !codec->failed;
}

size_t notice_write(const Notice *notice, uint8_t data[NOTICE_MAX_SIZE]) {
    memset(data, 0, NOTICE_MAX_SIZE);
    Codec codec = {.out = data, .size = NOTICE_MAX_SIZE};
    Notice copy = *notice;
    describe(&codec, &copy);
    return codec.at;
}

bool notice_read(Notice *notice, const uint8_t *data, size_t size) {
    *notice = (Notice){0};
    return describe(&(Codec){.in = data, .size = size}, notice);
}
