#include "net/mapping/router.h"

/* No router is ever found, so nothing calls the others. */
Router *router_find(IpAddress own, Error *error) {
    (void)own;
    error_set(error, "this build of Ringout cannot ask a router, as it was made without miniupnpc");
    return NULL;
}

void router_free(Router *router) {
    (void)router;
}

RouterStanding router_public_ip(const Router *router, IpAddress *ip, Error *error) {
    (void)router, (void)ip, (void)error;
    return ROUTER_IS_SILENT;
}

bool router_map(const Router *router, RouterProtocol protocol, uint16_t port, Micros lease,
                Error *error) {
    (void)router, (void)protocol, (void)port, (void)lease, (void)error;
    return false;
}

void router_unmap(const Router *router, RouterProtocol protocol, uint16_t port) {
    (void)router, (void)protocol, (void)port;
}
