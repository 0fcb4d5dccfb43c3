#include "platform/sdl/main_sdl.h"

void main_attach_terminal(void) {
}

void main_show_failure(const char *cause) {
    (void)cause;
}
