// Characters: their public calls.
#include "drift/character.h"

#include "sim/physics/body.h"
#include "sim/physics/broadphase.h"
#include "sim/physics/character/walker.h"
#include "sim/physics/fields.h"
#include "sim/physics/hand_over.h"
#include "sim/physics/islands.h"
#include "sim/physics/shape.h"

#define SLOPE_SLACK 1.0e-4f
#define GENTLE_TURN 0.9f // the cosine of one that keeps it on the ground
#define NO_TURN 1.0e-6f

enum {
    EXPECTED_PIECES = 256
};

static const drift_field character_fields[] = {
    {DRIFT_FIELD(drift_character_desc, position, DVEC3), DRIFT_POSITION_RANGE, .unit = "m",
     .help = "Of its feet"},
    DRIFT_CHARACTER_FIELDS(drift_character_desc),
};
static const drift_schema character_schema =
    DRIFT_SCHEMA("character", drift_character_desc, character_fields, "A capsule that walks");

drift_character_desc drift_character_defaults(void)
{
    drift_character_desc desc;
    drift_schema_defaults(&character_schema, &desc);
    return desc;
}

static bool is_direction(drift_vec3 up)
{
    return drift_vec3_dot(up, up) > FLT_MIN;
}

static bool check(const drift_character_desc *desc, drift_error *error)
{
    const drift_shape capsule = drift_shape_capsule(desc->radius, desc->height);
    return drift_schema_check(&character_schema, desc, error) &&
           drift_shape_check(&capsule, "character", error) &&
           (is_direction(desc->up) ||
            drift_fail(error, DRIFT_ERROR_ARGUMENT, "character.up is zero, which is no direction"));
}

static drift_shape_record capsule_of(float radius, float height)
{
    const drift_shape capsule = drift_shape_capsule(radius, height);
    drift_shape_record shape = drift_shape_record_make(&capsule);
    shape.lift = height / 2;
    return shape;
}

static void configure(drift_walker *walker, const drift_character_desc *desc)
{
#define COPY(member) walker->member = desc->member;
    DRIFT_WALKER_SETTINGS(COPY)
#undef COPY
    walker->crouch_height = drift_clamp(desc->crouch_height, 2 * desc->radius, desc->height);
    walker->min_ground_y = (float)drift_cos(drift_radians(desc->max_slope)) - SLOPE_SLACK;
    walker->air_acceleration = desc->has_air_acceleration ? desc->air_acceleration : 0;
    walker->gravity = desc->has_gravity ? desc->gravity : drift_vec3_splat(0);
}

drift_body drift_character_create(drift_world *world, const drift_character_desc *desc,
                                  drift_error *error)
{
    if (!check(desc, error)) {
        return (drift_body){0};
    }
    // With no friction, nothing stays wedged against its side or balanced on its head.
    const drift_body_desc body = {
        .position = desc->position,
        .rotation = drift_quat_between(drift_upward(1), drift_vec3_normalize(desc->up)),
        .user = desc->user,
        .layers = desc->layers,
        .mask = desc->mask};
    const drift_body character =
        drift_body_add(world, &body, DRIFT_ROLE_CHARACTER, capsule_of(desc->radius, desc->height));
    drift_body_edit(world, character.slot)->walker = world->arrays.walkers->count;
    drift_walker *walker = drift_state_push(world->arrays.walkers);
    *walker = (drift_walker){.slot = character.slot, .placed = true};
    configure(walker, desc);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->nearby, EXPECTED_PIECES);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->blows, EXPECTED_PIECES);
    return character;
}

static drift_walker *edit_walker(drift_world *world, drift_body character)
{
    const drift_body_record *body = drift_body_find(world, character);
    const bool walks = body && body->role == DRIFT_ROLE_CHARACTER;
    return walks ? drift_state_edit(world->arrays.walkers, body->walker) : NULL;
}

void drift_walker_resize(drift_world *world, uint32_t slot, float radius, float height)
{
    const drift_shape_record *old = &drift_body_at(world, slot)->shape;
    if (old->radius != radius || old->lift != height / 2) {
        drift_wake_neighbours(world, slot);
        drift_body_edit(world, slot)->shape = capsule_of(radius, height);
        drift_cover_afresh(world, slot);
    }
}

bool drift_character_change(drift_world *world, drift_body character,
                            const drift_character_desc *desc, drift_error *error)
{
    if (!check(desc, error)) {
        return false;
    }
    drift_walker *walker = edit_walker(world, character);
    if (walker) {
        configure(walker, desc);
        // It grows taller only in its step, when there is room.
        const float height = 2 * drift_body_at(world, character.slot)->shape.lift;
        drift_walker_resize(world, character.slot, desc->radius,
                            drift_clamp(height, 2 * desc->radius, desc->height));
        drift_body_set_layers(world, character, desc->layers, desc->mask);
    }
    return true;
}

static void leave_ground(drift_walker *walker)
{
    walker->grounded = false;
    walker->ground = (drift_body){0};
    walker->ground_normal = drift_vec3_splat(0);
    walker->ground_height = 0;
    walker->slope = drift_vec3_splat(0);
    walker->grace = 0;
}

void drift_walker_teleported(drift_walker *walker)
{
    leave_ground(walker);
    walker->placed = true;
}

static drift_vec3 up_of(const drift_world *world, const drift_walker *walker)
{
    const drift_place *place = drift_place_of(world, drift_body_at(world, walker->slot));
    return drift_quat_rotate(place->rotation, drift_upward(1));
}

// On the ground it rolls on its round end. Else it turns about its middle, where it has the most
// room, and goes on the way it was going. Feet that have just been placed stay where they are.
void drift_character_set_up(drift_world *world, drift_body character, drift_vec3 up)
{
    drift_walker *walker = edit_walker(world, character);
    if (!walker || !drift_accept_vector(world, up, DRIFT_PHYSICS_MAX_POSITION, "character.up") ||
        !is_direction(up)) {
        return;
    }
    const drift_vec3 old = up_of(world, walker);
    up = drift_vec3_normalize(up);
    if (drift_vec3_length(drift_vec3_subtract(up, old)) < NO_TURN) {
        return;
    }
    const drift_body_record *body = drift_body_at(world, character.slot);
    const drift_quat turn = drift_quat_between(old, up);
    const bool rolls = walker->grounded && drift_vec3_dot(old, up) > GENTLE_TURN;
    drift_place *place = drift_place_edit(world, body);
    const float pivot = rolls ? body->shape.radius : body->shape.lift;
    place->position = drift_limit_position(
        drift_dvec3_offset(place->position, drift_vec3_scale(drift_vec3_subtract(old, up),
                                                             walker->placed ? 0 : pivot)));
    place->rotation = drift_quat_normalize(drift_quat_multiply(turn, place->rotation));
    if (rolls) {
        walker->velocity = drift_quat_rotate(turn, walker->velocity);
    } else {
        leave_ground(walker);
    }
    drift_cover(world, character.slot);
}

void drift_character_move(drift_world *world, drift_body character, drift_vec3 velocity)
{
    drift_walker *walker = edit_walker(world, character);
    if (walker && drift_accept_vector(world, velocity, DRIFT_PHYSICS_MAX_SPEED, "character.move")) {
        walker->wanted = velocity;
    }
}

void drift_character_jump(drift_world *world, drift_body character)
{
    drift_walker *walker = edit_walker(world, character);
    if (walker) {
        walker->jump_wait = walker->jump_buffer + DRIFT_TIMER_SLACK;
        walker->holds_jump = true;
    }
}

void drift_character_end_jump(drift_world *world, drift_body character)
{
    drift_walker *walker = edit_walker(world, character);
    if (walker) {
        walker->holds_jump = false;
    }
}

void drift_character_crouch(drift_world *world, drift_body character, bool crouch)
{
    drift_walker *walker = edit_walker(world, character);
    if (walker) {
        walker->wants_crouch = crouch;
    }
}

void drift_character_resume(drift_world *world, drift_body character, drift_vec3 velocity,
                            bool crouched)
{
    drift_walker *walker = edit_walker(world, character);
    if (walker &&
        drift_accept_vector(world, velocity, DRIFT_PHYSICS_MAX_SPEED, "character.velocity")) {
        walker->velocity = velocity;
        walker->momentum = drift_vec3_splat(0);
        walker->crouched = crouched;
        drift_walker_resize(world, character.slot,
                            drift_body_at(world, character.slot)->shape.radius,
                            crouched ? walker->crouch_height : walker->height);
    }
}

// As much of it as it was already doing by itself stays its own to steer. The rest is momentum.
void drift_walker_throw(drift_world *world, drift_walker *walker, drift_vec3 velocity)
{
    const drift_vec3 up = up_of(world, walker);
    const drift_vec3 level = drift_along_plane(velocity, up);
    const drift_vec3 way = drift_vec3_normalize(level);
    const float own =
        drift_clamp(drift_vec3_dot(walker->velocity, way), 0, drift_vec3_length(level));
    walker->momentum = drift_vec3_add_scaled(level, way, -own);
    walker->velocity = drift_vec3_subtract(velocity, walker->momentum);
    walker->rising = false;
    if (drift_vec3_dot(velocity, up) > DRIFT_GRAZE) {
        leave_ground(walker);
    }
}

void drift_walker_knock(drift_world *world, drift_walker *walker, drift_vec3 impulse)
{
    const float most = (float)DRIFT_PHYSICS_MAX_SPEED;
    const drift_vec3 up = up_of(world, walker);
    const drift_vec3 gain = drift_limit_length(
        drift_vec3_scale(impulse, 1 / drift_max(walker->mass, DRIFT_GRAZE)), most);
    const float rise = drift_vec3_dot(gain, up);
    walker->momentum =
        drift_limit_length(drift_vec3_add(walker->momentum, drift_along_plane(gain, up)), most);
    walker->velocity = drift_limit_length(drift_vec3_add_scaled(walker->velocity, up, rise), most);
    if (rise > DRIFT_GRAZE) {
        leave_ground(walker);
    }
}

drift_character_status drift_character_get_status(const drift_world *world, drift_body character)
{
    const drift_body_record *body = drift_body_find(world, character);
    if (!body || body->role != DRIFT_ROLE_CHARACTER) {
        return (drift_character_status){0};
    }
    const drift_walker *walker = drift_walker_at(world, body->walker);
    return (drift_character_status){.velocity = drift_velocity_of(world, body),
                                    .own_velocity =
                                        drift_vec3_add(walker->velocity, walker->momentum),
                                    .ground = walker->ground,
                                    .ground_normal = walker->ground_normal,
                                    .height = 2 * body->shape.lift,
                                    .immersion = walker->immersion,
                                    .landing_speed = walker->landing_speed,
                                    .turned = walker->turned,
                                    .grounded = walker->grounded,
                                    .sliding = walker->sliding,
                                    .swimming = walker->swimming,
                                    .crouched = walker->crouched,
                                    .jumped = walker->jumped,
                                    .sealed = walker->sealed};
}
