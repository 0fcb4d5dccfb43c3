#include "netcode/download_watch.h"

#include "host/state.h"
#include "netcode/state.h"

#include <string.h>

static void check_progress(DownloadWatch *watch, const Rig *rig, const Download *download) {
    if (download->state != DOWNLOAD_RUNNING) return;
    const CachedTiles *tiles = download->tiles;
    rig_insist(rig,
               memcmp(watch->tiles_hash, tiles->hash, STAGE_HASH_SIZE) != 0 ||
                   tiles->held >= watch->held,
               "a download began again");
    memcpy(watch->tiles_hash, tiles->hash, STAGE_HASH_SIZE);
    watch->held = tiles->held;
}

static void check_role(DownloadWatch *watch, const Rig *rig, const Client *client) {
    const Couch *couch = seating_with_token(&rig->host->seating, client->connection.token);
    if (!couch || !couch->connection || couch->slots[0] == NO_SLOT || watch->may_spectate) return;
    watch->may_spectate = rig_board(rig)->players[couch->slots[0]].role == ROLE_SPECTATOR;
    rig_insist(rig, !watch->may_spectate || couch->connection->state != CONNECTION_LOADING,
               "a player was taken for idle during a download");
}

void download_watch_check(DownloadWatch *watch, const Rig *rig, const Guest *guest) {
    check_progress(watch, rig, &guest->client->download);
    check_role(watch, rig, guest->client);
}

typedef struct {
    int32_t guests, waiting;
    uint64_t reconnects, snapshots;
} Roll;

static Roll call_roll(const Rig *rig) {
    Roll roll = {0};
    for (const Guest *guest = rig->guests; guest < rig->guests + rig->guest_count; guest++) {
        if (!guest->client) continue;
        roll.guests++;
        roll.waiting += memcmp(guest->client->confirmed.assets.hash, rig->host->live.assets.hash,
                               STAGE_HASH_SIZE) != 0;
        roll.reconnects += guest->client->stats.reconnects;
        roll.snapshots += guest->client->stats.snapshots;
    }
    return roll;
}

void download_watch_rush(Rig *rig, const char *map, BottleneckLimits uplink) {
    enum { SNAPSHOT_BUDGET = 120 };
    simulated_set_bottlenecks(rig->server_link, uplink, (BottleneckLimits){0});
    Stage stage = rig_load_map(map, &rig->config.host.tuning);
    rig_insist(rig, host_restart(rig->host, &stage, &(Error){0}), "no restart");
    stage_free(&stage);
    host_set_paused(rig->host, true);

    Roll before = call_roll(rig);
    uint64_t sent_before = host_stats(rig->host).net.bytes_sent;
    for (Micros limit = rig->now + 90 * SECOND; call_roll(rig).waiting > 0;
         rig_run(rig, SECOND / 10))
        rig_insist(rig, rig->now < limit, "a download does not end");
    Roll after = call_roll(rig);
    uint64_t needed = (uint64_t)before.guests * rig->host->live.assets.size;
    rig_insist(rig, after.reconnects == before.reconnects, "downloads made a player drop out");
    rig_insist(rig,
               host_stats(rig->host).net.bytes_sent - sent_before <=
                   needed * 3 / 2 + (after.snapshots - before.snapshots) * SNAPSHOT_BUDGET,
               "downloads flooded the uplink");
    host_set_paused(rig->host, false);
}
