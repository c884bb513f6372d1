// Transmission and volume, against Fresnel, Beer and Snell.
#include "subjects.h"

#define PASSED (1 - DIELECTRIC)

static drift_material_desc clear_glass(void)
{
    drift_material_desc desc = surface_of(all(1), 0, 0);
    desc.surface.transmission = 1;
    return desc;
}

// Before a wall that glows with one nit right of its middle, and is dark to the left.
static const drift_image *look_through(test_stage *stage, drift_draw pane)
{
    stage_draw(stage, stage->card, stage_glow(stage, all(1)), vec3(10, 0, -4), all(20));
    drift_render_draw(stage->renderer, &pane);
    return stage_radiance(stage);
}

static drift_draw pane_of(test_stage *stage, const drift_material_desc *desc, float scale)
{
    return draw_of(stage->card, stage_material(stage, desc), all(0), all(scale));
}

static void a_pane_passes_its_tint_and_absorbs_by_its_scaled_thickness(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = clear_glass();
    desc.surface.color = vec3(1, 0.6f, 0.3f);
    desc.surface.alpha = 0.1f; // which an opaque material ignores
    desc.surface.transmission = 0.5f;
    assert_vec3_near(seen(stage, look_through(stage, pane_of(stage, &desc, 8)), 1, 0),
                     drift_vec3_scale(desc.surface.color, 0.5f * PASSED), 0.005);
    desc = clear_glass();
    desc.surface.thickness = 0.25f;
    desc.surface.attenuation_color = vec3(1, 0.5f, 0);
    desc.surface.attenuation_distance = 1;
    for (int metres = 1; metres <= 2; ++metres) {
        const drift_image *image = look_through(stage, pane_of(stage, &desc, 4 * (float)metres));
        assert_vec3_near(seen(stage, image, 1, 0),
                         vec3(PASSED, PASSED * powf(0.5f, (float)metres), 0), 0.005);
    }
}

static float edge_in(const test_stage *stage, const drift_image *image, float share)
{
    const float whole = seen(stage, image, 2.5f, 0).x;
    int step = -250;
    while (seen(stage, image, 0.01f * (float)step, 0).x < share * whole) {
        ++step;
    }
    return 0.01f * (float)step;
}

static void a_slanted_slab_shifts_what_is_behind_as_snell_says(void **state)
{
    test_stage *stage = *state;
    const float slant = 0.6f;
    drift_material_desc desc = clear_glass();
    for (int thick = 0; thick < 2; ++thick) {
        desc.surface.thickness = 0.5f * (float)thick;
        drift_draw slab = pane_of(stage, &desc, 1);
        slab.transform = drift_affine_make((drift_dvec3){0},
                                           drift_quat_axis_angle(vec3(0, 1, 0), slant), all(8));
        assert_near(edge_in(stage, look_through(stage, slab), 0.5f),
                    8 * desc.surface.thickness * sinf(slant - asinf(sinf(slant) / 1.5f)), 0.03);
    }
}

static void a_slab_absorbs_more_at_a_slant_and_a_ball_of_glass_does_not(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = clear_glass();
    desc.surface.ior = 1;
    desc.surface.specular = 0;
    desc.surface.thickness = 0.125f;
    desc.surface.attenuation_color = all(0.5f);
    desc.surface.attenuation_distance = 1;
    for (int slab = 0; slab < 2; ++slab) {
        desc.surface.slab = slab;
        drift_draw pane = pane_of(stage, &desc, 1);
        pane.transform = drift_affine_make(
            (drift_dvec3){0}, drift_quat_axis_angle(vec3(0, 1, 0), drift_radians(60)), all(8));
        assert_near(seen(stage, look_through(stage, pane), 1, 0).x, slab ? 0.25 : 0.5, 0.005);
    }
}

static void frost_blurs_more_as_it_rises_and_keeps_the_light(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = clear_glass();
    float width = 0;
    for (int step = 0; step < 3; ++step) {
        desc.surface.roughness = 0.3f * (float)step;
        const drift_image *image = look_through(stage, pane_of(stage, &desc, 8));
        const float next = edge_in(stage, image, 0.9f) - edge_in(stage, image, 0.1f);
        assert_true(step == 0 ? next < 0.07f : next > 2 * width);
        assert_near(edge_in(stage, image, 0.5f), 0, 0.07);
        assert_near(seen(stage, image, 3.5f, 0).x, PASSED, 0.02);
        width = next;
    }
}

static void a_mask_cuts_glass_and_fog_is_counted_once_through_it(void **state)
{
    test_stage *stage = *state;
    drift_fog fog = drift_fog_defaults();
    fog.falloff = 0;
    fog.glow = vec3(0, 1, 0);
    drift_material_desc desc = clear_glass();
    desc.surface.ior = 1;
    drift_render_fog(stage->renderer, &fog);
    const drift_image *image = look_through(stage, pane_of(stage, &desc, 8));
    assert_vec3_near(seen(stage, image, 1, 0), seen(stage, image, 6, 0), 0.005);

    desc.surface.color = all(0.5f);
    desc.surface.alpha_mode = DRIFT_ALPHA_MASK;
    for (int kept = 0; kept < 2; ++kept) {
        desc.surface.alpha = kept ? 0.6f : 0.4f;
        assert_near(seen(stage, look_through(stage, pane_of(stage, &desc, 8)), 1, 0).x,
                    kept ? 0.5 : 1, 0.005);
    }
}

static void uncoloured_glass_shades_nothing_and_shows_through_in_a_mirror(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = clear_glass();
    stage->settings.shadows = true;
    stage->settings.glass_shadows = DRIFT_GLASS_SHADOWS_NONE;
    for (int clear = 0; clear < 2; ++clear) {
        desc.surface.transmission = clear ? 1 : 0.2f;
        stage_card(stage, red_paint(stage), 0, 0, 4);
        stage_draw(stage, stage->box, stage_material(stage, &desc), vec3(4, 0, 4), all(2));
        stage_sun(stage, vec3(1, 0, 1), 1);
        assert_int_equal(seen(stage, stage_radiance(stage), 0, 0).x > 0, clear);
    }
    drift_mirror mirror = drift_mirror_defaults();
    mirror.normal = vec3(0, 0, 1);
    const drift_affine place = place_at(all(0));
    drift_render_mirror(stage->renderer, &mirror, &place);
    stage_card(stage, stage_surface(stage, all(1), 1, 0), 0, 0, 20);
    stage_draw(stage, stage->card, stage_material(stage, &desc), vec3(0, 0, 12), vec3(4, 4, -1));
    stage_draw(stage, stage->card, stage_glow(stage, all(1)), vec3(0, 0, 14), vec3(20, 20, -1));
    assert_near(seen(stage, stage_radiance(stage), 0, 0).x, PASSED, 0.01);
}

static void with_four_samples_it_shows_the_same(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc desc = clear_glass();
    stage->settings.antialias = DRIFT_ANTIALIAS_MSAA;
    stage_draw(stage, stage->card, stage_glow(stage, vec3(0, 3, 0)), vec3(3, 0, 1), all(1));
    const drift_image *image = look_through(stage, pane_of(stage, &desc, 8));
    assert_vec3_near(seen(stage, image, 1, 0), all(PASSED), 0.005);
    assert_vec3_near(seen(stage, image, 3, 0), vec3(0, 3, 0), 0.005);
    assert_vec3_near(seen(stage, image, 6, 0), all(1), 0.005);
}

static void a_card_that_faces_the_eye_bends_by_its_normal_map_and_not_as_a_lens(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = clear_glass();
    desc.surface.thickness = 0.5f;
    for (int bumped = 0; bumped < 2; ++bumped) {
        const float lean = bumped ? atan2f(38, 121) : 0;
        desc.maps[DRIFT_MAP_NORMAL].texture =
            bumped ? stage_leaning_normal(stage) : stage_texel(stage, 0x8080FFFF, DRIFT_IMAGE_DATA);
        assert_near(edge_in(stage, look_through(stage, pane_of(stage, &desc, 8)), 0.5f),
                    4 * sinf(lean - asinf(sinf(lean) / 1.5f)), 0.03);
    }
}

static void frost_glows_with_a_light_behind_it_from_either_side(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = clear_glass();
    desc.surface.double_sided = true;
    const drift_vec3 behind = {0, 0, -1};
    assert_near(under_sun(stage, &desc, behind).x, 0, 1e-4);
    desc.surface.roughness = 1;
    const float front = under_sun(stage, &desc, behind).x;
    assert_near(front, PASSED / DRIFT_PIF, 0.02);
    stage_draw(stage, stage->card, stage_material(stage, &desc), all(0), vec3(-4, 4, -4));
    stage_sun(stage, behind, 1);
    assert_near(seen(stage, stage_radiance(stage), 0, 0).x, front, 0.002);
}

static void a_pane_in_a_probe_neither_reads_nor_disturbs_the_frame(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc desc = clear_glass();
    drift_reflection_probe probe = drift_reflection_probe_defaults();
    probe.size = all(3);
    probe.parallax = false;
    stage->settings.probe_size = 16;
    const drift_affine place = place_at(vec3(-6, 0, 2));
    drift_render_reflection_probe(stage->renderer, &probe, &place, (drift_texture){0});
    stage_draw(stage, stage->card, stage_surface(stage, all(1), 1, 0), vec3(-6, 0, 1), all(2));
    // Behind the eye, a pane and then a green wall.
    stage_draw(stage, stage->card, stage_material(stage, &desc), vec3(0, 0, 12), vec3(90, 90, -1));
    stage_draw(stage, stage->card, stage_glow(stage, vec3(0, 1, 0)), vec3(0, 0, 14),
               vec3(90, 90, -1));
    const drift_image *image = look_through(stage, pane_of(stage, &desc, 4));
    assert_vec3_near(seen(stage, image, -6, 0), vec3(0, PASSED, 0), 0.02);
    assert_vec3_near(seen(stage, image, 1, 0), all(PASSED), 0.005);
}

static void a_view_models_glass_shows_what_is_behind_it_at_any_angle(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc desc = clear_glass();
    drift_draw pane = pane_of(stage, &desc, 8);
    pane.flags = DRIFT_DRAW_VIEW_MODEL;
    stage_look(stage, vec3(-2, 0, 10), vec3(-2, 0, 0));
    stage->view.model_fov = 30;
    const drift_image *image = look_through(stage, pane);
    assert_near(seen_at(stage, image, vec3(-0.3f, 0, -4)).x, 0, 0.005);
    assert_near(seen_at(stage, image, vec3(0.3f, 0, -4)).x, PASSED, 0.005);
}

static void in_a_view_that_is_seen_through_it_shows_the_view_under_that(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc desc = clear_glass();
    static drift_view views[2];
    views[0] = views[1] = stage->view;
    views[0].lens.veil = (drift_vec4){1, 1, 1, 1};
    views[1].see_through = true;
    stage->frame.views = views;
    stage->frame.view_count = 2;
    const drift_draw pane = pane_of(stage, &desc, 4);
    drift_render_draw(stage->renderer, &pane);
    assert_vec3_near(seen(stage, stage_picture(stage), 0, 0), all(255 * PASSED), 1.5);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_pane_passes_its_tint_and_absorbs_by_its_scaled_thickness),
    STAGE_TEST(a_slanted_slab_shifts_what_is_behind_as_snell_says),
    STAGE_TEST(a_slab_absorbs_more_at_a_slant_and_a_ball_of_glass_does_not),
    STAGE_TEST(frost_blurs_more_as_it_rises_and_keeps_the_light),
    STAGE_TEST(a_mask_cuts_glass_and_fog_is_counted_once_through_it),
    STAGE_TEST(with_four_samples_it_shows_the_same),
    STAGE_TEST(a_card_that_faces_the_eye_bends_by_its_normal_map_and_not_as_a_lens),
    STAGE_TEST(frost_glows_with_a_light_behind_it_from_either_side),
    STAGE_TEST(uncoloured_glass_shades_nothing_and_shows_through_in_a_mirror),
    STAGE_TEST(a_pane_in_a_probe_neither_reads_nor_disturbs_the_frame),
    STAGE_TEST(a_view_models_glass_shows_what_is_behind_it_at_any_angle),
    STAGE_TEST(in_a_view_that_is_seen_through_it_shows_the_view_under_that),
};
const test_subject glass_tests = {tests, DRIFT_COUNT(tests)};
