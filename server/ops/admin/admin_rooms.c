#include "ops/admin/admin_rooms.h"

#include "ops/support/json_text.h"

static json_t *room_json(AdminJob *job, const Host *host) {
    json_t *names = json_array();
    const char *owner = "";
    HostPlayer *players = job->observation.players;
    int32_t count = ticker_list_players(host, players);
    for (int32_t i = 0; i < count; i++) {
        if (!players[i].card.is_bot) json_array_append_new(names, json_text(players[i].card.name));
        if (players[i].card.is_owner) owner = players[i].card.name;
    }
    ServerInfo info = host_info(host);
    HostConfig config = host_config(host);
    bool in_lobby = match_scoreboard(host_match(host))->status.in_lobby;
    return json_pack(
        "{ss sb so so ss sb ss si si si si so}", "code", config.code, "listed", config.listed,
        "owner", json_text_or_null(owner), "map", json_text(info.map), "mode", info.mode, "teams",
        info.teams, "phase", in_lobby ? "lobby" : info.phase, "players", info.players, "bots",
        info.bots, "spectators", info.spectators, "max_players", info.max_players, "names", names);
}

bool admin_list_rooms(AdminJob *job) {
    Host *hosts[1 + ROOMS_MAX];
    int32_t count = rooms_all(job->admin->ticker->rooms, hosts);
    json_t *list = json_array();
    for (int32_t i = 1; i < count; i++) json_array_append_new(list, room_json(job, hosts[i]));
    job_say(job, "rooms: %d of %d", count - 1, job->admin->config.max_rooms);
    return job_put(job, "rooms", list);
}
