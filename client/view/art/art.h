/* art.h: pictures for the menus. `seconds` is any clock that runs, and animates them. */
#pragma once

#include "netcode/scene.h"
#include "view/draw/painter.h"

/* Fills the whole canvas, so nothing need be cleared first. */
void paint_backdrop(Painter *painter, double seconds);

/* As large as fits in the middle of `box`. It is about four times as wide as it is high. */
void paint_logo(Painter *painter, Rect box, double seconds);

typedef struct {
    int32_t slot; /* picks what the outfit leaves open, as in a match */
    Team team;
    Outfit outfit;
    Pose pose;
    bool walking, faces_left;
} Mascot;

/* A character that fills `box`. It looks best three wide to five high. */
void paint_mascot(Painter *painter, Rect box, Mascot mascot, double seconds);

/* A strip of the stage for mascots to stand on: as many tiles of the height of `box` as fit in it.
 */
void paint_ledge(Painter *painter, Rect box);

/* The whole map against its sky. The picture is cached by the map's content. */
void paint_map_thumbnail(Painter *painter, Rect box, const Stage *stage);
