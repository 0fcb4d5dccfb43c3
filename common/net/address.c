#include "net/address.h"

#include "base/os_net.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { MAX_INTERFACES = 64 };

static bool looks_like_ipv6(const char *text) {
    return text[0] == '[' || strchr(text, ':') != strrchr(text, ':');
}

static bool is_host_name(const char *host) {
    if (host[strspn(host, "0123456789.")] == '\0') return ip_parse(host, &(uint32_t){0});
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

/* Refuses leading zeros, which other programs read as octal. */
static bool parse_octet(const char **text, uint32_t *octet) {
    size_t digits = strspn(*text, "0123456789");
    if (digits == 0 || digits > 3 || (digits > 1 && **text == '0')) return false;
    for (*octet = 0; digits > 0; digits--) *octet = *octet * 10 + (uint32_t)(*(*text)++ - '0');
    return *octet <= UINT8_MAX;
}

bool ip_parse(const char *text, uint32_t *ip) {
    uint32_t value = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t octet;
        if (!parse_octet(&text, &octet) || *text++ != (i < 3 ? '.' : '\0')) return false;
        value = value << 8 | octet;
    }
    *ip = value;
    return true;
}

AddressText ip_text(uint32_t ip) {
    AddressText result;
    snprintf(result.text, sizeof result.text, "%d.%d.%d.%d", (uint8_t)(ip >> 24),
             (uint8_t)(ip >> 16), (uint8_t)(ip >> 8), (uint8_t)ip);
    return result;
}

AddressText address_text(NetAddress address) {
    AddressText result = ip_text(address.ip);
    size_t length = strlen(result.text);
    snprintf(result.text + length, sizeof result.text - length, ":%d", address.port);
    return result;
}

bool ip_is_loopback(uint32_t ip) {
    return ip >> 24 == 127;
}

bool ip_is_private(uint32_t ip) {
    static const struct {
        uint32_t network;
        int bits;
    } RANGES[] = {
        {0x0A000000, 8},  /* 10.0.0.0 */
        {0x64400000, 10}, /* 100.64.0.0, behind a provider's NAT */
        {0x7F000000, 8},  /* loopback */
        {0xA9FE0000, 16}, /* 169.254.0.0, link-local */
        {0xAC100000, 12}, /* 172.16.0.0 */
        {0xC0A80000, 16}, /* 192.168.0.0 */
    };
    for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES; i++)
        if ((ip ^ RANGES[i].network) >> (32 - RANGES[i].bits) == 0) return true;
    return false;
}

size_t ip_list_own(uint32_t *ips, size_t capacity) {
    OsInterface interfaces[MAX_INTERFACES];
    size_t count =
        os_list_interfaces(interfaces, capacity < MAX_INTERFACES ? capacity : MAX_INTERFACES);
    for (size_t i = 0; i < count; i++) ips[i] = interfaces[i].ip;
    return count;
}
