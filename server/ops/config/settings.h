/* settings.h: reads the settings from flags, variables and the config file. */
#pragma once

#include "ops/config/settings_table.h"

/* How the program was called. A reload reads the same again. */
typedef struct {
    int argc;
    char *const *argv;
    char *const *environment;
} Invocation;

/* Holds the defaults. Returns NULL without memory. */
ServerSettings *settings_create(void);
void settings_destroy(ServerSettings *settings);

typedef enum { SETTINGS_LOADED, SETTINGS_WRONG, SETTINGS_FILE_FAILED } SettingsResult;

/* Fills new settings from every source, and loads the password, the tuning and every map. */
SettingsResult settings_load(ServerSettings *settings, const Invocation *call, Error *error);

/* For a program that looks for the local server, and has read its own flags: fills in the address
 * and the data folder. It skips what it cannot read, because a server keeps running when its config
 * file is spoilt. */
void settings_locate_server(ServerSettings *settings, char *const *environment);

/* Fails if a file that gave `running` some settings gave `next` nothing at all, as does a pipe that
 * is read again, or a file that was saved to a full disk. Its defaults would drop the password. */
bool settings_check_not_emptied(const ServerSettings *next, const ServerSettings *running,
                                Error *error);

/* Gives `next` the values of `running` that only a restart can change. Returns the names of those
 * that differed, as a JSON array. */
json_t *settings_keep_fixed(ServerSettings *next, const ServerSettings *running);
