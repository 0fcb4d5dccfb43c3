/* The lines that a scenario adds to a map. tests/e2e/test_sim.py checks what a run prints. */
#include "maps/reading.h"
#include "scenario/scenario.h"

/* Lines 1 to 6. A classic body stands at y = 0. */
#define FLOOR "tuning classic\nmap\n......\n......\n######\nend\n"

static Scenario *scenario;

static int free_scenario(void **state) {
    (void)state;
    scenario_destroy(scenario);
    return 0;
}

static bool read_scenario(char *text, Error *error) {
    scenario_destroy(scenario);
    scenario = scenario_read(text, "f", error);
    return scenario;
}

static void accept(const char *text) {
    Error error;
    char *copy = copy_of(text);
    bool accepted = read_scenario(copy, &error);
    free(copy);
    if (!accepted) fail_msg("%s", error.text);
    require(scenario);
}

static void expect_next_input(int8_t move, uint8_t buttons) {
    scenario_step(scenario);
    assert_int_equal(scenario->world.bodies[0].held.move, move);
    assert_int_equal(scenario->world.bodies[0].held.buttons, buttons);
}

TEST(bodies_start_where_and_as_they_are_written_even_in_each_other) {
    accept(FLOOR "body A 20 0\nBODY b 20.5 -0.25 Facing=LEFT vy=-2 vx=.5\nticks 3");
    const Body *a = &scenario->world.bodies[0];
    const Body *b = &scenario->world.bodies[1];
    assert_true(a->x == PX(20) && a->grounded && !a->faces_left);
    assert_true(b->x == PX(20.5) && b->y == PX(-0.25) && !b->grounded && b->faces_left);
    assert_true(b->vx == PX(0.5) && b->vy == PX(-2));
    assert_int_equal(scenario->ticks, 3);
}

TEST(input_lines_add_up_in_any_order) {
    accept(FLOOR "body A 20 0\ninput A 5 dash backstep down\ninput A 2-4 right:2 jump\n"
                 "input A 3 right\ninput A 4 left:1\ninput A 3 jump\ninput A 6 Left\nticks 7");
    expect_next_input(0, 0);
    expect_next_input(2, BUTTON_JUMP);
    expect_next_input(4, BUTTON_JUMP);
    expect_next_input(0, BUTTON_JUMP);
    expect_next_input(0, BUTTON_DASH | BUTTON_BACKSTEP | BUTTON_DOWN);
    expect_next_input(-4, 0);
    expect_next_input(0, 0);
}

TEST(slimes_follow_the_named_bodies_under_free_names_and_no_spawn_is_added) {
    accept("map\n.....\n.m.m.\n#####\nend\nbody slime1 0 -50\nticks 0");
    assert_int_equal(scenario->body_count, 3);
    assert_string_equal(scenario->names[1], "slime2");
    assert_true(scenario->world.bodies[2].is_slime && !scenario->world.bodies[0].is_slime);
    assert_null(memchr(scenario->stage.map.cells, TILE_SPAWN, 15));
}

TEST(a_bad_scenario_gets_one_message_with_file_line_and_cause) {
    static const Refusal REFUSALS[] = {
        {"version 2\n", "f:1: this file is version 2"},
        {"body A 0 0\nticks 1\n", "f:2: there is no map"},
        {FLOOR "body A 0 0\n", "f: nothing says how long to run"},
        {FLOOR "tick 3\n", "f:7: unknown keyword 'tick'; did you mean 'ticks'?"},
        {FLOOR "ticks -1\n", "f:7: ticks must be a whole number from 0"},
        {FLOOR "set friction 2\n", "f:7: friction must be a number from 0 to 1"},
        {FLOOR "body A 0\n", "f:7: a body needs a name, a left and a top"},
        {FLOOR "body A 0 1,5\n", "f:7: top must be a number"},
        {FLOOR "body A,B 0 0\n", "f:7: a body's name has at most 63 bytes, and no comma"},
        {FLOOR "body A 0 0\nbody A 9 0\n", "f:8: there is a body 'A' already"},
        {FLOOR "body A 0 0 vz=1\n", "f:7: unknown property 'vz'"},
        {FLOOR "body A 0 0 vx = 1\n", "f:7: write vx=VALUE, with no spaces"},
        {FLOOR "body A 0 0 vy=129\n", "f:7: vy must be a number from -128 to 128"},
        {FLOOR "body A 0 0 facing=up\n", "f:7: unknown facing 'up'; use left or right"},
        {FLOOR "body A 0 0\nset body_height 41\n", "f:7: body 'A', of 20 x 41 px, is inside"},
        {FLOOR "body A -1 0\nsides walls\n", "f:7: body 'A', of 20 x 40 px, is inside"},
        {FLOOR "body A 0 0\ninput B 1 jump\n", "f:8: there is no body 'B'"},
        {FLOOR "body A 0 0\ninput A\n", "f:8: an input needs a body and its ticks"},
        {FLOOR "body A 0 0\ninput A 0-3 jump\n", "f:8: '0-3' is not a tick or a rising range"},
        {FLOOR "body A 0 0\ninput A 5-3 jump\n", "f:8: '5-3' is not a tick or a rising range"},
        {FLOOR "body A 0 0\ninput A 1 jmup\n", "f:8: unknown input 'jmup'; did you mean 'jump'?"},
        {FLOOR "body A 0 0\ninput A 1 left:5\n", "f:8: a stick goes from left:1 to left:4"},
        {FLOOR "body A 0 0\ninput A 1 dash:2\n", "f:8: only left and right take a strength"},
    };
    expect_refusals(REFUSALS, sizeof REFUSALS / sizeof *REFUSALS, read_scenario);
}

TEST(a_scenario_holds_as_many_bodies_as_a_world) {
    static char text[8192] = FLOOR "ticks 1\n";
    for (int i = 0; i < WORLD_MAX_BODIES; i++) sprintf(text + strlen(text), "body b%d 0 0\n", i);
    accept(text);
    sprintf(text + strlen(text), "body last 0 0\n");
    expect_refusals(&(Refusal){text, "f:328: there are more than 320 bodies"}, 1, read_scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_start_where_and_as_they_are_written_even_in_each_other),
        cmocka_unit_test(input_lines_add_up_in_any_order),
        cmocka_unit_test(slimes_follow_the_named_bodies_under_free_names_and_no_spawn_is_added),
        cmocka_unit_test(a_bad_scenario_gets_one_message_with_file_line_and_cause),
        cmocka_unit_test(a_scenario_holds_as_many_bodies_as_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, free_scenario);
}
