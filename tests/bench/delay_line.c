/* delay_line PORT CLIENTS RTT_MS: puts the relays of `ringout-swarm --rtt` between another game's
 * clients and its server on 127.0.0.1. It prints a port for each client, on one line, and runs
 * until it is stopped.
 *
 * Like the swarm, it looks at its sockets every millisecond and never sleeps on them. That matters
 * to a comparison: on loopback, the sender is billed for waking a receiver that does. */
#include "base/os/os.h"
#include "swarm/relay.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_CLIENTS = 256 };

int main(int argc, char **argv) {
    long clients = argc == 4 ? strtol(argv[2], NULL, 10) : 0;
    if (clients < 1 || clients > MAX_CLIENTS) {
        fprintf(stderr, "usage: delay_line PORT CLIENTS RTT_MS, with 1 to %d clients\n",
                MAX_CLIENTS);
        return 2;
    }
    NetAddress server = {.ip = IP_LOOPBACK, .port = (uint16_t)strtol(argv[1], NULL, 10)};
    LinkFaults faults = {.delay = strtol(argv[3], NULL, 10) * MILLISECOND / 2};

    static Relay *relays[MAX_CLIENTS];
    for (long i = 0; i < clients; i++) {
        Error error;
        relays[i] = relay_create(server, faults, (uint64_t)i, &error);
        if (!relays[i]) {
            fprintf(stderr, "delay_line: %s\n", error.text);
            return EXIT_FAILURE;
        }
        printf("%u%c", relay_address(relays[i]).port, i + 1 < clients ? ' ' : '\n');
    }
    fflush(stdout);
    for (;;) {
        Micros now = os_now();
        for (long i = 0; i < clients; i++) relay_update(relays[i], os_now());
        os_sleep_until(now + MILLISECOND);
    }
}
