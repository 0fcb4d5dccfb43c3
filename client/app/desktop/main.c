/* ringout: the desktop game. */
#include "app/desktop/desktop.h"
#include "platform/sdl/main_sdl.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    Flags flags;
    int exit_code;
    if (!flags_parse(&flags, argc, argv, &exit_code)) return exit_code;

    Desktop desktop;
    Error error;
    if (!desktop_start(&desktop, &flags, &error)) {
        fprintf(stderr, "ringout: %s\n", error.text);
        return EXIT_FAILURE;
    }
    desktop.may_ask_router = true;
    while (desktop_run_frame(&desktop)) continue;
    exit_code = desktop.app->exit_code;
    desktop_stop(&desktop);
    return exit_code;
}
