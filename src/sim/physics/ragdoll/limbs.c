// How far each bone may turn, from where it lies in the figure.
#include "sim/physics/ragdoll/anatomy.h"

// As shares of the figure's size.
#define OFF_CENTRE 0.02f // beyond which a joint is on one side
#define GROUND_ZONE 0.2f // within which the end of a limb makes it a leg

#define CLEARLY_LONGER 1.25f // so that a big foot is not taken for a shin

// In radians.
#define SPINE_CONE 0.4f
#define SPINE_TWIST 0.3f
#define TIP_CONE 0.6f // of a head, a hand or a foot
#define TIP_TWIST 0.5f
#define HIP_CONE 0.9f
#define HIP_TWIST 0.4f
#define SHOULDER_CONE 1.5f
#define SHOULDER_TWIST 1.0f
#define MOST_BEND 2.4f

static void set_cone(drift_bone *bone, drift_vec3 middle, float cone, float twist)
{
    bone->axis = drift_vec3_length(drift_vec3_normalize(middle)) > 0 ? drift_vec3_normalize(middle)
                                                                     : bone->direction;
    bone->cone = cone;
    bone->lower = -twist;
    bone->upper = twist;
}

// Left is above 0.
static float side_of(const drift_anatomy *anatomy, uint32_t index)
{
    const float offset = anatomy->bones[index].head.x - anatomy->bones->head.x;
    return fabsf(offset) > OFF_CENTRE * anatomy->size ? copysignf(1, offset) : 0;
}

// The longest of those that it carries; DRIFT_NO_INDEX if there is none.
static uint32_t next_bone(const drift_anatomy *anatomy, uint32_t index)
{
    uint32_t next = DRIFT_NO_INDEX;
    for (uint32_t i = index + 1; i < anatomy->count; i++) {
        if (anatomy->bones[i].parent == index &&
            (next == DRIFT_NO_INDEX ||
             drift_vec3_length(anatomy->reaches[i]) > drift_vec3_length(anatomy->reaches[next]))) {
            next = i;
        }
    }
    return next;
}

static void set_hinge(drift_bone *lower, const drift_bone *upper, drift_vec3 toward)
{
    const drift_vec3 across = drift_vec3_cross(upper->direction, toward);
    // An arm that rests pointing forward bends up.
    lower->axis =
        drift_vec3_length(across) > 0.3f ? drift_vec3_normalize(across) : drift_vec3_make(-1, 0, 0);
    const float bent = (float)drift_atan2(
        drift_vec3_dot(drift_vec3_cross(upper->direction, lower->direction), lower->axis),
        drift_vec3_dot(upper->direction, lower->direction));
    lower->hinged = true;
    lower->lower = drift_clamp(-bent, -MOST_BEND, 0);
    lower->upper = drift_clamp(MOST_BEND - bent, 0, MOST_BEND);
}

static void set_limb(drift_anatomy *anatomy, uint32_t first)
{
    uint32_t joint = DRIFT_NO_INDEX;
    uint32_t last = first;
    float longest = 0;
    for (uint32_t next; (next = next_bone(anatomy, last)) != DRIFT_NO_INDEX; last = next) {
        const float length = drift_min(drift_vec3_length(anatomy->reaches[last]),
                                       drift_vec3_length(anatomy->reaches[next]));
        if (length > CLEARLY_LONGER * longest) {
            longest = length;
            joint = next;
        }
    }
    const float tip = anatomy->bones[last].head.y + anatomy->reaches[last].y;
    const bool leg = tip - anatomy->bounds.min.y < GROUND_ZONE * anatomy->size;
    drift_bone *upper =
        &anatomy->bones[joint == DRIFT_NO_INDEX ? first : anatomy->bones[joint].parent];
    const float side = side_of(anatomy, first);
    if (leg) {
        set_cone(upper, drift_vec3_add(upper->direction, drift_vec3_make(0.3f * side, 0, 0.6f)),
                 HIP_CONE, HIP_TWIST);
    } else {
        set_cone(upper, drift_vec3_make(side, -0.4f, 0.5f), SHOULDER_CONE, SHOULDER_TWIST);
    }
    if (joint != DRIFT_NO_INDEX) {
        set_hinge(&anatomy->bones[joint], upper, drift_vec3_make(0, 0, leg ? -1 : 1));
    }
}

void drift_find_limits(drift_anatomy *anatomy)
{
    bool in_limb[DRIFT_RAGDOLL_MAX_BONES] = {0};
    for (uint32_t i = 0; i < anatomy->count; i++) {
        drift_bone *bone = &anatomy->bones[i];
        const drift_vec3 direction = drift_vec3_normalize(anatomy->reaches[i]);
        const bool tip = next_bone(anatomy, i) == DRIFT_NO_INDEX;
        bone->direction = drift_vec3_length(direction) > 0 ? direction : drift_vec3_make(0, 1, 0);
        set_cone(bone, bone->direction, tip ? TIP_CONE : SPINE_CONE, tip ? TIP_TWIST : SPINE_TWIST);
    }
    for (uint32_t i = 1; i < anatomy->count; i++) {
        const bool begun = in_limb[anatomy->bones[i].parent];
        in_limb[i] = begun || side_of(anatomy, i) != 0;
        if (in_limb[i] && !begun) {
            set_limb(anatomy, i);
        }
    }
}
