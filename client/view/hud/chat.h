/* chat.h: the bottom left corner: what people and the server have said. */
#pragma once

#include "view/hud/parts.h"

enum { CHAT_KEPT_LINES = 32, CHAT_LIFETIME_S = 10 };

typedef struct {
    Persona speaker; /* its slot is NO_SLOT for a notice */
    char text[CHAT_TEXT_SIZE];
    float age;
    bool hidden;
} ChatLine;

/* Start with zeroes. The newest line is first. */
typedef struct {
    int32_t count;
    ChatLine lines[CHAT_KEPT_LINES];
    bool muted[MATCH_SLOTS];
} ChatLog;

/* Reads at most CHAT_TEXT_SIZE bytes. What a muted player says is not kept, so that it cannot push
 * the other lines out. */
void chat_log_add(ChatLog *log, Persona speaker, const char *text);
void chat_log_update(ChatLog *log, const Scene *scene, const bool *muted, float elapsed_s);

/* The lines rise from the field, and stay below `top`. */
void chat_log_draw(const ChatLog *log, const HudFrame *frame, float top);

/* Where the chat's text field belongs: just under the lines. */
Rect hud_chat_field(const Painter *painter);
