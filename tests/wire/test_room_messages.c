/* The bytes of the messages about rooms, the lobby and moderation, which came with protocol 2. */
#include "game/modes/modes.h"
#include "wire/golden.h"
#include "wire/message.h"

#define SETTINGS                                                                                   \
    {                                                                                              \
        MODE_HILL, true, 300, 5, 8, 4, 2, true, 2, {                                               \
            6, 1                                                                                   \
        }                                                                                          \
    }

/* Worked out field by field, not taken from the encoder. */
static const struct {
    Message message;
    const char *hex;
} SAMPLES[] = {
    {{MESSAGE_READY, .seat = 2, .ready = true}, "03 0d 02 01"},
    {{MESSAGE_CHANGE_ROOM, .setup.settings = SETTINGS}, "0d 0e 02 01 ac02 05 08 04 02 01 02 06 01"},
    {{MESSAGE_ORDER, .slot = 3, .order = ORDER_KICK}, "03 0f 04 04"},
    {{MESSAGE_MODERATE, .moderate = {MODERATE_BAN, 3, "E", 200}}, "07 17 04 04 0145 c801"},
    {{MESSAGE_MODERATION, .moderation.vote = {true, false, 1, 2, "E"}},
     "08 30 01 00 01 02 0145 00"},
    {{MESSAGE_MODERATION, .moderation = {.is_moderator = true,
                                         .muted_slots = {2},
                                         .departure_count = 1,
                                         .departures = {{7, true, "E"}}}},
     "30 30 00 00 00 00 00 01 02 0000000000 00000000000000000000 00000000000000000000 "
     "00000000000000000000 01 07 01 0145"},
    {{MESSAGE_ROOM, .room = {"AB", true, true, 16, {"h", 7420, 80, true}}},
     "0d 27 024142 01 01 10 0168 fc39 50 01"},
    {{MESSAGE_ROOM_MAP, .room_map = {3, {"a", "B", 200, 20}}}, "09 28 03 0161 0142 c801 14"},
    {{MESSAGE_ROOM_SETTINGS, .setup = {SETTINGS, true, false}},
     "0f 29 01 00 02 01 ac02 05 08 04 02 01 02 06 01"},
    {{MESSAGE_ROOM_ENTRY, .room_entry = {"AB", "C", "D", MODE_DUEL, false, true, 2, 1, 8}},
     "0e 2a 024142 0143 0144 03 00 01 02 01 08"},
    {{MESSAGE_ROOM_TOTALS, .room_totals = {"Hi", 3, 16}}, "06 2b 024869 03 10"},
};

TEST(each_has_its_bytes_and_is_read_back_and_version_1_never_gets_it) {
    for (size_t i = 0; i < sizeof SAMPLES / sizeof *SAMPLES; i++) {
        EncodedMessage encoded, again;
        require(message_encode(&encoded, &SAMPLES[i].message, 2));
        assert_golden(encoded.bytes, encoded.size, SAMPLES[i].hex);
        Message read;
        assert_int_equal(message_decode(&read, encoded.bytes + 1, encoded.size - 1, 2),
                         MESSAGE_READ);
        require(message_encode(&again, &read, 2));
        assert_golden(again.bytes, again.size, SAMPLES[i].hex);
        assert_false(message_encode(&encoded, &SAMPLES[i].message, 1));
    }
}

TEST(the_longest_description_of_a_room_fits_a_message) {
    Message message = {MESSAGE_ROOM, .room = {.address = {"", UINT16_MAX, UINT16_MAX, true}}}, read;
    memset(message.room.code, 'C', ROOM_CODE_SIZE - 1);
    memset(message.room.address.host, 'h', ROOM_HOST_SIZE - 1);
    EncodedMessage encoded;
    require(message_encode(&encoded, &message, 2));
    assert_int_equal(message_decode(&read, encoded.bytes + 2, encoded.size - 2, 2), MESSAGE_READ);
    assert_string_equal(read.room.address.host, message.room.address.host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_its_bytes_and_is_read_back_and_version_1_never_gets_it),
        cmocka_unit_test(the_longest_description_of_a_room_fits_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
