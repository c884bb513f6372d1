// A mesh that keeps only a grid of heights, and makes its triangles when they are wanted.
#include "base/hash.h"
#include "sim/physics/collision/mesh.h"

#include <string.h>

enum {
    LEAF_SIDE = 4 // cells
};

static bool check_side(const char *name, uint32_t count, drift_error *error)
{
    return (count >= 2 && count <= DRIFT_HEIGHTFIELD_MAX_SIDE) ||
           drift_fail(error, count < 2 ? DRIFT_ERROR_ARGUMENT : DRIFT_ERROR_LIMIT,
                      "heightfield.%s is %u, but must be from 2 to %d", name, count,
                      DRIFT_HEIGHTFIELD_MAX_SIDE);
}

static bool check(const drift_heightfield_desc *desc, drift_error *error)
{
    if (!check_side("columns", desc->columns, error) || !check_side("rows", desc->rows, error)) {
        return false;
    }
    if (!desc->heights) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "heightfield.heights is NULL");
    }
    const drift_vec2 size = desc->size;
    const float least = (float)DRIFT_PHYSICS_MIN_SIZE;
    if (!drift_within_size(drift_vec3_make(size.x, 0, size.y)) ||
        size.x < least * (float)(desc->columns - 1) || size.y < least * (float)(desc->rows - 1)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "heightfield.size is (%g, %g), but must be at most %g m, with at least "
                          "%g m to a cell",
                          size.x, size.y, DRIFT_PHYSICS_MAX_SIZE, DRIFT_PHYSICS_MIN_SIZE);
    }
    for (uint32_t index = 0; index < desc->columns * desc->rows; index++) {
        if (!drift_within_size(drift_vec3_make(0, desc->heights[index], 0))) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "heightfield.heights[%u] must be finite, and within %g m of zero",
                              index, DRIFT_PHYSICS_MAX_SIZE);
        }
    }
    return true;
}

static drift_vec3 point_at(const drift_height_grid *grid, uint32_t column, uint32_t row)
{
    return drift_vec3_make(((float)column - (float)(grid->columns - 1) / 2) * grid->spacing.x,
                           grid->heights[row * grid->columns + column],
                           ((float)row - (float)(grid->rows - 1) / 2) * grid->spacing.y);
}

void drift_height_grid_triangle(const drift_height_grid *grid, uint32_t number,
                                drift_vec3 corners[3])
{
    const uint32_t column = number / 2 % grid->columns;
    const uint32_t row = number / 2 / grid->columns;
    corners[0] = point_at(grid, column, row);
    corners[1] = point_at(grid, column + number % 2, row + 1);
    corners[2] = point_at(grid, column + 1, row + 1 - number % 2);
}

typedef struct block {
    uint32_t column, row, columns, rows; // of cells
} block;

static uint32_t leaves_along(uint32_t cells)
{
    return (cells + LEAF_SIDE - 1) / LEAF_SIDE;
}

static drift_mesh_node make_leaf(const drift_height_grid *grid, block cells)
{
    drift_mesh_node leaf = {drift_bounds_empty(), 2 * (cells.row * grid->columns + cells.column),
                            (uint16_t)(2 * cells.columns), (uint16_t)cells.rows};
    for (uint32_t row = cells.row; row <= cells.row + cells.rows; row++) {
        for (uint32_t column = cells.column; column <= cells.column + cells.columns; column++) {
            leaf.bounds = drift_bounds_include(leaf.bounds, point_at(grid, column, row));
        }
    }
    return leaf;
}

static void build(drift_collision_mesh *mesh, uint32_t index, block cells)
{
    if (cells.columns <= LEAF_SIDE && cells.rows <= LEAF_SIDE) {
        mesh->nodes[index] = make_leaf(&mesh->grid, cells);
        return;
    }
    block lower = cells;
    if (cells.columns > cells.rows) {
        lower.columns = leaves_along(cells.columns) / 2 * LEAF_SIDE;
        cells.column += lower.columns;
        cells.columns -= lower.columns;
    } else {
        lower.rows = leaves_along(cells.rows) / 2 * LEAF_SIDE;
        cells.row += lower.rows;
        cells.rows -= lower.rows;
    }
    const uint32_t left = mesh->node_count;
    mesh->node_count += 2;
    build(mesh, left, lower);
    build(mesh, left + 1, cells);
    mesh->nodes[index] = (drift_mesh_node){
        .bounds = drift_bounds_union(mesh->nodes[left].bounds, mesh->nodes[left + 1].bounds),
        .first = left};
}

drift_collision_mesh *drift_collision_mesh_create_heightfield(const drift_allocator *allocator,
                                                              const drift_heightfield_desc *desc,
                                                              drift_error *error)
{
    if (!check(desc, error)) {
        return NULL;
    }
    const block all = {0, 0, desc->columns - 1, desc->rows - 1};
    const size_t count = (size_t)desc->columns * desc->rows;
    const size_t leaves = (size_t)leaves_along(all.columns) * leaves_along(all.rows);
    drift_collision_mesh *mesh = drift_mesh_start(allocator);
    mesh->grid =
        (drift_height_grid){drift_try_allocate(allocator, count, sizeof(float)),
                            desc->columns,
                            desc->rows,
                            {desc->size.x / (float)all.columns, desc->size.y / (float)all.rows}};
    mesh->nodes = drift_try_allocate(allocator, 2 * leaves - 1, sizeof(*mesh->nodes));
    if (!mesh->grid.heights || !mesh->nodes) {
        drift_collision_mesh_release(mesh);
        drift_fail(error, DRIFT_ERROR_LIMIT, "there is no memory for a heightfield of %u by %u",
                   desc->columns, desc->rows);
        return NULL;
    }
    memcpy(mesh->grid.heights, desc->heights, count * sizeof(float));
    mesh->triangle_count = 2 * all.columns * all.rows;
    mesh->node_count = 1;
    build(mesh, 0, all);
    mesh->shared.bounds = mesh->nodes[0].bounds;
    mesh->shared.hash =
        drift_hash_bytes(desc->heights, count * sizeof(float),
                         drift_hash_bytes(&desc->size, sizeof(desc->size), desc->columns));
    return mesh;
}
