/* option_value.h: one option's value, to and from text. For options.h and its documentation. */
#pragma once

#include "base/error.h"
#include "base/options/option_table.h"

enum { OPTIONS_CONFIG_VERSION = 1 };

typedef struct {
    char text[256];
} OptionText;

/* A list is added to. On failure it sets only the cause. */
bool option_value_read(const Option *option, void *member, const char *text, Error *error);

/* Writes what option_value_read takes back. */
void option_value_write(const Option *option, const void *member, char *text, size_t capacity);

/* Such as "N" or "easy|normal|hard"; empty for a boolean. */
OptionText option_value_name(const Option *option);

/* Such as "--bots N". */
OptionText option_synopsis(const Option *option);

/* Both are empty when there is none worth showing. */
OptionText option_range(const Option *option);
OptionText option_default(const Option *option, const void *values);

OptionText option_variable(const OptionTable *table, const Option *option);
