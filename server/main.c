/* ringout-server: the dedicated server, and the commands that go with it. */
#include "base/os_service.h"
#include "base/text.h"
#include "ops/commands.h"

#include <string.h>

enum { COMMAND_COUNT = 4 };

static const char *const NAMES[COMMAND_COUNT] = {"status", "admin", "check-map", "keygen"};
static int (*const COMMANDS[COMMAND_COUNT])(const Invocation *call) = {
    command_status, command_admin, command_check_map, command_keygen};

static int run(int argc, char **argv) {
    if (argc < 2 || argv[1][0] == '-') {
        return command_serve(&(Invocation){argc, argv, os_environment()});
    }
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(argv[1], NAMES[i]) == 0) {
            return COMMANDS[i](&(Invocation){argc - 1, argv + 1, os_environment()});
        }
    }
    Error error;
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
