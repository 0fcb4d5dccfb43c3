/* options.h: one table gives a program its flags, variables, config keys and --help.
 *
 * Each row names a member of the program's own struct, whose initial values are the defaults:
 *
 *     static const Option OPTIONS[] = {
 *         {"server", OPTION_TEXT, OPTION_FIELD(Flags, server), .value_name = "HOST:PORT",
 *          .positional = true, .required = true, .help = "The server to join."},
 *         {"players", OPTION_INT, OPTION_FIELD(Flags, players), .min = 1, .max = 256,
 *          .help = "How many join."},
 *     };
 *     static const OptionTable TABLE = {"ringout-swarm", "Joins a server.", OPTION_ROWS(OPTIONS)};
 *
 *     int exit_code;
 *     if (!options_parse(&TABLE, &flags, argc, argv, &exit_code)) return exit_code; */
#pragma once

#include "base/error.h"
#include "base/options/option_table.h"
#include "base/options/options_print.h"

enum { EXIT_WRONG_CALL = 2 };

/* All that a program with only flags needs. Returns false, with the code to exit with, once it has
 * printed the help, the version, or what is wrong with the call. */
bool options_parse(const OptionTable *table, void *values, int argc, char *const *argv,
                   int *exit_code);

/* Prints `cause` and a pointer to --help, and returns EXIT_WRONG_CALL. */
int options_refuse(const OptionTable *table, const char *cause);

typedef enum { OPTIONS_READ, OPTIONS_WANT_HELP, OPTIONS_WANT_VERSION, OPTIONS_WRONG } OptionsResult;

/* Skips argv[0]. When help or the version is wanted, no value has changed. */
OptionsResult options_read_flags(Options *options, int argc, char *const *argv, Error *error);

/* options_parse, for a caller that wants the origins too. */
bool options_parse_flags(Options *options, int argc, char *const *argv, int *exit_code);

/* `environment` holds NAME=VALUE strings and ends with NULL. An unknown name with the table's
 * prefix is refused. Empty variables, and those that Kubernetes and Docker links inject, are
 * skipped. */
bool options_read_environment(Options *options, char *const *environment, Error *error);

/* Parses decoded text of `key = value` lines, cutting it in place. */
bool options_read_config(Options *options, char *text, const char *file, Error *error);

/* Checks `text`, and keeps it unless a stronger source has given a value. Sets only the cause. */
bool options_assign(Options *options, const Option *option, const char *text, OptionOrigin origin,
                    Error *error);

/* `name` is that of a row. */
OptionSource options_source(const Options *options, const char *name);

/* Puts the flag, the variable, or the file and line that gave `name` its value before the cause
 * that `error` holds. Returns false. */
bool options_locate(const Options *options, const char *name, Error *error);

/* How much of a stray argument an error may quote: what follows a "=" may be a secret. */
int options_shown_length(const char *word);
