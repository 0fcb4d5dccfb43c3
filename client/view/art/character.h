/* character.h: the picture of a player or a slime. */
#pragma once

#include "game/scoreboard.h"
#include "view/art/stance.h"
#include "view/draw/blit.h"

/* The box that the art is drawn for. Its origin is between the feet. */
enum { CHARACTER_WIDTH = 18, CHARACTER_HEIGHT = 30 };
enum { CHARACTER_MAX_SQUASH = 3 };

typedef enum {
    HEAD_TOPKNOT,
    HEAD_SPROUT,
    HEAD_CAT_EARS,
    HEAD_BAND,
    HEAD_ANTENNA,
    HEAD_CREST,
    HEAD_RABBIT_EARS,
    HEAD_CAP,
    /* These are not for players without a team. */
    HEAD_HORNS,
    HEAD_HELMET,
    HEAD_OF_SLIME,
} Head;

typedef struct {
    Color color;
    int32_t head;
} Costume;

/* The first 64 slots all differ. A team has a shape of its own as well as a colour. */
Costume costume_of_player(int32_t slot, Team team);
Costume costume_of_slime(void);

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
