#include "base/schema.h"
#include "support/test.h"

#include <stdio.h>

typedef struct sample {
    uint32_t shape;
    float radius;
    drift_vec3 size;
    drift_quat rotation;
    uint32_t mode, lives;
    drift_dvec3 target;
    bool has_target, open;
} sample;

static const char *const shapes[] = {"radius", "size", NULL};
static const char *const modes[] = {"loop", "ping-pong", NULL};
static const drift_field fields[] = {
    {DRIFT_FIELD(sample, shape, VARIANT), .choices = shapes},
    {DRIFT_FIELD(sample, radius, F32), .initial = {0.1}, DRIFT_RANGE(0.1, 2)},
    {DRIFT_FIELD(sample, size, VEC3), DRIFT_POSITIVE},
    {DRIFT_FIELD(sample, rotation, QUAT), .initial = {0, 0, 0, 1}},
    {DRIFT_FIELD(sample, mode, ENUM), .initial = {1}, .choices = modes},
    {DRIFT_FIELD(sample, lives, U32), .initial = {3}},
    {DRIFT_FIELD(sample, target, DVEC3), .given = "has_target"},
    {DRIFT_FIELD(sample, has_target, BOOL)},
    {DRIFT_FIELD(sample, open, BOOL), .initial = {1}},
};
static const drift_schema schema = DRIFT_SCHEMA("sample", sample, fields, NULL);

static bool read_sample(sample *record, const char *text, drift_error *error)
{
    drift_arena arena = {0};
    drift_schema_defaults(&schema, record);
    const drift_json *json = drift_json_parse(&arena, "s.json", text, strlen(text), NULL);
    const bool read = drift_schema_read(&schema, record, json, "s.json", NULL, error);
    drift_arena_release(&arena);
    return read;
}

TEST(a_record_is_written_with_what_applies)
{
    sample record;
    assert_true(read_sample(
        &record, "{\"size\": [1, 2, 0.3], \"rotation\": [0, 2, 0, 0], \"target\": [1e6, 0.1, 0]}",
        NULL));
    drift_buffer text = {0};
    drift_schema_write(&text, &schema, &record, NULL);
    assert_string_equal(
        text.bytes, "{\"size\": [1, 2, 0.3], \"rotation\": [0, 1, 0, 0], \"mode\": \"ping-pong\", "
                    "\"lives\": 3, \"target\": [1000000, 0.1, 0], \"open\": true}");
    assert_true(record.has_target && record.shape == 1);
    drift_buffer_release(&text);
}

static void expect_refusal(const char *text, const char *message)
{
    sample record;
    drift_error error;
    assert_false(read_sample(&record, text, &error));
    assert_contains(error.message, message);
}

TEST(bad_fields_are_refused_by_name_and_place)
{
    expect_refusal("{\"radus\": 1}",
                   "s.json:1:2: sample has no \"radus\"; did you mean \"radius\"?");
    expect_refusal("{\"radius\": 3}", "1:12: sample.radius is 3, but must be at most 2");
    expect_refusal("{\"size\": [1, 0, 1]}", "sample.size holds 0, but must be more than 0");
    expect_refusal("{\"size\": [1, 1e39, 1]}", "at most");
    expect_refusal("{\"size\": [1, 1]}", "an array of 3 numbers");
    expect_refusal("{\"radius\": \"big\"}", "should be a number, but is text");
    expect_refusal("{\"lives\": 1.5}", "a whole number");
    expect_refusal("{\"mode\": \"pingpong\"}", "\"loop\" or \"ping-pong\"");
    expect_refusal("{\"rotation\": [0, 0, 0, 0]}", "not a rotation");
    expect_refusal("{\"has_target\": true}", "did you mean \"target\"");
    expect_refusal("{}", "exactly one of \"radius\" or \"size\"");
    expect_refusal("{\"radius\": 1, \"size\": [1, 1, 1]}", "exactly one of");
    expect_refusal("{\"radius\": 1, \"radius\": 2}", "already given");
}

static void expect_turn(const char *angles, drift_vec3 from, drift_vec3 to)
{
    char text[128];
    snprintf(text, sizeof(text), "{\"radius\": 1, \"rotation\": {%s}}", angles);
    sample record;
    assert_true(read_sample(&record, text, NULL));
    const drift_vec3 turned = drift_quat_rotate(record.rotation, from);
    assert_true(drift_vec3_length(drift_vec3_subtract(turned, to)) < 1e-4f);
}

TEST(a_rotation_may_be_given_as_angles)
{
    const drift_vec3 forward = {0, 0, -1};
    const drift_vec3 right = {1, 0, 0};
    const drift_vec3 up = {0, 1, 0};
    expect_turn("", forward, forward);
    expect_turn("\"yaw\": 1.5708", forward, right);
    expect_turn("\"pitch\": 1.5708", forward, up);
    expect_turn("\"roll\": 1.5708", up, right);
    expect_turn("\"roll\": 1.5708, \"yaw\": 1.5708", up, (drift_vec3){0, 0, 1});
    expect_refusal("{\"rotation\": {\"yaw\": 90}}", "in radians");
    expect_refusal("{\"rotation\": {\"x\": 1}}", "takes \"yaw\"");
    expect_refusal("{\"rotation\": {\"yaw\": \"1\"}}", "takes \"yaw\"");
}

TEST(setting_from_text_checks_first)
{
    sample record;
    drift_error error;
    drift_schema_defaults(&schema, &record);
    assert_true(drift_schema_check(&schema, &record, NULL));
    assert_true(drift_schema_set(&schema, &record, "open", "false", NULL));
    assert_true(drift_schema_set(&schema, &record, "size", "1,2,3", NULL));
    assert_false(drift_schema_set(&schema, &record, "size", "4,-5,6", &error));
    assert_false(drift_schema_set(&schema, &record, "open", "no", &error));
    assert_true(!record.open && record.size.x == 1);
    record.size.z = NAN;
    assert_false(drift_schema_check(&schema, &record, &error));
    assert_contains(error.message, "sample.size");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_is_written_with_what_applies),
        cmocka_unit_test(bad_fields_are_refused_by_name_and_place),
        cmocka_unit_test(a_rotation_may_be_given_as_angles),
        cmocka_unit_test(setting_from_text_checks_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
