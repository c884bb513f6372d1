// Sound files of every kind, against what ffmpeg reads from them.
#include "drift/random.h"
#include "drift/rhythm.h"
#include "support/test.h"
#include "tools/bake/baker.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef DRIFT_SANITIZE
#include <sanitizer/lsan_interface.h>

// libvorbisenc loses one block whenever it is set up for 5.1, though it is cleared as it asks.
const char *__lsan_default_suppressions(void)
{
    return "leak:vorbis_encode_setup_init";
}
#endif

#define FFMPEG "ffmpeg -v error -nostdin -y"
#define LOOP_TAGS "-metadata LOOPSTART=1000 -metadata loopend=9000"
// A different sound in each of six channels, with attacks that call for short blocks.
#define SOURCE                                                                                     \
    "-f lavfi -i 'aevalsrc=sin(9000*t)*exp(-60*mod(t\\,0.13))/2|sin(1900*t)/3|sin(3100*t)/4|"      \
    "sin(300*t)/5|sin(4300*t)/6|sin(700*t)/7:s=48000:d=0.7:c=5.1'"

enum {
    // ffmpeg can end a Vorbis file of one page a short block before the length that it states.
    SHORT_BLOCK = 128
};

typedef struct sound_case {
    const char *name;
    double tolerance;
    const char *arguments; // with which ffmpeg makes it
} sound_case;

static bool bake(const char *input, const char *output, drift_error *error)
{
    drift_bake_options options = drift_bake_options_defaults();
    options.input = input;
    options.output = output;
    options.as_is = true;
    options.threads = 1;
    drift_baker baker;
    drift_baker_begin(&baker, &options);
    const bool baked = drift_bake_sound(&baker);
    *error = baker.error;
    drift_baker_end(&baker);
    return baked;
}

static bool convert(const char *path, drift_conversion kind, const drift_model_options *options,
                    char converted[DRIFT_PATH_SIZE], drift_error *error)
{
    (void)options;
    assert_int_equal(kind, DRIFT_CONVERT_SOUND);
    snprintf(converted, DRIFT_PATH_SIZE, "%s", test_scratch_path("converted.wav").text);
    return bake(path, converted, error);
}

static const drift_samples_options converting = {.convert = convert};

static drift_samples load(const char *path)
{
    drift_samples samples;
    assert_true(drift_samples_load(&samples, path, &converting, NULL));
    return samples;
}

static void need_tools(void)
{
    if (DRIFT_WITH_SNDFILE + DRIFT_WITH_MPG123 + DRIFT_WITH_VORBISENC < 3 ||
        system("command -v ffmpeg >/dev/null")) {
        print_message("skipped: ffmpeg, libsndfile, libmpg123 or libvorbisenc is not installed\n");
        skip();
    }
}

static void run(drift_buffer *command)
{
    assert_int_equal(system(command->bytes), 0);
    drift_buffer_release(command);
}

static void make_files(const sound_case *cases, uint32_t count)
{
    need_tools();
    drift_buffer command = {0};
    drift_buffer_print(&command, "%s", FFMPEG " " SOURCE);
    for (uint32_t i = 0; i < count; ++i) {
        drift_buffer_print(&command, " %s '%s'", cases[i].arguments,
                           test_scratch_path(cases[i].name).text);
    }
    run(&command);
}

static void expect_same_in_pieces(const char *path, const drift_samples *whole)
{
    drift_sound_file *file = drift_sound_file_open(path, &converting, NULL);
    const drift_samples_format format = whole->format;
    drift_random random = {1};
    float values[700 * 8];
    uint32_t first = 0;
    for (uint32_t i = 0; i < 40; ++i) {
        first = i % 3 && first < format.frames ? first : drift_random_below(&random, format.frames);
        first = i == 20 ? 0 : i == 21 ? format.frames - 1 : first;
        const uint32_t count =
            drift_min_u32(1 + drift_random_below(&random, 700), format.frames - first);
        assert_true(drift_sound_file_read(file, first, count, values, NULL));
        assert_memory_equal(values, whole->values + (size_t)first * format.channels,
                            sizeof(float) * count * format.channels);
        first += count;
    }
    drift_sound_file_close(file);
}

static void expect_like(const char *path, const char *reference, double tolerance)
{
    drift_arena arena = {0};
    drift_bytes bytes;
    assert_true(drift_file_read(&arena, reference, &bytes, NULL));
    drift_samples got = load(path);
    const size_t frames = bytes.size / sizeof(float) / got.format.channels;
    const size_t spare = drift_path_has_extension(path, ".ogg") ? SHORT_BLOCK : 0;
    if (got.format.frames != frames && got.format.frames != frames + spare) {
        fail_msg("%s has %u frames, and not %zu", path, got.format.frames, frames);
    }
    for (size_t i = 0; i < frames * got.format.channels; ++i) {
        float wanted;
        memcpy(&wanted, bytes.data + i * sizeof(float), sizeof(float));
        if (!(fabsf(got.values[i] - wanted) <= tolerance)) {
            fail_msg("%s has %g at %zu, and not %g", path, got.values[i], i, wanted);
        }
    }
    expect_same_in_pieces(path, &got);
    drift_samples_release(&got);
    drift_arena_release(&arena);
}

// One run of ffmpeg reads them all, as it is slow to start.
static void compare(const sound_case *cases, uint32_t count, test_path (*find)(const char *))
{
    drift_arena arena = {0};
    drift_buffer command = {0};
    drift_buffer_print(&command, FFMPEG);
    for (uint32_t i = 0; i < count; ++i) {
        drift_buffer_print(&command, " -i '%s'", find(cases[i].name).text);
    }
    const test_path stem = test_scratch_path("reference");
    for (uint32_t i = 0; i < count; ++i) {
        drift_buffer_print(&command, " -map %u:a -f f32le '%s%u'", i, stem.text, i);
    }
    run(&command);
    for (uint32_t i = 0; i < count; ++i) {
        expect_like(find(cases[i].name).text, drift_arena_print(&arena, "%s%u", stem.text, i),
                    cases[i].tolerance);
    }
    drift_arena_release(&arena);
}

TEST(files_that_ffmpeg_makes_read_as_it_reads_them)
{
    static const sound_case cases[] = {
        {"surround.wav", 0, "-c:a pcm_s24le"},
        {"odd.wav", 0, "-ac 3 -ar 12345 -c:a pcm_s32le -write_bext 1 -metadata title=odd"},
        {"double.wav", 1e-7, "-ac 1 -ar 192000 -c:a pcm_f64le"},
        {"a-law.wav", 0, "-ac 1 -c:a pcm_alaw"},
        {"mu-law.wav", 0, "-ac 2 -c:a pcm_mulaw"},
        {"adpcm.wav", 0.01, "-ac 2 -c:a adpcm_ima_wav"}, // the two round its steps differently
        {"rf64.wav", 0, "-ac 2 -rf64 always"},
        {"surround.ogg", 2e-6, "-c:a libvorbis -page_duration 100000"},
        {"wide.ogg", 2e-6, "-ac 8 -c:a libvorbis"},
        {"low.ogg", 2e-6, "-ac 1 -ar 11025 -c:a libvorbis -page_duration 200000"},
        {"stereo.opus", 2e-3, "-ac 2 -ar 24000 -c:a libopus"},
        {"surround.opus", 2e-3, "-c:a libopus -b:a 400k"},
        {"gapless.mp3", 1e-5, "-ac 2 -ar 44100 -q:a 2"},
        {"bare.mp3", 1e-5,
         "-ac 1 -ar 22050 -af apad=pad_dur=3 -q:a 4 -write_xing 0 -write_id3v1 1 -metadata "
         "title=t"},
        {"deep.flac", 0, "-sample_fmt s32"},
        {"mac.aiff", 0, "-ac 2"},
    };
    make_files(cases, DRIFT_COUNT(cases));
    compare(cases, DRIFT_COUNT(cases), test_scratch_path);
}

TEST(the_public_files_read_as_ffmpeg_reads_them)
{
    static const sound_case cases[] = {
        {"audio/break.ogg", 2e-6, ""},     {"audio/coin.wav", 0, ""},
        {"audio/footsteps.mp3", 1e-5, ""}, {"audio/jump.ogg", 2e-6, ""},
        {"audio/land.ogg", 2e-6, ""},      {"audio/loop_mika_120bpm.flac", 0, ""},
        {"audio/spring.wav", 0, ""},       {"audio/target.flac", 0, ""},
        {"audio/target.ogg", 2e-6, ""},    {"audio/walking.ogg", 2e-6, ""},
    };
    need_tools();
    test_data_path("audio");
    compare(cases, DRIFT_COUNT(cases), test_data_path);
}

TEST(a_public_loop_has_the_tempo_in_its_name)
{
    need_tools();
    drift_samples loop = load(test_data_path("audio/loop_mika_120bpm.flac").text);
    drift_rhythm rhythm;
    assert_true(drift_rhythm_analyze(&rhythm, &loop, NULL, NULL));
    assert_near(rhythm.grid.tempo, 120, 0.5);
    assert_near(rhythm.grid.origin, 0, 0.02);
    drift_rhythm_release(&rhythm);
    drift_samples_release(&loop);
}

static const sound_case looped[] = {
    {"looped.flac", 0, LOOP_TAGS},
    {"looped.opus", 0, "-ac 1 " LOOP_TAGS},
    {"looped.mp3", 0, "-ac 1"},
    {"looped.aiff", 0, "-ac 1"},
};

TEST(length_channels_and_loop_marks_survive_baking_to_vorbis)
{
    make_files(looped, 2);
    for (uint32_t i = 0; i < 2; ++i) {
        const test_path input = test_scratch_path(looped[i].name);
        const test_path outputs[] = {test_scratch_path("a.ogg"), test_scratch_path("b.ogg")};
        drift_arena arena = {0};
        drift_bytes bytes[2];
        for (uint32_t j = 0; j < 2; ++j) {
            assert_true(bake(input.text, outputs[j].text, &(drift_error){0}));
            assert_true(drift_file_read(&arena, outputs[j].text, &bytes[j], NULL));
        }
        assert_memory_equal(bytes[0].data, bytes[1].data, bytes[0].size);
        drift_samples before = load(input.text);
        drift_samples after = load(outputs[0].text);
        assert_int_equal(after.format.frames, 33600);
        assert_int_equal(after.format.loop_start, 1000);
        assert_int_equal(after.format.loop_end, 9000);
        const uint32_t count = before.format.frames * before.format.channels;
        double squares = 0;
        for (uint32_t j = 0; j < count; ++j) {
            squares += pow(after.values[j] - before.values[j], 2);
        }
        assert_near(sqrt(squares / count), 0, 0.01);
        drift_samples_release(&before);
        drift_samples_release(&after);
        drift_arena_release(&arena);
    }
}

TEST(a_file_that_is_cut_short_is_refused_and_leaves_nothing)
{
    make_files(looped, DRIFT_COUNT(looped));
    for (uint32_t i = 0; i < DRIFT_COUNT(looped); ++i) {
        const test_path path = test_scratch_path(looped[i].name);
        const test_path output = test_scratch_path("cut.wav");
        drift_arena arena = {0};
        drift_bytes bytes;
        assert_true(drift_file_read(&arena, path.text, &bytes, NULL));
        assert_true(drift_file_write(path.text, bytes.data, bytes.size * 3 / 4, NULL));
        drift_error error;
        assert_false(bake(path.text, output.text, &error));
        assert_contains(error.message, looped[i].name);
        assert_contains(error.message, "cut short");
        assert_false(drift_file_exists(output.text));
        drift_arena_release(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_that_ffmpeg_makes_read_as_it_reads_them),
        cmocka_unit_test(the_public_files_read_as_ffmpeg_reads_them),
        cmocka_unit_test(a_public_loop_has_the_tempo_in_its_name),
        cmocka_unit_test(length_channels_and_loop_marks_survive_baking_to_vorbis),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
