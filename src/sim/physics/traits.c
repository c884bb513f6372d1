#include "sim/physics/traits.h"

#include "sim/physics/broadphase.h"
#include "sim/physics/contacts.h"
#include "sim/physics/fields.h"
#include "sim/physics/islands.h"

const char *const drift_axes_names[] = {"none", "x", "y", "xy", "z", "xz", "yz", "xyz", NULL};

void drift_set_traits(drift_world *world, uint32_t slot, const drift_body_desc *desc)
{
    drift_body_record *body = drift_body_edit(world, slot);
    body->layers = desc->layers;
    body->mask = desc->mask;
    body->rolling_resistance = desc->rolling_resistance;
    if (desc->report_contacts) {
        *(drift_body *)drift_state_push(world->arrays.reporters) = drift_body_handle(world, slot);
    }
    if (body->role != DRIFT_ROLE_DYNAMIC) {
        return;
    }
    body->gravity_scale = desc->gravity_scale;
    body->force = desc->force;
    body->torque = desc->torque;
    body->lock_position = (uint16_t)desc->lock_position;
    body->lock_rotation = (uint16_t)desc->lock_rotation;
    body->gyroscopic = desc->gyroscopic && !desc->lock_rotation;
    body->bullet = desc->bullet;
    drift_obey_locks(body, drift_motion_edit(world, body->row));
}

void drift_body_set_layers(drift_world *world, drift_body body, uint32_t layers, uint32_t mask)
{
    const drift_body_record *record = drift_body_find(world, body);
    if (!record || (record->layers == layers && record->mask == mask)) {
        return;
    }
    drift_wake_neighbours(world, body.slot);
    drift_wake(world, body.slot);
    drift_remove_pairs_of(world, body.slot);
    drift_body_edit(world, body.slot)->layers = layers;
    drift_body_edit(world, body.slot)->mask = mask;
    drift_cover_afresh(world, body.slot);
}

// Takes from a response the part that a torque about `axis` must cancel, for it not to turn that
// way.
static drift_mat3 hold_axis(drift_mat3 response, drift_vec3 axis)
{
    const drift_vec3 column = drift_mat3_apply(response, axis);
    const float own = drift_vec3_dot(column, axis);
    const drift_vec3 share = drift_vec3_scale(column, own > FLT_MIN ? -1 / own : 0);
    return drift_mat3_make(drift_vec3_add_scaled(response.x, share, column.x),
                           drift_vec3_add_scaled(response.y, share, column.y),
                           drift_vec3_add_scaled(response.z, share, column.z));
}

static drift_mat3 hold_axes(drift_mat3 response, drift_axes locks)
{
    const drift_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (uint32_t axis = 0; axis < 3; axis++) {
        response = locks >> axis & 1 ? hold_axis(response, axes[axis]) : response;
    }
    // Rounding must leave nothing about a locked axis.
    return drift_mat3_make(
        drift_without_axes(response.x, locks & DRIFT_AXES_X ? DRIFT_AXES_XYZ : locks),
        drift_without_axes(response.y, locks & DRIFT_AXES_Y ? DRIFT_AXES_XYZ : locks),
        drift_without_axes(response.z, locks & DRIFT_AXES_Z ? DRIFT_AXES_XYZ : locks));
}

drift_mat3 drift_inverse_inertia(const drift_body_record *body, drift_quat rotation)
{
    const drift_mat3 rows =
        drift_mat3_transpose(drift_mat3_from_quat(drift_inertia_axes(body, rotation)));
    const drift_vec3 x = drift_vec3_multiply(rows.x, body->inverse_inertia);
    const drift_vec3 y = drift_vec3_multiply(rows.y, body->inverse_inertia);
    const drift_vec3 z = drift_vec3_multiply(rows.z, body->inverse_inertia);
    const float xy = drift_vec3_dot(x, rows.y);
    const float xz = drift_vec3_dot(x, rows.z);
    const float yz = drift_vec3_dot(y, rows.z);
    const drift_mat3 response = {{drift_vec3_dot(x, rows.x), xy, xz},
                                 {xy, drift_vec3_dot(y, rows.y), yz},
                                 {xz, yz, drift_vec3_dot(z, rows.z)}};
    return body->lock_rotation ? hold_axes(response, body->lock_rotation) : response;
}

// Turns two parts of a vector by nearly `angle`, and keeps their length whatever it is.
static void turn_parts(double *first, double *second, double angle)
{
    const double half = angle / 2;
    const double cosine = (1 - half * half) / (1 + half * half);
    const double sine = angle / (1 + half * half);
    const double turned = cosine * *first - sine * *second;
    *second = sine * *first + cosine * *second;
    *first = turned;
}

// Euler's equations, as turns of the angular momentum about two principal axes, so that it keeps
// its size. A spin too fast for the tick could still gain energy, which is taken back.
drift_vec3 drift_precess(const drift_body_record *body, drift_quat rotation, drift_vec3 spin,
                         float seconds)
{
    const drift_quat axes = drift_inertia_axes(body, rotation);
    const drift_vec3 before = drift_quat_rotate(drift_quat_inverse(axes), spin);
    const drift_dvec3 inverse = drift_dvec3_from(body->inverse_inertia);
    drift_dvec3 momentum = {before.x / inverse.x, before.y / inverse.y, before.z / inverse.z};
    const double energy = momentum.x * before.x + momentum.y * before.y + momentum.z * before.z;
    const double x_rate = seconds * (inverse.y - inverse.x) / 2;
    turn_parts(&momentum.y, &momentum.z, x_rate * momentum.x);
    turn_parts(&momentum.x, &momentum.y, seconds * (inverse.y - inverse.z) * momentum.z);
    turn_parts(&momentum.y, &momentum.z, x_rate * momentum.x);
    const drift_dvec3 after = {momentum.x * inverse.x, momentum.y * inverse.y,
                               momentum.z * inverse.z};
    const double gained = momentum.x * after.x + momentum.y * after.y + momentum.z * after.z;
    const double share = gained > energy ? sqrt(energy / gained) : 1;
    return drift_quat_rotate(
        axes, drift_vec3_from(drift_dvec3_make(share * after.x, share * after.y, share * after.z)));
}

static float rolling_radius(const drift_body_record *body)
{
    if (body->role != DRIFT_ROLE_DYNAMIC) {
        return 0;
    }
    return body->shape.kind == DRIFT_SHAPE_CYLINDER ? body->shape.half.x : body->shape.radius;
}

float drift_rolling_lever(const drift_body_record *a, const drift_body_record *b)
{
    return drift_max(a->rolling_resistance, b->rolling_resistance) *
           drift_max(rolling_radius(a), rolling_radius(b));
}
