/* Large maps over slow links: sharing the uplink, compression, and going on after a break. */
#include "base/deflate/deflate.h"
#include "host/state.h"
#include "netcode/big_maps.h"
#include "netcode/by_hand.h"
#include "netcode/state.h"
#include "support/check.h"

#include <math.h>

static char *big, *other_big;

static int make_maps(void **state) {
    (void)state;
    big = noisy_map(1, 512, 256);
    other_big = noisy_map(2, 512, 256);
    return 0;
}

static int free_maps(void **state) {
    (void)state;
    free(big);
    free(other_big);
    return 0;
}

static Rig *serving(const char *map) {
    RigConfig config = rig_default_config();
    config.maps[0] = map;
    config.encrypted = true;
    return rig_create(&config);
}

static void change_map(Rig *rig, const char *map) {
    Stage stage = rig_load_map(map, &rig->config.host.tuning);
    require(host_restart(rig->host, &stage, &(Error){0}));
    stage_free(&stage);
}

static BottleneckLimits narrow(int64_t kbit_per_s, int32_t queue_ms) {
    return (BottleneckLimits){kbit_per_s * 1000, queue_ms * MILLISECOND};
}

static GuestConfig without_inflater(void) {
    GuestConfig config = guest_default_config();
    config.client.inflate = NULL;
    config.link = link_of(40, 0, 0);
    return config;
}

static Guest *add_slow_guest(Rig *rig, GuestConfig config, int64_t kbit_per_s) {
    Guest *guest = rig_add_guest(rig, &config);
    simulated_set_bottlenecks(guest->link, (BottleneckLimits){0}, narrow(kbit_per_s, 2000));
    return guest;
}

static double plain_size(const Rig *rig) {
    return (double)rig->host->live.assets.size;
}

static double bytes_sent(const Rig *rig) {
    return (double)host_stats(rig->host).net.bytes_sent;
}

static bool plays_this_match(const Rig *rig, const Guest *guest) {
    return guest->client->download.state == DOWNLOAD_IN_PLAY &&
           memcmp(guest->client->confirmed.assets.hash, rig->host->live.assets.hash,
                  STAGE_HASH_SIZE) == 0;
}

static bool run_until_playing(Rig *rig, const Guest *guest, Micros limit) {
    for (Micros end = rig->now + limit; !plays_this_match(rig, guest) && rig->now < end;)
        rig_run(rig, 20 * MILLISECOND);
    return plays_this_match(rig, guest);
}

static void run_to_share(Rig *rig, const Guest *guest, float share) {
    for (Micros limit = rig->now + 60 * SECOND; guest->client->download.state != DOWNLOAD_RUNNING ||
                                                client_download_share(guest->client) < share;) {
        require(rig->now < limit);
        rig_run(rig, 20 * MILLISECOND);
    }
}

static void run_to_offer(Rig *rig, const Guest *guest) {
    for (Micros limit = rig->now + 10 * SECOND;
         memcmp(guest->client->download.offer.hash, rig->host->live.assets.hash, STAGE_HASH_SIZE) !=
         0;) {
        require(rig->now < limit);
        rig_run(rig, 10 * MILLISECOND);
    }
}

/* Two play while twelve fetch the map, all through one uplink of 1 Mbit/s. */
static void crowd_the_uplink(int32_t queue_ms) {
    enum { PLAYERS = 2, NEWCOMERS = 12 };
    Rig *rig = serving(big);
    /* No tick is held during a download anyway. This fixes the tick at which the newcomers start,
     * on which the fairness and the worst round trip depend a good deal. */
    rig->wakes_every_tick = true;
    GuestConfig config = without_inflater();
    for (int i = 0; i < PLAYERS; i++) rig_join(rig, &config);
    simulated_set_bottlenecks(rig->server_link, narrow(1000, queue_ms), (BottleneckLimits){0});
    for (int i = 0; i < NEWCOMERS; i++) {
        config.link = link_of(20 + 10 * i, 2, 0);
        rig_add_guest(rig, &config);
    }
    Micros began = rig->now, worst_round_trip = 0;
    double before = bytes_sent(rig);
    const ClientStats *player = client_stats(rig->guests[0].client);
    client_reset_stats(rig->guests[0].client);
    float least = 0, most = 0;
    while (most < 1) {
        require(rig->now < began + 60 * SECOND);
        rig_run(rig, 100 * MILLISECOND);
        if (player->round_trip > worst_round_trip) worst_round_trip = player->round_trip;
        least = 1;
        for (int i = PLAYERS; i < PLAYERS + NEWCOMERS; i++) {
            least = fminf(least, client_download_share(rig->guests[i].client));
            most = fmaxf(most, client_download_share(rig->guests[i].client));
        }
    }
    double loss = 100.0 * (double)player->snapshots_lost /
                  (double)(player->snapshots + player->snapshots_lost);
    for (int i = 0; i < PLAYERS + NEWCOMERS; i++) {
        assert_true(run_until_playing(rig, &rig->guests[i], 30 * SECOND));
        assert_int_equal(client_stats(rig->guests[i].client)->reconnects, 0);
    }
    double needed = NEWCOMERS * plain_size(rig), sent = (bytes_sent(rig) - before) / needed;
    double slowness = (double)(rig->now - began) / SECOND / (needed * 8 / 1e6);
    print_message(
        "queue %d ms: %.2f times the bytes, %.2f times the time, slowest at %.0f%%; in play "
        "%.1f%% lost, %d ms at worst\n",
        queue_ms, sent, slowness, 100 * (double)least, loss, (int)(worst_round_trip / MILLISECOND));
    assert_between(sent, 1, 1.3);
    assert_between(slowness, 1, 2.4);
    assert_between(least, 0.33, 1);
    assert_between(loss, 0, 1);
    assert_between(worst_round_trip, 0, 120 * MILLISECOND);
    rig_destroy(rig);
}

TEST(downloads_share_a_narrow_uplink_and_leave_room_for_snapshots) {
    crowd_the_uplink(20);
    crowd_the_uplink(100);
    crowd_the_uplink(2000);
}

/* The download goes first in each tick's burst, so it is the snapshots that a short queue drops. */
TEST(one_download_gives_way_to_players_who_lose_snapshots) {
    char *huge = noisy_map(3, 1024, 1000);
    Rig *rig = serving(huge);
    GuestConfig config = guest_default_config();
    for (int i = 0; i < 7; i++) rig_join(rig, &config);
    guest_leave(&rig->guests[0]);
    rig_run(rig, SECOND);
    guest_remove(&rig->guests[0]);
    simulated_set_bottlenecks(rig->server_link, narrow(512, 15), (BottleneckLimits){0});
    config = without_inflater();
    Guest *newcomer = rig_add_guest(rig, &config);
    Figures figures = rig_measure(rig, 15 * SECOND);
    assert_between(figures.snapshot_loss_percent, 0, 4.5);
    assert_between(client_download_share(newcomer->client), 0.25, 0.99);
    rig_destroy(rig);
    free(huge);
}

TEST(a_slow_or_lossy_download_holds_up_no_other) {
    Rig *rig = serving(big);
    Guest *slow = add_slow_guest(rig, without_inflater(), 64);
    GuestConfig config = without_inflater();
    config.link = link_of(100, 20, 15);
    Guest *lossy = rig_add_guest(rig, &config);
    rig_run(rig, 3 * SECOND);
    config = without_inflater();
    assert_true(run_until_playing(rig, rig_add_guest(rig, &config), 2 * SECOND));
    assert_true(run_until_playing(rig, slow, 20 * SECOND));
    assert_true(run_until_playing(rig, lossy, 20 * SECOND));
    rig_destroy(rig);
}

TEST(a_download_speeds_up_when_its_link_does) {
    char *huge = noisy_map(3, 1024, 1000);
    Rig *rig = serving(huge);
    Guest *guest = add_slow_guest(rig, without_inflater(), 16);
    rig_run(rig, 30 * SECOND);
    simulated_set_bottlenecks(guest->link, (BottleneckLimits){0}, (BottleneckLimits){0});
    assert_true(run_until_playing(rig, guest, 13 * SECOND));
    rig_destroy(rig);
    free(huge);
}

TEST(hosts_behind_one_uplink_count_each_others_downloads) {
    DownloadShare share = {0};
    RigConfig config = rig_default_config();
    config.maps[0] = big;
    config.hooks.download_share = &share;
    Rig *crowded = rig_create(&config), *rig = rig_create(&config);
    for (int i = 0; i < 15; i++) add_slow_guest(crowded, without_inflater(), 64);
    rig_run(crowded, SECOND);
    Guest *guest = add_slow_guest(rig, without_inflater(), 10000);
    rig_run(rig, SECOND);
    assert_int_equal(share.downloads, 16);
    assert_between(client_download_share(guest->client), 0.01, 0.25);
    rig_destroy(crowded);
    assert_true(run_until_playing(rig, guest, 5 * SECOND));
    assert_int_equal(share.downloads, 0);
    rig_destroy(rig);
}

typedef enum { NEW_MATCH, NEW_TUNING, OTHER_MAP_AND_BACK, RECONNECT, BREAK_COUNT } Break;

static void interrupt(Rig *rig, Guest *guest, Break kind, int32_t count) {
    if (kind == RECONNECT) {
        simulated_change_address(guest->link, IPV4(10, 2, 0, (uint8_t)count));
        require(rig_run_until(rig, guest, CLIENT_RECONNECTING, 15 * SECOND));
        return;
    }
    HostConfig config = rig->config.host;
    if (kind == NEW_TUNING) config.tuning.gravity++;
    rig_reconfigure(rig, &config);
    if (kind == OTHER_MAP_AND_BACK) {
        change_map(rig, other_big);
        rig_run(rig, 300 * MILLISECOND);
    }
    change_map(rig, big);
}

/* The reconnects are over 30 s apart from first to last, which is all the patience that one has. */
TEST(a_download_goes_on_where_it_was_after_any_break) {
    for (int run = 0; run < 2 * BREAK_COUNT; run++) {
        Rig *rig = serving(big);
        GuestConfig config = without_inflater();
        if (run % 2) config.client.inflate = inflate_at_once;
        Guest *guest = add_slow_guest(rig, config, 64);
        for (int32_t count = 1; count <= 5; count++) {
            run_to_share(rig, guest, 0.15F * (float)count);
            interrupt(rig, guest, (Break)(run / 2), count);
            run_to_offer(rig, guest);
            assert_between(client_download_share(guest->client), 0.15 * count - 0.02, 1);
        }
        assert_true(run_until_playing(rig, guest, 15 * SECOND));
        /* To start over each time would take 3.25 times the map, and more with the headers. */
        double received = (double)transport_stats(guest->link).bytes_received / plain_size(rig);
        assert_between(received, 0.4, run % 2 ? 1.3 : 2.5);
        rig_destroy(rig);
    }
}

TEST(a_map_that_was_played_before_is_not_fetched_again) {
    Rig *rig = serving(big);
    GuestConfig config = guest_default_config();
    Guest *guest = rig_join(rig, &config);
    change_map(rig, "ring");
    require(run_until_playing(rig, guest, SECOND));
    double before = bytes_sent(rig);
    interrupt(rig, guest, NEW_TUNING, 0);
    assert_true(run_until_playing(rig, guest, SECOND));
    assert_between(bytes_sent(rig) - before, 0, 2000);
    rig_destroy(rig);
}

static size_t deflated_bytes, deflated_in_update;

static size_t counting_deflate(const uint8_t *slice, size_t size, bool is_last, uint8_t *out,
                               size_t capacity) {
    deflated_bytes += size;
    deflated_in_update += size;
    return deflate_slice(slice, size, is_last, out, capacity);
}

static void check_deflated_in_update(Rig *rig) {
    (void)rig;
    assert_in_range(deflated_in_update, 0, DEFLATE_SLICE_SIZE);
    deflated_in_update = 0;
}

TEST(a_map_is_deflated_once_and_a_slice_at_a_time) {
    RigConfig config = rig_default_config();
    config.maps[0] = big;
    config.hooks.deflate = counting_deflate;
    Rig *rig = rig_create(&config);
    rig->after_host_update = check_deflated_in_update;
    GuestConfig guest = without_inflater();
    rig_join(rig, &guest);
    assert_int_equal(deflated_bytes, 0);
    guest = guest_default_config();
    for (int i = 0; i < 3; i++) {
        Guest *joined = rig_join(rig, &guest);
        assert_between((double)client_stats(joined->client)->bytes_down / plain_size(rig), 0.3,
                       0.55);
        interrupt(rig, joined, NEW_TUNING, 0);
    }
    assert_int_equal(deflated_bytes,
                     rig->host->live.assets.size - rig->host->live.assets.head_size);
    rig_destroy(rig);
}

static InflateResult inflate_in_the_background(const InflateJob *job) {
    static int32_t calls;
    calls = job->is_repeat ? calls + 1 : 0;
    return calls < 20 ? INFLATE_PENDING : inflate_at_once(job);
}

TEST(an_inflater_may_take_its_time) {
    Rig *rig = serving(big);
    GuestConfig config = guest_default_config();
    config.client.inflate = inflate_in_the_background;
    assert_true(run_until_playing(rig, rig_add_guest(rig, &config), 5 * SECOND));
    rig_destroy(rig);
}

TEST(held_bytes_that_do_not_fit_the_rest_are_fetched_again) {
    for (int server_deflates = 0; server_deflates < 2; server_deflates++) {
        Rig *rig = serving(big);
        Guest *guest = add_slow_guest(rig, guest_default_config(), 256);
        run_to_share(rig, guest, 0.5F);
        guest->client->download.tiles->bytes[1000] ^= 0x55;
        if (!server_deflates) rig->config.hooks.deflate = NULL;
        rig_restart_host(rig);
        assert_true(run_until_playing(rig, guest, 30 * SECOND));
        rig_destroy(rig);
    }
}

TEST(the_idle_clock_starts_with_the_first_snapshot) {
    RigConfig config = rig_default_config();
    config.maps[0] = big;
    config.host.bots = 2;
    config.host.rules.idle_s = 5;
    Rig *rig = rig_create(&config);
    Guest *guest = add_slow_guest(rig, without_inflater(), 64);
    require(run_until_playing(rig, guest, 30 * SECOND));
    require(rig->now > 10 * SECOND);
    rig_run(rig, 4 * SECOND);
    assert_int_equal(rig_board(rig)->players[guest_slot(guest)].role, ROLE_PLAYING);
    rig_run(rig, 2 * SECOND);
    assert_int_equal(rig_board(rig)->players[guest_slot(guest)].role, ROLE_SPECTATOR);
    rig_destroy(rig);
}

static Rig *at_120_ticks(const char *map) {
    RigConfig config = rig_default_config();
    config.maps[0] = map;
    config.host.tuning.tick_rate = 120;
    return rig_create(&config);
}

TEST(play_begins_after_a_download_of_more_ticks_than_a_snapshot_can_count) {
    char *huge = noisy_map(3, 1024, 768);
    Rig *rig = at_120_ticks(huge);
    Guest *guest = add_slow_guest(rig, without_inflater(), 16);
    assert_true(run_until_playing(rig, guest, 530 * SECOND));
    assert_true(rig_world(rig)->tick > INT16_MAX);
    rig_run(rig, SECOND);
    Tick shown = snapshots_newest(&guest->client->receiver.snapshots)->frame.tick;
    assert_in_range(tick_diff(rig_world(rig)->tick, shown), 0, 120);
    assert_int_equal(client_stats(guest->client)->reconnects, 0);
    rig_destroy(rig);
    free(huge);
}

static ByHand want_as_version_1(Rig *rig, Message *offer) {
    ByHand hand = by_hand_connect(rig);
    Message hello = by_hand_hello("Old");
    hello.hello.protocol_max = 1;
    by_hand_send(&hand, &hello);
    require(by_hand_await(&hand, MESSAGE_STAGE_OFFER, offer));
    by_hand_send(&hand, &(Message){MESSAGE_STAGE_WANTED, .answer.serial = offer->offer.serial});
    by_hand_idle(&hand, 100 * MILLISECOND);
    return hand;
}

TEST(a_version_1_download_goes_on_through_a_new_match_and_is_redated_if_it_was_long) {
    Rig *rig = at_120_ticks(big);
    Message offer, second;
    ByHand hand = want_as_version_1(rig, &offer);
    Connection *connection = rig->host->seating.couches[0].connection;
    change_map(rig, big);
    assert_int_equal(connection->state, CONNECTION_LOADING);

    connection->offer.tick -= INT16_MAX; /* as if the download had taken that long */
    by_hand_send(&hand, &(Message){MESSAGE_STAGE_READY, .answer.serial = offer.offer.serial});
    by_hand_idle(&hand, SECOND);
    assert_int_equal(connection->state, CONNECTION_REDATING);
    by_hand_send_inputs(&hand, (InputPacket){.count = 1});
    require(by_hand_await(&hand, MESSAGE_STAGE_OFFER, &second));
    assert_memory_equal(second.offer.hash, offer.offer.hash, STAGE_HASH_SIZE);
    assert_in_range(tick_diff(rig_world(rig)->tick, second.offer.tick), 0, 10);
    by_hand_close(&hand);
    rig_destroy(rig);
}

TEST(answers_to_offers_are_no_flood_but_those_that_nobody_asked_for_are) {
    Rig *rig = serving("ring");
    GuestConfig config = guest_default_config();
    Guest *guest = rig_join(rig, &config);
    for (int i = 0; i < 600; i++) {
        change_map(rig, i % 2 ? "ring" : "ice");
        rig_run(rig, 20 * MILLISECOND);
    }
    assert_true(run_until_playing(rig, guest, SECOND));
    assert_int_equal(client_stats(guest->client)->reconnects, 0);

    ByHand hand = by_hand_join(rig, "Eager");
    for (int i = 0; i < 120; i++) by_hand_send(&hand, &(Message){.type = MESSAGE_STAGE_READY});
    Message goodbye;
    require(by_hand_await(&hand, MESSAGE_GOODBYE, &goodbye));
    assert_int_equal(goodbye.goodbye.reason, GOODBYE_MISBEHAVED);
    by_hand_close(&hand);
    rig_destroy(rig);
}

TEST(a_path_that_takes_only_small_datagrams_carries_a_map_and_a_crowd) {
    RigConfig config = rig_default_config();
    config.maps[0] = big;
    config.encrypted = true;
    config.host.bots = config.host.max_players = 128;
    Rig *rig = rig_create(&config);
    GuestConfig guest = guest_default_config();
    guest.link.max_datagram = 548;
    assert_true(run_until_playing(rig, rig_add_guest(rig, &guest), 3 * SECOND));
    assert_between(rig_measure(rig, SECOND).snapshots_per_s, 29, 31);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(downloads_share_a_narrow_uplink_and_leave_room_for_snapshots),
        cmocka_unit_test(one_download_gives_way_to_players_who_lose_snapshots),
        cmocka_unit_test(a_slow_or_lossy_download_holds_up_no_other),
        cmocka_unit_test(a_download_speeds_up_when_its_link_does),
        cmocka_unit_test(hosts_behind_one_uplink_count_each_others_downloads),
        cmocka_unit_test(a_download_goes_on_where_it_was_after_any_break),
        cmocka_unit_test(a_map_that_was_played_before_is_not_fetched_again),
        cmocka_unit_test(a_map_is_deflated_once_and_a_slice_at_a_time),
        cmocka_unit_test(an_inflater_may_take_its_time),
        cmocka_unit_test(held_bytes_that_do_not_fit_the_rest_are_fetched_again),
        cmocka_unit_test(the_idle_clock_starts_with_the_first_snapshot),
        cmocka_unit_test(play_begins_after_a_download_of_more_ticks_than_a_snapshot_can_count),
        cmocka_unit_test(
            a_version_1_download_goes_on_through_a_new_match_and_is_redated_if_it_was_long),
        cmocka_unit_test(answers_to_offers_are_no_flood_but_those_that_nobody_asked_for_are),
        cmocka_unit_test(a_path_that_takes_only_small_datagrams_carries_a_map_and_a_crowd),
    };
    return cmocka_run_group_tests(tests, make_maps, free_maps);
}
