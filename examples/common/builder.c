// Placing and painting shapes.
#include "common/builder.h"

#define SEGMENTS_PER_METRE 70 // of a ball's radius

drift_affine enter(builder *model, drift_vec3 origin, float turn)
{
    const drift_affine outer = model->frame;
    const drift_affine inner = drift_affine_make(
        drift_dvec3_from(origin), drift_quat_axis_angle(vec3(0, 1, 0), turn), vec3(1, 1, 1));
    model->frame = drift_affine_multiply(&outer, &inner);
    return outer;
}

float random_between(builder *model, float low, float high)
{
    return drift_random_range(&model->random, low, high);
}

drift_vec3 on_circle(float radius, float angle)
{
    return vec3(radius * (float)drift_cos(angle), radius * (float)drift_sin(angle), 0);
}

drift_quat about_z(float angle)
{
    return drift_quat_axis_angle(vec3(0, 0, 1), angle);
}

drift_vec4 linear_color(uint32_t color)
{
    const drift_vec3 encoded = unpack_color(color);
    return (drift_vec4){drift_srgb_to_linear(encoded.x), drift_srgb_to_linear(encoded.y),
                        drift_srgb_to_linear(encoded.z), 1};
}

paint weathered(builder *model, paint finish, float amount)
{
    const drift_vec3 bytes =
        drift_vec3_scale(unpack_color(finish.color), 255 * random_between(model, 1 - amount, 1));
    finish.color = (uint32_t)bytes.x << 16 | (uint32_t)bytes.y << 8 | (uint32_t)bytes.z;
    return finish;
}

void add_shape(builder *model, paint finish, drift_geometry shape, drift_vec3 position,
               drift_quat rotation)
{
    const drift_affine local =
        drift_affine_make(drift_dvec3_from(position), rotation, vec3(1, 1, 1));
    const drift_affine placed = drift_affine_multiply(&model->frame, &local);
    drift_geometry_append(&model->parts[finish.kind], &shape, &placed, linear_color(finish.color));
    drift_geometry_release(&shape);
}

drift_vec2 project(drift_vec3 position, drift_vec3 normal, drift_vec3 right)
{
    return (drift_vec2){drift_vec3_dot(position, right),
                        -drift_vec3_dot(position, drift_vec3_cross(normal, right))};
}

drift_geometry box_shape(builder *model, drift_vec3 size, float radius)
{
    const uint32_t segments = radius > 0.05f ? 8 : 2;
    drift_geometry box = drift_geometry_rounded_box(NULL, size, radius, segments);
    const float shift = random_between(model, 0, 1); // so that no two look alike
    for (uint32_t i = 0; i < box.vertex_count; ++i) {
        const drift_vec2 uv =
            project(box.positions[i], box.normals[i], drift_vec4_xyz(box.tangents[i]));
        box.uvs[0][i] = (drift_vec2){uv.x + shift, uv.y + shift};
    }
    return box;
}

void add_box(builder *model, paint finish, drift_vec3 middle, drift_vec3 size, float radius)
{
    add_shape(model, finish, box_shape(model, size, radius), middle, drift_quat_identity());
}

void add_ball(builder *model, paint finish, drift_vec3 middle, float radius)
{
    const uint32_t segments = 8 + (uint32_t)(radius * SEGMENTS_PER_METRE);
    add_shape(model, finish, drift_geometry_sphere(NULL, radius, segments), middle,
              drift_quat_identity());
}

void add_rod(builder *model, paint finish, drift_vec3 from, drift_vec3 to, float radius)
{
    const drift_vec3 along = drift_vec3_subtract(to, from);
    const drift_vec2 outline[] = {{radius, 0}, {radius, drift_vec3_length(along)}};
    const drift_quat laid_forward = drift_quat_yaw_pitch(0, -DRIFT_PIF / 2);
    add_shape(model, finish, drift_geometry_lathe(NULL, outline, DRIFT_COUNT(outline), 6), from,
              drift_quat_multiply(drift_quat_look(along, vec3(0, 1, 0)), laid_forward));
}

void add_lathe(builder *model, paint finish, drift_vec3 base, const drift_vec2 *outline,
               uint32_t count, uint32_t segments)
{
    add_shape(model, finish, drift_geometry_lathe(NULL, outline, count, segments), base,
              drift_quat_identity());
}
