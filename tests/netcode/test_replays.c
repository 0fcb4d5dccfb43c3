#include "base/os/file.h"
#include "base/scratch.h"
#include "game/modes/modes.h"
#include "netcode/playback.h"
#include "netcode/recording.h"
#include "netcode/rig.h"
#include "wire/replay.h"

#include <math.h>

static const char FIXTURE[] = TESTS_DIR "/netcode/fixtures/version-1.ringout";

enum { PLAYERS = 6, TICKS = 20 * 60 };

typedef struct {
    Tick first;
    Body bodies[TICKS + 60][PLAYERS]; /* by the ticks since `first` */
} Truth;

static void note_truth(Rig *rig) {
    Truth *truth = rig->context;
    const World *world = rig_world(rig);
    int32_t at = tick_diff(world->tick, truth->first);
    if (at >= 0) memcpy(truth->bodies[at], world->bodies, sizeof truth->bodies[at]);
}

static Recorder *recorder_in(const char *folder) {
    Recorder *recorder = recorder_create(folder, UINT32_MAX, &(Error){0});
    require(recorder);
    return recorder;
}

static Playback *open_only_recording(const char *folder) {
    Recordings found = recordings_in(folder);
    assert_int_equal(found.count, 1);
    Error error;
    Playback *playback = open_recording(found.last_path, &error);
    if (!playback) fail_msg("%s", error.text);
    return playback;
}

static RigConfig with_bots(void) {
    RigConfig config = rig_default_config();
    config.host.bots = PLAYERS;
    config.host.bot_level = BOT_HARD;
    config.host.first_tick = UINT32_MAX - 500;
    return config;
}

static void assert_shows(const Scene *scene, const Body bodies[PLAYERS]) {
    for (int32_t slot = 0; slot < PLAYERS; slot++) {
        const Figure *figure = &scene->figures[slot];
        assert_int_equal(figure->visible, bodies[slot].present && !bodies[slot].rung_out);
        if (!figure->visible) continue;
        assert_true(figure->knows_hits);
        /* Like the pose, they come from the frame that the body is moving toward. */
        assert_between(figure->hits - int_min(bodies[slot].dashes_taken, STAGGER_METER_HITS), 0, 1);
        assert_between(figure->x - (float)bodies[slot].x / FIXED_ONE, -0.26, 0.26);
        assert_between(figure->y - (float)bodies[slot].y / FIXED_ONE, -0.26, 0.26);
    }
}

static Micros time_of(int32_t ticks) {
    return (ticks * SECOND + 59) / 60;
}

TEST(the_servers_replay_shows_what_happened_whether_played_or_sought) {
    static Truth truth;
    RigConfig config = with_bots();
    Recorder *recorder = recorder_in(*state);
    config.hooks.replays = recorder_sink(recorder);
    Rig *rig = rig_create(&config);
    truth.first = config.host.first_tick + 2;
    rig->context = &truth;
    rig->after_host_update = note_truth;
    GuestConfig guest = guest_default_config();
    guest.kind = GUEST_FIGHTS;
    Client *client = rig_join(rig, &guest)->client;
    rig_run(rig, time_of(TICKS / 2));
    client_say(client, 0, "hello");
    rig_run(rig, time_of(TICKS / 2));
    while (tick_diff(rig_world(rig)->tick, truth.first) % 2 != 0) rig_run(rig, MILLISECOND);
    Scoreboard board = *rig_board(rig);
    uint64_t ring_outs = host_stats(rig->host).ring_outs;
    rig_destroy(rig);
    recorder_destroy(recorder);

    Playback *playback = open_only_recording(*state);
    assert_false(playback_was_cut_short(playback));
    int32_t cues[CUE_COUNT] = {0};
    for (int32_t tick = 0; playback_position(playback) < playback_duration(playback); tick += 2) {
        playback_advance(playback, time_of(tick) - playback_position(playback));
        assert_shows(playback_scene(playback), truth.bodies[tick]);
        for (Cue cue; playback_next_cue(playback, &cue);) cues[cue.kind]++;
    }
    assert_true(ring_outs > 0);
    assert_int_equal(cues[CUE_RING_OUT], ring_outs);
    assert_int_equal(cues[CUE_CHAT], 1);

    Rng rng = {5};
    for (int i = 0; i < 100; i++) {
        int32_t tick = 2 * rng_between(&rng, 0, TICKS / 2);
        playback_seek(playback, time_of(tick));
        assert_shows(playback_scene(playback), truth.bodies[tick]);
        assert_false(playback_next_cue(playback, &(Cue){0}));
    }
    playback_seek(playback, NEVER);
    const Scoreboard *shown = playback_scene(playback)->board;
    assert_int_equal(shown->status.ticks_left, board.status.ticks_left);
    for (int32_t slot = 0; slot < PLAYERS; slot++) {
        assert_int_equal(shown->players[slot].score, board.players[slot].score);
        assert_string_equal(shown->players[slot].name, board.players[slot].name);
    }
    playback_close(playback);
}

enum { PARTY_ROUNDS = 8 };

typedef struct {
    Tuning tunings[PARTY_ROUNDS];
    int32_t widths[PARTY_ROUNDS];
} Party;

static void note_round(Rig *rig) {
    Party *party = rig->context;
    const MatchStatus *status = &rig_board(rig)->status;
    if (status->phase != PHASE_PLAY || status->sudden_death) return;
    party->tunings[status->round - 1] = rig_world(rig)->tuning;
    party->widths[status->round - 1] = rig_world(rig)->map.width;
}

/* Returns the round, or 0 if none is being played. */
static int32_t check_round(const Scene *scene, const Party *party) {
    const MatchStatus *status = &scene->board->status;
    if (status->phase != PHASE_PLAY || status->sudden_death) return 0;
    assert_int_not_equal(status->twist, TWIST_NONE);
    assert_memory_equal(scene->tuning, &party->tunings[status->round - 1], sizeof(Tuning));
    assert_int_equal(scene->stage->map.width, party->widths[status->round - 1]);
    return status->round;
}

static void check_party_replay(const char *folder, const Party *party, int32_t score) {
    Playback *playback = open_only_recording(folder);
    uint32_t played = 0, sought = 0;
    while (playback_position(playback) < playback_duration(playback)) {
        playback_advance(playback, SECOND / 4);
        played |= 1U << check_round(playback_scene(playback), party);
    }
    assert_int_equal(playback_scene(playback)->board->players[0].score, score);
    for (Micros at = playback_duration(playback); at > 0; at -= SECOND / 4) {
        playback_seek(playback, at);
        sought |= 1U << check_round(playback_scene(playback), party);
    }
    assert_int_equal(played, (2U << PARTY_ROUNDS) - 1);
    assert_int_equal(sought, played);
    playback_close(playback);
}

static void record_party(const char *folder, bool on_the_client) {
    Party party = {0};
    RigConfig config = with_bots();
    config.host.rules =
        (MatchRules){.mode = MODE_PARTY, .time_limit_s = 4, .countdown_s = 1, .result_s = 9};
    config.maps[1] = "belts";
    config.maps[2] = "chimneys";
    GuestConfig guest = guest_default_config();
    guest.link = link_of(100, 20, 2);
    Recorder *recorder = recorder_in(folder);
    *(on_the_client ? &guest.client.replays : &config.hooks.replays) = recorder_sink(recorder);
    Rig *rig = rig_create(&config);
    rig->context = &party;
    rig->after_host_update = note_round;
    rig_join(rig, &guest);
    while (rig_board(rig)->status.phase != PHASE_RESULT) rig_run(rig, SECOND);
    rig_run(rig, SECOND);
    for (int32_t round = 1; round < PARTY_ROUNDS; round++)
        assert_int_not_equal(party.widths[round], party.widths[round - 1]);
    int32_t score = rig_board(rig)->players[0].score;
    rig_destroy(rig);
    recorder_destroy(recorder);
    check_party_replay(folder, &party, score);
}

TEST(the_servers_replay_of_a_party_has_each_rounds_map_and_tuning) {
    record_party(*state, false);
}

TEST(a_clients_replay_of_a_party_has_each_rounds_map_and_tuning) {
    record_party(*state, true);
}

TEST(a_client_records_through_loss_and_an_outage) {
    static Truth truth;
    RigConfig config = with_bots();
    Rig *rig = rig_create(&config);
    GuestConfig recording = guest_default_config();
    recording.link = link_of(100, 20, 20);
    Recorder *recorder = recorder_in(*state);
    recording.client.replays = recorder_sink(recorder);
    Guest *guest = rig_join(rig, &recording);
    rig_run(rig, 6 * SECOND);
    guest_set_link(guest, (LinkFaults){.down = true});
    rig_run(rig, 2500 * MILLISECOND);
    guest_set_link(guest, link_of(0, 0, 0));
    rig_run(rig, 2 * SECOND);
    host_set_paused(rig->host, true);
    rig_run(rig, SECOND);
    memcpy(truth.bodies[0], rig_world(rig)->bodies, sizeof truth.bodies[0]);
    rig_destroy(rig);
    recorder_destroy(recorder);

    Playback *playback = open_only_recording(*state);
    assert_between(playback_duration(playback), 10 * SECOND, 11 * SECOND);
    playback_advance(playback, NEVER);
    assert_shows(playback_scene(playback), truth.bodies[0]);
    playback_close(playback);
}

TEST(a_replay_leaves_out_pauses_and_knows_where_its_ring_outs_are) {
    RigConfig config = with_bots();
    Recorder *recorder = recorder_in(*state);
    config.hooks.replays = recorder_sink(recorder);
    Rig *rig = rig_create(&config);
    GuestConfig guest = guest_default_config();
    rig_join(rig, &guest);
    for (int32_t part = 0; part < 5; part++) {
        host_set_paused(rig->host, part % 2);
        rig_run(rig, 6 * SECOND);
    }
    rig_destroy(rig);
    recorder_destroy(recorder);

    Playback *playback = open_only_recording(*state);
    assert_between(playback_duration(playback), 17.8 * SECOND, 18.5 * SECOND);
    size_t cursor = 0;
    Micros mark = -SECOND;
    while (playback_position(playback) < playback_duration(playback)) {
        playback_advance(playback, time_of(1));
        assert_false(playback_scene(playback)->board->status.paused);
        for (Cue cue; playback_next_cue(playback, &cue);) {
            if (cue.kind != CUE_RING_OUT) continue;
            /* Ring-outs between the same two frames share a mark. */
            while (mark < playback_position(playback) - time_of(4))
                require(playback_next_ring_out(playback, &cursor, &mark));
            assert_true(mark <= playback_position(playback));
        }
    }
    assert_true(mark > 12 * SECOND);
    playback_close(playback);
}

TEST(a_full_disk_stops_the_recording_and_not_the_match) {
    signal(SIGXFSZ, SIG_IGN);
    limit_file_size(3000);
    RigConfig config = with_bots();
    Recorder *recorder = recorder_in(*state);
    config.hooks.replays = recorder_sink(recorder);
    Rig *rig = rig_create(&config);
    GuestConfig guest = guest_default_config();
    rig_join(rig, &guest);
    Error error;
    while (!recorder_take_failure(recorder, &error) && rig->now < 3000 * SECOND)
        rig_run(rig, SECOND);
    assert_between(rig_measure(rig, 2 * SECOND).snapshots_per_s, 29, 31);
    rig_destroy(rig);
    recorder_destroy(recorder);
    limit_file_size(RLIM_INFINITY);

    Playback *playback = open_only_recording(*state);
    assert_true(playback_was_cut_short(playback));
    assert_true(playback_duration(playback) > SECOND);
    playback_close(playback);
}

static uint64_t mixed(uint64_t hash, int64_t value) {
    return rng_mix(hash ^ (uint64_t)value);
}

/* The file is never made again: whatever the rules become, it must go on giving these figures. */
typedef struct {
    uint64_t hash; /* of the first eight bodies' places and poses, in each frame */
    int32_t ring_outs;
    char chat[CHAT_TEXT_SIZE]; /* the last line */
} Seen;

static Seen watch_to_the_end(Playback *playback) {
    assert_false(playback_was_cut_short(playback));
    Seen seen = {0};
    for (int32_t tick = 0; playback_position(playback) < playback_duration(playback); tick += 2) {
        playback_advance(playback, time_of(tick) - playback_position(playback));
        const Scene *scene = playback_scene(playback);
        for (const Figure *figure = scene->figures; figure < scene->figures + 8; figure++) {
            if (!figure->visible) continue;
            seen.hash = mixed(mixed(seen.hash, lroundf(2 * figure->x)), lroundf(2 * figure->y));
            seen.hash =
                mixed(seen.hash, figure->pose * 4 + figure->grounded * 2 + figure->faces_left);
        }
        for (Cue cue; playback_next_cue(playback, &cue);) {
            seen.ring_outs += cue.kind == CUE_RING_OUT;
            if (cue.kind == CUE_CHAT) memcpy(seen.chat, cue.text, sizeof seen.chat);
        }
    }
    return seen;
}

TEST(a_replay_of_version_1_plays_as_it_was_recorded) {
    Error error;
    Playback *playback = open_recording(FIXTURE, &error);
    require(playback);
    Seen seen = watch_to_the_end(playback);
    const Scene *scene = playback_scene(playback);
    assert_string_equal(scene->stage->name, "The Ring");
    assert_int_equal(scene->stage->map.width, 32);
    assert_int_equal(scene->tuning->body_height, PX(30));
    assert_string_equal(seen.chat, "Hajime!");
    assert_int_equal(playback_duration(playback), 14 * SECOND);
    assert_int_equal(seen.ring_outs, 1);
    assert_string_equal(scene->board->players[1].name, "Bumper");
    assert_int_equal(seen.hash, 0xE1225744B426B187U);
    playback_close(playback);
}

TEST(a_replay_of_version_2_plays_as_it_was_recorded) {
    Error error;
    Playback *playback = open_recording(TESTS_DIR "/netcode/fixtures/version-2.ringout", &error);
    require(playback);
    Seen seen = watch_to_the_end(playback);
    assert_string_equal(playback_scene(playback)->stage->name, "The Ring");
    assert_int_equal(seen.ring_outs, 3);
    assert_int_equal(seen.hash, 0x088B312F59B5A8DAU);
    playback_close(playback);
}

TEST(a_replay_that_is_cut_anywhere_plays_up_to_the_cut) {
    size_t size;
    Error error;
    uint8_t *bytes = file_read(FIXTURE, 1 << 20, &size, &error);
    require(bytes);
    Micros duration = -1;
    for (size_t cut = 0; cut < size; cut += cut < 1500 ? 1 : 7) {
        Playback *playback = playback_from_bytes(bytes, cut, "cut.ringout", &error);
        if (!playback) {
            assert_true(duration < 0);
            assert_contains(error.text, cut < 10 ? "not a Ringout replay" : "ends before");
            continue;
        }
        assert_true(playback_was_cut_short(playback));
        assert_between(playback_duration(playback), duration, duration + 200 * MILLISECOND);
        duration = playback_duration(playback);
        playback_seek(playback, duration);
        assert_true(playback_scene(playback)->board->players[0].present);
        playback_close(playback);
    }
    assert_true(duration > 10 * SECOND);

    bytes[10] = 99;
    assert_null(playback_from_bytes(bytes, size, "new.ringout", &error));
    assert_contains(error.text, "new.ringout: this replay has format version 99");
    free(bytes);
}

/* Spoils the frame 2 s in, which leaves 3 s to the next key. */
static void spoil_a_frame(uint8_t *bytes, size_t size) {
    Stream file = stream_reader(bytes, size);
    MatchAssets assets;
    require(replay_read_start(&file, &assets, &(Error){0}));
    match_assets_free(&assets);
    Record record;
    for (int frames = 0; frames <= 60; frames += record.type == RECORD_FRAME)
        require(replay_next_record(&file, &record));
    memset(bytes + (record.bytes - bytes) + 2, 0, record.size - 2);
}

TEST(a_damaged_frame_holds_the_scene_until_the_next_key) {
    size_t size;
    Error error;
    uint8_t *bytes = file_read(FIXTURE, 1 << 20, &size, &error);
    require(bytes);
    Playback *whole = playback_from_bytes(bytes, size, "whole.ringout", &error);
    spoil_a_frame(bytes, size);
    Playback *damaged = playback_from_bytes(bytes, size, "damaged.ringout", &error);
    require(whole && damaged);
    assert_int_equal(playback_duration(damaged), playback_duration(whole));

    enum { LAST_GOOD_TICK = 118, KEY_TICK = 300 };
    for (int32_t tick = 0; tick < 2 * KEY_TICK; tick += 2) {
        playback_advance(damaged, time_of(tick) - playback_position(damaged));
        playback_seek(whole, time_of(tick < KEY_TICK ? int_min(tick, LAST_GOOD_TICK) : tick));
        float x = playback_scene(whole)->figures[1].x;
        assert_between(playback_scene(damaged)->figures[1].x, x - 0.01, x + 0.01);
    }
    playback_close(whole);
    playback_close(damaged);
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_servers_replay_shows_what_happened_whether_played_or_sought),
        SCRATCH_TEST(the_servers_replay_of_a_party_has_each_rounds_map_and_tuning),
        SCRATCH_TEST(a_clients_replay_of_a_party_has_each_rounds_map_and_tuning),
        SCRATCH_TEST(a_client_records_through_loss_and_an_outage),
        SCRATCH_TEST(a_replay_leaves_out_pauses_and_knows_where_its_ring_outs_are),
        SCRATCH_TEST(a_full_disk_stops_the_recording_and_not_the_match),
        cmocka_unit_test(a_replay_of_version_1_plays_as_it_was_recorded),
        cmocka_unit_test(a_replay_of_version_2_plays_as_it_was_recorded),
        cmocka_unit_test(a_replay_that_is_cut_anywhere_plays_up_to_the_cut),
        cmocka_unit_test(a_damaged_frame_holds_the_scene_until_the_next_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
