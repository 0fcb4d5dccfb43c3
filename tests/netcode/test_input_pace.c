/* Which ticks a client sends its inputs at, and that the server plays them right all the same. */
#include "netcode/input_pace.h"
#include "netcode/rig.h"
#include "netcode/stages.h"
#include "support/check.h"

/* The ticks that send, drawn as '|', when an input changes at the first and the acknowledgement
 * comes at `acknowledged_at`. */
static void assert_pattern(float margin_ticks, int32_t acknowledged_at, const char *expected) {
    InputPace pace = {0};
    char sent[32] = "";
    for (int32_t tick = 0; expected[tick]; tick++) {
        PaceQuestion question = {.ticks = 1,
                                 .has_changed = tick == 0,
                                 .is_unacknowledged = tick < acknowledged_at,
                                 .margin_ticks = margin_ticks};
        sent[tick] = input_pace_step(&pace, &question) ? '|' : '.';
    }
    assert_string_equal(sent, expected);
}

TEST(a_change_repeats_until_it_is_acknowledged) {
    assert_pattern(1, 1, "|.........|.........|");
    assert_pattern(1, 6, "||..|.........|.........|");
    assert_pattern(1, 99, "||..|..|..|..|..|");
}

TEST(a_worse_link_gets_more_packets) {
    assert_pattern(2.7F, 9, "||||..|..|..|");
    assert_pattern(7, 9, "|||||||||||||");
}

static Guest *join(Rig **rig, LinkFaults link) {
    RigConfig config = rig_default_config();
    config.maps[0] = CORRIDOR;
    *rig = rig_create(&config);
    GuestConfig guest = guest_default_config();
    guest.link = link;
    Guest *joined = rig_join(*rig, &guest);
    rig_run(*rig, 4 * SECOND);
    return joined;
}

static Input held_at_server(const Rig *rig, const Guest *guest) {
    return rig_world(rig)->bodies[guest_slot(guest)].held;
}

TEST(a_held_key_costs_few_packets_and_is_never_let_go) {
    Rig *rig;
    Guest *guest = join(&rig, link_of(60, 0, 0));
    client_set_input(guest->client, 0, (Input){.move = MOVE_FULL});
    rig_run(rig, SECOND);
    uint64_t before = transport_stats(guest->link).datagrams_sent;
    for (int i = 0; i < 600; i++) {
        rig_run(rig, SECOND / 60);
        assert_int_equal(held_at_server(rig, guest).move, MOVE_FULL);
    }
    assert_between(transport_stats(guest->link).datagrams_sent - before, 60, 90);
    assert_int_equal(host_stats(rig->host).late_inputs, 0);
    rig_destroy(rig);
}

TEST(a_press_leaves_before_the_next_tick) {
    Rig *rig;
    Guest *guest = join(&rig, link_of(60, 0, 0));
    rig_run(rig, guest->next_frame - rig->now + MILLISECOND);
    uint64_t before = transport_stats(guest->link).datagrams_sent;
    client_set_input(guest->client, 0, (Input){.buttons = BUTTON_JUMP});
    guest->next_frame = rig->now;
    rig_run(rig, MILLISECOND);
    assert_int_equal(transport_stats(guest->link).datagrams_sent, before + 1);
    rig_destroy(rig);
}

TEST(only_ticks_that_were_played_wrongly_count_as_late) {
    Rig *rig;
    LinkFaults link = link_of(60, 0, 0);
    Guest *guest = join(&rig, link);
    for (int8_t move = 0; move <= 1; move++) {
        guest_set_link(guest, (LinkFaults){.down = true});
        client_set_input(guest->client, 0, (Input){.move = move});
        rig_run(rig, SECOND / 5);
        guest_set_link(guest, link);
        rig_run(rig, SECOND);
        assert_int_equal(held_at_server(rig, guest).move, move);
        assert_between(client_stats(guest->client)->late_inputs, move * 8, move * 14);
        assert_int_equal(host_stats(rig->host).late_inputs,
                         client_stats(guest->client)->late_inputs);
    }
    rig_destroy(rig);
}

TEST(the_server_measures_the_round_trip_though_answers_wait) {
    Rig *rig;
    Guest *guest = join(&rig, link_of(80, 0, 0));
    rig_run(rig, 10 * SECOND);
    assert_between(guest->scene->pings_ms[guest_slot(guest)], 68, 92);
    assert_between(client_stats(guest->client)->round_trip, 68 * MILLISECOND, 92 * MILLISECOND);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_repeats_until_it_is_acknowledged),
        cmocka_unit_test(a_worse_link_gets_more_packets),
        cmocka_unit_test(a_held_key_costs_few_packets_and_is_never_let_go),
        cmocka_unit_test(a_press_leaves_before_the_next_tick),
        cmocka_unit_test(only_ticks_that_were_played_wrongly_count_as_late),
        cmocka_unit_test(the_server_measures_the_round_trip_though_answers_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
