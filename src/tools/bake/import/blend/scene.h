// What the parts of the .blend reader share. They give what Blender's own glTF export does.
#ifndef DRIFT_TOOLS_IMPORT_BLEND_SCENE_H
#define DRIFT_TOOLS_IMPORT_BLEND_SCENE_H

#include "tools/bake/import/blend/file.h"
#include "tools/bake/import/polygons.h"

// An object, at one of the places where it shows.
typedef struct drift_blend_placement {
    drift_blend_item object;
    uint32_t node;
    drift_affine before; // between its parent and its own transform, in Blender's axes
} drift_blend_placement;

typedef struct drift_blend_material {
    uint32_t index;
    bool uses_colors;
    drift_words colors; // their name, or empty for the mesh's usual ones
} drift_blend_material;

typedef struct drift_blend_scene {
    drift_builder *builder;
    drift_blend_file file;
    drift_blend_item scene;
    drift_map nodes, meshes, materials, images; // what has been made already
    DRIFT_ARRAY(drift_blend_placement) placements;
    DRIFT_ARRAY(drift_blend_material) made_materials;
} drift_blend_scene;

// Blender's Z is up.
static inline drift_vec3 drift_blend_turn(drift_vec3 v)
{
    return drift_vec3_make(v.x, v.z, -v.y);
}

// ---- transforms.c

enum {
    DRIFT_BLEND_CHANNELS = 10
};

// The numbers that place an object, any of which may be animated.
typedef struct drift_blend_transform {
    float channels[DRIFT_BLEND_CHANNELS][4];
    int32_t rotation_mode;
} drift_blend_transform;

drift_blend_transform drift_blend_transform_of(drift_blend_item object);
// The number that an F-curve drives. NULL if it is none of these.
float *drift_blend_transform_find(drift_blend_transform *transform, drift_words path,
                                  int32_t index);
// In our axes.
drift_affine drift_blend_local(const drift_blend_transform *transform, const drift_affine *before);

// ---- meshes.c

void drift_blend_show_mesh(drift_blend_scene *scene, drift_blend_item object, uint32_t node);
// The shape keys that become morphs, in their order. `found` has room for the most that may be.
uint32_t drift_blend_list_shapes(drift_blend_item mesh, drift_blend_item *found);

// ---- materials.c

// The UV maps of a mesh that become its sets, and the set that a texture has unless it names one.
typedef struct drift_blend_uv_sets {
    drift_words names[DRIFT_UV_SETS];
    uint32_t usual;
} drift_blend_uv_sets;

drift_blend_material drift_blend_add_material(drift_blend_scene *scene, drift_blend_item material,
                                              const drift_blend_uv_sets *sets);

// ---- The rest

// These hang a node from `node`, which turns to look as theirs does.
void drift_blend_add_light(drift_blend_scene *scene, drift_blend_item object, uint32_t node);
void drift_blend_add_camera(drift_blend_scene *scene, drift_blend_item object, uint32_t node);
// One for each action of the placements.
void drift_blend_add_animations(drift_blend_scene *scene);
// A thing's custom properties as a JSON object, in the scratch. NULL if it has none.
const char *drift_blend_properties(drift_blend_item thing);
// Of a property that holds one number or a bool; and else NaN.
double drift_blend_property_number(drift_blend_item property, bool *is_whole);

#endif
