#include "ops/page/page_address.h"

#include <event2/util.h>
#include <stdio.h>
#include <string.h>

static uint16_t usual_port(bool is_https) {
    return is_https ? 443 : 80;
}

bool page_address_parse(PageAddress *address, const char *text, uint16_t udp_port,
                        uint16_t page_port, Error *error) {
    *address = (PageAddress){.udp_port = udp_port, .page_port = page_port};
    if (!*text) return true;
    const char *scheme_end = strstr(text, "://");
    address->is_https = evutil_ascii_strncasecmp(text, "https://", strlen("https://")) == 0;
    Endpoint endpoint;
    if (!endpoint_parse(&endpoint, text, scheme_end ? usual_port(address->is_https) : udp_port,
                        error))
        return false;
    const char *rest = strpbrk(scheme_end ? scheme_end + strlen("://") : text, "/?#");
    if (rest && strcmp(rest, "/") != 0)
        return error_set(error, "\"%.80s\" has more than a host and a port", text);
    IpAddress ip;
    if (ip_parse(endpoint.host, &ip) && ip_is_any(ip))
        return error_set(error, "nobody can reach %s: give this machine's name or address",
                         endpoint.host);
    memcpy(address->host, endpoint.host, sizeof address->host);
    if (!scheme_end) address->udp_port = endpoint.port;
    if (scheme_end || page_port == udp_port) address->page_port = endpoint.port;
    return true;
}

PageLink page_address_link(const PageAddress *address) {
    char port[sizeof ":65535"] = "", query[sizeof "?" LINK_GAME_PORT "65535"] = "";
    bool shows_port = address->page_port != usual_port(address->is_https);
    if (shows_port) snprintf(port, sizeof port, ":%d", address->page_port);
    /* The game dials the port that a link shows, or else the default one. */
    if (address->udp_port != (shows_port ? address->page_port : DEFAULT_PORT))
        snprintf(query, sizeof query, "?" LINK_GAME_PORT "%d", address->udp_port);
    PageLink link;
    snprintf(link.text, sizeof link.text,
             strchr(address->host, ':') ? "%s://[%s]%s/%s" : "%s://%s%s/%s",
             address->is_https ? "https" : "http", address->host, port, query);
    return link;
}
