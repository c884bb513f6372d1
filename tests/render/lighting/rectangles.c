// Rectangles of light, against Lambert's sum and numerical integration.
#include "subjects.h"

#include "support/highlight.h"

static drift_light panel_of(float width, float height, drift_vec3 direction)
{
    drift_light panel = lamp_of(DRIFT_LIGHT_RECTANGLE, 1);
    panel.size = (drift_vec2){width, height};
    panel.direction = direction;
    return panel;
}

static const drift_image *shine(test_stage *stage, drift_material wall, const drift_light *panel,
                                drift_vec3 position)
{
    stage_lamp(stage, panel, position);
    stage_card(stage, wall, 0, 0, 200);
    return stage_radiance(stage);
}

// For one whose direction is level, so that its top is +Y.
static test_rectangle seen_from(const drift_light *panel, drift_vec3 position, drift_vec3 point)
{
    const drift_vec3 across = drift_vec3_normalize(drift_vec3_cross(panel->up, panel->direction));
    return (test_rectangle){drift_vec3_subtract(position, point),
                            drift_vec3_scale(across, panel->size.x / 2),
                            vec3(0, panel->size.y / 2, 0)};
}

// By counting the rays to it that get past the doors, and come down on the wall.
static float lux_by_rays(const drift_light *panel, drift_vec3 position, drift_vec3 point)
{
    const int side = 100;
    const test_rectangle shape = seen_from(panel, position, point);
    const drift_vec3 forward = drift_vec3_normalize(panel->direction);
    const float door_reach = panel->barn_length * cosf(panel->barn_angle);
    const float door_spread = panel->barn_length * sinf(panel->barn_angle);
    double sum = 0;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const drift_vec3 ray = drift_vec3_add_scaled(
                drift_vec3_add_scaled(shape.centre, shape.half_width,
                                      (2 * (float)column + 1) / (float)side - 1),
                shape.half_height, (2 * (float)row + 1) / (float)side - 1);
            const float ahead = -drift_vec3_dot(ray, forward);
            const drift_vec3 at_doors = drift_vec3_subtract(
                drift_vec3_scale(ray, 1 - door_reach / fabsf(ahead)), shape.centre);
            const bool passes =
                fabsf(at_doors.y) < panel->size.y / 2 + door_spread &&
                fabsf(drift_vec3_dot(at_doors, drift_vec3_normalize(shape.half_width))) <
                    panel->size.x / 2 + door_spread;
            const float facing = panel->two_sided ? fabsf(ahead) : fmaxf(ahead, 0);
            sum += passes ? facing * fmaxf(ray.z, 0) / powf(drift_vec3_dot(ray, ray), 2) : 0;
        }
    }
    return (float)sum * panel->size.x * panel->size.y / (float)(side * side);
}

static int pixels_unlike(const test_stage *stage, const drift_image *image,
                         const drift_light *panel, drift_vec3 position)
{
    int wrong = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; pixel += 101) {
        const float lux = lux_by_rays(panel, position, wall_point(stage, pixel));
        wrong += !(fabsf(lux_shown_by(pixel_of(image, pixel)) - lux) < 0.03f * lux + 0.003f);
    }
    return wrong;
}

static void diffuse_light_is_exact_even_where_the_horizon_cuts_it(void **state)
{
    test_stage *stage = *state;
    const drift_material paint = red_paint(stage);
    const drift_vec3 position = {0.5f, 0, 1.2f};
    drift_light panel = panel_of(2, 1, vec3(-0.5f, 0, -1));
    assert_int_equal(pixels_unlike(stage, shine(stage, paint, &panel, position), &panel, position),
                     0);
    // On edge, and partly sunk in the wall.
    panel = panel_of(4, 0.2f, vec3(3, 0, 0));
    const drift_image *one_sided = shine(stage, paint, &panel, position);
    assert_true(pixels_unlike(stage, one_sided, &panel, position) <= 1);
    panel.two_sided = true;
    assert_true(pixels_unlike(stage, shine(stage, paint, &panel, position), &panel, position) <= 1);
    assert_true(pixels_unlike(stage, one_sided, &panel, position) > 50);
}

static void doors_cut_the_light_as_flaps_would(void **state)
{
    test_stage *stage = *state;
    const drift_material paint = red_paint(stage);
    const drift_vec3 position = {0, 0, 2.5f};
    drift_light panel = panel_of(2, 1, vec3(0, 0, -1));
    const drift_image *open = shine(stage, paint, &panel, position);
    panel.barn_length = 0.8f;
    for (int i = 0; i < 2; ++i) {
        panel.barn_angle = 0.4f * (float)i;
        const drift_image *image = shine(stage, paint, &panel, position);
        assert_int_equal(pixels_unlike(stage, image, &panel, position), 0);
        assert_true(pixels_unlike(stage, open, &panel, position) > 100);
    }
    panel.range = 3;
    assert_near(seen(stage, shine(stage, paint, &panel, position), 1.8f, 0).x, 0, 0);
}

static void a_light_of_any_type_may_give_up_its_highlight_and_keep_the_rest(void **state)
{
    test_stage *stage = *state;
    const drift_material paint = red_paint(stage);
    for (drift_light_type type = DRIFT_LIGHT_SUN; type <= DRIFT_LIGHT_RECTANGLE; ++type) {
        drift_light light = lamp_of(type, 4);
        drift_vec3 nits[3];
        for (int i = 0; i < 3; ++i) {
            light.highlight = 0.5f * (float)i;
            nits[i] = seen(stage, shine(stage, paint, &light, vec3(0, 0, 2)), 0, 0);
        }
        assert_true(nits[0].y < 0.02f * nits[2].y);
        assert_near(nits[1].y / nits[2].y, 0.5, 0.02);
        assert_near(lux_shown_by(nits[0]) / lux_shown_by(nits[2]), 1, 0.01);
    }
}

static void polished_metal_shows_a_soft_box_at_its_own_reflectance(void **state)
{
    test_stage *stage = *state;
    const drift_light panel = panel_of(4, 4, vec3(0, 0, -1));
    const drift_image *image =
        shine(stage, stage_surface(stage, all(0.92f), 1, 0.05f), &panel, vec3(0, 0, 2));
    assert_near(seen(stage, image, 0, 0).x, 0.92, 0.01);
    assert_near(seen(stage, image, 2.5f, 0).x, 0, 0.01);
}

typedef struct misfit {
    double rms, worst; // as shares of the peak
} misfit;

// On white metal. What comes back after further bounces is spread evenly, and is no part of the
// highlight.
static misfit compare_highlight(test_stage *stage, float roughness, float degrees, float side)
{
    const float angle = drift_radians(degrees);
    const drift_vec3 to_eye = {-sinf(angle), 0, cosf(angle)};
    const drift_vec3 position = {3 * sinf(angle), 0, 3 * cosf(angle)};
    const drift_light panel = panel_of(side, 0.6f * side, drift_vec3_negate(position));
    const test_surface surface = {{0, 0, 1}, to_eye, roughness, 1};
    const double further_bounces = 1 - test_directional_albedo(&surface);
    stage_look(stage, drift_vec3_scale(to_eye, 20), all(0));
    stage->view.fov = 0;
    stage->view.height = 3 + 3 * roughness;
    const drift_image *image =
        shine(stage, stage_surface(stage, all(1), 1, roughness), &panel, position);
    double peak = 0;
    misfit found = {0};
    int count = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; pixel += 149) {
        const test_rectangle shape = seen_from(&panel, position, wall_point(stage, pixel));
        if (drift_vec3_dot(shape.centre, position) < 3) {
            continue; // beside it or behind it
        }
        drift_vec3 corners[4];
        for (int i = 0; i < 4; ++i) {
            corners[i] = drift_vec3_add_scaled(
                drift_vec3_add_scaled(shape.centre, shape.half_width, i < 2 ? 1 : -1),
                shape.half_height, i % 3 ? 1 : -1);
        }
        const double wanted = test_highlight(&surface, shape);
        const double got = pixel_of(image, pixel).x -
                           further_bounces * form_factor(all(0), surface.normal, corners);
        peak = fmax(peak, wanted);
        found.rms += (got - wanted) * (got - wanted);
        found.worst = fmax(found.worst, fabs(got - wanted));
        count += 1;
    }
    return (misfit){sqrt(found.rms / count) / peak, found.worst / peak};
}

static void the_highlight_is_within_a_tenth_of_its_integral_at_every_roughness(void **state)
{
    test_stage *stage = *state;
    const float roughnesses[] = {0.05f, 0.1f, 0.2f, 0.35f, 0.5f, 0.65f, 0.8f, 1};
    for (uint32_t i = 0; i < DRIFT_COUNT(roughnesses); ++i) {
        misfit most = {0};
        for (int degrees = 0; degrees <= 60; degrees += 30) {
            for (int large = 0; large < 2; ++large) {
                const misfit each =
                    compare_highlight(stage, roughnesses[i], (float)degrees, large ? 2.5f : 0.8f);
                most = (misfit){fmax(most.rms, each.rms), fmax(most.worst, each.worst)};
            }
        }
        print_message("roughness %.2f: RMS %.1f%%, worst point %.1f%%\n", roughnesses[i],
                      100 * most.rms, 100 * most.worst);
        assert_true(most.rms < 0.1);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(diffuse_light_is_exact_even_where_the_horizon_cuts_it),
    STAGE_TEST(doors_cut_the_light_as_flaps_would),
    STAGE_TEST(a_light_of_any_type_may_give_up_its_highlight_and_keep_the_rest),
    STAGE_TEST(polished_metal_shows_a_soft_box_at_its_own_reflectance),
    STAGE_TEST(the_highlight_is_within_a_tenth_of_its_integral_at_every_roughness),
};
const test_subject rectangle_tests = {tests, DRIFT_COUNT(tests)};
