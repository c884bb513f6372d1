// Adding meshes, nodes, what they carry, and animations.
#include "tools/bake/import/builder.h"

#include <string.h>

uint32_t drift_builder_add_mesh(drift_builder *builder, drift_words name)
{
    const drift_model_mesh mesh = {drift_builder_keep_name(builder, name),
                                   builder->model->primitive_count, 0, NULL};
    *DRIFT_MODEL_APPEND(builder->store, meshes, mesh_count) = mesh;
    return builder->failed ? DRIFT_NONE : builder->model->mesh_count - 1;
}

void drift_builder_add_primitive(drift_builder *builder, const drift_model_primitive *primitive)
{
    drift_model_mesh *mesh = &builder->model->meshes[builder->model->mesh_count - 1];
    *drift_model_new_primitive(builder->store) = *primitive;
    ++mesh->primitive_count;
    drift_error fault;
    if (!builder->failed && !drift_geometry_check(&primitive->geometry, &fault)) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT, "the mesh \"%.80s\" is damaged: %s",
                           mesh->name, fault.message);
    }
}

uint32_t drift_builder_add_node(drift_builder *builder, drift_words name, uint32_t parent,
                                const drift_affine *local)
{
    if (builder->model->node_count == DRIFT_IMPORT_MAX_NODES) {
        drift_builder_fail(builder, DRIFT_ERROR_LIMIT, "it has more than %d nodes, the limit",
                           DRIFT_IMPORT_MAX_NODES);
    }
    if (!drift_builder_spend(builder, sizeof(drift_model_node))) {
        return DRIFT_NONE;
    }
    drift_model_node *node = drift_model_new_node(builder->store);
    node->name = drift_builder_keep_name(builder, name);
    node->parent = parent;
    node->in_scene = true;
    if (local) {
        node->local = *local;
        node->rest = drift_joint_pose_from_affine(local);
    }
    return builder->model->node_count - 1;
}

uint32_t drift_builder_add_root(drift_builder *builder, drift_mat3 axes)
{
    const bool same = axes.x.x == 1 && axes.y.y == 1 && axes.z.z == 1;
    const drift_affine turn = {.basis = axes};
    return same ? DRIFT_NONE
                : drift_builder_add_node(builder, drift_words_of("Axes"), DRIFT_NONE, &turn);
}

void drift_builder_place_mesh(drift_builder *builder, uint32_t node, uint32_t mesh)
{
    if (builder->failed || node == DRIFT_NONE || mesh == DRIFT_NONE) {
        return;
    }
    const drift_model *model = builder->model;
    drift_model_node *own = &model->nodes[node];
    own->mesh = mesh;
    for (uint32_t i = 0; i < model->meshes[mesh].primitive_count; ++i) {
        const uint32_t primitive = model->meshes[mesh].first_primitive + i;
        own->weight_count =
            drift_max_u32(own->weight_count, model->primitives[primitive].morph_count);
    }
    drift_builder_spend(builder, model->meshes[mesh].primitive_count +
                                     (uint64_t)own->weight_count * sizeof(float));
    if (own->weight_count > 0) {
        own->weights = DRIFT_ARENA_NEW(&builder->store->arena, float, own->weight_count);
    }
}

uint32_t drift_builder_add_skin(drift_builder *builder, drift_words name, uint32_t joint_count)
{
    if (joint_count > DRIFT_MODEL_MAX_JOINTS) {
        drift_builder_fail(builder, DRIFT_ERROR_LIMIT,
                           "the skin \"%.*s\" has %u joints, and the limit is %d",
                           DRIFT_QUOTED(name), joint_count, DRIFT_MODEL_MAX_JOINTS);
    }
    if (!drift_builder_spend(builder, (uint64_t)joint_count * sizeof(drift_mat4))) {
        return DRIFT_NONE;
    }
    drift_arena *arena = &builder->store->arena;
    const drift_model_skin skin = {drift_builder_keep_name(builder, name), joint_count,
                                   DRIFT_ARENA_NEW(arena, uint32_t, joint_count),
                                   DRIFT_ARENA_NEW(arena, drift_joint_matrix, joint_count)};
    *DRIFT_MODEL_APPEND(builder->store, skins, skin_count) = skin;
    return builder->model->skin_count - 1;
}

// In metres, or 0 if it is of no use.
static float length_of(const drift_builder *builder, float length)
{
    const double metres = length * builder->unit;
    return metres > 0 && metres <= DRIFT_MODEL_MAX_MAGNITUDE ? (float)metres : 0;
}

void drift_builder_add_camera(drift_builder *builder, uint32_t node, drift_model_camera camera)
{
    if (builder->failed) {
        return;
    }
    camera.height = length_of(builder, camera.height);
    camera.fov = camera.height > 0                    ? 0
                 : camera.fov > 0 && camera.fov < 180 ? camera.fov
                                                      : DRIFT_PLAIN_FOV;
    const float nearest = length_of(builder, camera.near_distance);
    const float farthest = length_of(builder, camera.far_distance);
    camera.near_distance = nearest > 0 ? nearest : DRIFT_PLAIN_NEAR_DISTANCE;
    camera.far_distance = farthest > camera.near_distance ? farthest : 0;
    builder->model->nodes[node].camera = builder->cameras.count;
    DRIFT_ARRAY_PUSH(builder->allocator, &builder->cameras, camera);
}

void drift_builder_add_light(drift_builder *builder, uint32_t node, drift_light light)
{
    light.range = length_of(builder, light.range);
    light.outer_angle = drift_clamp(light.outer_angle, 0, DRIFT_PIF / 2);
    light.inner_angle = drift_clamp(light.inner_angle, 0, light.outer_angle);
    if (builder->failed || !drift_light_check(&light, &(drift_error){0})) {
        drift_builder_note(builder, "lights that are out of range");
        return;
    }
    builder->model->nodes[node].light = builder->lights.count;
    DRIFT_ARRAY_PUSH(builder->allocator, &builder->lights, light);
}

// The first and last always count, since they give the clip its length.
static bool key_counts(const drift_model_track *track, uint32_t key, size_t width)
{
    const float *value = track->values + key * width;
    return key == 0 || key + 1 == track->key_count ||
           track->interpolation == DRIFT_INTERPOLATE_CUBIC ||
           memcmp(value - width, value, 2 * width * sizeof(float)) != 0;
}

void drift_builder_add_track(drift_builder *builder, const drift_model_track *track)
{
    if (builder->failed) {
        return;
    }
    const drift_model_node *node = &builder->model->nodes[track->node];
    drift_error fault;
    if (!drift_model_track_check(track, node->weight_count, &fault)) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT, "the animation of \"%.80s\" is damaged: %s",
                           node->name, fault.message);
        return;
    }
    const size_t width = drift_model_track_size(track, node->weight_count) / track->key_count;
    size_t count = 0;
    for (uint32_t key = 0; key < track->key_count; ++key) {
        count += key_counts(track, key, width);
    }
    float *times = DRIFT_ARENA_NEW(&builder->store->arena, float, count);
    float *values = DRIFT_ARENA_NEW(&builder->store->arena, float, (width * count));
    drift_model_track kept = {track->node, track->channel, track->interpolation, 0, times, values};
    const double scale = track->channel == DRIFT_CHANNEL_POSITION ? builder->unit : 1;
    for (uint32_t key = 0; key < track->key_count; ++key) {
        if (key_counts(track, key, width)) {
            times[kept.key_count++] = track->times[key];
            for (size_t i = 0; i < width; ++i) {
                *values++ = drift_clamp(drift_narrow(track->values[key * width + i] * scale),
                                        -DRIFT_MODEL_MAX_MAGNITUDE, DRIFT_MODEL_MAX_MAGNITUDE);
            }
        }
    }
    DRIFT_ARRAY_PUSH(builder->allocator, &builder->tracks, kept);
}

static bool is_flat(const drift_affine *local)
{
    return drift_mat3_determinant(local->basis) == 0;
}

// A transform with no size has lost its rotation, and so takes that of a neighbour.
static void find_rotations(const drift_affine *locals, uint32_t count, drift_quat *rotations)
{
    uint32_t first = 0;
    while (first + 1 < count && is_flat(&locals[first])) {
        ++first;
    }
    drift_quat last = drift_joint_pose_from_affine(&locals[first]).rotation;
    for (uint32_t i = 0; i < count; ++i) {
        const drift_quat own = drift_joint_pose_from_affine(&locals[i]).rotation;
        last = is_flat(&locals[i]) ? last : drift_quat_blend(last, own, 1);
        rotations[i] = last;
    }
}

void drift_builder_add_motion(drift_builder *builder, uint32_t node,
                              drift_interpolation interpolation, const float *times,
                              const drift_affine *locals, uint32_t count)
{
    drift_vec3 *positions = drift_builder_take(builder, count, sizeof(drift_vec3));
    drift_quat *rotations = drift_builder_take(builder, count, sizeof(drift_quat));
    drift_vec3 *scales = drift_builder_take(builder, count, sizeof(drift_vec3));
    if (builder->failed || count == 0) {
        return;
    }
    find_rotations(locals, count, rotations);
    for (uint32_t i = 0; i < count; ++i) {
        const drift_joint_pose pose = drift_joint_pose_from_affine(&locals[i]);
        positions[i] = pose.position;
        scales[i] = pose.scale;
    }
    const void *const values[] = {positions, rotations, scales};
    for (uint32_t channel = 0; channel < DRIFT_COUNT(values); ++channel) {
        const drift_model_track track = {node,  (drift_channel)channel, interpolation, count,
                                         times, values[channel]};
        drift_builder_add_track(builder, &track);
    }
}

void drift_builder_end_animation(drift_builder *builder, drift_words name)
{
    const uint32_t count = builder->tracks.count;
    if (count == 0) {
        return;
    }
    const drift_model_track *tracks =
        drift_model_keep(builder->store, builder->tracks.items, count, sizeof(*tracks));
    const drift_model_animation animation = {drift_builder_keep_name(builder, name), tracks, count};
    *DRIFT_MODEL_APPEND(builder->store, animations, animation_count) = animation;
    builder->tracks.count = 0;
}
