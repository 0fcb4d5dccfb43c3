/* app.h: the program's state, which its screens share. */
#pragma once

#include "app/edition.h"
#include "app/flags.h"
#include "app/lan.h"
#include "app/match_view.h"
#include "app/screen.h"
#include "app/store/pins.h"
#include "app/uplink.h"
#include "input/seats.h"
#include "net/mapping/mapping_status.h"
#include "netcode/playback.h"
#include "ui/widgets.h"

enum { NOTICE_SIZE = 1024 };

struct App {
    const Edition *edition;
    Flags flags;
    char folder[PATH_SIZE / 2]; /* of the user's files, with its last separator; may be empty */
    Settings settings;
    KeyFile settings_file;
    Error settings_damage; /* as found at the start; mostly empty */
    Pins pins;
    KeyFile pins_file;
    PlayerSecret secret; /* zeroed until the first visit to another machine */

    Window *window;
    Painter *painter;
    Ui ui;
    Devices devices;
    Audio *audio;
    ScreenStack screens;
    /* The screen that carries out `plan`. It opens others, which close it or open it again by this
     * pointer, so that they need not know the screen that knows them. */
    const Screen *visit_screen;
    Micros started_at, now, elapsed;
    bool unattended; /* nobody is there to be asked or told, so a failure ends the program */
    bool quitting;
    bool has_secret; /* `secret` has been loaded or made */
    int exit_code;

    /* What a screen is opened with. */
    Plan plan;
    Playback *playback;
    RoomList room_list;
    PublicKey room_list_key;  /* of the server that sent it */
    ModerationRequest person; /* all but its act */
    const char *notice_title;
    char notice[NOTICE_SIZE];

    Lan lan;                   /* the desktop only */
    struct Recorder *recorder; /* likewise */
    MappingStatus mapping;     /* likewise, for a hosted game */
    bool serves_page;          /* that game serves browsers, on the TCP port of the same number */
    Uplink uplink;
    Seats seats;
    MatchView match_view;
};

InputDelayChoice app_input_delay(const App *app);

const char *app_player_name(const App *app, int32_t seat);
/* From a text field. It replaces a name that the command line gave. */
void app_set_player_name(App *app, int32_t seat, const char *name);

/* Plans a game against bots that begins in its lobby, as it was last set up. */
void app_plan_local_game(App *app);
/* Turns a plan to join a server into one to see its rooms. */
void app_plan_room_list(App *app);

void app_apply_settings(App *app);

/* A file or folder among the user's files, or "" if there is no place for those. */
typedef struct {
    char text[PATH_SIZE];
} Path;
Path app_path(const App *app, const char *name);

static inline double app_seconds(const App *app) {
    return (double)(app->now - app->started_at) / SECOND;
}
