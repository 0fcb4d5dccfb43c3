#include "ops/admin/admin_request.h"

#include "base/options/option_value.h"
#include "base/text.h"
#include "game/modes/modes.h"
#include "host/sanctions.h"
#include "ops/config/settings.h"

#include <string.h>

#define PROGRAM "ringout-server admin "
#define FIELD(member) OPTION_FIELD(AdminRequest, member)
#define ARGUMENT(name) .value_name = (name), .positional = true, .required = true
#define PLAYER_ROW                                                                                 \
    { "player", OPTION_TEXT, FIELD(target), ARGUMENT("PLAYER"), .help = "A slot, a name or an id." }
#define REASON_ROW                                                                                 \
    { "reason", OPTION_TEXT, FIELD(reason), .help = "What the player is told." }
#define ROOM_ROW_OR(instead)                                                                       \
    {                                                                                              \
        "room", OPTION_TEXT, FIELD(room), .value_name = "CODE", .default_text = (instead),         \
                                          .help = "The room to act on."                            \
    }
#define ROOM_ROW ROOM_ROW_OR("the main room")

static const Option ROOM_ROWS[] = {ROOM_ROW};
static const Option PLAYER_ROWS[] = {PLAYER_ROW, ROOM_ROW};
static const Option KICK_ROWS[] = {
    PLAYER_ROW,
    {"for", OPTION_SECONDS, FIELD(duration_s), .max = INT64_C(7) * 86400,
     .help = "How long the player must stay away; with 0, not at all."},
    REASON_ROW,
    ROOM_ROW,
};
static const Option MUTE_ROWS[] = {
    PLAYER_ROW,
    {"for", OPTION_SECONDS, FIELD(duration_s), .min = 1, .max = INT64_C(7) * 86400,
     .default_text = "until unmute or a restart", .help = "How long the mute lasts."},
    ROOM_ROW,
};
static const Option BAN_ROWS[] = {
    {"address", OPTION_TEXT, FIELD(target), ARGUMENT("ADDRESS[/BITS]|PLAYER"),
     .help = "An IP address or range; a slot or name, for that player's key and address; or an id, "
             "for the key alone."},
    {"for", OPTION_SECONDS, FIELD(duration_s), .min = 1, .max = INT64_C(36500) * 86400,
     .default_text = "for ever", .help = "How long the ban lasts, such as 30m, 2h or 7d."},
    REASON_ROW,
    ROOM_ROW,
};
static const Option UNBAN_ROWS[] = {
    {"address", OPTION_TEXT, FIELD(target), ARGUMENT("ADDRESS[/BITS]|ID"),
     .help = "An address, range or id, as the list of bans shows it."},
};
static const Option SAY_ROWS[] = {
    {"text", OPTION_LIST, FIELD(words), ARGUMENT("TEXT"), .help = "The message."},
    ROOM_ROW_OR("every room"),
};
static const Option MAP_ROWS[] = {
    {"map", OPTION_TEXT, FIELD(target), ARGUMENT("NAME|FILE"),
     .help = "A built-in map, a map of the rotation, or a file that the server can read."},
    ROOM_ROW,
};
#define SPACED_NAME(id, name, since, stand_in) " " name
static const Option MODE_ROWS[] = {
    {"mode", OPTION_CHOICE, FIELD(mode), ARGUMENT("MODE"), .choices = MODE_NAMES,
     .help = "One of:" MODE_LIST(SPACED_NAME) "."},
    {"teams", OPTION_BOOL, FIELD(teams), .help = "Play in two teams, if the mode has them."},
    ROOM_ROW,
};
static const Option BOTS_ROWS[] = {
    {"count", OPTION_INT, FIELD(count), ARGUMENT("N"), .max = MATCH_MAX_PLAYERS,
     .help = "How many players there are with the bots."},
    ROOM_ROW,
};
static const Option HELP_ROWS[] = {
    {"command", OPTION_TEXT, FIELD(target), .value_name = "COMMAND", .positional = true,
     .help = "The command to tell of."},
};

const OptionTable ADMIN_TABLES[ADMIN_COMMAND_COUNT] = {
    [ADMIN_PLAYERS] = {PROGRAM "players", "Lists a room's players, spectators and bots.",
                       OPTION_ROWS(ROOM_ROWS)},
    [ADMIN_ROOMS] = {PROGRAM "rooms", "Lists the rooms that players have made.", .count = 0},
    [ADMIN_KICK] = {PROGRAM "kick", "Disconnects a player, who may come back after five minutes.",
                    OPTION_ROWS(KICK_ROWS)},
    [ADMIN_BAN] = {PROGRAM "ban",
                   "Bans an address, range or player, and disconnects all whom that hits.",
                   OPTION_ROWS(BAN_ROWS)},
    [ADMIN_UNBAN] = {PROGRAM "unban", "Lifts a ban.", OPTION_ROWS(UNBAN_ROWS)},
    [ADMIN_BANS] = {PROGRAM "bans", "Lists the bans in force.", .count = 0},
    [ADMIN_MUTE] = {PROGRAM "mute", "Stops a player's chat, in every room.",
                    OPTION_ROWS(MUTE_ROWS)},
    [ADMIN_UNMUTE] = {PROGRAM "unmute", "Lets a player chat again.", OPTION_ROWS(PLAYER_ROWS)},
    [ADMIN_PROMOTE] = {PROGRAM "promote", "Makes a player a moderator.", OPTION_ROWS(PLAYER_ROWS)},
    [ADMIN_DEMOTE] = {PROGRAM "demote", "Takes that role away.", OPTION_ROWS(PLAYER_ROWS)},
    [ADMIN_LOCK] = {PROGRAM "lock", "Lets in only players who have been here before.", .count = 0},
    [ADMIN_UNLOCK] = {PROGRAM "unlock", "Lets newcomers in again.", .count = 0},
    [ADMIN_ROLES] = {PROGRAM "roles",
                     "Lists the moderators, and tells whether the server is locked.", .count = 0},
    [ADMIN_SAY] = {PROGRAM "say", "Sends everybody a message.", OPTION_ROWS(SAY_ROWS)},
    [ADMIN_MAP] = {PROGRAM "map", "Begins a new match on that map.", OPTION_ROWS(MAP_ROWS)},
    [ADMIN_MODE] = {PROGRAM "mode", "Begins a new match in that mode, which stays until a reload.",
                    OPTION_ROWS(MODE_ROWS)},
    [ADMIN_BOTS] = {PROGRAM "bots", "Fills a room with bots up to N players, until a reload.",
                    OPTION_ROWS(BOTS_ROWS)},
    [ADMIN_PAUSE] = {PROGRAM "pause", "Pauses the match.", OPTION_ROWS(ROOM_ROWS)},
    [ADMIN_RESUME] = {PROGRAM "resume", "Ends a pause.", OPTION_ROWS(ROOM_ROWS)},
    [ADMIN_RELOAD] = {PROGRAM "reload",
                      "Reads the config file, password, tuning, maps, bans and roles again.",
                      .count = 0},
    [ADMIN_SETTINGS] = {PROGRAM "settings", "Lists the settings in force, and where each is from.",
                        .count = 0},
    [ADMIN_STOP] = {PROGRAM "stop", "Stops the server, as SIGTERM does.", .count = 0},
    [ADMIN_HELP] = {PROGRAM "help", "Lists the commands, or tells of one.", OPTION_ROWS(HELP_ROWS)},
};

const char *admin_command_name(AdminCommand command) {
    return ADMIN_TABLES[command].program + strlen(PROGRAM);
}

bool admin_command_find(const char *name, AdminCommand *command, Error *error) {
    const char *names[ADMIN_COMMAND_COUNT];
    for (int i = 0; i < ADMIN_COMMAND_COUNT; i++) {
        *command = (AdminCommand)i;
        names[i] = admin_command_name(*command);
        if (text_is_keyword(name, names[i])) return true;
    }
    const char *nearest = text_is_keyword(name, "unpause")
                              ? "resume"
                              : text_nearest(name, names, ADMIN_COMMAND_COUNT);
    if (!nearest) return error_set(error, "unknown command \"%.60s\"", name);
    return error_set(error, "unknown command \"%.60s\"; did you mean %s?", name, nearest);
}

void admin_command_usage(AdminCommand command, char *text, size_t capacity) {
    const OptionTable *table = &ADMIN_TABLES[command];
    text_copy(text, capacity, admin_command_name(command));
    for (size_t i = 0; i < table->count; i++) {
        size_t used = strlen(text);
        snprintf(text + used, capacity - used, table->rows[i].required ? " %s" : " [%s]",
                 option_synopsis(&table->rows[i]).text);
    }
}

AdminRequest admin_request_for(AdminCommand command) {
    return (AdminRequest){.command = command,
                          .duration_s = command == ADMIN_KICK ? SANCTION_KICK_TIME / SECOND : 0};
}

bool admin_request_read(AdminRequest *request, int count, char *const *words, Error *error) {
    *request = (AdminRequest){0};
    if (count == 0) return error_set(error, "COMMAND is missing");
    if (!admin_command_find(words[0], &request->command, error)) return false;
    *request = admin_request_for(request->command);
    Options options = {.table = &ADMIN_TABLES[request->command], .values = request};
    error_set(error, "--help and --version are not for the server to answer");
    return options_read_flags(&options, count, words, error) == OPTIONS_READ;
}
