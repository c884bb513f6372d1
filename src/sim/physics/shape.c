#include "sim/physics/shape.h"

#include "sim/physics/fields.h"

static const drift_field size_field[] = {
    {DRIFT_FIELD(drift_shape, size, VEC3), DRIFT_SIZE_RANGE, .unit = "m", .help = "Full extents"},
};
static const drift_field round_fields[] = {
    {DRIFT_FIELD(drift_shape, radius, F32), DRIFT_SIZE_RANGE, .unit = "m", .help = "The radius"},
    {DRIFT_FIELD(drift_shape, height, F32), DRIFT_SIZE_RANGE, .unit = "m", .help = "End to end"},
};

drift_shape drift_shape_sphere(float radius)
{
    return (drift_shape){.kind = DRIFT_SHAPE_SPHERE, .radius = radius};
}

drift_shape drift_shape_box(drift_vec3 size)
{
    return (drift_shape){.kind = DRIFT_SHAPE_BOX, .size = size};
}

drift_shape drift_shape_capsule(float radius, float height)
{
    return (drift_shape){.kind = DRIFT_SHAPE_CAPSULE, .radius = radius, .height = height};
}

drift_shape drift_shape_cylinder(float radius, float height)
{
    return (drift_shape){.kind = DRIFT_SHAPE_CYLINDER, .radius = radius, .height = height};
}

drift_shape drift_shape_hull(drift_hull *hull)
{
    return (drift_shape){.kind = DRIFT_SHAPE_HULL, .hull = hull};
}

drift_shape drift_shape_compound(drift_compound *compound)
{
    return (drift_shape){.kind = DRIFT_SHAPE_COMPOUND, .compound = compound};
}

drift_shape drift_shape_mesh(drift_collision_mesh *mesh)
{
    return (drift_shape){.kind = DRIFT_SHAPE_MESH, .mesh = mesh};
}

static bool check_fields(const drift_shape *shape, const char *owner, const drift_field *fields,
                         uint32_t count, drift_error *error)
{
    const drift_schema schema = {owner, sizeof(*shape), count, fields, "A shape"};
    return drift_schema_check(&schema, shape, error);
}

bool drift_shape_check(const drift_shape *shape, const char *owner, drift_error *error)
{
    switch (shape->kind) {
    case DRIFT_SHAPE_SPHERE:
        return check_fields(shape, owner, round_fields, 1, error);
    case DRIFT_SHAPE_BOX:
        return check_fields(shape, owner, size_field, 1, error);
    case DRIFT_SHAPE_CAPSULE:
        return check_fields(shape, owner, round_fields, DRIFT_COUNT(round_fields), error) &&
               (shape->height >= 2 * shape->radius ||
                drift_fail(error, DRIFT_ERROR_ARGUMENT,
                           "%s.height is %g, but must be at least twice the radius of %g", owner,
                           shape->height, shape->radius));
    case DRIFT_SHAPE_CYLINDER:
        return check_fields(shape, owner, round_fields, DRIFT_COUNT(round_fields), error);
    case DRIFT_SHAPE_HULL:
        return shape->hull || drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s.hull is NULL", owner);
    case DRIFT_SHAPE_COMPOUND:
        return shape->compound ||
               drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s.compound is NULL", owner);
    case DRIFT_SHAPE_MESH:
        return shape->mesh || drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s.mesh is NULL", owner);
    }
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s.kind is %d, which is no kind of shape",
                      owner, (int)shape->kind);
}

drift_shared *drift_shape_shared(const drift_shape *shape)
{
    switch (shape->kind) {
    case DRIFT_SHAPE_HULL:
        return (drift_shared *)shape->hull;
    case DRIFT_SHAPE_COMPOUND:
        return (drift_shared *)shape->compound;
    case DRIFT_SHAPE_MESH:
        return (drift_shared *)shape->mesh;
    default:
        return NULL;
    }
}

void drift_shape_release(const drift_shape *shape)
{
    drift_shared_release(drift_shape_shared(shape));
}

void drift_world_add_shape(drift_world *world, const drift_shape *shape)
{
    drift_shared *content = drift_shape_shared(shape);
    if (content && !drift_map_find(&world->content_rows, content->hash, NULL)) {
        drift_shared_keep(content);
        drift_map_set(&world->content_rows, content->hash, world->contents.count);
        DRIFT_ARRAY_PUSH(world->allocator, &world->contents, content);
    }
}

const drift_shared *drift_shape_content(const drift_world *world, const drift_shape_record *shape)
{
    uint32_t row;
    const bool found =
        !drift_shape_is_plain(shape) && drift_map_find(&world->content_rows, shape->content, &row);
    if (!found) {
        return NULL;
    }
    // A file may call a hull a mesh. Only a mesh has no parts, and the others are read alike.
    const drift_shared *content = world->contents.items[row];
    return (content->part_count == 0) == (shape->kind == DRIFT_SHAPE_MESH) ? content : NULL;
}

bool drift_body_lacks_shape(const drift_world *world, drift_body body)
{
    const drift_body_record *record = drift_body_find(world, body);
    return record && record->shape.content && !drift_shape_content(world, &record->shape);
}

// Half the size of a box about `center` that holds `bounds`.
static drift_vec3 half_about(drift_bounds bounds, drift_vec3 center)
{
    return drift_vec3_max(drift_vec3_subtract(bounds.max, center),
                          drift_vec3_subtract(center, bounds.min));
}

drift_shape_record drift_shape_record_make(const drift_shape *shape)
{
    drift_shape_record record = {.kind = shape->kind};
    const drift_shared *content = drift_shape_shared(shape);
    if (content) {
        record.content = content->hash;
        record.half = half_about(content->bounds, record.center);
    } else if (shape->kind == DRIFT_SHAPE_BOX) {
        record.half = drift_vec3_scale(shape->size, 0.5f);
    } else if (shape->kind == DRIFT_SHAPE_CYLINDER) {
        record.half = drift_vec3_make(shape->radius, shape->height / 2, shape->radius);
    } else {
        record.radius = shape->radius;
        record.half.y = shape->kind == DRIFT_SHAPE_CAPSULE ? shape->height / 2 - shape->radius : 0;
    }
    record.inner =
        drift_min(record.half.x, drift_min(record.half.y, record.half.z)) + record.radius;
    for (uint32_t index = 0; content && index < content->part_count; index++) {
        record.inner = drift_min(record.inner, content->parts[index].inner);
    }
    return record;
}

void drift_shape_weigh(const drift_world *world, drift_body_record *body, float density)
{
    const drift_parts parts = drift_body_parts(world, body);
    const drift_part first = drift_part_at(&parts, 0);
    const drift_bulk bulk = parts.content ? parts.content->bulk : drift_part_bulk(&first);
    if (parts.content) {
        body->shape.center = bulk.center;
        body->shape.half = half_about(parts.content->bounds, bulk.center);
    }
    const drift_vec3 inertia =
        drift_vec3_scale(drift_bulk_principal(&bulk, &body->principal_axes), density);
    body->inverse_mass = 1 / (bulk.volume * density);
    body->inverse_inertia = drift_vec3_make(1 / inertia.x, 1 / inertia.y, 1 / inertia.z);
}
