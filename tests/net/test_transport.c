/* What transport.h promises, checked on each kind of transport. */
#include "net/rig.h"
#include "net/transport_limits.h"

static const LinkFaults CLEAN = {0};
static const LinkFaults AWFUL = {.delay = 500 * MILLISECOND,
                                 .jitter = 20 * MILLISECOND,
                                 .loss_percent = 20,
                                 .duplicate_percent = 5,
                                 .reorder_percent = 5};

static void messages_of_every_allowed_size_go_both_ways(void **state) {
    Rig *rig = *state;
    End *ends[] = {rig_join(rig, CLEAN), &rig->server};
    for (int i = 0; i < 2 * CHANNEL_COUNT; i++) {
        End *from = ends[i % 2];
        End *to = ends[1 - i % 2];
        Channel channel = (Channel)(i / 2);
        size_t largest = transport_peer_info(from->transport, from->peer).max_payload;
        assert_between(largest, 1182, TRANSPORT_MAX_PAYLOAD);
        assert_false(end_send(from, channel, 0) || end_send(from, channel, largest + 1));
        assert_true(end_send(from, channel, largest));
        rig_run_until(rig, to->received[channel] == 1);
        assert_true(to->last_size == largest && to->last[largest - 1] == 'x');
        assert_true(end_send(from, channel, 1));
        rig_run_until(rig, to->received[channel] == 2);
        assert_int_equal(to->last_size, 1);
    }
    assert_false(transport_send(rig->server.transport, 5, CHANNEL_RELIABLE, rig->server.last, 1));
    assert_false(
        transport_send(rig->server.transport, NO_PEER, CHANNEL_RELIABLE, rig->server.last, 1));
}

static void a_connection_outlasts_an_awful_link_with_outages(void **state) {
    Rig *rig = *state;
    End *client = rig_join(rig, AWFUL);
    for (int step = 0; step < 12000; step++) {
        LinkFaults faults = AWFUL;
        faults.down = step % 1000 >= 800;
        rig_set_faults(client, faults);
        bool is_idle = step >= 6000;
        if (step % 20 == 0 && !is_idle) {
            assert_true(end_send(client, CHANNEL_RELIABLE, 100));
            assert_true(end_send(&rig->server, CHANNEL_RELIABLE, 1000));
        }
        rig_step(rig);
    }
    assert_int_equal(client->drops + rig->server.drops, 0);
    assert_int_equal(client->received[CHANNEL_RELIABLE], 300);
    assert_int_equal(rig->server.received[CHANNEL_RELIABLE], 300);
    assert_int_equal(client->out_of_order[CHANNEL_RELIABLE], 0);
    assert_int_equal(rig->server.out_of_order[CHANNEL_RELIABLE], 0);
}

static void connecting_succeeds_on_slow_and_lossy_links(void **state) {
    enum { CLIENTS = 60 };
    Rig *rig = *state;
    for (int i = 0; i < CLIENTS; i++)
        rig_add_client(
            rig, (LinkFaults){.delay = (i % 2 ? 150 : 500) * MILLISECOND, .loss_percent = 20});
    for (End *client = rig->clients; client < rig->clients + CLIENTS; client++) {
        rig_run_until(rig, client->connects + client->drops > 0);
        assert_int_equal(client->drops, 0);
    }
    rig_run_until(rig, rig->server.connects == CLIENTS);
    assert_int_equal(rig->server.drops, 0);
}

static void a_download_paced_by_queued_bytes_arrives_whole(void **state) {
    enum { MESSAGES = 2000 };
    Rig *rig = *state;
    End *server = &rig->server;
    End *client = rig_join(rig, (LinkFaults){.loss_percent = 2});
    while (server->sent[CHANNEL_RELIABLE] < MESSAGES) {
        if (transport_peer_info(server->transport, server->peer).queued_bytes < 48000)
            require(end_send(server, CHANNEL_RELIABLE, 1100));
        else
            rig_step(rig);
    }
    rig_run_until(rig, transport_peer_info(server->transport, server->peer).queued_bytes == 0);
    assert_int_equal(client->received[CHANNEL_RELIABLE], MESSAGES);
    assert_int_equal(client->out_of_order[CHANNEL_RELIABLE], 0);
    assert_int_equal(server->drops, 0);
}

static void an_unreliable_message_waits_for_no_other(void **state) {
    Rig *rig = *state;
    End *client = rig_join(rig, (LinkFaults){.delay = 100 * MILLISECOND});
    rig_set_faults(client, (LinkFaults){.down = true});
    end_send(client, CHANNEL_RELIABLE, 4);
    rig_step(rig);
    rig_set_faults(client, CLEAN);
    end_send(client, CHANNEL_UNRELIABLE, 4);
    rig_run_until(rig, rig->server.received[CHANNEL_UNRELIABLE] == 1);
    assert_int_equal(rig->server.received[CHANNEL_RELIABLE], 0);
}

static void no_answer_is_reported_once_after_5_seconds(void **state) {
    Rig *rig = *state;
    Micros start = rig->now;
    End *client = rig_add_client(rig, (LinkFaults){.down = true});
    rig_run_until(rig, client->drops > 0);
    assert_between(rig->now - start, 5 * SECOND, 5.1 * SECOND);
    rig_run(rig, 10 * SECOND);
    assert_true(client->drops == 1 && client->connects == 0 && client->reason == DROP_NO_ANSWER);
}

static void a_dead_peer_is_dropped_in_8_to_10_seconds(void **state) {
    Rig *rig = *state;
    End *client = rig_join(rig, CLEAN);
    rig_run(rig, 5500 * MILLISECOND);
    rig_set_faults(client, (LinkFaults){.down = true});
    rig_run(rig, 7900 * MILLISECOND);
    assert_int_equal(client->drops + rig->server.drops, 0);
    rig_run(rig, 2 * SECOND);
    assert_true(client->drops == 1 && client->reason == DROP_TIMEOUT);
    assert_true(rig->server.drops == 1 && rig->server.reason == DROP_TIMEOUT);
    assert_int_equal(end_open_peers(&rig->server), 0);
}

static void a_peer_that_stops_reading_is_dropped_at_a_bounded_backlog(void **state) {
    Rig *rig = *state;
    rig_join(rig, CLEAN)->stalled = true;
    while (end_send(&rig->server, CHANNEL_RELIABLE, 1000))
        require(rig->server.sent[CHANNEL_RELIABLE] <= MAX_QUEUED_BYTES / 1000);
    rig_step(rig);
    assert_true(rig->server.drops == 1 && rig->server.reason == DROP_BACKLOG);
    assert_int_equal(end_open_peers(&rig->server), 0);
}

static void a_goodbye_arrives_before_the_close_despite_loss(void **state) {
    Rig *rig = *state;
    for (int i = 0; i < 10; i++) {
        End *client = rig_join(rig, (LinkFaults){.delay = 50 * MILLISECOND, .loss_percent = 20});
        end_send(client, CHANNEL_RELIABLE, 4);
        end_send(&rig->server, CHANNEL_RELIABLE, 4);
        transport_disconnect(rig->server.transport, rig->server.peer);
        assert_false(end_send(&rig->server, CHANNEL_RELIABLE, 4));
        rig_run_until(rig, client->drops == 1 && end_open_peers(&rig->server) == 0);
        assert_true(client->received[CHANNEL_RELIABLE] == 1 && client->reason == DROP_CLOSED);
    }
    assert_int_equal(rig->server.drops + (int)rig->server.received[CHANNEL_RELIABLE], 0);
}

static void connecting_again_starts_from_a_new_port(void **state) {
    Rig *rig = *state;
    End *client = rig_join(rig, CLEAN);
    NetAddress first = transport_peer_info(rig->server.transport, rig->server.peer).address;
    transport_connect(client->transport,
                      client->relay ? relay_address(client->relay) : rig->address, rig->now);
    rig_run_until(rig, client->connects == 2 && rig->server.connects == 2);
    assert_int_not_equal(transport_peer_info(rig->server.transport, rig->server.peer).address.port,
                         first.port);
    rig_run_until(rig, rig->server.drops == 1);
    end_send(client, CHANNEL_RELIABLE, 4);
    rig_run_until(rig, rig->server.received[CHANNEL_RELIABLE] == 1);
    assert_int_equal(client->drops, 0);
}

static void a_server_without_slots_says_so_at_once(void **state) {
    Rig *rig = *state;
    End *client;
    Micros start;
    do {
        start = rig->now;
        client = rig_add_client_as(rig, rig->flags & ~(unsigned)RIG_RELAYED, CLEAN);
        rig_run_until(rig, client->connects + client->drops > 0);
    } while (client->drops == 0);
    assert_int_equal(client->reason, DROP_REFUSED);
    assert_between(rig->now - start, 0, SECOND);
    assert_int_equal(rig->server.connects, rig->network ? TRANSPORT_MAX_PEERS : 1 + 64);
}

static int set_up(void **state) {
    *state = rig_create(*(unsigned *)*state, 1);
    return 0;
}

static int tear_down(void **state) {
    rig_destroy(*state);
    return 0;
}

#define ON_A_RIG(test) cmocka_unit_test_prestate_setup_teardown(test, set_up, tear_down, &flags)

static int run_on(const char *name, unsigned flags) {
    const struct CMUnitTest tests[] = {
        ON_A_RIG(messages_of_every_allowed_size_go_both_ways),
        ON_A_RIG(a_connection_outlasts_an_awful_link_with_outages),
        ON_A_RIG(connecting_succeeds_on_slow_and_lossy_links),
        ON_A_RIG(a_download_paced_by_queued_bytes_arrives_whole),
        ON_A_RIG(an_unreliable_message_waits_for_no_other),
        ON_A_RIG(no_answer_is_reported_once_after_5_seconds),
        ON_A_RIG(a_dead_peer_is_dropped_in_8_to_10_seconds),
        ON_A_RIG(a_peer_that_stops_reading_is_dropped_at_a_bounded_backlog),
        ON_A_RIG(a_goodbye_arrives_before_the_close_despite_loss),
        ON_A_RIG(connecting_again_starts_from_a_new_port),
        ON_A_RIG(a_server_without_slots_says_so_at_once),
    };
    print_message("%s\n", name);
    return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}

int main(void) {
    return run_on("simulated", 0) + run_on("simulated and encrypted", RIG_SECURE) +
           run_on("UDP", RIG_UDP | RIG_RELAYED) +
           run_on("UDP and encrypted", RIG_UDP | RIG_RELAYED | RIG_SECURE);
}
