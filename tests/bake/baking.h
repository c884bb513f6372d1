// A baker for the passes to run in, and models to run them on.
#ifndef DRIFT_TESTS_BAKE_BAKING_H
#define DRIFT_TESTS_BAKE_BAKING_H

#include "support/test.h"
#include "tools/bake/passes/passes.h"

#define BAKING_TEST(name) static void name(void **state)
#define baking_test(name) cmocka_unit_test_setup_teardown(name, start_baker, end_baker)
#define WHITE ((drift_vec4){1, 1, 1, 1})

static inline int start_baker(void **state)
{
    drift_bake_options options = drift_bake_options_defaults();
    options.input = "test";
    options.threads = 2;
    options.as_is = true; // which shows no bar
    *state = drift_allocate(NULL, 1, sizeof(drift_baker));
    drift_baker_begin(*state, &options);
    return 0;
}

static inline int end_baker(void **state)
{
    drift_baker_end(*state);
    drift_free(NULL, *state);
    return 0;
}

// Takes the geometry, and returns its node. `place` may be NULL.
static inline uint32_t add_shape(drift_model *model, drift_geometry geometry, uint32_t material,
                                 const drift_affine *place)
{
    return drift_model_add_node(model, drift_model_add_mesh(model, &geometry, material), place);
}

// Takes the geometry, and works the transform into its vertices.
static inline drift_geometry moved(drift_geometry geometry, drift_affine transform)
{
    drift_geometry placed = {0};
    drift_geometry_append(&placed, &geometry, &transform, WHITE);
    drift_geometry_release(&geometry);
    return placed;
}

static inline drift_model *model_of(drift_geometry geometry)
{
    drift_model *model = drift_model_create(NULL);
    add_shape(model, geometry, DRIFT_NONE, NULL);
    return model;
}

static inline drift_model *through_a_file(const drift_model *model, bool quantise)
{
    drift_data file = drift_drft_encode(model, &(drift_drft_writing){.quantise = quantise}, NULL);
    assert_non_null(file.bytes);
    drift_model *read = drift_model_read("test.drft", file.bytes, file.size, NULL, NULL);
    assert_non_null(read);
    drift_data_release(&file);
    return read;
}

#endif
