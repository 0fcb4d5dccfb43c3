#include "base/os/os.h"
#include "net/secure/secure.h"
#include "net/udp/lookup.h"
#include "net/udp/udp.h"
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

Transport *network_listen(const ListenConfig *config, Error *error) {
    Identity identity;
    if (!find_identity(&identity, config->identity_path, error)) return NULL;
    UdpServerConfig udp = {.bind = {IP_ANY_BOTH, config->port},
                           .max_connections = config->max_connections,
                           .max_per_address = config->max_per_address};
    Transport *socket = udp_server_create(&udp, error);
    if (!socket) {
        Error cause = *error;
        error_set(error, "%s. Choose another UDP port", cause.text);
        return NULL;
    }
    error_set(error, "there is no memory for the server");
    return secure_server_create(socket, &identity);
}

Transport *network_client_create(Error *error) {
    error_set(error, "there is no memory for the connection");
    return secure_client_create(udp_client_create(error));
}
