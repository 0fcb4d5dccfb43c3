/* In a crowd, news of what is out of sight waits a few frames, and nothing else does. */
#include "host/news.h"
#include "host/state.h"
#include "netcode/rig.h"
#include "support/check.h"

#define FRAME_LENGTH (SECOND / 30)

static Rig *colosseum_with(int32_t bots) {
    RigConfig config = rig_default_config();
    config.maps[0] = "colosseum";
    config.host.max_players = MATCH_SLOTS;
    config.host.bots = bots;
    Rig *rig = rig_create(&config);
    GuestConfig guest = guest_default_config();
    rig_join(rig, &guest);
    return rig;
}

/* The most frames in a row after which the one client still had a message waiting. */
static int32_t longest_wait(Rig *rig) {
    int32_t longest = 0, frames = 0;
    uint64_t ring_outs = host_stats(rig->host).ring_outs;
    while (host_stats(rig->host).ring_outs < ring_outs + 20) {
        rig_run(rig, FRAME_LENGTH);
        frames = rig->host->connections.first->outbox_size > 0 ? frames + 1 : 0;
        longest = int_max(longest, frames);
    }
    return longest;
}

TEST(news_waits_only_in_a_crowd_and_only_for_its_turn) {
    Rig *rig = colosseum_with(4 * NEWS_CROWD);
    assert_between(longest_wait(rig), 2, NEWS_PERIOD);
    rig_destroy(rig);
    rig = colosseum_with(NEWS_CROWD - 1);
    assert_int_equal(longest_wait(rig), 0);
    rig_destroy(rig);
}

TEST(chat_does_not_wait) {
    Rig *rig = colosseum_with(2 * NEWS_CROWD);
    GuestConfig config = guest_default_config();
    const Guest *speaker = rig_join(rig, &config), *guest = &rig->guests[0];
    for (int32_t line = 1; line <= NEWS_PERIOD; line++) {
        rig_run(rig, 2 * SECOND);
        int32_t heard = guest->cue_counts[CUE_CHAT];
        client_say(speaker->client, 0, "Now");
        rig_run(rig, 3 * FRAME_LENGTH);
        assert_int_equal(guest->cue_counts[CUE_CHAT], heard + 1);
    }
    rig_destroy(rig);
}

TEST(a_ring_out_is_in_sight_nearby_for_its_maker_and_from_off_the_stage) {
    Rig *rig = colosseum_with(0);
    rig_run(rig, SECOND);
    const LiveMatch *live = &rig->host->live;
    int32_t own = guest_slot(&rig->guests[0]);
    int32_t slots[MAX_SEATS] = {own, NO_SLOT, NO_SLOT, NO_SLOT};
    const Body *body = &rig_world(rig)->bodies[own];
    RingOut ring_out = {.by_slot = NO_SLOT, .x = body->x + PX(300), .y = body->y};
    assert_true(news_is_in_sight(&ring_out, live, slots));
    ring_out.x += PX(1000);
    assert_false(news_is_in_sight(&ring_out, live, slots));
    ring_out.by_slot = own;
    assert_true(news_is_in_sight(&ring_out, live, slots));
    slots[0] = own + 1;
    assert_true(news_is_in_sight(&ring_out, live, slots));
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(news_waits_only_in_a_crowd_and_only_for_its_turn),
        cmocka_unit_test(chat_does_not_wait),
        cmocka_unit_test(a_ring_out_is_in_sight_nearby_for_its_maker_and_from_off_the_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
