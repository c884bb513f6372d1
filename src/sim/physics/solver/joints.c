#include "sim/physics/solver/joints.h"

#include "sim/physics/joints/describe.h"
#include "sim/physics/joints/graph.h"

enum {
    BUCKET_COUNT = DRIFT_ALL_COLORS * DRIFT_JOINT_FORMS,
    SLIDES = 1 << DRIFT_SLIDE | 1 << DRIFT_SLIDE_Y | 1 << DRIFT_SLIDE_Z,
};

static uint32_t lanes_taken(uint32_t bucket)
{
    return bucket / DRIFT_JOINT_FORMS == DRIFT_CROWDED_COLOR ? DRIFT_LANES : 1;
}

drift_joint_batch *drift_batch_joints(drift_world *world,
                                      uint32_t first_batch[DRIFT_ALL_COLORS + 1])
{
    const uint32_t count = world->arrays.joints.awake->count;
    uint16_t *buckets = drift_arena_take_raw(&world->scratch, count, sizeof(*buckets));
    uint32_t next_lane[BUCKET_COUNT] = {0};
    for (uint32_t row = 0; row < count; row++) {
        const uint32_t slot = drift_awake_joint(world, row);
        const drift_joint_record *joint = drift_joint_at(world, slot);
        if (joint->color == DRIFT_NO_INDEX) {
            drift_joint_edit(world, slot)->color = drift_take_color(world, joint->bodies);
        }
        buckets[row] =
            (uint16_t)(joint->color * DRIFT_JOINT_FORMS + drift_joint_form_of(joint->type));
        next_lane[buckets[row]] += lanes_taken(buckets[row]);
    }
    uint32_t batch_count = 0;
    first_batch[0] = 0;
    for (uint32_t bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        const uint32_t lanes = next_lane[bucket];
        next_lane[bucket] = batch_count * DRIFT_LANES;
        batch_count += (lanes + DRIFT_LANES - 1) / DRIFT_LANES;
        first_batch[bucket / DRIFT_JOINT_FORMS + 1] = batch_count;
    }
    drift_joint_batch *batches =
        drift_arena_take_raw(&world->scratch, batch_count, sizeof(*batches));
    for (uint32_t lane = 0; lane < batch_count * DRIFT_LANES; lane++) {
        batches[lane / DRIFT_LANES].lanes.rows[lane % DRIFT_LANES] = DRIFT_NO_INDEX;
    }
    for (uint32_t row = 0; row < count; row++) {
        const uint32_t lane = next_lane[buckets[row]];
        next_lane[buckets[row]] += lanes_taken(buckets[row]);
        batches[lane / DRIFT_LANES].lanes.rows[lane % DRIFT_LANES] = drift_awake_joint(world, row);
        batches[lane / DRIFT_LANES].form = buckets[row] % DRIFT_JOINT_FORMS;
    }
    return batches;
}

// Returns the anchor's place in the world.
static drift_dvec3 mount_side(const drift_world *world, const drift_joint_record *joint,
                              drift_joint_batch *batch, uint32_t side, uint32_t lane)
{
    drift_joint_mount *mount = &batch->mounts[side][lane];
    if (joint->bodies[side] == DRIFT_NO_INDEX) {
        mount->frame = joint->frames[side];
        return joint->anchors[side];
    }
    const drift_body_record *body = drift_body_at(world, joint->bodies[side]);
    const drift_place *place = drift_place_of(world, body);
    const drift_vec3 arm = drift_quat_rotate(
        place->rotation,
        drift_vec3_subtract(drift_vec3_from(joint->anchors[side]), body->shape.center));
    mount->arm = arm;
    if (batch->form == DRIFT_JOINT_FRAME) {
        mount->frame = drift_quat_multiply(place->rotation, joint->frames[side]);
    }
    if (body->set == DRIFT_SET_AWAKE) {
        batch->lanes.bodies[side][lane] = body->row;
        batch->lanes.movable[side] |= (uint32_t)(body->role == DRIFT_ROLE_DYNAMIC) << lane;
    }
    return drift_dvec3_offset(place->position, arm);
}

static bool is_pinned(const drift_joint_record *joint)
{
    return (joint->locked & SLIDES) == SLIDES &&
           (joint->type != DRIFT_JOINT_SIX_AXIS || (joint->rows[DRIFT_SLIDE].freedom.lower == 0 &&
                                                    joint->rows[DRIFT_SLIDE_Y].freedom.lower == 0 &&
                                                    joint->rows[DRIFT_SLIDE_Z].freedom.lower == 0));
}

static void mount_joint(const drift_world *world, drift_joint_batch *batch, uint32_t lane)
{
    const drift_joint_record *joint = drift_joint_at(world, batch->lanes.rows[lane]);
    const drift_dvec3 first = mount_side(world, joint, batch, 0, lane);
    const drift_dvec3 second = mount_side(world, joint, batch, 1, lane);
    batch->spans[lane] = (drift_joint_span){.gap = drift_dvec3_difference(second, first),
                                            .pinned = is_pinned(joint),
                                            .coned = joint->type == DRIFT_JOINT_CONE_TWIST &&
                                                     (joint->limited >> DRIFT_TURN_Y & 1)};
    batch->locked |= joint->locked;
    batch->limited |= joint->limited;
    batch->motored |= joint->motored;
    batch->sprung |= joint->sprung;
}

void drift_mount_joints(const drift_world *world, drift_joint_batch *batch)
{
    batch->locked = 0;
    batch->limited = 0;
    batch->motored = 0;
    batch->sprung = 0;
    batch->lanes.movable[0] = 0;
    batch->lanes.movable[1] = 0;
    for (uint32_t lane = 0; lane < DRIFT_LANES; lane++) {
        for (uint32_t side = 0; side < 2; side++) {
            batch->lanes.bodies[side][lane] = drift_awake_count(world);
            batch->mounts[side][lane] = (drift_joint_mount){.frame = drift_quat_identity()};
        }
        batch->spans[lane] = (drift_joint_span){0};
        if (batch->lanes.rows[lane] != DRIFT_NO_INDEX) {
            mount_joint(world, batch, lane);
        }
    }
}
