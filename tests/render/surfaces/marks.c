// Decals and overlays.
#include "subjects.h"

// It is cast along -Z, with the top of its picture toward +Y.
static drift_affine facing_the_eye(float x, float y, drift_vec3 size)
{
    return drift_affine_make(drift_dvec3_make(x, y, 0),
                             drift_quat_axis_angle(vec3(1, 0, 0), DRIFT_PIF / 2), size);
}

static void put_decal(test_stage *stage, const drift_decal *decal, float x, float y,
                      drift_vec3 size)
{
    const drift_affine place = facing_the_eye(x, y, size);
    drift_render_decal(stage->renderer, decal, &place, (drift_light_pattern){0});
}

static void each_decal_multiplies_its_own_soft_ellipse_within_its_box(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc wall = unlit_of(all(1));
    drift_decal red = drift_decal_defaults();
    red.color = vec3(1, 0, 0);
    drift_decal grey = drift_decal_defaults();
    grey.opacity = 0.5f;
    grey.softness = 0;
    drift_decal other_channel = drift_decal_defaults();
    other_channel.channels = 2;
    put_decal(stage, &red, 0, 2, vec3(8, 1, 2));
    put_decal(stage, &grey, 0, 2, vec3(1, 1, 4));
    put_decal(stage, &other_channel, -2, -2, all(2));
    stage_draw(stage, stage->card, stage_material(stage, &wall), vec3(-1, 2, 1), all(0.5f));
    const drift_image *image = stage_show(stage, &wall);
    assert_vec3_near(seen(stage, image, 1, 2), vec3(1, 0, 0), 0.002);
    assert_vec3_near(seen(stage, image, 3, 2), vec3(1, 0.5f, 0.5f), 0.01);
    assert_vec3_near(seen(stage, image, 0, 2), vec3(0.5f, 0, 0), 0.002);
    assert_vec3_near(seen(stage, image, 0, 0.5f), all(0.5f), 0.002);
    assert_vec3_near(seen(stage, image, 3.5f, 2.8f), all(1), 0.002);
    assert_vec3_near(seen(stage, image, -1, 2), all(1), 0.002);
    assert_vec3_near(seen(stage, image, -2, -2), all(1), 0.002);
}

static void a_decal_fades_as_a_surface_turns_away_and_may_be_a_picture(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc white = unlit_of(all(1));
    drift_decal decal = drift_decal_defaults();
    decal.softness = 0;
    decal.facing = 0.6f;
    put_decal(stage, &decal, 0, 0, all(20));
    stage_draw(stage, stage->ball, stage_material(stage, &white), all(0), all(8));
    const drift_image *image = stage_radiance(stage);
    assert_near(seen(stage, image, 0, 0).x, 0, 0.002);
    assert_near(seen(stage, image, 4 * sqrtf(1 - 0.75f * 0.75f), 0).x, 0.5, 0.02);
    assert_near(seen(stage, image, 3.4f, 0).x, 1, 0.002);

    const drift_image picture = {.width = 2,
                                 .height = 2,
                                 .format = DRIFT_IMAGE_RGBA8,
                                 .pixels = "\xFF\0\0\xFF\0\xFF\0\xFF\0\0\xFF\0\0\0\0\x80"};
    const drift_affine place = facing_the_eye(0, 0, all(8));
    drift_render_decal(stage->renderer, &decal, &place,
                       drift_light_pattern_from_image(stage->renderer, &picture, NULL));
    image = stage_show(stage, &white);
    assert_vec3_near(seen(stage, image, -3, 3), vec3(1, 0, 0), 0.003);
    assert_vec3_near(seen(stage, image, 3, 3), vec3(0, 1, 0), 0.003);
    assert_vec3_near(seen(stage, image, -3, -3), all(1), 0.003);
    assert_vec3_near(seen(stage, image, 3, -3), all(0.5f), 0.005);
}

static void only_decals_in_sight_count_toward_the_limit(void **state)
{
    test_stage *stage = *state;
    const drift_decal decal = drift_decal_defaults();
    for (int i = 0; i < 35; ++i) {
        put_decal(stage, &decal, 0, 0, all(1));
        put_decal(stage, &decal, 100, 0, all(1));
    }
    assert_int_equal(stage_frame(stage).volumes_left_out, 3);
}

static void put_overlaid(test_stage *stage, drift_draw draw, const drift_mesh_overlay *overlay)
{
    draw.overlay = overlay;
    drift_render_draw(stage->renderer, &draw);
}

static void each_rim_goes_by_its_own_power_and_a_painted_one_needs_light(void **state)
{
    test_stage *stage = *state;
    const drift_material black = stage_surface(stage, all(0), 0, 1);
    drift_mesh_overlay overlay = drift_mesh_overlay_defaults();
    overlay.rim_color = vec3(1, 0, 0);
    overlay.rim = 2;
    put_overlaid(stage, draw_of(stage->ball, black, vec3(-5, 0, 0), all(5)), &overlay);
    overlay.rim_falloff = 1;
    overlay.rim_pulse = 1;
    put_overlaid(stage, draw_of(stage->ball, black, all(0), all(5)), &overlay);
    overlay.rim_painted = true;
    put_overlaid(stage, draw_of(stage->ball, black, vec3(5, 0, 0), all(5)), &overlay);
    // A kept object takes the first draw's place, and not its overlay.
    const drift_draw plain = draw_of(stage->ball, black, vec3(0, 3.5f, 0), all(2));
    const drift_object object = drift_object_create(stage->renderer, &plain);
    stage->frame.time = 0.25;
    const drift_image *image = stage_radiance(stage);
    assert_vec3_near(seen(stage, image, -5, 2), vec3(2 * powf(0.4f, 3), 0, 0), 0.006);
    assert_vec3_near(seen(stage, image, 0, 2), vec3(0.4f, 0, 0), 0.006);
    assert_vec3_near(seen(stage, image, 5, 2), all(0), 0);
    assert_vec3_near(seen(stage, image, 0.8f, 3.5f), all(0), 0);
    drift_object_destroy(stage->renderer, object);

    overlay.rim_falloff = 0;
    overlay.rim = 2 * ALBEDO;
    put_overlaid(stage, draw_of(stage->card, black, all(0), all(5)), &overlay);
    stage_sun(stage, vec3(0, 0, 1), 1);
    assert_near(lux_shown_by(seen(stage, stage_radiance(stage), 0, 0)), 1, 0.04);
}

static void a_dissolve_takes_its_share_of_a_surface_and_its_shadow_with_a_glowing_edge(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc desc = unlit_of(vec3(1, 0, 0));
    const drift_material red = stage_material(stage, &desc);
    drift_mesh_overlay overlay = drift_mesh_overlay_defaults();
    overlay.dissolve_color = vec3(0, 1, 0);
    overlay.noise_scale = 3;
    for (int quarters = 0; quarters <= 4; ++quarters) {
        overlay.dissolve = (float)quarters / 4;
        put_overlaid(stage, draw_of(stage->card, red, all(0), all(8)), &overlay);
        const drift_vec3 mean = mean_of_card(stage_radiance(stage));
        assert_near(mean.x, 1 - overlay.dissolve, quarters % 4 ? 0.08 : 0.001);
        assert_int_equal(mean.y > 0.005f, quarters % 4 != 0);
    }
    stage->settings.shadows = true;
    stage->settings.shadow_size = 512;
    for (int half = 0; half < 2; ++half) {
        overlay.dissolve = 0.5f * (float)half;
        put_overlaid(stage, draw_of(stage->card, red, vec3(0, 0, 11), all(10)), &overlay);
        stage_card(stage, red_paint(stage), 0, 0, 8);
        stage_sun(stage, vec3(0, 0, 1), 1);
        assert_near(lux_shown_by(mean_of_card(stage_radiance(stage))), overlay.dissolve, 0.06);
    }
}

static void wrinkles_show_in_the_regions_that_are_asked_for(void **state)
{
    test_stage *stage = *state;
    const uint32_t regions[] = {RED_TEXEL, BLACK_TEXEL, BLACK_TEXEL, BLUE_TEXEL};
    drift_material_desc desc = surface_of(vec3(ALBEDO, 0, 0), 0, 0.5f);
    desc.maps[DRIFT_MAP_WRINKLES].texture = stage_leaning_normal(stage);
    desc.maps[DRIFT_MAP_WRINKLE_REGIONS].texture =
        stage_slices(stage, 2, 1, 2, regions, DRIFT_IMAGE_DATA);
    desc.maps[DRIFT_MAP_WRINKLE_REGIONS].mapping.nearest = true;
    for (int right = 0; right < 2; ++right) {
        drift_mesh_overlay overlay = drift_mesh_overlay_defaults();
        overlay.wrinkles.x = !right;
        overlay.other_wrinkles.z = (float)right;
        put_overlaid(stage, draw_of(stage->card, stage_material(stage, &desc), all(0), all(8)),
                     &overlay);
        stage_sun(stage, vec3(1, 0, 0), 1);
        const drift_image *image = stage_radiance(stage);
        assert_near(lux_shown_by(seen(stage, image, right ? 2 : -2, 0)), sinf(atan2f(38, 121)),
                    0.01);
        assert_near(lux_shown_by(seen(stage, image, right ? -2 : 2, 0)), 0, 0.001);
    }
}

static void a_bad_dial_warns_once_and_the_draw_shows_plainly(void **state)
{
    test_stage *stage = *state;
    drift_draw draw = draw_of(stage->card, stage_glow(stage, all(1)), all(0), all(4));
    draw.fade = NAN;
    drift_render_draw(stage->renderer, &draw);
    drift_render_draw(stage->renderer, &draw);
    assert_vec3_near(seen(stage, stage_radiance(stage), 0, 0), all(1), 0.002);
    stage_expect_warning(stage, "not finite");
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(each_decal_multiplies_its_own_soft_ellipse_within_its_box),
    STAGE_TEST(a_decal_fades_as_a_surface_turns_away_and_may_be_a_picture),
    STAGE_TEST(only_decals_in_sight_count_toward_the_limit),
    STAGE_TEST(each_rim_goes_by_its_own_power_and_a_painted_one_needs_light),
    STAGE_TEST(a_dissolve_takes_its_share_of_a_surface_and_its_shadow_with_a_glowing_edge),
    STAGE_TEST(wrinkles_show_in_the_regions_that_are_asked_for),
    STAGE_TEST(a_bad_dial_warns_once_and_the_draw_shows_plainly),
};
const test_subject mark_tests = {tests, DRIFT_COUNT(tests)};
