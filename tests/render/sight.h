// What a view should see, worked out without the renderer, and ways to read what it drew.
#ifndef DRIFT_TESTS_SIGHT_H
#define DRIFT_TESTS_SIGHT_H

#include "stage.h"

// The scene's targets hold half floats, which a driver may round either way.
#define HALF_PRECISION 0.002f

#define STAGE_PIXELS (STAGE_WIDTH * STAGE_HEIGHT)

typedef struct test_ray {
    drift_vec3 origin, direction; // of unit length
} test_ray;

// Through the centre of a pixel, counted along the rows from the top left.
test_ray ray_through(const drift_view *view, int pixel);
drift_vec3 ray_at(test_ray ray, float distance);
// Each gives how far along the ray it is first met, or infinity.
float ray_to_plane(test_ray ray, drift_vec3 normal); // through the origin
float ray_to_ball(test_ray ray, drift_vec3 center, float radius);
float ray_to_box(test_ray ray, drift_vec3 center, drift_vec3 size);
// In pixels from the top left.
drift_vec2 project(const drift_view *view, drift_vec3 point);

// Nits, or a picture's levels from 0 to 255.
drift_vec3 pixel_of(const drift_image *image, int pixel);
drift_vec3 pixel_at(const drift_image *image, int column, int row);
// Filtered, at where the stage's view shows a point.
drift_vec3 seen_at(const test_stage *stage, const drift_image *image, drift_vec3 point);
// The same for a point in the plane z = 0.
drift_vec3 seen(const test_stage *stage, const drift_image *image, float x, float y);
drift_vec3 sum_of(const drift_image *image);
// Of any channel of any pixel.
float largest_difference(const drift_image *a, const drift_image *b);

#define DIELECTRIC 0.04f
#define ALBEDO 0.8f
// The renderer takes from the diffuse light what the surface really reflects, and not a flat 4%.
#define DIFFUSE_TOLERANCE 0.02f
// It has no green, so red less green is its diffuse light alone.
drift_material red_paint(test_stage *stage);
float lux_shown_by(drift_vec3 nits);

// The sRGB standard's, between linear light and levels from 0 to 255.
float level_of(float linear);
float linear_of(float level);

#endif
