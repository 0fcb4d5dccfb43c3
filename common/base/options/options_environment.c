/* Options from environment variables. */
#include "base/options/option_value.h"
#include "base/options/options.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

static bool ends_with(const char *text, const char *end) {
    size_t size = strlen(text);
    return size >= strlen(end) && strcmp(text + size - strlen(end), end) == 0;
}

static bool names_a_port_number(const char *name) {
    for (const char *at = strstr(name, "_PORT_"); at; at = strstr(at + 1, "_PORT_")) {
        if (isdigit((unsigned char)at[strlen("_PORT_")])) return true;
    }
    return false;
}

/* Kubernetes describes each Service of the namespace, and Docker each linked container, in
 * variables that start with its name, which may well start with ours. */
static bool is_injected(const char *name, const char *value) {
    if (ends_with(name, "_PORT")) {
        if (strstr(value, "://")) return true;
    } else if (ends_with(name, "_NAME")) { /* a link's is /CONTAINER/ALIAS */
        if (value[0] == '/' && strchr(value + 1, '/') && !strchr(value, ' ')) return true;
    }
    return ends_with(name, "_SERVICE_HOST") || strstr(name, "_SERVICE_PORT") ||
           strstr(name, "_ENV_") || names_a_port_number(name);
}

static bool read_variable(Options *options, const char *name, const char *value, Error *error) {
    const OptionTable *table = options->table;
    const char *key = name + strlen(table->env_prefix);
    const Option *option = option_find(table, key);
    if (option && option->flag_only) {
        return error_at(error, name, 0, "this can only be given as the flag --%s", option->name);
    }
    if (!option) {
        const Option *nearest = option_nearest(table, key);
        if (!nearest) return error_at(error, name, 0, "unknown variable");
        return error_at(error, name, 0, "unknown variable; did you mean %s?",
                        option_variable(table, nearest).text);
    }
    OptionOrigin origin = {.source = FROM_ENVIRONMENT};
    return options_assign(options, option, value, origin, error) || error_locate(error, name, 0);
}

bool options_read_environment(Options *options, char *const *environment, Error *error) {
    const char *prefix = options->table->env_prefix;
    for (; *environment; environment++) {
        const char *equals = strchr(*environment, '=');
        if (strncmp(*environment, prefix, strlen(prefix)) != 0 || !equals || !equals[1]) continue;
        char name[256];
        text_copy(name, sizeof name, *environment);
        name[strcspn(name, "=")] = '\0';
        if (is_injected(name, equals + 1)) continue;
        if (!read_variable(options, name, equals + 1, error)) return false;
    }
    return true;
}
