/* backdrop.h: what a client draws behind a stage. It has no bearing on play. */
#pragma once

/* The numbers travel with a map and are stored in replays, so a new one goes at the end. */
typedef enum {
    BACKDROP_UNNAMED, /* the client picks one that suits the tiles */
    BACKDROP_MOUNTAINS,
    BACKDROP_FOREST,
    BACKDROP_AURORA,
    BACKDROP_CAVE,
    BACKDROP_DESERT,
    BACKDROP_CITY,
    BACKDROP_COUNT,
} Backdrop;

/* As maps name them. It ends with NULL. */
static const char *const BACKDROP_NAMES[BACKDROP_COUNT + 1] = {
    "auto", "mountains", "forest", "aurora", "cave", "desert", "city"};
