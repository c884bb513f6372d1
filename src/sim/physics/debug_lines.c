// Outlines bodies, from the same pieces that they collide with, and their contacts.
#include "sim/physics/debug_lines.h"

#include "sim/physics/collision/hull.h"
#include "sim/physics/contacts.h"
#include "sim/physics/shape.h"

#define CIRCLE (2 * DRIFT_PIF)
#define CIRCLE_LINES 24.0f
#define TOUCHING 0.005f
#define CONTACT_MARK 0.03f
#define NORMAL_LENGTH 0.2f

bool drift_pen_reaches(const drift_pen *pen, drift_dvec3 point)
{
    const drift_vec3 away = drift_vec3_abs(drift_dvec3_difference(point, pen->center));
    return pen->reach == 0 || drift_max(away.x, drift_max(away.y, away.z)) <= pen->reach;
}

void drift_pen_line(drift_pen *pen, drift_vec3 start, drift_vec3 end)
{
    pen->line.start = drift_dvec3_offset(pen->origin, start);
    pen->line.end = drift_dvec3_offset(pen->origin, end);
    pen->visit(pen->user, &pen->line);
}

void drift_pen_arc(drift_pen *pen, drift_vec3 center, drift_vec3 u, drift_vec3 v, float from,
                   float to)
{
    const uint32_t lines = drift_max_u32((uint32_t)((to - from) / CIRCLE * CIRCLE_LINES + 0.5f), 1);
    drift_vec3 start = center;
    for (uint32_t index = 0; index <= lines; index++) {
        const double angle = from + (double)(to - from) * index / lines;
        const drift_vec3 end = drift_vec3_add_scaled(
            drift_vec3_add_scaled(center, u, (float)drift_cos(angle)), v, (float)drift_sin(angle));
        if (index > 0) {
            drift_pen_line(pen, start, end);
        }
        start = end;
    }
}

void drift_pen_cross(drift_pen *pen, drift_vec3 center, float half_size)
{
    const drift_vec3 arms[] = {{half_size, 0, 0}, {0, half_size, 0}, {0, 0, half_size}};
    for (uint32_t axis = 0; axis < DRIFT_COUNT(arms); axis++) {
        drift_pen_line(pen, drift_vec3_subtract(center, arms[axis]),
                       drift_vec3_add(center, arms[axis]));
    }
}

// A sphere, a capsule or a cylinder.
static void draw_tube(drift_pen *out, const drift_convex *piece)
{
    const float radius = piece->radius + piece->half[0];
    const drift_segment core = drift_convex_core(piece);
    const drift_vec3 up = drift_vec3_scale(piece->axes[1], radius);
    const drift_vec3 sides[] = {drift_vec3_scale(piece->axes[0], radius),
                                drift_vec3_scale(piece->axes[2], radius)};
    drift_pen_arc(out, core.start, sides[0], sides[1], 0, CIRCLE);
    if (piece->half[1] > 0) {
        drift_pen_arc(out, core.end, sides[0], sides[1], 0, CIRCLE);
    }
    for (const drift_vec3 *side = sides; side < sides + DRIFT_COUNT(sides); side++) {
        if (piece->half[1] > 0) {
            drift_pen_line(out, drift_vec3_add(core.start, *side), drift_vec3_add(core.end, *side));
            drift_pen_line(out, drift_vec3_subtract(core.start, *side),
                           drift_vec3_subtract(core.end, *side));
        }
        if (piece->kind == DRIFT_CONVEX_ROUND) {
            drift_pen_arc(out, core.end, *side, up, 0, CIRCLE / 2);
            drift_pen_arc(out, core.start, *side, drift_vec3_negate(up), 0, CIRCLE / 2);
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

static void draw_box(drift_pen *out, const drift_convex *box)
{
    for (uint32_t corner = 0; corner < 8; corner++) {
        for (uint32_t bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                drift_pen_line(out, box_corner(box, corner), box_corner(box, corner | bit));
            }
        }
    }
}

static drift_vec3 hull_vertex(const drift_convex *piece, uint32_t index)
{
    return drift_vec3_add(piece->center,
                          drift_mat3_apply(drift_convex_axes(piece), piece->hull->vertices[index]));
}

static void draw_hull(drift_pen *out, const drift_convex *piece)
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
                drift_pen_line(out, hull_vertex(piece, start), hull_vertex(piece, end));
            }
        }
    }
}

static void draw_piece(void *out, const drift_convex *piece)
{
    if (piece->kind == DRIFT_CONVEX_TRIANGLE) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            drift_pen_line(out, piece->corners[corner], piece->corners[(corner + 1) % 3]);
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

static void draw_body(const drift_world *world, drift_body body, drift_pen *pen)
{
    const drift_body_record *record = drift_body_find(world, body);
    if (!record) {
        return;
    }
    pen->line = (drift_debug_line){.body = body, .kind = kind_of(record)};
    const drift_dvec3 position = drift_place_of(world, record)->position;
    const float whole = 2 * (drift_shape_swing(&record->shape) + record->shape.radius);
    const drift_vec3 away = drift_vec3_abs(drift_dvec3_difference(position, pen->center));
    if (pen->reach > 0 && drift_max(away.x, drift_max(away.y, away.z)) > pen->reach + whole) {
        return;
    }
    // Of a body that is larger than the reach, such as a level, only the near pieces are drawn.
    const bool in_part = pen->reach > 0 && whole > pen->reach;
    pen->origin = in_part ? pen->center : position;
    const drift_probe probe = drift_probe_make(
        pen->origin, drift_vec3_splat(in_part ? pen->reach : whole), drift_vec3_splat(0), NULL);
    drift_body_probe(world, record, &probe, draw_piece, pen);
}

static void draw_contact(const drift_world *world, const drift_contact *contact, drift_pen *pen)
{
    const uint32_t slot = contact->bodies[1];
    pen->origin = drift_place_of(world, drift_body_at(world, slot))->position;
    pen->line =
        (drift_debug_line){.body = drift_body_handle(world, slot), .kind = DRIFT_DEBUG_CONTACT};
    for (uint32_t index = 0; index < contact->point_count; index++) {
        const drift_contact_point *point = drift_point_of(world, contact, index);
        if ((point->separation < TOUCHING || point->impulse > 0) &&
            drift_pen_reaches(pen, drift_dvec3_offset(pen->origin, point->anchor))) {
            drift_pen_cross(pen, point->anchor, CONTACT_MARK);
            drift_pen_line(pen, point->anchor,
                           drift_vec3_add_scaled(point->anchor, contact->normal, NORMAL_LENGTH));
        }
    }
}

// Those in which it is the second body, so that each is drawn once.
static void draw_contacts_of(const drift_world *world, uint32_t slot, drift_pen *pen)
{
    const drift_body_record *body = drift_body_at(world, slot);
    uint32_t end = drift_body_lives(body) ? body->first_end : DRIFT_NO_INDEX;
    for (; end != DRIFT_NO_INDEX; end = drift_end_next(world, end)) {
        uint32_t part = end % 2 ? drift_pair_at(world, end / 2)->contact : DRIFT_NO_INDEX;
        for (; part != DRIFT_NO_INDEX; part = drift_next_part(world, part)) {
            draw_contact(world, drift_contact_at(world, part), pen);
        }
    }
}

void drift_body_debug_lines(const drift_world *world, drift_body body, drift_debug_visitor *visit,
                            void *user)
{
    draw_body(world, body, &(drift_pen){.visit = visit, .user = user});
}

void drift_world_debug_lines(const drift_world *world, const drift_debug_desc *desc,
                             drift_debug_visitor *visit, void *user)
{
    drift_pen pen = {.visit = visit, .user = user, .center = desc->center, .reach = desc->reach};
    for (uint32_t slot = 0; desc->shapes && slot < world->arrays.bodies->count; slot++) {
        draw_body(world, drift_body_handle(world, slot), &pen);
    }
    for (uint32_t slot = 0; desc->contacts && slot < world->arrays.bodies->count; slot++) {
        draw_contacts_of(world, slot, &pen);
    }
    if (desc->joints) {
        drift_outline_joints(world, &pen);
    }
}
