#include "base/os/os.h"
#include "net/secure/secure.h"
#include "net/udp/lookup.h"
#include "net/udp/udp.h"
#include "ops/page/page_service.h"
#include "platform/network.h"

#include <stdlib.h>

struct Dialer {
    Lookup *lookup;
};

Dialer *dialer_start(const Endpoint *server) {
    Dialer *dialer = malloc(sizeof *dialer);
    if (dialer) dialer->lookup = lookup_start(server);
    return dialer;
}

DialState dialer_poll(Dialer *dialer, Transport **transport, NetAddress *address, Error *error) {
    LookupState state = lookup_poll(dialer->lookup, address, error);
    if (state == LOOKUP_PENDING) return DIAL_PENDING;
    *transport = state == LOOKUP_FOUND ? network_client_create(error) : NULL;
    return *transport ? DIAL_READY : DIAL_FAILED;
}

void dialer_destroy(Dialer *dialer) {
    if (dialer) lookup_destroy(dialer->lookup);
    free(dialer);
}

const char *network_caveat(const Transport *transport) {
    (void)transport;
    return NULL;
}

bool network_wait_until(Micros deadline) {
    os_sleep_until(deadline);
    return true;
}

/* Friends pin the key, so it is kept. If it cannot be, they are asked about it next time. */
static bool find_identity(Identity *identity, const char *path, Error *error) {
    if (*path && os_path_exists(path)) {
        if (identity_load(identity, path, error)) return true;
        Error cause = *error;
        return error_set(error, "%s. Delete that file to host with a new key", cause.text);
    }
    identity_generate(identity);
    Error ignored;
    if (*path) identity_save(identity, path, &ignored);
    return true;
}

/* Takes over `udp`, and gives the transport to use in its place. */
static Transport *add_page(Listener *listener, Transport *udp, const ListenConfig *config) {
    bool has_key_file = os_path_exists(config->identity_path);
    PageConfig page = {.address = {IP_ANY_BOTH, config->port},
                       .udp = udp,
                       .max_connections = config->max_connections,
                       .max_per_address = config->max_per_address,
                       .identity_path = has_key_file ? config->identity_path : NULL};
    error_set(&listener->page_trouble, "this build has no page");
    if (page_service_is_built())
        listener->page = page_service_create(&page, &listener->page_trouble);
    return listener->page ? page_service_transport(listener->page) : udp;
}

bool listener_open(Listener *listener, const ListenConfig *config, Error *error) {
    *listener = (Listener){0};
    Identity identity;
    if (!find_identity(&identity, config->identity_path, error)) return false;
    UdpServerConfig udp = {.bind = {IP_ANY_BOTH, config->port},
                           .max_connections = config->max_connections,
                           .max_per_address = config->max_per_address};
    Transport *socket = udp_server_create(&udp, error);
    if (!socket) {
        Error cause = *error;
        return error_set(error, "%s. Choose another UDP port", cause.text);
    }
    Transport *plain = add_page(listener, socket, config);
    if (plain) listener->transport = secure_server_create(plain, &identity);
    return listener->transport || error_set(error, "there is no memory for the server");
}

void listener_close(Listener *listener) {
    transport_destroy(listener->transport);
    page_service_destroy(listener->page);
    *listener = (Listener){0};
}

Transport *network_client_create(Error *error) {
    error_set(error, "there is no memory for the connection");
    return secure_client_create(udp_client_create(error));
}
