#include "ops/config/settings_table.h"

#include "game/modes/modes.h"
#include "ops/config/written_path.h"

#define FIELD(member) OPTION_FIELD(ServerSettings, member)

enum { HOUR_S = 3600, DAY_S = 24 * HOUR_S };

static const char *const BOT_LEVELS[] = {"easy", "normal", "hard", NULL};
static const char *const LOG_FORMATS[] = {"text", "json", NULL};

_Static_assert(sizeof BOT_LEVELS / sizeof(char *) == BOT_LEVEL_COUNT + 1, "a name per level");
_Static_assert((int)OPTION_LIST_MAX <= (int)HOST_MAX_ROTATION, "every map fits the rotation");

static const Option ROWS[] = {
    {"port", OPTION_INT, FIELD(port), .min = 1, .max = UINT16_MAX, .heading = "Network",
     .help = "The game's UDP port, which is the only one that desktop players need."},
    {"bind", OPTION_TEXT, FIELD(bind), .value_name = "ADDRESS",
     .help = "The address to listen on; :: is all of them, and 0.0.0.0 all of IPv4."},
    {"web", OPTION_TEXT, FIELD(web), .value_name = "[ADDRESS:]PORT", .default_text = "off",
     .help = "Serve the game to browsers on this TCP port, which may have the UDP port's number."},
    {"public-address", OPTION_TEXT, FIELD(public_address), .value_name = "HOST[:PORT]",
     .default_text = "this machine's own",
     .help = "Where players reach the UDP port from outside, for links and for the page to dial. "
             "With a proxy, give the page's link instead, as in https://HOST."},
    {"web-proxy", OPTION_TEXT, FIELD(web_proxy), .value_name = "ADDRESS[/BITS]",
     .default_text = "none",
     .help = "The page's reverse proxy, whose X-Forwarded-For header is believed."},
    {"port-mapping", OPTION_BOOL, FIELD(port_mapping),
     .help = "Ask the home router, by UPnP, to forward the UDP port and the page's."},
    {"name", OPTION_TEXT, FIELD(host.name), .help = "The name that players see."},
    {"motd", OPTION_TEXT, FIELD(host.motd), .default_text = "none",
     .help = "A line of up to 159 bytes that each player is shown on joining."},
    {"password", OPTION_TEXT, FIELD(host.password), .secret = true,
     .help = "What players must give to join. Other users of the machine can see a flag, so "
             "prefer --password-file."},
    {"password-file", OPTION_TEXT, FIELD(password_file), .value_name = "FILE",
     .help = "A file whose one line is the password."},
    {"snapshot-rate", OPTION_INT, FIELD(host.snapshot_rate), .min = 1, .max = TICK_RATE_MAX,
     .help = "Snapshots a second to each client, rounded to a whole number of ticks apart."},

    {"max-players", OPTION_INT, FIELD(host.max_players), .min = 1, .max = MATCH_MAX_PLAYERS,
     .heading = "Players", .help = "How many can play at once in the main room."},
    {"max-spectators", OPTION_INT, FIELD(host.max_spectators), .max = MATCH_MAX_SPECTATORS,
     .help = "How many more can watch."},
    {"max-per-address", OPTION_INT, FIELD(host.max_per_address), .min = 1, .max = MATCH_SLOTS,
     .help = "Connections from one IP address, to all rooms together. Loopback is exempt."},
    {"bots", OPTION_INT, FIELD(host.bots), .max = MATCH_MAX_PLAYERS,
     .help = "Fill the main room with bots up to this many players. They give way to people."},
    {"bot-level", OPTION_CHOICE, FIELD(host.bot_level), .choices = BOT_LEVELS,
     .help = "How well the bots play."},
    {"reconnect-grace", OPTION_SECONDS, FIELD(host.reconnect_grace_s), .max = HOUR_S,
     .help = "How long a player who has dropped keeps seat and score."},
    {"idle-time", OPTION_SECONDS, FIELD(host.rules.idle_s), .max = DAY_S,
     .help = "Time without input before a player becomes a spectator; 0 is never."},

    {"max-rooms", OPTION_INT, FIELD(host.max_rooms), .max = ROOMS_MAX, .heading = "Rooms",
     .help = "How many rooms players can make beside the main one, each with a code and an owner."},
    {"max-rooms-per-address", OPTION_INT, FIELD(host.max_rooms_per_address), .min = 1,
     .max = ROOMS_MAX,
     .help = "How many of them one IP address can have made. Loopback is exempt."},
    {"max-room-players", OPTION_INT, FIELD(host.max_room_players), .min = 2,
     .max = ROOM_MAX_PLAYERS, .help = "How many can play at once in each of them."},

    {"map", OPTION_LIST, FIELD(maps), .value_name = "NAME|FILE[:MODE]", .heading = "Match",
     .default_text = "the built-in rotation", .is_one_item = written_path_exists,
     .help =
         "A built-in map, or a native, Tiled or CSV file. Repeat it, or use commas, for a "
         "rotation of up to 64. An entry such as ring:hill or ice:brawl+teams has its own mode."},
    {"mode", OPTION_CHOICE, FIELD(host.rules.mode), .choices = MODE_NAMES,
     .help = "What is played."},
    {"teams", OPTION_BOOL, FIELD(host.rules.teams),
     .help = "Play in two teams, if the mode has them."},
    {"time-limit", OPTION_SECONDS, FIELD(host.rules.time_limit_s), .max = DAY_S,
     .help = "The length of a match, or of each round; 0 takes the mode's own."},
    {"score-limit", OPTION_INT, FIELD(host.rules.score_limit), .max = 9999,
     .help = "Points or rounds to win; 0 takes the mode's own."},
    {"warmup", OPTION_SECONDS, FIELD(host.rules.warmup_s), .max = HOUR_S,
     .help = "Free play before a match."},
    {"countdown", OPTION_SECONDS, FIELD(host.rules.countdown_s), .max = 60,
     .help = "The countdown before play."},
    {"result-time", OPTION_SECONDS, FIELD(host.rules.result_s), .max = HOUR_S,
     .help = "How long the result and the vote for the next map are shown."},
    {"tuning", OPTION_TEXT, FIELD(tuning), .value_name = "default|classic|FILE",
     .help = "The numbers of the rules of motion: a preset, or a file of tuning and set lines."},
    {"seed", OPTION_INT, FIELD(seed), .max = INT64_MAX,
     .help = "Decides spawns and bots, and no secret; 0 is random."},

    {"config", OPTION_TEXT, FIELD(config), .value_name = "FILE", .not_in_file = true,
     .heading = "Files", .help = "A file of key = value lines."},
    {"data-dir", OPTION_TEXT, FIELD(data_dir), .value_name = "DIR",
     .default_text = "$XDG_STATE_HOME/ringout/PORT",
     .help = "Holds the identity key, bans, recordings and admin socket of one server at a time."},
    {"identity-file", OPTION_TEXT, FIELD(identity_file), .value_name = "FILE",
     .default_text = "identity.key in the data folder",
     .help = "The key by which clients know the server, for servers that share one. It is made if "
             "it is missing."},
    {"record", OPTION_BOOL, FIELD(record),
     .help = "Record each match that people attend, in the data folder."},
    {"record-limit", OPTION_BYTES, FIELD(record_limit), .min = 1 << 10, .max = INT64_C(1) << 50,
     .help = "The oldest recordings are deleted to keep them all under this size."},

    {"http", OPTION_TEXT, FIELD(http), .value_name = "ADDRESS:PORT", .heading = "Operation",
     .default_text = "off", .help = "Serve /metrics, /healthz and /status here, read-only."},
    {"log-format", OPTION_CHOICE, FIELD(log_format), .choices = LOG_FORMATS,
     .help = "How the log is written to standard output."},
    {"console", OPTION_BOOL, FIELD(console),
     .help = "Read admin commands from standard input, as game panels send them."},
    {"drain", OPTION_SECONDS, FIELD(drain_s), .max = DAY_S,
     .help = "When told to stop, refuse newcomers and wait up to this long for the match to end. "
             "A second signal stops at once."},
    {"agones-wait", OPTION_SECONDS, FIELD(agones_wait_s), .max = DAY_S,
     .help = "On Agones, how long an allocated server waits for its first player before it shuts "
             "down; 0 is for ever."},
    {"print-config", OPTION_BOOL, FIELD(print_config), .flag_only = true,
     .help = "Check the settings and maps, print them as a config file without secrets, and exit."},
};

const OptionTable SETTINGS_TABLE = {
    "ringout-server",
    "Hosts a Ringout game, and the rooms that its players make.",
    OPTION_ROWS(ROWS),
    .env_prefix = "RINGOUT_",
    .epilogue = "Each option is also a variable, as in RINGOUT_MAX_PLAYERS=16, and a line of the\n"
                "config file, as in max-players = 16. A flag beats a variable, and that the file.\n"
                "A TIME is in seconds, or written as 90s, 5m or 1h30m.\n"
                "\n"
                "Commands, each with its own --help:\n"
                "  status [HOST:PORT]        Ask a running server how it is.\n"
                "  admin COMMAND...          Control the local server.\n"
                "  check-map FILE            Check a map, and print it in the native format.\n"
                "  keygen FILE               Make an identity key.",
};
