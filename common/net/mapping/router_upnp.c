#include "net/mapping/router.h"

#include "base/text.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEARCH_MS = 2000, SEARCH_HOPS = 2 };

/* From the UPnP Forum's WANIPConnection service. */
enum { ERROR_NOT_AUTHORIZED = 606, ERROR_CONFLICT = 718, ERROR_ONLY_PERMANENT_LEASES = 725 };

#define NO_ANSWER "the router has stopped answering"

struct Router {
    struct UPNPUrls urls;
    struct IGDdatas description;
    char own_ip[ADDRESS_TEXT_SIZE];
};

/* upnpDiscover would wait for each of these in turn. */
static struct UPNPDev *search(IpAddress own) {
    static const char *const KINDS[] = {
        "urn:schemas-upnp-org:device:InternetGatewayDevice:1",
        "urn:schemas-upnp-org:device:InternetGatewayDevice:2",
        "urn:schemas-upnp-org:service:WANIPConnection:1",
        "urn:schemas-upnp-org:service:WANPPPConnection:1",
        NULL,
    };
    enum { NOT_IPV6 = 0, ALL_KINDS_AT_ONCE = 1 };
    AddressText interface_ip = ip_text(own);
    const char *no_local_daemon = "";
    return upnpDiscoverDevices(KINDS, SEARCH_MS, ip_is_any(own) ? NULL : interface_ip.text,
                               no_local_daemon, UPNP_LOCAL_PORT_ANY, NOT_IPV6, SEARCH_HOPS,
                               &(int){0}, ALL_KINDS_AT_ONCE);
}

/* Picks the best of the devices. One that is not connected still counts, so that we can say so. */
static bool pick_gateway(Router *router, struct UPNPDev *devices) {
#if MINIUPNPC_API_VERSION >= 18
    enum { NOT_A_GATEWAY = 4 };
    int found = UPNP_GetValidIGD(devices, &router->urls, &router->description, router->own_ip,
                                 sizeof router->own_ip, NULL, 0);
#else
    enum { NOT_A_GATEWAY = 3 };
    int found = UPNP_GetValidIGD(devices, &router->urls, &router->description, router->own_ip,
                                 sizeof router->own_ip);
#endif
    return found > 0 && found < NOT_A_GATEWAY && router->urls.controlURL;
}

Router *router_find(IpAddress own, Error *error) {
    Router *router = calloc(1, sizeof *router);
    if (!router) {
        error_set(error, "there is no memory to ask the router");
        return NULL;
    }
    struct UPNPDev *devices = search(own);
    bool found = devices && pick_gateway(router, devices);
    freeUPNPDevlist(devices);
    if (!found) {
        router_free(router);
        error_set(error, "no router offers to forward ports, so UPnP may be off in its settings");
        return NULL;
    }
    if (!ip_is_any(own)) text_copy(router->own_ip, sizeof router->own_ip, ip_text(own).text);
    return router;
}

void router_free(Router *router) {
    if (router) FreeUPNPUrls(&router->urls);
    free(router);
}

RouterStanding router_public_ip(const Router *router, IpAddress *ip, Error *error) {
    char text[ADDRESS_TEXT_SIZE] = "";
    int result = UPNP_GetExternalIPAddress(router->urls.controlURL,
                                           router->description.first.servicetype, text);
    if (result == UPNPCOMMAND_HTTP_ERROR) {
        error_set(error, NO_ANSWER);
        return ROUTER_IS_SILENT;
    }
    /* Some routers keep a private address to themselves, and give none. */
    bool has_address = ip_parse_v4(text, ip) && !ip_is_any(*ip);
    if (has_address && !ip_is_private(*ip)) return ROUTER_IS_PUBLIC;
    error_set(error,
              "the router has no public address, so it is %sbehind your provider's NAT or another "
              "router",
              has_address ? "" : "offline, or ");
    return ROUTER_IS_BEHIND_NAT;
}

typedef struct {
    char text[sizeof "-9223372036854775808"];
} NumberText;

static NumberText number_text(int64_t number) {
    NumberText result;
    snprintf(result.text, sizeof result.text, "%lld", (long long)number);
    return result;
}

static const char *protocol_name(RouterProtocol protocol) {
    return protocol == ROUTER_UDP ? "UDP" : "TCP";
}

static int add_mapping(const Router *router, RouterProtocol protocol, uint16_t port, Micros lease) {
    NumberText number = number_text(port);
    return UPNP_AddPortMapping(router->urls.controlURL, router->description.first.servicetype,
                               number.text, number.text, router->own_ip, "Ringout",
                               protocol_name(protocol), NULL, number_text(lease / SECOND).text);
}

bool router_map(const Router *router, RouterProtocol protocol, uint16_t port, Micros lease,
                Error *error) {
    int result = add_mapping(router, protocol, port, lease);
    if (result == ERROR_ONLY_PERMANENT_LEASES) result = add_mapping(router, protocol, port, 0);
    const char *name = protocol_name(protocol);
    switch (result) {
    case UPNPCOMMAND_SUCCESS: return true;
    case UPNPCOMMAND_HTTP_ERROR: return error_set(error, NO_ANSWER);
    case ERROR_CONFLICT:
        return error_set(error,
                         "the router keeps %s port %d for something else, so try another port",
                         name, port);
    case ERROR_NOT_AUTHORIZED:
        return error_set(error, "the router's settings forbid forwarding %s port %d", name, port);
    default:
        return error_set(error, "the router refuses to forward %s port %d (UPnP error %d)", name,
                         port, result);
    }
}

void router_unmap(const Router *router, RouterProtocol protocol, uint16_t port) {
    UPNP_DeletePortMapping(router->urls.controlURL, router->description.first.servicetype,
                           number_text(port).text, protocol_name(protocol), NULL);
}
