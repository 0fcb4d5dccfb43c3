/* ask_for_room HOST:PORT list|make: asks a real server for its rooms or for a new one. It prints
 * the number of entries or the room's link; or, with the exit code 1, why it got neither. */
#include "base/os/os.h"
#include "net/secure/secure.h"
#include "net/udp/lookup.h"
#include "net/udp/udp.h"
#include "netcode/client_room.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int print_answer(const Client *client, const Endpoint *dialled) {
    const RoomList *list = client_room_list(client);
    if (list) {
        printf("%d\n", (int)list->count);
    } else if (client_state(client) == CLIENT_PLAYING) {
        puts(room_link(client_room(client), dialled).text);
    } else {
        puts(client_failure(client)->sentence);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    ClientConfig config = client_default_config();
    Endpoint endpoint;
    Error error;
    if (argc != 3 || !endpoint_parse(&endpoint, argv[1], DEFAULT_PORT, &error) ||
        !endpoint_resolve(&endpoint, &config.server, &error))
        return 2;
    config.room.purpose = strcmp(argv[2], "list") == 0 ? ROOM_LIST : ROOM_MAKE;
    Transport *udp = udp_client_create(&error);
    Transport *transport = udp ? secure_client_create(udp) : NULL;
    Client *client = transport ? client_create(&config, transport, os_now()) : NULL;
    if (!client) return 2;
    while (client_state(client) != CLIENT_PLAYING && client_state(client) != CLIENT_CLOSED) {
        os_sleep_until(client_next_update(client));
        client_update(client, os_now());
        client_trust_server(client);
    }
    int exit_code = print_answer(client, &endpoint);
    client_destroy(client);
    transport_destroy(transport);
    return exit_code;
}
