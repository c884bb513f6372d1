// Sides, mirrors and normals; lines and points; large meshes.
#include "subjects.h"

static drift_vec3 lit_from_the_front(test_stage *stage, drift_mesh mesh, drift_material material,
                                     drift_vec3 size)
{
    stage_draw(stage, mesh, material, all(0), size);
    stage_sun(stage, vec3(1, 0, 1), 1);
    return seen(stage, stage_radiance(stage), 0, 0);
}

static void only_a_two_sided_surface_has_a_back_whether_mirrored_or_not(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(all(1), 0, 1);
    const drift_material one_sided = stage_material(stage, &desc);
    desc.surface.double_sided = true;
    const drift_material two_sided = stage_material(stage, &desc);
    const drift_vec3 front = lit_from_the_front(stage, stage->card, one_sided, all(2));
    assert_near(front.x, sqrtf(0.5f) / DRIFT_PIF, 0.005);
    for (int signs = 1; signs < 8; ++signs) {
        const drift_vec3 size = {signs & 1 ? -2 : 2, signs & 2 ? -2 : 2, signs & 4 ? -2 : 2};
        assert_vec3_near(lit_from_the_front(stage, stage->card, one_sided, size),
                         size.z > 0 ? front : all(0), 0.001);
        assert_vec3_near(lit_from_the_front(stage, stage->card, two_sided, size), front, 0.001);
    }
}

static void a_stretched_ball_is_lit_as_an_ellipsoid(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 radii = {6, 3, 1.5f};
    const drift_vec3 light = drift_vec3_normalize(vec3(1, 1, 1));
    stage_draw(stage, stage->ball, stage_surface(stage, all(1), 0, 1), all(0),
               drift_vec3_scale(radii, 2));
    stage_sun(stage, light, DRIFT_PIF);
    const drift_image *image = stage_radiance(stage);
    for (int step = -4; step <= 4; ++step) {
        const float x = 0.17f * (float)step;
        const float y = 0.1f * (float)step;
        const drift_vec3 on_ball = {x, y, sqrtf(1 - x * x - y * y)};
        const drift_vec3 normal =
            drift_vec3_normalize(vec3(x / radii.x, y / radii.y, on_ball.z / radii.z));
        const float shown = seen_at(stage, image, drift_vec3_multiply(on_ball, radii)).x;
        assert_near(shown, drift_vec3_dot(normal, light), 0.02);
        assert_true(step == 0 || fabsf(shown - drift_vec3_dot(on_ball, light)) > 0.05f);
    }
}

static void triangles_with_no_normals_are_lit_flat(void **state)
{
    test_stage *stage = *state;
    drift_geometry geometry = stage_card_geometry();
    geometry.normals = NULL;
    geometry.tangents = NULL;
    drift_draw draw =
        draw_of(stage_mesh(stage, &geometry), stage_surface(stage, all(1), 0, 1), all(0), all(1));
    for (int turn = -1; turn <= 1; ++turn) {
        const float angle = 0.6f * (float)turn;
        draw.transform.basis = drift_mat3_from_quat(drift_quat_axis_angle(vec3(0, 1, 0), angle));
        drift_render_draw(stage->renderer, &draw);
        stage_sun(stage, vec3(1, 0, 1), DRIFT_PIF);
        assert_near(seen(stage, stage_radiance(stage), 0, 0).x, cosf(DRIFT_PIF / 4 - angle), 0.02);
    }
}

static void lines_and_points_are_a_pixel_wide_and_unlit(void **state)
{
    test_stage *stage = *state;
    const float half_pixel = 0.5f / PIXELS_A_METRE;
    const drift_vec3 color = {1, 0.5f, 0};
    drift_vec3 positions[] = {{-3, 1, 0}, {2, 1, 0}, {4, -2, 0}, {4, 1, 0}};
    uint32_t indices[] = {0, 1, 2, 3};
    drift_geometry geometry = {
        .vertex_count = 4, .index_count = 4, .positions = positions, .indices = indices};
    const drift_material material = stage_surface(stage, color, 0, 1);
    for (uint32_t topology = DRIFT_LINES; topology <= DRIFT_POINTS; ++topology) {
        const bool lines = topology == DRIFT_LINES;
        geometry.topology = topology;
        stage_draw(stage, stage_mesh(stage, &geometry), material, all(half_pixel), all(1));
        const drift_image *image = stage_radiance(stage);
        assert_near(sum_of(image).x, lines ? (5 + 3) * PIXELS_A_METRE : 4, lines ? 2 : 0);
        assert_vec3_near(seen(stage, image, half_pixel - 3, half_pixel + 1), color, 0.001);
        assert_vec3_near(seen(stage, image, half_pixel, half_pixel + 1), lines ? color : all(0),
                         0.001);
    }
}

static void a_mesh_may_have_more_vertices_than_a_short_index_counts(void **state)
{
    test_stage *stage = *state;
    const uint32_t first = UINT16_MAX;
    const drift_geometry card = stage_card_geometry();
    uint32_t indices[] = {first, first + 1, first + 2, first, first + 2, first + 3};
    drift_vec3 *positions = drift_allocate(NULL, first + card.vertex_count, sizeof(*positions));
    memcpy(&positions[first], card.positions, card.vertex_count * sizeof(*positions));
    const drift_geometry geometry = {.vertex_count = first + card.vertex_count,
                                     .index_count = DRIFT_COUNT(indices),
                                     .positions = positions,
                                     .indices = indices};
    stage_draw(stage, stage_mesh(stage, &geometry), stage_glow(stage, all(1)), all(0), all(1));
    drift_free(NULL, positions);
    assert_near(sum_of(stage_radiance(stage)).x, PIXELS_A_METRE * PIXELS_A_METRE, 0);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(only_a_two_sided_surface_has_a_back_whether_mirrored_or_not),
    STAGE_TEST(a_stretched_ball_is_lit_as_an_ellipsoid),
    STAGE_TEST(triangles_with_no_normals_are_lit_flat),
    STAGE_TEST(lines_and_points_are_a_pixel_wide_and_unlit),
    STAGE_TEST(a_mesh_may_have_more_vertices_than_a_short_index_counts),
};
const test_subject shape_tests = {tests, DRIFT_COUNT(tests)};
