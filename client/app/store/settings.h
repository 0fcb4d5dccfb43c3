/* settings.h: all that the player has chosen. docs/playing.md describes the file. */
#pragma once

#include "app/store/key_file.h"
#include "game/bots/bots.h"
#include "input/bindings.h"
#include "net/address.h"
#include "net/server_info.h"
#include "netcode/input_delay.h"
#include "platform/window.h"
#include "wire/protocol.h"

enum { MAX_RECENT = 6, MAX_BOTS = MATCH_MAX_PLAYERS - 1 };

#define USUAL_MAPS "usual"

/* A match that this machine runs. */
typedef struct {
    Mode mode;
    bool teams;
    char map[PATH_SIZE];       /* a built-in map's id, or a file */
    char more_maps[PATH_SIZE]; /* that follow it: ids and file names with commas, or USUAL_MAPS */
    int32_t time_limit_s, score_limit; /* 0 takes the mode's own */
    int32_t bots; /* beside one person; each further person takes a bot's place */
    BotLevel bot_level;
} MatchSetup;

typedef struct {
    char names[MAX_SEATS][PLAYER_NAME_SIZE];
    Outfit outfits[MAX_SEATS];
    int32_t volume;    /* in percent */
    int32_t music;     /* likewise, and as a share of the volume */
    int32_t frame_cap; /* frames a second; 0 follows the display */
    InputDelayChoice input_delay;
    int32_t window_width, window_height;
    bool fullscreen, shake, rumble, hints, record;
    bool dojo_offered; /* the title does that once */
    MatchSetup match;
    int32_t host_port;
    bool port_mapping; /* a hosted game asks the router to forward its ports */
    char recent[MAX_RECENT][ENDPOINT_TEXT_SIZE]; /* newest first; a place may be empty */
    /* Each is an address, a space and a name, so it stays right when 1.0 reorders `recent`. */
    char server_names[MAX_RECENT][ENDPOINT_TEXT_SIZE + SERVER_NAME_SIZE];
    Bindings bindings;
} Settings;

extern const KeyFormat SETTINGS_FORMAT;

/* By number, ending with NULL, as an Option's choices. */
extern const char *const BOT_LEVEL_CHOICES[], *const COLOR_CHOICES[], *const HAT_CHOICES[];

Settings settings_default(void);

/* A room does not last, so only its server is kept. */
void settings_add_recent(Settings *settings, const Endpoint *server, const char *name);
/* Empty if it is not known. */
const char *settings_recent_name(const Settings *settings, int index);
void settings_remove_recent(Settings *settings, int index);
