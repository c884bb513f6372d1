// dSCN and dANM.
#include "content/drft/writer.h"

static void put_fittings(drift_buffer *chunk, const drift_model *model)
{
    drift_drft_put_u32(chunk, model->camera_count);
    for (uint32_t i = 0; i < model->camera_count; ++i) {
        const drift_model_camera *camera = &model->cameras[i];
        const float lens[] = {camera->fov, camera->height, camera->near_distance,
                              camera->far_distance};
        drift_drft_put_text(chunk, camera->name);
        drift_buffer_append(chunk, lens, sizeof(lens));
    }
    drift_drft_put_u32(chunk, model->light_count);
    for (uint32_t i = 0; i < model->light_count; ++i) {
        drift_drft_put_record(chunk, &drift_light_schema, &model->lights[i]);
    }
    const uint32_t hull_count = drift_drft_hulls_are_standard(model) ? 0 : model->hull_count;
    drift_drft_put_u32(chunk, hull_count);
    for (uint32_t i = 0; i < hull_count; ++i) {
        const drift_model_hull *hull = &model->hulls[i];
        drift_drft_put_u32(chunk, hull->point_count);
        drift_buffer_append(chunk, hull->points, hull->point_count * sizeof(drift_vec3));
    }
}

static void put_meshes(drift_drft_writer *writer, drift_buffer *chunk)
{
    const drift_model *model = writer->model;
    uint32_t *weight_counts = DRIFT_ARENA_NEW(&writer->arena, uint32_t, model->mesh_count);
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        if (node->mesh != DRIFT_NONE) {
            weight_counts[node->mesh] =
                drift_max_u32(weight_counts[node->mesh], node->weight_count);
        }
    }
    drift_drft_put_u32(chunk, model->mesh_count);
    for (uint32_t i = 0; i < model->mesh_count; ++i) {
        const drift_model_mesh *mesh = &model->meshes[i];
        uint32_t name_count = weight_counts[i];
        for (uint32_t nth = 0; nth < mesh->primitive_count; ++nth) {
            name_count = drift_max_u32(name_count,
                                       model->primitives[mesh->first_primitive + nth].morph_count);
        }
        name_count = mesh->morph_names ? name_count : 0;
        drift_drft_put_text(chunk, mesh->name);
        drift_drft_put_u32(chunk, mesh->first_primitive);
        drift_drft_put_u32(chunk, mesh->primitive_count);
        drift_drft_put_u32(chunk, name_count);
        for (uint32_t nth = 0; nth < name_count; ++nth) {
            drift_drft_put_text(chunk, mesh->morph_names[nth]);
        }
    }
}

static void put_skins(drift_buffer *chunk, const drift_model *model)
{
    drift_drft_put_u32(chunk, model->skin_count);
    for (uint32_t i = 0; i < model->skin_count; ++i) {
        const drift_model_skin *skin = &model->skins[i];
        drift_drft_put_text(chunk, skin->name);
        drift_drft_put_u32(chunk, skin->joint_count);
        drift_buffer_append(chunk, skin->joints, skin->joint_count * sizeof(uint32_t));
        drift_buffer_append(chunk, skin->inverse_binds,
                            skin->joint_count * sizeof(drift_joint_matrix));
    }
}

// By their bits, so that even a zero's sign comes back.
static bool differ(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) != 0;
}

static uint32_t flags_of(const drift_model *model, const drift_model_node *node)
{
    const drift_affine local = drift_affine_from_pose(&node->rest);
    const drift_affine world = drift_model_world_of(model, node);
    const bool has[] = {
        !node->in_scene,
        node->mesh != DRIFT_NONE,
        node->skin != DRIFT_NONE,
        node->camera != DRIFT_NONE,
        node->light != DRIFT_NONE,
        differ(&local.origin, &node->local.origin, sizeof(local.origin)),
        differ(&local.basis, &node->local.basis, sizeof(local.basis)),
        differ(&world.origin, &node->world.origin, sizeof(world.origin)) ||
            differ(&world.basis, &node->world.basis, sizeof(world.basis)),
        node->weight_count > 0,
        node->instance_count > 0,
        node->extras != NULL,
    };
    _Static_assert(1 << (DRIFT_COUNT(has) - 1) == DRIFT_DRFT_NODE_EXTRAS, "one for each flag");
    uint32_t flags = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(has); ++i) {
        flags |= (uint32_t)has[i] << i;
    }
    return flags;
}

static void put_transform(drift_buffer *chunk, const drift_affine *transform)
{
    drift_buffer_append(chunk, &transform->origin, sizeof(transform->origin));
    drift_buffer_append(chunk, &transform->basis, sizeof(transform->basis));
}

static void put_node(drift_buffer *chunk, const drift_model_node *node, uint32_t flags)
{
    const uint32_t links[] = {node->mesh, node->skin, node->camera, node->light};
    drift_drft_put_u32(chunk, flags);
    for (uint32_t i = 0; i < DRIFT_COUNT(links); ++i) {
        if (links[i] != DRIFT_NONE) {
            drift_drft_put_u32(chunk, links[i]);
        }
    }
    if (flags & DRIFT_DRFT_NODE_ORIGIN) {
        drift_buffer_append(chunk, &node->local.origin, sizeof(node->local.origin));
    }
    if (flags & DRIFT_DRFT_NODE_BASIS) {
        drift_buffer_append(chunk, &node->local.basis, sizeof(node->local.basis));
    }
    if (flags & DRIFT_DRFT_NODE_WORLD) {
        put_transform(chunk, &node->world);
    }
    if (flags & DRIFT_DRFT_NODE_WEIGHTS) {
        drift_drft_put_u32(chunk, node->weight_count);
        drift_buffer_append(chunk, node->weights, node->weight_count * sizeof(float));
    }
    if (flags & DRIFT_DRFT_NODE_INSTANCES) {
        drift_drft_put_u32(chunk, node->instance_count);
    }
    for (uint32_t i = 0; i < node->instance_count; ++i) {
        put_transform(chunk, &node->instances[i]);
    }
    if (flags & DRIFT_DRFT_NODE_EXTRAS) {
        drift_drft_put_text(chunk, node->extras);
    }
}

static void put_track(drift_buffer *chunk, const drift_model *model, const drift_model_track *track)
{
    const bool in_clip =
        track->interpolation == DRIFT_INTERPOLATE_LINEAR && track->channel != DRIFT_CHANNEL_WEIGHTS;
    drift_drft_put_u32(chunk, track->node);
    drift_drft_put_u32(chunk, track->channel);
    drift_drft_put_u32(chunk, track->interpolation);
    drift_drft_put_u32(chunk, in_clip ? 0 : track->key_count);
    if (!in_clip) {
        const size_t size = drift_model_track_size(track, model->nodes[track->node].weight_count);
        drift_buffer_append(chunk, track->times, track->key_count * sizeof(float));
        drift_buffer_append(chunk, track->values, size * sizeof(float));
    }
}

void drift_drft_write_own_scene(drift_drft_writer *writer)
{
    const drift_model *model = writer->model;
    drift_buffer chunk = drift_drft_begin(writer);
    drift_drft_put_u32(&chunk, DRIFT_DRFT_OWN_VERSION);
    put_fittings(&chunk, model);
    put_meshes(writer, &chunk);
    drift_drft_put_u32(&chunk, model->node_count);
    put_skins(&chunk, model);
    for (uint32_t i = 0; i < model->node_count; ++i) {
        drift_drft_put_u32(&chunk, writer->row_of_node[i]);
        put_node(&chunk, &model->nodes[i], flags_of(model, &model->nodes[i]));
    }
    drift_drft_add(writer, DRIFT_DRFT_OWN_SCENE, &chunk);

    drift_drft_put_u32(&chunk, DRIFT_DRFT_OWN_VERSION);
    drift_drft_put_u32(&chunk, model->animation_count);
    for (uint32_t i = 0; i < model->animation_count; ++i) {
        const drift_model_animation *animation = &model->animations[i];
        drift_drft_put_u32(&chunk, animation->track_count);
        for (uint32_t track = 0; track < animation->track_count; ++track) {
            put_track(&chunk, model, &animation->tracks[track]);
        }
    }
    drift_drft_add(writer, DRIFT_DRFT_OWN_ANIMATIONS, &chunk);
}
