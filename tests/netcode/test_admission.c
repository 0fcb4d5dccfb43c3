/* Who is let in, what the others are told, and who gets a seat back. */
#include "base/text.h"
#include "netcode/audit.h"
#include "netcode/by_hand.h"
#include "support/check.h"

#define HOME IPV4(10, 2, 0, 1)
#define ELSEWHERE IPV4(10, 2, 0, 2)

static RigConfig encrypted_config(void) {
    RigConfig config = rig_default_config();
    config.encrypted = true;
    return config;
}

static Guest *join_from(Rig *rig, IpAddress ip, const char *password) {
    GuestConfig config = guest_default_config();
    config.ip = ip;
    config.link = link_of(40, 0, 0);
    text_copy(config.client.password, PASSWORD_SIZE, password);
    return rig_join(rig, &config);
}

static Guest *join(Rig *rig) {
    Guest *guest = join_from(rig, IP_ANY, "");
    require(guest->scene);
    return guest;
}

static void assert_told(Rig *rig, const Guest *guest, Goodbye reason, const char *words) {
    assert_true(rig_run_until(rig, guest, CLIENT_CLOSED, 60 * SECOND));
    assert_contains(client_failure(guest->client)->sentence, words);
    assert_int_equal(client_failure(guest->client)->reason, reason);
}

TEST(a_full_server_says_so_and_still_takes_spectators) {
    RigConfig config = encrypted_config();
    config.host.max_players = 2;
    config.host.max_spectators = 1;
    config.host.bots = 2;
    Rig *rig = rig_create(&config);
    join(rig);
    assert_int_equal(host_info(rig->host).bots, 1);
    join(rig);
    assert_int_equal(host_info(rig->host).bots, 0);
    assert_told(rig, join_from(rig, IP_ANY, ""), GOODBYE_FULL, "The server is full.");

    GuestConfig spectator = guest_default_config();
    spectator.client.spectate = true;
    Guest *watching = rig_join(rig, &spectator);
    require(watching->scene);
    assert_told(rig, rig_join(rig, &spectator), GOODBYE_FULL, "no room for a spectator");
    client_set_spectating(watching->client, 0, false);
    rig_run(rig, SECOND);
    assert_string_equal(watching->last_chat, "The match is full.");
    assert_int_equal(host_info(rig->host).players, 2);
    rig_destroy(rig);
}

TEST(one_address_gets_only_so_many_seats_but_loopback_gets_all) {
    RigConfig config = encrypted_config();
    config.host.max_per_address = 2;
    Rig *rig = rig_create(&config);
    for (int i = 0; i < 2; i++) assert_non_null(join_from(rig, HOME, "")->scene);
    assert_told(rig, join_from(rig, HOME, ""), GOODBYE_ADDRESS_FULL, "from your address");
    for (int i = 0; i < 3; i++) assert_non_null(join_from(rig, IP_LOOPBACK, "")->scene);
    rig_destroy(rig);
}

TEST(wrong_passwords_are_refused_and_slowed_for_their_address_alone) {
    RigConfig config = encrypted_config();
    text_copy(config.host.password, PASSWORD_SIZE, "sesame");
    Rig *rig = rig_create(&config);
    assert_told(rig, join_from(rig, HOME, ""), GOODBYE_WRONG_PASSWORD, "needs a password");
    static const char *const GUESSES[] = {"sesam", "sesame ", "Sesame", "sesamesesame", "x"};
    for (size_t i = 0; i < sizeof GUESSES / sizeof *GUESSES; i++)
        assert_told(rig, join_from(rig, HOME, GUESSES[i]), GOODBYE_WRONG_PASSWORD, "is wrong");
    assert_told(rig, join_from(rig, HOME, "sesame"), GOODBYE_TOO_MANY_GUESSES, "Try again");
    assert_non_null(join_from(rig, ELSEWHERE, "sesame")->scene);
    rig_run(rig, 60 * SECOND);
    assert_non_null(join_from(rig, HOME, "sesame")->scene);
    rig_destroy(rig);
}

static void look_for_password(void *found, const uint8_t *data, size_t size) {
    for (size_t at = 0; at + 6 <= size; at++) *(bool *)found |= memcmp(data + at, "sesame", 6) == 0;
}

TEST(the_password_travels_only_inside_the_encryption) {
    for (int encrypted = 0; encrypted < 2; encrypted++) {
        RigConfig config = rig_default_config();
        config.encrypted = encrypted;
        Rig *rig = rig_create(&config);
        bool found = false;
        simulated_set_tap(rig->network, look_for_password, &found);
        assert_non_null(join_from(rig, HOME, "sesame")->scene);
        assert_int_equal(found, !encrypted);
        rig_destroy(rig);
    }
}

TEST(nothing_is_said_until_the_key_is_trusted_however_long_that_takes) {
    RigConfig config = encrypted_config();
    Rig *rig = rig_create(&config);
    GuestConfig wary = guest_default_config();
    wary.distrusts_keys = true;
    Guest *guest = rig_add_guest(rig, &wary);
    rig_run(rig, 40 * SECOND);
    assert_int_equal(client_state(guest->client), CLIENT_CHECKING_KEY);
    assert_int_equal(host_info(rig->host).players, 0);
    PublicKey key = client_server_key(guest->client);
    assert_memory_equal(&key, &rig->identity.public_key, sizeof key);
    client_trust_server(guest->client);
    assert_true(rig_run_until(rig, guest, CLIENT_PLAYING, 2 * SECOND));
    rig_destroy(rig);
}

static bool bans_home(void *context, IpAddress ip, char sentence[SENTENCE_SIZE]) {
    (void)context;
    text_copy(sentence, SENTENCE_SIZE, "You are banned: spam.");
    return ip_equal(ip, HOME);
}

TEST(a_ban_a_kick_and_a_shutdown_arrive_as_sentences_even_under_loss) {
    RigConfig config = encrypted_config();
    config.hooks.is_banned = bans_home;
    Rig *rig = rig_create(&config);
    assert_told(rig, join_from(rig, HOME, ""), GOODBYE_BANNED, "You are banned: spam.");
    Guest *guests[] = {join(rig), join(rig), join(rig), join(rig)};
    for (int i = 0; i < 4; i++) guest_set_link(guests[i], link_of(100, 20, 30));
    assert_true(host_kick(rig->host, guest_slot(guests[0]), GOODBYE_KICKED, "You were kicked."));
    assert_told(rig, guests[0], GOODBYE_KICKED, "You were kicked.");
    host_shut_down(rig->host, "The server is shutting down.");
    for (int i = 1; i < 4; i++) assert_told(rig, guests[i], GOODBYE_SHUTDOWN, "shutting down");
    rig_destroy(rig);
}

TEST(a_token_opens_no_way_round_a_ban) {
    RigConfig config = encrypted_config();
    config.hooks.is_banned = bans_home;
    Rig *rig = rig_create(&config);
    Guest *guest = join(rig);
    simulated_change_address(guest->link, HOME);
    assert_told(rig, guest, GOODBYE_BANNED, "You are banned: spam.");
    rig_destroy(rig);
}

static Message answer_to_versions(Rig *rig, uint32_t min, uint32_t max) {
    ByHand hand = by_hand_connect(rig);
    Message hello = by_hand_hello("Versions");
    hello.hello.protocol_min = min;
    hello.hello.protocol_max = max;
    by_hand_send(&hand, &hello);
    Message answer;
    require(by_hand_await(&hand, BY_HAND_ANY, &answer));
    by_hand_close(&hand);
    return answer;
}

TEST(the_newest_shared_version_is_chosen_or_the_mismatch_is_explained) {
    RigConfig config = encrypted_config();
    Rig *rig = rig_create(&config);
    Message answer = answer_to_versions(rig, 1, 7);
    assert_int_equal(answer.type, MESSAGE_WELCOME);
    assert_int_equal(answer.welcome.protocol, PROTOCOL_MAX);
    answer = answer_to_versions(rig, PROTOCOL_MAX + 1, PROTOCOL_MAX + 2);
    assert_int_equal(answer.goodbye.reason, GOODBYE_VERSION);
    assert_contains(answer.goodbye.sentence, "too old for your version");
    answer = answer_to_versions(rig, 0, 0);
    assert_int_equal(answer.goodbye.reason, GOODBYE_VERSION);
    assert_contains(answer.goodbye.sentence, "Your version of the game is too old");
    rig_destroy(rig);
}

TEST(a_server_that_does_not_answer_is_reported_within_seconds) {
    RigConfig config = encrypted_config();
    Rig *rig = rig_create(&config);
    GuestConfig lost = guest_default_config();
    lost.link.down = true;
    Guest *guest = rig_join(rig, &lost);
    assert_between(rig->now, 0, 6 * SECOND);
    assert_told(rig, guest, GOODBYE_OTHER, "No answer from 10.0.0.1:7420");
    rig_destroy(rig);
}

/* Gives the guest a score that no newcomer has. */
static void walk_off_the_stage(Rig *rig, Guest *guest) {
    client_set_input(guest->client, 0, (Input){.move = MOVE_FULL});
    while (rig_board(rig)->players[guest_slot(guest)].score >= 0) rig_run(rig, SECOND / 10);
    client_set_input(guest->client, 0, (Input){0});
    rig_run(rig, 2 * SECOND);
}

static Rig *rig_with_a_score(Guest **guest) {
    RigConfig config = encrypted_config();
    Rig *rig = rig_create(&config);
    join(rig);
    *guest = join(rig);
    rig_run(rig, SECOND);
    walk_off_the_stage(rig, *guest);
    assert_int_equal(guest_slot(*guest), 1);
    return rig;
}

static void assert_is_back(Rig *rig, const Guest *guest) {
    assert_true(rig_run_until(rig, guest, CLIENT_PLAYING, 10 * SECOND));
    rig_run(rig, SECOND);
    assert_int_equal(guest_slot(guest), 1);
    assert_int_equal(client_stats(guest->client)->reconnects, 1);
    assert_int_equal(guest->scene->board->players[1].score, -1);
    assert_false(guest->scene->board->players[1].away);
}

TEST(a_client_whose_address_changes_gets_its_seat_and_score_back) {
    Guest *guest;
    Rig *rig = rig_with_a_score(&guest);
    simulated_change_address(guest->link, ELSEWHERE);
    assert_true(rig_run_until(rig, guest, CLIENT_RECONNECTING, 4 * SECOND));
    assert_is_back(rig, guest);
    assert_int_equal(host_info(rig->host).players, 2);
    rig_destroy(rig);
}

TEST(a_seat_is_kept_through_an_outage_from_a_namesake_at_the_same_address) {
    Guest *guest;
    Rig *rig = rig_with_a_score(&guest);
    guest_set_link(guest, (LinkFaults){.down = true});
    rig_run(rig, 20 * SECOND);
    assert_true(rig_board(rig)->players[1].away);

    GuestConfig namesake = guest_default_config();
    namesake.ip = guest->config.ip;
    text_copy(namesake.client.names[0], PLAYER_NAME_SIZE, rig_board(rig)->players[1].name);
    Guest *other = rig_join(rig, &namesake);
    require(other->scene);
    assert_int_equal(guest_slot(other), 2);

    guest_set_link(guest, link_of(100, 20, 5));
    assert_is_back(rig, guest);
    rig_destroy(rig);
}

TEST(after_the_grace_time_the_seat_is_free_and_the_client_gives_up) {
    Guest *guest;
    Rig *rig = rig_with_a_score(&guest);
    guest_set_link(guest, (LinkFaults){.down = true});
    assert_told(rig, guest, GOODBYE_OTHER, "connection to the server was lost");
    rig_run(rig, 10 * SECOND);
    assert_false(rig_board(rig)->players[1].present);
    rig_destroy(rig);
}

TEST(a_client_rejoins_a_restarted_server_but_not_one_with_another_key) {
    RigConfig config = encrypted_config();
    Rig *rig = rig_create(&config);
    Guest *guest = join(rig);
    rig_run(rig, 5 * SECOND);
    rig_restart_host(rig);
    assert_true(rig_run_until(rig, guest, CLIENT_RECONNECTING, 4 * SECOND));
    assert_true(rig_run_until(rig, guest, CLIENT_PLAYING, 4 * SECOND));
    assert_between(rig_measure(rig, 2 * SECOND).snapshots_per_s, 29, 31);

    identity_generate(&rig->identity);
    rig_restart_host(rig);
    assert_told(rig, guest, GOODBYE_OTHER, "another key");
    assert_int_equal(host_info(rig->host).players, 0);
    rig_destroy(rig);
}

TEST(a_connection_that_never_says_hello_expires_and_the_server_sleeps_again) {
    RigConfig config = encrypted_config();
    Rig *rig = rig_create(&config);
    assert_int_equal(host_next_update(rig->host), NEVER);
    ByHand hand = by_hand_connect(rig);
    assert_false(by_hand_await(&hand, MESSAGE_WELCOME, &(Message){0}));
    assert_true(hand.disconnected);
    assert_between(rig->now, 0, 10 * SECOND);
    rig_run(rig, 5 * SECOND);
    assert_int_equal(host_next_update(rig->host), NEVER);
    assert_int_equal(host_stats(rig->host).ticks, 0);
    by_hand_close(&hand);
    rig_destroy(rig);
}

TEST(the_last_seat_of_a_full_server_can_be_taken_under_loss) {
    RigConfig config = encrypted_config();
    config.maps[0] = "colosseum";
    config.host.max_players = config.host.bots = MATCH_MAX_PLAYERS;
    config.host.bot_level = BOT_EASY;
    Rig *rig = rig_create(&config);
    audit_attach(rig);
    join(rig);
    GuestConfig latecomer = guest_default_config();
    latecomer.link = link_of(100, 20, 20);
    latecomer.watcher = audit_frame;
    Micros began = rig->now;
    Guest *guest = rig_join(rig, &latecomer);
    require(guest->scene);
    assert_between(rig->now - began, 0, 8 * SECOND);
    assert_between(rig_measure(rig, 3 * SECOND).fewest_snapshots_per_s, 15, 30);
    for (int32_t slot = 0; slot < MATCH_MAX_PLAYERS; slot++)
        assert_string_equal(guest->scene->board->players[slot].name,
                            rig_board(rig)->players[slot].name);
    assert_true(audit_detach(rig) > 45);
    guest->config.watcher = NULL;

    guest_set_link(guest, link_of(0, 0, 0));
    for (int spectating = 1; spectating >= 0; spectating--) {
        client_set_spectating(guest->client, 0, spectating);
        rig_run(rig, SECOND / 2);
        assert_int_equal(host_info(rig->host).spectators, spectating);
        assert_int_equal(host_info(rig->host).bots, MATCH_MAX_PLAYERS - 2 + spectating);
    }
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_server_says_so_and_still_takes_spectators),
        cmocka_unit_test(one_address_gets_only_so_many_seats_but_loopback_gets_all),
        cmocka_unit_test(wrong_passwords_are_refused_and_slowed_for_their_address_alone),
        cmocka_unit_test(the_password_travels_only_inside_the_encryption),
        cmocka_unit_test(nothing_is_said_until_the_key_is_trusted_however_long_that_takes),
        cmocka_unit_test(a_ban_a_kick_and_a_shutdown_arrive_as_sentences_even_under_loss),
        cmocka_unit_test(a_token_opens_no_way_round_a_ban),
        cmocka_unit_test(the_newest_shared_version_is_chosen_or_the_mismatch_is_explained),
        cmocka_unit_test(a_server_that_does_not_answer_is_reported_within_seconds),
        cmocka_unit_test(a_client_whose_address_changes_gets_its_seat_and_score_back),
        cmocka_unit_test(a_seat_is_kept_through_an_outage_from_a_namesake_at_the_same_address),
        cmocka_unit_test(after_the_grace_time_the_seat_is_free_and_the_client_gives_up),
        cmocka_unit_test(a_client_rejoins_a_restarted_server_but_not_one_with_another_key),
        cmocka_unit_test(a_connection_that_never_says_hello_expires_and_the_server_sleeps_again),
        cmocka_unit_test(the_last_seat_of_a_full_server_can_be_taken_under_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
