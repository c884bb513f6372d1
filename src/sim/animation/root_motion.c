// How far a clip carries its root, across any number of loops.
#include "sim/animation/clip.h"
#include "sim/animation/joints.h"

#define MOST_LOOPS 1e15

typedef enum following {
    WHOLE_JOINT,
    OVER_GROUND,
    OVER_GROUND_TURNING,
} following;

static drift_root_motion none(void)
{
    return (drift_root_motion){.rotation = drift_quat_identity()};
}

static drift_root_motion then(drift_root_motion first, drift_root_motion second)
{
    return (drift_root_motion){
        drift_vec3_add(first.position, drift_quat_rotate(first.rotation, second.position)),
        drift_quat_normalize(drift_quat_multiply(first.rotation, second.rotation))};
}

static drift_root_motion undone(drift_root_motion motion)
{
    const drift_quat back = drift_quat_inverse(motion.rotation);
    return (drift_root_motion){drift_quat_rotate(back, drift_vec3_negate(motion.position)), back};
}

static drift_root_motion repeated(drift_root_motion motion, double times)
{
    drift_root_motion all = none();
    motion = times < 0 ? undone(motion) : motion;
    for (uint64_t left = fabs(times) < MOST_LOOPS ? (uint64_t)fabs(times) : 0; left > 0;
         left /= 2) {
        all = left % 2 ? then(all, motion) : all;
        motion = then(motion, motion);
    }
    return all;
}

// Where the model would have to stand for the joint to be there, and yet over its rest.
static drift_root_motion ground_beneath(const drift_skeleton *skeleton, uint32_t joint,
                                        const drift_joint_matrix *placed, bool turns)
{
    const drift_joint_matrix *rest = &skeleton->rest_matrices[joint];
    const drift_quat turn = turns ? drift_turn_between(rest, placed) : drift_quat_identity();
    const drift_quat heading = drift_quat_normalize(drift_quat_make(0, turn.y, 0, turn.w));
    drift_vec3 position =
        drift_vec3_subtract(drift_joint_matrix_origin(placed),
                            drift_quat_rotate(heading, drift_joint_matrix_origin(rest)));
    position.y = 0;
    return (drift_root_motion){position, heading};
}

static drift_root_motion place_at(const drift_clip *clip, uint32_t joint, following how,
                                  float seconds)
{
    const drift_joint_pose pose = drift_clip_sample_joint(clip, joint, seconds);
    if (how == WHOLE_JOINT) {
        return (drift_root_motion){pose.position, pose.rotation};
    }
    const drift_skeleton *skeleton = clip->skeleton;
    drift_joint_matrix placed = drift_joint_matrix_from_pose(&pose);
    if (skeleton->parents[joint] != DRIFT_NONE) {
        placed = drift_joint_matrix_multiply(&skeleton->rest_matrices[skeleton->parents[joint]],
                                             &placed);
    }
    return ground_beneath(skeleton, joint, &placed, how == OVER_GROUND_TURNING);
}

static drift_root_motion between(const drift_clip *clip, uint32_t joint, following how, double from,
                                 double to)
{
    if (joint >= clip->skeleton->joint_count) {
        return none();
    }
    const drift_clip_moment first = drift_clip_moment_at(clip, from);
    const drift_clip_moment last = drift_clip_moment_at(clip, to);
    drift_root_motion motion = undone(place_at(clip, joint, how, first.seconds));
    if (last.loops != first.loops) {
        const drift_root_motion loop =
            then(place_at(clip, joint, how, clip->seconds), undone(place_at(clip, joint, how, 0)));
        motion = then(motion, repeated(loop, last.loops - first.loops));
    }
    return then(motion, place_at(clip, joint, how, last.seconds));
}

drift_root_motion drift_clip_root_motion(const drift_clip *clip, uint32_t joint, double from,
                                         double to)
{
    return between(clip, joint, WHOLE_JOINT, from, to);
}

drift_root_motion drift_clip_travel(const drift_clip *clip, uint32_t joint, bool turns, double from,
                                    double to)
{
    return between(clip, joint, turns ? OVER_GROUND_TURNING : OVER_GROUND, from, to);
}

void drift_clip_strip_root(const drift_clip *clip, uint32_t joint, drift_pose *pose)
{
    if (joint < clip->skeleton->joint_count && joint < pose->joint_count) {
        const drift_joint_pose start = drift_clip_sample_joint(clip, joint, 0);
        pose->joints[joint].position = start.position;
        pose->joints[joint].rotation = start.rotation;
    }
}

void drift_pose_strip_travel(const drift_skeleton *skeleton, drift_pose *pose, uint32_t joint,
                             bool turns)
{
    if (joint >= skeleton->joint_count) {
        return;
    }
    const drift_joint_matrix placed = drift_pose_joint(skeleton, pose, joint);
    drift_vec3 back =
        drift_vec3_subtract(drift_joint_matrix_origin(&skeleton->rest_matrices[joint]),
                            drift_joint_matrix_origin(&placed));
    back.y = 0;
    drift_joint_move(skeleton, pose, joint, back);
    if (turns) {
        drift_joint_turn(
            skeleton, pose, joint,
            drift_quat_inverse(ground_beneath(skeleton, joint, &placed, true).rotation));
    }
}
