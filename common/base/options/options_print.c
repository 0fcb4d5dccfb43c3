#include "base/options/options_print.h"

#include "base/options/option_value.h"

#include <string.h>

enum { HELP_WIDTH = 80, HELP_INDENT = 28, CONFIG_COMMENT_COLUMN = 40 };

/* Prints words from `column` on, breaking lines back to `indent`. */
static void print_wrapped(FILE *out, const char *text, int column, int indent) {
    for (bool first = true; *text; first = false) {
        int length = (int)strcspn(text, " ");
        if (!first && column + 1 + length > HELP_WIDTH) {
            column = fprintf(out, "\n%*s", indent, "") - 1;
        } else if (!first) {
            column += fprintf(out, " ");
        }
        column += fprintf(out, "%.*s", length, text);
        text += length;
        text += strspn(text, " ");
    }
    fputc('\n', out);
}

static void print_row(FILE *out, const char *synopsis, const char *help) {
    int column = fprintf(out, "  %s", synopsis);
    if (column + 2 > HELP_INDENT) {
        fputc('\n', out);
        column = 0;
    }
    fprintf(out, "%*s", HELP_INDENT - column, "");
    print_wrapped(out, help, HELP_INDENT, HELP_INDENT);
}

static void print_option(FILE *out, const Option *option, const void *values) {
    OptionText range = option_range(option);
    OptionText initial = option_default(option, values);
    bool has_range = *range.text;
    bool has_default = *initial.text;
    char help[1024];
    snprintf(help, sizeof help, "%s%s%s%s%s%s%s", option->help ? option->help : "",
             has_range || has_default ? " (" : "", range.text, has_range && has_default ? "; " : "",
             has_default ? "default: " : "", initial.text, has_range || has_default ? ")" : "");
    print_row(out, option_synopsis(option).text, help);
}

static void print_usage(FILE *out, const OptionTable *table) {
    fprintf(out, "Usage: %s [OPTION]...", table->program);
    for (size_t i = 0; i < table->count; i++) {
        const Option *option = &table->rows[i];
        if (!option->positional) continue;
        fprintf(out, option->required ? " %s%s" : " [%s]%s", option_value_name(option).text,
                option->kind == OPTION_LIST ? "..." : "");
    }
    fputc('\n', out);
    print_wrapped(out, table->summary, 0, 0);
}

void options_print_help(const Options *options, FILE *out) {
    const OptionTable *table = options->table;
    print_usage(out, table);
    for (size_t i = 0; i < table->count; i++) {
        const Option *option = &table->rows[i];
        if (option->heading || i == 0) fputc('\n', out);
        if (option->heading) fprintf(out, "%s:\n", option->heading);
        print_option(out, option, options->values);
    }
    print_row(out, "--help", "Show this help.");
    print_row(out, "--version", "Show the version.");
    if (table->epilogue) fprintf(out, "\n%s\n", table->epilogue);
}

OptionText options_origin_text(const Options *options, size_t row, OptionOrigin origin) {
    const Option *option = &options->table->rows[row];
    OptionText text = {""};
    if (origin.source == FROM_ENVIRONMENT) return option_variable(options->table, option);
    if (origin.source == FROM_FLAG) snprintf(text.text, sizeof text.text, "--%s", option->name);
    if (origin.source == FROM_FILE)
        snprintf(text.text, sizeof text.text, "%.240s:%d", options->file, origin.line);
    return text;
}

void options_tell_surprises(const Options *options, OptionSurprise *tell, void *context) {
    for (size_t row = 0; row < options->table->count; row++) {
        const char *name = options->table->rows[row].name;
        OptionText winner = options_origin_text(options, row, options->origins[row]);
        char sentence[3 * sizeof winner];
        if (options->beaten[row].source != FROM_DEFAULT) {
            snprintf(sentence, sizeof sentence, "%s from %s has no effect, because %s overrides it",
                     name, options_origin_text(options, row, options->beaten[row]).text,
                     winner.text);
            tell(context, name, sentence);
        }
        if (options->quoted[row]) {
            snprintf(sentence, sizeof sentence,
                     "the value of %s is in quotes, which count as part of it: remove them unless "
                     "that is meant",
                     winner.text);
            tell(context, name, sentence);
        }
    }
}

static void print_origin(FILE *out, const Options *options, size_t row, int column) {
    OptionOrigin origin = options->origins[row];
    if (origin.source != FROM_DEFAULT) {
        int padding = column < CONFIG_COMMENT_COLUMN ? CONFIG_COMMENT_COLUMN - column : 1;
        fprintf(out, "%*s# from %s", padding, "", options_origin_text(options, row, origin).text);
    }
    fputc('\n', out);
}

static int print_quoted(FILE *out, const char *value) {
    const char *quote = strchr(value, '"') ? "'" : "\"";
    return fprintf(out, "%s%s%s", quote, value, quote);
}

static bool an_item_has_a_comma(const OptionList *list) {
    for (int32_t i = 0; i < list->count; i++)
        if (strchr(option_list_at(list, i), ',')) return true;
    return false;
}

static int print_items(FILE *out, const OptionList *list) {
    int width = 0;
    for (int32_t i = 0; i < list->count; i++) {
        if (i > 0) width += fprintf(out, ", ");
        width += print_quoted(out, option_list_at(list, i));
    }
    return width;
}

/* Returns the width that it printed. */
static int print_setting(FILE *out, const Option *option, const void *values) {
    char value[OPTION_VALUE_SIZE];
    const void *member = (const char *)values + option->offset;
    option_value_write(option, member, value, sizeof value);
    if (option->secret && *value) return fprintf(out, "# %s is set, and not shown", option->name);
    int width = fprintf(out, "%s = ", option->name);
    if (option->kind == OPTION_LIST && an_item_has_a_comma(member))
        return width + print_items(out, member);
    if (option->kind == OPTION_TEXT || option->kind == OPTION_LIST)
        return width + print_quoted(out, value);
    return width + fprintf(out, "%s", value);
}

void options_print_config(const Options *options, FILE *out) {
    fprintf(out, "version = %d\n", OPTIONS_CONFIG_VERSION);
    for (size_t i = 0; i < options->table->count; i++) {
        const Option *option = &options->table->rows[i];
        if (option->heading) fprintf(out, "\n# %s\n", option->heading);
        if (option->positional || option->flag_only || option->not_in_file) continue;
        print_origin(out, options, i, print_setting(out, option, options->values));
    }
}
