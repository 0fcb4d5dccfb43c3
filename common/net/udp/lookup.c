#include "net/udp/lookup.h"

#include "base/os/os.h"
#include "net/udp/race.h"
#include "net/udp/socket.h"

#include <stdlib.h>

#define LOOKUP_TIMEOUT (4 * SECOND)

#define NO_NAME_SERVICE "unknown host \"%s\": no name server answered"

enum { MAX_INTERFACES = 128 };

/* A call to the resolver cannot be interrupted, so the thread may outlive the caller's interest.
 * Whichever of the two is the last to call lookup_destroy frees this. */
struct Lookup {
    Endpoint endpoint;
    Micros deadline;
    OsLock *lock;
    int users;
    LookupState state;
    NetAddress address;
    Error error;
};

void lookup_destroy(Lookup *lookup) {
    if (!lookup) return;
    os_lock(lookup->lock);
    bool last = --lookup->users == 0;
    os_unlock(lookup->lock);
    if (!last) return;
    os_lock_destroy(lookup->lock);
    free(lookup);
}

static void finish(Lookup *lookup, OsHostResult result, const OsHost *host) {
    const char *name = lookup->endpoint.host;
    bool found = false;
    if (result == OS_HOST_UNKNOWN)
        error_set(&lookup->error, "unknown host \"%s\"", name);
    else if (result == OS_HOST_NO_NAME_SERVICE)
        error_set(&lookup->error, NO_NAME_SERVICE, name);
    else
        found = race_addresses(host, lookup->endpoint.port, &lookup->address) ||
                error_set(&lookup->error,
                          "\"%s\" can be reached only over IPv6, and this machine has no IPv6 "
                          "route to it",
                          name);
    os_lock(lookup->lock);
    lookup->state = found ? LOOKUP_FOUND : LOOKUP_FAILED;
    os_lock_notify(lookup->lock);
    os_unlock(lookup->lock);
}

static void resolve(void *context) {
    Lookup *lookup = context;
    OsHost host;
    OsHostResult result = os_find_host(lookup->endpoint.host, &host);
    os_lock(lookup->lock);
    lookup->deadline = NEVER; /* The race has a limit of its own. */
    os_unlock(lookup->lock);
    finish(lookup, result, &host);
    lookup_destroy(lookup);
}

Lookup *lookup_start(const Endpoint *endpoint) {
    Lookup *lookup = malloc(sizeof *lookup);
    OsLock *lock = lookup ? os_lock_create() : NULL;
    if (!lock) {
        free(lookup);
        return NULL;
    }
    *lookup = (Lookup){
        .endpoint = *endpoint, .deadline = os_now() + LOOKUP_TIMEOUT, .lock = lock, .users = 1};
    IpAddress ip;
    if (ip_parse(endpoint->host, &ip)) {
        finish(lookup, OS_HOST_FOUND, &(OsHost){.count = 1, .ips = {ip_to_os(ip)}});
        return lookup;
    }

    lookup->users++;
    OsThread *thread = os_thread_start(resolve, lookup);
    if (!thread) {
        os_lock_destroy(lock);
        free(lookup);
        return NULL;
    }
    os_thread_detach(thread);
    return lookup;
}

/* Call it with the lock held. */
static bool is_pending(const Lookup *lookup) {
    return lookup->state == LOOKUP_PENDING && os_now() < lookup->deadline;
}

LookupState lookup_poll(Lookup *lookup, NetAddress *address, Error *error) {
    if (!lookup) {
        error_set(error, "cannot start looking up the host: out of memory or threads");
        return LOOKUP_FAILED;
    }
    os_lock(lookup->lock);
    bool waits = is_pending(lookup);
    LookupState state = lookup->state;
    os_unlock(lookup->lock);
    if (waits) return LOOKUP_PENDING;
    if (state == LOOKUP_FOUND) *address = lookup->address;
    if (state == LOOKUP_FAILED) *error = lookup->error;
    if (state == LOOKUP_PENDING) error_set(error, NO_NAME_SERVICE, lookup->endpoint.host);
    return state == LOOKUP_FOUND ? LOOKUP_FOUND : LOOKUP_FAILED;
}

bool endpoint_resolve(const Endpoint *endpoint, NetAddress *address, Error *error) {
    Lookup *lookup = lookup_start(endpoint);
    if (lookup) {
        os_lock(lookup->lock);
        while (is_pending(lookup)) os_lock_wait(lookup->lock, lookup->deadline);
        os_unlock(lookup->lock);
    }
    bool found = lookup_poll(lookup, address, error) == LOOKUP_FOUND;
    lookup_destroy(lookup);
    return found;
}

size_t ip_list_own(IpAddress *ips, size_t capacity) {
    OsInterface interfaces[MAX_INTERFACES];
    size_t interface_count = os_list_interfaces(interfaces, MAX_INTERFACES);
    size_t count = 0;
    for (IpFamily family = IP_V4; family <= IP_V6; family++) {
        for (size_t i = 0; i < interface_count && count < capacity; i++) {
            IpAddress ip = ip_from_os(interfaces[i].ip);
            /* A link-local IPv6 address means nothing without the visitor's own interface. */
            bool is_usable = family == IP_V4 || !(ip_is_link_local(ip) || ip_is_loopback(ip));
            if (ip.family == family && is_usable) ips[count++] = ip;
        }
    }
    return count;
}
