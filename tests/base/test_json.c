#include "base/json.h"
#include "drift/random.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

static void expect_cafe(const char *bytes, size_t size)
{
    drift_arena arena = {0};
    const drift_json *root = drift_json_parse(&arena, "a.json", bytes, size, NULL);
    assert_non_null(root);
    assert_int_equal(root->count, 1);
    assert_string_equal(root->items[0].string, "é");
    drift_arena_release(&arena);
}

#define EXPECT_CAFE(literal) expect_cafe(literal, sizeof(literal) - 1)

TEST(every_way_of_saving_reads_the_same)
{
    EXPECT_CAFE("[\"é\"]");
    EXPECT_CAFE("[\"\\u00E9\"]");
    EXPECT_CAFE("\xEF\xBB\xBF// a \"note\"\r\n[ /* ] */ \"é\",\r\n] // end");
    EXPECT_CAFE("[\xC2\xA0\"\xE9\"]");
    EXPECT_CAFE("\xFF\xFE[\0\"\0\xE9\0\"\0]\0");
    EXPECT_CAFE("\0[\0\"\0\xE9\0\"\0]");
}

TEST(values_know_their_line_and_column)
{
    const char text[] = "{\r\n \"é\": 1, \"ball\": [\n\t\"\\ud83c\\udfb1\"]}";
    drift_arena arena = {0};
    const drift_json *ball =
        drift_json_find(drift_json_parse(&arena, "a", text, strlen(text), NULL), "ball");
    assert_int_equal(ball->key_place.line, 2);
    assert_int_equal(ball->key_place.column, 10);
    assert_int_equal(ball->items[0].place.line, 3);
    assert_int_equal(ball->items[0].place.column, 2);
    assert_string_equal(ball->items[0].string, "🎱");
    drift_arena_release(&arena);
}

static void expect_refusal(const char *text, const char *message)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_arena arena = {.allocator = &counter.allocator};
    drift_error error;
    assert_null(drift_json_parse(&arena, "a.json", text, strlen(text), &error));
    assert_contains(error.message, message);
    drift_arena_release(&arena);
    assert_int_equal(counter.live, 0);
}

TEST(faults_are_named_with_their_place)
{
    expect_refusal("", "a.json: the file is empty");
    expect_refusal("[1,\n 2 3]", "a.json:2:4: expected ',' or ']', but found '3'");
    expect_refusal("{\"a\": [1", "cut short");
    expect_refusal("{a: 1}", "1:2: expected a name in double quotes");
    expect_refusal("[“a”]", "found '“'");
    expect_refusal("[NaN]", "expected a value");
    expect_refusal("[1e999]", "too large");
    expect_refusal("[01]", "malformed");
    expect_refusal("[,]", "expected a value");
    expect_refusal("[\"models\\level.glb\"]", "for a path, write /");
    expect_refusal("[\"a\n\"]", "no closing quote");
    expect_refusal("/* [1]", "never closed");
    expect_refusal("1 2", "expected the end of the file");
    char deep[1000] = {0};
    memset(deep, '[', sizeof(deep) - 1);
    expect_refusal(deep, "1:65: more than 64 levels");
}

TEST(numbers_read_as_strtod_reads_them_and_write_back)
{
    drift_random random = {6};
    for (int i = 0; i < 20000; ++i) {
        char text[64];
        const double scale = drift_pow(10, (double)drift_random_below(&random, 60) - 30);
        snprintf(text, sizeof(text), i % 2 ? "%.*e" : "%.*f", i % 21,
                 (drift_random_unit(&random) - 0.5) * scale);
        double value;
        assert_ptr_equal(drift_parse_number(text, text + strlen(text), &value),
                         text + strlen(text));
        assert_true(value == strtod(text, NULL));
        drift_format_number(text, value, false);
        assert_true(value == strtod(text, NULL));
        drift_format_number(text, (float)value, true);
        assert_true((float)value == strtof(text, NULL));
    }
    char shortest[DRIFT_NUMBER_TEXT_SIZE];
    drift_format_number(shortest, 0.1f, true);
    assert_string_equal(shortest, "0.1");
}

TEST(typed_lists_of_numbers_are_forgiving_but_whole)
{
    double values[3];
    assert_int_equal(drift_parse_numbers(" .5, +2.,-3e1 ", values, 3), 3);
    assert_true(values[0] == 0.5 && values[1] == 2 && values[2] == -30);
    const char *bad[] = {"", "1,", "1,2,3,4", "1 2", "nan", "1e999", ".", "1x"};
    for (uint32_t i = 0; i < DRIFT_COUNT(bad); ++i) {
        assert_int_equal(drift_parse_numbers(bad[i], values, 3), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_reads_the_same),
        cmocka_unit_test(values_know_their_line_and_column),
        cmocka_unit_test(faults_are_named_with_their_place),
        cmocka_unit_test(numbers_read_as_strtod_reads_them_and_write_back),
        cmocka_unit_test(typed_lists_of_numbers_are_forgiving_but_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
