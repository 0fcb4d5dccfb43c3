#include "ops/support/listener.h"

#include "base/os/os_net.h"

struct evconnlistener *tcp_listener_open(struct event_base *base, NetAddress address,
                                         const char *what, Error *error) {
    OsAddress own = {{.scope_id = address.ip.scope_id}, address.port};
    ip_to_v6(address.ip, own.ip.bytes);
    intptr_t socket = os_socket_listen(own);
    if (socket == -1) {
        char cause[256];
        os_socket_fault_text(cause, sizeof cause);
        error_set(error, "cannot serve %s on %s/tcp: %s", what, address_text(address).text, cause);
        return NULL;
    }
    enum { IS_LISTENING = 0 };
    struct evconnlistener *listener = evconnlistener_new(base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE,
                                                         IS_LISTENING, (evutil_socket_t)socket);
    if (listener) return listener;
    evutil_closesocket((evutil_socket_t)socket);
    error_set(error, "out of memory");
    return NULL;
}
