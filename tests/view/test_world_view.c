#include "game/hill.h"
#include "view/draw/painter.h"
#include "view/draw/theme.h"
#include "view/on_the_ring.h"
#include "view/world/shot.h"

#include <stdio.h>

TEST(each_pose_and_state_has_a_picture_of_its_own) {
    enum { WALKING = POSE_COUNT, TURNED, SHIELDED, SLIME, RISING, FALLING, STATE_COUNT };
    uint64_t pictures[STATE_COUNT];
    show->options.bare = true;
    for (int i = 0; i < STATE_COUNT; i++) {
        Figure *figure = exhibition_place(show, 1, 16, 11);
        figure->pose = i < POSE_COUNT ? (Pose)i : POSE_FREE;
        figure->vx = i == WALKING ? 3.0F : 0;
        figure->vy = i == RISING ? -1.0F : 0;
        figure->faces_left = i == TURNED;
        figure->shielded = i == SHIELDED;
        figure->is_slime = i == SLIME;
        figure->grounded = i != RISING && i != FALLING;
        pictures[i] = picture_after(0);
    }
    assert_all_differ(pictures, STATE_COUNT);
}

TEST(a_crowd_spreads_its_new_sprites_over_frames_but_a_wind_up_shows_at_once) {
    show->options.bare = true;
    for (int32_t slot = 0; slot < 30; slot++) exhibition_place(show, slot, (float)slot + 1, 5);
    exhibition_draw(show, 0);
    const Sprites *sprites = painter_sprites(show->easel.painter);
    for (int32_t slot = 0; slot < 30; slot++) show->scene->figures[slot].pose = POSE_PUSHED;
    int32_t made = 0;
    for (int frame = 0; frame < 6; frame++) {
        exhibition_draw(show, 0);
        assert_between(sprites_made(sprites), 0, 7);
        made += sprites_made(sprites);
    }
    assert_int_equal(made, 30);
    for (int32_t slot = 0; slot < 30; slot++) show->scene->figures[slot].pose = POSE_WINDUP;
    exhibition_draw(show, 0);
    assert_true(sprites_made(sprites) >= 30);
}

TEST(ones_own_player_shows_through_a_heap) {
    for (int32_t slot = 0; slot < 64; slot++)
        exhibition_place(show, slot, 16, (float)(11 - slot % 3));
    show->scene->own_slots[0] = 33;
    exhibition_draw(show, SECOND);
    assert_true(easel_count(&show->easel, tiles(16, 10.5F, 1, 1.5F), theme_player_color(33)) > 15);
    assert_true(easel_count(&show->easel, tiles(15, 9, 3, 1.5F),
                            costume_tag_color(scene_costume_of(show->scene, 33))) > 80);
}

TEST(each_seats_tag_has_its_bodys_colour) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        show->scene->own_slots[seat] = seat;
        show->board->players[seat].outfit = (Outfit){.color = OUTFIT_COLORS - seat};
        exhibition_place(show, seat, (float)(10 + 4 * seat), 11);
    }
    exhibition_draw(show, SECOND);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        Costume body = {.color = theme_player_color(OUTFIT_COLORS - seat - 1)};
        float column = (float)(10 + 4 * seat);
        assert_true(easel_count(&show->easel, tiles(column, 10.5F, 1, 1.5F), body.color) > 15);
        assert_true(
            easel_count(&show->easel, tiles(column - 1, 9, 3, 1.5F), costume_tag_color(body)) > 60);
    }
}

TEST(each_emote_shows_over_the_body_for_a_while) {
    exhibition_place(show, 1, 16, 11);
    exhibition_draw(show, SECOND);
    Rect above = tiles(15, 7.5F, 3, 2.5F);
    for (Emote emote = 0; emote < EMOTE_COUNT; emote++) {
        Color face = emote == EMOTE_RAGE ? THEME.danger : THEME.accent;
        world_view_cue(show->world_view, show->scene,
                       &(Cue){.kind = CUE_EMOTE, .body = 1, .other = (int32_t)emote});
        exhibition_draw(show, FRAME_TIME);
        assert_true(easel_count(&show->easel, above, face) > 30);
        for (int i = 0; i < 8; i++) world_view_update(show->world_view, show->scene, SECOND / 4);
        exhibition_draw(show, 0);
        assert_int_equal(easel_count(&show->easel, above, face), 0);
    }
}

TEST(a_name_shows_unless_the_arena_is_bare) {
    exhibition_place(show, 1, 16, 11);
    exhibition_draw(show, SECOND);
    for (int bare = 0; bare < 2; bare++) {
        show->options.bare = bare;
        uint64_t before = picture_after(0);
        snprintf(show->board->players[1].name, PLAYER_NAME_SIZE, "%s", bare ? "Илья" : "さくら");
        assert_int_equal(picture_after(0) == before, bare);
    }
}

TEST(each_tile_has_a_picture_of_its_own_and_marks_have_none) {
    uint8_t *cell = &show->confirmed.assets.stage.map.cells[3 * show->played.map.width + 16];
    uint64_t pictures[TILE_COUNT] = {0};
    int count = 0;
    for (Tile tile = 0; tile < TILE_COUNT; tile++) {
        *cell = (uint8_t)tile;
        if (TILE_RULES[tile].is_mark)
            assert_int_equal(picture_after(0), pictures[TILE_EMPTY]);
        else
            pictures[count++] = picture_after(0);
    }
    assert_all_differ(pictures, count);
}

TEST(tiles_join_with_an_outline_only_round_the_whole) {
    replace_map(32, 18, TILE_EMPTY);
    for (int i = 0; i < 9; i++)
        show->confirmed.assets.stage.map.cells[(5 + i / 3) * 32 + 10 + i % 3] = TILE_SOLID;
    exhibition_draw(show, 0);
    assert_int_equal(easel_count(&show->easel, tiles(10.3F, 5.6F, 2.4F, 2.1F), THEME.ink), 0);
    assert_true(easel_count(&show->easel, tiles(9.9F, 5.6F, 0.2F, 2), THEME.ink) >= 30);
}

TEST(a_map_without_a_hill_shows_its_stand_in_only_in_that_mode) {
    TileRect hill = hill_stand_in(&show->played.map);
    exhibition_draw(show, 0);
    Rect area = tiles((float)hill.column, (float)hill.row, (float)hill.width, (float)hill.height);
    Color before = easel_color_at(&show->easel, rect_middle(area));
    show->board->status.mode = MODE_HILL;
    exhibition_draw(show, 0);
    assert_true(easel_color_at(&show->easel, rect_middle(area)).g > before.g + 15);
}

TEST(doomed_columns_glow_and_crumbled_ones_are_gone) {
    replace_map(32, 18, TILE_SOLID);
    exhibition_draw(show, 0);
    Point edge = rect_middle(tiles(1, 8, 1, 1)), inner = rect_middle(tiles(2, 8, 1, 1));
    edge.x += 12;
    Color rock = easel_color_at(&show->easel, edge), kept = easel_color_at(&show->easel, inner);
    show->board->status.doomed_columns = 2;
    exhibition_draw(show, 0);
    assert_true(easel_color_at(&show->easel, edge).r > rock.r + 40);
    assert_int_equal(easel_color_at(&show->easel, inner).r, kept.r);
    show->confirmed.assets.stage.map.crumbled_columns = 2;
    exhibition_draw(show, 2 * SECOND);
    assert_true(easel_color_at(&show->easel, edge).b > rock.b + 40);
}

TEST(every_cue_of_motion_shows_and_then_fades) {
    show->options.shake = false;
    for (CueKind kind = 0; kind <= CUE_RING_OUT; kind++) {
        for (int late = 0; late < 2; late++) {
            world_view_cue(show->world_view, show->scene,
                           &(Cue){.kind = kind, .body = 0, .x = 320, .y = 150});
            uint64_t with = picture_after(late ? 2 * SECOND : 3 * FRAME_TIME);
            world_view_reset(show->world_view);
            assert_int_equal(picture_after(0) == with, late);
        }
    }
}

TEST(shake_can_be_turned_off) {
    exhibition_draw(show, 0);
    Rect ground = tiles(8, 12.2F, 6, 1.5F);
    uint64_t calm = easel_hash(&show->easel, ground);
    world_view_cue(show->world_view, show->scene,
                   &(Cue){.kind = CUE_RING_OUT, .body = 0, .x = 630, .y = 400});
    exhibition_draw(show, FRAME_TIME);
    assert_int_not_equal(easel_hash(&show->easel, ground), calm);
    show->options.shake = false;
    exhibition_draw(show, 0);
    assert_int_equal(easel_hash(&show->easel, ground), calm);
}

TEST(a_pause_holds_the_picture_still) {
    exhibition_play(show, 60);
    show->options.bare = true;
    show->board->status.paused = true;
    for (int frame = 0; frame < 20; frame++) exhibition_draw(show, 0);
    uint64_t paused = picture_after(0);
    assert_int_equal(picture_after(SECOND), paused);
    show->board->status.paused = false;
    assert_int_not_equal(picture_after(SECOND), paused);
}

TEST(the_overlay_shows_the_box_and_the_row) {
    Figure *figure = exhibition_place(show, 1, 16, 11);
    show->options.boxes = true;
    uint64_t pictures[ROW_COUNT];
    for (PushRow row = 0; row < ROW_COUNT; row++) {
        figure->row = row;
        pictures[row] = picture_after(0);
    }
    assert_all_differ(pictures, ROW_COUNT);
    Rect box = tiles(figure->x / 20, figure->y / 20, 0.9F, 1.5F);
    assert_between(easel_count(&show->easel, rect_inset(box, -2), THEME.accent), 75, 95);
    assert_int_equal(easel_count(&show->easel, rect_inset(box, 5), THEME.accent), 0);
}

TEST(the_picture_comes_back_after_a_device_reset) {
    exhibition_play(show, 30);
    uint64_t before = picture_after(0);
    painter_reset(show->easel.painter);
    easel_clear(&show->easel, UNPAINTED);
    assert_int_equal(picture_after(0), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_THE_RING(each_seats_tag_has_its_bodys_colour),
        ON_THE_RING(each_emote_shows_over_the_body_for_a_while),
        ON_THE_RING(each_pose_and_state_has_a_picture_of_its_own),
        ON_THE_RING(a_crowd_spreads_its_new_sprites_over_frames_but_a_wind_up_shows_at_once),
        ON_THE_RING(ones_own_player_shows_through_a_heap),
        ON_THE_RING(a_name_shows_unless_the_arena_is_bare),
        ON_THE_RING(each_tile_has_a_picture_of_its_own_and_marks_have_none),
        ON_THE_RING(tiles_join_with_an_outline_only_round_the_whole),
        ON_THE_RING(a_map_without_a_hill_shows_its_stand_in_only_in_that_mode),
        ON_THE_RING(doomed_columns_glow_and_crumbled_ones_are_gone),
        ON_THE_RING(every_cue_of_motion_shows_and_then_fades),
        ON_THE_RING(shake_can_be_turned_off),
        ON_THE_RING(a_pause_holds_the_picture_still),
        ON_THE_RING(the_overlay_shows_the_box_and_the_row),
        ON_THE_RING(the_picture_comes_back_after_a_device_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
