/* ringout: the desktop game. */
#include "app/desktop/desktop.h"
#include "platform/sdl/main_sdl.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    Flags flags;
    int exit_code;
    main_attach_terminal();
    if (!flags_parse(&flags, argc, argv, &exit_code)) {
        if (exit_code != EXIT_SUCCESS) main_show_failure(flags.refusal.text);
        return exit_code;
    }

    Desktop desktop;
    Error error;
    if (!desktop_start(&desktop, &flags, &error)) {
        fprintf(stderr, "ringout: %s\n", error.text);
        /* Nobody is there to close a message in a timed run. */
        if (flags.seconds == 0) main_show_failure(error.text);
        return EXIT_FAILURE;
    }
    desktop.may_ask_router = true;
    while (desktop_run_frame(&desktop)) continue;
    exit_code = desktop.app->exit_code;
    desktop_stop(&desktop);
    return exit_code;
}
