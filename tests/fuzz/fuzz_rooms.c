/* What clients send to a server with rooms, behind the encryption: hellos, and all that is asked of
 * a lobby. */
#include "base/text.h"
#include "fuzz/fuzz.h"
#include "fuzz/puppet.h"
#include "maps/map_text.h"
#include "rooms/rooms.h"
#include "wire/message.h"

enum { MAX_ROOMS = 2 };

static void update(void *rooms, Micros now) {
    rooms_update(rooms, now);
    Host *hosts[1 + ROOMS_MAX];
    int32_t count = rooms_all(rooms, hosts);
    fuzz_require(count <= 1 + MAX_ROOMS);
    for (int32_t i = 0; i < count; i++) {
        const Match *match = host_match(hosts[i]);
        int32_t owners = 0;
        for (int32_t slot = 0; slot < match_slot_end(match); slot++) {
            const PlayerCard *card = &match_scoreboard(match)->players[slot];
            owners += card->present && !card->has_left && card->is_owner;
        }
        fuzz_require(owners <= (i > 0));
    }
}

/* The first byte chooses the limits. */
static Rooms *create_rooms(Puppet *puppet, uint8_t choice) {
    HostConfig config = host_default_config();
    config.rules.countdown_s = 0;
    config.rules.result_s = 1;
    config.max_rooms = MAX_ROOMS;
    config.max_room_players = 4;
    config.max_rooms_per_address = 1 + choice % 2;
    config.max_per_address = 4 - choice / 2 % 4;
    config.reconnect_grace_s = choice & 8 ? 0 : 5;
    config.password[0] = choice & 16 ? 'p' : '\0';

    char text[] = "map\n......\n......\n.R..B.\n.####.\nend\n";
    Stage stage;
    Error error;
    fuzz_require(map_text_read(&stage, text, "ledge", &config.tuning, NULL, &error));
    config.rotation = &stage;
    config.rotation_size = 1;
    Rooms *rooms = rooms_create(&config, NULL, &puppet->transport, 1, &error);
    fuzz_require(rooms);
    stage_free(&stage);
    return rooms;
}

/* No fuzzer finds a code by itself. The act's bytes are a purpose, a room and a token. */
static void say_hello(Puppet *puppet, const Act *act) {
    if (act->size < 3) return;
    Host *hosts[1 + ROOMS_MAX];
    int32_t count = rooms_all(puppet->context, hosts);
    Message message = {
        .type = MESSAGE_HELLO,
        .hello =
            {PROTOCOL_MIN, PROTOCOL_MAX, RULES_VERSION, {act->data[2]}, "p", .has_seat = {true}},
    };
    RoomRequest *room = &message.hello.room;
    room->purpose = (RoomPurpose)(act->data[0] % ROOM_PURPOSE_COUNT);
    text_copy(room->code, sizeof room->code, host_config(hosts[act->data[1] % count]).code);
    EncodedMessage encoded;
    message_encode(&encoded, &message, PROTOCOL_MAX);
    puppet_perform(puppet, &(Act){ACT_RELIABLE, act->peer, encoded.bytes, encoded.size});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    Puppet puppet;
    puppet_init(&puppet, update);
    Rooms *rooms = puppet.context = create_rooms(&puppet, *data++);
    size--;
    for (Act act; act_next(&data, &size, &act);) {
        if (act.kind < ACT_OWN)
            puppet_perform(&puppet, &act);
        else if (act.kind <= ACT_OWN + 1)
            say_hello(&puppet, &act);
        else
            rooms_drain(rooms);
    }
    rooms_shut_down(rooms, "Done.");
    ServerInfo info = rooms_info(rooms);
    fuzz_require(info.rooms == 0 && info.players == 0 && info.spectators == 0);
    rooms_destroy(rooms);
    return 0;
}
