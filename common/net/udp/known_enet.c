#include "net/udp/known_enet.h"

bool known_enet_check(ENetVersion linked, Error *error) {
    return linked == ENET_VERSION ||
           error_set(error,
                     "this program was built for ENet %d.%d.%d, but the system has ENet %u.%u.%u: "
                     "install the first, or rebuild Ringout (it supports 1.3.17 and 1.3.18)",
                     ENET_VERSION_MAJOR, ENET_VERSION_MINOR, ENET_VERSION_PATCH,
                     ENET_VERSION_GET_MAJOR(linked), ENET_VERSION_GET_MINOR(linked),
                     ENET_VERSION_GET_PATCH(linked));
}

bool known_enet_start(Error *error) {
    if (!known_enet_check(enet_linked_version(), error)) return false;
    return enet_initialize() == 0 ||
           error_set(error, "cannot open a UDP socket: the system's network library did not start");
}
