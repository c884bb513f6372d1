// Masked and blended surfaces.
#include "subjects.h"

// Its left half has an alpha of 0.4, and its right half of 0.8.
static drift_material_desc half_clear(test_stage *stage, drift_alpha_mode mode, drift_vec3 nits)
{
    const uint8_t texels[] = {255, 255, 255, 102, 255, 255, 255, 204};
    drift_material_desc desc = glow_of(nits);
    desc.surface.alpha_mode = mode;
    desc.maps[DRIFT_MAP_COLOR].texture =
        stage_texture(stage, 2, 1, texels, DRIFT_IMAGE_COLOR_ALPHA);
    desc.maps[DRIFT_MAP_COLOR].mapping.nearest = true;
    return desc;
}

// How much of the card shows, on its left and on its right, before a green sky.
static void assert_cover(test_stage *stage, const drift_material_desc *desc, float tint_alpha,
                         float left, float right)
{
    drift_draw draw = draw_of(stage->card, stage_material(stage, desc), all(0), all(4));
    draw.tint.w = tint_alpha;
    drift_render_draw(stage->renderer, &draw);
    stage_surround(stage, vec3(0, 1, 0));
    const drift_image *image = stage_radiance(stage);
    assert_vec3_near(seen(stage, image, -1, 0), vec3(left, 1 - left, 0), HALF_PRECISION);
    assert_vec3_near(seen(stage, image, 1, 0), vec3(right, 1 - right, 0), HALF_PRECISION);
}

static void a_mask_is_whole_or_absent_by_its_cutoff(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = half_clear(stage, DRIFT_ALPHA_MASK, vec3(1, 0, 0));
    assert_cover(stage, &desc, 1, 0, 1);
    assert_cover(stage, &desc, 0.6f, 0, 0);
    desc.surface.alpha_cutoff = 0.39f;
    assert_cover(stage, &desc, 1, 1, 1);
    desc.surface.alpha = 0.9f;
    assert_cover(stage, &desc, 1, 0, 1);
    desc.surface.alpha_mode = DRIFT_ALPHA_OPAQUE;
    assert_cover(stage, &desc, 0, 1, 1);
}

static void a_blend_covers_by_the_product_of_its_alphas(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = half_clear(stage, DRIFT_ALPHA_BLEND, vec3(1, 0, 0));
    assert_cover(stage, &desc, 1, 0.4f, 0.8f);
    desc.surface.alpha = 0.5f;
    assert_cover(stage, &desc, 0.5f, 0.1f, 0.2f);
}

static void blends_are_laid_from_far_to_near_in_whatever_order_they_come(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 colors[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    drift_material panes[3];
    for (int i = 0; i < 3; ++i) {
        drift_material_desc desc = glow_of(colors[i]);
        desc.surface.alpha_mode = DRIFT_ALPHA_BLEND;
        desc.surface.alpha = 0.5f;
        desc.surface.double_sided = true;
        panes[i] = stage_material(stage, &desc);
    }
    const drift_material black = stage_glow(stage, all(0));
    for (int turn = 0; turn < 6; ++turn) {
        const bool behind = turn >= 3;
        stage_look(stage, vec3(0, 0, behind ? -10 : 10), all(0));
        stage->view.fov *= (float)(turn % 2);
        for (int i = 0; i < 3; ++i) {
            const int pane = (i + turn) % 3;
            stage_draw(stage, stage->card, panes[pane], vec3(0, 0, (float)(1 - pane)), all(8));
        }
        stage_draw(stage, stage->box, black, vec3(2, 0, 0.5f), vec3(2, 2, 0.1f));
        const drift_image *image = stage_radiance(stage);
        assert_vec3_near(seen(stage, image, -2, 0),
                         behind ? vec3(0.125f, 0.25f, 0.5f) : vec3(0.5f, 0.25f, 0.125f), 0.001);
        assert_vec3_near(seen(stage, image, 2, 0), behind ? vec3(0, 0.25f, 0.5f) : vec3(0.5f, 0, 0),
                         0.001);
    }
}

static void the_holes_in_a_surface_let_the_sun_through(void **state)
{
    test_stage *stage = *state;
    const drift_material floor = stage_surface(stage, all(1), 0, 1);
    stage->settings.shadows = true;
    stage->settings.shadow_size = 512;
    for (uint32_t mode = DRIFT_ALPHA_OPAQUE; mode <= DRIFT_ALPHA_BLEND; ++mode) {
        const drift_material_desc desc = half_clear(stage, mode, all(0));
        stage_card(stage, floor, 0, 0, 20);
        stage_draw(stage, stage->card, stage_material(stage, &desc), vec3(-5, 0, 5), all(4));
        stage_sun(stage, vec3(-1, 0, 1), 1);
        const drift_image *image = stage_radiance(stage);
        const float open = seen(stage, image, 5, 0).x;
        assert_true(open > 0.2f);
        assert_near(seen(stage, image, -1, 0).x, mode == DRIFT_ALPHA_OPAQUE ? 0 : open, 0.001);
        assert_near(seen(stage, image, 1, 0).x, 0, 0.001);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_mask_is_whole_or_absent_by_its_cutoff),
    STAGE_TEST(a_blend_covers_by_the_product_of_its_alphas),
    STAGE_TEST(blends_are_laid_from_far_to_near_in_whatever_order_they_come),
    STAGE_TEST(the_holes_in_a_surface_let_the_sun_through),
};
const test_subject alpha_tests = {tests, DRIFT_COUNT(tests)};
