#include "game/modes/modes.h"
#include "wire/golden.h"
#include "wire/message.h"
#include "wire/pose.h"
#include "wire/stand_in.h"

/* A message that has grown twice: version 2 added two fields, and version 3 one. */
typedef struct {
    uint32_t first, second_a, second_b, third;
} Grown;

enum { DEFAULT_A = 77 };

static void code_grown(Stream *stream, Grown *grown) {
    grown->first = stream_varint(stream, grown->first);
    grown->second_a = stream_since(stream, 2) ? stream_varint(stream, grown->second_a) : DEFAULT_A;
    if (stream_since(stream, 2)) grown->second_b = stream_varint(stream, grown->second_b);
    if (stream_since(stream, 3)) grown->third = stream_varint(stream, grown->third);
}

static const char *const HEX[] = {[1] = "01", [2] = "01 02 03", [3] = "01 02 03 ac02"};
static const Grown FIELDS[] = {
    [1] = {1, DEFAULT_A, 0, 0}, [2] = {1, 2, 3, 0}, [3] = {1, 2, 3, 300}};

TEST(a_writer_leaves_out_the_fields_of_later_versions) {
    for (uint32_t version = 1; version <= 3; version++) {
        uint8_t bytes[8];
        Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), version);
        Grown grown = FIELDS[3];
        code_grown(&stream, &grown);
        assert_golden(bytes, stream_size(&stream), HEX[version]);
    }
}

TEST(a_reader_gets_the_fields_that_both_versions_have_and_defaults_for_the_rest) {
    for (uint32_t written = 1; written <= 3; written++) {
        for (uint32_t read = 1; read <= 3; read++) {
            Golden bytes = golden(HEX[written]);
            Stream stream = stream_versioned(stream_reader(bytes.bytes, bytes.size), read);
            Grown grown = {0};
            code_grown(&stream, &grown);
            assert_false(stream.failed);
            assert_memory_equal(&grown, &FIELDS[read < written ? read : written], sizeof grown);
        }
    }
}

TEST(a_message_may_end_only_where_a_version_ended_it) {
    Golden bytes = golden(HEX[3]);
    for (size_t size = 0; size <= bytes.size; size++) {
        Stream stream = stream_versioned(stream_reader(bytes.bytes, size), 3);
        code_grown(&stream, &(Grown){0});
        assert_int_equal(!stream.failed, size == 1 || size == 3 || size == 5);
    }
}

TEST(a_stand_in_is_followed_back_to_a_value_that_the_peer_has) {
    static const StandIn TABLE[] = {
        {WIRE_PHASE, 20, .since = 2, .stand_in = 1},
        {WIRE_PHASE, 21, .since = 3, .stand_in = 20},
        {.since = 0},
    };
    assert_int_equal(stand_in_for(TABLE, WIRE_PHASE, 21, 3), 21);
    assert_int_equal(stand_in_for(TABLE, WIRE_PHASE, 21, 2), 20);
    assert_int_equal(stand_in_for(TABLE, WIRE_PHASE, 21, 1), 1);
    assert_int_equal(stand_in_for(TABLE, WIRE_PHASE, 4, 1), 4);
    assert_int_equal(stand_in_for(TABLE, WIRE_MODE, 21, 1), 21);
}

TEST(version_1_is_sent_only_values_that_it_was_released_with) {
    static const struct {
        const char *name;
        uint32_t released, count;
    } ENUMS[WIRE_ENUM_COUNT] = {
        [WIRE_GOODBYE] = {"reason", 11, GOODBYE_COUNT}, [WIRE_MODE] = {"mode", 4, MODE_COUNT},
        [WIRE_PHASE] = {"phase", 5, PHASE_COUNT},       [WIRE_ROLE] = {"role", 3, ROLE_COUNT},
        [WIRE_TEAM] = {"team", 3, TEAM_COUNT},          [WIRE_POSE] = {"pose", 8, POSE_COUNT},
    };
    for (WireEnum kind = 0; kind < WIRE_ENUM_COUNT; kind++) {
        for (uint32_t value = 0; value < ENUMS[kind].count; value++) {
            uint32_t sent = stand_in_for(STAND_INS, kind, value, 1);
            if (value < ENUMS[kind].released) assert_int_equal(sent, value);
            if (sent >= ENUMS[kind].released)
                fail_msg("%s %u needs a row in common/wire/stand_in.c", ENUMS[kind].name,
                         (unsigned)value);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_writer_leaves_out_the_fields_of_later_versions),
        cmocka_unit_test(
            a_reader_gets_the_fields_that_both_versions_have_and_defaults_for_the_rest),
        cmocka_unit_test(a_message_may_end_only_where_a_version_ended_it),
        cmocka_unit_test(a_stand_in_is_followed_back_to_a_value_that_the_peer_has),
        cmocka_unit_test(version_1_is_sent_only_values_that_it_was_released_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
