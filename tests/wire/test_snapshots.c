#include "sim/body_fields.h"
#include "sim/rng.h"
#include "wire/golden.h"
#include "wire/look_delta.h"
#include "wire/parts.h"

static const Cadence CADENCE = {.interval_ticks = 2, .fall = 4, .walk_gain = 3, .walk_step = 14};
static const Input NO_INPUTS[EXACT_MAX_RECKONED_TICKS];

static void put(Frame *frame, int32_t body, Look look) {
    body_set_add(&frame->present, body);
    frame->looks[body] = look;
}

static void assert_same_frame(const Frame *a, const Frame *b) {
    assert_int_equal(a->flow, b->flow);
    assert_int_equal(a->crumbled_columns, b->crumbled_columns);
    assert_memory_equal(&a->present, &b->present, sizeof a->present);
    FOR_EACH_BODY (body, &a->present) {
        const Look *x = &a->looks[body], *y = &b->looks[body];
        assert_true(x->x == y->x && x->y == y->y && x->step_x == y->step_x &&
                    x->step_y == y->step_y);
        assert_true(x->pose == y->pose && x->life == y->life && x->grounded == y->grounded &&
                    x->faces_left == y->faces_left && x->shielded == y->shielded &&
                    x->is_slime == y->is_slime && x->stagger == y->stagger);
    }
}

/* Returns the size. `hex` is the bytes of version 1, or NULL to test the newest version. */
static size_t assert_survives(const Frame *frame, const Frame *baseline, int32_t baseline_age,
                              const char *hex) {
    static uint8_t bytes[FRAME_MAX_BYTES];
    static Frame read;
    uint32_t version = hex ? 1 : PROTOCOL_MAX;
    Stream writer = stream_versioned(stream_writer(bytes, sizeof bytes), version);
    frame_write(&writer, frame, baseline, baseline_age, CADENCE);
    assert_false(writer.failed);
    if (hex) assert_golden(bytes, stream_size(&writer), hex);
    Stream reader = stream_versioned(stream_reader(bytes, stream_size(&writer)), version);
    frame_read(&reader, &read, baseline, baseline_age, CADENCE);
    assert_false(reader.failed);
    assert_same_frame(&read, frame);
    return stream_size(&writer);
}

TEST(frames_have_their_released_bytes) {
    static Frame first, second = {.flow = FLOW_TIME_UP, .crumbled_columns = 2}, third;
    put(&first, 0, (Look){200, 420, 14, 0, .grounded = true});
    put(&first, 3, (Look){-30, 100, -5, -38, POSE_DASH, 2, .faces_left = true});
    put(&first, 290, (Look){900, 420, .grounded = true, .is_slime = true});
    assert_survives(&first, NULL, 0, "39d024480563dd1c7985c3b4c7b613c12583ba30");

    put(&second, 0, (Look){214, 420, 14, 0, .grounded = true});
    put(&second, 3, (Look){-33, 67, -3, -33, POSE_STAGGER, 2, .faces_left = true});
    put(&second, 4, (Look){500, 60, .life = 1, .shielded = true});
    assert_survives(&second, &first, 1, "9d1024267dd026fce8ec");

    put(&third, 0, (Look){239, 400, 11, -20, .pose = POSE_PUSHED});
    put(&third, 3, (Look){640, 60, .life = 3, .shielded = true});
    assert_survives(&third, &first, 3, "3024cc2d3086d17e0b91fe8ec0");
}

TEST(a_hit_reaches_protocol_2_and_changes_no_byte_of_protocol_1) {
    static Frame before, after, read;
    put(&before, 0, (Look){200, 420, .grounded = true, .stagger = 1});
    put(&after, 0, (Look){200, 420, .grounded = true, .stagger = 2});
    assert_survives(&after, &before, 1, NULL);

    uint8_t bytes[2][32] = {0};
    for (int hit = 0; hit < 2; hit++) {
        Stream writer = stream_versioned(stream_writer(bytes[hit], sizeof *bytes), 1);
        frame_write(&writer, hit ? &after : &before, NULL, 0, CADENCE);
        frame_write(&writer, hit ? &after : &before, &before, 1, CADENCE);
    }
    assert_memory_equal(bytes[0], bytes[1], sizeof *bytes);
    Stream reader = stream_versioned(stream_reader(bytes[1], sizeof *bytes), 1);
    frame_read(&reader, &read, NULL, 0, CADENCE);
    assert_true(!reader.failed && read.looks[0].x == 200 && read.looks[0].stagger == 0);
}

static Look random_look(Rng *rng, const Look *baseline, int32_t reach) {
    Look look = baseline ? *baseline : (Look){0};
    int32_t step = int_min(reach, INT16_MAX);
    look.step_x = (int16_t)rng_between(rng, -step, step);
    look.step_y = (int16_t)rng_between(rng, -step, step);
    bool on_course = baseline && reach < 100 && rng_one_in(rng, 2);
    look.x = on_course ? baseline->x + look.step_x : rng_between(rng, -reach, reach);
    look.y = on_course ? baseline->y + look.step_y : rng_between(rng, -reach, reach);
    if (rng_one_in(rng, 3)) look.pose = (uint8_t)rng_between(rng, 0, POSE_COUNT - 1);
    if (rng_one_in(rng, 3)) look.grounded = rng_one_in(rng, 2);
    if (rng_one_in(rng, 3)) look.faces_left = rng_one_in(rng, 2);
    if (rng_one_in(rng, 9)) look.life = (uint8_t)rng_between(rng, 0, 3);
    if (rng_one_in(rng, 9)) look.stagger = (uint8_t)rng_between(rng, 0, STAGGER_METER_HITS + 1);
    if (rng_one_in(rng, 9)) look.shielded = rng_one_in(rng, 2);
    if (rng_one_in(rng, 9)) look.is_slime = rng_one_in(rng, 2);
    return look;
}

TEST(any_frame_survives_against_any_baseline_and_fits) {
    static const int32_t REACHES[] = {1, 20, 5000, LOOK_MAX_COORDINATE};
    static Frame frames[2];
    Rng rng = {3};
    for (int round = 0; round < 400; round++) {
        int32_t reach = REACHES[round / 100];
        Frame *frame = &frames[round % 2];
        const Frame *baseline = &frames[1 - round % 2];
        frame->present = (BodySet){0};
        for (int32_t body = 0; body < WORLD_MAX_BODIES; body++)
            if (round % 4 > 1 || !rng_one_in(&rng, 5))
                put(frame, body, random_look(&rng, frame_look(baseline, body), reach));
        assert_survives(frame, NULL, 0, NULL);
        assert_survives(frame, baseline, 1, NULL);
        assert_survives(frame, baseline, rng_between(&rng, 2, FRAME_MAX_BASELINE_AGE), NULL);
    }
}

TEST(a_body_that_keeps_its_course_costs_one_bit) {
    static Frame baseline, frame;
    for (int32_t body = 0; body < 256; body++) {
        put(&baseline, body, (Look){.x = 1000, .y = 500, .step_x = 14, .step_y = -10});
        put(&frame, body, (Look){.x = 1028, .y = 492, .step_x = 14, .step_y = -2});
    }
    assert_int_equal(assert_survives(&frame, &baseline, 2, NULL), 256 / 8 + 1);
}

TEST(a_culled_frame_has_its_released_bytes) {
    static Frame baseline, frame = {.tick = 2 * (CULLING_PERIOD + 2)}, read;
    for (int32_t body = 0; body < 4; body++) {
        put(&baseline, body, (Look){.grounded = true});
        put(&frame, body, (Look){.grounded = true});
    }
    /* Body 0 stays near, 1 becomes so, 2 is far and has its turn, and 3 is left out. */
    Coverage before = {baseline.present, {{1}}}, now = {frame.present, {{3}}}, coverage;
    uint8_t bytes[16];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), 2);
    culling_write_outline(&stream, &frame, &now.nearby, &before);
    BodySet sent = culling_sent_bodies(&now, frame.tick, CADENCE);
    FOR_EACH_BODY (body, &sent)
        look_code(&stream, frame.looks[body], body == 0 ? &baseline.looks[0] : NULL, 1, CADENCE);
    assert_golden(bytes, stream_size(&stream), "2d2000100000");

    stream = stream_versioned(stream_reader(bytes, stream_size(&stream)), 2);
    read.tick = frame.tick;
    culling_read(&stream, &read, &coverage, (CulledBaseline){&baseline, &before, 1}, CADENCE);
    assert_false(stream.failed);
    assert_memory_equal(&coverage, &now, sizeof now);
    body_set_remove(&frame.present, 3);
    assert_same_frame(&read, &frame);
}

TEST(exact_bodies_have_their_released_bytes) {
    static World before, sent, received;
    Body *baseline = before.bodies, *bodies = sent.bodies, *read = received.bodies;
    static Upcoming upcoming[WORLD_MAX_BODIES], read_upcoming[WORLD_MAX_BODIES];
    static Frame frame;
    baseline[1] = (Body){PX(100), PX(50), PX(2), PX(-4), .present = true, .cooldown_ticks = 9};
    bodies[1] = (Body){
        PX(104) + 3,     PX(43) + 32,         PX(2) + 96,         PX(-3), .held = {4, BUTTON_JUMP},
        .present = true, .cooldown_ticks = 7, .air_jumps_used = 1};
    bodies[6] = (Body){PX(-7),
                       PX(210),
                       -5,
                       .present = true,
                       .grounded = true,
                       .faces_left = true,
                       .action = ACTION_STAGGER,
                       .action_ticks = 12,
                       .coyote_ticks = 6,
                       .jump_buffer_ticks = 2,
                       .shield_ticks = 40,
                       .corner_ticks = 300,
                       .dashes_taken = 2,
                       .carried_speed = PX(-8),
                       .life = 9};
    upcoming[1] = (Upcoming){3, {{4, BUTTON_JUMP}, {4, BUTTON_JUMP}, {-2, BUTTON_DASH}}};
    BodySet baseline_set = {{1 << 1 | 1 << 2}}, set = {{1 << 1 | 1 << 6}}, read_set;
    FOR_EACH_BODY (body, &set)
        put(&frame, body, look_of(&bodies[body], &(BodyReport){.moved_by = NO_BODY}, NULL));
    Tuning tuning = {.gravity = FIXED_ONE / 2, .max_speed = PX(19)};
    ExactContext context = {
        &frame, {&baseline_set, baseline}, 2, &tuning, .rules_versions_back = RULES_VERSION - 1};

    uint8_t bytes[100];
    Stream stream = stream_writer(bytes, sizeof bytes);
    body_set_code(&stream, &set, &baseline_set);
    FOR_EACH_BODY (body, &set)
        exact_write_body(&stream, &context, body,
                         (ExactSource){&bodies[body], NO_INPUTS, &upcoming[body]});
    assert_golden(bytes, stream_size(&stream), "ef60e6530301c5088784369c914855012e525d11c0");

    stream = stream_reader(bytes, stream_size(&stream));
    exact_read(&stream, &context, &read_set, read, read_upcoming);
    assert_false(stream.failed);
    assert_memory_equal(&read_set, &set, sizeof set);
    FOR_EACH_BODY (body, &set) assert_int_equal(body_hash(&read[body]), body_hash(&bodies[body]));
    assert_memory_equal(&read_upcoming[1], &upcoming[1], sizeof *upcoming);
}

TEST(the_most_surprising_exact_body_fits) {
    static Frame frame;
    static const Body BASELINE = {.vx = PX(128), .vy = PX(128), .carried_speed = PX(128)};
    Body body = {1, 1, .held = {MOVE_FULL, BUTTON_ALL}};
    body.vx = body.vy = body.carried_speed = 1 - PX(128);
    BodyValues largest;
    for (int i = 0; i < BODY_FIELD_COUNT; i++) largest.of[i] = BODY_FIELDS[i].max;
    body_assign_values(&body, &largest);
    Upcoming upcoming = {.count = UPCOMING_MAX_TICKS};
    for (int i = 0; i < UPCOMING_MAX_TICKS; i++) upcoming.inputs[i].move = (int8_t)(i % 2);
    put(&frame, 0, (Look){0});
    Tuning tuning = {.max_speed = PX(128)};
    ExactContext context = {&frame, {&frame.present, &BASELINE}, 2, &tuning, 0};
    uint8_t bytes[EXACT_BODY_MAX_BYTES];
    Stream stream = stream_writer(bytes, sizeof bytes);
    exact_write_body(&stream, &context, 0, (ExactSource){&body, NO_INPUTS, &upcoming});
    assert_false(stream.failed);
    assert_true(stream_size(&stream) > 60);
}

TEST(an_input_packet_has_its_released_bytes_and_its_ticks_cross_the_wrap) {
    InputPacket packet = {5,
                          UINT32_MAX - 1,
                          200,
                          3,
                          3,
                          {true, false, true},
                          {{{0, 0}, {4, BUTTON_JUMP}, {4, BUTTON_JUMP}}, {{0}}, {{-4, 0}}},
                          9,
                          2,
                          true,
                          {-1, 3, 56, 1}};
    uint8_t bytes[INPUTS_MAX_BYTES];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), 1);
    input_packet_code(&stream, &packet, 0);
    assert_golden(bytes, stream_size(&stream), "01bfffd9000061581300a000");

    static InputPacket read;
    stream = stream_versioned(stream_reader(bytes, stream_size(&stream)), 1);
    input_packet_code(&stream, &read, 1);
    assert_false(stream.failed);
    assert_int_equal(read.snapshot_tick, UINT32_MAX - 1);
    assert_int_equal(read.newest_tick, 3);
    assert_memory_equal(read.inputs, packet.inputs, sizeof read.inputs);

    stream = stream_versioned(stream_writer(bytes, sizeof bytes), 2);
    input_packet_code(&stream, &packet, 0);
    assert_golden(bytes, stream_size(&stream), "01bfffd9000061581300a012fe0a257800");
    stream = stream_versioned(stream_reader(bytes, stream_size(&stream)), 2);
    input_packet_code(&stream, &read, 1);
    assert_int_equal(read.sequence, 9);
    assert_int_equal(read.snapshot_waited, 2);
    assert_true(read.lacks_baseline);
    assert_memory_equal(&read.in_view, &packet.in_view, sizeof read.in_view);
}

TEST(the_busiest_input_packet_fits) {
    InputPacket packet = {.count = INPUTS_MAX_TICKS};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        packet.has_seat[seat] = true;
        for (int i = 0; i < INPUTS_MAX_TICKS; i++) packet.inputs[seat][i].move = i % 2 ? 1 : -1;
    }
    uint8_t bytes[INPUTS_MAX_BYTES];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), PROTOCOL_MAX);
    packet.snapshot_waited = MAX_WAITED_TICKS;
    packet.in_view = (Area){-AREA_MAX_SIDE, -AREA_MAX_SIDE, AREA_MAX_SIDE, AREA_MAX_SIDE};
    input_packet_code(&stream, &packet, 0);
    assert_false(stream.failed);
}

TEST(a_snapshot_header_has_its_released_bytes) {
    SnapshotHeader header = {0x12345, 3, true, 2, 0x12343, 7, true, 0, 5, 1, false}, read = {0};
    uint8_t bytes[16];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), 1);
    snapshot_header_code(&stream, &header, 0);
    assert_golden(bytes, stream_size(&stream), "0223455af078");
    stream = stream_versioned(stream_reader(bytes, stream_size(&stream)), 1);
    snapshot_header_code(&stream, &read, 0x12000);
    assert_int_equal(read.tick, 0x12345);
    assert_int_equal(read.newest_input, 0x12343);

    header.is_culled = true;
    stream = stream_versioned(stream_writer(bytes, sizeof bytes), 2);
    snapshot_header_code(&stream, &header, 0);
    assert_golden(bytes, stream_size(&stream), "0223455af0775c");
    stream = stream_versioned(stream_reader(bytes, stream_size(&stream)), 2);
    snapshot_header_code(&stream, &read, 0x12000);
    assert_int_equal(read.input_waited, 5);
    assert_int_equal(read.inputs_lost, 1);
    assert_true(read.is_culled);
}

TEST(parts_come_together_in_any_order_among_other_snapshots) {
    static PartCollector collector;
    uint8_t whole[25], part[20];
    for (size_t i = 0; i < sizeof whole; i++) whole[i] = (uint8_t)i;
    SnapshotSplit snapshot = {0x10102, whole, sizeof whole, 17}, rival = {0x10104, whole, 20, 17};
    assert_int_equal(parts_count(&snapshot), 3);
    assert_golden(part, parts_write(&snapshot, 1, part), "03 0102 0019 03 01 08090a0b0c0d0e0f");

    Stream read;
    static const int32_t ORDER[] = {2, 0, 2, 1};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(parts_collect(&collector, part, parts_write(&rival, 0, part), &read),
                         PART_KEPT);
        size_t size = parts_write(&snapshot, ORDER[i], part);
        assert_true(size <= snapshot.max_payload);
        assert_int_equal(parts_collect(&collector, part, size - 1, &read), PART_MALFORMED);
        assert_int_equal(parts_collect(&collector, part, size, &read),
                         i < 3 ? PART_KEPT : PART_COMPLETES);
    }
    assert_int_equal(read.size_bits, sizeof whole * 8);
    assert_memory_equal(read.in, whole, sizeof whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_have_their_released_bytes),
        cmocka_unit_test(a_hit_reaches_protocol_2_and_changes_no_byte_of_protocol_1),
        cmocka_unit_test(any_frame_survives_against_any_baseline_and_fits),
        cmocka_unit_test(a_body_that_keeps_its_course_costs_one_bit),
        cmocka_unit_test(a_culled_frame_has_its_released_bytes),
        cmocka_unit_test(exact_bodies_have_their_released_bytes),
        cmocka_unit_test(the_most_surprising_exact_body_fits),
        cmocka_unit_test(an_input_packet_has_its_released_bytes_and_its_ticks_cross_the_wrap),
        cmocka_unit_test(the_busiest_input_packet_fits),
        cmocka_unit_test(a_snapshot_header_has_its_released_bytes),
        cmocka_unit_test(parts_come_together_in_any_order_among_other_snapshots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
