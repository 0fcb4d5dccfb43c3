/* race.h: finds which of a name's addresses has a server that can be reached.
 *
 * A name often has an IPv4 and an IPv6 address of which only one works. All are sent a cookie
 * request at once, which costs a server nothing, and the first to answer wins. So a dead address
 * costs no time, and the race itself one round trip. */
#pragma once

#include "base/micros.h"
#include "base/os/os_net.h"
#include "net/address.h"

#define RACE_TIMEOUT (1500 * MILLISECOND)

/* Waits up to RACE_TIMEOUT, and not at all for a host with one address. If none answers, the server
 * may yet be starting, and the winner is the first that this machine can send to, IPv4 before IPv6.
 * Fails only if all are IPv6, and this machine has no way to any of them. */
bool race_addresses(const OsHost *host, uint16_t port, NetAddress *winner);
