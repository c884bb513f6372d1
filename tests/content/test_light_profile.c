#include "base/file.h"
#include "drift/light_profile.h"
#include "support/test.h"

#include <stdlib.h>

// The numbers up to the angles, with every factor 1.
#define HEADER(verticals, horizontals, type)                                                       \
    "TILT=NONE\n1 -1 1 " #verticals " " #horizontals " " #type " 2 0 0 0\n1 1 10\n"
#define SCALED "1 1000 2 2 1 1 2 0 0 0\n0.5 1.1 10\n0 90\n0\n100 50\n"

static drift_light_profile *read_text(const char *text)
{
    drift_light_profile *profile =
        drift_light_profile_read("lamp.ies", text, strlen(text), NULL, NULL);
    assert_non_null(profile);
    return profile;
}

static float candela_at(const drift_light_profile *profile, double vertical, double horizontal)
{
    return drift_light_profile_candela(profile, drift_radians((float)vertical),
                                       drift_radians((float)horizontal));
}

static float candela_of(const char *text, double vertical, double horizontal)
{
    drift_light_profile *profile = read_text(text);
    const float candela = candela_at(profile, vertical, horizontal);
    drift_light_profile_destroy(profile);
    return candela;
}

TEST(it_is_linear_between_angles_and_dark_beyond_them)
{
    drift_light_profile *profile = read_text(HEADER(3, 1, 1) "90 100 180\n0\n10 30 -1\n");
    assert_near(drift_light_profile_peak(profile), 30, 0);
    assert_near(candela_at(profile, 89.9, 0), 0, 0);
    assert_near(candela_at(profile, 90, 17), 10, 1e-3);
    assert_near(candela_at(profile, 95, 200), 20, 1e-3);
    assert_near(candela_at(profile, 160, -30), 7.5, 1e-3);
    assert_near(candela_at(profile, NAN, 0), 0, 0);
    assert_near(candela_at(profile, 95, INFINITY), 0, 0);
    drift_light_profile_destroy(profile);
    assert_near(candela_of(HEADER(2, 1, 1) "0 180 0 1 7", 180, 0), 7, 1e-3);
}

TEST(every_symmetry_is_unfolded)
{
    static const struct {
        const char *text;
        float every_45_degrees[8];
    } cases[] = {
        {HEADER(2, 2, 1) "0 90  0 90  1 1 3 3", {1, 2, 3, 2, 1, 2, 3, 2}},
        {HEADER(2, 2, 1) "0 90  0 180  1 1 5 5", {1, 2, 3, 4, 5, 4, 3, 2}},
        {HEADER(2, 2, 1) "0 90  90 270  1 1 5 5", {3, 2, 1, 2, 3, 4, 5, 4}},
        {HEADER(2, 2, 1) "0 90  -90 90  1 1 5 5", {3, 4, 5, 4, 3, 2, 1, 2}},
        {HEADER(2, 3, 1) "0 90  0 90 360  1 1 7 7 1 1", {1, 4, 7, 6, 5, 4, 3, 2}},
        {HEADER(2, 2, 1) "0 90  0 270  1 1 7 7", {1, 2, 3, 4, 5, 6, 7, 4}},
        {HEADER(2, 3, 1) "0 90  -180 90 180  1 1 7 7 1 1", {5, 6, 7, 4, 1, 2, 3, 4}},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        for (int step = -8; step <= 8; ++step) {
            assert_near(candela_of(cases[i].text, 30, 45 * step),
                        cases[i].every_45_degrees[(step + 8) % 8], 1e-4);
        }
    }
}

TEST(types_a_and_b_are_converted)
{
    // Both tables hold 200 + V + H / 2.
    const char *type_a = HEADER(2, 2, 3) "-80 80  -80 80  80 240 160 320";
    const char *type_b = HEADER(2, 2, 2) "-80 80  -80 80  80 240 160 320";
    assert_near(candela_of(type_a, 30, 0), 230, 1e-3);
    assert_near(candela_of(type_b, 30, 270), 215, 1e-3);
    assert_near(candela_of(type_b, 85, 0), 0, 0);
    assert_near(candela_of(type_a, 85, 90), 0, 0);
    // Toward a cube's corner, the longitude is 45 degrees and the latitude is this.
    const double latitude = 35.26439;
    assert_near(candela_of(type_a, 90 - latitude, 315), 200 + latitude + 45.0 / 2, 1e-3);
    assert_near(candela_of(type_b, 90 - latitude, 315), 200 + 45 + latitude / 2, 1e-3);

    const char *mirrored = HEADER(2, 2, 2) "-80 80  0 80  120 280 160 320";
    assert_near(candela_of(mirrored, 30, 90), 215, 1e-3);
    assert_near(candela_of(mirrored, 30, 270), 215, 1e-3);
}

TEST(each_edition_has_its_own_multipliers)
{
    assert_near(candela_of("A lamp of 1986\nTILT=NONE\n" SCALED, 0, 0), 110, 1e-3);
    assert_near(candela_of("IESNA91\nTILT=NONE\n" SCALED, 0, 0), 110, 1e-3);
    assert_near(candela_of("IESNA:LM-63-1995\nTILT=NONE\n" SCALED, 0, 0), 100, 1e-3);
    assert_near(candela_of("IESNA: LM-63-2002\nTILT=NONE\n" SCALED, 0, 0), 100, 1e-3);
    assert_near(candela_of("IES:LM-63-2019\nTILT=NONE\n" SCALED, 0, 0), 100, 1e-3);
    assert_near(candela_of("TILT=NONE\n1 1 0 2 1 1 2 0 0 0 0 0 0  0 90 0 8 4", 0, 0), 8, 0);
}

TEST(files_read_the_same_however_they_were_saved)
{
    static const char *const texts[] = {
        "TILT=INCLUDE\n1\n3\n0 45 90\n1 .9 .8\n" SCALED,
        "TILT=include.tlt\n" SCALED,
        "\xef\xbb\xbf"
        "tilt = none\n" SCALED "END\n",
        "[LAMP] 30\xb0 caf\xe9, TILT=5\nTILT=NONE\n" SCALED "\x1a 7",
        "TILT=NONE\r\n1,1000,2,2,1,1,2,0,0,0,\r\n.5, 1.1, 10\r\n0,90\r\n0\r\n1E+2,50.\x1a",
        "IESNA91\rTILT=NONE\r1\t1000\t2\t2.0\t1\t1\t2\t0\t0\t0\r+.5 1.1 10\r0 90\r0\r100 50",
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(texts); ++i) {
        assert_near(candela_of(texts[i], 45, 0), 82.5, 1e-3);
    }
    static const char padded[] = "[LAMP] a\0\0\nTILT=NONE\n" SCALED;
    drift_light_profile *profile =
        drift_light_profile_read("lamp.ies", padded, sizeof padded, NULL, NULL);
    assert_non_null(profile);
    assert_near(candela_at(profile, 45, 0), 82.5, 1e-3);
    drift_light_profile_destroy(profile);
}

TEST(malformed_files_are_refused_by_line_and_cause)
{
    static const char *const cases[][2] = {
        {"", "lamp.ies:1: not an IES file"},
        {"x\r\nTILT=INCLUDE\r\n1 2 0 90 1\r\n", ":3: the file ends where a tilt factor"},
        {"TILT=NONE\n1 1 -2", ":2: the candela multiplier is negative"},
        {HEADER(1, 1, 1), ":2: the number of vertical angles is 1"},
        {HEADER(2, 1.5, 1), ":2: the number of horizontal angles is 1.5"},
        {HEADER(4097, 1, 1), ":2: the number of vertical angles is 4097; the limit is 4096"},
        {HEADER(2, 1, 4), ":2: the photometric type is 4"},
        {HEADER(2, 1, 1) "90 0", ":4: a vertical angle of 0 follows 90"},
        {HEADER(2, 1, 1) "0 190", ":4: a vertical angle is 190"},
        {HEADER(2, 2, 1) "0 90\n0 45\n1 1 1 1", ":5: the horizontal angles run from 0 to 45"},
        {HEADER(2, 1, 2) "0 90\n0\n1 1", ":5: types A and B need more"},
        {HEADER(2, 1, 1) "0 90\n0", ":5: the file ends before its 2 candela values"},
        {HEADER(2, 1, 1) "0 90\n0\n1\n", ":6: the file ends where a candela value"},
        {HEADER(2, 1, 1) "0 90\n0\n1 nan", ":6: a candela value should be a number, not \"nan\""},
        {HEADER(2, 1, 1) "0 90\n0\n1 1e30", ":6: a candela value is 1e30; the limit"},
        {HEADER(2, 1, 1) "0 90\n0\n0 0", ":6: the lamp gives no light"},
        {HEADER(2, 1, 1) "0 90\n0\n1,5 2,5", ":6: there are more candela values than angles"},
    };
    test_allocator counter;
    test_allocator_start(&counter);
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_error error = {0};
        assert_null(drift_light_profile_read("lamp.ies", cases[i][0], strlen(cases[i][0]),
                                             &counter.allocator, &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(counter.live, 0);
    }
}

TEST(missing_and_huge_files_are_refused)
{
    drift_error error = {0};
    assert_null(drift_light_profile_load(test_scratch_path("absent.ies").text, NULL, &error));
    assert_contains(error.message, "absent.ies");
    const size_t size = DRIFT_LIGHT_PROFILE_MAX_SIZE + 1;
    void *bytes = drift_allocate(NULL, size, 1);
    assert_null(drift_light_profile_read("huge.ies", bytes, size, NULL, &error));
    assert_int_equal(error.code, DRIFT_ERROR_LIMIT);
    drift_free(NULL, bytes);
}

// Reads the table a second way, with the C library. The public files' factors are all 1.
static void check_against_its_table(const char *name, int verticals, int horizontals)
{
    enum {
        HEADER_NUMBERS = 13
    };
    const test_path path = test_data_path(name);
    drift_light_profile *profile = drift_light_profile_load(path.text, NULL, NULL);
    assert_non_null(profile);
    drift_arena arena = {0};
    drift_bytes bytes;
    assert_true(drift_file_read(&arena, path.text, &bytes, NULL));
    char *at = strstr((const char *)bytes.data, "TILT=NONE") + strlen("TILT=NONE");
    const int count = HEADER_NUMBERS + verticals + horizontals;
    double *numbers = drift_allocate(NULL, (size_t)count, sizeof(double));
    for (int i = 0; i < count; ++i) {
        numbers[i] = strtod(at, &at);
    }
    const double *angles = numbers + HEADER_NUMBERS;
    const double peak = drift_light_profile_peak(profile);
    double largest = 0;
    for (int i = 0; i < verticals * horizontals; ++i) {
        const double wanted = strtod(at, &at);
        const double horizontal = angles[verticals + i / verticals];
        assert_near(candela_at(profile, angles[i % verticals], horizontal), wanted, 1e-5 * peak);
        assert_near(candela_at(profile, angles[i % verticals], -horizontal), wanted, 1e-5 * peak);
        largest = fmax(largest, wanted);
    }
    assert_near(peak, largest, 1e-6 * largest);
    drift_free(NULL, numbers);
    drift_arena_release(&arena);
    drift_light_profile_destroy(profile);
}

TEST(public_files_match_their_own_tables)
{
    check_against_its_table("ies/rimlight_axial.ies", 16, 1);
    check_against_its_table("ies/fluorescent_quadrant.ies", 73, 5);
    check_against_its_table("ies/street_asymmetric.ies", 37, 73);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_linear_between_angles_and_dark_beyond_them),
        cmocka_unit_test(every_symmetry_is_unfolded),
        cmocka_unit_test(types_a_and_b_are_converted),
        cmocka_unit_test(each_edition_has_its_own_multipliers),
        cmocka_unit_test(files_read_the_same_however_they_were_saved),
        cmocka_unit_test(malformed_files_are_refused_by_line_and_cause),
        cmocka_unit_test(missing_and_huge_files_are_refused),
        cmocka_unit_test(public_files_match_their_own_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
