/* local_server.h: finds the server that was started with the same variables and config file. */
#pragma once

#include "ops/config/settings.h"

/* The flags of a command that asks a server. Start with {0}. */
typedef struct {
    char server[ENDPOINT_TEXT_SIZE];
    bool json;
    int32_t port;
    char config[PATH_SIZE], data_dir[PATH_SIZE];
} AskFlags;

/* clang-format off */
#define ASK_FLAG_ROWS                                                                              \
    {"json", OPTION_BOOL, OPTION_FIELD(AskFlags, json), .help = "Print one line of JSON."},        \
    {"data-dir", OPTION_TEXT, OPTION_FIELD(AskFlags, data_dir), .value_name = "DIR",               \
     .help = "The local server's data folder."},                                                   \
    {"port", OPTION_INT, OPTION_FIELD(AskFlags, port), .min = 1, .max = UINT16_MAX,                \
     .default_text = "", .help = "The local server's port."},                                      \
    {"config", OPTION_TEXT, OPTION_FIELD(AskFlags, config), .value_name = "FILE",                  \
     .help = "The local server's config file."}
/* clang-format on */

typedef struct {
    NetAddress address; /* as it binds it, so perhaps IP_ANY */
    char data_dir[PATH_SIZE];
} LocalServer;

bool local_server_find(LocalServer *server, const AskFlags *flags, char *const *environment,
                       Error *error);
