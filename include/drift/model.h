// drift/model.h: the plain data that every model reader produces.
//
// A model owns all that it points to. Its parts refer to each other by index, with DRIFT_NONE for
// nothing, and a reader has checked every one. Names are never NULL.
#ifndef DRIFT_MODEL_H
#define DRIFT_MODEL_H

#include "drift/geometry.h"
#include "drift/image.h"
#include "drift/jobs.h"
#include "drift/light.h"
#include "drift/material.h"

DRIFT_BEGIN_DECLARATIONS

#define DRIFT_NONE UINT32_MAX

typedef struct drift_model_map {
    uint32_t image; // DRIFT_NONE
    drift_mapping mapping;
} drift_model_map;

typedef struct drift_model_material {
    const char *name;
    drift_surface surface;
    drift_model_map maps[DRIFT_MAP_COUNT];
    const char *substance; // what it is made of, such as "oak"; NULL
} drift_model_material;
drift_model_material drift_model_material_defaults(void);

// Offsets for each vertex; any may be NULL.
typedef struct drift_model_morph {
    drift_vec3 *positions, *normals, *tangents;
} drift_model_morph;

// Triangles always have normals, and tangents if a material of theirs needs them.
typedef struct drift_model_primitive {
    drift_geometry geometry;
    uint32_t material;           // DRIFT_NONE leaves the look to the renderer
    uint32_t *variant_materials; // NULL, or one for each of the model's variants
    uint32_t morph_count;
    drift_model_morph *morphs;
} drift_model_primitive;

typedef struct drift_model_mesh {
    const char *name;
    uint32_t first_primitive, primitive_count;
    const char **morph_names; // NULL, or one for each weight of a node that shows it
} drift_model_mesh;

// Looks down its node's -Z.
typedef struct drift_model_camera {
    const char *name;
    float fov;    // vertical, in degrees; 0 for an orthographic camera
    float height; // of an orthographic camera's view
    float near_distance;
    float far_distance; // 0 for no limit
} drift_model_camera;

typedef struct drift_model_skin {
    const char *name;
    uint32_t joint_count;
    uint32_t *joints; // nodes
    drift_joint_matrix *inverse_binds;
} drift_model_skin;

typedef struct drift_model_node {
    const char *name;
    uint32_t parent; // always earlier in the list
    uint32_t mesh, skin, camera, light;
    drift_affine local;
    drift_joint_pose rest; // the same, in the parts that animations drive
    drift_affine world;    // at rest, in the model's axes
    bool in_scene;         // whether the file's default scene shows it
    uint32_t weight_count;
    float *weights;        // of the mesh's morphs, at rest
    uint32_t first_weight; // among all the nodes', end to end
    uint32_t instance_count;
    drift_affine *instances; // if any, the mesh is drawn at each, within the node
    const char *extras;      // its author's own properties, as the text of a JSON object; NULL
} drift_model_node;

typedef enum drift_channel {
    DRIFT_CHANNEL_POSITION,
    DRIFT_CHANNEL_ROTATION,
    DRIFT_CHANNEL_SCALE,
    DRIFT_CHANNEL_WEIGHTS,
} drift_channel;

typedef enum drift_interpolation {
    DRIFT_INTERPOLATE_LINEAR, // a rotation turns at a steady rate, the short way round
    DRIFT_INTERPOLATE_STEP,
    DRIFT_INTERPOLATE_CUBIC, // each key is a slope in, a value and a slope out, as in glTF
} drift_interpolation;

// Before its first key and after its last, it holds their values.
typedef struct drift_model_track {
    uint32_t node;
    drift_channel channel;
    drift_interpolation interpolation;
    uint32_t key_count;
    const float *times;  // in seconds; they never fall
    const float *values; // for each key 3, 4, 3, or one for each of the node's morphs
} drift_model_track;

// drift/animation.h plays these.
typedef struct drift_model_animation {
    const char *name;
    const drift_model_track *tracks;
    uint32_t track_count;
} drift_model_animation;

// The floats in one value of a track, on a node with that many morphs.
uint32_t drift_channel_width(drift_channel channel, uint32_t weight_count);
// Those in all its keys.
size_t drift_model_track_size(const drift_model_track *track, uint32_t weight_count);
// Refuses one with no keys, with keys out of order, or with a number that is not finite.
bool drift_model_track_check(const drift_model_track *track, uint32_t weight_count,
                             drift_error *error);

// One thing to draw or collide with: the default scene at rest, flattened.
typedef struct drift_model_part {
    uint32_t geometry; // in `geometries`
    uint32_t material;
    const uint32_t *variant_materials; // its primitive's
    uint32_t node, primitive;
    uint32_t instance;      // of its node; DRIFT_NONE
    drift_affine transform; // in the model's axes
    drift_bounds bounds;    // likewise
} drift_model_part;

// A convex solid, in the model's axes.
typedef struct drift_model_hull {
    const drift_vec3 *points;
    uint32_t point_count;
} drift_model_hull;

typedef struct drift_model {
    drift_image *images; // RGBA8 or blocks; one that no material uses is left empty
    drift_model_material *materials;
    drift_model_primitive *primitives;
    drift_model_mesh *meshes;
    drift_model_node *nodes;
    drift_model_skin *skins;
    drift_model_animation *animations;
    drift_model_camera *cameras;
    drift_light *lights;
    const char **variants; // the names of other sets of materials that it can wear
    uint32_t image_count, material_count, primitive_count, mesh_count, node_count, skin_count;
    uint32_t camera_count, light_count, variant_count, animation_count;
    uint32_t weight_count;   // of all the nodes
    drift_model_hull *hulls; // if any, it collides by these and not by its triangles
    uint32_t hull_count;
    uint32_t hulls_wanted; // if its import settings ask for convex pieces, the most of them
    // If it has triangles, they stand for the parts' in a collider. They are in the model's axes.
    drift_geometry collision;

    // What the parts use: primitives' own geometry, or copies with skin and morphs applied.
    const drift_geometry **geometries;
    drift_model_part *parts;
    uint32_t geometry_count, part_count;
    uint64_t triangle_count; // of all the parts
    drift_bounds bounds;     // of all the parts
} drift_model;

typedef enum drift_conversion {
    DRIFT_CONVERT_MODEL, // to .drft
    DRIFT_CONVERT_IMAGE, // to KTX2
    DRIFT_CONVERT_SOUND, // to WAV
} drift_conversion;

// For a file that only the tools read: gives the path of one that holds the same. It tells
// `options->reading` of each file that went into that.
struct drift_model_options;
typedef bool drift_converter(const char *path, drift_conversion kind,
                             const struct drift_model_options *options,
                             char converted[DRIFT_PATH_SIZE], drift_error *error);

typedef struct drift_model_options {
    const drift_allocator *allocator;
    const drift_logger *logger; // hears of what is left out, such as an optional extension
    drift_jobs *jobs;           // decodes images side by side
    bool skip_images;           // false; true leaves every image empty, for collision alone
    bool defer_images;   // false; true leaves them empty too, for drift_main() to decode in the
                         // background
    bool self_contained; // false; true refuses a model that names any other file
    // May be NULL. Hears of each other file, before it is read.
    void (*reading)(void *user, const char *path);
    void *user;
    // False warns of an image file that is absent or damaged, and shows a check in place of a
    // colour map and nothing in place of any other. True refuses the model.
    bool require_images;
    const struct drift_decoders *decoders; // NULL; the tools' own, for what only they read
    // False maps a large .drft, which must not be written into while the model lives. True reads
    // it into memory: for a file that is watched for changes.
    bool unmapped;
    drift_converter *convert; // NULL refuses such a file, and names the command that converts it
    bool ignore_settings;     // false; see drift/import.h
} drift_model_options;

// Reads .drft, or glTF 2.0 as .gltf or .glb with the files that it names, and applies the
// import settings beside it. `options` may be NULL.
drift_model *drift_model_load(const char *path, const drift_model_options *options,
                              drift_error *error);
// The same from memory, with no settings. `path` is for messages, and for finding the files beside
// it.
drift_model *drift_model_read(const char *path, const void *bytes, size_t size,
                              const drift_model_options *options, drift_error *error);
void drift_model_destroy(drift_model *model);
// DRIFT_NONE if it has none of that name.
uint32_t drift_model_find_variant(const drift_model *model, const char *name);

// A model made in code starts empty. Each call below keeps its parts, counts and bounds current,
// and returns the index of what it added. Given a bad index, geometry or transform, it says so on
// standard error, takes nothing and returns DRIFT_NONE.
drift_model *drift_model_create(const drift_allocator *allocator);
// Takes the pixels, and leaves `image` empty.
uint32_t drift_model_add_image(drift_model *model, drift_image *image);
uint32_t drift_model_add_material(drift_model *model, const drift_model_material *material);
// Takes the arrays, and leaves `geometry` empty. Makes any normals and tangents that it needs. The
// mesh is not shown until a node places it.
uint32_t drift_model_add_mesh(drift_model *model, drift_geometry *geometry, uint32_t material);
uint32_t drift_model_add_node(drift_model *model, uint32_t mesh, const drift_affine *transform);
// A node that animations can move, and that carries a mesh unless that is DRIFT_NONE. `parent` may
// be that too, and `rest` NULL.
uint32_t drift_model_add_joint(drift_model *model, const char *name, uint32_t parent,
                               const drift_joint_pose *rest, uint32_t mesh);
// A node that shows a mesh whose `influences` name nodes. It is bound to them as they rest.
uint32_t drift_model_add_skinned(drift_model *model, const char *name, uint32_t mesh);
// Copies it. Its tracks name nodes.
uint32_t drift_model_add_animation(drift_model *model, const drift_model_animation *animation);

// A model at some moment: every node in the model's axes, and all their morphs' weights.
typedef struct drift_model_pose {
    const drift_joint_matrix *nodes; // one that has no size hides its mesh
    const float *weights;            // NULL for those at rest
    uint32_t node_count, weight_count;
} drift_model_pose;

// Fills `palette`, which has room for the skin's joints.
void drift_model_skin_palette(const drift_model_skin *skin, const drift_joint_matrix *nodes,
                              drift_joint_matrix *palette);
// For framing. It visits no vertex, so it is rough for a skin, and takes no account of morphs.
// With nothing to draw, it is round the nodes.
drift_bounds drift_model_pose_bounds(const drift_model *model, const drift_model_pose *pose);

// A copy of a part's geometry, which has fewer triangles unless it has a skin or morphs.
drift_geometry drift_model_simplify_part(const drift_model *model, uint32_t part,
                                         const drift_allocator *allocator,
                                         const drift_simplifying *simplifying);

// Every part's triangles as one list of positions and indices, with mirrored parts wound to keep
// their fronts: what a collider needs. `transform` may be NULL. The caller releases it. With no
// room for them, it says so on standard error and gives an empty geometry. A model's `collision`
// takes the place of its parts.
drift_geometry drift_model_triangles(const drift_model *model, const drift_allocator *allocator,
                                     const drift_affine *transform);

DRIFT_END_DECLARATIONS
#endif
