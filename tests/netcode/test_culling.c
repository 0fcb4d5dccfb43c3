/* Bodies far off a player's screen come less often, and nobody who could see that is affected. */
#include "host/interest.h"
#include "netcode/audit.h"
#include "netcode/state.h"
#include "support/check.h"

#include <math.h>

enum { BOTS = 80 };

/* A body can fall this far between two of its turns, and one more if a snapshot is lost. */
static const float MOST_STALE_PX = 2 * CULLING_PERIOD * 2 * 16;

static Rig *crowded_rig(void) {
    RigConfig config = rig_default_config();
    config.maps[0] = "colosseum";
    config.host.max_players = MATCH_SLOTS;
    config.host.bots = BOTS;
    Rig *rig = rig_create(&config);
    audit_attach(rig);
    return rig;
}

static GuestConfig wanderer(void) {
    GuestConfig config = guest_default_config();
    config.kind = GUEST_WANDERS;
    config.link = link_of(100, 10, 5);
    config.watcher = audit_frame;
    return config;
}

static bool is_culled(const Guest *guest) {
    return guest->client->receiver.newest_header.is_culled;
}

static bool is_on_screen(Viewport view, const Look *look) {
    float x = (float)look->x * LOOK_UNIT / FIXED_ONE, y = (float)look->y * LOOK_UNIT / FIXED_ONE;
    return x >= view.x && x <= view.x + view.width && y >= view.y && y <= view.y + view.height;
}

TEST(culling_saves_bytes_and_leaves_the_screen_whole) {
    Rig *rig = crowded_rig();
    GuestConfig config = wanderer();
    const Guest *player = rig_join(rig, &config);
    config.client.spectate = true;
    const Guest *spectator = rig_join(rig, &config);
    rig_run(rig, 3 * SECOND);
    rig_measure(rig, 0);

    int32_t culled = 0, on_screen = 0, held = 0;
    for (int sample = 0; sample < 200; sample++) {
        rig_run(rig, SECOND / 20);
        assert_false(is_culled(spectator));
        culled += is_culled(player);
        const Snapshot *mine = snapshots_newest(&player->client->receiver.snapshots);
        const Snapshot *whole = snapshots_newest(&spectator->client->receiver.snapshots);
        if (mine->frame.tick != whole->frame.tick) continue;
        FOR_EACH_BODY (body, &whole->frame.present) {
            const Look *real = &whole->frame.looks[body], *seen = frame_look(&mine->frame, body);
            bool is_near = body_set_has(&mine->coverage.nearby, body);
            if (is_on_screen(behaviour_viewport(player->scene), real)) {
                on_screen++;
                assert_true(is_near);
            } else if (!is_near && seen && seen->life == real->life) {
                held++;
                assert_between(fabsf((float)(seen->x - real->x)) / 2, 0, MOST_STALE_PX);
            }
        }
    }
    assert_true(culled > 150 && on_screen > 100 && held > 1000);
    assert_true(client_stats(player->client)->bytes_down <
                client_stats(spectator->client)->bytes_down * 3 / 4);
    assert_true(audit_detach(rig) > 0);
    rig_destroy(rig);
}

/* A row of bodies in view, of which half are exact, and `far_count` more out of it. */
static bool culls(int32_t far_count) {
    enum { IN_VIEW = 40 };
    static Frame frame;
    static InterestIndex index;
    Tuning tuning = tuning_default();
    frame = (Frame){0};
    BodySet nearby = {0};
    for (int32_t body = 0; body < IN_VIEW + far_count; body++) {
        body_set_add(&frame.present, body);
        frame.looks[body].x = body < IN_VIEW ? body : 10000;
        if (body < IN_VIEW / 2) body_set_add(&nearby, body);
    }
    interest_index_update(&index, &frame, &tuning);
    interest_add_in_view(&nearby, &index,
                         &(ViewQuery){.area = {0, 0, 20, 20}, .before = &frame.present});
    return !body_set_equal(&nearby, &frame.present);
}

TEST(a_few_far_bodies_are_not_worth_culling) {
    assert_false(culls(23));
    assert_true(culls(24));
}

static void begin_nothing(void *context, const char *name) {
    (void)context;
    (void)name;
}

static void write_nothing(void *context, const uint8_t *bytes, size_t size) {
    (void)context;
    (void)bytes;
    (void)size;
}

static void end_nothing(void *context) {
    (void)context;
}

TEST(a_client_that_records_gets_every_body_in_every_frame) {
    Rig *rig = crowded_rig();
    GuestConfig config = wanderer();
    config.client.replays =
        (ReplaySink){.begin = begin_nothing, .write = write_nothing, .end = end_nothing};
    const Guest *recorder = rig_join(rig, &config);
    for (int sample = 0; sample < 50; sample++) {
        rig_run(rig, SECOND / 10);
        assert_false(is_culled(recorder));
    }
    assert_true(audit_detach(rig) > 0);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_saves_bytes_and_leaves_the_screen_whole),
        cmocka_unit_test(a_few_far_bodies_are_not_worth_culling),
        cmocka_unit_test(a_client_that_records_gets_every_body_in_every_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
