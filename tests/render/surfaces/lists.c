// Recorded lists, and meshes that change.
#include "subjects.h"

enum {
    COUNT = 30
};

static void light_from_aside(test_stage *stage)
{
    stage->settings.shadows = true;
    stage->settings.shadow_size = 256;
    stage->settings.shadow_distance = 20;
    stage_draw(stage, stage->card, (drift_material){0}, vec3(0, 0, -1), all(20));
    stage_sun(stage, vec3(0.5f, 0.3f, 1), 3);
}

// Tinted, turned, mirrored, faded and cut out, on two meshes and two materials.
static void make_draws(test_stage *stage, drift_draw draws[COUNT])
{
    drift_material_desc desc = surface_of(all(1), 0, 0.5f);
    desc.maps[DRIFT_MAP_COLOR] = stage_quarters(stage);
    const drift_material solid = stage_material(stage, &desc);
    desc.surface.double_sided = true;
    desc.surface.alpha_mode = DRIFT_ALPHA_MASK;
    const drift_material masked = stage_material(stage, &desc);
    for (int i = 0; i < COUNT; ++i) {
        const int row = i / 6;
        draws[i] =
            draw_of(i % 2 ? stage->card : stage->box, i % 3 ? solid : masked, all(0), all(1));
        draws[i].transform = drift_affine_make(
            drift_dvec3_make(1.5 * (i % 6) - 4, 1.5 * row - 3, 0),
            drift_quat_axis_angle(vec3(0, 1, 0), (float)i), vec3(i % 7 ? 1 : -1, 1, 1));
        draws[i].tint = (drift_vec4){1, (float)i / (float)COUNT, 1, i == 9 ? 0 : 1};
        draws[i].fade = i % 5 ? 0 : 0.5f;
        draws[i].uv_cell.size.x = i % 4 ? 1 : 0.5f;
        draws[i].flags = i == 8 ? DRIFT_DRAW_NO_SHADOW : 0;
    }
}

static void draw_singly(test_stage *stage, const drift_draw draws[COUNT], const drift_draw *placing)
{
    for (int i = 0; i < COUNT; ++i) {
        drift_draw draw = draws[i];
        draw.transform = drift_affine_multiply(&placing->transform, &draw.transform);
        draw.tint.x *= placing->tint.x;
        drift_render_draw(stage->renderer, &draw);
    }
}

static void
a_list_gives_the_pixels_and_shadows_of_its_draws_wherever_and_however_often_it_is_put(void **state)
{
    test_stage *stage = *state;
    drift_draw draws[COUNT];
    make_draws(stage, draws);
    const drift_draw_list list = drift_draw_list_create(stage->renderer, draws, COUNT, NULL);
    light_from_aside(stage);
    const drift_image *empty = stage_radiance(stage);
    drift_draw placings[] = {drift_draw_defaults(), draw_of(stage->box, (drift_material){0},
                                                            vec3(6, 0, 1), vec3(-0.3f, 0.5f, 1))};
    placings[1].tint.x = 0.5f;
    for (int moved = 0; moved < 2; ++moved) {
        placings[0].transform.origin.x = -2 * moved;
        drift_render_list(stage->renderer, list, &placings[0]);
        drift_render_list(stage->renderer, list, &placings[1]);
        light_from_aside(stage);
        const drift_image *listed = stage_radiance(stage);
        draw_singly(stage, draws, &placings[0]);
        draw_singly(stage, draws, &placings[1]);
        light_from_aside(stage);
        assert_near(largest_difference(listed, stage_radiance(stage)), 0, 0);
        assert_true(largest_difference(listed, empty) > 0.5f);
    }
    drift_render_list(stage->renderer, list, &placings[0]);
    drift_draw_list_destroy(stage->renderer, list);
    light_from_aside(stage);
    assert_near(largest_difference(empty, stage_radiance(stage)), 0, 0);
}

static void a_list_outlives_its_material_and_follows_its_mesh(void **state)
{
    test_stage *stage = *state;
    drift_geometry card = stage_card_geometry();
    const drift_mesh mesh = stage_mesh(stage, &card);
    const drift_material green = stage_glow(stage, vec3(0, 1, 0));
    drift_draw draws[] = {draw_of(mesh, green, vec3(-20, 0, 0), all(1)),
                          draw_of(mesh, green, vec3(-17, 0, 0), all(1))};
    draws[1].glow = 2;
    const drift_draw placing = drift_draw_defaults();
    const drift_draw_list list = drift_draw_list_create(stage->renderer, draws, 2, NULL);
    drift_render_list(stage->renderer, list, &placing);
    assert_int_equal(stage_frame(stage).visible, 0);

    card.positions = (drift_vec3[]){{19, 1, 0}, {19, -1, 0}, {21, -1, 0}, {21, 1, 0}};
    assert_true(drift_mesh_update(stage->renderer, mesh, &card, NULL));
    drift_render_list(stage->renderer, list, &placing);
    assert_vec3_near(seen(stage, stage_radiance(stage), 0, 0), vec3(0, 1, 0), 0.002);
    drift_render_list(stage->renderer, list, &placing);
    drift_material_destroy(stage->renderer, green);
    stage_glow(stage, vec3(1, 0, 0)); // which takes its slot
    assert_vec3_near(sum_of(stage_radiance(stage)), all(0), 0);
    drift_render_list(stage->renderer, list, &placing);
    assert_vec3_near(seen(stage, stage_radiance(stage), 0, 0), all(0), 0);
    drift_draw_list_destroy(stage->renderer, list);
}

// A triangle of area 2 round x, as a fan of that many down its right edge.
static drift_geometry fan_at(float x, uint32_t triangles)
{
    drift_geometry fan = {.vertex_count = triangles + 2, .index_count = 3 * triangles};
    fan.positions = drift_allocate(NULL, fan.vertex_count, sizeof(drift_vec3));
    fan.indices = drift_allocate(NULL, fan.index_count, sizeof(uint32_t));
    fan.positions[triangles + 1] = vec3(x - 1, 0, 0);
    for (uint32_t i = 0; i <= triangles; ++i) {
        fan.positions[i] = vec3(x + 1, 2 * (float)i / (float)triangles - 1, 0);
    }
    for (uint32_t i = 0; i < triangles; ++i) {
        memcpy(fan.indices + 3 * i, (uint32_t[]){triangles + 1, i, i + 1}, 3 * sizeof(uint32_t));
    }
    return fan;
}

static void a_kept_object_follows_its_mesh_between_short_and_long_indices(void **state)
{
    test_stage *stage = *state;
    const drift_mesh mesh = stage_mesh(stage, &(drift_geometry){0});
    const drift_draw draw = draw_of(mesh, stage_glow(stage, all(1)), all(0), all(1));
    const drift_object object = drift_object_create(stage->renderer, &draw);
    const struct {
        float x;
        uint32_t triangles;
    } shapes[] = {{50, 1}, {-3, 3}, {3, 70000}, {0, 5}};
    for (uint32_t i = 0; i < DRIFT_COUNT(shapes); ++i) {
        drift_geometry fan = fan_at(shapes[i].x, shapes[i].triangles);
        assert_true(drift_mesh_update(stage->renderer, mesh, &fan, NULL));
        fan.indices[0] = fan.vertex_count;
        drift_error error;
        assert_false(drift_mesh_update(stage->renderer, mesh, &fan, &error));
        drift_geometry_release(&fan);
        stage_card(stage, draw.material, 6, 0, 1);
        const drift_image *image = stage_radiance(stage);
        assert_near(sum_of(image).x / (PIXELS_A_METRE * PIXELS_A_METRE), i ? 3 : 1, 0.05);
        assert_true(i == 0 || seen(stage, image, shapes[i].x, 0).x > 0.99f);
    }
    drift_object_destroy(stage->renderer, object);
}

static void a_mesh_sent_in_steps_shows_only_when_it_is_whole(void **state)
{
    test_stage *stage = *state;
    drift_geometry fan = fan_at(0, 20000);
    const drift_mesh mesh = drift_mesh_begin_upload(stage->renderer, &fan, NULL);
    const drift_material glow = stage_glow(stage, all(1));
    uint32_t steps = 1;
    for (; drift_mesh_upload_step(stage->renderer, mesh, NULL) == DRIFT_GPU_PENDING; ++steps) {
        stage_draw(stage, mesh, glow, all(0), all(1));
        assert_int_equal(stage_frame(stage).visible, 0);
    }
    assert_true(steps * DRIFT_MESH_STEP_BYTES >= 20000 * (60 + 6));
    stage_draw(stage, mesh, glow, all(0), all(1));
    assert_near(sum_of(stage_radiance(stage)).x / (PIXELS_A_METRE * PIXELS_A_METRE), 2, 0.05);

    fan.indices[59999] = 1u << 30;
    const drift_mesh bad = drift_mesh_begin_upload(stage->renderer, &fan, NULL);
    drift_error error;
    while (drift_mesh_upload_step(stage->renderer, bad, &error) == DRIFT_GPU_PENDING) {
    }
    assert_contains(error.message, "indices[59999]");
    drift_geometry_release(&fan);
}

static void a_list_is_whole_in_a_mirror_though_the_eye_sees_none_of_it(void **state)
{
    test_stage *stage = *state;
    const drift_draw behind =
        draw_of(stage->box, stage_glow(stage, vec3(0, 1, 0)), vec3(0, 0, 14), all(2));
    const drift_draw_list list = drift_draw_list_create(stage->renderer, &behind, 1, NULL);
    const drift_draw placing = drift_draw_defaults();
    drift_mirror mirror = drift_mirror_defaults();
    mirror.normal = vec3(0, 0, 1);
    drift_render_mirror(stage->renderer, &mirror, &placing.transform);
    stage_card(stage, stage_surface(stage, all(1), 1, 0), 0, 0, 8);
    drift_render_list(stage->renderer, list, &placing);
    assert_vec3_near(seen(stage, stage_radiance(stage), 0, 0), vec3(0, 1, 0), 0.01);
    drift_draw_list_destroy(stage->renderer, list);
}

static void a_decal_that_only_a_mirror_sees_shows_in_it(void **state)
{
    test_stage *stage = *state;
    const drift_affine unmoved = drift_affine_identity();
    drift_mirror mirror = drift_mirror_defaults();
    mirror.normal = vec3(0, 0, 1);
    drift_render_mirror(stage->renderer, &mirror, &unmoved);
    stage_card(stage, stage_surface(stage, all(1), 1, 0), 0, 0, 8);
    stage_draw(stage, stage->box, stage_glow(stage, all(1)), vec3(0, 0, 16), all(6));
    drift_decal decal = drift_decal_defaults();
    decal.color = vec3(1, 0, 0);
    const drift_affine behind = drift_affine_make(
        drift_dvec3_make(0, 0, 13), drift_quat_axis_angle(vec3(1, 0, 0), -DRIFT_PIF / 2), all(2));
    drift_render_decal(stage->renderer, &decal, &behind, (drift_light_pattern){0});
    const drift_image *image = stage_radiance(stage);
    assert_vec3_near(seen(stage, image, 0, 0), vec3(1, 0, 0), 0.01);
    assert_vec3_near(seen(stage, image, 2, 0), all(1), 0.01);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(
        a_list_gives_the_pixels_and_shadows_of_its_draws_wherever_and_however_often_it_is_put),
    STAGE_TEST(a_list_outlives_its_material_and_follows_its_mesh),
    STAGE_TEST(a_kept_object_follows_its_mesh_between_short_and_long_indices),
    STAGE_TEST(a_mesh_sent_in_steps_shows_only_when_it_is_whole),
    STAGE_TEST(a_list_is_whole_in_a_mirror_though_the_eye_sees_none_of_it),
    STAGE_TEST(a_decal_that_only_a_mirror_sees_shows_in_it),
};
const test_subject list_tests = {tests, DRIFT_COUNT(tests)};
