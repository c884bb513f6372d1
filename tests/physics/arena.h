// A real level as a world, for the tests and the benchmark.
#ifndef DRIFT_TESTS_PHYSICS_ARENA_H
#define DRIFT_TESTS_PHYSICS_ARENA_H

#include "drift/character.h"
#include "drift/model.h"
#include "drift/random.h"

#define ARENA_FILE "gltf/Level-zdm2/zdm2.glb"

typedef struct arena {
    drift_world *world;
    drift_geometry triangles;
    drift_bounds bounds;
    drift_random random;
} arena;

bool arena_load(arena *map, const char *path, drift_error *error);
void arena_release(arena *map);
// Sweeps a capsule with the core of a character that has these feet, among the scenery.
bool arena_capsule_meets(const arena *map, drift_dvec3 feet, float radius, drift_vec3 translation,
                         drift_hit *hit);
// Level ground within the walls, with room to stand.
drift_dvec3 arena_find_floor(arena *map);
drift_vec3 arena_heading(arena *map, float speed);

#endif
