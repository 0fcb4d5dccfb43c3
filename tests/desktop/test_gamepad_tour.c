/* Every screen by a gamepad alone, in a window of a Steam Deck's size. The screens that join and
 * host use the network, so this runs in a network namespace that has only loopback.
 *
 * With TEST_SCREENSHOTS set to a folder, it leaves a picture of each screen there. */
#define _GNU_SOURCE /* NOLINT: for unshare */

#include "app/loop/frame.h"
#include "app/screens/learning.h"
#include "app/screens/match_seats.h"
#include "desktop/player.h"
#include "game/modes/modes.h"
#include "netcode/client_room.h"
#include "platform/sdl/window_sdl.h"

#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define SERVER_ADDRESS "127.0.0.1:7421"

static SDL_Joystick *pad;
static pid_t server;
static bool has_own_network;

static bool leave_the_machines_network(void) {
    if (unshare(CLONE_NEWNET | (geteuid() ? CLONE_NEWUSER : 0)) != 0) return false;
    int control = socket(AF_INET, SOCK_DGRAM, 0);
    struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    bool is_up = ioctl(control, SIOCSIFFLAGS, &loopback) == 0;
    close(control);
    return is_up;
}

static void start_server(void) {
    char data[2 * PATH_SIZE];
    snprintf(data, sizeof data, "--data-dir=%s", scratch_path("server").text);
    const char *const argv[] = {SERVER_PROGRAM,  data,          "--port=7421", "--max-rooms=1",
                                "--password=qq", "--name=Club", "--bots=0",    NULL};
    assert_int_equal(posix_spawn(&server, argv[0], NULL, NULL, (char *const *)argv, environ), 0);
}

static int end_tour(void **state) {
    if (pad) SDL_JoystickClose(pad);
    pad = NULL;
    player_quit();
    if (server && kill(server, SIGKILL) == 0) waitpid(server, NULL, 0);
    server = 0;
    return scratch_remove(state);
}

static void start_tour(void) {
    player_start("--window=1280x800", NULL);
    pad = pad_plug();
}

/* It draws no frame, which at this size is most of the cost. */
static void press(int button) {
    for (int is_down = 1; is_down >= 0; is_down--) {
        SDL_JoystickSetVirtualButton(pad, button, (Uint8)is_down);
        SDL_JoystickUpdate();
    }
    for (Event event; window_poll_event(app->window, &event);) app_handle_event(app, &event);
}

static const Widget *find_widget(WidgetId id) {
    const Widget *widget = app->ui.widgets, *end = widget + app->ui.widget_count;
    while (widget < end && widget->id != id) widget++;
    require(widget < end);
    return widget;
}

static void move_to(WidgetId id) {
    for (int presses = 0; app->ui.focus != id; presses++) {
        require(presses <= app->ui.widget_count);
        const Widget *from = find_widget(app->ui.focus), *to = find_widget(id);
        press(from->row != to->row ? PAD_DPAD_DOWN : from < to ? PAD_DPAD_RIGHT : PAD_DPAD_LEFT);
    }
}

static void choose(const char *label) {
    move_to(ui_id(label, 0));
    press(PAD_A);
}

/* Every widget must be within the window's width, and within reach of the D-pad. */
static void reach(const Screen *screen, const char *picture) {
    WAIT_UNTIL(screens_top(app) == screen);
    player_wait_a_frame();
    Ui *ui = &app->ui;
    WidgetId first_focus = ui->focus;
    for (int i = 0; screen != &MATCH_SCREEN && i < ui->widget_count; i++) {
        Rect rect = ui->widgets[i].rect;
        assert_true(rect.x >= 0 && rect.x + rect.w <= painter_canvas(app->painter).w);
        if (screen != &REPLAY_SCREEN && screen != &REBIND_SCREEN) move_to(ui->widgets[i].id);
    }
    if (screen != &MATCH_SCREEN) move_to(first_focus);
    const char *folder = getenv("TEST_SCREENSHOTS");
    if (!folder) return;
    char path[PATH_SIZE];
    Error error;
    snprintf(path, sizeof path, "%s/deck-%s.png", folder, picture);
    player_wait_a_frame();
    assert_true(window_save_png(app->window, path, &error));
}

static void go_to_key(int row, int column) {
    while (app->ui.key_grid.row != row) press(PAD_DPAD_DOWN);
    while (row < 4 && app->ui.key_grid.column != column) press(PAD_DPAD_RIGHT);
    while (row == 4 && app->ui.key_grid.column < column) press(PAD_DPAD_RIGHT);
}

/* On the keyboard that A opens, ending with its Done. */
static void enter_text(const char *label, const char *text) {
    static const char KEYS[] = "1234567890.:"
                               "qwertyuiop-="
                               "asdfghjkl;'`"
                               "zxcvbnm,/[]\\";
    move_to(ui_id(label, 0));
    while (app->ui.field->text[0]) press(PAD_X);
    press(PAD_A);
    assert_true(app->ui.key_grid.open);
    for (const char *at = text; *at; at++) {
        int key = (int)(strchr(KEYS, SDL_tolower(*at)) - KEYS);
        go_to_key(key / 12, key % 12);
        press(PAD_A);
    }
    assert_int_equal(SDL_strcasecmp(app->ui.field->text, text), 0);
    go_to_key(4, 9);
    press(PAD_A);
}

static void open_from_menu(const char *label) {
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN);
    player_wait_a_frame();
    press(PAD_START);
    choose(label);
}

static const MatchStatus *status(void) {
    return &app->match_view.board.status;
}

TEST(the_settings) {
    start_tour();
    reach(&TITLE_SCREEN, "title");
    choose("Settings");
    reach(&SETTINGS_SCREEN, "settings");
    enter_text("Your name", "ada");
    choose("Other players…");
    reach(&NAMES_SCREEN, "names");
    enter_text("Player 2", "bo");
    press(PAD_B);
    choose("Colour and hat…");
    reach(&OUTFIT_SCREEN, "outfit");
    press(PAD_B);
    choose("Controls…");
    reach(&CONTROLS_SCREEN, "controls");
    choose("ready");
    reach(&REBIND_SCREEN, "rebind");
    press(PAD_LEFTSTICK);
    press(PAD_B);
    press(PAD_B);
    assert_screen(TITLE_SCREEN);
    assert_string_equal(app->settings.names[0], "ada");
    assert_string_equal(app->settings.names[1], "bo");
    assert_int_equal(app->settings.bindings.controls[SCHEME_PAD][INTENT_READY][0], PAD_LEFTSTICK);
}

TEST(the_help_and_the_dojo) {
    start_tour();
    choose("How to play");
    reach(&HOW_TO_PLAY_SCREEN, "how-to-play");
    choose("Try it in the dojo");
    reach(&DOJO_SCREEN, "dojo");
    press(PAD_START);
    choose("Leave the dojo");
    assert_screen(HOW_TO_PLAY_SCREEN);
}

TEST(a_local_game_from_its_lobby_to_its_replay) {
    start_tour();
    choose("Play against bots");
    reach(&ROOM_SETUP_SCREEN, "setup");
    choose("Mode");
    choose("Maps");
    reach(&ROOM_MAPS_SCREEN, "maps");
    move_to(ui_id("picture", 5));
    press(PAD_A);
    press(PAD_B);
    press(PAD_B);
    const char *map = client_room(app->uplink.client)->maps[5].name;
    WAIT_UNTIL(status()->mode == MODE_LAST && client_scene(app->uplink.client, os_now()) &&
               strcmp(client_scene(app->uplink.client, os_now())->stage->name, map) == 0);
    assert_true(status()->in_lobby);
    reach(&MATCH_SCREEN, "lobby");
    press(PAD_Y);
    WAIT_UNTIL(status()->phase == PHASE_COUNTDOWN);

    press(PAD_START);
    reach(&MENU_SCREEN, "menu");
    choose("Players");
    reach(&PLAYERS_SCREEN, "players");
    press(PAD_B);
    WAIT_UNTIL(status()->paused);
    choose("Set up the match");
    reach(&ROOM_SETUP_SCREEN, "setup-in-match");
    choose("All to the lobby");
    WAIT_UNTIL(status()->in_lobby && !status()->paused);
    open_from_menu("Leave");

    choose("Replays");
    reach(&REPLAYS_SCREEN, "replays");
    press(PAD_A);
    reach(&REPLAY_SCREEN, "replay");
    press(PAD_B);
    assert_screen(REPLAYS_SCREEN);
}

TEST(a_hosted_game) {
    if (!has_own_network) skip();
    start_tour();
    choose("Host a game");
    reach(&HOST_SETUP_SCREEN, "host");
    enter_text("UDP port", "7425");
    choose("Start hosting");
    reach(&INVITE_SCREEN, "invite");
    assert_int_equal(app->plan.server.port, 7425);
    press(PAD_A);
    open_from_menu("Set up the match");
    choose("Start");
    WAIT_UNTIL(status()->phase == PHASE_COUNTDOWN);
    open_from_menu("End the game");
    assert_screen(HOST_SETUP_SCREEN);
}

TEST(a_room_on_a_server) {
    if (!has_own_network) skip();
    start_server();
    start_tour();
    FILE *pins = fopen(app->pins_file.path, "w");
    require(pins);
    fprintf(pins, SERVER_ADDRESS " = %064d\n", 1);
    fclose(pins);

    choose("Join a game");
    enter_text("Address", SERVER_ADDRESS "/nosuch");
    reach(&CHANGED_KEY_SCREEN, "changed-key");
    choose("Trust the new key");
    reach(&PASSWORD_SCREEN, "password");
    enter_text("", "qq");
    reach(&NOTICE_SCREEN, "wrong-code");
    assert_contains(app->notice, "No room has that code");
    press(PAD_B);
    choose("Rooms");
    WAIT_UNTIL(screens_top(app) == &PASSWORD_SCREEN);
    enter_text("", "qq");
    reach(&ROOMS_SCREEN, "rooms");
    enter_text("Your name", "ada");
    choose("Make a listed room");
    reach(&ROOM_INVITE_SCREEN, "room-invite");
    Endpoint room = app->plan.server;
    choose("Link");
    char *link = SDL_GetClipboardText();
    assert_string_equal(link, endpoint_text(&room).text);
    SDL_free(link);
    press(PAD_B);
    open_from_menu("Chat");
    reach(&CHAT_SCREEN, "chat");
    enter_text("", "hi");
    reach(&MATCH_SCREEN, "room");

    open_from_menu("Leave for another room");
    WAIT_UNTIL(app->room_list.totals.rooms == 1);
    reach(&ROOMS_SCREEN, "rooms-taken");
    enter_text("Code", room.code);
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN);
    assert_string_equal(client_room(app->uplink.client)->info.code, room.code);
    open_from_menu("Leave");
    press(PAD_B);
    reach(&JOIN_SCREEN, "join");
    assert_string_equal(app->settings.recent[0], SERVER_ADDRESS);
    assert_string_equal(settings_recent_name(&app->settings, 0), "Club");
    press(PAD_B);
    assert_screen(TITLE_SCREEN);
    assert_string_equal(app->settings.names[0], "ada");
}

#define TOURED(test) cmocka_unit_test_setup_teardown(test, scratch_make, end_tour)

int main(void) {
    has_own_network = leave_the_machines_network();
    const struct CMUnitTest tests[] = {
        TOURED(the_settings),
        TOURED(the_help_and_the_dojo),
        TOURED(a_local_game_from_its_lobby_to_its_replay),
        TOURED(a_hosted_game),
        TOURED(a_room_on_a_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
