#include "ops/ticker/game_log.h"

#include "game/modes/modes.h"
#include "ops/support/json_text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char text[2 * PLAYER_NAME_SIZE + 3];
} Quoted;

/* With escapes, so that no name can pose as the rest of a line. */
static Quoted quoted(const char *name) {
    Quoted result = {"\""};
    size_t size = 1;
    for (; *name && size + 4 <= sizeof result.text; name++) {
        if (*name == '"' || *name == '\\') result.text[size++] = '\\';
        result.text[size++] = *name;
    }
    result.text[size] = '"';
    return result;
}

static json_t *player_fields(const HostEvent *event) {
    return json_pack("{si so so}", "slot", event->slot, "name", json_text(event->name), "id",
                     json_player_id(event->id));
}

static json_t *with(json_t *fields, const char *key, json_t *value) {
    json_object_set_new(fields, key, value);
    return fields;
}

static json_t *with_address(json_t *fields, NetAddress address) {
    with(fields, "address", json_text(ip_text(address.ip).text));
    return with(fields, "port", json_integer(address.port));
}

static bool is_of_main_room(const HostEvent *event) {
    return !event->room || !*event->room;
}

static void tell(Log *log, const HostEvent *event, const char *name, json_t *fields,
                 const char *format, ...) PRINTF_LIKE(5, 6);
static void tell(Log *log, const HostEvent *event, const char *name, json_t *fields,
                 const char *format, ...) {
    char message[2 * SENTENCE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    if (!fields) fields = json_object();
    if (is_of_main_room(event))
        log_event(log, LOG_INFO, name, with(fields, "room", json_null()), "%s", message);
    else
        log_event(log, LOG_INFO, name, with(fields, "room", json_text(event->room)), "[%s] %s",
                  event->room, message);
}

static void log_presence(Log *log, const HostEvent *event, const char *name, const char *verb) {
    AddressText address = address_text(event->address);
    json_t *fields = with_address(player_fields(event), event->address);
    if (event->kind == HOST_LEFT || event->kind == HOST_DROPPED) {
        with(fields, "reason", json_text(event->text));
    }
    const char *reason = strcmp(event->text, verb) == 0 ? "" : event->text;
    tell(log, event, name, fields, "%s (%s) %s%s%s", quoted(event->name).text, address.text, verb,
         *reason ? ": " : "", reason);
}

static void log_refusal(Log *log, const HostEvent *event) {
    AddressText address = address_text(event->address);
    tell(log, event, "refused",
         with(with_address(json_pack("{so}", "id", json_player_id(event->id)), event->address),
              "reason", json_text(event->text)),
         "%s was refused: %s", address.text, event->text);
}

static void log_chat(Log *log, const HostEvent *event) {
    bool by_server = event->slot == NO_SLOT;
    json_t *fields =
        by_server ? json_pack("{sn sn sn}", "slot", "name", "id") : player_fields(event);
    tell(log, event, "chat", with(fields, "text", json_text(event->text)), "%s: %s",
         by_server ? "the server" : quoted(event->name).text, event->text);
}

static void log_ring_out(Log *log, const HostEvent *event) {
    json_t *fields = with(player_fields(event), "by", json_text_or_null(event->other_name));
    if (*event->other_name) {
        tell(log, event, "ring_out", fields, "%s was rung out by %s", quoted(event->name).text,
             quoted(event->other_name).text);
    } else {
        tell(log, event, "ring_out", fields, "%s fell", quoted(event->name).text);
    }
}

static json_t *target_fields(json_t *fields, const HostEvent *event) {
    with(fields, "target", json_text_or_null(event->other_name));
    return with(fields, "target_id", json_player_id(event->other_id));
}

typedef struct {
    char text[sizeof(Quoted) + sizeof(PlayerIdText) + sizeof " ()"];
} Identified;

/* Anybody can take any name, so the text log needs the id to show who it was. */
static Identified identified(const char *name, PlayerId id) {
    Identified result = {""};
    if (player_id_is_set(id))
        snprintf(result.text, sizeof result.text, "%s (%s)", quoted(name).text,
                 player_id_text(id).text);
    else if (*name)
        snprintf(result.text, sizeof result.text, "%s", quoted(name).text);
    return result;
}

static void log_order(Log *log, const HostEvent *event) {
    json_t *fields = with(player_fields(event), "order", json_text(event->text));
    tell(log, event, "order", target_fields(fields, event), "%s ordered: %s %s",
         identified(event->name, event->id).text, event->text,
         identified(event->other_name, event->other_id).text);
}

static json_t *scores(const Scoreboard *board, const PlayerId *ids) {
    json_t *list = json_array();
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = &board->players[slot];
        if (!card->present || card->role == ROLE_SPECTATOR) continue;
        json_array_append_new(
            list, json_pack("{si so so sb ss? si si si}", "slot", slot, "id",
                            ids && !card->is_bot ? json_player_id(ids[slot]) : json_null(), "name",
                            json_text(card->name), "bot", card->is_bot, "team",
                            card->team == TEAM_NONE ? NULL : team_name(card->team), "score",
                            card->score, "ring_outs", card->ring_outs, "falls", card->falls));
    }
    return list;
}

static void log_phase(Log *log, const HostEvent *event) {
    const Scoreboard *board = event->board;
    json_t *fields = json_pack("{so so}", "phase", json_text(event->text), "winner",
                               json_text_or_null(event->name));
    tell(log, event, "phase", fields, "%s", event->text);
    if (!board || strcmp(event->text, phase_name(PHASE_RESULT)) != 0) return;

    fields = json_pack("{so ss so so}", "map", json_text(event->map ? event->map : ""), "mode",
                       mode_name(board->status.mode), "winner", json_text_or_null(event->name),
                       "scores", scores(board, event->ids));
    if (*event->name) {
        tell(log, event, "result", fields, "%s won", quoted(event->name).text);
    } else {
        tell(log, event, "result", fields, "a draw");
    }
}

void game_log_event(Log *log, const HostEvent *event) {
    bool is_about_sleep = event->kind == HOST_SLEPT || event->kind == HOST_WOKE;
    if (is_about_sleep && !is_of_main_room(event)) return;
    switch (event->kind) {
    case HOST_ROOM_MADE:
        tell(log, event, "room_made", with_address(json_object(), event->address), "made by %s",
             address_text(event->address).text);
        break;
    case HOST_ROOM_CLOSED:
        tell(log, event, "room_closed", json_pack("{so}", "reason", json_text(event->text)),
             "closed: %s", event->text);
        break;
    case HOST_JOINED: log_presence(log, event, "joined", "joined"); break;
    case HOST_LEFT: log_presence(log, event, "left", "left"); break;
    case HOST_DROPPED: log_presence(log, event, "dropped", "dropped, and keeps the seat"); break;
    case HOST_RESUMED: log_presence(log, event, "resumed", "is back"); break;
    case HOST_REFUSED: log_refusal(log, event); break;
    case HOST_RING_OUT: log_ring_out(log, event); break;
    case HOST_PHASE: log_phase(log, event); break;
    case HOST_SLEPT: tell(log, event, "slept", NULL, "asleep until somebody comes"); break;
    case HOST_WOKE: tell(log, event, "woke", NULL, "somebody has come"); break;
    case HOST_CHAT: log_chat(log, event); break;
    case HOST_NEW_OWNER: log_presence(log, event, "owner", "owns the room"); break;
    case HOST_ORDER: log_order(log, event); break;
    case HOST_VOTE_ENDED:
        tell(log, event, "vote_ended",
             with(target_fields(json_object(), event), "passed",
                  json_boolean(strcmp(event->text, "passed") == 0)),
             "the vote to kick %s has %s", quoted(event->other_name).text, event->text);
        break;
    case HOST_MATCH_BEGAN:
        tell(log, event, "match_began",
             json_pack("{so so}", "map", json_text(event->text), "mode",
                       json_text(event->other_name)),
             "%s on %s", event->other_name, event->text);
        break;
    case HOST_STALLED:
        log_event(log, LOG_WARNING, "stalled",
                  json_pack("{sI}", "ticks", (json_int_t)strtoll(event->text, NULL, 10)),
                  "the server was held up, and skipped %s ticks", event->text);
        break;
    }
}
