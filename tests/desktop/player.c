#include "desktop/player.h"
#include "app/desktop/desktop.h"
#include "app/loop/frame.h"

App *app;
static Desktop desktop;

void player_start(const char *first, ...) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_setenv("XDG_DATA_HOME", scratch_path("").text, 1);
    SDL_setenv("CFFIXED_USER_HOME", scratch_path("").text, 1); /* the same, on macOS */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");

    const char *argv[16] = {"ringout", "--window=640x480"};
    int argc = 2, exit_code;
    va_list rest;
    va_start(rest, first);
    for (const char *word = first; word; word = va_arg(rest, const char *)) argv[argc++] = word;
    va_end(rest);

    Flags flags;
    Error error;
    require(flags_parse(&flags, argc, (char *const *)argv, &exit_code));
    if (!desktop_start(&desktop, &flags, &error)) fail_msg("%s", error.text);
    app = desktop.app;
    require(app);
    app->unattended = false;
    player_wait_a_frame();
}

void player_quit(void) {
    desktop_stop(&desktop);
    app = NULL;
}

int player_leave(void **state) {
    player_quit();
    return scratch_remove(state);
}

void player_wait_a_frame(void) {
    assert_true(desktop_run_frame(&desktop));
}

int players_in_match(void) {
    int count = 0;
    for (int slot = 0; slot < MATCH_SLOTS; slot++)
        count += app->match_view.board.players[slot].present;
    return count;
}

static void push_key(Uint32 type, SDL_Scancode key) {
    SDL_PushEvent(&(SDL_Event){
        .key = {.type = type, .keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)}}});
}

void key_hold(Key key) {
    push_key(SDL_KEYDOWN, (SDL_Scancode)key);
    player_wait_a_frame();
}

void key_tap(Key key) {
    push_key(SDL_KEYDOWN, (SDL_Scancode)key);
    push_key(SDL_KEYUP, (SDL_Scancode)key);
    player_wait_a_frame();
}

/* Events with text do not go through SDL's queue, as sdl2-compat does not convert pushed ones. */
void player_give(Event event) {
    app_handle_event(app, &event);
    player_wait_a_frame();
}

void text_type(const char *text) {
    player_give((Event){.kind = EVENT_TEXT_TYPED, .text = text});
}

void window_lose_focus(void) {
    SDL_PushEvent(
        &(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    player_wait_a_frame();
}

void window_drop(const char *path) {
    player_give((Event){.kind = EVENT_FILE_DROPPED, .text = path});
}

void mouse_click(const char *label, float across) {
    const Widget *widget = app->ui.widgets, *end = widget + app->ui.widget_count;
    while (widget < end && widget->id != ui_id(label, 0)) widget++;
    require(widget < end);
    float units_per_point = ui_to_canvas(&app->ui, 1, 0).x;
    SDL_Event event = {.button = {
                           .type = SDL_MOUSEBUTTONDOWN,
                           .button = SDL_BUTTON_LEFT,
                           .x = (int)((widget->rect.x + widget->rect.w * across) / units_per_point),
                           .y = (int)(rect_middle(widget->rect).y / units_per_point),
                       }};
    SDL_PushEvent(&event);
    event.type = SDL_MOUSEBUTTONUP;
    SDL_PushEvent(&event);
    player_wait_a_frame();
}

SDL_Joystick *pad_plug(void) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    require(pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    player_wait_a_frame();
    return pad;
}

void pad_unplug(SDL_Joystick *pad) {
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(index);
    }
    SDL_JoystickClose(pad);
    player_wait_a_frame();
}

void pad_tap(SDL_Joystick *pad, int button) {
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    SDL_JoystickUpdate();
    SDL_JoystickSetVirtualButton(pad, button, SDL_RELEASED);
    SDL_JoystickUpdate();
    player_wait_a_frame();
}

void pad_tilt(SDL_Joystick *pad, float x) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, (Sint16)(x * SDL_JOYSTICK_AXIS_MAX));
    player_wait_a_frame();
}

void pad_choose(SDL_Joystick *pad, const char *label) {
    for (int presses = 0; app->ui.focus != ui_id(label, 0); presses++) {
        require(presses < app->ui.widget_count);
        pad_tap(pad, PAD_DPAD_DOWN);
    }
    pad_tap(pad, PAD_A);
}
