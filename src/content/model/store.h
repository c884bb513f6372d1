// What lies behind a drift_model, for the readers that fill one.
#ifndef DRIFT_CONTENT_MODEL_STORE_H
#define DRIFT_CONTENT_MODEL_STORE_H

#include "base/arena.h"
#include "base/array.h"
#include "base/hash.h"
#include "drift/model.h"

// The most that a position, or any number in a transform, may be. Their products stay finite.
#define DRIFT_MODEL_MAX_MAGNITUDE 1e15f

// For a camera whose own are unusable.
#define DRIFT_PLAIN_FOV 45.0f
#define DRIFT_PLAIN_NEAR_DISTANCE 0.1f

// What is kept about each of a model's `geometries`.
typedef struct drift_model_shape {
    uint32_t primitive;
    drift_geometry *posed; // NULL if it is the primitive's own
    drift_bounds bounds;
} drift_model_shape;

// An image that has been measured but not decoded.
typedef struct drift_encoded_image {
    uint32_t index;
    drift_data data;
    const char *file; // NULL if it was embedded
} drift_encoded_image;

typedef struct drift_model_source {
    void (*release)(struct drift_model_source *source);
} drift_model_source;

typedef struct drift_model_store {
    drift_model model;
    const drift_allocator *allocator;
    // Holds names, keys, cameras, lights, hulls, and the lists in nodes, skins and primitives. The
    // arrays that can grow, and those of vertices, come from the allocator.
    drift_arena arena;
    struct {
        uint32_t images, materials, primitives, meshes, nodes, skins, animations, geometries, parts;
    } capacity;
    DRIFT_ARRAY(drift_model_shape) shapes;
    DRIFT_ARRAY(drift_encoded_image) encoded;
    drift_map shape_of_pose;
    uint64_t vertices_bounded;
    // The file that its arrays may lie in, which is let go last; or NULL.
    drift_model_source *source;
} drift_model_store;

static inline drift_model_store *drift_model_store_of(drift_model *model)
{
    return (drift_model_store *)model;
}

// Adds a zeroed item to one of the model's arrays, and gives its address.
#define DRIFT_MODEL_APPEND(store, array, count)                                                    \
    ((void)((store)->model.count == (store)->capacity.array &&                                     \
            ((store)->model.array = drift_array_grow(                                              \
                 (store)->allocator, (void *)(store)->model.array, &(store)->capacity.array,       \
                 (size_t)(store)->model.count + 1, sizeof(*(store)->model.array)))),               \
     &(store)->model.array[(store)->model.count++])

// Copies that last as long as the model. A NULL name gives "".
void *drift_model_keep(drift_model_store *store, const void *items, size_t count, size_t item_size);
const char *drift_model_keep_name(drift_model_store *store, const char *name);
// `count` of DRIFT_NONE.
uint32_t *drift_no_indices(drift_arena *arena, uint32_t count);

static inline drift_affine drift_affine_from_pose(const drift_joint_pose *pose)
{
    return drift_affine_make(drift_dvec3_from(pose->position), pose->rotation, pose->scale);
}

// From its `local`, and its parent's `world`.
static inline drift_affine drift_model_world_of(const drift_model *model,
                                                const drift_model_node *node)
{
    return node->parent == DRIFT_NONE
               ? node->local
               : drift_affine_multiply(&model->nodes[node->parent].world, &node->local);
}

// It is unnamed, at the origin, and refers to nothing.
drift_model_node drift_model_blank_node(void);
// These two take the place of DRIFT_MODEL_APPEND for their arrays. A new node is blank.
drift_model_primitive *drift_model_new_primitive(drift_model_store *store);
drift_model_node *drift_model_new_node(drift_model_store *store);
// Its geometry and its morphs' arrays.
void drift_model_release_primitive(drift_model_primitive *primitive);

// Says on standard error if the model has no such one. DRIFT_NONE passes.
bool drift_model_check_reference(const char *kind, uint32_t index, uint32_t count);
bool drift_model_point_in_range(drift_vec3 point);
bool drift_model_transform_in_range(const drift_affine *transform);

// The UV set that the first of these materials to need tangents wants them for; or DRIFT_NONE.
uint32_t drift_model_tangent_set(const drift_model *model, uint32_t material,
                                 const uint32_t *variant_materials);
// Once its vertices have been renumbered. `sources` has the old number of each.
void drift_model_renumber_morphs(drift_model_primitive *primitive, const uint32_t *sources);
// Gives triangles the normals and tangents that model.h promises, and mends any that are bad.
void drift_model_complete_primitive(const drift_model *model, drift_model_primitive *primitive);

// Takes the map away, and mends the factors that make no sense without it.
void drift_model_drop_map(drift_model_material *material, drift_map_kind kind);
// Shows a check where a `lost` image is a colour map, and drops it where it is any other.
void drift_model_replace_images(drift_model_store *store, const bool *lost);
// Warns that an image's own file is of no use; or returns false, if the fault must refuse the
// model.
bool drift_model_excuse_image(const char *model, uint32_t image, const drift_error *fault,
                              const drift_logger *logger);
// Both, for a deferred image that did not decode. False if the fault must refuse the model.
bool drift_model_lose_image(drift_model_store *store, const char *model,
                            const drift_encoded_image *encoded, const drift_error *fault,
                            const drift_logger *logger);

// Whether the node's skin or morph weights change the primitive at rest.
bool drift_model_is_posed(const drift_model_node *node, const drift_model_primitive *primitive);
bool drift_model_is_skinned(const drift_model_node *node, const drift_model_primitive *primitive);
// A copy as the node shows it: in the model's axes if it is skinned, and else in the node's.
drift_geometry drift_model_at_rest(const drift_model_store *store, const drift_model_node *node,
                                   const drift_model_primitive *primitive);
// The same for any two nodes that show the primitive in one pose.
uint64_t drift_model_pose_key(const drift_model *model, const drift_model_node *node,
                              uint32_t primitive);
// Adds the parts of the node's mesh. False if one lies out of range.
bool drift_model_show_node(drift_model_store *store, uint32_t node);
// Makes all the parts afresh, once nodes or primitives have been changed.
bool drift_model_show_again(drift_model_store *store);

#endif
