#include "view/art/art.h"
#include "view/draw/painter.h"
#include "view/on_the_ring.h"

#include <math.h>

TEST(figures_and_cues_at_no_real_place_change_nothing) {
    const float places[] = {NAN, INFINITY, -INFINITY, 1e30F, -3e9F};
    show->options.boxes = true;
    uint64_t empty = picture_after(0);
    for (int32_t i = 0; i < 10; i++) {
        Figure *figure = exhibition_place(show, i, 16, 11);
        *(i < 5 ? &figure->x : &figure->y) = places[i % 5];
        for (CueKind kind = 0; kind < CUE_COUNT; kind++)
            world_view_cue(show->world_view, show->scene,
                           &(Cue){.kind = kind, .body = i, .x = figure->x, .y = figure->y});
    }
    assert_int_equal(picture_after(0), empty);
}

/* The sanitizers are the sharper judge of these three. */
TEST(any_values_in_a_scene_are_safe) {
    const int32_t numbers[] = {INT32_MIN, -2, 0, 3, WORLD_MAX_BODIES - 1, INT32_MAX};
    const float speeds[] = {NAN, INFINITY, -1e30F};
    show->options.boxes = true;
    for (int32_t i = 0; i < 6; i++) {
        int32_t number = numbers[i];
        for (int32_t body = 0; body < WORLD_MAX_BODIES; body += body < 8 ? 1 : 311) {
            Figure *figure = exhibition_place(show, body, body % 2 ? 16 : 9000, 11);
            figure->vx = figure->vy = figure->predicted_share = speeds[i % 3];
            figure->pose = (Pose)number;
            figure->row = (PushRow)number;
        }
        for (PlayerCard *card = show->board->players; card < show->board->players + 8; card++) {
            memset(card->name, 0xE3, sizeof card->name);
            card->team = (Team)number;
            card->score = numbers[5 - i];
        }
        Side side = {number, (Team)(i % 2 * number)};
        show->board->status = (MatchStatus){.mode = MODE_HILL,
                                            .teams = true,
                                            .phase = (Phase)i,
                                            .winner = side,
                                            .hill_holder = side,
                                            .doomed_columns = number};
        show->confirmed.assets.stage.map.crumbled_columns = number;
        show->scene->own_slots[1] = show->scene->own_slots[2] = show->options.follow_slot = number;
        for (int32_t kind = -1; kind <= CUE_COUNT; kind++)
            world_view_cue(show->world_view, show->scene,
                           &(Cue){(CueKind)kind, number, number, 300, 200, speeds[i % 3], ""});
        world_view_update(show->world_view, show->scene, i % 2 ? INT64_MAX : INT64_MIN);
        assert_fills_the_canvas();
    }
}

TEST(any_tuning_and_any_cells_are_safe) {
    const Fixed sizes[][3] = {{PX(128), PX(1), PX(1)},
                              {PX(4), PX(128), PX(128)},
                              {PX(20), PX(1), PX(128)},
                              {0, INT32_MIN, INT32_MAX}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        Tuning *tuning = &show->confirmed.assets.tuning;
        *tuning = (Tuning){
            .tile_size = sizes[i][0], .body_width = sizes[i][1], .body_height = sizes[i][2]};
        replace_map(i % 2 ? 1 : 16, 16, 0);
        TileMap *map = &show->confirmed.assets.stage.map;
        for (int32_t cell = 0; cell < map->width * 16; cell++) map->cells[cell] = (uint8_t)cell;
        show->scene->figures[0] = (Figure){.visible = true, .shielded = true, .pose = POSE_WINDUP};
        world_view_cue(show->world_view, show->scene, &(Cue){.kind = CUE_RING_OUT, .x = -5});
        assert_fills_the_canvas();
        paint_map_thumbnail(show->easel.painter, (Rect){0, 0, 200, 200}, show->scene->stage);
    }
}

TEST(a_scene_without_a_stage_shows_the_sky) {
    show->scene->stage = NULL;
    world_view_cue(show->world_view, show->scene, &(Cue){.kind = CUE_JUMP});
    assert_fills_the_canvas();
}

TEST(the_largest_map_needs_no_more_sprites_than_a_small_one) {
    replace_map(TILEMAP_MAX_SIDE, TILEMAP_MAX_SIDE, TILE_ICE);
    for (int32_t step = 0; step < 8; step++) {
        float place = (float)step * 146;
        Figure *own = exhibition_place(show, 0, place, place);
        world_view_reset(show->world_view);
        assert_fills_the_canvas();
        assert_true(rect_holds(world_view_visible(show->world_view), (Point){own->x, own->y}));
    }
    assert_between(sprites_bytes(painter_sprites(show->easel.painter)), 1, 3 << 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_THE_RING(figures_and_cues_at_no_real_place_change_nothing),
        ON_THE_RING(any_values_in_a_scene_are_safe),
        ON_THE_RING(any_tuning_and_any_cells_are_safe),
        ON_THE_RING(a_scene_without_a_stage_shows_the_sky),
        ON_THE_RING(the_largest_map_needs_no_more_sprites_than_a_small_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
