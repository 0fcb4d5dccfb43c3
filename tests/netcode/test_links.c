/* What play costs a link, how its loss is counted, and what becomes of chat when it dies. */
#include "netcode/rig.h"
#include "support/check.h"

#include <stdio.h>

typedef struct {
    int32_t count;
    char text[256];
} Heard;

static void note_chat(void *context, const HostEvent *event) {
    Heard *heard = context;
    if (event->kind != HOST_CHAT) return;
    heard->count++;
    size_t used = strlen(heard->text);
    snprintf(heard->text + used, sizeof heard->text - used, "%s;", event->text);
}

static Rig *listening(Heard *heard) {
    RigConfig config = rig_default_config();
    config.hooks.context = heard;
    config.hooks.on_event = note_chat;
    return rig_create(&config);
}

static Guest *join(Rig *rig) {
    GuestConfig config = guest_default_config();
    config.kind = GUEST_FIGHTS;
    config.link = link_of(60, 0, 0);
    return rig_join(rig, &config);
}

TEST(chat_from_around_an_outage_is_shown_once_and_in_order) {
    Heard heard = {0};
    Rig *rig = listening(&heard);
    Guest *guest = join(rig);
    simulated_set_faults(guest->link, link_of(60, 0, 0), (LinkFaults){.down = true});
    client_say(guest->client, 0, "heard but not confirmed");
    rig_run(rig, SECOND);
    assert_int_equal(heard.count, 1);
    guest_set_link(guest, (LinkFaults){.down = true});
    client_say(guest->client, 0, "lost");
    require(rig_run_until(rig, guest, CLIENT_RECONNECTING, 4 * SECOND));
    client_say(guest->client, 0, "typed meanwhile");
    guest_set_link(guest, link_of(60, 0, 0));
    require(rig_run_until(rig, guest, CLIENT_PLAYING, 10 * SECOND));
    for (int i = 0; i < 10; i++) {
        rig_run(rig, 2 * SECOND);
        client_say(guest->client, 0, "+");
    }
    rig_run(rig, SECOND);
    assert_string_equal(heard.text,
                        "heard but not confirmed;lost;typed meanwhile;+;+;+;+;+;+;+;+;+;+;");
    rig_destroy(rig);
}

/* A page that is reloaded keeps its token, but not the count of its lines. */
TEST(a_new_client_with_an_old_token_is_heard) {
    Heard heard = {0};
    Rig *rig = listening(&heard);
    GuestConfig config = guest_default_config();
    memset(config.client.token, 7, TOKEN_SIZE);
    for (int visit = 0; visit < 3; visit++) {
        Guest *guest = rig_join(rig, &config);
        client_say(guest->client, 0, "hello");
        rig_run(rig, SECOND);
        guest_set_link(guest, (LinkFaults){.down = true});
        guest_remove(guest);
        rig_run(rig, SECOND);
    }
    assert_string_equal(heard.text, "hello;hello;hello;");
    rig_destroy(rig);
}

TEST(chat_that_cannot_be_delivered_is_shown_as_unsent) {
    Heard heard = {0};
    Rig *rig = listening(&heard);
    Guest *guest = join(rig);
    guest_set_link(guest, (LinkFaults){.down = true});
    for (int i = 0; i < 8; i++) client_say(guest->client, 0, "anybody?");
    client_say(guest->client, 0, "one too many");
    rig_run(rig, SECOND);
    assert_string_equal(guest->last_chat, "Not sent: one too many");
    require(rig_run_until(rig, guest, CLIENT_CLOSED, 60 * SECOND));
    assert_string_equal(guest->last_chat, "Perhaps not sent: anybody?");
    assert_int_equal(guest->cue_counts[CUE_CHAT], 9);
    rig_destroy(rig);
}

static void stall_now_and_then(Rig *rig) {
    if (rng_between(&rig->rng, 0, 9) == 0) rig->host_frozen_until = rig->now + 120 * MILLISECOND;
}

TEST(frames_that_a_busy_server_skips_are_not_counted_as_lost) {
    RigConfig config = rig_default_config();
    Rig *rig = rig_create(&config);
    Guest *guest = join(rig);
    rig->after_host_update = stall_now_and_then;
    Figures figures = rig_measure(rig, 20 * SECOND);
    assert_between(figures.snapshots_per_s, 10, 26);
    assert_between(figures.snapshot_loss_percent, 0, 0);
    guest_set_link(guest, link_of(60, 0, 10));
    assert_between(rig_measure(rig, 40 * SECOND).snapshot_loss_percent, 7, 17);
    rig_destroy(rig);
}

/* Whole snapshots would take far more, so this fails if they stop being deltas. */
TEST(a_fight_of_sixteen_keeps_to_its_budget_of_bytes) {
    RigConfig config = rig_default_config();
    config.maps[0] = "colosseum";
    config.encrypted = true;
    config.host.bots = 16;
    Rig *rig = rig_create(&config);
    join(rig);
    join(rig);
    Figures figures = rig_measure(rig, 20 * SECOND);
    print_message("%.0f bytes a second down, %.0f up\n", figures.down_bytes_per_client_s,
                  figures.up_bytes_per_client_s);
    assert_between(figures.down_bytes_per_client_s, 1000, 2500);
    assert_between(figures.up_bytes_per_client_s, 250, 1000);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chat_from_around_an_outage_is_shown_once_and_in_order),
        cmocka_unit_test(a_new_client_with_an_old_token_is_heard),
        cmocka_unit_test(chat_that_cannot_be_delivered_is_shown_as_unsent),
        cmocka_unit_test(frames_that_a_busy_server_skips_are_not_counted_as_lost),
        cmocka_unit_test(a_fight_of_sixteen_keeps_to_its_budget_of_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
