#include "app/page/launch.h"

#include "base/utf8.h"
#include "net/secret.h"
#include "platform/web/imports.h"

#include <stdlib.h>
#include <string.h>

/* Gives "" for a value that is not there. */
PAGE_IMPORT("launch", "get") void launch_get(const char *name, char *value, size_t capacity);
PAGE_IMPORT("launch", "keep") void launch_keep(const char *name, const char *value);
PAGE_IMPORT("launch", "setFragment") void launch_set_fragment(const char *fragment);

static const char *const SEAT_KEYS[MAX_SEATS] = {"name", "name-2", "name-3", "name-4"};

static bool read_token(uint8_t token[TOKEN_SIZE]) {
    char text[2 * TOKEN_SIZE + 1];
    launch_get("token", text, sizeof text);
    if (strlen(text) < sizeof text - 1) return false;
    for (size_t i = 0; i < TOKEN_SIZE; i++)
        token[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], '\0'}, NULL, 16);
    return true;
}

static void read_kept_visit(Launch *launch) {
    Plan *plan = &launch->plan;
    char spectate[2];
    launch_get("password", plan->password, sizeof plan->password);
    launch_get("spectate", spectate, sizeof spectate);
    plan->spectate = spectate[0] != '\0';
    launch_get(SEAT_KEYS[0], launch->name, sizeof launch->name);
    for (int32_t seat = 1; seat < MAX_SEATS; seat++)
        launch_get(SEAT_KEYS[seat], plan->couch_names[seat], PLAYER_NAME_SIZE);
}

Launch launch_read(void) {
    Launch launch = {.plan.kind = PLAN_JOIN};
    char text[ENDPOINT_TEXT_SIZE];
    launch_get("server", text, sizeof text);
    launch.has_server = text[0] != '\0';
    Error error;
    if (launch.has_server && !endpoint_parse(&launch.plan.server, text, DEFAULT_PORT, &error))
        launch.link_error = error;
    launch_get("link-name", text, sizeof text);
    utf8_clean(launch.name, sizeof launch.name, text);
    if (read_token(launch.plan.token)) {
        read_kept_visit(&launch);
    } else {
        secret_generate(launch.plan.token, TOKEN_SIZE);
    }
    launch.joins_at_once = launch.name[0] != '\0';
    return launch;
}

void launch_show_code(const char *code) {
    launch_set_fragment(code);
}

void launch_keep_visit(const App *app) {
    const Client *client = app->uplink.client;
    if (!client || app->plan.kind != PLAN_JOIN || app->plan.purpose != ROOM_JOIN ||
        app->uplink.config.room.purpose == ROOM_LIST) {
        launch_keep("token", "");
        return;
    }
    char token[2 * TOKEN_SIZE + 1];
    for (size_t i = 0; i < TOKEN_SIZE; i++) snprintf(token + 2 * i, 3, "%02x", app->plan.token[i]);
    launch_keep("token", token);
    launch_keep("password", app->plan.password);
    launch_keep("spectate", app->match_view.options.spectating ? "1" : "");
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        bool is_kept = seat == 0 || client_seat_in_use(client, seat);
        launch_keep(SEAT_KEYS[seat], is_kept ? app_player_name(app, seat) : "");
    }
}
