/* What clients send to a host, behind the encryption. */
#include "base/deflate/deflate.h"
#include "fuzz/fuzz.h"
#include "fuzz/puppet.h"
#include "game/modes/modes.h"
#include "host/host.h"
#include "maps/map_text.h"

static void update(void *host, Micros now) {
    host_update(host, now);
}

static void make_peer_0_a_moderator(void *puppet, PlayerId id, Recognition *recognition) {
    (void)id;
    recognition->is_moderator = ((const Puppet *)puppet)->event.peer == 0;
}

/* The first byte chooses the rules. */
static Host *create_host(Puppet *puppet, uint8_t choice) {
    HostConfig config = host_default_config();
    config.rules = (MatchRules){(Mode)(choice % MODE_COUNT), choice & 4, .time_limit_s = 1,
                                .result_s = 1, .idle_s = 1};
    config.bots = choice & 8 ? 3 : 0;
    config.password[0] = choice & 16 ? 'p' : '\0';
    config.max_players = 4;
    config.max_spectators = 2;
    config.max_per_address = 1 + choice / 32;

    char text[] = "map\n......\n......\n.R..B.\n.####.\nend\n";
    Stage stages[2];
    Error error;
    fuzz_require(map_text_read(&stages[0], text, "ledge", &config.tuning, NULL, &error));
    stages[1] = stages[0];
    config.rotation = stages;
    config.rotation_size = 2;
    HostHooks hooks = {
        .context = puppet, .recognise = make_peer_0_a_moderator, .deflate = deflate_slice};
    Host *host = host_create(&config, &hooks, &puppet->transport, 1, &error);
    fuzz_require(host);
    stage_free(&stages[0]);
    return host;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    Puppet puppet;
    puppet_init(&puppet, update);
    Host *host = puppet.context = create_host(&puppet, *data++);
    size--;
    for (Act act; act_next(&data, &size, &act);) {
        if (act.kind < ACT_OWN)
            puppet_perform(&puppet, &act);
        else if (act.kind == ACT_OWN)
            host_kick(host, act.peer, GOODBYE_KICKED, "Out.");
        else
            host_set_paused(host, act.kind == ACT_OWN + 1);
    }
    host_shut_down(host, "Done.");
    fuzz_require(host_info(host).players == 0 && host_info(host).spectators == 0);
    host_destroy(host);
    return 0;
}
