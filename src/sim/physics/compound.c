// Several convex shapes as one.
#include "base/hash.h"
#include "sim/physics/collision/hull.h"
#include "sim/physics/shape.h"

#include <stdio.h>

struct drift_compound {
    drift_shared shared;
    drift_part *parts;
    drift_bounds *part_bounds;
};

static bool check_part(const drift_compound_part *part, uint32_t index, drift_error *error)
{
    char name[DRIFT_MESSAGE_SIZE / 16];
    snprintf(name, sizeof(name), "compound.parts[%u].shape", index);
    if (part->shape.kind == DRIFT_SHAPE_MESH || part->shape.kind == DRIFT_SHAPE_COMPOUND) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s is a %s, but a part must be convex",
                          name, part->shape.kind == DRIFT_SHAPE_MESH ? "mesh" : "compound");
    }
    if (!drift_within_size(part->position)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "compound.parts[%u].position must be finite, and within %g m", index,
                          DRIFT_PHYSICS_MAX_SIZE);
    }
    if (!isfinite(drift_quat_dot(part->rotation, part->rotation))) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "compound.parts[%u].rotation must be finite",
                          index);
    }
    return drift_shape_check(&part->shape, name, error);
}

static bool check_parts(const drift_compound_part *parts, uint32_t count, drift_error *error)
{
    if (!parts || count == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "the compound has no parts");
    }
    if (count > DRIFT_COMPOUND_MAX_PARTS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "the compound has %u parts, but may have at most %d", count,
                          DRIFT_COMPOUND_MAX_PARTS);
    }
    for (uint32_t index = 0; index < count; index++) {
        if (!check_part(&parts[index], index, error)) {
            return false;
        }
    }
    return true;
}

static void free_members(drift_shared *shared)
{
    drift_compound *compound = (drift_compound *)shared;
    for (uint32_t index = 0; index < shared->part_count; index++) {
        drift_hull_release(compound->parts[index].hull);
    }
    drift_free(shared->allocator, compound->parts);
    drift_free(shared->allocator, compound->part_bounds);
}

static void add_part(drift_compound *compound, const drift_compound_part *given)
{
    drift_shared *shared = &compound->shared;
    const drift_shape_record record = drift_shape_record_make(&given->shape);
    const drift_parts own = drift_parts_of(&record, drift_shape_shared(&given->shape));
    drift_part part = drift_part_at(&own, 0);
    part.rotation = drift_quat_normalize(given->rotation);
    part.center = drift_vec3_add(given->position, drift_quat_rotate(part.rotation, part.center));
    if (part.hull) {
        drift_shared_keep(&part.hull->shared);
    }
    const drift_convex piece = drift_part_convex(&part, drift_vec3_splat(0), drift_quat_identity());
    const drift_vec3 extent = drift_convex_extent(&piece);
    const drift_bounds bounds = {drift_vec3_subtract(part.center, extent),
                                 drift_vec3_add(part.center, extent)};
    const drift_bulk bulk = drift_part_bulk(&part);
    compound->parts[shared->part_count] = part;
    compound->part_bounds[shared->part_count++] = bounds;
    shared->bounds = drift_bounds_union(shared->bounds, bounds);
    shared->bulk = drift_bulk_join(&shared->bulk, &bulk);
    shared->hash = drift_hash_bytes(&record, sizeof(record), shared->hash);
    shared->hash = drift_hash_bytes(&part.center, sizeof(part.center), shared->hash);
    shared->hash = drift_hash_bytes(&part.rotation, sizeof(part.rotation), shared->hash);
}

drift_compound *drift_compound_create(const drift_allocator *allocator,
                                      const drift_compound_part *parts, uint32_t count,
                                      drift_error *error)
{
    if (!check_parts(parts, count, error)) {
        return NULL;
    }
    drift_compound *compound = drift_shared_create(allocator, sizeof(*compound), free_members);
    compound->parts = drift_allocate(allocator, count, sizeof(*compound->parts));
    compound->part_bounds = drift_allocate(allocator, count, sizeof(*compound->part_bounds));
    compound->shared.parts = compound->parts;
    compound->shared.part_bounds = compound->part_bounds;
    compound->shared.bounds = drift_bounds_empty();
    for (uint32_t index = 0; index < count; index++) {
        add_part(compound, &parts[index]);
    }
    return compound;
}

void drift_compound_release(drift_compound *compound)
{
    drift_shared_release((drift_shared *)compound);
}

uint32_t drift_compound_parts(const drift_compound *compound)
{
    return compound->shared.part_count;
}
