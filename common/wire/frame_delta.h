/* frame_delta.h: delta coding, which sends a frame as its difference from an older one.
 *
 * Sending every body whole, many times a second, would fill a player's link long before the server
 * is full. Yet most bodies keep doing what they did. So a frame is coded against a baseline, an
 * older frame that the reader is known to have, and only what cannot be guessed from it is sent.
 *
 * Snapshots can be lost, and a frame whose baseline was lost cannot be read. So a client's baseline
 * is the newest frame that it has acknowledged, unless its link has earned trust: it is then the
 * last one sent. The baseline age, how many frames back that is, travels with each frame. With no
 * baseline, or one too old, the frame is coded whole. A replay loses nothing, so its baseline is
 * the last frame written. */
#pragma once

#include "wire/frame.h"

/* A frame can be coded against one that is up to this many frames older. */
enum { FRAME_MAX_BASELINE_AGE = 63 };

/* The most that one coded frame can take. */
enum { FRAME_MAX_BYTES = 9 * 1024 };

/* Both code all of a frame but its tick. `baseline` is `baseline_age` frames older, or NULL. */
void frame_write(Stream *stream, const Frame *frame, const Frame *baseline, int32_t baseline_age,
                 Cadence cadence);
void frame_read(Stream *stream, Frame *frame, const Frame *baseline, int32_t baseline_age,
                Cadence cadence);

/* The outline is what comes before the looks: the flow, the crumbling, and who is present. */
void frame_write_outline(Stream *stream, const Frame *frame, const BodySet *baseline);
void frame_read_outline(Stream *stream, Frame *frame, const BodySet *baseline);

/* Reads only the start of a frame, which needs no baseline. */
Flow frame_read_flow(Stream *stream);
