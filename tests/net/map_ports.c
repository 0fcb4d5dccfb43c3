/* map_ports UDP_PORT TCP_PORT LEASE_SECONDS: holds a port mapping until it is stopped, with a lease
 * short enough for a test to outlast. It asks the network's router, so run it only in a namespace.
 */
#include "base/os/os.h"
#include "base/text.h"
#include "net/mapping/port_mapping.h"

#include <stdlib.h>

static void print_status(void *context, const MappingStatus *status) {
    (void)context;
    printf("%s\n", status->state == MAPPING_OPEN ? "open" : status->problem.text);
    fflush(stdout);
}

int main(int argc, char **argv) {
    int64_t numbers[3];
    for (int i = 0; i < 3; i++)
        if (argc != 4 || !text_to_int(argv[1 + i], 0, UINT16_MAX, &numbers[i])) return 2;
    os_catch_stop_signals();
    PortMapping *mapping = port_mapping_start(&(PortMappingConfig){.udp_port = (uint16_t)numbers[0],
                                                                   .tcp_port = (uint16_t)numbers[1],
                                                                   .lease = numbers[2] * SECOND,
                                                                   .on_change = print_status});
    if (!mapping) return EXIT_FAILURE;
    while (!os_stop_requested()) os_sleep_until(os_now() + SECOND);
    port_mapping_stop(mapping);
    port_mapping_await_removals(NEVER);
    return EXIT_SUCCESS;
}
