/* replay.h: a recorded match: its assets, then its frames and broadcasts as they came.
 *
 * Records are framed like messages. Every few seconds a key record starts afresh, so a reader can
 * seek to it; and as nothing points forward, a file that was cut short is good up to the cut. */
#pragma once

#include "base/replay_sink.h"
#include "wire/frame_delta.h"
#include "wire/match_assets.h"
#include "wire/scoreboard_sync.h"

/* The newest format. Each format fixes the protocol version of its assets, messages and frames. */
enum { REPLAY_VERSION = 2 };

typedef enum {
    RECORD_ASSETS = 96, /* the first record; from format 2 on, it may also come before a key */
    RECORD_KEY = 97, /* forget the scoreboard: all of it follows, then a frame with no baseline */
    RECORD_FRAME = 98,
    RECORD_END = 99,
} RecordType;

/* Zeroed, it is not recording, and ignores what it is given. */
typedef struct {
    ReplaySink sink;
    uint32_t protocol;
    Cadence cadence;
    int32_t key_interval_ticks;
    bool has_frame;
    Tick key_tick;
    Frame last;
} ReplayWriter;

/* With a zeroed sink, it does not begin. If it is recording already, the match goes on in the same
 * file, on these assets. They must have the same tick rate and interval between frames. */
void replay_begin(ReplayWriter *writer, const MatchAssets *assets, ReplaySink sink);

/* `replica` must reflect every message given to replay_add_message. A frame that is not newer
 * than the last is left out. */
void replay_add_frame(ReplayWriter *writer, const Frame *frame, const ScoreboardReplica *replica);
void replay_add_message(ReplayWriter *writer, const Message *message);
void replay_end(ReplayWriter *writer);

static inline bool replay_is_recording(const ReplayWriter *writer) {
    return writer->sink.write != NULL;
}

typedef struct {
    uint8_t type;         /* a RecordType, or the MessageType of a broadcast */
    const uint8_t *bytes; /* from the type on */
    size_t size;
    uint32_t protocol;
} Record;

/* Reads the signature, the version and the match assets, which the caller frees. From then on
 * `file` has the replay's protocol version. */
bool replay_read_start(Stream *file, MatchAssets *assets, Error *error);

/* Reads a RECORD_ASSETS. The caller frees the assets. */
bool replay_read_assets(const Record *record, MatchAssets *assets, Error *error);

/* Returns false at the end of the file, or where it was cut. */
bool replay_next_record(Stream *file, Record *record);

/* Leaves `file` at the next key record, or at its end. */
void replay_skip_to_key(Stream *file);

/* Returns false for a record that is damaged, or is not a message of its replay's version. */
bool replay_read_message(const Record *record, Message *message);

/* `tick` comes in as that of the frame before, and goes out as this frame's. */
bool replay_frame_tick(const Record *record, Cadence cadence, Tick *tick, bool *has_baseline);

bool replay_frame_is_paused(const Record *record, Cadence cadence);

/* `before` is the frame that was read last, or NULL. */
bool replay_read_frame(const Record *record, Frame *frame, const Frame *before, Cadence cadence);
