#include "app/screens/lobby.h"

#include "base/text.h"
#include "platform/keyboard.h"

enum { WIDTH = 204, TOUCH_WIDTH = 150, MARGIN = 12 };

/* To find this machine's own address asks the system, which is too slow for every frame. */
static const Micros LINK_LIFETIME = SECOND;

typedef enum { OFFER_READY, OFFER_SET_UP, OFFER_COPY, OFFER_COUNT } Offer;

static const char *const LABELS[OFFER_COUNT] = {"Ready", "Set up", "Copy link"};

static bool would_play(const App *app, int32_t seat) {
    const PlayerCard *card = match_seat_card(app, seat);
    return card && card->role != ROLE_SPECTATOR;
}

/* Both halves of a keyboard have one key for it, and a seat without a device answers to any. */
static bool speaks_for(const App *app, Device device, int32_t seat) {
    Device own = app->seats.devices[seat];
    return would_play(app, seat) && (device == NO_DEVICE || own == NO_DEVICE || own == device ||
                                     (own < DEVICE_FIRST_PAD && device < DEVICE_FIRST_PAD));
}

bool lobby_takes_ready(const App *app) {
    const MatchStatus *status = &app->match_view.board.status;
    bool plays = false;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) plays |= would_play(app, seat);
    return plays && client_room(app->uplink.client)->info.has_lobby &&
           (status->in_lobby || status->phase == PHASE_RESULT);
}

bool lobby_is_ready(const App *app, Device device) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        if (speaks_for(app, device, seat) && !match_seat_card(app, seat)->ready) return false;
    return true;
}

void lobby_toggle_ready(App *app, Device device) {
    if (!lobby_takes_ready(app)) return;
    bool ready = !lobby_is_ready(app, device);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        if (speaks_for(app, device, seat)) client_set_ready(app->uplink.client, seat, ready);
    audio_play_menu(app->audio, ready ? MENU_SOUND_ACCEPT : MENU_SOUND_BACK);
}

void lobby_controls_update(App *app, LobbyControls *controls) {
    const RoomView *room = client_room(app->uplink.client);
    app->match_view.options.room = room;
    app->match_view.options.link = controls->link.text;
    if (!app->match_view.board.status.in_lobby || app->now < controls->link_expires_at) return;
    controls->link_expires_at = app->now + LINK_LIFETIME;
    if (app->plan.kind == PLAN_JOIN) controls->link = room_link(room, &app->plan.server);
    if (app->plan.kind == PLAN_HOST)
        text_copy(controls->link.text, sizeof controls->link.text,
                  app->edition->hosted_link(app).text);
}

static bool is_offered(const App *app, const LobbyControls *controls, Offer offer) {
    if (app->match_view.options.show_scoreboard) return false;
    if (offer == OFFER_READY) return lobby_takes_ready(app);
    if (!app->match_view.board.status.in_lobby) return false;
    return offer == OFFER_COPY ? controls->link.text[0] != '\0'
                               : client_room(app->uplink.client)->may_manage;
}

/* A column at the top right. The result fills the top of a phone, so there it is at the bottom. */
static Rect place_of(const App *app, const LobbyControls *controls, Offer offer) {
    Rect area = rect_inset(painter_canvas(app->painter), MARGIN);
    float width = app->ui.by_touch ? TOUCH_WIDTH : WIDTH; /* for want of a key cap */
    if (!app->match_view.board.status.in_lobby) {
        Rect row = cut_bottom(&area, ROW_HEIGHT);
        return cut_right(&row, width);
    }
    if (app->ui.by_touch) area.w -= ui_to_canvas(&app->ui, THUMB_COLUMN_WIDTH, 0).x;
    Rect column = cut_right(&area, width);
    for (Offer above = 0; above < offer; above++)
        if (is_offered(app, controls, above)) cut_row(&column);
    return cut_row(&column);
}

/* The mouse and the touch screen belong to whoever has the keyboard. If all play by gamepad, they
 * speak for everybody. */
static Device device_of_pointer(const App *app) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        if (speaks_for(app, DEVICE_KEYS, seat)) return DEVICE_KEYS;
    return NO_DEVICE;
}

static void carry_out(App *app, const LobbyControls *controls, Offer offer) {
    if (offer == OFFER_READY) lobby_toggle_ready(app, device_of_pointer(app));
    if (offer == OFFER_SET_UP) screens_open(app, &ROOM_SETUP_SCREEN);
    if (offer == OFFER_COPY)
        hud_notice(app->match_view.hud, clipboard_copy(controls->link.text)
                                            ? "The link is copied. Send it to your friends."
                                            : "The link could not be copied.");
}

/* A finger acts when it is lifted, which is when a browser lets a page copy. */
bool lobby_controls_handle(App *app, LobbyControls *controls, const Event *event) {
    if (event->kind != EVENT_POINTER_DOWN && event->kind != EVENT_POINTER_UP) return false;
    const PointerEvent *pointer = &event->pointer;
    bool is_down = event->kind == EVENT_POINTER_DOWN;
    bool lifts = !is_down && pointer->finger && pointer->finger == controls->finger;
    if (lifts) controls->finger = 0;
    if (!lifts && !(is_down && (pointer->finger || pointer->button == MOUSE_LEFT))) return false;
    Point at = ui_to_canvas(&app->ui, pointer->x, pointer->y);
    for (Offer offer = 0; offer < OFFER_COUNT; offer++) {
        if (!is_offered(app, controls, offer) || !rect_holds(place_of(app, controls, offer), at))
            continue;
        if (is_down && pointer->finger)
            controls->finger = pointer->finger;
        else
            carry_out(app, controls, offer);
        return true;
    }
    return lifts;
}

/* Keys and gamepads steer a body here, so a button names the key that leads to it. */
static void draw_button(App *app, Rect rect, Offer offer) {
    const HudKeys *keys = &app->match_view.options.keys;
    const char *key = offer == OFFER_READY ? keys->ready : NULL, *label = LABELS[offer];
    if (!key) key = keys->menu;
    Color face = THEME.control, ink = THEME.text;
    if (offer == OFFER_READY) {
        bool is_ready = lobby_is_ready(app, NO_DEVICE);
        face = is_ready ? THEME.good : THEME.accent;
        ink = THEME.ink;
        label = is_ready ? "Ready!" : app->match_view.board.status.in_lobby ? "Get ready" : "Again";
    }
    paint_round_rect(app->painter, rect, RADIUS_CONTROL, face);
    paint_round_outline(app->painter, rect, RADIUS_CONTROL, 2, THEME.ink);
    Rect inside = rect_inset(rect, GAP);
    if (key) {
        Point left = {inside.x, rect_middle(inside).y};
        cut_left(&inside, paint_key_cap(app->painter, left, key, TEXT_SMALL) - GAP / 2.0F);
    }
    paint_text(app->painter, inside, label, (TextStyle){TEXT_BODY, ink, ALIGN_CENTER, false});
}

void lobby_controls_run(App *app, const LobbyControls *controls) {
    for (Offer offer = 0; offer < OFFER_COUNT; offer++) {
        if (!is_offered(app, controls, offer)) continue;
        Rect rect = place_of(app, controls, offer);
        if (ui_touch(&app->ui, ui_id(LABELS[offer], 0), rect, 0).shown)
            draw_button(app, rect, offer);
    }
}
