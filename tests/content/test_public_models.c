// Other people's files, against the counts in their JSON and the tangents of their exporters.
#include "content/geometry/vertices.h"
#include "drift/model.h"
#include "support/test.h"

#include <stdio.h>

// `counts` is the rest of the file's row in the table.
static void expect_counts(const char *name, const char *counts, drift_jobs *jobs)
{
    test_logger log;
    test_logger_start(&log);
    const drift_model_options options = {.logger = &log.logger, .jobs = jobs};
    drift_error error = {0};
    drift_model *model = drift_model_load(test_data_path(name).text, &options, &error);
    // tests/bake has these.
    if (strstr(name, "Draco") || strstr(name, "KTX2")) {
        assert_null(model);
        return;
    }
    assert_string_equal(error.message, "");
    char got[128];
    snprintf(got, sizeof(got), "%u\t%u\t%u\t%u\t%llu", model->mesh_count, model->material_count,
             model->animation_count, model->skin_count, (unsigned long long)model->triangle_count);
    if (strcmp(got, counts) != 0) {
        fail_msg("%s has %s, want %s", name, got, counts);
    }
    assert_true(log.count <= 1 || strstr(name, "MeshoptCubeTest")); // which lacks its labels
    for (uint32_t i = 0; i < model->geometry_count; ++i) {
        assert_true(drift_geometry_check(model->geometries[i], NULL));
    }
    drift_model_destroy(model);
}

TEST(every_model_has_its_listed_counts)
{
    FILE *table = fopen(test_data_path("expected.tsv").text, "r");
    assert_non_null(table);
    drift_jobs *jobs = drift_jobs_create(NULL, 2);
    char name[256];
    char counts[128];
    int rows = 0;
    while (fscanf(table, " %255[^\t]\t%127[^\r\n]", name, counts) == 2) {
        if (rows++ > 0) {
            expect_counts(name, counts, jobs);
        }
    }
    assert_true(rows > 1);
    drift_jobs_destroy(jobs);
    fclose(table);
}

static drift_model *load(const char *name)
{
    const drift_model_options options = {.skip_images = true};
    drift_model *model = drift_model_load(test_data_path(name).text, &options, NULL);
    assert_non_null(model);
    return model;
}

TEST(made_tangents_match_those_that_blender_exported)
{
    drift_model *model = load("gltf/NormalTangentMirrorTest/NormalTangentMirrorTest.glb");
    const drift_geometry *given = &model->primitives[0].geometry;
    drift_geometry made = drift_geometry_copy(given, NULL);
    drift_geometry_make_tangents(&made, 0);
    uint32_t mirrored = 0;
    for (uint32_t corner = 0; corner < given->index_count; ++corner) {
        const drift_vec4 want = given->tangents[given->indices[corner]];
        const drift_vec4 got = made.tangents[made.indices[corner]];
        assert_vec3_near(drift_vec4_xyz(got), drift_vec4_xyz(want), 1e-3);
        assert_true(got.w == want.w);
        mirrored += want.w < 0;
    }
    assert_true(mirrored > 0 && mirrored < given->index_count);
    drift_geometry_release(&made);
    drift_model_destroy(model);
}

TEST(a_quantised_model_is_the_size_of_its_original)
{
    drift_model *original = load("gltf/AnimatedMorphCube/AnimatedMorphCube.glb");
    drift_model *copy = load("gltf/AnimatedMorphCube-Quantized/AnimatedMorphCube.gltf");
    assert_vec3_near(copy->bounds.min, original->bounds.min, 1e-3);
    assert_vec3_near(copy->bounds.max, original->bounds.max, 1e-3);
    drift_model_destroy(original);
    drift_model_destroy(copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_has_its_listed_counts),
        cmocka_unit_test(made_tangents_match_those_that_blender_exported),
        cmocka_unit_test(a_quantised_model_is_the_size_of_its_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
