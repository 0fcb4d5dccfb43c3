#include "net/udp/lookup.h"

#include "base/os/os.h"
#include "base/os/os_net.h"

#include <stdlib.h>

#define LOOKUP_TIMEOUT (4 * SECOND)

enum { MAX_INTERFACES = 64 };

/* A call to the resolver cannot be interrupted, so the thread may outlive the caller's interest.
 * Whichever of the two is the last to call lookup_destroy frees this. */
struct Lookup {
    Endpoint endpoint;
    Micros deadline;
    OsLock *lock;
    int users;
    bool done;
    OsHostResult result;
    IpAddress ip;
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

static void resolve(void *context) {
    Lookup *lookup = context;
    OsIpv4 ip = 0;
    OsHostResult result = os_find_host(lookup->endpoint.host, &ip);
    os_lock(lookup->lock);
    lookup->done = true;
    lookup->result = result;
    lookup->ip = ip_from_v4(&ip);
    os_lock_notify(lookup->lock);
    os_unlock(lookup->lock);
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
    lookup->done = ip_parse_v4(endpoint->host, &lookup->ip);
    if (lookup->done) return lookup;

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

static LookupState explain(OsHostResult result, const char *host, Error *error) {
    if (result == OS_HOST_IPV6_ONLY)
        error_set(error, "\"%s\" has only an IPv6 address, and Ringout supports only IPv4", host);
    else if (result == OS_HOST_UNKNOWN)
        error_set(error, "unknown host \"%s\"", host);
    else
        error_set(error, "unknown host \"%s\": no name server answered", host);
    return LOOKUP_FAILED;
}

LookupState lookup_poll(Lookup *lookup, NetAddress *address, Error *error) {
    if (!lookup) {
        error_set(error, "cannot start looking up the host: out of memory or threads");
        return LOOKUP_FAILED;
    }
    os_lock(lookup->lock);
    bool done = lookup->done;
    os_unlock(lookup->lock);
    if (!done && os_now() < lookup->deadline) return LOOKUP_PENDING;

    OsHostResult result = done ? lookup->result : OS_HOST_NO_NAME_SERVICE;
    if (result != OS_HOST_FOUND) return explain(result, lookup->endpoint.host, error);
    *address = (NetAddress){lookup->ip, lookup->endpoint.port};
    return LOOKUP_FOUND;
}

bool endpoint_resolve(const Endpoint *endpoint, NetAddress *address, Error *error) {
    Lookup *lookup = lookup_start(endpoint);
    if (lookup) {
        os_lock(lookup->lock);
        while (!lookup->done && os_now() < lookup->deadline)
            os_lock_wait(lookup->lock, lookup->deadline);
        os_unlock(lookup->lock);
    }
    bool found = lookup_poll(lookup, address, error) == LOOKUP_FOUND;
    lookup_destroy(lookup);
    return found;
}

size_t ip_list_own(IpAddress *ips, size_t capacity) {
    OsInterface interfaces[MAX_INTERFACES];
    size_t count =
        os_list_interfaces(interfaces, capacity < MAX_INTERFACES ? capacity : MAX_INTERFACES);
    for (size_t i = 0; i < count; i++) ips[i] = ip_from_v4(&interfaces[i].ip);
    return count;
}
