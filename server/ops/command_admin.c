#include "ops/commands.h"

#include "base/options/option_value.h"
#include "base/text.h"
#include "maps/builtin.h"
#include "ops/admin/admin_socket.h"
#include "ops/admin/admin_text.h"
#include "ops/config/local_server.h"
#include "ops/support/json_text.h"

#include <stdlib.h>
#include <string.h>

static const Option ROWS[] = {
    {"command", OPTION_TEXT, OPTION_FIELD(AskFlags, server), .value_name = "COMMAND...",
     .positional = true, .required = true, .help = "A command and its arguments."},
    ASK_FLAG_ROWS,
};

const OptionTable ADMIN_TABLE = {
    "ringout-server admin",
    "Controls the local server, through a socket that only the server's user can open.",
    OPTION_ROWS(ROWS),
};

typedef struct {
    int count;
    char *at[ADMIN_MAX_WORDS];
} Words;

static const Option *own_option(const char *word) {
    if (strncmp(word, "--", 2) != 0) return NULL;
    char name[OPTION_NAME_SIZE];
    text_copy(name, sizeof name, word + (strncmp(word, "--no-", 5) == 0 ? 5 : 2));
    name[strcspn(name, "=")] = '\0';
    return option_find(&ADMIN_TABLE, name);
}

/* Our own flags may stand anywhere. Both lists get the command's name. */
static void sort_words(const Invocation *call, Words *own, Words *command) {
    own->at[own->count++] = call->argv[0];
    bool flags_ended = false;
    for (int i = 1; i < call->argc; i++) {
        char *word = call->argv[i];
        flags_ended = flags_ended || strcmp(word, "--") == 0;
        const Option *option = flags_ended ? NULL : own_option(word);
        if (option || command->count == 0) own->at[own->count++] = word;
        if (!option && (command->count > 0 || word[0] != '-')) command->at[command->count++] = word;
        if (option && option->kind != OPTION_BOOL && !strchr(word, '=') && i + 1 < call->argc) {
            own->at[own->count++] = call->argv[++i];
        }
    }
}

static void print_commands(void) {
    puts("\nCommands, each with its own --help:");
    for (int i = 0; i < ADMIN_COMMAND_COUNT; i++) {
        char usage[128];
        admin_command_usage((AdminCommand)i, usage, sizeof usage);
        printf("  %s\n      %s\n", usage, ADMIN_TABLES[i].summary);
    }
}

static bool parse(const Words *own, const Words *words, AskFlags *flags, AdminRequest *request,
                  int *exit_code) {
    Error error;
    Options options = {.table = &ADMIN_TABLE, .values = flags};
    OptionsResult result = options_read_flags(&options, own->count, own->at, &error);
    if (result == OPTIONS_READ && words->count > 0 &&
        admin_command_find(words->at[0], &request->command, &error)) {
        *request = admin_request_for(request->command);
        return options_parse(&ADMIN_TABLES[request->command], request, words->count, words->at,
                             exit_code);
    }
    if (result == OPTIONS_READ || result == OPTIONS_WRONG) {
        *exit_code = options_refuse(&ADMIN_TABLE, error.text);
        return false;
    }
    options_parse(&ADMIN_TABLE, flags, own->count, own->at, exit_code);
    if (result == OPTIONS_WANT_HELP) print_commands();
    return false;
}

/* A map's path is made absolute, as the server has another working folder. */
static json_t *make_request(const Words *words, const AdminRequest *request) {
    char path[PATH_SIZE];
    bool names_a_file = request->command == ADMIN_MAP && !builtin_map_find(request->target) &&
                        os_path_exists(request->target) && os_absolute_path(request->target, path);
    json_t *list = json_array();
    for (int i = 0; i < words->count; i++) {
        bool is_the_file = names_a_file && i > 0 && strcmp(words->at[i], request->target) == 0;
        json_array_append_new(list, json_text(is_the_file ? path : words->at[i]));
    }
    return json_pack("{si so}", "version", ADMIN_PROTOCOL_VERSION, "words", list);
}

static json_t *ask(const AskFlags *flags, char *const *environment, const json_t *request) {
    Error error;
    LocalServer server;
    json_t *reply = NULL;
    if (local_server_find(&server, flags, environment, &error) &&
        (*server.data_dir || error_set(&error, "this user has no home: give --data-dir"))) {
        reply = admin_socket_ask(server.data_dir, request, &error);
    }
    return reply ? reply : json_pack("{sb so}", "ok", false, "error", json_text(error.text));
}

static bool is_ok(const json_t *reply) {
    return json_is_true(json_object_get(reply, "ok"));
}

static void print_text(const json_t *reply) {
    struct evbuffer *text = is_ok(reply) ? evbuffer_new() : NULL;
    if (!text) {
        command_fail(is_ok(reply) ? "out of memory" : json_text_at(reply, "error"));
        return;
    }
    admin_text_add(text, reply);
    fwrite(evbuffer_pullup(text, -1), 1, evbuffer_get_length(text), stdout);
    evbuffer_free(text);
    fflush(stdout);
    const json_t *warnings = json_object_get(reply, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        fprintf(stderr, "warning: %s\n", json_string_value(json_array_get(warnings, i)));
}

/* This needs no server. */
static int print_help(const char *name) {
    Error error;
    AdminCommand command = ADMIN_HELP;
    if (*name && !admin_command_find(name, &command, &error))
        return options_refuse(&ADMIN_TABLE, error.text);
    AskFlags flags = {0};
    AdminRequest request = admin_request_for(command);
    options_print_help(*name ? &(Options){.table = &ADMIN_TABLES[command], .values = &request}
                             : &(Options){.table = &ADMIN_TABLE, .values = &flags},
                       stdout);
    if (!*name) print_commands();
    return EXIT_SUCCESS;
}

int command_admin(const Invocation *call) {
    if (call->argc > ADMIN_MAX_WORDS) return options_refuse(&ADMIN_TABLE, "too many arguments");
    Words own = {0};
    Words words = {0};
    sort_words(call, &own, &words);
    AskFlags flags = {0};
    AdminRequest parsed = {0};
    int exit_code;
    if (!parse(&own, &words, &flags, &parsed, &exit_code)) return exit_code;
    if (parsed.command == ADMIN_HELP && !flags.json) return print_help(parsed.target);

    json_t *request = make_request(&words, &parsed);
    json_t *reply = ask(&flags, call->environment, request);
    (flags.json ? json_print_line : print_text)(reply);
    exit_code = is_ok(reply) ? EXIT_SUCCESS : EXIT_FAILURE;
    json_decref(reply);
    json_decref(request);
    return exit_code;
}
