/* options_print.h: the text of --help and --print-config. */
#pragma once

#include "base/options/option_table.h"

#include <stdio.h>

/* Shows the present values as the defaults. */
void options_print_help(const Options *options, FILE *out);

/* Prints a config file that gives the present values, but for secrets. */
void options_print_config(const Options *options, FILE *out);
