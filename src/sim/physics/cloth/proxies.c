// What a sheet does to the bodies that it touches.
#include "sim/physics/body.h"
#include "sim/physics/cloth/work.h"

// A proxy is at least this many times as heavy as the points on it. The body may be resting on
// something, and a light one would let the sheet sink through.
#define LEAST_MASS 2.0f

static drift_proxy *proxy_of(drift_sheet_work *work, uint32_t slot)
{
    for (uint32_t i = work->proxy_count; i-- > 0;) {
        if (work->proxies[i].slot == slot) {
            return &work->proxies[i];
        }
    }
    work->proxies[work->proxy_count] = (drift_proxy){.slot = slot};
    return &work->proxies[work->proxy_count++];
}

void drift_find_proxies(drift_sheet_work *work)
{
    for (drift_touch *touch = work->touches; touch < work->touches + work->touch_count; touch++) {
        if (drift_body_at(work->world, touch->slot)->role == DRIFT_ROLE_DYNAMIC) {
            touch->proxy = proxy_of(work, touch->slot);
            touch->proxy->load += 1 / work->particles[touch->point].weight;
        }
    }
    for (uint32_t i = 0; i < work->proxy_count; i++) {
        drift_proxy *proxy = &work->proxies[i];
        const drift_body_record *body = drift_body_at(work->world, proxy->slot);
        const drift_place *place = drift_place_of(work->world, body);
        const float share =
            work->sheet->fabric.push / drift_max(LEAST_MASS * proxy->load * body->inverse_mass, 1);
        proxy->share = share;
        proxy->center = drift_dvec3_difference(place->position, work->sheet->origin);
        proxy->weight = share * body->inverse_mass;
        proxy->turning = drift_mat3_make(
            drift_body_spin_from(body, place->rotation, drift_vec3_make(share, 0, 0)),
            drift_body_spin_from(body, place->rotation, drift_vec3_make(0, share, 0)),
            drift_body_spin_from(body, place->rotation, drift_vec3_make(0, 0, share)));
    }
}

void drift_advance_proxies(drift_sheet_work *work)
{
    for (uint32_t i = 0; i < work->proxy_count; i++) {
        drift_proxy *proxy = &work->proxies[i];
        proxy->shifts[0] = proxy->shifts[1];
        proxy->turns[0] = proxy->turns[1];
        proxy->shifts[1] = drift_vec3_add_scaled(proxy->shifts[1], proxy->impulse, proxy->weight);
        proxy->turns[1] =
            drift_vec3_add(proxy->turns[1], drift_mat3_apply(proxy->turning, proxy->twist));
    }
}

void drift_proxy_follow(const drift_proxy *proxy, drift_vec3 *was, drift_vec3 *now)
{
    const drift_vec3 arm = drift_vec3_subtract(*now, proxy->center);
    drift_vec3 *const ends[] = {was, now};
    for (uint32_t i = 0; i < DRIFT_COUNT(ends); i++) {
        *ends[i] = drift_vec3_subtract(
            *ends[i], drift_vec3_add(proxy->shifts[i], drift_vec3_cross(proxy->turns[i], arm)));
    }
}

float drift_proxy_yield(drift_proxy *proxy, drift_vec3 position, drift_vec3 shift, float weight)
{
    const drift_vec3 lever = drift_vec3_cross(drift_vec3_subtract(position, proxy->center), shift);
    const drift_vec3 turn = drift_mat3_apply(proxy->turning, lever);
    const float mass = 1 / (weight + proxy->weight +
                            drift_vec3_dot(lever, turn) / (drift_vec3_dot(shift, shift) + FLT_MIN));
    proxy->impulse = drift_vec3_add_scaled(proxy->impulse, shift, -mass);
    proxy->twist = drift_vec3_add_scaled(proxy->twist, lever, -mass);
    proxy->shifts[1] = drift_vec3_add_scaled(proxy->shifts[1], shift, -mass * proxy->weight);
    proxy->turns[1] = drift_vec3_add_scaled(proxy->turns[1], turn, -mass);
    return mass * weight;
}

void drift_push_bodies(drift_world *world, const drift_sheet_work *work)
{
    for (uint32_t i = 0; i < work->proxy_count; i++) {
        const drift_proxy *proxy = &work->proxies[i];
        const drift_body body = drift_body_handle(world, proxy->slot);
        const float scale = proxy->share / work->step;
        if (drift_vec3_dot(proxy->impulse, proxy->impulse) > 0) {
            drift_body_apply_impulse(world, body, drift_vec3_scale(proxy->impulse, scale));
            drift_body_apply_angular_impulse(world, body, drift_vec3_scale(proxy->twist, scale));
        }
    }
}
