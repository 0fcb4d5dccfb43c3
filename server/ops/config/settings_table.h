/* settings_table.h: all that an operator can set, and the one table behind the flags, variables,
 * config keys, help, reference and man page. */
#pragma once

#include "base/options/options.h"
#include "base/os/os.h"
#include "import/map_report.h"
#include "ops/page/page_address.h"
#include "ops/support/log.h"
#include "rooms/rooms.h"

typedef struct {
    int32_t port;
    char bind[HOST_NAME_SIZE];
    char web[HOST_NAME_SIZE], public_address[HOST_NAME_SIZE], web_proxy[ADDRESS_TEXT_SIZE];
    bool port_mapping;
    char password_file[PATH_SIZE];
    OptionList maps;
    char tuning[PATH_SIZE];
    int64_t seed; /* 0 for a random one */
    char config[PATH_SIZE], data_dir[PATH_SIZE], identity_file[PATH_SIZE];
    bool record;
    int64_t record_limit;
    char http[HOST_NAME_SIZE];
    LogFormat log_format;
    int32_t drain_s, agones_wait_s;
    bool console, print_config;
    HostConfig host;

    /* Worked out from the above. */
    NetAddress address, http_address; /* the second's port is 0 for no HTTP */
    uint16_t agones_port;             /* 0 outside Agones */
    NetAddress web_address;           /* its port is 0 for no page */
    PageAddress outside;
    ProxyRange proxies;
    bool config_has_text, tuning_has_text;
    Stage rotation[HOST_MAX_ROTATION];
    MapGuess guesses[HOST_MAX_ROTATION];
    const HostConfig *running; /* during a reload, so that unchanged maps share its tiles */
    Options options;
} ServerSettings;

extern const OptionTable SETTINGS_TABLE;
