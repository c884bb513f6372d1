// FBX's chain of transforms, as one pose.
#include "tools/bake/import/fbx/document.h"
#include "tools/bake/import/turns.h"

enum {
    INHERITS_NO_SCALE = 2
};

const char *const drift_fbx_channel_names[DRIFT_FBX_CHANNELS] = {"Lcl Translation", "Lcl Rotation",
                                                                 "Lcl Scaling"};

static const drift_vec3 zero = {0, 0, 0};
static const drift_vec3 one = {1, 1, 1};

static drift_quat rotation_of(drift_vec3 degrees, uint32_t order)
{
    static const char *const orders[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    const drift_vec3 radians = {drift_radians(degrees.x), drift_radians(degrees.y),
                                drift_radians(degrees.z)};
    return drift_quat_of_angles(radians, orders[order < DRIFT_COUNT(orders) ? order : 0]);
}

drift_fbx_placing drift_fbx_placing_of(const drift_fbx_object *model)
{
    drift_fbx_placing placing = {
        .rotation_offset = drift_fbx_get_vector(model, "RotationOffset", zero),
        .rotation_pivot = drift_fbx_get_vector(model, "RotationPivot", zero),
        .scaling_offset = drift_fbx_get_vector(model, "ScalingOffset", zero),
        .scaling_pivot = drift_fbx_get_vector(model, "ScalingPivot", zero),
        .before = drift_quat_identity(),
        .after = drift_quat_identity(),
        .undoes_scale = drift_fbx_get_choice(model, "InheritType", 0) == INHERITS_NO_SCALE};
    for (uint32_t i = 0; i < DRIFT_FBX_CHANNELS; ++i) {
        placing.channels[i] = drift_fbx_get_vector(model, drift_fbx_channel_names[i],
                                                   i == DRIFT_CHANNEL_SCALE ? one : zero);
    }
    if (drift_fbx_get_number(model, "RotationActive", 1) != 0) {
        placing.order = drift_fbx_get_choice(model, "RotationOrder", 0);
        placing.before = rotation_of(drift_fbx_get_vector(model, "PreRotation", zero), 0);
        placing.after =
            drift_quat_inverse(rotation_of(drift_fbx_get_vector(model, "PostRotation", zero), 0));
    }
    return placing;
}

drift_vec3 drift_fbx_parent_scale(const drift_fbx_object *model)
{
    const char *name = drift_fbx_channel_names[DRIFT_CHANNEL_SCALE];
    return model->parent ? drift_fbx_get_vector(model->parent, name, one) : one;
}

static float reciprocal(float value)
{
    return fabsf(value) > FLT_EPSILON ? 1 / value : 1;
}

drift_joint_pose drift_fbx_pose(const drift_fbx_placing *placing, drift_vec3 parent_scale,
                                drift_joint_pose *holder)
{
    const drift_quat own = rotation_of(placing->channels[DRIFT_CHANNEL_ROTATION], placing->order);
    drift_joint_pose pose = {.scale = placing->channels[DRIFT_CHANNEL_SCALE]};
    pose.rotation = drift_quat_normalize(
        drift_quat_multiply(placing->before, drift_quat_multiply(own, placing->after)));
    // The origin is scaled about one pivot, and then turned about the other.
    const drift_vec3 scaled = drift_vec3_add(
        placing->scaling_offset,
        drift_vec3_multiply(drift_vec3_subtract(one, pose.scale), placing->scaling_pivot));
    const drift_vec3 turned = drift_vec3_add(
        placing->rotation_pivot,
        drift_quat_rotate(pose.rotation, drift_vec3_subtract(scaled, placing->rotation_pivot)));
    pose.position = drift_vec3_add(placing->channels[DRIFT_CHANNEL_POSITION],
                                   drift_vec3_add(placing->rotation_offset, turned));
    const drift_vec3 undoing = {reciprocal(parent_scale.x), reciprocal(parent_scale.y),
                                reciprocal(parent_scale.z)};
    if (holder) {
        *holder = (drift_joint_pose){pose.position, drift_quat_identity(), undoing};
        pose.position = zero;
    } else if (placing->undoes_scale) {
        pose.scale = drift_vec3_multiply(pose.scale, undoing);
    }
    return pose;
}

drift_affine drift_fbx_geometric_transform(const drift_fbx_object *model)
{
    return drift_affine_make(
        drift_dvec3_from(drift_fbx_get_vector(model, "GeometricTranslation", zero)),
        rotation_of(drift_fbx_get_vector(model, "GeometricRotation", zero), 0),
        drift_fbx_get_vector(model, "GeometricScaling", one));
}
