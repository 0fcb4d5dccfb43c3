/* The lobby and the owner, in a hosted game. A player's room is the same Host. */
#include "maps/builtin.h"
#include "netcode/stages.h"
#include "rooms/visits.h"

typedef struct {
    Rig *rig;
    Guest *ann, *bob; /* Ann came first */
} Evening;

static RigConfig hosted(void) {
    RigConfig config = rig_default_config();
    config.maps[0] = CORRIDOR;
    config.host.has_lobby = true;
    config.host.rules.result_s = 3;
    config.host.rules.idle_s = 5;
    return config;
}

static Guest *come(Rig *rig, const char *name) {
    return visit(rig, name, ROOM_JOIN, "");
}

static Evening begin_evening(RigConfig config) {
    Evening evening = {.rig = rig_create(&config)};
    evening.ann = come(evening.rig, "Ann");
    evening.bob = come(evening.rig, "Bob");
    require(evening.ann->scene && evening.bob->scene);
    return evening;
}

static void run_until_phase(Rig *rig, const Guest *guest, Phase phase) {
    for (Micros end = rig->now + 60 * SECOND; status_of(guest)->phase != phase;) {
        require(rig->now < end);
        rig_run(rig, A_MOMENT / 10);
    }
}

static int32_t number_of_map(const Guest *guest, const char *id) {
    const RoomView *room = client_room(guest->client);
    for (int32_t i = 0; i < room->map_count; i++)
        if (strcmp(room->maps[i].id, id) == 0) return i;
    fail_msg("the room does not offer %s", id);
    return 0;
}

TEST(people_move_and_never_idle_in_the_lobby_until_all_are_ready) {
    Evening e = begin_evening(hosted());
    Fixed before = rig_world(e.rig)->bodies[guest_slot(e.bob)].x;
    client_set_input(e.bob->client, 0, (Input){.move = MOVE_FULL});
    get_ready(e.rig, e.ann);
    client_set_input(e.bob->client, 0, (Input){0});
    rig_run(e.rig, 10 * SECOND);
    assert_true(rig_world(e.rig)->bodies[guest_slot(e.bob)].x > before + PX(50));
    assert_true(status_of(e.bob)->in_lobby && card_of(e.bob, e.ann)->ready);
    assert_false(card_of(e.ann, e.bob)->ready);
    assert_int_equal(card_of(e.bob, e.ann)->role, ROLE_PLAYING);

    get_ready(e.rig, e.bob);
    assert_int_equal(status_of(e.ann)->phase, PHASE_PLAY);
    assert_false(status_of(e.ann)->in_lobby || card_of(e.ann, e.ann)->ready);
    rig_destroy(e.rig);
}

TEST(one_player_cannot_start_until_there_is_a_bot) {
    RigConfig config = hosted();
    Rig *rig = rig_create(&config);
    Guest *ann = come(rig, "Ann");
    order(rig, ann, ORDER_START, NO_SLOT);
    assert_true(status_of(ann)->in_lobby);
    assert_contains(ann->last_chat, "needs two players");
    RoomSettings settings = settings_of(ann);
    settings.bots = 3;
    settings.bot_level = BOT_HARD;
    change(rig, ann, settings);
    assert_int_equal(host_info(rig->host).bots, 2);
    assert_int_equal(host_config(rig->host).bot_level, BOT_HARD);
    assert_true(status_of(ann)->in_lobby);
    order(rig, ann, ORDER_START, NO_SLOT);
    assert_int_equal(status_of(ann)->phase, PHASE_PLAY);
    rig_destroy(rig);
}

TEST(the_owner_changes_the_match_with_nobody_dropped) {
    Evening e = begin_evening(hosted());
    const RoomView *room = client_room(e.bob->client);
    assert_int_equal(room->map_count, builtin_map_count() + 1);
    assert_string_equal(room->maps[number_of_map(e.bob, "")].name, "Corridor");

    RoomSettings settings = settings_of(e.ann);
    settings.mode = MODE_HILL;
    settings.teams = true;
    settings.score_limit = 77;
    assert_false(room_settings_toggle_map(&settings, number_of_map(e.ann, "")));
    assert_true(room_settings_toggle_map(&settings, number_of_map(e.ann, "hill")));
    assert_true(room_settings_toggle_map(&settings, number_of_map(e.ann, "")));
    change(e.rig, e.ann, settings);
    assert_true(status_of(e.bob)->in_lobby && status_of(e.bob)->teams);
    assert_int_equal(status_of(e.bob)->mode, MODE_HILL);
    assert_int_equal(status_of(e.bob)->score_to_win, 77);
    assert_string_equal(e.bob->scene->stage->name, room->maps[number_of_map(e.bob, "hill")].name);
    assert_int_equal(room->settings.rotation_size, 1);

    order(e.rig, e.ann, ORDER_START, NO_SLOT);
    settings.mode = MODE_DUEL;
    change(e.rig, e.ann, settings);
    assert_int_equal(status_of(e.bob)->mode, MODE_HILL);
    assert_int_equal(room->settings.mode, MODE_DUEL);
    order(e.rig, e.ann, ORDER_RESTART, NO_SLOT);
    assert_int_equal(status_of(e.bob)->mode, MODE_DUEL);
    assert_int_equal(status_of(e.bob)->phase, PHASE_PLAY);
    order(e.rig, e.ann, ORDER_TO_LOBBY, NO_SLOT);
    assert_true(status_of(e.bob)->in_lobby);
    assert_never_dropped(e.ann);
    assert_never_dropped(e.bob);
    rig_destroy(e.rig);
}

TEST(a_held_key_changes_a_setting_without_flicker_or_refusal) {
    Evening e = begin_evening(hosted());
    for (int32_t limit = 1; limit <= 300; limit++) {
        RoomSettings settings = settings_of(e.ann);
        assert_int_equal(settings.score_limit, limit - 1);
        settings.score_limit++;
        client_change_room(e.ann->client, &settings);
        rig_run(e.rig, 30 * MILLISECOND);
    }
    rig_run(e.rig, A_MOMENT);
    assert_int_equal(settings_of(e.bob).score_limit, 300);
    assert_never_dropped(e.ann);
    rig_destroy(e.rig);
}

TEST(a_change_that_is_refused_is_explained_and_taken_back) {
    Evening e = begin_evening(hosted());
    RoomSettings settings = settings_of(e.ann);
    settings.mode = MODE_DUEL;
    settings.rotation[0] = ROOM_MAX_MAPS - 1;
    change(e.rig, e.ann, settings);
    assert_contains(e.ann->last_chat, "no such map");
    assert_int_equal(settings_of(e.ann).mode, MODE_BRAWL);
    assert_int_equal(host_config(e.rig->host).rules.mode, MODE_BRAWL);
    rig_destroy(e.rig);
}

TEST(a_guest_who_sends_an_owners_message_by_hand_is_refused) {
    Evening e = begin_evening(hosted());
    ByHand hand = by_hand_join(e.rig, "Eve");
    Message change_room = {.type = MESSAGE_CHANGE_ROOM, .setup.settings = settings_of(e.ann)};
    change_room.setup.settings.mode = MODE_DUEL;
    const Message messages[] = {
        change_room,
        {.type = MESSAGE_ORDER, .slot = NO_SLOT, .order = ORDER_START},
        {.type = MESSAGE_ORDER, .slot = NO_SLOT, .order = ORDER_RESTART},
        {.type = MESSAGE_ORDER, .slot = NO_SLOT, .order = ORDER_TO_LOBBY},
        {.type = MESSAGE_ORDER, .slot = guest_slot(e.bob), .order = ORDER_KICK},
        {.type = MESSAGE_ORDER, .slot = guest_slot(e.bob), .order = ORDER_HAND_OVER},
    };
    for (size_t i = 0; i < sizeof messages / sizeof *messages; i++) {
        by_hand_send(&hand, &messages[i]);
        Message answer;
        require(by_hand_await(&hand, MESSAGE_CHAT, &answer));
        assert_contains(answer.text, "Only the room's owner");
    }
    by_hand_idle(&hand, A_MOMENT);
    assert_true(status_of(e.bob)->in_lobby && card_of(e.bob, e.ann)->is_owner);
    assert_int_equal(settings_of(e.bob).mode, MODE_BRAWL);
    assert_never_dropped(e.bob);
    by_hand_close(&hand);
    rig_destroy(e.rig);
}

TEST(the_room_is_handed_on_and_then_inherited_by_the_longest_present) {
    Evening e = begin_evening(hosted());
    Guest *cat = come(e.rig, "Cat"), *dan = come(e.rig, "Dan");
    assert_string_equal(e.ann->last_chat, "Dan joined.");
    order(e.rig, e.ann, ORDER_HAND_OVER, guest_slot(dan));
    assert_string_equal(e.bob->last_chat, "Dan now owns the room.");
    assert_false(client_room(e.ann->client)->may_manage || card_of(cat, e.ann)->is_owner);
    assert_true(client_room(dan->client)->may_manage && card_of(cat, dan)->is_owner);

    order(e.rig, dan, ORDER_KICK, guest_slot(e.ann));
    assert_contains(dan->last_chat, "runs on that player's machine");
    order(e.rig, dan, ORDER_KICK, guest_slot(e.bob));
    assert_refused(e.bob, GOODBYE_KICKED, "removed from the room");
    assert_string_equal(cat->last_chat, "Bob left.");

    /* Eve takes a lower slot than Cat's, but came later. */
    guest_leave(e.ann);
    Guest *eve = come(e.rig, "Eve");
    assert_true(guest_slot(eve) < guest_slot(cat));
    guest_leave(dan);
    rig_run(e.rig, A_MOMENT);
    assert_true(client_room(cat->client)->may_manage && card_of(eve, cat)->is_owner);
    rig_destroy(e.rig);
}

TEST(an_owner_who_drops_keeps_the_room_and_is_not_waited_for) {
    Evening e = begin_evening(hosted());
    Guest *cat = come(e.rig, "Cat");
    get_ready(e.rig, e.bob);
    get_ready(e.rig, cat);
    guest_set_link(e.ann, (LinkFaults){.down = true});
    run_until_phase(e.rig, cat, PHASE_PLAY);
    guest_set_link(e.ann, link_of(40, 0, 0));
    assert_true(rig_run_until(e.rig, e.ann, CLIENT_PLAYING, 20 * SECOND));
    assert_true(client_room(e.ann->client)->may_manage);
    assert_false(client_room(e.bob->client)->may_manage);
    rig_destroy(e.rig);
}

TEST(a_version_1_client_neither_blocks_the_start_nor_owns_the_room) {
    RigConfig config = hosted();
    Rig *rig = rig_create(&config);
    ByHand old = by_hand_connect(rig);
    Message message = by_hand_hello("Old");
    message.hello.protocol_max = 1;
    by_hand_send(&old, &message);
    require(by_hand_await(&old, MESSAGE_STATUS, &message));
    assert_int_equal(message.match.status.phase, PHASE_WARMUP);
    Guest *ann = come(rig, "Ann");
    assert_true(client_room(ann->client)->may_manage && status_of(ann)->in_lobby);
    order(rig, ann, ORDER_HAND_OVER, 0);
    assert_contains(ann->last_chat, "too old");
    get_ready(rig, ann);
    assert_int_equal(status_of(ann)->phase, PHASE_PLAY);
    by_hand_close(&old);
    rig_destroy(rig);
}

/* The loser walks off the stage, which costs a point. */
static void lose_a_match(Rig *rig, const Guest *loser) {
    run_until_phase(rig, loser, PHASE_PLAY);
    client_set_input(loser->client, 0, (Input){.move = MOVE_FULL});
    run_until_phase(rig, loser, PHASE_RESULT);
    client_set_input(loser->client, 0, (Input){0});
}

TEST(wins_add_up_and_a_result_leads_on_or_back) {
    RigConfig config = hosted();
    config.maps[0] = "map\n..........\n..........\n.R......B.\n###....###\nend\n";
    config.host.rules.time_limit_s = 4;
    config.host.rules.idle_s = 0;
    Evening e = begin_evening(config);
    order(e.rig, e.ann, ORDER_START, NO_SLOT);
    lose_a_match(e.rig, e.ann);
    assert_int_equal(card_of(e.ann, e.bob)->wins, 1);

    get_ready(e.rig, e.ann);
    get_ready(e.rig, e.bob);
    lose_a_match(e.rig, e.ann);
    assert_int_equal(card_of(e.ann, e.bob)->wins, 2);
    assert_int_equal(card_of(e.ann, e.ann)->wins, 0);

    get_ready(e.rig, e.ann);
    rig_run(e.rig, 10 * SECOND);
    assert_true(status_of(e.ann)->in_lobby && card_of(e.bob, e.ann)->ready);
    guest_leave(e.bob);
    rig_run(e.rig, A_MOMENT);
    Guest *bob_again = come(e.rig, "Bob");
    assert_int_equal(card_of(e.ann, bob_again)->wins, 2);
    rig_destroy(e.rig);
}

static void count_replay(void *count, const char *name) {
    (void)name;
    ++*(int *)count;
}

static void drop_bytes(void *context, const uint8_t *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
}

static void ignore_end(void *context) {
    (void)context;
}

TEST(matches_are_recorded_and_the_lobby_is_not) {
    int on_server = 0, on_client = 0;
    RigConfig config = hosted();
    config.host.bots = 2;
    config.hooks.replays = (ReplaySink){&on_server, count_replay, drop_bytes, ignore_end};
    Rig *rig = rig_create(&config);
    GuestConfig recording = visitor("Ann", ROOM_JOIN, "");
    recording.client.replays = (ReplaySink){&on_client, count_replay, drop_bytes, ignore_end};
    Guest *ann = rig_join(rig, &recording);
    RoomSettings settings = settings_of(ann);
    settings.score_limit = 5;
    change(rig, ann, settings);
    assert_int_equal(on_server + on_client, 0);
    get_ready(rig, ann);
    order(rig, ann, ORDER_TO_LOBBY, NO_SLOT);
    assert_int_equal(on_server, 1);
    assert_int_equal(on_client, 1);
    rig_destroy(rig);
}

TEST(a_link_has_the_public_address_or_else_the_dialled_one) {
    Endpoint dialled = {"2001:db8::7", DEFAULT_PORT, "OLD"};
    static RoomView room = {.info.code = "OTTER4729"};
    assert_string_equal(room_link(&room, &dialled).text, "[2001:db8::7]/OTTER4729");
    room.info.address.page_port = 8080;
    assert_string_equal(room_link(&room, &dialled).text,
                        "http://[2001:db8::7]:8080/?udp=7420#OTTER4729");
    room.info.address = (PublicAddress){"", 81, 81, false};
    assert_string_equal(room_link(&room, &dialled).text, "http://[2001:db8::7]:7420/#OTTER4729");
    room.info.address = (PublicAddress){"", 9000, 7420, false};
    assert_string_equal(room_link(&room, &dialled).text,
                        "http://[2001:db8::7]:7420/?udp=9000#OTTER4729");
    room.info.address = (PublicAddress){"game.example", 7420, 7420, false};
    assert_string_equal(room_link(&room, &dialled).text, "http://game.example:7420/#OTTER4729");
    room.info.address = (PublicAddress){"game.example", 7420, 443, true};
    assert_string_equal(room_link(&room, &dialled).text, "https://game.example/#OTTER4729");
    room.info.address.port = 9000;
    assert_string_equal(room_link(&room, &dialled).text,
                        "https://game.example/?udp=9000#OTTER4729");
    room.info.address = (PublicAddress){"game.example", 9000, 0, false};
    assert_string_equal(room_link(&room, &dialled).text, "game.example:9000/OTTER4729");
    room.info = (RoomInfo){.address = {"not a host", 81, 81, false}};
    assert_string_equal(room_link(&room, &dialled).text, "http://[2001:db8::7]:81/");
}

TEST(four_players_who_mash_every_button_stay_and_their_last_presses_count) {
    Evening e = begin_evening(hosted());
    Client *client = e.ann->client;
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) client_add_seat(client, "Pad");
    rig_run(e.rig, A_MOMENT);
    for (int press = 0; press <= 200; press++) {
        for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
            client_set_ready(client, seat, press % 2 == seat % 2);
            client_vote(client, seat, press % 2);
            client_emote(client, seat, 0);
            client_choose_team(client, seat, TEAM_RED);
            client_set_spectating(client, seat, false);
        }
        client_order(client, ORDER_TO_LOBBY, NO_SLOT);
        client_moderate(client, &(ModerationRequest){MODERATE_VOTE_NO, .slot = NO_SLOT});
        rig_run(e.rig, 60 * MILLISECOND);
    }
    rig_run(e.rig, 3 * SECOND);
    assert_never_dropped(e.ann);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        assert_int_equal(rig_board(e.rig)->players[e.ann->scene->own_slots[seat]].ready,
                         seat % 2 == 0);
    rig_destroy(e.rig);
}

TEST(gamepads_that_keep_asking_to_join_a_full_game_do_not_end_the_connection) {
    RigConfig config = hosted();
    config.host.max_players = 2;
    config.host.max_spectators = 0;
    Evening e = begin_evening(config);
    for (int press = 0; press < 3 * 200; press++) {
        client_add_seat(e.ann->client, "Pad");
        rig_run(e.rig, 20 * MILLISECOND);
    }
    rig_run(e.rig, A_MOMENT);
    assert_never_dropped(e.ann);
    for (int32_t seat = 1; seat < MAX_SEATS; seat++)
        assert_false(client_seat_in_use(e.ann->client, seat));
    rig_destroy(e.rig);
}

TEST(an_idle_owner_does_not_keep_those_who_are_ready_waiting) {
    Evening e = begin_evening(hosted());
    Guest *cat = come(e.rig, "Cat");
    get_ready(e.rig, e.bob);
    get_ready(e.rig, cat);
    for (int line = 0; line < 3; line++) {
        rig_run(e.rig, 3 * SECOND);
        client_say(e.ann->client, 0, "One moment");
    }
    rig_run(e.rig, 4 * SECOND);
    assert_true(status_of(cat)->in_lobby);
    rig_run(e.rig, 2 * SECOND);
    assert_int_equal(status_of(cat)->phase, PHASE_PLAY);
    assert_int_equal(card_of(cat, e.ann)->role, ROLE_SPECTATOR);
    assert_int_equal(card_of(cat, e.bob)->role, ROLE_PLAYING);
    assert_true(card_of(cat, e.ann)->is_owner);

    client_set_spectating(e.ann->client, 0, false);
    rig_run(e.rig, 2 * SECOND);
    assert_int_equal(card_of(cat, e.ann)->role, ROLE_PLAYING);
    rig_destroy(e.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_move_and_never_idle_in_the_lobby_until_all_are_ready),
        cmocka_unit_test(one_player_cannot_start_until_there_is_a_bot),
        cmocka_unit_test(the_owner_changes_the_match_with_nobody_dropped),
        cmocka_unit_test(a_held_key_changes_a_setting_without_flicker_or_refusal),
        cmocka_unit_test(a_change_that_is_refused_is_explained_and_taken_back),
        cmocka_unit_test(a_guest_who_sends_an_owners_message_by_hand_is_refused),
        cmocka_unit_test(the_room_is_handed_on_and_then_inherited_by_the_longest_present),
        cmocka_unit_test(an_owner_who_drops_keeps_the_room_and_is_not_waited_for),
        cmocka_unit_test(a_version_1_client_neither_blocks_the_start_nor_owns_the_room),
        cmocka_unit_test(wins_add_up_and_a_result_leads_on_or_back),
        cmocka_unit_test(matches_are_recorded_and_the_lobby_is_not),
        cmocka_unit_test(a_link_has_the_public_address_or_else_the_dialled_one),
        cmocka_unit_test(four_players_who_mash_every_button_stay_and_their_last_presses_count),
        cmocka_unit_test(gamepads_that_keep_asking_to_join_a_full_game_do_not_end_the_connection),
        cmocka_unit_test(an_idle_owner_does_not_keep_those_who_are_ready_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
