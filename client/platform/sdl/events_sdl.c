#include "platform/sdl/events_sdl.h"

#include "platform/sdl/gamepads_sdl.h"

_Static_assert((int)KEY_APPLICATION == SDL_SCANCODE_APPLICATION &&
                   (int)KEY_RGUI == SDL_SCANCODE_RGUI && (int)KEY_COUNT == SDL_NUM_SCANCODES,
               "SDL also numbers keys by their USB usage");

static Key key_meaning(SDL_Keysym key) {
    if (key.sym & SDLK_SCANCODE_MASK) return key.sym & ~SDLK_SCANCODE_MASK;
    if (key.sym >= 'a' && key.sym <= 'z') return KEY_A + (key.sym - 'a');
    switch (key.sym) {
    case SDLK_RETURN: return KEY_RETURN;
    case SDLK_ESCAPE: return KEY_ESCAPE;
    case SDLK_BACKSPACE: return KEY_BACKSPACE;
    case SDLK_TAB: return KEY_TAB;
    case SDLK_SPACE: return KEY_SPACE;
    case SDLK_DELETE: return KEY_DELETE;
    default: break;
    }
    /* On a layout without Latin letters, a shortcut is where it is on a US keyboard. */
    return key.sym > SDLK_DELETE && (Key)key.scancode <= KEY_Z ? (Key)key.scancode : KEY_NONE;
}

static Event key_event(EventKind kind, const SDL_KeyboardEvent *from) {
    Uint16 held = from->keysym.mod;
    unsigned modifiers = (held & KMOD_SHIFT ? MODIFIER_SHIFT : 0U) |
                         (held & (KMOD_CTRL | KMOD_GUI) ? MODIFIER_COMMAND : 0U) |
                         (held & KMOD_ALT ? MODIFIER_ALT : 0U);
    return (Event){
        .kind = kind,
        .key = {(Key)from->keysym.scancode, key_meaning(from->keysym), modifiers, from->repeat}};
}

static Event button_event(EventKind kind, const SDL_MouseButtonEvent *from) {
    bool is_known = from->button >= SDL_BUTTON_LEFT && from->button <= SDL_BUTTON_X1;
    int button = is_known ? MOUSE_LEFT + (from->button - SDL_BUTTON_LEFT) : MOUSE_OTHER;
    return (Event){.kind = kind, .pointer = {(float)from->x, (float)from->y, button, 0}};
}

/* SDL also reports a mouse that lies still under a window that has just appeared. */
static Event motion_event(const SDL_MouseMotionEvent *from) {
    bool moved = from->xrel != 0 || from->yrel != 0;
    return (Event){.kind = moved ? EVENT_POINTER_MOVE : EVENT_NONE,
                   .pointer = {.x = (float)from->x, .y = (float)from->y}};
}

static Event window_event(const SDL_WindowEvent *from) {
    if (from->event == SDL_WINDOWEVENT_FOCUS_LOST) return (Event){.kind = EVENT_FOCUS_LOST};
    if (from->event != SDL_WINDOWEVENT_RESIZED) return (Event){0};
    Uint32 flags = SDL_GetWindowFlags(SDL_GetWindowFromID(from->windowID));
    if (flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) return (Event){0};
    return (Event){.kind = EVENT_RESIZED, .width = from->data1, .height = from->data2};
}

Event event_from_sdl(const SDL_Event *from) {
    switch (from->type) {
    case SDL_KEYDOWN: return key_event(EVENT_KEY_DOWN, &from->key);
    case SDL_KEYUP: return key_event(EVENT_KEY_UP, &from->key);
    case SDL_TEXTINPUT: return (Event){.kind = EVENT_TEXT_TYPED, .text = from->text.text};
    case SDL_TEXTEDITING: return (Event){.kind = EVENT_TEXT_COMPOSING, .text = from->edit.text};
#if SDL_VERSION_ATLEAST(2, 0, 22)
    case SDL_TEXTEDITING_EXT:
        return (Event){.kind = EVENT_TEXT_COMPOSING, .text = from->editExt.text};
#endif
    case SDL_MOUSEBUTTONDOWN: return button_event(EVENT_POINTER_DOWN, &from->button);
    case SDL_MOUSEBUTTONUP: return button_event(EVENT_POINTER_UP, &from->button);
    case SDL_MOUSEMOTION: return motion_event(&from->motion);
    case SDL_MOUSEWHEEL: return (Event){.kind = EVENT_WHEEL, .wheel = (float)-from->wheel.y};
    case SDL_WINDOWEVENT: return window_event(&from->window);
    case SDL_DROPFILE: return (Event){.kind = EVENT_FILE_DROPPED, .text = from->drop.file};
    case SDL_QUIT: return (Event){.kind = EVENT_QUIT};
    default: return gamepads_read(from);
    }
}

void event_free_sdl(SDL_Event *event) {
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) SDL_free(event->drop.file);
#if SDL_VERSION_ATLEAST(2, 0, 22)
    if (event->type == SDL_TEXTEDITING_EXT) SDL_free(event->editExt.text);
#endif
    event->type = SDL_FIRSTEVENT;
}
