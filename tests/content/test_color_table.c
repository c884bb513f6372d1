#include "base/text.h"
#include "drift/color_table.h"
#include "support/test.h"

#include <stdio.h>

// Gives blue, red and green as red, green and blue.
#define TURN_ROWS "0 0 0\n0 1 0\n0 0 1\n0 1 1\n1 0 0\n1 1 0\n1 0 1\n1 1 1\n"
#define TURN "LUT_3D_SIZE 2\n" TURN_ROWS

static drift_color_table read_text(const char *text)
{
    drift_color_table table;
    assert_true(drift_color_table_read(&table, "look.cube", text, strlen(text), NULL, NULL));
    return table;
}

static void assert_color(drift_vec3 color, drift_vec3 wanted, double tolerance)
{
    assert_near(color.x, wanted.x, tolerance);
    assert_near(color.y, wanted.y, tolerance);
    assert_near(color.z, wanted.z, tolerance);
}

static void assert_grades(const char *text, drift_vec3 color, drift_vec3 wanted)
{
    drift_color_table table = read_text(text);
    assert_color(drift_color_table_apply(&table, color), wanted, 1e-6);
    drift_color_table_release(&table);
}

// Linear in each channel alone, so a trilinear table of any side holds it exactly.
static drift_vec3 products(drift_vec3 color)
{
    return drift_vec3_make(color.x * color.y * color.z, color.x * (1 - color.z), 1 - color.y);
}

TEST(a_cube_keeps_its_side_and_is_trilinear_with_red_fastest)
{
    enum {
        SIDE = 6
    };
    drift_buffer text = {0};
    drift_buffer_print(&text, "LUT_3D_SIZE %d\n", SIDE);
    for (int blue = 0; blue < SIDE; ++blue) {
        for (int green = 0; green < SIDE; ++green) {
            for (int red = 0; red < SIDE; ++red) {
                const drift_vec3 node = {(float)red, (float)green, (float)blue};
                const drift_vec3 row = products(drift_vec3_scale(node, 1.0f / (SIDE - 1)));
                drift_buffer_print(&text, "%f %f %f\n", row.x, row.y, row.z);
            }
        }
    }
    drift_color_table table = read_text(text.bytes);
    assert_int_equal(table.side, SIDE);
    static const drift_vec3 colors[] = {{0.13f, 0.77f, 0.52f}, {1, 1, 1}, {0.99f, 0.4f, 0.01f}};
    for (uint32_t i = 0; i < DRIFT_COUNT(colors); ++i) {
        assert_color(drift_color_table_apply(&table, colors[i]), products(colors[i]), 1e-6);
    }
    drift_color_table_release(&table);
    assert_null(table.colors);
    drift_buffer_release(&text);
}

TEST(what_goes_in_and_what_comes_out_are_clamped)
{
    assert_grades(TURN, (drift_vec3){-3, INFINITY, NAN}, (drift_vec3){0, 0, 1});
    assert_grades("LUT_1D_SIZE 2\n-1 -1 -1\n3 3 3", (drift_vec3){0.1f, 0.375f, 0.9f},
                  (drift_vec3){0, 0.5f, 1});
}

TEST(a_long_curve_becomes_a_cube_to_within_a_quarter_of_a_level)
{
    enum {
        ROWS = 1024
    };
    drift_buffer text = {0};
    drift_buffer_print(&text, "LUT_1D_SIZE %d\n", ROWS);
    for (int i = 0; i < ROWS; ++i) {
        const double level = (double)i / (double)(ROWS - 1);
        drift_buffer_print(&text, "%e %e %e\n", level * level, 1 - level, level * level * level);
    }
    drift_color_table table = read_text(text.bytes);
    assert_int_equal(table.side, DRIFT_COLOR_TABLE_RESAMPLED_SIDE);
    for (int i = 0; i <= 100; ++i) {
        const float level = (float)i / 100;
        assert_color(drift_color_table_apply(&table, (drift_vec3){level, level / 2, 1 - level}),
                     (drift_vec3){level * level, 1 - level / 2, powf(1 - level, 3)}, 0.25 / 255);
    }
    drift_color_table_release(&table);
    drift_buffer_release(&text);
}

TEST(other_domains_are_resampled_to_cover_0_to_1)
{
    const drift_vec3 color = {0.2f, 0.4f, 0.8f};
    assert_grades("DOMAIN_MIN 0 -1 0\nDOMAIN_MAX 2 1 0.5\n" TURN, color,
                  (drift_vec3){1, 0.1f, 0.7f});
    assert_grades("LUT_3D_INPUT_RANGE 0 4\n" TURN, color, (drift_vec3){0.2f, 0.05f, 0.1f});
    assert_grades("LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0.25 0.75\n0 0 0\n1 1 1", color,
                  (drift_vec3){0, 0.3f, 1});
    assert_grades("LUT_1D_SIZE 2\nDOMAIN_MAX 1 2 4\n0 0 0\n1 1 1", color, drift_vec3_splat(0.2f));
}

TEST(a_shaper_comes_before_its_cube)
{
    // The shaper gives 2 - r, 2 g and b / 2, which the cube's range halves.
    assert_grades("LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n"
                  "2 0 0\n0 4 1\n" TURN_ROWS,
                  (drift_vec3){0.2f, 0.4f, 0.8f}, (drift_vec3){0.2f, 0.9f, 0.4f});
}

TEST(files_read_the_same_however_they_were_saved)
{
    static const char *const texts[] = {
        "\xEF\xBB\xBF" TURN,
        "# caf\xE9\n\nTITLE \"5 # LUT_3D_SIZE 9\"\n  lut_3d_size\t2 # small\n" TURN_ROWS "\n#\x1a",
        "LUT_3D_SIZE 2\r\n0 0 0\r\n0 1 0\r\n0 0 1\r\n0 1 1\r1 0 0\r1 1 0\r1 0 1\r1 1 1\r\x1a",
        ("LUT_3D_SIZE 2.0\n-0 .0 0.\n0\t+1\t0 \n 0 0 1E0\n# 4\n0 10e-1 1\n"
         "1 0 0\n1 1 0\n1 0 1\n1 1 1"),
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(texts); ++i) {
        assert_grades(texts[i], (drift_vec3){0.2f, 0.4f, 0.8f}, (drift_vec3){0.8f, 0.2f, 0.4f});
    }
    static const char padded[] = "TITLE \"Turn\0\0\"\n" TURN;
    drift_color_table table;
    assert_true(drift_color_table_read(&table, "look.cube", padded, sizeof padded, NULL, NULL));
    assert_color(table.colors[1], (drift_vec3){0, 1, 0}, 0);
    drift_color_table_release(&table);
}

TEST(malformed_files_are_refused_by_line_and_cause)
{
    static const char *const cases[][2] = {
        {"", "look.cube:1: not a .cube file"},
        {"# a\r\n0 0 0\r\n", ":2: not a .cube file"},
        {"\rLUT_IN_VIDEO_RANGE\n" TURN, ":2: \"LUT_IN_VIDEO_RANGE\" is not a .cube keyword"},
        {"LUT_3D_SIZE", ":1: LUT_3D_SIZE has 0 values, and should have 1"},
        {"LUT_3D_SIZE 1", ":1: LUT_3D_SIZE is 1, and should be whole and at least 2"},
        {"LUT_3D_SIZE 2.5", ":1: LUT_3D_SIZE is 2.5"},
        {"LUT_3D_SIZE 130", ":1: LUT_3D_SIZE is 130; the limit is 129"},
        {"LUT_1D_SIZE 65537", ":1: LUT_1D_SIZE is 65537; the limit is 65536"},
        {"DOMAIN_MIN 0 1 0\n" TURN, ":3: the domain or input range should end above its start"},
        {"LUT_1D_INPUT_RANGE 1 0\nLUT_1D_SIZE 2", ":2: the domain or input range"},
        {"LUT_3D_SIZE 129\n0 0 0\n0 0 0\n\n", ":3: the file ends after 2 of its 2146689 rows"},
        {TURN "1 1 1", ":10: there is more after the table's 8 rows"},
        {"LUT_3D_SIZE 2\n0 0", ":2: the row has 2 values, and should have 3"},
        {"LUT_3D_SIZE 2\n0 0 0 0 0", ":2: the row has 5 values"},
        {"LUT_3D_SIZE 2\n0,5 0,5 0,5", ":2: \"0,5\" should be a number, such as 0.5"},
        {"LUT_3D_SIZE 2\n0 nan 0", ":2: \"nan\" should be a number"},
        {"LUT_3D_SIZE 2\n0 0 1e39", ":2: a number is 1e+39; the limit"},
    };
    test_allocator counter;
    test_allocator_start(&counter);
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_error error = {0};
        drift_color_table table = {.side = 1};
        assert_false(drift_color_table_read(&table, "look.cube", cases[i][0], strlen(cases[i][0]),
                                            &counter.allocator, &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(table.side, 0);
        assert_int_equal(counter.live, 0);
    }
}

TEST(a_file_is_loaded_unless_it_is_missing_or_huge)
{
    drift_error error = {0};
    drift_color_table table;
    const test_path path = test_scratch_path("turn.cube");
    assert_false(drift_color_table_load(&table, path.text, NULL, &error));
    assert_contains(error.message, "turn.cube");

    FILE *file = fopen(path.text, "wb");
    assert_non_null(file);
    fputs(TURN, file);
    fclose(file);
    test_allocator counter;
    test_allocator_start(&counter);
    assert_true(drift_color_table_load(&table, path.text, &counter.allocator, NULL));
    assert_color(table.colors[1], (drift_vec3){0, 1, 0}, 0);
    drift_color_table_release(&table);
    assert_int_equal(counter.live, 0);
    remove(path.text);

    // The size alone refuses it, before any byte is read.
    assert_false(drift_color_table_read(&table, "huge.cube", "", DRIFT_COLOR_TABLE_MAX_SIZE + 1,
                                        NULL, &error));
    assert_int_equal(error.code, DRIFT_ERROR_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_keeps_its_side_and_is_trilinear_with_red_fastest),
        cmocka_unit_test(what_goes_in_and_what_comes_out_are_clamped),
        cmocka_unit_test(a_long_curve_becomes_a_cube_to_within_a_quarter_of_a_level),
        cmocka_unit_test(other_domains_are_resampled_to_cover_0_to_1),
        cmocka_unit_test(a_shaper_comes_before_its_cube),
        cmocka_unit_test(files_read_the_same_however_they_were_saved),
        cmocka_unit_test(malformed_files_are_refused_by_line_and_cause),
        cmocka_unit_test(a_file_is_loaded_unless_it_is_missing_or_huge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
