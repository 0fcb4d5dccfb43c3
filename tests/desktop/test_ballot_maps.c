#include "app/ballot_maps.h"
#include "game/modes/modes.h"
#include "maps/builtin.h"
#include "support/check.h"

#include <stdio.h>

typedef struct {
    BallotMaps maps;
    Scoreboard board;
    Scene scene;
} Watcher;

/* Shows a new stage, and returns the name of the map that pictures "Same again", or "". */
static const char *show(Watcher *watcher, const char *id, int32_t round, Phase phase) {
    static char name[BALLOT_NAME_SIZE];
    Tuning tuning = tuning_default();
    Stage stage;
    Error error;
    require(builtin_map_load(&stage, builtin_map_find(id), &tuning, &error));
    snprintf(stage.name, sizeof stage.name, "%s", id);
    MatchStatus *status = &watcher->board.status;
    status->round = round;
    status->phase = phase;
    snprintf(status->ballot[0], BALLOT_NAME_SIZE, BALLOT_SAME_AGAIN);
    watcher->scene.board = &watcher->board;
    watcher->scene.stage = &stage;
    watcher->scene.stage_serial++;
    const Stage *found[BALLOT_MAX_CHOICES];
    ballot_maps_find(&watcher->maps, &watcher->scene, found);
    snprintf(name, sizeof name, "%s", found[0] ? found[0]->name : "");
    watcher->scene.stage = NULL;
    stage_free(&stage);
    return name;
}

TEST(same_again_shows_the_map_that_the_match_began_on) {
    static Watcher watcher = {.board.status.mode = MODE_PARTY};
    assert_string_equal(show(&watcher, "ice", 8, PHASE_RESULT), "");
    show(&watcher, "ring", 1, PHASE_PLAY);
    show(&watcher, "hill", 2, PHASE_PLAY);
    assert_string_equal(show(&watcher, "ice", 8, PHASE_RESULT), "ring");
    show(&watcher, "hill", 2, PHASE_PLAY); /* a reconnect has missed this party's start */
    assert_string_equal(show(&watcher, "ice", 8, PHASE_RESULT), "");
    watcher.board.status.mode = MODE_LAST;
    assert_string_equal(show(&watcher, "ice", 3, PHASE_RESULT), "ice");
    ballot_maps_free(&watcher.maps);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(same_again_shows_the_map_that_the_match_began_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
