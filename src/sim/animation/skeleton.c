#include "base/arena.h"
#include "base/hash.h"
#include "base/text.h"
#include "drift/animation.h"

#include <string.h>

typedef struct skeleton_store {
    drift_skeleton skeleton;
    drift_arena arena;
    drift_map by_name;
} skeleton_store;

static const char *name_of(const drift_skeleton_joint *joint)
{
    return joint->name ? joint->name : "";
}

static bool is_own_ancestor(const drift_skeleton_joint *joints, uint32_t count, uint32_t joint)
{
    uint32_t above = joints[joint].parent;
    for (uint32_t step = 0; step < count && above < count && above != joint; ++step) {
        above = joints[above].parent;
    }
    return above == joint;
}

static bool check_joint(const drift_skeleton_joint *joints, uint32_t count, uint32_t index,
                        drift_error *error)
{
    const drift_skeleton_joint *joint = &joints[index];
    const char *fault = NULL;
    if (joint->parent != DRIFT_NONE && joint->parent >= index) {
        fault = joint->parent >= count                  ? "has a parent that is not in the list"
                : is_own_ancestor(joints, count, index) ? "is its own ancestor"
                                                        : "comes before its parent";
    } else if (!drift_vec3_finite(joint->rest.position) || !drift_vec3_finite(joint->rest.scale) ||
               !isfinite(drift_quat_dot(joint->rest.rotation, joint->rest.rotation))) {
        fault = "has a rest that is not finite";
    }
    return !fault || drift_fail(error, DRIFT_ERROR_ARGUMENT, "joint %u, \"%s\", %s", index,
                                name_of(joint), fault);
}

static const char *take_name(skeleton_store *store, const char *name, uint32_t joint)
{
    const bool own =
        *name && *name != '#' && !drift_map_find(&store->by_name, drift_hash_text(name), NULL);
    name = own ? drift_arena_copy_text(&store->arena, name, strlen(name))
               : drift_arena_print(&store->arena, "%s#%u", name, joint);
    drift_map_set(&store->by_name, drift_hash_text(name), joint);
    return name;
}

// Exporters often name a mesh after its bone, so the joints of a model's skins choose first.
static const char *const *name_joints(skeleton_store *store, const drift_skeleton_joint *joints,
                                      uint32_t count, const drift_model *model)
{
    const char **names = DRIFT_ARENA_NEW(&store->arena, const char *, count);
    for (uint32_t skin = 0; model && skin < model->skin_count; ++skin) {
        for (uint32_t i = 0; i < model->skins[skin].joint_count; ++i) {
            const uint32_t joint = model->skins[skin].joints[i];
            names[joint] =
                names[joint] ? names[joint] : take_name(store, name_of(&joints[joint]), joint);
        }
    }
    for (uint32_t i = 0; i < count; ++i) {
        names[i] = names[i] ? names[i] : take_name(store, name_of(&joints[i]), i);
    }
    return names;
}

static void lay_out(skeleton_store *store, const drift_skeleton_joint *joints, uint32_t count,
                    const drift_model *model)
{
    drift_arena *arena = &store->arena;
    uint32_t *parents = DRIFT_ARENA_NEW(arena, uint32_t, count);
    uint32_t *first_weights = DRIFT_ARENA_NEW(arena, uint32_t, (size_t)count + 1);
    for (uint32_t i = 0; i < count; ++i) {
        parents[i] = joints[i].parent;
        first_weights[i + 1] = first_weights[i] + joints[i].weight_count;
    }
    const drift_pose rest = {DRIFT_ARENA_NEW(arena, drift_joint_pose, count),
                             DRIFT_ARENA_NEW(arena, float, first_weights[count]), count,
                             first_weights[count]};
    for (uint32_t i = 0; i < count; ++i) {
        rest.joints[i] = joints[i].rest;
        rest.joints[i].rotation = drift_quat_normalize(joints[i].rest.rotation);
        for (uint32_t morph = 0; joints[i].weights && morph < joints[i].weight_count; ++morph) {
            rest.weights[first_weights[i] + morph] = joints[i].weights[morph];
        }
    }
    drift_joint_matrix *matrices = DRIFT_ARENA_NEW(arena, drift_joint_matrix, count);
    store->skeleton = (drift_skeleton){
        count, name_joints(store, joints, count, model), parents, first_weights, rest, matrices};
    drift_pose_resolve(&store->skeleton, &rest, matrices);
}

static drift_skeleton *create(const drift_allocator *allocator, const drift_skeleton_joint *joints,
                              uint32_t count, const drift_model *model, drift_error *error)
{
    for (uint32_t i = 0; i < count; ++i) {
        if (!check_joint(joints, count, i, error)) {
            return NULL;
        }
    }
    skeleton_store *store = drift_allocate(allocator, 1, sizeof(*store));
    store->arena.allocator = store->by_name.allocator = allocator;
    lay_out(store, joints, count, model);
    return &store->skeleton;
}

drift_skeleton *drift_skeleton_create(const drift_allocator *allocator,
                                      const drift_skeleton_joint *joints, uint32_t count,
                                      drift_error *error)
{
    return create(allocator, joints, count, NULL, error);
}

drift_skeleton *drift_skeleton_from_model(const drift_allocator *allocator,
                                          const drift_model *model, drift_error *error)
{
    drift_skeleton_joint *joints =
        drift_allocate(allocator, (size_t)model->node_count + 1, sizeof(*joints));
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        joints[i] = (drift_skeleton_joint){node->name, node->parent, node->rest, node->weight_count,
                                           node->weights};
    }
    drift_skeleton *skeleton = create(allocator, joints, model->node_count, model, error);
    drift_free(allocator, joints);
    return skeleton;
}

void drift_skeleton_destroy(drift_skeleton *skeleton)
{
    skeleton_store *store = (skeleton_store *)skeleton;
    if (store) {
        const drift_allocator *allocator = store->arena.allocator;
        drift_map_release(&store->by_name);
        drift_arena_release(&store->arena);
        drift_free(allocator, store);
    }
}

uint32_t drift_skeleton_find(const drift_skeleton *skeleton, const char *name)
{
    uint32_t joint;
    return drift_map_find(&((const skeleton_store *)skeleton)->by_name, drift_hash_text(name),
                          &joint)
               ? joint
               : DRIFT_NONE;
}

uint32_t drift_skeleton_require(const drift_skeleton *skeleton, const char *name,
                                drift_error *error)
{
    const uint32_t joint = drift_skeleton_find(skeleton, name);
    if (joint == DRIFT_NONE) {
        drift_suggestion suggestion = {.wrong = name};
        for (uint32_t i = 0; i < skeleton->joint_count; ++i) {
            drift_suggestion_offer(&suggestion, skeleton->names[i]);
        }
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "the model has no joint \"%s\"; %s", name,
                   drift_suggestion_advice(&suggestion));
    }
    return joint;
}

bool drift_skeleton_is_under(const drift_skeleton *skeleton, uint32_t joint, uint32_t ancestor)
{
    while (joint < skeleton->joint_count && joint > ancestor) {
        joint = skeleton->parents[joint];
    }
    return joint == ancestor && joint < skeleton->joint_count;
}
