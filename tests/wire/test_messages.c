#include "game/modes/modes.h"
#include "wire/golden.h"
#include "wire/match_assets.h"
#include "wire/scoreboard_sync.h"

typedef struct {
    Message message;
    const char *hex;
} Sample;

/* Worked out field by field, not taken from the encoder. */
static const Sample SAMPLES[] = {
    {{MESSAGE_HELLO, .hello = {1,
                               2,
                               3,
                               {0xAA, [15] = 0xBB},
                               "pw",
                               true,
                               {true, false, true},
                               .names = {"A", "", "Bo"}}},
     "21 01 01 02 03 aa0000000000000000000000000000bb 027077 01 010141 00 0102426f 00"},
    {{.type = MESSAGE_LEAVE}, "01 02"},
    {{MESSAGE_STAGE_WANTED, .answer.serial = 300}, "03 03 ac02"},
    {{MESSAGE_STAGE_READY, .answer.serial = 7}, "02 04 07"},
    {{MESSAGE_ADD_SEAT, .seat = 1, .name = "Bo"}, "05 05 01 02426f"},
    {{MESSAGE_REMOVE_SEAT, .seat = 3}, "02 06 03"},
    {{MESSAGE_SAY, .seat = 2, .text = "é"}, "05 07 02 02c3a9"},
    {{MESSAGE_VOTE, .choice = 2}, "03 08 00 03"},
    {{MESSAGE_SPECTATE, .seat = 1, .spectating = true}, "03 09 01 01"},
    {{MESSAGE_CHOOSE_TEAM, .team = TEAM_BLUE}, "03 0a 00 02"},
    {{MESSAGE_WELCOME, .welcome = {1, 2, 30, "Hi"}}, "07 20 01 02 1e 024869"},
    {{MESSAGE_GOODBYE, .goodbye = {GOODBYE_KICKED, "No."}}, "06 21 04 034e6f2e"},
    {{MESSAGE_SEAT, .seat = 1, .slot = 200}, "04 22 01 c901"},
    {{MESSAGE_STAGE_OFFER, .offer = {2, 0x01020304, 500, .hash = {0xAA, [31] = 0xBB}}},
     "28 23 02 01020304 f403 aa000000000000000000000000000000000000000000000000000000000000bb"},
    {{MESSAGE_STAGE_PIECE, .piece = {(const uint8_t *)"\x01\x02", .size = 2}}, "04 24 020102"},
    {{MESSAGE_STATUS, .match = {9,
                                {.mode = MODE_HILL,
                                 .teams = true,
                                 .phase = PHASE_RESULT,
                                 .clock_runs = true,
                                 .ticks_left = 300,
                                 .round = 1,
                                 .score_to_win = 60,
                                 .team_scores = {0, 60, -2},
                                 .winner = {NO_SLOT, TEAM_RED},
                                 .hill_holder = {4, TEAM_NONE},
                                 .hill_contested = true,
                                 .doomed_columns = 5,
                                 .ballot_size = 2,
                                 .ballot = {"A", "B"}}}},
     "1b 40 00000009 02 01 04 00 01 ac02 01 3c 78 03 0001 0500 01 05 02 0141 0142"},
    {{MESSAGE_CARD, .slot = 3,
      .card = {true, true, false, ROLE_WAITING, TEAM_BLUE, -1, 4, 5, 2, NO_VOTE, .name = "Bo"}},
     "0f 41 03 01 01 00 01 02 01 04 05 02 00 02426f"},
    {{MESSAGE_CARD, .slot = 3}, "03 41 03 00"},
    {{MESSAGE_SCORE, .slot = 3, .card = {.score = 2, .ring_outs = 3, .falls = 1}},
     "05 42 03 04 03 01"},
    {{MESSAGE_PING, .slot = 1, .ping_ms = 130}, "04 43 01 8201"},
    {{MESSAGE_RING_OUT, .ring_out = {0xFFFFFFFE, 2, 6, PX(-20), PX(400)}},
     "0a 44 fffffffe 02 07 27 a006"},
    {{MESSAGE_CHAT, .slot = NO_SLOT, .text = "Hi"}, "05 45 00 024869"},
};
enum { SAMPLE_COUNT = sizeof SAMPLES / sizeof *SAMPLES };

static void assert_encodes_as(const Message *message, const char *hex) {
    EncodedMessage encoded;
    require(message_encode(&encoded, message, 1));
    assert_golden(encoded.bytes, encoded.size, hex);
}

TEST(every_message_has_its_released_bytes) {
    for (size_t i = 0; i < SAMPLE_COUNT; i++)
        assert_encodes_as(&SAMPLES[i].message, SAMPLES[i].hex);
}

TEST(every_message_is_read_whole_even_with_fields_from_a_later_version) {
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        Golden framed = golden(SAMPLES[i].hex);
        memset(framed.bytes + framed.size, 0xFF, 3);
        for (size_t extra = 0; extra <= 3; extra += 3) {
            Message message;
            assert_int_equal(message_decode(&message, framed.bytes + 1, framed.size - 1 + extra, 1),
                             MESSAGE_READ);
            assert_encodes_as(&message, SAMPLES[i].hex);
        }
    }
}

TEST(a_message_that_is_cut_short_is_malformed) {
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        Golden framed = golden(SAMPLES[i].hex);
        for (size_t size = 0; size < framed.size - 1; size++)
            assert_int_equal(message_decode(&(Message){0}, framed.bytes + 1, size, 1),
                             MESSAGE_MALFORMED);
    }
}

TEST(the_newest_version_reads_a_message_that_ends_where_version_1_ended_it) {
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        Golden framed = golden(SAMPLES[i].hex);
        Message message;
        for (size_t size = 0; size < framed.size - 1; size++)
            assert_int_equal(message_decode(&message, framed.bytes + 1, size, PROTOCOL_MAX),
                             MESSAGE_MALFORMED);
        assert_int_equal(message_decode(&message, framed.bytes + 1, framed.size - 1, PROTOCOL_MAX),
                         MESSAGE_READ);
        assert_encodes_as(&message, SAMPLES[i].hex);
    }
}

typedef struct {
    MessageType type;
    uint32_t since;
} TypeRow;

#define TYPE_ROW(name, number, since, direction, codec) {name, since},
static const TypeRow TYPES[] = {MESSAGE_TYPES(TYPE_ROW)};
enum { TYPE_COUNT = sizeof TYPES / sizeof *TYPES };

TEST(a_type_is_neither_written_nor_read_before_its_version) {
    for (const TypeRow *row = TYPES; row < TYPES + TYPE_COUNT; row++) {
        Message message = {.type = row->type};
        EncodedMessage encoded, withheld;
        require(message_encode(&encoded, &message, row->since));
        assert_false(message_encode(&withheld, &message, row->since - 1));
        assert_int_equal(withheld.size, 0);
        const uint8_t *body = encoded.bytes + 1;
        assert_int_equal(message_decode(&message, body, encoded.size - 1, row->since),
                         MESSAGE_READ);
        assert_int_equal(message_decode(&message, body, encoded.size - 1, row->since - 1),
                         MESSAGE_UNKNOWN);
    }
}

TEST(version_1_has_only_the_types_that_it_was_released_with) {
    for (const TypeRow *row = TYPES; row < TYPES + TYPE_COUNT; row++) {
        bool released = false;
        for (size_t i = 0; i < SAMPLE_COUNT; i++) released |= SAMPLES[i].message.type == row->type;
        assert_int_equal(row->since == 1, released);
    }
}

TEST(unknown_types_are_skipped_and_unknown_values_read_as_the_first) {
    Golden packet = golden("03 5f 0102  06 21 63 034e6f2e");
    Stream stream = stream_reader(packet.bytes, packet.size);
    Message message;
    MessageResult result;
    require(message_next(&stream, 1, &message, &result));
    assert_int_equal(result, MESSAGE_UNKNOWN);
    require(message_next(&stream, 1, &message, &result));
    assert_int_equal(result, MESSAGE_READ);
    assert_int_equal(message.goodbye.reason, GOODBYE_OTHER);
    assert_string_equal(message.goodbye.sentence, "No.");
    assert_false(message_next(&stream, 1, &message, &result));
}

typedef struct {
    ScoreboardReplica known;
    int32_t messages;
} Listener;

static void hear(void *context, const Message *sent) {
    Listener *listener = context;
    EncodedMessage encoded;
    require(message_encode(&encoded, sent, 1));
    Stream stream = stream_reader(encoded.bytes, encoded.size);
    Message message;
    MessageResult result;
    require(message_next(&stream, 1, &message, &result) && result == MESSAGE_READ);
    scoreboard_sync_apply(&listener->known, &message);
    listener->messages++;
}

TEST(scoreboard_sync_sends_only_changes_and_a_running_clock_is_none) {
    static ScoreboardReplica told;
    static Listener listener, latecomer;
    static Scoreboard board = {.status = {.clock_runs = true, .ticks_left = 100},
                               .players = {[5] = {.present = true, .name = "Ada"}}};
    MessageSink sink = {hear, &listener};
    scoreboard_sync_send_changes(&told, &board, UINT32_MAX - 4, sink);
    assert_int_equal(listener.messages, 2);
    board.status.ticks_left = 90;
    scoreboard_sync_send_changes(&told, &board, 5, sink);
    assert_int_equal(listener.messages, 2);
    assert_int_equal(scoreboard_sync_ticks_left(&listener.known, 5), 90);

    board.players[5].score = 3;
    scoreboard_sync_send_changes(&told, &board, 5, sink);
    assert_int_equal(listener.messages, 3);
    assert_int_equal(listener.known.board.players[5].score, 3);
    scoreboard_sync_send_all(&told, (MessageSink){hear, &latecomer});
    assert_int_equal(latecomer.known.board.players[5].score, 3);
    assert_string_equal(latecomer.known.board.players[5].name, "Ada");
    assert_int_equal(scoreboard_sync_ticks_left(&latecomer.known, 5), 90);
}

/* As a later server might send it: a tuning key and a tile that this version does not know, a speed
 * beyond its range, and bytes after the end. */
TEST(match_assets_are_read_from_their_released_bytes) {
    Golden bytes = golden("024869 03 02 01 02 04"
                          "03 0767726176697479 c001 036e6577 02 0a646173685f7469636b73 feff03"
                          "40 21 1f ffff");
    MatchAssets assets;
    Error error;
    require(match_assets_from_bytes(&assets, bytes.bytes, bytes.size, 1, &error));
    assert_string_equal(assets.stage.name, "Hi");
    assert_int_equal(assets.stage.map.width, 3);
    assert_true(assets.stage.map.walls);
    assert_int_equal(assets.cadence.interval_ticks, 2);
    assert_int_equal(assets.cadence.fall, 4);
    assert_int_equal(assets.tuning.gravity, 96);
    assert_int_equal(assets.tuning.dash_ticks, 1000);
    assert_golden(assets.stage.map.cells, 6, "000000 010100");

    MatchAssets again, third;
    require(match_assets_from_stage(&again, &assets.stage, &assets.tuning, assets.cadence, &error));
    require(match_assets_from_bytes(&third, again.bytes, again.size, 1, &error));
    assert_memory_equal(&third.tuning, &assets.tuning, sizeof third.tuning);
    assert_memory_equal(third.stage.map.cells, assets.stage.map.cells, 6);
    assert_memory_equal(third.hash, again.hash, STAGE_HASH_SIZE);
    match_assets_free(&assets);
    match_assets_free(&again);
    match_assets_free(&third);

    for (size_t size = 0; size < bytes.size - 2; size++) {
        assert_false(match_assets_from_bytes(&assets, bytes.bytes, size, 1, &error));
        assert_contains(error.text, "damaged");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_has_its_released_bytes),
        cmocka_unit_test(every_message_is_read_whole_even_with_fields_from_a_later_version),
        cmocka_unit_test(a_message_that_is_cut_short_is_malformed),
        cmocka_unit_test(the_newest_version_reads_a_message_that_ends_where_version_1_ended_it),
        cmocka_unit_test(a_type_is_neither_written_nor_read_before_its_version),
        cmocka_unit_test(version_1_has_only_the_types_that_it_was_released_with),
        cmocka_unit_test(unknown_types_are_skipped_and_unknown_values_read_as_the_first),
        cmocka_unit_test(scoreboard_sync_sends_only_changes_and_a_running_clock_is_none),
        cmocka_unit_test(match_assets_are_read_from_their_released_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
