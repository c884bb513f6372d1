// The end of each sprung joint trails where the animation has it, and the joint turns to follow.
// These are stepped, and not sampled, because where a figure has walked is no function of time.
#include "game/animation/animation.h"

#define TELEPORT_SPEED 100.0f // metres a second
#define STILL 1e-6f

typedef struct sprung_joint {
    uint32_t joint;
    drift_vec3 end; // in its own axes
    drift_spring spring;
    bool first; // of its chain
} sprung_joint;

typedef struct sprung_joints {
    sprung_joint all[DRIFT_MOST_SPRING_JOINTS];
    uint32_t count;
} sprung_joints;

static uint32_t first_child(const drift_skeleton *skeleton, uint32_t joint)
{
    uint32_t child = joint + 1;
    while (child < skeleton->joint_count && skeleton->parents[child] != joint) {
        ++child;
    }
    return child < skeleton->joint_count ? child : DRIFT_NONE;
}

// One with no child is taken to go on as far again as it came.
static drift_vec3 end_of(const drift_skeleton *skeleton, uint32_t joint, uint32_t child)
{
    const drift_joint_pose *rest = skeleton->rest.joints;
    return child == DRIFT_NONE
               ? drift_quat_rotate(drift_quat_inverse(rest[joint].rotation), rest[joint].position)
               : rest[child].position;
}

static void list_joints(drift_actor *actor, sprung_joints *list)
{
    drift_spring_joints_component given = {0};
    drift_actor_read(actor, &drift_spring_joints_component_schema, &given);
    uint32_t count;
    const drift_spring_chain *chain =
        drift_list_read(actor->game->entities, given.chains, sizeof(*chain), &count);
    for (list->count = 0; count > 0; --count, ++chain) {
        const drift_spring spring = {chain->frequency, chain->damping, .limit = chain->limit};
        uint32_t joint =
            drift_actor_joint(actor, "spring_joints.chains", drift_actor_text(actor, chain->joint));
        for (uint32_t i = 0; i < chain->joints && joint != DRIFT_NONE; ++i) {
            if (list->count == DRIFT_MOST_SPRING_JOINTS) {
                drift_actor_fault(
                    actor, "spring_joints.chains",
                    &(drift_error){DRIFT_ERROR_LIMIT, "they have more than 64 joints in all"});
                return;
            }
            const uint32_t child = first_child(actor->skeleton, joint);
            list->all[list->count++] =
                (sprung_joint){joint, end_of(actor->skeleton, joint, child), spring, i == 0};
            joint = child;
        }
    }
}

static drift_vec3 end_in_model(const drift_actor *actor, const drift_pose *pose,
                               const sprung_joint *each)
{
    const drift_joint_matrix matrix = drift_pose_joint(actor->skeleton, pose, each->joint);
    return drift_joint_matrix_apply(&matrix, each->end);
}

// `pull` is how far the link above has swung in this tick.
static drift_kept_link swing(const drift_spring *spring, const drift_kept_link *old,
                             drift_dvec3 anchor, drift_vec3 pull, float seconds)
{
    const drift_kept_link resting = {.anchor =
                                         drift_dvec3_finite(anchor) ? anchor : (drift_dvec3){0}};
    const drift_vec3 move = old ? drift_dvec3_difference(anchor, old->anchor) : (drift_vec3){0};
    if (!old || !(drift_vec3_length(move) < TELEPORT_SPEED * seconds)) {
        return resting;
    }
    const drift_spring_step step = drift_spring_step_make(spring, seconds);
    drift_spring_motion motion = {old->lag, old->velocity};
    drift_spring_advance(&step, &motion, drift_vec3_add(move, pull));
    const float unrest = drift_vec3_length(motion.lag) + drift_vec3_length(motion.velocity);
    return unrest > STILL && isfinite(unrest)
               ? (drift_kept_link){anchor, motion.lag, old->lag, motion.velocity, 0}
               : resting;
}

void drift_swing_springs(drift_actor *actor, float seconds)
{
    sprung_joints list;
    list_joints(actor, &list);
    const drift_pose *pose = list.count > 0 ? drift_actor_pose(actor, DRIFT_BEFORE_SPRINGS) : NULL;
    uint32_t old_count;
    const drift_kept_link *old =
        drift_list_read(actor->game->entities, actor->state.links, sizeof(*old), &old_count);
    drift_kept_link links[DRIFT_MOST_SPRING_JOINTS];
    drift_vec3 pull = {0};
    for (uint32_t i = 0; i < list.count; ++i) {
        const sprung_joint *each = &list.all[i];
        pull = each->first ? (drift_vec3){0} : pull;
        links[i] =
            swing(&each->spring, old_count == list.count ? &old[i] : NULL,
                  drift_affine_apply(&actor->shown.transform, end_in_model(actor, pose, each)),
                  pull, seconds);
        pull = drift_vec3_add(pull, drift_vec3_subtract(links[i].lag, links[i].past_lag));
    }
    drift_actor_keep_list(actor, offsetof(drift_figure_state, links), links, list.count,
                          sizeof(*links));
}

void drift_apply_springs(drift_actor *actor, drift_pose *pose)
{
    sprung_joints list;
    list_joints(actor, &list);
    uint32_t count;
    const drift_kept_link *links =
        drift_list_read(actor->game->entities, actor->state.links, sizeof(*links), &count);
    if (count != list.count) {
        return;
    }
    drift_vec3 goals[DRIFT_MOST_SPRING_JOINTS];
    drift_vec3 lag = {0};
    for (uint32_t i = 0; i < count; ++i) {
        const drift_vec3 own = drift_spring_limit(
            &list.all[i].spring, drift_vec3_lerp(links[i].past_lag, links[i].lag, actor->blend));
        lag = list.all[i].first ? own : drift_vec3_add(lag, own);
        goals[i] = drift_vec3_add(end_in_model(actor, pose, &list.all[i]),
                                  drift_actor_direction(actor, lag));
    }
    for (uint32_t i = 0; i < count; ++i) {
        drift_pose_aim(actor->skeleton, pose, list.all[i].joint,
                       end_in_model(actor, pose, &list.all[i]), goals[i]);
    }
}
