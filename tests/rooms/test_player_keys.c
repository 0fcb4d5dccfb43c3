/* The key that a client proves: the same for one server, and of no use to anybody who sees it. */
#include "rooms/visits.h"

static Rig *encrypted_rig(void) {
    RigConfig config = rig_default_config();
    config.encrypted = true;
    config.host.max_rooms = 1;
    return rig_create(&config);
}

static PlayerId id_on(Rig *rig, uint8_t secret, RoomPurpose purpose) {
    GuestConfig config = visitor("Ada", purpose, "");
    config.client.secret.bytes[0] = secret;
    Guest *guest = rig_join(rig, &config);
    HostPlayer player;
    require(host_player(rooms_find(rig->rooms, code_of(guest)), guest_slot(guest), &player));
    return player.person.id;
}

static Message proof_for(PeerInfo connection) {
    Message message = {.type = MESSAGE_PROOF};
    require(player_proof_make(message.proof, &(PlayerSecret){{1}}, &connection));
    return message;
}

static PeerInfo info_of(const ByHand *hand) {
    return transport_peer_info(hand->transport, hand->peer);
}

static bool gets_in_with(ByHand *hand, const Message *proof) {
    Message message = by_hand_hello("Eve");
    by_hand_send(hand, proof);
    by_hand_send(hand, &message);
    return by_hand_await(hand, MESSAGE_WELCOME, &message);
}

/* The figures come from Node's crypto module, by the steps of docs/protocol.md. */
TEST(the_id_and_the_proof_are_as_documented) {
    PlayerSecret secret;
    PeerInfo connection = {0};
    memset(&secret, 1, sizeof secret);
    memset(&connection.key, 2, sizeof connection.key);
    memset(&connection.handshake, 3, sizeof connection.handshake);
    uint8_t proof[PLAYER_PROOF_SIZE];
    PlayerId id, signature_start;
    require(player_proof_make(proof, &secret, &connection));
    require(player_proof_check(proof, &connection, &id));
    assert_string_equal(player_id_text(id).text, "b0ab78802a558489782d7048");
    memcpy(&signature_start, proof + KEY_SIZE, sizeof signature_start);
    assert_string_equal(player_id_text(signature_start).text, "0acd3a2e5bf4ede6cf8ceffb");
    connection.key.bytes[0]++;
    assert_false(player_proof_check(proof, &connection, &id));
}

TEST(a_player_has_one_id_in_all_rooms_and_another_on_each_server) {
    Rig *rig = encrypted_rig(), *other = encrypted_rig();
    PlayerId id = id_on(rig, 1, ROOM_JOIN);
    assert_true(player_id_is_same(id, id_on(rig, 1, ROOM_MAKE)));
    assert_false(player_id_is_same(id, id_on(rig, 2, ROOM_JOIN)));
    PlayerId elsewhere = id_on(other, 1, ROOM_JOIN);
    assert_true(player_id_is_set(elsewhere) && !player_id_is_same(id, elsewhere));
    assert_false(player_id_is_set(id_on(rig, 0, ROOM_JOIN)));
    rig_destroy(other);
    rig_destroy(rig);
}

TEST(a_replayed_proof_is_refused) {
    Rig *rig = encrypted_rig();
    ByHand first = by_hand_connect(rig), second = by_hand_connect(rig);
    Message proof = proof_for(info_of(&first));
    assert_true(gets_in_with(&first, &proof));
    assert_false(gets_in_with(&second, &proof));
    by_hand_close(&first);
    by_hand_close(&second);
    rig_destroy(rig);
}

/* The player connects to a dishonest server, which passes the proof on while it is fresh. */
TEST(a_relayed_proof_is_refused) {
    Rig *rig = encrypted_rig(), *dishonest = encrypted_rig();
    ByHand player = by_hand_connect(dishonest), relay = by_hand_connect(rig);
    Message proof = proof_for(info_of(&player));
    assert_false(gets_in_with(&relay, &proof));
    assert_true(gets_in_with(&player, &proof));
    by_hand_close(&player);
    by_hand_close(&relay);
    rig_destroy(dishonest);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_id_and_the_proof_are_as_documented),
        cmocka_unit_test(a_player_has_one_id_in_all_rooms_and_another_on_each_server),
        cmocka_unit_test(a_replayed_proof_is_refused),
        cmocka_unit_test(a_relayed_proof_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
