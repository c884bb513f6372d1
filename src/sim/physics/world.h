// The inside of a world: its state, its caches, and the stages of a step.
#ifndef DRIFT_PHYSICS_WORLD_H
#define DRIFT_PHYSICS_WORLD_H

#include "base/arena.h"
#include "base/hash.h"
#include "sim/physics/collision/convex.h"
#include "sim/physics/collision/tree.h"
#include "sim/physics/prefetch.h"
#include "sim/physics/records.h"

// Bodies this near are in contact even at rest, so that the solver sees them coming.
#define DRIFT_CONTACT_MARGIN 0.02f
#define DRIFT_SLEEP_SPEED 0.05f

enum {
    DRIFT_ROWS_AHEAD = 8
};

// How an awake body moved in this step.
typedef struct drift_travel {
    drift_dvec3 position; // at the start
    drift_quat rotation;
    drift_vec3 shift;
    drift_vec3 turn; // an axis, as long as the angle
} drift_travel;

// See character/surroundings.h.
typedef struct drift_near_piece {
    drift_bounds bounds;
    uint32_t slot;
    drift_role role;
    drift_convex piece;
    drift_vec4 edges[3]; // of a triangle: the planes through them, each a normal and its distance
} drift_near_piece;

// What a body has given a character in this step, before the solver saw their contact.
typedef struct drift_shared_blow {
    uint32_t contact;
    float impulse;
} drift_shared_blow;

typedef DRIFT_ARRAY(uint64_t) drift_key_list;
typedef DRIFT_ARRAY(drift_sensor_event) drift_sensor_events;
typedef DRIFT_ARRAY(drift_contact_event) drift_contact_events;

struct drift_world {
    const drift_allocator *allocator;
    const drift_logger *logger;
    drift_jobs *jobs;
    drift_state *state;
    bool owns_state;
    drift_world_arrays arrays;
    DRIFT_ARRAY(drift_ground) grounds;

    // None of the rest affects the future.
    const struct drift_kernels *kernels;
    bool may_lack_content;                       // since a restore
    DRIFT_ARRAY(struct drift_shared *) contents; // meshes, hulls and compounds
    drift_map content_rows;                      // by hash
    drift_tree static_tree, mover_tree;          // of slots; sensors are in neither
    drift_arena scratch;                         // for one step
    char *room;                                  // see drift_world_room()
    size_t room_size;
    drift_travel *travels; // in `room`, for the rows that the solver moved
    uint32_t travel_count;
    drift_key_list keys;
    DRIFT_ARRAY(uint32_t) waking;
    DRIFT_ARRAY(drift_near_piece) nearby;
    DRIFT_ARRAY(drift_shared_blow) blows;
    drift_move_event *moves; // in `room`, from one step to the next
    uint32_t move_count;
    DRIFT_ARRAY(drift_break_event) breaks;
    drift_sensor_events enters, stays, exits, overlaps;
    drift_contact_events contact_enters, contact_stays, contact_exits;
    atomic_bool has_bullets; // that are awake in this step
};

static inline const drift_world_record *drift_world_settings(const drift_world *world)
{
    return world->arrays.world->records;
}
static inline float drift_tick_seconds(const drift_world *world)
{
    return 1 / (float)drift_world_settings(world)->tick_rate;
}

static inline const drift_body_record *drift_body_at(const drift_world *world, uint32_t slot)
{
    return (const drift_body_record *)world->arrays.bodies->records + slot;
}
static inline drift_body_record *drift_body_edit(drift_world *world, uint32_t slot)
{
    return drift_state_edit(world->arrays.bodies, slot);
}
static inline drift_body drift_body_handle(const drift_world *world, uint32_t slot)
{
    return (drift_body){slot, drift_body_at(world, slot)->generation};
}
static inline bool drift_body_lives(const drift_body_record *body)
{
    return body->generation & 1;
}

// NULL for a null or stale handle.
static inline const drift_body_record *drift_body_find(const drift_world *world, drift_body body)
{
    const bool current = body.slot < world->arrays.bodies->count && (body.generation & 1) &&
                         drift_body_at(world, body.slot)->generation == body.generation;
    return current ? drift_body_at(world, body.slot) : NULL;
}

static inline const drift_place *drift_place_of(const drift_world *world,
                                                const drift_body_record *body)
{
    return drift_state_read(world->arrays.places[body->set], body->row);
}
static inline drift_place *drift_place_edit(drift_world *world, const drift_body_record *body)
{
    return drift_state_edit(world->arrays.places[body->set], body->row);
}

// The position that the public calls speak of: its shape's origin.
static inline drift_dvec3 drift_origin_of(const drift_body_record *body, const drift_place *place)
{
    const drift_vec3 arm = drift_quat_rotate(place->rotation, body->shape.center);
    return drift_dvec3_offset(place->position, drift_vec3_negate(arm));
}
// Puts its shape's origin at `position`, given the rotation that `place` has.
static inline void drift_set_origin(const drift_body_record *body, drift_place *place,
                                    drift_dvec3 position)
{
    const drift_vec3 arm = drift_quat_rotate(place->rotation, body->shape.center);
    place->position = drift_dvec3_offset(position, arm);
}
// From the axes of its `inverse_inertia` to the world's.
static inline drift_quat drift_inertia_axes(const drift_body_record *body, drift_quat rotation)
{
    return drift_quat_multiply(rotation, body->principal_axes);
}

static inline uint32_t drift_awake_count(const drift_world *world)
{
    return world->arrays.places[DRIFT_SET_AWAKE]->count;
}
static inline const drift_motion *drift_motion_at(const drift_world *world, uint32_t row)
{
    return (const drift_motion *)world->arrays.places[DRIFT_SET_AWAKE]->records + row;
}
// For a loop over the awake rows. Their bodies lie in another order, so this sends for a later one.
static inline const drift_body_record *drift_body_in_turn(const drift_world *world, uint32_t row)
{
    if (row + 2 * DRIFT_ROWS_AHEAD < drift_awake_count(world)) {
        const uint32_t slot = drift_motion_at(world, row + DRIFT_ROWS_AHEAD)->place.slot;
        DRIFT_PREFETCH(drift_body_at(world, slot));
        DRIFT_PREFETCH(drift_motion_at(world, row + 2 * DRIFT_ROWS_AHEAD));
    }
    return drift_body_at(world, drift_motion_at(world, row)->place.slot);
}
static inline drift_motion *drift_motion_edit(drift_world *world, uint32_t row)
{
    return drift_state_edit(world->arrays.places[DRIFT_SET_AWAKE], row);
}
static inline drift_vec3 drift_velocity_of(const drift_world *world, const drift_body_record *body)
{
    return body->set == DRIFT_SET_AWAKE ? drift_motion_at(world, body->row)->velocity
                                        : drift_vec3_splat(0);
}

static inline const drift_walker *drift_walker_at(const drift_world *world, uint32_t row)
{
    return drift_state_read(world->arrays.walkers, row);
}

// The one large block that the stages of a step have in turn: each call ends the last one's use. It
// begins a cache line.
void *drift_world_room(drift_world *world, size_t bytes);
// Sorts `count` keys, with room from the step's scratch.
void drift_world_sort(drift_world *world, uint64_t *keys, uint32_t count);

// The stages of a step, in order.
void drift_float_bodies(drift_world *world);
void drift_find_pairs(drift_world *world);
void drift_tidy(drift_world *world);
void drift_update_contacts(drift_world *world);
void drift_brace_characters(drift_world *world);
void drift_solve(drift_world *world);
void drift_count_blows(drift_world *world);
void drift_report_contacts(drift_world *world);
void drift_break_joints(drift_world *world);
void drift_stop_fast_bodies(drift_world *world);
void drift_cover_awake_bodies(drift_world *world);
void drift_stop_bullets(drift_world *world);
void drift_step_characters(drift_world *world);
void drift_update_sensors(drift_world *world);
void drift_report_moves_and_sleep(drift_world *world);

#endif
