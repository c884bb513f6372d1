// The world stops a fast bone at what it hits, while the bones that it is joined to fly on for the
// rest of the tick. This brings those back, along the way that they came.
#include "sim/physics/body.h"
#include "sim/physics/ragdoll/doll.h"

#define WIDEST_GAP 0.4f // as a share of a bone's radius

enum {
    PASSES = 4
};

static drift_dvec3 point_on(const drift_world *world, drift_body body, drift_vec3 point)
{
    return drift_dvec3_offset(drift_body_position(world, body),
                              drift_quat_rotate(drift_body_rotation(world, body), point));
}

// Returns whether it had to.
static bool close_joint(drift_world *world, const drift_doll_bone *bone, drift_body parent,
                        drift_vec3 momentum)
{
    if (!drift_body_awake(world, bone->body) || !drift_joint_alive(world, bone->muscle)) {
        return false;
    }
    const drift_vec3 gap = drift_dvec3_difference(point_on(world, bone->body, bone->head),
                                                  point_on(world, parent, bone->socket));
    const float widest = WIDEST_GAP * drift_body_at(world, bone->body.slot)->shape.radius;
    if (!(drift_vec3_length(gap) > widest)) {
        return false;
    }
    const drift_vec3 excess = drift_vec3_subtract(gap, drift_limit_length(gap, widest / 2));
    const bool leads = drift_vec3_dot(gap, momentum) > 0;
    const drift_body moved = leads ? bone->body : parent;
    drift_body_set_pose(world, moved,
                        drift_dvec3_offset(drift_body_position(world, moved),
                                           leads ? drift_vec3_negate(excess) : excess),
                        drift_body_rotation(world, moved));
    return true;
}

static void close_joints(drift_world *world, const drift_doll_bone *bones, uint32_t count)
{
    drift_vec3 momentum = {0};
    for (uint32_t i = 0; i < count; i++) {
        momentum = drift_vec3_add_scaled(momentum, drift_body_velocity(world, bones[i].body),
                                         drift_body_mass(world, bones[i].body));
    }
    bool open = true;
    for (uint32_t pass = 0; open && pass < PASSES; pass++) {
        open = false;
        for (uint32_t turn = 1; turn < count; turn++) {
            const drift_doll_bone *bone = &bones[pass % 2 ? turn : count - turn];
            open |= close_joint(world, bone, bones[bone->parent].body, momentum);
        }
    }
}

void drift_ragdolls_step(drift_ragdolls *ragdolls)
{
    for (uint32_t slot = 0; slot < ragdolls->runs.owners->count; slot++) {
        const drift_doll *doll = drift_state_read(ragdolls->runs.owners, slot);
        if (doll->entry.count > 0) {
            close_joints(ragdolls->world, drift_state_read(ragdolls->runs.parts, doll->entry.first),
                         doll->entry.count);
        }
    }
}
