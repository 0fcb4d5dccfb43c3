/* screen.h: a screen, and the stack of them. The top one shows its widgets; those below it carry
 * on. */
#pragma once

#include "ui/ui.h"

typedef struct App App;

/* Only `run` is needed. `state` is zeroed when the screen opens, and freed when it closes. */
typedef struct {
    const char *title; /* of the window */
    size_t state_size;
    void (*open)(App *app, void *state);
    void (*close)(App *app, void *state);
    /* Goes from the top of the stack down, until one returns true; then to the widgets. */
    bool (*handle)(App *app, void *state, const Event *event, Signal signal);
    void (*update)(App *app, void *state);
    /* Fills the canvas behind the widgets, for this screen and those above it. */
    void (*draw_scenery)(App *app, void *state);
    /* A pass over the widgets: see ui.h. */
    void (*run)(App *app, void *state);
} Screen;

enum { MAX_SCREEN_DEPTH = 16 };
enum { BUTTON_WIDTH = 200, CAPTION_HEIGHT = 22 };

typedef struct {
    const Screen *screen;
    void *state;
    WidgetId focus; /* to go back to */
} OpenScreen;

/* Start with it zeroed. */
typedef struct {
    OpenScreen open[MAX_SCREEN_DEPTH];
    int depth;
    int closing; /* how many from the top */
    const Screen *opening[MAX_SCREEN_DEPTH];
    int opening_count;
} ScreenStack;
