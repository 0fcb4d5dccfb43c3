/* key_file.h: a versioned file of `key = value` lines that the program rewrites and people may
 * edit.
 *
 * Nothing in it is ever lost: comments and unknown keys are written back, a damaged file is renamed
 * before its good lines are saved anew, and a file of a later version is left alone. */
#pragma once

#include "base/os/os.h"

/* Start with it zeroed, and free `text`, which stays NULL until something is added. */
typedef struct {
    char *text;
    size_t size;
    bool out_of_memory;
} TextBuffer;

void text_buffer_add(TextBuffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

typedef enum { ENTRY_READ, ENTRY_UNKNOWN, ENTRY_WRONG } EntryResult;

typedef struct {
    const char *name;    /* of the file */
    const char *heading; /* one line of comment */
    int version;         /* rises only when a key changes its meaning; new keys need no new one */
    /* May cut `value` in place. A wrong entry changes nothing, and sets the cause. */
    EntryResult (*read)(void *values, const char *key, char *value, Error *error);
    void (*write)(const void *values, TextBuffer *out);
} KeyFormat;

typedef struct {
    const KeyFormat *format;
    void *values;
    char path[PATH_SIZE];
    bool may_write;
    TextBuffer foreign_lines;
} KeyFile;

/* With an empty `folder` the values live in memory only. */
KeyFile key_file_create(const KeyFormat *format, void *values, const char *folder);
void key_file_free(KeyFile *file);

/* Reads over the present values. A missing file is fine. Returns false, with a message for the
 * player, if something was wrong: the values can be used all the same. */
bool key_file_load(KeyFile *file, Error *error);
bool key_file_save(const KeyFile *file, Error *error);

/* Whether a damaged form of the file, which a load has set aside, is still there. */
bool key_file_was_damaged(const KeyFile *file);

/* The same without a disk. */
typedef enum { KEY_FILE_GOOD, KEY_FILE_DAMAGED, KEY_FILE_TOO_NEW } KeyFileState;
KeyFileState key_file_parse(KeyFile *file, const uint8_t *bytes, size_t size, Error *error);
TextBuffer key_file_text(const KeyFile *file);
