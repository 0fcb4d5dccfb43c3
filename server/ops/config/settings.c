#include "ops/config/settings.h"

#include "base/options/option_value.h"
#include "base/os/file.h"
#include "base/text.h"
#include "base/utf8.h"
#include "import/tuning_file.h"
#include "maps/tuning_text.h"
#include "ops/config/settings_maps.h"
#include "ops/config/settings_paths.h"
#include "ops/config/settings_web.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CONFIG_SIZE = 1 << 20 };

#define AGONES_PORT_VARIABLE "AGONES_SDK_HTTP_PORT"

ServerSettings *settings_create(void) {
    ServerSettings *settings = malloc(sizeof *settings);
    if (!settings) return NULL;
    *settings = (ServerSettings){
        .port = DEFAULT_PORT,
        .bind = "::",
        .tuning = "default",
        .record_limit = INT64_C(1) << 30,
        .agones_wait_s = 300,
        .host = host_default_config(),
        .options = {.table = &SETTINGS_TABLE, .values = settings},
    };
    settings->host.bots = 0;
    settings->host.rotation = settings->rotation;
    settings->host.rotation_size = 0;
    return settings;
}

void settings_destroy(ServerSettings *settings) {
    if (!settings) return;
    for (size_t i = 0; i < HOST_MAX_ROTATION; i++) stage_free(&settings->rotation[i]);
    free(settings);
}

static bool locate(const ServerSettings *settings, const char *name, Error *error) {
    return options_locate(&settings->options, name, error);
}

/* Takes no host name: a reload or a health check must not depend on DNS. */
static bool parse_own_ip(const char *text, IpAddress *ip, Error *error) {
    bool is_localhost = text_is_keyword(text, "localhost");
    if (is_localhost || !*text) {
        *ip = is_localhost ? IP_LOOPBACK : IP_ANY_BOTH;
        return true;
    }
    char bare[ADDRESS_TEXT_SIZE];
    size_t length = strlen(text);
    bool has_brackets = length < sizeof bare && text[0] == '[' && text[length - 1] == ']';
    if (has_brackets) text_copy(bare, length - 1, text + 1);
    return ip_parse(has_brackets ? bare : text, ip) ||
           error_set(error,
                     "\"%.80s\" is not an IP address such as 127.0.0.1, 0.0.0.0 or ::", text);
}

static bool settle_address(ServerSettings *settings, Error *error) {
    settings->address.port = (uint16_t)settings->port;
    return parse_own_ip(settings->bind, &settings->address.ip, error) ||
           locate(settings, "bind", error);
}

static bool parse_port(const char *text, uint16_t *port) {
    int64_t value;
    if (!text_to_int(text, 1, UINT16_MAX, &value)) return false;
    *port = (uint16_t)value;
    return true;
}

static bool settle_http(ServerSettings *settings, Error *error) {
    /* YAML turns a bare off into false. */
    if (!*settings->http || text_is_keyword(settings->http, "off") ||
        text_is_keyword(settings->http, "false") || text_is_keyword(settings->http, "no"))
        return true;
    char host[HOST_NAME_SIZE];
    text_copy(host, sizeof host, settings->http);
    char *colon = strrchr(host, ':');
    bool lacks_brackets = colon != strchr(host, ':') && host[0] != '[';
    if (!colon || lacks_brackets || !parse_port(colon + 1, &settings->http_address.port)) {
        error_set(error, "\"%.80s\" is not ADDRESS:PORT, such as 127.0.0.1:9420 or [::1]:9420",
                  host);
        return locate(settings, "http", error);
    }
    *colon = '\0';
    return parse_own_ip(host, &settings->http_address.ip, error) || locate(settings, "http", error);
}

static bool settle_agones(ServerSettings *settings, char *const *environment, Error *error) {
    size_t length = strlen(AGONES_PORT_VARIABLE "=");
    for (; *environment; environment++) {
        if (strncmp(*environment, AGONES_PORT_VARIABLE "=", length) != 0) continue;
        const char *value = *environment + length;
        return !*value || parse_port(value, &settings->agones_port) ||
               error_at(error, AGONES_PORT_VARIABLE, 0, "\"%.80s\" is not a port", value);
    }
    return true;
}

static bool settle_name(ServerSettings *settings, Error *error) {
    char clean[SERVER_NAME_SIZE];
    utf8_clean(clean, sizeof clean, settings->host.name);
    memcpy(settings->host.name, clean, sizeof clean);
    if (*clean) return true;
    error_set(error, "the name needs a visible character");
    return locate(settings, "name", error);
}

/* Of a password and a password file, the one from the stronger source counts. */
static bool choose_password(ServerSettings *settings, Error *error) {
    OptionSource direct = options_source(&settings->options, "password");
    OptionSource filed = options_source(&settings->options, "password-file");
    if (direct > filed) settings->password_file[0] = '\0';
    if (!*settings->password_file || direct < filed || !*settings->host.password) return true;
    error_set(error, "a password is set as well: keep one of the two");
    return locate(settings, "password-file", error);
}

static bool read_password(char password[PASSWORD_SIZE], const char *path, Error *error) {
    char *text = file_read_text(path, MAX_CONFIG_SIZE, error);
    if (!text) return false;
    TextLines lines = {.rest = text};
    const char *line = text_next_line(&lines);
    bool read = false;
    if (!line) {
        error_at(error, path, 0, "the file is empty, which would let everybody in");
    } else if (strlen(line) >= PASSWORD_SIZE) {
        error_at(error, path, lines.number, "the password is over %d bytes", PASSWORD_SIZE - 1);
    } else if (text_next_line(&lines)) {
        error_at(error, path, lines.number, "the file must hold the password's line and no other");
    } else {
        text_copy(password, PASSWORD_SIZE, line);
        read = true;
    }
    free(text);
    return read;
}

static bool load_tuning(ServerSettings *settings, Error *error) {
    const char *source = settings->tuning;
    bool is_file = !settings_tuning_is_preset(settings) &&
                   (os_path_exists(source) || strcmp(source, "-") == 0);
    if (!is_file) return tuning_load(&settings->host.tuning, source, error);
    char *text = file_read_text(source, MAX_CONFIG_SIZE, error);
    settings->tuning_has_text = text && *text;
    bool read = text && tuning_text_read(&settings->host.tuning, text, source, error);
    free(text);
    return read;
}

static bool load_files(ServerSettings *settings, Error *error) {
    HostConfig *host = &settings->host;
    if (*settings->password_file &&
        !read_password(host->password, settings->password_file, error)) {
        return locate(settings, "password-file", error);
    }
    if (!load_tuning(settings, error)) return locate(settings, "tuning", error);
    return settings_load_maps(settings, error) || locate(settings, "map", error);
}

static SettingsResult read_config(ServerSettings *settings, Error *error) {
    if (!*settings->config) return SETTINGS_LOADED;
    char *text = file_read_text(settings->config, MAX_CONFIG_SIZE, error);
    if (!text) return SETTINGS_FILE_FAILED;
    settings->config_has_text = *text;
    bool read = options_read_config(&settings->options, text, settings->config, error);
    free(text);
    return read ? SETTINGS_LOADED : SETTINGS_WRONG;
}

SettingsResult settings_load(ServerSettings *settings, const Invocation *call, Error *error) {
    if (options_read_flags(&settings->options, call->argc, call->argv, error) != OPTIONS_READ ||
        !options_read_environment(&settings->options, call->environment, error) ||
        !settings_settle_config_path(settings, error)) {
        return SETTINGS_WRONG;
    }
    SettingsResult result = read_config(settings, error);
    if (result != SETTINGS_LOADED) return result;
    bool settled = settle_address(settings, error) && settle_http(settings, error) &&
                   settings_settle_web(settings, error) &&
                   settle_agones(settings, call->environment, error) &&
                   settle_name(settings, error) && choose_password(settings, error) &&
                   settings_settle_paths(settings, error);
    if (!settled) return SETTINGS_WRONG;
    return load_files(settings, error) ? SETTINGS_LOADED : SETTINGS_FILE_FAILED;
}

void settings_locate_server(ServerSettings *settings, char *const *environment) {
    Error ignored;
    for (; *environment; environment++) {
        char *const one[] = {*environment, NULL};
        options_read_environment(&settings->options, one, &ignored);
    }
    settings_settle_config_path(settings, &ignored);
    char *text =
        *settings->config ? file_read_text(settings->config, MAX_CONFIG_SIZE, &ignored) : NULL;
    if (text) {
        TextLines lines = {.rest = text};
        for (char *line = text_next_line(&lines); line; line = text_next_line(&lines)) {
            options_read_config(&settings->options, line, settings->config, &ignored);
        }
        free(text);
    }
    settle_address(settings, &ignored);
    settings_settle_data_dir(settings, &ignored);
}

bool settings_check_not_emptied(const ServerSettings *next, const ServerSettings *running,
                                Error *error) {
    bool lost_config = running->config_has_text && !next->config_has_text;
    bool lost_tuning = running->tuning_has_text && !next->tuning_has_text &&
                       strcmp(next->tuning, running->tuning) == 0;
    if (!lost_config && !lost_tuning) return true;
    return error_at(error, lost_config ? next->config : next->tuning, 0,
                    "the file is now empty, or is a pipe that can be read only once. To go back to "
                    "the defaults, leave a comment in it");
}

static void keep_fixed(ServerSettings *next, const ServerSettings *running, const char *name,
                       json_t *names) {
    const Option *option = option_find(&SETTINGS_TABLE, name);
    char *to = (char *)next + option->offset;
    const char *from = (const char *)running + option->offset;
    bool same = option->kind == OPTION_TEXT ? !strcmp(to, from) : !memcmp(to, from, option->size);
    if (!same) json_array_append_new(names, json_string(name));
    ptrdiff_t row = option - SETTINGS_TABLE.rows;
    if (!same) next->options.origins[row] = running->options.origins[row];
    memcpy(to, from, option->size);
}

json_t *settings_keep_fixed(ServerSettings *next, const ServerSettings *running) {
    static const char *const FIXED[] = {
        "port",   "bind",           "seed",      "data-dir",   "identity-file",
        "record", "record-limit",   "http",      "log-format", "agones-wait",
        "web",    "public-address", "web-proxy", "console",    "port-mapping"};
    json_t *names = json_array();
    for (size_t i = 0; i < sizeof FIXED / sizeof *FIXED; i++) {
        keep_fixed(next, running, FIXED[i], names);
    }

    next->host.public_address = running->host.public_address;

    /* The transport's slots are made once, for the limits at the start. */
    const HostConfig *wanted = &next->host;
    const HostConfig *had = &running->host;
    if (wanted->max_players + wanted->max_spectators > had->max_players + had->max_spectators) {
        keep_fixed(next, running, "max-players", names);
        keep_fixed(next, running, "max-spectators", names);
    }
    if (rooms_most_connections(wanted) > rooms_most_connections(had)) {
        keep_fixed(next, running, "max-rooms", names);
        keep_fixed(next, running, "max-room-players", names);
    }
    if (wanted->max_per_address > had->max_per_address) {
        keep_fixed(next, running, "max-per-address", names);
    }
    return names;
}
