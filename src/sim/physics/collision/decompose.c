// Cuts a mesh into convex hulls. The region whose hull takes in the most empty space is cut in two,
// again and again. Cells choose the cuts, but each hull is of the triangles themselves.
#include "drift/schema.h"
#include "sim/physics/collision/mesh.h"
#include "sim/physics/collision/voxels.h"
#include "sim/physics/fields.h"

// A cut that frees less than this share of a region's empty space is judged by the next one.
#define WORTHWHILE 0.15f
#define SHEET_HALF_THICKNESS 0.05f // of a cell

enum {
    COARSE_CUTS = 6 // along each axis, before closing in on the best
};

static const drift_field fields[] = {DRIFT_DECOMPOSITION_FIELDS(drift_decomposition_desc)};
static const drift_schema schema =
    DRIFT_SCHEMA("decomposition", drift_decomposition_desc, fields, "A mesh to cut into hulls");

drift_decomposition_desc drift_decomposition_defaults(void)
{
    drift_decomposition_desc desc;
    drift_schema_defaults(&schema, &desc);
    return desc;
}

typedef struct region {
    drift_cell_box box;
    uint32_t waste; // empty cells inside its hull
} region;

typedef struct cutter {
    const drift_allocator *allocator;
    drift_voxels grid;
    drift_point_list points; // scratch
    region regions[DRIFT_COMPOUND_MAX_PARTS];
    uint32_t count;
} cutter;

typedef struct cut {
    uint32_t axis, at;
    float volume; // of the hulls that it leaves
} cut;

// The solid cells of a row are from `*first` up to the result, which is `*first` if there are none.
static uint32_t row_span(const drift_voxels *grid, drift_cell_box box, uint32_t y, uint32_t z,
                         uint32_t *first)
{
    uint32_t end = box.high[0];
    *first = box.low[0];
    while (*first < end && !drift_cell_is_solid(grid, *first, y, z)) {
        ++*first;
    }
    while (end > *first && !drift_cell_is_solid(grid, end - 1, y, z)) {
        end--;
    }
    return end;
}

// Lists the corners at both ends of each row's solid cells, and returns the box round them.
static drift_cell_box list_cell_corners(cutter *work, drift_cell_box box)
{
    drift_cell_box tight = {{UINT32_MAX, UINT32_MAX, UINT32_MAX}, {0}};
    work->points.count = 0;
    for (uint32_t z = box.low[2]; z < box.high[2]; z++) {
        for (uint32_t y = box.low[1]; y < box.high[1]; y++) {
            uint32_t first;
            const uint32_t end = row_span(&work->grid, box, y, z, &first);
            for (uint32_t bits = 0; bits < 8 && end > first; bits++) {
                const uint32_t node[] = {bits & 1 ? end : first, y + (bits >> 1 & 1),
                                         z + (bits >> 2)};
                DRIFT_ARRAY_PUSH(work->allocator, &work->points,
                                 drift_vec3_make((float)node[0], (float)node[1], (float)node[2]));
                for (uint32_t axis = 0; axis < 3; axis++) {
                    tight.low[axis] = drift_min_u32(tight.low[axis], node[axis]);
                    tight.high[axis] = drift_max_u32(tight.high[axis], node[axis]);
                }
            }
        }
    }
    return tight;
}

static float hull_volume(cutter *work, drift_cell_box box)
{
    drift_wrapping wrapping;
    list_cell_corners(work, box);
    return drift_wrap_points(work->allocator, work->points.items, work->points.count, &wrapping)
               ? drift_wrapping_bulk(&wrapping).volume
               : 0;
}

// Of one row, the empty cells whose centres are inside a hull.
static uint32_t row_waste(const drift_voxels *grid, const drift_wrapping *hull, drift_cell_box box,
                          uint32_t y, uint32_t z)
{
    const drift_vec3 start = {0.5f, (float)y + 0.5f, (float)z + 0.5f};
    float low = (float)box.low[0];
    float high = (float)box.high[0];
    for (uint32_t index = 0; index < hull->triangle_count; index++) {
        const uint8_t *corners = hull->triangles[index];
        const drift_vec3 base = hull->vertices[corners[0]];
        const drift_vec3 out =
            drift_vec3_cross(drift_vec3_subtract(hull->vertices[corners[1]], base),
                             drift_vec3_subtract(hull->vertices[corners[2]], base));
        const float room = drift_vec3_dot(drift_vec3_subtract(base, start), out);
        if (fabsf(out.x) > FLT_EPSILON) {
            low = out.x < 0 ? drift_max(low, room / out.x) : low;
            high = out.x > 0 ? drift_min(high, room / out.x) : high;
        } else if (room < -FLT_EPSILON) {
            return 0;
        }
    }
    uint32_t waste = 0;
    for (uint32_t x = box.low[0]; x < box.high[0]; x++) {
        waste += (float)x >= low && (float)x <= high && !drift_cell_is_solid(grid, x, y, z);
    }
    return waste;
}

static region make_region(cutter *work, drift_cell_box box)
{
    region made = {list_cell_corners(work, box), 0};
    drift_wrapping hull;
    work->points.count = 0;
    drift_voxels_surface(&work->grid, made.box, &work->points);
    if (drift_wrap_points(work->allocator, work->points.items, work->points.count, &hull)) {
        for (uint32_t z = made.box.low[2]; z < made.box.high[2]; z++) {
            for (uint32_t y = made.box.low[1]; y < made.box.high[1]; y++) {
                made.waste += row_waste(&work->grid, &hull, made.box, y, z);
            }
        }
    }
    return made;
}

static drift_cell_box side_of(drift_cell_box box, cut plane, uint32_t side)
{
    (side ? box.low : box.high)[plane.axis] = plane.at;
    return box;
}

static bool crosses(drift_cell_box box, cut plane)
{
    return plane.at > box.low[plane.axis] && plane.at < box.high[plane.axis];
}

static void try_cut(cutter *work, drift_cell_box box, cut plane, cut *best)
{
    if (crosses(box, plane)) {
        plane.volume = hull_volume(work, side_of(box, plane, 0));
        plane.volume += hull_volume(work, side_of(box, plane, 1));
        *best = plane.volume < best->volume ? plane : *best;
    }
}

static cut halving(drift_cell_box box, uint32_t axis)
{
    return (cut){axis, (box.low[axis] + box.high[axis]) / 2, 0};
}

// No one cut frees any of the space in a cup or a ring, so this looks at a second in each half.
static cut best_halving(cutter *work, drift_cell_box box)
{
    cut best = {.volume = FLT_MAX};
    for (uint32_t axis = 0; axis < 3; axis++) {
        cut plane = halving(box, axis);
        for (uint32_t side = 0; side < 2 && crosses(box, plane); side++) {
            const drift_cell_box half = side_of(box, plane, side);
            cut second = {.volume = hull_volume(work, half)};
            for (uint32_t other = 0; other < 3; other++) {
                try_cut(work, half, halving(half, other), &second);
            }
            plane.volume += second.volume;
        }
        best = crosses(box, plane) && plane.volume < best.volume ? plane : best;
    }
    return best;
}

static cut choose_cut(cutter *work, const region *worst)
{
    const drift_cell_box box = worst->box;
    cut best = {.volume = FLT_MAX};
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t step = (box.high[axis] - box.low[axis]) / COARSE_CUTS + 1;
        cut along = {axis, box.low[axis], FLT_MAX};
        for (uint32_t at = box.low[axis] + step; at < box.high[axis]; at += step) {
            try_cut(work, box, (cut){axis, at, 0}, &along);
        }
        while (step > 1) {
            const uint32_t middle = along.at;
            step = (step + 1) / 2;
            try_cut(work, box, (cut){axis, middle - step, 0}, &along);
            try_cut(work, box, (cut){axis, middle + step, 0}, &along);
        }
        best = along.volume < best.volume ? along : best;
    }
    const float freed = hull_volume(work, box) - best.volume;
    return freed > WORTHWHILE * (float)worst->waste ? best : best_halving(work, box);
}

// False when no more cuts are needed.
static bool cut_worst(cutter *work, float tolerance)
{
    region *worst = work->regions;
    uint32_t waste = 0;
    for (region *next = work->regions; next < work->regions + work->count; next++) {
        worst = next->waste > worst->waste ? next : worst;
        waste += next->waste;
    }
    if ((float)waste <= tolerance * (float)work->grid.solid_count) {
        return false;
    }
    // It has an empty cell and a solid one, so some cut crosses it and leaves solid on each side.
    const drift_cell_box box = worst->box;
    const cut plane = choose_cut(work, worst);
    *worst = make_region(work, side_of(box, plane, 0));
    work->regions[work->count++] = make_region(work, side_of(box, plane, 1));
    return true;
}

// Adds a small cube round each point, so that a flat sheet has a volume.
static void thicken(cutter *work)
{
    const float half =
        drift_max(SHEET_HALF_THICKNESS * work->grid.cell, (float)DRIFT_PHYSICS_MIN_SIZE);
    const uint32_t count = work->points.count;
    for (uint32_t index = 0; index < 8 * count; index++) {
        const drift_vec3 corner = {index & 1 ? half : -half, index & 2 ? half : -half,
                                   index & 4 ? half : -half};
        const drift_vec3 point = drift_vec3_add(work->points.items[index / 8], corner);
        DRIFT_ARRAY_PUSH(work->allocator, &work->points, point);
    }
}

// NULL if the region holds none of the mesh.
static drift_hull *make_hull(cutter *work, drift_cell_box box)
{
    const drift_voxels *grid = &work->grid;
    drift_point_list *points = &work->points;
    drift_wrapping wrapping;
    points->count = 0;
    drift_voxels_surface(grid, box, points);
    for (uint32_t index = 0; index < points->count; index++) {
        points->items[index] =
            drift_vec3_add_scaled(grid->origin, points->items[index], grid->cell);
    }
    if (!drift_wrap_points(work->allocator, points->items, points->count, &wrapping)) {
        thicken(work);
        if (!drift_wrap_points(work->allocator, points->items, points->count, &wrapping)) {
            return NULL;
        }
    }
    drift_error ignored;
    return drift_hull_create(work->allocator, wrapping.vertices, wrapping.vertex_count, &ignored);
}

static drift_compound *make_compound(cutter *work, drift_error *error)
{
    drift_compound_part parts[DRIFT_COMPOUND_MAX_PARTS] = {0};
    uint32_t count = 0;
    for (uint32_t index = 0; index < work->count; index++) {
        parts[count].shape = drift_shape_hull(make_hull(work, work->regions[index].box));
        count += parts[count].shape.hull != NULL;
    }
    drift_compound *compound = drift_compound_create(work->allocator, parts, count, error);
    for (uint32_t index = 0; index < count; index++) {
        drift_shape_release(&parts[index].shape);
    }
    return compound;
}

drift_compound *drift_compound_decompose(const drift_decomposition_desc *desc, drift_error *error)
{
    if (!drift_schema_check(&schema, desc, error) ||
        !drift_triangles_check(desc->positions, desc->vertex_count, desc->indices,
                               desc->index_count, error)) {
        return NULL;
    }
    drift_bounds bounds = drift_bounds_empty();
    for (uint32_t index = 0; index < desc->index_count; index++) {
        bounds = drift_bounds_include(bounds, desc->positions[desc->indices[index]]);
    }
    if (drift_vec3_length(drift_bounds_size(bounds)) < DRIFT_PHYSICS_MIN_SIZE) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "the mesh is less than %g m across",
                   DRIFT_PHYSICS_MIN_SIZE);
        return NULL;
    }
    cutter work = {.allocator = desc->allocator, .grid = drift_voxelize(desc, bounds), .count = 1};
    work.regions[0] = make_region(&work, work.grid.all);
    for (bool wasteful = true; wasteful && work.count < desc->max_hulls;) {
        wasteful = cut_worst(&work, desc->tolerance);
    }
    drift_compound *compound = make_compound(&work, error);
    drift_free(desc->allocator, work.grid.cells);
    DRIFT_ARRAY_FREE(desc->allocator, &work.points);
    return compound;
}
