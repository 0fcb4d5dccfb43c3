/* A client against a server that is faulty, hostile or of a later version. */
#include "base/deflate/deflate.h"
#include "base/scratch.h"
#include "netcode/recording.h"
#include "netcode/rig.h"
#include "netcode/stages.h"
#include "support/check.h"
#include "wire/match_assets.h"
#include "wire/packet.h"

#define STEP (10 * MILLISECOND)

/* A server that sends whatever a test likes, and its one client. */
typedef struct {
    SimulatedNetwork *network;
    Transport *server, *link;
    PeerId peer;
    Client *client;
    MatchAssets assets;
    Micros now;
    uint32_t protocol;
    int32_t notices, chat_packets;
    char last_notice[CHAT_TEXT_SIZE];
} Stand;

static void run(Stand *stand, Micros duration) {
    for (Micros end = stand->now + duration; stand->now < end;) {
        simulated_network_set_time(stand->network, stand->now += STEP);
        for (TransportEvent event; transport_poll(stand->server, stand->now, &event);) {
            if (event.kind == TRANSPORT_CONNECTED) stand->peer = event.peer;
            stand->chat_packets += event.kind == TRANSPORT_RECEIVED &&
                                   event.channel == CHANNEL_RELIABLE &&
                                   event.data[1] == MESSAGE_SAY;
        }
        transport_flush(stand->server, stand->now);
        client_update(stand->client, stand->now);
        client_trust_server(stand->client);
        client_scene(stand->client, stand->now);
        for (Cue cue; client_next_cue(stand->client, &cue);) {
            if (cue.kind != CUE_CHAT) continue;
            stand->notices++;
            memcpy(stand->last_notice, cue.text, sizeof cue.text);
        }
    }
}

static void send_bytes(Stand *stand, Channel channel, const uint8_t *bytes, size_t size) {
    require(transport_send(stand->server, stand->peer, channel, bytes, size));
    run(stand, 3 * STEP);
}

static void tell(Stand *stand, const Message *message) {
    EncodedMessage encoded;
    message_encode(&encoded, message, stand->protocol);
    send_bytes(stand, CHANNEL_RELIABLE, encoded.bytes, encoded.size);
}

static void welcome(Stand *stand, uint32_t rules_version) {
    Welcome fields = {.protocol = stand->protocol, .rules_version = rules_version};
    tell(stand, &(Message){.type = MESSAGE_WELCOME, .welcome = fields});
}

static Stand welcomed(Recorder *recorder) {
    Stand stand = {.network = simulated_network_create(1), .protocol = PROTOCOL_MAX};
    stand.server = simulated_server_create(stand.network, RIG_SERVER);
    stand.link = simulated_client_create(stand.network, IPV4(10, 0, 0, 2));
    ClientConfig config = guest_default_config().client;
    config.replays = recorder_sink(recorder);
    stand.client = client_create(&config, stand.link, 0);

    Tuning tuning = tuning_default();
    Stage stage = rig_load_map(CORRIDOR, &tuning);
    require(match_assets_from_stage(&stand.assets, &stage, &tuning, (Cadence){2, .fall = 4},
                                    &(Error){0}));
    stage_free(&stage);
    run(&stand, SECOND / 2);
    welcome(&stand, RULES_VERSION);
    return stand;
}

static void take_down(Stand *stand) {
    client_destroy(stand->client);
    transport_destroy(stand->link);
    transport_destroy(stand->server);
    simulated_network_destroy(stand->network);
    match_assets_free(&stand->assets);
}

static void send_assets(Stand *stand) {
    const MatchAssets *assets = &stand->assets;
    Message offer = {.type = MESSAGE_STAGE_OFFER, .offer.size = (int32_t)assets->size};
    memcpy(offer.offer.hash, assets->hash, STAGE_HASH_SIZE);
    tell(stand, &offer);
    enum { PIECE = 100 };
    for (size_t at = 0; at < assets->size; at += PIECE) {
        size_t size = assets->size - at < PIECE ? assets->size - at : PIECE;
        tell(stand,
             &(Message){.type = MESSAGE_STAGE_PIECE, .piece = {assets->bytes + at, .size = size}});
    }
}

typedef enum { WHOLE, CUT_SHORT, WITH_MORE } Shape;

static void send_snapshot(Stand *stand, Tick tick, Shape shape) {
    static const Frame FRAME = {.present = {{1}}, .looks = {{.x = 200, .y = 100}}};
    uint8_t bytes[64];
    memset(bytes, 0xFF, sizeof bytes);
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), PROTOCOL_MAX);
    snapshot_header_code(&stream, &(SnapshotHeader){.tick = tick}, 0);
    frame_write(&stream, &FRAME, NULL, 0, stand->assets.cadence);
    size_t size = shape == WITH_MORE ? sizeof bytes : stream_size(&stream);
    send_bytes(stand, CHANNEL_UNRELIABLE, bytes, shape == CUT_SHORT ? size - 2 : size);
}

TEST(a_map_that_does_not_match_its_hash_ends_the_visit_with_a_sentence) {
    Stand stand = welcomed(NULL);
    stand.assets.hash[0] ^= 1;
    send_assets(&stand);
    assert_int_equal(client_state(stand.client), CLIENT_CLOSED);
    assert_contains(client_failure(stand.client)->sentence, "does not match its hash");
    take_down(&stand);
}

TEST(damaged_snapshots_start_neither_the_game_nor_a_recording) {
    Recorder *recorder = recorder_create(*state, UINT32_MAX, &(Error){0});
    require(recorder);
    Stand stand = welcomed(recorder);
    send_assets(&stand);
    for (Tick tick = 2; tick <= 10; tick += 2) send_snapshot(&stand, tick, CUT_SHORT);
    assert_int_equal(client_stats(stand.client)->malformed, 5);
    assert_int_not_equal(client_state(stand.client), CLIENT_PLAYING);

    send_snapshot(&stand, 12, WHOLE);
    assert_int_equal(client_state(stand.client), CLIENT_PLAYING);
    take_down(&stand);
    recorder_destroy(recorder);
    assert_int_equal(recordings_in(*state).count, 1);
}

TEST(a_snapshot_of_the_match_before_is_ignored) {
    Stand stand = welcomed(NULL);
    send_assets(&stand);
    send_snapshot(&stand, 0, WHOLE); /* the offer's own tick */
    assert_null(client_scene(stand.client, stand.now));
    take_down(&stand);
}

TEST(what_a_later_server_adds_is_skipped) {
    Stand stand = welcomed(NULL);
    send_bytes(&stand, CHANNEL_RELIABLE, (uint8_t[]){2, 63, 9, 3, 95, 1, 2}, 7);
    send_assets(&stand);
    send_bytes(&stand, CHANNEL_UNRELIABLE, (uint8_t[]){200, 1, 2}, 3);
    send_snapshot(&stand, 2, WITH_MORE);
    const Scene *scene = client_scene(stand.client, stand.now);
    require(scene);
    assert_between(scene->figures[0].x, 100, 100);
    assert_int_equal(client_stats(stand.client)->malformed, 0);
    take_down(&stand);
}

TEST(a_server_that_comes_back_with_other_rules_is_announced_once) {
    Stand stand = welcomed(NULL);
    for (int i = 0; i < 2; i++) {
        transport_disconnect(stand.server, stand.peer);
        run(&stand, SECOND);
        welcome(&stand, RULES_VERSION + 1);
        assert_int_equal(client_stats(stand.client)->reconnects, i + 1);
        assert_int_equal(stand.notices, 1);
    }
    take_down(&stand);
}

TEST(deflated_tiles_that_give_more_or_less_than_was_offered_end_the_visit) {
    static const uint8_t ZEROS[DEFLATE_SLICE_SIZE];
    for (size_t size = 999; size <= sizeof ZEROS; size *= 16) {
        Stand stand = welcomed(NULL);
        tell(&stand, &(Message){.type = MESSAGE_STAGE_OFFER, .offer.size = 1000});
        uint8_t bytes[STAGE_PIECE_SIZE];
        size_t deflated = deflate_slice(ZEROS, size, true, bytes, sizeof bytes);
        tell(&stand, &(Message){.type = MESSAGE_STAGE_DEFLATED, .piece = {bytes, deflated, 100}});
        assert_int_equal(client_state(stand.client), CLIENT_CLOSED);
        assert_contains(client_failure(stand.client)->sentence, "cannot be decompressed");
        take_down(&stand);
    }
}

static void come_back_as_version_1(Stand *stand) {
    transport_disconnect(stand->server, stand->peer);
    simulated_set_faults(stand->link, (LinkFaults){0}, (LinkFaults){0});
    run(stand, SECOND);
    stand->protocol = 1;
    welcome(stand, RULES_VERSION);
}

TEST(chat_that_a_version_1_server_may_have_missed_is_shown_and_not_repeated) {
    Stand stand = welcomed(NULL);
    come_back_as_version_1(&stand);
    client_say(stand.client, 0, "arrives");
    run(&stand, SECOND);
    simulated_set_faults(stand.link, (LinkFaults){.down = true}, (LinkFaults){0});
    client_say(stand.client, 0, "vanishes");
    run(&stand, 4 * STEP);
    come_back_as_version_1(&stand);
    assert_int_equal(stand.chat_packets, 1);
    assert_int_equal(stand.notices, 1);
    assert_string_equal(stand.last_notice, "Perhaps not sent: vanishes");
    take_down(&stand);
}

TEST(a_link_that_carries_nothing_but_welcomes_is_given_up) {
    Stand stand = welcomed(NULL);
    for (int i = 0; i < 30 && client_state(stand.client) != CLIENT_CLOSED; i++) {
        transport_disconnect(stand.server, stand.peer);
        run(&stand, SECOND);
        if (client_state(stand.client) != CLIENT_CLOSED) welcome(&stand, RULES_VERSION);
    }
    assert_int_equal(client_state(stand.client), CLIENT_CLOSED);
    take_down(&stand);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_that_does_not_match_its_hash_ends_the_visit_with_a_sentence),
        SCRATCH_TEST(damaged_snapshots_start_neither_the_game_nor_a_recording),
        cmocka_unit_test(a_snapshot_of_the_match_before_is_ignored),
        cmocka_unit_test(what_a_later_server_adds_is_skipped),
        cmocka_unit_test(a_server_that_comes_back_with_other_rules_is_announced_once),
        cmocka_unit_test(deflated_tiles_that_give_more_or_less_than_was_offered_end_the_visit),
        cmocka_unit_test(chat_that_a_version_1_server_may_have_missed_is_shown_and_not_repeated),
        cmocka_unit_test(a_link_that_carries_nothing_but_welcomes_is_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
