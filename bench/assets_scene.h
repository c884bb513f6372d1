// What the benchmarks of assets load.
#ifndef DRIFT_BENCH_ASSETS_SCENE_H
#define DRIFT_BENCH_ASSETS_SCENE_H

#include "drift/model.h"

enum {
    BENCH_SCENE_MESHES = 200, // each with a material and a map of its own
    BENCH_SCENE_MESH_SIDE = 72,
    BENCH_SCENE_MAP_SIDE = 1024,
    BENCH_SCENE_TRIANGLES =
        BENCH_SCENE_MESHES * 2 * (BENCH_SCENE_MESH_SIDE - 1) * (BENCH_SCENE_MESH_SIDE - 1),
};

drift_model *bench_make_scene(void);
// The same meshes, with a PNG of that size for each map.
bool bench_write_glb(const drift_model *scene, const char *path, drift_error *error);
bool bench_write_props(const char *path);

#endif
