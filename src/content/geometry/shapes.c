// The primitive shapes: boxes as six grids, and round things as an outline turned about Y.
#include "content/geometry/vertices.h"

enum {
    MIN_SEGMENTS = 3,
    MAX_SEGMENTS = 1024,
    MAX_HEIGHTS_A_SIDE = 8193,
    BOX_FACES = 6,
};

static uint32_t clamp_segments(uint32_t segments, uint32_t least)
{
    return drift_min_u32(drift_max_u32(segments, least), MAX_SEGMENTS);
}

// With room for that many, and none used yet.
static drift_geometry start_shape(const drift_allocator *allocator, size_t vertices, size_t quads)
{
    drift_geometry shape = {.allocator = allocator};
    shape.positions = drift_allocate(allocator, vertices, sizeof(drift_vec3));
    shape.normals = drift_allocate(allocator, vertices, sizeof(drift_vec3));
    shape.tangents = drift_allocate(allocator, vertices, sizeof(drift_vec4));
    shape.uvs[0] = drift_allocate(allocator, vertices, sizeof(drift_vec2));
    shape.indices = drift_allocate(allocator, 6 * quads, sizeof(uint32_t));
    return shape;
}

static void add_vertex(drift_geometry *shape, drift_vec3 position, drift_vec3 normal,
                       drift_vec3 tangent, drift_vec2 uv)
{
    const uint32_t vertex = shape->vertex_count++;
    shape->positions[vertex] = position;
    shape->normals[vertex] = normal;
    shape->tangents[vertex] = drift_vec4_from(tangent, 1);
    shape->uvs[0][vertex] = uv;
}

// Leaves it out if two corners meet, as they do at poles and sharp edges.
static void add_triangle(drift_geometry *shape, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t corners[] = {a, b, c};
    for (uint32_t i = 0; i < 3; ++i) {
        const drift_vec3 next = shape->positions[corners[(i + 1) % 3]];
        if (drift_vec3_is_zero(drift_vec3_subtract(next, shape->positions[corners[i]]))) {
            return;
        }
    }
    for (uint32_t i = 0; i < 3; ++i) {
        shape->indices[shape->index_count++] = corners[i];
    }
}

// Joins the latest vertices, which run left to right in rows from the bottom.
static void add_grid(drift_geometry *shape, uint32_t columns, uint32_t rows)
{
    const uint32_t first = shape->vertex_count - columns * rows;
    for (uint32_t row = 0; row + 1 < rows; ++row) {
        for (uint32_t column = 0; column + 1 < columns; ++column) {
            const uint32_t low = first + row * columns + column;
            const uint32_t high = low + columns;
            add_triangle(shape, low, low + 1, high + 1);
            add_triangle(shape, low, high + 1, high);
        }
    }
}

// Twice the quad's area, along the normal of the side from which its corners run counter-clockwise.
static drift_vec3 quad_area(const drift_vec3 corners[4])
{
    return drift_vec3_cross(drift_vec3_subtract(corners[2], corners[0]),
                            drift_vec3_subtract(corners[3], corners[1]));
}

// Whether the diagonal from the first corner lies inside, as only one does in a dart.
static bool first_diagonal_is_inside(const drift_vec3 corners[4])
{
    const drift_vec3 diagonal = drift_vec3_subtract(corners[2], corners[0]);
    return drift_vec3_dot(
               drift_vec3_cross(drift_vec3_subtract(corners[1], corners[0]), diagonal),
               drift_vec3_cross(diagonal, drift_vec3_subtract(corners[3], corners[0]))) >= 0;
}

drift_geometry drift_geometry_quad(const drift_allocator *allocator, const drift_vec3 corners[4],
                                   const drift_vec3 *away_from)
{
    static const drift_vec2 uvs[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    const drift_vec3 up = {0, 1, 0};
    const drift_vec3 middle = drift_vec3_lerp(drift_vec3_lerp(corners[0], corners[2], 0.5f),
                                              drift_vec3_lerp(corners[1], corners[3], 0.5f), 0.5f);
    const drift_vec3 outward = away_from ? drift_vec3_subtract(middle, *away_from) : up;
    const bool reversed = drift_vec3_dot(quad_area(corners), outward) < 0;
    const drift_vec3 ordered[] = {corners[0], corners[reversed ? 3 : 1], corners[2],
                                  corners[reversed ? 1 : 3]};
    const drift_vec3 normal = drift_direction_or(quad_area(ordered), up);
    drift_geometry quad = start_shape(allocator, DRIFT_COUNT(ordered), 1);
    for (uint32_t i = 0; i < DRIFT_COUNT(ordered); ++i) {
        add_vertex(&quad, ordered[i], normal, drift_vec3_perpendicular(normal), uvs[i]);
    }
    const uint32_t first = first_diagonal_is_inside(ordered) ? 0 : 1;
    add_triangle(&quad, first, first + 1, first + 2);
    add_triangle(&quad, first, first + 2, (first + 3) % 4);
    drift_geometry_make_tangents(&quad, 0);
    return quad;
}

// The rise across a height's neighbours, which lie `stride` apart, for each cell between them.
static float rise_at(const float *height, uint32_t index, uint32_t count, ptrdiff_t stride)
{
    const ptrdiff_t before = index > 0;
    const ptrdiff_t after = index + 1 < count;
    return (height[after * stride] - height[-before * stride]) / (float)(before + after);
}

static bool check_heightfield(const float *heights, uint32_t columns, uint32_t rows,
                              drift_vec2 size, drift_error *error)
{
    if (drift_min_u32(columns, rows) < 2 || drift_max_u32(columns, rows) > MAX_HEIGHTS_A_SIDE) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            "the heightfield has %u columns and %u rows, but needs from 2 to %d of each", columns,
            rows, MAX_HEIGHTS_A_SIDE);
    }
    if (!(size.x > 0 && size.y > 0 && isfinite(size.x + size.y))) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "heightfield.size must be finite and more than 0");
    }
    for (uint32_t i = 0; i < columns * rows; ++i) {
        if (!isfinite(heights[i])) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "heightfield.heights[%u] must be finite",
                              i);
        }
    }
    return true;
}

drift_geometry drift_geometry_heightfield(const drift_allocator *allocator, const float *heights,
                                          uint32_t columns, uint32_t rows, drift_vec2 size,
                                          drift_error *error)
{
    if (!check_heightfield(heights, columns, rows, size, error)) {
        return (drift_geometry){.allocator = allocator};
    }
    drift_geometry sheet =
        start_shape(allocator, (size_t)columns * rows, (size_t)(columns - 1) * (rows - 1));
    const drift_vec2 cells = {(float)(columns - 1), (float)(rows - 1)};
    // Column by column, which makes the grid face up, with each cell cut from its least corner.
    for (uint32_t column = 0; column < columns; ++column) {
        for (uint32_t row = 0; row < rows; ++row) {
            const float *height = &heights[(size_t)row * columns + column];
            const drift_vec2 uv = {(float)column / cells.x, (float)row / cells.y};
            const drift_vec3 along = {size.x / cells.x, rise_at(height, column, columns, 1), 0};
            const drift_vec3 across = {0, rise_at(height, row, rows, columns), size.y / cells.y};
            add_vertex(
                &sheet, drift_vec3_make((uv.x - 0.5f) * size.x, *height, (uv.y - 0.5f) * size.y),
                drift_direction_or(drift_vec3_cross(across, along), drift_vec3_make(0, 1, 0)),
                drift_direction_or(along, drift_vec3_make(1, 0, 0)), uv);
        }
    }
    add_grid(&sheet, rows, columns);
    return sheet;
}

typedef struct box_face {
    drift_vec3 right, up;
} box_face;

static const box_face box_faces[BOX_FACES] = {
    {{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, 1}},  {{1, 0, 0}, {0, 1, 0}},
    {{-1, 0, 0}, {0, 1, 0}}, {{0, 0, -1}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
};

typedef struct box_form {
    drift_vec3 size;
    float radius;
    uint32_t steps; // in a face's half of a rounded edge
} box_form;

// One line of a face's grid: the side that it is on, and how far its normal leans that way.
typedef struct box_line {
    float side, lean;
} box_line;

static box_line box_line_at(uint32_t index, uint32_t steps)
{
    const float side = index <= steps ? -1.0f : 1.0f;
    const uint32_t step = index <= steps ? steps - index : index - steps - 1;
    if (step == 0) {
        return (box_line){side, 0};
    }
    // Exactly 1 where two faces meet, so that they agree to the bit.
    const float lean = step == steps ? 1 : (float)drift_tan(DRIFT_PI / 4 * step / steps);
    return (box_line){side, side * lean};
}

static drift_vec3 on_face(box_face face, float across, float up)
{
    const drift_vec3 out = drift_vec3_cross(face.right, face.up);
    return drift_vec3_add_scaled(drift_vec3_add_scaled(out, face.right, across), face.up, up);
}

static float share_along(drift_vec3 position, drift_vec3 axis, drift_vec3 size)
{
    const float extent = drift_vec3_dot(size, drift_vec3_abs(axis));
    return extent > 0 ? drift_vec3_dot(position, axis) / extent : 0;
}

static void add_box_face(drift_geometry *shape, const box_form *box, box_face face)
{
    const uint32_t lines = 2 * (box->steps + 1);
    const drift_vec3 core =
        drift_vec3_subtract(drift_vec3_scale(box->size, 0.5f), drift_vec3_splat(box->radius));
    for (uint32_t row = 0; row < lines; ++row) {
        const box_line up = box_line_at(row, box->steps);
        for (uint32_t column = 0; column < lines; ++column) {
            const box_line across = box_line_at(column, box->steps);
            const drift_vec3 normal = drift_vec3_normalize(on_face(face, across.lean, up.lean));
            const drift_vec3 corner =
                drift_vec3_multiply(on_face(face, across.side, up.side), core);
            const drift_vec3 position = drift_vec3_add_scaled(corner, normal, box->radius);
            const drift_vec2 uv = {0.5f + share_along(position, face.right, box->size),
                                   0.5f - share_along(position, face.up, box->size)};
            add_vertex(shape, position, normal, drift_direction_in_plane(face.right, normal), uv);
        }
    }
    add_grid(shape, lines, lines);
}

static drift_geometry make_box(const drift_allocator *allocator, box_form box, uint32_t face_count)
{
    const size_t lines = 2 * ((size_t)box.steps + 1);
    drift_geometry shape =
        start_shape(allocator, face_count * lines * lines, face_count * (lines - 1) * (lines - 1));
    for (uint32_t face = 0; face < face_count; ++face) {
        add_box_face(&shape, &box, box_faces[face]);
    }
    return shape;
}

drift_geometry drift_geometry_box(const drift_allocator *allocator, drift_vec3 size)
{
    return make_box(allocator, (box_form){.size = drift_vec3_abs(size)}, BOX_FACES);
}

drift_geometry drift_geometry_rounded_box(const drift_allocator *allocator, drift_vec3 size,
                                          float radius, uint32_t segments)
{
    size = drift_vec3_abs(size);
    radius = drift_clamp(radius, 0, drift_min(size.x, drift_min(size.y, size.z)) / 2);
    const uint32_t steps = radius > 0 ? (clamp_segments(segments, 1) + 1) / 2 : 0;
    return make_box(allocator, (box_form){size, radius, steps}, BOX_FACES);
}

drift_geometry drift_geometry_plane(const drift_allocator *allocator, drift_vec2 size)
{
    return make_box(allocator, (box_form){.size = {fabsf(size.x), 0, fabsf(size.y)}}, 1);
}

// `point` and `normal` are (outward, upward). The seam is at the back, so that the middle of an
// image faces +Z.
static void add_ring(drift_geometry *shape, uint32_t segments, drift_vec2 point, drift_vec2 normal,
                     float v)
{
    for (uint32_t column = 0; column <= segments; ++column) {
        const double angle = 2 * DRIFT_PI * (column % segments) / segments;
        const float x = (float)-drift_sin(angle);
        const float z = (float)-drift_cos(angle);
        const drift_vec2 uv = {(float)column / (float)segments, v};
        add_vertex(shape, drift_vec3_make(x * point.x, point.y, z * point.x),
                   drift_vec3_make(x * normal.x, normal.y, z * normal.x), drift_vec3_make(z, 0, -x),
                   uv);
    }
}

static drift_geometry start_rings(const drift_allocator *allocator, uint32_t segments, size_t rings)
{
    return start_shape(allocator, rings * (segments + 1), (rings - 1) * segments);
}

drift_geometry drift_geometry_capsule(const drift_allocator *allocator, float radius, float height,
                                      uint32_t segments)
{
    segments = clamp_segments(segments, MIN_SEGMENTS);
    radius = fabsf(radius);
    const float middle = drift_max(fabsf(height) - 2 * radius, 0);
    const double outline = DRIFT_PI * radius + middle;
    const double length = outline > FLT_MIN ? outline : FLT_MIN;
    const uint32_t steps = (segments + 3) / 4; // from a pole to the side
    const uint32_t rings = 2 * steps + (middle > 0 ? 2 : 1);
    drift_geometry shape = start_rings(allocator, segments, rings);
    for (uint32_t ring = 0; ring < rings; ++ring) {
        const float side = ring <= steps ? -1.0f : 1.0f;
        const double angle = DRIFT_PI / 2 * (ring <= steps ? ring : rings - 1 - ring) / steps;
        const drift_vec2 normal = {(float)drift_sin(angle), side * (float)drift_cos(angle)};
        const drift_vec2 point = {normal.x * radius, normal.y * radius + side * middle / 2};
        const float from_pole = (float)(angle * radius / length);
        add_ring(&shape, segments, point, normal, side < 0 ? 1 - from_pole : from_pole);
    }
    add_grid(&shape, segments + 1, rings);
    return shape;
}

drift_geometry drift_geometry_sphere(const drift_allocator *allocator, float radius,
                                     uint32_t segments)
{
    return drift_geometry_capsule(allocator, radius, 0, segments);
}

// An image lies flat on a cap, as on a box's top or bottom.
static void add_cap(drift_geometry *shape, uint32_t segments, float radius, float y, float side)
{
    const uint32_t first = shape->vertex_count;
    const drift_vec2 normal = {0, side};
    add_ring(shape, segments, (drift_vec2){side > 0 ? 1 : 0, y}, normal, 0);
    add_ring(shape, segments, (drift_vec2){side > 0 ? 0 : 1, y}, normal, 0);
    for (uint32_t vertex = first; vertex < shape->vertex_count; ++vertex) {
        const drift_vec3 unit = shape->positions[vertex];
        shape->positions[vertex] = drift_vec3_make(unit.x * radius, y, unit.z * radius);
        shape->uvs[0][vertex] = (drift_vec2){(1 + unit.x) / 2, (1 + side * unit.z) / 2};
        shape->tangents[vertex] = (drift_vec4){1, 0, 0, 1};
    }
    add_grid(shape, segments + 1, 2);
}

drift_geometry drift_geometry_cylinder(const drift_allocator *allocator, float radius, float height,
                                       uint32_t segments)
{
    segments = clamp_segments(segments, MIN_SEGMENTS);
    radius = fabsf(radius);
    const float top = fabsf(height) / 2;
    const drift_vec2 outward = {1, 0};
    drift_geometry shape = start_rings(allocator, segments, 6);
    add_ring(&shape, segments, (drift_vec2){radius, -top}, outward, 1);
    add_ring(&shape, segments, (drift_vec2){radius, top}, outward, 0);
    add_grid(&shape, segments + 1, 2);
    add_cap(&shape, segments, radius, -top, -1);
    add_cap(&shape, segments, radius, top, 1);
    return shape;
}

// From the outline's point before `index` to that one, as (outward, upward, 0). Zero past an end.
static drift_vec3 outline_step(const drift_vec2 *outline, uint32_t count, uint32_t index)
{
    if (index == 0 || index >= count) {
        return drift_vec3_splat(0);
    }
    return drift_vec3_make(outline[index].x - outline[index - 1].x,
                           outline[index].y - outline[index - 1].y, 0);
}

drift_geometry drift_geometry_lathe(const drift_allocator *allocator, const drift_vec2 *outline,
                                    uint32_t point_count, uint32_t segments)
{
    if (point_count < 2) {
        return (drift_geometry){.allocator = allocator};
    }
    segments = clamp_segments(segments, MIN_SEGMENTS);
    float length = 0;
    for (uint32_t i = 1; i < point_count; ++i) {
        length += drift_vec3_length(outline_step(outline, point_count, i));
    }
    drift_geometry shape = start_rings(allocator, segments, point_count);
    float travelled = 0;
    for (uint32_t i = 0; i < point_count; ++i) {
        const drift_vec3 before = outline_step(outline, point_count, i);
        const drift_vec3 after = outline_step(outline, point_count, i + 1);
        const drift_vec3 along = drift_direction_or(
            drift_vec3_add(drift_vec3_normalize(before), drift_vec3_normalize(after)),
            drift_vec3_make(0, 1, 0));
        travelled += drift_vec3_length(before);
        add_ring(&shape, segments, outline[i], (drift_vec2){along.y, -along.x},
                 length > 0 ? 1 - travelled / length : 0);
    }
    add_grid(&shape, segments + 1, point_count);
    return shape;
}
