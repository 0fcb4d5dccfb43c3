/* option_table.h: the types of an option table, and finding a row in one. See options.h. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

typedef struct Options Options;

/* Several sources. A later one in this enum beats an earlier one, in whatever order they are read;
 * a value that is beaten is still checked. */
typedef enum { FROM_DEFAULT, FROM_FILE, FROM_ENVIRONMENT, FROM_FLAG } OptionSource;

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
    /* For a list; may be NULL. Whether a value is one item in spite of its commas. */
    bool (*is_one_item)(const Options *options, const char *text, OptionSource source);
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

typedef struct {
    OptionSource source;
    int line;
} OptionOrigin;

/* Start with {.table = ..., .values = ...}. */
struct Options {
    const OptionTable *table;
    void *values;
    OptionOrigin origins[OPTIONS_MAX]; /* by row */
    OptionOrigin beaten[OPTIONS_MAX];  /* by row: a value that a stronger source overrides */
    bool quoted[OPTIONS_MAX];          /* by row: a flag or variable whose value is in quotes */
    const char *file;                  /* borrowed from options_read_config */
};

const char *option_list_at(const OptionList *list, int32_t index);

/* Returns false when the list is full. */
bool option_list_add(OptionList *list, const char *item);

/* Finds a row that is no positional, ignoring letter case and treating '_' as '-'. */
const Option *option_find(const OptionTable *table, const char *name);

/* The row whose name `name` is most likely a misspelling of, or NULL. */
const Option *option_nearest(const OptionTable *table, const char *name);
