// A rectangle's GGX highlight by numerical integration, to hold faster ways against.
#ifndef DRIFT_TESTS_HIGHLIGHT_H
#define DRIFT_TESTS_HIGHLIGHT_H

#include "drift/math.h"

// A point at the origin, in any axes. The directions are of unit length.
typedef struct test_surface {
    drift_vec3 normal, to_eye;
    float roughness;
    float reflectance; // head on, for Schlick's Fresnel term: 1 turns that off
} test_surface;

// Its corners are centre ± half_width ± half_height, as seen from the point.
typedef struct test_rectangle {
    drift_vec3 centre, half_width, half_height;
} test_rectangle;

// The BRDF times the light's cosine.
static inline double test_reflected(const test_surface *surface, drift_vec3 to_light)
{
    const double light = drift_vec3_dot(surface->normal, to_light);
    const double eye = drift_vec3_dot(surface->normal, surface->to_eye);
    if (light <= 0 || eye <= 0) {
        return 0;
    }
    const drift_vec3 half = drift_vec3_normalize(drift_vec3_add(surface->to_eye, to_light));
    // One less the cosine's square would be mostly rounding in a narrow lobe.
    const double sine = drift_vec3_length(drift_vec3_cross(surface->normal, half));
    const double alpha = surface->roughness * surface->roughness;
    const double alpha_squared = alpha * alpha;
    const double spread = alpha_squared + sine * sine * (1 - alpha_squared);
    const double distribution = alpha_squared / (DRIFT_PI * spread * spread);
    const double visibility =
        0.5 / (light * sqrt(alpha_squared + eye * eye * (1 - alpha_squared)) +
               eye * sqrt(alpha_squared + light * light * (1 - alpha_squared)));
    const double away = 1 - drift_vec3_dot(half, to_light);
    const double fresnel =
        surface->reflectance + (1 - surface->reflectance) * away * away * away * away * away;
    return distribution * visibility * fresnel * light;
}

// Gauss's rule of two points each way.
static inline double test_highlight_of_piece(const test_surface *surface, test_rectangle piece)
{
    const float node = 1 / sqrtf(3);
    const drift_vec3 quarter_area = drift_vec3_cross(piece.half_width, piece.half_height);
    double sum = 0;
    for (int i = 0; i < 4; ++i) {
        const drift_vec3 point = drift_vec3_add_scaled(
            drift_vec3_add_scaled(piece.centre, piece.half_width, i & 1 ? node : -node),
            piece.half_height, i & 2 ? node : -node);
        const drift_vec3 direction = drift_vec3_normalize(point);
        sum += test_reflected(surface, direction) * fabsf(drift_vec3_dot(quarter_area, direction)) /
               drift_vec3_dot(point, point);
    }
    return sum;
}

// The radiance that leaves for the eye, when both faces of the rectangle have a radiance of 1.
// It halves the rectangle until each piece is small beside the lobe there, so any roughness is
// good to a few parts in a thousand. The rectangle must not touch the point.
static inline double test_highlight(const test_surface *surface, test_rectangle lamp)
{
    const float fineness = 0.15f;
    const float widest_feature = 0.5f;
    const drift_vec3 between = drift_vec3_add(surface->to_eye, drift_vec3_normalize(lamp.centre));
    const float off_lobe = drift_vec3_length(drift_vec3_cross(surface->normal, between));
    const float lobe = surface->roughness * surface->roughness * drift_vec3_length(between);
    const float feature = drift_clamp(drift_max(off_lobe, lobe), 1e-4f, widest_feature);
    const float width = drift_vec3_length(lamp.half_width);
    const float height = drift_vec3_length(lamp.half_height);
    if (drift_max(width, height) <= fineness * feature * drift_vec3_length(lamp.centre)) {
        return test_highlight_of_piece(surface, lamp);
    }
    drift_vec3 *longer = width > height ? &lamp.half_width : &lamp.half_height;
    *longer = drift_vec3_scale(*longer, 0.5f);
    test_rectangle other = lamp;
    lamp.centre = drift_vec3_add(lamp.centre, *longer);
    other.centre = drift_vec3_subtract(other.centre, *longer);
    return test_highlight(surface, lamp) + test_highlight(surface, other);
}

// The same for a radiance of 1 all round.
static inline double test_directional_albedo(const test_surface *surface)
{
    const drift_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double sum = 0;
    for (int face = 0; face < 6; ++face) {
        const drift_vec3 centre = drift_vec3_scale(axes[face % 3], face < 3 ? 1 : -1);
        sum += test_highlight(surface,
                              (test_rectangle){centre, axes[(face + 1) % 3], axes[(face + 2) % 3]});
    }
    return sum;
}

#endif
