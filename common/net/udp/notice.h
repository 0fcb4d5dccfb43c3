/* notice.h: the datagrams that need no connection: the requests and replies for status and cookies.
 *
 * A request is padded to be longer than its reply, so that a server cannot be used to amplify a
 * flood. Readers ignore bytes past the last field that they know, so either can grow. */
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
    uint64_t token;  /* the asker picks it, and the reply repeats it */
    bool refused;    /* only in a cookie reply: the server has no slot for the asker */
    uint32_t cookie; /* only in a cookie reply */
    ServerInfo info; /* only in a status reply */
} Notice;

size_t notice_write(const Notice *notice, uint8_t data[NOTICE_MAX_SIZE]);

/* Refuses a request without its padding, and cleans a reply's text. */
bool notice_read(Notice *notice, const uint8_t *data, size_t size);
