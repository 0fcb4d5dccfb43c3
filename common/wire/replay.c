#include "wire/replay.h"

#include <string.h>

static const uint8_t SIGNATURE[] = {0x89, 'R', 'I', 'N', 'G', 'O', 'U', 'T', '\r', '\n'};

enum { KEY_INTERVAL_S = 5, FRAME_HEADER_MAX_BYTES = 8 };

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
    sink.begin(sink.context, assets->stage.name);
    writer->sink = sink;
    writer->cadence = assets->cadence;
    writer->key_interval_ticks = KEY_INTERVAL_S * assets->tuning.tick_rate;
    writer->has_frame = false;
    sink.write(sink.context, SIGNATURE, sizeof SIGNATURE);
    sink.write(sink.context, &(uint8_t){REPLAY_VERSION}, 1);
    write_record(writer, RECORD_ASSETS, assets->bytes, assets->size);
}

static void put_news(void *context, const EncodedMessage *message) {
    const ReplayWriter *writer = context;
    writer->sink.write(writer->sink.context, message->bytes, message->size);
}

void replay_add_news(ReplayWriter *writer, const EncodedMessage *message) {
    if (replay_is_recording(writer) && writer->has_frame) put_news(writer, message);
}

/* Returns 0 if the frame must start afresh. */
static int32_t age_of_last(const ReplayWriter *writer, Tick tick) {
    if (!writer->has_frame || tick_diff(tick, writer->key_tick) >= writer->key_interval_ticks)
        return 0;
    int32_t ticks = tick_diff(tick, writer->last.tick);
    int32_t age = ticks / writer->cadence.interval_ticks;
    return age <= FRAME_MAX_BASELINE_AGE && ticks % writer->cadence.interval_ticks == 0 ? age : 0;
}

void replay_add_frame(ReplayWriter *writer, const Frame *frame, const ScoreboardReplica *known) {
    if (!replay_is_recording(writer)) return;
    if (writer->has_frame && tick_diff(frame->tick, writer->last.tick) <= 0) return;
    int32_t age = age_of_last(writer, frame->tick);
    if (age == 0) {
        write_record(writer, RECORD_KEY, NULL, 0);
        scoreboard_sync_tell_all(known, (MessageSink){put_news, writer});
        writer->key_tick = frame->tick;
    }
    uint8_t bytes[FRAME_HEADER_MAX_BYTES + FRAME_MAX_BYTES];
    Stream stream = stream_writer(bytes, sizeof bytes);
    stream_count(&stream, age, FRAME_MAX_BASELINE_AGE);
    if (age == 0) stream_bits(&stream, frame->tick, 32);
    frame_write(&stream, frame, age == 0 ? NULL : &writer->last, age, writer->cadence);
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
    return true;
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
    Record record;
    if (!replay_next_record(file, &record) || record.type != RECORD_ASSETS)
        return error_set(error, "the replay ends before its map does");
    return match_assets_from_bytes(assets, record.bytes + 1, record.size - 1, error);
}

void replay_skip_to_key(Stream *file) {
    Record record;
    for (Stream ahead = *file; replay_next_record(&ahead, &record) && record.type != RECORD_KEY;)
        *file = ahead;
}

/* Returns the age of the frame's baseline. */
static int32_t read_frame_time(Stream *stream, Cadence cadence, Tick *tick) {
    int32_t age = stream_count(stream, 0, FRAME_MAX_BASELINE_AGE);
    *tick = age == 0 ? stream_bits(stream, 0, 32) : tick_add(*tick, age * cadence.interval_ticks);
    return age;
}

bool replay_frame_tick(const Record *record, Cadence cadence, Tick *tick, bool *has_baseline) {
    Stream stream = stream_reader(record->bytes + 1, record->size - 1);
    *has_baseline = read_frame_time(&stream, cadence, tick) > 0;
    return !stream.failed;
}

bool replay_read_frame(const Record *record, Frame *frame, const Frame *before, Cadence cadence) {
    Stream stream = stream_reader(record->bytes + 1, record->size - 1);
    frame->tick = before ? before->tick : 0;
    int32_t age = read_frame_time(&stream, cadence, &frame->tick);
    if (age > 0 && !before) return false;
    frame_read(&stream, frame, age == 0 ? NULL : before, age, cadence);
    return !stream.failed;
}
