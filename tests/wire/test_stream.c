#include "sim/rng.h"
#include "wire/golden.h"
#include "wire/stream.h"

TEST(each_code_has_its_documented_bits) {
    uint8_t bytes[16];
    Stream stream = stream_writer(bytes, sizeof bytes);
    stream_golomb(&stream, 0, 0, 99);  /* 1 */
    stream_golomb(&stream, 4, 0, 99);  /* 00101 */
    stream_golomb(&stream, 5, 2, 99);  /* 01001 */
    stream_residual(&stream, 0, 1);    /* 0 */
    stream_residual(&stream, -2, 1);   /* 1 1 11 */
    stream_varint(&stream, 300);       /* ac 02 */
    stream_zigzag(&stream, -3, -9, 9); /* 05 */
    stream_text(&stream, (char[]){"hi"}, 3);
    assert_false(stream.failed);
    assert_golden(bytes, stream_size(&stream), "952f ac02 05 026869");
}

static void code_mixture(Stream *stream, uint64_t seed) {
    Rng rng = {seed};
    for (int i = 0; i < 200; i++) {
        unsigned order = (unsigned)rng_between(&rng, 0, 9);
        int32_t value = rng_between(&rng, 0, (1 << rng_between(&rng, 0, 29)) - 1);
        int32_t given = stream_reads(stream) ? 0 : value;
        unsigned width = (unsigned)rng_between(&rng, 29, 32);
        assert_int_equal(stream_bits(stream, (uint32_t)given, width), value);
        assert_int_equal(stream_golomb(stream, given, order, 1 << 29), value);
        assert_int_equal(stream_residual(stream, -given, order), -value);
        assert_int_equal(stream_zigzag(stream, -given, INT32_MIN, INT32_MAX), -value);
    }
    assert_false(stream->failed);
}

TEST(what_is_written_is_read_back_at_any_bit) {
    for (uint64_t seed = 0; seed < 50; seed++) {
        uint8_t bytes[8000];
        Stream writer = stream_writer(bytes, sizeof bytes);
        code_mixture(&writer, seed);
        Stream reader = stream_reader(bytes, stream_size(&writer));
        code_mixture(&reader, seed);
        assert_int_equal(reader.at_bits, writer.at_bits);
    }
}

TEST(appending_copies_bits_at_every_alignment) {
    uint8_t source[40], joined[48];
    Rng rng = {1};
    for (unsigned before = 0; before < 16; before++) {
        for (unsigned length = 0; length < 300; length += 7) {
            Stream written = stream_writer(source, sizeof source);
            for (unsigned i = 0; i < length; i++) stream_flag(&written, rng_one_in(&rng, 2));
            memset(joined, 0xFF, sizeof joined);
            Stream writer = stream_writer(joined, sizeof joined);
            stream_bits(&writer, 0x5555, before);
            stream_append(&writer, &written);
            stream_bits(&writer, 2, 3);

            Stream reader = stream_reader(joined, stream_size(&writer));
            Stream original = stream_reader(source, sizeof source);
            assert_int_equal(stream_bits(&reader, 0, before), 0x5555 & ((1U << before) - 1));
            for (unsigned i = 0; i < length; i++)
                assert_int_equal(stream_flag(&reader, false), stream_flag(&original, false));
            assert_int_equal(stream_bits(&reader, 0, 3), 2);
            assert_false(reader.failed);
        }
    }
}

TEST(a_failure_is_sticky_and_values_stay_in_range) {
    Golden too_large = golden("7f 01");
    Stream stream = stream_reader(too_large.bytes, too_large.size);
    assert_int_equal(stream_count(&stream, 0, 100), 0);
    assert_true(stream.failed);
    assert_int_equal(stream_zigzag(&stream, 0, 5, 9), 5);

    static const char *const BAD_VARINTS[] = {"80", "ffffffff1f", "808080808000"};
    for (size_t i = 0; i < sizeof BAD_VARINTS / sizeof *BAD_VARINTS; i++) {
        Golden bad = golden(BAD_VARINTS[i]);
        stream = stream_reader(bad.bytes, bad.size);
        assert_int_equal(stream_varint(&stream, 0), 0);
        assert_true(stream.failed);
    }
    static const uint8_t ZEROS[16];
    stream = stream_reader(ZEROS, sizeof ZEROS);
    assert_int_equal(stream_golomb(&stream, 0, 0, 1000), 0);
    assert_true(stream.failed);
}

TEST(a_full_writer_fails_and_writes_no_further) {
    uint8_t bytes[3] = {0};
    Stream stream = stream_writer(bytes, 2);
    stream_bits(&stream, UINT32_MAX, 17);
    assert_true(stream.failed);
    assert_int_equal(bytes[2], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_code_has_its_documented_bits),
        cmocka_unit_test(what_is_written_is_read_back_at_any_bit),
        cmocka_unit_test(appending_copies_bits_at_every_alignment),
        cmocka_unit_test(a_failure_is_sticky_and_values_stay_in_range),
        cmocka_unit_test(a_full_writer_fails_and_writes_no_further),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
