#include "ops/agones/agones_plan.h"
#include "support/check.h"

static const Attendance NOBODY = {0};

TEST(ready_is_asked_for_until_the_state_shows_it) {
    AgonesPlan plan = {0};
    assert_int_equal(agones_plan_next(&plan, "Scheduled", NOBODY, 0), AGONES_ASK_READY);
    assert_int_equal(agones_plan_next(&plan, "Scheduled", NOBODY, SECOND), AGONES_ASK_READY);
    agones_plan_accepted(&plan, SECOND);
    assert_int_equal(agones_plan_next(&plan, "Scheduled", NOBODY, 2 * SECOND), AGONES_NOTHING);
    Micros later = SECOND + AGONES_ASK_AGAIN_AFTER;
    assert_int_equal(agones_plan_next(&plan, "Scheduled", NOBODY, later), AGONES_ASK_READY);
    assert_int_equal(agones_plan_next(&plan, "Ready", NOBODY, later), AGONES_NOTHING);
}

TEST(a_lost_reply_is_not_made_up_for_once_the_server_can_be_allocated) {
    AgonesPlan plan = {0};
    assert_int_equal(agones_plan_next(&plan, "Scheduled", NOBODY, 0), AGONES_ASK_READY);
    assert_int_equal(agones_plan_next(&plan, "Ready", NOBODY, 60 * SECOND), AGONES_NOTHING);
}

TEST(a_server_that_is_spoken_for_or_stopping_never_asks_for_ready) {
    static const char *const STATES[] = {"Allocated", "Reserved", "Shutdown", "Unhealthy"};
    for (size_t i = 0; i < sizeof STATES / sizeof *STATES; i++) {
        assert_int_equal(agones_plan_next(&(AgonesPlan){0}, STATES[i], NOBODY, 0), AGONES_NOTHING);
    }
    Attendance draining = {.draining = true};
    assert_int_equal(agones_plan_next(&(AgonesPlan){0}, "Scheduled", draining, 0), AGONES_NOTHING);
}

TEST(shutdown_comes_once_an_allocated_match_has_emptied) {
    AgonesPlan plan = {.ready_asked = true};
    assert_int_equal(agones_plan_next(&plan, "Ready", (Attendance){.joins = 2}, 0), AGONES_NOTHING);
    assert_int_equal(agones_plan_next(&plan, "Allocated", (Attendance){.joins = 2}, 0),
                     AGONES_NOTHING);
    assert_int_equal(agones_plan_next(&plan, "Allocated", (Attendance){.people = 1, .joins = 3}, 0),
                     AGONES_NOTHING);
    Attendance emptied = {.joins = 3};
    assert_int_equal(agones_plan_next(&plan, "Allocated", emptied, 0), AGONES_ASK_SHUTDOWN);
    agones_plan_accepted(&plan, 0);
    assert_int_equal(agones_plan_next(&plan, "Allocated", emptied, SECOND), AGONES_NOTHING);
    assert_int_equal(agones_plan_next(&plan, "Allocated", emptied, AGONES_ASK_AGAIN_AFTER),
                     AGONES_ASK_SHUTDOWN);
    assert_int_equal(agones_plan_next(&plan, "Shutdown", emptied, NEVER), AGONES_NOTHING);
}

TEST(a_visit_between_two_looks_counts) {
    AgonesPlan plan = {0};
    agones_plan_accepted(&plan, 0);
    agones_plan_next(&plan, "Ready", NOBODY, 0);
    assert_int_equal(agones_plan_next(&plan, "Allocated", (Attendance){.joins = 1}, SECOND),
                     AGONES_ASK_SHUTDOWN);
}

TEST(an_allocation_that_nobody_uses_is_given_up) {
    AgonesPlan plan = {.first_player_wait = 60 * SECOND};
    assert_int_equal(agones_plan_next(&plan, "Allocated", NOBODY, 100 * SECOND), AGONES_NOTHING);
    assert_int_equal(agones_plan_next(&plan, "Allocated", NOBODY, 159 * SECOND), AGONES_NOTHING);
    assert_int_equal(agones_plan_next(&plan, "Allocated", NOBODY, 160 * SECOND),
                     AGONES_ASK_SHUTDOWN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ready_is_asked_for_until_the_state_shows_it),
        cmocka_unit_test(a_lost_reply_is_not_made_up_for_once_the_server_can_be_allocated),
        cmocka_unit_test(a_server_that_is_spoken_for_or_stopping_never_asks_for_ready),
        cmocka_unit_test(shutdown_comes_once_an_allocated_match_has_emptied),
        cmocka_unit_test(a_visit_between_two_looks_counts),
        cmocka_unit_test(an_allocation_that_nobody_uses_is_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
