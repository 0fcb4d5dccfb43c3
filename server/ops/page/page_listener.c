#include "ops/page/page_listener.h"

#include "ops/page/http_request.h"
#include "ops/support/listener.h"
#include "ops/support/listener_guard.h"

#include <event2/bufferevent.h>
#include <stdlib.h>
#ifdef _WIN32
#include <ws2tcpip.h>
typedef SOCKET Socket;
#else
#include <netinet/in.h>
typedef int Socket;
#endif

typedef struct {
    PageListener *listener;
    struct bufferevent *stream; /* NULL while the place is free */
    struct event *deadline;
    NetAddress address;
    IpKey key;
    int32_t crowd; /* how many connections have that key */
    Micros since;
    SiteOutcome outcome; /* of the answer that is being sent; SITE_INCOMPLETE between answers */
} Visit;

struct PageListener {
    struct event_base *base;
    struct evconnlistener *socket;
    Site *site;
    SocketHandover *handover;
    Visit visits[PAGE_MAX_CONNECTIONS];
};

/* Returns the key's new number of connections. */
static int32_t change_crowd(PageListener *listener, IpKey key, int32_t change) {
    int32_t crowd = change;
    for (Visit *visit = listener->visits; visit < listener->visits + PAGE_MAX_CONNECTIONS; visit++)
        if (visit->stream && ip_key_equal(visit->key, key)) crowd = visit->crowd += change;
    return crowd;
}

/* Returns the socket, which is still open. */
static evutil_socket_t release(Visit *visit) {
    evutil_socket_t socket = bufferevent_getfd(visit->stream);
    bufferevent_disable(visit->stream, EV_READ | EV_WRITE);
    bufferevent_free(visit->stream);
    visit->stream = NULL;
    event_del(visit->deadline);
    change_crowd(visit->listener, visit->key, -1);
    return socket;
}

static void hang_up(Visit *visit) {
    evutil_closesocket(release(visit));
}

static void on_deadline(evutil_socket_t socket, short what, void *visit) {
    (void)socket, (void)what;
    hang_up(visit);
}

static void on_trouble(struct bufferevent *stream, short what, void *visit) {
    (void)stream, (void)what;
    hang_up(visit);
}

static void allow_seconds(Visit *visit, int seconds) {
    visit->since = os_now();
    event_add(visit->deadline, &(struct timeval){.tv_sec = seconds});
}

/* Reading stops until the answer is sent, so a client that takes none cannot pile them up. */
static void on_readable(struct bufferevent *stream, void *context) {
    Visit *visit = context;
    visit->outcome =
        site_answer(visit->listener->site, &visit->address.ip, bufferevent_get_input(stream),
                    bufferevent_get_output(stream), os_now());
    if (visit->outcome == SITE_INCOMPLETE) return;
    bufferevent_disable(stream, EV_READ);
    allow_seconds(visit, PAGE_ANSWER_SECONDS);
}

static void await_request(Visit *visit) {
    allow_seconds(visit, PAGE_REQUEST_SECONDS);
    bufferevent_enable(visit->stream, EV_READ);
    on_readable(visit->stream, visit);
}

static void on_sent(struct bufferevent *stream, void *context) {
    Visit *visit = context;
    if (visit->outcome == SITE_INCOMPLETE) return;
    /* A WebSocket's client must wait for the answer before it sends frames. */
    bool has_waited = evbuffer_get_length(bufferevent_get_input(stream)) == 0;
    if (visit->outcome == SITE_KEEP_OPEN)
        await_request(visit);
    else if (visit->outcome == SITE_UPGRADE && has_waited)
        socket_handover_give(visit->listener->handover, release(visit), visit->address);
    else
        hang_up(visit);
}

static bool goes_first(const Visit *a, const Visit *b) {
    return a->crowd != b->crowd ? a->crowd > b->crowd : a->since < b->since;
}

static Visit *make_room(PageListener *listener, IpKey key) {
    Visit *free_place = NULL, *victim = NULL, *oldest_own = NULL;
    for (int i = 0; i < PAGE_MAX_CONNECTIONS; i++) {
        Visit *visit = &listener->visits[i];
        if (!visit->stream) {
            free_place = visit;
            continue;
        }
        if (!victim || goes_first(visit, victim)) victim = visit;
        if (ip_key_equal(visit->key, key) && (!oldest_own || goes_first(visit, oldest_own)))
            oldest_own = visit;
    }
    if (oldest_own && oldest_own->crowd >= PAGE_MAX_CONNECTIONS_PER_ADDRESS)
        victim = oldest_own;
    else if (free_place)
        return free_place;
    hang_up(victim);
    return victim;
}

static NetAddress address_of(const struct sockaddr *address) {
    if (address->sa_family == AF_INET) {
        const struct sockaddr_in *v4 = (const struct sockaddr_in *)address;
        return (NetAddress){ip_from_v4(&v4->sin_addr), ntohs(v4->sin_port)};
    }
    const struct sockaddr_in6 *v6 = (const struct sockaddr_in6 *)address;
    return (NetAddress){ip_from_v6(&v6->sin6_addr, v6->sin6_scope_id), ntohs(v6->sin6_port)};
}

static void on_connection(struct evconnlistener *from, evutil_socket_t socket,
                          struct sockaddr *sender, int size, void *context) {
    (void)from, (void)size;
    PageListener *listener = context;
    NetAddress address = address_of(sender);
    Visit *visit = make_room(listener, ip_key(address.ip));
    if (!visit->deadline) visit->deadline = evtimer_new(listener->base, on_deadline, visit);
    struct bufferevent *stream =
        visit->deadline ? bufferevent_socket_new(listener->base, socket, 0) : NULL;
    if (!stream) {
        evutil_closesocket(socket);
        return;
    }
    visit->listener = listener;
    visit->address = address;
    visit->key = ip_key(address.ip);
    visit->crowd = change_crowd(listener, visit->key, 1);
    visit->stream = stream;
    bufferevent_setwatermark(stream, EV_READ, 0, HTTP_MAX_HEAD_SIZE);
    bufferevent_setcb(stream, on_readable, on_sent, on_trouble, visit);
    await_request(visit);
}

PageListener *page_listener_create(struct event_base *base, NetAddress address, Site *site,
                                   SocketHandover *handover, Error *error) {
    PageListener *listener = calloc(1, sizeof *listener);
    if (!listener) {
        error_set(error, "out of memory");
        return NULL;
    }
    listener->base = base;
    listener->site = site;
    listener->handover = handover;
    listener->socket = tcp_listener_open(base, address, "the page", error);
    if (!listener->socket) {
        free(listener);
        return NULL;
    }
    evconnlistener_set_cb(listener->socket, on_connection, listener);
    listener_guard(listener->socket);
    return listener;
}

uint16_t page_listener_port(const PageListener *listener) {
    struct sockaddr_storage own = {0};
    getsockname((Socket)evconnlistener_get_fd(listener->socket), (struct sockaddr *)&own,
                &(ev_socklen_t){sizeof own});
    return address_of((struct sockaddr *)&own).port;
}

void page_listener_destroy(PageListener *listener) {
    if (!listener) return;
    evconnlistener_free(listener->socket);
    for (int i = 0; i < PAGE_MAX_CONNECTIONS; i++) {
        if (listener->visits[i].stream) hang_up(&listener->visits[i]);
        if (listener->visits[i].deadline) event_free(listener->visits[i].deadline);
    }
    free(listener);
}
