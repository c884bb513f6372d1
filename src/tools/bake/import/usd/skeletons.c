// UsdSkel: skeletons, their animations, and the skins and blend shapes of meshes.
#include "tools/bake/import/usd/scene.h"

#include <string.h>

static const drift_usd_value *list_of(const drift_usd_prim *prim, const char *name)
{
    return drift_usd_held(drift_usd_get(prim, name), 0);
}

// A binding holds for all that lies below it.
static const drift_usd_prim *inherited(const drift_usd_prim *prim, const char *relationship)
{
    const drift_usd_prim *found = NULL;
    for (; prim && !found; prim = prim->parent) {
        found = drift_usd_follow(prim, relationship, "targetPaths", 0).prim;
    }
    return found;
}

// Where `name` is in a list, or DRIFT_NONE.
static uint32_t find_name(drift_builder *builder, const drift_usd_value *list, drift_words name)
{
    const size_t size = drift_words_size(name);
    for (uint32_t i = 0; i < list->text_count && drift_builder_spend(builder, 1 + size / 8); ++i) {
        if (strncmp(list->texts[i], name.at, size) == 0 && list->texts[i][size] == 0) {
            return i;
        }
    }
    return DRIFT_NONE;
}

// A joint's path holds those of the joints above it.
static uint32_t find_parent(drift_builder *builder, const drift_usd_value *joints, uint32_t joint)
{
    drift_words path = drift_words_of(joints->texts[joint]);
    uint32_t parent = DRIFT_NONE;
    while (path.end > path.at && parent >= joint) {
        parent = *--path.end == '/' ? find_name(builder, joints, path) : DRIFT_NONE;
    }
    return parent < joint ? parent : DRIFT_NONE;
}

typedef struct animation {
    const drift_usd_value *joints, *positions, *rotations, *scales;
} animation;

static drift_affine pose_at(const animation *motion, uint32_t index, double time)
{
    return drift_affine_make(
        drift_dvec3_from(drift_usd_blend_vector(motion->positions, time, index, (drift_vec3){0})),
        drift_usd_blend_rotation(motion->rotations, time, index),
        drift_usd_blend_vector(motion->scales, time, index, drift_vec3_splat(1)));
}

static drift_affine rest_of(const drift_usd_prim *skeleton, uint32_t joint, uint32_t parent)
{
    const drift_usd_value *rests = list_of(skeleton, "restTransforms");
    if (rests->number_count > 0) {
        return drift_usd_blend_matrix(rests, 0, joint);
    }
    const drift_usd_value *binds = list_of(skeleton, "bindTransforms");
    const drift_affine own = drift_usd_blend_matrix(binds, 0, joint);
    const drift_affine above = drift_usd_blend_matrix(binds, 0, parent);
    const drift_affine back = drift_affine_inverse(&above);
    return drift_affine_multiply(&back, &own);
}

void drift_usd_add_joints(drift_usd_scene *scene, const drift_usd_prim *skeleton)
{
    drift_builder *builder = scene->builder;
    const drift_usd_value *joints = list_of(skeleton, "joints");
    const drift_usd_prim *source = inherited(skeleton, "skel:animationSource");
    const animation motion = {list_of(source, "joints"), drift_usd_get(source, "translations"),
                              drift_usd_get(source, "rotations"), drift_usd_get(source, "scales")};
    scene->keys.count = 0;
    drift_usd_add_keys(scene, motion.positions, false);
    drift_usd_add_keys(scene, motion.rotations, false);
    drift_usd_add_keys(scene, motion.scales, false);
    const float *times = drift_usd_settle_keys(scene);
    drift_affine *locals = drift_builder_take(builder, scene->keys.count, sizeof(drift_affine));
    for (uint32_t i = 0; i < joints->text_count && !builder->failed; ++i) {
        const char *path = joints->texts[i];
        const uint32_t parent = find_parent(builder, joints, i);
        const uint32_t driven = find_name(builder, motion.joints, drift_words_of(path));
        // A pose that never changes needs no tracks.
        const drift_affine rest = driven != DRIFT_NONE && !times
                                      ? pose_at(&motion, driven, scene->start)
                                      : rest_of(skeleton, i, parent);
        const uint32_t node = drift_builder_add_node(
            builder, drift_words_of(strrchr(path, '/') ? strrchr(path, '/') + 1 : path),
            skeleton->node + (parent == DRIFT_NONE ? 0 : 1 + parent), &rest);
        if (driven != DRIFT_NONE && times) {
            for (uint32_t key = 0; key < scene->keys.count; ++key) {
                locals[key] = pose_at(&motion, driven, scene->keys.items[key]);
            }
            drift_builder_add_motion(builder, node, DRIFT_INTERPOLATE_LINEAR, times, locals,
                                     scene->keys.count);
        }
    }
}

// A mesh may list the joints that it uses, in an order of its own.
static uint32_t add_skin(drift_builder *builder, const drift_usd_prim *prim,
                         const drift_usd_prim *skeleton)
{
    const drift_usd_value *all = list_of(skeleton, "joints");
    const drift_usd_value *own = list_of(prim, "skel:joints");
    const drift_usd_value *binds = list_of(skeleton, "bindTransforms");
    const drift_affine placing =
        drift_usd_blend_matrix(list_of(prim, "primvars:skel:geomBindTransform"), 0, 0);
    const uint32_t count = own->text_count ? own->text_count : all->text_count;
    const uint32_t index = drift_builder_add_skin(builder, drift_words_of(skeleton->name), count);
    for (uint32_t i = 0; i < count && !builder->failed; ++i) {
        const uint32_t joint =
            own->text_count ? find_name(builder, all, drift_words_of(own->texts[i])) : i;
        const drift_affine bind = drift_usd_blend_matrix(binds, 0, joint);
        const drift_affine back = drift_affine_inverse(&bind);
        const drift_affine whole = drift_affine_multiply(&back, &placing);
        const drift_model_skin *skin = &builder->model->skins[index];
        skin->joints[i] = joint == DRIFT_NONE ? DRIFT_NONE : skeleton->node + 1 + joint;
        skin->inverse_binds[i] = drift_joint_matrix_from_affine(&whole);
    }
    return index;
}

static const drift_influences *read_influences(drift_builder *builder, const drift_usd_prim *prim,
                                               uint32_t point_count)
{
    static const char name[] = "primvars:skel:jointIndices";
    const drift_usd_value *joints = list_of(prim, name);
    const drift_usd_value *weights = list_of(prim, "primvars:skel:jointWeights");
    const drift_usd_value *size = drift_usd_field(prim, name, "elementSize");
    const size_t each = size->number_count ? drift_usd_index(size, 0) : 1;
    const bool is_rigid = !drift_usd_says(drift_usd_field(prim, name, "interpolation"), "vertex");
    const size_t needed = is_rigid ? each : each * point_count;
    if (joints->number_count < needed || weights->number_count < needed) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                           "the mesh \"%.80s\" has too few joint weights", prim->name);
    }
    drift_influences *influences = drift_builder_take(builder, point_count, sizeof(*influences));
    for (uint32_t point = 0; point < point_count && drift_builder_spend(builder, each); ++point) {
        const size_t first = is_rigid ? 0 : point * each;
        for (size_t i = first; i < first + each; ++i) {
            drift_influences_add(&influences[point],
                                 drift_min_u32(drift_usd_index(joints, i), UINT16_MAX),
                                 drift_narrow(weights->numbers[i]));
        }
    }
    return influences;
}

static void read_morphs(drift_builder *builder, const drift_usd_prim *prim, uint32_t point_count,
                        drift_polygons *polygons)
{
    const drift_usd_value *names = list_of(prim, "skel:blendShapes");
    drift_polygon_morph *morphs = drift_builder_take(builder, names->text_count, sizeof(*morphs));
    for (uint32_t i = 0; i < names->text_count && !builder->failed; ++i) {
        const drift_usd_prim *shape =
            drift_usd_follow(prim, "skel:blendShapeTargets", "targetPaths", i).prim;
        const drift_usd_value *given = list_of(shape, "offsets");
        const drift_usd_value *points = list_of(shape, "pointIndices");
        drift_vec3 *offsets = drift_builder_take(builder, point_count, sizeof(drift_vec3));
        for (uint32_t k = 0; k < given->number_count / 3 && drift_builder_spend(builder, 1); ++k) {
            const uint32_t point = points->number_count ? drift_usd_index(points, k) : k;
            if (point < point_count) {
                offsets[point] = drift_usd_blend_vector(given, 0, k, (drift_vec3){0});
            }
        }
        morphs[i] = (drift_polygon_morph){drift_words_of(names->texts[i]), offsets};
    }
    polygons->morphs = morphs;
    polygons->morph_count = names->text_count;
}

uint32_t drift_usd_deform(drift_usd_scene *scene, const drift_usd_prim *prim, uint32_t point_count,
                          drift_polygons *polygons)
{
    const drift_usd_prim *skeleton = inherited(prim, "skel:skeleton");
    read_morphs(scene->builder, prim, point_count, polygons);
    if (!skeleton || skeleton->node == DRIFT_NONE || strcmp(skeleton->type, "Skeleton") != 0 ||
        list_of(prim, "primvars:skel:jointIndices")->number_count == 0) {
        return DRIFT_NONE;
    }
    polygons->influences = read_influences(scene->builder, prim, point_count);
    return add_skin(scene->builder, prim, skeleton);
}

void drift_usd_animate_morphs(drift_usd_scene *scene, const drift_usd_prim *prim)
{
    drift_builder *builder = scene->builder;
    const drift_model_node *node = &builder->model->nodes[prim->node];
    const drift_usd_value *names = list_of(prim, "skel:blendShapes");
    const uint32_t count = node->weight_count;
    if (count == 0 || count != names->text_count) {
        return;
    }
    const drift_usd_prim *source =
        inherited(inherited(prim, "skel:skeleton"), "skel:animationSource");
    const drift_usd_value *weights = drift_usd_get(source, "blendShapeWeights");
    scene->keys.count = 0;
    drift_usd_add_keys(scene, weights, false);
    const float *times = drift_usd_settle_keys(scene);
    float *values = drift_builder_take(builder, (uint64_t)scene->keys.count * count, sizeof(float));
    for (size_t i = 0; values && i < count; ++i) {
        const uint32_t driven =
            find_name(builder, list_of(source, "blendShapes"), drift_words_of(names->texts[i]));
        double weight = 0;
        drift_usd_blend(weights, scene->start, driven, &weight, 1);
        node->weights[i] = fabs(weight) <= DRIFT_MODEL_MAX_MAGNITUDE ? (float)weight : 0;
        for (size_t key = 0; key < scene->keys.count; ++key) {
            drift_usd_blend(weights, scene->keys.items[key], driven, &weight, 1);
            values[key * count + i] = drift_narrow(weight);
        }
    }
    if (times) {
        const drift_model_track track = {
            prim->node, DRIFT_CHANNEL_WEIGHTS, DRIFT_INTERPOLATE_LINEAR, scene->keys.count, times,
            values};
        drift_builder_add_track(builder, &track);
    }
}
