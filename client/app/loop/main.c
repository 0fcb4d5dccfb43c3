/* ringout: the desktop game. */
#include "app/loop/frame.h"
#include "app/loop/start.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    Flags flags;
    int exit_code;
    if (!flags_parse(&flags, argc, argv, &exit_code)) return exit_code;

    Error error;
    App *app = app_create(&flags, &error);
    if (!app) {
        fprintf(stderr, "ringout: %s\n", error.text);
        return EXIT_FAILURE;
    }
    while (app_run_frame(app)) continue;
    exit_code = app->exit_code;
    app_destroy(app);
    return exit_code;
}
