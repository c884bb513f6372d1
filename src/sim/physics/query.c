#include "sim/physics/query.h"

#include "sim/physics/collision/hull.h"
#include "sim/physics/shape.h"
#include "sim/physics/traits.h"

#define TOUCHING 0.0001f
// So that rounding never lets a tree pass over a hit that ties with the best.
#define PROBE_PADDING 0.005f

enum {
    MAX_ADVANCES = 32
};

typedef struct visit {
    const drift_world *world;
    const drift_filter *filter;
    const drift_probe *probe;
    drift_piece_visitor *visitor;
    void *user;
    uint32_t slot;
} visit;

static void visit_piece(void *user, const drift_convex *piece)
{
    const visit *tour = user;
    tour->visitor(tour->user, tour->slot, piece);
}

static bool passes(const drift_world *world, const drift_filter *filter, uint32_t slot,
                   const drift_body_record *body)
{
    for (uint32_t index = 0; index < DRIFT_COUNT(filter->ignore); index++) {
        if (filter->ignore[index].slot == slot &&
            filter->ignore[index].generation == body->generation) {
            return false;
        }
    }
    return (filter->roles >> body->role & 1) && body->layers &&
           !(body->layers & filter->ignore_layers) &&
           (!filter->only_layers || (body->layers & filter->only_layers)) &&
           !(body->bullet && filter->ignore_bullets) &&
           (!filter->mover.generation || drift_bodies_meet(world, filter->mover.slot, slot));
}

static void visit_body(void *user, uint32_t slot)
{
    visit *tour = user;
    const drift_body_record *body = drift_body_at(tour->world, slot);
    if (passes(tour->world, tour->filter, slot, body)) {
        tour->slot = slot;
        drift_body_probe(tour->world, body, tour->probe, visit_piece, tour);
    }
}

static void visit_tree(const drift_tree *tree, visit *tour)
{
    if (drift_probe_is_still(tour->probe)) {
        const drift_bounds box = drift_probe_box(tour->probe);
        drift_tree_overlap(tree, &box, visit_body, tour);
    } else {
        drift_tree_probe(tree, tour->probe, visit_body, tour);
    }
}

void drift_visit_pieces(const drift_world *world, const drift_filter *filter,
                        const drift_probe *probe, drift_piece_visitor *visitor, void *user)
{
    const uint32_t statics = 1u << DRIFT_ROLE_STATIC;
    visit tour = {world, filter, probe, visitor, user, 0};
    if (filter->roles & statics) {
        visit_tree(&world->static_tree, &tour);
    }
    if (filter->roles & ~statics) {
        visit_tree(&world->mover_tree, &tour);
    }
}

static void offer_hit(drift_first_hit *first, drift_first_hit hit)
{
    if (hit.fraction < first->fraction ||
        (hit.fraction == first->fraction && hit.slot < first->slot)) {
        *first = hit;
    }
}

void drift_ray_piece(void *user, uint32_t slot, const drift_convex *piece)
{
    drift_seeker *seeker = user;
    drift_first_hit hit = {.slot = slot};
    if (drift_convex_ray(piece, seeker->translation, &hit.fraction, &hit.normal)) {
        hit.point = drift_vec3_scale(seeker->translation, hit.fraction);
        offer_hit(&seeker->first, hit);
    }
}

static drift_gap exact_gap(const drift_convex *piece, const drift_convex *mover)
{
    return mover->kind == DRIFT_CONVEX_ROUND ? drift_gap_between(piece, mover)
                                             : drift_gap_within(piece, mover, FLT_MAX);
}

// Whether a mover has not sunk into a triangle's plane. It then meets the face, and not an edge
// that a neighbouring triangle may share.
static bool skims(const drift_convex *piece, const drift_convex *mover)
{
    if (piece->kind != DRIFT_CONVEX_TRIANGLE) {
        return false;
    }
    const drift_vec3 down = drift_convex_local(mover, drift_vec3_negate(piece->normal));
    float reach = drift_convex_reach(mover, piece->normal);
    if (mover->kind == DRIFT_CONVEX_HULL) {
        reach = drift_vec3_dot(down, mover->hull->vertices[drift_hull_farthest(mover->hull, down)]);
    } else if (mover->kind == DRIFT_CONVEX_CYLINDER) {
        reach = mover->half[1] * fabsf(down.y) +
                mover->half[0] * sqrtf(down.x * down.x + down.z * down.z);
    }
    const drift_vec3 offset = drift_vec3_subtract(mover->center, piece->corners[0]);
    return drift_vec3_dot(offset, piece->normal) - reach >= -DRIFT_GRAZE;
}

// Advances to the plane that parts the two, again and again: it can never step past a hit.
void drift_sweep_piece(void *user, uint32_t slot, const drift_convex *piece)
{
    drift_seeker *seeker = user;
    drift_convex mover = *seeker->mover;
    drift_convex ended = mover;
    ended.center = drift_vec3_add(mover.center, seeker->translation);
    if (skims(piece, &mover) && skims(piece, &ended)) {
        return;
    }
    drift_gap gap = exact_gap(piece, &mover);
    const bool buried = gap.distance < -DRIFT_GRAZE;
    const float deepest = drift_min(-DRIFT_GRAZE, gap.distance - TOUCHING / 10);
    float fraction = 0;
    for (uint32_t advance = 0; advance < MAX_ADVANCES && !(buried && seeker->buried_hits);
         advance++) {
        const float closing = -drift_vec3_dot(seeker->translation, gap.normal);
        if (closing <= 0 || gap.distance - closing * (1 - fraction) >= deepest) {
            return;
        }
        if (gap.distance < TOUCHING) {
            break;
        }
        fraction += gap.distance / closing;
        if (fraction > seeker->first.fraction) {
            return;
        }
        mover.center = drift_vec3_add_scaled(seeker->mover->center, seeker->translation, fraction);
        gap = exact_gap(piece, &mover);
    }
    if (!drift_convex_is_behind(piece, &mover, &gap)) {
        offer_hit(&seeker->first,
                  (drift_first_hit){slot, fraction, gap.point,
                                    skims(piece, &mover) ? piece->normal : gap.normal});
    }
}

static bool report(const drift_world *world, const drift_first_hit *first, drift_dvec3 origin,
                   drift_hit *hit)
{
    if (first->slot != DRIFT_NO_INDEX && hit) {
        *hit = (drift_hit){drift_body_handle(world, first->slot),
                           drift_body_at(world, first->slot)->user, first->fraction,
                           drift_dvec3_offset(origin, first->point), first->normal};
    }
    return first->slot != DRIFT_NO_INDEX;
}

bool drift_find_ray(const drift_world *world, const drift_filter *filter, drift_dvec3 origin,
                    drift_vec3 translation, drift_hit *hit)
{
    drift_seeker seeker = {NULL, translation, false, DRIFT_NO_HIT};
    const drift_probe probe = drift_probe_make(origin, drift_vec3_splat(PROBE_PADDING), translation,
                                               &seeker.first.fraction);
    drift_visit_pieces(world, filter, &probe, drift_ray_piece, &seeker);
    return report(world, &seeker.first, origin, hit);
}

bool drift_find_sweep(const drift_world *world, const drift_filter *filter, drift_dvec3 origin,
                      const drift_convex *mover, drift_vec3 translation, bool buried_hits,
                      drift_hit *hit)
{
    drift_convex centered = *mover;
    centered.center = drift_vec3_splat(0);
    drift_seeker seeker = {&centered, translation, buried_hits, DRIFT_NO_HIT};
    const drift_vec3 half =
        drift_vec3_add(drift_convex_extent(mover), drift_vec3_splat(PROBE_PADDING));
    const drift_probe probe = drift_probe_make(drift_dvec3_offset(origin, mover->center), half,
                                               translation, &seeker.first.fraction);
    drift_visit_pieces(world, filter, &probe, drift_sweep_piece, &seeker);
    return report(world, &seeker.first, probe.origin, hit);
}

bool drift_cast_is_sound(const drift_cast *cast)
{
    const drift_dvec3 origin = cast->origin;
    const double most = DRIFT_PHYSICS_MAX_POSITION;
    return fabs(origin.x) <= most && fabs(origin.y) <= most && fabs(origin.z) <= most &&
           drift_vec3_length(cast->translation) <= DRIFT_PHYSICS_MAX_SIZE;
}

drift_filter drift_cast_filter(const drift_cast *cast)
{
    return (drift_filter){.roles = cast->only_static ? 1u << DRIFT_ROLE_STATIC : DRIFT_ALL_ROLES,
                          .ignore = {cast->ignore},
                          .ignore_layers = cast->ignore_layers,
                          .only_layers = cast->only_layers};
}

bool drift_world_cast_ray(const drift_world *world, const drift_cast *cast, drift_hit *hit)
{
    const drift_filter filter = drift_cast_filter(cast);
    return drift_cast_is_sound(cast) &&
           drift_find_ray(world, &filter, cast->origin, cast->translation, hit);
}

bool drift_world_cast_capsule(const drift_world *world, const drift_cast *cast, float radius,
                              float height, drift_quat rotation, drift_hit *hit)
{
    const bool sound = radius >= 0 && height >= 2 * radius && height <= DRIFT_PHYSICS_MAX_SIZE &&
                       isfinite(drift_quat_dot(rotation, rotation));
    if (!sound || !drift_cast_is_sound(cast)) {
        return false;
    }
    const drift_filter filter = drift_cast_filter(cast);
    const drift_convex capsule =
        drift_convex_make(DRIFT_CONVEX_ROUND, drift_vec3_splat(0), drift_quat_normalize(rotation),
                          drift_vec3_make(0, height / 2 - radius, 0), radius);
    return drift_find_sweep(world, &filter, cast->origin, &capsule, cast->translation, true, hit);
}

bool drift_query_shape_is_sound(const drift_world *world, const drift_shape *shape,
                                drift_quat rotation)
{
    drift_error error;
    const bool sound =
        drift_shape_check(shape, "shape", &error) &&
        (shape->kind != DRIFT_SHAPE_MESH ||
         drift_fail(&error, DRIFT_ERROR_ARGUMENT, "its shape is a mesh, which cannot be moved")) &&
        (isfinite(drift_quat_dot(rotation, rotation)) ||
         drift_fail(&error, DRIFT_ERROR_ARGUMENT, "its rotation is not finite"));
    if (!sound) {
        drift_report(world->logger, DRIFT_LOG_ERROR, "a query was refused: %s", error.message);
    }
    return sound;
}

bool drift_world_cast_shape(const drift_world *world, const drift_cast *cast,
                            const drift_shape *shape, drift_quat rotation, drift_hit *hit)
{
    if (!drift_cast_is_sound(cast) || !drift_query_shape_is_sound(world, shape, rotation)) {
        return false;
    }
    const drift_filter filter = drift_cast_filter(cast);
    const drift_shape_record record = drift_shape_record_make(shape);
    const drift_parts parts = drift_parts_of(&record, drift_shape_shared(shape));
    drift_hit first = {.fraction = FLT_MAX};
    for (uint32_t index = 0; index < parts.count; index++) {
        const drift_part part = drift_part_at(&parts, index);
        const drift_convex piece =
            drift_part_convex(&part, drift_vec3_splat(0), drift_quat_normalize(rotation));
        drift_hit next;
        if (drift_find_sweep(world, &filter, cast->origin, &piece, cast->translation, true,
                             &next) &&
            (next.fraction < first.fraction ||
             (next.fraction == first.fraction && next.body.slot < first.body.slot))) {
            first = next;
        }
    }
    if (first.body.generation && hit) {
        *hit = first;
    }
    return first.body.generation;
}
