#include "app/app.h"

#include "base/utf8.h"

#include <string.h>

Path app_path(const App *app, const char *name) {
    Path path = {""};
    if (app->folder[0]) snprintf(path.text, sizeof path.text, "%s%s", app->folder, name);
    return path;
}

const char *app_player_name(const App *app, int32_t seat) {
    const char *name =
        seat == 0 && app->flags.name[0] ? app->flags.name : app->settings.names[seat];
    return *name ? name : "Player";
}

void app_set_player_name(App *app, int32_t seat, const char *name) {
    if (strcmp(name, app_player_name(app, seat)) == 0) return;
    if (seat == 0) app->flags.name[0] = '\0';
    utf8_clean(app->settings.names[seat], PLAYER_NAME_SIZE, name);
}

InputDelayChoice app_input_delay(const App *app) {
    return app->flags.has_input_delay ? app->flags.input_delay : app->settings.input_delay;
}

void app_plan_local_game(App *app) {
    app->plan = (Plan){.kind = PLAN_LOCAL, .match = app->settings.match, .has_lobby = true};
}

void app_plan_room_list(App *app) {
    Plan plan = {.kind = PLAN_JOIN, .server = app->plan.server, .purpose = ROOM_LIST};
    plan.server.code[0] = '\0';
    memcpy(plan.password, app->plan.password, sizeof plan.password);
    app->plan = plan;
}

void app_apply_settings(App *app) {
    const Settings *settings = &app->settings;
    audio_set_volumes(app->audio, (float)settings->volume / 100, (float)settings->music / 100);
    window_set_frame_cap(app->window, settings->frame_cap);
    window_set_fullscreen(app->window, settings->fullscreen && !app->flags.window_width);
}
