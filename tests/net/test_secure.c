#include "net/rig.h"
#include "net/secure/secure.h"
#include "net/secure/session.h"
#include "net/transport_limits.h"

/* Made by another implementation of Noise (dissononce 0.34.3) from the keys of counting_key. */
#define REQUEST "8f40c5adb68f25624ae5b214ea767a6ec94d829d3d7b5e1ad1ba6f3e2138285f"
#define RESPONSE_START                                                                             \
    "358072d6365880d1aeea329adf9121383851ed21a28e3b75e965d0d2cd166254"                             \
    "e790b752fe2fae6e4cf9f960e31e81be1b39b4a15c24e9e58629e778a220f827"
#define RESPONSE RESPONSE_START "5c0816f6c23ae1fb54325dff2847a452e56796622febd9ff8fa9b75d4b0d0da8"
#define REQUEST_WITH_PAYLOAD REQUEST "6d6f7265"
#define RESPONSE_TO_PAYLOAD                                                                        \
    RESPONSE_START "45abae0486409365b263d3456ba6d63aba8b3acdb4e1b6f506d2b72c2fb080f2"
#define RESPONSE_WITH_PAYLOAD                                                                      \
    RESPONSE_START "5c0816f6c23ae1fb54325dff2847a452e53906b2cbd68c58205e686291eb9ededf92c633"

enum { CLIENT_EPHEMERAL = 0, SERVER_EPHEMERAL = 32, SERVER_STATIC = 64 };

typedef struct {
    uint8_t bytes[128];
    size_t size;
} Sealed;

static Identity counting_key(int first) {
    Identity identity;
    for (int i = 0; i < KEY_SIZE; i++) identity.secret_key[i] = (uint8_t)(first + i);
    identity_derive_public_key(&identity);
    return identity;
}

static Sealed bytes_of(const char *hex) {
    Sealed sealed;
    sealed.size = from_hex(sealed.bytes, sizeof sealed.bytes, hex);
    return sealed;
}

static Session golden_server(const char *request_hex, const char *response_hex) {
    Identity ephemeral = counting_key(SERVER_EPHEMERAL);
    Identity identity = counting_key(SERVER_STATIC);
    Sealed request = bytes_of(request_hex);
    Handshake handshake;
    Session session = {0};
    uint8_t response[NOISE_RESPONSE_SIZE];
    assert_true(noise_read_request(&handshake, SECURE_PROLOGUE, request.bytes, request.size));
    assert_true(noise_write_response(&handshake, &ephemeral, &identity, response, &session.keys));
    assert_hex(response, sizeof response, response_hex);
    return session;
}

static bool golden_client(Sealed response, Session *session) {
    Identity ephemeral = counting_key(CLIENT_EPHEMERAL);
    Handshake handshake;
    uint8_t request[NOISE_REQUEST_SIZE];
    noise_write_request(&handshake, SECURE_PROLOGUE, &ephemeral, request);
    assert_hex(request, sizeof request, REQUEST);
    PublicKey key;
    *session = (Session){0};
    if (!noise_read_response(&handshake, response.bytes, response.size, &key, &session->keys))
        return false;
    Identity server = counting_key(SERVER_STATIC);
    assert_memory_equal(&key, &server.public_key, sizeof key);
    return true;
}

static Sealed seal(Session *session, Channel channel) {
    Sealed sealed;
    sealed.size = session_seal(session, channel, (const uint8_t *)"hello", 5, sealed.bytes);
    session->sent[channel]++;
    return sealed;
}

static void assert_sealed_as(Sealed sealed, const char *hex) {
    assert_hex(sealed.bytes, sealed.size, hex);
}

TEST(bytes_match_an_independent_implementation) {
    Session server = golden_server(REQUEST, RESPONSE);
    Session client;
    assert_true(golden_client(bytes_of(RESPONSE), &client));
    assert_sealed_as(seal(&client, CHANNEL_RELIABLE), "391351ee6748bdeffa3cac1bdef3837b057f55aa95");
    assert_sealed_as(seal(&client, CHANNEL_RELIABLE), "ebf7b0fce025307cfeabb9cd2c25cfa4332fdce369");
    assert_sealed_as(seal(&server, CHANNEL_RELIABLE), "b5e21e9a14c365d0ccca1e4005f34317986df1f676");
    server.sent[CHANNEL_UNRELIABLE] = 0x10203;
    assert_sealed_as(seal(&server, CHANNEL_UNRELIABLE),
                     "0203 4b377b2b0f0af9bde018d55c7f87271ed8fcfb7678");
}

/* From vectors.txt of github.com/flynn/noise: the NX cases with the prologue "notsecret". */
#define VECTOR_REQUEST "358072d6365880d1aeea329adf9121383851ed21a28e3b75e965d0d2cd166254"
#define VECTOR_RESPONSE                                                                            \
    "64b101b1d0be5a8704bd078f9895001fc03e8e9f9522f188dd128d9846d48466"                             \
    "86b5f4e8c51a605bcb276206a6df60ae938b905adaf29a2dae4a4951bbd9ac64"                             \
    "609b51f99bea30ec0bbedbd1007843d83c9763a959b00ab5cab5ba49eafb3e2e"

static void assert_vector_traffic(const CipherKey *from_client, const CipherKey *from_server) {
    uint8_t sealed[15 + NOISE_TAG_SIZE];
    noise_seal(from_client, 0, (const uint8_t *)"yellowsubmarine", 15, sealed);
    assert_hex(sealed, sizeof sealed,
               "92613cda6ccb2936449efb8ff870b5a4536f5734a4e31056d38101230762e8");
    noise_seal(from_server, 0, (const uint8_t *)"submarineyellow", 15, sealed);
    assert_hex(sealed, sizeof sealed,
               "ed89355072429afe6c3442ba7af66f6647499291bab58d40f6a392e79ff80a");
}

TEST(both_sides_match_a_published_test_vector) {
    Identity identity = counting_key(0x01);
    Identity client_ephemeral = counting_key(0x20);
    Identity server_ephemeral = counting_key(0x41);
    Handshake client, server;
    uint8_t request[NOISE_REQUEST_SIZE], response[NOISE_RESPONSE_SIZE];
    SessionKeys keys;
    noise_write_request(&client, "notsecret", &client_ephemeral, request);
    assert_hex(request, sizeof request, VECTOR_REQUEST);
    require(noise_read_request(&server, "notsecret", request, sizeof request));
    require(noise_write_response(&server, &server_ephemeral, &identity, response, &keys));
    assert_hex(response, sizeof response, VECTOR_RESPONSE);
    assert_vector_traffic(&keys.receiving, &keys.sending);
    require(noise_read_response(&client, response, sizeof response, &(PublicKey){0}, &keys));
    assert_vector_traffic(&keys.sending, &keys.receiving);
}

TEST(handshake_payloads_of_later_versions_are_accepted) {
    golden_server(REQUEST_WITH_PAYLOAD, RESPONSE_TO_PAYLOAD);
    assert_true(golden_client(bytes_of(RESPONSE_WITH_PAYLOAD), &(Session){0}));
}

TEST(a_changed_or_short_response_fails) {
    for (size_t at = 0; at < NOISE_RESPONSE_SIZE; at++) {
        Sealed response = bytes_of(RESPONSE);
        response.bytes[at] ^= 0x80;
        assert_false(golden_client(response, &(Session){0}));
        response = bytes_of(RESPONSE);
        response.size = at;
        assert_false(golden_client(response, &(Session){0}));
    }
}

#define ACCEPTED REJECT_COUNT

static Reject receive(Session *session, Sealed sealed) {
    uint8_t plain[sizeof sealed.bytes];
    Reject why = ACCEPTED;
    if (session_open(session, CHANNEL_UNRELIABLE, sealed.bytes, sealed.size, plain, &why) > 0)
        assert_memory_equal(plain, "hello", 5);
    return why;
}

static Sealed numbered(uint64_t counter) {
    return seal(&(Session){.sent[CHANNEL_UNRELIABLE] = counter}, CHANNEL_UNRELIABLE);
}

TEST(each_unreliable_message_opens_once_in_any_order_across_wraps) {
    enum { TOTAL = 140000 };
    static bool opened[TOTAL];
    Session session = {0};
    Rng rng = {1};
    for (int32_t front = 0; front < TOTAL;
         front += rng_one_in(&rng, 5000) ? 2000 : rng_between(&rng, 0, 4)) {
        int32_t counter =
            rng_between(&rng, front < REPLAY_WINDOW ? 0 : front - REPLAY_WINDOW + 1, front);
        assert_int_equal(receive(&session, numbered((uint64_t)counter)),
                         opened[counter] ? REJECT_REPLAYED : ACCEPTED);
        opened[counter] = true;
    }
    assert_int_equal(receive(&session, numbered(TOTAL + 30000)), ACCEPTED);
    assert_int_equal(receive(&session, numbered(TOTAL + 30000 - REPLAY_WINDOW)), REJECT_REPLAYED);
    assert_int_equal(receive(&session, numbered(TOTAL + 30001 - REPLAY_WINDOW)), ACCEPTED);
    assert_int_equal(receive(&session, numbered(TOTAL + 30001 - 65536)), REJECT_FORGED);
}

/* A client of the rig's secure server that seals by hand, so that it can cheat. */
static End *join_by_hand(Rig *rig, Session *session) {
    End *client = rig_add_client_as(rig, 0, (LinkFaults){0});
    rig_run_until(rig, client->connects == 1);
    Identity ephemeral = counting_key(CLIENT_EPHEMERAL);
    Handshake handshake;
    uint8_t request[NOISE_REQUEST_SIZE];
    noise_write_request(&handshake, SECURE_PROLOGUE, &ephemeral, request);
    end_send(client, CHANNEL_UNRELIABLE, 30);
    transport_send(client->raw, client->peer, CHANNEL_RELIABLE, request, sizeof request);
    rig_run_until(rig, client->received[CHANNEL_RELIABLE] == 1);
    *session = (Session){0};
    require(noise_read_response(&handshake, client->last, client->last_size, &(PublicKey){0},
                                &session->keys));
    return client;
}

static void deliver(Rig *rig, End *client, Channel channel, Sealed sealed) {
    assert_true(transport_send(client->raw, client->peer, channel, sealed.bytes, sealed.size));
    rig_run(rig, 100 * MILLISECOND);
}

static void check_replays_and_forgeries(unsigned flags) {
    Rig *rig = rig_create(flags | RIG_SECURE, 1);
    End *server = &rig->server;
    Session session;
    End *client = join_by_hand(rig, &session);
    Sealed first = seal(&session, CHANNEL_UNRELIABLE);
    Sealed second = seal(&session, CHANNEL_UNRELIABLE);
    Sealed renumbered = first;
    renumbered.bytes[0] = 0x70;
    Sealed altered = second;
    altered.bytes[4] ^= 1;
    Sealed reflected = seal(&(Session){.keys.sending = session.keys.receiving, .sent = {0, 9}},
                            CHANNEL_UNRELIABLE);
    const Sealed attempts[] = {first,     first,          renumbered, altered,
                               reflected, bytes_of("00"), second};
    for (size_t i = 0; i < sizeof attempts / sizeof *attempts; i++)
        deliver(rig, client, CHANNEL_UNRELIABLE, attempts[i]);
    assert_int_equal(server->received[CHANNEL_UNRELIABLE], 2);
    assert_int_equal(end_rejected(server, REJECT_REPLAYED), 1);
    assert_int_equal(end_rejected(server, REJECT_FORGED), 3);
    assert_int_equal(end_rejected(server, REJECT_MALFORMED), 1);

    Sealed reliable = seal(&session, CHANNEL_RELIABLE);
    deliver(rig, client, CHANNEL_RELIABLE, reliable);
    assert_int_equal(server->drops, 0);
    deliver(rig, client, CHANNEL_RELIABLE, reliable);
    assert_int_equal(server->received[CHANNEL_RELIABLE], 1);
    assert_true(server->drops == 1 && server->reason == DROP_BROKEN);
    rig_run_until(rig, client->drops == 1);
    rig_destroy(rig);
}

TEST(replays_and_forgeries_are_rejected_and_counted) {
    check_replays_and_forgeries(0);
    check_replays_and_forgeries(RIG_UDP);
}

TEST(the_client_learns_the_servers_key) {
    Rig *rig = rig_create(RIG_SECURE, 1);
    End *client = rig_join(rig, (LinkFaults){0});
    PublicKey key = transport_peer_info(client->transport, client->peer).key;
    assert_memory_equal(&key, &rig->identity.public_key, sizeof key);
    rig_destroy(rig);
}

TEST(bad_and_unfinished_handshakes_end_unreported) {
    Rig *rig = rig_create(RIG_SECURE, 1);
    End *silent = rig_add_client_as(rig, 0, (LinkFaults){0});
    End *brief = rig_add_client_as(rig, 0, (LinkFaults){0});
    End *low_order = rig_add_client_as(rig, 0, (LinkFaults){0});
    rig_run_until(rig, low_order->connects == 1);
    deliver(rig, brief, CHANNEL_RELIABLE, bytes_of("00"));
    deliver(rig, low_order, CHANNEL_RELIABLE, (Sealed){.size = KEY_SIZE});
    assert_true(silent->drops == 0 && brief->drops == 1 && low_order->drops == 1);
    rig_run(rig, CONNECT_TIMEOUT);
    assert_int_equal(silent->drops, 1);
    End *quitter = rig_add_client_as(rig, 0, (LinkFaults){0});
    rig_run(rig, SECOND);
    transport_disconnect(quitter->transport, quitter->peer);
    rig_run(rig, SECOND);
    assert_int_equal(end_rejected(&rig->server, REJECT_HANDSHAKE), 4);
    assert_int_equal(rig->server.connects + rig->server.drops + end_open_peers(&rig->server), 0);
    rig_destroy(rig);
}

TEST(a_client_gives_up_on_a_server_that_answers_wrongly_or_never) {
    Rig *rig = rig_create(0, 1);
    End *ignored = rig_add_client_as(rig, RIG_SECURE, (LinkFaults){0});
    End *deceived = rig_add_client_as(rig, RIG_SECURE, (LinkFaults){0});
    rig_run_until(rig, rig->server.received[CHANNEL_RELIABLE] == 2);
    end_send(&rig->server, CHANNEL_UNRELIABLE, 40);
    rig_run(rig, SECOND);
    assert_int_equal(deceived->drops, 0);
    end_send(&rig->server, CHANNEL_RELIABLE, NOISE_RESPONSE_SIZE);
    rig_run(rig, CONNECT_TIMEOUT);
    assert_true(deceived->drops == 1 && deceived->reason == DROP_BROKEN);
    assert_true(ignored->drops == 1 && ignored->reason == DROP_NO_ANSWER);
    assert_int_equal(ignored->connects + deceived->connects, 0);
    rig_destroy(rig);
}

TEST(a_crowd_of_handshakes_is_spread_over_passes) {
    enum { CLIENTS = 5 * SECURE_HANDSHAKES_PER_PASS };
    Rig *rig = rig_create(RIG_SECURE, CLIENTS);
    for (int i = 0; i < CLIENTS; i++) rig_add_client(rig, (LinkFaults){0});
    rig_run_until(rig, rig->server.connects > 0);
    for (int pass = 1; pass <= 5; pass++, rig_step(rig))
        assert_int_equal(rig->server.connects, pass * SECURE_HANDSHAKES_PER_PASS);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_match_an_independent_implementation),
        cmocka_unit_test(both_sides_match_a_published_test_vector),
        cmocka_unit_test(handshake_payloads_of_later_versions_are_accepted),
        cmocka_unit_test(a_changed_or_short_response_fails),
        cmocka_unit_test(each_unreliable_message_opens_once_in_any_order_across_wraps),
        cmocka_unit_test(replays_and_forgeries_are_rejected_and_counted),
        cmocka_unit_test(the_client_learns_the_servers_key),
        cmocka_unit_test(bad_and_unfinished_handshakes_end_unreported),
        cmocka_unit_test(a_client_gives_up_on_a_server_that_answers_wrongly_or_never),
        cmocka_unit_test(a_crowd_of_handshakes_is_spread_over_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
