// drift/physics: by entity, and by DriftEngine's numbers for bodies.
#include "game/scripting/bindings/physics.h"
#include "game/physics/physics.h"
#include "sim/entities/cells.h"
#include "sim/script/runtime/runtime.h"

extern const char drift_physics_source[];

static inline const drift_game_physics *physics_of(drift_script_call *call)
{
    drift_game_physics *physics = drift_game_of(call)->physics;
    if (!physics) {
        drift_fail(call->error, DRIFT_ERROR_UNSUPPORTED, "this game has no physics");
    } else if (drift_physics_is_behind(physics)) {
        drift_physics_catch_up(physics);
    }
    return physics;
}

drift_world *drift_script_world(drift_script_call *call)
{
    const drift_game_physics *physics = physics_of(call);
    return physics ? physics->world : NULL;
}

drift_physics_notes drift_notes_read(const drift_script_call *call)
{
    const drift_game_scripting *self = drift_scripting_of(call->host);
    return drift_in_frame_realm(call) ? self->frame_realm.physics
           : self->physics->count > 0
               ? *(const drift_physics_notes *)drift_state_read(self->physics, 0)
               : (drift_physics_notes){.hit = 0};
}

drift_physics_notes *drift_notes_edit(const drift_script_call *call)
{
    drift_game_scripting *self = drift_scripting_of(call->host);
    return drift_in_frame_realm(call) ? &self->frame_realm.physics
           : self->physics->count > 0 ? drift_state_edit(self->physics, 0)
                                      : drift_state_push(self->physics);
}

static uint32_t count_of(const drift_game *game, const drift_schema *component)
{
    return game->physics ? drift_component_count(game->entities, component) : 0;
}

double drift_body_number(const drift_game *game, uint64_t entity)
{
    const drift_schema *const kinds[] = {&drift_collider_component_schema,
                                         &drift_character_component_schema};
    double first = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(kinds); ++i) {
        const uint32_t count = count_of(game, kinds[i]);
        const uint32_t row =
            count ? drift_entity_row(game->entities, drift_entity_from_number(entity), kinds[i])
                  : 0;
        if (row < count) {
            return first + row;
        }
        first += count;
    }
    return -1;
}

static drift_entity entity_numbered(const drift_game *game, double number)
{
    const uint32_t colliders = count_of(game, &drift_collider_component_schema);
    const uint32_t characters = count_of(game, &drift_character_component_schema);
    return number < 0 || number >= (double)colliders + characters ? (drift_entity){0}
           : number < colliders
               ? drift_component_owner(game->entities, &drift_collider_component_schema,
                                       (uint32_t)number)
               : drift_component_owner(game->entities, &drift_character_component_schema,
                                       (uint32_t)number - colliders);
}

// An Entity, or a PhysicsWorld and a number.
static inline drift_entity entity_of(const drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    return a[0].kind == DRIFT_SCRIPT_ENTITY ? a[0].entity
                                            : entity_numbered(call->host, a[1].number);
}

static drift_vec3 vector_of(drift_script_value value)
{
    return drift_narrow_point(drift_point_of(value));
}

static drift_vec3 vector_at(const drift_script_value *first)
{
    return drift_narrow_point(drift_point_at(first));
}

static float inertia_about(const drift_world *world, drift_body body, drift_vec3 axis)
{
    const drift_mat3 inertia = drift_body_inertia(world, body);
    axis = drift_vec3_normalize(axis);
    return drift_vec3_dot(axis, drift_mat3_apply(inertia, axis));
}

// With `world`, and the `body` that the first arguments name.
#define BODY(name, ...)                                                                            \
    static bool name(drift_script_call *call)                                                      \
    {                                                                                              \
        const drift_script_value *a __attribute__((unused)) = call->arguments;                     \
        const drift_game_physics *physics = physics_of(call);                                      \
        if (physics) {                                                                             \
            drift_world *world = physics->world;                                                   \
            const drift_body body = drift_physics_body_of(physics, entity_of(call));               \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
        return physics;                                                                            \
    }

static void show_motion(const drift_script_call *call, drift_body body)
{
    drift_game_physics *physics = drift_game_of(call)->physics;
    if (body.generation) {
        drift_physics_publish_motion(physics, entity_of(call),
                                     drift_body_velocity(physics->world, body),
                                     drift_body_angular_velocity(physics->world, body));
    }
}

// The component follows at once, or a write to a part of its velocity would undo this.
#define PUSH(name, ...) BODY(name, __VA_ARGS__; show_motion(call, body))

PUSH(call_add_impulse, drift_body_apply_impulse(world, body, vector_of(a[1])))
PUSH(call_add_impulse_at,
     drift_body_apply_impulse_at(world, body, vector_of(a[1]), drift_point_of(a[2])))
PUSH(call_add_spin, drift_body_apply_angular_impulse(world, body, vector_of(a[1])))
BODY(call_add_force, drift_body_apply_force(world, body, vector_of(a[1])))
BODY(call_add_force_at,
     drift_body_apply_force_at(world, body, vector_of(a[1]), drift_point_of(a[2])))
BODY(call_add_torque, drift_body_apply_torque(world, body, vector_of(a[1])))
BODY(call_center, call->result = drift_point_value(drift_body_center_of_mass(world, body)))
BODY(call_inertia, call->result.number = inertia_about(world, body, vector_of(a[1])))
PUSH(call_launch, drift_body_set_velocity(world, body, vector_of(a[1])))
BODY(call_mass, call->result.number = drift_body_mass(world, body))
BODY(call_body_x, call->result.number = drift_body_position(world, body).x)
BODY(call_body_y, call->result.number = drift_body_position(world, body).y)
BODY(call_body_z, call->result.number = drift_body_position(world, body).z)
BODY(call_velocity_x, call->result.number = drift_body_velocity(world, body).x)
BODY(call_velocity_y, call->result.number = drift_body_velocity(world, body).y)
BODY(call_velocity_z, call->result.number = drift_body_velocity(world, body).z)
BODY(call_sleeping,
     call->result.truth = drift_body_mass(world, body) > 0 && !drift_body_awake(world, body))
PUSH(call_apply_impulse,
     drift_body_apply_impulse_at(world, body, vector_at(a + 2), drift_point_at(a + 5)))
PUSH(call_apply_force,
     drift_body_apply_impulse_at(world, body,
                                 drift_vec3_scale(vector_at(a + 2), drift_narrow(a[5].number)),
                                 drift_point_at(a + 6)))
PUSH(call_set_velocity, drift_body_set_velocity(world, body, vector_at(a + 2)))
BODY(call_wake, drift_body_wake(world, body))

// By its transform, which a static body's mesh follows too.
static bool call_set_position(drift_script_call *call)
{
    drift_entities *entities = drift_game_entities(call->host);
    drift_transform transform = drift_entity_world_transform(entities, entity_of(call));
    transform.position = drift_point_at(call->arguments + 2);
    return !entity_of(call).generation ||
           (drs_spend_on_family(call->scripts, entity_of(call)) &&
            drift_entity_set_world_transform(entities, entity_of(call), &transform, call->error));
}

static bool call_set_gravity(drift_script_call *call)
{
    drift_world *world = drift_script_world(call);
    return world &&
           drs_spend(call->scripts, count_of(call->host, &drift_collider_component_schema)) &&
           drift_world_set_gravity(world, vector_at(call->arguments + 1), call->error);
}

static drift_joint_status joint_of(const drift_script_call *call)
{
    const drift_world *world = drift_game_world(call->host);
    return world ? drift_joint_get_status(world,
                                          drift_game_joint(call->host, call->arguments[0].entity))
                 : (drift_joint_status){.force = {0, 0, 0}};
}

static drift_script_value three_freedoms(drift_joint_status status, drift_freedom_name first)
{
    const float *positions = status.positions + first;
    return drift_script_vector(positions[0], positions[1], positions[2], 0);
}

DRIFT_BINDING(call_joint_slide, three_freedoms(joint_of(call), DRIFT_SLIDE))
DRIFT_BINDING(call_joint_turn, three_freedoms(joint_of(call), DRIFT_TURN))
DRIFT_BINDING(call_joint_force, drift_vector_value(joint_of(call).force))
DRIFT_BINDING(call_joint_torque, drift_vector_value(joint_of(call).torque))
DRIFT_BINDING(call_entity_of, drift_maybe_entity(entity_of(call)))
DRS_FUNCTION(call_body_of, number,
             drift_body_number(call->host, drift_entity_to_number(a[0].entity)))
DRS_FUNCTION(call_body_count, number,
             count_of(call->host, &drift_collider_component_schema) +
                 count_of(call->host, &drift_character_component_schema))
DRS_FUNCTION(call_hit_body, number, drift_body_number(call->host, drift_notes_read(call).hit))
DRS_FUNCTION(call_hit_x, number, drift_notes_read(call).hit_point.x)
DRS_FUNCTION(call_hit_y, number, drift_notes_read(call).hit_point.y)
DRS_FUNCTION(call_hit_z, number, drift_notes_read(call).hit_point.z)
DRS_FUNCTION(call_normal_x, number, drift_notes_read(call).hit_normal.x)
DRS_FUNCTION(call_normal_y, number, drift_notes_read(call).hit_normal.y)
DRS_FUNCTION(call_normal_z, number, drift_notes_read(call).hit_normal.z)
DRS_FUNCTION(call_hit_fraction, number, drift_notes_read(call).hit_fraction)
DRS_FUNCTION(call_near_collider, number, drift_body_number(call->host, drift_notes_read(call).near))
DRS_FUNCTION(call_near_x, number, drift_notes_read(call).near_point.x)
DRS_FUNCTION(call_near_y, number, drift_notes_read(call).near_point.y)
DRS_FUNCTION(call_near_z, number, drift_notes_read(call).near_point.z)
DRS_FUNCTION(call_near_distance, number, drift_notes_read(call).near_distance)

#define READS "physics.read"
#define WRITES "physics.write"
static const drift_script_function functions[] = {
    {"ray(start: Vec3, direction: Vec3, distance: f32) -> Hit?", READS " allocates", drift_call_ray,
     "The first thing in its way. It misses sensors"},
    {"rayPast(start: Vec3, direction: Vec3, distance: f32, ignored: Entity) -> Hit?",
     READS " allocates", drift_call_ray_past, "The same, from within something"},
    {"rayAmong(start: Vec3, direction: Vec3, distance: f32, layers: u32) -> Hit?",
     READS " allocates", drift_call_ray_among,
     "The same, meeting only what is in one of those layers"},
    {"layer(name: String) -> u32", READS, drift_call_layer,
     "The bit of one that drift.json names. Add several, for that or for a collider's `layers` and "
     "`mask`"},
    {"sweep(start: Vec3, direction: Vec3, distance: f32, radius: f32, ignored: Entity) -> Hit?",
     READS " allocates", drift_call_sweep, "As `rayPast`, for a ball"},
    {"sweepCapsule(start: Vec3, direction: Vec3, distance: f32, radius: f32, height: f32, ignored: "
     "Entity) -> Hit?",
     READS " allocates", drift_call_sweep_capsule, "For an upright capsule, from its middle"},
    {"sweepBox(start: Vec3, direction: Vec3, distance: f32, rotation: Quat, size: Vec3, ignored: "
     "Entity) -> Hit?",
     READS " allocates", drift_call_sweep_box, "For a box, likewise"},
    {"closest(point: Vec3, within: f32) -> Hit?", READS " allocates", drift_call_closest,
     "The nearest point of anything. From inside, it is that point, at a distance of 0"},
    {"closestPast(point: Vec3, within: f32, ignored: Entity) -> Hit?", READS " allocates",
     drift_call_closest_past, "The same, from within something"},
    {"overlap(center: Vec3, radius: f32) -> List<Entity>", READS " allocates", drift_call_overlap,
     "All that touch that ball"},
    {"overlapBox(center: Vec3, rotation: Quat, size: Vec3) -> List<Entity>", READS " allocates",
     drift_call_overlap_box, "Or that box"},
    {"touching(e: Entity) -> List<Entity>", READS " allocates", drift_call_touching,
     "In this tick: all that are in a `sensor`, or against a collider that has `report_contacts`"},
    {"addImpulse(e: Entity, impulse: Vec3)", WRITES, call_add_impulse,
     "In newton seconds, through its centre"},
    {"addImpulseAt(e: Entity, impulse: Vec3, point: Vec3)", WRITES, call_add_impulse_at,
     "The same, at a point in the world"},
    {"addSpin(e: Entity, impulse: Vec3)", WRITES, call_add_spin, "In newton metre seconds"},
    {"addForce(e: Entity, force: Vec3)", WRITES, call_add_force,
     "In newtons, through the next step"},
    {"addForceAt(e: Entity, force: Vec3, point: Vec3)", WRITES, call_add_force_at,
     "The same, at a point in the world"},
    {"addTorque(e: Entity, torque: Vec3)", WRITES, call_add_torque, "In newton metres, likewise"},
    {"launch(e: Entity, velocity: Vec3)", WRITES, call_launch,
     "Sets its velocity. A character keeps that in the air, and loses it on the ground"},
    {"mass(e: Entity) -> f32", READS, call_mass, "0 unless it is dynamic"},
    {"centerOfMass(e: Entity) -> Vec3", READS, call_center, "In the world"},
    {"inertia(e: Entity, axis: Vec3) -> f32", READS, call_inertia,
     "In kg m^2, about a line through that, which is given in its own axes"},
    {"asleep(e: Entity) -> bool", READS, call_sleeping,
     "Whether it is dynamic, and has come to rest"},
    {"awaken(e: Entity)", WRITES, call_wake, "With all that it touches"},
    {"jointSlide(joint: Entity) -> Vec3", READS, call_joint_slide,
     "Where its `slide`, `slide_y` and `slide_z` have got to"},
    {"jointTurn(joint: Entity) -> Vec3", READS, call_joint_turn,
     "Likewise its turns, so x is a hinge's angle"},
    {"jointForce(joint: Entity) -> Vec3", READS, call_joint_force,
     "On its `a`, in newtons, as the mean of its last tick awake"},
    {"jointTorque(joint: Entity) -> Vec3", READS, call_joint_torque, "Likewise, about its anchor"},
    {"bodyOf(e: Entity) -> i32", READS, call_body_of,
     "Its number for the functions below, or -1. Removing a body can change another's"},
    {"entityOf(physics: PhysicsWorld, body: i32) -> Entity?", READS, call_entity_of,
     "The other way"},
    {"bodyCount(physics: PhysicsWorld) -> i32", READS, call_body_count,
     "Of colliders and characters"},
    {"bodyX(physics: PhysicsWorld, body: i32) -> f32", READS, call_body_x, "Where it is"},
    {"bodyY(physics: PhysicsWorld, body: i32) -> f32", READS, call_body_y, "Likewise"},
    {"bodyZ(physics: PhysicsWorld, body: i32) -> f32", READS, call_body_z, "Likewise"},
    {"bodyVelX(physics: PhysicsWorld, body: i32) -> f32", READS, call_velocity_x, "Its velocity"},
    {"bodyVelY(physics: PhysicsWorld, body: i32) -> f32", READS, call_velocity_y, "Likewise"},
    {"bodyVelZ(physics: PhysicsWorld, body: i32) -> f32", READS, call_velocity_z, "Likewise"},
    {"bodyMass(physics: PhysicsWorld, body: i32) -> f32", READS, call_mass,
     "0 unless it is dynamic"},
    {"sleeping(physics: PhysicsWorld, body: i32) -> bool", READS, call_sleeping,
     "Whether it is dynamic, and has come to rest"},
    {"raycast(physics: PhysicsWorld, x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32, distance: "
     "f32, mask: i32) -> bool",
     READS, drift_call_raycast, "Among those layers; -1 is all"},
    {"hitBody(physics: PhysicsWorld) -> i32", READS, call_hit_body, "What the last met, or -1"},
    {"hitX(physics: PhysicsWorld) -> f32", READS, call_hit_x, "Where"},
    {"hitY(physics: PhysicsWorld) -> f32", READS, call_hit_y, "Likewise"},
    {"hitZ(physics: PhysicsWorld) -> f32", READS, call_hit_z, "Likewise"},
    {"hitNormalX(physics: PhysicsWorld) -> f32", READS, call_normal_x, "Out of what it met"},
    {"hitNormalY(physics: PhysicsWorld) -> f32", READS, call_normal_y, "Likewise"},
    {"hitNormalZ(physics: PhysicsWorld) -> f32", READS, call_normal_z, "Likewise"},
    {"hitFraction(physics: PhysicsWorld) -> f32", READS, call_hit_fraction, "Of its length"},
    {"contactCount(physics: PhysicsWorld) -> i32", READS, drift_call_contact_count,
     "In this tick, of sensors and of colliders that have `report_contacts`"},
    {"contactKind(physics: PhysicsWorld, index: i32) -> ContactKind", READS,
     drift_call_contact_kind, "A fault if there is no such contact"},
    {"contactA(physics: PhysicsWorld, index: i32) -> i32", READS, drift_call_contact_a,
     "The lower body"},
    {"contactB(physics: PhysicsWorld, index: i32) -> i32", READS, drift_call_contact_b,
     "The higher"},
    {"applyImpulse(physics: PhysicsWorld, body: i32, x: f32, y: f32, z: f32, atX: f32, atY: f32, "
     "atZ: f32)",
     WRITES, call_apply_impulse, "At a point in the world"},
    {"applyForce(physics: PhysicsWorld, body: i32, x: f32, y: f32, z: f32, seconds: f32, atX: f32, "
     "atY: f32, atZ: f32)",
     WRITES, call_apply_force, "The impulse of a force for that long"},
    {"setVelocity(physics: PhysicsWorld, body: i32, x: f32, y: f32, z: f32)", WRITES,
     call_set_velocity, "And wakes it"},
    {"setPosition(physics: PhysicsWorld, body: i32, x: f32, y: f32, z: f32)", WRITES,
     call_set_position, "At once"},
    {"wake(physics: PhysicsWorld, body: i32)", WRITES, call_wake, "With all that it touches"},
    {"setGravity(physics: PhysicsWorld, x: f32, y: f32, z: f32)", WRITES, call_set_gravity,
     "And wakes every body"},
    {"colliderCount(colliders: Colliders) -> u32", READS, drift_call_collider_count,
     "Of those that have no body"},
    {"colliderCapacity(colliders: Colliders) -> u32", READS, drift_call_collider_count,
     "The same, since they have no empty slots"},
    {"colliderBytes(colliders: Colliders) -> u32", READS, drift_call_collider_bytes,
     "That their components take"},
    {"anyWithin(colliders: Colliders, x: f32, y: f32, z: f32, radius: f32) -> bool", READS,
     drift_call_any_within, "Whether one touches the box round that ball"},
    {"nearestWithin(colliders: Colliders, x: f32, y: f32, z: f32, radius: f32) -> bool", READS,
     drift_call_nearest_within, "Finds the nearest point of any"},
    {"nearCollider(colliders: Colliders) -> i32", READS, call_near_collider, "Its body, or -1"},
    {"nearX(colliders: Colliders) -> f32", READS, call_near_x, "That point"},
    {"nearY(colliders: Colliders) -> f32", READS, call_near_y, "Likewise"},
    {"nearZ(colliders: Colliders) -> f32", READS, call_near_z, "Likewise"},
    {"nearDistance(colliders: Colliders) -> f32", READS, call_near_distance, "To it"},
    {"beginColliderGroup(colliders: Colliders)", WRITES, drift_call_begin_group,
     "A fault if one is open"},
    {"addColliderBox(colliders: Colliders, x: f32, y: f32, z: f32, halfX: f32, halfY: f32, halfZ: "
     "f32)",
     WRITES, drift_call_add_box, "To the open group"},
    {"endColliderGroup(colliders: Colliders) -> u32", WRITES, drift_call_end_group,
     "Gives its number, which is its colliders' `group`"},
    {"removeColliderGroup(colliders: Colliders, group: u32)", WRITES, drift_call_remove_group,
     "Destroys their entities"},
};
static const char *const types[] = {"PhysicsWorld", "Colliders", "ContactKind: Enter Stay Exit",
                                    NULL};
const drift_script_library drift_script_physics = {"drift/physics", types, functions,
                                                   DRIFT_COUNT(functions), drift_physics_source};
