// Short ways to build the worlds that the physics suites test.
#ifndef DRIFT_TESTS_PHYSICS_SCENE_H
#define DRIFT_TESTS_PHYSICS_SCENE_H

#include "base/array.h"
#include "drift/character.h"
#include "support/test.h"

#define GRAVITY 9.81
#define SINK 0.015 // how far a resting body may be from its exact height
#define SKIN 0.005 // and a character from what it touches

#define VEC(x, y, z) drift_vec3_make((float)(x), (float)(y), (float)(z))
#define AT(x, y, z) drift_dvec3_make(x, y, z)
#define BOX(x, y, z) drift_shape_box(VEC(x, y, z))

#define assert_at_most(got, most) scene_order(got, most, #got " <= " #most, __FILE__, __LINE__)
#define assert_at_least(got, least) scene_order(least, got, #least " <= " #got, __FILE__, __LINE__)
void scene_order(double low, double high, const char *what, const char *file, int line);

drift_world *scene_world(bool sleep);
drift_world *scene_weightless_world(void);
// Fails the test if the guard of stored files would refuse the world.
void scene_require_sound(drift_world *world);
// And requires it sound at the end.
void scene_run(drift_world *world, uint32_t ticks);
drift_quat scene_turn(drift_vec3 axis, double degrees);
double scene_distance(drift_dvec3 a, drift_dvec3 b);
// Ignoring height.
double scene_across(drift_dvec3 a, drift_dvec3 b);

drift_body_desc scene_body(drift_shape shape, drift_dvec3 position);
// Fails the test on a refusal.
drift_body scene_add(drift_world *world, drift_body_desc desc);
drift_body_desc scene_block(drift_dvec3 low, drift_dvec3 high);
// A slab whose top is at height 0.
drift_body_desc scene_ground(void);
// A slab whose top rises toward +X through the Z axis, from `low` to 20 m along it.
drift_body_desc scene_slope(double degrees, double low);
drift_dvec3 scene_on_slope(double degrees, double along, double above);
// Tilted boxes, balls and capsules that fall into one heap. Returns the last.
drift_body scene_pile(drift_world *world, uint32_t side, uint32_t layers);

drift_character_desc scene_walker(drift_dvec3 feet);
drift_body scene_add_walker(drift_world *world, drift_character_desc desc, drift_vec3 move);

// Quads that share no vertices. Starts zeroed.
typedef DRIFT_ARRAY(drift_vec3) scene_quads;
void scene_quad(scene_quads *quads, drift_vec3 a, drift_vec3 b, drift_vec3 c, drift_vec3 d);
// Faces up.
void scene_floor(scene_quads *quads, double x0, double x1, double z0, double z1, double y);
void scene_grid(scene_quads *quads, double x0, double z0, uint32_t columns, uint32_t rows,
                double cell, double y);
// Faces -X.
void scene_wall(scene_quads *quads, double x, double y0, double y1, double z0, double z1);
// Each of these two frees the quads.
drift_collision_mesh *scene_mesh(scene_quads *quads);
drift_body scene_add_mesh(drift_world *world, scene_quads *quads, drift_dvec3 position);

#endif
