// What the files of drift/animation share.
#ifndef DRIFT_GAME_BINDINGS_ANIMATION_H
#define DRIFT_GAME_BINDINGS_ANIMATION_H

#include "game/animation/animation.h"
#include "game/scripting/bindings/bindings.h"

enum {
    DRIFT_MOST_SCRIPT_JOINTS = 65536
};

// ---- poses.c
// A copy of an argument that is a Pose, in one of two scratches, with room for a skeleton's weights
// if one is given. It faults if its lists differ in length, or it is not of that skeleton.
bool drift_pose_argument(drift_script_call *call, uint32_t argument, uint32_t scratch,
                         const drift_skeleton *skeleton, drift_pose *pose);
// Back to an argument, which faults unless it has as many joints.
bool drift_store_pose(drift_script_call *call, uint32_t argument, const drift_pose *pose);
// As the result. NULL `joints` are at rest.
bool drift_give_pose(drift_script_call *call, const drift_joint_pose *joints, uint32_t count);
// The position's parts, and then the rotation's.
double drift_motion_part(drift_script_call *call, uint32_t part);
void drift_store_motion(drift_script_call *call, uint32_t argument, drift_root_motion motion);

#endif
