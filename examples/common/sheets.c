// Surfaces made as grids of vertices.
#include "common/builder.h"

#define PANEL_CELL 0.55f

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
