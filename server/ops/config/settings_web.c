#include "ops/config/settings_web.h"

#include "base/text.h"
#include "ops/config/bans.h"

#include <string.h>

/* YAML turns a bare off into false. */
static bool is_off(const char *text) {
    return !*text || text_is_keyword(text, "off") || text_is_keyword(text, "false") ||
           text_is_keyword(text, "no");
}

/* A bare port is served on the game's own address. */
static bool read_web_address(ServerSettings *settings, Error *error) {
    const char *text = settings->web;
    if (is_off(text)) return true;
    int64_t port;
    Endpoint endpoint;
    NetAddress *address = &settings->web_address;
    if (text_to_int(text + (*text == ':'), 1, UINT16_MAX, &port)) {
        *address = (NetAddress){settings->address.ip, (uint16_t)port};
        return true;
    }
    if (!strpbrk(text, "/?#") && endpoint_parse(&endpoint, text, 0, error) && endpoint.port) {
        *address = (NetAddress){IP_LOOPBACK, endpoint.port};
        if (text_is_keyword(endpoint.host, "localhost") || ip_parse(endpoint.host, &address->ip))
            return true;
    }
    return error_set(error, "\"%.80s\" is not [ADDRESS:]PORT, such as 7420 or 127.0.0.1:8080",
                     text);
}

static bool read_public_address(ServerSettings *settings, Error *error) {
    PageAddress *outside = &settings->outside;
    if (!page_address_parse(outside, settings->public_address, settings->address.port,
                            settings->web_address.port, error))
        return false;
    PublicAddress *told = &settings->host.public_address;
    if (strlen(outside->host) >= sizeof told->host)
        return error_set(error, "the host is longer than %d bytes", (int)sizeof told->host - 1);
    /* A link to localhost is for the operator, and would lead other players to themselves. */
    IpAddress ip;
    bool is_local = text_is_keyword(outside->host, "localhost") ||
                    (ip_parse(outside->host, &ip) && ip_is_loopback(ip));
    *told = (PublicAddress){.port = outside->udp_port,
                            .page_port = settings->web_address.port ? outside->page_port : 0};
    if (!*outside->host || is_local) return true;
    text_copy(told->host, sizeof told->host, outside->host);
    told->is_https = outside->is_https;
    return true;
}

static bool read_proxies(ServerSettings *settings, Error *error) {
    if (is_off(settings->web_proxy)) return true;
    IpRange range;
    if (!ip_range_parse(&range, settings->web_proxy, error)) return false;
    settings->proxies = (ProxyRange){range.ip, range.bits};
    return range.bits > 0 || error_set(error, "with /0, anybody could claim any address");
}

bool settings_settle_web(ServerSettings *settings, Error *error) {
    const char *wrong = !read_web_address(settings, error)      ? "web"
                        : !read_public_address(settings, error) ? "public-address"
                        : !read_proxies(settings, error)        ? "web-proxy"
                                                                : NULL;
    return !wrong || options_locate(&settings->options, wrong, error);
}
