#include "app/screens/match_seats.h"
#include "desktop/player.h"
#include "game/modes/modes.h"
#include "maps/builtin.h"
#include "netcode/client_room.h"

static const char YARD[] = "version 1\nname Yard\nmap\n"
                           "##############\n"
                           "#............#\n"
                           "#............#\n"
                           "#............#\n"
                           "#...S....S...#\n"
                           "##############\n"
                           "end\n";

static const RoomView *room(void) {
    return client_room(app->uplink.client);
}

static bool is_ready(int32_t seat) {
    return match_seat_card(app, seat) && match_seat_card(app, seat)->ready;
}

static void open_setup(void) {
    key_tap(KEY_RETURN);
    WAIT_UNTIL(screens_top(app) == &ROOM_SETUP_SCREEN);
}

static void activate(WidgetId id) {
    app->ui.focus = id;
    key_tap(KEY_RETURN);
}

static void write_map(const char *name, const char *text) {
    Error error;
    require(os_make_folders(app_path(app, MAPS_FOLDER).text, &error));
    FILE *file = fopen(app_path(app, name).text, "w");
    require(file);
    fputs(text, file);
    fclose(file);
}

TEST(each_player_on_the_couch_gets_ready_by_their_own_device) {
    player_start(NULL);
    open_setup();
    key_tap(KEY_ESCAPE);
    key_tap(KEY_DOWN);
    SDL_Joystick *pad = pad_plug();
    pad_tap(pad, PAD_START);
    WAIT_UNTIL(match_seat_card(app, 1));
    mouse_click("Ready", 0.5F);
    WAIT_UNTIL(is_ready(0));
    assert_true(!is_ready(1) && app->match_view.board.status.in_lobby);
    key_tap(KEY_R);
    WAIT_UNTIL(!is_ready(0));
    pad_tap(pad, PAD_Y);
    WAIT_UNTIL(is_ready(1));
    assert_true(!is_ready(0) && app->match_view.board.status.in_lobby);
    key_tap(KEY_R);
    WAIT_UNTIL(!app->match_view.board.status.in_lobby);
    pad_unplug(pad);
}

TEST(a_click_gets_a_player_ready_who_has_only_a_gamepad) {
    player_start(NULL);
    open_setup();
    key_tap(KEY_ESCAPE);
    SDL_Joystick *pad = pad_plug();
    pad_tap(pad, PAD_A);
    assert_true(app->seats.devices[0] >= DEVICE_FIRST_PAD);
    mouse_click("Ready", 0.5F);
    WAIT_UNTIL(!app->match_view.board.status.in_lobby);
    pad_unplug(pad);
}

TEST(what_the_owner_sets_is_there_next_time) {
    player_start(NULL);
    write_map("maps/yard.map", YARD);
    write_map("maps/broken.map", "version 1\nmap\n");
    open_setup();
    assert_contains(hosting_shelf(app->uplink.hosting)->trouble.text, "broken.map");
    int32_t yard = room()->map_count - 1;
    assert_string_equal(room()->maps[yard].name, "Yard");
    mouse_click("Mode", 0.9F);
    mouse_click("Time limit", 0.9F);
    mouse_click("Bots", 0.9F);
    mouse_click("Maps", 0.5F);
    activate(ui_id("picture", yard));
    mouse_click("Only the first", 0.5F);
    activate(ui_id("tick", 2));
    player_quit();

    player_start(NULL);
    assert_string_equal(app->settings.match.more_maps, builtin_map_at(2)->id);
    open_setup();
    const RoomSettings *settings = &room()->settings;
    assert_true(settings->mode == MODE_LAST && settings->time_limit_s == 10 && settings->bots == 5);
    assert_int_equal(settings->rotation_size, 2);
    assert_true(settings->rotation[0] == yard && settings->rotation[1] == 2);
    assert_string_equal(client_scene(app->uplink.client, os_now())->stage->name, "Yard");
}

TEST(a_saved_map_that_is_gone_does_not_keep_the_lobby_shut) {
    player_start(NULL);
    snprintf(app->settings.match.map, PATH_SIZE, "%s", scratch_path("gone.map").text);
    open_setup();
    assert_string_equal(room()->maps[room()->settings.rotation[0]].id, "ring");
    assert_contains(hosting_shelf(app->uplink.hosting)->missing.text, "gone.map");
    key_tap(KEY_ESCAPE);
    assert_string_equal(app->settings.match.more_maps, USUAL_MAPS);
}

TEST(saved_maps_may_have_commas_in_their_names_and_those_that_are_gone_are_named) {
    player_start(NULL);
    write_map("maps/ice, wet,new.map", YARD);
    snprintf(app->settings.match.more_maps, PATH_SIZE, "a.map, ice, wet,new.map, hill,, b.map");
    open_setup();
    const RoomSettings *settings = &room()->settings;
    assert_int_equal(settings->rotation_size, 3);
    assert_string_equal(room()->maps[settings->rotation[1]].name, "Yard");
    assert_string_equal(room()->maps[settings->rotation[2]].id, "hill");
    assert_contains(hosting_shelf(app->uplink.hosting)->missing.text, ": a.map, b.map");
}

TEST(a_room_with_no_map_on_offer_has_no_screen_of_maps) {
    player_start(NULL);
    open_setup();
    RoomView *view = (RoomView *)room();
    view->map_count = view->settings.rotation_size = 0;
    activate(ui_id("Maps", 0));
    assert_ptr_not_equal(screens_top(app), &ROOM_MAPS_SCREEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYED(each_player_on_the_couch_gets_ready_by_their_own_device),
        PLAYED(a_click_gets_a_player_ready_who_has_only_a_gamepad),
        PLAYED(what_the_owner_sets_is_there_next_time),
        PLAYED(a_saved_map_that_is_gone_does_not_keep_the_lobby_shut),
        PLAYED(saved_maps_may_have_commas_in_their_names_and_those_that_are_gone_are_named),
        PLAYED(a_room_with_no_map_on_offer_has_no_screen_of_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
