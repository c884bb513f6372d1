// Instances, retained objects, models and stale handles.
#include "subjects.h"

#define INSTANCES 30

static const drift_vec3 red = {1, 0, 0};
static const drift_vec3 green = {0, 1, 0};
static const drift_vec3 blue = {0, 0, 1};

static const drift_image *draw_boxes(test_stage *stage, const drift_mesh *meshes,
                                     const drift_material *materials, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t row = i / 6;
        const float share = (float)i / INSTANCES;
        drift_draw draw = draw_of(meshes[i], materials[i], all(0), all(1));
        draw.transform = drift_affine_make(drift_dvec3_make(i % 6 * 2.2 - 5.5, row * 1.6 - 3.2, 1),
                                           drift_quat_yaw_pitch(7 * share, 3 * share),
                                           vec3(0.5f + share, 1, 0.7f));
        draw.tint = (drift_vec4){1, share, 1 - share, 1};
        drift_render_draw(stage->renderer, &draw);
    }
    stage_card(stage, materials[0], 0, 0, 20);
    stage_sun(stage, vec3(1, 1, 2), 3);
    return stage_radiance(stage);
}

static void thirty_instances_look_like_thirty_single_draws(void **state)
{
    test_stage *stage = *state;
    drift_geometry box = drift_geometry_box(NULL, all(1));
    drift_mesh shared[INSTANCES];
    drift_mesh separate[INSTANCES];
    drift_material materials[INSTANCES];
    for (uint32_t i = 0; i < INSTANCES; ++i) {
        shared[i] = stage->box;
        separate[i] = stage_mesh(stage, &box);
        materials[i] = stage_surface(stage, all(0.9f), (float)(i % 2), 1 - 0.02f * (float)i);
    }
    drift_geometry_release(&box);
    stage->settings.shadows = true;
    stage->settings.shadow_size = 512;

    const drift_image *instanced = draw_boxes(stage, shared, materials, INSTANCES);
    const drift_image *single = draw_boxes(stage, separate, materials, INSTANCES);
    const uint32_t single_draws = drift_render_get_stats(stage->renderer).draws;
    const drift_image *one_short = draw_boxes(stage, shared, materials, INSTANCES - 1);
    assert_true(single_draws >=
                drift_render_get_stats(stage->renderer).draws + 2 * (INSTANCES - 1));
    assert_near(largest_difference(instanced, single), 0, 0);
    assert_true(largest_difference(one_short, single) > 0.1f);
}

static void assert_three_cards(test_stage *stage, drift_vec3 left, drift_vec3 middle,
                               drift_vec3 right)
{
    const drift_image *image = stage_radiance(stage);
    assert_vec3_near(seen(stage, image, -3, 0), left, 0.001);
    assert_vec3_near(seen(stage, image, 0, 0), middle, 0.001);
    assert_vec3_near(seen(stage, image, 3, 0), right, 0.001);
}

static void objects_stay_and_draws_do_not(void **state)
{
    test_stage *stage = *state;
    drift_draw draw = draw_of(stage->card, stage_glow(stage, green), all(0), all(2));
    stage_card(stage, stage_glow(stage, red), -3, 0, 2);
    const drift_object object = drift_object_create(stage->renderer, &draw);
    stage_card(stage, stage_glow(stage, blue), 3, 0, 2);
    assert_three_cards(stage, red, green, blue);
    assert_three_cards(stage, all(0), green, all(0));

    draw.transform.origin.x = 3;
    drift_object_update(stage->renderer, object, &draw);
    assert_three_cards(stage, all(0), all(0), green);
    const drift_material_desc repainted = glow_of(red);
    assert_true(drift_material_update(stage->renderer, draw.material, &repainted, NULL));
    assert_three_cards(stage, all(0), all(0), red);
    drift_object_destroy(stage->renderer, object);
    assert_three_cards(stage, all(0), all(0), all(0));
}

static void an_object_outlasts_the_growth_of_the_list(void **state)
{
    test_stage *stage = *state;
    const drift_draw draw =
        draw_of(stage->card, stage_glow(stage, green), vec3(0, -4.25f, 0), all(0.5f));
    const drift_object object = drift_object_create(stage->renderer, &draw);
    const float area = sum_of(stage_radiance(stage)).y;
    const drift_material dot = stage_glow(stage, red);
    const int side = 100;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            stage_card(stage, dot, ((float)column + 0.5f) / PIXELS_A_METRE,
                       ((float)row + 0.5f) / PIXELS_A_METRE - 3, 0.5f / PIXELS_A_METRE);
        }
    }
    const drift_image *image = stage_radiance(stage);
    drift_object_destroy(stage->renderer, object);
    assert_near(area, 64, 0);
    assert_vec3_near(sum_of(image), vec3((float)(side * side), area, 0), 0);
}

static void a_stale_mesh_or_object_never_names_a_newcomer(void **state)
{
    test_stage *stage = *state;
    const drift_geometry card = stage_card_geometry();
    const drift_mesh old_mesh = stage_mesh(stage, &card);
    drift_draw draw = draw_of(old_mesh, stage_glow(stage, red), vec3(-3, 0, 0), all(2));
    const drift_object old_object = drift_object_create(stage->renderer, &draw);
    assert_three_cards(stage, red, all(0), all(0));

    drift_mesh_destroy(stage->renderer, old_mesh);
    const drift_mesh mesh = stage_mesh(stage, &card);
    assert_int_equal(mesh.slot, old_mesh.slot);
    drift_mesh_destroy(stage->renderer, old_mesh);
    stage_draw(stage, old_mesh, draw.material, all(0), all(2));
    stage_draw(stage, mesh, draw.material, vec3(3, 0, 0), all(2));
    assert_three_cards(stage, all(0), all(0), red);

    drift_object_destroy(stage->renderer, old_object);
    draw.mesh = mesh;
    const drift_object object = drift_object_create(stage->renderer, &draw);
    assert_int_equal(object.slot, old_object.slot);
    draw.transform.origin.x = 0;
    drift_object_update(stage->renderer, old_object, &draw);
    drift_object_destroy(stage->renderer, old_object);
    assert_three_cards(stage, red, all(0), all(0));
    drift_object_destroy(stage->renderer, object);
}

static void a_stale_material_is_plain_grey(void **state)
{
    test_stage *stage = *state;
    const drift_material old = stage_glow(stage, red);
    const drift_draw draw = draw_of(stage->card, old, vec3(-3, 0, 0), all(2));
    const drift_object object = drift_object_create(stage->renderer, &draw);
    assert_three_cards(stage, red, all(0), all(0));

    drift_material_destroy(stage->renderer, old);
    assert_int_equal(stage_glow(stage, green).slot, old.slot);
    stage_card(stage, old, 0, 0, 2);
    stage_card(stage, (drift_material){0}, 3, 0, 2);
    stage_surround(stage, all(1));
    const drift_image *image = stage_radiance(stage);
    drift_object_destroy(stage->renderer, object);
    for (int x = -3; x <= 3; x += 3) {
        assert_vec3_near(seen(stage, image, (float)x, 0), all(0.04f + 0.96f * 0.8f), 0.01);
    }
}

static void a_material_keeps_the_pixels_of_a_destroyed_texture(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = glow_of(all(1));
    drift_texture *map = &desc.maps[DRIFT_MAP_EMISSIVE].texture;
    *map = stage_texture(stage, 1, 1, (uint8_t[]){255, 0, 0, 255}, DRIFT_IMAGE_COLOR);
    const drift_material first = stage_material(stage, &desc);
    drift_texture_destroy(stage->renderer, *map);
    drift_texture_destroy(stage->renderer, *map);
    *map = stage_texture(stage, 1, 1, (uint8_t[]){0, 0, 255, 255}, DRIFT_IMAGE_COLOR);
    stage_card(stage, first, -3, 0, 2);
    stage_card(stage, stage_material(stage, &desc), 3, 0, 2);
    assert_three_cards(stage, red, all(0), blue);
}

static void a_model_draws_its_parts_where_it_is_placed(void **state)
{
    test_stage *stage = *state;
    drift_model *model = drift_model_create(NULL);
    for (int i = 0; i < 2; ++i) {
        drift_model_material material = drift_model_material_defaults();
        material.surface = glow_of(i ? green : red).surface;
        drift_geometry box = drift_geometry_box(NULL, all(0.5f));
        const drift_affine place = drift_affine_at(drift_dvec3_make(0, 1.5 * i, 0));
        const uint32_t look = drift_model_add_material(model, &material);
        drift_model_add_node(model, drift_model_add_mesh(model, &box, look), &place);
    }
    const drift_render_model handle = drift_render_model_create(stage->renderer, model, NULL);
    drift_model_destroy(model);

    drift_draw draw = drift_draw_defaults();
    draw.transform = drift_affine_make(drift_dvec3_make(3, 0, 0),
                                       drift_quat_axis_angle(vec3(0, 0, 1), DRIFT_PIF / 2), all(2));
    drift_render_model_draw(stage->renderer, handle, &draw);
    assert_three_cards(stage, all(0), green, red);
    draw.material = stage_glow(stage, blue);
    drift_render_model_draw(stage->renderer, handle, &draw);
    assert_three_cards(stage, all(0), blue, blue);
    drift_render_model_destroy(stage->renderer, handle);
    drift_render_model_draw(stage->renderer, handle, &draw);
    assert_three_cards(stage, all(0), all(0), all(0));
}

// Each has a map of its own, so no two can share a call.
static void twelve_hundred_materials_are_all_drawn_in_their_first_frame(void **state)
{
    test_stage *stage = *state;
    const float pitch = 0.25f;
    for (int i = 0; i < 1200; ++i) {
        const int column = i % 40;
        const int row = i / 40;
        const uint8_t texel[4] = {(uint8_t)(50 + 5 * column), (uint8_t)(50 + 5 * row), 0, 255};
        drift_material_desc desc = glow_of(all(1));
        desc.maps[DRIFT_MAP_EMISSIVE].texture =
            stage_texture(stage, 1, 1, texel, DRIFT_IMAGE_COLOR);
        stage_card(stage, stage_material(stage, &desc), (float)column * pitch - 5,
                   (float)row * pitch - 4, pitch);
    }
    const drift_image *image = stage_picture(stage);
    assert_true(drift_render_get_stats(stage->renderer).draws > 1200);
    for (int i = 0; i < 1200; ++i) {
        const float column = (float)(i % 40);
        const float row = floorf((float)i / 40);
        assert_vec3_near(seen(stage, image, column * pitch - 5, row * pitch - 4),
                         vec3(50 + 5 * column, 50 + 5 * row, 0), 1);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(thirty_instances_look_like_thirty_single_draws),
    STAGE_TEST(objects_stay_and_draws_do_not),
    STAGE_TEST(an_object_outlasts_the_growth_of_the_list),
    STAGE_TEST(a_stale_mesh_or_object_never_names_a_newcomer),
    STAGE_TEST(a_stale_material_is_plain_grey),
    STAGE_TEST(a_material_keeps_the_pixels_of_a_destroyed_texture),
    STAGE_TEST(a_model_draws_its_parts_where_it_is_placed),
    STAGE_TEST(twelve_hundred_materials_are_all_drawn_in_their_first_frame),
};
const test_subject object_tests = {tests, DRIFT_COUNT(tests)};
