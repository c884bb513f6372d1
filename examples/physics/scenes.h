// Physics scenes as plain data, which the playground, the tests and the benchmarks all use.
#ifndef PHYSICS_SCENES_H
#define PHYSICS_SCENES_H

#include <drift/joint.h>

#define NO_PART UINT32_MAX

typedef enum part_shape {
    PART_BOX,
    PART_SPHERE,
    PART_CAPSULE,
} part_shape;

// Every member is four bytes, so that other programs can read a list of them.
typedef struct scene_part {
    part_shape shape;
    uint32_t moves;
    drift_vec3 size; // in full
    drift_vec3 position;
    drift_quat rotation;
} scene_part;

// A ball joint.
typedef struct scene_link {
    uint32_t a, b; // parts; `b` may be NO_PART, for the world
    drift_vec3 anchor;
} scene_link;

typedef struct scene_pose {
    drift_vec3 position;
    drift_quat rotation;
} scene_pose;

// Each has the ground as its first part, with its top at 0.
typedef struct physics_scene {
    scene_part *parts;
    scene_link *links;
    uint32_t part_count, link_count;
} physics_scene;

// Touching cubes of a metre, in `rows` rows.
physics_scene pyramid_scene(uint32_t rows);
// Ten layers of cubes, balls and capsules, `side` by `side`, over a walled pit.
physics_scene pile_scene(uint32_t side);
// Chains of twenty capsules, held out level from one end.
physics_scene chains_scene(uint32_t chains);
void release_scene(physics_scene *scene);

// With no damping. Fills `bodies`, one for each part.
void add_scene_to_world(const physics_scene *scene, drift_world *world, drift_body *bodies);
void read_poses(const physics_scene *scene, const drift_world *world, const drift_body *bodies,
                scene_pose *poses);

// How well a solver has done, in metres, from a pose for each part.
float top_drift(const physics_scene *scene, const scene_pose *poses);
float mean_height(const physics_scene *scene, const scene_pose *poses);
float worst_gap(const physics_scene *scene, const scene_pose *poses);
// Of a pile: those under the ground or outside the walls.
uint32_t escaped_parts(const physics_scene *scene, const scene_pose *poses);

#endif
