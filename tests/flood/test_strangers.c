/* The flood's full rate against the transport alone, on a virtual clock. */
#include "flood/strangers.h"
#include "net/rig.h"

enum { PLAYERS = 16, RATE = 20000, STEPS = 200 };

/* In bursts that fit the smallest receive buffer that a system grants. */
static void flood_for_a_step(Rig *rig, Strangers *strangers) {
    for (int i = 1; i <= RATE * RIG_STEP / SECOND; i++) {
        strangers_send(strangers);
        if (i % 50 == 0) rig_poll(rig, &rig->server);
    }
}

TEST(players_lose_nothing_and_a_newcomer_gets_in_amid_20000_datagrams_a_second) {
    Rig *rig = rig_create(RIG_UDP | RIG_SECURE, PLAYERS + 1);
    for (int i = 0; i < PLAYERS; i++) rig_join(rig, (LinkFaults){0});
    static Strangers strangers;
    require(strangers_open(&strangers, rig->address.port, &(Error){0}));
    for (int step = 0; step < STEPS; step++, rig_step(rig)) {
        if (step == STEPS / 2) rig_add_client(rig, (LinkFaults){0});
        flood_for_a_step(rig, &strangers);
        for (PeerId peer = 0; peer < PLAYERS; peer++) {
            end_send(&rig->clients[peer], CHANNEL_UNRELIABLE, 10);
            transport_send(rig->server.transport, peer, CHANNEL_UNRELIABLE, rig->server.last, 40);
        }
    }
    rig_step(rig);

    assert_int_equal(end_open_peers(&rig->server), PLAYERS + 1 + 64);
    assert_true(end_rejected(&rig->server, REJECT_HANDSHAKE) > 1000);
    assert_true(rig->server.connects == PLAYERS + 1 && rig->server.drops == 0);
    assert_int_equal(rig->server.received[CHANNEL_UNRELIABLE], PLAYERS * STEPS);
    for (int i = 0; i < PLAYERS; i++)
        assert_int_equal(rig->clients[i].received[CHANNEL_UNRELIABLE], STEPS);
    strangers_close(&strangers);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_lose_nothing_and_a_newcomer_gets_in_amid_20000_datagrams_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
