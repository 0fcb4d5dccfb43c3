#include "base/options/option_value.h"

#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *names[5]; /* the first is the one that is written */
    int64_t factor;
} Unit;

/* Largest first. Each table ends with the unit of a bare number. */
static const Unit TIME_UNITS[] = {
    {{"w", "week", "weeks"}, 604800},
    {{"d", "day", "days"}, 86400},
    {{"h", "hr", "hour", "hours"}, 3600},
    {{"m", "min", "mins", "minute", "minutes"}, 60},
    {{"s", "sec", "secs", "second", "seconds"}, 1},
};
static const Unit SIZE_UNITS[] = {
    {{"T", "TB", "Ti", "TiB"}, INT64_C(1) << 40},
    {{"G", "GB", "Gi", "GiB"}, INT64_C(1) << 30},
    {{"M", "MB", "Mi", "MiB"}, INT64_C(1) << 20},
    {{"K", "KB", "Ki", "KiB"}, INT64_C(1) << 10},
    {{"B", "bytes"}, 1},
};

static const char *const YES[] = {"yes", "true", "on", "1", "y", NULL};
static const char *const NO[] = {"no", "false", "off", "0", "n", NULL};

static int64_t load_integer(const Option *option, const void *member) {
    return option->size == sizeof(int64_t) ? *(const int64_t *)member : *(const int32_t *)member;
}

static void store_integer(const Option *option, void *member, int64_t value) {
    if (option->size == sizeof(int64_t)) {
        *(int64_t *)member = value;
    } else {
        *(int32_t *)member = (int32_t)value;
    }
}

static int32_t index_of(const char *text, const char *const *names) {
    for (int32_t i = 0; names[i]; i++) {
        if (text_is_keyword(text, names[i])) return i;
    }
    return -1;
}

static const Unit *units_of(const Option *option) {
    return option->kind == OPTION_SECONDS ? TIME_UNITS : SIZE_UNITS;
}

static const Unit *find_unit(const Unit *units, const char *word) {
    for (const Unit *unit = units;; unit++) {
        for (size_t i = 0; i < sizeof unit->names / sizeof *unit->names && unit->names[i]; i++) {
            if (text_is_keyword(word, unit->names[i])) return unit;
        }
        if (unit->factor == 1) return NULL;
    }
}

/* Copies the run of characters at `*text` that `belongs` accepts, and skips the spaces after it. */
static void take_run(const char **text, int (*belongs)(int), char *run, size_t capacity) {
    size_t size = 0;
    while (belongs((unsigned char)**text) && size + 1 < capacity) run[size++] = *(*text)++;
    run[size] = '\0';
    *text += strspn(*text, " ");
}

/* Adds up terms such as "1h 30m". A bare number is only taken alone: "1h30" could mean either. */
static bool sum_terms(const Unit *units, const char *text, int64_t max, int64_t *total) {
    if (text_to_int(text, 0, max, total)) return true;
    *total = 0;
    do {
        char digits[24];
        char word[16];
        take_run(&text, isdigit, digits, sizeof digits);
        take_run(&text, isalpha, word, sizeof word);
        const Unit *unit = find_unit(units, word);
        int64_t count;
        if (!unit || !text_to_int(digits, 0, (max - *total) / unit->factor, &count)) return false;
        *total += count * unit->factor;
    } while (*text);
    return true;
}

static OptionText integer_text(const Option *option, int64_t value) {
    OptionText text;
    if (option->kind == OPTION_INT || option->kind == OPTION_NUMBER || value == 0) {
        snprintf(text.text, sizeof text.text, "%" PRId64, value);
        return text;
    }
    const Unit *unit = units_of(option);
    while (value % unit->factor != 0) unit++;
    snprintf(text.text, sizeof text.text, "%" PRId64 "%s", value / unit->factor, unit->names[0]);
    return text;
}

static bool refuse_quantity(const Option *option, const char *text, Error *error) {
    static const char *const WANTED[] = {
        [OPTION_INT] = "a whole number",
        [OPTION_SECONDS] = "a time, such as 90s, 5m or 1h30m,",
        [OPTION_BYTES] = "a size, such as 500M or 2G,",
        [OPTION_NUMBER] = "a number",
    };
    return error_set(error, "\"%.80s\" is not %s from %s to %s", text, WANTED[option->kind],
                     integer_text(option, option->min).text,
                     integer_text(option, option->max).text);
}

static bool read_integer(const Option *option, void *member, const char *text, Error *error) {
    int64_t value = 0;
    bool read = option->kind == OPTION_INT ? text_to_int(text, option->min, option->max, &value)
                                           : sum_terms(units_of(option), text, option->max, &value);
    if (!read || value < option->min) return refuse_quantity(option, text, error);
    store_integer(option, member, value);
    return true;
}

static bool read_number(const Option *option, double *member, const char *text, Error *error) {
    char *end;
    double value = strtod(text, &end);
    bool in_range = value >= (double)option->min && value <= (double)option->max;
    if (end == text || *end || !in_range) return refuse_quantity(option, text, error);
    *member = value;
    return true;
}

static bool read_bool(bool *member, const char *text, Error *error) {
    bool yes = index_of(text, YES) >= 0;
    if (!yes && index_of(text, NO) < 0) return error_set(error, "\"%.80s\" is not yes or no", text);
    *member = yes;
    return true;
}

static OptionText choices_text(const Option *option, const char *separator) {
    OptionText text = {""};
    for (size_t i = 0; option->choices[i]; i++) {
        size_t used = strlen(text.text);
        snprintf(text.text + used, sizeof text.text - used, "%s%s", i ? separator : "",
                 option->choices[i]);
    }
    return text;
}

static bool read_choice(const Option *option, void *member, const char *text, Error *error) {
    int32_t index = index_of(text, option->choices);
    if (index >= 0) {
        store_integer(option, member, index);
        return true;
    }
    size_t count = 0;
    while (option->choices[count]) count++;
    const char *nearest = text_nearest(text, option->choices, count);
    error_set(error, "\"%.80s\" is not one of %s", text, choices_text(option, ", ").text);
    return nearest ? error_set(error, "%s; did you mean %s?", error->text, nearest) : false;
}

static bool read_text(const Option *option, char *member, const char *text, Error *error) {
    size_t size = strlen(text) + 1;
    if (size > option->size) {
        return error_set(error, "the text is longer than %zu bytes", option->size - 1);
    }
    memcpy(member, text, size);
    return true;
}

static bool add_item(OptionList *list, const char *item, Error *error) {
    return option_list_add(list, item) ||
           error_set(error, "a list holds at most %d items and %d bytes", OPTION_LIST_MAX,
                     OPTION_VALUE_SIZE);
}

static bool read_list(OptionList *list, char *text, Error *error) {
    while (*text) {
        char *item = text;
        text += strcspn(text, ",");
        if (*text) *text++ = '\0';
        item = text_trim(item);
        if (*item && !add_item(list, item, error)) return false;
    }
    return true;
}

bool option_value_read(const Option *option, void *member, const char *text, Error *error) {
    if (option->kind == OPTION_TEXT) return read_text(option, member, text, error);
    if (option->kind == OPTION_LIST && option->positional) return add_item(member, text, error);

    char copy[OPTION_VALUE_SIZE];
    if (strlen(text) >= sizeof copy) return error_set(error, "the value is too long");
    memcpy(copy, text, strlen(text) + 1);
    char *trimmed = text_trim(copy);
    switch (option->kind) {
    case OPTION_BOOL: return read_bool(member, trimmed, error);
    case OPTION_NUMBER: return read_number(option, member, trimmed, error);
    case OPTION_CHOICE: return read_choice(option, member, trimmed, error);
    case OPTION_LIST: return read_list(member, trimmed, error);
    default: return read_integer(option, member, trimmed, error);
    }
}

static void write_list(const OptionList *list, char *text, size_t capacity) {
    text[0] = '\0';
    for (int32_t i = 0; i < list->count; i++) {
        size_t used = strlen(text);
        snprintf(text + used, capacity - used, "%s%s", i ? "," : "", option_list_at(list, i));
    }
}

void option_value_write(const Option *option, const void *member, char *text, size_t capacity) {
    switch (option->kind) {
    case OPTION_BOOL: text_copy(text, capacity, *(const bool *)member ? *YES : *NO); break;
    case OPTION_NUMBER: snprintf(text, capacity, "%g", *(const double *)member); break;
    case OPTION_TEXT: text_copy(text, capacity, member); break;
    case OPTION_LIST: write_list(member, text, capacity); break;
    case OPTION_CHOICE:
        text_copy(text, capacity, option->choices[load_integer(option, member)]);
        break;
    default: text_copy(text, capacity, integer_text(option, load_integer(option, member)).text);
    }
}

OptionText option_value_name(const Option *option) {
    static const char *const NAMES[] = {
        [OPTION_BOOL] = "",      [OPTION_INT] = "N",    [OPTION_SECONDS] = "TIME",
        [OPTION_BYTES] = "SIZE", [OPTION_NUMBER] = "X", [OPTION_TEXT] = "TEXT",
        [OPTION_LIST] = "LIST",
    };
    if (option->kind == OPTION_CHOICE && !option->value_name) return choices_text(option, "|");
    OptionText text;
    text_copy(text.text, sizeof text.text,
              option->value_name ? option->value_name : NAMES[option->kind]);
    return text;
}

OptionText option_synopsis(const Option *option) {
    OptionText value = option_value_name(option);
    if (option->positional) return value;
    OptionText text;
    snprintf(text.text, sizeof text.text, "--%s%s%.160s", option->name, *value.text ? " " : "",
             value.text);
    return text;
}

OptionText option_range(const Option *option) {
    OptionText text = {""};
    if (option->max > option->min && option->max < INT32_MAX) {
        snprintf(text.text, sizeof text.text, "%.32s to %.32s",
                 integer_text(option, option->min).text, integer_text(option, option->max).text);
    }
    return text;
}

OptionText option_default(const Option *option, const void *values) {
    OptionText text = {""};
    const void *member = (const char *)values + option->offset;
    bool is_off = option->kind == OPTION_BOOL && !*(const bool *)member;
    if (option->default_text) {
        text_copy(text.text, sizeof text.text, option->default_text);
    } else if (!option->secret && !option->required && !is_off) {
        option_value_write(option, member, text.text, sizeof text.text);
    }
    return text;
}

OptionText option_variable(const OptionTable *table, const Option *option) {
    OptionText text;
    snprintf(text.text, sizeof text.text, "%s%s", table->env_prefix, option->name);
    for (char *c = text.text; *c; c++) *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    return text;
}
