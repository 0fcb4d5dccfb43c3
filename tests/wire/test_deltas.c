/* The guesses of protocol 2, for looks and for exact bodies: their bytes, and what they save. */
#include "sim/body_fields.h"
#include "sim/rng.h"
#include "wire/exact.h"
#include "wire/golden.h"
#include "wire/look_delta.h"

static const Cadence CADENCE = {.interval_ticks = 2, .fall = 4, .walk_gain = 3, .walk_step = 14};

static void expect_look(Look look, Look baseline, int32_t age, size_t bits, const char *hex) {
    uint8_t bytes[LOOK_MAX_BYTES];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), 2);
    look_code(&stream, look, &baseline, age, CADENCE);
    assert_int_equal(stream.at_bits, bits);
    assert_golden(bytes, stream_size(&stream), hex);
    stream = stream_versioned(stream_reader(bytes, stream_size(&stream)), 2);
    Look read = look_code(&stream, (Look){0}, &baseline, age, CADENCE);
    assert_false(stream.failed);
    assert_true(read.x == look.x && read.y == look.y && read.step_x == look.step_x &&
                read.step_y == look.step_y && read.pose == look.pose &&
                read.grounded == look.grounded && read.faces_left == look.faces_left &&
                read.stagger == look.stagger);
}

/* The bits are worked out from docs/protocol.md. */
TEST(looks_have_their_released_bytes) {
    Look starts = {200, 420, 5, 0, .grounded = true}, runs = {200, 420, 14, 0, .grounded = true};
    expect_look((Look){208, 420, 8, 0, .grounded = true}, starts, 1, 2, "00");
    expect_look((Look){209, 420, 9, 0, .grounded = true}, starts, 1, 5, "50");
    expect_look((Look){242, 420, 14, 0, .grounded = true}, runs, 3, 1, "00");
    expect_look((Look){207, 420, 7, 0, .grounded = true, .faces_left = true}, runs, 1, 6, "e0");
    expect_look((Look){214, 420, 14, 0, POSE_PUSHING, .grounded = true}, runs, 1, 7, "d0");
    expect_look((Look){214, 420, 14, 0, POSE_CROUCH, .grounded = true}, runs, 1, 11, "d600");
    expect_look((Look){229, 410, 14, -8, POSE_FREE, .grounded = false}, runs, 2, 26, "c94d7a40");
    expect_look((Look){.x = 1, .stagger = 2}, runs, 1, 33, "c000a80000");
}

typedef struct {
    Body body;
    Upcoming upcoming;
    size_t bits;
    uint8_t bytes[EXACT_BODY_MAX_BYTES];
} Sending;

typedef struct {
    const Body *baseline; /* may be NULL */
    int32_t ticks;
    Flow flow;
    Input played[EXACT_MAX_RECKONED_TICKS];
} Past;

/* Sends a body as of tick 0, and checks that it arrives. */
static Sending send(const Body *body, const Upcoming *upcoming, const Past *past) {
    static Frame frame = {.present = {{1}}};
    frame.flow = past->flow;
    frame.looks[0] = look_of(body, &(BodyReport){.moved_by = NO_BODY}, NULL);
    Tuning tuning = tuning_default();
    BodySet set = {{past->baseline != NULL}};
    ExactContext context = {&frame, {&set, past->baseline}, past->ticks, &tuning, 0};

    Sending sending = {0};
    Stream alone = stream_versioned(stream_writer(sending.bytes, sizeof sending.bytes), 2);
    exact_write_body(&alone, &context, 0, (ExactSource){body, past->played, upcoming});
    sending.bits = alone.at_bits;
    uint8_t bytes[1 + EXACT_BODY_MAX_BYTES];
    Stream stream = stream_writer(bytes, sizeof bytes);
    body_set_code(&stream, &frame.present, &set);
    stream_append(&stream, &alone);
    assert_false(stream.failed);

    stream = stream_versioned(stream_reader(bytes, stream_size(&stream)), 2);
    exact_read(&stream, &context, &(BodySet){0}, &sending.body, &sending.upcoming);
    assert_false(stream.failed);
    assert_int_equal(body_hash(&sending.body), body_hash(body));
    for (int32_t i = 0; i < upcoming->count; i++) {
        const Upcoming *read = &sending.upcoming;
        Input input = read->count == 0 ? body->held : read->inputs[int_min(i, read->count - 1)];
        assert_true(input_equal(input, upcoming->inputs[i]));
    }
    return sending;
}

TEST(exact_bodies_have_their_released_bytes) {
    Body baseline = {PX(100), PX(50), PX(2), PX(-4), {4, 0}, true, .cooldown_ticks = 9};
    Body body = {PX(104) + 3,      PX(43) + 32, PX(2) + 96,          PX(-3),
                 {4, BUTTON_JUMP}, true,        .cooldown_ticks = 7, .rest_ticks = 3};
    Upcoming upcoming = {4,
                         {{4, BUTTON_JUMP}, {-4, BUTTON_JUMP}, {0, BUTTON_JUMP}, {1, BUTTON_DASH}}};
    Sending sending = send(&body, &upcoming, &(Past){&baseline, 2, .played = {[31] = {4, 0}}});
    assert_golden(sending.bytes, (sending.bits + 7) / 8, "ef8f36a1dabbec57349b5200");
    sending = send(&body, &(Upcoming){0}, &(Past){0});
    assert_golden(sending.bytes, (sending.bits + 7) / 8, "f0383cc6abee26d500");
}

TEST(a_body_that_nothing_hinders_costs_little_more_than_its_keys) {
    static uint8_t cells[64 * 16];
    memset(cells + (size_t)64 * 15, TILE_SOLID, 64);
    Tuning tuning = tuning_default();
    static World world;
    world_init(&world, &(TileMap){.width = 64, .height = 16, .cells = cells}, &tuning);
    Body baseline = world_body_at_tile(&world, 30, 14), body = baseline;

    /* It walks, crouches, jumps, turns and dashes. */
    Past past = {&baseline, .ticks = 24};
    for (int32_t i = 0; i < past.ticks; i++) {
        Input input = {i < 12 ? MOVE_FULL : -MOVE_FULL, i < 4    ? 0
                                                        : i < 20 ? BUTTON_JUMP
                                                                 : BUTTON_JUMP | BUTTON_DASH};
        world_step_alone(&world, &body, input, &(BodyReport){0});
        past.played[tick_add(0, 1 - past.ticks + i) % EXACT_MAX_RECKONED_TICKS] = input;
    }
    assert_true(!body.grounded && body.action == ACTION_WINDUP);
    assert_in_range(send(&body, &(Upcoming){0}, &past).bits, 1, 60);

    Past paused = {&body, 1, .flow = FLOW_PAUSED};
    assert_int_equal(send(&body, &(Upcoming){0}, &paused).bits, 4);
}

static Input random_input(Rng *rng, Input old) {
    if (rng_one_in(rng, 2)) old.move = (int8_t)rng_between(rng, -MOVE_FULL, MOVE_FULL);
    if (rng_one_in(rng, 2)) old.buttons ^= (uint8_t)(1 << rng_between(rng, 0, 3));
    return old;
}

static int32_t random_or_extreme(Rng *rng, int32_t min, int32_t max) {
    return rng_one_in(rng, 2) ? rng_between(rng, min, max) : rng_one_in(rng, 2) ? min : max;
}

static Body random_body(Rng *rng) {
    Body body = {.present = true, .held = random_input(rng, (Input){0})};
    body.x = random_or_extreme(rng, -BODY_MAX_COORDINATE, BODY_MAX_COORDINATE);
    body.y = random_or_extreme(rng, -BODY_MAX_COORDINATE, BODY_MAX_COORDINATE);
    body.vx = random_or_extreme(rng, -PX(128), PX(128));
    body.vy = random_or_extreme(rng, -PX(128), PX(128));
    body.carried_speed = random_or_extreme(rng, -PX(128), PX(128));
    body.grounded = rng_one_in(rng, 2);
    body.faces_left = rng_one_in(rng, 2);
    body.is_slime = rng_one_in(rng, 8);
    BodyValues values;
    for (int i = 0; i < BODY_FIELD_COUNT; i++)
        values.of[i] = random_or_extreme(rng, BODY_FIELDS[i].min, BODY_FIELDS[i].max);
    body_assign_values(&body, &values);
    return body;
}

TEST(any_body_survives_against_any_baseline_and_any_inputs_and_fits) {
    Rng rng = {5};
    for (int round = 0; round < 5000; round++) {
        Body baseline = random_body(&rng), body = random_body(&rng);
        if (round % 3 == 0) body.x = baseline.x;
        Past past = {round % 8 ? &baseline : NULL,
                     rng_between(&rng, 1, EXACT_MAX_RECKONED_TICKS + 2),
                     .flow = (Flow)rng_between(&rng, 0, FLOW_COUNT - 1)};
        Input input = {0};
        for (int i = 0; i < EXACT_MAX_RECKONED_TICKS; i++)
            past.played[i] = input = random_input(&rng, input);
        Upcoming upcoming = {.count = rng_between(&rng, 0, UPCOMING_MAX_TICKS)};
        for (int i = 0; i < upcoming.count; i++)
            upcoming.inputs[i] = input = random_input(&rng, input);
        send(&body, &upcoming, &past);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(looks_have_their_released_bytes),
        cmocka_unit_test(exact_bodies_have_their_released_bytes),
        cmocka_unit_test(a_body_that_nothing_hinders_costs_little_more_than_its_keys),
        cmocka_unit_test(any_body_survives_against_any_baseline_and_any_inputs_and_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
