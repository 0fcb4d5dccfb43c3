/* A peer without the keys sends what it likes to the encryption, before and after the handshake.
 * The first byte says whether the server or the client is on the receiving end. */
#include "fuzz/script.h"
#include "net/rig.h"

enum { MAX_STEPS = 16 };

typedef enum { UNSHAKEN_SERVER, UNSHAKEN_CLIENT, SHAKEN_SERVER, SHAKEN_CLIENT, CASE_COUNT } Case;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    Case which = (Case)(data[0] % CASE_COUNT);
    Rig *rig = rig_create(which == UNSHAKEN_CLIENT ? 0 : RIG_SECURE, 1);
    End *client =
        rig_add_client_as(rig, which == UNSHAKEN_SERVER ? 0 : RIG_SECURE, (LinkFaults){0});
    rig_run(rig, 10 * RIG_STEP);
    bool to_server = which == UNSHAKEN_SERVER || which == SHAKEN_SERVER;
    End *sender = to_server ? client : &rig->server;
    End *receiver = to_server ? &rig->server : client;
    fuzz_require(sender->connects == 1);

    Script script = {data + 1, size - 1};
    Step step;
    for (int i = 0; i < MAX_STEPS && script_next(&script, &step); i++) {
        transport_send(sender->raw, sender->peer, (Channel)(step.action % CHANNEL_COUNT), step.data,
                       step.size);
        rig_run(rig, step.argument % 4 * RIG_STEP);
    }
    rig_run(rig, 3 * RIG_STEP);
    fuzz_require(receiver->received[CHANNEL_RELIABLE] + receiver->received[CHANNEL_UNRELIABLE] ==
                 0);
    if (which == UNSHAKEN_CLIENT) fuzz_require(client->connects == 0);

    if (which >= SHAKEN_SERVER && receiver->drops == 0) {
        fuzz_require(end_send(sender, CHANNEL_UNRELIABLE, 4));
        rig_run_until(rig, receiver->received[CHANNEL_UNRELIABLE] == 1);
    }
    rig_destroy(rig);
    return 0;
}
