#include "audio/sounds.h"
#include "listening.h"
#include "platform/sdl/limiter.h"

enum { LONGEST = 2 * SAMPLE_RATE, TENTH = SAMPLE_RATE / 10, EDGE = 8 };

static StereoSample samples[LONGEST];

static void render_patch(const Patch *patch, float pitch) {
    static float mono[LONGEST];
    synth_render(patch, pitch, mono);
    for (size_t i = 0; i < synth_length(patch); i++) samples[i] = (StereoSample){mono[i], mono[i]};
}

static size_t render(Sound sound, float pitch) {
    size_t length = synth_length(sound_patch(sound));
    require(length > SAMPLE_RATE / 50 && length <= LONGEST);
    render_patch(sound_patch(sound), pitch);
    return length;
}

static void fill_with_tone(size_t from, size_t to, float level) {
    for (size_t i = from; i < to; i++) {
        float value = level * sinf((float)(i % 480) * 6.2831853F / 480);
        samples[i] = (StereoSample){value, -value};
    }
}

static int32_t crossings(size_t from, size_t to) {
    int32_t count = 0;
    for (size_t i = from + 1; i < to; i++)
        count += (samples[i - 1].left < 0) != (samples[i].left < 0);
    return count;
}

TEST(every_sound_is_audible_and_starts_and_ends_without_a_click) {
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        size_t length = render(sound, 1.06F);
        Measure whole = measure_of(samples, length);
        assert_between(whole.peak, 0.1, LIMITER_CEILING);
        assert_between(sqrt(whole.left / (double)length), 0.02, 0.25);
        assert_between(measure_of(samples, EDGE).peak, 0, 0.005);
        assert_between(measure_of(samples + length - EDGE, EDGE).peak, 0, 0.001);
    }
}

TEST(a_note_has_its_pitch) {
    Patch patch = {1, {{.timbre = TIMBRE_PURE, .length_s = 1, .level = 1, .hz = 440}}};
    render_patch(&patch, 1.5F);
    assert_between(crossings(0, SAMPLE_RATE), 2 * 659, 2 * 661);
}

TEST(a_jump_rises_and_a_ring_out_falls) {
    size_t length = render(SOUND_JUMP, 1);
    assert_true(crossings(length / 2, length) > crossings(0, length / 2));
    length = render(SOUND_RING_OUT, 1);
    assert_true(crossings(length * 3 / 4, length) < crossings(length / 2, length * 3 / 4));
}

TEST(the_limiter_only_delays_what_is_quiet) {
    Limiter limiter = {.headroom = 1, .volume = 1};
    fill_with_tone(0, TENTH, 0.5F);
    StereoSample sent = samples[1000];
    limiter_run(&limiter, samples, TENTH, 1);
    assert_true(samples[1000 + LIMITER_DELAY].left == sent.left && sent.left != 0);
}

TEST(the_limiter_turns_a_blast_down_smoothly_and_recovers) {
    Limiter limiter = {.headroom = 1, .volume = 1};
    fill_with_tone(0, LONGEST, 0.5F);
    fill_with_tone(TENTH, (size_t)2 * TENTH, 8);
    limiter_run(&limiter, samples, LONGEST, 1);
    Measure whole = measure_of(samples, LONGEST);
    assert_between(whole.peak, 0.85, LIMITER_CEILING + 1e-4);
    assert_between(whole.steepest, 0, 0.05);
    /* A tone cut flat at the ceiling would have nearly twice the power. */
    assert_between(measure_of(samples + TENTH + LIMITER_DELAY, TENTH).left / TENTH, 0.35, 0.45);
    assert_between(measure_of(samples + LONGEST - TENTH, TENTH).peak, 0.499, 0.501);
}

TEST(no_spike_passes_the_limiter_whatever_the_buffer_size) {
    Rng rng = {7};
    Limiter limiter = {.headroom = 1, .volume = 1};
    for (size_t i = 0; i < LONGEST; i++) {
        float spike = rng_one_in(&rng, 3000) ? (float)rng_between(&rng, -30, 30) : 0.1F;
        samples[i] = i % 2 ? (StereoSample){spike, 0} : (StereoSample){0, spike};
    }
    for (int32_t at = 0, count; at < LONGEST; at += count) {
        count = int_min(rng_between(&rng, 1, 700), LONGEST - at);
        limiter_run(&limiter, samples + at, (size_t)count, 1);
    }
    assert_between(measure_of(samples, LONGEST).peak, 0.5, LIMITER_CEILING + 1e-4);
}

TEST(muting_fades_instead_of_clicking) {
    Limiter limiter = {.headroom = 1, .volume = 1};
    for (size_t i = 0; i < SAMPLE_RATE; i++) samples[i] = (StereoSample){0.5F, 0.5F};
    limiter_run(&limiter, samples, TENTH, 1);
    limiter_run(&limiter, samples + TENTH, SAMPLE_RATE - TENTH, 0);
    assert_between(measure_of(samples + TENTH / 2, TENTH).steepest, 1e-6, 0.001);
    assert_between(measure_of(samples + SAMPLE_RATE / 2, TENTH).peak, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sound_is_audible_and_starts_and_ends_without_a_click),
        cmocka_unit_test(a_note_has_its_pitch),
        cmocka_unit_test(a_jump_rises_and_a_ring_out_falls),
        cmocka_unit_test(the_limiter_only_delays_what_is_quiet),
        cmocka_unit_test(the_limiter_turns_a_blast_down_smoothly_and_recovers),
        cmocka_unit_test(no_spike_passes_the_limiter_whatever_the_buffer_size),
        cmocka_unit_test(muting_fades_instead_of_clicking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
