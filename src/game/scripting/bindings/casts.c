// Rays, sweeps and overlaps.
#include "drift/flow.h"
#include "game/scripting/bindings/physics.h"
#include "sim/script/runtime/runtime.h"

enum {
    HIT_FIELDS = 4
};

// False for a direction of no length, or numbers that are no use.
static bool aim(drift_cast *cast, drift_dvec3 origin, drift_dvec3 way, double distance)
{
    const double length = sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
    const double scale = distance / length;
    cast->origin = origin;
    cast->translation =
        drift_narrow_point((drift_dvec3){way.x * scale, way.y * scale, way.z * scale});
    return length > 0 && distance > 0;
}

// From the first three arguments. A radius of 0 is a ray, and layers of 0 are all.
static bool cast_for_hit(drift_script_call *call, drift_entity ignored, float radius,
                         uint32_t layers)
{
    const drift_script_value *a = call->arguments;
    const drift_world *world = drift_script_world(call);
    drift_cast cast = {.ignore = drift_game_body(call->host, ignored), .only_layers = layers};
    drift_hit hit;
    if (world && aim(&cast, drift_point_of(a[0]), drift_point_of(a[1]), a[2].number) &&
        (radius > 0 ? drift_world_cast_capsule(world, &cast, radius, 2 * radius,
                                               drift_quat_identity(), &hit)
                    : drift_world_cast_ray(world, &cast, &hit))) {
        drift_script_value *fields = drift_script_give_items(call, HIT_FIELDS);
        fields[0] = drift_script_entity(drift_entity_from_number(hit.user));
        fields[1] = drift_point_value(hit.point);
        fields[2] = drift_point_value(drift_dvec3_from(hit.normal));
        fields[3] = drift_script_number((float)(hit.fraction * a[2].number));
    }
    return world && drs_spend(call->scripts, DRS_DEAR);
}

bool drift_call_ray(drift_script_call *call)
{
    return cast_for_hit(call, (drift_entity){0}, 0, 0);
}

bool drift_call_ray_past(drift_script_call *call)
{
    return cast_for_hit(call, call->arguments[3].entity, 0, 0);
}

bool drift_call_ray_among(drift_script_call *call)
{
    const uint32_t layers = (uint32_t)call->arguments[3].number;
    return layers == 0 || cast_for_hit(call, (drift_entity){0}, 0, layers);
}

bool drift_call_layer(drift_script_call *call)
{
    call->result.number = drift_game_layer(call->host, call->arguments[0].text, call->error);
    return call->result.number != 0;
}

bool drift_call_sweep(drift_script_call *call)
{
    return cast_for_hit(call, call->arguments[4].entity, drift_narrow(call->arguments[3].number),
                        0);
}

bool drift_call_overlap(drift_script_call *call)
{
    const drift_game *game = call->host;
    drift_game_scripting *self = drift_scripting_of(game);
    const drift_world *world = drift_script_world(call);
    const drift_search search = {.position = drift_point_of(call->arguments[0])};
    const drift_shape ball = drift_shape_sphere(drift_narrow(call->arguments[1].number));
    const uint32_t count =
        world ? drift_world_overlap(world, &search, &ball, drift_quat_identity(), NULL, 0) : 0;
    DRIFT_ARRAY_RESIZE(game->desc.allocator, &self->bodies, count);
    if (count > 0) {
        drift_world_overlap(world, &search, &ball, drift_quat_identity(), self->bodies.items,
                            count);
    }
    drift_script_value *items = drift_script_give_items(call, count);
    for (uint32_t i = 0; i < count; ++i) {
        items[i] = drift_script_entity(
            drift_entity_from_number(drift_body_user(world, self->bodies.items[i])));
    }
    return world && drs_spend(call->scripts, (uint64_t)DRS_DEAR * (1 + count));
}

bool drift_call_raycast(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    const drift_world *world = drift_script_world(call);
    const uint32_t mask = (uint32_t)(int32_t)a[8].number;
    drift_cast cast = {.only_layers = mask};
    drift_hit hit = {0};
    call->result.truth = world && mask &&
                         aim(&cast, drift_point_at(a + 1), drift_point_at(a + 4), a[7].number) &&
                         drift_world_cast_ray(world, &cast, &hit);
    hit = call->result.truth ? hit : (drift_hit){0};
    drift_physics_notes *notes = drift_notes_edit(call);
    notes->hit = hit.user;
    notes->hit_point = hit.point;
    notes->hit_normal = hit.normal;
    notes->hit_fraction = hit.fraction;
    return world && drs_spend(call->scripts, DRS_DEAR);
}
