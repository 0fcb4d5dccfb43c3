/* playback.h: a recorded match as scenes and cues. */
#pragma once

#include "base/micros.h"
#include "netcode/scene.h"

typedef struct Playback Playback;

/* The largest replay file that is worth reading into memory. */
enum { REPLAY_MAX_BYTES = 1 << 28 };

/* Opens a replay from the bytes of its file; `file` is its name, for errors. A file that was cut
 * short plays up to the cut. It takes over `bytes`, which come from malloc, even if it fails. */
Playback *playback_take_bytes(uint8_t *bytes, size_t size, const char *file, Error *error);
/* The same, from a copy of the bytes. */
Playback *playback_from_bytes(const uint8_t *bytes, size_t size, const char *file, Error *error);
void playback_close(Playback *playback);

/* Times leave out the pauses of the match, which playing passes over. */
Micros playback_duration(const Playback *playback);
Micros playback_position(const Playback *playback);
Micros playback_tick_length(const Playback *playback);
bool playback_was_cut_short(const Playback *playback);

/* Gives in turn the positions at which players were rung out. Start `cursor` at 0. */
bool playback_next_ring_out(const Playback *playback, size_t *cursor, Micros *position);

/* Moves forward and gives the cues on the way. It stops at the end. */
void playback_advance(Playback *playback, Micros elapsed);

/* Moves anywhere, without cues. */
void playback_seek(Playback *playback, Micros position);

/* Never NULL. Valid until the next move. */
const Scene *playback_scene(Playback *playback);
bool playback_next_cue(Playback *playback, Cue *cue);
