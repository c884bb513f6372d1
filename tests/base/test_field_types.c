// Every type of field, through JSON, text and the types that files record.
#include "base/stored_type.h"
#include "support/everything.h"
#include "support/test.h"

#define DEFAULTS_TEXT                                                                              \
    "{\"truth\": true, \"i8\": -8, \"i16\": -16, \"i32\": -32, \"i64\": -64, \"u8\": 8, "          \
    "\"u16\": 16, \"u32\": 32, \"u64\": 64, \"f32\": 0.1, \"f64\": 0.2, \"vec2\": [1, 2], "        \
    "\"vec3\": [1, 2, 3], \"vec4\": [1, 2, 3, 4], \"dvec3\": [4, 5, 6], \"quat\": [0, 0, 0, 1], "  \
    "\"mood\": \"cross\", \"text\": \"\", \"path\": \"\", \"entity\": \"\", "                      \
    "\"span\": {\"from\": -1, \"to\": 1}, \"round\": 0.5, \"list\": []}"

// Handles as simply as they can be: a text's or an entity's is its one letter.
typedef struct desk {
    drift_arena arena;
    drift_buffer text;
    drift_schema_names names;
    char letter[2];
    struct {
        const void *items;
        size_t size;
    } lists[8];
    uint32_t list_count;
    drift_error error;
} desk;

static bool to_handle(void *user, const drift_field *field, const char *name, void *handle,
                      drift_error *error)
{
    (void)user;
    (void)field;
    (void)error;
    *(char *)handle = *name;
    return true;
}

static const char *to_name(void *user, const drift_field *field, const void *handle)
{
    (void)field;
    desk *d = user;
    d->letter[0] = *(const char *)handle;
    return d->letter;
}

static drift_list to_list(void *user, const void *items, uint32_t count, size_t item_size)
{
    desk *d = user;
    if (count == 0) {
        return (drift_list){0};
    }
    d->lists[++d->list_count].items = items;
    d->lists[d->list_count].size = count * item_size;
    return (drift_list){d->list_count};
}

static const void *to_items(void *user, drift_list list, size_t item_size, uint32_t *count)
{
    const desk *d = user;
    *count = (uint32_t)(d->lists[list.id].size / item_size);
    return d->lists[list.id].items;
}

static void open_desk(desk *d)
{
    *d = (desk){.names = {d, to_handle, to_name, &d->arena, to_list, to_items, .amending = true}};
}

static void close_desk(desk *d)
{
    drift_arena_release(&d->arena);
    drift_buffer_release(&d->text);
}

static const drift_json *parse(desk *d, const char *text)
{
    const drift_json *json = drift_json_parse(&d->arena, "e.json", text, strlen(text), NULL);
    assert_non_null(json);
    return json;
}

static bool read_over(desk *d, const drift_schema *schema, void *record, const char *text)
{
    return drift_schema_read(schema, record, parse(d, text), "e.json", &d->names, &d->error);
}

static bool read_text(desk *d, everything *record, const char *text)
{
    drift_schema_defaults(&everything_schema, record);
    return read_over(d, &everything_schema, record, text);
}

static const char *text_of(desk *d, const drift_schema *schema, const void *record)
{
    drift_buffer_release(&d->text);
    drift_schema_write(&d->text, schema, record, &d->names);
    return d->text.bytes;
}

TEST(a_field_that_is_not_given_takes_its_default_and_an_explicit_zero_stays)
{
    desk d;
    open_desk(&d);
    everything record;
    assert_true(read_text(&d, &record, "{}"));
    assert_string_equal(text_of(&d, &everything_schema, &record), DEFAULTS_TEXT);
    assert_true(
        read_text(&d, &record,
                  "{\"truth\": false, \"i8\": 0, \"u64\": 0, \"f32\": 0, \"span\": {\"to\": 0}}"));
    assert_true(!record.truth && record.i8 == 0 && record.u64 == 0 && record.f32 == 0);
    assert_true(record.span.to == 0 && record.span.from == -1);
    close_desk(&d);
}

TEST(an_absent_optional_is_none_and_not_zero)
{
    desk d;
    open_desk(&d);
    everything record;
    assert_true(read_text(&d, &record, "{}") && !record.has_maybe);
    assert_true(read_text(&d, &record, "{\"maybe\": 0}") && record.has_maybe && record.maybe == 0);
    assert_contains(text_of(&d, &everything_schema, &record), "\"maybe\": 0}");
    assert_true(read_over(&d, &everything_schema, &record, "{\"maybe\": null}"));
    assert_true(!record.has_maybe && record.maybe == 7);
    close_desk(&d);
}

typedef struct leash {
    bool has_length;
    float length;
} leash;

TEST(an_optional_that_is_there_by_default_is_written_as_null_when_it_is_not)
{
    static const drift_field fields[] = {{DRIFT_FIELD(leash, has_length, BOOL), .initial = {1}},
                                         {DRIFT_FIELD(leash, length, F32), .given = "has_length"}};
    static const drift_schema schema = DRIFT_SCHEMA("leash", leash, fields, NULL);
    desk d;
    open_desk(&d);
    assert_string_equal(text_of(&d, &schema, &(leash){0}), "{\"length\": null}");
    close_desk(&d);
}

TEST(every_type_reads_back_from_json_to_the_bit)
{
    desk d;
    open_desk(&d);
    everything want;
    everything got;
    everything_extreme(&want);
    want.text.id = 't';
    want.path.id = 'p';
    want.entity.slot = 'e';
    assert_true(read_text(&d, &got, text_of(&d, &everything_schema, &want)));
    assert_memory_equal(&got, &want, sizeof(got));
    assert_contains(d.text.bytes, "\"i64\": \"-9223372036854775807\"");
    assert_contains(d.text.bytes, "\"u64\": \"18446744073709551614\"");
    assert_true(read_text(
        &d, &got,
        "{\"i64\": \"-9223372036854775808\", \"u64\": 9007199254740991, \"list\": [9, 0]}"));
    assert_true(got.i64 == INT64_MIN && got.u64 == (UINT64_C(1) << 53) - 1);
    assert_contains(text_of(&d, &everything_schema, &got), "\"u64\": 9007199254740991,");
    assert_contains(d.text.bytes, "\"list\": [9, 0]");
    got.mood = 77; // as a query's edit could leave it
    assert_contains(text_of(&d, &everything_schema, &got), "\"mood\": 77");
    close_desk(&d);
}

TEST(a_value_that_its_type_cannot_hold_is_refused)
{
    static const char *const cases[][2] = {
        {"{\"i8\": -129}", "i8 is -129, but must be at least -128"},
        {"{\"u8\": 256}", "at most 255"},
        {"{\"i16\": 32768}", "at most 32767"},
        {"{\"u16\": -1}", "at least 0"},
        {"{\"i32\": 2147483648}", "at most 2147483647"},
        {"{\"u32\": 4294967296}", "at most 4294967295"},
        {"{\"i64\": 9007199254740993}", "put its digits in quotes"},
        {"{\"i64\": \"9223372036854775808\"}", "fits i64"},
        {"{\"u64\": \"18446744073709551616\"}", "fits u64"},
        {"{\"u64\": \"-1\"}", "fits u64"},
        {"{\"u64\": \"\"}", "fits u64"},
        {"{\"i64\": 0.5}", "a whole number"},
        {"{\"i32\": null}", "should be a number"},
        {"{\"list\": [1, 2, 3, 4]}", "1:10: everything.list has 4 items, but must have at most 3"},
        {"{\"list\": [1, 10]}", "everything.list[1] is 10"},
        {"{\"span\": {\"form\": 1}}", "did you mean \"from\""},
    };
    desk d;
    open_desk(&d);
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        everything record;
        assert_false(read_text(&d, &record, cases[i][0]));
        assert_contains(d.error.message, cases[i][1]);
    }
    close_desk(&d);
}

TEST(setting_from_text_keeps_all_64_bits)
{
    everything record;
    drift_error error;
    drift_schema_defaults(&everything_schema, &record);
    assert_true(drift_schema_set(&everything_schema, &record, "i64", "-9007199254740993", NULL));
    assert_false(
        drift_schema_set(&everything_schema, &record, "i64", "9223372036854775808", &error));
    assert_true(record.i64 == -9007199254740993);
    assert_true(drift_schema_set(&everything_schema, &record, "maybe", "0", NULL));
    assert_true(record.has_maybe);
}

TEST(a_table_that_could_not_be_stored_safely_is_refused)
{
    static const char *const two[] = {"a", "b", NULL};
    static const drift_field bool_and_float[] = {{DRIFT_FIELD(leash, has_length, BOOL)},
                                                 {DRIFT_FIELD(leash, length, F32)}};
    static const drift_schema padded = DRIFT_SCHEMA("leash", leash, bool_and_float, NULL);
    static const drift_field endless = {"f", .type = DRIFT_FIELD_LIST, .item = &endless};
    const struct {
        drift_field field;
        const char *message;
    } cases[] = {
        {{"f", .type = DRIFT_FIELD_U8, .initial = {256}}, "a default that its type cannot hold"},
        {{"f", .type = DRIFT_FIELD_ENUM, .choices = two, .initial = {2}}, "a default"},
        {{"f", .type = DRIFT_FIELD_ENUM}, "needs `choices`"},
        {{"f", 2, .type = DRIFT_FIELD_F32}, "not aligned"},
        {{"f", UINT32_MAX - 3, .type = DRIFT_FIELD_F32}, "not that of the member"},
        {{"f", .type = DRIFT_FIELD_F32, .given = "g"}, "names no plain bool"},
        {{"f", .type = DRIFT_FIELD_STRUCT, .schema = &padded}, "no padding"},
        {{.type = DRIFT_FIELD_F32}, "needs a `name`"},
        {{DRIFT_FIELD(everything, u8, BOOL)}, "not that of the member"},
        {endless, "nested more than 8 deep"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_error error;
        const drift_schema schema = {"s", sizeof(everything), 1, &cases[i].field, NULL};
        assert_false(drift_schema_validate(&schema, false, &error));
        assert_contains(error.message, cases[i].message);
    }
}

TEST(clamping_leaves_alone_what_does_not_apply)
{
    everything record;
    drift_schema_defaults(&everything_schema, &record); // `square` is 0, but is not chosen
    assert_false(drift_schema_clamp(&everything_schema, &record));
    record.form = 1;
    record.quat.w = 0;
    assert_true(drift_schema_clamp(&everything_schema, &record));
    assert_true(record.square == FLT_MIN && record.quat.w == 1);
}

static const drift_schema *stored(desk *d, const char *types)
{
    return drift_types_read(&d->arena, "old", parse(d, types), 1024, "e.json", &d->error);
}

TEST(types_read_back_as_they_were_written_and_nonsense_is_refused)
{
    desk d;
    open_desk(&d);
    drift_types_write(&d.text, &everything_schema);
    const drift_schema *old = stored(&d, d.text.bytes);
    assert_int_equal(old->field_count, everything_schema.field_count);
    for (uint32_t i = 0; i < old->field_count; ++i) {
        for (uint32_t k = 0; k < old->field_count; ++k) {
            const drift_field *today = &everything_schema.fields[k];
            assert_int_equal(drift_types_match(&old->fields[i], today),
                             everything_schema.fields[i].type == today->type);
        }
    }
    static const char *const nonsense[] = {"{\"a\": \"f16\"}",
                                           "{\"a\": \"list\"}",
                                           "{\"a\": {\"f32\": 1}}",
                                           "{\"a\": {\"enum\": []}}",
                                           "{\"a\": \"string\"}",
                                           "{\"a\": \"u8\", \"a\": \"u8\"}",
                                           "{\"a\": {\"struct\": {\"b\": \"f32\", \"c\": \"u8\"}}}",
                                           "{\"a\": {\"list\": {\"struct\": {}}}}"};
    for (uint32_t i = 0; i < DRIFT_COUNT(nonsense); ++i) {
        assert_null(stored(&d, nonsense[i]));
        assert_contains(d.error.message, "e.json:1:");
    }
    close_desk(&d);
}

static void note_left_over(void *user, const char *path, const drift_field *old, const void *value,
                           bool changed)
{
    (void)old;
    (void)value;
    drift_buffer_print(user, "%s %s; ", path, changed ? "changed" : "gone");
}

TEST(an_old_record_is_carried_over_by_name_into_lists_and_structs)
{
    desk d;
    open_desk(&d);
    const drift_schema *old =
        stored(&d, "{\"hue\": \"u8\", \"size\": \"f32\", \"stops\": {\"list\": {\"struct\": "
                   "{\"at\": \"i32\", \"how\": {\"enum\": [\"walk\", \"fly\"]}}}}}");
    const drift_schema *today = stored(
        &d, "{\"size\": \"f64\", \"stops\": {\"list\": {\"struct\": "
            "{\"how\": {\"enum\": [\"ride\", \"walk\"]}, \"wait\": \"f32\", \"at\": \"i32\"}}}}");
    void *from = drift_arena_take(&d.arena, 1, old->size);
    void *to = drift_arena_take(&d.arena, 1, today->size);
    assert_true(read_over(&d, old, from,
                          "{\"size\": 2, \"stops\": [{\"at\": 4, \"how\": \"walk\"}, {\"at\": 5, "
                          "\"how\": \"fly\"}]}"));
    drift_buffer notes = {0};
    drift_record_adapt(&(drift_adapter){&d.names, note_left_over, &notes}, old, from, today, to);
    assert_string_equal(notes.bytes, "hue gone; size changed; stops[1].how changed; ");
    assert_string_equal(text_of(&d, today, to),
                        "{\"size\": 0, \"stops\": [{\"how\": \"walk\", \"wait\": 0, \"at\": 4}, "
                        "{\"how\": \"ride\", \"wait\": 0, \"at\": 5}]}");
    drift_buffer_release(&notes);
    close_desk(&d);
}

TEST(the_reference_and_the_json_schema_state_the_ranges_that_there_are)
{
    static const drift_field item = {.type = DRIFT_FIELD_U8};
    static const drift_field fields[] = {
        {"depth", 0, .type = DRIFT_FIELD_F32, .initial = {-1}, DRIFT_RANGE(-5, 0)},
        {"stops", 4, .type = DRIFT_FIELD_LIST, .item = &item, DRIFT_AT_LEAST(2)},
    };
    static const drift_schema schema = {"dive", 8, 2, fields, NULL};
    desk d;
    open_desk(&d);
    drift_map shown = {0};
    drift_schema_document(&d.text, &shown, &schema);
    assert_contains(d.text.bytes, "| -1 | from -5 to 0 |");
    assert_contains(d.text.bytes, "| a list of 2 or more |");
    drift_map_release(&shown);
    drift_buffer_release(&d.text);
    drift_schema_write_json_schema(&d.text, &schema);
    const drift_json *properties = drift_json_find(parse(&d, d.text.bytes), "properties");
    assert_true(drift_json_find(drift_json_find(properties, "depth"), "maximum")->number == 0);
    assert_true(drift_json_find(drift_json_find(properties, "stops"), "minItems")->number == 2);
    assert_null(drift_json_find(drift_json_find(properties, "stops"), "maxItems"));
    close_desk(&d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_that_is_not_given_takes_its_default_and_an_explicit_zero_stays),
        cmocka_unit_test(an_absent_optional_is_none_and_not_zero),
        cmocka_unit_test(an_optional_that_is_there_by_default_is_written_as_null_when_it_is_not),
        cmocka_unit_test(every_type_reads_back_from_json_to_the_bit),
        cmocka_unit_test(a_value_that_its_type_cannot_hold_is_refused),
        cmocka_unit_test(setting_from_text_keeps_all_64_bits),
        cmocka_unit_test(a_table_that_could_not_be_stored_safely_is_refused),
        cmocka_unit_test(clamping_leaves_alone_what_does_not_apply),
        cmocka_unit_test(types_read_back_as_they_were_written_and_nonsense_is_refused),
        cmocka_unit_test(an_old_record_is_carried_over_by_name_into_lists_and_structs),
        cmocka_unit_test(the_reference_and_the_json_schema_state_the_ranges_that_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
