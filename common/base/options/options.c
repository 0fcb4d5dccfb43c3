/* Options from the command line, and which source of a value wins. */
#include "base/options/options.h"

#include "base/options/option_value.h"
#include "base/text.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

/* Only "=" may join a flag to its value. But whatever follows any of these was meant as a value,
 * and may be a secret, so errors do not quote it. */
#define FLAG_ENDS "=: \t"

int options_shown_length(const char *word) {
    enum { LONGEST = 80 };
    size_t length = strcspn(word, "=");
    return length < LONGEST ? (int)length : LONGEST;
}

static bool is_in_quotes(const char *text) {
    size_t length = strlen(text);
    return length >= 2 && strchr("\"'", text[0]) && text[length - 1] == text[0];
}

bool options_assign(Options *options, const Option *option, const char *text, OptionOrigin origin,
                    Error *error) {
    ptrdiff_t row = option - options->table->rows;
    OptionOrigin *present = &options->origins[row];
    if (present->source > origin.source) {
        options->beaten[row] = origin;
        OptionList scratch = {0}; /* as large and as aligned as any member */
        assert(option->size <= sizeof scratch);
        return option_value_read(option, &scratch, text, error);
    }
    void *member = (char *)options->values + option->offset;
    if (option->kind == OPTION_LIST && present->source < origin.source) {
        memset(member, 0, sizeof(OptionList));
    }
    if (present->source < origin.source) options->beaten[row] = *present;
    *present = origin;
    options->quoted[row] = origin.source != FROM_FILE && is_in_quotes(text);
    if (option->is_one_item && strchr(text, ',') &&
        option->is_one_item(options, text, origin.source)) {
        return option_list_add(member, text) || error_set(error, "the list is too long");
    }
    return option_value_read(option, member, text, error);
}

static size_t row_of(const OptionTable *table, const char *name) {
    size_t row = 0;
    while (row < table->count - 1 && strcmp(table->rows[row].name, name) != 0) row++;
    assert(strcmp(table->rows[row].name, name) == 0);
    return row;
}

OptionSource options_source(const Options *options, const char *name) {
    return options->origins[row_of(options->table, name)].source;
}

bool options_locate(const Options *options, const char *name, Error *error) {
    size_t row = row_of(options->table, name);
    const Option *option = &options->table->rows[row];
    if (option->positional) return error_locate(error, option_value_name(option).text, 0);
    switch (options->origins[row].source) {
    case FROM_FILE:
        return error_at(error, options->file, options->origins[row].line, "%s: %s", name,
                        error->text);
    case FROM_ENVIRONMENT:
        return error_locate(error, option_variable(options->table, option).text, 0);
    default: return error_set(error, "--%s: %s", name, error->text);
    }
}

static bool assign_flag(Options *options, const Option *option, const char *text, Error *error) {
    return options_assign(options, option, text, (OptionOrigin){.source = FROM_FLAG}, error) ||
           options_locate(options, option->name, error);
}

/* Returns NULL if no flag has given a secret so far. */
static const Option *secret_flag_given(const Options *options) {
    for (size_t i = 0; i < options->table->count; i++) {
        const Option *option = &options->table->rows[i];
        if (option->secret && options->origins[i].source == FROM_FLAG) return option;
    }
    return NULL;
}

static bool text_flag_given(const Options *options) {
    for (size_t i = 0; i < options->table->count; i++) {
        bool is_text = options->table->rows[i].kind == OPTION_TEXT;
        if (is_text && options->origins[i].source == FROM_FLAG) return true;
    }
    return false;
}

static bool read_positional(Options *options, const char *word, Error *error) {
    for (size_t i = 0; i < options->table->count; i++) {
        const Option *option = &options->table->rows[i];
        bool has_room = option->kind == OPTION_LIST || options->origins[i].source != FROM_FLAG;
        if (option->positional && has_room) return assign_flag(options, option, word, error);
    }
    const Option *secret = secret_flag_given(options);
    if (secret) {
        return error_set(error, "unexpected argument after --%s: quote a value that has spaces",
                         secret->name);
    }
    return error_set(error, "unexpected argument \"%.*s\"%s", options_shown_length(word), word,
                     text_flag_given(options) ? ": quote a value that has spaces" : "");
}

static bool refuse_unknown_flag(const OptionTable *table, const char *flag, Error *error) {
    static const char *const BUILT_IN[] = {"help", "version"};
    const char *name = flag + strspn(flag, "-");
    const Option *option = option_nearest(table, name);
    const char *nearest = option ? option->name : text_nearest(name, BUILT_IN, 2);
    if (!nearest) return error_set(error, "unknown option %s", flag);
    return error_set(error, "unknown option %s; did you mean --%s?", flag, nearest);
}

/* A letter follows a flag's dashes. So "-5", "-_-" and "--- in 5 ---" are values. */
static bool looks_like_flag(const char *word) {
    size_t dashes = strspn(word, "-");
    return strcmp(word, "--") == 0 || (dashes > 0 && isalpha((unsigned char)word[dashes]));
}

static bool is_long_flag(const char *word) {
    return strncmp(word, "--", 2) == 0 && looks_like_flag(word);
}

/* Reads the flag at argv[*at], and moves `*at` on to its value if that is a word of its own. */
static bool read_flag(Options *options, int argc, char *const *argv, int *at, Error *error) {
    const char *value = strpbrk(argv[*at], FLAG_ENDS);
    char flag[OPTION_NAME_SIZE];
    text_copy(flag, sizeof flag, argv[*at]);
    flag[strcspn(flag, FLAG_ENDS)] = '\0';

    if (!value && strncmp(flag, "--no-", 5) == 0) {
        const Option *negated = option_find(options->table, flag + 5);
        if (negated && negated->kind == OPTION_BOOL) {
            return assign_flag(options, negated, "no", error);
        }
    }
    const Option *option = is_long_flag(flag) ? option_find(options->table, flag + 2) : NULL;
    if (!option) return refuse_unknown_flag(options->table, flag, error);
    if (value && *value != '=') {
        return error_set(error, "%s and its value are one argument: make them two, or write %s=%s",
                         flag, flag, option_value_name(option).text);
    }
    if (value) return assign_flag(options, option, value + 1, error);
    if (option->kind == OPTION_BOOL) return assign_flag(options, option, "yes", error);
    if (*at + 1 == argc || is_long_flag(argv[*at + 1])) {
        return error_set(error, "%s needs a value: %s", flag, option_synopsis(option).text);
    }
    return assign_flag(options, option, argv[++*at], error);
}

static bool read_words(Options *options, int argc, char *const *argv, Error *error) {
    bool flags_ended = false;
    for (int at = 1; at < argc; at++) {
        if (flags_ended || !looks_like_flag(argv[at])) {
            if (!read_positional(options, argv[at], error)) return false;
        } else if (strcmp(argv[at], "--") == 0) {
            flags_ended = true;
        } else if (!read_flag(options, argc, argv, &at, error)) {
            return false;
        }
    }
    return true;
}

static bool check_required(const Options *options, Error *error) {
    for (size_t i = 0; i < options->table->count; i++) {
        const Option *option = &options->table->rows[i];
        if (option->required && options->origins[i].source == FROM_DEFAULT) {
            return error_set(error, "%s is missing", option_synopsis(option).text);
        }
    }
    return true;
}

OptionsResult options_read_flags(Options *options, int argc, char *const *argv, Error *error) {
    assert(options->table->count <= OPTIONS_MAX);
    for (int at = 1; at < argc && strcmp(argv[at], "--") != 0; at++) {
        if (!strcmp(argv[at], "--help") || !strcmp(argv[at], "-h")) return OPTIONS_WANT_HELP;
        if (!strcmp(argv[at], "--version")) return OPTIONS_WANT_VERSION;
    }
    bool read = read_words(options, argc, argv, error) && check_required(options, error);
    return read ? OPTIONS_READ : OPTIONS_WRONG;
}

int options_refuse(const OptionTable *table, const char *cause) {
    fprintf(stderr, "%s: %s\nSee %s --help.\n", table->program, cause, table->program);
    return EXIT_WRONG_CALL;
}

bool options_parse_flags(Options *options, int argc, char *const *argv, int *exit_code) {
    const char *program = options->table->program;
    Error error;
    *exit_code = 0;
    switch (options_read_flags(options, argc, argv, &error)) {
    case OPTIONS_READ: return true;
    case OPTIONS_WANT_HELP: options_print_help(options, stdout); break;
    case OPTIONS_WANT_VERSION:
        printf("%.*s %s\n", (int)strcspn(program, " "), program, RINGOUT_VERSION);
        break;
    case OPTIONS_WRONG: *exit_code = options_refuse(options->table, error.text); break;
    }
    return false;
}

bool options_parse(const OptionTable *table, void *values, int argc, char *const *argv,
                   int *exit_code) {
    Options options = {.table = table, .values = values};
    return options_parse_flags(&options, argc, argv, exit_code);
}
