// From a joint's description to its record.
#ifndef DRIFT_PHYSICS_JOINT_DESCRIBE_H
#define DRIFT_PHYSICS_JOINT_DESCRIBE_H

#include "sim/physics/world.h"

bool drift_joint_describe(const drift_world *world, const drift_joint_desc *desc,
                          drift_joint_record *joint, drift_error *error);
// A refusal changes nothing.
bool drift_joint_describe_freedom(drift_joint_record *joint, drift_freedom_name name,
                                  const drift_freedom *freedom, drift_error *error);

static inline drift_joint_form drift_joint_form_of(drift_joint_type type)
{
    if (type == DRIFT_JOINT_DISTANCE || type == DRIFT_JOINT_SPRING) {
        return DRIFT_JOINT_LINE;
    }
    return type == DRIFT_JOINT_BALL ? DRIFT_JOINT_POINT : DRIFT_JOINT_FRAME;
}

// Where each side has carried its anchor and its axes to, in the world.
typedef struct drift_joint_pose {
    drift_dvec3 anchors[2];
    drift_quat frames[2];
} drift_joint_pose;
drift_joint_pose drift_joint_pose_of(const drift_world *world, const drift_joint_record *joint);

bool drift_freedoms_equal(const drift_freedom *a, const drift_freedom *b);

#endif
