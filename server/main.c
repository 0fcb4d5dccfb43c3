/* ringout-server: the dedicated server, and the commands that go with it. */
#include "base/os/os_service.h"
#include "base/text.h"
#include "ops/commands.h"

#include <string.h>

enum { COMMAND_COUNT = 4 };

static const char *const NAMES[COMMAND_COUNT] = {"status", "admin", "check-map", "keygen"};
static int (*const COMMANDS[COMMAND_COUNT])(const Invocation *call) = {
    command_status, command_admin, command_check_map, command_keygen};

/* Returns NULL unless a command stands among the server's flags, and is not the value of one. */
static const char *misplaced_command(int argc, char **argv) {
    for (int at = 2; at < argc; at++) {
        bool may_be_value = argv[at - 1][0] == '-' && !strchr(argv[at - 1], '=');
        for (size_t i = 0; !may_be_value && i < COMMAND_COUNT; i++) {
            if (strcmp(argv[at], NAMES[i]) == 0) return NAMES[i];
        }
    }
    return NULL;
}

static int run(int argc, char **argv) {
    Error error;
    if (!os_check_utf8(&error)) return command_fail(error.text);
    if (argc < 2 || argv[1][0] == '-') {
        const char *command = misplaced_command(argc, argv);
        if (!command) return command_serve(&(Invocation){argc, argv, os_environment()});
        error_set(&error, "a command comes before its options: ringout-server %s ...", command);
        return options_refuse(&SETTINGS_TABLE, error.text);
    }
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(argv[1], NAMES[i]) == 0) {
            return COMMANDS[i](&(Invocation){argc - 1, argv + 1, os_environment()});
        }
    }
    error_set(&error, "unknown command \"%.*s\"", options_shown_length(argv[1]), argv[1]);
    const char *nearest = text_nearest(argv[1], NAMES, COMMAND_COUNT);
    if (nearest) error_set(&error, "%s; did you mean %s?", error.text, nearest);
    return options_refuse(&SETTINGS_TABLE, error.text);
}

int main(int argc, char **argv) {
    os_prepare_service();
    int exit_code = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) return command_fail("cannot write the output");
    return exit_code;
}
