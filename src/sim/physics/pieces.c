// Seeing a body's shape as convex pieces.
#include "sim/physics/collision/mesh.h"
#include "sim/physics/shape.h"

drift_convex drift_shape_outline(const drift_world *world, const drift_shape_record *shape,
                                 drift_quat rotation)
{
    const drift_shared *content =
        drift_shape_is_plain(shape) ? NULL : drift_shape_content(world, shape);
    if (!content) {
        return drift_shape_convex(shape, drift_vec3_splat(0), rotation);
    }
    const drift_vec3 middle =
        drift_vec3_subtract(drift_bounds_center(content->bounds), shape->center);
    return drift_convex_make(DRIFT_CONVEX_BOX, drift_quat_rotate(rotation, middle), rotation,
                             drift_vec3_scale(drift_bounds_size(content->bounds), 0.5f), 0);
}

drift_part drift_part_at(const drift_parts *parts, uint32_t index)
{
    const drift_shape_record *shape = parts->shape;
    if (!parts->content) {
        return (drift_part){.kind = drift_shape_convex_kind(shape),
                            .radius = shape->radius,
                            .half = shape->half,
                            .inner = shape->inner,
                            .center = {0, shape->lift, 0},
                            .rotation = drift_quat_identity()};
    }
    drift_part part = parts->content->parts[index];
    part.center = drift_vec3_subtract(part.center, shape->center);
    return part;
}

drift_convex drift_piece_at(const drift_parts *parts, uint32_t index, drift_quat rotation,
                            drift_vec3 *center)
{
    const drift_part part = drift_part_at(parts, index);
    drift_convex piece = drift_part_convex(&part, drift_vec3_splat(0), rotation);
    *center = piece.center;
    piece.center = drift_vec3_splat(0);
    return piece;
}

void drift_body_probe(const drift_world *world, const drift_body_record *body,
                      const drift_probe *probe, drift_convex_visitor *visit, void *user)
{
    const drift_place *place = drift_place_of(world, body);
    const drift_vec3 offset = drift_dvec3_difference(place->position, probe->origin);
    if (drift_shape_is_plain(&body->shape)) {
        const drift_convex piece = drift_shape_convex(&body->shape, offset, place->rotation);
        visit(user, &piece);
        return;
    }
    const drift_parts parts = drift_body_parts(world, body);
    if (!parts.content) {
        return;
    }
    if (body->shape.kind == DRIFT_SHAPE_MESH) {
        drift_mesh_probe((const drift_collision_mesh *)parts.content, place->position,
                         place->rotation, probe, visit, user);
        return;
    }
    const drift_probe local = drift_probe_into(probe, drift_origin_of(body, place),
                                               drift_mat3_from_quat(place->rotation));
    for (uint32_t index = 0; index < parts.count; index++) {
        const float entry = drift_probe_entry(&local, &parts.content->part_bounds[index]);
        if (drift_probe_reaches(&local, entry)) {
            const drift_part part = drift_part_at(&parts, index);
            drift_convex piece = drift_part_convex(&part, offset, place->rotation);
            piece.number = index;
            visit(user, &piece);
        }
    }
}

drift_gap drift_body_gap(const drift_world *world, const drift_body_record *body, drift_vec3 offset,
                         const drift_convex *other)
{
    const drift_parts parts = drift_body_parts(world, body);
    const drift_quat rotation = drift_place_of(world, body)->rotation;
    drift_gap best = {.distance = FLT_MAX, .point = offset};
    for (uint32_t index = 0; index < parts.count; index++) {
        const drift_part part = drift_part_at(&parts, index);
        const drift_convex piece = drift_part_convex(&part, offset, rotation);
        const drift_gap gap = drift_gap_between(&piece, other);
        best = gap.distance < best.distance ? gap : best;
    }
    return best;
}
