#include "view/draw/theme.h"

#include <math.h>

const Theme THEME = {
    .ink = HEX_RGB(LETTERING_INK),
    .panel = HEX_RGB(0x272047),
    .control = HEX_RGB(0x3B3268),
    .well = HEX_RGB(0x1D1738),
    .edge = HEX_RGB(0x584C92),
    .text = HEX_RGB(0xFFF8EE),
    .text_dim = HEX_RGB(0xBDB4E0),
    .accent = HEX_RGB(0xFFD447),
    .good = HEX_RGB(0x62E3C0),
    .warning = HEX_RGB(0xFFB347),
    .danger = HEX_RGB(0xFF6F61),
    .scrim = {0x12, 0x0D, 0x26, 0xB0},
};

static const Color PLAYER_COLORS[THEME_PLAYER_COLORS] = {
    HEX_RGB(0xFE8A25), HEX_RGB(0x5AD7FF), HEX_RGB(0x21A77D), HEX_RGB(0xF9EA74),
    HEX_RGB(0x4A6BF0), HEX_RGB(0xDE4A30), HEX_RGB(0xD97FBD), HEX_RGB(0xE5F8F8),
};

Color theme_player_color(int32_t slot) {
    return PLAYER_COLORS[(uint32_t)slot % THEME_PLAYER_COLORS];
}

Color theme_team_color(Team team) {
    if (team == TEAM_RED) return HEX_COLOR(0xFF6242);
    return team == TEAM_BLUE ? HEX_COLOR(0x54B4FF) : THEME.text;
}

void paint_panel(Painter *painter, Rect rect) {
    const float drop = 6;
    Rect foot = {rect.x, rect.y + rect.h - 2 * RADIUS_PANEL + drop, rect.w, 2 * RADIUS_PANEL};
    paint_round_rect(painter, foot, RADIUS_PANEL, color_faded(THEME.ink, 0.55F));
    paint_round_rect(painter, rect, RADIUS_PANEL, THEME.panel);
    paint_round_outline(painter, rect, RADIUS_PANEL, 2, THEME.edge);
}

float key_cap_width(Painter *painter, const char *label, float size) {
    return fmaxf(lettering_width(painter, label, size) + 0.9F * size, 1.6F * size);
}

float paint_key_cap(Painter *painter, Point left, const char *label, float size) {
    Rect cap = {left.x, left.y - 0.8F * size, key_cap_width(painter, label, size), 1.6F * size};
    Rect face = {cap.x, cap.y, cap.w, cap.h - 0.17F * size};
    paint_round_rect(painter, cap, 0.35F * size, HEX_COLOR(0x9188BE));
    paint_round_rect(painter, face, 0.35F * size, THEME.text);
    paint_text(painter, face, label, (TextStyle){size, THEME.ink, ALIGN_CENTER, false});
    return cap.w;
}
