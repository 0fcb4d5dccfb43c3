#include "app/screen_stack.h"

#include <stdlib.h>

static int find_screen(const ScreenStack *stack, const Screen *screen) {
    int at = stack->depth - 1;
    while (at >= 0 && stack->open[at].screen != screen) at--;
    return at;
}

const Screen *screens_top(const App *app) {
    return app->screens.open[app->screens.depth - 1].screen;
}

bool screens_holds(const App *app, const Screen *screen) {
    return find_screen(&app->screens, screen) >= 0;
}

void *screens_state(const App *app, const Screen *screen) {
    return app->screens.open[find_screen(&app->screens, screen)].state;
}

void screens_open(App *app, const Screen *screen) {
    ScreenStack *stack = &app->screens;
    if (stack->opening_count < MAX_SCREEN_DEPTH) stack->opening[stack->opening_count++] = screen;
}

void screens_close(App *app, const Screen *screen) {
    ScreenStack *stack = &app->screens;
    int at = find_screen(stack, screen);
    if (at >= 0) stack->closing = int_max(stack->closing, stack->depth - at);
}

void screens_back(App *app) {
    screens_close(app, screens_top(app));
}

static void close_top(App *app) {
    OpenScreen top = app->screens.open[--app->screens.depth];
    if (top.screen->close) top.screen->close(app, top.state);
    free(top.state);
}

static void open_next(App *app) {
    ScreenStack *stack = &app->screens;
    const Screen *screen = stack->opening[0];
    stack->opening_count--;
    for (int i = 0; i < stack->opening_count; i++) stack->opening[i] = stack->opening[i + 1];
    void *state = stack->depth < MAX_SCREEN_DEPTH ? calloc(1, screen->state_size + 1) : NULL;
    if (!state) return;
    stack->open[stack->depth++] = (OpenScreen){.screen = screen, .state = state};
    if (screen->open) screen->open(app, state);
}

static void set_title(App *app, const char *subject) {
    char title[128];
    snprintf(title, sizeof title, "%s%sRingout", subject, *subject ? " - " : "");
    window_set_title(app->window, title);
}

/* One pass finds the focus, and the next takes it. */
void screens_find_widgets(App *app) {
    const ScreenStack *stack = &app->screens;
    for (int pass = 0; pass < 2 && stack->closing == 0 && stack->opening_count == 0; pass++)
        screens_run(app, false);
}

void screens_settle(App *app) {
    ScreenStack *stack = &app->screens;
    while (stack->closing > 0 || stack->opening_count > 0) {
        if (stack->depth > 0) stack->open[stack->depth - 1].focus = app->ui.focus;
        for (; stack->closing > 0; stack->closing--) close_top(app);
        if (app->quitting) stack->opening_count = 0;
        while (stack->opening_count > 0) open_next(app);
        if (stack->depth == 0) return;

        ui_reset(&app->ui, stack->open[stack->depth - 1].focus);
        set_title(app, screens_top(app)->title);
        screens_find_widgets(app);
    }
}

bool screens_handle(App *app, const Event *event, Signal signal) {
    for (int at = app->screens.depth - 1; at >= 0; at--) {
        OpenScreen open = app->screens.open[at];
        if (open.screen->handle && open.screen->handle(app, open.state, event, signal)) return true;
    }
    return false;
}

void screens_update(App *app) {
    for (int at = 0; at < app->screens.depth - app->screens.closing; at++) {
        OpenScreen open = app->screens.open[at];
        if (open.screen->update) open.screen->update(app, open.state);
    }
}

void screens_draw_scenery(App *app) {
    OpenScreen *open = &app->screens.open[app->screens.depth - 1];
    while (!open->screen->draw_scenery) open--;
    open->screen->draw_scenery(app, open->state);
}

void screens_run(App *app, bool drawing) {
    OpenScreen top = app->screens.open[app->screens.depth - 1];
    app->ui.over_match = app->match_view.scene != NULL;
    ui_begin(&app->ui, drawing, app->now);
    top.screen->run(app, top.state);
    ui_end(&app->ui);
}
