// Moving one joint of a pose, in the model's axes.
#ifndef DRIFT_ANIMATION_JOINTS_H
#define DRIFT_ANIMATION_JOINTS_H

#include "drift/animation.h"

drift_vec3 drift_joint_position(const drift_skeleton *skeleton, const drift_pose *pose,
                                uint32_t joint);
// From the model's axes to those that the joint's pose is in.
drift_joint_matrix drift_joint_into_parent(const drift_skeleton *skeleton, const drift_pose *pose,
                                           uint32_t joint);
// About its own origin.
void drift_joint_turn(const drift_skeleton *skeleton, drift_pose *pose, uint32_t joint,
                      drift_quat turn);
void drift_joint_move(const drift_skeleton *skeleton, drift_pose *pose, uint32_t joint,
                      drift_vec3 move);
// That takes one joint's axes to another's, of the same scale.
drift_quat drift_turn_between(const drift_joint_matrix *from, const drift_joint_matrix *to);

#endif
