// The colour that light takes from the glass that it comes through.
#include "subjects.h"

static drift_material_desc pane_of(drift_vec3 tint)
{
    drift_material_desc desc = surface_of(tint, 0, 0);
    desc.surface.transmission = 1;
    desc.surface.double_sided = true;
    return desc;
}

static drift_material white_wall(test_stage *stage)
{
    stage->settings.shadows = true;
    stage->settings.shadow_size = 512;
    stage->settings.shadow_distance = 20;
    stage->settings.lamp_shadow_size = 128;
    stage->settings.reflections = false;
    stage->settings.shadow_taps = 8;
    return stage_surface(stage, all(1), 0, 1);
}

// Panes stand behind the eye, so the picture is of their light alone.
static void put_pane(test_stage *stage, const drift_material_desc *desc, drift_vec3 place,
                     float side)
{
    stage_draw(stage, stage->card, stage_material(stage, desc), place, all(side));
}

static drift_vec3 share_at(const test_stage *stage, const drift_image *image,
                           const drift_image *bare, float x)
{
    return drift_vec3_scale(seen(stage, image, x, 0), 1 / seen(stage, bare, x, 0).x);
}

static const drift_image *sunlit(test_stage *stage, drift_material wall)
{
    stage_card(stage, wall, 0, 0, 20);
    stage_sun(stage, vec3(0, 0, 1), 1);
    return stage_radiance(stage);
}

static void sunlight_takes_each_panes_tint_less_what_it_reflects(void **state)
{
    test_stage *stage = *state;
    const drift_material wall = white_wall(stage);
    const drift_material_desc amber = pane_of(vec3(1, 0.5f, 0.2f));
    drift_material_desc dim = pane_of(all(1));
    dim.surface.transmission = 0.5f;
    const float passed = 1 - DIELECTRIC;
    for (drift_glass_shadows size = DRIFT_GLASS_SHADOWS_HALF; size <= DRIFT_GLASS_SHADOWS_FULL;
         ++size) {
        stage->settings.glass_shadows = size;
        const drift_image *bare = sunlit(stage, wall);
        put_pane(stage, &amber, vec3(-1, 0, 11), 4);
        put_pane(stage, &dim, vec3(1, 0, 12), 4);
        put_pane(stage, &amber, vec3(5, 0, -1), 4); // behind the wall
        const drift_image *image = sunlit(stage, wall);
        assert_vec3_near(share_at(stage, image, bare, -2),
                         drift_vec3_scale(amber.surface.color, passed), 0.01);
        assert_vec3_near(share_at(stage, image, bare, 0),
                         drift_vec3_scale(amber.surface.color, 0.5f * passed * passed), 0.01);
        assert_vec3_near(share_at(stage, image, bare, 5), all(1), 0.002);
    }
}

static void
a_pane_that_moves_or_changes_its_tint_is_followed_and_a_still_one_redraws_nothing(void **state)
{
    test_stage *stage = *state;
    const drift_material wall = white_wall(stage);
    drift_material_desc desc = pane_of(vec3(1, 0, 0));
    const drift_material glass = stage_material(stage, &desc);
    for (int frame = 0; frame < 4; ++frame) {
        const float x = frame == 0 ? -4 : 4;
        desc.surface.color = frame < 2 ? vec3(1, 0, 0) : vec3(0, 1, 0);
        assert_true(drift_material_update(stage->renderer, glass, &desc, NULL));
        stage_draw(stage, stage->card, glass, vec3(x, 0, 11), all(3));
        const drift_image *image = sunlit(stage, wall);
        assert_vec3_near(
            drift_vec3_scale(seen(stage, image, x, 0), 1 / seen(stage, image, -x, 0).z),
            drift_vec3_scale(desc.surface.color, 1 - DIELECTRIC), 0.01);
        assert_int_equal(drift_render_get_stats(stage->renderer).shadow_maps_drawn > 0, frame < 3);
    }
}

static void a_still_panes_light_follows_the_tint_of_its_draw_or_its_list(void **state)
{
    test_stage *stage = *state;
    const drift_material wall = white_wall(stage);
    const drift_material_desc desc = pane_of(all(1));
    const drift_draw pane =
        draw_of(stage->card, stage_material(stage, &desc), vec3(4, 0, 11), all(3));
    const drift_draw_list list = drift_draw_list_create(stage->renderer, &pane, 1, NULL);
    for (int frame = 0; frame < 4; ++frame) {
        const drift_vec3 tint = frame % 2 ? vec3(0, 1, 0) : vec3(1, 0, 0);
        drift_draw draw = frame < 2 ? pane : drift_draw_defaults();
        draw.tint = drift_vec4_from(tint, 1);
        if (frame < 2) {
            drift_render_draw(stage->renderer, &draw);
        } else {
            drift_render_list(stage->renderer, list, &draw);
        }
        const drift_image *image = sunlit(stage, wall);
        assert_vec3_near(
            drift_vec3_scale(seen(stage, image, 4, 0), 1 / seen(stage, image, -4, 0).z),
            drift_vec3_scale(tint, 1 - DIELECTRIC), 0.01);
    }
    drift_draw_list_destroy(stage->renderer, list);
}

static void frost_softens_the_patch_and_keeps_its_energy(void **state)
{
    test_stage *stage = *state;
    const drift_material wall = white_wall(stage);
    drift_material_desc desc = pane_of(vec3(1, 0, 1));
    const drift_image *bare = sunlit(stage, wall);
    float taken[2];
    for (int frosted = 0; frosted < 2; ++frosted) {
        desc.surface.roughness = (float)frosted;
        put_pane(stage, &desc, vec3(0, 0, 11), 4);
        const drift_image *image = sunlit(stage, wall);
        taken[frosted] = sum_of(bare).y - sum_of(image).y;
        assert_int_equal(share_at(stage, image, bare, 2.2f).y < 0.9f, frosted);
    }
    assert_near(taken[1] / taken[0], 1, 0.014);
}

static void a_lamp_in_a_glass_lantern_gets_its_light_out_tinted(void **state)
{
    test_stage *stage = *state;
    const drift_material wall = white_wall(stage);
    const drift_material_desc desc = pane_of(vec3(1, 0.5f, 0));
    const drift_image *images[2];
    for (int glazed = 0; glazed < 2; ++glazed) {
        const drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 100);
        if (glazed) {
            stage_draw(stage, stage->ball, stage_material(stage, &desc), vec3(0, 0, 12), all(1));
        }
        stage_card(stage, wall, 0, 0, 20);
        stage_lamp(stage, &lamp, vec3(0, 0, 12));
        images[glazed] = stage_radiance(stage);
    }
    assert_vec3_near(share_at(stage, images[1], images[0], 5),
                     drift_vec3_scale(desc.surface.color, 1 - DIELECTRIC), 0.01);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(sunlight_takes_each_panes_tint_less_what_it_reflects),
    STAGE_TEST(a_pane_that_moves_or_changes_its_tint_is_followed_and_a_still_one_redraws_nothing),
    STAGE_TEST(a_still_panes_light_follows_the_tint_of_its_draw_or_its_list),
    STAGE_TEST(frost_softens_the_patch_and_keeps_its_energy),
    STAGE_TEST(a_lamp_in_a_glass_lantern_gets_its_light_out_tinted),
};
const test_subject pane_tests = {tests, DRIFT_COUNT(tests)};
