#include "base/os/text_windows.h"

#include <stdio.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

WidePath widen_path(const char *path) {
    WidePath wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide.text, PATH_SIZE))
        wide.text[0] = L'\0';
    return wide;
}

bool narrow_path(const wchar_t *wide, char path[PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, PATH_SIZE, NULL, NULL) > 0;
}

ErrorWords last_error_words(const char *otherwise) {
    DWORD code = GetLastError();
    ErrorWords words;
    wchar_t wide[sizeof words.text / 3]; /* a unit of UTF-16 is three bytes at most */
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, code, 0, wide, ARRAYSIZE(wide), NULL);
    while (length > 0 && (wide[length - 1] == L' ' || wide[length - 1] == L'.')) wide[--length] = 0;
    if (length == 0 ||
        !WideCharToMultiByte(CP_UTF8, 0, wide, -1, words.text, sizeof words.text, NULL, NULL))
        snprintf(words.text, sizeof words.text, "%s (error %lu)",
                 otherwise ? otherwise : "The system has failed", code);
    SetLastError(code);
    return words;
}
