#include "content/geometry/vertices.h"
#include "support/test.h"

static const drift_vec4 white = {1, 1, 1, 1};

// By the divergence theorem: right only for a closed surface that faces outward.
static double volume(const drift_geometry *shape)
{
    const drift_vec3 apex = {3, -2, 1}; // off every face's plane, so that a missing face shows
    double sum = 0;
    for (const uint32_t *index = shape->indices; index < shape->indices + shape->index_count;
         index += 3) {
        const drift_vec3 a = drift_vec3_subtract(shape->positions[index[0]], apex);
        const drift_vec3 ab =
            drift_vec3_subtract(shape->positions[index[1]], shape->positions[index[0]]);
        const drift_vec3 ac =
            drift_vec3_subtract(shape->positions[index[2]], shape->positions[index[0]]);
        sum += drift_vec3_dot(a, drift_vec3_cross(ab, ac)) / 6.0;
    }
    return sum;
}

// Normals face as triangles do, and along every edge U follows the tangent and V runs down.
static void expect_frames(const drift_geometry *shape)
{
    assert_true(drift_geometry_check(shape, NULL));
    for (uint32_t corner = 0; corner < shape->index_count; ++corner) {
        const uint32_t *triangle = shape->indices + corner / 3 * 3;
        const uint32_t vertex = shape->indices[corner];
        const uint32_t next = triangle[(corner + 1) % 3];
        const drift_vec3 normal = shape->normals[vertex];
        const drift_vec3 tangent = drift_vec4_xyz(shape->tangents[vertex]);
        const drift_vec3 up =
            drift_vec3_scale(drift_vec3_cross(normal, tangent), shape->tangents[vertex].w);
        assert_near(drift_vec3_length(normal), 1, 1e-5);
        assert_near(drift_vec3_length(up), 1, 1e-5);
        assert_near(drift_vec3_dot(normal, tangent), 0, 1e-5);
        assert_true(drift_vec3_dot(normal, drift_triangle_normal(shape->positions, triangle)) >
                    0.95f);
        const drift_vec3 edge =
            drift_vec3_subtract(shape->positions[next], shape->positions[vertex]);
        const float across = shape->uvs[0][next].x - shape->uvs[0][vertex].x;
        const float down = shape->uvs[0][next].y - shape->uvs[0][vertex].y;
        assert_true(drift_vec3_dot(edge, tangent) * across - drift_vec3_dot(edge, up) * down > 0);
    }
}

static void expect_shape(drift_geometry shape, drift_vec3 size, double want_volume)
{
    expect_frames(&shape);
    const drift_bounds bounds = drift_geometry_bounds(&shape);
    assert_vec3_near(bounds.max, drift_vec3_scale(size, 0.5f), 1e-5);
    assert_vec3_near(bounds.min, drift_vec3_scale(size, -0.5f), 1e-5);
    assert_near(volume(&shape), want_volume, 0.005 * fabs(want_volume));
    drift_geometry_release(&shape);
}

TEST(shapes_have_their_sizes_volumes_and_frames)
{
    const drift_vec3 size = {2, 3, 4};
    const double ball = 4 * DRIFT_PI / 3;
    expect_shape(drift_geometry_box(NULL, size), size, 24);
    expect_shape(drift_geometry_rounded_box(NULL, size, 0, 4), size, 24);
    // Steiner's formula for a 1 x 2 x 3 box grown by 0.5.
    expect_shape(drift_geometry_rounded_box(NULL, size, 0.5f, 16), size,
                 6 + 22 * 0.5 + 6 * DRIFT_PI * 0.25 + ball * 0.125);
    expect_shape(drift_geometry_rounded_box(NULL, drift_vec3_splat(2), 9, 32), drift_vec3_splat(2),
                 ball);
    expect_shape(drift_geometry_sphere(NULL, 2, 64), drift_vec3_splat(4), ball * 8);
    expect_shape(drift_geometry_capsule(NULL, 1, 5, 64), drift_vec3_make(2, 5, 2),
                 ball + 3 * DRIFT_PI);
    expect_shape(drift_geometry_cylinder(NULL, 2, 5, 64), drift_vec3_make(4, 5, 4), 20 * DRIFT_PI);
    const drift_vec2 cone[] = {{0, -1}, {1, -1}, {1, -1}, {0, 1}};
    expect_shape(drift_geometry_lathe(NULL, cone, 4, 64), drift_vec3_splat(2), 2 * DRIFT_PI / 3);
    // The pyramid between the plane and the apex, 2 m below it.
    expect_shape(drift_geometry_plane(NULL, (drift_vec2){3, 5}), drift_vec3_make(3, 0, 5), 10);
}

TEST(silly_sizes_still_give_valid_shapes)
{
    drift_geometry shapes[] = {drift_geometry_sphere(NULL, 0, 0),
                               drift_geometry_capsule(NULL, 1, 0.5f, 1),
                               drift_geometry_box(NULL, drift_vec3_splat(0)),
                               drift_geometry_cylinder(NULL, -1, 0, UINT32_MAX),
                               drift_geometry_rounded_box(NULL, drift_vec3_splat(1), 0.1f, 0),
                               drift_geometry_lathe(NULL, NULL, 0, 8)};
    for (uint32_t i = 0; i < DRIFT_COUNT(shapes); ++i) {
        assert_true(drift_geometry_check(&shapes[i], NULL));
        drift_geometry_release(&shapes[i]);
    }
}

TEST(appending_places_mirrors_tints_and_fills_in)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_geometry ball = drift_geometry_sphere(NULL, 1, 64);
    drift_geometry whole = {.allocator = &counter.allocator};
    drift_geometry_append(&whole, &ball, NULL, white);
    assert_null(whole.colors);
    const drift_affine mirror = drift_affine_make(drift_dvec3_make(5, 0, 0), drift_quat_identity(),
                                                  drift_vec3_make(-1, 2, 1));
    drift_geometry_append(&whole, &ball, &mirror, (drift_vec4){1, 0.5f, 0, 1});
    assert_near(volume(&whole), 3 * volume(&ball), 1e-3);
    expect_frames(&whole);
    assert_true(whole.colors[0].y == 1 && whole.colors[ball.vertex_count].y == 0.5f);
    for (uint32_t i = ball.vertex_count; i < whole.vertex_count; ++i) {
        const drift_vec3 at = whole.positions[i];
        assert_vec3_near(whole.normals[i],
                         drift_vec3_normalize(drift_vec3_make(at.x - 5, at.y / 4, at.z)), 1e-5);
    }

    drift_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const drift_geometry bare = {.vertex_count = 3,
                                 .index_count = 3,
                                 .positions = corners,
                                 .indices = (uint32_t[]){0, 1, 2}};
    drift_geometry_append(&whole, &bare, NULL, white);
    assert_vec3_near(whole.normals[whole.vertex_count - 1], drift_vec3_make(0, 0, 1), 0);
    assert_true(whole.colors[whole.vertex_count - 1].z == 1);
    drift_geometry_release(&whole);
    drift_geometry_release(&ball);
    assert_int_equal(counter.live, 0);
}

TEST(check_names_what_is_wrong)
{
    drift_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    uint32_t indices[] = {0, 1, 3};
    drift_geometry geometry = {
        .vertex_count = 3, .index_count = 3, .positions = corners, .indices = indices};
    drift_error error = {0};
    assert_false(drift_geometry_check(&geometry, &error));
    assert_contains(error.message, "indices[2] is 3");
    geometry.index_count = 2;
    assert_false(drift_geometry_check(&geometry, &error));
    assert_contains(error.message, "whole triangles");
    geometry.topology = DRIFT_LINES;
    assert_true(drift_geometry_check(&geometry, &error));
    corners[1].y = NAN;
    assert_false(drift_geometry_check(&geometry, &error));
    assert_contains(error.message, "positions[1]");
}

// Two triangles that share the edge from (0, 0, 0) to (0, 1, 0).
static drift_geometry hinge(drift_vec3 left_tip, float left_u)
{
    drift_vec3 positions[] = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, left_tip};
    drift_vec2 uvs[] = {{0, 1}, {0, 0}, {1, 1}, {left_u, 1}};
    const drift_geometry geometry = {.vertex_count = 4,
                                     .index_count = 6,
                                     .positions = positions,
                                     .uvs = {uvs},
                                     .indices = (uint32_t[]){0, 2, 1, 0, 1, 3}};
    return drift_geometry_copy(&geometry, NULL);
}

TEST(flat_normals_split_only_at_a_fold)
{
    drift_geometry flat = hinge(drift_vec3_make(-1, 0, 0), -1);
    drift_geometry_make_flat_normals(&flat);
    assert_int_equal(flat.vertex_count, 4);
    drift_geometry folded = hinge(drift_vec3_make(0, 0, 1e-20f), -1);
    drift_geometry_make_flat_normals(&folded);
    assert_int_equal(folded.vertex_count, 6);
    for (uint32_t i = 0; i < 3; ++i) {
        assert_vec3_near(folded.normals[folded.indices[i]], drift_vec3_make(0, 0, 1), 1e-6);
        assert_vec3_near(folded.normals[folded.indices[3 + i]], drift_vec3_make(1, 0, 0), 1e-6);
    }
    drift_geometry_release(&flat);
    drift_geometry_release(&folded);
}

static void expect_hinge_tangents(float left_u, uint32_t vertex_count, drift_vec4 left)
{
    drift_geometry geometry = hinge(drift_vec3_make(-1, 0, 0), left_u);
    drift_geometry_make_tangents(&geometry, 0);
    assert_int_equal(geometry.vertex_count, vertex_count);
    for (uint32_t corner = 0; corner < 5; ++corner) {
        const drift_vec4 got = geometry.tangents[geometry.indices[corner]];
        const drift_vec4 want = corner < 3 ? (drift_vec4){1, 0, 0, 1} : left;
        assert_vec3_near(drift_vec4_xyz(got), drift_vec4_xyz(want), 1e-6);
        assert_true(got.w == want.w);
    }
    assert_near(drift_vec3_length(drift_vec4_xyz(geometry.tangents[geometry.indices[5]])), 1, 1e-6);
    drift_geometry_release(&geometry);
}

TEST(tangents_split_at_a_mirror_and_survive_degenerate_uvs)
{
    expect_hinge_tangents(-1, 4, (drift_vec4){1, 0, 0, 1});
    expect_hinge_tangents(1, 6, (drift_vec4){-1, 0, 0, -1});
    expect_hinge_tangents(0, 4, (drift_vec4){1, 0, 0, 1});
    expect_hinge_tangents(NAN, 4, (drift_vec4){1, 0, 0, 1});
}

TEST(tangents_made_for_a_sphere_run_east)
{
    drift_geometry ball = drift_geometry_sphere(NULL, 1, 64);
    drift_geometry_make_tangents(&ball, 0);
    for (uint32_t i = 0; i < ball.vertex_count; ++i) {
        const drift_vec3 east = drift_vec3_cross(drift_vec3_make(0, 1, 0), ball.positions[i]);
        if (drift_vec3_length(east) > 0.01f) {
            // At the seam a tangent sees one side only, and is off by half a segment.
            assert_vec3_near(drift_vec4_xyz(ball.tangents[i]), drift_vec3_normalize(east),
                             DRIFT_PI / 64 + 1e-3);
            assert_true(ball.tangents[i].w == 1);
        }
    }
    drift_geometry_release(&ball);
}

TEST(a_hull_has_its_volume_and_flat_normals)
{
    const drift_vec3 points[] = {{2, 0, 0}, {-2, 0, 0}, {0, 3, 0},      {0, -3, 0},
                                 {0, 0, 1}, {0, 0, -1}, {0.1f, 0.2f, 0}};
    drift_geometry hull = drift_geometry_hull(NULL, points, DRIFT_COUNT(points), NULL);
    assert_int_equal(hull.index_count, 24);
    assert_near(volume(&hull), 4.0 / 3 * 2 * 3 * 1, 1e-5);
    for (uint32_t i = 0; i < hull.index_count; ++i) {
        assert_vec3_near(hull.normals[hull.indices[i]],
                         drift_triangle_normal(hull.positions, hull.indices + i / 3 * 3), 1e-6);
    }
    drift_geometry_release(&hull);
    drift_error error;
    assert_int_equal(drift_geometry_hull(NULL, points, 4, &error).index_count, 0);
    assert_contains(error.message, "degenerate");
}

TEST(a_heightfield_faces_up_with_the_normals_of_its_function)
{
    float heights[4 * 5];
    for (uint32_t row = 0; row < 4; ++row) {
        for (uint32_t column = 0; column < 5; ++column) {
            heights[5 * row + column] = 0.05f * ((float)column - 2) * (2 * (float)row - 3);
        }
    }
    drift_geometry sheet =
        drift_geometry_heightfield(NULL, heights, 5, 4, (drift_vec2){4, 6}, NULL);
    assert_int_equal(sheet.index_count, 6 * 4 * 3);
    expect_frames(&sheet);
    for (uint32_t i = 0; i < sheet.vertex_count; ++i) {
        const drift_vec3 at = sheet.positions[i];
        assert_near(at.y, 0.05 * at.x * at.z, 1e-6);
        assert_vec3_near(sheet.normals[i],
                         drift_vec3_normalize(drift_vec3_make(-0.05f * at.z, 1, -0.05f * at.x)),
                         1e-6);
    }
    drift_geometry_release(&sheet);
    heights[7] = NAN;
    drift_error error;
    sheet = drift_geometry_heightfield(NULL, heights, 5, 4, (drift_vec2){4, 6}, &error);
    assert_int_equal(sheet.index_count, 0);
    assert_contains(error.message, "heights[7]");
}

static void expect_quad(const drift_vec3 corners[4], const drift_vec3 *away_from, drift_vec3 normal)
{
    drift_geometry quad = drift_geometry_quad(NULL, corners, away_from);
    assert_int_equal(quad.index_count, 6);
    for (uint32_t i = 0; i < quad.index_count; i += 3) {
        assert_vec3_near(drift_triangle_normal(quad.positions, quad.indices + i), normal, 1e-6);
        assert_vec3_near(quad.normals[quad.indices[i]], normal, 1e-6);
    }
    drift_geometry_release(&quad);
}

TEST(a_quad_faces_up_or_away_whichever_way_its_corners_run)
{
    const drift_vec3 square[] = {{0, 1, 0}, {2, 1, 0}, {2, 1, 3}, {0, 1, 3}};
    const drift_vec3 dart[] = {{0, 1, 0}, {0, 1, 3}, {0.5f, 1, 0.5f}, {2, 1, 0}};
    const drift_vec3 above = {50, 2, 0};
    for (uint32_t first = 0; first < 8; ++first) {
        drift_vec3 corners[4];
        for (uint32_t i = 0; i < 4; ++i) {
            corners[i] = (first < 4 ? square : dart)[(first + i) % 4];
        }
        expect_quad(corners, NULL, drift_vec3_make(0, 1, 0));
        expect_quad(corners, &above, drift_vec3_make(0, -1, 0));
    }
    drift_geometry quad = drift_geometry_quad(NULL, square, NULL);
    expect_frames(&quad);
    assert_vec3_near(drift_vec4_xyz(quad.tangents[0]), drift_vec3_make(1, 0, 0), 1e-6);
    assert_near(quad.tangents[0].w, 1, 0);
    drift_geometry_release(&quad);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_have_their_sizes_volumes_and_frames),
        cmocka_unit_test(silly_sizes_still_give_valid_shapes),
        cmocka_unit_test(appending_places_mirrors_tints_and_fills_in),
        cmocka_unit_test(check_names_what_is_wrong),
        cmocka_unit_test(flat_normals_split_only_at_a_fold),
        cmocka_unit_test(tangents_split_at_a_mirror_and_survive_degenerate_uvs),
        cmocka_unit_test(tangents_made_for_a_sphere_run_east),
        cmocka_unit_test(a_hull_has_its_volume_and_flat_normals),
        cmocka_unit_test(a_heightfield_faces_up_with_the_normals_of_its_function),
        cmocka_unit_test(a_quad_faces_up_or_away_whichever_way_its_corners_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
