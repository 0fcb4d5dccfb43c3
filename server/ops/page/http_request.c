#include "ops/page/http_request.h"

#include "base/text.h"

#include <event2/util.h>
#include <stdlib.h>
#include <string.h>

/* Returns `*rest` up to `separator`, and moves it past that, or to NULL if there is none. */
static char *cut(char **rest, const char *separator) {
    char *start = *rest, *end = strstr(start, separator);
    *rest = end ? end + strlen(separator) : NULL;
    if (end) *end = '\0';
    return start;
}

static bool is_named(const char *text, const char *name) {
    return evutil_ascii_strcasecmp(text, name) == 0;
}

/* Whether a list such as "br, gzip;q=0.8" has the item, with a weight above zero. */
static bool has_item(char *list, const char *wanted) {
    while (list) {
        char *item = cut(&list, ",");
        if (!is_named(text_trim(cut(&item, ";")), wanted)) continue;
        return !item || strpbrk(item, "123456789") != NULL;
    }
    return false;
}

static void read_header(HttpRequest *request, const char *name, char *value) {
    if (is_named(name, "Accept-Encoding")) {
        request->accepts_gzip |= has_item(value, "gzip");
    } else if (is_named(name, "Connection")) {
        request->wants_close |= has_item(value, "close");
    } else if (is_named(name, "Upgrade")) {
        request->wants_websocket |= has_item(value, "websocket");
    } else if (is_named(name, "Content-Length") || is_named(name, "Transfer-Encoding")) {
        request->has_body |= strcmp(value, "0") != 0;
    } else if (is_named(name, "If-None-Match")) {
        request->if_none_match = value;
    } else if (is_named(name, "Sec-WebSocket-Key")) {
        request->websocket_key = value;
    } else if (is_named(name, "Sec-WebSocket-Version")) {
        request->websocket_version = value;
    } else if (is_named(name, "X-Forwarded-For")) {
        char *comma = strrchr(value, ',');
        request->forwarded_for = comma ? text_trim(comma + 1) : value;
    }
}

static bool read_request_line(HttpRequest *request, char *line) {
    request->method = cut(&line, " ");
    char *target = line ? cut(&line, " ") : NULL;
    if (!line || target[0] != '/') return false;
    request->path = cut(&target, "?");
    request->wants_close = strcmp(line, "HTTP/1.0") == 0;
    return request->wants_close || strcmp(line, "HTTP/1.1") == 0;
}

bool http_request_parse(HttpRequest *request, char *head, size_t size) {
    *request = (HttpRequest){.method = "",
                             .path = "",
                             .if_none_match = "",
                             .websocket_key = "",
                             .websocket_version = "",
                             .forwarded_for = ""};
    head[size] = '\0';
    if (strlen(head) != size) return false;
    for (bool is_first = true; head; is_first = false) {
        char *line = cut(&head, "\r\n");
        /* A proxy might see a line's end where we do not, and so another request than we do. */
        if (strpbrk(line, "\r\n")) return false;
        if (is_first) {
            if (!read_request_line(request, line)) return false;
            continue;
        }
        const char *name = cut(&line, ":");
        if (!line || !*name || strpbrk(name, " \t")) return false;
        read_header(request, name, text_trim(line));
    }
    return true;
}
