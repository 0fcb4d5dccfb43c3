#include "net/mapping/port_mapping.h"

#include "base/os/os.h"
#include "net/mapping/router.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define REMOVAL_POLL (2 * MILLISECOND)

struct PortMapping {
    PortMappingConfig config;

    OsLock *lock; /* guards the next three */
    MappingStatus status;
    bool is_stopped;
    bool owes_removal; /* the router has been asked for a mapping, or is being asked */

    Router *router;
    bool has_mapped[2]; /* by RouterProtocol, so that nobody else's mapping is removed */
};

/* How many stopped mappings are still to be removed. They outlive their owners. */
static atomic_int removals_pending;

static uint16_t port_of(const PortMapping *mapping, RouterProtocol protocol) {
    return protocol == ROUTER_UDP ? mapping->config.udp_port : mapping->config.tcp_port;
}

static bool map(PortMapping *mapping, RouterProtocol protocol, Error *error) {
    os_lock(mapping->lock);
    bool is_wanted = !mapping->is_stopped;
    mapping->owes_removal |= is_wanted;
    os_unlock(mapping->lock);
    bool mapped = is_wanted && router_map(mapping->router, protocol, port_of(mapping, protocol),
                                          mapping->config.lease, error);
    mapping->has_mapped[protocol] |= mapped;
    return mapped;
}

static MappingStatus ask_router(PortMapping *mapping) {
    MappingStatus status = {.state = MAPPING_FAILED};
    RouterStanding standing = router_public_ip(mapping->router, &status.public_ip, &status.problem);
    status.is_behind_another_nat = standing == ROUTER_IS_BEHIND_NAT;
    if (standing == ROUTER_IS_PUBLIC && map(mapping, ROUTER_UDP, &status.problem)) {
        status.state = MAPPING_OPEN;
        status.has_tcp = mapping->config.tcp_port && map(mapping, ROUTER_TCP, &status.problem);
    }
    return status;
}

/* A router that has restarted may answer at another port, so a failure starts a new search. */
static MappingStatus renew(PortMapping *mapping) {
    MappingStatus status = {.state = MAPPING_FAILED};
    IpAddress own = mapping->config.own;
    if (!ip_is_any(own) && (own.family == IP_V6 || ip_is_loopback(own))) {
        error_set(&status.problem, "the server listens only on %s, to which no router forwards",
                  ip_text(own).text);
        return status;
    }
    if (mapping->router) {
        status = ask_router(mapping);
        if (status.state == MAPPING_OPEN || status.is_behind_another_nat) return status;
    }
    Router *found = router_find(ip_is_any(own) ? IP_ANY : own, &status.problem);
    if (!found) return status;
    router_free(mapping->router);
    mapping->router = found;
    return ask_router(mapping);
}

static bool is_same(const MappingStatus *a, const MappingStatus *b) {
    return a->state == b->state && ip_equal(a->public_ip, b->public_ip) &&
           strcmp(a->problem.text, b->problem.text) == 0;
}

/* Returns false once the mapping is stopped. */
static bool report_and_rest(PortMapping *mapping, const MappingStatus *status) {
    const PortMappingConfig *config = &mapping->config;
    Micros due = os_now() + config->lease / RENEWALS_PER_LEASE;
    os_lock(mapping->lock);
    if (!mapping->is_stopped && config->on_change && !is_same(status, &mapping->status))
        config->on_change(config->context, status);
    mapping->status = *status;
    while (!mapping->is_stopped && os_now() < due) os_lock_wait(mapping->lock, due);
    bool goes_on = !mapping->is_stopped;
    os_unlock(mapping->lock);
    return goes_on;
}

static void run(void *context) {
    PortMapping *mapping = context;
    MappingStatus status;
    do status = renew(mapping);
    while (report_and_rest(mapping, &status));

    for (RouterProtocol protocol = ROUTER_UDP; protocol <= ROUTER_TCP; protocol++)
        if (mapping->has_mapped[protocol])
            router_unmap(mapping->router, protocol, port_of(mapping, protocol));
    bool was_owed = mapping->owes_removal;
    router_free(mapping->router);
    os_lock_destroy(mapping->lock);
    free(mapping);
    if (was_owed) atomic_fetch_sub(&removals_pending, 1);
}

PortMapping *port_mapping_start(const PortMappingConfig *config) {
    PortMapping *mapping = malloc(sizeof *mapping);
    if (!mapping) return NULL;
    *mapping = (PortMapping){
        .config = *config, .lock = os_lock_create(), .status = {.state = MAPPING_ASKING}};
    OsThread *thread = mapping->lock ? os_thread_start(run, mapping) : NULL;
    if (thread) {
        os_thread_detach(thread);
        return mapping;
    }
    if (mapping->lock) os_lock_destroy(mapping->lock);
    free(mapping);
    return NULL;
}

MappingStatus port_mapping_status(PortMapping *mapping) {
    if (!mapping) return (MappingStatus){.state = MAPPING_OFF};
    os_lock(mapping->lock);
    MappingStatus status = mapping->status;
    os_unlock(mapping->lock);
    return status;
}

void port_mapping_stop(PortMapping *mapping) {
    if (!mapping) return;
    OsLock *lock = mapping->lock;
    os_lock(lock);
    mapping->is_stopped = true;
    if (mapping->owes_removal) atomic_fetch_add(&removals_pending, 1);
    os_lock_notify(lock);
    os_unlock(lock);
}

void port_mapping_await_removals(Micros deadline) {
    while (atomic_load(&removals_pending) > 0 && os_now() < deadline)
        os_sleep_until(os_now() + REMOVAL_POLL);
}
