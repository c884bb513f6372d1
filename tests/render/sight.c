#include "sight.h"

// Metres across a pixel: at a distance of 1, or at any in an orthographic view.
static float pixel_size(const drift_view *view)
{
    const float height = view->fov > 0 ? 2 * tanf(drift_radians(view->fov) / 2) : view->height;
    return height / STAGE_HEIGHT;
}

test_ray ray_through(const drift_view *view, int pixel)
{
    const int column = pixel % STAGE_WIDTH;
    const int row = pixel / STAGE_WIDTH;
    const drift_vec3 eye = drift_vec3_from(view->position);
    const drift_vec3 forward = drift_quat_rotate(view->rotation, vec3(0, 0, -1));
    const drift_vec3 aside = drift_quat_rotate(
        view->rotation, vec3(((float)column + 0.5f - STAGE_WIDTH / 2.0f) * pixel_size(view),
                             (STAGE_HEIGHT / 2.0f - (float)row - 0.5f) * pixel_size(view), 0));
    return view->fov > 0 ? (test_ray){eye, drift_vec3_normalize(drift_vec3_add(forward, aside))}
                         : (test_ray){drift_vec3_add(eye, aside), forward};
}

drift_vec3 ray_at(test_ray ray, float distance)
{
    return drift_vec3_add_scaled(ray.origin, ray.direction, distance);
}

float ray_to_plane(test_ray ray, drift_vec3 normal)
{
    const float distance =
        -drift_vec3_dot(ray.origin, normal) / drift_vec3_dot(ray.direction, normal);
    return distance > 0 ? distance : INFINITY;
}

float ray_to_ball(test_ray ray, drift_vec3 center, float radius)
{
    const float nearest = drift_vec3_dot(drift_vec3_subtract(center, ray.origin), ray.direction);
    const float miss = drift_vec3_length(drift_vec3_subtract(ray_at(ray, nearest), center));
    return nearest > 0 && miss < radius ? nearest - sqrtf(radius * radius - miss * miss) : INFINITY;
}

float ray_to_box(test_ray ray, drift_vec3 center, drift_vec3 size)
{
    const drift_vec3 toward = drift_vec3_subtract(center, ray.origin);
    const drift_vec3 slowness = {1 / ray.direction.x, 1 / ray.direction.y, 1 / ray.direction.z};
    const drift_vec3 low =
        drift_vec3_multiply(drift_vec3_add_scaled(toward, size, -0.5f), slowness);
    const drift_vec3 high =
        drift_vec3_multiply(drift_vec3_add_scaled(toward, size, 0.5f), slowness);
    const drift_vec3 in = drift_vec3_min(low, high);
    const drift_vec3 out = drift_vec3_max(low, high);
    const float enters = fmaxf(fmaxf(in.x, in.y), fmaxf(in.z, 0));
    return enters < fminf(out.x, fminf(out.y, out.z)) ? enters : INFINITY;
}

drift_vec2 project(const drift_view *view, drift_vec3 point)
{
    const drift_vec3 local =
        drift_quat_rotate(drift_quat_inverse(view->rotation),
                          drift_dvec3_difference(drift_dvec3_from(point), view->position));
    const float size = pixel_size(view) * (view->fov > 0 ? -local.z : 1);
    return (drift_vec2){STAGE_WIDTH / 2.0f + local.x / size, STAGE_HEIGHT / 2.0f - local.y / size};
}

drift_vec3 pixel_of(const drift_image *image, int pixel)
{
    if (image->format == DRIFT_IMAGE_RGBA32F) {
        const drift_vec3 nits = drift_vec4_xyz(((const drift_vec4 *)image->pixels)[pixel]);
        assert_true(drift_vec3_finite(nits));
        return nits;
    }
    const uint8_t *levels = (const uint8_t *)image->pixels + 4 * pixel;
    return vec3(levels[0], levels[1], levels[2]);
}

drift_vec3 pixel_at(const drift_image *image, int column, int row)
{
    assert_in_range(column, 0, image->width - 1);
    assert_in_range(row, 0, image->height - 1);
    return pixel_of(image, row * (int)image->width + column);
}

drift_vec3 seen_at(const test_stage *stage, const drift_image *image, drift_vec3 point)
{
    const drift_vec2 place = project(&stage->view, point);
    const int column = (int)floorf(place.x - 0.5f);
    const int row = (int)floorf(place.y - 0.5f);
    drift_vec3 rows[2];
    for (int i = 0; i < 2; ++i) {
        rows[i] =
            drift_vec3_lerp(pixel_at(image, column, row + i), pixel_at(image, column + 1, row + i),
                            place.x - 0.5f - (float)column);
    }
    return drift_vec3_lerp(rows[0], rows[1], place.y - 0.5f - (float)row);
}

drift_vec3 seen(const test_stage *stage, const drift_image *image, float x, float y)
{
    return seen_at(stage, image, vec3(x, y, 0));
}

drift_vec3 sum_of(const drift_image *image)
{
    drift_dvec3 sum = {0};
    for (int pixel = 0; pixel < (int)(image->width * image->height); ++pixel) {
        sum = drift_dvec3_offset(sum, pixel_of(image, pixel));
    }
    return drift_vec3_from(sum);
}

float largest_difference(const drift_image *a, const drift_image *b)
{
    drift_vec3 largest = {0};
    for (int pixel = 0; pixel < (int)(a->width * a->height); ++pixel) {
        const drift_vec3 difference = drift_vec3_subtract(pixel_of(a, pixel), pixel_of(b, pixel));
        largest = drift_vec3_max(largest, drift_vec3_abs(difference));
    }
    return fmaxf(largest.x, fmaxf(largest.y, largest.z));
}

float level_of(float linear)
{
    const float light = drift_clamp(linear, 0, 1);
    return 255 * (light <= 0.0031308f ? 12.92f * light : 1.055f * powf(light, 1 / 2.4f) - 0.055f);
}

float linear_of(float level)
{
    const float encoded = level / 255;
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

drift_material red_paint(test_stage *stage)
{
    return stage_surface(stage, vec3(ALBEDO, 0, 0), 0, 0.5f);
}

float lux_shown_by(drift_vec3 nits)
{
    return (nits.x - nits.y) * DRIFT_PIF / (ALBEDO * (1 - DIELECTRIC));
}
