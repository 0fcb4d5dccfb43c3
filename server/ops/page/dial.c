#include "ops/page/dial.h"

#include <string.h>

/* A home's address changes now and then, and its name follows. */
#define LOOKUP_LIFETIME (60 * SECOND)

static void start_lookup(Dial *dial, Micros now) {
    Endpoint endpoint = {.port = dial->outside.udp_port};
    memcpy(endpoint.host, dial->outside.host, sizeof endpoint.host);
    dial->lookup = lookup_start(&endpoint);
    dial->looked_up_at = now;
}

void dial_open(Dial *dial, const Certificate *certificate, NetAddress udp,
               const PageAddress *outside, Micros now) {
    *dial = (Dial){.fingerprint = certificate_fingerprint(certificate),
                   .user = data_channel_ice_user(certificate),
                   .udp = udp,
                   .outside = *outside,
                   .has_websocket = RINGOUT_HAS_WSLAY};
    if (*outside->host) start_lookup(dial, now);
}

void dial_close(Dial *dial) {
    lookup_destroy(dial->lookup);
    dial->lookup = NULL;
}

/* The page asks when it loads and again when it connects, so a lookup that the first request
 * starts has mostly ended by the second. */
static void refresh_public_ip(Dial *dial, Micros now) {
    NetAddress found;
    LookupState state =
        dial->lookup ? lookup_poll(dial->lookup, &found, &(Error){0}) : LOOKUP_FAILED;
    if (state == LOOKUP_PENDING) return;
    dial_close(dial);
    if (state == LOOKUP_FOUND) {
        dial->public_ip = found.ip;
        dial->has_public_ip = !ip_is_loopback(found.ip);
    }
    if (*dial->outside.host && now - dial->looked_up_at >= LOOKUP_LIFETIME) start_lookup(dial, now);
}

static size_t list_addresses(const Dial *dial, IpAddress visitor, IpAddress *ips) {
    size_t count = 0;
    if (dial->has_public_ip) ips[count++] = dial->public_ip;
    IpAddress own[4 * DIAL_MAX_ADDRESSES] = {dial->udp.ip};
    size_t own_count = ip_is_any(dial->udp.ip) ? ip_list_own(own, sizeof own / sizeof *own) : 1;
    for (size_t i = 0; i < own_count && count < DIAL_MAX_ADDRESSES; i++) {
        bool is_reachable = !ip_is_loopback(own[i]) && own[i].scope_id == 0 &&
                            (!ip_is_private(own[i]) || ip_is_private(visitor));
        if (is_reachable) ips[count++] = own[i];
    }
    return count;
}

/* Every text here is our own digits and punctuation, so none needs escaping. */
void dial_write(Dial *dial, IpAddress visitor, Micros now, struct evbuffer *out) {
    refresh_public_ip(dial, now);
    evbuffer_add_printf(out,
                        "{\"fingerprint\":\"%s\",\"user\":\"%s\",\"password\":\"" STUN_PASSWORD
                        "\",\"ports\":[%d,%d],\"addresses\":[",
                        dial->fingerprint.text, dial->user.text, dial->outside.udp_port,
                        dial->udp.port);
    IpAddress ips[DIAL_MAX_ADDRESSES];
    size_t count = list_addresses(dial, visitor, ips);
    for (size_t i = 0; i < count; i++)
        evbuffer_add_printf(out, "%s\"%s\"", i ? "," : "", ip_text(ips[i]).text);
    evbuffer_add_printf(out, "],\"websocket\":%s}\n", dial->has_websocket ? "true" : "false");
}
