// Outlines bodies from the same pieces that they collide with.
#include "sim/physics/collision/hull.h"
#include "sim/physics/shape.h"

enum {
    CIRCLE_LINES = 24
};

typedef struct pen {
    drift_debug_visitor *visit;
    void *user;
    drift_dvec3 origin;
    drift_debug_line line;
} pen;

static void draw(pen *out, drift_vec3 start, drift_vec3 end)
{
    out->line.start = drift_dvec3_offset(out->origin, start);
    out->line.end = drift_dvec3_offset(out->origin, end);
    out->visit(out->user, &out->line);
}

// From center + u, by way of center + v.
static void draw_arc(pen *out, drift_vec3 center, drift_vec3 u, drift_vec3 v, uint32_t lines)
{
    drift_vec3 start = drift_vec3_add(center, u);
    for (uint32_t index = 1; index <= lines; index++) {
        const double angle = 2 * DRIFT_PI * index / (double)CIRCLE_LINES;
        const drift_vec3 end = drift_vec3_add_scaled(
            drift_vec3_add_scaled(center, u, (float)drift_cos(angle)), v, (float)drift_sin(angle));
        draw(out, start, end);
        start = end;
    }
}

// A sphere, a capsule or a cylinder.
static void draw_tube(pen *out, const drift_convex *piece)
{
    const float radius = piece->radius + piece->half[0];
    const drift_segment core = drift_convex_core(piece);
    const drift_vec3 up = drift_vec3_scale(piece->axes[1], radius);
    const drift_vec3 sides[] = {drift_vec3_scale(piece->axes[0], radius),
                                drift_vec3_scale(piece->axes[2], radius)};
    draw_arc(out, core.start, sides[0], sides[1], CIRCLE_LINES);
    if (piece->half[1] > 0) {
        draw_arc(out, core.end, sides[0], sides[1], CIRCLE_LINES);
    }
    for (const drift_vec3 *side = sides; side < sides + DRIFT_COUNT(sides); side++) {
        if (piece->half[1] > 0) {
            draw(out, drift_vec3_add(core.start, *side), drift_vec3_add(core.end, *side));
            draw(out, drift_vec3_subtract(core.start, *side), drift_vec3_subtract(core.end, *side));
        }
        if (piece->kind == DRIFT_CONVEX_ROUND) {
            draw_arc(out, core.end, *side, up, CIRCLE_LINES / 2);
            draw_arc(out, core.start, *side, drift_vec3_negate(up), CIRCLE_LINES / 2);
        }
    }
}

static drift_vec3 box_corner(const drift_convex *box, uint32_t bits)
{
    drift_vec3 corner = box->center;
    for (uint32_t axis = 0; axis < 3; axis++) {
        corner = drift_vec3_add_scaled(corner, box->axes[axis],
                                       bits >> axis & 1 ? box->half[axis] : -box->half[axis]);
    }
    return corner;
}

static void draw_box(pen *out, const drift_convex *box)
{
    for (uint32_t corner = 0; corner < 8; corner++) {
        for (uint32_t bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                draw(out, box_corner(box, corner), box_corner(box, corner | bit));
            }
        }
    }
}

static drift_vec3 hull_vertex(const drift_convex *piece, uint32_t index)
{
    return drift_vec3_add(piece->center,
                          drift_mat3_apply(drift_convex_axes(piece), piece->hull->vertices[index]));
}

static void draw_hull(pen *out, const drift_convex *piece)
{
    const drift_hull *hull = piece->hull;
    uint64_t drawn[DRIFT_HULL_MAX_VERTICES] = {0}; // for each start, a bit for each end
    for (uint32_t face = 0; face < hull->faces.count; face++) {
        const drift_hull_loop outline = hull->faces.items[face].outline;
        const uint8_t *corners = hull->corners.items + outline.first;
        for (uint32_t index = 0; index < outline.count; index++) {
            const uint32_t start = corners[index];
            const uint32_t end = corners[(index + 1) % outline.count];
            if (!(drawn[end] >> start & 1)) {
                drawn[start] |= (uint64_t)1 << end;
                draw(out, hull_vertex(piece, start), hull_vertex(piece, end));
            }
        }
    }
}

static void draw_piece(void *out, const drift_convex *piece)
{
    if (piece->kind == DRIFT_CONVEX_TRIANGLE) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            draw(out, piece->corners[corner], piece->corners[(corner + 1) % 3]);
        }
    } else if (piece->kind == DRIFT_CONVEX_HULL) {
        draw_hull(out, piece);
    } else if (piece->kind == DRIFT_CONVEX_BOX) {
        draw_box(out, piece);
    } else {
        draw_tube(out, piece);
    }
}

static drift_debug_kind kind_of(const drift_body_record *body)
{
    if (body->sensor != DRIFT_NO_INDEX) {
        return DRIFT_DEBUG_SENSOR;
    }
    switch (body->role) {
    case DRIFT_ROLE_DYNAMIC:
        return body->set == DRIFT_SET_AWAKE ? DRIFT_DEBUG_AWAKE : DRIFT_DEBUG_SLEEPING;
    case DRIFT_ROLE_KINEMATIC:
        return DRIFT_DEBUG_KINEMATIC;
    case DRIFT_ROLE_CHARACTER:
        return DRIFT_DEBUG_CHARACTER;
    default:
        return DRIFT_DEBUG_STATIC;
    }
}

void drift_body_debug_lines(const drift_world *world, drift_body body, drift_debug_visitor *visit,
                            void *user)
{
    const drift_body_record *record = drift_body_find(world, body);
    if (!record) {
        return;
    }
    pen out = {visit,
               user,
               drift_place_of(world, record)->position,
               {.body = body, .kind = kind_of(record)}};
    const drift_vec3 whole = drift_vec3_splat(2 * drift_shape_swing(&record->shape));
    const drift_probe probe = drift_probe_make(out.origin, whole, drift_vec3_splat(0), NULL);
    drift_body_probe(world, record, &probe, draw_piece, &out);
}

void drift_world_debug_lines(const drift_world *world, drift_debug_visitor *visit, void *user)
{
    for (uint32_t slot = 0; slot < world->arrays.bodies->count; slot++) {
        drift_body_debug_lines(world, drift_body_handle(world, slot), visit, user);
    }
}
