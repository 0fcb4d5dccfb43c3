/* The bytes that version 2 adds for downloads, chat and skipped frames. */
#include "wire/golden.h"
#include "wire/message.h"
#include "wire/packet.h"

/* Worked out field by field, not taken from the encoder. */
static const struct {
    Message message;
    const char *hex;
} SAMPLES[] = {
    {{MESSAGE_STAGE_WANTED, .answer = {5, true, 300, true}}, "06 03 05 01 ac02 01"},
    {{MESSAGE_SAY, .seat = 2, .line_number = 9, .text = "A"}, "05 07 02 0141 09"},
    {{MESSAGE_STAGE_DEFLATED, .piece = {(const uint8_t *)"\x01\x02", 2, 100}}, "05 25 64 020102"},
    {{MESSAGE_SAID, .line_number = 300}, "03 26 ac02"},
};

TEST(each_message_is_written_and_read_as_its_bytes) {
    for (size_t i = 0; i < sizeof SAMPLES / sizeof *SAMPLES; i++) {
        Golden framed = golden(SAMPLES[i].hex);
        Message read;
        assert_int_equal(message_decode(&read, framed.bytes + 1, framed.size - 1, 2), MESSAGE_READ);
        EncodedMessage encoded;
        require(message_encode(&encoded, &read, 2));
        assert_golden(encoded.bytes, encoded.size, SAMPLES[i].hex);
        require(message_encode(&encoded, &SAMPLES[i].message, 2));
        assert_golden(encoded.bytes, encoded.size, SAMPLES[i].hex);
    }
}

TEST(an_offer_whose_head_is_longer_than_its_assets_is_malformed) {
    Message offer = {MESSAGE_STAGE_OFFER, .offer = {.size = 100, .head_size = 100}};
    EncodedMessage encoded;
    require(message_encode(&encoded, &offer, 2));
    assert_int_equal(message_decode(&offer, encoded.bytes + 1, encoded.size - 1, 2), MESSAGE_READ);
    enum { HEAD_SIZE_AT = 1 + 1 + 1 + 4 + 1 + STAGE_HASH_SIZE };
    encoded.bytes[HEAD_SIZE_AT]++;
    assert_int_equal(message_decode(&offer, encoded.bytes + 1, encoded.size - 1, 2),
                     MESSAGE_MALFORMED);
}

TEST(a_snapshot_header_ends_with_the_frames_that_were_skipped) {
    uint8_t bytes[8];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), 2);
    snapshot_header_code(&stream, &(SnapshotHeader){.tick = 0x1234, .skipped = 2}, 0);
    assert_golden(bytes, stream_size(&stream), "02 1234 86");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_message_is_written_and_read_as_its_bytes),
        cmocka_unit_test(an_offer_whose_head_is_longer_than_its_assets_is_malformed),
        cmocka_unit_test(a_snapshot_header_ends_with_the_frames_that_were_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
