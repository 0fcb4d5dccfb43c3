#include "audio/music.h"
#include "listening.h"

#include <stdlib.h>

enum { WINDOW = SAMPLE_RATE / 480 };

static size_t song_length(SongId song) {
    return (size_t)SONG_STEPS * 15 * SAMPLE_RATE / (size_t)SONGS[song].beats_per_minute;
}

static StereoSample *render(Music *music, SongId song, size_t count) {
    StereoSample *samples = calloc(count, sizeof *samples);
    require(samples);
    music_render(music, song, samples, count);
    return samples;
}

/* The beat at which rises in loudness repeat most, between 95 and 185 a minute. */
static double tempo_of(const StereoSample *samples) {
    enum { WINDOWS = 4000, PER_MINUTE = 60 * SAMPLE_RATE / WINDOW };
    static double rises[WINDOWS];
    double held = 0, best = 0;
    for (size_t i = 0; i < WINDOWS; i++) {
        double peak = measure_of(samples + i * WINDOW, WINDOW).peak;
        rises[i] = fmax(peak - held, 0);
        held = fmax(peak, 0.98 * held);
    }
    int32_t best_lag = 1;
    for (int32_t lag = PER_MINUTE / 185; lag <= PER_MINUTE / 95; lag++) {
        double sum = 0;
        for (int32_t beats = 1; beats <= 4; beats *= 2)
            for (int32_t i = beats * lag; i < WINDOWS; i++)
                sum += rises[i] * rises[i - beats * lag];
        if (sum > best) best_lag = lag;
        best = fmax(best, sum);
    }
    return (double)PER_MINUTE / best_lag;
}

TEST(every_pattern_fits_its_song_and_the_instruments) {
    for (const Song *song = SONGS; song < SONGS + SONG_COUNT; song++) {
        assert_int_equal(strlen(song->chords), BARS_PER_SECTION);
        assert_int_equal(15 * SAMPLE_RATE % song->beats_per_minute, 0);
        for (const Part *part = song->parts; part < song->parts + SONG_MAX_PARTS; part++) {
            if (!part->pattern) continue;
            assert_int_equal(strlen(part->sections), SECTIONS);
            assert_int_equal(SONG_STEPS / SECTIONS % strlen(part->pattern), 0);
            assert_int_equal(strspn(part->pattern, ".x12345678cdefgabCDEFGAB"),
                             strlen(part->pattern));
            for (int32_t step = 0; step < SONG_STEPS; step++)
                assert_between(song_note(song, part, step), NO_NOTE, SONG_NOTES - 1);
        }
    }
}

TEST(the_a_above_middle_c_is_at_440_hertz) {
    static float samples[2 * SAMPLE_RATE];
    const Part part = {.octave = 2, .sections = "x", .pattern = "a"};
    instrument_render(INSTRUMENT_PAD, song_note(SONGS, &part, 0), samples);
    int32_t rises = 0;
    for (size_t i = 1; i < SAMPLE_RATE; i++) rises += samples[i - 1] < 0 && samples[i] >= 0;
    assert_between(rises, 439, 441);
}

TEST(each_song_keeps_its_tempo_stays_under_the_effects_and_loops_without_a_click) {
    for (SongId song = 0; song < SONG_COUNT; song++) {
        Music music = {0};
        size_t length = song_length(song);
        StereoSample *samples = render(&music, song, length + SAMPLE_RATE);
        Measure whole = measure_of(samples, length);
        double loudness = sqrt(whole.left / (double)length), tempo = tempo_of(samples);
        print_message("song %d: %.1f beats a minute, peak %.2f, RMS %.3f, steepest step %.3f\n",
                      (int)song, tempo, whole.peak, loudness, whole.steepest);
        assert_between(tempo / SONGS[song].beats_per_minute, 0.99, 1.01);
        assert_between(whole.peak, 0.15, 0.45);
        assert_between(loudness, 0.025, 0.08);
        assert_between(whole.left / whole.right, 0.8, 1.25);
        assert_between(whole.steepest, 0, 0.05);
        assert_between(music.steps[song], 1, STEPS_PER_BAR); /* it has begun again */
        assert_between(measure_of(samples + length - 4, 8).steepest, 0, 0.005);
        free(samples);
        music_free(&music);
    }
}

TEST(songs_change_and_stop_without_a_click_whatever_the_buffer_size) {
    static StereoSample samples[12 * SAMPLE_RATE];
    const size_t changing = (size_t)10 * SAMPLE_RATE, total = sizeof samples / sizeof *samples;
    Music music = {0};
    Rng rng = {5};
    size_t at = 0;
    for (size_t count; at < changing; at += count) {
        count = (size_t)rng_between(&rng, 1, 9000);
        music_render(&music, (SongId)rng_between(&rng, 0, SONG_NONE), samples + at, count);
    }
    music_render(&music, SONG_NONE, samples + at, total - at);
    assert_between(measure_of(samples, total).steepest, 0.001, 0.05);
    assert_between(measure_of(samples + total - WINDOW, WINDOW).peak, 0, 0);
    music_free(&music);
}

TEST(the_song_follows_the_match_and_tightens_in_sudden_death) {
    Venue *venue = venue_open();
    MatchStatus *status = &venue->board.status;
    assert_int_equal(music_song_for(NULL), SONG_MENU);
    status->phase = PHASE_WARMUP;
    assert_int_equal(music_song_for(&venue->scene), SONG_MENU);
    status->phase = PHASE_COUNTDOWN;
    assert_int_equal(music_song_for(&venue->scene), SONG_NONE);
    status->phase = PHASE_PLAY;
    assert_int_equal(music_song_for(&venue->scene), SONG_MATCH);
    status->sudden_death = true;
    assert_int_equal(music_song_for(&venue->scene), SONG_SUDDEN_DEATH);
    status->paused = true;
    assert_int_equal(music_song_for(&venue->scene), SONG_NONE);
    assert_true(SONGS[SONG_SUDDEN_DEATH].beats_per_minute > SONGS[SONG_MATCH].beats_per_minute);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_fits_its_song_and_the_instruments),
        cmocka_unit_test(the_a_above_middle_c_is_at_440_hertz),
        cmocka_unit_test(
            each_song_keeps_its_tempo_stays_under_the_effects_and_loops_without_a_click),
        cmocka_unit_test(songs_change_and_stop_without_a_click_whatever_the_buffer_size),
        cmocka_unit_test(the_song_follows_the_match_and_tightens_in_sudden_death),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
