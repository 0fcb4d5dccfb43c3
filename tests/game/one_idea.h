/* one_idea.h: scripted players who each do one thing, with no reaction time. The rules and the bots
 * must have an answer to every one of them. */
#pragma once

#include "sim/world.h"

typedef enum {
    IDEA_STILL,
    IDEA_DASHER,      /* never walks or jumps, and dashes at the foe whenever that is safe */
    IDEA_RUSHER,      /* the same, but walks at the foe between dashes */
    IDEA_MASHER,      /* presses jump six times a second, and never steers */
    IDEA_HOPPER,      /* jumps as high as it can, twice, as soon as it lands */
    IDEA_CAMPER,      /* walks to the nearest wall of its floor, and leans into it */
    IDEA_RUNNER,      /* walks away from the foe, and jumps over the foe at the end of the floor */
    IDEA_BACKSTEPPER, /* backsteps from each wind-up, and walks back to where it has room to */
    IDEA_COUNT,
} Idea;

const char *idea_name(Idea idea);
Input idea_input(Idea idea, const World *world, const Body *body, const Body *foe);
