/* Couch seats that are asked for faster than the server answers, and the limits on all seats. */
#include "netcode/rig.h"
#include "netcode/stages.h"
#include "support/check.h"

#define HOME IPV4(10, 2, 0, 1)
#define ELSEWHERE IPV4(10, 2, 0, 2)

static RigConfig room_for(int32_t players, int32_t spectators) {
    RigConfig config = rig_default_config();
    config.maps[0] = CORRIDOR;
    config.host.max_players = players;
    config.host.max_spectators = spectators;
    return config;
}

static GuestConfig guest_at(IpAddress ip) {
    GuestConfig config = guest_default_config();
    config.ip = ip;
    config.link = link_of(100, 0, 0);
    return config;
}

static Guest *join_from(Rig *rig, IpAddress ip) {
    GuestConfig config = guest_at(ip);
    return rig_join(rig, &config);
}

/* The program takes a player's keys away as soon as their seat is not in use. */
static void assert_seat_stays(Rig *rig, const Guest *guest, int32_t seat, bool in_use) {
    for (Micros end = rig->now + SECOND; rig->now < end; rig_run(rig, MILLISECOND))
        assert_int_equal(client_seat_in_use(guest->client, seat), in_use);
    assert_int_equal(guest->scene->own_slots[seat] != NO_SLOT, in_use);
}

TEST(only_the_answer_to_the_last_request_for_a_seat_counts) {
    RigConfig config = room_for(4, 0);
    Rig *rig = rig_create(&config);
    GuestConfig couch = guest_at(HOME);
    Guest *guest = rig_add_guest(rig, &couch);
    assert_true(rig_run_until(rig, guest, CLIENT_JOINING, SECOND));
    rig_run(rig, 80 * MILLISECOND);
    assert_int_equal(client_add_seat(guest->client, "After the hello"), 1);
    assert_seat_stays(rig, guest, 1, true);

    client_remove_seat(guest->client, 1);
    rig_run(rig, 60 * MILLISECOND);
    assert_int_equal(client_add_seat(guest->client, "Back again"), 1);
    assert_seat_stays(rig, guest, 1, true);

    assert_int_equal(client_add_seat(guest->client, "By mistake"), 2);
    rig_run(rig, 60 * MILLISECOND);
    client_remove_seat(guest->client, 2);
    assert_seat_stays(rig, guest, 2, false);
    assert_int_equal(host_info(rig->host).players, 2);
    rig_destroy(rig);
}

TEST(a_seat_that_was_given_up_for_one_that_is_refused_stays) {
    RigConfig config = room_for(1, 0);
    Rig *rig = rig_create(&config);
    Guest *guest = join_from(rig, HOME);
    assert_int_equal(client_add_seat(guest->client, "No room"), 1);
    client_remove_seat(guest->client, 0);
    rig_run(rig, SECOND);
    assert_seat_stays(rig, guest, 0, true);
    assert_seat_stays(rig, guest, 1, false);
    rig_destroy(rig);
}

TEST(players_who_turn_spectator_make_no_room_beyond_the_two_limits) {
    RigConfig config = room_for(2, 1);
    Rig *rig = rig_create(&config);
    Guest *guest = join_from(rig, HOME);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        client_set_spectating(guest->client, seat, true);
        client_add_seat(guest->client, "Another");
        rig_run(rig, SECOND);
    }
    ServerInfo info = host_info(rig->host);
    assert_int_equal(info.players + info.spectators, 3);
    rig_destroy(rig);
}

TEST(a_reconnect_takes_no_seat_to_an_address_that_has_its_share) {
    RigConfig config = room_for(4, 0);
    config.host.max_per_address = 1;
    Rig *rig = rig_create(&config);
    Guest *stayer = join_from(rig, HOME), *mover = join_from(rig, ELSEWHERE);
    simulated_change_address(mover->link, HOME);
    assert_true(rig_run_until(rig, mover, CLIENT_CLOSED, 10 * SECOND));
    assert_int_equal(client_failure(mover->client)->reason, GOODBYE_ADDRESS_FULL);

    guest_set_link(stayer, (LinkFaults){.down = true});
    assert_true(rig_run_until(rig, stayer, CLIENT_RECONNECTING, 4 * SECOND));
    guest_set_link(stayer, link_of(100, 0, 0));
    assert_true(rig_run_until(rig, stayer, CLIENT_PLAYING, 10 * SECOND));
    rig_destroy(rig);
}

static void count_comings(void *count, const HostEvent *event) {
    *(int32_t *)count += event->kind == HOST_JOINED || event->kind == HOST_REFUSED;
}

static bool visit_briefly(Rig *rig, IpAddress ip) {
    GuestConfig config = guest_default_config();
    config.ip = ip;
    Guest *guest = rig_join(rig, &config);
    bool was_let_in = guest->scene != NULL;
    if (!was_let_in) assert_contains(client_failure(guest->client)->sentence, "too often");
    guest_leave(guest);
    rig_run(rig, 40 * MILLISECOND);
    guest_remove(guest);
    return was_let_in;
}

TEST(an_address_that_keeps_coming_and_going_is_slowed_and_fills_no_log) {
    RigConfig config = room_for(4, 0);
    config.host.max_per_address = 1;
    int32_t events = 0, visits = 0;
    config.hooks = (HostHooks){.context = &events, .on_event = count_comings};
    Rig *rig = rig_create(&config);
    for (int i = 0; i < 40; i++) visits += visit_briefly(rig, HOME);
    assert_between(visits, 8, 16);
    assert_between(events, visits + 1, visits + 20);
    assert_true(visit_briefly(rig, ELSEWHERE));
    rig_run(rig, 10 * SECOND);
    assert_true(visit_briefly(rig, HOME));
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_answer_to_the_last_request_for_a_seat_counts),
        cmocka_unit_test(a_seat_that_was_given_up_for_one_that_is_refused_stays),
        cmocka_unit_test(players_who_turn_spectator_make_no_room_beyond_the_two_limits),
        cmocka_unit_test(a_reconnect_takes_no_seat_to_an_address_that_has_its_share),
        cmocka_unit_test(an_address_that_keeps_coming_and_going_is_slowed_and_fills_no_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
