#include "net/address.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

static bool looks_like_ipv6(const char *text) {
    return text[0] == '[' || strchr(text, ':') != strrchr(text, ':');
}

static bool is_host_name(const char *host) {
    if (host[strspn(host, "0123456789.")] == '\0') return ip_parse_v4(host, &(IpAddress){0});
    static const char ALLOWED[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
    return host[strspn(host, ALLOWED)] == '\0';
}

bool endpoint_parse(Endpoint *endpoint, const char *text, uint16_t default_port, Error *error) {
    char copy[HOST_NAME_SIZE + sizeof ":65535"];
    if (strlen(text) >= sizeof copy) return error_set(error, "the address is too long");
    memcpy(copy, text, strlen(text) + 1);
    char *host = text_trim(copy);
    if (strstr(host, "://"))
        return error_set(error, "\"%s\" is a URL: give only HOST or HOST:PORT", host);
    if (looks_like_ipv6(host))
        return error_set(error, "\"%s\" is an IPv6 address, and Ringout supports only IPv4", host);

    int64_t port = default_port;
    char *colon = strchr(host, ':');
    if (colon) {
        *colon = '\0';
        if (!text_to_int(colon + 1, 1, UINT16_MAX, &port))
            return error_set(error, "\"%s\" is not a port from 1 to 65535", colon + 1);
    }
    if (host[0] == '\0') return error_set(error, "the address \"%s\" names no host", text);
    if (strlen(host) >= HOST_NAME_SIZE) return error_set(error, "the address is too long");
    if (!is_host_name(host))
        return error_set(error, "\"%s\" is neither a host name nor an IPv4 address", host);
    *endpoint = (Endpoint){.port = (uint16_t)port};
    memcpy(endpoint->host, host, strlen(host) + 1);
    return true;
}

AddressText address_text(NetAddress address) {
    enum { MAX_IP_LENGTH = ADDRESS_TEXT_SIZE - sizeof "[]:65535" };
    AddressText result;
    snprintf(result.text, sizeof result.text, address.ip.family == IP_V6 ? "[%.*s]:%d" : "%.*s:%d",
             MAX_IP_LENGTH, ip_text(address.ip).text, address.port);
    return result;
}
