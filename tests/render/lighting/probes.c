// Reflection probes, against rays cast at a room of glowing walls.
#include "subjects.h"

static const drift_vec3 room_size = {8, 5, 6};
static const drift_vec3 glows[6] = {{9, 0, 0}, {0, 9, 0}, {0, 0, 9},
                                    {9, 9, 0}, {0, 9, 9}, {9, 0, 9}};

typedef struct gallery {
    drift_material walls[6];
    drift_dvec3 center;
    drift_reflection_probe probe;
    drift_texture panorama;
    drift_draw exhibit; // placed from the centre
} gallery;

static gallery make_gallery(test_stage *stage, uint32_t version)
{
    gallery made = {.probe = drift_reflection_probe_defaults()};
    for (int i = 0; i < 6; ++i) {
        made.walls[i] = stage_glow(stage, glows[i]);
    }
    made.probe.size = room_size;
    made.probe.offset = vec3(-1, 0.5f, -2);
    made.probe.version = version;
    made.exhibit = draw_of(stage->ball, stage_surface(stage, all(1), 1, 0), vec3(1, 0, 1), all(1));
    stage_frame(stage); // with no probe, so that this one follows on from none
    stage->settings.probe_size = 64;
    stage->view.position = (drift_dvec3){1, 0, 2.5};
    stage->view.height = 1;
    return made;
}

// The exhibit is left out of the bake, when that is done at once.
static const drift_image *visit(test_stage *stage, const gallery *scene, bool with_exhibit)
{
    const drift_affine place = drift_affine_at(scene->center);
    stage_room(stage, scene->walls, scene->center, room_size);
    drift_render_reflection_probe(stage->renderer, &scene->probe, &place, scene->panorama);
    drift_draw exhibit = scene->exhibit;
    exhibit.transform.origin =
        drift_dvec3_offset(scene->center, drift_vec3_from(exhibit.transform.origin));
    if (with_exhibit) {
        drift_render_draw(stage->renderer, &exhibit);
    }
    const drift_dvec3 eye = stage->view.position;
    stage->view.position = drift_dvec3_offset(scene->center, drift_vec3_from(eye));
    const drift_image *image = stage_radiance(stage);
    stage->view.position = eye;
    return image;
}

static const drift_image *bake_and_visit(test_stage *stage, const gallery *scene)
{
    visit(stage, scene, false);
    return visit(stage, scene, true);
}

// The wall that a ray from inside meets, or -1 near an edge.
static int wall_met(test_ray ray)
{
    const float starts[] = {ray.origin.x, ray.origin.y, ray.origin.z};
    const float ways[] = {ray.direction.x, ray.direction.y, ray.direction.z};
    const float halves[] = {room_size.x / 2, room_size.y / 2, room_size.z / 2};
    float distances[3];
    int nearest = 0;
    for (int axis = 0; axis < 3; ++axis) {
        distances[axis] = (copysignf(halves[axis], ways[axis]) - starts[axis]) / ways[axis];
        nearest = distances[axis] < distances[nearest] ? axis : nearest;
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (axis != nearest &&
            fabsf(starts[axis] + ways[axis] * distances[nearest]) > halves[axis] - 0.7f) {
            return -1;
        }
    }
    return 2 * nearest + (ways[nearest] > 0);
}

// The walls differ by 9 nits or more, and a curve blurs what it reflects a little.
static int pixels_unlike(const test_stage *stage, const drift_image *image)
{
    const drift_vec3 center = {1, 0, 1};
    int wrong = 0;
    uint32_t walls_seen = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        const test_ray ray = ray_through(&stage->view, pixel);
        if (isinf(ray_to_ball(ray, center, 0.49f))) {
            continue;
        }
        const drift_vec3 point = ray_at(ray, ray_to_ball(ray, center, 0.5f));
        const drift_vec3 normal = drift_vec3_normalize(drift_vec3_subtract(point, center));
        const int wall = wall_met(
            (test_ray){point, drift_vec3_add_scaled(ray.direction, normal,
                                                    -2 * drift_vec3_dot(ray.direction, normal))});
        if (wall >= 0) {
            walls_seen |= 1u << wall;
            wrong +=
                drift_vec3_length(drift_vec3_subtract(pixel_of(image, pixel), glows[wall])) > 2.5f;
        }
    }
    assert_int_equal(walls_seen, 63);
    return wrong;
}

static void a_ball_shows_each_wall_where_rays_say_far_from_the_origin(void **state)
{
    test_stage *stage = *state;
    gallery scene = make_gallery(stage, 0);
    scene.center = (drift_dvec3){4e5, -3e4, 2e5};
    assert_int_equal(pixels_unlike(stage, bake_and_visit(stage, &scene)), 0);
    assert_int_equal(drift_render_get_stats(stage->renderer).probe_faces_drawn, 0);
    scene.probe.parallax = false;
    assert_true(pixels_unlike(stage, visit(stage, &scene, true)) > 1000);

    scene.probe.parallax = true;
    stage->settings.reflections = false;
    assert_near(pixel_at(visit(stage, &scene, true), STAGE_WIDTH / 2, STAGE_HEIGHT / 2).x, 0, 0.01);
}

static void it_is_unread_until_its_last_face_and_baked_again_on_request(void **state)
{
    test_stage *stage = *state;
    gallery scene = make_gallery(stage, 1);
    scene.probe.faces_per_frame = 2;
    scene.probe.offset = vec3(1, 0, 1); // inside the ball, which it cannot see from there
    for (int frame = 0; frame < 2; ++frame) {
        assert_near(pixel_at(visit(stage, &scene, true), STAGE_WIDTH / 2, STAGE_HEIGHT / 2).x, 0,
                    0);
        assert_int_equal(drift_render_get_stats(stage->renderer).probe_faces_drawn, 2);
    }
    assert_int_equal(pixels_unlike(stage, visit(stage, &scene, true)), 0);

    scene.walls[5] = scene.walls[1];
    assert_int_equal(pixels_unlike(stage, visit(stage, &scene, true)), 0);
    // The old picture stays until the new one is whole.
    scene.probe.version += 1;
    for (int frame = 0; frame < 3; ++frame) {
        assert_vec3_near(pixel_at(visit(stage, &scene, true), STAGE_WIDTH / 2, STAGE_HEIGHT / 2),
                         glows[frame < 2 ? 5 : 1], 0.1);
    }
}

static void in_an_evenly_glowing_room_white_things_vanish_with_no_seam(void **state)
{
    test_stage *stage = *state;
    gallery scene = make_gallery(stage, 3);
    for (int i = 0; i < 6; ++i) {
        scene.walls[i] = stage_glow(stage, all(50));
    }
    const drift_image *empty = visit(stage, &scene, false);
    for (int i = 0; i < 4; ++i) {
        scene.exhibit.material = stage_surface(stage, all(1), i < 3, i < 3 ? 0.5f * (float)i : 1);
        assert_near(largest_difference(visit(stage, &scene, true), empty) / 50, 0, 0.02);
    }
    scene.probe.ambient = false;
    assert_true(largest_difference(visit(stage, &scene, true), empty) > 40);
}

static void a_pixel_that_is_not_a_number_spreads_nowhere(void **state)
{
    test_stage *stage = *state;
    gallery scene = make_gallery(stage, 4);
    scene.exhibit.material = stage_surface(stage, all(1), 0, 1);
    const drift_image *clean = bake_and_visit(stage, &scene);

    // A tint without end, times a colour of none.
    drift_draw speck = draw_of(stage->card, scene.walls[0], vec3(-1, 0.5f, -2.9f), all(0.06f));
    speck.tint = (drift_vec4){INFINITY, NAN, INFINITY, 1};
    drift_render_draw(stage->renderer, &speck);
    scene.probe.version += 1;
    const drift_image *image = bake_and_visit(stage, &scene);
    assert_true(drift_vec3_finite(sum_of(image)));
    assert_near(largest_difference(image, clean), 0, 0.05);
}

static void a_panorama_stands_in_for_the_bake_and_fades_outside_the_box(void **state)
{
    test_stage *stage = *state;
    drift_vec4 texels[2] = {{3, 2, 1, 1}, {3, 2, 1, 1}};
    const drift_image image = {
        .width = 2, .height = 1, .format = DRIFT_IMAGE_RGBA32F, .pixels = texels};
    const drift_texture panorama =
        drift_texture_create(stage->renderer, &image, DRIFT_IMAGE_DATA, NULL);
    drift_reflection_probe probe = drift_reflection_probe_defaults();
    probe.size = all(2);
    probe.blend = 2;
    const drift_affine place = drift_affine_make((drift_dvec3){0}, drift_quat_identity(), all(2));
    drift_render_reflection_probe(stage->renderer, &probe, &place, panorama);
    stage_card(stage, stage_surface(stage, all(1), 1, 0.3f), 0, 0, 20);
    stage_surround(stage, all(1));
    const drift_image *shot = stage_radiance(stage);
    assert_vec3_near(seen(stage, shot, 1.8f, 0), vec3(3, 2, 1), 0.03);
    assert_vec3_near(seen(stage, shot, 3, 0), vec3(2, 1.5f, 1), 0.03);
    assert_vec3_near(seen(stage, shot, 4.2f, 0), all(1), 0.03);
    assert_int_equal(drift_render_get_stats(stage->renderer).probe_faces_drawn, 0);
}

// Light of 2 + y + zz nits gives 2 + 2 y / 3 + 1 / 3 + (zz - 1 / 3) / 4 on white.
static void a_draw_may_bring_its_own_light_from_all_round(void **state)
{
    test_stage *stage = *state;
    drift_harmonics light = {0};
    light.coefficients[0] = all((2 + 1.0f / 3) * 2 * sqrtf(DRIFT_PIF));
    light.coefficients[1] = all(sqrtf(4 * DRIFT_PIF / 3));
    light.coefficients[6] = all(sqrtf(16 * DRIFT_PIF / 5) / 3);
    drift_draw ball = draw_of(stage->ball, red_paint(stage), all(0), all(8));
    ball.ambient = drift_ambient_create(stage->renderer, &light, NULL);
    drift_render_draw(stage->renderer, &ball);
    stage_card(stage, ball.material, 6, 0, 2);
    const drift_image *image = stage_radiance(stage);
    for (int i = -1; i <= 1; ++i) {
        const float y = 0.5f * (float)i;
        assert_near(lux_shown_by(seen(stage, image, 0, 4 * y)) / DRIFT_PIF,
                    2 + 2 * y / 3 + 1.0 / 3 + (1 - y * y - 1.0 / 3) / 4, 0.03);
    }
    assert_near(seen(stage, image, 6, 0).x, 0, 0);
    drift_ambient_destroy(stage->renderer, ball.ambient);
    drift_render_draw(stage->renderer, &ball);
    assert_near(sum_of(stage_radiance(stage)).x, 0, 0);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_ball_shows_each_wall_where_rays_say_far_from_the_origin),
    STAGE_TEST(it_is_unread_until_its_last_face_and_baked_again_on_request),
    STAGE_TEST(in_an_evenly_glowing_room_white_things_vanish_with_no_seam),
    STAGE_TEST(a_pixel_that_is_not_a_number_spreads_nowhere),
    STAGE_TEST(a_panorama_stands_in_for_the_bake_and_fades_outside_the_box),
    STAGE_TEST(a_draw_may_bring_its_own_light_from_all_round),
};
const test_subject probe_tests = {tests, DRIFT_COUNT(tests)};
