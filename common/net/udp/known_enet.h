/* known_enet.h: ENet, in a version whose insides this folder knows. Include it in place of enet.h.
 *
 * The transport reads and writes fields of ENet's hosts, peers and queued commands, and relies on
 * how protocol.c uses them. ENet promises none of that, and its structs differ between releases. In
 * an unknown version the code could compile and then corrupt memory or lose messages, so any other
 * version is refused. docs/transport.md says what to check before adding one. */
#pragma once

#include "base/error.h"

#include <enet/enet.h>

#if ENET_VERSION != ENET_VERSION_CREATE(1, 3, 17) && ENET_VERSION != ENET_VERSION_CREATE(1, 3, 18)
#error "Ringout uses ENet's insides and knows only ENet 1.3.17 and 1.3.18: see docs/transport.md"
#endif

/* Accepts only the version that this program was compiled against. Even the other known version
 * lays out its structs differently. */
bool known_enet_check(ENetVersion linked, Error *error);

/* Checks the linked library and initializes it. Follow each success with enet_deinitialize. */
bool known_enet_start(Error *error);
