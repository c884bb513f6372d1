// Rays, sweeps, overlaps and closest points.
#include "drift/flow.h"
#include "game/scripting/bindings/physics.h"
#include "sim/physics/fields.h"
#include "sim/script/runtime/runtime.h"

#define LONGEST_CAST (DRIFT_PHYSICS_MAX_SIZE - 1) // metres, with room for rounding

enum {
    HIT_FIELDS = 4
};

// A script gives a huge distance to mean any, and physics finds nothing past its limit.
static double reach_of(double distance)
{
    return distance > LONGEST_CAST ? LONGEST_CAST : distance;
}

// False for a direction of no length, or numbers that are no use.
static bool aim(drift_cast *cast, drift_dvec3 origin, drift_dvec3 way, double distance)
{
    const double length = sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
    const double scale = reach_of(distance) / length;
    cast->origin = origin;
    cast->translation =
        drift_narrow_point((drift_dvec3){way.x * scale, way.y * scale, way.z * scale});
    return length > 0 && distance > 0;
}

static void give_hit(drift_script_call *call, uint64_t user, drift_dvec3 point, drift_vec3 normal,
                     float distance)
{
    drift_script_value *fields = drift_script_give_items(call, HIT_FIELDS);
    fields[0] = drift_script_entity(drift_entity_from_number(user));
    fields[1] = drift_point_value(point);
    fields[2] = drift_vector_value(normal);
    fields[3] = drift_script_number(distance);
}

// What is cast. With no shape it is a ray, and layers of 0 are all.
typedef struct probe {
    const drift_shape *shape;
    drift_quat rotation;
    drift_entity ignored;
    uint32_t layers;
} probe;

// From the first three arguments.
static bool cast_for_hit(drift_script_call *call, probe p)
{
    const drift_script_value *a = call->arguments;
    const drift_world *world = drift_script_world(call);
    drift_cast cast = {.ignore = drift_game_body(call->host, p.ignored), .only_layers = p.layers};
    drift_hit hit;
    if (world && aim(&cast, drift_point_of(a[0]), drift_point_of(a[1]), a[2].number) &&
        (!p.shape ? drift_world_cast_ray(world, &cast, &hit)
         : p.shape->kind == DRIFT_SHAPE_CAPSULE
             ? drift_world_cast_capsule(world, &cast, p.shape->radius, p.shape->height, p.rotation,
                                        &hit)
             : drift_world_cast_shape(world, &cast, p.shape, p.rotation, &hit))) {
        give_hit(call, hit.user, hit.point, hit.normal,
                 (float)(hit.fraction * reach_of(a[2].number)));
    }
    return world && drs_spend(call->scripts, DRS_DEAR);
}

bool drift_call_ray(drift_script_call *call)
{
    return cast_for_hit(call, (probe){0});
}

bool drift_call_ray_past(drift_script_call *call)
{
    return cast_for_hit(call, (probe){.ignored = call->arguments[3].entity});
}

bool drift_call_ray_among(drift_script_call *call)
{
    const uint32_t layers = (uint32_t)call->arguments[3].number;
    return layers == 0 || cast_for_hit(call, (probe){.layers = layers});
}

bool drift_call_layer(drift_script_call *call)
{
    call->result.number = drift_game_layer(call->host, call->arguments[0].text, call->error);
    return call->result.number != 0;
}

bool drift_call_sweep(drift_script_call *call)
{
    const float radius = drift_narrow(call->arguments[3].number);
    const drift_shape ball = drift_shape_capsule(radius, 2 * radius);
    return cast_for_hit(call, (probe){radius > 0 ? &ball : NULL, drift_quat_identity(),
                                      .ignored = call->arguments[4].entity});
}

bool drift_call_sweep_capsule(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    const drift_shape capsule =
        drift_shape_capsule(drift_narrow(a[3].number), drift_narrow(a[4].number));
    return drift_shape_check(&capsule, "capsule", call->error) &&
           cast_for_hit(call, (probe){&capsule, drift_quat_identity(), .ignored = a[5].entity});
}

bool drift_call_sweep_box(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    const drift_shape box = drift_shape_box(drift_narrow_point(drift_point_of(a[4])));
    return drift_shape_check(&box, "box", call->error) &&
           cast_for_hit(call, (probe){&box, drift_rotation_of(a[3]), .ignored = a[5].entity});
}

static bool find_closest(drift_script_call *call, drift_entity ignored)
{
    const drift_world *world = drift_script_world(call);
    const drift_search search = {drift_point_of(call->arguments[0]),
                                 .ignore = drift_game_body(call->host, ignored)};
    const double within = drift_within(call->arguments[1].number, 0, DRIFT_PHYSICS_MAX_SIZE);
    drift_closest found;
    if (world && drift_world_closest_point(world, &search, (float)within, &found)) {
        give_hit(call, found.user, found.point, found.normal, found.distance);
    }
    return world && drs_spend(call->scripts, DRS_DEAR);
}

bool drift_call_closest(drift_script_call *call)
{
    return find_closest(call, (drift_entity){0});
}

bool drift_call_closest_past(drift_script_call *call)
{
    return find_closest(call, call->arguments[2].entity);
}

// At the first argument.
static bool list_overlaps(drift_script_call *call, const drift_shape *shape, drift_quat rotation)
{
    const drift_game *game = call->host;
    drift_game_scripting *self = drift_scripting_of(game);
    const drift_world *world = drift_script_world(call);
    const drift_search search = {.position = drift_point_of(call->arguments[0])};
    const uint32_t count =
        world ? drift_world_overlap(world, &search, shape, rotation, NULL, 0) : 0;
    DRIFT_ARRAY_RESIZE(game->desc.allocator, &self->bodies, count);
    if (count > 0) {
        drift_world_overlap(world, &search, shape, rotation, self->bodies.items, count);
    }
    drift_script_value *items = drift_script_give_items(call, count);
    for (uint32_t i = 0; i < count; ++i) {
        items[i] = drift_script_entity(
            drift_entity_from_number(drift_body_user(world, self->bodies.items[i])));
    }
    return world && drs_spend(call->scripts, (uint64_t)DRS_DEAR * (1 + count));
}

bool drift_call_overlap(drift_script_call *call)
{
    const double radius = reach_of(call->arguments[1].number);
    const drift_shape ball = drift_shape_sphere(drift_narrow(
        radius >= 0 && radius < DRIFT_PHYSICS_MIN_SIZE ? DRIFT_PHYSICS_MIN_SIZE : radius));
    return drift_shape_check(&ball, "ball", call->error) &&
           list_overlaps(call, &ball, drift_quat_identity());
}

bool drift_call_overlap_box(drift_script_call *call)
{
    const drift_shape box = drift_shape_box(drift_narrow_point(drift_point_of(call->arguments[2])));
    return drift_shape_check(&box, "box", call->error) &&
           list_overlaps(call, &box, drift_rotation_of(call->arguments[1]));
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
    notes->hit_fraction =
        call->result.truth ? (float)(hit.fraction * (reach_of(a[7].number) / a[7].number)) : 0;
    return world && drs_spend(call->scripts, DRS_DEAR);
}
