/* Choosing a room's maps by their pictures. */
#include "app/screens/room_maps.h"

#include "maps/builtin.h"
#include "view/art/art.h"

#include <string.h>

enum { WIDTH = 860, HEIGHT = 590, COLUMNS = 4, PICTURE_HEIGHT = 104 };

typedef struct {
    MapPictures pictures;
    UiList list;
    int32_t described; /* the map that last had the focus */
} MapChoice;

/* NULL unless that map is the one behind the screen. */
static const Stage *stage_in_play(const App *app, int32_t number) {
    const RoomMap *map = &client_room(app->uplink.client)->maps[number];
    const Stage *stage = app->match_view.scene ? app->match_view.scene->stage : NULL;
    bool is_same = stage && strcmp(stage->name, map->name) == 0 && stage->map.width == map->width &&
                   stage->map.height == map->height;
    return is_same ? stage : NULL;
}

static const Stage *stage_of(App *app, MapPictures *pictures, int32_t number) {
    const MapShelf *shelf = hosting_shelf(app->uplink.hosting);
    if (shelf) return &shelf->catalog->stages[number];
    Stage *stage = &pictures->stages[number];
    if (!pictures->was_tried[number]) {
        const BuiltinMap *map = builtin_map_find(client_room(app->uplink.client)->maps[number].id);
        Error ignored;
        if (map && !hosting_load_map(stage, map->id, &ignored)) *stage = (Stage){0};
        pictures->was_tried[number] = true;
    }
    return stage->map.cells ? stage : stage_in_play(app, number);
}

void map_pictures_draw(App *app, MapPictures *pictures, Rect box, int32_t number) {
    const Stage *stage = stage_of(app, pictures, number);
    if (stage) {
        paint_map_thumbnail(app->painter, box, stage);
        return;
    }
    const RoomMap *map = &client_room(app->uplink.client)->maps[number];
    char size[48];
    snprintf(size, sizeof size, "%d × %d tiles", map->width, map->height);
    paint_round_rect(app->painter, box, GAP, THEME.well);
    paint_text(app->painter, box, size,
               (TextStyle){TEXT_SMALL, THEME.text_dim, ALIGN_CENTER, false});
}

void map_pictures_free(MapPictures *pictures) {
    for (int32_t number = 0; number < ROOM_MAX_MAPS; number++)
        stage_free(&pictures->stages[number]);
}

static void put_first(RoomSettings *settings, int32_t number) {
    RoomSettings before = *settings;
    settings->rotation_size = 0;
    room_settings_toggle_map(settings, number);
    for (int32_t i = 0; i < before.rotation_size; i++)
        if (before.rotation[i] != number) room_settings_toggle_map(settings, before.rotation[i]);
}

/* This and the other run_ functions return whether they changed the settings. */
static bool run_picture(App *app, MapChoice *choice, Rect cell, RoomSettings *settings,
                        int32_t number) {
    Ui *ui = &app->ui;
    bool is_first = settings->rotation_size > 0 && settings->rotation[0] == number;
    Plate plate = ui_plate(ui, ui_id("picture", number), cell, 0);
    if (plate.touch.focused) choice->described = number;
    if (plate.touch.shown) {
        Rect box = rect_inset((Rect){cell.x, cell.y, cell.w, cell.h - 3}, 5);
        map_pictures_draw(app, &choice->pictures, box, number);
        Rect badge = {box.x + 4, box.y + 4, 60, 24};
        if (is_first) {
            paint_round_rect(ui->painter, badge, GAP, THEME.good);
            ui_text(ui, badge, "First", (TextStyle){TEXT_SMALL, THEME.ink, ALIGN_CENTER, false});
        }
    }
    if (plate.chosen) put_first(settings, number);
    return plate.chosen;
}

static bool run_tick(App *app, MapChoice *choice, Rect cell, RoomSettings *settings,
                     int32_t number) {
    Ui *ui = &app->ui;
    Plate plate = ui_plate(ui, ui_id("tick", number), cell, 0);
    if (plate.touch.focused) choice->described = number;
    Rect inside = rect_inset(cell, GAP);
    Point at = rect_middle(cut_left(&inside, 24));
    if (plate.touch.shown) {
        paint_round_rect(ui->painter, rect_around(at, 24, 24), 6, THEME.well);
        Point dip = {at.x - 2, at.y + 5};
        if (room_settings_has_map(settings, number)) {
            paint_line(ui->painter, (Point){at.x - 7, at.y}, dip, 3.5F, THEME.good);
            paint_line(ui->painter, dip, (Point){at.x + 7, at.y - 6}, 3.5F, THEME.good);
        }
    }
    ui_text(ui, inside, client_room(app->uplink.client)->maps[number].name,
            (TextStyle){.size = TEXT_SMALL, .color = plate.ink});
    return plate.chosen && room_settings_toggle_map(settings, number);
}

static bool run_grid(App *app, MapChoice *choice, RoomSettings *settings, int32_t count) {
    const float width = (float)(WIDTH + GAP) / COLUMNS - GAP;
    bool changed = false;
    for (int32_t first = 0; first < count; first += COLUMNS) {
        int32_t end = int_min(first + COLUMNS, count);
        Rect row = ui_list_row(&choice->list, PICTURE_HEIGHT + ROW_HEIGHT + GAP);
        Rect pictures = {row.x, row.y, row.w, PICTURE_HEIGHT};
        Rect ticks = {row.x, row.y + PICTURE_HEIGHT + 2, row.w, ROW_HEIGHT - 4};
        for (int32_t number = first; number < end; number++)
            changed |= run_picture(app, choice, cut_left(&pictures, width), settings, number);
        for (int32_t number = first; number < end; number++)
            changed |= run_tick(app, choice, cut_left(&ticks, width), settings, number);
    }
    return changed;
}

static const char *describe(const App *app, int32_t number) {
    const BuiltinMap *map = builtin_map_find(client_room(app->uplink.client)->maps[number].id);
    const MapShelf *shelf = hosting_shelf(app->uplink.hosting);
    if (map) return map->summary;
    if (!shelf) return "One of this server's own";
    return shelf->catalog->stages[number].was_guessed ? "Partly guessed; check-map shows how"
                                                      : "From your maps folder";
}

static bool run_buttons(App *app, Rect row, RoomSettings *settings, int32_t described) {
    Ui *ui = &app->ui;
    const RoomView *room = client_room(app->uplink.client);
    if (ui_back_button(ui, cut_left(&row, 130), "Back")) screens_back(app);
    bool ticks_all = ui_button(ui, cut_left(&row, 130), "Tick all");
    bool keeps_one = ui_button(ui, cut_left(&row, 160), "Only the first");
    ui_text(ui, row, describe(app, described),
            (TextStyle){TEXT_SMALL, THEME.text_dim, ALIGN_RIGHT, false});
    for (int32_t number = 0; ticks_all && number < room->map_count; number++)
        if (!room_settings_has_map(settings, number)) room_settings_toggle_map(settings, number);
    if (keeps_one) settings->rotation_size = int_min(settings->rotation_size, 1);
    return ticks_all || keeps_one;
}

static void run(App *app, void *state) {
    MapChoice *choice = state;
    Ui *ui = &app->ui;
    const RoomView *room = client_room(app->uplink.client);
    RoomSettings settings = room->settings;
    Rect area = ui_list_panel(ui, "Maps", WIDTH, HEIGHT);
    Rect buttons = cut_bottom(&area, ROW_HEIGHT);
    ui_caption(ui, cut_top(&area, CAPTION_HEIGHT),
               "Choose a picture to play that map first. The ticked maps follow, by vote.");
    ui_list_begin(ui, &choice->list, area);
    bool changed = run_grid(app, choice, &settings, room->map_count);
    ui_list_end(ui, &choice->list);
    changed |= run_buttons(app, buttons, &settings, choice->described);
    if (changed) client_change_room(app->uplink.client, &settings);
}

static void close_choice(App *app, void *state) {
    (void)app;
    map_pictures_free(&((MapChoice *)state)->pictures);
}

const Screen ROOM_MAPS_SCREEN = {
    .title = "Maps", .state_size = sizeof(MapChoice), .close = close_choice, .run = run};
