/* character.h: the picture of a player or a slime. */
#pragma once

#include "game/scoreboard.h"
#include "view/art/costume.h"
#include "view/art/stance.h"
#include "view/draw/painter.h"

/* A team's kit takes the place of the outfit, and has a shape of its own as well as a colour. */
Costume costume_of_player(int32_t slot, Team team, Outfit outfit);
Costume costume_of_slime(void);

/* For all that marks a player as one's own: a tint of the body, on which ink can be read. */
Color costume_tag_color(Costume costume);

/* A recipe for the sprite cache. */
typedef struct {
    Costume costume;
    float width, height; /* of the box, in pixels */
    int32_t act, frame;
    int32_t squash; /* in steps: flatter above 0, taller below */
    int32_t faces_left;
    Color halo; /* an edge round the whole figure, if it is not clear */
} CharacterLook;

SpriteMaker character_sketch;
Sprite character_sprite(Painter *painter, const CharacterLook *look);
