#include "sim/physics/collision/voxels.h"

#include "sim/physics/collision/face.h"

// Cells are grown by this, so that rounding leaves no hole where a triangle lies between two.
#define GROWTH 1.0e-3f
// Empty cells all round join the outside up. The half puts a box's sides in the middle of cells.
#define BORDER 1.5f

enum {
    CELL_ENCLOSED,
    CELL_TOUCHED,
};

static void load_triangle(const drift_voxels *grid, uint32_t first, drift_polygon *triangle)
{
    triangle->count = 3;
    for (uint32_t corner = 0; corner < 3; corner++) {
        const drift_vec3 point = grid->mesh->positions[grid->mesh->indices[first + corner]];
        triangle->corners[corner] = (drift_corner){
            .point = drift_vec3_scale(drift_vec3_subtract(point, grid->origin), 1 / grid->cell)};
    }
}

static const drift_vec3 directions[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void slice(const drift_polygon *from, uint32_t axis, float low, float high,
                  drift_polygon *to)
{
    drift_polygon below;
    drift_clip(from, directions[axis], high, 0, &below);
    drift_clip(&below, drift_vec3_negate(directions[axis]), -low, 0, to);
}

// Slices a polygon along each axis in turn, from `axis` down, and marks the cells that get a piece.
static void touch(drift_voxels *grid, const drift_polygon *shape, uint32_t axis, uint32_t at[3])
{
    float low = FLT_MAX;
    float high = 0;
    for (uint32_t corner = 0; corner < shape->count; corner++) {
        const float along = drift_vec3_dot(shape->corners[corner].point, directions[axis]);
        low = drift_min(low, along);
        high = drift_max(high, along);
    }
    const float last = (float)(grid->all.high[axis] - 2);
    const uint32_t end = (uint32_t)drift_clamp(high + GROWTH, 1, last);
    for (at[axis] = (uint32_t)drift_clamp(low - GROWTH, 1, last); at[axis] <= end; at[axis]++) {
        if (axis == 0) {
            grid->cells[drift_cell_index(grid, at[0], at[1], at[2])] = CELL_TOUCHED;
            continue;
        }
        drift_polygon piece;
        slice(shape, axis, (float)at[axis] - GROWTH, (float)at[axis] + 1 + GROWTH, &piece);
        if (piece.count > 0) {
            touch(grid, &piece, axis - 1, at);
        }
    }
}

// A step off the end of a row lands at the start of the next, but both are in the border.
static void flood(drift_voxels *grid, uint32_t count)
{
    const uint32_t strides[] = {1, grid->all.high[0], grid->all.high[0] * grid->all.high[1]};
    uint32_t *queue = drift_allocate(grid->mesh->allocator, count, sizeof(*queue));
    uint32_t reached = 1;
    grid->cells[0] = DRIFT_CELL_OUTSIDE;
    for (uint32_t next = 0; next < reached; next++) {
        for (uint32_t way = 0; way < 6; way++) {
            const uint32_t stride = strides[way / 2];
            const uint32_t cell = way % 2 ? queue[next] + stride : queue[next] - stride;
            if (cell < count && grid->cells[cell] == CELL_ENCLOSED) {
                grid->cells[cell] = DRIFT_CELL_OUTSIDE;
                queue[reached++] = cell;
            }
        }
    }
    grid->solid_count = count - reached;
    drift_free(grid->mesh->allocator, queue);
}

drift_voxels drift_voxelize(const drift_decomposition_desc *mesh, drift_bounds bounds)
{
    const drift_vec3 size = drift_bounds_size(bounds);
    const float cell = drift_max(size.x, drift_max(size.y, size.z)) / (float)mesh->resolution;
    drift_voxels grid = {.mesh = mesh,
                         .origin = drift_vec3_subtract(bounds.min, drift_vec3_splat(BORDER * cell)),
                         .cell = cell};
    uint32_t count = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        grid.all.high[axis] =
            (uint32_t)(drift_vec3_dot(size, directions[axis]) / cell + BORDER) + 3;
        count *= grid.all.high[axis];
    }
    grid.cells = drift_allocate(mesh->allocator, count, 1);
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        drift_polygon triangle;
        uint32_t at[3] = {0};
        load_triangle(&grid, first, &triangle);
        touch(&grid, &triangle, 2, at);
    }
    flood(&grid, count);
    return grid;
}

static bool is_buried(const drift_voxels *grid, const uint32_t node[3])
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (node[axis] == 0 || node[axis] >= grid->all.high[axis]) {
            return false;
        }
    }
    for (uint32_t bits = 0; bits < 8; bits++) {
        if (!drift_cell_is_solid(grid, node[0] - (bits & 1), node[1] - (bits >> 1 & 1),
                                 node[2] - (bits >> 2))) {
            return false;
        }
    }
    return true;
}

void drift_voxels_surface(const drift_voxels *grid, drift_cell_box box, drift_point_list *points)
{
    const drift_allocator *allocator = grid->mesh->allocator;
    for (uint32_t first = 0; first < grid->mesh->index_count; first += 3) {
        drift_polygon shape;
        load_triangle(grid, first, &shape);
        // A little short, or a triangle that lies in a side of the box would go to both neighbours.
        for (uint32_t axis = 0; axis < 3 && shape.count > 0; axis++) {
            slice(&shape, axis, (float)box.low[axis] + GROWTH, (float)box.high[axis] - GROWTH,
                  &shape);
        }
        for (uint32_t corner = 0; corner < shape.count; corner++) {
            DRIFT_ARRAY_PUSH(allocator, points, shape.corners[corner].point);
        }
    }
    for (uint32_t bits = 0; bits < 8; bits++) {
        uint32_t node[3];
        for (uint32_t axis = 0; axis < 3; axis++) {
            node[axis] = bits >> axis & 1 ? box.high[axis] : box.low[axis];
        }
        if (is_buried(grid, node)) {
            DRIFT_ARRAY_PUSH(allocator, points,
                             drift_vec3_make((float)node[0], (float)node[1], (float)node[2]));
        }
    }
}
