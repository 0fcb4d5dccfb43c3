/* It broadcasts, so it runs only on the private network that on-private-lan makes. */
#include "base/os/os.h"
#include "net/udp/query.h"
#include "net/udp/udp.h"
#include "support/check.h"

#define PRIVATE_LAN_IP IPV4(192, 0, 2, 1)

enum { SKIPPED = 77 };

static Transport *serve(IpAddress ip, int port_offset) {
    UdpServerConfig config = {.bind = {ip, (uint16_t)(DEFAULT_PORT + port_offset)}};
    Transport *server = udp_server_create(&config, &(Error){0});
    require(server);
    transport_publish(server, &(ServerInfo){.instance = (uint64_t)port_offset});
    return server;
}

TEST(discovery_finds_servers_by_broadcast_and_on_loopback) {
    enum { LAST = DISCOVERY_PORT_COUNT - 1 };
    Transport *servers[] = {serve(IP_ANY, LAST), serve(IP_LOOPBACK, 0)};
    Query *query = query_create(&(Error){0});
    query_ask_lan(query, 0);

    bool on_lan = false, on_loopback = false;
    for (Micros limit = os_now() + 60 * SECOND; !on_lan || !on_loopback;) {
        require(os_now() < limit);
        for (int i = 0; i < 2; i++) transport_poll(servers[i], 0, &(TransportEvent){0});
        for (QueryAnswer answer; query_poll(query, 0, &answer);) {
            assert_int_equal(answer.address.port, DEFAULT_PORT + answer.info.instance);
            on_lan |= answer.info.instance == LAST && ip_equal(answer.address.ip, PRIVATE_LAN_IP);
            on_loopback |= answer.info.instance == 0 && ip_equal(answer.address.ip, IP_LOOPBACK);
        }
    }
    query_destroy(query);
    for (int i = 0; i < 2; i++) transport_destroy(servers[i]);
}

int main(int argc, char **argv) {
    if (argc != 2 || strcmp(argv[1], "--on-private-lan") != 0) return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(discovery_finds_servers_by_broadcast_and_on_loopback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
