// Joints, skins and animations, for a model that is made in code.
#include "content/model/store.h"

#include <string.h>

#define LATEST_KEY 1e9f // seconds

uint32_t drift_channel_width(drift_channel channel, uint32_t weight_count)
{
    return channel == DRIFT_CHANNEL_WEIGHTS    ? weight_count
           : channel == DRIFT_CHANNEL_ROTATION ? 4
                                               : 3;
}

size_t drift_model_track_size(const drift_model_track *track, uint32_t weight_count)
{
    return (size_t)track->key_count * drift_channel_width(track->channel, weight_count) *
           (track->interpolation == DRIFT_INTERPOLATE_CUBIC ? 3 : 1);
}

bool drift_model_track_check(const drift_model_track *track, uint32_t weight_count,
                             drift_error *error)
{
    if (track->channel > DRIFT_CHANNEL_WEIGHTS || track->interpolation > DRIFT_INTERPOLATE_CUBIC) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a track has an unknown channel or interpolation");
    }
    const size_t size = drift_model_track_size(track, weight_count);
    if (size == 0 || !track->times || !track->values) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "a track has no %s",
                          track->key_count && size == 0 ? "morphs to drive" : "keys");
    }
    for (uint32_t key = 0; key < track->key_count; ++key) {
        const float time = track->times[key];
        if (!(fabsf(time) <= LATEST_KEY) || (key > 0 && time < track->times[key - 1])) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "a track's key %u is at %g s, which is out of order or range", key,
                              time);
        }
    }
    for (size_t i = 0; i < size; ++i) {
        if (!(fabsf(track->values[i]) <= DRIFT_MODEL_MAX_MAGNITUDE)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "a track has a value that is not finite or is past %g",
                              DRIFT_MODEL_MAX_MAGNITUDE);
        }
    }
    return true;
}

static uint32_t show(drift_model_store *store, drift_model_node *node, const char *name,
                     uint32_t mesh)
{
    node->name = drift_model_keep_name(store, name);
    node->mesh = mesh;
    node->in_scene = true;
    drift_model_show_node(store, store->model.node_count - 1);
    return store->model.node_count - 1;
}

uint32_t drift_model_add_joint(drift_model *model, const char *name, uint32_t parent,
                               const drift_joint_pose *rest, uint32_t mesh)
{
    if (!drift_model_check_reference("node", parent, model->node_count) ||
        !drift_model_check_reference("mesh", mesh, model->mesh_count)) {
        return DRIFT_NONE;
    }
    drift_joint_pose pose = rest ? *rest : drift_joint_pose_defaults();
    pose.rotation = drift_quat_normalize(pose.rotation);
    const drift_affine local = drift_affine_from_pose(&pose);
    const drift_affine world =
        parent == DRIFT_NONE ? local : drift_affine_multiply(&model->nodes[parent].world, &local);
    if (!drift_model_transform_in_range(&world)) {
        drift_fail(NULL, DRIFT_ERROR_ARGUMENT, "a joint's pose must be finite and within %g",
                   DRIFT_MODEL_MAX_MAGNITUDE);
        return DRIFT_NONE;
    }
    drift_model_store *store = drift_model_store_of(model);
    drift_model_node *node = drift_model_new_node(store);
    node->parent = parent;
    node->rest = pose;
    node->local = local;
    node->world = world;
    return show(store, node, name, mesh);
}

// How many nodes it needs; 0 if it has no influences.
static uint32_t mend_influences(drift_model *model, const drift_model_mesh *mesh)
{
    uint32_t reach = 0;
    for (uint32_t i = 0; i < mesh->primitive_count; ++i) {
        const drift_geometry *geometry = &model->primitives[mesh->first_primitive + i].geometry;
        for (uint32_t vertex = 0; geometry->influences && vertex < geometry->vertex_count;
             ++vertex) {
            drift_influences_mend(&geometry->influences[vertex]);
            reach = drift_max_u32(reach, drift_influences_reach(&geometry->influences[vertex], 1));
        }
    }
    return reach;
}

uint32_t drift_model_add_skinned(drift_model *model, const char *name, uint32_t mesh)
{
    const uint32_t count =
        mesh < model->mesh_count ? mend_influences(model, &model->meshes[mesh]) : 0;
    if (count == 0) {
        drift_fail(NULL, DRIFT_ERROR_ARGUMENT, "the model has no mesh %u with influences", mesh);
        return DRIFT_NONE;
    }
    if (!drift_model_check_reference("node", count - 1, model->node_count)) {
        return DRIFT_NONE;
    }
    drift_model_store *store = drift_model_store_of(model);
    const drift_model_skin skin = {"", count, DRIFT_ARENA_NEW(&store->arena, uint32_t, count),
                                   DRIFT_ARENA_NEW(&store->arena, drift_joint_matrix, count)};
    for (uint32_t joint = 0; joint < count; ++joint) {
        const drift_affine inverse = drift_affine_inverse(&model->nodes[joint].world);
        skin.joints[joint] = joint;
        skin.inverse_binds[joint] = drift_joint_matrix_from_affine(&inverse);
    }
    *DRIFT_MODEL_APPEND(store, skins, skin_count) = skin;
    drift_model_node *node = drift_model_new_node(store);
    node->skin = model->skin_count - 1;
    return show(store, node, name, mesh);
}

uint32_t drift_model_add_animation(drift_model *model, const drift_model_animation *animation)
{
    const drift_model_track *given = animation->tracks;
    for (uint32_t i = 0; i < animation->track_count; ++i) {
        const uint32_t node = drift_min_u32(given[i].node, DRIFT_NONE - 1);
        if (!drift_model_check_reference("node", node, model->node_count) ||
            !drift_model_track_check(&given[i], model->nodes[node].weight_count, NULL)) {
            return DRIFT_NONE;
        }
    }
    drift_model_store *store = drift_model_store_of(model);
    drift_model_track *tracks =
        DRIFT_ARENA_NEW(&store->arena, drift_model_track, animation->track_count);
    for (uint32_t i = 0; i < animation->track_count; ++i) {
        tracks[i] = given[i];
        tracks[i].times =
            drift_model_keep(store, given[i].times, given[i].key_count, sizeof(float));
        tracks[i].values = drift_model_keep(
            store, given[i].values,
            drift_model_track_size(&given[i], model->nodes[given[i].node].weight_count),
            sizeof(float));
    }
    const drift_model_animation kept = {drift_model_keep_name(store, animation->name), tracks,
                                        animation->track_count};
    *DRIFT_MODEL_APPEND(store, animations, animation_count) = kept;
    return model->animation_count - 1;
}
