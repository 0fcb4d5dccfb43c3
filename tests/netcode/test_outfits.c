/* Outfits, emotes and "same again", from a client through the host to the others. */
#include "base/scratch.h"
#include "netcode/by_hand.h"
#include "netcode/playback.h"
#include "netcode/recording.h"
#include "netcode/stages.h"
#include "support/check.h"

static Guest *join(Rig *rig) {
    GuestConfig config = guest_default_config();
    Guest *guest = rig_join(rig, &config);
    require(guest->scene);
    return guest;
}

static RigConfig in_the_corridor(void) {
    RigConfig config = rig_default_config();
    config.maps[0] = CORRIDOR;
    return config;
}

TEST(the_last_of_many_wishes_is_seen_by_all_and_outlasts_the_server) {
    RigConfig config = in_the_corridor();
    Rig *rig = rig_create(&config);
    Guest *dandy = join(rig), *other = join(rig);
    for (int32_t i = 0; i <= 200; i++) {
        client_wish_outfit(dandy->client, 0, (Outfit){1 + i % 7, 1 + i % 11, 0});
        rig_run(rig, 10 * MILLISECOND);
    }
    rig_run(rig, SECOND);
    Outfit last = {1 + 200 % 7, 1 + 200 % 11, 0};
    assert_memory_equal(&other->scene->board->players[guest_slot(dandy)].outfit, &last,
                        sizeof last);
    rig_restart_host(rig);
    rig_run(rig, 15 * SECOND);
    assert_memory_equal(&rig_board(rig)->players[guest_slot(dandy)].outfit, &last, sizeof last);
    rig_destroy(rig);
}

TEST(emotes_are_paced_and_muted) {
    RigConfig config = in_the_corridor();
    Rig *rig = rig_create(&config);
    Guest *listener = join(rig), *speaker = join(rig);
    ByHand hand = by_hand_join(rig, "Rude");
    for (int i = 0; i < 20; i++) by_hand_send(&hand, &(Message){.type = MESSAGE_EMOTE});
    by_hand_send(&hand, &(Message){.type = MESSAGE_EMOTE, .seat = 3});
    by_hand_idle(&hand, SECOND / 5);
    assert_int_equal(listener->cue_counts[CUE_EMOTE], 3);

    for (int i = 0; i < 500; i++) client_emote(speaker->client, 0, EMOTE_LAUGH);
    rig_run(rig, SECOND);
    assert_int_equal(listener->cue_counts[CUE_EMOTE], 4);
    HostPlayer player;
    require(host_player(rig->host, guest_slot(speaker), &player));
    host_mute_person(rig->host, &player.person, NEVER, rig->now);
    client_emote(speaker->client, 0, EMOTE_LAUGH);
    rig_run(rig, SECOND / 5);
    assert_int_equal(listener->cue_counts[CUE_EMOTE], 4);
    assert_contains(speaker->last_chat, "muted");
    by_hand_close(&hand);
    rig_destroy(rig);
}

TEST(a_replay_holds_outfits_and_emotes) {
    RigConfig config = in_the_corridor();
    Error error;
    Recorder *recorder = recorder_create(*state, UINT32_MAX, &error);
    config.hooks.replays = recorder_sink(recorder);
    config.host.bots = 2;
    Rig *rig = rig_create(&config);
    Guest *guest = join(rig);
    int32_t slot = guest_slot(guest), emotes = 0;
    client_wish_outfit(guest->client, 0, (Outfit){7, 11, 0});
    rig_run(rig, SECOND);
    client_emote(guest->client, 0, EMOTE_CRY);
    rig_run(rig, 12 * SECOND);
    rig_destroy(rig);
    recorder_destroy(recorder);

    Playback *playback = open_recording(recordings_in(*state).last_path, &error);
    require(playback);
    while (playback_position(playback) < playback_duration(playback)) {
        playback_advance(playback, SECOND / 30);
        for (Cue cue; playback_next_cue(playback, &cue);)
            emotes += cue.kind == CUE_EMOTE && cue.body == slot && cue.other == EMOTE_CRY;
    }
    assert_int_equal(emotes, 1);
    assert_int_equal(playback_scene(playback)->board->players[slot].outfit.hat, 11);
    playback_close(playback);
}

TEST(same_again_keeps_the_map_and_the_rotation_then_goes_on) {
    RigConfig config = in_the_corridor();
    config.maps[1] = PLAYGROUND;
    config.maps[2] = "ring";
    config.host.rules.time_limit_s = config.host.rules.result_s = 2;
    Rig *rig = rig_create(&config);
    Guest *guest = join(rig);
    join(rig);
    const MatchStatus *status = &guest->scene->board->status;
    for (int match = 0; match < 2; match++) {
        while (status->phase != PHASE_RESULT) rig_run(rig, SECOND / 10);
        assert_int_equal(status->ballot_size, 3);
        assert_string_equal(status->ballot[2], BALLOT_SAME_AGAIN);
        if (match == 0) client_vote(guest->client, 0, 2);
        rig_run(rig, 3 * SECOND);
        assert_int_not_equal(status->phase, PHASE_RESULT);
        assert_string_equal(guest->scene->stage->name, match == 0 ? "Corridor" : "Playground");
    }
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_of_many_wishes_is_seen_by_all_and_outlasts_the_server),
        cmocka_unit_test(emotes_are_paced_and_muted),
        SCRATCH_TEST(a_replay_holds_outfits_and_emotes),
        cmocka_unit_test(same_again_keeps_the_map_and_the_rotation_then_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
