// What the wheels stand on: finding it, how it moves, and pushing it back.
#include "sim/physics/body.h"
#include "sim/physics/islands.h"
#include "sim/physics/query.h"
#include "sim/physics/vehicle/chassis.h"

#define USUAL_FRICTION 0.6f
// As a share of a vehicle's mass. A wheel's load would shoot anything lighter out from under it.
#define LIGHTEST_GROUND 0.01f

enum {
    FLOOR_ROUNDS = 2
};

// Meets the plane that touches the floor, and then that which touches it where the last was met.
static bool find_floor(const drift_world *world, drift_dvec3 origin, drift_vec3 reach,
                       drift_hit *hit)
{
    *hit = (drift_hit){.point = origin};
    for (uint32_t round = 0; round < FLOOR_ROUNDS; round++) {
        drift_floor floor;
        if (!drift_world_floor_below(world, (drift_dvec3){hit->point.x, origin.y, hit->point.z},
                                     &floor) ||
            drift_vec3_dot(reach, floor.normal) > -DRIFT_GRAZE) {
            return false;
        }
        const drift_dvec3 on_floor = {hit->point.x, floor.height, hit->point.z};
        hit->fraction = drift_vec3_dot(drift_dvec3_difference(on_floor, origin), floor.normal) /
                        drift_vec3_dot(reach, floor.normal);
        hit->point =
            drift_dvec3_offset(origin, drift_vec3_scale(reach, drift_clamp(hit->fraction, 0, 1)));
        hit->normal = floor.normal;
    }
    return hit->fraction <= 1;
}

// A hit that has no body is on analytic ground.
static bool find_ground(const drift_ride *ride, drift_dvec3 origin, drift_vec3 reach,
                        drift_hit *hit)
{
    drift_filter filter = {.roles = DRIFT_ALL_ROLES & ~(1u << DRIFT_ROLE_CHARACTER),
                           .ignore = {ride->chassis->body},
                           .mover = ride->chassis->body};
    bool found = drift_find_ray(ride->world, &filter, origin, reach, hit);
    if (found &&
        drift_body_at(ride->world, hit->body.slot)->inverse_mass * ride->mass * LIGHTEST_GROUND >
            1) {
        filter.roles &= ~(1u << DRIFT_ROLE_DYNAMIC);
        found = drift_find_ray(ride->world, &filter, origin, reach, hit);
    }
    return found || find_floor(ride->world, origin, reach, hit);
}

// A hash of where its ground is, so that a change can wake it.
static uint64_t footing_of(const drift_world *world, const drift_wheel *wheel)
{
    const drift_body_record *body = drift_body_find(world, wheel->ground);
    drift_floor floor;
    if (body) {
        return drift_hash_bytes(drift_place_of(world, body), offsetof(drift_place, fat), 0);
    }
    return drift_wheel_is_grounded(wheel) && drift_world_nearest_floor(world, wheel->point, &floor)
               ? drift_hash_bytes(&floor.height, sizeof(floor.height), 0)
               : 0;
}

void drift_feel_ground(drift_ride *ride)
{
    const float travel = ride->chassis->tuning.travel;
    const float highest = DRIFT_WHEEL_RISE * travel;
    const drift_vec3 up = ride->axes.y;
    for (uint32_t i = 0; i < ride->count; i++) {
        drift_wheel *wheel = &ride->wheels[i];
        drift_tyre *tyre = &ride->tyres[i];
        drift_vec3 top = drift_vec3_subtract(wheel->desc.position, ride->body->shape.center);
        top.y += highest;
        const float length = travel + wheel->desc.radius;
        drift_hit hit;
        tyre->grounded =
            find_ground(ride, drift_dvec3_offset(ride->center, drift_mat3_apply(ride->axes, top)),
                        drift_vec3_scale(up, -length), &hit) &&
            hit.fraction > 0 && drift_vec3_dot(hit.normal, up) > DRIFT_LEAST_FACING;
        if (!tyre->grounded) {
            hit = (drift_hit){.fraction = 1};
        }
        const bool same = hit.body.slot == wheel->ground.slot;
        const drift_vec3 past = wheel->ground_velocity;
        wheel->rise = highest + wheel->desc.radius - hit.fraction * length;
        wheel->ground = hit.body;
        wheel->point = hit.point;
        wheel->normal = hit.normal;
        wheel->footing = footing_of(ride->world, wheel);
        wheel->ground_velocity = drift_ground_velocity(ride->world, wheel);
        tyre->ground_gain =
            same ? drift_vec3_subtract(wheel->ground_velocity, past) : drift_vec3_splat(0);
    }
}

bool drift_ground_stirs(const drift_world *world, const drift_wheel *wheel)
{
    return drift_body_awake(world, wheel->ground) || footing_of(world, wheel) != wheel->footing;
}

// NULL unless it is awake.
static const drift_motion *motion_of(const drift_world *world, drift_body ground)
{
    const drift_body_record *body = drift_body_find(world, ground);
    return body && body->set == DRIFT_SET_AWAKE ? drift_motion_at(world, body->row) : NULL;
}

static drift_vec3 velocity_at(const drift_motion *motion, drift_dvec3 point)
{
    const drift_vec3 arm = drift_dvec3_difference(point, motion->place.position);
    return drift_vec3_add(motion->velocity, drift_vec3_cross(motion->angular_velocity, arm));
}

drift_vec3 drift_ground_velocity(const drift_world *world, const drift_wheel *wheel)
{
    const drift_motion *motion = motion_of(world, wheel->ground);
    return motion ? velocity_at(motion, wheel->point) : drift_vec3_splat(0);
}

drift_vec3 drift_velocity_over_ground(const drift_world *world, const drift_chassis *chassis,
                                      const drift_wheel *wheels)
{
    drift_vec3 sum = {0};
    uint32_t grounded = 0;
    for (uint32_t i = 0; i < chassis->entry.count; i++) {
        sum = drift_vec3_add(sum, drift_ground_velocity(world, &wheels[i]));
        grounded += drift_wheel_is_grounded(&wheels[i]);
    }
    return drift_quat_rotate(drift_quat_inverse(drift_body_rotation(world, chassis->body)),
                             drift_vec3_add_scaled(drift_body_velocity(world, chassis->body), sum,
                                                   -1 / (float)drift_max_u32(grounded, 1)));
}

// A turntable will have turned its velocity by the end of the step, and a vehicle that did not
// allow for that would wind outward.
static drift_vec3 coming_velocity(const drift_ride *ride, const drift_motion *ground,
                                  drift_dvec3 point)
{
    const drift_vec3 spin = ground->angular_velocity;
    const drift_vec3 arm = drift_dvec3_difference(ride->center, ground->place.position);
    const float lead = 1 - 0.5f / (float)drift_world_settings(ride->world)->substeps;
    return drift_vec3_add_scaled(velocity_at(ground, point),
                                 drift_vec3_cross(spin, drift_vec3_cross(spin, arm)),
                                 lead * ride->seconds);
}

// The speed that the ground loses to an impulse from each wheel that is on it.
static float yield_of(const drift_ride *ride, const drift_wheel *wheel, const drift_motion *ground,
                      drift_dvec3 point, drift_vec3 direction)
{
    const drift_body_record *body = drift_body_at(ride->world, wheel->ground.slot);
    // One that has stayed still against something is held by that.
    if (body->role != DRIFT_ROLE_DYNAMIC || (ground->colors && ground->place.still_time > 0)) {
        return 0;
    }
    uint32_t sharers = 0;
    for (uint32_t i = 0; i < ride->count; i++) {
        sharers += ride->tyres[i].grounded && ride->wheels[i].ground.slot == wheel->ground.slot;
    }
    const drift_vec3 lever =
        drift_vec3_cross(drift_dvec3_difference(point, ground->place.position), direction);
    const drift_vec3 spin = drift_body_spin_from(body, ground->place.rotation, lever);
    return (float)sharers * (body->inverse_mass + drift_vec3_dot(lever, spin));
}

// Whatever else acts on ground that gives cannot be seen from here. So it is taken to gain what it
// gained in the last step, and to feel only the change in this wheel's force.
static drift_tyre_row make_row(const drift_ride *ride, const drift_wheel *wheel,
                               const drift_tyre *tyre, drift_vec3 arm, drift_vec3 direction,
                               float last_force)
{
    drift_tyre_row row = {direction, .lever = drift_vec3_cross(arm, direction),
                          .impulse = last_force * ride->seconds};
    row.spin = drift_mat3_apply(ride->inverse_inertia, row.lever);
    const drift_motion *ground = motion_of(ride->world, wheel->ground);
    if (ground) {
        const drift_dvec3 point = drift_dvec3_offset(ride->center, arm);
        row.yield = yield_of(ride, wheel, ground, point, direction);
        const drift_vec3 coming =
            row.yield > 0 ? drift_vec3_add(velocity_at(ground, point), tyre->ground_gain)
                          : coming_velocity(ride, ground, point);
        row.ground_speed = drift_vec3_dot(coming, direction) + row.yield * row.impulse;
    }
    row.response = ride->body->inverse_mass + drift_vec3_dot(row.lever, row.spin) + row.yield;
    return row;
}

static void aim_tyre(const drift_ride *ride, const drift_wheel *wheel, drift_tyre *tyre)
{
    const drift_vehicle_tuning *tuning = &ride->chassis->tuning;
    const drift_vec3 normal = wheel->normal;
    const drift_vec3 axle = drift_vec3_add_scaled(ride->axes.x, ride->axes.z, wheel->tangent);
    const drift_vec3 along = drift_vec3_normalize(drift_vec3_cross(normal, axle));
    tyre->arm = drift_dvec3_difference(wheel->point, ride->center);
    tyre->push_arm = drift_vec3_add_scaled(tyre->arm, normal,
                                           (tuning->lean - 1) * drift_vec3_dot(tyre->arm, normal));
    tyre->rows[DRIFT_ALONG] = make_row(ride, wheel, tyre, tyre->push_arm, along, wheel->forces.x);
    tyre->rows[DRIFT_ACROSS] = make_row(ride, wheel, tyre, tyre->push_arm,
                                        drift_vec3_cross(along, normal), wheel->forces.y);
    tyre->rows[DRIFT_UPWARD] = make_row(ride, wheel, tyre, tyre->arm, normal, wheel->forces.z);
    const drift_vec3 own =
        drift_vec3_add(ride->velocity, drift_vec3_cross(ride->spin, tyre->push_arm));
    tyre->travel_speed = drift_vec3_dot(drift_vec3_subtract(own, wheel->ground_velocity), along);

    const drift_body_record *ground = drift_body_find(ride->world, wheel->ground);
    const float grip = wheel->desc.grip * (ground ? sqrtf(ground->friction / USUAL_FRICTION) : 1);
    tyre->grips[DRIFT_ALONG] = grip * tuning->grip;
    tyre->grips[DRIFT_ACROSS] =
        grip * tuning->side_grip * (wheel->desc.steer > 0 ? 1 : 1 + tuning->stability / 2);
}

void drift_aim_tyres(drift_ride *ride)
{
    for (uint32_t i = 0; i < ride->count; i++) {
        if (ride->tyres[i].grounded) {
            aim_tyre(ride, &ride->wheels[i], &ride->tyres[i]);
        }
    }
}

void drift_push_ground(const drift_ride *ride, const drift_wheel *wheel, drift_vec3 force,
                       drift_vec3 torque)
{
    drift_world *world = ride->world;
    const drift_body_record *ground = drift_body_find(world, wheel->ground);
    if (!ground || ground->role != DRIFT_ROLE_DYNAMIC) {
        return;
    }
    // Two that are at rest must not keep each other awake.
    const drift_motion *own = drift_motion_at(world, ride->body->row);
    if (ground->set == DRIFT_SET_AWAKE ? drift_vec3_length(own->velocity) > DRIFT_SLEEP_SPEED
                                       : own->place.still_time == 0) {
        drift_wake(world, wheel->ground.slot);
    }
    if (ground->set == DRIFT_SET_AWAKE) {
        drift_motion *motion = drift_motion_edit(world, ground->row);
        const drift_vec3 arm = drift_dvec3_difference(ride->center, motion->place.position);
        motion->force = drift_vec3_subtract(motion->force, force);
        motion->torque = drift_vec3_subtract(motion->torque,
                                             drift_vec3_add(torque, drift_vec3_cross(arm, force)));
    }
}
