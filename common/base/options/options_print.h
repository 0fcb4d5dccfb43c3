/* options_print.h: the text of --help and --print-config. */
#pragma once

#include "base/options/option_table.h"
#include "base/options/option_value.h"

#include <stdio.h>

/* Shows the present values as the defaults. */
void options_print_help(const Options *options, FILE *out);

/* Prints a config file that gives the present values, but for secrets. */
void options_print_config(const Options *options, FILE *out);

/* The flag, the variable, or the file and line of `origin`, for that row. Empty for a default. */
OptionText options_origin_text(const Options *options, size_t row, OptionOrigin origin);

/* Tells of each value that is valid but probably does not do what its writer meant: one that a
 * stronger source overrides, and a flag or variable whose quotes no shell has removed. No sentence
 * shows a value. */
typedef void OptionSurprise(void *context, const char *name, const char *sentence);
void options_tell_surprises(const Options *options, OptionSurprise *tell, void *context);
