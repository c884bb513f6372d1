// From a figure's model and its component to bones.
#include "game/animation/animation.h"
#include "game/ragdolls/ragdolls.h"
#include "sim/physics/ragdoll/fields.h"

// For a bone that is given another type than was found, in radians.
#define USUAL_CONE 0.7f
#define USUAL_TWIST 0.5f
#define USUAL_BEND 2.4f

typedef struct flesh {
    const drift_allocator *allocator;
    DRIFT_ARRAY(drift_vec3) points;
    DRIFT_ARRAY(uint32_t) owners;
} flesh;

static uint32_t heaviest_joint(const drift_model_skin *skin, const drift_influences *influences)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < DRIFT_MOST_INFLUENCES; ++i) {
        best = influences->weights[i] > influences->weights[best] ? i : best;
    }
    return influences->joints[best] < skin->joint_count ? skin->joints[influences->joints[best]]
                                                        : DRIFT_NONE;
}

static void gather_flesh(flesh *all, const drift_model *model, bool rigid_too, float scale)
{
    for (uint32_t index = 0; index < model->part_count; ++index) {
        const drift_model_part *part = &model->parts[index];
        const drift_geometry *placed = model->geometries[part->geometry];
        const drift_influences *influences = model->primitives[part->primitive].geometry.influences;
        const uint32_t skin = influences ? model->nodes[part->node].skin : DRIFT_NONE;
        for (uint32_t i = 0; (skin != DRIFT_NONE || rigid_too) && i < placed->vertex_count; ++i) {
            const uint32_t owner = skin == DRIFT_NONE
                                       ? part->node
                                       : heaviest_joint(&model->skins[skin], &influences[i]);
            const drift_vec3 point =
                drift_vec3_from(drift_affine_apply(&part->transform, placed->positions[i]));
            if (owner != DRIFT_NONE) {
                DRIFT_ARRAY_PUSH(all->allocator, &all->points, drift_vec3_scale(point, scale));
                DRIFT_ARRAY_PUSH(all->allocator, &all->owners, owner);
            }
        }
    }
}

// Rigid meshes are things that it carries, unless they are most of it, as with a robot.
static bool is_mostly_rigid(const drift_model *model)
{
    drift_bounds skinned = drift_bounds_empty();
    for (uint32_t i = 0; i < model->part_count; ++i) {
        if (model->nodes[model->parts[i].node].skin != DRIFT_NONE) {
            skinned = drift_bounds_union(skinned, model->parts[i].bounds);
        }
    }
    return drift_bounds_is_empty(skinned) ||
           drift_bounds_size(skinned).y < drift_bounds_size(model->bounds).y / 2;
}

static bool find(drift_found_bones *found, const drift_game *game, const drift_skeleton *skeleton,
                 drift_error *error)
{
    const drift_allocator *allocator = game->desc.allocator;
    const drift_model *model = game->models.items[found->model].model;
    drift_vec3 *positions = drift_allocate(allocator, skeleton->joint_count, sizeof(*positions));
    drift_bounds bounds = model->bounds;
    for (uint32_t i = 0; i < skeleton->joint_count; ++i) {
        positions[i] = drift_joint_matrix_origin(&skeleton->rest_matrices[i]);
        bounds = drift_bounds_include(bounds, positions[i]);
    }
    found->units = drift_max(drift_vec3_length(drift_bounds_size(bounds)), FLT_MIN);
    for (uint32_t i = 0; i < skeleton->joint_count; ++i) {
        positions[i] = drift_vec3_scale(positions[i], 1 / found->units);
    }
    flesh all = {.allocator = allocator};
    gather_flesh(&all, model, is_mostly_rigid(model), 1 / found->units);
    const drift_ragdoll_rig rig = {allocator,        skeleton->joint_count, skeleton->parents,
                                   positions,        all.points.count,      all.points.items,
                                   all.owners.items, found->smallest};
    found->count = drift_ragdoll_find_bones(&rig, found->bones, error);
    DRIFT_ARRAY_FREE(allocator, &all.points);
    DRIFT_ARRAY_FREE(allocator, &all.owners);
    drift_free(allocator, positions);
    return found->count > 0;
}

// It lasts until the next call.
static const drift_found_bones *recall(drift_game_ragdoll_data *self, const drift_actor *actor,
                                       float smallest, drift_error *error)
{
    const drift_game *game = self->game;
    const uint32_t model = actor->shown.model;
    const uint32_t version = game->models.items[model].version;
    for (uint32_t i = 0; i < self->found.count; ++i) {
        const drift_found_bones *each = &self->found.items[i];
        if (each->model == model && each->version == version && each->smallest == smallest) {
            return each;
        }
    }
    drift_found_bones found = {model, version, .smallest = smallest};
    if (!find(&found, game, actor->skeleton, error)) {
        return NULL;
    }
    DRIFT_ARRAY_PUSH(game->desc.allocator, &self->found, found);
    return &self->found.items[self->found.count - 1];
}

static void retype(drift_bone *bone, drift_bone_type type)
{
    if (type == DRIFT_BONE_FOUND ||
        (type != DRIFT_BONE_FIXED && bone->hinged == (type == DRIFT_BONE_HINGE))) {
        return;
    }
    const bool cone = type == DRIFT_BONE_CONE;
    bone->hinged = !cone;
    bone->axis = cone ? bone->direction : drift_vec3_make(1, 0, 0);
    bone->cone = USUAL_CONE;
    bone->lower = cone ? -USUAL_TWIST : 0;
    bone->upper = cone ? USUAL_TWIST : type == DRIFT_BONE_HINGE ? USUAL_BEND : 0;
}

static bool amend(const drift_actor *actor, const drift_bone_override *given, drift_bone *bones,
                  uint32_t count, drift_error *error)
{
    const char *name = drift_actor_text(actor, given->joint);
    drift_error cause;
    const uint32_t joint = drift_skeleton_require(actor->skeleton, name, &cause);
    drift_bone *bone = bones;
    while (bone < bones + count && bone->joint != joint) {
        ++bone;
    }
    if (joint == DRIFT_NONE) {
        return drift_fail(error, cause.code, "ragdoll.bones: %s", cause.message);
    }
    if (bone == bones + count) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            "ragdoll.bones: \"%s\" has no bone: it moves none of the skin, or is under `smallest`",
            name);
    }
    if (given->limits.x > given->limits.y) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "ragdoll.bones: the `limits` of \"%s\" must have the least first", name);
    }
    retype(bone, given->type);
    bone->radius = given->radius > 0 ? given->radius : bone->radius;
    bone->axis = drift_vec3_length(given->axis) > 0 ? given->axis : bone->axis;
    bone->cone = given->cone > 0 ? given->cone : bone->cone;
    if (given->limits.x != 0 || given->limits.y != 0) {
        bone->lower = given->limits.x;
        bone->upper = given->limits.y;
    }
    return true;
}

// A mirror reverses the sense of a turn.
static void mirror(drift_bone *bone)
{
    const drift_vec3 flip = {-1, 1, 1};
    const float lower = bone->lower;
    bone->axis = drift_vec3_multiply(bone->axis, flip);
    bone->direction = drift_vec3_multiply(bone->direction, flip);
    bone->lower = -bone->upper;
    bone->upper = -lower;
}

uint32_t drift_bones_of(drift_game_ragdoll_data *self, const drift_actor *actor,
                        const drift_ragdoll_component *given, drift_bone *bones, drift_error *error)
{
    const drift_found_bones *found = recall(self, actor, given->smallest, error);
    if (!found) {
        return 0;
    }
    const drift_vec3 scale =
        drift_vec3_scale(drift_joint_pose_from_affine(&actor->shown.transform).scale, found->units);
    for (uint32_t i = 0; i < found->count; ++i) {
        drift_bone *bone = &bones[i];
        *bone = found->bones[i];
        bone->head = drift_vec3_multiply(bone->head, scale);
        bone->start = drift_vec3_multiply(bone->start, scale);
        bone->end = drift_vec3_multiply(bone->end, scale);
        bone->radius = drift_max(bone->radius * (fabsf(scale.x) + scale.z) / 2,
                                 2 * (float)DRIFT_PHYSICS_MIN_SIZE);
    }
    uint32_t count;
    const drift_bone_override *overrides =
        drift_list_read(self->game->entities, given->bones, sizeof(*overrides), &count);
    for (uint32_t i = 0; i < count; ++i) {
        if (!amend(actor, &overrides[i], bones, found->count, error)) {
            return 0;
        }
    }
    for (uint32_t i = 0; scale.x < 0 && i < found->count; ++i) {
        mirror(&bones[i]);
    }
    return found->count;
}
