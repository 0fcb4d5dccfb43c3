#include "ops/observe/status_json.h"

#include "ops/support/json_text.h"

static const char *const ROLE_NAMES[] = {"playing", "waiting", "spectator"};
_Static_assert(sizeof ROLE_NAMES / sizeof *ROLE_NAMES == ROLE_COUNT, "a name per role");

static void put(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, value);
}

json_t *status_json(const ServerInfo *info) {
    json_t *status = json_object();
    put(status, "name", json_text(info->name));
    put(status, "map", json_text(info->map));
    put(status, "mode", json_text(info->mode));
    put(status, "teams", json_boolean(info->teams));
    put(status, "phase", json_text(info->phase));
    put(status, "tick", json_integer(info->tick));
    put(status, "players", json_integer(info->players));
    put(status, "bots", json_integer(info->bots));
    put(status, "spectators", json_integer(info->spectators));
    put(status, "max_players", json_integer(info->max_players));
    put(status, "rooms", json_integer(info->rooms));
    put(status, "max_rooms", json_integer(info->max_rooms));
    put(status, "needs_password", json_boolean(info->needs_password));
    put(status, "paused", json_boolean(info->paused));
    put(status, "asleep", json_boolean(info->asleep));
    put(status, "version", json_text(info->version));
    put(status, "protocol_min", json_integer(info->protocol_min));
    put(status, "protocol_max", json_integer(info->protocol_max));
    return status;
}

json_t *status_json_in_full(const Observation *observation) {
    json_t *status = status_json(&observation->info);
    put(status, "draining", json_boolean(observation->draining));
    put(status, "uptime_s", json_integer(observation->uptime / SECOND));
    put(status, "roster", players_json(observation, false));
    return status;
}

static json_t *player_json(const HostPlayer *player, bool with_address) {
    const PlayerCard *card = &player->card;
    json_t *entry = json_object();
    put(entry, "slot", json_integer(player->slot));
    put(entry, "name", json_text(card->name));
    put(entry, "bot", json_boolean(card->is_bot));
    put(entry, "role", json_text(ROLE_NAMES[card->role]));
    put(entry, "team", json_text_or_null(card->team == TEAM_NONE ? "" : team_name(card->team)));
    put(entry, "score", json_integer(card->score));
    put(entry, "away", json_boolean(card->away));
    put(entry, "owner", json_boolean(card->is_owner));
    put(entry, "muted", json_boolean(player->muted));
    put(entry, "round_trip_ms", json_real((double)player->round_trip / (double)MILLISECOND));
    put(entry, "loss_percent", json_real(player->loss_percent));
    if (with_address) {
        put(entry, "id", json_player_id(player->person.id));
        put(entry, "moderator", json_boolean(player->person.is_moderator));
        AddressText address = ip_text(player->address.ip);
        put(entry, "address", card->is_bot ? json_null() : json_text(address.text));
        put(entry, "port", card->is_bot ? json_null() : json_integer(player->address.port));
    }
    return entry;
}

json_t *players_json(const Observation *observation, bool with_addresses) {
    json_t *list = json_array();
    for (int32_t i = 0; i < observation->player_count; i++) {
        json_array_append_new(list, player_json(&observation->players[i], with_addresses));
    }
    return list;
}
