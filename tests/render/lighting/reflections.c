// Mirrors and screen reflections, against rays cast at a glowing block on a floor.
#include "subjects.h"

static const drift_vec3 block_size = {1.5f, 1, 1};
static const drift_vec3 glow = {4, 0, 0};
static const drift_vec3 sky = {0, 0, 1};

typedef struct hall {
    drift_material_desc floor;
    drift_vec3 block;
    const drift_mirror *mirror;
    const drift_reflection_box *box;
    drift_quat turn; // of the whole scene and the view
} hall;

static hall make_hall(test_stage *stage)
{
    stage_look(stage, vec3(0.5f, 1.5f, 4), vec3(0, 0, 0));
    stage_surround(stage, sky);
    return (hall){surface_of(all(1), 1, 0), {-0.4f, 0.5f, 0}, .turn = drift_quat_identity()};
}

static const drift_image *visit(test_stage *stage, const hall *scene)
{
    const drift_affine turned = drift_affine_make((drift_dvec3){7, 3, -2}, scene->turn, all(1));
    drift_draw draws[] = {
        draw_of(stage->box, stage_material(stage, &scene->floor), vec3(0, -0.5f, 0),
                vec3(40, 1, 40)),
        draw_of(stage->box, stage_glow(stage, glow), scene->block, block_size),
        draw_of(stage->box, stage_glow(stage, vec3(0, 9, 0)), vec3(0, -2, 0), all(1.9f)),
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(draws); ++i) {
        draws[i].transform = drift_affine_multiply(&turned, &draws[i].transform);
        drift_render_draw(stage->renderer, &draws[i]);
    }
    if (scene->mirror) {
        drift_render_mirror(stage->renderer, scene->mirror, &turned);
    }
    if (scene->box) {
        drift_render_reflection_box(stage->renderer, scene->box, &turned);
    }
    const drift_view view = stage->view;
    stage->view.position = drift_affine_apply(&turned, drift_vec3_from(view.position));
    stage->view.rotation = drift_quat_multiply(scene->turn, view.rotation);
    const drift_image *image = stage_radiance(stage);
    stage->view = view;
    return image;
}

// Of those that should show the block's front in the floor, right up to its foot, or else the sky.
static int pixels_unlike(const test_stage *stage, const hall *scene, const drift_image *image,
                         float margin)
{
    const drift_vec3 sunk = {scene->block.x, -scene->block.y, scene->block.z};
    const drift_vec3 front = drift_vec3_add(sunk, vec3(0, margin, block_size.z / 2));
    const bool raised = scene->block.y > block_size.y / 2;
    const drift_vec3 inner = {block_size.x - 2 * margin, block_size.y - (raised ? 4 * margin : 0),
                              0.001f};
    int wrong = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        const test_ray ray = ray_through(&stage->view, pixel);
        const drift_vec3 got = pixel_of(image, pixel);
        const drift_vec3 outer = drift_vec3_add(block_size, all(2 * margin));
        if (!isinf(ray_to_box(ray, front, inner))) {
            wrong += !(got.x > 0.7f * glow.x && got.y == 0);
        } else if (isinf(ray_to_box(ray, sunk, outer)) &&
                   isinf(ray_to_box(ray, scene->block, outer))) {
            wrong += drift_vec3_length(drift_vec3_subtract(got, sky)) > 0.05f;
        }
    }
    return wrong;
}

static void assert_reflects(test_stage *stage, hall scene, float margin)
{
    const drift_image *standing = visit(stage, &scene);
    // A step across the screen can pass through a corner of the block.
    const int allowed = scene.mirror ? 0 : 8;
    assert_in_range(pixels_unlike(stage, &scene, standing, margin), 0, allowed);
    scene.block.y += 0.4f;
    assert_in_range(pixels_unlike(stage, &scene, visit(stage, &scene), margin), 0, allowed);
    assert_true(pixels_unlike(stage, &scene, standing, margin) > 100);
}

static void a_mirror_at_any_angle_shows_a_block_with_no_gap_and_sinks_a_raised_one(void **state)
{
    test_stage *stage = *state;
    const drift_mirror mirror = drift_mirror_defaults();
    hall scene = make_hall(stage);
    assert_true(pixels_unlike(stage, &scene, visit(stage, &scene), 0.06f) > 500);
    scene.mirror = &mirror;
    assert_reflects(stage, scene, 0.06f);
    scene.turn = drift_quat_axis_angle(drift_vec3_normalize(vec3(1, 0.3f, 0.5f)), 1.2f);
    scene.floor.surface.double_sided = true;
    assert_reflects(stage, scene, 0.06f);
    stage->view.fov = 0;
    stage->view.height = 5;
    assert_reflects(stage, scene, 0.06f);
}

static void the_screen_does_the_same_by_material_or_by_box(void **state)
{
    test_stage *stage = *state;
    hall scene = make_hall(stage);
    scene.floor.surface.screen_reflections = true;
    assert_reflects(stage, scene, 0.15f);
    stage->settings.screen_reflections = false;
    assert_true(pixels_unlike(stage, &scene, visit(stage, &scene), 0.15f) > 300);
    stage->settings.screen_reflections = true;

    drift_reflection_box box = drift_reflection_box_defaults();
    scene.floor.surface.screen_reflections = false;
    scene.box = &box;
    assert_reflects(stage, scene, 0.15f);
    const drift_vec3 in_floor = {-0.4f, -0.5f, 0.5f};
    box.strength = 0.25f;
    assert_near(seen_at(stage, visit(stage, &scene), in_floor).x, 0.25 * glow.x, 0.15);
    box.size = all(0.5f);
    assert_near(seen_at(stage, visit(stage, &scene), in_floor).x, 0, 0);
}

static void a_mirror_shows_what_is_off_the_screen_where_the_screen_has_the_probes(void **state)
{
    test_stage *stage = *state;
    drift_mirror mirror = drift_mirror_defaults();
    const drift_vec3 in_floor = {-0.4f, -2.5f, 0.5f};
    hall scene = make_hall(stage);
    stage_look(stage, vec3(0, 1.5f, 4), in_floor);
    scene.block.y = 2.5f;
    scene.floor.surface.screen_reflections = true;
    assert_vec3_near(seen_at(stage, visit(stage, &scene), in_floor), sky, 0.02);
    scene.mirror = &mirror;
    assert_near(seen_at(stage, visit(stage, &scene), in_floor).x, glow.x, 0.05);
    mirror.strength = 0.3f;
    assert_near(seen_at(stage, visit(stage, &scene), in_floor).x, 0.3 * glow.x, 0.05);
}

static void each_reflects_as_fresnel_says_and_blurs_with_roughness(void **state)
{
    test_stage *stage = *state;
    const drift_mirror mirror = drift_mirror_defaults();
    const drift_vec3 in_floor = {-0.4f, -0.5f, 0.5f};
    const drift_vec3 beside = {0.55f, -0.8f, 0.5f};
    for (int traced = 0; traced < 2; ++traced) {
        hall scene = make_hall(stage);
        scene.mirror = traced ? NULL : &mirror;
        scene.floor = surface_of(all(0), 0, 0);
        scene.floor.surface.screen_reflections = traced;
        const drift_vec3 ray = drift_vec3_subtract(drift_vec3_from(stage->view.position), in_floor);
        const float fresnel =
            DIELECTRIC + (1 - DIELECTRIC) * powf(1 - drift_vec3_normalize(ray).y, 5);
        assert_near(seen_at(stage, visit(stage, &scene), in_floor).x / glow.x, fresnel, 0.008);
        scene.floor.surface.color = all(1);
        scene.floor.surface.metallic = 1;
        const drift_vec3 edge = {0.25f, -0.8f, 0.5f};
        const drift_image *sharp = visit(stage, &scene);
        scene.floor.surface.roughness = 0.4f;
        const drift_image *rough = visit(stage, &scene);
        assert_true(seen_at(stage, rough, edge).x < 0.8f * seen_at(stage, sharp, edge).x);
        assert_true(seen_at(stage, sharp, beside).x == 0);
        assert_true(traced || seen_at(stage, rough, beside).x > 0.1f);
    }
}

// A narrow view's cascades lie wholly ahead of it.
static void a_wall_mirror_shows_the_suns_shadows_behind_the_eye(void **state)
{
    test_stage *stage = *state;
    drift_mirror mirror = drift_mirror_defaults();
    mirror.normal = vec3(0, 0, 1);
    const drift_affine place = place_at(all(0));
    const drift_material white = stage_surface(stage, all(1), 0, 1);
    stage->settings.shadows = true;
    stage_look(stage, vec3(0, 0, 2), all(0));
    stage->view.fov = 35;
    for (int roofed = 0; roofed < 2; ++roofed) {
        stage_card(stage, stage_surface(stage, all(1), 1, 0), 0, 0, 2);
        stage_draw(stage, stage->box, white, vec3(0, 0, 10), vec3(4, 4, 0.2f));
        if (roofed) {
            stage_draw(stage, stage->box, white, vec3(0, 4, 8), vec3(20, 0.2f, 10));
        }
        stage_sun(stage, vec3(0, 1, -0.3f), 10);
        drift_render_mirror(stage->renderer, &mirror, &place);
        const drift_image *image = stage_radiance(stage);
        assert_near(pixel_at(image, STAGE_WIDTH / 2, STAGE_HEIGHT / 2).x, roofed ? 0 : 0.91, 0.05);
    }
}

static const drift_image *draw_lit_mirror(test_stage *stage)
{
    const drift_mirror mirror = drift_mirror_defaults();
    const drift_affine place = place_at(all(0));
    const drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 10);
    stage_draw(stage, stage->box, stage_surface(stage, all(0.8f), 0.8f, 0), vec3(0, -0.5f, 0),
               vec3(40, 1, 40));
    stage_draw(stage, stage->box, (drift_material){0}, vec3(0, 0.5f, 0), block_size);
    stage_lamp(stage, &lamp, vec3(-2, 2, 2));
    stage_sun(stage, vec3(0.5f, 1, 0.6f), 1);
    drift_render_mirror(stage->renderer, &mirror, &place);
    return stage_radiance(stage);
}

static void two_views_each_have_their_own_mirror_picture_and_shadows(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 eyes[2] = {{1, 2, 5}, {-4, 1, -1}};
    drift_view views[2];
    const drift_image *alone[2];
    stage->settings.shadows = true;
    stage->settings.shadow_distance = 20;
    for (int i = 0; i < 2; ++i) {
        stage_look(stage, eyes[i], all(0));
        stage->view.cut = true;
        alone[i] = draw_lit_mirror(stage);
        views[i] = stage->view;
        views[i].corner.x = 0.5f * (float)i;
        views[i].size.x = 0.5f;
    }
    stage->frame.views = views;
    stage->frame.view_count = 2;
    const drift_image *split = draw_lit_mirror(stage);
    const int half = STAGE_WIDTH / 2;
    int unlike_own = 0;
    int unlike_other = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        const int view = pixel % STAGE_WIDTH / half;
        const int same = pixel - view * half + half / 2;
        const float got = pixel_of(split, pixel).x;
        unlike_own += fabsf(got - pixel_of(alone[view], same).x) > 0.02f;
        unlike_other += fabsf(got - pixel_of(alone[1 - view], same).x) > 0.02f;
    }
    // The cascades of a narrower view are finer, which moves the edges of shadows.
    assert_in_range(unlike_own, 0, 50);
    assert_true(unlike_other > 1000);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_mirror_shows_what_is_off_the_screen_where_the_screen_has_the_probes),
    STAGE_TEST(a_mirror_at_any_angle_shows_a_block_with_no_gap_and_sinks_a_raised_one),
    STAGE_TEST(the_screen_does_the_same_by_material_or_by_box),
    STAGE_TEST(a_wall_mirror_shows_the_suns_shadows_behind_the_eye),
    STAGE_TEST(two_views_each_have_their_own_mirror_picture_and_shadows),
    STAGE_TEST(each_reflects_as_fresnel_says_and_blurs_with_roughness),
};
const test_subject reflection_tests = {tests, DRIFT_COUNT(tests)};
