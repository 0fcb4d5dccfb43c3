#include "ops/config/settings_paths.h"

#include "base/os/os_service.h"
#include "base/text.h"
#include "maps/builtin.h"
#include "ops/config/map_entry.h"
#include "ops/config/written_path.h"

#include <string.h>

/* A path in the config file is relative to that file, wherever the server is started. So one in a
 * printed config is absolute, wherever that is saved. */
static bool settle_path(const ServerSettings *settings, const char *name, char path[PATH_SIZE],
                        Error *error) {
    if (!*path || strcmp(path, "-") == 0) return true;
    bool from_file = options_source(&settings->options, name) == FROM_FILE;
    if (!written_path_resolve(path, from_file ? settings->config : NULL, error)) {
        return options_locate(&settings->options, name, error);
    }
    char absolute[PATH_SIZE];
    if (settings->print_config && os_absolute_path(path, absolute)) {
        text_copy(path, PATH_SIZE, absolute);
    }
    return true;
}

bool settings_settle_config_path(ServerSettings *settings, Error *error) {
    return written_path_resolve(settings->config, NULL, error) ||
           options_locate(&settings->options, "config", error);
}

bool settings_tuning_is_preset(const ServerSettings *settings) {
    return text_is_keyword(settings->tuning, "default") ||
           text_is_keyword(settings->tuning, "classic");
}

static bool settle_maps(ServerSettings *settings, Error *error) {
    OptionList given = settings->maps;
    settings->maps = (OptionList){0};
    for (int32_t i = 0; i < given.count; i++) {
        char source[PATH_SIZE];
        text_copy(source, sizeof source, option_list_at(&given, i));
        if (!builtin_map_find(source) && !settle_path(settings, "map", source, error)) return false;
        if (map_entry_starts_with_builtin(option_list_at(&given, i)) && !os_path_exists(source))
            text_copy(source, sizeof source, option_list_at(&given, i));
        if (!option_list_add(&settings->maps, source)) {
            error_set(error, "the paths are too long");
            return options_locate(&settings->options, "map", error);
        }
    }
    for (size_t i = 0; given.count == 0 && i < builtin_map_count(); i++) {
        const BuiltinMap *builtin = builtin_map_at(i);
        if (builtin->in_default_rotation) option_list_add(&settings->maps, builtin->id);
    }
    return true;
}

bool settings_settle_data_dir(ServerSettings *settings, Error *error) {
    if (*settings->data_dir) return settle_path(settings, "data-dir", settings->data_dir, error);
    char state[PATH_SIZE];
    if (os_state_folder(state)) {
        snprintf(settings->data_dir, PATH_SIZE, "%.1000s/ringout/%d", state,
                 (uint16_t)settings->port);
    }
    return true;
}

bool settings_settle_paths(ServerSettings *settings, Error *error) {
    if (!*settings->tuning) text_copy(settings->tuning, sizeof settings->tuning, "default");
    return settings_settle_data_dir(settings, error) && settle_maps(settings, error) &&
           settle_path(settings, "identity-file", settings->identity_file, error) &&
           settle_path(settings, "password-file", settings->password_file, error) &&
           (settings_tuning_is_preset(settings) ||
            settle_path(settings, "tuning", settings->tuning, error));
}
