// Each tick feels for the ground under each foot, and a pose stands on what it found.
#include "game/animation/animation.h"

// In seconds. A foot that sinks into a step shows more than one that is late to come down.
#define RISING 0.02
#define FALLING 0.06
#define STILL 1e-5f

// Returns how many there are; none, if any is unknown.
static uint32_t read_feet(drift_actor *actor, drift_planted_feet_component *given,
                          drift_foothold holds[DRIFT_MOST_FEET],
                          drift_kept_foot kept[DRIFT_MOST_FEET])
{
    if (!drift_actor_read(actor, &drift_planted_feet_component_schema, given)) {
        return 0;
    }
    const drift_entities *entities = actor->game->entities;
    uint32_t count;
    uint32_t kept_count;
    const drift_text *names = drift_list_read(entities, given->joints, sizeof(*names), &count);
    const drift_kept_foot *old =
        drift_list_read(entities, actor->state.feet, sizeof(*old), &kept_count);
    count = drift_min_u32(count, DRIFT_MOST_FEET);
    for (uint32_t i = 0; i < count; ++i) {
        holds[i].joint =
            drift_actor_limb(actor, "planted_feet.joints", drift_actor_text(actor, names[i]));
        if (holds[i].joint == DRIFT_NONE) {
            return 0;
        }
        kept[i] = i < kept_count ? old[i] : (drift_kept_foot){.normal = {0, 1, 0}};
    }
    return count;
}

static drift_vec3 no_steeper(drift_vec3 normal, float degrees)
{
    const float least = (float)drift_cos(drift_radians(degrees));
    const drift_vec3 downhill = drift_vec3_normalize(drift_vec3_make(normal.x, 0, normal.z));
    return normal.y >= least ? normal
                             : drift_vec3_add_scaled(drift_vec3_make(0, least, 0), downhill,
                                                     sqrtf(drift_max(1 - least * least, 0)));
}

// Level, at the model's own floor, if there is none in reach.
static drift_foothold ground_under(const drift_actor *actor, drift_entity mover,
                                   const drift_planted_feet_component *given, drift_vec3 ankle)
{
    const drift_affine *placed = &actor->shown.transform;
    const drift_vec3 up = drift_vec3_normalize(placed->basis.y);
    const drift_dvec3 floor = drift_affine_apply(placed, drift_vec3_make(ankle.x, 0, ankle.z));
    const drift_cast cast = {.origin =
                                 drift_dvec3_offset(floor, drift_vec3_scale(up, given->reach)),
                             .translation = drift_vec3_scale(up, -2 * given->reach)};
    drift_hit hit;
    if (!actor->game->footing->find_ground(actor->game, mover, cast, &hit)) {
        return (drift_foothold){.normal = {0, 1, 0}};
    }
    const drift_vec3 normal =
        drift_vec3_normalize(drift_mat3_apply(drift_mat3_transpose(placed->basis), hit.normal));
    return (drift_foothold){.height = drift_actor_point(actor, hit.point).y,
                            .normal = no_steeper(normal, given->max_slope)};
}

static void ease_toward(drift_kept_foot *foot, drift_foothold ground, float seconds)
{
    const float gap = foot->height - ground.height;
    const float left = (float)drift_exp(-seconds / (gap < 0 ? RISING : FALLING));
    const drift_vec3 lean = drift_vec3_subtract(foot->normal, ground.normal);
    *foot = (drift_kept_foot){
        ground.height + (fabsf(gap) > STILL ? gap * left : 0), foot->height,
        drift_vec3_length(lean) > STILL
            ? drift_vec3_add_scaled(ground.normal, lean, (float)drift_exp(-seconds / FALLING))
            : ground.normal};
    if (!isfinite(foot->height) || !drift_vec3_finite(foot->normal)) {
        *foot = (drift_kept_foot){.normal = {0, 1, 0}};
    }
}

void drift_feel_for_ground(drift_actor *actor, drift_entity mover, bool grounded, float seconds)
{
    drift_planted_feet_component given;
    drift_foothold holds[DRIFT_MOST_FEET];
    drift_kept_foot kept[DRIFT_MOST_FEET];
    const uint32_t count = read_feet(actor, &given, holds, kept);
    const drift_pose *pose = count > 0 && grounded && actor->game->footing
                                 ? drift_actor_pose(actor, DRIFT_BEFORE_FEET)
                                 : NULL;
    for (uint32_t i = 0; i < count; ++i) {
        drift_foothold ground = {.normal = {0, 1, 0}};
        if (pose) {
            const drift_joint_matrix ankle =
                drift_pose_joint(actor->skeleton, pose, holds[i].joint);
            ground = ground_under(actor, mover, &given, drift_joint_matrix_origin(&ankle));
        }
        ease_toward(&kept[i], ground, seconds);
    }
    drift_actor_keep_list(actor, offsetof(drift_figure_state, feet), kept, count, sizeof(*kept));
}

void drift_apply_feet(drift_actor *actor, drift_pose *pose)
{
    drift_planted_feet_component given;
    drift_foothold holds[DRIFT_MOST_FEET];
    drift_kept_foot kept[DRIFT_MOST_FEET];
    const uint32_t count = read_feet(actor, &given, holds, kept);
    for (uint32_t i = 0; i < count; ++i) {
        holds[i].height =
            given.weight * drift_lerp(kept[i].past_height, kept[i].height, actor->blend);
        holds[i].normal = drift_vec3_lerp(drift_vec3_make(0, 1, 0), kept[i].normal, given.weight);
    }
    if (count > 0) {
        drift_pose_plant(actor->skeleton, pose, holds, count);
    }
}
