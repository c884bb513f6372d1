#include "sim/physics/shape.h"

#include "sim/physics/collision/mesh.h"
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
    case DRIFT_SHAPE_MESH:
        return shape->mesh || drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s.mesh is NULL", owner);
    }
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s.kind is %d, which is no kind of shape",
                      owner, (int)shape->kind);
}

drift_shape_record drift_shape_record_make(const drift_shape *shape)
{
    drift_shape_record record = {.kind = shape->kind};
    switch (shape->kind) {
    case DRIFT_SHAPE_SPHERE:
        record.radius = shape->radius;
        break;
    case DRIFT_SHAPE_BOX:
        record.half = drift_vec3_scale(shape->size, 0.5f);
        break;
    case DRIFT_SHAPE_CAPSULE:
        record.radius = shape->radius;
        record.half.y = shape->height / 2 - shape->radius;
        break;
    case DRIFT_SHAPE_MESH:
        record.mesh = shape->mesh->hash;
        break;
    }
    return record;
}

// Of a shape whose density is 1.
typedef struct bulk {
    float volume;
    drift_vec3 inertia;
} bulk;

static bulk box_bulk(drift_vec3 half)
{
    const float volume = 8 * half.x * half.y * half.z;
    const drift_vec3 square = drift_vec3_multiply(half, half);
    const drift_vec3 sums = {square.y + square.z, square.z + square.x, square.x + square.y};
    return (bulk){volume, drift_vec3_scale(sums, volume / 3)};
}

// A cylinder and two half balls, whose centres of mass are 3r/8 from their flat sides.
static bulk round_bulk(float radius, float half_length)
{
    const float square = radius * radius;
    const float tube = DRIFT_PIF * square * 2 * half_length;
    const float ball = DRIFT_PIF * square * radius * 4 / 3;
    const float along = tube * square / 2 + ball * square * 2 / 5;
    const float across = tube * (square / 4 + half_length * half_length / 3) +
                         ball * (square * 2 / 5 + half_length * (half_length + radius * 3 / 4));
    return (bulk){tube + ball, {across, along, across}};
}

void drift_shape_weigh(drift_body_record *body, float density)
{
    const drift_shape_record *shape = &body->shape;
    const bulk unit = shape->kind == DRIFT_SHAPE_BOX ? box_bulk(shape->half)
                                                     : round_bulk(shape->radius, shape->half.y);
    const drift_vec3 inertia = drift_vec3_scale(unit.inertia, density);
    body->inverse_mass = 1 / (unit.volume * density);
    body->inverse_inertia = drift_vec3_make(1 / inertia.x, 1 / inertia.y, 1 / inertia.z);
}

const drift_collision_mesh *drift_shape_mesh_of(const drift_world *world,
                                                const drift_shape_record *shape)
{
    uint32_t row;
    return drift_map_find(&world->mesh_rows, shape->mesh, &row) ? world->meshes.items[row] : NULL;
}
