// Welding, instancing, simplifying and merging.
#include "bake/baking.h"
#include "content/geometry/vertices.h"
#include "tools/bake/passes/nearest.h"
#include "tools/bake/passes/survey.h"

enum {
    SIDE = 9 // vertices along a grid
};

static drift_geometry grid_soup(void)
{
    const float heights[SIDE * SIDE] = {[4 * SIDE + 4] = 0.5f, [2 * SIDE + 3] = 0.2f};
    drift_geometry grid =
        drift_geometry_heightfield(NULL, heights, SIDE, SIDE, (drift_vec2){8, 8}, NULL);
    drift_free(NULL, drift_geometry_split(&grid, NULL));
    drift_free(NULL, grid.tangents);
    grid.tangents = NULL;
    assert_int_equal(grid.vertex_count, 6 * (SIDE - 1) * (SIDE - 1));
    return grid;
}

static uint32_t add_normal_mapped(drift_model *model)
{
    drift_image image;
    drift_image_create(&image, NULL, 1, 1, DRIFT_IMAGE_RGBA8, NULL);
    drift_model_material material = drift_model_material_defaults();
    material.maps[DRIFT_MAP_NORMAL].image = drift_model_add_image(model, &image);
    material.surface.has_reflectivity = true;
    material.surface.reflectivity = 0.25f;
    return drift_model_add_material(model, &material);
}

static void expect_same_corners(const drift_geometry *before, const drift_model *model, float slack)
{
    drift_geometry after = drift_drawn_triangles(model, NULL);
    assert_int_equal(after.index_count, before->index_count);
    for (uint32_t i = 0; i < after.index_count; ++i) {
        assert_vec3_near(after.positions[after.indices[i]], before->positions[before->indices[i]],
                         slack);
    }
    drift_geometry_release(&after);
}

BAKING_TEST(a_normal_mapped_soup_welds_fully)
{
    drift_model *model = drift_model_create(NULL);
    add_shape(model, grid_soup(), add_normal_mapped(model), NULL);
    drift_geometry before = drift_drawn_triangles(model, NULL);
    drift_bake_strip(*state, model);
    drift_bake_weld(*state, model);
    assert_int_equal(model->primitives[0].geometry.vertex_count, SIDE * SIDE);
    assert_non_null(model->primitives[0].geometry.tangents);
    expect_same_corners(&before, model, 0);
    drift_geometry_release(&before);
    drift_model_destroy(model);
}

// Each vertex's morph and weights follow from where it is, but for one corner's of each.
static drift_model *rigged_soup(void)
{
    drift_model *model = drift_model_create(NULL);
    drift_geometry soup = grid_soup();
    soup.influences = drift_allocate(NULL, soup.vertex_count, sizeof(drift_influences));
    for (uint32_t i = 0; i < soup.vertex_count; ++i) {
        const float share = 0.5f + (soup.positions[i].x + 4) / 20;
        soup.influences[i] = (drift_influences){{i == 100, i != 100}, {share, 1 - share}};
    }
    drift_model_add_joint(model, "a", DRIFT_NONE, NULL, DRIFT_NONE);
    drift_model_add_joint(model, "b", 0, NULL, DRIFT_NONE);
    const uint32_t mesh = drift_model_add_mesh(model, &soup, add_normal_mapped(model));
    drift_model_primitive *primitive = &model->primitives[0];
    primitive->morphs = DRIFT_ARENA_NEW(&drift_model_store_of(model)->arena, drift_model_morph, 1);
    primitive->morph_count = 1;
    primitive->morphs->positions =
        drift_gather(NULL, primitive->geometry.positions, sizeof(drift_vec3), NULL,
                     primitive->geometry.vertex_count);
    primitive->morphs->positions[200].y += 1;
    drift_model_add_skinned(model, "skin", mesh);
    return model;
}

BAKING_TEST(joints_weights_tangents_and_morphs_survive_welding_and_a_file)
{
    drift_model *source = rigged_soup();
    drift_model *model = rigged_soup();
    drift_bake_weld(*state, model);
    drift_model *loaded = through_a_file(model, true);
    const drift_model_primitive *from = &source->primitives[0];
    const drift_model_primitive *to = &loaded->primitives[0];
    assert_int_equal(to->geometry.vertex_count, SIDE * SIDE + 2);
    for (uint32_t corner = 0; corner < from->geometry.index_count; ++corner) {
        const uint32_t a = from->geometry.indices[corner];
        const uint32_t b = to->geometry.indices[corner];
        assert_vec3_near(to->morphs->positions[b], from->morphs->positions[a], 2e-4);
        assert_vec3_near(drift_vec4_xyz(to->geometry.tangents[b]),
                         drift_vec4_xyz(from->geometry.tangents[a]), 1e-4);
        assert_int_equal(to->geometry.influences[b].joints[0],
                         from->geometry.influences[a].joints[0]);
        assert_near(to->geometry.influences[b].weights[0], from->geometry.influences[a].weights[0],
                    1e-4);
    }
    assert_near(loaded->materials[0].surface.reflectivity, 0.25, 0);
    drift_model_destroy(source);
    drift_model_destroy(model);
    drift_model_destroy(loaded);
}

BAKING_TEST(only_arrays_that_say_nothing_are_dropped)
{
    drift_model *model = drift_model_create(NULL);
    for (uint32_t tinted = 0; tinted < 2; ++tinted) {
        drift_geometry box = drift_geometry_box(NULL, drift_vec3_splat(1));
        box.colors = drift_allocate(NULL, box.vertex_count, sizeof(drift_vec4));
        for (uint32_t i = 0; i < box.vertex_count; ++i) {
            box.colors[i] = (drift_vec4){1, 1, 1, tinted && i == 23 ? 0.5f : 1};
        }
        add_shape(model, box, DRIFT_NONE, NULL);
    }
    drift_bake_strip(*state, model);
    assert_null(model->primitives[0].geometry.colors);
    assert_non_null(model->primitives[1].geometry.colors);
    assert_null(model->primitives[0].geometry.tangents);
    assert_non_null(model->primitives[0].geometry.uvs[0]);
    drift_model_destroy(model);
}

static drift_geometry prop_at(drift_dvec3 place, float angle, drift_vec3 scale)
{
    const drift_quat turn = drift_quat_axis_angle((drift_vec3){1, 2, 3}, angle);
    return moved(drift_geometry_cylinder(NULL, 0.1f, 0.5f, 12),
                 drift_affine_make(place, turn, scale));
}

BAKING_TEST(moved_turned_and_scaled_copies_become_instances_in_their_own_nodes)
{
    drift_model *model = drift_model_create(NULL);
    const drift_affine shelf = drift_affine_at((drift_dvec3){0, 2, 0});
    for (uint32_t i = 0; i < 20; ++i) {
        const drift_vec3 scale = drift_vec3_splat(i % 3 ? 1 : 1.5f);
        add_shape(model, prop_at((drift_dvec3){5.0 * i, 0, -3.0 * i}, (float)i, scale), DRIFT_NONE,
                  i % 2 ? &shelf : NULL);
    }
    model->nodes[7].name = "seventh";
    drift_geometry before = drift_drawn_triangles(model, NULL);
    drift_bake_instance(*state, model);
    drift_model *loaded = through_a_file(model, true);
    assert_int_equal(loaded->primitive_count, 1);
    assert_string_equal(loaded->nodes[7].name, "seventh");
    assert_vec3_near(drift_vec3_from(loaded->nodes[7].world.origin), drift_vec3_make(0, 2, 0), 0);
    expect_same_corners(&before, loaded, 1e-4f);
    drift_geometry_release(&before);
    drift_model_destroy(model);
    drift_model_destroy(loaded);
}

BAKING_TEST(a_near_copy_is_not_an_instance)
{
    const drift_vec3 one = drift_vec3_splat(1);
    drift_model *model = model_of(prop_at((drift_dvec3){0}, 0, one));
    drift_geometry dented = prop_at((drift_dvec3){1, 0, 0}, 1, one);
    drift_geometry retextured = prop_at((drift_dvec3){2, 0, 0}, 2, one);
    drift_geometry reshaded = prop_at((drift_dvec3){3, 0, 0}, 3, one);
    dented.positions[dented.indices[5]].x += 0.001f;
    retextured.uvs[0][retextured.indices[5]].x += 0.01f;
    reshaded.normals[reshaded.indices[5]] =
        drift_vec3_perpendicular(reshaded.normals[reshaded.indices[5]]);
    add_shape(model, dented, DRIFT_NONE, NULL);
    add_shape(model, retextured, DRIFT_NONE, NULL);
    add_shape(model, reshaded, DRIFT_NONE, NULL);
    add_shape(model, prop_at((drift_dvec3){4, 0, 0}, 4, (drift_vec3){1, 1.01f, 1}), DRIFT_NONE,
              NULL);
    // What sways does so by its height in its own mesh.
    drift_model_material grass = drift_model_material_defaults();
    grass.surface.sway = 0.1f;
    const uint32_t material = drift_model_add_material(model, &grass);
    add_shape(model, prop_at((drift_dvec3){5, 0, 0}, 5, one), material, NULL);
    add_shape(model, prop_at((drift_dvec3){6, 0, 0}, 6, one), material, NULL);
    add_shape(model, prop_at((drift_dvec3){6, 0, 0}, 6, one), material, NULL);
    drift_bake_instance(*state, model);
    assert_int_equal(model->mesh_count, 7);
    assert_int_equal(model->nodes[7].mesh, model->nodes[6].mesh);
    drift_model_destroy(model);
}

BAKING_TEST(simplifying_keeps_to_metres_under_a_scaled_node_and_spares_rigs)
{
    drift_simplifying simplifying = drift_simplifying_defaults();
    simplifying.error = 0.1f;
    simplifying.uv_error = 1;
    const drift_affine tenfold =
        drift_affine_make((drift_dvec3){0}, drift_quat_identity(), drift_vec3_splat(10));
    drift_model *model = drift_model_create(NULL);
    add_shape(model, drift_geometry_sphere(NULL, 1, 64), DRIFT_NONE, &tenfold);
    drift_geometry before = drift_drawn_triangles(model, NULL);
    drift_bake_simplify(*state, model, &simplifying);
    drift_geometry after = drift_drawn_triangles(model, NULL);
    assert_true(after.index_count < before.index_count * 3 / 4);
    assert_near(drift_measure_stray(&before, &after), 0.06, 0.04);

    drift_model *rigged = rigged_soup();
    drift_bake_simplify(*state, rigged, &simplifying);
    assert_int_equal(rigged->triangle_count, 2 * (SIDE - 1) * (SIDE - 1));
    drift_geometry_release(&before);
    drift_geometry_release(&after);
    drift_model_destroy(rigged);
    drift_model_destroy(model);
}

BAKING_TEST(a_coarse_level_says_how_far_it_strays)
{
    const drift_affine tenfold =
        drift_affine_make((drift_dvec3){0}, drift_quat_identity(), drift_vec3_splat(10));
    drift_model *model = drift_model_create(NULL);
    add_shape(model, drift_geometry_sphere(NULL, 1, 64), DRIFT_NONE, &tenfold);
    drift_model *level = through_a_file(model, false);
    const float stray = drift_bake_coarsen(*state, level, model, 0.2f);
    assert_true(level->triangle_count < model->triangle_count / 3);
    // Its corners are still on the sphere, so it is farthest from that within some triangle.
    const drift_geometry *mesh = &level->primitives[0].geometry;
    drift_triangle_tree tree = drift_triangle_tree_make(mesh);
    const float depth = 10 * (1 - drift_find_nearest(&tree, drift_vec3_splat(0), 0).distance);
    assert_near(stray, depth, 0.04);
    assert_near(stray, 0.25, 0.2);
    drift_triangle_tree_release(&tree);
    drift_model_destroy(level);
    drift_model_destroy(model);
}

BAKING_TEST(merging_spares_what_moves_repeats_or_has_extras)
{
    drift_model *model = drift_model_create(NULL);
    for (uint32_t i = 0; i < 6; ++i) {
        const drift_affine place =
            drift_affine_make((drift_dvec3){3.0 * i, 0, 0}, drift_quat_identity(),
                              (drift_vec3){i == 1 ? -1 : 1, 1, 1});
        add_shape(model, drift_geometry_box(NULL, (drift_vec3){1, 1, 1 + (float)i}), DRIFT_NONE,
                  &place);
    }
    const drift_model_track track = {3, .key_count = 1, .times = (float[]){0},
                                     .values = (float[]){9, 0, 0}};
    drift_model_add_animation(model, &(drift_model_animation){"slide", &track, 1});
    model->nodes[4].extras = "{}";
    drift_model_add_node(model, 5, NULL);
    drift_geometry before = drift_drawn_triangles(model, NULL);
    drift_bake_merge(*state, model);
    assert_int_equal(model->part_count, 5);
    for (uint32_t i = 0; i < 7; ++i) {
        assert_int_equal(model->nodes[i].mesh == DRIFT_NONE, i < 3);
    }
    drift_geometry after = drift_drawn_triangles(model, NULL);
    assert_int_equal(after.index_count, before.index_count);
    assert_near(drift_measure_stray(&before, &after), 0, 1e-5);
    drift_geometry_release(&before);
    drift_geometry_release(&after);
    drift_model_destroy(model);
}

// For each triangle, with a first-in, first-out cache of 16 vertices.
static double cache_misses(const drift_geometry *geometry)
{
    uint32_t *arrivals = drift_allocate(NULL, geometry->vertex_count, sizeof(uint32_t));
    uint32_t misses = 0;
    for (uint32_t i = 0; i < geometry->index_count; ++i) {
        uint32_t *arrival = &arrivals[geometry->indices[i]];
        if (*arrival == 0 || misses - *arrival >= 16) {
            *arrival = ++misses;
        }
    }
    drift_free(NULL, arrivals);
    return 3.0 * misses / geometry->index_count;
}

BAKING_TEST(ordering_misses_the_cache_less)
{
    if (!DRIFT_WITH_MESHOPTIMIZER) {
        skip();
    }
    drift_model *model = model_of(drift_geometry_sphere(NULL, 1, 64));
    assert_true(cache_misses(&model->primitives[0].geometry) > 0.95);
    drift_bake_order(*state, model);
    assert_true(cache_misses(&model->primitives[0].geometry) < 0.8);
    drift_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        baking_test(a_normal_mapped_soup_welds_fully),
        baking_test(joints_weights_tangents_and_morphs_survive_welding_and_a_file),
        baking_test(only_arrays_that_say_nothing_are_dropped),
        baking_test(moved_turned_and_scaled_copies_become_instances_in_their_own_nodes),
        baking_test(a_near_copy_is_not_an_instance),
        baking_test(simplifying_keeps_to_metres_under_a_scaled_node_and_spares_rigs),
        baking_test(a_coarse_level_says_how_far_it_strays),
        baking_test(merging_spares_what_moves_repeats_or_has_extras),
        baking_test(ordering_misses_the_cache_less),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
