/* parts.h: what the pieces of the HUD share.
 *
 * They move by sliding and fading, never by scaling, and their plates are opaque. Text of a new
 * size must be rasterised, and a software renderer blends far more slowly than it fills. */
#pragma once

#include "netcode/scene_facts.h"
#include "view/art/art.h"
#include "view/draw/theme.h"
#include "view/hud/options.h"
#include "view/hud/ranking.h"

#define HUD_MARGIN 12.0F
#define HUD_GAP 6.0F
#define HUD_ROW 28.0F
#define HUD_SEAT_HEIGHT 48.0F

typedef struct {
    Emote emote;
    Micros until; /* on the HUD's clock */
} HudEmote;

/* All that a piece draws from. */
typedef struct {
    Painter *painter;
    const Scene *scene;
    const MatchStatus *status;
    const HudOptions *options;
    const Ranking *ranking;
    const HudEmote *emotes; /* each slot's last */
    Rect area;              /* the canvas within its margins, and above a replay's bar */
    Micros now;             /* the HUD's own clock */
    bool unbacked;          /* words are drawn with no plate behind them, and so need an outline */
    float phase_age;        /* seconds since the phase began; large if that was not seen */
} HudFrame;

static inline bool hud_shows_board(const HudOptions *options) {
    return options->show_scoreboard && !options->menu_open;
}

/* Short text by value. What does not fit is cut. */
typedef struct {
    char text[96];
} Words;

Words hud_words(const char *format, ...) PRINTF_LIKE(1, 2);
/* Of an array that need not hold a terminator. */
Words hud_words_of(const char *bytes, size_t size);
Words hud_ordinal(int32_t number);
/* At most four characters and a sign, however large. */
Words hud_number(int32_t number);

/* A player as a list shows them. It stays right after they have left. */
typedef struct {
    Mascot mascot;
    bool own;
    Words name;
} Persona;

#define NO_PERSONA ((Persona){.mascot = {.slot = NO_SLOT}})

Persona hud_persona(const Scene *scene, int32_t slot);
/* The colour of their tag on the stage. */
Color hud_persona_color(const Persona *who);
/* The player's name, or the team's; empty for nobody. */
Words hud_side_name(const Scene *scene, Side side);

float hud_seconds(Micros span);
/* From 0 to 1 over `length` seconds, slowing down. The second overshoots a little. */
float hud_ease(float age, float length);
float hud_bounce(float age, float length);
/* 1 until shortly before `lifetime`, and 0 from then on. */
float hud_fade(float age, float lifetime);
/* Swings between 0 and 1, once in each period. */
float hud_pulse(Micros now, Micros period);

/* Each cuts a piece off one side of a rectangle, and returns the piece. */
Rect hud_cut_top(Rect *rest, float height);
Rect hud_cut_left(Rect *row, float width);
Rect hud_cut_right(Rect *row, float width);

/* Returns the width drawn. */
float hud_text(const HudFrame *frame, Rect box, const char *text, float size, Color color,
               Align align);

float hud_width(const HudFrame *frame, const char *text, float size);

/* A name and then `rest`, in the middle of `box`. Only the name gives way if they do not fit. */
void hud_sentence(const HudFrame *frame, Rect box, const char *name, const char *rest, float size,
                  Color color);

/* Each one's plate is as wide as its words, in the middle of `row`. */
void hud_pill_about(const HudFrame *frame, Rect row, const char *name, const char *rest,
                    Color color);
void hud_pill(const HudFrame *frame, Rect row, const char *text, Color color);

void hud_plate(const HudFrame *frame, Rect rect, float opacity);
void hud_meter(const HudFrame *frame, Rect rect, float share, Color color);

/* The character as it is on the stage, so that more than colour tells players and teams apart. */
void hud_portrait(const HudFrame *frame, Point middle, float height, Mascot mascot);
/* A portrait and a name, from the left of `box`. One's own name has its own colour. */
void hud_name_tag(const HudFrame *frame, Rect box, const Persona *who, Color color);
float hud_name_tag_width(const HudFrame *frame, const Persona *who);
void hud_check_mark(const HudFrame *frame, Point middle, Color color);
