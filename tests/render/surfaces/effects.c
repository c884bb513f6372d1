// Relief, wetness, and what time and wear do.
#include "subjects.h"

static drift_material_desc with_effect(drift_material_desc desc, const drift_surface_effect *effect)
{
    desc.effects = effect;
    desc.effect_count = 1;
    return desc;
}

static drift_material_desc glowing_quarters(test_stage *stage, const drift_surface_effect *effect)
{
    drift_material_desc desc = with_effect(glow_of(all(1)), effect);
    desc.maps[DRIFT_MAP_EMISSIVE] = stage_quarters(stage);
    return desc;
}

static void maps_scroll_and_flip_by_the_clock_however_long_it_has_run(void **state)
{
    test_stage *stage = *state;
    drift_surface_effect effect = drift_surface_effect_defaults();
    drift_material_desc desc = glowing_quarters(stage, &effect);
    effect.scroll.x = 0.25f;
    for (int late = 0; late < 2; ++late) {
        stage->frame.time = late * 4e6 + 1;
        const drift_image *image = stage_show(stage, &desc);
        assert_vec3_near(seen(stage, image, -2.1f, 2), vec3(1, 0, 0), 0.002);
        assert_vec3_near(seen(stage, image, -1.9f, 2), vec3(0, 1, 0), 0.002);
    }
    effect.scroll.x = 0;
    effect.flipbook_columns = effect.flipbook_rows = 2;
    const drift_vec3 frames[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
    for (int frame = 0; frame < 5; ++frame) {
        stage->frame.time = (frame + 0.5) / 12;
        assert_vec3_near(mean_of_card(stage_show(stage, &desc)), frames[frame % 4], 0.002);
    }
}

// Each map is 10 m across, and red for the first half of that.
static void a_scaled_or_projected_map_scrolls_and_never_jumps(void **state)
{
    test_stage *stage = *state;
    drift_surface_effect effect = drift_surface_effect_defaults();
    effect.scroll.x = 0.625f;
    drift_material_desc desc = glowing_quarters(stage, &effect);
    desc.maps[DRIFT_MAP_EMISSIVE].mapping.scale.x = 0.8f;
    stage->frame.time = 4.2; // by when it has gone 2.1 times its width
    const drift_image *image = stage_show(stage, &desc);
    assert_vec3_near(seen(stage, image, -0.1f, 2), vec3(1, 0, 0), 0.002);
    assert_vec3_near(seen(stage, image, 0.1f, 2), vec3(0, 1, 0), 0.002);

    desc.surface.projection = DRIFT_PROJECTION_TRIPLANAR;
    desc.surface.projection_scale = 0.125f;
    image = stage_show(stage, &desc);
    assert_vec3_near(seen(stage, image, -1.1f, -2), vec3(0, 1, 0), 0.002);
    assert_vec3_near(seen(stage, image, -0.9f, -2), vec3(1, 0, 0), 0.002);
}

static void a_glow_pulses_flickers_and_fades_by_its_own_slices_effect(void **state)
{
    test_stage *stage = *state;
    drift_surface_effect effects[] = {drift_surface_effect_defaults(),
                                      drift_surface_effect_defaults()};
    drift_material_desc desc = glowing_quarters(stage, effects);
    desc.effect_count = 2;
    effects[1].pulse = 0.8f;
    effects[1].fade = (drift_vec2){0, 40};
    drift_vertex_traits traits = drift_vertex_traits_defaults();
    traits.slice = 7;
    drift_geometry card = stage_card_geometry();
    card.traits = (drift_vertex_traits[]){traits, traits, traits, traits};
    stage->frame.time = 0.25;
    stage_draw(stage, stage_mesh(stage, &card), stage_material(stage, &desc),
               vec3(-0.25f, 0.25f, 1), all(1));
    const drift_image *image = stage_show(stage, &desc);
    assert_near(seen(stage, image, 0, 0).x, 0.6 * (1 - 9.0 / 40), 0.003);
    assert_near(seen(stage, image, 2, -2).x, 1, 0.002);

    effects[0].flicker = 0.5f;
    float least = 1;
    float most = 0;
    for (int frame = 0; frame < 12; ++frame) {
        stage->frame.time = frame / 7.0;
        const float nits = seen(stage, stage_show(stage, &desc), 2, -2).x;
        least = fminf(least, nits);
        most = fmaxf(most, nits);
    }
    assert_true(least >= 0.499f && least < 0.8f && most > 0.95f && most <= 1);
}

static void dust_lies_on_top_streaks_run_down_the_sides_and_grime_is_everywhere(void **state)
{
    test_stage *stage = *state;
    for (int kind = 0; kind < 3; ++kind) {
        drift_surface_effect effect = drift_surface_effect_defaults();
        effect.dust = kind == 0;
        effect.streaks = kind == 1;
        effect.grime = kind == 2;
        const drift_material_desc desc = with_effect(unlit_of(all(1)), &effect);
        for (int top = 0; top < 2; ++top) {
            stage->view.position = top ? drift_dvec3_make(0, 10, 0) : drift_dvec3_make(0, 0, 10);
            stage->view.rotation = drift_quat_axis_angle(vec3(1, 0, 0), top ? -DRIFT_PIF / 2 : 0);
            stage_draw(stage, stage->box, stage_material(stage, &desc), all(0), all(8));
            const drift_image *image = stage_radiance(stage);
            const bool marked = kind == 2 || top == (kind == 0);
            assert_true(marked ? mean_of_card(image).x < 0.92f && deviation_of_card(image) > 0.02f
                               : mean_of_card(image).x > 0.998f);
        }
    }
}

static float share_of_rooms_lit(test_stage *stage, const drift_material_desc *desc, float night,
                                float lateness)
{
    drift_render_weather(stage->renderer, &(drift_weather){.night = night, .lateness = lateness});
    const drift_image *image = stage_show(stage, desc);
    int lit = 0;
    for (int row = 0; row < 16; ++row) {
        for (int column = 0; column < 16; ++column) {
            lit += seen(stage, image, 0.5f * (float)column - 3.75f, 0.5f * (float)row - 3.75f).x >
                   0.01f;
            assert_near(seen(stage, image, 0.5f * (float)column - 3.5f, 0.5f * (float)row - 3.5f).x,
                        0, 1e-4);
        }
    }
    return (float)lit / 256;
}

static void windows_light_up_at_night_and_a_share_stays_late(void **state)
{
    test_stage *stage = *state;
    drift_surface_effect effect = drift_surface_effect_defaults();
    effect.windows = (drift_vec2){16, 16};
    effect.window_light = all(1);
    effect.lit_share = 0.8f;
    effect.late_share = 0.25f;
    const drift_material_desc desc = with_effect(surface_of(all(1), 0, 1), &effect);
    assert_near(share_of_rooms_lit(stage, &desc, 0, 0), 0, 0);
    assert_near(share_of_rooms_lit(stage, &desc, 0.5f, 0), 0.4, 0.07);
    assert_near(share_of_rooms_lit(stage, &desc, 1, 0), 0.8, 0.07);
    assert_near(share_of_rooms_lit(stage, &desc, 1, 1), 0.2, 0.07);
}

static void a_rooms_far_wall_is_seen_where_it_would_be(void **state)
{
    test_stage *stage = *state;
    drift_surface_effect effect = drift_surface_effect_defaults();
    effect.windows = (drift_vec2){1, 1};
    effect.window_light = all(1);
    effect.lit_share = 1;
    effect.room_depth = 0.5f;
    effect.has_room_slice = true;
    drift_material_desc desc = with_effect(surface_of(all(1), 0, 1), &effect);
    desc.maps[DRIFT_MAP_COLOR].texture = stage_ramps(stage);
    // From 5 m to the right and 10 back, the sight through the middle has gone 2 m left at 4 deep.
    stage_look(stage, vec3(5, 0, 10), all(0));
    drift_render_weather(stage->renderer, &(drift_weather){.night = 1});
    assert_vec3_near(seen(stage, stage_show(stage, &desc), 0, 0),
                     vec3(0.5f - 2.0f / 8 / 2, 0.5f, 0), 0.006);
}

static void rain_darkens_and_polishes_what_faces_up_unless_it_is_dry(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(vec3(ALBEDO, 0, 0), 0, 0.8f);
    drift_vec3 tops[3];
    drift_vec3 sides[3];
    stage_look(stage, vec3(0, 10, 10), vec3(0, 2, 0));
    for (int kind = 0; kind < 3; ++kind) {
        desc.surface.dry = kind == 2;
        drift_render_weather(stage->renderer, &(drift_weather){.wetness = kind > 0});
        stage_draw(stage, stage->box, stage_material(stage, &desc), all(0), all(4));
        stage_sun(stage, vec3(0, 8, -10), 1);
        stage_sun(stage, vec3(0, 1, 1), 1);
        const drift_image *image = stage_radiance(stage);
        tops[kind] = seen_at(stage, image, vec3(0, 2, 0));
        sides[kind] = seen_at(stage, image, vec3(0, 0, 2));
    }
    assert_true(tops[1].y > 100 * tops[0].y);
    assert_vec3_near(tops[2], tops[0], 0);
    assert_vec3_near(sides[1], sides[0], 0);

    desc.surface.wetness = 1;
    stage_draw(stage, stage->box, stage_material(stage, &desc), all(0), all(4));
    stage_sun(stage, vec3(0, 1, 1), 1);
    const drift_vec3 soaked = seen_at(stage, stage_radiance(stage), vec3(0, 0, 2));
    assert_near((soaked.x - soaked.y) / (sides[0].x - sides[0].y), 0.55, 0.03);
}

static void grain_keeps_the_mean_and_fine_relief_is_roughness_with_no_sparkle(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(all(0.5f));
    desc.surface.grain = 0.5f;
    desc.surface.grain_scale = 3;
    const drift_image *image = stage_show(stage, &desc);
    assert_near(mean_of_card(image).x, 0.5, 0.02);
    assert_true(deviation_of_card(image) > 0.08f);

    desc = surface_of(all(1), 1, 0.1f);
    desc.surface.relief = 0.3f;
    for (int fine = 0; fine < 2; ++fine) {
        desc.surface.relief_scale = fine ? 60 : 1;
        stage_sun(stage, vec3(0.2f, 0, 1), 1);
        image = stage_show(stage, &desc);
        const float unevenness = deviation_of_card(image) / mean_of_card(image).x;
        assert_true(fine ? unevenness < 0.01f : unevenness > 0.5f);
        // A mirror finish would show next to nothing at this angle.
        assert_true(mean_of_card(image).x > 0.5f);
    }
}

static void a_normal_map_that_mips_have_averaged_is_rough(void **state)
{
    test_stage *stage = *state;
    uint32_t texels[32 * 32];
    for (uint32_t i = 0; i < DRIFT_COUNT(texels); ++i) {
        texels[i] = i % 2 ? 0xC080EEFF : 0x4080EEFF;
    }
    drift_material_desc desc = surface_of(all(1), 1, 0.1f);
    desc.maps[DRIFT_MAP_NORMAL].mapping.scale = (drift_vec2){64, 64};
    desc.maps[DRIFT_MAP_NORMAL].texture = stage_texel(stage, 0x8080FFFF, DRIFT_IMAGE_DATA);
    const float smooth = under_sun(stage, &desc, vec3(1, 0, 1)).x;
    desc.maps[DRIFT_MAP_NORMAL].texture = stage_slices(stage, 32, 32, 1, texels, DRIFT_IMAGE_DATA);
    assert_true(under_sun(stage, &desc, vec3(1, 0, 1)).x > 100 * smooth);
}

static void the_colours_brightness_is_a_height_of_either_sign(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(vec3(ALBEDO, 0, 0), 0, 0.5f);
    desc.maps[DRIFT_MAP_COLOR].texture = stage_ramps(stage);
    for (int sign = -1; sign <= 1; sign += 2) {
        // Red is 0.2126 of brightness and green 0.7152, and each rises by 1 over the card's 4 m.
        desc.surface.color_bump = 4 * (float)sign;
        const drift_vec3 normal =
            drift_vec3_normalize(vec3(-0.2126f * (float)sign, 0.7152f * (float)sign, 1));
        const drift_vec3 toward_sun = drift_vec3_normalize(vec3(1, 0, 1));
        assert_near(2 * lux_shown_by(under_sun(stage, &desc, toward_sun)),
                    drift_vec3_dot(normal, toward_sun), 0.04);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(maps_scroll_and_flip_by_the_clock_however_long_it_has_run),
    STAGE_TEST(a_scaled_or_projected_map_scrolls_and_never_jumps),
    STAGE_TEST(a_glow_pulses_flickers_and_fades_by_its_own_slices_effect),
    STAGE_TEST(dust_lies_on_top_streaks_run_down_the_sides_and_grime_is_everywhere),
    STAGE_TEST(windows_light_up_at_night_and_a_share_stays_late),
    STAGE_TEST(a_rooms_far_wall_is_seen_where_it_would_be),
    STAGE_TEST(rain_darkens_and_polishes_what_faces_up_unless_it_is_dry),
    STAGE_TEST(grain_keeps_the_mean_and_fine_relief_is_roughness_with_no_sparkle),
    STAGE_TEST(a_normal_map_that_mips_have_averaged_is_rough),
    STAGE_TEST(the_colours_brightness_is_a_height_of_either_sign),
};
const test_subject effect_tests = {tests, DRIFT_COUNT(tests)};
