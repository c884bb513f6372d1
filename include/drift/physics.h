// drift/physics.h: rigid bodies, sensors and queries. For walking, see drift/character.h.
//
// The same calls give the same bits on every machine and with any number of threads. All that
// affects a world's future is in its drift_state, so it can be saved, restored and fingerprinted.
// A null or stale handle is ignored, and reads as zero.
#ifndef DRIFT_PHYSICS_H
#define DRIFT_PHYSICS_H

#include "drift/jobs.h"
#include "drift/math.h"
#include "drift/state.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_world drift_world;
typedef struct drift_collision_mesh drift_collision_mesh;
typedef struct drift_hull drift_hull;
typedef struct drift_compound drift_compound;
DRIFT_HANDLE(drift_body);

// The limits of what a world accepts.
#define DRIFT_PHYSICS_MIN_SIZE 0.001     // metres, of a shape
#define DRIFT_PHYSICS_MAX_SIZE 100000.0  // metres, of a shape or a cast
#define DRIFT_PHYSICS_MAX_POSITION 1.0e9 // metres from the origin, along each axis
#define DRIFT_PHYSICS_MAX_SPEED 1000.0   // m/s; a body is held to it
enum {
    DRIFT_HULL_MAX_POINTS = 1 << 20, // that it is made from
    DRIFT_HULL_MAX_VERTICES = 64,    // that it keeps
    DRIFT_COMPOUND_MAX_PARTS = 64,
    DRIFT_HEIGHTFIELD_MAX_SIDE = 8193, // heights
};

typedef struct drift_world_desc {
    const drift_allocator *allocator;
    const drift_logger *logger;
    drift_jobs *jobs;
    drift_state *state;       // holds one world at most, and must outlive it; NULL makes its own
    uint32_t expected_bodies; // 0; room reserved up front, which the world grows past
    uint32_t tick_rate;       // 60 a second
    drift_vec3 gravity;       // 9.81 m/s^2 downward
    bool sleep;               // true: bodies at rest cost nothing until they are disturbed
    uint32_t substeps;        // 4 a tick; more make tall stacks steadier and joints firmer
} drift_world_desc;
drift_world_desc drift_world_defaults(void);

drift_world *drift_world_create(const drift_world_desc *desc, drift_error *error);
void drift_world_destroy(drift_world *world);
drift_state *drift_world_state(const drift_world *world);
// Wakes every body, if that is a change. Each part is at most 10,000 m/s^2.
bool drift_world_set_gravity(drift_world *world, drift_vec3 gravity, drift_error *error);
// From the next step on, which is then of another length.
bool drift_world_set_tick_rate(drift_world *world, uint32_t tick_rate, drift_error *error);

// Advances one tick. Allocates only when the world outgrows its largest size so far.
void drift_world_step(drift_world *world);

typedef struct drift_world_counts {
    uint32_t bodies;   // of every type, with sensors and characters
    uint32_t awake;    // those that the next step will move
    uint32_t contacts; // pairs of bodies that are near each other
} drift_world_counts;
drift_world_counts drift_world_count(const drift_world *world);

// Triangles for static bodies to use, counter-clockwise seen from the front. Bodies and characters
// meet only the front; rays meet both sides. Nothing snags on an inner edge, whether or not the
// triangles share vertices. The arrays are copied, and triangles with no area are dropped. The mesh
// never changes, so any number of worlds and threads may share it.
drift_collision_mesh *drift_collision_mesh_create(const drift_allocator *allocator,
                                                  const drift_vec3 *positions,
                                                  uint32_t vertex_count, const uint32_t *indices,
                                                  uint32_t index_count, drift_error *error);
// Gives up the caller's share. A world keeps its own until it is destroyed. NULL is ignored.
void drift_collision_mesh_release(drift_collision_mesh *mesh);
// Those that were kept.
uint32_t drift_collision_mesh_triangles(const drift_collision_mesh *mesh);

// A grid of heights, centred on its body's position in X and Z.
typedef struct drift_heightfield_desc {
    const float *heights;   // along Y; a row runs along X, and the rows go along Z
    uint32_t columns, rows; // at least 2 each
    drift_vec2 size;        // along X and Z, from the first height to the last
} drift_heightfield_desc;

// The mesh that faces up through the heights, which are copied. Each cell is cut from its corner at
// least X and Z to the opposite one. It takes 8 bytes a height; the triangles would take over 100.
drift_collision_mesh *drift_collision_mesh_create_heightfield(const drift_allocator *allocator,
                                                              const drift_heightfield_desc *desc,
                                                              drift_error *error);

// The smallest convex solid that holds the points. If that has too many vertices, those that stand
// out least are left out. Faces in one plane are merged. Points that enclose no volume are refused:
// a hull must be a millimetre thick, and a thousandth of its length. It is shared as a mesh is.
drift_hull *drift_hull_create(const drift_allocator *allocator, const drift_vec3 *points,
                              uint32_t count, drift_error *error);
void drift_hull_release(drift_hull *hull);
uint32_t drift_hull_vertices(const drift_hull *hull);
uint32_t drift_hull_faces(const drift_hull *hull);

typedef enum drift_shape_kind {
    DRIFT_SHAPE_SPHERE,
    DRIFT_SHAPE_BOX,
    DRIFT_SHAPE_CAPSULE,
    DRIFT_SHAPE_CYLINDER,
    DRIFT_SHAPE_HULL,
    DRIFT_SHAPE_COMPOUND,
    DRIFT_SHAPE_MESH, // for static bodies that are not sensors
} drift_shape_kind;

// Its origin is at its body's position, and is the centre of the first four kinds. Make one with
// the functions below.
typedef struct drift_shape {
    drift_shape_kind kind;
    drift_vec3 size; // a box's full extents
    float radius;    // of a sphere, a capsule or a cylinder
    float height;    // along Y from end to end; a capsule's is at least twice its radius
    drift_collision_mesh *mesh;
    drift_hull *hull;
    drift_compound *compound;
} drift_shape;
drift_shape drift_shape_sphere(float radius);
drift_shape drift_shape_box(drift_vec3 size);
drift_shape drift_shape_capsule(float radius, float height);
drift_shape drift_shape_cylinder(float radius, float height);
drift_shape drift_shape_hull(drift_hull *hull);
drift_shape drift_shape_compound(drift_compound *compound);
drift_shape drift_shape_mesh(drift_collision_mesh *mesh);
// Gives up the caller's share of its mesh, hull or compound, if it has one.
void drift_shape_release(const drift_shape *shape);
// State names those three by a hash of their content, so a world must have met each one that a
// snapshot uses. Creating a body does that; call this before restoring into a world that has not.
void drift_world_add_shape(drift_world *world, const drift_shape *shape);
// Whether it was restored without that, so that nothing can touch it yet.
bool drift_body_lacks_shape(const drift_world *world, drift_body body);

typedef struct drift_compound_part {
    drift_shape shape; // not a mesh or a compound
    drift_vec3 position;
    drift_quat rotation; // of any length; zero is none
} drift_compound_part;

// Convex shapes that move as one. Where they overlap, their mass counts twice. It keeps its own
// share of each hull, and is shared as a mesh is.
drift_compound *drift_compound_create(const drift_allocator *allocator,
                                      const drift_compound_part *parts, uint32_t count,
                                      drift_error *error);
void drift_compound_release(drift_compound *compound);
uint32_t drift_compound_parts(const drift_compound *compound);

typedef struct drift_decomposition_desc {
    const drift_allocator *allocator;
    const drift_vec3 *positions;
    const uint32_t *indices; // three for each triangle, which may face either way
    uint32_t vertex_count, index_count;
    uint32_t resolution; // 48 cells along its longest side, from 8 to 128; narrower gaps are filled
    uint32_t max_hulls;  // 32
    float tolerance;     // 0.01: the empty space that they may take in, as a share of the solid
} drift_decomposition_desc;
drift_decomposition_desc drift_decomposition_defaults(void);

// Cuts a mesh into hulls, so that it can move. What it encloses is solid; a mesh that is open gives
// hulls round its surface. It is work for loading, not for a tick.
drift_compound *drift_compound_decompose(const drift_decomposition_desc *desc, drift_error *error);

typedef enum drift_body_type {
    DRIFT_BODY_DYNAMIC,   // moved by gravity and contacts; never passes through a static body
    DRIFT_BODY_KINEMATIC, // moves at the velocity it is given, and nothing stops it
    DRIFT_BODY_STATIC,
} drift_body_type;

// A set of the world's axes.
typedef enum drift_axes {
    DRIFT_AXES_NONE,
    DRIFT_AXES_X,
    DRIFT_AXES_Y,
    DRIFT_AXES_XY,
    DRIFT_AXES_Z,
    DRIFT_AXES_XZ,
    DRIFT_AXES_YZ,
    DRIFT_AXES_XYZ,
} drift_axes;

typedef struct drift_body_desc {
    drift_body_type type; // dynamic
    drift_dvec3 position;
    drift_quat rotation; // none; any length but zero
    drift_shape shape;   // a sphere of radius 0.5
    float friction;      // 0.6; a pair takes the geometric mean
    float restitution;   // 0, up to 1; a pair takes the larger
    float density;       // 1000 kg/m^3
    // False. A sensor touches nothing and casts miss it. It reports the dynamic and kinematic
    // bodies and the characters that overlap it, other than sensors.
    bool sensor;
    drift_vec3 velocity;         // m/s, of its centre of mass; a static body has none
    drift_vec3 angular_velocity; // rad/s, in world axes
    float linear_damping;        // 0; the share of its velocity that it loses each second
    float angular_damping;       // 0.05
    uint64_t user;               // yours: it comes back in events and hits
    // A bit for each layer. Two bodies meet only if each is in a layer of the other's mask.
    uint32_t layers; // 1
    uint32_t mask;   // all
    // 0; a pair takes the larger. The share of its load that holds back a rolling sphere, capsule
    // or cylinder.
    float rolling_resistance;
    bool report_contacts; // false; see drift_contact_event
    // The rest are for dynamic bodies.
    float gravity_scale;      // 1
    drift_vec3 force, torque; // none; in world axes, acting in every step
    drift_axes lock_position; // none; it does not move along these
    drift_axes lock_rotation; // none; nor turn about these
    bool gyroscopic; // false; true makes it precess and tumble, unless a rotation is locked
    bool
        bullet; // false; true also keeps it from passing through moving bodies that are not bullets
} drift_body_desc;
drift_body_desc drift_body_defaults(void);

// A refusal gives the null handle and leaves the world usable.
drift_body drift_body_create(drift_world *world, const drift_body_desc *desc, drift_error *error);
// Wakes whatever it touched.
void drift_body_destroy(drift_world *world, drift_body body);
bool drift_body_alive(const drift_world *world, drift_body body);
uint64_t drift_body_user(const drift_world *world, drift_body body);

// Adds bodies to a group, whose number you choose: all of them, or none. Their handles go to
// `bodies`, which may be NULL.
bool drift_world_add_group(drift_world *world, uint64_t group, const drift_body_desc *descs,
                           uint32_t count, drift_body *bodies, drift_error *error);
// Destroys a group's bodies, and returns how many were still alive.
uint32_t drift_world_remove_group(drift_world *world, uint64_t group);

// In kilograms; 0 unless it is dynamic.
float drift_body_mass(const drift_world *world, drift_body body);
// In kg m^2, about its centre of mass and in its own axes; zero unless it is dynamic.
drift_mat3 drift_body_inertia(const drift_world *world, drift_body body);
// In the world: the point that it turns about. It is its position unless it is a dynamic hull or
// compound.
drift_dvec3 drift_body_center_of_mass(const drift_world *world, drift_body body);

drift_dvec3 drift_body_position(const drift_world *world, drift_body body);
drift_quat drift_body_rotation(const drift_world *world, drift_body body);
drift_vec3 drift_body_velocity(const drift_world *world, drift_body body);
drift_vec3 drift_body_angular_velocity(const drift_world *world, drift_body body);
// False for a static body.
bool drift_body_awake(const drift_world *world, drift_body body);
void drift_body_wake(drift_world *world, drift_body body);

// Each of these wakes the body. A value that is not finite or is past the limits above is refused
// through the world's logger, and changes nothing.

// Teleports a body of any type, keeping its velocity, and wakes what it leaves and what it meets.
void drift_body_set_pose(drift_world *world, drift_body body, drift_dvec3 position,
                         drift_quat rotation);
void drift_body_set_velocity(drift_world *world, drift_body body, drift_vec3 velocity);
void drift_body_set_angular_velocity(drift_world *world, drift_body body, drift_vec3 velocity);
// For dynamic bodies and characters, in newton seconds: through the centre of mass, or at a point
// in the world.
void drift_body_apply_impulse(drift_world *world, drift_body body, drift_vec3 impulse);
void drift_body_apply_impulse_at(drift_world *world, drift_body body, drift_vec3 impulse,
                                 drift_dvec3 point);
// In newton metre seconds, in world axes.
void drift_body_apply_angular_impulse(drift_world *world, drift_body body, drift_vec3 impulse);
// For dynamic bodies, in newtons and newton metres, acting throughout the next step only. They add
// up.
void drift_body_apply_force(drift_world *world, drift_body body, drift_vec3 force);
void drift_body_apply_force_at(drift_world *world, drift_body body, drift_vec3 force,
                               drift_dvec3 point);
void drift_body_apply_torque(drift_world *world, drift_body body, drift_vec3 torque);
// These change what its description gave it, and wake it only if that is a change.
void drift_body_set_steady_force(drift_world *world, drift_body body, drift_vec3 force,
                                 drift_vec3 torque);
void drift_body_set_gravity_scale(drift_world *world, drift_body body, float scale);
void drift_body_set_layers(drift_world *world, drift_body body, uint32_t layers, uint32_t mask);

// Events describe the last step, in an order that is the same on every machine. The world owns the
// arrays, which last until the next step or restore; a body in them may have been destroyed since.

// One for each body and character that was awake. The last before it sleeps has no velocity.
typedef struct drift_move_event {
    drift_body body;
    uint64_t user;
    drift_dvec3 position;
    drift_quat rotation;
    drift_vec3 velocity, angular_velocity;
} drift_move_event;
const drift_move_event *drift_world_moves(const drift_world *world, uint32_t *count);

// Sorted by sensor, then visitor. Destroying either one gives an exit at the next step.
typedef struct drift_sensor_event {
    drift_body sensor, visitor;
    uint64_t sensor_user, visitor_user;
} drift_sensor_event;
const drift_sensor_event *drift_world_sensor_enters(const drift_world *world, uint32_t *count);
const drift_sensor_event *drift_world_sensor_stays(const drift_world *world, uint32_t *count);
const drift_sensor_event *drift_world_sensor_exits(const drift_world *world, uint32_t *count);

// For each body that has `report_contacts`, and each other that it touches; one of the two is
// always dynamic. Sorted by body, then other. A sleeping pair stays, with the impulse that it last
// had.
typedef struct drift_contact_event {
    drift_body body, other;
    uint64_t body_user, other_user;
    // The rest are zero in an exit.
    drift_dvec3 point; // the middle of the patch that pushed hardest
    drift_vec3 normal; // out of `other`
    float impulse;     // newton seconds over the step, without friction
} drift_contact_event;
const drift_contact_event *drift_world_contact_enters(const drift_world *world, uint32_t *count);
const drift_contact_event *drift_world_contact_stays(const drift_world *world, uint32_t *count);
const drift_contact_event *drift_world_contact_exits(const drift_world *world, uint32_t *count);

// A zeroed cast ignores nothing.
typedef struct drift_cast {
    drift_dvec3 origin;
    drift_vec3 translation; // from the origin to the end
    drift_body ignore;
    bool only_static;       // as a camera wants, which should not flinch at a passing crate
    uint32_t ignore_layers; // it misses a body that is in any of these
    uint32_t only_layers;   // and, unless this is 0, one that is in none of these
} drift_cast;

typedef struct drift_hit {
    drift_body body;
    uint64_t user;
    float fraction;    // of the translation, from 0 to 1
    drift_dvec3 point; // on the body
    drift_vec3 normal; // out of the body
} drift_hit;

// Each finds the first hit, and of equal ones that with the lowest slot; `hit` may be NULL. A cast
// that starts inside a shape hits it at 0, and one with a value past the limits hits nothing. Casts
// change nothing, so several threads may make them at once.
bool drift_world_cast_ray(const drift_world *world, const drift_cast *cast, drift_hit *hit);
// Sweeps a capsule that is centred on the origin; a height of twice the radius makes it a sphere.
// It stops within a millimetre of touching, and meets only the front of a mesh.
bool drift_world_cast_capsule(const drift_world *world, const drift_cast *cast, float radius,
                              float height, drift_quat rotation, drift_hit *hit);
// The same for any shape but a mesh. A bad shape is refused through the logger, and hits nothing.
bool drift_world_cast_shape(const drift_world *world, const drift_cast *cast,
                            const drift_shape *shape, drift_quat rotation, drift_hit *hit);

// A place to search. Like casts, searches miss sensors and change nothing.
typedef struct drift_search {
    drift_dvec3 position;
    drift_body ignore;
    bool only_static;
    uint32_t ignore_layers;
} drift_search;

// Returns how many bodies overlap a shape, other than a mesh, that is put at the position. Lists
// them by slot, as far as there is room. A mesh overlaps only where its triangles are.
uint32_t drift_world_overlap(const drift_world *world, const drift_search *search,
                             const drift_shape *shape, drift_quat rotation, drift_body *bodies,
                             uint32_t room);

typedef struct drift_closest {
    drift_body body;
    uint64_t user;
    float distance;    // 0 from inside the body
    drift_dvec3 point; // on the body; from inside, the position itself
    drift_vec3 normal; // out of the body
} drift_closest;

// Finds the nearest point of any body within `max_distance`, and of equal ones that with the lowest
// slot; `closest` may be NULL. Both sides of a mesh count.
bool drift_world_closest_point(const drift_world *world, const drift_search *search,
                               float max_distance, drift_closest *closest);

// What a line outlines, to choose its colour by.
typedef enum drift_debug_kind {
    DRIFT_DEBUG_AWAKE,
    DRIFT_DEBUG_SLEEPING,
    DRIFT_DEBUG_KINEMATIC,
    DRIFT_DEBUG_STATIC,
    DRIFT_DEBUG_CHARACTER,
    DRIFT_DEBUG_SENSOR,
    DRIFT_DEBUG_JOINT,   // its anchors, and from them to its bodies
    DRIFT_DEBUG_AXIS,    // what a joint slides along or turns about, and how far it has turned
    DRIFT_DEBUG_LIMIT,   // where a joint stops
    DRIFT_DEBUG_CONTACT, // a point that touches, and its normal
} drift_debug_kind;

typedef struct drift_debug_line {
    drift_dvec3 start, end;
    drift_body body; // of a joint, its `a`; of a contact, a dynamic one
    drift_debug_kind kind;
} drift_debug_line;
// It must not change the world.
typedef void drift_debug_visitor(void *user, const drift_debug_line *line);

// Outlines the shape that a body or a character really collides with.
void drift_body_debug_lines(const drift_world *world, drift_body body, drift_debug_visitor *visit,
                            void *user);

typedef struct drift_debug_desc {
    bool shapes, joints, contacts;
    // What lies farther than `reach` from `center` along an axis is left out; 0 leaves out nothing.
    drift_dvec3 center;
    float reach;
} drift_debug_desc;

// Outlines all that is asked for. It allocates nothing.
void drift_world_debug_lines(const drift_world *world, const drift_debug_desc *desc,
                             drift_debug_visitor *visit, void *user);

DRIFT_END_DECLARATIONS
#endif
