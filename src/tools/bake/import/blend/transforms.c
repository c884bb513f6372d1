#include "tools/bake/import/blend/scene.h"
#include "tools/bake/import/turns.h"

enum {
    LOCATION,
    DELTA_LOCATION,
    SCALE,
    DELTA_SCALE,
    ANGLES,
    DELTA_ANGLES,
    QUATERNION,
    DELTA_QUATERNION,
    AXIS,
    ANGLE,
};

static const struct {
    const char *field, *path;
} channels[DRIFT_BLEND_CHANNELS] = {
    {"loc", "location"},
    {"dloc", "delta_location"},
    {"size", "scale"},
    {"dscale", "delta_scale"},
    {"rot", "rotation_euler"},
    {"drot", "delta_rotation_euler"},
    {"quat", "rotation_quaternion"},
    {"dquat", "delta_rotation_quaternion"},
    {"rotAxis", "rotation_axis_angle"},
    {"rotAngle", "rotation_axis_angle"},
};

drift_blend_transform drift_blend_transform_of(drift_blend_item object)
{
    drift_blend_transform transform = {{[SCALE] = {1, 1, 1}, [DELTA_SCALE] = {1, 1, 1}},
                                       drift_blend_integer(object, "rotmode")};
    for (uint32_t i = 0; i < DRIFT_BLEND_CHANNELS; ++i) {
        drift_blend_floats(object, channels[i].field, transform.channels[i], 4);
    }
    return transform;
}

float *drift_blend_transform_find(drift_blend_transform *transform, drift_words path, int32_t index)
{
    for (uint32_t i = 0; i < DRIFT_BLEND_CHANNELS && index >= 0 && index < 4; ++i) {
        if (drift_words_are(path, channels[i].path)) {
            // A curve counts the angle first, and then the axis.
            return i != AXIS    ? &transform->channels[i][index]
                   : index == 0 ? transform->channels[ANGLE]
                                : &transform->channels[AXIS][index - 1];
        }
    }
    return NULL;
}

static drift_vec3 vector_of(const drift_blend_transform *transform, uint32_t channel)
{
    const float *values = transform->channels[channel];
    return drift_vec3_make(values[0], values[1], values[2]);
}

static drift_quat quaternion_of(const drift_blend_transform *transform, uint32_t channel)
{
    const float *values = transform->channels[channel];
    return drift_quat_normalize(drift_quat_make(values[1], values[2], values[3], values[0]));
}

static drift_quat rotation_of(const drift_blend_transform *transform)
{
    static const char *const orders[] = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"};
    if (transform->rotation_mode < 0) {
        return drift_quat_of_turn(vector_of(transform, AXIS), transform->channels[ANGLE][0]);
    }
    if (transform->rotation_mode == 0) {
        return drift_quat_multiply(quaternion_of(transform, DELTA_QUATERNION),
                                   quaternion_of(transform, QUATERNION));
    }
    const char *order = orders[(uint32_t)(transform->rotation_mode - 1) % DRIFT_COUNT(orders)];
    return drift_quat_multiply(drift_quat_of_angles(vector_of(transform, DELTA_ANGLES), order),
                               drift_quat_of_angles(vector_of(transform, ANGLES), order));
}

drift_affine drift_blend_local(const drift_blend_transform *transform, const drift_affine *before)
{
    const drift_vec3 position =
        drift_vec3_add(vector_of(transform, LOCATION), vector_of(transform, DELTA_LOCATION));
    const drift_affine own = drift_affine_make(
        drift_dvec3_from(position), rotation_of(transform),
        drift_vec3_multiply(vector_of(transform, SCALE), vector_of(transform, DELTA_SCALE)));
    const drift_affine whole = drift_affine_multiply(before, &own);
    return (drift_affine){{whole.origin.x, whole.origin.z, -whole.origin.y},
                          {drift_blend_turn(whole.basis.x), drift_blend_turn(whole.basis.z),
                           drift_blend_turn(drift_vec3_negate(whole.basis.y))}};
}
