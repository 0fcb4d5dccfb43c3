#include "base/os/file.h"
#include "net/address.h"
#include "ops/config/bans.h"
#include "ops/support/utc.h"
#include "support/check.h"

#include <stdio.h>

#define FIXTURE TESTS_DIR "/ops/fixtures/bans-1.txt"

enum { NOW = 1800000000 /* in January 2027 */ };

static BanList bans;
static Error error;

static int release(void **state) {
    (void)state;
    bans_free(&bans);
    return 0;
}

static bool read_text(const char *text) {
    char copy[512];
    snprintf(copy, sizeof copy, "%s", text);
    bans_free(&bans);
    return bans_read(&bans, copy, "bans.txt", NOW, &error);
}

static const Ban *find(const char *address, int64_t now) {
    IpAddress ip;
    require(ip_parse(address, &ip));
    return bans_find(&bans, ip, now);
}

TEST(a_file_of_version_1_still_reads_and_is_written_the_same) {
    assert_true(bans_load(&bans, FIXTURE, NOW, &error));
    assert_int_equal(bans.count, 3);
    char sentence[SENTENCE_SIZE];
    ban_sentence(find("198.51.100.77", NOW), sentence);
    assert_string_equal(sentence, "You are banned from this server until 2096-02-29 18:30 UTC: "
                                  "spam, and \"worse\" # too");
    char *written = bans_write(&bans);
    char *original = file_read_text(FIXTURE, 4096, &error);
    assert_string_equal(written, original);
    free(written);
    free(original);
}

TEST(ipv6_is_banned_by_the_64_unless_told_otherwise_and_needs_version_2) {
    assert_true(read_text("2001:DB8:0:7::9\n2001:db8:1::/48 2096-02-29 spam\n"
                          "2001:db8:aaaa:bbbb:cccc:dddd:eeee:ffff/128\n::ffff:192.0.2.7"));
    assert_non_null(find("2001:db8:0:7:ffff::1", NOW));
    assert_null(find("2001:db8:0:8::9", NOW));
    assert_non_null(find("2001:db8:1:ffff::", NOW));
    assert_null(find("2001:db8:aaaa:bbbb:cccc:dddd:eeee:fffe", NOW));
    assert_non_null(find("192.0.2.7", NOW));

    char *original = file_read_text(TESTS_DIR "/ops/fixtures/bans-2.txt", 4096, &error);
    for (int pass = 0; pass < 2; pass++) {
        char *written = bans_write(&bans);
        assert_string_equal(written, original);
        free(written);
        assert_true(read_text(original));
    }
    free(original);
}

TEST(a_range_holds_exactly_its_addresses) {
    assert_true(read_text("192.0.2.77/28"));
    assert_string_equal(ip_range_text(bans.items[0].range).text, "192.0.2.64/28");
    assert_null(find("192.0.2.63", NOW));
    assert_non_null(find("192.0.2.64", NOW));
    assert_non_null(find("192.0.2.79", NOW));
    assert_null(find("192.0.2.80", NOW));
    assert_true(read_text("0.0.0.0/0"));
    assert_non_null(find("255.255.255.255", NOW));
}

TEST(a_ban_ends_on_time_and_the_longest_one_speaks) {
    assert_true(read_text("192.0.2.1 2030-01-01 short\n192.0.2.0/24 2031-01-01T00:00:01z long\n"
                          "192.0.2.2 2020-01-01 ended"));
    assert_int_equal(bans.count, 2);
    assert_string_equal(find("192.0.2.1", NOW)->reason, "long");
    assert_non_null(find("192.0.2.1", 1924992000));
    assert_null(find("192.0.2.1", 1924992001));
    assert_int_equal(bans_count_in_force(&bans, 1924992000), 1);
}

TEST(a_new_ban_replaces_one_of_the_same_range_only) {
    assert_true(read_text("192.0.2.0/24\n192.0.2.0 # a note for the operator"));
    assert_string_equal(bans.items[1].reason, "");
    Ban ban = {.range = bans.items[0].range, .until = NOW + 5, .reason = "again"};
    assert_true(bans_put(&bans, &ban, &error));
    assert_int_equal(bans.count, 2);
    assert_null(find("192.0.2.9", NOW + 5));
    assert_true(bans_remove(&bans, ban.range));
    assert_false(bans_remove(&bans, ban.range));
    assert_non_null(find("192.0.2.0", NOW));
}

TEST(a_wrong_line_is_refused_with_its_place) {
    static const char *const CASES[][2] = {
        {"192.0.2.1\n\n192.0.2", "bans.txt:3: \"192.0.2\" is not an IP address"},
        {"192.0.2.1/33", "not an IP address or range"},
        {"192.0.2.1/", "not an IP address or range"},
        {"2001:db8::1/129", "not an IP address or range"},
        {"::ffff:192.0.2.0/24", "not an IP address or range"},
        {"192.0.2.1 2030-02-30", "is not when a ban ends"},
        {"192.0.2.1 01/02/2030", "is not when a ban ends"},
        {"ringout-bans 3", "needs a newer release"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_false(read_text(CASES[i][0]));
        assert_contains(error.text, CASES[i][1]);
    }
}

TEST(every_moment_reads_back_as_it_was_written) {
    for (int64_t moment = 1; moment < INT64_C(5000000000); moment += 86399) {
        int64_t read;
        assert_true(utc_parse(utc_text(moment).text, &read));
        assert_int_equal(read, moment);
    }
    assert_string_equal(utc_text_with_milliseconds(NOW * SECOND + 7999).text,
                        "2027-01-15T08:00:00.007Z");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_version_1_still_reads_and_is_written_the_same),
        cmocka_unit_test(ipv6_is_banned_by_the_64_unless_told_otherwise_and_needs_version_2),
        cmocka_unit_test(a_range_holds_exactly_its_addresses),
        cmocka_unit_test(a_ban_ends_on_time_and_the_longest_one_speaks),
        cmocka_unit_test(a_new_ban_replaces_one_of_the_same_range_only),
        cmocka_unit_test(a_wrong_line_is_refused_with_its_place),
        cmocka_unit_test(every_moment_reads_back_as_it_was_written),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
