#include "ops/config/local_server.h"

#include "base/options/option_value.h"
#include "base/text.h"
#include "ops/config/settings_paths.h"

static bool pass_flag(ServerSettings *settings, const char *name, const char *value, Error *error) {
    return !*value || options_assign(&settings->options, option_find(&SETTINGS_TABLE, name), value,
                                     (OptionOrigin){.source = FROM_FLAG}, error);
}

bool local_server_find(LocalServer *server, const AskFlags *flags, char *const *environment,
                       Error *error) {
    ServerSettings *settings = settings_create();
    if (!settings) return error_set(error, "out of memory");
    char port[16] = "";
    if (flags->port) snprintf(port, sizeof port, "%d", flags->port);
    bool found = pass_flag(settings, "port", port, error) &&
                 pass_flag(settings, "config", flags->config, error) &&
                 pass_flag(settings, "data-dir", flags->data_dir, error) &&
                 settings_settle_config_path(settings, error) &&
                 (!*flags->config || os_path_exists(settings->config) ||
                  error_at(error, flags->config, 0, "there is no such file"));
    if (found) {
        settings_locate_server(settings, environment);
        server->address = settings->address;
        text_copy(server->data_dir, sizeof server->data_dir, settings->data_dir);
    }
    settings_destroy(settings);
    return found;
}
