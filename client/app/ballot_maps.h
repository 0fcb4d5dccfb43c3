/* ballot_maps.h: the built-in maps that a ballot names, for its pictures. */
#pragma once

#include "netcode/scene.h"

/* Start it zeroed. */
typedef struct {
    char labels[BALLOT_MAX_CHOICES][BALLOT_NAME_SIZE];
    Stage stages[BALLOT_MAX_CHOICES]; /* with no cells for a map that only the server has */
    Stage first; /* of a party, which "Same again" goes back to; no cells if it was not seen */
    bool was_in_result;
} BallotMaps;

/* Gives each choice's map, or NULL. Call it for each scene. It loads maps only when a result has a
 * new ballot. */
void ballot_maps_find(BallotMaps *maps, const Scene *scene, const Stage *found[BALLOT_MAX_CHOICES]);
void ballot_maps_free(BallotMaps *maps);
