#include "platform/sdl/main_sdl.h"

#include <SDL.h>
#include <io.h>
#include <stdbool.h>
#include <stdio.h>
#include <windows.h>

static bool has_terminal;

/* A stream that the caller has sent to a file or a pipe stays there. */
static void send_to_terminal(FILE *stream) {
    if (_fileno(stream) < 0 || _get_osfhandle(_fileno(stream)) < 0) freopen("CONOUT$", "w", stream);
}

void main_attach_terminal(void) {
    has_terminal = AttachConsole(ATTACH_PARENT_PROCESS) && GetConsoleWindow();
    if (!has_terminal) return;
    SetConsoleOutputCP(CP_UTF8);
    send_to_terminal(stdout);
    send_to_terminal(stderr);
}

void main_show_failure(const char *cause) {
    if (!has_terminal)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Ringout cannot start", cause, NULL);
}
