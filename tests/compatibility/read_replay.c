/* read_replay FILE: reads a whole replay with today's code, and prints what it holds as JSON.
 *
 * The game plays past a damaged record without a word, so watching a replay cannot show that all of
 * it was understood. This program counts such records. */
#include "base/os/file.h"
#include "game/modes/modes.h"
#include "netcode/playback.h"
#include "wire/replay.h"

#include <jansson.h>
#include <stdlib.h>

typedef struct {
    int frames, unreadable;
} RecordCounts;

static RecordCounts count_records(Stream *file, Cadence cadence) {
    static Frame frames[2];
    const Frame *before = NULL;
    RecordCounts counts = {0};
    for (Record record; replay_next_record(file, &record);) {
        if (record.type == RECORD_FRAME) {
            Frame *frame = &frames[counts.frames++ % 2];
            bool is_good = replay_read_frame(&record, frame, before, cadence);
            counts.unreadable += !is_good;
            before = is_good ? frame : NULL;
        } else if (record.type != RECORD_KEY && record.type != RECORD_END) {
            Message message;
            counts.unreadable += !replay_read_message(&record, &message);
        }
    }
    return counts;
}

static json_t *scores_by_name(const Scoreboard *board) {
    json_t *scores = json_object();
    for (const PlayerCard *card = board->players; card < board->players + MATCH_SLOTS; card++)
        if (card->present)
            json_object_set_new(scores, card->name,
                                json_pack("{si si si}", "score", card->score, "ring_outs",
                                          card->ring_outs, "falls", card->falls));
    return scores;
}

static void print_summary(Playback *playback, RecordCounts counts) {
    playback_advance(playback, playback_duration(playback));
    const Scene *scene = playback_scene(playback);
    json_t *summary =
        json_pack("{si si sb ss ss so}", "frames", counts.frames, "unreadable", counts.unreadable,
                  "cut_short", playback_was_cut_short(playback), "map", scene->stage->name, "mode",
                  mode_name(scene->board->status.mode), "scores", scores_by_name(scene->board));
    json_dumpf(summary, stdout, 0);
    json_decref(summary);
}

static bool read_replay(const char *path, Error *error) {
    size_t size = 0;
    uint8_t *bytes = file_read(path, REPLAY_MAX_BYTES, &size, error);
    if (!bytes) return false;
    Stream file = stream_reader(bytes, size);
    MatchAssets assets = {0};
    RecordCounts counts = {0};
    if (replay_read_start(&file, &assets, error)) counts = count_records(&file, assets.cadence);
    match_assets_free(&assets);

    Playback *playback = playback_take_bytes(bytes, size, path, error);
    if (!playback) return false;
    print_summary(playback, counts);
    playback_close(playback);
    return true;
}

int main(int argc, char **argv) {
    Error error = {"give one replay file"};
    if (argc == 2 && read_replay(argv[1], &error)) return EXIT_SUCCESS;
    fprintf(stderr, "read_replay: %s\n", error.text);
    return EXIT_FAILURE;
}
