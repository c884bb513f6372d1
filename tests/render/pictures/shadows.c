// The sun's shadows, against rays cast at the same boxes and balls.
#include "subjects.h"

#define GROUND_SIDE 400.0f

enum {
    MOST_THINGS = 8,
    CASCADES = 4,
};

// One in each cascade, at the default reach.
static const float distances[CASCADES] = {2.5f, 7, 18, 60};
static const drift_dvec3 far_away = {1e6, -2e5, -1e6};

typedef struct thing {
    drift_vec3 center, size;
    bool round;
} thing;

// The stage's view and the things are placed from `origin`.
typedef struct yard {
    drift_dvec3 origin;
    drift_vec3 toward_sun;
    bool no_ground;
    uint32_t flags, count;
    thing things[MOST_THINGS];
} yard;

typedef struct shots {
    const drift_image *shadowed, *open;
} shots;

static drift_vec3 sun_at(float degrees_up, float degrees_round)
{
    const float up = drift_radians(degrees_up);
    const float round = drift_radians(degrees_round);
    return vec3(cosf(up) * sinf(round), sinf(up), cosf(up) * cosf(round));
}

static const drift_image *draw_yard(test_stage *stage, const yard *scene, bool shadows)
{
    const drift_material matte = stage_surface(stage, all(1), 0, 1);
    const thing ground = {{0, -0.5f, 0}, {GROUND_SIDE, 1, GROUND_SIDE}, false};
    for (uint32_t i = 0; i < scene->count + !scene->no_ground; ++i) {
        const thing *each = i < scene->count ? &scene->things[i] : &ground;
        drift_draw draw =
            draw_of(each->round ? stage->ball : stage->box, matte, all(0), each->size);
        draw.transform.origin = drift_dvec3_offset(scene->origin, each->center);
        draw.flags = scene->flags;
        drift_render_draw(stage->renderer, &draw);
    }
    stage_sun(stage, scene->toward_sun, DRIFT_PIF);
    const drift_dvec3 eye = stage->view.position;
    stage->view.position = drift_dvec3_offset(scene->origin, drift_vec3_from(eye));
    stage->settings.shadows = shadows;
    const drift_image *image = stage_radiance(stage);
    stage->view.position = eye;
    return image;
}

static shots shoot(test_stage *stage, const yard *scene)
{
    const drift_image *shadowed = draw_yard(stage, scene, true);
    return (shots){shadowed, draw_yard(stage, scene, false)};
}

static float sunlight_at(const test_stage *stage, shots pair, drift_vec3 point)
{
    return seen_at(stage, pair.shadowed, point).x / seen_at(stage, pair.open, point).x;
}

// With every thing grown by `margin` all round.
static bool meets_a_thing(const yard *scene, test_ray ray, float margin)
{
    bool met = false;
    for (uint32_t i = 0; i < scene->count; ++i) {
        const thing *each = &scene->things[i];
        const drift_vec3 size = drift_vec3_max(drift_vec3_add(each->size, all(2 * margin)), all(0));
        met |= !isinf(each->round ? ray_to_ball(ray, each->center, size.x / 2)
                                  : ray_to_box(ray, each->center, size));
    }
    return met;
}

typedef struct tally {
    int wrong, shaded;
} tally;

// Over the ground, but for the soft edges of shadows, which are about 1% of their distance wide.
static tally compare_with_rays(const test_stage *stage, const yard *scene, shots pair)
{
    tally result = {0};
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        const test_ray sight = ray_through(&stage->view, pixel);
        const float distance = ray_to_plane(sight, vec3(0, 1, 0));
        if (distance > 0.85f * stage->settings.shadow_distance ||
            meets_a_thing(scene, sight, 0.01f)) {
            continue;
        }
        const float margin = 0.015f * distance;
        const test_ray to_sun = {ray_at(sight, distance), scene->toward_sun};
        const float light = pixel_of(pair.shadowed, pixel).x / pixel_of(pair.open, pixel).x;
        if (meets_a_thing(scene, to_sun, -margin)) {
            result.shaded += 1;
            result.wrong += !(light < 0.02f);
        } else if (!meets_a_thing(scene, to_sun, margin)) {
            result.wrong += !(light > 0.98f);
        }
    }
    return result;
}

// A box and a ball in each cascade, which look alike from the origin.
static yard avenue(drift_vec3 toward_sun)
{
    yard scene = {.toward_sun = toward_sun};
    for (int i = 0; i < CASCADES; ++i) {
        const float side = distances[i] / 5;
        const float aside = side * (3.2f - 0.8f * (float)i);
        scene.things[scene.count++] = (thing){{-aside, side / 2, -distances[i]}, all(side), false};
        scene.things[scene.count++] = (thing){{aside, side, -distances[i]}, all(side), true};
    }
    return scene;
}

static void assert_shadows_as_rays_say(test_stage *stage, const yard *scene)
{
    shots pair = shoot(stage, scene);
    const tally result = compare_with_rays(stage, scene, pair);
    const int allowed = stage->coarse_corners ? 2 : 0;
    assert_in_range(result.wrong, 0, allowed);
    assert_in_range(result.shaded, 100, STAGE_PIXELS);
    pair.shadowed = pair.open;
    assert_int_equal(compare_with_rays(stage, scene, pair).wrong, result.shaded);
}

static void shadows_fall_where_rays_say(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 suns[] = {sun_at(50, 70), sun_at(15, 200), sun_at(30, -100), {0, 1, 0}};
    stage_look(stage, vec3(0, 2, 1), vec3(0, 0, -5));
    for (uint32_t i = 0; i < DRIFT_COUNT(suns); ++i) {
        const yard scene = avenue(suns[i]);
        assert_shadows_as_rays_say(stage, &scene);
    }
    const yard scene = avenue(suns[0]);
    stage_look(stage, vec3(6, 12, 4), vec3(0, 0, -7));
    stage->view.fov = 0;
    assert_shadows_as_rays_say(stage, &scene);
}

static void shadows_hold_a_thousand_kilometres_from_the_origin(void **state)
{
    test_stage *stage = *state;
    yard scene = avenue(sun_at(35, 120));
    stage_look(stage, vec3(0, 2, 1), vec3(0, 0, -5));
    const drift_image *at_home = draw_yard(stage, &scene, false);
    scene.origin = far_away;
    assert_shadows_as_rays_say(stage, &scene);
    assert_near(sum_of(draw_yard(stage, &scene, false)).x, sum_of(at_home).x, 2);
}

static void shadows_are_cast_from_outside_the_view(void **state)
{
    test_stage *stage = *state;
    const float heights[] = {8, 90, 3000};
    stage_look(stage, vec3(0, 2, 1), vec3(0, 0, -3));
    for (uint32_t i = 0; i < DRIFT_COUNT(heights); ++i) {
        yard scene = {.toward_sun = sun_at(40, 20), .count = 1};
        const drift_vec3 center =
            drift_vec3_add_scaled(vec3(0, 0, -3), scene.toward_sun, heights[i]);
        scene.things[0] = (thing){center, all(2), true};
        assert_shadows_as_rays_say(stage, &scene);
        assert_int_equal(drift_render_get_stats(stage->renderer).visible, 1);
    }
}

static void a_draw_may_cast_no_shadow(void **state)
{
    test_stage *stage = *state;
    yard scene = avenue(sun_at(50, 70));
    stage->settings.shadow_size = 256;
    stage_look(stage, vec3(0, 2, 1), vec3(0, 0, -5));
    shots pair = shoot(stage, &scene);
    assert_true(largest_difference(pair.shadowed, pair.open) > 0.5f);
    scene.flags = DRIFT_DRAW_NO_SHADOW;
    pair = shoot(stage, &scene);
    assert_near(largest_difference(pair.shadowed, pair.open), 0, 0.001);
}

static void open_ground_has_no_shadow_stripes_in_any_cascade(void **state)
{
    test_stage *stage = *state;
    const float elevations[] = {2, 6, 20, 45, 80, 90};
    stage->settings.shadow_size = 512;
    stage_look(stage, vec3(0, 1.5f, 0), vec3(0, 0, -5));
    for (uint32_t i = 0; i < DRIFT_COUNT(elevations); ++i) {
        yard scene = {.toward_sun = sun_at(elevations[i], 67 * (float)i)};
        const shots pair = shoot(stage, &scene);
        assert_near(largest_difference(pair.shadowed, pair.open), 0, 0.01 * scene.toward_sun.y);

        // Each cascade was at work: under a roof all four are dark.
        scene.things[scene.count++] = (thing){{0, 10, 0}, {4000, 1, 4000}, false};
        const drift_image *roofed = draw_yard(stage, &scene, true);
        for (int cascade = 0; cascade < CASCADES; ++cascade) {
            const drift_vec3 point = {0, 0, -distances[cascade]};
            assert_near(sunlight_at(stage, (shots){roofed, pair.open}, point), 0, 0.01);
        }
    }
}

static void a_ball_has_no_shadow_stripes_in_any_cascade(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 suns[] = {sun_at(5, 80), sun_at(40, -30), sun_at(85, 0)};
    stage->settings.shadow_size = 512;
    stage_look(stage, all(0), vec3(0, 0, -1));
    for (int cascade = 0; cascade < CASCADES; ++cascade) {
        for (uint32_t i = 0; i < DRIFT_COUNT(suns); ++i) {
            const float radius = distances[cascade] / 3;
            const thing ball = {{0, 0, -distances[cascade] - radius / 2}, all(2 * radius), true};
            yard scene = {.toward_sun = suns[i], .no_ground = true, .count = 1, .things = {ball}};
            const shots pair = shoot(stage, &scene);
            assert_near(largest_difference(pair.shadowed, pair.open), 0, 0.02);

            scene.things[scene.count++] = (thing){
                drift_vec3_add_scaled(ball.center, suns[i], 10 * radius), all(3 * radius), true};
            assert_near(sum_of(draw_yard(stage, &scene, true)).x, 0, 1);
        }
    }
}

// The width of sunlit ground within 30 cm behind a wall a centimetre thick.
static float light_under_wall(test_stage *stage, float degrees_up, float gap)
{
    const float step = 0.002f;
    const yard scene = {.toward_sun = sun_at(degrees_up, 180),
                        .count = 1,
                        .things = {{{0, 1 + gap, -0.005f}, {4, 2, 0.01f}, false}}};
    stage_look(stage, vec3(0, 0.3f, 0.35f), vec3(0, 0, 0.1f));
    const shots pair = shoot(stage, &scene);
    float width = 0;
    for (int i = 2; i < 140; ++i) {
        width += step * sunlight_at(stage, pair, vec3(0, 0, step * (float)i));
    }
    return width;
}

static void a_shadow_starts_at_the_foot_of_its_caster(void **state)
{
    test_stage *stage = *state;
    const float elevations[] = {20, 45, 70};
    for (uint32_t i = 0; i < DRIFT_COUNT(elevations); ++i) {
        const float beam = 0.08f / tanf(drift_radians(elevations[i]));
        assert_near(light_under_wall(stage, elevations[i], 0), 0,
                    stage->coarse_corners ? 0.015 : 0.003);
        assert_near(light_under_wall(stage, elevations[i], 0.08f), beam, 0.2f * beam + 0.01f);
    }
}

// Averaged over places, so that the rounding to texels cancels.
static void a_soft_shadow_is_centred_on_the_true_one(void **state)
{
    test_stage *stage = *state;
    const int places = 8;
    const float texel = 0.2f; // about
    stage->settings.shadow_size = 128;
    stage->settings.shadow_distance = 40;
    stage_look(stage, vec3(0, 5, 0), all(0));
    stage->view.fov = 0;
    drift_vec3 mean_miss = {0};
    for (int i = 0; i < places; ++i) {
        const drift_vec3 foot = {0.137f * (float)i, 0, -0.083f * (float)i};
        const thing ball = {{foot.x, 10, foot.z}, all(3), true};
        const shots pair =
            shoot(stage, &(yard){.toward_sun = {0, 1, 0}, .count = 1, .things = {ball}});
        const float all_shade = sum_of(pair.open).x - sum_of(pair.shadowed).x;
        assert_near(all_shade / powf(1.5f * PIXELS_A_METRE, 2), DRIFT_PI, 0.2);
        for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
            const float shade = pixel_of(pair.open, pixel).x - pixel_of(pair.shadowed, pixel).x;
            const drift_vec3 point = ray_at(ray_through(&stage->view, pixel), 5);
            mean_miss = drift_vec3_add_scaled(mean_miss, drift_vec3_subtract(point, foot),
                                              shade / all_shade / (float)places);
        }
    }
    assert_vec3_near(mean_miss, all(0), 0.1f * texel);
}

// The most that the light changes, over a patch of ground, between two shots from two views.
static float change_on_ground(test_stage *stage, const yard *before, const yard *after,
                              drift_vec3 moved, float turned)
{
    enum {
        SIDE = 40
    };
    const drift_vec3 eye = {0, 2, 1};
    float light[2][SIDE * SIDE];
    for (int shot = 0; shot < 2; ++shot) {
        stage_look(stage, shot ? drift_vec3_add(eye, moved) : eye, vec3(shot ? turned : 0, 0, 0));
        const shots pair = shoot(stage, shot ? after : before);
        for (int row = 0; row < SIDE; ++row) {
            for (int column = 0; column < SIDE; ++column) {
                const drift_vec3 point = {(float)column / (float)SIDE - 0.5f, 0,
                                          (float)row / (float)SIDE - 0.5f};
                light[shot][row * SIDE + column] = sunlight_at(stage, pair, point);
            }
        }
    }
    float most = 0;
    for (int i = 0; i < SIDE * SIDE; ++i) {
        most = fmaxf(most, fabsf(light[1][i] - light[0][i]));
    }
    return most;
}

static void shadows_do_not_crawl_as_the_view_moves_and_turns(void **state)
{
    test_stage *stage = *state;
    if (stage->coarse_corners) {
        print_message("skipped: this driver's own rounding moves a shadow as much as crawling\n");
        skip();
    }
    const float texel = 0.08f; // about, at this size: several pixels
    stage->settings.shadow_size = 128;
    yard scene = {.toward_sun = sun_at(60, 35), .count = 1};
    scene.things[0] = (thing){drift_vec3_scale(scene.toward_sun, 6), all(0.6f), true};
    for (int step = 1; step <= 6; ++step) {
        const drift_vec3 moved = drift_vec3_scale(vec3(1, 0.3f, -0.6f), texel * (float)step / 4);
        scene.origin = step % 2 ? (drift_dvec3){0} : far_away;
        assert_near(change_on_ground(stage, &scene, &scene, moved, 0), 0, 0.02);
        assert_near(change_on_ground(stage, &scene, &scene, all(0), 0.015f * (float)(step * step)),
                    0, 0.02);
    }
    // A map that slid with the view would change as much as when the caster slides across it.
    yard slid = scene;
    slid.things[0].center.x += texel / 2;
    assert_true(change_on_ground(stage, &scene, &slid, all(0), 0) > 0.1f);
}

static void shadows_fade_out_at_their_distance(void **state)
{
    test_stage *stage = *state;
    const yard scene = {
        .toward_sun = {0, 1, 0}, .count = 1, .things = {{{0, 30, 0}, {200, 1, 200}, false}}};
    stage->settings.shadow_size = 256;
    stage->settings.shadow_distance = 20;
    stage_look(stage, vec3(0, 8, 0), vec3(0, 8, -1));
    const shots pair = shoot(stage, &scene);
    assert_near(sunlight_at(stage, pair, vec3(0, 0, -17)), 0, 0.001);
    assert_near(sunlight_at(stage, pair, vec3(0, 0, -19)), 0.5, 0.1);
    assert_near(sunlight_at(stage, pair, vec3(0, 0, -21)), 1, 0.001);
}

// Under a sun straight overhead, three flat roofs have areas of 1:2:4 and heights of 1, 2 and 4.
static void the_shadow_maps_are_read_back_with_each_casters_area_and_height(void **state)
{
    test_stage *stage = *state;
    stage->settings.shadow_size = 256;
    stage->settings.shadow_distance = 20;
    stage->frame.width = stage->frame.height = 512;
    for (int shadows = 0; shadows < 2; ++shadows) {
        for (int i = 0; i < 3; ++i) {
            const float size = (float)(1 << i);
            stage_draw(stage, stage->box, (drift_material){0},
                       vec3((float)i * 3 - 3, size - 0.5f, -7), vec3(2, 1, 2 * size));
        }
        stage_sun(stage, vec3(0, 1, 0), 1);
        stage->settings.shadows = shadows;
        const drift_image *image = stage_shadows(stage);
        float greys[3] = {0};
        float areas[3] = {0};
        for (int pixel = 0; pixel < 256 * 256; ++pixel) {
            // The last cascade, which reaches them all.
            const drift_vec4 grey =
                ((const drift_vec4 *)image->pixels)[(256 + pixel / 256) * 512 + 256 + pixel % 256];
            assert_true(grey.x == grey.y && grey.x == grey.z);
            for (int i = 0; grey.x > 0; ++i) {
                assert_true(shadows && i < 3);
                if (areas[i] == 0 || fabsf(greys[i] - grey.x) < 1e-4f) {
                    greys[i] = grey.x;
                    areas[i] += 1;
                    break;
                }
            }
        }
        // The longest roof is met first, whichever way up the map lies.
        if (shadows) {
            assert_near(areas[0] / areas[1], 2, 0.3);
            assert_near(areas[1] / areas[2], 2, 0.3);
            assert_near((greys[0] - greys[1]) / (greys[1] - greys[2]), 2, 0.001);
            assert_true(greys[0] > greys[1]);
        }
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(shadows_fall_where_rays_say),
    STAGE_TEST(shadows_hold_a_thousand_kilometres_from_the_origin),
    STAGE_TEST(shadows_are_cast_from_outside_the_view),
    STAGE_TEST(a_draw_may_cast_no_shadow),
    STAGE_TEST(open_ground_has_no_shadow_stripes_in_any_cascade),
    STAGE_TEST(a_ball_has_no_shadow_stripes_in_any_cascade),
    STAGE_TEST(a_shadow_starts_at_the_foot_of_its_caster),
    STAGE_TEST(a_soft_shadow_is_centred_on_the_true_one),
    STAGE_TEST(the_shadow_maps_are_read_back_with_each_casters_area_and_height),
    STAGE_TEST(shadows_do_not_crawl_as_the_view_moves_and_turns),
    STAGE_TEST(shadows_fade_out_at_their_distance),
};
const test_subject shadow_tests = {tests, DRIFT_COUNT(tests)};
