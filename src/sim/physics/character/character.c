// Characters: their public calls, and what each does in a tick.
#include "drift/character.h"

#include "sim/physics/body.h"
#include "sim/physics/broadphase.h"
#include "sim/physics/character/walker.h"
#include "sim/physics/fields.h"
#include "sim/physics/hand_over.h"
#include "sim/physics/shape.h"

#define JUMP_GRACE_SECONDS 0.1f
#define CEILING_Y (-0.7f) // of a normal that ends a jump
#define SLOPE_SLACK 1.0e-4f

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

drift_body drift_character_create(drift_world *world, const drift_character_desc *desc,
                                  drift_error *error)
{
    const drift_shape capsule = drift_shape_capsule(desc->radius, desc->height);
    if (!drift_schema_check(&character_schema, desc, error) ||
        !drift_shape_check(&capsule, "character", error)) {
        return (drift_body){0};
    }
    drift_shape_record shape = drift_shape_record_make(&capsule);
    shape.lift = desc->height / 2;
    // With no friction, nothing stays wedged against its side or balanced on its head.
    const drift_body_desc body = {.position = desc->position,
                                  .rotation = drift_quat_identity(),
                                  .user = desc->user,
                                  .layers = desc->layers,
                                  .mask = desc->mask};
    const drift_body character = drift_body_add(world, &body, DRIFT_ROLE_CHARACTER, shape);
    drift_body_edit(world, character.slot)->walker = world->arrays.walkers->count;
    drift_walker *walker = drift_state_push(world->arrays.walkers);
    *walker = (drift_walker){.slot = character.slot,
                             .step_height = desc->step_height,
                             .min_ground_y =
                                 (float)drift_cos(drift_radians(desc->max_slope)) - SLOPE_SLACK,
                             .acceleration = desc->acceleration,
                             .jump_speed = desc->jump_speed,
                             .mass = desc->mass,
                             .push_force = desc->push_force};
    return character;
}

static drift_walker *edit_walker(drift_world *world, drift_body character)
{
    const drift_body_record *body = drift_body_find(world, character);
    const bool walks = body && body->role == DRIFT_ROLE_CHARACTER;
    return walks ? drift_state_edit(world->arrays.walkers, body->walker) : NULL;
}

static uint32_t grace_ticks(const drift_world *world)
{
    return 1 + (uint32_t)(JUMP_GRACE_SECONDS * (float)drift_world_settings(world)->tick_rate);
}

void drift_character_move(drift_world *world, drift_body character, drift_vec3 velocity)
{
    drift_walker *walker = edit_walker(world, character);
    if (walker && drift_accept_vector(world, velocity, DRIFT_PHYSICS_MAX_SPEED, "character.move")) {
        walker->wanted = drift_level(velocity);
    }
}

void drift_character_jump(drift_world *world, drift_body character)
{
    drift_walker *walker = edit_walker(world, character);
    if (walker) {
        walker->jump_ticks = grace_ticks(world);
    }
}

void drift_jump_hand_over(drift_world *world, drift_body from, drift_body to)
{
    const drift_walker *giver = edit_walker(world, from);
    drift_walker *taker = giver ? edit_walker(world, to) : NULL;
    if (taker) {
        taker->jump_ticks = giver->jump_ticks;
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
                                    .own_velocity = walker->velocity,
                                    .grounded = walker->ground.generation != 0,
                                    .jumped = walker->jumped,
                                    .ground = walker->ground,
                                    .ground_normal = walker->ground_normal};
}

void drift_walker_leave_ground(drift_walker *walker)
{
    walker->ground = (drift_body){0};
    walker->ground_normal = drift_vec3_splat(0);
    walker->ground_height = 0;
    walker->grace_ticks = 0;
}

void drift_walker_throw(drift_walker *walker, drift_vec3 velocity)
{
    walker->velocity = velocity;
    if (velocity.y > 0) {
        drift_walker_leave_ground(walker);
    }
}

// Follows the point of the ground that is under its feet.
static void ride(drift_stride *stride, drift_body ground)
{
    const drift_world *world = stride->world;
    const drift_body_record *body = drift_body_find(world, ground);
    if (!body || body->set != DRIFT_SET_AWAKE || body->row >= world->travel_count) {
        return;
    }
    const drift_travel *travel = &world->travels[body->row];
    const drift_vec3 arm = drift_dvec3_difference(stride->feet, travel->position);
    const drift_vec3 swung =
        drift_quat_rotate(drift_turn_by(drift_quat_identity(), travel->turn), arm);
    stride->filter.ignore[1] = ground;
    drift_stride_slide(stride, drift_vec3_add(travel->shift, drift_vec3_subtract(swung, arm)));
    stride->filter.ignore[1] = (drift_body){0};
}

static void steer(drift_walker *walker, float seconds)
{
    drift_vec3 level = walker->wanted;
    if (walker->acceleration > 0) {
        const drift_vec3 change = drift_vec3_subtract(level, drift_level(walker->velocity));
        level = drift_vec3_add(walker->velocity,
                               drift_limit_length(change, walker->acceleration * seconds));
    }
    walker->velocity.x = level.x;
    walker->velocity.z = level.z;
}

static void consider_jumping(const drift_world *world, drift_walker *walker, drift_stride *stride)
{
    if (drift_stride_grounded(stride)) {
        walker->grace_ticks = grace_ticks(world);
    }
    walker->jumped = walker->jump_ticks > 0 && walker->grace_ticks > 0;
    if (walker->jumped) {
        walker->velocity.y = walker->jump_speed;
        walker->jump_ticks = 0;
        walker->grace_ticks = 0;
        stride->footing = (drift_footing){0};
    }
    walker->jump_ticks -= walker->jump_ticks > 0;
    walker->grace_ticks -= walker->grace_ticks > 0;
}

static void fly(const drift_world *world, drift_walker *walker, drift_stride *stride)
{
    const float seconds = drift_tick_seconds(world);
    const float most = (float)DRIFT_PHYSICS_MAX_SPEED;
    const float before = walker->velocity.y;
    walker->velocity.y =
        drift_clamp(before + drift_world_settings(world)->gravity.y * seconds, -most, most);
    // The mean of the two speeds, so that a jump is as high at any tick rate.
    const float rise = (before + walker->velocity.y) / 2 * seconds;
    if (rise < 0) {
        drift_stride_fall(stride, -rise);
    } else if (drift_stride_slide(stride, drift_vec3_make(0, rise, 0)) < CEILING_Y) {
        walker->velocity.y = 0;
    }
}

// Where it was grounded, or can be now, as when it has just been made or teleported.
static void find_footing(const drift_walker *walker, drift_stride *stride)
{
    if (drift_body_find(stride->world, walker->ground)) {
        stride->footing = (drift_footing){walker->ground, walker->ground_normal,
                                          stride->feet.y + walker->ground_height};
    } else if (walker->velocity.y == 0) {
        drift_stride_stand(stride, stride->feet.y);
    }
}

static void move(const drift_world *world, drift_walker *walker, drift_stride *stride)
{
    const float seconds = drift_tick_seconds(world);
    ride(stride, walker->ground);
    drift_stride_recover(stride);
    find_footing(walker, stride);
    steer(walker, seconds);
    consider_jumping(world, walker, stride);
    const drift_dvec3 start = stride->feet;
    drift_stride_walk(stride, drift_vec3_scale(drift_level(walker->velocity), seconds));
    const drift_vec3 walked = drift_dvec3_difference(stride->feet, start);
    walker->velocity.x = walked.x / seconds;
    walker->velocity.z = walked.z / seconds;
    if (!drift_stride_grounded(stride)) {
        fly(world, walker, stride);
    }
    const bool grounded = drift_stride_grounded(stride);
    walker->velocity.y = grounded ? 0 : walker->velocity.y;
    walker->ground = stride->footing.body;
    walker->ground_normal = stride->footing.normal;
    walker->ground_height = grounded ? (float)(stride->footing.height - stride->feet.y) : 0;
}

static void step_character(drift_world *world, drift_walker *walker)
{
    const float seconds = drift_tick_seconds(world);
    const drift_body_record *body = drift_body_at(world, walker->slot);
    const drift_vec3 arrival = walker->velocity;
    drift_stride stride = {
        .world = world,
        .walker = walker,
        .filter = {.roles = DRIFT_ALL_ROLES,
                   .ignore = {drift_body_handle(world, walker->slot)},
                   .mover = drift_body_handle(world, walker->slot)},
        .capsule = drift_shape_convex(&body->shape, drift_vec3_splat(0), drift_quat_identity()),
        .feet = drift_place_of(world, body)->position};
    move(world, walker, &stride);

    drift_motion *motion = drift_motion_edit(world, body->row);
    drift_place *place = &motion->place;
    stride.feet = drift_limit_position(stride.feet);
    motion->velocity =
        drift_vec3_scale(drift_dvec3_difference(stride.feet, place->position), 1 / seconds);
    place->position = stride.feet;
    place->still_time = drift_vec3_length(motion->velocity) > DRIFT_SLEEP_SPEED ? 0 : seconds;
    drift_cover(world, walker->slot);
    drift_stride_push(world, &stride, arrival);
}

void drift_step_characters(drift_world *world)
{
    for (uint32_t row = 0; row < world->arrays.walkers->count; row++) {
        step_character(world, drift_state_edit(world->arrays.walkers, row));
    }
}
