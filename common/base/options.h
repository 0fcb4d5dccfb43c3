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

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { EXIT_WRONG_CALL = 2 };
enum { OPTIONS_MAX = 64, OPTION_LIST_MAX = 64, OPTION_VALUE_SIZE = 8192, OPTION_NAME_SIZE = 64 };

/* The comments give the member's type. */
typedef enum {
    OPTION_BOOL,    /* bool: --x, --no-x, --x=yes */
    OPTION_INT,     /* int32_t or int64_t, from min to max */
    OPTION_SECONDS, /* the same, also written as 90s, 5m, 1h30m, 7d or 2w */
    OPTION_BYTES,   /* int64_t, from min to max, also written as 500K, 20M or 2GiB */
    OPTION_NUMBER,  /* double, from min to max */
    OPTION_CHOICE,  /* an enum or int32_t: an index into choices */
    OPTION_TEXT,    /* char[]; text that does not fit is refused */
    OPTION_LIST,    /* OptionList: repeated or with commas; as a positional, all that are left */
} OptionKind;

typedef struct {
    int32_t count;
    size_t starts[OPTION_LIST_MAX], used;
    char text[OPTION_VALUE_SIZE];
} OptionList;

typedef struct {
    const char *name; /* in lower case, without the leading dashes */
    OptionKind kind;
    size_t offset, size;
    int64_t min, max;
    const char *const *choices; /* ends with NULL */
    const char *value_name;     /* for help; the kind gives one if this is NULL */
    const char *help;
    const char *default_text; /* for help, in place of the initial value; "" shows none */
    const char *heading;      /* starts a group of rows in help */
    bool positional, required;
    bool secret;    /* its value is never printed */
    bool flag_only; /* is no variable and no config key */
    bool not_in_file;
} Option;

#define OPTION_FIELD(Type, member)                                                                 \
    .offset = offsetof(Type, member), .size = sizeof(((Type *)0)->member)
#define OPTION_ROWS(array) .rows = (array), .count = sizeof(array) / sizeof *(array)

typedef struct {
    const char *program; /* with its subcommand, if it has one */
    const char *summary;
    const Option *rows;
    size_t count;
    const char *epilogue;   /* ends the help; may be NULL */
    const char *env_prefix; /* such as "RINGOUT_"; needed only to read variables */
} OptionTable;

/* All that a program with only flags needs. Returns false, with the code to exit with, once it has
 * printed the help, the version, or what is wrong with the call. */
bool options_parse(const OptionTable *table, void *values, int argc, char *const *argv,
                   int *exit_code);

/* Prints `cause` and a pointer to --help, and returns EXIT_WRONG_CALL. */
int options_refuse(const OptionTable *table, const char *cause);

const char *option_list_at(const OptionList *list, int32_t index);

/* Returns false when the list is full. */
bool option_list_add(OptionList *list, const char *item);

/* Several sources. A later one in this enum beats an earlier one, in whatever order they are read;
 * a value that is beaten is still checked. */
typedef enum { FROM_DEFAULT, FROM_FILE, FROM_ENVIRONMENT, FROM_FLAG } OptionSource;

typedef struct {
    OptionSource source;
    int line;
} OptionOrigin;

/* Start with {.table = ..., .values = ...}. */
typedef struct {
    const OptionTable *table;
    void *values;
    OptionOrigin origins[OPTIONS_MAX]; /* by row */
    const char *file;                  /* borrowed from options_read_config */
} Options;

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

/* `name` is that of a row. */
OptionSource options_source(const Options *options, const char *name);

/* Puts the flag, the variable, or the file and line that gave `name` its value before the cause
 * that `error` holds. Returns false. */
bool options_locate(const Options *options, const char *name, Error *error);

/* Shows the present values as the defaults. */
void options_print_help(const Options *options, FILE *out);

/* Prints a config file that gives the present values, but for secrets. */
void options_print_config(const Options *options, FILE *out);

/* How much of a stray argument an error may quote: what follows a "=" may be a secret. */
int options_shown_length(const char *word);
