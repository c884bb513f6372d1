// Keeps the physics world in step with the components of bodies, joints and movers.
#ifndef DRIFT_GAME_PHYSICS_H
#define DRIFT_GAME_PHYSICS_H

#include "drift/character.h"
#include "drift/ground.h"
#include "game/game.h"

// What the world holds for one entity's slot.
typedef struct drift_physics_link {
    drift_body body;
    uint64_t recipe; // a hash of all that cannot change without making the body again
    // As the component last had them, so that only a write to it overrides an impulse.
    drift_vec3 velocity, angular_velocity;
} drift_physics_link;

typedef struct drift_game_physics {
    drift_game *game;
    drift_world *world;
    drift_state_array *links;
    drift_state_array *joint_links;

    uint32_t watch, joint_watch;
    const drift_state_array *changed, *changed_joints; // their lists
    DRIFT_ARRAY(drift_shape) shapes;                   // those with a mesh, a hull or a compound
    drift_map shapes_by_key;
    DRIFT_ARRAY(drift_body) decks; // of the platform that is being driven
    uint32_t pad_count;            // that the world was last told of
    // For the entities being caught up with.
    drift_error *error; // NULL logs
    bool made_a_body;
} drift_game_physics;

// ---- module.c
// Brings its world up to date with the components.
void drift_physics_catch_up(drift_game_physics *physics);
static inline bool drift_physics_is_behind(const drift_game_physics *physics)
{
    return physics->changed->count > 0 || physics->changed_joints->count > 0;
}
// Tells an entity's `body` how its body in the world now moves; or its `character`, its own part of
// that.
void drift_physics_publish_motion(drift_game_physics *physics, drift_entity entity,
                                  drift_vec3 velocity, drift_vec3 angular_velocity);

// Writes an entity's transform, if that is a change, and does not take it for a teleport.
void drift_physics_publish_pose(drift_game_physics *physics, drift_entity entity,
                                drift_dvec3 position, drift_quat rotation);
// Null for a body that the game made itself.
drift_entity drift_physics_entity_of(const drift_game_physics *physics, drift_body body);

static inline bool drift_quat_differs(drift_quat a, drift_quat b)
{
    return a.x != b.x || a.y != b.y || a.z != b.z || a.w != b.w;
}

// ---- bodies.c
// Fills the error of the present catching up, or else logs, that the entity lacks `what`.
void drift_physics_refuse(drift_game_physics *physics, drift_entity entity, const char *what,
                          const drift_error *cause);
// A visitor for the watch of bodies.
bool drift_bodies_follow(void *physics, uint32_t slot, drift_entity entity);
// Has the next catching up make it again, though its components are as they were.
void drift_bodies_remake(drift_game_physics *physics, uint32_t slot);
void drift_bodies_resume(drift_game_physics *physics);
drift_body drift_physics_body_of(const drift_game_physics *physics, drift_entity entity);
// After a restore, gives the world the shapes that were first made in another game.
void drift_physics_mend_shapes(void *user);

// ---- shapes.c
// The shape lasts as long as the game. `error` is not NULL.
bool drift_collider_shape(drift_game_physics *physics, const drift_collider_component *collider,
                          drift_vec3 scale, bool moves, drift_shape *shape, drift_error *error);

// ---- joints.c
extern const drift_schema drift_joint_origin_schema;
void drift_joints_start(drift_game_physics *physics);
// A visitor for the watch of joints. The bodies must have caught up.
bool drift_joints_follow(void *physics, uint32_t slot, drift_entity entity);
// Lists the joints that lacked a body, such as a parked one, and no longer do.
void drift_joints_wake(drift_game_physics *physics);
void drift_joints_publish(drift_game_physics *physics);
drift_joint drift_physics_joint_of(const drift_game_physics *physics, drift_entity entity);

// ---- platforms.c
bool drift_platform_check(const drift_entities *entities, drift_entity entity, drift_error *error);
// Moves a transform in the world to where the platform's time puts it.
void drift_platform_place(const drift_entities *entities, drift_entity entity,
                          drift_transform *transform);
// For one that a scene has just placed.
bool drift_platform_check_start(const drift_entities *entities, drift_entity entity,
                                drift_error *error);
// A hash of what drift_platform_check() judges.
uint64_t drift_platform_recipe(const drift_entities *entities, drift_entity entity);
// If a change to its timing would take it from `position`, keeps it as far along its leg instead.
void drift_platform_retime(drift_entities *entities, drift_entity entity, drift_dvec3 position);
void drift_platform_park(drift_entities *entities, drift_entity entity);
// Whether a platform carries it, as a child or through others.
bool drift_is_fixed_to_platform(const drift_entities *entities, drift_entity entity);
// Before the step, and after it.
void drift_platforms_drive(drift_game_physics *physics);
void drift_platforms_correct(drift_game_physics *physics);

// ---- platform_commands.c
enum {
    DRIFT_PLATFORM_COMMANDS = 3
};
extern const drift_command_type drift_platform_commands[DRIFT_PLATFORM_COMMANDS];

// ---- grounds.c
// Tells the world how many pads there now are.
void drift_grounds_follow(drift_game_physics *physics);

// ---- footing.c
extern const drift_footing drift_physics_footing;

// ---- characters.c
// With no position and no `user`.
drift_character_desc drift_character_desc_of(const drift_character_component *character);
void drift_characters_drive(drift_game_physics *physics);
void drift_characters_publish(drift_game_physics *physics);

#endif
