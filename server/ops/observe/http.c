#include "ops/observe/http.h"

#include "ops/observe/metrics.h"
#include "ops/observe/status_json.h"
#include "ops/support/json_text.h"
#include "ops/support/listener.h"
#include "ops/support/listener_guard.h"

#include <event2/bufferevent.h>
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>

enum { TIMEOUT_S = 5, MAX_HEADERS_SIZE = 8192, MAX_UNREAD_SIZE = 2 * MAX_HEADERS_SIZE };

#define PLAIN_TEXT "text/plain; charset=utf-8"

struct Http {
    struct evhttp *server;
    struct evconnlistener *listener;
    Observer *observer;
};

static void write_metrics(struct evbuffer *out, const Observation *observation) {
    metrics_write(out, observation, os_process_usage());
}

static void write_health(struct evbuffer *out, const Observation *observation) {
    (void)observation;
    evbuffer_add_printf(out, "ok\n");
}

static void write_status(struct evbuffer *out, const Observation *observation) {
    json_t *status = status_json_in_full(observation);
    char *text = json_dumps(status, JSON_ONE_LINE);
    if (text) evbuffer_add_printf(out, "%s\n", text);
    free(text);
    json_decref(status);
}

typedef struct {
    const char *path, *content_type;
    void (*write)(struct evbuffer *out, const Observation *observation);
} Route;

static const Route ROUTES[] = {
    {"/metrics", "text/plain; version=0.0.4; charset=utf-8", write_metrics},
    {"/healthz", PLAIN_TEXT, write_health},
    {"/status", "application/json", write_status},
};

static const Route *find_route(struct evhttp_request *request) {
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    for (size_t i = 0; path && i < sizeof ROUTES / sizeof *ROUTES; i++) {
        if (strcmp(path, ROUTES[i].path) == 0) return &ROUTES[i];
    }
    return NULL;
}

static void reply(struct evhttp_request *request, int code, const char *content_type) {
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Content-Type", content_type);
    evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
    evhttp_add_header(headers, "Cache-Control", "no-store");
    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD) {
        struct evbuffer *body = evhttp_request_get_output_buffer(request);
        evbuffer_drain(body, evbuffer_get_length(body));
    }
    evhttp_send_reply(request, code, NULL, NULL);
}

static void refuse(struct evhttp_request *request, int code, const char *why) {
    evbuffer_add_printf(evhttp_request_get_output_buffer(request), "%s\n", why);
    reply(request, code, PLAIN_TEXT);
}

static void on_request(struct evhttp_request *request, void *context) {
    Http *http = context;
    if (!(evhttp_request_get_command(request) & (EVHTTP_REQ_GET | EVHTTP_REQ_HEAD))) {
        evhttp_add_header(evhttp_request_get_output_headers(request), "Allow", "GET, HEAD");
        refuse(request, HTTP_BADMETHOD, "this server is read-only");
        return;
    }
    const Route *route = find_route(request);
    if (!route) {
        refuse(request, HTTP_NOTFOUND, "there are /metrics, /healthz and /status");
        return;
    }
    const Observation *observation = observer_look(http->observer);
    if (!observation) {
        refuse(request, HTTP_SERVUNAVAIL, "the main loop does not answer");
        return;
    }
    route->write(evhttp_request_get_output_buffer(request), observation);
    reply(request, HTTP_OK, route->content_type);
}

static struct bufferevent *on_connection(struct event_base *base, void *context) {
    const Http *http = context;
    listener_guard_count(http->listener);
    /* libevent 2.1 closes the socket anyway, but 2.2 only with this flag. */
    struct bufferevent *stream = bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE);
    /* libevent goes on reading while it replies, also from a client that takes no reply. */
    if (stream) bufferevent_setwatermark(stream, EV_READ, 0, MAX_UNREAD_SIZE);
    return stream;
}

Http *http_create(struct event_base *base, NetAddress address, Observer *observer, Error *error) {
    struct evconnlistener *listener = tcp_listener_open(base, address, "HTTP", error);
    if (!listener) return NULL;
    Http *http = malloc(sizeof *http);
    if (http) *http = (Http){evhttp_new(base), listener, observer};
    if (!http || !http->server || !evhttp_bind_listener(http->server, listener)) {
        evconnlistener_free(listener);
        http_destroy(http);
        error_set(error, "out of memory");
        return NULL;
    }
    listener_guard(listener);
    evhttp_set_timeout(http->server, TIMEOUT_S);
    evhttp_set_max_headers_size(http->server, MAX_HEADERS_SIZE);
    evhttp_set_max_body_size(http->server, MAX_HEADERS_SIZE);
    evhttp_set_allowed_methods(http->server, UINT16_MAX);
    evhttp_set_bevcb(http->server, on_connection, http);
    evhttp_set_gencb(http->server, on_request, http);
    return http;
}

void http_destroy(Http *http) {
    if (!http) return;
    if (http->server) evhttp_free(http->server);
    free(http);
}
