// Collada, through assimp. It is given only the file's bytes, and so opens nothing itself.
#include "tools/bake/import/formats.h"

bool drift_is_collada(drift_bytes file)
{
    drift_words opening = drift_bytes_opening(file);
    return drift_words_find(opening, "<COLLADA") && *drift_words_take(&opening).at == '<';
}

#if DRIFT_WITH_ASSIMP

#include "tools/bake/import/collada/scene.h"
#include "tools/bake/import/collada/text.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <string.h>

#define PLAIN_TICKS_A_SECOND 1000.0
#define FIRST_BLENDER_TO_BIND_WITHIN_PARENTS 2.8

typedef struct tree_reader {
    drift_collada *work;
    DRIFT_ARRAY(const struct aiNode *) sources; // for each node
} tree_reader;

static bool names_repeat(drift_map *seen, const struct aiNode *node, uint32_t depth)
{
    const uint64_t key = drift_hash_text(node->mName.data);
    bool repeats = drift_map_find(seen, key, NULL);
    drift_map_set(seen, key, 0);
    for (uint32_t i = 0; !repeats && depth < DRIFT_IMPORT_MAX_DEPTH && i < node->mNumChildren;
         ++i) {
        repeats = names_repeat(seen, node->mChildren[i], depth + 1);
    }
    return repeats;
}

static const struct aiScene *parse(drift_words text, bool with_names)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, with_names);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        text.at, (unsigned)drift_words_size(text), 0, "dae", settings);
    aiReleasePropertyStore(settings);
    return scene;
}

// Assimp refers to nodes by name, so where that would be ambiguous they go by their ids.
static const struct aiScene *parse_with_unique_names(drift_builder *builder, drift_words text)
{
    const struct aiScene *scene = parse(text, true);
    const bool refers = scene && (scene->mNumAnimations || scene->mNumLights ||
                                  scene->mNumCameras || drift_words_find(text, "<skin"));
    drift_map seen = {.allocator = builder->allocator};
    if (refers && scene->mRootNode && names_repeat(&seen, scene->mRootNode, 0)) {
        aiReleaseImport(scene);
        scene = parse(text, false);
    }
    drift_map_release(&seen);
    return scene;
}

static void add_tree(tree_reader *reader, const struct aiNode *source, uint32_t parent,
                     uint32_t depth)
{
    drift_builder *builder = reader->work->builder;
    drift_affine local = drift_collada_affine(&source->mTransformation);
    if (depth == 0) {
        // The root holds the file's unit and axes.
        const float unit = drift_vec3_length(local.basis.x);
        const drift_mat3 undo = {{1 / unit, 0, 0}, {0, 1 / unit, 0}, {0, 0, 1 / unit}};
        local.basis = drift_mat3_multiply(undo, local.basis);
        local.origin = drift_dvec3_lerp((drift_dvec3){0}, local.origin, 1 / unit);
        builder->unit = unit;
    } else if (depth == DRIFT_IMPORT_MAX_DEPTH) {
        drift_builder_refuse_depth(builder, "nodes");
    }
    const uint32_t node =
        drift_builder_add_node(builder, drift_words_of(source->mName.data), parent, &local);
    DRIFT_ARRAY_PUSH(builder->allocator, &reader->sources, source);
    drift_map_set(&reader->work->nodes, drift_hash_text(source->mName.data), node);
    for (uint32_t i = 0; i < source->mNumChildren && !builder->failed; ++i) {
        add_tree(reader, source->mChildren[i], node, depth + 1);
    }
}

static void read_nodes(drift_collada *work)
{
    drift_builder *builder = work->builder;
    tree_reader reader = {.work = work};
    drift_map first_users = {.allocator = builder->allocator};
    add_tree(&reader, work->scene->mRootNode, DRIFT_NONE, 0);
    for (uint32_t node = 0; node < reader.sources.count && !builder->failed; ++node) {
        const struct aiNode *source = reader.sources.items[node];
        if (source->mNumMeshes == 0) {
            continue;
        }
        const uint64_t key =
            drift_hash_bytes(source->mMeshes, source->mNumMeshes * sizeof(*source->mMeshes), 0);
        uint32_t first = node;
        if (drift_map_find(&first_users, key, &first)) {
            builder->model->nodes[node].skin = builder->model->nodes[first].skin;
            drift_builder_place_mesh(builder, node, builder->model->nodes[first].mesh);
        } else {
            drift_map_set(&first_users, key, node);
            drift_collada_read_mesh(work, source, node);
        }
    }
    drift_map_release(&first_users);
    DRIFT_ARRAY_FREE(builder->allocator, &reader.sources);
}

static void read_camera(const drift_collada *work, const struct aiCamera *source)
{
    const uint32_t node = drift_collada_node(work, &source->mName);
    const double aspect = source->mAspect > 0 ? source->mAspect : 1;
    const double half = drift_clamp(source->mHorizontalFOV, 0, DRIFT_PIF) / 2;
    const drift_model_camera camera = {
        drift_builder_keep_name(work->builder, drift_words_of(source->mName.data)),
        (float)(2 * drift_atan2(drift_tan(half), aspect) * 180 / DRIFT_PI), 0,
        source->mClipPlaneNear, source->mClipPlaneFar};
    if (node != DRIFT_NONE) {
        drift_builder_add_camera(work->builder, node, camera);
    }
}

// Its colour holds its strength too, and its angles span the whole cone.
static void read_light(const drift_collada *work, const struct aiLight *source)
{
    const uint32_t node = drift_collada_node(work, &source->mName);
    const drift_vec3 color = {source->mColorDiffuse.r, source->mColorDiffuse.g,
                              source->mColorDiffuse.b};
    drift_light light = drift_light_defaults();
    light.type = source->mType == aiLightSource_DIRECTIONAL ? DRIFT_LIGHT_SUN
                 : source->mType == aiLightSource_SPOT      ? DRIFT_LIGHT_SPOT
                                                            : DRIFT_LIGHT_POINT;
    light.intensity = drift_max(color.x, drift_max(color.y, color.z));
    light.color = light.intensity > 0 ? drift_vec3_scale(color, 1 / light.intensity) : light.color;
    if (light.type == DRIFT_LIGHT_SPOT) {
        light.outer_angle = source->mAngleInnerCone / 2;
    }
    if (source->mType == aiLightSource_AMBIENT) {
        drift_builder_note(work->builder, "ambient lights");
    } else if (node != DRIFT_NONE) {
        drift_builder_add_light(work->builder, node, light);
    }
}

static void read_track(const drift_collada *work, const struct aiNodeAnim *source,
                       drift_channel channel, double ticks_a_second)
{
    const bool turns = channel == DRIFT_CHANNEL_ROTATION;
    const bool moves = channel == DRIFT_CHANNEL_POSITION;
    const uint32_t count = turns   ? source->mNumRotationKeys
                           : moves ? source->mNumPositionKeys
                                   : source->mNumScalingKeys;
    const struct aiVectorKey *vectors = moves ? source->mPositionKeys : source->mScalingKeys;
    float *times = drift_builder_take(work->builder, count, sizeof(float));
    void *values = drift_builder_take(work->builder, count, sizeof(drift_quat));
    const drift_model_track track = {drift_collada_node(work, &source->mNodeName),
                                     channel,
                                     DRIFT_INTERPOLATE_LINEAR,
                                     count,
                                     times,
                                     values};
    if (work->builder->failed || count == 0 || track.node == DRIFT_NONE) {
        return;
    }
    for (uint32_t i = 0; i < count; ++i) {
        if (turns) {
            const struct aiQuaternion turn = source->mRotationKeys[i].mValue;
            ((drift_quat *)values)[i] = (drift_quat){turn.x, turn.y, turn.z, turn.w};
        } else {
            ((drift_vec3 *)values)[i] = drift_collada_vector(vectors[i].mValue);
        }
        const double ticks = turns ? source->mRotationKeys[i].mTime : vectors[i].mTime;
        times[i] = drift_narrow(ticks / ticks_a_second);
    }
    drift_builder_add_track(work->builder, &track);
}

// Unless the file names clips, all its animations play together.
static void read_animations(const drift_collada *work, bool has_clips)
{
    for (uint32_t i = 0; i < work->scene->mNumAnimations; ++i) {
        const struct aiAnimation *source = work->scene->mAnimations[i];
        const double rate =
            source->mTicksPerSecond > 0 ? source->mTicksPerSecond : PLAIN_TICKS_A_SECOND;
        for (uint32_t k = 0; k < source->mNumChannels; ++k) {
            read_track(work, source->mChannels[k], DRIFT_CHANNEL_POSITION, rate);
            read_track(work, source->mChannels[k], DRIFT_CHANNEL_ROTATION, rate);
            read_track(work, source->mChannels[k], DRIFT_CHANNEL_SCALE, rate);
        }
        if (has_clips) {
            drift_builder_end_animation(work->builder, drift_words_of(source->mName.data));
        }
    }
    drift_builder_end_animation(work->builder, drift_words_of("Animation"));
}

static void read_scene(drift_collada *work, drift_words text)
{
    const struct aiScene *scene = work->scene;
    work->materials = drift_no_indices(&work->builder->scratch, scene->mNumMaterials);
    read_nodes(work);
    for (uint32_t i = 0; i < scene->mNumCameras; ++i) {
        read_camera(work, scene->mCameras[i]);
    }
    for (uint32_t i = 0; i < scene->mNumLights; ++i) {
        read_light(work, scene->mLights[i]);
    }
    read_animations(work, drift_words_find(text, "<animation_clip") != NULL);
}

static bool binds_within_parents(drift_words opening)
{
    static const char label[] = "<authoring_tool>Blender ";
    const char *tool = drift_words_find(opening, label);
    double version = 0;
    return tool && drift_parse_number(tool + strlen(label), opening.end, &version) &&
           version >= FIRST_BLENDER_TO_BIND_WITHIN_PARENTS;
}

void drift_read_collada(drift_builder *builder, drift_bytes file)
{
    const drift_words text = drift_collada_prepare_text(builder, file);
    if (builder->failed) {
        return;
    }
    const drift_words opening = drift_bytes_opening(file);
    drift_collada work = {builder, parse_with_unique_names(builder, text),
                          drift_words_find(opening, ">Blender") != NULL,
                          binds_within_parents(opening),
                          .nodes = {.allocator = builder->allocator}};
    if (work.scene && work.scene->mRootNode) {
        read_scene(&work, text);
    } else {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT, "it cannot be read as Collada: %.300s",
                           aiGetErrorString());
    }
    drift_map_release(&work.nodes);
    aiReleaseImport(work.scene);
}

#else

void drift_read_collada(drift_builder *builder, drift_bytes file)
{
    (void)file;
    drift_builder_fail(builder, DRIFT_ERROR_UNSUPPORTED,
                       "this build lacks assimp, which reads Collada; install libassimp-dev and "
                       "build again");
}

#endif
