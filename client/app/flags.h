/* flags.h: the command line. What it sets holds for one run, and is not saved. */
#pragma once

#include "app/store/settings.h"

typedef struct {
    char server_text[PATH_SIZE];
    Endpoint server; /* its host is empty if none was given */
    char name[PLAYER_NAME_SIZE];
    char password[PASSWORD_SIZE];
    bool local, spectate, dojo;
    bool has_input_delay;
    InputDelayChoice input_delay;
    MatchSetup match;
    char replay[PATH_SIZE];
    char screenshot[PATH_SIZE];
    double seconds; /* 0 is until the player quits */
    char window_text[16];
    int32_t window_width, window_height; /* 0 if not given */
    Error refusal; /* what is wrong with the call, if flags_parse gives an exit code other than 0 */
} Flags;

/* Returns false, with the code to exit with, once it has printed the help or what is wrong. */
bool flags_parse(Flags *flags, int argc, char *const *argv, int *exit_code);
