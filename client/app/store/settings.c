#include "app/store/settings.h"

#include "base/options/option_value.h"
#include "base/text.h"
#include "base/utf8.h"
#include "game/modes/modes.h"
#include "input/control_names.h"
#include "wire/room.h"

#include <stdio.h>
#include <string.h>

const char *const BOT_LEVEL_CHOICES[BOT_LEVEL_COUNT + 1] = {"easy", "normal", "hard"};
const char *const COLOR_CHOICES[OUTFIT_COLORS + 2] = {"any",  "orange", "sky",  "green", "yellow",
                                                      "blue", "red",    "pink", "white"};
const char *const HAT_CHOICES[OUTFIT_HATS + 2] = {"any",     "topknot", "sprout", "cat", "headband",
                                                  "antenna", "crest",   "rabbit", "cap", "topper",
                                                  "party",   "halo",    "flower"};

#define FIELD(member) OPTION_FIELD(Settings, member)

static const Option OPTIONS[] = {
    {"name", OPTION_TEXT, FIELD(names[0])},
    {"name-2", OPTION_TEXT, FIELD(names[1])},
    {"name-3", OPTION_TEXT, FIELD(names[2])},
    {"name-4", OPTION_TEXT, FIELD(names[3])},
    {"outfit-colour", OPTION_CHOICE, FIELD(outfits[0].color), .choices = COLOR_CHOICES},
    {"outfit-hat", OPTION_CHOICE, FIELD(outfits[0].hat), .choices = HAT_CHOICES},
    {"outfit-colour-2", OPTION_CHOICE, FIELD(outfits[1].color), .choices = COLOR_CHOICES},
    {"outfit-hat-2", OPTION_CHOICE, FIELD(outfits[1].hat), .choices = HAT_CHOICES},
    {"outfit-colour-3", OPTION_CHOICE, FIELD(outfits[2].color), .choices = COLOR_CHOICES},
    {"outfit-hat-3", OPTION_CHOICE, FIELD(outfits[2].hat), .choices = HAT_CHOICES},
    {"outfit-colour-4", OPTION_CHOICE, FIELD(outfits[3].color), .choices = COLOR_CHOICES},
    {"outfit-hat-4", OPTION_CHOICE, FIELD(outfits[3].hat), .choices = HAT_CHOICES},
    {"volume", OPTION_INT, FIELD(volume), .max = 100},
    {"music", OPTION_INT, FIELD(music), .max = 100},
    {"frame-cap", OPTION_INT, FIELD(frame_cap), .max = 1000},
    {"input-delay", OPTION_CHOICE, FIELD(input_delay), .choices = INPUT_DELAY_CHOICES},
    {"window-width", OPTION_INT, FIELD(window_width), .min = 1, .max = WINDOW_MAX_SIDE},
    {"window-height", OPTION_INT, FIELD(window_height), .min = 1, .max = WINDOW_MAX_SIDE},
    {"fullscreen", OPTION_BOOL, FIELD(fullscreen)},
    {"shake", OPTION_BOOL, FIELD(shake)},
    {"rumble", OPTION_BOOL, FIELD(rumble)},
    {"hints", OPTION_BOOL, FIELD(hints)},
    {"dojo-offered", OPTION_BOOL, FIELD(dojo_offered)},
    {"record", OPTION_BOOL, FIELD(record)},
    {"mode", OPTION_CHOICE, FIELD(match.mode), .choices = MODE_NAMES},
    {"teams", OPTION_BOOL, FIELD(match.teams)},
    {"map", OPTION_TEXT, FIELD(match.map)},
    {"more-maps", OPTION_TEXT, FIELD(match.more_maps)},
    {"time-limit", OPTION_INT, FIELD(match.time_limit_s), .max = ROOM_LONGEST_TIME_LIMIT_S},
    {"score-limit", OPTION_INT, FIELD(match.score_limit), .max = ROOM_HIGHEST_SCORE_LIMIT},
    {"bots", OPTION_INT, FIELD(match.bots), .max = MAX_BOTS},
    {"bot-level", OPTION_CHOICE, FIELD(match.bot_level), .choices = BOT_LEVEL_CHOICES},
    {"host-port", OPTION_INT, FIELD(host_port), .min = 1, .max = UINT16_MAX},
    {"port-mapping", OPTION_BOOL, FIELD(port_mapping)},
    {"recent-1", OPTION_TEXT, FIELD(recent[0])},
    {"recent-2", OPTION_TEXT, FIELD(recent[1])},
    {"recent-3", OPTION_TEXT, FIELD(recent[2])},
    {"recent-4", OPTION_TEXT, FIELD(recent[3])},
    {"recent-5", OPTION_TEXT, FIELD(recent[4])},
    {"recent-6", OPTION_TEXT, FIELD(recent[5])},
    {"server-name-1", OPTION_TEXT, FIELD(server_names[0])},
    {"server-name-2", OPTION_TEXT, FIELD(server_names[1])},
    {"server-name-3", OPTION_TEXT, FIELD(server_names[2])},
    {"server-name-4", OPTION_TEXT, FIELD(server_names[3])},
    {"server-name-5", OPTION_TEXT, FIELD(server_names[4])},
    {"server-name-6", OPTION_TEXT, FIELD(server_names[5])},
};
static const OptionTable TABLE = {OPTION_ROWS(OPTIONS)};

Settings settings_default(void) {
    return (Settings){
        .names = {"Player", "Player 2", "Player 3", "Player 4"},
        .volume = 70,
        .music = 80,
        .window_width = 1280,
        .window_height = 720,
        .shake = true,
        .rumble = true,
        .hints = true,
        .record = true,
        .match = {.mode = MODE_BRAWL,
                  .map = "ring",
                  .more_maps = USUAL_MAPS,
                  .bots = 3,
                  .bot_level = BOT_EASY},
        .host_port = DEFAULT_PORT,
        .port_mapping = true,
        .bindings = bindings_default(),
    };
}

typedef struct {
    char text[OPTION_NAME_SIZE];
} BindingKey;

static BindingKey binding_key(Scheme scheme, Intent intent) {
    static const char *const PREFIXES[SCHEME_COUNT] = {"key", "second-key", "pad", "replay-key"};
    BindingKey key;
    snprintf(key.text, sizeof key.text, "%s-%s", PREFIXES[scheme], intent_name(intent));
    return key;
}

static bool read_binding(Bindings *bindings, Scheme scheme, Intent intent, char *list,
                         Error *error) {
    Control controls[CONTROLS_PER_INTENT];
    for (int place = 0; place < CONTROLS_PER_INTENT; place++) {
        char *comma = list ? strchr(list, ',') : NULL;
        if (comma) *comma = '\0';
        const char *name = list ? text_trim(list) : "";
        list = comma ? comma + 1 : NULL;
        controls[place] = NO_CONTROL;
        if (*name && !control_from_name(scheme, name, &controls[place]))
            return error_set(error, "no key or button is called \"%s\"", name);
    }
    if (list) return error_set(error, "give at most %d keys or buttons", CONTROLS_PER_INTENT);
    for (int place = 0; place < CONTROLS_PER_INTENT; place++)
        bindings_assign(bindings, scheme, intent, place, controls[place]);
    return true;
}

static EntryResult read_entry(void *values, const char *key, char *value, Error *error) {
    Settings *settings = values;
    const Option *option = option_find(&TABLE, key);
    if (option) {
        void *member = (char *)settings + option->offset;
        return option_value_read(option, member, value, error) ? ENTRY_READ : ENTRY_WRONG;
    }
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        for (Intent intent = 0; intent < INTENT_COUNT; intent++) {
            if (scheme_has_intent(scheme, intent) &&
                text_is_keyword(key, binding_key(scheme, intent).text))
                return read_binding(&settings->bindings, scheme, intent, value, error)
                           ? ENTRY_READ
                           : ENTRY_WRONG;
        }
    }
    return ENTRY_UNKNOWN;
}

static void write_binding(const Bindings *bindings, Scheme scheme, Intent intent, TextBuffer *out) {
    const Control *controls = bindings->controls[scheme][intent];
    int count = CONTROLS_PER_INTENT;
    while (count > 1 && controls[count - 1] == NO_CONTROL) count--;
    text_buffer_add(out, "%s =", binding_key(scheme, intent).text);
    for (int place = 0; place < count; place++)
        text_buffer_add(out, " %s%s", control_name(scheme, controls[place]).text,
                        place + 1 < count ? "," : "\n");
}

static void write_entries(const void *values, TextBuffer *out) {
    const Settings *settings = values;
    for (const Option *option = OPTIONS; option < OPTIONS + TABLE.count; option++) {
        char value[PATH_SIZE];
        option_value_write(option, (const char *)settings + option->offset, value, sizeof value);
        const char *quote = option->kind == OPTION_TEXT ? "\"" : "";
        text_buffer_add(out, "%s = %s%s%s\n", option->name, quote, value, quote);
    }
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        text_buffer_add(out, "\n");
        for (Intent intent = 0; intent < INTENT_COUNT; intent++) {
            if (scheme_has_intent(scheme, intent))
                write_binding(&settings->bindings, scheme, intent, out);
        }
    }
}

const KeyFormat SETTINGS_FORMAT = {
    .name = "settings.txt",
    .heading = "# Ringout's settings. Edit them while the game is closed.",
    .version = 1,
    .read = read_entry,
    .write = write_entries,
};

const char *settings_recent_name(const Settings *settings, int index) {
    size_t length = strlen(settings->recent[index]);
    for (int i = 0; i < MAX_RECENT && length > 0; i++) {
        const char *line = settings->server_names[i];
        if (strncmp(line, settings->recent[index], length) == 0 && line[length] == ' ')
            return line + length + 1;
    }
    return "";
}

/* Keeps the names of the recent servers, and no others. Without `newest`, the first keeps its own.
 */
static void rewrite_names(Settings *settings, const char *newest) {
    char lines[MAX_RECENT][sizeof *settings->server_names] = {0};
    for (int i = 0; i < MAX_RECENT; i++) {
        char name[SERVER_NAME_SIZE];
        utf8_clean(name, sizeof name,
                   i == 0 && newest ? newest : settings_recent_name(settings, i));
        if (*name)
            snprintf(lines[i], sizeof *lines, "%.*s %s", ENDPOINT_TEXT_SIZE - 1,
                     settings->recent[i], name);
    }
    memcpy(settings->server_names, lines, sizeof lines);
}

void settings_remove_recent(Settings *settings, int index) {
    memmove(settings->recent + index, settings->recent + index + 1,
            (size_t)(MAX_RECENT - 1 - index) * ENDPOINT_TEXT_SIZE);
    settings->recent[MAX_RECENT - 1][0] = '\0';
    rewrite_names(settings, NULL);
}

void settings_add_recent(Settings *settings, const Endpoint *server, const char *name) {
    Endpoint without_room = *server;
    without_room.code[0] = '\0';
    EndpointText address = endpoint_short_text(&without_room);
    for (int i = MAX_RECENT - 1; i >= 0; i--) {
        if (text_is_keyword(settings->recent[i], address.text)) settings_remove_recent(settings, i);
    }
    memmove(settings->recent + 1, settings->recent, sizeof settings->recent - ENDPOINT_TEXT_SIZE);
    text_copy(settings->recent[0], ENDPOINT_TEXT_SIZE, address.text);
    rewrite_names(settings, name);
}
