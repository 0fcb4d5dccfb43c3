#include "net/udp/lookup.h"
#include "ops/commands.h"

#include "net/udp/query.h"
#include "net/udp/socket.h"
#include "ops/config/data_dir.h"
#include "ops/config/local_server.h"
#include "ops/observe/status_json.h"
#include "ops/support/json_text.h"

#include <stdlib.h>

#define PATIENCE (2 * SECOND)

static const Option ROWS[] = {
    {"server", OPTION_TEXT, OPTION_FIELD(AskFlags, server), .value_name = "HOST[:PORT]",
     .positional = true, .default_text = "the local server", .help = "The server to ask."},
    ASK_FLAG_ROWS,
};

const OptionTable STATUS_TABLE = {
    "ringout-server status",
    "Asks a running server how it is, and exits 0 if its main loop answers: ticking, paused, or "
    "asleep because it is empty.",
    OPTION_ROWS(ROWS),
};

/* A server on :: may have fallen back to IPv4, so that comes first where the machine has it. */
static IpAddress loopback_to_reach(IpAddress any) {
    UdpSocket over_v4 = socket_open((NetAddress){.ip = IP_LOOPBACK}, &(Error){0});
    IpFamily family = over_v4 != NO_UDP_SOCKET ? IP_V4 : any.family;
    socket_close(over_v4);
    return ip_loopback(family);
}

/* The data folder knows best, as the server may have been given flags that we cannot see. */
static bool find_local(const AskFlags *flags, char *const *environment, NetAddress *address,
                       Error *error) {
    LocalServer local;
    if (!local_server_find(&local, flags, environment, error)) return false;
    NetAddress running;
    bool is_known = data_dir_running_address(local.data_dir, &running) &&
                    (!flags->port || flags->port == running.port);
    if (!is_known && *flags->data_dir && !flags->port) {
        return error_set(error, "no server of this user is running in %.400s", flags->data_dir);
    }
    *address = is_known ? running : local.address;
    if (ip_is_any(address->ip)) address->ip = loopback_to_reach(address->ip);
    return true;
}

static void print_text(const QueryAnswer *answer) {
    const ServerInfo *info = &answer->info;
    printf("name:     %s\n", info->name);
    printf("address:  %s/udp%s\n", address_text(answer->address).text,
           info->needs_password ? ", with a password" : "");
    printf("match:    %s%s on %s\n", info->mode, info->teams ? " in teams" : "", info->map);
    printf("state:    %s%s, tick %lu\n", info->asleep ? "asleep" : info->phase,
           info->paused ? " and paused" : "", (unsigned long)info->tick);
    printf("players:  %d of %d, bots: %d, spectators: %d\n", info->players, info->max_players,
           info->bots, info->spectators);
    if (info->max_rooms > 0) printf("rooms:    %d of %d\n", info->rooms, info->max_rooms);
    printf("version:  %s\n", info->version);
}

static void print_json(const QueryAnswer *answer) {
    json_t *status = status_json(&answer->info);
    json_object_set_new(status, "address", json_text(address_text(answer->address).text));
    json_object_set_new(status, "round_trip_ms",
                        json_real((double)answer->round_trip / (double)MILLISECOND));
    json_print_line(status);
    json_decref(status);
}

int command_status(const Invocation *call) {
    AskFlags flags = {0};
    int exit_code;
    if (!options_parse(&STATUS_TABLE, &flags, call->argc, call->argv, &exit_code)) return exit_code;

    Error error;
    Endpoint endpoint;
    uint16_t port = flags.port ? (uint16_t)flags.port : DEFAULT_PORT;
    if (*flags.server && !endpoint_parse(&endpoint, flags.server, port, &error)) {
        return options_refuse(&STATUS_TABLE, error.text);
    }
    NetAddress address = {0};
    QueryAnswer answer;
    bool found = *flags.server ? endpoint_resolve(&endpoint, &address, &error)
                               : find_local(&flags, call->environment, &address, &error);
    if (!found || !query_wait_for_status(address, PATIENCE, &answer, &error)) {
        return command_fail(error.text);
    }
    (flags.json ? print_json : print_text)(&answer);
    return EXIT_SUCCESS;
}
