// Material tables, and models built in code.
#include "content/geometry/vertices.h"
#include "drift/model.h"
#include "support/test.h"

TEST(defaults_are_those_that_the_header_states)
{
    const drift_surface surface = drift_surface_defaults();
    assert_vec3_near(surface.color, drift_vec3_splat(0.8f), 0);
    assert_true(surface.alpha == 1 && surface.metallic == 0 && surface.roughness == 0.5f);
    assert_true(surface.alpha_cutoff == 0.5f && !surface.double_sided && !surface.unlit);
    assert_true(drift_schema_check(&drift_surface_schema, &surface, NULL));
    const drift_mapping mapping = drift_mapping_defaults();
    assert_true(mapping.scale.x == 1 && mapping.scale.y == 1 && mapping.strength == 1);
    assert_true(mapping.mipmaps && !mapping.nearest);
    assert_true(drift_schema_check(&drift_mapping_schema, &mapping, NULL));
    const drift_light light = drift_light_defaults();
    assert_true(light.type == DRIFT_LIGHT_SUN && light.intensity == 100000 && light.shadows);
    assert_vec3_near(light.direction, drift_vec3_make(0, 0, -1), 0);
    assert_near(light.outer_angle, DRIFT_PI / 4, 1e-7);
    assert_true(drift_schema_check(&drift_light_schema, &light, NULL));
}

TEST(choices_are_set_by_name_and_ranges_hold)
{
    drift_model_material material = drift_model_material_defaults();
    assert_true(
        drift_schema_set(&drift_surface_schema, &material.surface, "alpha_mode", "blend", NULL));
    assert_int_equal(material.surface.alpha_mode, DRIFT_ALPHA_BLEND);
    drift_mapping *mapping = &material.maps[0].mapping;
    assert_true(drift_schema_set(&drift_mapping_schema, mapping, "wrap_v", "mirror", NULL));
    assert_int_equal(mapping->wrap_v, DRIFT_WRAP_MIRROR);
    drift_light light = drift_light_defaults();
    assert_true(drift_schema_set(&drift_light_schema, &light, "type", "spot", NULL));
    assert_int_equal(light.type, DRIFT_LIGHT_SPOT);
    drift_error error = {0};
    assert_false(
        drift_schema_set(&drift_surface_schema, &material.surface, "roughness", "2", &error));
    assert_contains(error.message, "roughness");
}

TEST(parts_stay_current_as_a_model_grows)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_model *model = drift_model_create(&counter.allocator);
    assert_true(drift_bounds_is_empty(model->bounds));
    for (uint32_t i = 0; i < 100; ++i) {
        drift_geometry box = drift_geometry_box(&counter.allocator, drift_vec3_splat(2));
        assert_int_equal(drift_model_add_mesh(model, &box, DRIFT_NONE), i);
        assert_null(box.positions);
        const drift_affine place = drift_affine_at(drift_dvec3_make(i, 0, 0));
        drift_model_add_node(model, i, &place);
        drift_model_add_node(model, i, NULL);
    }
    assert_int_equal(model->geometry_count, 100);
    assert_int_equal(model->part_count, 200);
    assert_int_equal(model->triangle_count, 2400);
    for (uint32_t i = 0; i < model->part_count; ++i) {
        assert_ptr_equal(model->geometries[model->parts[i].geometry],
                         &model->primitives[i / 2].geometry);
    }
    assert_vec3_near(model->bounds.max, drift_vec3_make(100, 1, 1), 0);
    assert_true(counter.allocations < 100 * 5 + 100); // the boxes' arrays, and doubling lists
    assert_int_equal(drift_model_add_node(model, 100, NULL), DRIFT_NONE);
    drift_model_destroy(model);
    assert_int_equal(counter.live, 0);
}

TEST(a_mesh_gets_the_normals_and_tangents_that_its_material_needs)
{
    drift_model *model = drift_model_create(NULL);
    drift_image image;
    assert_true(drift_image_create(&image, NULL, 1, 1, DRIFT_IMAGE_RGBA8, NULL));
    char name[] = "bumpy";
    drift_model_material material = drift_model_material_defaults();
    material.name = material.substance = name;
    material.maps[DRIFT_MAP_NORMAL].image = drift_model_add_image(model, &image);
    const uint32_t bumpy = drift_model_add_material(model, &material);
    name[0] = 'l';
    assert_string_equal(model->materials[bumpy].name, "bumpy");
    assert_string_equal(model->materials[bumpy].substance, "bumpy");
    drift_geometry plane = drift_geometry_plane(NULL, (drift_vec2){1, 1});
    drift_free(NULL, plane.normals);
    drift_free(NULL, plane.tangents);
    plane.normals = NULL;
    plane.tangents = NULL;
    drift_model_add_mesh(model, &plane, bumpy);
    assert_vec3_near(model->primitives[0].geometry.normals[0], drift_vec3_make(0, 1, 0), 0);
    assert_vec3_near(drift_vec4_xyz(model->primitives[0].geometry.tangents[0]),
                     drift_vec3_make(1, 0, 0), 1e-6);
    drift_model_destroy(model);
}

TEST(collider_triangles_keep_their_fronts_under_mirrors)
{
    drift_model *model = drift_model_create(NULL);
    drift_geometry plane = drift_geometry_plane(NULL, (drift_vec2){2, 2});
    const uint32_t mesh = drift_model_add_mesh(model, &plane, DRIFT_NONE);
    const drift_affine mirror = drift_affine_make(drift_dvec3_make(5, 1, 0), drift_quat_identity(),
                                                  drift_vec3_make(-2, 1, 1));
    drift_model_add_node(model, mesh, NULL);
    drift_model_add_node(model, mesh, &mirror);
    for (int mirrored = 0; mirrored < 2; ++mirrored) {
        drift_geometry all = drift_model_triangles(model, NULL, mirrored ? &mirror : NULL);
        assert_int_equal(all.index_count, 12);
        for (uint32_t i = 0; i < all.index_count; i += 3) {
            assert_vec3_near(drift_triangle_normal(all.positions, all.indices + i),
                             drift_vec3_make(0, 1, 0), 0);
        }
        assert_near(drift_geometry_bounds(&all).min.x, mirrored ? -9 : -1, 0);
        drift_geometry_release(&all);
    }
    drift_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_those_that_the_header_states),
        cmocka_unit_test(choices_are_set_by_name_and_ranges_hold),
        cmocka_unit_test(parts_stay_current_as_a_model_grows),
        cmocka_unit_test(a_mesh_gets_the_normals_and_tangents_that_its_material_needs),
        cmocka_unit_test(collider_triangles_keep_their_fronts_under_mirrors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
