/* costume.h: what tells one character from another, and the box that all are drawn for. */
#pragma once

#include "view/draw/geometry.h"

/* The box that the art is drawn for. Its origin is between the feet. */
enum { CHARACTER_WIDTH = 18, CHARACTER_HEIGHT = 30 };
enum { CHARACTER_MAX_SQUASH = 3 };

/* In the order of an outfit's hats. */
typedef enum {
    HEAD_TOPKNOT,
    HEAD_SPROUT,
    HEAD_CAT_EARS,
    HEAD_BAND,
    HEAD_ANTENNA,
    HEAD_CREST,
    HEAD_RABBIT_EARS,
    HEAD_CAP,
    HEAD_TOP_HAT,
    HEAD_PARTY_HAT,
    HEAD_HALO,
    HEAD_FLOWER,
    /* These are not for players without a team. */
    HEAD_HORNS,
    HEAD_HELMET,
    HEAD_OF_SLIME,
} Head;

typedef enum { PATTERN_PLAIN, PATTERN_HALVED, PATTERN_STRIPES, PATTERN_MASK } Pattern;

typedef struct {
    Color color;
    int32_t head, pattern;
} Costume;
