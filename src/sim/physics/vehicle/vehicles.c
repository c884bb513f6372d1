// Making, changing and reading vehicles.
#include "sim/physics/vehicle/chassis.h"

#include <string.h>

// Of the wheels that a vehicle is given if it has none, as shares of its half length.
#define AXLE_PLACE 0.68f
#define LARGEST_WHEEL 0.3f

enum {
    CORNERS = 4
};

drift_vehicles *drift_vehicles_create(drift_world *world, drift_error *error)
{
    if (drift_state_has(world->state, "vehicle.chassis")) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "the world already has its vehicles");
        return NULL;
    }
    drift_vehicles *vehicles = drift_allocate(world->allocator, 1, sizeof(*vehicles));
    vehicles->world = world;
    drift_vehicles_register(vehicles);
    drift_state_guard(world->state, drift_vehicles_guard, vehicles);
    return vehicles;
}

void drift_vehicles_destroy(drift_vehicles *vehicles)
{
    if (!vehicles) {
        return;
    }
    drift_state_unwatch(vehicles->world->state, vehicles);
    drift_runs_unregister(vehicles->world->state, vehicles->runs);
    drift_free(vehicles->world->allocator, vehicles);
}

drift_wheel_desc drift_wheel_defaults(void)
{
    drift_wheel_desc desc;
    drift_schema_defaults(&drift_wheel_schema, &desc);
    return desc;
}

drift_vehicle_desc drift_vehicle_defaults(void)
{
    drift_vehicle_desc desc = {0};
    drift_schema_defaults(&drift_tuning_schema, &desc.tuning);
    return desc;
}

static const drift_chassis *find(const drift_vehicles *vehicles, drift_vehicle vehicle)
{
    return drift_runs_find(vehicles->runs, vehicle.slot, vehicle.generation);
}

static bool check(const drift_world *world, const drift_vehicle_desc *desc, drift_error *error)
{
    const drift_body_record *body = drift_body_find(world, desc->body);
    if (!body || body->role != DRIFT_ROLE_DYNAMIC) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a vehicle needs a dynamic `body`, with a collider for its shape");
    }
    if (desc->wheel_count > DRIFT_VEHICLE_MAX_WHEELS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "the vehicle has %u wheels, but may have at most %d", desc->wheel_count,
                          DRIFT_VEHICLE_MAX_WHEELS);
    }
    if (desc->wheel_count > 0 && !desc->wheels) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "vehicle.wheels is NULL, but wheel_count is %u", desc->wheel_count);
    }
    for (uint32_t i = 0; i < desc->wheel_count; i++) {
        drift_error cause;
        if (!drift_schema_check(&drift_wheel_schema, &desc->wheels[i], &cause)) {
            return drift_fail(error, cause.code, "vehicle.wheels[%u]: %s", i, cause.message);
        }
    }
    return drift_schema_check(&drift_tuning_schema, &desc->tuning, error);
}

static drift_wheel_desc corner_wheel(const drift_shape_record *shape, uint32_t corner)
{
    const drift_vec3 half =
        drift_vec3_min(drift_vec3_add(shape->half, drift_vec3_splat(shape->radius)),
                       drift_vec3_splat((float)DRIFT_PHYSICS_MAX_SIZE));
    const bool front = corner < 2;
    drift_wheel_desc wheel = drift_wheel_defaults();
    wheel.position = drift_vec3_make(corner % 2 ? half.x : -half.x, -half.y,
                                     half.z * (front ? -AXLE_PLACE : AXLE_PLACE));
    wheel.radius =
        drift_clamp(LARGEST_WHEEL * half.z, 2 * (float)DRIFT_PHYSICS_MIN_SIZE, wheel.radius);
    wheel.steer = front;
    wheel.handbrake = !front;
    return wheel;
}

// The wheel that is nearest to its mirror image.
static uint32_t find_opposite(const drift_wheel *wheels, uint32_t count, uint32_t own)
{
    const drift_vec3 mirrored =
        drift_vec3_multiply(wheels[own].desc.position, drift_vec3_make(-1, 1, 1));
    uint32_t opposite = own;
    float least = fabsf(mirrored.x);
    for (uint32_t i = 0; i < count; i++) {
        const float gap = drift_vec3_length(drift_vec3_subtract(wheels[i].desc.position, mirrored));
        if (gap < least) {
            least = gap;
            opposite = i;
        }
    }
    return opposite;
}

drift_vehicle drift_vehicle_create(drift_vehicles *vehicles, const drift_vehicle_desc *desc,
                                   drift_error *error)
{
    drift_world *world = vehicles->world;
    if (!check(world, desc, error)) {
        return (drift_vehicle){0};
    }
    const uint32_t count = desc->wheel_count ? desc->wheel_count : CORNERS;
    const uint32_t slot = drift_runs_add(vehicles->runs, count);
    drift_chassis *chassis = drift_state_edit(vehicles->runs.owners, slot);
    drift_wheel *wheels = drift_state_edit_range(vehicles->runs.parts, chassis->entry.first, count);
    chassis->body = desc->body;
    chassis->tuning = desc->tuning;
    chassis->gear = 1;
    const float speed = -drift_velocity_over_ground(world, chassis, wheels).z;
    const float weight = drift_min(drift_body_mass(world, desc->body) *
                                       drift_vec3_length(drift_world_settings(world)->gravity),
                                   (float)DRIFT_MAX_FORCE);
    drift_bounds span = drift_bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        wheels[i].desc = desc->wheel_count
                             ? desc->wheels[i]
                             : corner_wheel(&drift_body_at(world, desc->body.slot)->shape, i);
        wheels[i].speed = speed;
        wheels[i].forces.z = weight / (float)count;
        span = drift_bounds_include(span, wheels[i].desc.position);
    }
    for (uint32_t i = 0; i < count; i++) {
        wheels[i].opposite = find_opposite(wheels, count, i);
    }
    chassis->wheelbase = drift_max(drift_bounds_size(span).z, wheels->desc.radius);
    drift_body_wake(world, desc->body);
    return (drift_vehicle){slot, chassis->entry.generation};
}

void drift_vehicle_destroy(drift_vehicles *vehicles, drift_vehicle vehicle)
{
    const drift_chassis *chassis = find(vehicles, vehicle);
    if (chassis) {
        drift_body_wake(vehicles->world, chassis->body);
        drift_runs_remove(vehicles->runs, vehicle.slot);
    }
}

bool drift_vehicle_alive(const drift_vehicles *vehicles, drift_vehicle vehicle)
{
    return find(vehicles, vehicle);
}

// Wakes it, if that changes anything.
static void write(drift_vehicles *vehicles, drift_vehicle vehicle, size_t offset, const void *value,
                  size_t size)
{
    const drift_chassis *chassis = find(vehicles, vehicle);
    if (chassis && memcmp((const char *)chassis + offset, value, size) != 0) {
        memcpy((char *)drift_state_edit(vehicles->runs.owners, vehicle.slot) + offset, value, size);
        drift_body_wake(vehicles->world, chassis->body);
    }
}

bool drift_vehicle_tune(drift_vehicles *vehicles, drift_vehicle vehicle,
                        const drift_vehicle_tuning *tuning, drift_error *error)
{
    const bool sound = drift_schema_check(&drift_tuning_schema, tuning, error);
    if (sound) {
        write(vehicles, vehicle, offsetof(drift_chassis, tuning), tuning, sizeof(*tuning));
    }
    return sound;
}

static float within(float control, float least)
{
    return isnan(control) ? 0 : drift_clamp(control, least, 1);
}

void drift_vehicle_control(drift_vehicles *vehicles, drift_vehicle vehicle,
                           drift_vehicle_controls controls)
{
    const drift_vehicle_controls kept = {within(controls.throttle, -1), within(controls.steer, -1),
                                         within(controls.brake, 0), within(controls.handbrake, 0)};
    write(vehicles, vehicle, offsetof(drift_chassis, controls), &kept, sizeof(kept));
}

void drift_vehicle_shift(drift_vehicles *vehicles, drift_vehicle vehicle, int32_t gear)
{
    const drift_chassis *chassis = find(vehicles, vehicle);
    if (chassis && chassis->gear != gear) {
        drift_change_gear(drift_state_edit(vehicles->runs.owners, vehicle.slot), gear);
    }
}

drift_vehicle_status drift_vehicle_get_status(const drift_vehicles *vehicles, drift_vehicle vehicle)
{
    const drift_chassis *chassis = find(vehicles, vehicle);
    if (!chassis) {
        return (drift_vehicle_status){0};
    }
    const drift_wheel *wheels = drift_state_read(vehicles->runs.parts, chassis->entry.first);
    drift_vehicle_status status = {
        .speed = 0 - drift_velocity_over_ground(vehicles->world, chassis, wheels).z,
        .rpm = drift_max(chassis->revs * chassis->tuning.max_rpm, chassis->tuning.idle_rpm),
        .gear = chassis->gear,
        .wheels = chassis->entry.count};
    for (uint32_t i = 0; i < status.wheels; i++) {
        status.grounded += drift_wheel_is_grounded(&wheels[i]);
    }
    return status;
}

// Where the hub is to be seen, now that the body has moved on from where it felt the ground.
static float present_rise(const drift_world *world, const drift_chassis *chassis,
                          const drift_wheel *wheel)
{
    const drift_quat rotation = drift_body_rotation(world, chassis->body);
    const float facing =
        drift_vec3_dot(drift_quat_rotate(rotation, drift_vec3_make(0, 1, 0)), wheel->normal);
    if (facing < DRIFT_LEAST_FACING) {
        return wheel->rise;
    }
    const drift_dvec3 hub = drift_dvec3_offset(drift_body_position(world, chassis->body),
                                               drift_quat_rotate(rotation, wheel->desc.position));
    const drift_vec3 to_ground =
        drift_vec3_add_scaled(drift_dvec3_difference(wheel->point, hub),
                              drift_ground_velocity(world, wheel), drift_tick_seconds(world));
    const float travel = chassis->tuning.travel;
    return drift_clamp(wheel->desc.radius + drift_vec3_dot(to_ground, wheel->normal) / facing,
                       (DRIFT_WHEEL_RISE - 1) * travel, DRIFT_WHEEL_RISE * travel);
}

drift_wheel_status drift_vehicle_get_wheel(const drift_vehicles *vehicles, drift_vehicle vehicle,
                                           uint32_t wheel)
{
    const drift_chassis *chassis = find(vehicles, vehicle);
    if (!chassis || wheel >= chassis->entry.count) {
        return (drift_wheel_status){0};
    }
    const drift_wheel *own = drift_state_read(vehicles->runs.parts, chassis->entry.first + wheel);
    const float steer = (float)drift_atan2(own->tangent, 1);
    const float rise = present_rise(vehicles->world, chassis, own);
    return (drift_wheel_status){.position =
                                    drift_vec3_add(own->desc.position, drift_vec3_make(0, rise, 0)),
                                .rotation = drift_quat_yaw_pitch(steer, -own->roll),
                                .radius = own->desc.radius,
                                .steer = steer,
                                .speed = own->speed,
                                .grounded = drift_wheel_is_grounded(own),
                                .ground = own->ground,
                                .point = own->point,
                                .normal = own->normal,
                                .load = own->forces.z,
                                .slip = own->slip,
                                .side_slip = own->side_slip};
}
