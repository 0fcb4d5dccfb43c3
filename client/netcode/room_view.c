#include "netcode/room_view.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

_Static_assert((int)ROOM_CODE_SIZE == (int)ENDPOINT_CODE_SIZE, "an address can name every room");

enum { HTTPS_PORT = 443 };

/* A page that shares the game's port number inside is taken to share it outside too. The port that
 * was dialled is the page's in a browser, and otherwise the game's. */
static PublicAddress seen_from_outside(PublicAddress address, uint16_t dialled) {
    if (*address.host) return address;
    if (address.page_port != 0 && address.page_port == address.port)
        address.page_port = address.port = dialled;
    else if (dialled != address.page_port)
        address.port = dialled;
    return address;
}

RoomLink room_link(const RoomView *room, const Endpoint *dialled) {
    PublicAddress address = seen_from_outside(room->info.address, dialled->port);
    Endpoint endpoint = *dialled;
    Error ignored; /* a host that is empty or is no host's name leaves the dialled one */
    endpoint_parse(&endpoint, address.host, dialled->port, &ignored);
    if (address.port != 0) endpoint.port = (uint16_t)address.port;

    RoomLink link;
    if (address.page_port == 0) {
        text_copy(endpoint.code, sizeof endpoint.code, room->info.code);
        text_copy(link.text, sizeof link.text, endpoint_short_text(&endpoint).text);
        return link;
    }
    /* The game dials the port that a link shows, or else the default one. */
    bool shows_port = !address.is_https || address.page_port != HTTPS_PORT;
    uint16_t shown = shows_port ? (uint16_t)address.page_port : DEFAULT_PORT;
    char query[sizeof "?" LINK_GAME_PORT "65535"] = "";
    if (endpoint.port != shown)
        snprintf(query, sizeof query, "?" LINK_GAME_PORT "%d", endpoint.port);
    endpoint.port = shown;
    endpoint.code[0] = '\0';
    EndpointText host = shows_port ? endpoint_text(&endpoint) : endpoint_short_text(&endpoint);
    snprintf(link.text, sizeof link.text, "%s://%.*s/%s%s%s", address.is_https ? "https" : "http",
             ENDPOINT_TEXT_SIZE - ROOM_CODE_SIZE, host.text, query, room->info.code[0] ? "#" : "",
             room->info.code);
    return link;
}

static int32_t place_in_rotation(const RoomSettings *settings, int32_t number) {
    int32_t place = 0;
    while (place < settings->rotation_size && settings->rotation[place] != number) place++;
    return place;
}

bool room_settings_has_map(const RoomSettings *settings, int32_t number) {
    return place_in_rotation(settings, number) < settings->rotation_size;
}

bool room_settings_toggle_map(RoomSettings *settings, int32_t number) {
    int32_t place = place_in_rotation(settings, number);
    if (place == settings->rotation_size) {
        if (place == ROOM_MAX_ROTATION) return false;
        settings->rotation[settings->rotation_size++] = (uint8_t)number;
        return true;
    }
    if (settings->rotation_size == 1) return false;
    settings->rotation_size--;
    memmove(settings->rotation + place, settings->rotation + place + 1,
            (size_t)(settings->rotation_size - place));
    return true;
}
