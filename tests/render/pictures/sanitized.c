// The one picture that is drawn under the sanitizers, with a little of everything in it.
#include "render/sight.h"
#include "support/backend.h"

#ifdef DRIFT_SANITIZE
#include <sanitizer/lsan_interface.h>

// The driver keeps memory until the process ends. Ours is counted by the stage's allocator.
int __lsan_is_turned_off(void)
{
    return 1;
}
#endif

static const drift_image *draw_scene(test_stage *stage, drift_material floor)
{
    const drift_label label = drift_label_defaults();
    stage_card(stage, floor, 0, 0, 20);
    stage_draw(stage, stage->ball, floor, vec3(-3, 0, 3), all(2));
    stage_sun(stage, vec3(-1, 0, 1), 1);
    drift_render_text(stage->renderer, &label, "Drift");
    return stage_picture(stage);
}

TEST(a_ball_shades_a_textured_floor)
{
    test_stage *stage = stage_open(test_backend());
    assert_non_null(stage);
    void *state = stage;
    stage_before_test(&state);
    const uint8_t red[4] = {255, 0, 0, 255};
    drift_material_desc desc = surface_of(all(1), 0, 1);
    desc.maps[DRIFT_MAP_COLOR].texture = stage_texture(stage, 1, 1, red, DRIFT_IMAGE_COLOR);
    const drift_material floor = stage_material(stage, &desc);
    stage->settings.antialias = DRIFT_ANTIALIAS_MSAA;
    stage->settings.ao = true;
    stage->settings.shadow_size = 512;

    const float lit = level_of(sqrtf(0.5f) / DRIFT_PIF);
    assert_near(seen(stage, draw_scene(stage, floor), 0, 0).x, lit, 2);
    stage->settings.shadows = true;
    const drift_image *image = draw_scene(stage, floor);
    assert_near(seen(stage, image, 0, 0).x, 0, 0);
    assert_near(seen(stage, image, 4, 0).x, lit, 2);
    assert_int_equal(stage_after_test(&state), 0);
    assert_int_equal(stage_close(stage), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_ball_shades_a_textured_floor)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
