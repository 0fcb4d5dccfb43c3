/* The list of recorded matches. */
#include "app/screens/screens.h"
#include "base/recorder/recording_folder.h"
#include "base/text.h"
#include "platform/sdl/window_sdl.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 760, HEIGHT = 560, MAX_REPLAYS = 500, NAME_SIZE = 256 };

typedef struct {
    char name[NAME_SIZE];
    uint64_t size;
    int64_t modified_unix_seconds;
} Recording;

typedef struct {
    Recording recordings[MAX_REPLAYS]; /* newest first; the oldest give way */
    int count;
    UiList list;
} Replays;

static bool is_newer(const OsFileEntry *entry, const Recording *than) {
    if (entry->modified_unix_seconds != than->modified_unix_seconds)
        return entry->modified_unix_seconds > than->modified_unix_seconds;
    return strcmp(entry->name, than->name) > 0;
}

static void add_recording(void *context, const OsFileEntry *entry) {
    Replays *replays = context;
    const char *suffix = strrchr(entry->name, '.');
    if (!suffix || strcmp(suffix, RECORDING_SUFFIX) != 0) return;
    int at = 0;
    while (at < replays->count && !is_newer(entry, &replays->recordings[at])) at++;
    if (at == MAX_REPLAYS) return;
    replays->count += replays->count < MAX_REPLAYS;
    Recording *recording = &replays->recordings[at];
    memmove(recording + 1, recording, (size_t)(replays->count - 1 - at) * sizeof *recording);
    *recording = (Recording){"", entry->size, entry->modified_unix_seconds};
    text_copy(recording->name, sizeof recording->name, entry->name);
}

static void open_replays(App *app, void *state) {
    Error ignored;
    os_list_files(app_path(app, REPLAYS_FOLDER).text, add_recording, state, &ignored);
}

/* The recorder's names start with a date, which the row shows in local time instead. */
static void make_title(char title[NAME_SIZE], const char *name) {
    size_t stamp = sizeof "0000-00-00_00-00-00_" - 1;
    bool is_stamped = strspn(name, "0123456789-_") >= stamp && name[stamp - 1] == '_';
    text_copy(title, NAME_SIZE, name + (is_stamped ? stamp : 0));
    char *suffix = strrchr(title, '.');
    if (suffix) *suffix = '\0';
    for (char *dash = title; is_stamped && (dash = strchr(dash, '-'));) *dash = ' ';
}

static void describe(Ui *ui, Rect row, const Recording *recording, Plate plate) {
    char text[NAME_SIZE] = "";
    row = rect_padded(row);
    snprintf(text, sizeof text, "%.0f KB", ceil((double)recording->size / 1024));
    TextStyle dim = {TEXT_SMALL, plate.dim_ink, ALIGN_RIGHT, false};
    ui_text(ui, cut_right(&row, 90), text, dim);
    time_t modified = (time_t)recording->modified_unix_seconds;
    const struct tm *calendar = localtime(&modified);
    if (calendar && strftime(text, sizeof text, "%d %b %Y, %H:%M", calendar))
        ui_text(ui, cut_right(&row, 190), text, dim);
    make_title(text, recording->name);
    ui_text(ui, row, text, (TextStyle){.size = TEXT_BODY, .color = plate.ink});
}

static void show_folder(App *app) {
    Path folder = app_path(app, REPLAYS_FOLDER);
    Error error;
    TextBuffer url = {0};
    text_buffer_add(&url, "file://%s", folder.text[0] == '/' ? "" : "/");
    for (const char *at = folder.text; *at; at++) {
        if (isalnum((unsigned char)*at) || strchr("/:.-_", *at)) {
            text_buffer_add(&url, "%c", *at);
        } else {
            text_buffer_add(&url, "%%%02X", *at == '\\' ? '/' : (unsigned char)*at);
        }
    }
    if (!os_make_folders(folder.text, &error) || url.out_of_memory || !desktop_open_url(url.text)) {
        error_set(&error, "No file manager opened it. The replays are in\n%.400s", folder.text);
        app_warn(app, "The replays' folder", error.text);
    }
    free(url.text);
}

static void run(App *app, void *state) {
    Replays *replays = state;
    Ui *ui = &app->ui;
    Rect area = ui_panel(
        ui, "Replays", WIDTH,
        float_clamp((float)replays->count * (ROW_HEIGHT + GAP) + GAP + BUTTON_HEIGHT, 140, HEIGHT));
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    if (replays->count == 0)
        ui_paragraph(ui, area,
                     app->settings.record
                         ? "None yet. Each match that you play is recorded, and appears here. To "
                           "watch a friend's replay, drop the file on this window."
                         : "None yet. To record your matches, turn that on in the settings.",
                     THEME.text);
    cut_bottom(&area, 0);
    ui_list_begin(ui, &replays->list, area);
    for (int i = 0; i < replays->count; i++) {
        Rect row = ui_list_row(&replays->list, ROW_HEIGHT);
        Plate plate = ui_plate(ui, ui_id("replay", i), row, 0);
        if (plate.touch.shown) describe(ui, row, &replays->recordings[i], plate);
        if (!plate.chosen) continue;
        char name[sizeof REPLAYS_FOLDER + NAME_SIZE];
        snprintf(name, sizeof name, REPLAYS_FOLDER "/%s", replays->recordings[i].name);
        replay_watch(app, app_path(app, name).text);
    }
    ui_list_end(ui, &replays->list);
    if (ui_back_button(ui, cut_left(&buttons, BUTTON_WIDTH), "Back")) screens_back(app);
    if (app->folder[0] && ui_button(ui, cut_right(&buttons, BUTTON_WIDTH), "Open the folder"))
        show_folder(app);
}

const Screen REPLAYS_SCREEN = {
    .title = "Replays", .state_size = sizeof(Replays), .open = open_replays, .run = run};
