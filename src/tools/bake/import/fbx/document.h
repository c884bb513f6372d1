// An FBX file as objects that are linked to each other, and the stages that read it.
#ifndef DRIFT_TOOLS_IMPORT_FBX_DOCUMENT_H
#define DRIFT_TOOLS_IMPORT_FBX_DOCUMENT_H

#include "tools/bake/import/fbx/records.h"

#define DRIFT_FBX_FULL_WEIGHT 100.0f // of a blend shape

// A model's channels, in the order of drift_channel.
enum {
    DRIFT_FBX_CHANNELS = 3,
    DRIFT_FBX_AXES = 3,
};

typedef struct drift_fbx_object drift_fbx_object;

// Something that belongs to an object, or that drives one of its properties.
typedef struct drift_fbx_link {
    drift_fbx_object *source, *target;
    drift_words property;
    struct drift_fbx_link *next_of_source, *next_of_target;
} drift_fbx_link;

struct drift_fbx_object {
    const drift_fbx_record *record;
    const drift_fbx_record *properties, *defaults;
    drift_words name, type;
    drift_fbx_link *sources, *targets; // in the file's order
    bool connected;

    // What the stages make of it.
    uint32_t index;  // its node, material or image; DRIFT_NONE
    uint32_t holder; // a node above its own, which undoes its parent's scale; DRIFT_NONE
    drift_fbx_object *parent;
    bool scale_varies;
    drift_fbx_object **morph_channels; // one for each of its node's weights
    struct drift_fbx_motion *motion;   // in the take being read
};

typedef struct drift_fbx_document {
    drift_builder *builder;
    const drift_fbx_record *root;
    uint32_t version;
    bool is_text, by_blender;
    drift_fbx_object *objects;
    uint32_t object_count;
    drift_map known; // objects by identity, and what else the stages have made already
    drift_affine axes;
    struct drift_fbx_take *takes;
} drift_fbx_document;

void drift_fbx_link_objects(drift_fbx_document *document);
// The one that a value names, or NULL.
drift_fbx_object *drift_fbx_find(const drift_fbx_document *document, const drift_fbx_record *record,
                                 uint32_t index);
// `kind` is such as "Deformer", and `type`, which may be NULL, such as "Skin".
bool drift_fbx_is(const drift_fbx_object *object, const char *kind, const char *type);
// The first link from this one on whose source is such; NULL if there is none.
const drift_fbx_link *drift_fbx_seek(const drift_fbx_link *link, const char *kind,
                                     const char *type);
// Its first source that is such, or NULL. It takes NULL too.
drift_fbx_object *drift_fbx_source(const drift_fbx_object *object, const char *kind,
                                   const char *type);

#define DRIFT_FBX_EACH_SOURCE(link, object, kind, type)                                            \
    for (const drift_fbx_link *(link) = drift_fbx_seek((object)->sources, kind, type); link;       \
         (link) = drift_fbx_seek((link)->next_of_target, kind, type))

// An object that is only its properties, such as the file's settings.
drift_fbx_object drift_fbx_object_of(const drift_fbx_record *record);
// The object's own, or else that of its kind; NULL. A name that starts with "|" matches the end of
// a longer one, as "|roughness" does "Maya|roughness".
const drift_fbx_record *drift_fbx_property(const drift_fbx_object *object, const char *name);
double drift_fbx_get_number(const drift_fbx_object *object, const char *name, double fallback);
float drift_fbx_get_float(const drift_fbx_object *object, const char *name, float fallback);
// For one that picks among a few things. Out of range, it is DRIFT_NONE.
uint32_t drift_fbx_get_choice(const drift_fbx_object *object, const char *name, uint32_t fallback);
drift_vec3 drift_fbx_get_vector(const drift_fbx_object *object, const char *name,
                                drift_vec3 fallback);
drift_words drift_fbx_get_text(const drift_fbx_object *object, const char *name);

// ---- Transforms

// All that places a model within its parent. Angles are in degrees.
typedef struct drift_fbx_placing {
    drift_vec3 channels[DRIFT_FBX_CHANNELS];
    drift_vec3 rotation_offset, rotation_pivot, scaling_offset, scaling_pivot;
    drift_quat before, after; // its rotation
    uint32_t order;
    bool undoes_scale; // of its parent
} drift_fbx_placing;

extern const char *const drift_fbx_channel_names[DRIFT_FBX_CHANNELS];
drift_fbx_placing drift_fbx_placing_of(const drift_fbx_object *model);
// At rest.
drift_vec3 drift_fbx_parent_scale(const drift_fbx_object *model);
// The pose of its node, and if `holder` is not NULL, that of the node above.
drift_joint_pose drift_fbx_pose(const drift_fbx_placing *placing, drift_vec3 parent_scale,
                                drift_joint_pose *holder);
// What places its geometry, and not its children.
drift_affine drift_fbx_geometric_transform(const drift_fbx_object *model);

// ---- The stages

// Before there are nodes, since it says whose scale varies.
void drift_fbx_read_takes(drift_fbx_document *document);
void drift_fbx_read_nodes(drift_fbx_document *document);
void drift_fbx_read_mesh(drift_fbx_document *document, drift_fbx_object *model);
// `second_uvs` is the name of that set, in the first mesh to wear it.
uint32_t drift_fbx_read_material(drift_fbx_document *document, drift_fbx_object *material,
                                 drift_words second_uvs);
void drift_fbx_unpose_normals(drift_fbx_document *document);
void drift_fbx_add_animations(drift_fbx_document *document);

#endif
