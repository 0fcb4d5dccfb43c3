/* notice.h: the datagrams that need no connection: status and cookie, asked for and answered.
 *
 * A request is padded to be longer than its reply. Readers ignore bytes past the last field that
 * they know, so either can grow. */
#pragma once

#include "net/server_info.h"

#include <stddef.h>

typedef enum {
    NOTICE_COOKIE_REQUEST = 1,
    NOTICE_COOKIE_REPLY,
    NOTICE_STATUS_REQUEST,
    NOTICE_STATUS_REPLY,
} NoticeKind;

enum { COOKIE_REQUEST_SIZE = 64, STATUS_REQUEST_SIZE = 512, NOTICE_MAX_SIZE = 512 };

typedef struct {
    NoticeKind kind;
    uint64_t token; /* the asker picks it, and the reply repeats it */
    bool refused;   /* this and the next are a cookie reply's */
    uint32_t cookie;
    ServerInfo info; /* a status reply's */
} Notice;

size_t notice_write(const Notice *notice, uint8_t data[NOTICE_MAX_SIZE]);

/* Refuses a request without its padding, and cleans a reply's text. */
bool notice_read(Notice *notice, const uint8_t *data, size_t size);
