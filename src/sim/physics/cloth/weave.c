// Makes a sheet's points, links and hinges from triangles.
#include "base/sort.h"
#include "sim/physics/cloth/sheet.h"

#define WELD_CELL 1.0e-4f
#define WELD_DISTANCE 2.0e-5f
#define FLAT 1.0e-3f // a hinge's gap, over the distance between its corners
// A bent grid pleats a little along its diagonals, and keeps only this share of its stiffness.
#define GRID_YIELD (5.0f / 6)

typedef struct loom {
    drift_arena *arena;
    uint32_t *count;
    drift_sheet_point *points;
    drift_sheet_anchor *anchors;
    uint16_t *vertices;
    drift_sheet_triangle *triangles;
    drift_sheet_link *links;
    drift_sheet_hinge *hinges;
} loom;

void drift_cloth_grid_fill(const drift_cloth_grid *grid, drift_vec3 *positions, uint32_t *indices)
{
    const uint32_t columns = grid->columns;
    for (uint32_t vertex = 0; vertex < columns * grid->rows; vertex++) {
        const uint32_t column = vertex % columns;
        const uint32_t row = vertex / columns;
        positions[vertex] =
            drift_vec3_make(grid->size.x * ((float)column / (float)(columns - 1) - 0.5f),
                            grid->size.y * (0.5f - (float)row / (float)(grid->rows - 1)), 0);
        // The cells are cut each way in turn, so that the sheet leans to neither side.
        const uint32_t corners[] = {vertex - columns - 1, vertex - 1, vertex, vertex - columns};
        static const uint8_t order[] = {0, 1, 2, 0, 2, 3};
        for (uint32_t i = 0; column > 0 && row > 0 && i < DRIFT_COUNT(order); i++) {
            *indices++ = corners[(order[i] + column % 2 + row % 2) % 4];
        }
    }
}

static bool check_triangles(const drift_cloth_desc *desc, drift_error *error)
{
    if (desc->vertex_count > DRIFT_CLOTH_MAX_VERTICES ||
        desc->index_count > DRIFT_CLOTH_MAX_INDICES) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "the cloth has %u vertices and %u indices, but may have %d and %d",
                          desc->vertex_count, desc->index_count, DRIFT_CLOTH_MAX_VERTICES,
                          DRIFT_CLOTH_MAX_INDICES);
    }
    if (!desc->indices || desc->index_count % 3 != 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "cloth.indices must have three for each triangle");
    }
    for (uint32_t at = 0; at < desc->index_count; at++) {
        if (desc->indices[at] >= desc->vertex_count) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "cloth.indices[%u] is %u, but there are only %u vertices", at,
                              desc->indices[at], desc->vertex_count);
        }
    }
    for (uint32_t at = 0; at < desc->vertex_count; at++) {
        if (!drift_is_within(desc->positions[at], (float)DRIFT_CLOTH_MAX_SIZE)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "cloth.positions[%u] must be finite, and within %g m", at,
                              DRIFT_CLOTH_MAX_SIZE);
        }
    }
    return true;
}

// Of the cell that holds one corner of a small cube round the position.
static uint64_t weld_key(drift_vec3 position, uint32_t corner, float distance)
{
    const float parts[] = {position.x, position.y, position.z};
    int32_t cell[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float part = parts[axis] + (corner >> axis & 1 ? distance : -distance);
        cell[axis] = (int32_t)floorf(part / WELD_CELL);
    }
    return drift_hash_bytes(cell, sizeof(cell), 0);
}

static void weld(loom *made, const drift_cloth_desc *desc)
{
    const drift_quat rotation = drift_quat_normalize(desc->rotation);
    drift_map cells = {.allocator = made->arena->allocator};
    drift_map_reserve(&cells, desc->vertex_count);
    uint32_t count = 0;
    for (uint32_t vertex = 0; vertex < desc->vertex_count; vertex++) {
        const drift_vec3 rest = desc->positions[vertex];
        uint32_t point = count;
        for (uint32_t corner = 0; corner < 8 && point == count; corner++) {
            drift_map_find(&cells, weld_key(rest, corner, WELD_DISTANCE), &point);
        }
        if (point == count) {
            drift_map_set(&cells, weld_key(rest, 0, 0), count++);
            const drift_vec3 position = drift_quat_rotate(rotation, rest);
            made->points[point] = (drift_sheet_point){.position = position, .before = position};
            made->anchors[point] = (drift_sheet_anchor){
                .rest = rest, .area = DRIFT_SHEET_MIN_AREA, .tether_length = FLT_MAX};
        }
        made->vertices[vertex] = (uint16_t)point;
    }
    drift_map_release(&cells);
    made->count[DRIFT_RUN_VERTICES] = desc->vertex_count;
    made->count[DRIFT_RUN_POINTS] = count;
    made->count[DRIFT_RUN_ANCHORS] = count;
}

static void add_triangles(loom *made, const drift_cloth_desc *desc)
{
    for (uint32_t at = 0; at < desc->index_count; at += 3) {
        drift_sheet_triangle triangle = {0};
        drift_vec3 corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            triangle.points[i] = made->vertices[desc->indices[at + i]];
            corners[i] = made->anchors[triangle.points[i]].rest;
        }
        triangle.area =
            drift_vec3_length(drift_face_across(corners[0], corners[1], corners[2])) / 2;
        if (triangle.area > DRIFT_SHEET_MIN_AREA) {
            made->triangles[made->count[DRIFT_RUN_TRIANGLES]++] = triangle;
            for (uint32_t i = 0; i < 3; i++) {
                made->anchors[triangle.points[i]].area += triangle.area / 3;
            }
        }
    }
}

// Folding it by an angle takes half of stiffness * angle^2 * length^2 / area, as in a thin shell.
static void add_hinge(loom *made, const drift_sheet_link *edge, const uint16_t corners[2])
{
    const drift_vec3 start = made->anchors[edge->points[0]].rest;
    const drift_vec3 span = drift_vec3_subtract(made->anchors[edge->points[1]].rest, start);
    drift_vec3 arms[2];
    float along[2];
    float heights[2];
    for (uint32_t i = 0; i < 2; i++) {
        arms[i] = drift_vec3_subtract(made->anchors[corners[i]].rest, start);
        along[i] = drift_vec3_dot(arms[i], span) / (edge->length * edge->length);
        heights[i] = drift_vec3_length(drift_vec3_cross(arms[i], span)) / edge->length;
    }
    const float width = heights[0] + heights[1];
    const float across = heights[0] / width;
    const float share = drift_lerp(along[0], along[1], across);
    const float gap = sqrtf(drift_square_between(drift_vec3_scale(span, share),
                                                 drift_vec3_lerp(arms[0], arms[1], across)));
    const float lever = heights[1] * across;
    if (fabsf(share) <= DRIFT_HINGE_MAX_SHARE) {
        made->hinges[made->count[DRIFT_RUN_HINGES]++] =
            (drift_sheet_hinge){{edge->points[0], edge->points[1], corners[0], corners[1]},
                                {share, across},
                                gap > FLAT * width ? gap : 0,
                                GRID_YIELD * lever * lever * width / (2 * edge->length)};
    }
}

// An edge is as stiff as the area on either side of it, over its length squared.
static void add_edges(loom *made)
{
    const uint32_t count = 3 * made->count[DRIFT_RUN_TRIANGLES];
    uint64_t *keys = DRIFT_ARENA_NEW(made->arena, uint64_t, 2 * count);
    for (uint32_t side = 0; side < count; side++) {
        const uint16_t *points = made->triangles[side / 3].points;
        const uint32_t a = points[(side + 1) % 3];
        const uint32_t b = points[(side + 2) % 3];
        keys[side] = (uint64_t)(drift_min_u32(a, b) << 16 | drift_max_u32(a, b)) << 32 | side;
    }
    drift_sort(keys, keys + count, count, 32);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        drift_sheet_link link = {
            .points = {(uint16_t)(keys[first] >> 48), (uint16_t)(keys[first] >> 32)}};
        const float square = drift_square_between(made->anchors[link.points[0]].rest,
                                                  made->anchors[link.points[1]].rest);
        link.length = sqrtf(square);
        float area = 0;
        uint16_t corners[2];
        for (; end < count && keys[end] >> 32 == keys[first] >> 32; end++) {
            const uint32_t side = (uint32_t)keys[end];
            area += made->triangles[side / 3].area;
            corners[end > first] = made->triangles[side / 3].points[side % 3];
            if (end > first && corners[0] != corners[1]) {
                add_hinge(made, &link, corners);
            }
        }
        link.give = square / area;
        made->links[made->count[DRIFT_RUN_LINKS]++] = link;
    }
}

// Orders records, which each begin with `width` points, so that neighbours seldom share one. The
// processor can then work on several at once, and no side of the sheet is always solved last.
static void *interleave(const loom *made, const void *records, uint32_t count, size_t size,
                        uint32_t width)
{
    uint64_t *taken = DRIFT_ARENA_NEW(made->arena, uint64_t, made->count[DRIFT_RUN_POINTS]);
    uint64_t *keys = DRIFT_ARENA_NEW(made->arena, uint64_t, 2 * count);
    for (uint32_t row = 0; row < count; row++) {
        const uint16_t *points = (const void *)((const char *)records + row * size);
        uint64_t used = 0;
        for (uint32_t i = 0; i < width; i++) {
            used |= taken[points[i]];
        }
        const int color = __builtin_ctzll(~used | (uint64_t)1 << 63);
        for (uint32_t i = 0; i < width; i++) {
            taken[points[i]] |= (uint64_t)1 << color;
        }
        keys[row] = (uint64_t)color << 32 | row;
    }
    drift_sort(keys, keys + count, count, 32);
    char *sorted = drift_arena_take(made->arena, count, size);
    for (uint32_t row = 0; row < count; row++) {
        memcpy(sorted + row * size, (const char *)records + (uint32_t)keys[row] * size, size);
    }
    return sorted;
}

static void fill_grid(drift_cloth_desc *desc, drift_arena *arena)
{
    desc->vertex_count = desc->grid.columns * desc->grid.rows;
    desc->index_count = drift_cloth_grid_indices(&desc->grid);
    drift_vec3 *positions = DRIFT_ARENA_NEW(arena, drift_vec3, desc->vertex_count);
    uint32_t *indices = DRIFT_ARENA_NEW(arena, uint32_t, desc->index_count);
    drift_cloth_grid_fill(&desc->grid, positions, indices);
    desc->positions = positions;
    desc->indices = indices;
}

bool drift_weave_sheet(const drift_cloth_desc *desc, drift_arena *arena, drift_weave *weave,
                       drift_error *error)
{
    drift_cloth_desc from = *desc;
    if (!from.positions) {
        fill_grid(&from, arena);
    }
    if (!check_triangles(&from, error)) {
        return false;
    }
    *weave = (drift_weave){0};
    loom made = {.arena = arena, .count = weave->count};
    made.points = DRIFT_ARENA_NEW(arena, drift_sheet_point, from.vertex_count);
    made.anchors = DRIFT_ARENA_NEW(arena, drift_sheet_anchor, from.vertex_count);
    made.vertices = DRIFT_ARENA_NEW(arena, uint16_t, from.vertex_count);
    made.triangles = DRIFT_ARENA_NEW(arena, drift_sheet_triangle, from.index_count / 3);
    made.links = DRIFT_ARENA_NEW(arena, drift_sheet_link, from.index_count);
    made.hinges = DRIFT_ARENA_NEW(arena, drift_sheet_hinge, from.index_count);
    weld(&made, &from);
    add_triangles(&made, &from);
    add_edges(&made);
    weave->records[DRIFT_RUN_POINTS] = made.points;
    weave->records[DRIFT_RUN_ANCHORS] = made.anchors;
    weave->records[DRIFT_RUN_VERTICES] = made.vertices;
    weave->records[DRIFT_RUN_TRIANGLES] = made.triangles;
    weave->records[DRIFT_RUN_LINKS] =
        interleave(&made, made.links, made.count[DRIFT_RUN_LINKS], sizeof(*made.links), 2);
    weave->records[DRIFT_RUN_HINGES] =
        interleave(&made, made.hinges, made.count[DRIFT_RUN_HINGES], sizeof(*made.hinges), 4);
    return made.count[DRIFT_RUN_TRIANGLES] > 0 ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "the cloth has no triangle with any area");
}
