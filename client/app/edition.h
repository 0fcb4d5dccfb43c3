/* edition.h: what the desktop game and the page do not share. Each has one Edition, and nothing
 * else in the app asks which it is. */
#pragma once

#include "app/screen.h"
#include "base/replay_sink.h"
#include "net/address.h"

typedef struct {
    const char *label;
    const Screen *screen;   /* NULL quits */
    void (*plan)(App *app); /* sets app->plan first; may be NULL */
} TitleEntry;

/* What an edition lacks is NULL, and the screens then hide it. */
typedef struct {
    const TitleEntry *title_entries; /* the first is the main one */
    int title_entry_count;
    const Screen *invite_screen; /* for a game that this machine hosts */
    /* The link to that game which reaches the most friends. It is empty on no network. */
    EndpointText (*hosted_link)(const App *app);
    /* The player has entered app->plan's room, or its code was wrong and has been cleared. */
    void (*note_room)(App *app);

    /* In CLIENT_CHECKING_KEY: trusts the server, or asks the player, or fails. */
    void (*check_key)(App *app);
    /* Around a visit. The sink is zeroed if nothing is recorded. */
    ReplaySink (*start_recording)(App *app);
    void (*stop_recording)(App *app);
    /* For a file that is dropped on the window. */
    void (*open_file)(App *app, const char *path);
} Edition;
