/* room_maps.h: pictures of the maps that a room offers. ROOM_MAPS_SCREEN chooses among them. */
#pragma once

#include "app/screens/screens.h"
#include "netcode/client_room.h"

/* Start with it zeroed. A built-in map is loaded when it is first drawn. */
typedef struct {
    Stage stages[ROOM_MAX_MAPS];
    bool was_tried[ROOM_MAX_MAPS];
} MapPictures;

/* A map from a file on another machine shows only its size, until it is played. */
void map_pictures_draw(App *app, MapPictures *pictures, Rect box, int32_t number);
void map_pictures_free(MapPictures *pictures);
