#include "app/screens/emote_picker.h"

#include "view/art/emote_art.h"

enum { CELL = 52, FROM_BOTTOM = 120 };

static const Micros PAUSE = 600 * MILLISECOND;

void emote_picker_act(EmotePicker *picker, App *app, int32_t seat, Intent intent) {
    if (!client_has_emotes(app->uplink.client)) return;
    if (intent >= INTENT_EMOTE_1 && intent <= INTENT_EMOTE_4)
        client_emote(app->uplink.client, seat, (Emote)(intent - INTENT_EMOTE_1));
    if (intent != INTENT_EMOTE) return;
    Emote next = (Emote)((picker->seats[seat].lit + 1) % EMOTE_COUNT);
    picker->seats[seat].lit = picker->seats[seat].is_open ? next : EMOTE_SMILE;
    picker->seats[seat].is_open = true;
    picker->seats[seat].send_at = app->now + PAUSE;
}

void emote_picker_update(EmotePicker *picker, App *app) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (!picker->seats[seat].is_open || app->now < picker->seats[seat].send_at) continue;
        picker->seats[seat].is_open = false;
        client_emote(app->uplink.client, seat, picker->seats[seat].lit);
    }
}

/* The strips stand side by side, in the order of the seats' cards. */
void emote_picker_draw(const EmotePicker *picker, const App *app) {
    const float width = EMOTE_COUNT * CELL;
    Rect canvas = painter_canvas(app->painter);
    float x = (canvas.w - (float)seats_count(&app->seats) * (width + GAP) + GAP) / 2;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (!app->seats.in_use[seat]) continue;
        Rect strip = {x, canvas.h - FROM_BOTTOM, width, CELL};
        x += width + GAP;
        if (!picker->seats[seat].is_open) continue;
        paint_round_rect(app->painter, strip, RADIUS_CONTROL, THEME.ink);
        for (Emote emote = 0; emote < EMOTE_COUNT; emote++) {
            Rect cell = {strip.x + (float)emote * CELL, strip.y, CELL, CELL};
            if (emote == picker->seats[seat].lit)
                paint_round_rect(app->painter, cell, RADIUS_CONTROL, THEME.good);
            paint_emote(app->painter, (Point){rect_middle(cell).x, cell.y + CELL - 5}, CELL - 12,
                        emote, 0);
        }
    }
}
