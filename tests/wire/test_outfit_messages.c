/* The bytes of outfits and emotes, which came with protocol 2. */
#include "wire/golden.h"
#include "wire/message.h"

/* Worked out field by field, not taken from the encoder. */
static const struct {
    Message message;
    const char *hex, *in_version_1;
} SAMPLES[] = {
    {{MESSAGE_WEAR, .seat = 2, .outfit = {8, 12, 0}}, "04 1c 02 08 0c", ""},
    {{MESSAGE_EMOTE, .seat = 1, .emote = EMOTE_RAGE}, "03 1d 01 03", ""},
    {{MESSAGE_EMOTED, .slot = 200, .emote = EMOTE_LAUGH}, "04 54 c801 01", ""},
    {{MESSAGE_CARD, .slot = 3, .card = {.present = true, .name = "B", .outfit = {5, 9, 2}}},
     "14 41 03 01 00 00 00 00 00 00 00 00 01 0142 00 00 00 05 09 02",
     "0e 41 03 01 00 00 00 00 00 00 00 00 01 0142"},
};

TEST(each_has_its_bytes_and_is_read_back_and_version_1_gets_nothing_new) {
    for (size_t i = 0; i < sizeof SAMPLES / sizeof *SAMPLES; i++) {
        Golden framed = golden(SAMPLES[i].hex);
        Message read;
        assert_int_equal(message_decode(&read, framed.bytes + 1, framed.size - 1, 2), MESSAGE_READ);
        EncodedMessage encoded;
        message_encode(&encoded, &read, 2);
        assert_golden(encoded.bytes, encoded.size, SAMPLES[i].hex);
        message_encode(&encoded, &SAMPLES[i].message, 2);
        assert_golden(encoded.bytes, encoded.size, SAMPLES[i].hex);
        message_encode(&encoded, &SAMPLES[i].message, 1);
        assert_golden(encoded.bytes, encoded.size, SAMPLES[i].in_version_1);
    }
}

TEST(a_colour_of_a_later_version_is_left_open) {
    Golden bytes = golden("1c 00 63 02");
    Message read;
    assert_int_equal(message_decode(&read, bytes.bytes, bytes.size, 2), MESSAGE_READ);
    assert_int_equal(read.outfit.color, OUTFIT_ANY);
    assert_int_equal(read.outfit.hat, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_its_bytes_and_is_read_back_and_version_1_gets_nothing_new),
        cmocka_unit_test(a_colour_of_a_later_version_is_left_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
