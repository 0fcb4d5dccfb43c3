#include "netcode/playback.h"

#include "netcode/confirmed.h"
#include "netcode/timeline.h"
#include "wire/replay.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LENGTH_TICKS = 1 << 30 };

/* A key record, from which the file can be read without what came before. */
typedef struct {
    size_t at_bits;
    Tick tick;
    Record assets; /* the last before it; zeroed for those that the file starts with */
} Key;

struct Playback {
    uint8_t *bytes;
    Stream file; /* ends after the last good record */
    Key *keys;
    size_t key_count, key_capacity;
    Timeline timeline;
    bool is_complete;
    size_t next_key;             /* the first that has not been read */
    const uint8_t *shown_assets; /* the bytes of the Key.assets that are in force */

    Micros position;
    Frame frames[2];
    Frame *from, *to; /* the frames around the position; `to` is the last one read */
    bool from_is_damaged, to_is_damaged;
    ConfirmedState confirmed;
};

static bool add_key(Playback *playback, Key key) {
    if (playback->key_count == playback->key_capacity) {
        size_t capacity = playback->key_capacity * 2 + 64;
        Key *keys = realloc(playback->keys, capacity * sizeof *keys);
        if (!keys) return false;
        playback->keys = keys;
        playback->key_capacity = capacity;
    }
    playback->keys[playback->key_count++] = key;
    return true;
}

static bool moves_time_forward(const Playback *playback, Tick tick) {
    if (playback->key_count == 0) return true;
    return tick_diff(tick, playback->timeline.last_tick) > 0 &&
           tick - playback->keys[0].tick < MAX_LENGTH_TICKS;
}

static bool is_a_players_ring_out(const Record *record) {
    Message message;
    return record->type == MESSAGE_RING_OUT && replay_read_message(record, &message) &&
           message.ring_out.body < MATCH_SLOTS;
}

/* Finds the keys, the timeline and the end, without decoding any bodies. */
static void index_records(Playback *playback) {
    Stream scan = playback->file;
    size_t key_at = 0, good_end = scan.at_bits;
    Record record, assets = {0};
    Cadence cadence = playback->confirmed.assets.cadence;
    while (!playback->is_complete && replay_next_record(&scan, &record)) {
        if (record.type == RECORD_KEY) key_at = good_end;
        if (record.type == RECORD_ASSETS && record.protocol >= 2) assets = record;
        if (is_a_players_ring_out(&record) && !timeline_add_ring_out(&playback->timeline)) break;
        if (record.type == RECORD_FRAME) {
            Tick tick = playback->timeline.last_tick;
            bool has_baseline;
            if (!replay_frame_tick(&record, cadence, &tick, &has_baseline) ||
                has_baseline != (key_at == 0) || (has_baseline && playback->key_count == 0) ||
                !moves_time_forward(playback, tick) ||
                (key_at != 0 && !add_key(playback, (Key){key_at, tick, assets})) ||
                !timeline_add_frame(&playback->timeline, tick,
                                    replay_frame_is_paused(&record, cadence)))
                break;
            key_at = 0;
        }
        playback->is_complete = record.type == RECORD_END;
        good_end = scan.at_bits;
    }
    playback->file.size_bits = key_at != 0 ? key_at : good_end;
}

/* A damaged frame spoils those that build on it, so the last good one holds until the next key. */
static bool take_frame(Playback *playback, const Record *record) {
    Frame *next = playback->to == playback->frames ? playback->frames + 1 : playback->frames;
    bool is_good =
        replay_read_frame(record, next, playback->to, playback->confirmed.assets.cadence);
    if (!is_good) {
        Tick tick = next->tick;
        *next = playback->to ? *playback->to : (Frame){0};
        next->tick = tick;
        replay_skip_to_key(&playback->file);
    }
    playback->from = playback->to ? playback->to : next;
    playback->to = next;
    playback->from_is_damaged = playback->to_is_damaged;
    playback->to_is_damaged = !is_good;
    return is_good;
}

static bool read_assets(const Playback *playback, const Key *key, MatchAssets *assets) {
    Error ignored;
    Stream start = stream_reader(playback->bytes, playback->file.size_bits / 8);
    return key->assets.bytes ? replay_read_assets(&key->assets, assets, &ignored)
                             : replay_read_start(&start, assets, &ignored);
}

/* Changes to the stage of the key that was just read. Assets that are damaged, or that would change
 * the pace of the replay, are passed over. */
static void follow_stage(Playback *playback) {
    const Key *key = NULL;
    while (playback->next_key < playback->key_count &&
           playback->keys[playback->next_key].at_bits < playback->file.at_bits)
        key = &playback->keys[playback->next_key++];
    if (!key || key->assets.bytes == playback->shown_assets) return;
    playback->shown_assets = key->assets.bytes;
    MatchAssets next = {0};
    const MatchAssets *shown = &playback->confirmed.assets;
    if (read_assets(playback, key, &next) && next.tuning.tick_rate == shown->tuning.tick_rate &&
        next.cadence.interval_ticks == shown->cadence.interval_ticks) {
        confirmed_change_assets(&playback->confirmed, &next);
        playback->to = NULL;
    }
    match_assets_free(&next);
}

/* Reads the messages up to the next frame, and that frame. Returns false at the end. */
static bool read_frame(Playback *playback, bool with_cues) {
    ConfirmedState *confirmed = &playback->confirmed;
    Record record;
    Message message;
    while (replay_next_record(&playback->file, &record)) {
        if (record.type == RECORD_FRAME) {
            if (take_frame(playback, &record) && with_cues)
                confirmed_cue_frames(confirmed, playback->from, playback->to);
            return true;
        }
        if (record.type == RECORD_KEY) {
            confirmed->scoreboard = (ScoreboardReplica){0};
            follow_stage(playback);
        } else if (replay_read_message(&record, &message)) {
            if (with_cues)
                confirmed_apply_message(confirmed, &message);
            else
                scoreboard_sync_apply(&confirmed->scoreboard, &message);
        }
    }
    return false;
}

static TickTime present_time(const Playback *playback) {
    int64_t scaled = playback->position * playback->confirmed.assets.tuning.tick_rate;
    return (TickTime){timeline_tick(&playback->timeline, (int32_t)(scaled / SECOND)),
                      (float)(scaled % SECOND) / (float)SECOND};
}

static void read_up_to_position(Playback *playback, bool with_cues) {
    Tick tick = present_time(playback).tick;
    while (!playback->to || tick_diff(playback->to->tick, tick) <= 0)
        if (!read_frame(playback, with_cues)) return;
}

static Micros within_the_replay(const Playback *playback, Micros position) {
    Micros duration = playback_duration(playback);
    return position < 0 ? 0 : position > duration ? duration : position;
}

void playback_seek(Playback *playback, Micros position) {
    playback->position = within_the_replay(playback, position);
    Tick tick = present_time(playback).tick;
    size_t key = playback->key_count - 1;
    while (key > 0 && tick_diff(playback->keys[key].tick, tick) > 0) key--;

    playback->file.at_bits = playback->keys[key].at_bits;
    playback->file.failed = false;
    playback->next_key = key;
    playback->from = playback->to = NULL;
    playback->to_is_damaged = false;
    playback->confirmed.cues.count = 0;
    confirmed_restart_time(&playback->confirmed);
    read_up_to_position(playback, false);
}

void playback_advance(Playback *playback, Micros elapsed) {
    if (elapsed <= 0) return;
    playback->position =
        within_the_replay(playback, playback->position + within_the_replay(playback, elapsed));
    read_up_to_position(playback, true);
}

Playback *playback_take_bytes(uint8_t *bytes, size_t size, const char *file, Error *error) {
    Playback *playback = calloc(1, sizeof *playback);
    if (!playback || !bytes) {
        free(playback);
        free(bytes);
        error_at(error, file, 0, "there is no memory for the replay");
        return NULL;
    }
    playback->bytes = bytes;
    playback->file = stream_reader(bytes, size);
    confirmed_init(&playback->confirmed);
    playback->confirmed.scene.stage_serial = 1;
    if (replay_read_start(&playback->file, &playback->confirmed.assets, error)) {
        index_records(playback);
        if (playback->key_count > 0) {
            playback_seek(playback, 0);
            return playback;
        }
        error_set(error, "the replay ends before its first frame");
    }
    error_locate(error, file, 0);
    playback_close(playback);
    return NULL;
}

Playback *playback_from_bytes(const uint8_t *bytes, size_t size, const char *file, Error *error) {
    uint8_t *copy = malloc(size + 1);
    if (copy && size > 0) memcpy(copy, bytes, size);
    return playback_take_bytes(copy, size, file, error);
}

void playback_close(Playback *playback) {
    if (!playback) return;
    match_assets_free(&playback->confirmed.assets);
    timeline_free(&playback->timeline);
    free(playback->keys);
    free(playback->bytes);
    free(playback);
}

/* It rounds up. Rounded down, a position that is meant to be on a tick would fall just before it,
 * and show the tick before. */
static Micros time_of_ticks(const Playback *playback, int32_t ticks) {
    int32_t rate = playback->confirmed.assets.tuning.tick_rate;
    return (ticks * SECOND + rate - 1) / rate;
}

Micros playback_duration(const Playback *playback) {
    return time_of_ticks(playback, playback->timeline.played);
}

Micros playback_tick_length(const Playback *playback) {
    return time_of_ticks(playback, 1);
}

Micros playback_position(const Playback *playback) {
    return playback->position;
}

bool playback_next_ring_out(const Playback *playback, size_t *cursor, Micros *position) {
    while (*cursor < playback->timeline.count) {
        Landmark landmark = playback->timeline.landmarks[(*cursor)++];
        *position = time_of_ticks(playback, landmark.played);
        if (landmark.paused_ticks == 0) return true;
    }
    return false;
}

bool playback_was_cut_short(const Playback *playback) {
    return !playback->is_complete;
}

const Scene *playback_scene(Playback *playback) {
    TickTime time = present_time(playback);
    Bracket bracket =
        bracket_make(playback->from, playback->to, time, playback->confirmed.assets.cadence);
    if (playback->from_is_damaged && bracket.share < 1) bracket.share = 0;
    confirmed_show(&playback->confirmed, &bracket, time.tick, time.tick);
    return &playback->confirmed.scene;
}

bool playback_next_cue(Playback *playback, Cue *cue) {
    return cues_take(&playback->confirmed.cues, cue);
}
