#include "net/address.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { MAX_LINK_SIZE = 1024 };

static bool has_only(const char *text, const char *allowed) {
    return text[strspn(text, allowed)] == '\0';
}

/* Ends `text` at the first `separator`, and returns what followed it, or NULL if there is none. */
static char *cut_at(char *text, char separator) {
    char *at = strchr(text, separator);
    if (at) *at++ = '\0';
    return at;
}

static bool read_host(Endpoint *endpoint, const char *host, bool is_ipv6, Error *error) {
    IpAddress ip;
    if (is_ipv6) {
        if (!strchr(host, ':') || !ip_parse(host, &ip))
            return error_set(error,
                             "\"%.80s\" is not an IPv6 address, as in [2001:db8::7] or "
                             "[2001:db8::7]:%d",
                             host, DEFAULT_PORT);
        /* One address has many spellings, and pins compare hosts as text. */
        text_copy(endpoint->host, sizeof endpoint->host, ip_text(ip).text);
        return true;
    }
    if (host[0] == '\0') return error_set(error, "the address names no host");
    if (strlen(host) >= HOST_NAME_SIZE) return error_set(error, "the address is too long");
    if (has_only(host, DIGITS ".") ? !ip_parse_v4(host, &ip)
                                   : !has_only(host, LETTERS DIGITS ".-_"))
        return error_set(error, "\"%s\" is neither a host name nor an IP address", host);
    text_copy(endpoint->host, sizeof endpoint->host, host);
    return true;
}

static bool read_port(Endpoint *endpoint, const char *port, Error *error) {
    int64_t number;
    if (!text_to_int(port, 1, UINT16_MAX, &number))
        return error_set(error, "\"%.80s\" is not a port from 1 to 65535", port);
    endpoint->port = (uint16_t)number;
    return true;
}

static bool read_host_and_port(Endpoint *endpoint, char *host, Error *error) {
    bool is_ipv6 = host[0] == '[' || strchr(host, ':') != strrchr(host, ':');
    const char *port = is_ipv6 ? NULL : cut_at(host, ':');
    if (host[0] == '[') {
        const char *rest = cut_at(++host, ']');
        if (!rest) return error_set(error, "\"[%.80s\" lacks its closing bracket", host);
        if (*rest && *rest != ':')
            return error_set(error, "\"%.80s\" follows the bracket, where :PORT belongs", rest);
        port = *rest ? rest + 1 : NULL;
    }
    return (!port || read_port(endpoint, port, error)) && read_host(endpoint, host, is_ipv6, error);
}

static bool read_query(Endpoint *endpoint, char *query, Error *error) {
    while (query) {
        const char *field = query;
        query = cut_at(query, '&');
        if (strncmp(field, LINK_GAME_PORT, strlen(LINK_GAME_PORT)) == 0)
            return read_port(endpoint, field + strlen(LINK_GAME_PORT), error);
    }
    return true;
}

static bool read_code(Endpoint *endpoint, const char *code, Error *error) {
    if (strlen(code) >= ENDPOINT_CODE_SIZE || !has_only(code, LETTERS DIGITS))
        return error_set(error, "\"%.80s\" is not a room's code, which is a few letters or digits",
                         code);
    for (size_t i = 0; code[i]; i++)
        endpoint->code[i] = (char)(code[i] >= 'a' ? code[i] - 'a' + 'A' : code[i]);
    return true;
}

bool endpoint_parse(Endpoint *endpoint, const char *text, uint16_t default_port, Error *error) {
    char copy[MAX_LINK_SIZE];
    if (strlen(text) >= sizeof copy) return error_set(error, "the address is too long");
    memcpy(copy, text, strlen(text) + 1);
    char *host = text_trim(copy);

    const char *fragment = cut_at(host, '#');
    char *query = cut_at(host, '?');
    char *scheme_end = strstr(host, "://");
    if (scheme_end) {
        *scheme_end = '\0';
        if (!text_is_keyword(host, "http") && !text_is_keyword(host, "https"))
            return error_set(error,
                             "a %.20s:// URL is no server's link: give HOST, HOST:PORT or a link "
                             "that starts with http",
                             host);
        host = scheme_end + strlen("://");
    }
    const char *path = cut_at(host, '/');
    /* A browser's address bar shows a link without its scheme. */
    bool is_link = scheme_end || fragment || query;
    const char *code = is_link ? fragment : path;

    Endpoint parsed = {.port = default_port};
    if (!read_host_and_port(&parsed, host, error) || !read_query(&parsed, query, error) ||
        (code && !read_code(&parsed, code, error)))
        return false;
    *endpoint = parsed;
    return true;
}

static EndpointText write_endpoint(const Endpoint *endpoint, bool with_port) {
    char port[sizeof ":65535"] = "";
    if (with_port) snprintf(port, sizeof port, ":%d", endpoint->port);
    EndpointText result;
    snprintf(result.text, sizeof result.text,
             strchr(endpoint->host, ':') ? "[%s]%s%s%s" : "%s%s%s%s", endpoint->host, port,
             endpoint->code[0] ? "/" : "", endpoint->code);
    return result;
}

EndpointText endpoint_text(const Endpoint *endpoint) {
    return write_endpoint(endpoint, true);
}

EndpointText endpoint_short_text(const Endpoint *endpoint) {
    return write_endpoint(endpoint, endpoint->port != DEFAULT_PORT);
}

AddressText address_text(NetAddress address) {
    enum { MAX_IP_LENGTH = ADDRESS_TEXT_SIZE - sizeof "[]:65535" };
    AddressText result;
    snprintf(result.text, sizeof result.text, address.ip.family == IP_V6 ? "[%.*s]:%d" : "%.*s:%d",
             MAX_IP_LENGTH, ip_text(address.ip).text, address.port);
    return result;
}
