// WAV built by hand, and a small Vorbis file. tests/bake/test_sounds.c compares with ffmpeg.
#include "base/text.h"
#include "content/sound/ogg.h"
#include "support/test.h"

#include <math.h>

#define VORBIS DRIFT_SOURCE_FOLDER "/tests/seeds/sound/stereo.ogg"

static void put(drift_buffer *file, uint32_t value, uint32_t size)
{
    drift_buffer_append(file, &value, size);
}

static void put_chunk(drift_buffer *file, const char *name, const void *body, uint32_t size)
{
    drift_buffer_append(file, name, 4);
    put(file, size, 4);
    drift_buffer_append(file, body, size);
    put(file, 0, size % 2);
}

static drift_buffer start_wav(uint32_t coding, uint32_t channels, uint32_t rate, uint32_t bits)
{
    drift_buffer file = {0};
    drift_buffer_append(&file, "RIFF\0\0\0\0WAVE", 12);
    const uint32_t frame = channels * ((bits + 7) / 8);
    const uint32_t format[] = {coding | channels << 16, rate, rate * frame, frame | bits << 16};
    put_chunk(&file, "fmt ", format, sizeof(format));
    return file;
}

static drift_samples decode(const void *bytes, size_t size)
{
    drift_sound_file *file = drift_sound_file_from_bytes("made", bytes, size, NULL, NULL);
    assert_non_null(file);
    drift_samples samples;
    assert_true(drift_sound_file_decode(file, &samples, NULL));
    drift_sound_file_close(file);
    return samples;
}

static void expect_values(drift_buffer *file, const float *values, uint32_t count)
{
    drift_samples samples = decode(file->bytes, file->size);
    assert_int_equal(samples.format.frames * samples.format.channels, count);
    assert_memory_equal(samples.values, values, count * sizeof(float));
    drift_samples_release(&samples);
    drift_buffer_release(file);
}

static void expect_refusal(const void *bytes, size_t size, drift_error_code code, const char *words)
{
    drift_error error;
    assert_null(drift_sound_file_from_bytes("bad.wav", bytes, size, NULL, &error));
    assert_contains(error.message, "bad.wav: ");
    assert_contains(error.message, words);
    assert_int_equal(error.code, code);
}

TEST(every_depth_has_the_same_full_scale)
{
    static const struct {
        uint32_t bits;
        const char *bytes;
    } depths[] = {
        {8, "\x00\xc0"},
        {12, "\x00\x80\x00\x40"},
        {16, "\x00\x80\x00\x40"},
        {20, "\x00\x00\x80\x00\x00\x40"},
        {24, "\x00\x00\x80\x00\x00\x40"},
        {32, "\x00\x00\x00\x80\x00\x00\x00\x40"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(depths); ++i) {
        drift_buffer file = start_wav(1, 1, 8000, depths[i].bits);
        put_chunk(&file, "data", depths[i].bytes, 2 * ((depths[i].bits + 7) / 8));
        expect_values(&file, (float[]){-1, 0.5f}, 2);
    }
}

TEST(floats_that_are_not_finite_are_silent)
{
    drift_buffer file = start_wav(3, 1, 8000, 64);
    const double values[] = {NAN, -INFINITY, 1.5, -1e300};
    put_chunk(&file, "data", values, sizeof(values));
    expect_values(&file, (float[]){0, 0, 1.5f, -DRIFT_LOUDEST_SAMPLE}, 4);
}

TEST(other_chunks_are_skipped_with_or_without_their_padding)
{
    for (uint32_t unpadded = 0; unpadded < 2; ++unpadded) {
        drift_buffer file = start_wav(1, 1, 8000, 8);
        put_chunk(&file, "bext", "odd", 3);
        file.size -= unpadded;
        put_chunk(&file, "data", "\x80\xc0\x40", 3);
        put_chunk(&file, "id3 ", "a tag that is cut", 17);
        file.size -= 8;
        expect_values(&file, (float[]){0, 0.5f, -0.5f}, 3);
    }
}

TEST(a_size_that_a_pipe_left_unknown_means_all_the_rest)
{
    static const uint32_t sizes[] = {0, UINT32_MAX, 0x7fffffff};
    for (uint32_t i = 0; i < DRIFT_COUNT(sizes); ++i) {
        drift_buffer file = start_wav(1, 2, 8000, 8);
        drift_buffer_append(&file, "data", 4);
        put(&file, sizes[i], 4);
        drift_buffer_append(&file, "\xc0\x40\x99", 3);
        expect_values(&file, (float[]){0.5f, -0.5f}, 2);
    }
}

TEST(a_loop_mark_names_its_last_frame_and_is_kept_within_the_sound)
{
    static const uint32_t cases[][4] = {{1, 2, 1, 3}, {1, 99, 1, 4}, {7, 9, 0, 0}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_buffer file = start_wav(1, 1, 8000, 8);
        put_chunk(&file, "data", "abcd", 4);
        put_chunk(&file, "smpl", (uint32_t[15]){[7] = 1, [11] = cases[i][0], cases[i][1]}, 60);
        drift_samples samples = decode(file.bytes, file.size);
        assert_int_equal(samples.format.loop_start, cases[i][2]);
        assert_int_equal(samples.format.loop_end, cases[i][3]);
        drift_samples_release(&samples);
        drift_buffer_release(&file);
    }
}

TEST(a_bad_wav_is_refused_with_the_cause)
{
    static const struct {
        uint32_t coding, channels, rate, bits, lost;
        drift_error_code code;
        const char *words;
    } cases[] = {
        {1, 1, 8000, 16, 1, DRIFT_ERROR_FORMAT, "7 of its 8 bytes"},
        {1, 1, 8000, 16, 12, DRIFT_ERROR_FORMAT, "no whole \"data\""},
        {1, 1, 8000, 16, 20, DRIFT_ERROR_FORMAT, "no whole \"fmt\""},
        {1, 0, 8000, 16, 0, DRIFT_ERROR_LIMIT, "0 channels"},
        {1, 33, 8000, 16, 0, DRIFT_ERROR_LIMIT, "33 channels"},
        {1, 1, 0, 16, 0, DRIFT_ERROR_LIMIT, "0 Hz"},
        {3, 1, 8000, 16, 0, DRIFT_ERROR_FORMAT, "2 bytes wide"},
        {1, 8, 8000, 16, 0, DRIFT_ERROR_FORMAT, "holds no sound"},
        {17, 1, 8000, 4, 0, DRIFT_ERROR_UNCONVERTED, "compressed WAV"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_buffer file =
            start_wav(cases[i].coding, cases[i].channels, cases[i].rate, cases[i].bits);
        put_chunk(&file, "data", "12345678", 8);
        expect_refusal(file.bytes, file.size - cases[i].lost, cases[i].code, cases[i].words);
        drift_buffer_release(&file);
    }
}

TEST(other_kinds_are_known_by_their_bytes)
{
    expect_refusal("", 0, DRIFT_ERROR_FORMAT, "empty");
    expect_refusal("<html>", 6, DRIFT_ERROR_FORMAT, "not a sound");
    expect_refusal("ID3\3\0\0\0\0\0\2..\0\0\xff\xfb\x90\x00", 18, DRIFT_ERROR_UNCONVERTED, "MP3");
    expect_refusal("ID3\3\0\0\0\0\0\2..fLaC", 16, DRIFT_ERROR_UNCONVERTED, "FLAC");
    expect_refusal("\0\0\0 ftypM4A ", 12, DRIFT_ERROR_UNSUPPORTED, "AAC");
    drift_samples samples;
    drift_error error;
    assert_false(
        drift_samples_load(&samples, test_scratch_file("a.flac", "fLaC").text, NULL, &error));
    assert_contains(error.message, "drift bake");
}

TEST(a_damaged_or_short_vorbis_file_is_refused_at_once)
{
    drift_arena arena = {0};
    drift_bytes whole;
    assert_true(drift_file_read(&arena, VORBIS, &whole, NULL));
    uint8_t *twice = DRIFT_ARENA_NEW(&arena, uint8_t, 2 * whole.size);
    memcpy(twice, whole.data, whole.size);
    memcpy(twice + whole.size, whole.data, whole.size);
    expect_refusal(twice, 2 * whole.size, DRIFT_ERROR_UNSUPPORTED, "joined");
    for (size_t size = 100; size < whole.size; ++size) {
        expect_refusal(twice, size, DRIFT_ERROR_FORMAT, "cut short");
    }
    twice[whole.size - 9] ^= 1;
    expect_refusal(twice, whole.size, DRIFT_ERROR_FORMAT, "checksum");

    size_t third = drift_ogg_page_size(whole, 0);
    third += drift_ogg_page_size(whole, third);
    const size_t lost = drift_ogg_page_size(whole, third);
    memcpy(twice + third, whole.data + third + lost, whole.size - third - lost);
    expect_refusal(twice, whole.size - lost, DRIFT_ERROR_FORMAT, "missing");
    drift_arena_release(&arena);
}

TEST(streaming_allocates_nothing_and_refuses_frames_past_the_end)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_sound_file *file = drift_sound_file_open(
        VORBIS, &(drift_samples_options){.allocator = &counter.allocator}, NULL);
    const drift_samples_format format = drift_sound_file_format(file);
    assert_int_equal(format.frames, 4800);
    assert_int_equal(format.loop_start, 100);
    assert_int_equal(format.loop_end, 4100);
    const long before = counter.allocations;
    float values[2];
    assert_true(drift_sound_file_read(file, 4005, 1, values, NULL));
    assert_near(values[1], sin(900.0 * 4005 / 8000) / 4, 0.04); // as the file was made
    assert_true(drift_sound_file_read(file, 0, 1, values, NULL));
    drift_error error;
    assert_false(drift_sound_file_read(file, format.frames, 1, values, &error));
    assert_true(values[0] == 0 && values[1] == 0);
    assert_int_equal(counter.allocations, before);
    drift_sound_file_close(file);
    assert_int_equal(counter.live, 0);
}

TEST(what_is_saved_is_rounded_clipped_and_keeps_its_marks)
{
    float values[] = {0.25f, -2, 2, NAN, 1.6f / 32768, -1};
    const drift_samples saved = {{44100, 3, 0xb, 2, 1, 2}, values, NULL};
    const test_path path = test_scratch_path("saved.wav");
    assert_true(drift_samples_save(&saved, path.text, NULL));
    drift_samples loaded;
    assert_true(drift_samples_load(&loaded, path.text, NULL, NULL));
    assert_memory_equal(&loaded.format, &saved.format, sizeof(saved.format));
    const float wanted[] = {0.25f, -1, 32767.0f / 32768, 0, 2.0f / 32768, -1};
    assert_memory_equal(loaded.values, wanted, sizeof(wanted));
    drift_samples_release(&loaded);
}

TEST(a_wav_appears_only_when_it_is_finished)
{
    const test_path path = test_scratch_path("mix.wav");
    for (uint32_t keep = 0; keep < 2; ++keep) {
        drift_wav_writer *writer = drift_wav_begin(NULL, path.text, 48000, 2, NULL);
        assert_true(drift_wav_write(writer, (float[]){0.5f, -0.5f}, 1, NULL));
        assert_false(drift_file_exists(path.text));
        assert_true(drift_wav_end(writer, keep, NULL));
        assert_int_equal(drift_file_exists(path.text), keep);
    }
    drift_buffer wanted = start_wav(1, 2, 48000, 16);
    put_chunk(&wanted, "data", "\x00\x40\x00\xc0", 4);
    wanted.bytes[4] = 40;
    drift_arena arena = {0};
    drift_bytes bytes;
    assert_true(drift_file_read(&arena, path.text, &bytes, NULL));
    assert_int_equal(bytes.size, wanted.size);
    assert_memory_equal(bytes.data, wanted.bytes, bytes.size);
    drift_arena_release(&arena);
    drift_buffer_release(&wanted);
}

TEST(any_layout_plays_in_stereo_without_clipping)
{
    drift_vec2 shares[DRIFT_MAX_SOUND_CHANNELS];
    for (uint32_t channels = 1; channels <= DRIFT_MAX_SOUND_CHANNELS; ++channels) {
        drift_samples_stereo_shares(&(drift_samples_format){.channels = channels}, shares);
        float left = 0;
        float right = 0;
        for (uint32_t i = 0; i < channels; ++i) {
            left += shares[i].x;
            right += shares[i].y;
        }
        assert_near(left, 1, 1e-5);
        assert_true(right > 0.75f && right < 1.00001f);
    }
    drift_samples_stereo_shares(&(drift_samples_format){.channels = 6}, shares);
    assert_near(shares[2].y / shares[0].x, sqrt(0.5), 1e-6);
    assert_true(shares[3].x == 0 && shares[4].y == 0 && shares[5].x == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_depth_has_the_same_full_scale),
        cmocka_unit_test(floats_that_are_not_finite_are_silent),
        cmocka_unit_test(other_chunks_are_skipped_with_or_without_their_padding),
        cmocka_unit_test(a_size_that_a_pipe_left_unknown_means_all_the_rest),
        cmocka_unit_test(a_loop_mark_names_its_last_frame_and_is_kept_within_the_sound),
        cmocka_unit_test(a_bad_wav_is_refused_with_the_cause),
        cmocka_unit_test(other_kinds_are_known_by_their_bytes),
        cmocka_unit_test(a_damaged_or_short_vorbis_file_is_refused_at_once),
        cmocka_unit_test(streaming_allocates_nothing_and_refuses_frames_past_the_end),
        cmocka_unit_test(what_is_saved_is_rounded_clipped_and_keeps_its_marks),
        cmocka_unit_test(a_wav_appears_only_when_it_is_finished),
        cmocka_unit_test(any_layout_plays_in_stereo_without_clipping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
