/* The part of sharing.h that looks into a host. Its creation and its updates are in host.c. */
#include "host/sharing.h"

#include "base/text.h"
#include "host/state.h"

void host_offer_maps(Host *host, MapCatalog *catalog) {
    map_catalog_share(catalog);
    map_catalog_release(host->setup.catalog);
    host->setup.catalog = catalog;
    host_describe_again(host);
}

void host_describe_again(Host *host) {
    FOR_EACH_COUCH (couch, &host->seating) room_setup_describe(&host->setup, couch);
}

Connection *host_greeting(Host *host, PeerId peer) {
    Connection *connection = connection_table_find(&host->connections, peer);
    return connection && connection->state == CONNECTION_GREETING ? connection : NULL;
}

Admission *host_admission(Host *host) {
    return &host->admission;
}

Seating *host_seating(Host *host) {
    return &host->seating;
}

RoomEntry host_entry(const Host *host) {
    const MatchStatus *status = &match_scoreboard(host->live.match)->status;
    Headcount count = seating_headcount(&host->seating);
    RoomEntry entry = {
        .mode = status->mode,
        .teams = status->teams,
        .in_lobby = status->in_lobby,
        .players = count.players,
        .bots = count.bots,
        .max_players = host->config.max_players,
    };
    text_copy(entry.code, sizeof entry.code, host->config.code);
    text_copy(entry.map, sizeof entry.map, host->live.assets.stage.name);
    const Couch *owner = lobby_owner(&host->lobby);
    if (owner)
        text_copy(entry.owner, sizeof entry.owner,
                  live_match_card(&host->live, couch_first_slot(owner))->name);
    return entry;
}

const HostStats *host_own_stats(const Host *host) {
    return &host->stats;
}
