#include "wire/replay.h"

#include <assert.h>
#include <string.h>

static const uint8_t SIGNATURE[] = {0x89, 'R', 'I', 'N', 'G', 'O', 'U', 'T', '\r', '\n'};

enum { KEY_INTERVAL_S = 5, FRAME_HEADER_MAX_BYTES = 8 };

/* The protocol version inside each version of the format. A file that says 0 is read as 1. */
static const uint32_t PROTOCOL_OF_FORMAT[] = {[0] = 1, [1] = 1, [2] = 2};
_Static_assert(sizeof PROTOCOL_OF_FORMAT / sizeof *PROTOCOL_OF_FORMAT == REPLAY_VERSION + 1,
               "each format names its protocol");
_Static_assert((int)REPLAY_VERSION >= (int)PROTOCOL_MAX, "each protocol needs a format of its own");

/* A match on an older server is recorded in the older format, whose assets it already has. */
static uint8_t format_for(uint32_t protocol) {
    uint8_t format = REPLAY_VERSION;
    while (format > 1 && PROTOCOL_OF_FORMAT[format] != protocol) format--;
    assert(PROTOCOL_OF_FORMAT[format] == protocol);
    return format;
}

static void write_record(const ReplayWriter *writer, RecordType type, const uint8_t *bytes,
                         size_t size) {
    uint8_t header[8];
    Stream stream = stream_writer(header, sizeof header);
    stream_varint(&stream, (uint32_t)size + 1);
    stream_bits(&stream, type, 8);
    writer->sink.write(writer->sink.context, header, stream_size(&stream));
    if (size > 0) writer->sink.write(writer->sink.context, bytes, size);
}

void replay_begin(ReplayWriter *writer, const MatchAssets *assets, ReplaySink sink) {
    if (!sink.write) return;
    if (!replay_is_recording(writer)) {
        sink.begin(sink.context, assets->stage.name);
        sink.write(sink.context, SIGNATURE, sizeof SIGNATURE);
        sink.write(sink.context, &(uint8_t){format_for(assets->protocol)}, 1);
    }
    writer->sink = sink;
    writer->protocol = assets->protocol;
    writer->cadence = assets->cadence;
    writer->key_interval_ticks = KEY_INTERVAL_S * assets->tuning.tick_rate;
    writer->has_frame = false;
    write_record(writer, RECORD_ASSETS, assets->bytes, assets->size);
}

static void put_message(void *context, const Message *message) {
    const ReplayWriter *writer = context;
    EncodedMessage encoded;
    if (message_encode(&encoded, message, writer->protocol))
        writer->sink.write(writer->sink.context, encoded.bytes, encoded.size);
}

void replay_add_message(ReplayWriter *writer, const Message *message) {
    if (replay_is_recording(writer) && writer->has_frame) put_message(writer, message);
}

/* The baseline is the frame written last. Returns 0 if a key record is due instead. */
static int32_t baseline_age_for(const ReplayWriter *writer, Tick tick) {
    if (!writer->has_frame || tick_diff(tick, writer->key_tick) >= writer->key_interval_ticks)
        return 0;
    int32_t ticks = tick_diff(tick, writer->last.tick);
    int32_t baseline_age = ticks / writer->cadence.interval_ticks;
    return baseline_age <= FRAME_MAX_BASELINE_AGE && ticks % writer->cadence.interval_ticks == 0
               ? baseline_age
               : 0;
}

void replay_add_frame(ReplayWriter *writer, const Frame *frame, const ScoreboardReplica *replica) {
    if (!replay_is_recording(writer)) return;
    if (writer->has_frame && tick_diff(frame->tick, writer->last.tick) <= 0) return;
    int32_t baseline_age = baseline_age_for(writer, frame->tick);
    if (baseline_age == 0) {
        write_record(writer, RECORD_KEY, NULL, 0);
        scoreboard_sync_send_all(replica, (MessageSink){put_message, writer});
        writer->key_tick = frame->tick;
    }
    uint8_t bytes[FRAME_HEADER_MAX_BYTES + FRAME_MAX_BYTES];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), writer->protocol);
    stream_count(&stream, baseline_age, FRAME_MAX_BASELINE_AGE);
    if (baseline_age == 0) stream_bits(&stream, frame->tick, 32);
    frame_write(&stream, frame, baseline_age == 0 ? NULL : &writer->last, baseline_age,
                writer->cadence);
    write_record(writer, RECORD_FRAME, bytes, stream_size(&stream));
    writer->last = *frame;
    writer->has_frame = true;
}

void replay_end(ReplayWriter *writer) {
    if (!replay_is_recording(writer)) return;
    write_record(writer, RECORD_END, NULL, 0);
    writer->sink.end(writer->sink.context);
    writer->sink = (ReplaySink){0};
}

bool replay_next_record(Stream *file, Record *record) {
    record->size = 0;
    record->bytes = stream_block(file, NULL, &record->size);
    if (record->size == 0) return false;
    record->type = record->bytes[0];
    record->protocol = file->version;
    return true;
}

bool replay_read_assets(const Record *record, MatchAssets *assets, Error *error) {
    return match_assets_from_bytes(assets, record->bytes + 1, record->size - 1, record->protocol,
                                   error);
}

bool replay_read_start(Stream *file, MatchAssets *assets, Error *error) {
    uint8_t signature[sizeof SIGNATURE] = {0};
    stream_bytes(file, signature, sizeof signature);
    if (memcmp(signature, SIGNATURE, sizeof SIGNATURE) != 0)
        return error_set(error, "this is not a Ringout replay");
    uint32_t version = stream_varint(file, 0);
    if (version > REPLAY_VERSION)
        return error_set(error, "this replay has format version %u and needs a newer Ringout",
                         (unsigned)version);
    file->version = PROTOCOL_OF_FORMAT[version];
    Record record;
    if (!replay_next_record(file, &record) || record.type != RECORD_ASSETS)
        return error_set(error, "the replay ends before its map does");
    return replay_read_assets(&record, assets, error);
}

void replay_skip_to_key(Stream *file) {
    Record record;
    for (Stream ahead = *file; replay_next_record(&ahead, &record) && record.type != RECORD_KEY;)
        *file = ahead;
}

bool replay_read_message(const Record *record, Message *message) {
    return message_decode(message, record->bytes, record->size, record->protocol) == MESSAGE_READ;
}

static Stream content_of(const Record *record) {
    return stream_versioned(stream_reader(record->bytes + 1, record->size - 1), record->protocol);
}

/* Returns the age of the frame's baseline. */
static int32_t read_frame_time(Stream *stream, Cadence cadence, Tick *tick) {
    int32_t baseline_age = stream_count(stream, 0, FRAME_MAX_BASELINE_AGE);
    *tick = baseline_age == 0 ? stream_bits(stream, 0, 32)
                              : tick_add(*tick, baseline_age * cadence.interval_ticks);
    return baseline_age;
}

bool replay_frame_tick(const Record *record, Cadence cadence, Tick *tick, bool *has_baseline) {
    Stream stream = content_of(record);
    *has_baseline = read_frame_time(&stream, cadence, tick) > 0;
    return !stream.failed;
}

bool replay_frame_is_paused(const Record *record, Cadence cadence) {
    Stream stream = content_of(record);
    read_frame_time(&stream, cadence, &(Tick){0});
    return frame_read_flow(&stream) == FLOW_PAUSED && !stream.failed;
}

bool replay_read_frame(const Record *record, Frame *frame, const Frame *before, Cadence cadence) {
    Stream stream = content_of(record);
    frame->tick = before ? before->tick : 0;
    int32_t baseline_age = read_frame_time(&stream, cadence, &frame->tick);
    if (baseline_age > 0 && !before) return false;
    frame_read(&stream, frame, baseline_age == 0 ? NULL : before, baseline_age, cadence);
    return !stream.failed;
}
