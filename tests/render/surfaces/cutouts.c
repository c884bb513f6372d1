// Masks, fades, depth layers and wind: whatever decides a solid surface's depth.
#include "subjects.h"

static drift_material unlit(test_stage *stage, drift_vec3 color)
{
    const drift_material_desc desc = unlit_of(color);
    return stage_material(stage, &desc);
}

static void needles_are_not_bald_from_afar(void **state)
{
    test_stage *stage = *state;
    uint32_t texels[64 * 64];
    uint32_t random = 1;
    for (uint32_t i = 0; i < DRIFT_COUNT(texels); ++i) {
        random = random * 1664525 + 1013904223;
        texels[i] = random >> 24 < 77 ? WHITE_TEXEL : 0xFFFFFF00;
    }
    drift_material_desc desc = unlit_of(all(1));
    desc.surface.alpha_mode = DRIFT_ALPHA_MASK;
    desc.maps[DRIFT_MAP_COLOR].texture =
        stage_slices(stage, 64, 64, 1, texels, DRIFT_IMAGE_COLOR_ALPHA);
    // A pixel then averages 16 texels, of which three in ten are needles: hardly one would pass.
    desc.maps[DRIFT_MAP_COLOR].mapping.scale = (drift_vec2){8, 8};
    assert_near(mean_of_card(stage_show(stage, &desc)).x, 0.35, 0.1);
}

static void a_dithered_mask_covers_its_share_under_msaa_and_is_hard_otherwise(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(all(1));
    desc.surface.alpha_mode = DRIFT_ALPHA_MASK;
    desc.surface.alpha = 0.75f;
    desc.surface.dithered = true;
    assert_near(mean_of_card(stage_show(stage, &desc)).x, 1, 0.002);
    stage->settings.antialias = DRIFT_ANTIALIAS_MSAA;
    assert_near(mean_of_card(stage_show(stage, &desc)).x, 0.75, 0.03);
    desc.surface.dithered = false;
    assert_near(mean_of_card(stage_show(stage, &desc)).x, 1, 0.002);
}

// The light that reaches a wall past what has been drawn behind the eye.
static const drift_image *light_on_wall(test_stage *stage)
{
    stage->settings.shadows = true;
    stage->settings.shadow_size = 512;
    stage->settings.shadow_distance = 20;
    stage_card(stage, red_paint(stage), 0, 0, 20);
    stage_sun(stage, vec3(0, 0, 1), 1);
    return stage_radiance(stage);
}

static void a_dithered_mask_casts_a_partial_shadow_and_a_fading_draw_a_whole_one(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(all(1));
    desc.surface.alpha_mode = DRIFT_ALPHA_MASK;
    desc.surface.alpha = 0.25f;
    desc.surface.dithered = true;
    stage_draw(stage, stage->card, stage_material(stage, &desc), vec3(0, 0, 11), all(9));
    assert_near(lux_shown_by(mean_of_card(light_on_wall(stage))), 0.75, 0.03);
    drift_draw fading = draw_of(stage->card, unlit(stage, all(1)), vec3(0, 0, 11), all(9));
    fading.fade = 0.9f;
    drift_render_draw(stage->renderer, &fading);
    assert_near(lux_shown_by(mean_of_card(light_on_wall(stage))), 0, 0.001);
}

static void fades_of_opposite_signs_cover_each_pixel_once_and_write_depth(void **state)
{
    test_stage *stage = *state;
    drift_material_desc glow = unlit_of(vec3(0, 0, 1));
    glow.surface.alpha_mode = DRIFT_ALPHA_ADDITIVE;
    drift_draw going = draw_of(stage->card, unlit(stage, vec3(1, 0, 0)), all(0), all(8));
    drift_draw coming = draw_of(stage->card, unlit(stage, vec3(0, 1, 0)), vec3(0, 0, 1), all(8));
    for (int sixteenths = 1; sixteenths <= 16; sixteenths += 5) {
        going.fade = (float)sixteenths / 16;
        coming.fade = -going.fade;
        drift_render_draw(stage->renderer, &going);
        drift_render_draw(stage->renderer, &coming);
        stage_draw(stage, stage->card, stage_material(stage, &glow), vec3(0, 0, -1), all(8));
        assert_vec3_near(mean_of_card(stage_radiance(stage)), vec3(1 - going.fade, going.fade, 0),
                         0.001);
    }
}

// Of the pixels that the marking has when it is alone.
static float share_of_marking_shown(test_stage *stage, drift_draw marking, drift_material road,
                                    uint32_t road_layer)
{
    drift_render_draw(stage->renderer, &marking);
    const float alone = sum_of(stage_radiance(stage)).x;
    drift_draw ground = draw_of(stage->card, road, all(0), all(1));
    ground.transform = drift_affine_make(
        (drift_dvec3){0}, drift_quat_axis_angle(vec3(1, 0, 0), -DRIFT_PIF / 2), all(333));
    if (stage->coarse_corners) {
        // It takes depth from corners that are rounded before any clipping, and those behind the
        // eye all but meet the far ones.
        ground.transform.origin.z = 4.5 - 333.0 / 2;
        ground.transform.basis.x.x = 20;
    }
    ground.depth_layer = road_layer;
    drift_render_draw(stage->renderer, &marking);
    drift_render_draw(stage->renderer, &ground);
    return sum_of(stage_radiance(stage)).x / alone;
}

static void a_marking_in_a_higher_layer_is_whole_at_a_grazing_angle(void **state)
{
    test_stage *stage = *state;
    const drift_material road = unlit(stage, all(0));
    drift_material_desc paint = unlit_of(all(1));
    stage_look(stage, vec3(0.3f, 0.4f, 5), vec3(0, 0, -30));
    for (int blended = 0; blended < 2; ++blended) {
        paint.surface.alpha_mode = blended ? DRIFT_ALPHA_BLEND : DRIFT_ALPHA_OPAQUE;
        drift_draw marking = draw_of(stage->card, stage_material(stage, &paint), all(0), all(1));
        marking.transform =
            drift_affine_make(drift_dvec3_make(0.1, 0, -20),
                              drift_quat_axis_angle(vec3(1, 0, 0), -DRIFT_PIF / 2), vec3(7, 47, 1));
        // In one layer, which of them shows is the driver's rounding.
        assert_near(share_of_marking_shown(stage, marking, road, 1), 0, 0);
        for (marking.depth_layer = 1; marking.depth_layer <= 2; ++marking.depth_layer) {
            assert_near(share_of_marking_shown(stage, marking, road, marking.depth_layer - 1), 1,
                        0);
        }
        // And it is not lifted through what stands on it.
        stage_draw(stage, stage->box, unlit(stage, vec3(0, 1, 0)), vec3(0, 0.1f, 2), all(0.2f));
        drift_render_draw(stage->renderer, &marking);
        assert_vec3_near(seen_at(stage, stage_radiance(stage), vec3(0, 0.03f, 2.1f)), vec3(0, 1, 0),
                         0.002);
    }
}

static float middle_of(const drift_image *image, int row, float (*weigh)(drift_vec3))
{
    float sum = 0;
    float weights = 0;
    for (int column = 0; column < STAGE_WIDTH; ++column) {
        const float weight = weigh(pixel_at(image, column, row));
        sum += weight * ((float)column + 0.5f - STAGE_WIDTH / 2.0f) / PIXELS_A_METRE;
        weights += weight;
    }
    return sum / weights;
}

static float green_of(drift_vec3 nits)
{
    return nits.y;
}

static float shade_of(drift_vec3 nits)
{
    return lux_shown_by(nits) < 0.5f;
}

static void wind_leans_a_top_by_its_sway_with_its_shadow_and_calm_moves_nothing(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(vec3(0, 1, 0));
    desc.surface.sway = 4;
    const drift_material reed = stage_material(stage, &desc);
    const int high_row = STAGE_HEIGHT / 2 - 3 * PIXELS_A_METRE; // seven eighths of the way up
    for (int speed = 0; speed <= 5; speed += 5) {
        const drift_weather weather = {.wind = {(float)speed, 0, 0}};
        drift_render_weather(stage->renderer, &weather);
        stage_draw(stage, stage->card, reed, all(0), vec3(1, 8, 1));
        assert_near(middle_of(stage_radiance(stage), high_row, green_of), 0.4 * speed * 0.875,
                    0.05);
        drift_render_weather(stage->renderer, &weather);
        stage_draw(stage, stage->card, reed, vec3(0, 0, 11), vec3(1, 8, 1));
        assert_near(middle_of(light_on_wall(stage), high_row, shade_of), 0.4 * speed * 0.875, 0.08);
    }
    // One that stands outside the picture leans into it.
    drift_render_weather(stage->renderer, &(drift_weather){.wind = {10, 0, 0}});
    stage_draw(stage, stage->card, reed, vec3(-10, 0, 0), vec3(1, 8, 1));
    assert_near(middle_of(stage_radiance(stage), high_row, green_of), -6.5, 0.05);
}

static void gusts_move_a_shadow_and_calm_redraws_none(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(all(1));
    desc.surface.sway = 2;
    const drift_material reed = stage_material(stage, &desc);
    for (int speed = 0; speed <= 10; speed += 10) {
        const drift_image *images[2];
        for (int frame = 0; frame < 2; ++frame) {
            stage->frame.time = frame;
            drift_render_weather(stage->renderer,
                                 &(drift_weather){.wind = {(float)speed, 0, 0}, .gusts = 1});
            stage_draw(stage, stage->card, reed, vec3(0, 0, 11), vec3(1, 8, 1));
            images[frame] = light_on_wall(stage);
        }
        assert_int_equal(largest_difference(images[0], images[1]) > 0.1f, speed > 0);
        assert_int_equal(drift_render_get_stats(stage->renderer).shadow_maps_drawn > 0, speed > 0);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(needles_are_not_bald_from_afar),
    STAGE_TEST(a_dithered_mask_covers_its_share_under_msaa_and_is_hard_otherwise),
    STAGE_TEST(a_dithered_mask_casts_a_partial_shadow_and_a_fading_draw_a_whole_one),
    STAGE_TEST(fades_of_opposite_signs_cover_each_pixel_once_and_write_depth),
    STAGE_TEST(a_marking_in_a_higher_layer_is_whole_at_a_grazing_angle),
    STAGE_TEST(wind_leans_a_top_by_its_sway_with_its_shadow_and_calm_moves_nothing),
    STAGE_TEST(gusts_move_a_shadow_and_calm_redraws_none),
};
const test_subject cutout_tests = {tests, DRIFT_COUNT(tests)};
