#include "net/address.h"
#include "support/check.h"

static IpAddress parsed(const char *text) {
    IpAddress ip = {0};
    require(ip_parse(text, &ip));
    return ip;
}

static bool share_a_key(const char *a, const char *b) {
    return ip_key_equal(ip_key(parsed(a)), ip_key(parsed(b)));
}

TEST(each_address_has_one_text) {
    static const char *const CASES[][2] = {
        {"192.0.2.7", "192.0.2.7"},
        {"2001:0DB8:0:0:0:0:0:7", "2001:db8::7"},
        {"::", "::"},
        {"fe80::7%2", "fe80::7%2"},
        {"::ffff:192.0.2.7", "192.0.2.7"},
        {"::ffff:c000:207", "192.0.2.7"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_string_equal(ip_text(parsed(CASES[i][0])).text, CASES[i][1]);
        assert_true(ip_equal(parsed(CASES[i][0]), parsed(CASES[i][1])));
    }
}

TEST(the_longest_address_fits_in_brackets_with_its_port) {
#define LONGEST "febf:ffff:ffff:ffff:ffff:ffff:ffff:ffff%4294967295"
    assert_string_equal(address_text((NetAddress){parsed(LONGEST), 65535}).text,
                        "[" LONGEST "]:65535");
    assert_string_equal(address_text((NetAddress){IPV4(255, 255, 255, 255), 65535}).text,
                        "255.255.255.255:65535");
}

TEST(text_that_is_no_address_is_refused_and_changes_nothing) {
    static const char *const BAD[] = {"",
                                      "1.2.3",
                                      "1.2.3.4.5",
                                      "1.2.3.",
                                      "1..2.3",
                                      "010.0.0.1",
                                      "1.2.3.4 ",
                                      "1.2.3.4%1",
                                      ":::",
                                      "[::1]",
                                      "1::2::3",
                                      "fe80::7%",
                                      "fe80::7%eth0",
                                      "fe80::7%4294967296",
                                      "0000:0000:0000:0000:0000:0000:0000:0000:0000:0000:0000"};
    IpAddress ip = IP_LOOPBACK;
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) assert_false(ip_parse(BAD[i], &ip));
    assert_false(ip_parse_v4("::1", &ip) || ip_parse_v4("::ffff:192.0.2.7", &ip));
    assert_true(ip_equal(ip, IP_LOOPBACK));
}

TEST(family_and_scope_tell_addresses_apart) {
    assert_false(ip_equal(parsed("32.1.13.184"), parsed("2001:db8::"))); /* the same bytes */
    assert_false(ip_equal(parsed("fe80::7%1"), parsed("fe80::7%2")));
    assert_false(ip_in_network(parsed("2001:db8::"), IP_ANY, 0));
}

TEST(a_key_is_a_whole_ipv4_address_or_an_ipv6_slash_64) {
    assert_false(share_a_key("192.0.2.6", "192.0.2.7"));
    assert_true(share_a_key("192.0.2.7", "::ffff:192.0.2.7"));
    assert_true(share_a_key("2001:db8:0:1::", "2001:db8:0:1:ffff:ffff:ffff:ffff"));
    assert_false(share_a_key("2001:db8:0:1::", "2001:db8::"));
    assert_false(share_a_key("192.0.2.7", "0:0:c000:207::"));
}

TEST(a_network_can_end_at_any_bit) {
    assert_string_equal(ip_text(ip_network(parsed("192.0.2.255"), 27)).text, "192.0.2.224");
    assert_string_equal(ip_text(ip_network(parsed("2001:db8:ffff::1"), 33)).text,
                        "2001:db8:8000::");
    IpAddress ip = parsed("2001:db8::7");
    for (int32_t bit = 0; bit < ip_bits(ip); bit++) {
        IpAddress other = ip;
        other.bytes[bit / 8] ^= (uint8_t)(0x80 >> bit % 8);
        assert_true(ip_in_network(other, ip_network(ip, bit), bit));
        assert_false(ip_in_network(other, ip_network(ip, bit + 1), bit + 1));
    }
}

TEST(special_ranges_end_where_they_should) {
    static const char *const PRIVATE[] = {
        "10.1.2.3",    "192.168.255.1", "127.0.0.2", "172.31.255.255", "100.127.0.1",
        "169.254.0.1", "::1",           "fdff::1",   "febf::1"};
    static const char *const PUBLIC[] = {"172.32.0.0",  "100.128.0.1", "192.169.0.1", "252.0.0.1",
                                         "2001:db8::1", "a00::1",      "fec0::1"};
    for (size_t i = 0; i < sizeof PRIVATE / sizeof *PRIVATE; i++)
        assert_true(ip_is_private(parsed(PRIVATE[i])));
    for (size_t i = 0; i < sizeof PUBLIC / sizeof *PUBLIC; i++)
        assert_false(ip_is_private(parsed(PUBLIC[i])));
    assert_true(ip_is_loopback(parsed("::1")) && ip_is_loopback(parsed("::ffff:127.0.0.9")));
    assert_false(ip_is_loopback(parsed("7f00::1")));
    assert_true(ip_is_any(parsed("::")) && ip_is_any(parsed("0.0.0.0")));
    assert_false(ip_is_any(parsed("::1")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_address_has_one_text),
        cmocka_unit_test(the_longest_address_fits_in_brackets_with_its_port),
        cmocka_unit_test(text_that_is_no_address_is_refused_and_changes_nothing),
        cmocka_unit_test(family_and_scope_tell_addresses_apart),
        cmocka_unit_test(a_key_is_a_whole_ipv4_address_or_an_ipv6_slash_64),
        cmocka_unit_test(a_network_can_end_at_any_bit),
        cmocka_unit_test(special_ranges_end_where_they_should),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
