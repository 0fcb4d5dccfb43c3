/* Options from a config file. */
#include "base/options/option_value.h"
#include "base/options/options.h"
#include "base/text.h"

#include <string.h>

#define BLANKS " \t"

typedef struct {
    const char *open, *close;
} Quotes;

/* With the curly ones that word processors and chat programs put in. */
static const Quotes QUOTES[] = {
    {"\"", "\""},
    {"'", "'"},
    {"\xE2\x80\x9C", "\xE2\x80\x9D"},
    {"\xE2\x80\x98", "\xE2\x80\x99"},
};

static bool is_comment_or_end(const char *text) {
    return *text == '\0' || *text == '#' || *text == ';';
}

static const Quotes *opening_quotes(const char *text) {
    for (size_t i = 0; i < sizeof QUOTES / sizeof *QUOTES; i++) {
        if (strncmp(text, QUOTES[i].open, strlen(QUOTES[i].open)) == 0) return &QUOTES[i];
    }
    return NULL;
}

/* There are no escapes, so that a Windows path is written as it is: the closing quote is the first
 * one that only a comment, or in a list a comma, follows. */
static char *cut_quoted(char **rest, const Quotes *quotes, bool in_list, Error *error) {
    char *value = *rest + strlen(quotes->open);
    for (char *end = strstr(value, quotes->close); end; end = strstr(end + 1, quotes->close)) {
        char *after = end + strlen(quotes->close);
        after += strspn(after, BLANKS);
        bool goes_on = in_list && *after == ',';
        if (!goes_on && !is_comment_or_end(after)) continue;
        *rest = goes_on ? after + 1 : NULL;
        *end = '\0';
        return value;
    }
    error_set(error, "the value has no closing quote at its end");
    return NULL;
}

/* In text a comment's mark stands between spaces, so that "Arena #1" is a name. */
static char *find_comment(char *value, bool in_text) {
    for (char *mark = strpbrk(value, "#;"); mark; mark = strpbrk(mark + 1, "#;")) {
        bool spaced = (mark == value || strchr(BLANKS, mark[-1])) && strchr(BLANKS, mark[1]);
        if (spaced || !in_text) return mark;
    }
    return NULL;
}

static char *cut_bare(char **rest, const Option *option, Error *error) {
    char *value = *rest;
    bool in_list = option->kind == OPTION_LIST;
    char *comment = find_comment(value, in_list || option->kind == OPTION_TEXT);
    if (comment && option->secret) {
        error_set(error, "put the value in quotes, to tell it from the comment");
        return NULL;
    }
    if (comment) *comment = '\0';
    char *comma = in_list ? strchr(value, ',') : NULL;
    if (comma) *comma = '\0';
    *rest = comma ? comma + 1 : NULL;
    return text_trim(value);
}

/* Cuts the value, or a list's next item, off `*rest`, which becomes NULL after the last. */
static char *cut_value(char **rest, const Option *option, Error *error) {
    *rest += strspn(*rest, BLANKS);
    const Quotes *quotes = opening_quotes(*rest);
    if (quotes) return cut_quoted(rest, quotes, option->kind == OPTION_LIST, error);
    return cut_bare(rest, option, error);
}

static const Option VERSION = {.name = "version", .kind = OPTION_INT};

static bool check_version(char *rest, Error *error) {
    const char *value = cut_value(&rest, &VERSION, error);
    int64_t version;
    if (!value || !text_to_int(value, 1, INT32_MAX, &version)) {
        return error_set(error, "the version is that of the file's format: write \"version = %d\"",
                         OPTIONS_CONFIG_VERSION);
    }
    return version <= OPTIONS_CONFIG_VERSION ||
           error_set(error, "this file has format version %d, which needs a newer release",
                     (int)version);
}

/* Spells a key as the table does: without quotes, a flag's dashes or a variable's prefix. */
static void normalise_key(const OptionTable *table, const char *from, size_t size,
                          char key[OPTION_NAME_SIZE]) {
    char copy[OPTION_NAME_SIZE];
    text_copy(copy, size < sizeof copy ? size + 1 : sizeof copy, from);
    for (char *quote = strpbrk(copy, "\"'"); quote; quote = strpbrk(quote, "\"'")) *quote = ' ';
    char *rest = text_trim(copy);
    rest += strspn(rest, "-");
    const char *prefix = table->env_prefix;
    if (prefix && strncmp(rest, prefix, strlen(prefix)) == 0) rest += strlen(prefix);
    key[0] = '\0';
    for (const char *word = text_next_word(&rest); word; word = text_next_word(&rest)) {
        size_t used = strlen(key);
        snprintf(key + used, OPTION_NAME_SIZE - used, "%s%s", used ? "-" : "", word);
    }
}

/* Takes `key = value`, `key: value` and `key value`. Returns the value's text. An unknown key is
 * reported, so it gets several words only if they look like a key: they may be a secret. */
static char *split_line(const OptionTable *table, char *line, char key[OPTION_NAME_SIZE]) {
    size_t word_size = strcspn(line, "=:" BLANKS);
    char *value = line + word_size + strspn(line + word_size, BLANKS);
    normalise_key(table, line, word_size, key);
    if (*value == '=' || *value == ':') return value + 1;

    char phrase[OPTION_NAME_SIZE];
    size_t phrase_size = strcspn(line, "=:");
    normalise_key(table, line, phrase_size, phrase);
    if (!line[phrase_size]) return value;
    const Option *by_word = option_nearest(table, key);
    bool may_be_secret = option_find(table, key) || (by_word && by_word->secret);
    bool is_mistyped = !may_be_secret && option_nearest(table, phrase);
    if (!option_find(table, phrase) && !is_mistyped) return value;
    memcpy(key, phrase, sizeof phrase);
    return line + phrase_size + 1;
}

static bool refuse_unknown_key(const OptionTable *table, const char *key, Error *error) {
    if (key[0] == '[') return error_set(error, "this file has no sections: remove the line");
    const Option *nearest = option_nearest(table, key);
    if (!nearest) return error_set(error, "unknown key \"%s\"", key);
    return error_set(error, "unknown key \"%s\"; did you mean %s?", key, nearest->name);
}

static bool read_setting(Options *options, const Option *option, char *rest, int line,
                         Error *error) {
    OptionOrigin origin = {FROM_FILE, line};
    while (rest) {
        const char *value = cut_value(&rest, option, error);
        if (!value || !options_assign(options, option, value, origin, error)) return false;
    }
    return true;
}

/* `first_lines` holds, by row, where each key was first seen. */
static bool read_line(Options *options, char *text, int line, int *first_lines, Error *error) {
    char key[OPTION_NAME_SIZE];
    char *rest = split_line(options->table, text, key);
    if (text_is_keyword(key, VERSION.name)) return check_version(rest, error);
    const Option *option = option_find(options->table, key);
    if (!option) return refuse_unknown_key(options->table, key, error);
    if (option->flag_only || option->not_in_file) {
        return error_set(error, "%s cannot be set in a file: use the flag --%s", option->name,
                         option->name);
    }
    int *first_line = &first_lines[option - options->table->rows];
    if (*first_line && option->kind != OPTION_LIST) {
        return error_set(error, "%s is already set in line %d: keep one of the two", option->name,
                         *first_line);
    }
    *first_line = line;
    return read_setting(options, option, rest, line, error) || error_locate(error, option->name, 0);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is cut up through TextLines */
bool options_read_config(Options *options, char *text, const char *file, Error *error) {
    options->file = file;
    int first_lines[OPTIONS_MAX] = {0};
    TextLines lines = {.rest = text};
    for (char *line = text_next_line(&lines); line; line = text_next_line(&lines)) {
        if (is_comment_or_end(line)) continue;
        if (!read_line(options, line, lines.number, first_lines, error)) {
            return error_locate(error, file, lines.number);
        }
    }
    return true;
}
