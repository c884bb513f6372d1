#include "content/geometry/vertices.h"
#include "support/test.h"

static const drift_vec4 white = {1, 1, 1, 1};
static const drift_vec3 up = {0, 1, 0};

// As it is drawn, but about the box's own origin.
static drift_geometry cast(const drift_geometry *receiver, const drift_affine *transform,
                           drift_affine box, float facing)
{
    drift_geometry decal = drift_geometry_decal(NULL, receiver, transform, &box, facing);
    assert_true(drift_geometry_check(&decal, NULL));
    for (uint32_t i = 0; i < decal.vertex_count; ++i) {
        assert_vec3_near(decal.positions[i], drift_vec3_splat(0), 0.87);
        assert_true(fabsf(decal.positions[i].y) <= 0.5f);
    }
    drift_geometry drawn = {0};
    box.origin = (drift_dvec3){0};
    drift_geometry_append(&drawn, &decal, &box, white);
    drift_geometry_release(&decal);
    return drawn;
}

// The sum of the triangles' areas along their normals.
static drift_vec3 area_of(const drift_geometry *shape)
{
    drift_vec3 sum = {0};
    for (const uint32_t *at = shape->indices; at < shape->indices + shape->index_count; at += 3) {
        const drift_vec3 first = shape->positions[at[0]];
        sum = drift_vec3_add_scaled(
            sum,
            drift_vec3_cross(drift_vec3_subtract(shape->positions[at[1]], first),
                             drift_vec3_subtract(shape->positions[at[2]], first)),
            0.5f);
    }
    return sum;
}

TEST(a_small_decal_on_a_large_far_floor_is_exact_however_either_is_mirrored)
{
    drift_geometry floor = drift_geometry_plane(NULL, (drift_vec2){4000, 4000});
    const drift_quat turn = drift_quat_axis_angle(up, 0.7f);
    for (uint32_t mirrors = 0; mirrors < 4; ++mirrors) {
        const drift_affine place = drift_affine_make(drift_dvec3_make(1e9, 5, -1e9), turn,
                                                     drift_vec3_make(mirrors & 1 ? -1 : 1, 1, 1));
        const float width = mirrors & 2 ? -0.2f : 0.2f;
        const drift_affine box =
            drift_affine_make(drift_dvec3_make(1e9 + 700, 5.25, -1e9), drift_quat_identity(),
                              drift_vec3_make(width, 1, 0.3f));
        drift_geometry decal = cast(&floor, &place, box, 0);
        assert_vec3_near(area_of(&decal), drift_vec3_make(0, 0.06f, 0), 1e-7);
        for (uint32_t i = 0; i < decal.vertex_count; ++i) {
            const drift_vec3 tangent = drift_vec4_xyz(decal.tangents[i]);
            assert_near(decal.positions[i].y, -0.25, 1e-6);
            assert_near(decal.uvs[0][i].x, 0.5 + decal.positions[i].x / width, 1e-6);
            assert_near(decal.uvs[0][i].y, 0.5 + decal.positions[i].z / 0.3, 1e-6);
            assert_vec3_near(decal.normals[i], up, 1e-6);
            assert_vec3_near(tangent, drift_vec3_make(width / 0.2f, 0, 0), 1e-6);
            assert_vec3_near(drift_vec3_scale(drift_vec3_cross(up, tangent), decal.tangents[i].w),
                             drift_vec3_make(0, 0, -1), 1e-6);
        }
        drift_geometry_release(&decal);
    }
    drift_geometry_release(&floor);
}

TEST(a_stretched_and_turned_box_keeps_a_sphere_s_normals)
{
    drift_geometry ball = drift_geometry_sphere(NULL, 1, 64);
    const drift_quat turn = drift_quat_axis_angle(drift_vec3_make(1, 2, 3), 1);
    const drift_vec3 axis = drift_quat_rotate(turn, up);
    const drift_affine box =
        drift_affine_make(drift_dvec3_from(axis), turn, drift_vec3_make(0.4f, 5, 1));
    drift_geometry decal = cast(&ball, NULL, box, 0);
    assert_near(drift_vec3_dot(area_of(&decal), axis), 0.4, 1e-5);
    for (uint32_t i = 0; i < decal.vertex_count; ++i) {
        const drift_vec3 radial = drift_vec3_normalize(drift_vec3_add(decal.positions[i], axis));
        assert_vec3_near(decal.normals[i], radial, 1e-4);
        assert_near(drift_vec3_dot(drift_vec4_xyz(decal.tangents[i]), box.basis.z), 0, 1e-5);
    }
    drift_geometry_release(&decal);
    // The far side's area cancels the near side's.
    decal = cast(&ball, NULL, box, -1);
    assert_true(decal.index_count > 0);
    assert_near(drift_vec3_dot(area_of(&decal), axis), 0, 1e-5);
    drift_geometry_release(&decal);
    drift_geometry_release(&ball);
}

TEST(facing_is_a_cosine_in_the_world_and_a_miss_is_empty)
{
    drift_geometry ramp = drift_geometry_plane(NULL, (drift_vec2){20, 20});
    const drift_affine slope = drift_affine_make(
        (drift_dvec3){0}, drift_quat_axis_angle(drift_vec3_make(0, 0, 1), DRIFT_PIF / 3),
        drift_vec3_splat(1));
    drift_affine box =
        drift_affine_make((drift_dvec3){0}, drift_quat_identity(), drift_vec3_make(1, 9, 1));
    drift_geometry decal = cast(&ramp, &slope, box, 0.49f);
    assert_near(drift_vec3_length(area_of(&decal)), 2, 1e-5);
    drift_geometry_release(&decal);
    assert_null(cast(&ramp, &slope, box, 0.51f).positions);
    box.origin.y = 4.6;
    assert_null(cast(&ramp, NULL, box, 0).positions);
    box.origin.y = 0;
    box.basis.x.x = 0;
    assert_null(cast(&ramp, NULL, box, 0).positions);
    drift_geometry_release(&ramp);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_decal_on_a_large_far_floor_is_exact_however_either_is_mirrored),
        cmocka_unit_test(a_stretched_and_turned_box_keeps_a_sphere_s_normals),
        cmocka_unit_test(facing_is_a_cosine_in_the_world_and_a_miss_is_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
