#include "view/hud/board.h"

#include "game/modes/modes.h"

#include <math.h>

enum { ROWS = 16, COLUMNS = 2, FAIR_PING_MS = 90, POOR_PING_MS = 180 };

static const float ROW_HEIGHT = 26, PADDING = 16, COLUMN_GAP = 16;
static const float TITLE_HEIGHT = 42, TEAM_HEIGHT = 36, ONE_COLUMN_WIDTH = 640, WIDEST = 1000;

typedef struct {
    int32_t count;
    int32_t slots[MATCH_SLOTS];
} Column;

/* One page: which rows of which list each of its columns shows. */
typedef struct {
    Column lists[COLUMNS]; /* red and blue; without teams, only the first is used */
    int32_t columns, rows;
    int32_t page, pages;
} Sheet;

static void plan_sheet(Sheet *sheet, const HudFrame *frame) {
    bool teams = frame->status->teams;
    for (int32_t i = 0; i < frame->ranking->count; i++) {
        int32_t slot = frame->ranking->slots[i];
        Column *list = &sheet->lists[teams && frame->scene->board->players[slot].team == TEAM_BLUE];
        list->slots[list->count++] = slot;
    }
    int32_t longest = int_max(int_max(sheet->lists[0].count, sheet->lists[1].count), 1);
    sheet->columns = teams || longest > ROWS ? COLUMNS : 1;
    int32_t lines = teams ? longest : (longest + sheet->columns - 1) / sheet->columns;
    sheet->rows = int_min(lines, ROWS);
    sheet->pages = (lines + ROWS - 1) / ROWS;
    sheet->page = (frame->options->scoreboard_page % sheet->pages + sheet->pages) % sheet->pages;
}

typedef struct {
    Rect place, name, score, ring_outs, falls, ping;
} Cells;

static Cells cells_of(Rect row) {
    Cells cells;
    row.w -= 8;
    cells.place = hud_cut_left(&row, 38);
    cells.ping = hud_cut_right(&row, 54);
    cells.falls = hud_cut_right(&row, 52);
    cells.ring_outs = hud_cut_right(&row, 48);
    cells.score = hud_cut_right(&row, 54);
    cells.name = row;
    return cells;
}

static void draw_figure(const HudFrame *frame, Rect cell, const char *text, Color color) {
    hud_text(frame, cell, text, TEXT_SMALL, color, ALIGN_RIGHT);
}

static void draw_ping(const HudFrame *frame, Rect cell, int32_t slot) {
    const PlayerCard *card = &frame->scene->board->players[slot];
    int32_t ping = frame->scene->pings_ms ? frame->scene->pings_ms[slot] : 0;
    if (card->away) {
        draw_figure(frame, cell, "away", THEME.warning);
    } else if (card->is_bot || ping == 0) {
        draw_figure(frame, cell, card->is_bot ? "bot" : "–", THEME.text_dim);
    } else {
        draw_figure(frame, cell, hud_number(ping).text,
                    ping < FAIR_PING_MS   ? THEME.good
                    : ping < POOR_PING_MS ? THEME.warning
                                          : THEME.danger);
    }
}

static const char *remark_on(const HudFrame *frame, int32_t slot) {
    const PlayerCard *card = &frame->scene->board->players[slot];
    if (frame->options->muted && frame->options->muted[slot]) return "muted";
    if (card->queue_place > 0) return card->queue_place == 1 ? "next" : "queue";
    return card->role == ROLE_WAITING && frame->status->phase == PHASE_PLAY ? "out" : NULL;
}

static void draw_row(const HudFrame *frame, Rect row, int32_t slot, bool striped) {
    const PlayerCard *card = &frame->scene->board->players[slot];
    Persona who = hud_persona(frame->scene, slot);
    if (who.own) {
        paint_round_rect(frame->painter, row, 7, THEME.edge);
    } else if (striped) {
        paint_rect(frame->painter, row, THEME.well);
    }
    Cells cells = cells_of(row);
    hud_text(frame, cells.place, hud_number(frame->ranking->places[slot]).text, TEXT_SMALL,
             THEME.text_dim, ALIGN_CENTER);
    const char *remark = remark_on(frame, slot);
    if (remark)
        draw_figure(frame, hud_cut_right(&cells.name, hud_width(frame, remark, TEXT_SMALL) + 6),
                    remark, THEME.text_dim);
    hud_name_tag(frame, cells.name, &who, THEME.text);
    draw_figure(frame, cells.score, hud_number(card->score).text, THEME.text);
    draw_figure(frame, cells.ring_outs, hud_number(card->ring_outs).text, THEME.text_dim);
    draw_figure(frame, cells.falls, hud_number(card->falls).text, THEME.text_dim);
    draw_ping(frame, cells.ping, slot);
}

static void draw_team_heading(const HudFrame *frame, Rect row, Team team, int32_t players) {
    paint_round_rect(frame->painter, row, RADIUS_CONTROL, theme_team_color(team));
    row.w -= 12;
    hud_portrait(frame, rect_middle(hud_cut_left(&row, 42)), 25, (Mascot){.team = team});
    Words name = hud_side_name(frame->scene, (Side){NO_SLOT, team});
    hud_text(frame, hud_cut_right(&row, 90), hud_number(frame->status->team_scores[team]).text,
             TEXT_LARGE, THEME.ink, ALIGN_RIGHT);
    hud_text(frame, row,
             hud_words("%s · %d player%s", name.text, players, players == 1 ? "" : "s").text,
             TEXT_BODY, THEME.ink, ALIGN_LEFT);
}

static void draw_column(const HudFrame *frame, Rect row, const Sheet *sheet, int32_t column) {
    bool teams = frame->status->teams;
    const Column *list = &sheet->lists[teams ? column : 0];
    int32_t first = (teams ? sheet->page : sheet->page * sheet->columns + column) * sheet->rows;
    if (teams) {
        draw_team_heading(frame, (Rect){row.x, row.y, row.w, TEAM_HEIGHT - 2},
                          column == 0 ? TEAM_RED : TEAM_BLUE, list->count);
        row.y += TEAM_HEIGHT;
    }
    if (first >= list->count) return;
    Cells cells = cells_of(row);
    draw_figure(frame, cells.score, "Score", THEME.text_dim);
    draw_figure(frame, cells.ring_outs, "KOs", THEME.text_dim);
    draw_figure(frame, cells.falls, "Falls", THEME.text_dim);
    draw_figure(frame, cells.ping, "Ping", THEME.text_dim);
    for (int32_t i = 0; i < sheet->rows && first + i < list->count; i++)
        draw_row(frame, rect_moved(row, 0, (float)(i + 1) * ROW_HEIGHT), list->slots[first + i],
                 i % 2 == 0);
}

static void draw_title(const HudFrame *frame, Rect row) {
    Words map = hud_words_of(frame->scene->stage->name, STAGE_NAME_SIZE);
    hud_cut_left(&row, 12 + hud_text(frame, row, mode_rules(frame->status->mode)->title, TEXT_LARGE,
                                     THEME.text, ALIGN_LEFT));
    row.y += 2;
    Rect half = {row.x, row.y, row.w / 2, row.h};
    hud_cut_left(&row, 24 + hud_text(frame, half, map.text, TEXT_BODY, THEME.text_dim, ALIGN_LEFT));
    if (frame->options->server_name)
        hud_text(frame, row, frame->options->server_name, TEXT_SMALL, THEME.text_dim, ALIGN_RIGHT);
}

static int32_t list_spectators(const Scene *scene, Words *names) {
    int32_t count = 0;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = scene_card(scene, slot);
        if (!card || card->role != ROLE_SPECTATOR) continue;
        *names = hud_words("%s%s%s", names->text, count++ > 0 ? ", " : "",
                           hud_persona(scene, slot).name.text);
    }
    return count;
}

static void draw_paging(const HudFrame *frame, Rect *row, const Sheet *sheet) {
    Words page = hud_words("Page %d of %d", sheet->page + 1, sheet->pages);
    const char *key = frame->options->keys.follow;
    if (key) {
        Rect cap = hud_cut_right(row, key_cap_width(frame->painter, key, TEXT_SMALL) + 10);
        paint_key_cap(frame->painter, (Point){cap.x + 10, rect_middle(cap).y}, key, TEXT_SMALL);
    }
    draw_figure(frame, hud_cut_right(row, 140), page.text, THEME.text);
    for (int32_t i = 0; i < frame->ranking->count; i++) {
        int32_t slot = frame->ranking->slots[i];
        if (!scene_is_own(frame->scene, slot)) continue;
        Words own = hud_words("You are %s of %d", hud_ordinal(frame->ranking->places[slot]).text,
                              frame->ranking->count);
        draw_figure(frame, hud_cut_right(row, 210), own.text, THEME.accent);
        return;
    }
}

void board_draw(const HudFrame *frame) {
    Sheet sheet = {0};
    plan_sheet(&sheet, frame);
    Words watchers = {""};
    int32_t spectators = list_spectators(frame->scene, &watchers);
    float foot_height = sheet.pages > 1 || spectators > 0 ? ROW_HEIGHT + HUD_GAP : 0;
    float height = 2 * PADDING + TITLE_HEIGHT + (frame->status->teams ? TEAM_HEIGHT : 0) +
                   (float)(sheet.rows + 1) * ROW_HEIGHT + foot_height;
    float width = sheet.columns == 1 ? ONE_COLUMN_WIDTH : fminf(frame->area.w, WIDEST);
    Rect panel = rect_around(rect_middle(frame->area), width, height);
    /* Without a panel's shadow, which is slow to blend at this width. */
    paint_round_rect(frame->painter, panel, RADIUS_PANEL, THEME.panel);
    paint_round_outline(frame->painter, panel, RADIUS_PANEL, 2, THEME.edge);

    Rect inside = rect_inset(panel, PADDING);
    draw_title(frame, (Rect){inside.x + 4, inside.y, inside.w - 12, TITLE_HEIGHT - 8});
    float step = (inside.w + COLUMN_GAP) / (float)sheet.columns;
    Rect row = {inside.x, inside.y + TITLE_HEIGHT, step - COLUMN_GAP, ROW_HEIGHT};
    for (int32_t column = 0; column < sheet.columns; column++)
        draw_column(frame, rect_moved(row, step * (float)column, 0), &sheet, column);

    Rect foot = {inside.x + 4, inside.y + inside.h - ROW_HEIGHT, inside.w - 12, ROW_HEIGHT};
    if (sheet.pages > 1) draw_paging(frame, &foot, &sheet);
    if (spectators > 0)
        hud_text(frame, foot, hud_words("%d watching: %s", spectators, watchers.text).text,
                 TEXT_SMALL, THEME.text_dim, ALIGN_LEFT);
}
