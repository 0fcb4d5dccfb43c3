#include "ops/server_mapping.h"

#include "base/text.h"
#include "net/udp/lookup.h"
#include "ops/page/page_address.h"
#include "ops/support/json_text.h"

enum { MAX_OWN_ADDRESSES = 32 };

static void log_success(const ServerMapping *server, const MappingStatus *status) {
    AddressText address = address_text((NetAddress){status->public_ip, server->config.udp_port});
    PageAddress page = {.udp_port = server->config.udp_port, .page_port = server->config.tcp_port};
    text_copy(page.host, sizeof page.host, ip_text(status->public_ip).text);
    PageLink page_link = page_address_link(&page);
    const char *link = status->has_tcp ? page_link.text : "";
    const char *problem = status->problem.text;
    log_event(server->log, *problem ? LOG_WARNING : LOG_INFO, "port_mapped",
              json_pack("{ss so}", "address", address.text, "link", json_text_or_null(link)),
              "the router lets friends in from anywhere: they join %s%s%s%s%s", address.text,
              *link ? ", or open " : "", link, *problem ? ", but not in a browser: " : "", problem);
}

/* The first of this machine's addresses of that kind that the server listens on, or IP_ANY. */
static IpAddress find_own(IpAddress bound, IpFamily family, bool is_private) {
    IpAddress own[MAX_OWN_ADDRESSES];
    size_t count = ip_list_own(own, MAX_OWN_ADDRESSES);
    for (size_t i = 0; i < count; i++) {
        bool is_served =
            ip_is_any(bound) ? bound.family == IP_V6 || family == IP_V4 : ip_equal(bound, own[i]);
        if (is_served && own[i].family == family && ip_is_private(own[i]) == is_private)
            return own[i];
    }
    return IP_ANY;
}

static void log_failure(const ServerMapping *server, const MappingStatus *status) {
    uint16_t port = server->config.udp_port;
    IpAddress local = find_own(server->config.own, IP_V4, true);
    IpAddress v6 = find_own(server->config.own, IP_V6, false);
    char at_home[192] = "", by_hand[160] = "", over_v6[192] = "";
    if (!ip_is_any(local))
        snprintf(at_home, sizeof at_home, " Friends on this network can join %s.",
                 address_text((NetAddress){local, port}).text);
    if (!ip_is_any(local) && !status->is_behind_another_nat)
        snprintf(by_hand, sizeof by_hand, " For others, forward UDP port %d to %s by hand.", port,
                 ip_text(local).text);
    if (!ip_is_any(v6))
        snprintf(over_v6, sizeof over_v6,
                 " Friends who have IPv6 can try %s, if the router's firewall lets them in.",
                 address_text((NetAddress){v6, port}).text);
    log_event(server->log, LOG_WARNING, "port_mapping_failed", NULL,
              "the ports are not forwarded: %s.%s%s%s A room on another server needs no port.",
              status->problem.text, at_home, by_hand, over_v6);
}

static void on_change(void *context, const MappingStatus *status) {
    ServerMapping *server = context;
    atomic_store(&server->has_news, true);
    (status->state == MAPPING_OPEN ? log_success : log_failure)(server, status);
}

void server_mapping_start(ServerMapping *server, const ServerSettings *settings, Log *log) {
    if (!settings->port_mapping) return;
    /* A page on an address of its own, such as loopback behind a proxy, is not for the router. */
    NetAddress game = settings->address, page = settings->web_address;
    bool maps_page = ip_is_any(page.ip) || ip_equal(page.ip, game.ip);
    *server = (ServerMapping){.config = {.own = game.ip,
                                         .udp_port = game.port,
                                         .tcp_port = maps_page ? page.port : 0,
                                         .lease = PORT_MAPPING_LEASE,
                                         .on_change = on_change,
                                         .context = server},
                              .log = log};
    server->mapping = port_mapping_start(&server->config);
    if (!server->mapping)
        log_failure(server, &(MappingStatus){.problem = {"there is no memory or thread to ask"}});
}

void server_mapping_tell_rooms(ServerMapping *server, Rooms *rooms) {
    if (!atomic_exchange(&server->has_news, false)) return;
    MappingStatus status = port_mapping_status(server->mapping);
    PublicAddress address = {0};
    if (status.state == MAPPING_OPEN) {
        text_copy(address.host, sizeof address.host, ip_text(status.public_ip).text);
        address.port = server->config.udp_port;
        address.page_port = status.has_tcp ? server->config.tcp_port : 0;
    }
    rooms_set_mapped_address(rooms, &address);
}
