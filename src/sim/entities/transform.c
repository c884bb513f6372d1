// The transform component, and transforms within one another.
#include "sim/entities/core.h"

#define FARTHEST 1e9
#define LARGEST_SCALE 1e6

static const drift_field fields[] = {
    {DRIFT_FIELD(drift_transform, position, DVEC3), DRIFT_RANGE(-FARTHEST, FARTHEST), .unit = "m",
     .help = "Where it is"},
    {DRIFT_FIELD(drift_transform, rotation, QUAT), .initial = {0, 0, 0, 1},
     .help = "A quaternion: x, y, z, w"},
    {DRIFT_FIELD(drift_transform, scale, VEC3), .initial = {1, 1, 1},
     DRIFT_RANGE(-LARGEST_SCALE, LARGEST_SCALE),
     .help = "Stretches its mesh, collider and children along its own axes"},
};
const drift_schema drift_transform_schema = DRIFT_SCHEMA(
    "transform", drift_transform, fields,
    "Places an entity, within its parent if it has one. One without it is at the origin.");

drift_transform drift_transform_defaults(void)
{
    return (drift_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
}

// In doubles, since a child may be far from its parent.
static drift_dvec3 rotate(drift_quat q, drift_dvec3 v)
{
    const drift_dvec3 twice = {2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z),
                               2 * (q.x * v.y - q.y * v.x)};
    return (drift_dvec3){v.x + q.w * twice.x + (q.y * twice.z - q.z * twice.y),
                         v.y + q.w * twice.y + (q.z * twice.x - q.x * twice.z),
                         v.z + q.w * twice.z + (q.x * twice.y - q.y * twice.x)};
}

static drift_vec3 signs_of(drift_vec3 v)
{
    return (drift_vec3){v.x < 0 ? -1.0f : 1.0f, v.y < 0 ? -1.0f : 1.0f, v.z < 0 ? -1.0f : 1.0f};
}

// The same turn as seen in the mirror that a negative scale makes.
static drift_quat mirrored(drift_quat q, drift_vec3 scale)
{
    const drift_vec3 sign = signs_of(scale);
    return (drift_quat){q.x * sign.y * sign.z, q.y * sign.x * sign.z, q.z * sign.x * sign.y, q.w};
}

// What a parent's scale does along each axis of a child that is turned within it.
static drift_vec3 stretch_of(drift_vec3 scale, drift_quat turn)
{
    if (scale.x == scale.y && scale.y == scale.z) {
        return scale;
    }
    const drift_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float lengths[DRIFT_COUNT(axes)];
    for (uint32_t i = 0; i < DRIFT_COUNT(axes); ++i) {
        lengths[i] =
            drift_vec3_length(drift_vec3_multiply(scale, drift_quat_rotate(turn, axes[i])));
    }
    return drift_vec3_multiply((drift_vec3){lengths[0], lengths[1], lengths[2]}, signs_of(scale));
}

drift_transform drift_transform_combine(const drift_transform *parent, const drift_transform *child)
{
    const drift_quat turn = drift_quat_normalize(parent->rotation);
    const drift_vec3 scale = parent->scale;
    const drift_dvec3 at = child->position;
    const drift_dvec3 arm =
        rotate(turn, (drift_dvec3){at.x * scale.x, at.y * scale.y, at.z * scale.z});
    return (drift_transform){
        {parent->position.x + arm.x, parent->position.y + arm.y, parent->position.z + arm.z},
        drift_quat_multiply(turn, mirrored(child->rotation, scale)),
        drift_vec3_multiply(child->scale, stretch_of(scale, drift_quat_normalize(child->rotation))),
    };
}

// A parent with no size has nothing that can be undone.
static double undo(double value, float factor)
{
    return factor == 0 ? value : value / factor;
}

drift_transform drift_transform_within(const drift_transform *parent, const drift_transform *whole)
{
    const drift_quat back = drift_quat_inverse(drift_quat_normalize(parent->rotation));
    const drift_vec3 scale = parent->scale;
    const drift_dvec3 from = parent->position;
    const drift_dvec3 to = whole->position;
    const drift_dvec3 arm =
        rotate(back, (drift_dvec3){to.x - from.x, to.y - from.y, to.z - from.z});
    const drift_quat turn = mirrored(drift_quat_multiply(back, whole->rotation), scale);
    const drift_vec3 stretch = stretch_of(scale, drift_quat_normalize(turn));
    return (drift_transform){
        {undo(arm.x, scale.x), undo(arm.y, scale.y), undo(arm.z, scale.z)},
        turn,
        {(float)undo(whole->scale.x, stretch.x), (float)undo(whole->scale.y, stretch.y),
         (float)undo(whole->scale.z, stretch.z)},
    };
}

static drift_transform own_transform(const drift_entity_core *core, drift_entity entity)
{
    drift_transform transform = drift_transform_defaults();
    const uint32_t row = drift_table_row(core->transforms, entity);
    if (row != DRIFT_NO_ROW) {
        drift_table_read(core->transforms, row, &transform);
    }
    return transform;
}

drift_transform drift_world_transform_of(const drift_entity_core *core, drift_entity entity)
{
    const drift_transform own = own_transform(core, entity);
    const drift_parent parent = drift_parent_of(core, entity);
    if (!parent.carries) {
        return own;
    }
    const drift_transform frame = drift_world_transform_of(core, parent.entity);
    return drift_transform_combine(&frame, &own);
}

drift_dvec3 drift_world_position_of(const drift_entity_core *core, drift_entity entity)
{
    const uint32_t row = drift_table_row(core->transforms, entity);
    if (row == DRIFT_NO_ROW || drift_table_row(core->parents, entity) != DRIFT_NO_ROW) {
        return drift_world_transform_of(core, entity).position;
    }
    const drift_state_array *positions =
        drift_table_column(core->transforms, offsetof(drift_transform, position));
    return *(const drift_dvec3 *)drift_state_read(positions, row);
}

drift_transform drift_entity_world_transform(const drift_entities *entities, drift_entity entity)
{
    return drift_table_use(entities, &drift_transform_schema, DRIFT_RIGHT_READ)
               ? drift_world_transform_of(entities->core, entity)
               : drift_transform_defaults();
}

bool drift_entity_set_world_transform(drift_entities *entities, drift_entity entity,
                                      const drift_transform *transform, drift_error *error)
{
    const drift_parent parent = drift_parent_of(entities->core, entity);
    const drift_transform frame = drift_entity_world_transform(entities, parent.entity);
    const drift_transform within =
        parent.carries ? drift_transform_within(&frame, transform) : *transform;
    return drift_entity_set(entities, entity, &drift_transform_schema, &within, error);
}
