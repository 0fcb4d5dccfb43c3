#include "view/hud/lobby.h"

#include "game/modes/modes.h"

#include <math.h>

enum { MOST_ROWS = 8 };

static const float ROSTER_WIDTH = 236, SIGN_WIDTH = 440, ROW_STEP = 26, LINE = 22, PADDING = 7;

typedef struct {
    int32_t slots[MOST_ROWS];
    int32_t shown, people, bots;
    int32_t players, ready; /* of the people who would play */
} Roster;

/* This machine's players come first, so that a crowd never hides them. */
static Roster take_roster(const Scene *scene) {
    Roster roster = {0};
    for (int wants_own = 1; wants_own >= 0; wants_own--) {
        for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
            const PlayerCard *card = scene_card(scene, slot);
            if (!card || scene_is_own(scene, slot) != wants_own) continue;
            roster.bots += card->is_bot;
            if (card->is_bot) continue;
            bool plays = !card->away && card->role != ROLE_SPECTATOR;
            roster.people++;
            roster.players += plays;
            roster.ready += plays && card->ready;
            if (roster.shown < MOST_ROWS) roster.slots[roster.shown++] = slot;
        }
    }
    return roster;
}

static const char *plural(int32_t count) {
    return count == 1 ? "" : "s";
}

static void draw_crown(const HudFrame *frame, Point at) {
    for (int tip = -1; tip <= 1; tip++)
        paint_triangle(frame->painter, (Point){at.x + 8 * (float)tip, at.y - 7},
                       (Point){at.x - 7, at.y + 6}, (Point){at.x + 7, at.y + 6}, THEME.accent);
}

static void draw_person(const HudFrame *frame, Rect row, int32_t slot) {
    const PlayerCard *card = scene_card(frame->scene, slot);
    Persona who = hud_persona(frame->scene, slot);
    bool watches = card->role == ROLE_SPECTATOR;
    Point mark = rect_middle(hud_cut_left(&row, 24));
    if (card->ready)
        hud_check_mark(frame, mark, THEME.good);
    else if (!watches && !card->away)
        paint_ring(frame->painter, mark, 7, 2, THEME.text_dim);
    hud_cut_left(&row, HUD_GAP);

    Words note = card->away ? (Words){"away"}
                 : watches  ? (Words){"watches"}
                 : card->wins > 0
                     ? hud_words("%s win%s", hud_number(card->wins).text, plural(card->wins))
                     : (Words){""};
    hud_text(frame, hud_cut_right(&row, hud_width(frame, note.text, TEXT_SMALL) + HUD_GAP),
             note.text, TEXT_SMALL, card->away || watches ? THEME.text_dim : THEME.good,
             ALIGN_RIGHT);
    if (card->is_owner) {
        row.w = fminf(row.w, hud_name_tag_width(frame, &who) + 28);
        draw_crown(frame, rect_middle(hud_cut_right(&row, 26)));
    }
    hud_name_tag(frame, row, &who, card->away ? THEME.text_dim : THEME.text);
}

static Words others_of(const Roster *roster) {
    int32_t hidden = roster->people - roster->shown, bots = roster->bots;
    if (hidden && bots) return hud_words("and %d more, and %d bot%s", hidden, bots, plural(bots));
    if (hidden) return hud_words("and %d more", hidden);
    return bots ? hud_words("and %d bot%s", bots, plural(bots)) : (Words){""};
}

static void draw_line(const HudFrame *frame, Rect *rest, const char *text, Color color) {
    if (*text) hud_text(frame, hud_cut_top(rest, LINE), text, TEXT_SMALL, color, ALIGN_CENTER);
}

static void draw_roster(const HudFrame *frame) {
    Roster roster = take_roster(frame->scene);
    Words others = others_of(&roster);
    const char *join_key = frame->options->keys.join;
    int lines = 1 + (others.text[0] != '\0') + (join_key ? 2 : 0);
    Rect plate = {frame->area.x, frame->area.y, ROSTER_WIDTH,
                  (float)roster.shown * ROW_STEP + (float)lines * LINE + 2 * PADDING +
                      (join_key ? HUD_GAP : 0)};
    hud_plate(frame, plate, 1);
    Rect rest = rect_inset(plate, PADDING);
    Words heading = roster.players + roster.bots < 2
                        ? (Words){"Waiting for more players"}
                        : hud_words("%d of %d ready", roster.ready, roster.players);
    draw_line(frame, &rest, heading.text, THEME.text);
    for (int32_t i = 0; i < roster.shown; i++)
        draw_person(frame, hud_cut_top(&rest, ROW_STEP), roster.slots[i]);
    draw_line(frame, &rest, others.text, THEME.text_dim);
    if (!join_key) return;
    Rect rule = hud_cut_top(&rest, HUD_GAP);
    paint_rect(frame->painter, rect_around(rect_middle(rule), rule.w, 1), THEME.edge);
    draw_line(frame, &rest, "To join in here, press", THEME.text_dim);
    draw_line(frame, &rest, hud_words("%s on a free gamepad", join_key).text, THEME.text_dim);
}

static Words describe_match(const RoomView *room) {
    const RoomSettings *settings = &room->settings;
    const ModeRules *mode = mode_rules(settings->mode);
    int32_t seconds = settings->time_limit_s ? settings->time_limit_s : mode->time_limit_s;
    int32_t score = settings->score_limit ? settings->score_limit : mode->score_limit;
    Words goal = score ? hud_words(" · first to %s", hud_number(score).text) : (Words){""};
    return hud_words("%s%s · %d:%02d%s", mode->title,
                     settings->teams && mode->has_teams ? " in teams" : "", seconds / 60,
                     seconds % 60, goal.text);
}

static Words describe_maps(const HudFrame *frame) {
    int32_t more = frame->options->room->settings.rotation_size - 1;
    const char *name = frame->scene->stage->name;
    return more > 0 ? hud_words("%s, and %d more map%s", name, more, plural(more))
                    : hud_words("%s", name);
}

static void draw_sign(const HudFrame *frame) {
    const RoomView *room = frame->options->room;
    const char *link = frame->options->link ? frame->options->link : "";
    const float title_height = 32;
    Words title = room->info.code[0] ? hud_words("Room %s", room->info.code) : (Words){"Lobby"};
    Words match = describe_match(room), maps = describe_maps(frame);
    float width = fmaxf(
        fmaxf(hud_width(frame, title.text, TEXT_LARGE), hud_width(frame, link, TEXT_SMALL)),
        fmaxf(hud_width(frame, match.text, TEXT_SMALL), hud_width(frame, maps.text, TEXT_SMALL)));
    width = fminf(width + 4 * PADDING, SIGN_WIDTH);
    Rect plate = {rect_middle(frame->area).x - width / 2, frame->area.y, width,
                  title_height + (*link ? 3.0F : 2.0F) * LINE + 2 * PADDING};
    hud_plate(frame, plate, 1);
    Rect rest = rect_inset(plate, PADDING);
    hud_text(frame, hud_cut_top(&rest, title_height), title.text, TEXT_LARGE, THEME.accent,
             ALIGN_CENTER);
    draw_line(frame, &rest, link, THEME.text);
    draw_line(frame, &rest, match.text, THEME.text_dim);
    draw_line(frame, &rest, maps.text, THEME.text_dim);
}

void lobby_draw(const HudFrame *frame) {
    draw_roster(frame);
    draw_sign(frame);
}
