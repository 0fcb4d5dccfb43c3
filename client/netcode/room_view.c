#include "netcode/room_view.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

_Static_assert((int)ROOM_CODE_SIZE == (int)ENDPOINT_CODE_SIZE, "an address can name every room");

RoomLink room_link(const RoomView *room, const Endpoint *dialled) {
    const PublicAddress *address = &room->info.address;
    Endpoint endpoint = *dialled;
    Error ignored; /* a host that is empty or is no host's name leaves the dialled one */
    endpoint_parse(&endpoint, address->host, dialled->port, &ignored);
    if (address->port != 0) endpoint.port = (uint16_t)address->port;

    RoomLink link;
    if (address->page_port == 0) {
        text_copy(endpoint.code, sizeof endpoint.code, room->info.code);
        text_copy(link.text, sizeof link.text, endpoint_short_text(&endpoint).text);
        return link;
    }
    endpoint.port = (uint16_t)address->page_port;
    endpoint.code[0] = '\0';
    snprintf(link.text, sizeof link.text, "http://%.*s/%s%s", ENDPOINT_TEXT_SIZE - ROOM_CODE_SIZE,
             endpoint_text(&endpoint).text, room->info.code[0] ? "#" : "", room->info.code);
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
