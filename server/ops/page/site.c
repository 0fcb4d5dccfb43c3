#include "ops/page/site.h"

#include "ops/page/http_request.h"

#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#define END_OF_HEAD "\r\n\r\n"
#define WEBSOCKET_GUID "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

/* `no-cache` lets a browser keep each file but makes it ask whether the file has changed, so an
 * upgrade is seen at once. */
#define COMMON_HEADERS                                                                             \
    "Cache-Control: no-cache\r\n"                                                                  \
    "Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; "          \
    "style-src 'self'; font-src 'self'; img-src 'self' data:; connect-src 'self'; "                \
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"         \
    "Referrer-Policy: no-referrer\r\n"                                                             \
    "X-Content-Type-Options: nosniff\r\n"

enum { MIB = 1 << 20, BYTES_CHARGED_FOR_HEAD = 2048 };

/* One address gets some forty first visits at once, and then two a second. */
#define BYTE_RATION ((RationRule){.total = {8L * MIB, 64L * MIB}, .each = {MIB, 20L * MIB}})

static const struct {
    const char *extension, *type;
} CONTENT_TYPES[] = {
    {".css", "text/css; charset=utf-8"},
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".json", "application/json"},
    {".png", "image/png"},
    {".svg", "image/svg+xml"},
    {".ttf", "font/ttf"},
    {".txt", "text/plain; charset=utf-8"},
    {".wasm", "application/wasm"},
    {".webmanifest", "application/manifest+json"},
};

/* One request, and where its answer goes. */
typedef struct {
    Site *site;
    HttpRequest request;
    IpAddress visitor;
    Micros now;
    struct evbuffer *out;
} Exchange;

void site_open(Site *site, const PageFile *files, Dial *dial, ProxyRange proxies) {
    *site = (Site){.files = files, .dial = dial, .proxies = proxies};
    ration_init(&site->bytes, BYTE_RATION);
    ration_init(&site->websockets, HANDSHAKE_RATION);
}

void site_close(Site *site) {
    for (int i = 0; i < PAGE_MAX_FILES; i++) free(site->unzipped[i]);
}

static const char *content_type(const char *name) {
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < sizeof CONTENT_TYPES / sizeof *CONTENT_TYPES; i++)
        if (strcmp(extension, CONTENT_TYPES[i].extension) == 0) return CONTENT_TYPES[i].type;
    return "application/octet-stream";
}

static void start_head(const Exchange *exchange, const char *status) {
    evbuffer_add_printf(exchange->out, "HTTP/1.1 %s\r\n" COMMON_HEADERS "%s", status,
                        exchange->request.wants_close ? "Connection: close\r\n" : "");
}

/* Returns whether the body is to follow. */
static bool end_head(const Exchange *exchange, const char *name, size_t size) {
    evbuffer_add_printf(exchange->out, "Content-Type: %s\r\nContent-Length: %lu" END_OF_HEAD,
                        content_type(name), (unsigned long)size);
    return strcmp(exchange->request.method, "HEAD") != 0;
}

static SiteOutcome finish(const Exchange *exchange) {
    return exchange->request.wants_close ? SITE_CLOSE : SITE_KEEP_OPEN;
}

static SiteOutcome refuse(Exchange *exchange, const char *status, const char *headers,
                          const char *why) {
    exchange->request.wants_close = true;
    start_head(exchange, status);
    evbuffer_add(exchange->out, headers, strlen(headers));
    if (end_head(exchange, ".txt", strlen(why) + 1))
        evbuffer_add_printf(exchange->out, "%s\n", why);
    return SITE_CLOSE;
}

static SiteOutcome ask_to_wait(Exchange *exchange) {
    return refuse(exchange, "429 Too Many Requests", "Retry-After: 2\r\n",
                  "The server is busy. Try again in a moment.");
}

static bool take_bytes(const Exchange *exchange, size_t size) {
    return ration_take(&exchange->site->bytes, exchange->visitor, (int64_t)size, exchange->now);
}

static unsigned char *unzip(const PageFile *file) {
    enum { GZIP_FORMAT = 16 + MAX_WBITS };
    unsigned char *bytes = malloc(file->size + 1);
    z_stream stream = {.next_in = file->gzipped,
                       .avail_in = (uInt)file->gzipped_size,
                       .next_out = bytes,
                       .avail_out = (uInt)file->size + 1};
    bool ok = bytes && inflateInit2(&stream, GZIP_FORMAT) == Z_OK &&
              inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (ok) return bytes;
    free(bytes);
    return NULL;
}

static SiteOutcome send_file(Exchange *exchange, const PageFile *file) {
    bool is_gzip = exchange->request.accepts_gzip;
    bool is_cached = strstr(exchange->request.if_none_match, file->hash) != NULL;
    size_t size = is_gzip ? file->gzipped_size : file->size;
    unsigned char **unzipped = &exchange->site->unzipped[file - exchange->site->files];
    if (!is_cached && !take_bytes(exchange, size)) return ask_to_wait(exchange);
    if (!is_gzip && !*unzipped && !(*unzipped = unzip(file))) return ask_to_wait(exchange);

    start_head(exchange, is_cached ? "304 Not Modified" : "200 OK");
    evbuffer_add_printf(exchange->out, "ETag: W/\"%s\"\r\nVary: Accept-Encoding\r\n%s", file->hash,
                        is_cached ? "\r\n"
                        : is_gzip ? "Content-Encoding: gzip\r\n"
                                  : "");
    if (!is_cached && end_head(exchange, file->name, size))
        evbuffer_add_reference(exchange->out, is_gzip ? file->gzipped : *unzipped, size, NULL,
                               NULL);
    return finish(exchange);
}

static SiteOutcome send_dial(Exchange *exchange) {
    struct evbuffer *body = evbuffer_new();
    if (!body) return ask_to_wait(exchange);
    /* Firefox opens no data channel to loopback. So with no WebSocket to take, a page at localhost
     * needs our private addresses, although a proxy's visitors then learn them too. */
    Dial *dial = exchange->site->dial;
    bool is_local = !dial->has_websocket && ip_equal(exchange->visitor, SITE_UNKNOWN_VISITOR);
    dial_write(dial, is_local ? IP_LOOPBACK : exchange->visitor, exchange->now, body);
    start_head(exchange, "200 OK");
    if (end_head(exchange, ".json", evbuffer_get_length(body)))
        evbuffer_add_buffer(exchange->out, body);
    evbuffer_free(body);
    return finish(exchange);
}

static SiteOutcome upgrade(Exchange *exchange) {
    enum { KEY_LENGTH = 24 };
    const HttpRequest *request = &exchange->request;
    if (strcmp(request->method, "GET") != 0 || !request->wants_websocket ||
        strcmp(request->websocket_version, "13") != 0 ||
        strlen(request->websocket_key) != KEY_LENGTH)
        return refuse(exchange, "426 Upgrade Required",
                      "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n",
                      "This is the game's WebSocket. A proxy must pass its Upgrade header on.");
    char text[KEY_LENGTH + sizeof WEBSOCKET_GUID];
    snprintf(text, sizeof text, "%s" WEBSOCKET_GUID, request->websocket_key);
    unsigned char hash[EVP_MAX_MD_SIZE], accept[2 * EVP_MAX_MD_SIZE];
    unsigned size;
    if (!ration_take(&exchange->site->websockets, exchange->visitor, 1, exchange->now) ||
        !EVP_Digest(text, strlen(text), hash, &size, EVP_sha1(), NULL))
        return ask_to_wait(exchange);
    EVP_EncodeBlock(accept, hash, (int)size);
    evbuffer_add_printf(exchange->out,
                        "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\n"
                        "Upgrade: websocket\r\nSec-WebSocket-Accept: %s" END_OF_HEAD,
                        (const char *)accept);
    return SITE_UPGRADE;
}

static SiteOutcome route(Exchange *exchange) {
    const HttpRequest *request = &exchange->request;
    if (strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0)
        return refuse(exchange, "405 Method Not Allowed", "Allow: GET, HEAD\r\n",
                      "This server is read-only.");
    if (request->has_body)
        return refuse(exchange, "400 Bad Request", "", "A request here has no body.");
    if (!take_bytes(exchange, BYTES_CHARGED_FOR_HEAD)) return ask_to_wait(exchange);
    const char *name = request->path[1] ? request->path + 1 : "index.html";
    if (RINGOUT_HAS_WSLAY && strcmp(name, "play") == 0) return upgrade(exchange);
    if (strcmp(name, "dial.json") == 0) return send_dial(exchange);
    const PageFile *files = exchange->site->files;
    for (int i = 0; files[i].name; i++)
        if (strcmp(name, files[i].name) == 0) return send_file(exchange, &files[i]);
    return refuse(exchange, "404 Not Found", "", "There is no such file. The game is at /.");
}

/* A request from loopback may be a proxy's, and nothing in it can prove that it is not. So no
 * visitor is ever taken to be on loopback. */
static IpAddress identify(const Site *site, IpAddress sender, const HttpRequest *request) {
    IpAddress visitor = sender;
    if (site->proxies.bits > 0 && ip_in_network(sender, site->proxies.network, site->proxies.bits))
        ip_parse(request->forwarded_for, &visitor);
    return ip_is_loopback(visitor) || ip_is_any(visitor) ? SITE_UNKNOWN_VISITOR : visitor;
}

SiteOutcome site_answer(Site *site, IpAddress *visitor, struct evbuffer *in, struct evbuffer *out,
                        Micros now) {
    enum { END_SIZE = sizeof END_OF_HEAD - 1, TLS_HANDSHAKE = 22 };
    Exchange exchange = {.site = site, .request.method = "", .now = now, .out = out};
    char head[HTTP_MAX_HEAD_SIZE];
    if (evbuffer_copyout(in, head, 1) == 1 && head[0] == TLS_HANDSHAKE)
        return refuse(&exchange, "400 Bad Request", "", "This port speaks http, not https.");
    ev_ssize_t size = evbuffer_search(in, END_OF_HEAD, END_SIZE, NULL).pos;
    if (size < 0 && evbuffer_get_length(in) < HTTP_MAX_HEAD_SIZE) return SITE_INCOMPLETE;
    if (size < 0 || size + END_SIZE > HTTP_MAX_HEAD_SIZE)
        return refuse(&exchange, "431 Request Header Fields Too Large", "",
                      "The request's headers are over 16 KiB.");
    evbuffer_remove(in, head, (size_t)size + END_SIZE);
    if (!http_request_parse(&exchange.request, head, (size_t)size))
        return refuse(&exchange, "400 Bad Request", "", "That is not an HTTP/1 request.");
    exchange.visitor = identify(site, *visitor, &exchange.request);
    SiteOutcome outcome = route(&exchange);
    if (outcome == SITE_UPGRADE) *visitor = exchange.visitor;
    return outcome;
}
