// Other people's models, written and read again.
#include "content/drft_shown.h"
#include "support/fuzz.h"

#include <stdio.h>

static const drift_model_options deferring = {.logger = &fuzz_quiet, .defer_images = true};

// A copy of a mesh that several nodes show is placed by INST, and so cannot follow its node.
static bool can_move_for_others(const drift_model *model)
{
    return model->part_count == model->geometry_count;
}

static void expect_round_trip(const drift_model *model, bool quantise)
{
    drift_data data = drift_drft_encode(model, &(drift_drft_writing){.quantise = quantise}, NULL);
    drift_model *back = drift_model_read("back.drft", data.bytes, data.size, &deferring, NULL);
    assert_non_null(back);
    same_model(back, model, quantise);
    if (!quantise) {
        drift_data again = drift_drft_encode(back, NULL, NULL);
        assert_int_equal(again.size, data.size);
        same_bytes(again.bytes, data.bytes, data.size);
        drift_data_release(&again);

        drift_model *plain = read_as_others_do(&data, &deferring);
        same_at_rest(plain, model);
        for (uint32_t i = 0;
             can_move_for_others(model) && i < drift_min_u32(model->animation_count, 3); ++i) {
            same_showing(plain, model, i, 0.25f);
        }
        drift_model_destroy(plain);
    }
    drift_model_destroy(back);
    drift_data_release(&data);
}

TEST(every_model_comes_back_and_shows_the_same_to_other_readers)
{
    FILE *table = fopen(test_data_path("expected.tsv").text, "r");
    assert_non_null(table);
    char name[256];
    int count = 0;
    for (int row = 0; fscanf(table, " %255[^\t]%*[^\n]", name) == 1; ++row) {
        drift_error error;
        drift_model *model =
            row ? drift_model_load(test_data_path(name).text, &deferring, &error) : NULL;
        if (model) {
            expect_round_trip(model, false);
            expect_round_trip(model, true);
            ++count;
        }
        drift_model_destroy(model);
    }
    assert_true(count > 50);
    fclose(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_comes_back_and_shows_the_same_to_other_readers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
