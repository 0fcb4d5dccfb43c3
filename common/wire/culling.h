/* culling.h: a frame in which the bodies far off a player's screen come only now and then.
 *
 * A client may name the area of a large stage that it shows. A culled frame still lists all who are
 * on the stage, but has the looks only of the near bodies, and of a share of the far ones in turn,
 * which is enough for a minimap. A look is coded against the baseline only if its body was near
 * there too. */
#pragma once

#include "wire/frame_delta.h"

/* Each far body is sent once in so many frames. */
enum { CULLING_PERIOD = 8 };

/* In tiles. With no width it is none, and the client wants every look. */
typedef struct {
    int32_t left, top, width, height;
} Area;

enum { AREA_MAX_SIDE = 2 * TILEMAP_MAX_SIDE };

void area_code(Stream *stream, Area *area);

/* Which bodies a frame has. In one that is not culled, the two are the same. */
typedef struct {
    BodySet on_stage, nearby;
} Coverage;

/* The bodies whose looks the frame at `tick` holds: the near ones, and those whose turn it is. */
BodySet culling_sent_bodies(const Coverage *coverage, Tick tick, Cadence cadence);

/* Writes all that comes before the looks. Each of those follows by look_code, in rising order. */
void culling_write_outline(Stream *stream, const Frame *frame, const BodySet *nearby,
                           const Coverage *baseline);

typedef struct {
    const Frame *frame; /* NULL, with an empty coverage, if there is no baseline */
    const Coverage *coverage;
    int32_t age;
} CulledBaseline;

/* `frame` comes with its tick, and gets just the looks that were sent. */
void culling_read(Stream *stream, Frame *frame, Coverage *coverage, CulledBaseline baseline,
                  Cadence cadence);
