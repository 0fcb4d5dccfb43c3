/* What version 2 adds for parties and sudden death, and what version 1 is sent instead. */
#include "game/modes/modes.h"
#include "wire/frame_delta.h"
#include "wire/golden.h"
#include "wire/message.h"

static MatchStatus status_as_of(uint32_t protocol, const char *hex) {
    Message message = {MESSAGE_STATUS,
                       .match = {9, {.mode = MODE_PARTY, .sudden_death = true, .twist = 5}}};
    EncodedMessage encoded;
    require(message_encode(&encoded, &message, protocol));
    assert_golden(encoded.bytes, encoded.size, hex);
    assert_int_equal(message_decode(&message, encoded.bytes + 1, encoded.size - 1, protocol),
                     MESSAGE_READ);
    return message.match.status;
}

TEST(a_partys_status_has_its_twist_in_version_2_and_is_last_in_version_1) {
    MatchStatus now =
        status_as_of(2, "19 40 00000009 04 00000000 000000 0000 0100 0100 000000 00 01 05");
    assert_true(now.mode == MODE_PARTY && now.sudden_death && now.twist == 5);
    MatchStatus old = status_as_of(1, "16 40 00000009 01 00000000 000000 0000 0100 0100 000000");
    assert_true(old.mode == MODE_LAST && !old.sudden_death && old.twist == TWIST_NONE);
}

static Pose pose_as_of(uint32_t protocol, Pose pose) {
    static Frame sent, read;
    uint8_t bytes[64];
    body_set_add(&sent.present, 0);
    sent.looks[0].pose = (uint8_t)pose;
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), protocol);
    frame_write(&stream, &sent, NULL, 0, (Cadence){2, .fall = 4});
    stream = stream_versioned(stream_reader(bytes, stream_size(&stream)), protocol);
    frame_read(&stream, &read, NULL, 0, (Cadence){2, .fall = 4});
    assert_false(stream.failed);
    return (Pose)read.looks[0].pose;
}

TEST(version_1_sees_the_later_poses_as_free) {
    for (Pose pose = 0; pose < POSE_COUNT; pose++) {
        assert_int_equal(pose_as_of(2, pose), pose);
        assert_int_equal(pose_as_of(1, pose), pose > POSE_STAGGER ? POSE_FREE : pose);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_partys_status_has_its_twist_in_version_2_and_is_last_in_version_1),
        cmocka_unit_test(version_1_sees_the_later_poses_as_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
