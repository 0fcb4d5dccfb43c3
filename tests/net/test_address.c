#include "net/address.h"
#include "net/udp/lookup.h"
#include "net/udp/socket.h"
#include "support/check.h"

TEST(every_form_of_an_address_parses_and_prints) {
    static const char *const CASES[][2] = {
        {"play.example.org", "play.example.org:7420"},
        {" 192.0.2.7:65535\n", "192.0.2.7:65535"},
        {"host/kq7x", "host:7420/KQ7X"},
        {"host:9/KQ7X", "host:9/KQ7X"},
        {"host:9/", "host:9"},
        {"::1", "[::1]:7420"},
        {"2001:DB8:0::7/ab", "[2001:db8::7]:7420/AB"},
        {"[2001:db8::7]", "[2001:db8::7]:7420"},
        {"[fe80::7%2]:9/AB", "[fe80::7%2]:9/AB"},
        {"[::ffff:192.0.2.7]:9", "192.0.2.7:9"},
        {"http://host:9/", "host:9"},
        {"http://host:9", "host:9"},
        {"http://[2001:db8::7]:9/#ab", "[2001:db8::7]:9/AB"},
        {"HTTPS://host/games/ringout/?name=Zo%C3%AB/a:b#AB", "host:7420/AB"},
        {"http://host:9?name=Ann", "host:9"},
        {"http://host:9/?name=udp=1&udp=8#AB", "host:8/AB"},
        {"host:9/#AB", "host:9/AB"},
        {"host:9/?name=http://x", "host:9"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Endpoint endpoint, again;
        Error error;
        assert_true(endpoint_parse(&endpoint, CASES[i][0], DEFAULT_PORT, &error));
        assert_string_equal(endpoint_text(&endpoint).text, CASES[i][1]);
        assert_true(
            endpoint_parse(&again, endpoint_short_text(&endpoint).text, DEFAULT_PORT, &error));
        assert_string_equal(endpoint_text(&again).text, CASES[i][1]);
    }
}

TEST(a_bad_endpoint_names_its_fault) {
    static const char *const CASES[][2] = {
        {"", "no host"},
        {":7420", "no host"},
        {"http:///#AB", "no host"},
        {"host:", "not a port"},
        {"host:0", "not a port"},
        {"http://host/?udp=x", "not a port"},
        {"host:65536", "not a port"},
        {"host:74x", "not a port"},
        {"[::1]:", "not a port"},
        {"[::1", "closing bracket"},
        {"[::1]7420", "follows the bracket"},
        {"[192.0.2.7]", "not an IPv6 address"},
        {"host:1:2", "not an IPv6 address"},
        {"::1:74200", "not an IPv6 address"},
        {"udp://host:7420", "URL"},
        {"my host", "neither"},
        {"192.0.2.256", "neither"},
        {"192.0.2", "neither"},
        {"7420", "neither"},
        {"maps/pit.map", "not a room's code"},
        {"http://host/#ABCDEFGHIJKLMNOP", "not a room's code"},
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

/* A lookup may send to the port, so it is one that this test holds. */
static UdpSocket own_socket;

static Endpoint endpoint_at(const char *host) {
    Endpoint endpoint = {.port = socket_address(own_socket).port};
    memcpy(endpoint.host, host, strlen(host) + 1);
    return endpoint;
}

static bool resolve(const char *host, NetAddress *address, Error *error) {
    Endpoint endpoint = endpoint_at(host);
    return endpoint_resolve(&endpoint, address, error);
}

/* None of these needs a name server. */
TEST(hosts_resolve_or_say_why_not) {
    NetAddress address;
    Error error;
    assert_true(resolve("192.0.2.7", &address, &error));
    assert_true(address_equal(address, (NetAddress){IPV4(192, 0, 2, 7), endpoint_at("").port}));
    assert_true(resolve("0.0.0.0", &address, &error));
    assert_true(ip_equal(address.ip, IP_LOOPBACK));
    assert_false(resolve("empty..label", &address, &error));
    assert_contains(error.text, "unknown host \"empty..label\"");
}

TEST(a_lookup_can_be_polled_or_abandoned) {
    Endpoint endpoint = endpoint_at("localhost");
    lookup_destroy(lookup_start(&endpoint));

    Lookup *lookup = lookup_start(&endpoint);
    NetAddress address;
    LookupState result = LOOKUP_PENDING;
    while (result == LOOKUP_PENDING) result = lookup_poll(lookup, &address, &(Error){0});
    lookup_destroy(lookup);
    assert_int_equal(result, LOOKUP_FOUND);
    assert_true(ip_is_loopback(address.ip) && address.port == endpoint.port);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_an_address_parses_and_prints),
        cmocka_unit_test(a_bad_endpoint_names_its_fault),
        cmocka_unit_test(hosts_resolve_or_say_why_not),
        cmocka_unit_test(a_lookup_can_be_polled_or_abandoned),
    };
    own_socket = socket_open((NetAddress){.ip = IP_ANY_BOTH}, &(Error){0});
    if (own_socket == NO_UDP_SOCKET) return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
