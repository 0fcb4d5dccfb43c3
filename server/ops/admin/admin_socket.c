#include "ops/admin/admin_socket.h"

#include "ops/support/json_text.h"
#include "ops/support/listener_guard.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <stdlib.h>

enum { MAX_REQUEST_SIZE = 64 * 1024, PATIENCE_S = 30 };

typedef struct Caller {
    AdminSocket *socket;
    struct bufferevent *stream;
    struct Caller *next;
} Caller;

struct AdminSocket {
    Admin *admin;
    struct evconnlistener *listener;
    Caller *callers;
};

static struct bufferevent *open_stream(struct event_base *base, intptr_t connection) {
    struct bufferevent *stream =
        bufferevent_socket_new(base, (evutil_socket_t)connection, BEV_OPT_CLOSE_ON_FREE);
    if (!stream) {
        os_close_socket(connection);
        return NULL;
    }
    struct timeval patience = {.tv_sec = PATIENCE_S};
    bufferevent_set_timeouts(stream, &patience, &patience);
    bufferevent_enable(stream, EV_READ);
    return stream;
}

static bool send_line(struct bufferevent *stream, const json_t *message) {
    char *text = json_dumps(message, JSON_ONE_LINE);
    bool sent = text && evbuffer_add_printf(bufferevent_get_output(stream), "%s\n", text) > 0;
    free(text);
    return sent;
}

static void dismiss(struct bufferevent *stream, void *context) {
    Caller *caller = context;
    Caller **link = &caller->socket->callers;
    while (*link != caller) link = &(*link)->next;
    *link = caller->next;
    admin_after_reply(caller->socket->admin);
    bufferevent_free(stream);
    free(caller);
}

static void on_caller_gone(struct bufferevent *stream, short what, void *context) {
    (void)what;
    dismiss(stream, context);
}

static void on_request(struct bufferevent *stream, void *context) {
    Caller *caller = context;
    struct evbuffer *input = bufferevent_get_input(stream);
    size_t size;
    char *line = evbuffer_readln(input, &size, EVBUFFER_EOL_LF);
    if (!line) {
        if (evbuffer_get_length(input) > MAX_REQUEST_SIZE) dismiss(stream, caller);
        return;
    }
    json_t *reply = admin_answer(caller->socket->admin, line, size);
    bufferevent_disable(stream, EV_READ);
    bufferevent_setcb(stream, NULL, dismiss, on_caller_gone, caller);
    if (!send_line(stream, reply)) dismiss(stream, caller);
    json_decref(reply);
    free(line);
}

static void on_caller(struct evconnlistener *listener, evutil_socket_t connection,
                      struct sockaddr *address, int address_size, void *context) {
    (void)address;
    (void)address_size;
    AdminSocket *socket = context;
    listener_guard_count(listener);
    struct bufferevent *stream = open_stream(evconnlistener_get_base(listener), connection);
    if (!stream) return;
    Caller *caller = malloc(sizeof *caller);
    if (!caller) {
        bufferevent_free(stream);
        return;
    }
    *caller = (Caller){socket, stream, socket->callers};
    socket->callers = caller;
    bufferevent_setcb(stream, on_request, NULL, on_caller_gone, caller);
}

AdminSocket *admin_socket_create(struct event_base *base, Admin *admin, Error *error) {
    intptr_t listening = os_local_listen(admin->dir->path, DATA_ADMIN_SOCKET, error);
    if (listening == OS_NO_SOCKET) return NULL;
    AdminSocket *socket = calloc(1, sizeof *socket);
    if (socket) {
        socket->admin = admin;
        socket->listener = evconnlistener_new(base, on_caller, socket, LEV_OPT_CLOSE_ON_FREE, 0,
                                              (evutil_socket_t)listening);
    }
    if (socket && socket->listener) {
        listener_guard(socket->listener);
        return socket;
    }
    free(socket);
    os_close_socket(listening);
    error_set(error, "out of memory");
    return NULL;
}

void admin_socket_destroy(AdminSocket *socket) {
    if (!socket) return;
    for (Caller *caller = socket->callers, *next; caller; caller = next) {
        next = caller->next;
        bufferevent_free(caller->stream);
        free(caller);
    }
    evconnlistener_free(socket->listener);
    free(socket);
}

static void on_reply_ended(struct bufferevent *stream, short what, void *timed_out) {
    *(bool *)timed_out = what & BEV_EVENT_TIMEOUT;
    event_base_loopbreak(bufferevent_get_base(stream));
}

static json_t *exchange(struct bufferevent *stream, const json_t *request, Error *error) {
    bool timed_out = false;
    bufferevent_setcb(stream, NULL, NULL, on_reply_ended, &timed_out);
    if (send_line(stream, request)) event_base_dispatch(bufferevent_get_base(stream));
    size_t size;
    char *line = evbuffer_readln(bufferevent_get_input(stream), &size, EVBUFFER_EOL_LF);
    json_t *reply = line ? json_loadb(line, size, 0, NULL) : NULL;
    free(line);
    if (!reply) {
        error_set(error, "the server %s; the command may or may not have taken effect",
                  timed_out ? "does not answer" : "hung up");
    }
    return reply;
}

json_t *admin_socket_ask(const char *data_dir, const json_t *request, Error *error) {
    intptr_t connection = os_local_connect(data_dir, DATA_ADMIN_SOCKET, error);
    if (connection == OS_NO_SOCKET) {
        error_set(error,
                  "cannot reach a server at %.380s. Is it running, as this user? --data-dir or "
                  "--port picks another",
                  error->text);
        return NULL;
    }
    error_set(error, "cannot make an event loop");
    struct event_base *base = event_base_new();
    if (!base) {
        os_close_socket(connection);
        return NULL;
    }
    struct bufferevent *stream = open_stream(base, connection);
    json_t *reply = stream ? exchange(stream, request, error) : NULL;
    if (stream) bufferevent_free(stream);
    event_base_free(base);
    return reply;
}
