// Fog, against its density summed along each ray. What is seen is red, and the fog is green.
#include "subjects.h"

#define DISTANCE 30.0f

static drift_fog green_fog(drift_fog_type type)
{
    drift_fog fog = drift_fog_defaults();
    fog.type = type;
    fog.color = all(0);
    fog.glow = vec3(0, 1, 0);
    fog.falloff = 0.15f;
    fog.base = -3;
    fog.density = 0.04f;
    fog.start = 4;
    fog.end = 50;
    return fog;
}

static float density_along(const drift_fog *fog, test_ray ray, float from, float to)
{
    const int steps = 200;
    const float step = (to - from) / (float)steps;
    double sum = 0;
    for (int i = 0; i < steps; ++i) {
        const float height = ray_at(ray, from + step * ((float)i + 0.5f)).y;
        sum += fog->density * step * exp((fog->base - height) * fog->falloff);
    }
    return (float)sum;
}

static float let_through(const drift_fog *fog, test_ray ray, float distance)
{
    return fog->type == DRIFT_FOG_LINEAR
               ? drift_clamp((fog->end - distance) / (fog->end - fog->start), 0, 1)
               : expf(-density_along(fog, ray, fog->start, distance));
}

static void assert_veiled(const test_stage *stage, const drift_image *image, const drift_fog *fog)
{
    for (int pixel = 0; pixel < STAGE_PIXELS; pixel += 211) {
        const test_ray ray = ray_through(&stage->view, pixel);
        const float share = let_through(fog, ray, ray_to_plane(ray, vec3(0, 0, 1)));
        assert_vec3_near(pixel_of(image, pixel), vec3(share, 1 - share, 0), 0.005);
    }
}

static void it_is_the_same_on_what_is_solid_unlit_and_blended(void **state)
{
    test_stage *stage = *state;
    drift_material_desc descs[] = {glow_of(vec3(1, 0, 0)), surface_of(vec3(1, 0, 0), 0, 1),
                                   glow_of(vec3(1, 0, 0))};
    descs[1].surface.unlit = true;
    descs[2].surface.alpha_mode = DRIFT_ALPHA_BLEND;
    descs[2].surface.alpha = 0.5f;
    for (uint32_t i = 0; i < 4; ++i) {
        const drift_fog fog = green_fog(i % 2 ? DRIFT_FOG_LINEAR : DRIFT_FOG_HEIGHT);
        stage_look(stage, vec3(0, 2, DISTANCE), all(0));
        stage->view.fov = i == 3 ? 0 : 60;
        stage_card(stage, stage_material(stage, &descs[i % 2]), 0, 0, 200);
        stage_draw(stage, stage->card, stage_material(stage, &descs[2]), vec3(-50, 0, 0.01f),
                   all(100));
        drift_render_fog(stage->renderer, &fog);
        assert_veiled(stage, stage_radiance(stage), &fog);
    }
    stage_card(stage, stage_material(stage, &descs[0]), 0, 0, 200);
    assert_vec3_near(seen(stage, stage_radiance(stage), 0, 0), vec3(1, 0, 0), HALF_PRECISION);
}

static void the_sky_shows_through_overhead_and_not_at_the_horizon(void **state)
{
    test_stage *stage = *state;
    const drift_fog fog = green_fog(DRIFT_FOG_HEIGHT);
    stage_look(stage, all(0), vec3(0, 0.4f, -1));
    stage_surround(stage, vec3(1, 0, 0));
    drift_render_fog(stage->renderer, &fog);
    const drift_image *image = stage_radiance(stage);
    for (int pixel = 0; pixel < STAGE_PIXELS; pixel += 211) {
        const test_ray ray = ray_through(&stage->view, pixel);
        const float share =
            ray.direction.y > 0 ? let_through(&fog, ray, fog.start + 60 / ray.direction.y) : 0;
        assert_vec3_near(pixel_of(image, pixel), vec3(share, 1 - share, 0), 0.005);
    }
}

// A wall seen in an upright mirror is as veiled as one that is really that far away.
static void in_a_mirror_it_is_counted_once_over_the_whole_way(void **state)
{
    test_stage *stage = *state;
    drift_mirror mirror = drift_mirror_defaults();
    mirror.normal = vec3(0, 0, 1);
    const drift_affine place = place_at(vec3(0, 0, 20));
    for (int i = 0; i < 2; ++i) {
        const drift_fog fog = green_fog(i ? DRIFT_FOG_LINEAR : DRIFT_FOG_HEIGHT);
        stage_look(stage, vec3(0, 2, DISTANCE), all(0));
        stage_draw(stage, stage->card, stage_surface(stage, all(1), 1, 0), vec3(0, 0, 20),
                   all(200));
        stage_draw(stage, stage->card, stage_glow(stage, vec3(1, 0, 0)), vec3(0, 0, 40),
                   vec3(200, 200, -1));
        drift_render_mirror(stage->renderer, &mirror, &place);
        drift_render_fog(stage->renderer, &fog);
        assert_veiled(stage, stage_radiance(stage), &fog);
    }
}

static void the_water_takes_over_as_the_eye_goes_under(void **state)
{
    test_stage *stage = *state;
    drift_fog fog = green_fog(DRIFT_FOG_NONE);
    fog.has_water_level = true;
    fog.water_level = 5;
    fog.water_color = vec3(0, 0, 0.5f);
    stage_surround(stage, vec3(0, 0, 2));
    const float clear = expf(-10 * fog.water_density);
    for (int step = 0; step < 3; ++step) {
        const float under = 0.5f * (float)step;
        stage->view.position.y = fog.water_level - under * fog.water_transition;
        stage_card(stage, stage_glow(stage, vec3(1, 0, 0)), 0, 0, 200);
        drift_render_fog(stage->renderer, &fog);
        assert_vec3_near(seen(stage, stage_radiance(stage), 0, 5),
                         drift_vec3_lerp(vec3(1, 0, 0), vec3(clear, 0, 1 - clear), under), 0.005);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(in_a_mirror_it_is_counted_once_over_the_whole_way),
    STAGE_TEST(it_is_the_same_on_what_is_solid_unlit_and_blended),
    STAGE_TEST(the_sky_shows_through_overhead_and_not_at_the_horizon),
    STAGE_TEST(the_water_takes_over_as_the_eye_goes_under),
};
const test_subject fog_tests = {tests, DRIFT_COUNT(tests)};
