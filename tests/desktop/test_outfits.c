/* Choosing a look, by a player's hands. */
#include "app/screens/match_seats.h"
#include "desktop/player.h"

static bool wears(int32_t seat, int32_t color, int32_t hat) {
    const PlayerCard *card = match_seat_card(app, seat);
    return card && card->outfit.color == color && card->outfit.hat == hat;
}

TEST(a_look_is_chosen_in_a_match_and_kept_for_the_next_run) {
    player_start("--local", NULL);
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN);
    key_tap(KEY_ESCAPE);
    mouse_click("Colour and hat", 0.5F);
    for (int i = 0; i < 7; i++) mouse_click("Colour", 0.95F);
    mouse_click("Hat", 0.45F);
    WAIT_UNTIL(wears(0, 7, OUTFIT_HATS));
    mouse_click("Done", 0.5F);
    player_quit();
    player_start("--local", NULL);
    WAIT_UNTIL(screens_top(app) == &MATCH_SCREEN && wears(0, 7, OUTFIT_HATS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYED(a_look_is_chosen_in_a_match_and_kept_for_the_next_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
