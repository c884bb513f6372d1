// Guards the bodies, with their places and their rows among the sensors and the characters.
#include "sim/physics/fields.h"
#include "sim/physics/guard.h"
#include "sim/physics/shape.h"

#include <string.h>

#define MAX_SUMMED_FORCE (1.0e9 * DRIFT_MAX_FORCE)
// A character's velocity is how far it went, and its ground may have swung it across the world.
#define MAX_CARRIED_SPEED (4 * DRIFT_PHYSICS_MAX_POSITION * 1000)
#define MAX_WALKED_SPEED (1000 * DRIFT_PHYSICS_MAX_SPEED)

#define BODY(member, type) DRIFT_FIELD(drift_body_record, member, type)
static const drift_field body_fields[] = {
    {BODY(shape.half, VEC3), DRIFT_RANGE(0, DRIFT_GUARD_SIZE)},
    {BODY(shape.radius, F32), DRIFT_RANGE(0, DRIFT_PHYSICS_MAX_SIZE)},
    {BODY(shape.inner, F32), DRIFT_RANGE(0, DRIFT_GUARD_SIZE)},
    {BODY(shape.lift, F32), DRIFT_RANGE(0, DRIFT_PHYSICS_MAX_SIZE)},
    {BODY(shape.center, VEC3), DRIFT_WITHIN(DRIFT_GUARD_SIZE)},
    {BODY(friction, F32), DRIFT_RANGE(0, 1000)},
    {BODY(restitution, F32), DRIFT_RANGE(0, 1)},
    {BODY(linear_damping, F32), DRIFT_RANGE(0, 1000)},
    {BODY(angular_damping, F32), DRIFT_RANGE(0, 1000)},
    {BODY(inverse_mass, F32), DRIFT_RANGE(0, FLT_MAX)},
    {BODY(inverse_inertia, VEC3), DRIFT_RANGE(0, FLT_MAX)},
    {BODY(gravity_scale, F32), DRIFT_WITHIN(DRIFT_MAX_GRAVITY_SCALE)},
    {BODY(rolling_resistance, F32), DRIFT_RANGE(0, 10)},
    {BODY(force, VEC3), DRIFT_FORCE_RANGE},
    {BODY(torque, VEC3), DRIFT_FORCE_RANGE},
};
static const drift_schema body_schema =
    DRIFT_SCHEMA("bodies", drift_body_record, body_fields, NULL);

static const drift_field place_fields[] = {
    {DRIFT_FIELD(drift_place, position, DVEC3), DRIFT_WITHIN(DRIFT_GUARD_POSITION)},
    {DRIFT_FIELD(drift_place, fat.min, VEC3), DRIFT_WITHIN(2 * DRIFT_GUARD_POSITION)},
    {DRIFT_FIELD(drift_place, fat.max, VEC3), DRIFT_WITHIN(2 * DRIFT_GUARD_POSITION)},
    {DRIFT_FIELD(drift_place, still_time, F32), DRIFT_RANGE(0, FLT_MAX)},
};
static const drift_schema place_schemas[DRIFT_SET_COUNT] = {
    DRIFT_SCHEMA("awake", drift_place, place_fields, NULL),
    DRIFT_SCHEMA("sleeping", drift_place, place_fields, NULL),
    DRIFT_SCHEMA("static", drift_place, place_fields, NULL),
};

static const drift_field motion_fields[] = {
    {DRIFT_FIELD(drift_motion, velocity, VEC3), DRIFT_WITHIN(MAX_CARRIED_SPEED)},
    {DRIFT_FIELD(drift_motion, angular_velocity, VEC3), DRIFT_WITHIN(2 * DRIFT_PHYSICS_MAX_SPEED)},
    {DRIFT_FIELD(drift_motion, force, VEC3), DRIFT_WITHIN(MAX_SUMMED_FORCE)},
    {DRIFT_FIELD(drift_motion, torque, VEC3), DRIFT_WITHIN(MAX_SUMMED_FORCE)},
    {DRIFT_FIELD(drift_motion, stir, F32), DRIFT_RANGE(0, FLT_MAX)},
};
static const drift_schema motion_schema = DRIFT_SCHEMA("awake", drift_motion, motion_fields, NULL);

#define WALKER(member, type) DRIFT_FIELD(drift_walker, member, type)
static const drift_field walker_fields[] = {
    {WALKER(height, F32), DRIFT_RANGE(0.1, 100)},
    {WALKER(crouch_height, F32), DRIFT_RANGE(0.1, 100)},
    DRIFT_GAIT_FIELDS(drift_walker),
    {WALKER(air_acceleration, F32), DRIFT_RANGE(0, 100000)},
    {WALKER(gravity, VEC3), DRIFT_GRAVITY_RANGE},
    {WALKER(min_ground_y, F32), DRIFT_RANGE(0.01, 1)},
    {WALKER(wanted, VEC3), DRIFT_SPEED_RANGE},
    {WALKER(velocity, VEC3), DRIFT_WITHIN(MAX_WALKED_SPEED)},
    {WALKER(momentum, VEC3), DRIFT_WITHIN(MAX_WALKED_SPEED)},
    {WALKER(yielding, VEC3), DRIFT_WITHIN(FLT_MIN)},
    {WALKER(jump_wait, F32), DRIFT_RANGE(0, 11)},
    {WALKER(grace, F32), DRIFT_RANGE(0, 11)},
    {WALKER(buried_time, F32), DRIFT_RANGE(0, 2)},
    {WALKER(immersion, F32), DRIFT_RANGE(0, 1)},
    {WALKER(landing_speed, F32)},
    {WALKER(turned, F32)},
    {WALKER(slope, VEC3), DRIFT_WITHIN(DRIFT_GUARD_DIRECTION)},
    {WALKER(ground_normal, VEC3), DRIFT_WITHIN(DRIFT_GUARD_DIRECTION)},
    {WALKER(ground_height, F32), DRIFT_WITHIN(DRIFT_GUARD_SIZE)},
};
static const drift_schema walker_schema =
    DRIFT_SCHEMA("characters", drift_walker, walker_fields, NULL);

static float largest_part(drift_vec3 v)
{
    return drift_max(fabsf(v.x), drift_max(fabsf(v.y), fabsf(v.z)));
}

static float least_part(drift_vec3 v)
{
    return drift_min(v.x, drift_min(v.y, v.z));
}

// Whether a kind agrees with its content is seen where that is looked up, as it may come later.
static bool shape_is_sound(const drift_body_record *body)
{
    const drift_shape_record *shape = &body->shape;
    const bool walks = body->role == DRIFT_ROLE_CHARACTER;
    if (walks ? shape->kind != DRIFT_SHAPE_CAPSULE : shape->lift != 0) {
        return false;
    }
    if (shape->kind == DRIFT_SHAPE_MESH) {
        return body->role == DRIFT_ROLE_STATIC && body->sensor == DRIFT_NO_INDEX;
    }
    if (shape->kind == DRIFT_SHAPE_HULL || shape->kind == DRIFT_SHAPE_COMPOUND) {
        return shape->radius == 0;
    }
    const bool round = shape->kind == DRIFT_SHAPE_SPHERE || shape->kind == DRIFT_SHAPE_CAPSULE;
    return (uint32_t)shape->kind <= DRIFT_SHAPE_CYLINDER && shape->content == 0 &&
           (round ? shape->half.x == 0 && shape->half.z == 0 : shape->radius == 0) &&
           shape->inner == least_part(shape->half) + shape->radius &&
           shape->inner >= (float)DRIFT_PHYSICS_MIN_SIZE / 2;
}

static bool traits_are_sound(const drift_body_record *body)
{
    if (!drift_guard_is_rotation(body->principal_axes)) {
        return false;
    }
    if (body->role == DRIFT_ROLE_DYNAMIC) {
        return body->inverse_mass > 0 && least_part(body->inverse_inertia) > 0 &&
               (body->lock_position | body->lock_rotation) <= DRIFT_AXES_XYZ &&
               (body->gyroscopic | body->bullet) <= 1;
    }
    return body->inverse_mass == 0 && largest_part(body->inverse_inertia) == 0 &&
           (body->lock_position | body->lock_rotation | body->gyroscopic | body->bullet) == 0;
}

static bool role_suits_set(const drift_body_record *body)
{
    if (body->role == DRIFT_ROLE_DYNAMIC || body->role == DRIFT_ROLE_KINEMATIC) {
        return body->set == DRIFT_SET_AWAKE || body->set == DRIFT_SET_SLEEPING;
    }
    return (body->role == DRIFT_ROLE_STATIC && body->set == DRIFT_SET_STATIC) ||
           (body->role == DRIFT_ROLE_CHARACTER && body->set == DRIFT_SET_AWAKE);
}

// Each record of `array` begins with a slot.
static bool row_names(const drift_state_array *array, uint32_t row, uint32_t slot)
{
    return row < array->count && *(const uint32_t *)drift_state_read(array, row) == slot;
}

static bool rows_are_its_own(const drift_world *world, uint32_t slot)
{
    const drift_world_arrays *arrays = &world->arrays;
    const drift_body_record *body = drift_body_at(world, slot);
    if (body->row >= arrays->places[body->set]->count ||
        drift_place_of(world, body)->slot != slot) {
        return false;
    }
    if (body->role == DRIFT_ROLE_CHARACTER) {
        return body->sensor == DRIFT_NO_INDEX && row_names(arrays->walkers, body->walker, slot);
    }
    return body->walker == DRIFT_NO_INDEX &&
           (body->sensor == DRIFT_NO_INDEX || row_names(arrays->sensors, body->sensor, slot));
}

static bool check_place(const drift_guard *guard, const drift_body_record *body)
{
    const drift_place *place = drift_place_of(guard->world, body);
    const drift_schema *schema = &place_schemas[body->set];
    if (!drift_guard_numbers(guard, schema, body->row, place)) {
        return false;
    }
    if (!drift_guard_is_rotation(place->rotation) ||
        least_part(drift_bounds_size(place->fat)) < 0) {
        return drift_guard_refuse(guard, schema->name, body->row,
                                  "has an impossible rotation or box");
    }
    if (body->set != DRIFT_SET_AWAKE) {
        return true;
    }
    const drift_motion *motion = drift_motion_at(guard->world, body->row);
    if (!drift_guard_numbers(guard, &motion_schema, body->row, motion)) {
        return false;
    }
    if (body->role == DRIFT_ROLE_CHARACTER) {
        const drift_walker *walker = drift_walker_at(guard->world, body->walker);
        const float least =
            drift_min(drift_min(walker->height, walker->crouch_height), 2 * body->shape.lift);
        return drift_guard_numbers(guard, &walker_schema, body->walker, walker) &&
               (least >= 2 * body->shape.radius ||
                drift_guard_refuse(guard, "characters", body->walker, "is wider than it is high"));
    }
    return largest_part(motion->velocity) <= 2 * DRIFT_PHYSICS_MAX_SPEED ||
           drift_guard_refuse(guard, "awake", body->row, "is faster than a body can be");
}

static bool check_body(const drift_guard *guard, uint32_t slot)
{
    const drift_body_record *body = drift_body_at(guard->world, slot);
    if (!role_suits_set(body)) {
        return drift_guard_refuse(guard, "bodies", slot, "has an impossible role or set");
    }
    if (!rows_are_its_own(guard->world, slot)) {
        return drift_guard_refuse(guard, "bodies", slot, "names a row that is not its own");
    }
    if (!drift_guard_numbers(guard, &body_schema, slot, body)) {
        return false;
    }
    if (!shape_is_sound(body)) {
        return drift_guard_refuse(guard, "bodies", slot, "has an impossible shape");
    }
    if (!traits_are_sound(body)) {
        return drift_guard_refuse(guard, "bodies", slot, "has an impossible mass or trait");
    }
    return check_place(guard, body);
}

static bool is_blank(const drift_body_record *body)
{
    const drift_body_record blank = {.generation = body->generation, .row = body->row};
    return memcmp((const char *)body, (const char *)&blank, sizeof(blank)) == 0;
}

// A list that ends after as many steps as there are dead bodies has passed each of them once.
static bool check_free_list(const drift_guard *guard, uint32_t dead)
{
    const drift_world *world = guard->world;
    uint32_t slot = drift_world_settings(world)->first_free_body;
    for (; dead > 0 && slot < world->arrays.bodies->count; dead--) {
        const drift_body_record *body = drift_body_at(world, slot);
        if (drift_body_lives(body) || !is_blank(body)) {
            return drift_guard_refuse(guard, "bodies", slot, "is in the free list, but in use");
        }
        slot = body->row;
    }
    return (dead == 0 && slot == DRIFT_NO_INDEX) ||
           drift_guard_refuse(guard, "bodies", DRIFT_NO_INDEX, "has a broken free list");
}

bool drift_guard_bodies(drift_guard *guard)
{
    const drift_world_arrays *arrays = &guard->world->arrays;
    uint32_t living = 0;
    uint64_t rows = 0;
    for (uint32_t slot = 0; slot < arrays->bodies->count; slot++) {
        const drift_body_record *body = drift_body_at(guard->world, slot);
        if (!drift_body_lives(body)) {
            continue;
        }
        if (!check_body(guard, slot)) {
            return false;
        }
        living++;
        rows += 1 + (body->sensor != DRIFT_NO_INDEX) + (body->walker != DRIFT_NO_INDEX);
    }
    // No two bodies have one row, so it is enough to count them.
    uint64_t all = (uint64_t)arrays->sensors->count + arrays->walkers->count;
    for (uint32_t set = 0; set < DRIFT_SET_COUNT; set++) {
        all += arrays->places[set]->count;
    }
    if (rows != all) {
        return drift_guard_refuse(guard, "bodies", DRIFT_NO_INDEX,
                                  "lacks the body of a place, a sensor or a character");
    }
    return check_free_list(guard, arrays->bodies->count - living);
}
