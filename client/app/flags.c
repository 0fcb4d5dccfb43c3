#include "app/flags.h"

#include "base/options/options.h"
#include "base/recorder/recording_folder.h"
#include "base/text.h"
#include "game/modes/modes.h"

#include <math.h>
#include <string.h>

enum { SCREENSHOT_SECONDS = 3 };

#define FIELD(member) OPTION_FIELD(Flags, member)

static const Option OPTIONS[] = {
    {"server", OPTION_TEXT, FIELD(server_text), .value_name = "HOST[:PORT]", .positional = true,
     .help = "Join this server, or play this .ringout file. Without it, the game starts at the "
             "title screen."},
    {"name", OPTION_TEXT, FIELD(name), .value_name = "NAME",
     .help = "Play under this name, in place of the one in the settings."},
    {"password", OPTION_TEXT, FIELD(password), .value_name = "TEXT", .secret = true,
     .help = "The server's password. Without it, the game asks if one is needed."},
    {"spectate", OPTION_BOOL, FIELD(spectate), .help = "Watch, and do not play."},
    {"input-delay", OPTION_CHOICE, FIELD(input_delay), .choices = INPUT_DELAY_CHOICES,
     .default_text = "as in the settings",
     .help = "Show your moves this many ticks late, so that fewer are corrected."},
    {"replay", OPTION_TEXT, FIELD(replay), .value_name = "FILE", .help = "Play a recorded match."},
    {"dojo", OPTION_BOOL, FIELD(dojo), .help = "Learn the moves, in about 90 seconds."},

    {"local", OPTION_BOOL, FIELD(local), .heading = "A match against bots",
     .help = "Start one at once. It uses no network."},
    {"mode", OPTION_CHOICE, FIELD(match.mode), .choices = MODE_NAMES, .help = "What to play."},
    {"teams", OPTION_BOOL, FIELD(match.teams), .help = "Play in two teams, if the mode has them."},
    {"map", OPTION_TEXT, FIELD(match.map), .value_name = "NAME|FILE",
     .help = "A built-in map, or a native, Tiled or CSV file."},
    {"bots", OPTION_INT, FIELD(match.bots), .max = MAX_BOTS,
     .help = "How many you are up against."},
    {"bot-level", OPTION_CHOICE, FIELD(match.bot_level), .choices = BOT_LEVEL_CHOICES,
     .help = "How well they play."},

    {"window", OPTION_TEXT, FIELD(window_text), .value_name = "WIDTHxHEIGHT", .heading = "Window",
     .help = "Open a window of this size."},
    {"seconds", OPTION_NUMBER, FIELD(seconds), .max = 86400, .value_name = "S", .default_text = "",
     .help = "Run this long and exit. Nothing is asked: any failure exits with 1."},
    {"screenshot", OPTION_TEXT, FIELD(screenshot), .value_name = "FILE.png",
     .help = "Save the last frame. Without --seconds, that is after 3."},
};

static const OptionTable TABLE = {"ringout", "Shove the others off the stage.",
                                  OPTION_ROWS(OPTIONS)};

static bool read_window_size(Flags *flags, Error *error) {
    char *by = strpbrk(flags->window_text, "xX");
    if (by) *by = '\0';
    int64_t width, height;
    if (!by || !text_to_int(flags->window_text, WINDOW_MIN_WIDTH, WINDOW_MAX_SIDE, &width) ||
        !text_to_int(by + 1, WINDOW_MIN_HEIGHT, WINDOW_MAX_SIDE, &height))
        return error_set(error, "--window: give a size such as 1280x720, from %dx%d to %dx%d",
                         WINDOW_MIN_WIDTH, WINDOW_MIN_HEIGHT, WINDOW_MAX_SIDE, WINDOW_MAX_SIDE);
    flags->window_width = (int32_t)width;
    flags->window_height = (int32_t)height;
    return true;
}

static bool is_given(const Options *options, const char *name) {
    return options_source(options, name) == FROM_FLAG;
}

/* A host could have such a name too, so it stays a host unless there is such a file or it has a
 * folder. */
static bool names_a_replay(const char *text) {
    const char *suffix = strrchr(text, '.');
    return suffix && text_is_keyword(suffix, RECORDING_SUFFIX) &&
           (os_path_exists(text) || strpbrk(text, "/\\"));
}

static bool check(Flags *flags, const Options *options, Error *error) {
    static const char *const LOCAL_ONLY[] = {"mode", "teams", "map", "bots", "bot-level"};
    bool joins = is_given(options, "server");
    if (joins + flags->local + is_given(options, "replay") > 1)
        return error_set(error, "give only one of HOST, --local and --replay");
    if (flags->dojo && (joins || flags->local || is_given(options, "replay")))
        return error_set(error, "--dojo does not go with HOST, --local or --replay");
    if (joins && names_a_replay(flags->server_text)) {
        text_copy(flags->replay, sizeof flags->replay, flags->server_text);
        joins = false;
    }
    for (size_t i = 0; i < sizeof LOCAL_ONLY / sizeof *LOCAL_ONLY; i++) {
        if (!flags->local && is_given(options, LOCAL_ONLY[i]))
            return error_set(error, "--%s goes with --local", LOCAL_ONLY[i]);
    }
    if (!joins && is_given(options, "password"))
        return error_set(error, "--password goes with a HOST");
    if (!joins && !flags->local && flags->spectate)
        return error_set(error, "--spectate goes with a HOST or --local");
    if (is_given(options, "window") && !read_window_size(flags, error)) return false;
    return !joins || endpoint_parse(&flags->server, flags->server_text, DEFAULT_PORT, error);
}

static bool refuse(const Flags *flags, int *exit_code) {
    *exit_code = options_refuse(&TABLE, flags->refusal.text);
    return false;
}

bool flags_parse(Flags *flags, int argc, char *const *argv, int *exit_code) {
    *flags = (Flags){.match = settings_default().match};
    Options options = {.table = &TABLE, .values = flags};
    OptionsResult result = options_read_flags(&options, argc, argv, &flags->refusal);
    if (result == OPTIONS_WRONG) return refuse(flags, exit_code);
    if (result != OPTIONS_READ) return options_parse_flags(&options, argc, argv, exit_code);
    flags->has_input_delay = is_given(&options, "input-delay");
    if (is_given(&options, "seconds")) {
        flags->seconds = fmax(flags->seconds, 0.001);
    } else if (flags->screenshot[0]) {
        flags->seconds = SCREENSHOT_SECONDS;
    }
    return check(flags, &options, &flags->refusal) || refuse(flags, exit_code);
}
