#include "ops/commands.h"

#include "ops/server.h"

#include <stdlib.h>

/* Answers --help, --version and a wrong flag, on settings of its own. */
static bool check_flags(const Invocation *call, int *exit_code) {
    ServerSettings *settings = settings_create();
    if (!settings) {
        *exit_code = command_fail("out of memory");
        return false;
    }
    bool right = options_parse_flags(&settings->options, call->argc, call->argv, exit_code);
    settings_destroy(settings);
    return right;
}

static int serve(const ServerSettings *settings, const Invocation *call) {
    Error error;
    Server *server = server_open(settings, call, &error);
    if (!server) return command_fail(error.text);
    server_run(server);
    if (!server_close(server)) _Exit(EXIT_SUCCESS); /* a stuck thread still uses the settings */
    return EXIT_SUCCESS;
}

static int load_and_serve(ServerSettings *settings, const Invocation *call) {
    os_exit_on_stop_signal();
    Error error;
    switch (settings_load(settings, call, &error)) {
    case SETTINGS_WRONG: return options_refuse(&SETTINGS_TABLE, error.text);
    case SETTINGS_FILE_FAILED: return command_fail(error.text);
    case SETTINGS_LOADED: break;
    }
    if (!settings->print_config) return serve(settings, call);
    options_print_config(&settings->options, stdout);
    return EXIT_SUCCESS;
}

int command_serve(const Invocation *call) {
    int exit_code;
    if (!check_flags(call, &exit_code)) return exit_code;
    ServerSettings *settings = settings_create();
    exit_code = settings ? load_and_serve(settings, call) : command_fail("out of memory");
    settings_destroy(settings);
    return exit_code;
}
