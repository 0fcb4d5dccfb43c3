/* Checks that every row of BODY_TABLE is hashed and sent. */
#include "sim/body_fields.h"
#include "support/check.h"
#include "wire/exact.h"

typedef struct {
    const char *name;
    size_t offset, size;
} Member;

#define CORE_MEMBER(type, name) {#name, offsetof(Body, name), sizeof(type)},
#define FIELD_MEMBER(type, name, ...) CORE_MEMBER(type, name)
static const Member MEMBERS[] = {BODY_TABLE(CORE_MEMBER, FIELD_MEMBER)};
enum { MEMBER_COUNT = sizeof MEMBERS / sizeof *MEMBERS };

static const Body AT_REST = {.present = true};

typedef struct {
    uint8_t bytes[EXACT_BODY_MAX_BYTES];
    Body received;
} Sending;

static Sending send_body(const Body *body, const Body *baseline, uint32_t protocol,
                         int32_t rules_version) {
    static const Input PLAYED[EXACT_MAX_RECKONED_TICKS];
    static Frame frame;
    body_set_add(&frame.present, 0);
    frame.looks[0] = look_of(body, &(BodyReport){.moved_by = NO_BODY}, NULL);
    Tuning tuning = tuning_default();
    ExactContext context = {
        &frame, {&frame.present, baseline}, 3, &tuning, RULES_VERSION - rules_version};
    Sending sending = {0};
    Stream stream = stream_versioned(stream_writer(sending.bytes, sizeof sending.bytes), protocol);
    body_set_code(&stream, &frame.present, &frame.present);
    exact_write_body(&stream, &context, 0, (ExactSource){body, PLAYED, &(Upcoming){0}});
    assert_false(stream.failed);
    stream = stream_versioned(stream_reader(sending.bytes, stream_size(&stream)), protocol);
    exact_read(&stream, &context, &(BodySet){0}, &sending.received, &(Upcoming){0});
    assert_false(stream.failed);
    return sending;
}

static void expect_arrival(const Body *body, const Body *baseline) {
    for (uint32_t protocol = 1; protocol <= 2; protocol++) {
        Body received = send_body(body, baseline, protocol, RULES_VERSION).received;
        for (const Member *member = MEMBERS; member < MEMBERS + MEMBER_COUNT; member++)
            if (memcmp((const char *)body + member->offset,
                       (const char *)&received + member->offset, member->size) != 0)
                fail_msg("%s does not arrive in protocol %u", member->name, (unsigned)protocol);
    }
}

static Body with_field(int field, int32_t value) {
    Body body = AT_REST;
    BodyValues values = body_values(&body);
    values.of[field] = value;
    body_assign_values(&body, &values);
    return body;
}

TEST(every_byte_of_every_member_changes_the_hash) {
    for (const Member *member = MEMBERS; member < MEMBERS + MEMBER_COUNT; member++) {
        for (size_t at = member->offset; at < member->offset + member->size; at++) {
            Body body = AT_REST;
            ((uint8_t *)&body)[at] ^= 1;
            if (body_hash(&body) == body_hash(&AT_REST)) fail_msg("%s is not hashed", member->name);
        }
    }
}

TEST(every_field_arrives_at_both_ends_of_its_range_from_either_end) {
    for (int field = 0; field < BODY_FIELD_COUNT; field++) {
        Body ends[] = {with_field(field, BODY_FIELDS[field].min),
                       with_field(field, BODY_FIELDS[field].max)};
        for (int pair = 0; pair < 4; pair++) expect_arrival(&ends[pair / 2], &ends[pair % 2]);
    }
}

TEST(in_protocol_1_a_field_changes_the_bytes_of_its_own_rules_version_and_of_none_before) {
    for (int32_t version = 1; version <= RULES_VERSION; version++) {
        Sending plain = send_body(&AT_REST, &AT_REST, 1, version);
        for (int field = 0; field < BODY_FIELD_COUNT; field++) {
            Body body = with_field(field, BODY_FIELDS[field].max);
            Sending changed = send_body(&body, &AT_REST, 1, version);
            assert_int_equal(memcmp(changed.bytes, plain.bytes, sizeof plain.bytes) != 0,
                             BODY_FIELDS[field].rules_version <= version);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_byte_of_every_member_changes_the_hash),
        cmocka_unit_test(every_field_arrives_at_both_ends_of_its_range_from_either_end),
        cmocka_unit_test(
            in_protocol_1_a_field_changes_the_bytes_of_its_own_rules_version_and_of_none_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
