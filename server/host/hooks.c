#include "host/hooks.h"

void hooks_report(const HostHooks *hooks, HostEvent event) {
    if (!hooks->on_event) return;
    if (!event.name) event.name = "";
    if (!event.other_name) event.other_name = "";
    if (!event.text) event.text = "";
    event.room = hooks->room ? hooks->room : "";
    event.board = hooks->board;
    hooks->on_event(hooks->context, &event);
}
