// A capsule for each bone: round its skin, or else along it.
#include "sim/physics/ragdoll/anatomy.h"

#define BARE_RADIUS 0.22f // as a share of a bone's length
#define GIRTH 0.75f       // of a bare trunk, as a share of how far out its limbs are
#define THINNEST 0.015f   // as a share of the figure's size
#define SNUGNESS 0.9f     // a capsule's width, as a share of that of the box round its skin
// A box along the figure's axes must be this much smaller than one along the bone, to be chosen.
#define FAVOUR 0.8f

enum {
    FEWEST_POINTS = 4
};

// The way to the middle of the bones that it carries, or else to its farthest joint.
static drift_vec3 find_reach(const drift_anatomy *anatomy, uint32_t index)
{
    const drift_vec3 head = anatomy->bones[index].head;
    drift_vec3 sum = {0};
    float children = 0;
    for (uint32_t i = index + 1; i < anatomy->count; i++) {
        if (anatomy->bones[i].parent == index) {
            sum = drift_vec3_add(sum, drift_vec3_subtract(anatomy->bones[i].head, head));
            children += 1;
        }
    }
    for (uint32_t joint = 0; children == 0 && joint < anatomy->rig->joint_count; joint++) {
        const drift_vec3 way = drift_vec3_subtract(anatomy->rig->positions[joint], head);
        if (anatomy->bone_of[joint] == index &&
            drift_vec3_dot(way, way) > drift_vec3_dot(sum, sum)) {
            sum = way;
        }
    }
    return drift_vec3_scale(sum, 1 / drift_max(children, 1));
}

// Round its points, from its head and in those axes. Empty if it has too few.
static drift_bounds box_round(const drift_anatomy *anatomy, uint32_t index, drift_quat axes)
{
    const drift_ragdoll_rig *rig = anatomy->rig;
    drift_bounds box = drift_bounds_empty();
    uint32_t count = 0;
    for (uint32_t i = 0; i < rig->point_count; i++) {
        if (anatomy->bone_of[rig->owners[i]] == index) {
            const drift_vec3 arm = drift_vec3_subtract(rig->points[i], anatomy->bones[index].head);
            box = drift_bounds_include(box, drift_quat_rotate(drift_quat_inverse(axes), arm));
            count++;
        }
    }
    return count < FEWEST_POINTS ? drift_bounds_empty() : box;
}

static float volume_of(drift_bounds box)
{
    const drift_vec3 sides = drift_bounds_size(box);
    return sides.x * sides.y * sides.z;
}

static void fit_in_box(drift_bone *bone, drift_bounds box, drift_quat axes)
{
    const drift_vec3 sides = drift_bounds_size(box);
    const float longest = drift_max(sides.x, drift_max(sides.y, sides.z));
    const drift_vec3 along = sides.y == longest   ? drift_vec3_make(0, 1, 0)
                             : sides.x == longest ? drift_vec3_make(1, 0, 0)
                                                  : drift_vec3_make(0, 0, 1);
    bone->radius = SNUGNESS * (sides.x + sides.y + sides.z - longest) / 4;
    const drift_vec3 middle =
        drift_vec3_add(bone->head, drift_quat_rotate(axes, drift_bounds_center(box)));
    const drift_vec3 half =
        drift_vec3_scale(drift_quat_rotate(axes, along), longest / 2 - bone->radius);
    bone->start = drift_vec3_subtract(middle, half);
    bone->end = drift_vec3_add(middle, half);
}

// Hips and a chest are as wide as the limbs that they carry lie off their line.
static float girth_of(const drift_anatomy *anatomy, uint32_t index, drift_vec3 reach)
{
    const drift_vec3 along = drift_vec3_normalize(reach);
    float widest = 0;
    for (uint32_t i = index + 1; i < anatomy->count; i++) {
        const drift_vec3 way =
            drift_vec3_subtract(anatomy->bones[i].head, anatomy->bones[index].head);
        if (anatomy->bones[i].parent == index) {
            widest = drift_max(widest, drift_vec3_length(drift_vec3_add_scaled(
                                           way, along, -drift_vec3_dot(way, along))));
        }
    }
    return GIRTH * widest;
}

static void fit(drift_anatomy *anatomy, uint32_t index)
{
    drift_bone *bone = &anatomy->bones[index];
    const float thinnest = drift_max(THINNEST * anatomy->size, 2 * (float)DRIFT_PHYSICS_MIN_SIZE);
    const drift_vec3 reach = find_reach(anatomy, index);
    const bool has_length = drift_vec3_length(reach) > thinnest;
    const drift_quat along =
        has_length ? drift_quat_between(drift_vec3_make(0, 1, 0), reach) : drift_quat_identity();
    const drift_bounds own = box_round(anatomy, index, along);
    if (drift_bounds_is_empty(own)) {
        bone->radius =
            drift_max(BARE_RADIUS * drift_vec3_length(reach), girth_of(anatomy, index, reach));
        bone->start = drift_vec3_add_scaled(bone->head, reach, BARE_RADIUS);
        bone->end = drift_vec3_add_scaled(bone->head, reach, 1 - BARE_RADIUS);
    } else {
        const drift_bounds square = box_round(anatomy, index, drift_quat_identity());
        const bool squared = volume_of(square) < FAVOUR * volume_of(own);
        fit_in_box(bone, squared ? square : own, squared ? drift_quat_identity() : along);
    }
    bone->radius = drift_max(bone->radius, thinnest);
    const drift_vec3 to_middle =
        drift_vec3_subtract(drift_vec3_lerp(bone->start, bone->end, 0.5f), bone->head);
    anatomy->reaches[index] = has_length ? reach : drift_vec3_scale(to_middle, 2);
}

void drift_fit_capsules(drift_anatomy *anatomy)
{
    for (uint32_t i = 0; i < anatomy->count; i++) {
        fit(anatomy, i);
    }
}
