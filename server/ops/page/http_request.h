/* http_request.h: reads the head of an HTTP/1 request (RFC 9112) that has no body.
 *
 * libevent's HTTP server cannot serve here. It cannot give up a connection for a WebSocket, and its
 * only timeout starts anew with each byte, so a slow client could stay for ever. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Browsers send the cookies of other sites on the same host name, whatever the port. */
enum { HTTP_MAX_HEAD_SIZE = 16 * 1024 };

/* Its texts point into the head, and are empty where a header is missing. */
typedef struct {
    const char *method, *path; /* the path is without its query */
    const char *if_none_match, *websocket_key, *websocket_version;
    const char *forwarded_for; /* the last address in X-Forwarded-For, which the last proxy wrote */
    bool accepts_gzip, wants_websocket, wants_close, has_body;
} HttpRequest;

/* `head` is the `size` bytes before the empty line, with room for one more. It is cut in place.
 * Returns false if it is malformed. */
bool http_request_parse(HttpRequest *request, char *head, size_t size);
