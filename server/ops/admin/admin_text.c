#include "ops/admin/admin_text.h"

#include "ops/support/json_text.h"

#include <stdbool.h>
#include <string.h>

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static bool is_set(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

/* Names and reasons come last, where their width upsets no column. */
static void add_players(struct evbuffer *out, const json_t *players) {
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        if (i == 0)
            evbuffer_add_printf(out, "SLOT  ADDRESS          ROLE       TEAM  SCORE   PING  LOSS  "
                                     "CHAT   ID                        MOD  NAME\n");
        evbuffer_add_printf(
            out, "%4.0f  %-15s  %-9s  %-4s  %5.0f  %3.0fms  %3.0f%%  %-5s  %-24s  %-3s  %s\n",
            number_at(player, "slot"),
            is_set(player, "bot") ? "bot" : json_text_at(player, "address"),
            is_set(player, "away") ? "away" : json_text_at(player, "role"),
            json_text_at(player, "team"), number_at(player, "score"),
            number_at(player, "round_trip_ms"), number_at(player, "loss_percent"),
            is_set(player, "muted") ? "muted" : "", json_text_at(player, "id"),
            is_set(player, "moderator") ? "yes" : "", json_text_at(player, "name"));
    }
}

static void add_rooms(struct evbuffer *out, const json_t *rooms) {
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        const json_t *room = json_array_get(rooms, i), *names = json_object_get(room, "names");
        if (i == 0)
            evbuffer_add_printf(out,
                                "CODE       LISTED  MODE   PHASE       PLAYERS  BOTS  NAMES\n");
        evbuffer_add_printf(out, "%-9s  %-6s  %-5s  %-10s  %7.0f  %4.0f ",
                            json_text_at(room, "code"), is_set(room, "listed") ? "yes" : "no",
                            json_text_at(room, "mode"), json_text_at(room, "phase"),
                            number_at(room, "players"), number_at(room, "bots"));
        for (size_t j = 0; j < json_array_size(names); j++) {
            const char *name = json_string_value(json_array_get(names, j));
            bool owns = name && strcmp(name, json_text_at(room, "owner")) == 0;
            evbuffer_add_printf(out, "%s %s%s", j > 0 ? "," : "", name ? name : "",
                                owns ? " (owner)" : "");
        }
        evbuffer_add(out, "\n", 1);
    }
}

static void add_bans(struct evbuffer *out, const json_t *bans) {
    for (size_t i = 0; i < json_array_size(bans); i++) {
        const json_t *ban = json_array_get(bans, i);
        const char *until = json_text_at(ban, "until");
        if (i == 0)
            evbuffer_add_printf(out, "ADDRESS                   UNTIL                 REASON\n");
        evbuffer_add_printf(out, "%-24s  %-20s  %s\n", json_text_at(ban, "address"),
                            *until ? until : "forever", json_text_at(ban, "reason"));
    }
}

static void add_settings(struct evbuffer *out, const json_t *settings) {
    for (size_t i = 0; i < json_array_size(settings); i++) {
        const json_t *setting = json_array_get(settings, i);
        if (i == 0) evbuffer_add_printf(out, "%-20s  %-24s  VALUE\n", "NAME", "FROM");
        evbuffer_add_printf(out, "%-20s  %-24s  %s\n", json_text_at(setting, "name"),
                            json_text_at(setting, "source"), json_text_at(setting, "value"));
    }
}

static void add_moderators(struct evbuffer *out, const json_t *moderators) {
    for (size_t i = 0; i < json_array_size(moderators); i++) {
        const json_t *moderator = json_array_get(moderators, i);
        if (i == 0) evbuffer_add_printf(out, "%-24s  NAME\n", "ID");
        evbuffer_add_printf(out, "%-24s  %s\n", json_text_at(moderator, "id"),
                            json_text_at(moderator, "name"));
    }
}

static void add_commands(struct evbuffer *out, const json_t *commands) {
    for (size_t i = 0; i < json_array_size(commands); i++) {
        const json_t *command = json_array_get(commands, i);
        evbuffer_add_printf(out, "  %s\n      %s\n", json_text_at(command, "usage"),
                            json_text_at(command, "summary"));
    }
}

void admin_text_add(struct evbuffer *out, const json_t *reply) {
    add_players(out, json_object_get(reply, "players"));
    add_rooms(out, json_object_get(reply, "rooms"));
    add_bans(out, json_object_get(reply, "bans"));
    add_moderators(out, json_object_get(reply, "moderators"));
    add_settings(out, json_object_get(reply, "settings"));
    add_commands(out, json_object_get(reply, "commands"));
    evbuffer_add_printf(out, "%s\n", json_text_at(reply, "message"));
    const json_t *kicked = json_object_get(reply, "kicked");
    for (size_t i = 0; i < json_array_size(kicked); i++)
        evbuffer_add_printf(out, "disconnected: %s\n",
                            json_string_value(json_array_get(kicked, i)));
}
