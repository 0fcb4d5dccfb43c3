#include "net/address.h"
#include "net/udp/lookup.h"
#include "support/check.h"

TEST(endpoints_parse_with_and_without_a_port) {
    Endpoint endpoint;
    Error error;
    assert_true(endpoint_parse(&endpoint, "play.example.org", DEFAULT_PORT, &error));
    assert_string_equal(endpoint.host, "play.example.org");
    assert_int_equal(endpoint.port, DEFAULT_PORT);
    assert_true(endpoint_parse(&endpoint, " 192.0.2.7:65535\n", DEFAULT_PORT, &error));
    assert_string_equal(endpoint.host, "192.0.2.7");
    assert_int_equal(endpoint.port, 65535);
}

TEST(a_bad_endpoint_names_its_fault) {
    static const char *const CASES[][2] = {
        {"", "no host"},          {":7420", "no host"},           {"host:", "not a port"},
        {"host:0", "not a port"}, {"host:65536", "not a port"},   {"host:74x", "not a port"},
        {"::1", "IPv6"},          {"[2001:db8::1]:7420", "IPv6"}, {"udp://host:7420", "URL"},
        {"my host", "neither"},   {"192.0.2.256", "neither"},     {"192.0.2", "neither"},
        {"7420", "neither"},
    };
    Endpoint endpoint;
    Error error;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_false(endpoint_parse(&endpoint, CASES[i][0], DEFAULT_PORT, &error));
        assert_contains(error.text, CASES[i][1]);
    }
    char name[2 * HOST_NAME_SIZE] = {0};
    for (size_t length = 1; length < sizeof name; length++) {
        name[length - 1] = 'a';
        assert_int_equal(endpoint_parse(&endpoint, name, 1, &error), length < HOST_NAME_SIZE);
    }
}

static bool resolve(const char *host, NetAddress *address, Error *error) {
    Endpoint endpoint = {.port = 9};
    memcpy(endpoint.host, host, strlen(host) + 1);
    return endpoint_resolve(&endpoint, address, error);
}

/* None of these needs a name server. */
TEST(hosts_resolve_or_say_why_not) {
    NetAddress address;
    Error error;
    assert_true(resolve("192.0.2.7", &address, &error));
    assert_string_equal(address_text(address).text, "192.0.2.7:9");
    assert_true(resolve("localhost", &address, &error));
    assert_true(ip_is_loopback(address.ip));
    assert_false(resolve("::1", &address, &error));
    assert_contains(error.text, "only an IPv6 address");
    assert_false(resolve("empty..label", &address, &error));
    assert_contains(error.text, "unknown host \"empty..label\"");
}

TEST(a_lookup_can_be_polled_or_abandoned) {
    Endpoint endpoint = {"localhost", 9};
    lookup_destroy(lookup_start(&endpoint));

    Lookup *lookup = lookup_start(&endpoint);
    NetAddress address;
    LookupState result = LOOKUP_PENDING;
    while (result == LOOKUP_PENDING) result = lookup_poll(lookup, &address, &(Error){0});
    lookup_destroy(lookup);
    assert_int_equal(result, LOOKUP_FOUND);
    assert_true(ip_is_loopback(address.ip) && address.port == 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(endpoints_parse_with_and_without_a_port),
        cmocka_unit_test(a_bad_endpoint_names_its_fault),
        cmocka_unit_test(hosts_resolve_or_say_why_not),
        cmocka_unit_test(a_lookup_can_be_polled_or_abandoned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
