/* A server with rooms: making, finding, listing and closing them, and what they share. */
#include "rooms/room_code.h"
#include "rooms/visits.h"

#include <stdio.h>

#define HOME IPV4(10, 2, 0, 1)

static RigConfig server_with(int32_t max_rooms) {
    RigConfig config = rig_default_config();
    config.host.max_rooms = max_rooms;
    config.host.reconnect_grace_s = 20;
    return config;
}

static Rig *rig_with(int32_t max_rooms) {
    RigConfig config = server_with(max_rooms);
    return rig_create(&config);
}

static Guest *make(Rig *rig, const char *name) {
    return visit(rig, name, ROOM_MAKE, "");
}

static Guest *from_home(Rig *rig, RoomPurpose purpose, const char *code) {
    GuestConfig config = visitor("Home", purpose, code);
    config.ip = HOME;
    return rig_join(rig, &config);
}

static int32_t cards_seen(const Guest *guest) {
    int32_t count = 0;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++)
        count += guest->scene->board->players[slot].present;
    return count;
}

TEST(codes_are_a_word_and_four_harmless_digits) {
    char last[ROOM_CODE_SIZE] = "";
    int repeats = 0;
    for (int i = 0; i < 5000; i++) {
        RoomCode code = room_code_generate();
        assert_int_equal(strspn(code.text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), 5);
        assert_int_equal(strspn(code.text + 5, "23456789"), 4);
        assert_int_equal(strlen(code.text), 9);
        assert_true(!strstr(code.text, "69") && !strstr(code.text, "88"));
        repeats += strcmp(code.text, last) == 0;
        text_copy(last, sizeof last, code.text);
    }
    assert_between(repeats, 0, 4);
    assert_string_equal(room_code_tidy("#otter-47 29").text, "OTTER4729");
}

TEST(a_maker_owns_a_party_lobby_that_friends_join_by_its_code) {
    Rig *rig = rig_with(2);
    Guest *ann = make(rig, "Ann");
    require(ann->scene);
    const RoomView *room = client_room(ann->client);
    assert_true(room->may_manage && room->info.has_lobby && room->info.server_has_rooms);
    assert_true(status_of(ann)->in_lobby);
    assert_int_equal(status_of(ann)->mode, MODE_PARTY);
    char typed[ROOM_CODE_SIZE];
    snprintf(typed, sizeof typed, "%c%.4s %.4s", *code_of(ann) | 0x20, code_of(ann) + 1,
             code_of(ann) + 5);
    Guest *bob = visit(rig, "Bob", ROOM_JOIN, typed);
    assert_string_equal(code_of(bob), code_of(ann));
    assert_string_equal(card_of(ann, bob)->name, "Bob");
    assert_false(client_room(bob->client)->may_manage);

    Guest *in_main = visit(rig, "Cat", ROOM_JOIN, "");
    room = client_room(in_main->client);
    assert_true(room->is_known && !room->info.has_lobby && !room->may_manage && !*room->info.code);
    ServerInfo info = rooms_info(rig->rooms);
    assert_int_equal(info.rooms, 1);
    assert_int_equal(info.players, 3);
    rig_destroy(rig);
}

TEST(nothing_of_one_room_reaches_another) {
    Rig *rig = rig_with(2);
    Guest *outsiders[] = {visit(rig, "Ann", ROOM_JOIN, ""), make(rig, "Ann")};
    static Scoreboard boards[2];
    int32_t cues[2][CUE_COUNT];
    rig_run(rig, 5 * SECOND);
    for (int i = 0; i < 2; i++) {
        memcpy(&boards[i], outsiders[i]->scene->board, sizeof boards[i]);
        memcpy(cues[i], outsiders[i]->cue_counts, sizeof cues[i]);
    }

    Guest *ann = make(rig, "Ann");
    Guest *bob = visit(rig, "Bob", ROOM_JOIN, code_of(ann));
    assert_string_equal(card_of(bob, ann)->name, "Ann");
    client_say(ann->client, 0, "a secret");
    RoomSettings settings = settings_of(ann);
    settings.mode = MODE_BRAWL;
    settings.bots = 6;
    change(rig, ann, settings);
    assert_string_equal(bob->last_chat, "a secret");
    order(rig, ann, ORDER_START, NO_SLOT);
    rig_run(rig, 30 * SECOND);
    assert_true(bob->cue_counts[CUE_RING_OUT] > 0);
    order(rig, outsiders[1], ORDER_KICK, guest_slot(bob));
    cues[1][CUE_CHAT]++; /* which tells it that nobody has that slot */

    for (int i = 0; i < 2; i++) {
        assert_memory_equal(&boards[i], outsiders[i]->scene->board, sizeof boards[i]);
        assert_memory_equal(cues[i], outsiders[i]->cue_counts, sizeof cues[i]);
        assert_int_equal(settings_of(outsiders[i]).bots, 0);
    }
    assert_never_dropped(bob);
    rig_destroy(rig);
}

TEST(a_maker_who_reconnects_is_back_in_the_same_room) {
    RigConfig config = server_with(4);
    text_copy(config.host.password, sizeof config.host.password, "sesame");
    Rig *rig = rig_create(&config);
    GuestConfig maker = visitor("Ann", ROOM_MAKE, "");
    text_copy(maker.client.password, sizeof maker.client.password, "sesame");
    Guest *ann = rig_join(rig, &maker);
    RoomCode code = room_code_tidy(code_of(ann));
    text_copy(config.host.password, sizeof config.host.password, "changed");
    rig_reconfigure(rig, &config.host);
    simulated_change_address(ann->link, HOME);
    assert_true(rig_run_until(rig, ann, CLIENT_RECONNECTING, 10 * SECOND));
    assert_true(rig_run_until(rig, ann, CLIENT_PLAYING, 10 * SECOND));
    assert_string_equal(code_of(ann), code.text);
    assert_true(client_room(ann->client)->may_manage);
    assert_int_equal(rooms_info(rig->rooms).rooms, 1);

    rig_restart_host(rig);
    assert_true(rig_run_until(rig, ann, CLIENT_CLOSED, 30 * SECOND));
    assert_int_equal(rooms_info(rig->rooms).rooms, 0);
    rig_destroy(rig);
}

TEST(an_open_room_can_be_reached_after_a_reload_turns_rooms_off) {
    RigConfig config = server_with(2);
    Rig *rig = rig_create(&config);
    Guest *ann = make(rig, "Ann");
    config.host.max_rooms = 0;
    rig_reconfigure(rig, &config.host);
    simulated_change_address(ann->link, HOME);
    assert_true(rig_run_until(rig, ann, CLIENT_RECONNECTING, 10 * SECOND));
    assert_true(rig_run_until(rig, ann, CLIENT_PLAYING, 10 * SECOND));
    assert_refused(make(rig, "Bob"), GOODBYE_FULL, "rooms are taken");
    rig_destroy(rig);
}

TEST(a_hello_that_is_sent_again_makes_no_second_room) {
    Rig *rig = rig_with(4);
    Message hello = by_hand_hello("Ann"), answers[2];
    hello.hello.room.purpose = ROOM_MAKE;
    for (int i = 0; i < 2; i++) {
        ByHand hand = by_hand_connect(rig);
        by_hand_send(&hand, &hello);
        require(by_hand_await(&hand, MESSAGE_ROOM, &answers[i]));
        by_hand_close(&hand);
    }
    assert_string_equal(answers[0].room.code, answers[1].room.code);
    assert_int_equal(rooms_info(rig->rooms).rooms, 1);
    rig_destroy(rig);
}

TEST(an_empty_room_lasts_for_the_grace_time_and_the_server_then_sleeps) {
    Rig *rig = rig_with(1);
    Guest *ann = make(rig, "Ann");
    RoomCode code = room_code_tidy(code_of(ann));
    assert_refused(make(rig, "Bob"), GOODBYE_FULL, "rooms are taken");
    guest_leave(ann);
    rig_run(rig, 18 * SECOND);
    Guest *late = visit(rig, "Late", ROOM_JOIN, code.text);
    assert_true(client_room(late->client)->may_manage);
    uint64_t ticks = rooms_stats(rig->rooms).ticks;
    guest_leave(late);
    rig_run(rig, 21 * SECOND);
    assert_int_equal(rooms_info(rig->rooms).rooms, 0);
    assert_true(rooms_next_update(rig->rooms) == NEVER);
    assert_true(ticks > 0 && rooms_stats(rig->rooms).ticks >= ticks);
    assert_refused(visit(rig, "Later", ROOM_JOIN, code.text), GOODBYE_NO_SUCH_ROOM, "No room");
    require(make(rig, "Bob")->scene);
    rig_destroy(rig);
}

TEST(wrong_codes_are_limited_for_each_address) {
    Rig *rig = rig_with(1);
    Guest *ann = make(rig, "Ann");
    for (int i = 0; i < 10; i++)
        assert_refused(from_home(rig, ROOM_JOIN, "WRONG1111"), GOODBYE_NO_SUCH_ROOM, "mistyped");
    assert_refused(from_home(rig, ROOM_JOIN, code_of(ann)), GOODBYE_TOO_MANY_GUESSES, "codes");
    require(visit(rig, "Elsewhere", ROOM_JOIN, code_of(ann))->scene);
    rig_run(rig, 6 * SECOND);
    require(from_home(rig, ROOM_JOIN, code_of(ann))->scene);
    rig_destroy(rig);
}

TEST(one_address_has_a_share_of_rooms_and_of_connections) {
    RigConfig config = server_with(8);
    config.host.max_rooms_per_address = 2;
    config.host.max_per_address = 3;
    Rig *rig = rig_create(&config);
    Guest *first = from_home(rig, ROOM_MAKE, ""), *second = from_home(rig, ROOM_MAKE, "");
    assert_refused(from_home(rig, ROOM_MAKE, ""), GOODBYE_ADDRESS_FULL, "as many rooms");
    require(from_home(rig, ROOM_JOIN, "")->scene);
    assert_refused(from_home(rig, ROOM_JOIN, code_of(first)), GOODBYE_ADDRESS_FULL, "players");

    guest_leave(second);
    rig_run(rig, A_MOMENT);
    require(from_home(rig, ROOM_MAKE, "")->scene);
    assert_int_equal(rooms_info(rig->rooms).rooms, 2);
    rig_destroy(rig);
}

TEST(a_room_whose_maker_is_refused_does_not_stay) {
    RigConfig config = server_with(2);
    config.host.max_room_players = 2;
    Rig *rig = rig_create(&config);
    GuestConfig crowd = visitor("Three", ROOM_MAKE, "");
    crowd.client.seat_count = 3;
    assert_refused(rig_join(rig, &crowd), GOODBYE_FULL, "The room is full.");
    assert_int_equal(rooms_info(rig->rooms).rooms, 0);
    rig_destroy(rig);
}

static bool ban_home(void *context, IpAddress ip, char sentence[SENTENCE_SIZE]) {
    (void)context;
    text_copy(sentence, SENTENCE_SIZE, "Banned.");
    return ip_equal(ip, HOME);
}

TEST(the_password_and_the_bans_guard_every_way_in) {
    RigConfig config = server_with(2);
    config.hooks.is_banned = ban_home;
    Rig *rig = rig_create(&config);
    Guest *ann = make(rig, "Ann");
    text_copy(config.host.password, sizeof config.host.password, "sesame");
    rig_reconfigure(rig, &config.host);
    for (int purpose = 0; purpose < ROOM_PURPOSE_COUNT; purpose++) {
        Guest *guest = visit(rig, "Eve", (RoomPurpose)purpose, code_of(ann));
        assert_refused(guest, GOODBYE_WRONG_PASSWORD, "needs a password");
        assert_null(client_room_list(guest->client));
        assert_refused(from_home(rig, (RoomPurpose)purpose, code_of(ann)), GOODBYE_BANNED,
                       "Banned");
    }
    assert_int_equal(rooms_info(rig->rooms).rooms, 1);
    rig_destroy(rig);
}

TEST(a_list_has_the_main_room_and_only_the_listed_ones) {
    Rig *rig = rig_with(5);
    Guest *ann = make(rig, "Ann");
    GuestConfig listed = visitor("Bob", ROOM_MAKE, "");
    listed.client.room.listed = true;
    Guest *bob = rig_join(rig, &listed);
    const RoomList *list = client_room_list(visit(rig, "", ROOM_LIST, "")->client);
    require(list);
    assert_int_equal(list->count, 2);
    assert_string_equal(list->entries[0].code, "");
    assert_string_equal(list->entries[1].code, code_of(bob));
    assert_string_equal(list->entries[1].owner, "Bob");
    assert_true(list->entries[1].in_lobby && list->entries[1].players == 1);
    assert_true(list->totals.rooms == 2 && list->totals.max_rooms == 5);

    RoomSettings settings = settings_of(ann);
    settings.listed = true;
    guest_leave(bob);
    change(rig, ann, settings);
    list = client_room_list(visit(rig, "", ROOM_LIST, "")->client);
    require(list && list->count == 2);
    assert_string_equal(list->entries[1].code, code_of(ann));
    rig_destroy(rig);
}

TEST(links_have_the_routers_address_unless_the_operator_names_one) {
    RigConfig config = server_with(2);
    Rig *rig = rig_create(&config);
    Guest *ann = make(rig, "Ann");
    const PublicAddress *told = &client_room(ann->client)->info.address;
    rooms_set_mapped_address(rig->rooms, &(PublicAddress){"11.0.0.1", 7420, 7421, false});
    rig_run(rig, A_MOMENT);
    assert_string_equal(told->host, "11.0.0.1");
    assert_true(told->page_port == 7421 && client_room(ann->client)->may_manage);
    rig_reconfigure(rig, &config.host);
    assert_string_equal(client_room(make(rig, "Bob")->client)->info.address.host, "11.0.0.1");
    config.host.public_address = (PublicAddress){.host = "game.example"};
    rig_reconfigure(rig, &config.host);
    Guest *cat = visit(rig, "Cat", ROOM_JOIN, code_of(ann));
    assert_string_equal(client_room(cat->client)->info.address.host, "game.example");
    rig_destroy(rig);
}

TEST(a_server_without_rooms_says_so) {
    Rig *rig = rig_with(0);
    for (int purpose = 0; purpose < ROOM_PURPOSE_COUNT; purpose++)
        assert_refused(visit(rig, "Ann", (RoomPurpose)purpose, "OTTER4729"), GOODBYE_NO_ROOMS,
                       "no rooms");
    Guest *ann = visit(rig, "Ann", ROOM_JOIN, "");
    assert_false(client_room(ann->client)->info.server_has_rooms);
    assert_int_equal(cards_seen(ann), 1);
    rig_destroy(rig);
}

static void count_update(Rig *rig) {
    ++*(int *)rig->context;
}

TEST(all_rooms_share_one_wake_up_for_each_tick) {
    Rig *rig = rig_with(6);
    for (int i = 0; i < 6; i++) {
        make(rig, "Ann");
        rig_run(rig, 3 * MILLISECOND);
    }
    int updates = 0;
    rig->context = &updates;
    rig->after_host_update = count_update;
    rig_run(rig, SECOND);
    assert_between(updates, 59, 61);
    visit(rig, "Main", ROOM_JOIN, "");
    updates = 0;
    uint64_t ticks = rooms_stats(rig->rooms).ticks;
    rig_run(rig, SECOND);
    assert_between(updates, 59, 61);
    assert_int_equal(rooms_stats(rig->rooms).ticks - ticks, 7 * updates);
    rig_destroy(rig);
}

/* A party's round has about 400 snapshots, of which 99% must come. */
TEST(rooms_that_change_stage_together_lose_few_snapshots) {
    enum { ROOM_COUNT = 24, EACH = 8 };
    RigConfig config = server_with(ROOM_COUNT);
    Rig *rig = rig_create(&config);
    Guest *owners[ROOM_COUNT];
    for (int room = 0; room < ROOM_COUNT; room++) {
        GuestConfig guest = visitor("Ann", ROOM_MAKE, "");
        guest.link = link_of(2, 0, 0);
        owners[room] = rig_join(rig, &guest);
        guest.client.room = visitor("", ROOM_JOIN, code_of(owners[room])).client.room;
        for (int i = 1; i < EACH; i++) rig_add_guest(rig, &guest);
    }
    rig_run(rig, 2 * A_MOMENT);
    RoomSettings settings = settings_of(owners[0]);
    settings.rotation[0]++;
    uint64_t matches = rooms_stats(rig->rooms).matches;
    for (int room = 0; room < ROOM_COUNT; room++)
        client_change_room(owners[room]->client, &settings);
    Figures figures = rig_measure(rig, SECOND);
    assert_int_equal(rooms_stats(rig->rooms).matches - matches, ROOM_COUNT);
    assert_between(figures.fewest_snapshots_per_s, 27, 31);
    rig_destroy(rig);
}

TEST(a_drain_closes_each_room_when_its_match_is_over) {
    Rig *rig = rig_with(3);
    Guest *waiting = make(rig, "Waiting"), *playing = make(rig, "Playing");
    Guest *in_main = visit(rig, "Main", ROOM_JOIN, "");
    RoomSettings settings = settings_of(playing);
    settings.mode = MODE_BRAWL;
    settings.bots = 2;
    settings.time_limit_s = 10;
    change(rig, playing, settings);
    get_ready(rig, playing);
    rooms_drain(rig->rooms);
    rig_run(rig, A_MOMENT);
    assert_refused(waiting, GOODBYE_SHUTDOWN, "shutting down");
    assert_refused(in_main, GOODBYE_SHUTDOWN, "shutting down");
    assert_refused(make(rig, "Late"), GOODBYE_SHUTDOWN, "shutting down");
    assert_never_dropped(playing);
    assert_false(rooms_are_drained(rig->rooms));
    assert_true(rig_run_until(rig, playing, CLIENT_CLOSED, 30 * SECOND));
    assert_int_equal(status_of(playing)->phase, PHASE_RESULT);
    assert_true(rooms_are_drained(rig->rooms));
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(codes_are_a_word_and_four_harmless_digits),
        cmocka_unit_test(a_maker_owns_a_party_lobby_that_friends_join_by_its_code),
        cmocka_unit_test(nothing_of_one_room_reaches_another),
        cmocka_unit_test(a_maker_who_reconnects_is_back_in_the_same_room),
        cmocka_unit_test(an_open_room_can_be_reached_after_a_reload_turns_rooms_off),
        cmocka_unit_test(a_hello_that_is_sent_again_makes_no_second_room),
        cmocka_unit_test(an_empty_room_lasts_for_the_grace_time_and_the_server_then_sleeps),
        cmocka_unit_test(wrong_codes_are_limited_for_each_address),
        cmocka_unit_test(one_address_has_a_share_of_rooms_and_of_connections),
        cmocka_unit_test(a_room_whose_maker_is_refused_does_not_stay),
        cmocka_unit_test(the_password_and_the_bans_guard_every_way_in),
        cmocka_unit_test(a_list_has_the_main_room_and_only_the_listed_ones),
        cmocka_unit_test(links_have_the_routers_address_unless_the_operator_names_one),
        cmocka_unit_test(a_server_without_rooms_says_so),
        cmocka_unit_test(all_rooms_share_one_wake_up_for_each_tick),
        cmocka_unit_test(rooms_that_change_stage_together_lose_few_snapshots),
        cmocka_unit_test(a_drain_closes_each_room_when_its_match_is_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
