#include "storage/options.h"
#include "support/test.h"

typedef struct rig {
    test_allocator counter;
    test_logger log;
    drift_preferences_desc desc;
    drift_preferences *preferences;
    options record;
} rig;

static int set_up(void **state)
{
    rig *self = drift_allocate(NULL, 1, sizeof(*self));
    test_allocator_start(&self->counter);
    test_logger_start(&self->log);
    self->desc = options_desc(drift_store_in_memory(NULL), &self->log.logger);
    self->desc.allocator = &self->counter.allocator;
    self->preferences = drift_preferences_create(&self->desc, NULL);
    *state = self;
    return 0;
}

static int tear_down(void **state)
{
    rig *self = *state;
    drift_preferences_destroy(self->preferences);
    drift_store_destroy(self->desc.store);
    const bool leaked = self->counter.live != 0;
    drift_free(NULL, self);
    return leaked;
}

static bool load(rig *self, const char *text, drift_error *error)
{
    assert_true(drift_store_set(self->desc.store, "preferences", text, NULL));
    return drift_preferences_load(self->preferences, &self->record, error);
}

static const char *stored_text(rig *self)
{
    const char *text;
    assert_true(drift_store_get(self->desc.store, "preferences", &text, NULL));
    return text;
}

static void expect_defaults(const options *record)
{
    assert_near(record->volume, 0.75, 0);
    assert_int_equal(record->quality, 1);
    assert_true(record->subtitles);
    assert_near(record->window.y, 720, 0);
    assert_int_equal(record->mouse.smoothing, 2);
    assert_string_equal(record->name, "");
    assert_false(record->has_frame_limit);
}

static const options chosen = {0.1f,  2,          false, {1920, 1080}, {(float)DRIFT_PI, -3},
                               "Zoë", UINT64_MAX, true,  144};

static void expect_chosen(const options *record)
{
    assert_true(record->volume == chosen.volume && record->mouse.speed == chosen.mouse.speed);
    assert_true(record->quality == 2 && !record->subtitles && record->mouse.smoothing == -3);
    assert_true(record->window.x == 1920 && record->seed == UINT64_MAX);
    assert_true(record->has_frame_limit && record->frame_limit == 144);
    assert_string_equal(record->name, "Zoë");
}

static void they_start_as_the_defaults_and_come_back_as_saved(void **state)
{
    rig *self = *state;
    assert_true(drift_preferences_load(self->preferences, &self->record, NULL));
    expect_defaults(&self->record);
    assert_null(stored_text(self));

    assert_true(drift_preferences_save(self->preferences, &chosen, NULL));
    assert_true(drift_preferences_load(self->preferences, &self->record, NULL));
    assert_true(drift_preferences_save(self->preferences, &self->record, NULL));
    expect_chosen(&self->record);
    assert_int_equal(self->log.count, 0);
}

static void numbers_clamp(void **state)
{
    rig *self = *state;
    assert_true(load(self,
                     "{\"version\": 1, \"preferences\": {\"volume\": 1e300, \"window\": [1, 900],"
                     " \"mouse\": {\"smoothing\": -9}, \"frame_limit\": -1}}",
                     NULL));
    assert_near(self->record.volume, 1, 0);
    assert_near(self->record.window.x, 320, 0);
    assert_near(self->record.window.y, 900, 0);
    assert_int_equal(self->record.mouse.smoothing, -5);
    assert_true(self->record.has_frame_limit && self->record.frame_limit == 0);
    assert_int_equal(self->log.count, 1);
    assert_contains(self->log.last, "mouse.smoothing is -9, but must be at least -5 (clamped)");
}

static void anything_else_invalid_takes_its_default_and_spares_the_rest(void **state)
{
    rig *self = *state;
    assert_true(load(self,
                     "{\"version\": 1, \"preferences\": {\"volume\": \"loud\", \"quality\": 7,"
                     " \"subtitles\": 0, \"window\": [800], \"name\": 5, \"frame_limit\": 2.5,"
                     " \"mouse\": {\"smoothing\": null, \"speed\": 2}, \"colour\": \"red\"}}",
                     NULL));
    expect_defaults(&self->record);
    assert_near(self->record.mouse.speed, 2, 0);
    assert_int_equal(self->log.count, 1);
    assert_contains(self->log.last, "preferences:1:42: options.volume");
    assert_contains(self->log.last, "options has no \"colour\" (dropped)");

    assert_true(drift_preferences_save(self->preferences, &self->record, NULL));
    assert_null(strstr(stored_text(self), "colour"));
}

static void what_is_newer_or_foreign_is_refused_and_not_written_over(void **state)
{
    static const char *const cases[][2] = {
        {"{\"version\": 2, \"preferences\": {\"volume\": 0}}", "a newer game wrote them"},
        {"{\"version\": 1, \"preferences\": {\"volume\": 0", "preferences:1:"},
        {"{\"volume\": 0}", "these are not preferences"},
        {"[]", "these are not preferences"},
    };
    rig *self = *state;
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_error error;
        self->record = chosen;
        assert_false(load(self, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
        expect_defaults(&self->record);
        assert_false(drift_preferences_save(self->preferences, &chosen, &error));
        assert_string_equal(stored_text(self), cases[i][0]);
    }
}

static void square_the_volume(void *user, uint32_t old_version, void *record)
{
    options *old = record;
    old->volume *= old->volume;
    *(uint32_t *)user += old_version;
}

static void an_older_version_is_migrated_until_it_is_saved(void **state)
{
    rig *self = *state;
    uint32_t versions_seen = 0;
    self->desc.version = 5;
    self->desc.migrate = square_the_volume;
    self->desc.user = &versions_seen;
    drift_preferences_destroy(self->preferences);
    self->preferences = drift_preferences_create(&self->desc, NULL);
    assert_true(drift_preferences_load(self->preferences, &self->record, NULL));
    assert_true(load(self, "{\"version\": 3, \"preferences\": {\"volume\": 0.5}}", NULL));
    assert_true(drift_preferences_save(self->preferences, &self->record, NULL));
    assert_true(drift_preferences_load(self->preferences, &self->record, NULL));
    assert_near(self->record.volume, 0.25, 0);
    assert_int_equal(versions_seen, 3);
}

static void a_bad_value_or_schema_is_refused_by_name(void **state)
{
    rig *self = *state;
    self->record = chosen;
    self->record.volume = NAN;
    drift_error error;
    assert_false(drift_preferences_save(self->preferences, &self->record, &error));
    assert_contains(error.message, "options.volume");
    assert_null(stored_text(self));

    const drift_field fields[] = {{.name = "title", .type = DRIFT_FIELD_TEXT}};
    self->desc.schema = &(drift_schema)DRIFT_SCHEMA("named", drift_text, fields, NULL);
    assert_null(drift_preferences_create(&self->desc, &error));
    assert_contains(error.message, "named.title has the type text");
}

TEST(the_first_version_of_the_format_still_reads)
{
    const drift_preferences_desc desc = options_desc(
        drift_store_in_folder(NULL, DRIFT_SOURCE_FOLDER "/tests/fixtures/preferences-1", NULL),
        NULL);
    drift_preferences *preferences = drift_preferences_create(&desc, NULL);
    options record;
    assert_true(drift_preferences_load(preferences, &record, NULL));
    expect_chosen(&record);
    drift_preferences_destroy(preferences);
    drift_store_destroy(desc.store);
}

#define WITH_RIG(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_RIG(they_start_as_the_defaults_and_come_back_as_saved),
        WITH_RIG(numbers_clamp),
        WITH_RIG(anything_else_invalid_takes_its_default_and_spares_the_rest),
        WITH_RIG(what_is_newer_or_foreign_is_refused_and_not_written_over),
        WITH_RIG(an_older_version_is_migrated_until_it_is_saved),
        WITH_RIG(a_bad_value_or_schema_is_refused_by_name),
        cmocka_unit_test(the_first_version_of_the_format_still_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
