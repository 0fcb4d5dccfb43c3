/* options.h: what the program tells the HUD each frame, beside the scene. */
#pragma once

#include "netcode/client.h"
#include "netcode/room_view.h"

/* Labels of keys or buttons, such as "Space" or "A / D". What has a NULL label is not offered. */
typedef struct {
    const char *move, *jump, *dash, *backstep, *drop;
    const char *scoreboard, *chat, *menu;
    const char *follow; /* changes whom a spectator follows, and the scoreboard's page */
    const char *votes[BALLOT_MAX_CHOICES];
    const char *ready;
    const char *join; /* on a free gamepad, for another player at this machine */
} HudKeys;

/* Zero is a good default for all but follow_slot. Any pointer may be NULL. */
typedef struct {
    bool show_scoreboard;
    int32_t scoreboard_page;  /* any number: it wraps round. 0 is the page with the leaders. */
    bool show_net_graph;      /* in the place of the feed */
    const ClientStats *stats; /* give it every frame, so that the graph has a past when it opens */
    bool show_hints;          /* the first seat's controls; each is ticked off when used */
    HudKeys keys;
    const HudKeys *guest_keys[MAX_SEATS]; /* for the hints of the seats after the first */
    const bool *muted;                    /* by slot, MATCH_SLOTS of them: their chat is hidden */
    bool chat_open; /* shows older lines too; the caller draws the field in hud_chat_field */
    bool menu_open; /* hides banners, hints and the scoreboard, which a menu would cover */
    bool reconnecting;
    bool spectating;     /* shows whom the camera follows, in the place of the seats' cards */
    bool replay;         /* leaves the bottom HUD_REPLAY_BAR_HEIGHT units to the caller */
    int32_t follow_slot; /* as in WorldViewOptions */
    const char *server_name;
    const RoomView *room; /* without it, a lobby looks like a warm-up */
    const char *link;     /* that the lobby shows, for friends to join by */
    const Stage *ballot_stages[BALLOT_MAX_CHOICES]; /* for the choices' pictures */
    /* For a touch screen, and otherwise 0. The feed and the graph keep this far from the right, and
     * the closed chat this far from the bottom. */
    float corner_inset, stick_height;
} HudOptions;

enum { HUD_REPLAY_BAR_HEIGHT = 96 };
