/* The colours that tell players apart, as people with each kind of colour blindness see them. */
#include "support/check.h"
#include "view/art/character.h"
#include "view/draw/theme.h"
#include "view/vision.h"

#include <math.h>

static void assert_apart(const Color *colors, int count, double least) {
    for (int vision = 0; vision < VISION_COUNT; vision++)
        for (int a = 0; a < count; a++)
            for (int b = 0; b < a; b++)
                if (difference(colors[a], colors[b], vision) < least)
                    fail_msg("with %s, colours %d and %d differ by only %.1f", VISIONS[vision].name,
                             b, a, difference(colors[a], colors[b], vision));
}

/* As WCAG defines it. */
static double contrast(Color a, Color b) {
    double x = times(TO_XYZ, linear(a)).v[1] + 0.05, y = times(TO_XYZ, linear(b)).v[1] + 0.05;
    return fmax(x, y) / fmin(x, y);
}

TEST(the_model_confuses_a_red_and_a_green) {
    Color red = HEX_RGB(0xD95F43), green = HEX_RGB(0x6E9E3C);
    assert_between(difference(red, green, 0), 60, 200);
    assert_between(difference(red, green, DEUTERANOPIA), 0, 10);
}

TEST(players_stay_apart) {
    Color colors[THEME_PLAYER_COLORS];
    for (int32_t slot = 0; slot < THEME_PLAYER_COLORS; slot++)
        colors[slot] = theme_player_color(slot);
    assert_apart(colors, THEME_PLAYER_COLORS, 20);
}

TEST(teams_stay_far_apart) {
    assert_apart((Color[]){theme_team_color(TEAM_RED), theme_team_color(TEAM_BLUE)}, 2, 60);
}

TEST(text_is_readable_on_every_surface) {
    const Color surfaces[] = {THEME.panel, THEME.control, THEME.well, THEME.ink};
    for (size_t i = 0; i < sizeof surfaces / sizeof *surfaces; i++) {
        assert_between(contrast(THEME.text, surfaces[i]), 7, 21);
        assert_between(contrast(THEME.text_dim, surfaces[i]), 4.5, 21);
    }
    for (int32_t slot = 0; slot < THEME_PLAYER_COLORS; slot++)
        for (Team team = 0; team < TEAM_COUNT; team++)
            assert_between(
                contrast(THEME.ink, costume_tag_color(costume_of_player(slot, team, (Outfit){0}))),
                4.5, 21);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_model_confuses_a_red_and_a_green),
        cmocka_unit_test(players_stay_apart),
        cmocka_unit_test(teams_stay_far_apart),
        cmocka_unit_test(text_is_readable_on_every_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
