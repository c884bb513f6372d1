#include "content/light/cosine_table.h"
#include "support/highlight.h"
#include "support/test.h"

enum {
    SIDE = DRIFT_COSINE_TABLE_SIDE,
    LAST = SIDE - 1,
    MOST_CORNERS = 5, // of a clipped rectangle
    STEPS = 6,        // of the lamp, each way from the mirror direction
    PLACES = (2 * STEPS + 1) * (STEPS + 1),
};

#define RMS_GOAL 0.10
#define WORST_GOAL 0.15
#define LIT 0.05 // of the peak: darker places would only dilute the mean

typedef struct polygon {
    int count;
    drift_dvec3 corners[MOST_CORNERS];
} polygon;

// As fractions of the highlight's peak.
typedef struct misfit {
    double rms, worst;
} misfit;

static float from_half(uint16_t half)
{
    const int exponent = half >> 10 & 31;
    const int fraction = half & 1023;
    const float size =
        exponent ? ldexpf((float)(1024 + fraction), exponent - 25) : ldexpf((float)fraction, -24);
    return half >> 15 ? -size : size;
}

static drift_vec4 read_table(float roughness, float view_cosine)
{
    const float x = sqrtf(1 - view_cosine) * (float)LAST;
    const float y = roughness * (float)LAST;
    const int column = (int)drift_min(x, (float)LAST - 1);
    const int row = (int)drift_min(y, (float)LAST - 1);
    float read[4];
    for (int i = 0; i < 4; ++i) {
        const uint16_t *low = &drift_cosine_table[(row * SIDE + column) * 4 + i];
        const uint16_t *high = low + SIDE * 4;
        read[i] = drift_lerp(drift_lerp(from_half(low[0]), from_half(low[4]), x - (float)column),
                             drift_lerp(from_half(high[0]), from_half(high[4]), x - (float)column),
                             y - (float)row);
    }
    return (drift_vec4){read[0], read[1], read[2], read[3]};
}

static polygon above_horizon(polygon whole)
{
    polygon kept = {0};
    for (int i = 0; i < whole.count; ++i) {
        const drift_dvec3 from = whole.corners[i];
        const drift_dvec3 to = whole.corners[(i + 1) % whole.count];
        if (from.z > 0) {
            kept.corners[kept.count++] = from;
        }
        if ((from.z > 0) != (to.z > 0)) {
            kept.corners[kept.count++] = drift_dvec3_lerp(from, to, from.z / (from.z - to.z));
        }
    }
    return kept;
}

// Lambert's formula.
static double form_factor(polygon shape)
{
    double sum = 0;
    for (int i = 0; i < shape.count; ++i) {
        const drift_dvec3 a = shape.corners[i];
        const drift_dvec3 b = shape.corners[(i + 1) % shape.count];
        const drift_dvec3 cross = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z,
                                   a.x * b.y - a.y * b.x};
        const double sine = sqrt(cross.x * cross.x + cross.y * cross.y + cross.z * cross.z);
        sum += sine > 0 ? atan2(sine, a.x * b.x + a.y * b.y + a.z * b.z) * cross.z / sine : 0;
    }
    return fabs(sum) / (2 * DRIFT_PI);
}

static double share_of_lobe(drift_vec4 entry, test_rectangle lamp)
{
    static const float signs[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    polygon shape = {.count = 4};
    for (int i = 0; i < shape.count; ++i) {
        shape.corners[i] = drift_dvec3_from(
            drift_vec3_add_scaled(drift_vec3_add_scaled(lamp.centre, lamp.half_width, signs[i][0]),
                                  lamp.half_height, signs[i][1]));
    }
    for (int i = 0; i < shape.count; ++i) {
        const drift_dvec3 p = shape.corners[i];
        shape.corners[i] =
            (drift_dvec3){entry.x * p.x + entry.z * p.z, p.y, entry.y * p.x + entry.w * p.z};
    }
    return form_factor(above_horizon(shape));
}

static test_surface surface_seen_at(float roughness, float degrees)
{
    const float view = drift_radians(degrees);
    return (test_surface){{0, 0, 1}, {sinf(view), 0, cosf(view)}, roughness, 1};
}

// It faces the point from 1 m away. `along` is from the normal toward the eye.
static test_rectangle place_lamp(drift_vec2 size, float along, float across)
{
    const drift_vec3 centre = {sinf(along) * cosf(across), sinf(across),
                               cosf(along) * cosf(across)};
    const drift_vec3 side = {cosf(along), 0, -sinf(along)};
    return (test_rectangle){centre, drift_vec3_scale(side, size.x / 2),
                            drift_vec3_scale(drift_vec3_cross(centre, side), size.y / 2)};
}

// Moves the lamp across the whole highlight, on one side of its plane of symmetry.
static misfit measure(drift_vec4 entry, float roughness, float degrees, drift_vec2 size)
{
    const test_surface surface = surface_seen_at(roughness, degrees);
    const double albedo = test_directional_albedo(&surface);
    const float blur = 4 * roughness * roughness;
    const float reach = drift_min(atanf(size.x / 2) + blur, 0.75f * DRIFT_PIF);
    const float side_reach = drift_min(atanf(size.y / 2) + blur, 0.45f * DRIFT_PIF);
    double real[PLACES];
    double fitted[PLACES];
    double peak = 0;
    for (int i = 0; i < PLACES; ++i) {
        const int along = i / (STEPS + 1) - STEPS;
        const int across = i % (STEPS + 1);
        const test_rectangle lamp =
            place_lamp(size, reach * (float)along / (float)STEPS - drift_radians(degrees),
                       side_reach * (float)across / (float)STEPS);
        real[i] = test_highlight(&surface, lamp);
        fitted[i] = albedo * share_of_lobe(entry, lamp);
        peak = fmax(peak, real[i]);
    }
    misfit result = {0};
    int lit = 0;
    for (int i = 0; i < PLACES; ++i) {
        const double error = fabs(fitted[i] - real[i]) / peak;
        result.worst = fmax(result.worst, error);
        if (fmax(real[i], fitted[i]) >= LIT * peak) {
            result.rms += error * error;
            ++lit;
        }
    }
    result.rms = sqrt(result.rms / lit);
    return result;
}

TEST(the_integrator_agrees_with_closed_forms)
{
    for (int degrees = 0; degrees <= 80; degrees += 20) {
        const test_surface mirror = surface_seen_at(0.045f, (float)degrees);
        assert_near(test_directional_albedo(&mirror), 1, 0.003);
        const test_surface rough = surface_seen_at(1, (float)degrees);
        const double cosine = rough.to_eye.z;
        assert_near(test_directional_albedo(&rough), 1 - cosine * log(1 + 1 / cosine), 0.001);
    }
    // A lamp whose corner is at the mirror direction has a quarter of the lobe.
    test_surface plastic = surface_seen_at(0.045f, 0);
    plastic.reflectance = 0.04f;
    const test_rectangle lamp = {{1, 2, 3}, {1, 0, 0}, {0, 2, 0}};
    assert_near(test_highlight(&plastic, lamp), 0.01, 3e-5);
}

typedef struct record {
    double error;
    float roughness, degrees;
    drift_vec2 size;
} record;

static void keep_worse(record *kept, record found, double error)
{
    if (error > kept->error) {
        *kept = found;
        kept->error = error;
    }
}

static void print_record(const char *name, record kept)
{
    print_message("%s: %.1f%% of the peak, at roughness %g, %g degrees, a lamp of %g by %g m\n",
                  name, 100 * kept.error, kept.roughness, kept.degrees, kept.size.x, kept.size.y);
}

TEST(highlights_match_numerical_integration)
{
    // All but the last lie between rows, and all views but the first between columns.
    static const float roughnesses[] = {0.045f, 0.08f, 0.21f, 0.4f, 0.5f, 0.6f, 0.7f, 0.85f, 1};
    static const float views[] = {0, 36, 60};
    static const drift_vec2 sizes[] = {{0.02f, 0.02f}, {0.2f, 0.2f}, {0.8f, 0.5f},
                                       {2, 0.1f},      {0.1f, 2},    {3, 3}};
    record rms = {0};
    record worst = {0};
    for (uint32_t i = 0; i < DRIFT_COUNT(roughnesses) * DRIFT_COUNT(views); ++i) {
        record here = {.roughness = roughnesses[i / DRIFT_COUNT(views)],
                       .degrees = views[i % DRIFT_COUNT(views)]};
        const drift_vec4 entry = read_table(here.roughness, cosf(drift_radians(here.degrees)));
        for (uint32_t j = 0; j < DRIFT_COUNT(sizes); ++j) {
            here.size = sizes[j];
            const misfit found = measure(entry, here.roughness, here.degrees, here.size);
            assert_near(found.rms, 0, RMS_GOAL);
            assert_near(found.worst, 0, WORST_GOAL);
            keep_worse(&rms, here, found.rms);
            keep_worse(&worst, here, found.worst);
        }
    }
    print_record("Largest RMS error", rms);
    print_record("Worst point", worst);
}

TEST(wrong_entries_miss_the_goal)
{
    const drift_vec2 size = {0.2f, 0.2f};
    const drift_vec4 identity = {1, 0, 0, 1};
    assert_true(measure(identity, 0.5f, 60, size).rms > RMS_GOAL);
    assert_true(measure(read_table(0.65f, 0.5f), 0.5f, 60, size).rms > RMS_GOAL);
    assert_true(measure(read_table(0.5f, 0.7f), 0.5f, 60, size).rms > RMS_GOAL);
}

TEST(no_reading_is_singular_or_sends_much_light_through_the_surface)
{
    const test_rectangle beneath = {{0, 0, -0.001f}, {100, 0, 0}, {0, 100, 0}};
    double most = 0;
    for (int row = 0; row <= 100; ++row) {
        for (int degrees = 0; degrees <= 90; ++degrees) {
            const drift_vec4 entry = read_table(drift_lerp(0.045f, 1, (float)row / 100),
                                                drift_max(cosf(drift_radians((float)degrees)), 0));
            assert_true(entry.x * entry.w - entry.y * entry.z > 0);
            if (degrees <= 80) {
                most = fmax(most, share_of_lobe(entry, beneath));
            }
        }
    }
    print_message("Up to 80 degrees, at most %.1f%% of a lobe is beneath the horizon\n",
                  100 * most);
    assert_near(most, 0, 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_integrator_agrees_with_closed_forms),
        cmocka_unit_test(highlights_match_numerical_integration),
        cmocka_unit_test(wrong_entries_miss_the_goal),
        cmocka_unit_test(no_reading_is_singular_or_sends_much_light_through_the_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
