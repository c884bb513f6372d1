// Light from all round: the white furnace, and panoramas whose integrals are known.
#include "subjects.h"

#define BALL_RADIUS 4.0f

#define PANORAMA_WIDTH 256
#define PANORAMA_HEIGHT 128

static const drift_image *draw_ball(test_stage *stage, float color, float metallic, float roughness)
{
    stage_draw(stage, stage->ball, stage_surface(stage, all(color), metallic, roughness), all(0),
               all(2 * BALL_RADIUS));
    return stage_radiance(stage);
}

// With one bounce alone, the roughest metal would return a third of the light.
static void a_white_ball_vanishes_in_even_light(void **state)
{
    test_stage *stage = *state;
    const float nits = 300;
    stage_surround(stage, all(nits));
    const drift_image *empty = stage_radiance(stage);
    assert_vec3_near(pixel_of(empty, 0), all(nits), nits * HALF_PRECISION);
    for (int metallic = 0; metallic <= 2; ++metallic) {
        for (int roughness = 0; roughness <= 4; ++roughness) {
            const drift_image *image =
                draw_ball(stage, 1, (float)metallic / 2, (float)roughness / 4);
            for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
                assert_near(pixel_of(image, pixel).x, nits, 0.01 * nits);
            }
        }
    }
    assert_near(seen(stage, draw_ball(stage, 0.5f, 1, 0), 0, 0).x, nits / 2, 0.01 * nits);
}

static void smooth_black_glass_reflects_as_fresnel_says(void **state)
{
    test_stage *stage = *state;
    stage_surround(stage, all(1));
    const drift_image *image = draw_ball(stage, 0, 0, 0);
    for (int degrees = 0; degrees <= 75; degrees += 15) {
        const float angle = drift_radians((float)degrees);
        assert_near(seen(stage, image, BALL_RADIUS * sinf(angle), 0).x,
                    0.04f + 0.96f * powf(1 - cosf(angle), 5), 0.01);
    }
}

static drift_vec3 direction_of(int column, int row)
{
    const float longitude = (((float)column + 0.5f) / PANORAMA_WIDTH - 0.5f) * 2 * DRIFT_PIF;
    const float from_top = ((float)row + 0.5f) / PANORAMA_HEIGHT * DRIFT_PIF;
    return vec3(sinf(from_top) * sinf(longitude), cosf(from_top),
                -sinf(from_top) * cosf(longitude));
}

static void surround_with(test_stage *stage, drift_vec3 (*nits)(int column, int row))
{
    drift_image image;
    assert_true(drift_image_create(&image, NULL, PANORAMA_WIDTH, PANORAMA_HEIGHT,
                                   DRIFT_IMAGE_RGBA32F, NULL));
    drift_vec4 *texel = image.pixels;
    for (int row = 0; row < PANORAMA_HEIGHT; ++row) {
        for (int column = 0; column < PANORAMA_WIDTH; ++column) {
            *texel++ = drift_vec4_from(nits(column, row), 1);
        }
    }
    stage->frame.environment.type = DRIFT_ENVIRONMENT_PANORAMA;
    stage->frame.environment.panorama =
        drift_texture_create(stage->renderer, &image, DRIFT_IMAGE_DATA, NULL);
    drift_image_release(&image);
}

// Red, green and blue are 1 more than a direction's x, y and z.
static drift_vec3 compass(int column, int row)
{
    return drift_vec3_add(all(1), direction_of(column, row));
}

static void look_from(test_stage *stage, drift_vec3 side)
{
    stage_look(stage, drift_vec3_scale(drift_vec3_normalize(side), 10), all(0));
}

// False for a pixel that is off the ball or near its rim.
static bool ball_normal(const test_stage *stage, int pixel, drift_vec3 *normal)
{
    const test_ray ray = ray_through(&stage->view, pixel);
    *normal = drift_vec3_normalize(ray_at(ray, ray_to_ball(ray, all(0), BALL_RADIUS)));
    return !isinf(ray_to_ball(ray, all(0), 0.85f * BALL_RADIUS));
}

static void a_panorama_faces_the_right_way_behind_and_in_a_mirror(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 sides[] = {{0, 0, 1}, {0, 0, -1}, {1, 3, 0.2f}, {-2, -3, 1}};
    surround_with(stage, compass);
    for (uint32_t i = 0; i < DRIFT_COUNT(sides); ++i) {
        look_from(stage, sides[i]);
        const drift_image *image = draw_ball(stage, 1, 1, 0);
        for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
            const test_ray ray = ray_through(&stage->view, pixel);
            const drift_vec3 shown = drift_vec3_subtract(pixel_of(image, pixel), all(1));
            drift_vec3 normal;
            if (ball_normal(stage, pixel, &normal)) {
                const float along = drift_vec3_dot(ray.direction, normal);
                assert_vec3_near(shown, drift_vec3_add_scaled(ray.direction, normal, -2 * along),
                                 0.025);
            } else if (isinf(ray_to_ball(ray, all(0), BALL_RADIUS))) {
                assert_vec3_near(shown, ray.direction, 0.02);
            }
        }
    }
}

// A white ball less a black one is its diffuse light, but for the few percent that it reflects.
static void assert_diffuse_light(test_stage *stage, drift_vec3 (*wanted)(drift_vec3 normal),
                                 float tolerance)
{
    const drift_vec3 sides[] = {{1, 1, 2}, {-1, -2, -1}};
    for (uint32_t i = 0; i < DRIFT_COUNT(sides); ++i) {
        look_from(stage, sides[i]);
        const drift_image *white = draw_ball(stage, 1, 0, 1);
        const drift_image *black = draw_ball(stage, 0, 0, 1);
        for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
            drift_vec3 normal;
            if (ball_normal(stage, pixel, &normal)) {
                assert_vec3_near(
                    drift_vec3_subtract(pixel_of(white, pixel), pixel_of(black, pixel)),
                    drift_vec3_scale(wanted(normal), 0.98f), tolerance);
            }
        }
    }
}

// The cosine keeps two thirds of a linear gradient.
static drift_vec3 lit_by_half_a_compass(drift_vec3 normal)
{
    return drift_vec3_add_scaled(all(0.5f), normal, 0.5f * 2 / 3);
}

static void a_panorama_lights_by_the_cosine_times_its_colour(void **state)
{
    test_stage *stage = *state;
    surround_with(stage, compass);
    stage->frame.environment.color = all(0.5f);
    assert_diffuse_light(stage, lit_by_half_a_compass, 0.02f);
}

#define SUN_COLUMN 201
#define SUN_ROW 37

// One red texel, which gives pi lux.
static drift_vec3 small_sun(int column, int row)
{
    const drift_vec3 toward = direction_of(column, row);
    const float solid_angle = 2 * DRIFT_PIF / PANORAMA_WIDTH * DRIFT_PIF / PANORAMA_HEIGHT *
                              sqrtf(1 - toward.y * toward.y);
    return vec3(column == SUN_COLUMN && row == SUN_ROW ? DRIFT_PIF / solid_angle : 0, 0, 0);
}

static drift_vec3 lit_by_small_sun(drift_vec3 normal)
{
    return vec3(fmaxf(drift_vec3_dot(normal, direction_of(SUN_COLUMN, SUN_ROW)), 0), 0, 0);
}

static void a_sun_of_one_texel_lights_evenly_and_in_full(void **state)
{
    test_stage *stage = *state;
    surround_with(stage, small_sun);
    assert_diffuse_light(stage, lit_by_small_sun, 0.08f);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_white_ball_vanishes_in_even_light),
    STAGE_TEST(smooth_black_glass_reflects_as_fresnel_says),
    STAGE_TEST(a_panorama_faces_the_right_way_behind_and_in_a_mirror),
    STAGE_TEST(a_panorama_lights_by_the_cosine_times_its_colour),
    STAGE_TEST(a_sun_of_one_texel_lights_evenly_and_in_full),
};
const test_subject environment_tests = {tests, DRIFT_COUNT(tests)};
