// drift/animation's records. They are on the scripts' heap, so they are state like any other.
#include "game/scripting/bindings/animation.h"

enum {
    POSITIONS,
    ROTATIONS,
    SCALES,
    LISTS,
};

static const struct {
    size_t offset;
    uint32_t width;
} lists[LISTS] = {{offsetof(drift_joint_pose, position), 3},
                  {offsetof(drift_joint_pose, rotation), 4},
                  {offsetof(drift_joint_pose, scale), 3}};

static uint32_t fields_of(drift_script_call *call, uint32_t argument)
{
    return drs_held_record(call->scripts, call->arguments[argument].record) + 1;
}

static const drs_word *list_of(drift_script_call *call, uint32_t argument, uint32_t list)
{
    const drs_word *heap = call->scripts->machine.heap;
    return &heap[heap[fields_of(call, argument) + list].whole];
}

static bool check_length(drift_script_call *call, uint32_t argument, uint32_t wanted)
{
    for (uint32_t list = 0; list < LISTS; ++list) {
        const int64_t count = list_of(call, argument, list)[DRS_COUNT_AT].whole;
        if (count != wanted) {
            return drift_fail(call->error, DRIFT_ERROR_ARGUMENT,
                              "the pose has %u joints, but must have %u", (uint32_t)count, wanted);
        }
    }
    return drs_spend(call->scripts, (uint64_t)wanted * LISTS);
}

bool drift_pose_argument(drift_script_call *call, uint32_t argument, uint32_t scratch,
                         const drift_skeleton *skeleton, drift_pose *pose)
{
    const uint32_t count = skeleton
                               ? skeleton->joint_count
                               : (uint32_t)list_of(call, argument, POSITIONS)[DRS_COUNT_AT].whole;
    if (!check_length(call, argument, count)) {
        return false;
    }
    const drift_allocator *allocator = drift_game_of(call)->desc.allocator;
    drift_game_scripting *self = drift_scripting_of(call->host);
    *pose = (drift_pose){.joint_count = count,
                         .weight_count = skeleton ? skeleton->rest.weight_count : 0};
    DRIFT_ARRAY_RESERVE(allocator, &self->poses[scratch], count);
    DRIFT_ARRAY_RESERVE(allocator, &self->weights, pose->weight_count);
    pose->joints = self->poses[scratch].items;
    pose->weights = self->weights.items;
    for (uint32_t list = 0; list < LISTS; ++list) {
        const drs_word *word =
            &call->scripts->machine.heap[list_of(call, argument, list)[DRS_ITEMS_AT].whole];
        for (uint32_t joint = 0; joint < count; ++joint) {
            float *parts = (float *)((char *)&pose->joints[joint] + lists[list].offset);
            for (uint32_t part = 0; part < lists[list].width; ++part) {
                parts[part] = drift_narrow(word++->real);
            }
        }
    }
    return true;
}

bool drift_store_pose(drift_script_call *call, uint32_t argument, const drift_pose *pose)
{
    if (!check_length(call, argument, pose->joint_count)) {
        return false;
    }
    for (uint32_t list = 0; pose->joint_count > 0 && list < LISTS; ++list) {
        drs_word *word = drs_edit(call->scripts, list_of(call, argument, list)[DRS_ITEMS_AT].whole,
                                  (uint64_t)pose->joint_count * lists[list].width);
        for (uint32_t joint = 0; joint < pose->joint_count; ++joint) {
            const float *parts =
                (const float *)((const char *)&pose->joints[joint] + lists[list].offset);
            for (uint32_t part = 0; part < lists[list].width; ++part) {
                word++->real = drs_storable(parts[part]);
            }
        }
    }
    return true;
}

bool drift_give_pose(drift_script_call *call, const drift_joint_pose *joints, uint32_t count)
{
    if (count > DRIFT_MOST_SCRIPT_JOINTS) {
        return drift_fail(call->error, DRIFT_ERROR_LIMIT, "a script's pose has at most %d joints",
                          DRIFT_MOST_SCRIPT_JOINTS);
    }
    drift_script_value *fields = drift_script_give_items(call, LISTS * (count + 1));
    call->result.count = LISTS;
    drift_script_value *items = fields + LISTS;
    for (size_t list = 0; list < LISTS; ++list) {
        fields[list] =
            (drift_script_value){DRIFT_SCRIPT_ITEMS, .items = items + list * count, .count = count};
    }
    for (uint32_t i = 0; i < count; ++i) {
        const drift_joint_pose joint = joints ? joints[i] : drift_joint_pose_defaults();
        items[POSITIONS * count + i] = drift_vector_value(joint.position);
        items[ROTATIONS * count + i] = drift_rotation_value(joint.rotation);
        items[SCALES * count + i] = drift_vector_value(joint.scale);
    }
    return true;
}

double drift_motion_part(drift_script_call *call, uint32_t part)
{
    return drift_narrow(call->scripts->machine.heap[fields_of(call, 0) + part].real);
}

void drift_store_motion(drift_script_call *call, uint32_t argument, drift_root_motion motion)
{
    const float parts[] = {motion.position.x, motion.position.y, motion.position.z,
                           motion.rotation.x, motion.rotation.y, motion.rotation.z,
                           motion.rotation.w};
    drs_word *words = drs_edit(call->scripts, fields_of(call, argument), DRIFT_COUNT(parts));
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        words[i].real = drs_storable(parts[i]);
    }
}
