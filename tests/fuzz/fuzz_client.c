/* What a server sends to a client, behind the encryption: messages, snapshots, maps and tunings. */
#include "base/deflate/deflate.h"
#include "fuzz/puppet.h"
#include "fuzz/scene_check.h"
#include "netcode/client.h"
#include "wire/message.h"

#include <sodium.h>

static void update(void *client, Micros now) {
    client_update(client, now);
    client_trust_server(client);
    const Scene *scene = client_scene(client, now);
    if (scene) check_scene(scene);
    for (Cue cue; client_next_cue(client, &cue);) check_cue(&cue);
}

static void tell(Puppet *puppet, const Message *message) {
    EncodedMessage encoded;
    message_encode(&encoded, message, PROTOCOL_MAX);
    puppet_perform(puppet, &(Act){ACT_RELIABLE, 0, encoded.bytes, encoded.size});
}

/* No fuzzer finds a hash by itself, so this offers the act's bytes under the right one. */
static void offer_stage(Puppet *puppet, const Act *act) {
    Message message = {.type = MESSAGE_STAGE_OFFER, .offer.size = (int32_t)act->size};
    crypto_hash_sha256(message.offer.hash, act->data, act->size);
    tell(puppet, &message);
    for (size_t at = 0; at < act->size; at += STAGE_PIECE_SIZE) {
        size_t size = act->size - at < STAGE_PIECE_SIZE ? act->size - at : STAGE_PIECE_SIZE;
        tell(puppet,
             &(Message){.type = MESSAGE_STAGE_PIECE, .piece = {act->data + at, .size = size}});
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Puppet puppet;
    puppet_init(&puppet, update);
    ClientConfig config = client_default_config();
    config.inflate = inflate_at_once;
    Client *client = puppet.context = client_create(&config, &puppet.transport, 0);
    fuzz_require(client);
    for (Act act; act_next(&data, &size, &act);) {
        int32_t seat = act.peer;
        act.peer = 0;
        if (act.kind < ACT_OWN)
            puppet_perform(&puppet, &act);
        else if (act.kind == ACT_OWN)
            offer_stage(&puppet, &act);
        else if (act.size >= 2)
            client_set_input(client, seat, (Input){(int8_t)act.data[0], act.data[1]});
        else if (client_add_seat(client, "Friend") < 0)
            client_remove_seat(client, seat);
    }
    client_destroy(client);
    return 0;
}
