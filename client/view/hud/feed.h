/* feed.h: the top right corner: who has just rung out whom. */
#pragma once

#include "view/hud/parts.h"

enum { FEED_LINES = 5, FEED_LIFETIME_S = 5 };

typedef struct {
    Persona pusher, fallen; /* the pusher's slot is NO_SLOT if nobody is credited */
    float age;
    float position; /* in rows from the top, on its way to the line's index */
} FeedLine;

/* Start with zeroes. The oldest line is first. */
typedef struct {
    int32_t count;
    FeedLine lines[FEED_LINES];
} Feed;

/* When it is full, lines about one's own players outlast the others. */
void feed_add(Feed *feed, const Scene *scene, const Cue *ring_out);
void feed_update(Feed *feed, float elapsed_s);
void feed_draw(const Feed *feed, const HudFrame *frame, Rect corner);
