#include "net/ip.h"

#include "base/text.h"
#include "net/bytes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* For inet_pton and inet_ntop, which only convert text and need no network. */
#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <sys/socket.h>
#endif

enum { V6_KEY_BITS = 64 };

static const uint8_t MAPPED_PREFIX[IP_V6_SIZE - IP_V4_SIZE] = {[10] = 0xFF, [11] = 0xFF};

IpAddress ip_from_v4(const void *bytes) {
    IpAddress ip = {.family = IP_V4};
    memcpy(ip.bytes, bytes, IP_V4_SIZE);
    return ip;
}

IpAddress ip_from_v6(const void *bytes, uint32_t scope_id) {
    IpAddress ip = {.family = IP_V6, .scope_id = scope_id};
    memcpy(ip.bytes, bytes, IP_V6_SIZE);
    bool is_mapped = memcmp(ip.bytes, MAPPED_PREFIX, sizeof MAPPED_PREFIX) == 0;
    return is_mapped ? ip_from_v4(ip.bytes + sizeof MAPPED_PREFIX) : ip;
}

void ip_to_v6(IpAddress ip, void *bytes) {
    if (ip.family == IP_V6) {
        memcpy(bytes, ip.bytes, IP_V6_SIZE);
        return;
    }
    memcpy(bytes, MAPPED_PREFIX, sizeof MAPPED_PREFIX);
    memcpy((uint8_t *)bytes + sizeof MAPPED_PREFIX, ip.bytes, IP_V4_SIZE);
}

IpAddress ip_loopback(IpFamily family) {
    return family == IP_V4 ? IP_LOOPBACK
                           : (IpAddress){.bytes = {[IP_V6_SIZE - 1] = 1}, .family = IP_V6};
}

int32_t ip_bits(IpAddress ip) {
    return 8 * (ip.family == IP_V4 ? IP_V4_SIZE : IP_V6_SIZE);
}

bool ip_equal(IpAddress a, IpAddress b) {
    return a.family == b.family && a.scope_id == b.scope_id &&
           memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

/* The part of byte number `index` that lies within the first `bits` of an address. */
static uint8_t mask_of_byte(int32_t index, int32_t bits) {
    int32_t left = bits - 8 * index;
    return left >= 8 ? UINT8_MAX : (uint8_t)(0xFF00 >> left);
}

IpAddress ip_network(IpAddress ip, int32_t bits) {
    IpAddress network = {.family = ip.family};
    for (int32_t i = 0; i < IP_V6_SIZE && 8 * i < bits; i++)
        network.bytes[i] = ip.bytes[i] & mask_of_byte(i, bits);
    return network;
}

bool ip_in_network(IpAddress ip, IpAddress network, int32_t bits) {
    for (int32_t i = 0; i < IP_V6_SIZE && 8 * i < bits; i++)
        if ((ip.bytes[i] ^ network.bytes[i]) & mask_of_byte(i, bits)) return false;
    return ip.family == network.family;
}

bool ip_is_any(IpAddress ip) {
    return ip_equal(ip, (IpAddress){.family = ip.family});
}

bool ip_is_loopback(IpAddress ip) {
    return ip_in_network(ip, IP_LOOPBACK, 8) || ip_equal(ip, ip_loopback(IP_V6));
}

bool ip_is_link_local(IpAddress ip) {
    return ip_in_network(ip, IPV4(169, 254, 0, 0), 16) ||
           ip_in_network(ip, (IpAddress){.bytes = {0xFE, 0x80}, .family = IP_V6}, 10);
}

bool ip_is_private(IpAddress ip) {
    static const struct {
        IpAddress network;
        int32_t bits;
    } RANGES[] = {
        {{.bytes = {10}, .family = IP_V4}, 8},
        {{.bytes = {100, 64}, .family = IP_V4}, 10}, /* behind a provider's NAT */
        {{.bytes = {172, 16}, .family = IP_V4}, 12},
        {{.bytes = {192, 168}, .family = IP_V4}, 16},
        {{.bytes = {0xFC}, .family = IP_V6}, 7}, /* unique local */
    };
    for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES; i++)
        if (ip_in_network(ip, RANGES[i].network, RANGES[i].bits)) return true;
    return ip_is_loopback(ip) || ip_is_link_local(ip);
}

int32_t ip_key_bits(IpAddress ip) {
    return ip.family == IP_V4 ? ip_bits(ip) : V6_KEY_BITS;
}

IpKey ip_key(IpAddress ip) {
    return (IpKey){bytes_get(ip.bytes, (size_t)ip_key_bits(ip) / 8), ip.family};
}

bool ip_parse_v4(const char *text, IpAddress *ip) {
    IpAddress parsed = {.family = IP_V4};
    /* The comparison refuses leading zeros, which some programs read as octal and others do not. */
    if (inet_pton(AF_INET, text, parsed.bytes) != 1 || strcmp(ip_text(parsed).text, text) != 0)
        return false;
    *ip = parsed;
    return true;
}

static bool parse_v6(const char *text, IpAddress *ip) {
    char address[INET6_ADDRSTRLEN] = {0};
    size_t length = strcspn(text, "%");
    if (length >= sizeof address) return false;
    memcpy(address, text, length);
    int64_t scope_id = 0;
    if (text[length] && !text_to_int(text + length + 1, 0, UINT32_MAX, &scope_id)) return false;
    uint8_t bytes[IP_V6_SIZE];
    if (inet_pton(AF_INET6, address, bytes) != 1) return false;
    *ip = ip_from_v6(bytes, (uint32_t)scope_id);
    return true;
}

bool ip_parse(const char *text, IpAddress *ip) {
    return ip_parse_v4(text, ip) || parse_v6(text, ip);
}

AddressText ip_text(IpAddress ip) {
    AddressText result = {""};
    inet_ntop(ip.family == IP_V4 ? AF_INET : AF_INET6, ip.bytes, result.text, sizeof result.text);
    size_t length = strlen(result.text);
    if (ip.scope_id != 0)
        snprintf(result.text + length, sizeof result.text - length, "%%%" PRIu32, ip.scope_id);
    return result;
}
