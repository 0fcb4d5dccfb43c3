/* Draws every built-in map, pose and effect, to be looked at after a change to the art:
 *
 *     TEST_PICTURES=FOLDER view_gallery WIDTH HEIGHT */
#include "maps/builtin.h"
#include "view/art/art.h"
#include "view/art/character.h"
#include "view/draw/theme.h"
#include "view/exhibition.h"

#include <stdio.h>
#include <stdlib.h>

static void save(Easel *easel, const char *name, int width) {
    char file[128];
    snprintf(file, sizeof file, "%d-%s", width, name);
    easel_save(easel, file);
}

static void picture_match(const char *name, Billing billing, int32_t ticks, bool boxes) {
    Exhibition *show = exhibition_open(billing);
    show->options.boxes = boxes;
    exhibition_play(show, ticks);
    exhibition_draw(show, 0);
    save(&show->easel, name, billing.width);
    exhibition_close(show);
}

/* Stops a little after the first cue of a kind. */
static void picture_cue(const char *name, Billing billing, CueKind kind, int32_t ticks_after) {
    Exhibition *show = exhibition_open(billing);
    for (bool found = false; !found && show->rig->ticks < 60000; exhibition_update(show)) {
        exhibition_tick(show);
        const Cues *cues = &show->confirmed.cues;
        for (int32_t i = 0; i < cues->count; i++)
            found = found || cues->queue[(cues->first + i) % CUES_QUEUED].kind == kind;
    }
    exhibition_play(show, ticks_after);
    exhibition_draw(show, 0);
    save(&show->easel, name, billing.width);
    exhibition_close(show);
}

static void write_row(Exhibition *show, int32_t row, const char *glyphs) {
    TileMap *map = &show->confirmed.assets.stage.map;
    for (int32_t column = 0; glyphs[column]; column++)
        for (Tile tile = 0; tile < TILE_COUNT; tile++)
            if (TILE_RULES[tile].glyph == glyphs[column])
                map->cells[row * map->width + column] = (uint8_t)tile;
}

/* Every tile, and the states that a short match does not reach. */
static void picture_oddities(int width, int height) {
    static const char *const ROWS[] = {
        "................................", "................................",
        "...#...~...*...=...^....#####...", "........................#^^^#...",
        "........................#...#...", "..###.....####....^#^...##.##...",
        "..#.#....##~~##.................", "..###.....####..................",
        "................................", "..............HHHH..............",
        "..............HHHH..............", "..............HHHH........#.....",
        ".###~~~~**#########====####^^##.", ".##################....########.",
        "...######.#####..........####...", "................................",
        "................................", "................................"};
    Exhibition *show = exhibition_open((Billing){width, height, "ring", MODE_HILL, false, 5});
    for (int32_t row = 0; row < 18; row++) write_row(show, row, ROWS[row]);
    exhibition_clear_stage(show);
    show->scene->own_slots[1] = 2;
    exhibition_place(show, 0, 15, 11);
    exhibition_place(show, 1, 20, 11)->shielded = true;
    exhibition_place(show, 2, 20, -6);
    exhibition_place(show, 3, -9, 3);
    exhibition_place(show, 4, 6, 11);
    exhibition_draw(show, SECOND);
    show->confirmed.assets.stage.map.crumbled_columns = 2;
    show->board->status.doomed_columns = 4;
    show->board->players[0].score++;
    exhibition_draw(show, SECOND / 3);
    save(&show->easel, "oddities", width);
    show->board->status.phase = PHASE_RESULT;
    show->board->status.winner.slot = 4;
    exhibition_draw(show, SECOND);
    save(&show->easel, "winner", width);
    exhibition_close(show);
}

static void picture_poses(Easel *easel, int width) {
    Painter *painter = easel->painter;
    float scale = painter_scale(painter), step = painter_canvas(painter).w / ACT_COUNT;
    easel_clear(easel, HEX_COLOR(0x7A4E9F));
    for (int32_t row = 0; row < 6; row++) {
        for (int32_t act = 0; act < ACT_COUNT; act++) {
            CharacterLook look = {
                .costume = row == 5   ? costume_of_slime()
                           : row >= 3 ? costume_of_player(0, (Team)(row - 2), (Outfit){0})
                                      : costume_of_player(
                                            act + 11 * row, TEAM_NONE,
                                            (Outfit){.hat = 1 + act % OUTFIT_HATS,
                                                     .pattern = (act + row) % OUTFIT_PATTERNS}),
                .width = 45 * scale,
                .height = 75 * scale,
                .act = row == 2 ? ACT_WALK : act,
                .frame = row == 2 && act < 8 ? act : 0,
                .squash = row == 2 && act >= 8 ? 3 * (act - 10) / 2 : 0,
                .faces_left = row == 1};
            Point feet = {step * ((float)act + 0.5F), 110 + 118 * (float)row};
            blit(painter, character_sprite(painter, &look), painter_pixel(painter, feet), UNTINTED);
        }
    }
    save(easel, "poses", width);
}

static void picture_menu_art(Easel *easel, int width) {
    Painter *painter = easel->painter;
    float across = painter_canvas(painter).w, step = (across - 40) / 4;
    paint_backdrop(painter, 0);
    paint_logo(painter, (Rect){0, 30, across, 170}, 0);
    Tuning tuning = tuning_default();
    for (size_t i = 0; i < builtin_map_count(); i++) {
        Stage stage;
        Error error;
        if (!builtin_map_load(&stage, builtin_map_at(i), &tuning, &error)) continue;
        size_t row = i / 4;
        Rect box = {30 + step * (float)(i % 4), 300 + 200 * (float)row, step - 20, 170};
        paint_map_thumbnail(painter, box, &stage);
        stage_free(&stage);
    }
    paint_ledge(painter, (Rect){10, 240, 160, 40});
    paint_mascot(painter, (Rect){40, 80, 96, 160}, (Mascot){.pose = POSE_PUSHING}, 0);
    paint_mascot(painter, (Rect){across - 150, 110, 96, 160},
                 (Mascot){.slot = 1, .faces_left = true}, 0);
    save(easel, "menu", width);
}

int main(int count, char **words) {
    if (count != 3 || !getenv("TEST_PICTURES")) {
        fputs("usage: TEST_PICTURES=FOLDER view_gallery WIDTH HEIGHT\n", stderr);
        return 2;
    }
    int width = (int)strtol(words[1], NULL, 10), height = (int)strtol(words[2], NULL, 10);
    for (size_t i = 0; i < builtin_map_count(); i++) {
        const char *map = builtin_map_at(i)->id;
        picture_match(map, (Billing){width, height, map, MODE_BRAWL, false, 6}, 150, false);
    }
    picture_match("teams", (Billing){width, height, "hill", MODE_HILL, true, 8}, 300, false);
    picture_match("crowd", (Billing){width, height, "slimes", MODE_BRAWL, false, 64}, 400, false);
    picture_match("follow", (Billing){width, height, "colosseum", MODE_HILL, false, 200}, 300,
                  false);
    picture_match("boxes", (Billing){width, height, "ring", MODE_BRAWL, false, 16}, 200, true);
    Billing ring = {width, height, "ring", MODE_BRAWL, false, 6};
    picture_cue("wind-up", ring, CUE_WINDUP, 4);
    picture_cue("hit", ring, CUE_HIT, 3);
    picture_cue("ring-out", ring, CUE_RING_OUT, 12);
    picture_oddities(width, height);
    Easel easel = easel_open(width, height);
    picture_poses(&easel, width);
    picture_menu_art(&easel, width);
    easel_close(&easel);
    return 0;
}
