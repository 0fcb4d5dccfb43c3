/* text_windows.h: between our UTF-8 and the UTF-16 of Windows, for its paths and its errors. */
#pragma once

#include "base/os/os.h"

#include <wchar.h>

typedef struct {
    wchar_t text[PATH_SIZE];
} WidePath;

/* A path that is too long or not UTF-8 becomes empty, which every call refuses. */
WidePath widen_path(const char *path);
bool narrow_path(const wchar_t *wide, char path[PATH_SIZE]);

typedef struct {
    char text[768];
} ErrorWords;

/* The thread's last error, Winsock's included, in the system's words, or else as `otherwise`, which
 * may be NULL, and its number. It leaves that error set. */
ErrorWords last_error_words(const char *otherwise);
