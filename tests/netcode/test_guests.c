/* What a client that is in can do, and cannot. */
#include "base/text.h"
#include "netcode/audit.h"
#include "netcode/by_hand.h"
#include "netcode/stages.h"
#include "support/check.h"

static Rig *rig_on(const char *map) {
    RigConfig config = rig_default_config();
    config.maps[0] = map;
    return rig_create(&config);
}

static Guest *join_as(Rig *rig, const char *name) {
    GuestConfig config = guest_default_config();
    text_copy(config.client.names[0], PLAYER_NAME_SIZE, name);
    Guest *guest = rig_join(rig, &config);
    require(guest->scene);
    return guest;
}

static const char *name_given_to(Rig *rig, const char *wanted) {
    ByHand hand = by_hand_join(rig, wanted);
    by_hand_close(&hand);
    return rig_board(rig)->players[hand.slot].name;
}

TEST(names_are_clean_and_unique) {
    Rig *rig = rig_on(CORRIDOR);
    assert_string_equal(name_given_to(rig, "Ada"), "Ada");
    assert_string_equal(name_given_to(rig, "ada"), "ada 2");
    assert_string_equal(name_given_to(rig, "A\u200Bda"), "Ada 3");
    assert_string_equal(name_given_to(rig, "\x01\u200B "), "Player");
    assert_string_equal(name_given_to(rig, "\u202EBo\u202C\x1B"), "Bo");
    assert_string_equal(name_given_to(rig, "Straße"), "Straße");
    assert_string_equal(name_given_to(rig, "STRASSE"), "STRASSE 2");
    assert_true(host_kick(rig->host, 0, GOODBYE_KICKED, "Out."));
    assert_string_equal(name_given_to(rig, "Cy"), "Cy");
    assert_string_equal(name_given_to(rig, "ADA"), "ADA");
    assert_string_equal(name_given_to(rig, "cy"), "cy 2");
    const char *long_name = "力力力力力力力力力力";
    assert_string_equal(name_given_to(rig, long_name), long_name);
    assert_string_equal(name_given_to(rig, long_name), "力力力力力力力力力 2");
    rig_destroy(rig);
}

TEST(chat_is_cleaned_paced_and_muted) {
    Rig *rig = rig_on(CORRIDOR);
    Guest *listener = join_as(rig, "Listener"), *speaker = join_as(rig, "Speaker");
    ByHand hand = by_hand_join(rig, "Rude");
    by_hand_send(&hand, &(Message){.type = MESSAGE_SAY, .text = "he\u200Bllo\x07"});
    by_hand_idle(&hand, SECOND / 5);
    assert_string_equal(listener->last_chat, "hello");

    for (int i = 0; i < 10; i++) client_say(speaker->client, 0, "again");
    rig_run(rig, SECOND / 5);
    assert_int_equal(listener->cue_counts[CUE_CHAT], 1 + 4);
    assert_contains(speaker->last_chat, "too fast");

    rig_run(rig, 3 * SECOND);
    HostPlayer player;
    require(host_player(rig->host, guest_slot(speaker), &player));
    host_mute_person(rig->host, &player.person, NEVER, rig->now);
    client_say(speaker->client, 0, "unheard");
    rig_run(rig, SECOND / 5);
    assert_string_equal(listener->last_chat, "again");
    assert_contains(speaker->last_chat, "muted");
    by_hand_close(&hand);
    rig_destroy(rig);
}

TEST(one_connection_holds_four_seats_that_move_apart) {
    RigConfig config = rig_default_config();
    config.maps[0] = CORRIDOR;
    config.host.max_players = 4;
    Rig *rig = rig_create(&config);
    GuestConfig couch = guest_default_config();
    couch.client.seat_count = 2;
    couch.link = link_of(100, 20, 5);
    Guest *guest = rig_join(rig, &couch);
    require(guest->scene);
    assert_int_equal(client_add_seat(guest->client, "Third"), 2);
    assert_int_equal(client_add_seat(guest->client, "Fourth"), 3);
    assert_int_equal(client_add_seat(guest->client, "Fifth"), -1);
    rig_run(rig, 3 * SECOND);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        client_set_input(guest->client, seat, (Input){.move = (int8_t)(seat + 1)});
    rig_run(rig, SECOND / 2);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        int32_t slot = guest->scene->own_slots[seat];
        assert_int_equal(rig_world(rig)->bodies[slot].held.move, seat + 1);
        assert_between(guest->scene->figures[slot].predicted_share, 1, 1);
    }

    client_remove_seat(guest->client, 0);
    rig_run(rig, SECOND);
    join_as(rig, "Stranger");
    assert_int_equal(client_add_seat(guest->client, "Too late"), 0);
    rig_run(rig, SECOND);
    assert_contains(guest->last_chat, "full");
    assert_false(client_seat_in_use(guest->client, 0));
    assert_int_equal(host_info(rig->host).players, 4);
    rig_destroy(rig);
}

static void count_parts(void *parts, const uint8_t *data, size_t size) {
    *(int32_t *)parts += size > TRANSPORT_SAFE_PAYLOAD && data[0] == PACKET_SNAPSHOT_PART;
}

TEST(four_seats_in_a_crowd_get_their_snapshots_in_parts) {
    RigConfig config = rig_default_config();
    config.maps[0] = "colosseum";
    config.host.max_players = config.host.bots = MATCH_MAX_PLAYERS;
    config.host.bot_level = BOT_EASY;
    Rig *rig = rig_create(&config);
    audit_attach(rig);
    int32_t parts = 0;
    simulated_set_tap(rig->network, count_parts, &parts);
    GuestConfig couch = guest_default_config();
    couch.client.seat_count = MAX_SEATS;
    couch.link = link_of(300, 20, 5);
    couch.watcher = audit_frame;
    require(rig_join(rig, &couch)->scene);
    assert_between(rig_measure(rig, 4 * SECOND).snapshots_per_s, 24, 30);
    assert_true(parts > 10);
    assert_true(audit_detach(rig) > 90);
    rig_destroy(rig);
}

TEST(sending_more_inputs_moves_nobody_faster) {
    Rig *rig = rig_on(CORRIDOR);
    ByHand hand = by_hand_join(rig, "Hasty");
    const World *world = rig_world(rig);
    const Body *body = &world->bodies[hand.slot];
    by_hand_idle(&hand, SECOND);
    Fixed start_x = body->x;
    Tick start = world->tick;
    InputPacket packet = {.newest_tick = start, .count = INPUTS_MAX_TICKS, .has_seat = {true}};
    for (int i = 0; i < INPUTS_MAX_TICKS; i++) packet.inputs[0][i].move = MOVE_FULL;
    for (int i = 0; i < 100; i++) {
        packet.snapshot_tick = world->tick;
        packet.newest_tick += 10;
        by_hand_send_inputs(&hand, packet);
        by_hand_idle(&hand, 10 * MILLISECOND);
    }
    int32_t ticks = tick_diff(world->tick, start);
    assert_between(ticks, 59, 61);
    assert_between(body->x - start_x, PX(100), ticks * world->tuning.walk_speed);
    by_hand_close(&hand);
    rig_destroy(rig);
}

/* Neighbours are shown inputs before they act, so taking them back at will would be a feint. */
TEST(inputs_can_be_taken_back_only_now_and_then) {
    Rig *rig = rig_on(CORRIDOR);
    ByHand hand = by_hand_join(rig, "Feint");
    const World *world = rig_world(rig);
    InputPacket packet = {.count = 1, .has_seat = {true}};
    int32_t feints = 0;
    for (int round = 0; round < 12; round++) {
        packet.snapshot_tick = world->tick;
        packet.newest_tick = world->tick + 6;
        packet.inputs[0][0].move = MOVE_FULL;
        by_hand_send_inputs(&hand, packet);
        packet.epoch = (uint8_t)((packet.epoch + 1) % EPOCH_COUNT);
        packet.inputs[0][0].move = 0;
        by_hand_send_inputs(&hand, packet);
        while (world->tick != packet.newest_tick) by_hand_idle(&hand, MILLISECOND);
        feints += world->bodies[hand.slot].held.move == 0;
    }
    assert_between(feints, 3, 5);
    by_hand_close(&hand);
    rig_destroy(rig);
}

TEST(malformed_packets_are_counted_and_unknown_ones_skipped) {
    Rig *rig = rig_on(CORRIDOR);
    Guest *bystander = join_as(rig, "Bystander");
    ByHand hand = by_hand_join(rig, "Clumsy");
    client_reset_stats(bystander->client);
    by_hand_send_bytes(&hand, CHANNEL_UNRELIABLE, (uint8_t[]){PACKET_INPUTS, 0}, 2);
    by_hand_send_bytes(&hand, CHANNEL_RELIABLE, (uint8_t[]){2, MESSAGE_SAY, MAX_SEATS}, 3);
    by_hand_send_bytes(&hand, CHANNEL_RELIABLE, (uint8_t[]){100, MESSAGE_SAY}, 2);
    by_hand_send(&hand, &(Message){.type = MESSAGE_SCORE, .slot = hand.slot, .card.score = 99});
    /* From a later version: a new packet, a new message, and an old one with a new field. */
    by_hand_send_bytes(&hand, CHANNEL_UNRELIABLE, (uint8_t[]){200, 1, 2}, 3);
    by_hand_send_bytes(&hand, CHANNEL_RELIABLE,
                       (uint8_t[]){2, 31, 9, 6, MESSAGE_SAY, 0, 2, 'h', 'i', 42}, 10);
    by_hand_idle(&hand, SECOND);
    assert_int_equal(host_stats(rig->host).net.rejected[REJECT_MALFORMED], 4);
    assert_int_equal(rig_board(rig)->players[hand.slot].score, 0);
    assert_string_equal(bystander->last_chat, "hi");
    assert_false(hand.disconnected);
    assert_between(client_stats(bystander->client)->snapshots, 29, 31);
    by_hand_close(&hand);
    rig_destroy(rig);
}

TEST(a_client_that_floods_is_told_and_dropped) {
    Rig *rig = rig_on(CORRIDOR);
    ByHand hand = by_hand_join(rig, "Flood");
    Message message = {.type = MESSAGE_VOTE};
    for (int i = 0; i < 150; i++) by_hand_send(&hand, &message);
    require(by_hand_await(&hand, MESSAGE_GOODBYE, &message));
    assert_int_equal(message.goodbye.reason, GOODBYE_MISBEHAVED);
    assert_int_equal(host_info(rig->host).players, 0);
    by_hand_close(&hand);
    rig_destroy(rig);
}

TEST(a_client_that_stops_playing_lets_go_and_is_dropped) {
    Rig *rig = rig_on(CORRIDOR);
    Guest *guest = join_as(rig, "Frozen");
    int32_t slot = guest_slot(guest);
    client_set_input(guest->client, 0, (Input){.move = MOVE_FULL});
    rig_run(rig, SECOND);
    assert_int_equal(rig_world(rig)->bodies[slot].held.move, MOVE_FULL);
    guest->frozen_until = NEVER;
    rig_run(rig, SECOND);
    assert_int_equal(rig_world(rig)->bodies[slot].held.move, 0);
    rig_run(rig, 10 * SECOND);
    assert_true(rig_board(rig)->players[slot].away);
    rig_destroy(rig);
}

TEST(news_for_a_silent_client_is_gathered_and_comes_when_it_is_back) {
    Rig *rig = rig_on(CORRIDOR);
    Guest *guest = join_as(rig, "Away");
    rig_run(rig, SECOND);
    guest_set_link(guest, (LinkFaults){.down = true});
    rig_run(rig, SECOND);
    for (int i = 0; i < 20; i++) {
        host_say(rig->host, "Anybody?");
        rig_run(rig, SECOND / 20);
    }
    assert_int_equal(transport_peer_info(rig->server, 0).queued_bytes, 0);
    guest_set_link(guest, link_of(0, 0, 0));
    rig_run(rig, SECOND);
    assert_int_equal(guest->cue_counts[CUE_CHAT], 20);
    rig_destroy(rig);
}

/* Noise has no long runs, so this takes many windows of pieces. */
static Stage noisy_stage(Rng *rng, int32_t side) {
    Stage stage;
    Error error;
    require(stage_init(&stage, side, side, &error));
    for (int32_t i = side * 8; i < side * side; i++)
        stage.map.cells[i] = rng_one_in(rng, 2) ? TILE_SOLID : TILE_ICE;
    Tuning tuning = tuning_default();
    require(stage_prepare(&stage, &tuning, &error));
    return stage;
}

TEST(a_large_map_comes_in_pieces_and_holds_up_nobody_else) {
    Rig *rig = rig_on(CORRIDOR);
    Stage stage = noisy_stage(&rig->rng, TILEMAP_MAX_SIDE);
    require(host_restart(rig->host, &stage, &(Error){0}));
    Guest *first = join_as(rig, "First");

    GuestConfig config = guest_default_config();
    config.link = link_of(100, 20, 5);
    config.client.inflate = NULL;
    Guest *guest = rig_add_guest(rig, &config);
    client_reset_stats(first->client);
    rig_run(rig, 3 * SECOND);
    assert_int_equal(client_state(guest->client), CLIENT_DOWNLOADING);
    assert_between(client_download_share(guest->client), 0.05, 0.95);
    assert_between(client_stats(first->client)->snapshots, 89, 91);
    assert_true(rig_run_until(rig, guest, CLIENT_PLAYING, 30 * SECOND));
    assert_memory_equal(guest->scene->stage->map.cells, stage.map.cells,
                        (size_t)TILEMAP_MAX_SIDE * TILEMAP_MAX_SIDE);
    stage_free(&stage);
    rig_destroy(rig);
}

TEST(a_vote_picks_the_next_map_and_clients_follow_with_its_tuning) {
    RigConfig config = rig_default_config();
    config.maps[1] = CORRIDOR;
    config.maps[2] = PLAYGROUND;
    config.host.rules.time_limit_s = config.host.rules.result_s = 2;
    Rig *rig = rig_create(&config);
    audit_attach(rig);
    GuestConfig voter = guest_default_config();
    voter.link = link_of(100, 20, 5);
    voter.watcher = audit_frame;
    Guest *guest = rig_join(rig, &voter);
    join_as(rig, "Abstainer");
    require(guest->scene);
    while (guest->scene->board->status.phase != PHASE_RESULT) rig_run(rig, SECOND / 10);
    assert_string_equal(guest->scene->board->status.ballot[1], "Playground");
    client_vote(guest->client, 0, 1);

    HostConfig changed = config.host;
    changed.tuning.walk_speed = PX(5);
    rig_reconfigure(rig, &changed);
    rig_run(rig, 3 * SECOND);
    assert_string_equal(guest->scene->stage->name, "Playground");
    assert_int_equal(guest->scene->tuning->walk_speed, PX(5));
    assert_int_equal(client_stats(guest->client)->reconnects, 0);
    assert_true(audit_detach(rig) > 100);
    rig_destroy(rig);
}

TEST(a_pause_stops_the_clock_and_the_bodies_for_clients_too) {
    Rig *rig = rig_on(CORRIDOR);
    Guest *guest = join_as(rig, "Runner");
    join_as(rig, "Other");
    client_set_input(guest->client, 0, (Input){.move = MOVE_FULL});
    rig_run(rig, SECOND);
    host_set_paused(rig->host, true);
    rig_run(rig, SECOND);
    const Scene *scene = guest->scene;
    float x = scene->figures[guest_slot(guest)].x;
    rig_run(rig, 15 * SECOND);
    assert_true(scene->board->status.paused);
    assert_int_equal(scene->board->status.ticks_left, rig_board(rig)->status.ticks_left);
    assert_between(scene->figures[guest_slot(guest)].x, x, x);
    host_set_paused(rig->host, false);
    rig_run(rig, SECOND);
    assert_true(scene->figures[guest_slot(guest)].x > x + 50);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_clean_and_unique),
        cmocka_unit_test(chat_is_cleaned_paced_and_muted),
        cmocka_unit_test(one_connection_holds_four_seats_that_move_apart),
        cmocka_unit_test(four_seats_in_a_crowd_get_their_snapshots_in_parts),
        cmocka_unit_test(sending_more_inputs_moves_nobody_faster),
        cmocka_unit_test(inputs_can_be_taken_back_only_now_and_then),
        cmocka_unit_test(malformed_packets_are_counted_and_unknown_ones_skipped),
        cmocka_unit_test(a_client_that_floods_is_told_and_dropped),
        cmocka_unit_test(a_client_that_stops_playing_lets_go_and_is_dropped),
        cmocka_unit_test(news_for_a_silent_client_is_gathered_and_comes_when_it_is_back),
        cmocka_unit_test(a_large_map_comes_in_pieces_and_holds_up_nobody_else),
        cmocka_unit_test(a_vote_picks_the_next_map_and_clients_follow_with_its_tuning),
        cmocka_unit_test(a_pause_stops_the_clock_and_the_bodies_for_clients_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
