#include "builder.h"

#define PANEL_CELL 0.55f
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

static drift_vec2 project(drift_vec3 position, drift_vec3 normal, drift_vec3 right)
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
    const uint32_t segments = 4 + (uint32_t)drift_min(radius * SEGMENTS_PER_METRE, 20);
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

// Measured across `step` each way.
static drift_vec3 sheet_normal(sheet *shape, const void *data, drift_vec2 at, drift_vec2 step)
{
    const drift_vec3 right = drift_vec3_subtract(shape(data, drift_min(at.x + step.x, 1), at.y),
                                                 shape(data, drift_max(at.x - step.x, 0), at.y));
    const drift_vec3 up = drift_vec3_subtract(shape(data, at.x, drift_min(at.y + step.y, 1)),
                                              shape(data, at.x, drift_max(at.y - step.y, 0)));
    return drift_vec3_normalize(drift_vec3_cross(right, up));
}

static void join_grid(drift_geometry *grid, uint32_t columns, uint32_t rows)
{
    grid->indices = drift_allocate(NULL, (size_t)columns * rows, 6 * sizeof(uint32_t));
    for (uint32_t cell = 0; cell < columns * rows; ++cell) {
        const uint32_t low = cell + cell / columns;
        const uint32_t high = low + columns + 1;
        const uint32_t corners[] = {low, low + 1, high + 1, low, high + 1, high};
        for (uint32_t i = 0; i < DRIFT_COUNT(corners); ++i) {
            grid->indices[grid->index_count++] = corners[i];
        }
    }
}

void add_sheet(builder *model, paint finish, uint32_t columns, uint32_t rows, sheet *shape,
               const void *data)
{
    const uint32_t count = (columns + 1) * (rows + 1);
    drift_geometry grid = {.vertex_count = count,
                           .positions = drift_allocate(NULL, count, sizeof(drift_vec3)),
                           .normals = drift_allocate(NULL, count, sizeof(drift_vec3)),
                           .tangents = drift_allocate(NULL, count, sizeof(drift_vec4)),
                           .uvs = {drift_allocate(NULL, count, sizeof(drift_vec2))}};
    // The texture is cast on from the front, so that it runs on from one sheet to the next.
    const drift_vec2 half = {0.5f, 0.5f};
    const drift_vec3 front = sheet_normal(shape, data, half, half);
    const drift_vec3 right =
        drift_vec3_normalize(drift_vec3_subtract(shape(data, 1, 0), shape(data, 0, 0)));
    const drift_vec2 step = {0.5f / (float)columns, 0.5f / (float)rows};
    for (uint32_t row = 0, i = 0; row <= rows; ++row) {
        for (uint32_t column = 0; column <= columns; ++column, ++i) {
            const drift_vec2 at = {(float)column / (float)columns, (float)row / (float)rows};
            grid.positions[i] = shape(data, at.x, at.y);
            grid.normals[i] = sheet_normal(shape, data, at, step);
            grid.tangents[i] = drift_vec4_from(right, 1);
            grid.uvs[0][i] = project(grid.positions[i], front, right);
        }
    }
    join_grid(&grid, columns, rows);
    add_shape(model, finish, grid, vec3(0, 0, 0), drift_quat_identity());
}

static drift_vec3 flat(const void *data, float u, float v)
{
    const drift_vec3 *corner_right_up = data;
    return drift_vec3_add_scaled(drift_vec3_add_scaled(corner_right_up[0], corner_right_up[1], u),
                                 corner_right_up[2], v);
}

void add_panel(builder *model, paint finish, drift_vec3 corner, drift_vec3 right, drift_vec3 up)
{
    const drift_vec3 corner_right_up[] = {corner, right, up};
    add_sheet(model, finish, 1 + (uint32_t)(drift_vec3_length(right) / PANEL_CELL),
              1 + (uint32_t)(drift_vec3_length(up) / PANEL_CELL), flat, corner_right_up);
}

void add_block(builder *model, paint finish, drift_vec3 low, drift_vec3 high)
{
    const drift_vec3 size = drift_vec3_subtract(high, low);
    const drift_vec3 up = {0, size.y, 0};
    add_panel(model, finish, vec3(low.x, low.y, high.z), vec3(size.x, 0, 0), up);
    add_panel(model, finish, vec3(high.x, low.y, high.z), vec3(0, 0, -size.z), up);
    add_panel(model, finish, low, vec3(0, 0, size.z), up);
    // The back and top are out of sight, and are there for their shadows.
    const drift_vec3 back[] = {{high.x, low.y, low.z}, {-size.x, 0, 0}, up};
    const drift_vec3 top[] = {{low.x, high.y, high.z}, {size.x, 0, 0}, {0, 0, -size.z}};
    add_sheet(model, finish, 1, 1, flat, back);
    add_sheet(model, finish, 1, 1, flat, top);
    add_solid(model, low, high);
}
