// What the parts that turn a stage into a model share.
#ifndef DRIFT_TOOLS_IMPORT_USD_SCENE_H
#define DRIFT_TOOLS_IMPORT_USD_SCENE_H

#include "tools/bake/import/polygons.h"
#include "tools/bake/import/usd/stage.h"
#include "tools/bake/import/zip.h"

// A material, and the primvars that it reads. Those that it does not name are empty.
typedef struct drift_usd_material {
    uint32_t index;
    const char *uvs[DRIFT_UV_SETS];
    const char *colors;
} drift_usd_material;

typedef struct drift_usd_scene {
    drift_builder *builder;
    drift_zip package;  // it has no entries if the layer is a file of its own
    double start, rate; // the time at which it rests; and the times in a second
    drift_map meshes, materials;
    DRIFT_ARRAY(drift_usd_material) made_materials;
    DRIFT_ARRAY(drift_usd_prim *) shapes;
    DRIFT_ARRAY(double) keys; // of what is being sampled
} drift_usd_scene;

// ---- motion.c
// Adds the times of its samples to the keys, with more between them if it is an angle.
void drift_usd_add_keys(drift_usd_scene *scene, const drift_usd_value *value, bool is_angle);
// Sorts the keys, and gives them in seconds. NULL if they are too few to move, or on failure.
float *drift_usd_settle_keys(drift_usd_scene *scene);
// Gives the prim a node under `parent`, or under `top` if it ignores those above it, with tracks.
void drift_usd_place(drift_usd_scene *scene, drift_usd_prim *prim, uint32_t parent, uint32_t top);

// ---- materials.c
// What `bound`, which is the shape or a subset of its faces, wears.
drift_usd_material drift_usd_add_material(drift_usd_scene *scene, const drift_usd_prim *shape,
                                          const drift_usd_prim *bound);

// ---- meshes.c
void drift_usd_show_mesh(drift_usd_scene *scene, const drift_usd_prim *prim);

// ---- solids.c
bool drift_usd_is_solid(const drift_usd_prim *prim);
void drift_usd_show_solid(drift_usd_scene *scene, const drift_usd_prim *prim);

// ---- skeletons.c
// The nodes of its joints follow its own.
void drift_usd_add_joints(drift_usd_scene *scene, const drift_usd_prim *skeleton);
// Gives the polygons any influences and morphs. Returns their skin, or DRIFT_NONE.
uint32_t drift_usd_deform(drift_usd_scene *scene, const drift_usd_prim *prim, uint32_t point_count,
                          drift_polygons *polygons);
// Once its node has its mesh.
void drift_usd_animate_morphs(drift_usd_scene *scene, const drift_usd_prim *prim);

#endif
