/* emote_picker.h: four emotes on one button. Each press moves on to the next, and a short pause
 * sends the one that is lit. */
#pragma once

#include "app/app.h"

/* Start it zeroed. */
typedef struct {
    struct {
        bool is_open;
        Emote lit;
        Micros send_at;
    } seats[MAX_SEATS];
} EmotePicker;

/* Takes any intent, and acts on those about emotes. */
void emote_picker_act(EmotePicker *picker, App *app, int32_t seat, Intent intent);
void emote_picker_update(EmotePicker *picker, App *app);
void emote_picker_draw(const EmotePicker *picker, const App *app);
