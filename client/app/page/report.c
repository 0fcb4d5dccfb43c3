#include "app/page/report.h"

#include "app/screen_stack.h"
#include "game/modes/modes.h"
#include "netcode/client_room.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_string(TextBuffer *out, const char *key, const char *text) {
    text_buffer_add(out, "\"%s\":\"", key);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ' || *at == '"' || *at == '\\') {
            text_buffer_add(out, "\\u%04x", *at);
        } else {
            text_buffer_add(out, "%c", *at);
        }
    }
    text_buffer_add(out, "\",");
}

/* "more#3" names the widget "more" of a list's row 3. */
static void add_widget(TextBuffer *out, const Ui *ui, const char *label) {
    char name[128];
    const char *row = strchr(label, '#');
    snprintf(name, sizeof name, "%.*s", (int)strcspn(label, "#"), label);
    int index = row ? (int)strtol(row + 1, NULL, 10) : 0;
    float units = ui_to_canvas(ui, 1, 0).x;
    for (const Widget *widget = ui->widgets; widget < ui->widgets + ui->widget_count; widget++) {
        if (widget->id != ui_id(name, index)) continue;
        Point middle = rect_middle(widget->rect);
        text_buffer_add(out, "\"widget\":{\"x\":%f,\"y\":%f,\"height\":%f},", middle.x / units,
                        middle.y / units, widget->rect.h / units);
    }
}

static void add_players(TextBuffer *out, const Scene *scene) {
    const char *separator = "";
    text_buffer_add(out, "\"hasBallot\":%d,",
                    scene->board->status.phase == PHASE_RESULT &&
                        scene->board->status.ballot_size > 0);
    Phase phase = scene->board->status.phase;
    add_string(out, "mode", mode_name(scene->board->status.mode));
    text_buffer_add(out, "\"twist\":%d,\"isSuddenDeath\":%d,\"isCountingDown\":%d,",
                    (int)scene->board->status.twist, scene->board->status.sudden_death,
                    phase == PHASE_COUNTDOWN);
    text_buffer_add(out, "\"isInLobby\":%d,", scene->board->status.in_lobby);
    text_buffer_add(out, "\"slot\":%d,\"isInPlay\":%d,\"canMove\":%d,\"players\":[",
                    scene->own_slots[0], phase == PHASE_PLAY,
                    phase == PHASE_PLAY || phase == PHASE_WARMUP);
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = &scene->board->players[slot];
        const Figure *figure = &scene->figures[slot];
        if (!card->present) continue;
        text_buffer_add(out, "%s{", separator);
        add_string(out, "name", card->name);
        text_buffer_add(out, "\"ready\":%d,\"isOwner\":%d,\"wins\":%d,", card->ready,
                        card->is_owner, card->wins);
        text_buffer_add(out,
                        "\"slot\":%d,\"vote\":%d,\"visible\":%d,\"grounded\":%d,\"x\":%f,\"y\":%f}",
                        slot, card->vote, figure->visible, figure->grounded, figure->x, figure->y);
        separator = ",";
    }
    text_buffer_add(out, "],");
}

static void add_match(TextBuffer *out, App *app) {
    Client *client = app->uplink.client;
    bool is_rough = app->plan.kind == PLAN_JOIN && network_caveat(app->uplink.transport);
    add_string(out, "route", is_rough ? "WebSocket" : "direct");
    add_string(out, "code", client_room(client)->info.code);
    const Scene *scene = client_scene(client, os_now());
    if (scene) add_players(out, scene);
    const ClientStats *stats = client_stats(client);
    text_buffer_add(out, "\"roundTripMs\":%d,", (int)(stats->round_trip / MILLISECOND));
    Input input = seats_input(&app->seats, &app->settings.bindings, 0);
    text_buffer_add(
        out, "\"move\":%d,\"buttons\":%d,\"inputs\":%" PRIu64 ",\"lateInputs\":%" PRIu64 ",",
        input.move, input.buttons, (uint64_t)stats->inputs, (uint64_t)stats->late_inputs);
}

const char *report_write(App *app, const char *label) {
    static TextBuffer out;
    free(out.text);
    out = (TextBuffer){0};
    text_buffer_add(&out, "{");
    add_string(&out, "screen", screens_top(app)->title);
    add_string(&out, "notice", app->notice);
    if (app->ui.field && !app->ui.field->secret) add_string(&out, "field", app->ui.field->text);
    screens_find_widgets(app); /* with drawing off, nothing else finds the widgets that have come */
    add_widget(&out, &app->ui, label);
    if (app->uplink.client) add_match(&out, app);
    text_buffer_add(&out, "\"volume\":%d}", app->settings.volume);
    return out.out_of_memory ? "{}" : out.text;
}
