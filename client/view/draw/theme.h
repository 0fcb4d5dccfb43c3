/* theme.h: the colours, sizes and panels that menus and the HUD share. */
#pragma once

#include "game/scoreboard.h"
#include "view/draw/lettering.h"

enum { TEXT_SMALL = 16, TEXT_BODY = 20, TEXT_LARGE = 26, TEXT_HEADING = 38 };
enum { RADIUS_CONTROL = 10, RADIUS_PANEL = 18 };

typedef struct {
    Color ink;     /* outlines, and text on `accent` */
    Color panel;   /* a card that holds controls */
    Color control; /* a button or a row on a panel */
    Color well;    /* a text field or a slider's track */
    Color edge;    /* borders and rules */
    Color text, text_dim;
    Color accent; /* what has the focus, and what is yours */
    Color good, warning, danger;
    Color scrim; /* translucent, to dim what is behind a dialog */
} Theme;

extern const Theme THEME;

/* These stay apart for people with any of the three kinds of colour blindness. */
enum { THEME_PLAYER_COLORS = 8 };
Color theme_player_color(int32_t slot);
Color theme_team_color(Team team);

/* A card with a border and a shadow. */
void paint_panel(Painter *painter, Rect rect);

/* A key or button's label on a key cap, from `left`, which is at the middle of its height. Both
 * return the width. */
float paint_key_cap(Painter *painter, Point left, const char *label, float size);
float key_cap_width(Painter *painter, const char *label, float size);
