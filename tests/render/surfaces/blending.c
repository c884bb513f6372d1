// Adding, ordering and weighting what is blended.
#include "subjects.h"

static drift_material_desc film_of(drift_vec3 color, float alpha)
{
    drift_material_desc desc = unlit_of(color);
    desc.surface.alpha_mode = DRIFT_ALPHA_BLEND;
    desc.surface.alpha = alpha;
    return desc;
}

static void put(test_stage *stage, drift_material_desc desc, float z)
{
    stage_draw(stage, stage->card, stage_material(stage, &desc), vec3(0, 0, z), all(8));
}

static drift_vec3 middle(test_stage *stage)
{
    return seen(stage, stage_radiance(stage), 0, 0);
}

static void put_fog(test_stage *stage)
{
    drift_fog fog = drift_fog_defaults();
    fog.falloff = 0;
    fog.density = 0.1f;
    fog.glow = all(0.5f);
    drift_render_fog(stage->renderer, &fog);
}

static void a_glow_in_fog_fades_and_never_greys_unless_it_skips_the_fog(void **state)
{
    test_stage *stage = *state;
    drift_material_desc glow = film_of(vec3(1, 0, 0), 0.5f);
    glow.surface.alpha_mode = DRIFT_ALPHA_ADDITIVE;
    for (int skips = 0; skips < 3; ++skips) {
        glow.surface.fog = skips != 1;
        drift_draw draw = draw_of(stage->card, stage_material(stage, &glow), all(0), all(4));
        draw.flags = skips == 2 ? DRIFT_DRAW_NO_FOG : 0;
        drift_render_draw(stage->renderer, &draw);
        put(stage, unlit_of(all(0)), -1);
        put_fog(stage);
        const drift_image *image = stage_radiance(stage);
        assert_vec3_near(drift_vec3_subtract(seen(stage, image, 0, 0), seen(stage, image, 3, 0)),
                         vec3(skips ? 0.5f : 0.5f * expf(-1), 0, 0), 0.003);
    }
}

static void ninety_six_nested_surfaces_all_blend(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc desc = film_of(all(1), 0.02f);
    const drift_material film = stage_material(stage, &desc);
    for (int i = 0; i < 96; ++i) {
        stage_draw(stage, stage->box, film, all(0), all(8 - 0.05f * (float)i));
    }
    assert_near(middle(stage).x, 1 - pow(0.98, 96), 0.02);
}

static void
the_game_may_give_the_order_and_a_sign_that_writes_depth_is_not_painted_over(void **state)
{
    test_stage *stage = *state;
    stage_surround(stage, vec3(0, 0, 1));
    for (int kind = 0; kind < 3; ++kind) {
        drift_material_desc sign = film_of(vec3(1, 0, 0), 0.5f);
        sign.surface.depth_write = kind == 2;
        stage->settings.transparency = kind ? DRIFT_TRANSPARENCY_GIVEN : DRIFT_TRANSPARENCY_SORTED;
        put(stage, sign, 1);
        put(stage, film_of(vec3(0, 1, 0), 0.5f), 0);
        const drift_vec3 wanted[] = {{0.5f, 0.25f, 0.25f}, {0.25f, 0.5f, 0.25f}, {0.5f, 0, 0.5f}};
        assert_vec3_near(middle(stage), wanted[kind], 0.002);
    }
}

static void a_list_keeps_the_order_that_its_blended_draws_were_given_in(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc desc = film_of(all(1), 1);
    const drift_material film = stage_material(stage, &desc);
    const drift_draw placing = drift_draw_defaults();
    stage->settings.transparency = DRIFT_TRANSPARENCY_GIVEN;
    for (int way = -1; way <= 1; way += 2) {
        drift_draw draws[] = {draw_of(stage->card, film, vec3((float)way, 0, 0), all(4)),
                              draw_of(stage->card, film, vec3((float)-way, 0, 0), all(4))};
        draws[1].tint = (drift_vec4){1, 0, 0, 1};
        const drift_draw_list list = drift_draw_list_create(stage->renderer, draws, 2, NULL);
        drift_render_list(stage->renderer, list, &placing);
        assert_vec3_near(middle(stage), vec3(1, 0, 0), 0.002);
        drift_draw_list_destroy(stage->renderer, list);
    }
}

static void put_layer(test_stage *stage, const drift_material_desc *desc, float x, float side,
                      uint32_t layer)
{
    drift_draw draw = draw_of(stage->card, stage_material(stage, desc), vec3(x, 0, 0), all(side));
    draw.depth_layer = layer;
    drift_render_draw(stage->renderer, &draw);
}

static void of_blends_in_one_plane_the_higher_layer_shows_from_either_side(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc red = film_of(vec3(1, 0, 0), 1);
    const drift_material_desc green = film_of(vec3(0, 1, 0), 1);
    drift_material_desc pane = film_of(vec3(0, 0, 1), 1);
    pane.surface.depth_write = true;
    for (int kind = 0; kind < 4; ++kind) {
        stage->settings.transparency =
            kind < 2 ? DRIFT_TRANSPARENCY_SORTED : DRIFT_TRANSPARENCY_WEIGHTED;
        stage_look(stage, vec3(kind % 2 ? 4 : -4, 0, 8), all(0));
        put_layer(stage, &green, 1, 3, 2);
        put_layer(stage, &red, -1, 3, 1);
        put_layer(stage, &pane, 0, 8, 0);
        const drift_image *image = stage_radiance(stage);
        assert_vec3_near(seen(stage, image, 0, 0), vec3(0, 1, 0), 0.002);
        assert_vec3_near(seen(stage, image, -2, 0), vec3(1, 0, 0), 0.002);
        assert_vec3_near(seen(stage, image, 2, 1), vec3(0, 1, 0), 0.002);
        assert_vec3_near(seen(stage, image, 3, 0), vec3(0, 0, 1), 0.002);
    }
}

static void a_blend_shows_through_glass_and_one_in_front_is_not_tinted(void **state)
{
    test_stage *stage = *state;
    drift_material_desc glass = surface_of(vec3(1, 0.5f, 0), 0, 0);
    glass.surface.transmission = 1;
    glass.surface.specular = 0;
    for (int side = -1; side <= 1; side += 2) {
        put(stage, glass, 0);
        put(stage, film_of(all(1), 0.5f), (float)side);
        assert_vec3_near(middle(stage), side < 0 ? vec3(0.5f, 0.25f, 0) : all(0.5f), 0.003);
    }
}

static void a_wide_marking_is_under_all_that_stands_on_it_and_shows_through_any_glass(void **state)
{
    test_stage *stage = *state;
    drift_material_desc glass = surface_of(vec3(1, 0.5f, 1), 0, 0);
    glass.surface.transmission = 1;
    glass.surface.specular = 0;
    const drift_material_desc paint = film_of(all(1), 1);
    const drift_material_desc smoke = film_of(vec3(1, 0, 0), 0.5f);
    stage_look(stage, vec3(0, 0, 8), all(0));
    put_layer(stage, &paint, 0, 14, 1);
    stage_draw(stage, stage->card, stage_material(stage, &smoke), vec3(-5, 0, 0.2f), all(1));
    stage_draw(stage, stage->card, stage_material(stage, &glass), vec3(5, 0, 0.2f), all(1));
    const drift_image *image = stage_radiance(stage);
    assert_vec3_near(seen_at(stage, image, vec3(-5, 0, 0.2f)), vec3(1, 0.5f, 0.5f), 0.003);
    assert_vec3_near(seen_at(stage, image, vec3(5, 0, 0.2f)), glass.surface.color, 0.003);
}

static void a_tinted_draw_is_tinted_all_through_its_fading_in(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc desc = film_of(all(1), 1);
    drift_draw draw = draw_of(stage->card, stage_material(stage, &desc), all(0), all(4));
    for (int quarters = 1; quarters <= 4; quarters += 3) {
        draw.tint = (drift_vec4){1, 0.5f, 0, (float)quarters / 4};
        drift_render_draw(stage->renderer, &draw);
        assert_vec3_near(middle(stage), vec3(draw.tint.w, draw.tint.w / 2, 0), 0.002);
    }
}

static const drift_image *crossing_panes(test_stage *stage, int first)
{
    for (int i = first; i < first + 2; ++i) {
        const drift_material_desc desc =
            film_of(i % 2 ? vec3(0.9f, 0.1f, 0) : vec3(0, 0.7f, 0.3f), 0.6f);
        drift_draw draw = draw_of(stage->card, stage_material(stage, &desc), all(0), all(1));
        draw.transform = drift_affine_make(
            (drift_dvec3){0}, drift_quat_axis_angle(vec3(0, 1, 0), i % 2 ? 0.8f : -0.8f), all(8));
        drift_render_draw(stage->renderer, &draw);
    }
    return stage_radiance(stage);
}

static void
weighted_panes_that_cross_give_one_picture_in_either_order_with_the_nearer_on_top(void **state)
{
    test_stage *stage = *state;
    assert_true(largest_difference(crossing_panes(stage, 0), crossing_panes(stage, 1)) > 0.1f);
    stage->settings.transparency = DRIFT_TRANSPARENCY_WEIGHTED;
    const drift_image *image = crossing_panes(stage, 0);
    assert_near(largest_difference(image, crossing_panes(stage, 1)), 0, 0);
    assert_true(seen(stage, image, -2, 0).x > seen(stage, image, 2, 0).x + 0.1f);
}

static void
one_weighted_layer_is_exact_and_hides_behind_what_is_solid_with_any_samples(void **state)
{
    test_stage *stage = *state;
    stage->settings.transparency = DRIFT_TRANSPARENCY_WEIGHTED;
    stage_surround(stage, vec3(0, 0, 1));
    drift_material_desc glow = film_of(vec3(0, 1, 0), 1);
    glow.surface.alpha_mode = DRIFT_ALPHA_ADDITIVE;
    for (int msaa = 0; msaa < 2; ++msaa) {
        stage->settings.antialias = msaa ? DRIFT_ANTIALIAS_MSAA : DRIFT_ANTIALIAS_NONE;
        put(stage, film_of(vec3(1, 0, 0), 0.3f), 0);
        stage_draw(stage, stage->card, stage_glow(stage, all(2)), vec3(2, 0, 1), all(1));
        stage_draw(stage, stage->card, stage_material(stage, &glow), vec3(-2, 0, 1), all(1));
        const drift_image *image = stage_radiance(stage);
        assert_vec3_near(seen(stage, image, 0, 0), vec3(0.3f, 0, 0.7f), 0.002);
        assert_vec3_near(seen(stage, image, 2, 0), all(2), 0.005);
        assert_vec3_near(seen(stage, image, -2, 0), vec3(0.3f, 1, 0.7f), 0.003);
        assert_vec3_near(seen(stage, image, 6, 0), vec3(0, 0, 1), 0.002);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_glow_in_fog_fades_and_never_greys_unless_it_skips_the_fog),
    STAGE_TEST(ninety_six_nested_surfaces_all_blend),
    STAGE_TEST(the_game_may_give_the_order_and_a_sign_that_writes_depth_is_not_painted_over),
    STAGE_TEST(a_list_keeps_the_order_that_its_blended_draws_were_given_in),
    STAGE_TEST(of_blends_in_one_plane_the_higher_layer_shows_from_either_side),
    STAGE_TEST(a_blend_shows_through_glass_and_one_in_front_is_not_tinted),
    STAGE_TEST(a_wide_marking_is_under_all_that_stands_on_it_and_shows_through_any_glass),
    STAGE_TEST(a_tinted_draw_is_tinted_all_through_its_fading_in),
    STAGE_TEST(weighted_panes_that_cross_give_one_picture_in_either_order_with_the_nearer_on_top),
    STAGE_TEST(one_weighted_layer_is_exact_and_hides_behind_what_is_solid_with_any_samples),
};
const test_subject blending_tests = {tests, DRIFT_COUNT(tests)};
