// Bodies' lives: creating them, moving them between sets, and destroying them.
#include "sim/physics/body.h"

#include "sim/physics/broadphase.h"
#include "sim/physics/contacts.h"
#include "sim/physics/fields.h"
#include "sim/physics/islands.h"
#include "sim/physics/joints/graph.h"
#include "sim/physics/shape.h"
#include "sim/physics/traits.h"

static const char *const type_names[] = {"dynamic", "kinematic", "static", NULL};
static const drift_field body_fields[] = {
    {DRIFT_FIELD(drift_body_desc, type, ENUM), .choices = type_names, .help = "What moves it"},
    {DRIFT_FIELD(drift_body_desc, position, DVEC3), DRIFT_POSITION_RANGE, .unit = "m",
     .help = "Of its shape's origin"},
    {DRIFT_FIELD(drift_body_desc, rotation, QUAT), .initial = {0, 0, 0, 1},
     .help = "From its own axes to the world's"},
    DRIFT_COLLIDER_FIELDS(drift_body_desc),
    DRIFT_BODY_FIELDS(drift_body_desc),
};
static const drift_schema body_schema =
    DRIFT_SCHEMA("body", drift_body_desc, body_fields, "A rigid body");

drift_body_desc drift_body_defaults(void)
{
    drift_body_desc desc;
    drift_schema_defaults(&body_schema, &desc);
    desc.shape = drift_shape_sphere(0.5f);
    return desc;
}

bool drift_body_check(const drift_body_desc *desc, drift_error *error)
{
    if (!drift_schema_check(&body_schema, desc, error) ||
        !drift_shape_check(&desc->shape, "body.shape", error)) {
        return false;
    }
    if (desc->shape.kind == DRIFT_SHAPE_MESH && desc->type != DRIFT_BODY_STATIC) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "body.type is %s, but a mesh must be static; give a moving body a hull "
                          "or a compound",
                          type_names[desc->type]);
    }
    if (desc->shape.kind == DRIFT_SHAPE_MESH && desc->sensor) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "body.sensor is set, but a mesh has no inside; give a sensor a hull or "
                          "a compound");
    }
    return true;
}

static uint32_t take_slot(drift_world *world)
{
    const uint32_t slot = drift_world_settings(world)->first_free_body;
    if (slot == DRIFT_NO_INDEX) {
        drift_state_push(world->arrays.bodies);
        return world->arrays.bodies->count - 1;
    }
    drift_world_record *record = drift_state_edit(world->arrays.world, 0);
    record->first_free_body = drift_body_at(world, slot)->row;
    return slot;
}

static void join_set(drift_world *world, const drift_place *place, drift_set set)
{
    drift_body_record *body = drift_body_edit(world, place->slot);
    body->set = set;
    body->row = world->arrays.places[set]->count;
    *(drift_place *)drift_state_push(world->arrays.places[set]) = *place;
}

static void leave_set(drift_world *world, const drift_body_record *body)
{
    drift_state_array *places = world->arrays.places[body->set];
    const drift_place *last = drift_state_read(places, places->count - 1);
    drift_body_edit(world, last->slot)->row = body->row;
    drift_state_swap_remove(places, body->row);
}

void drift_body_change_set(drift_world *world, uint32_t slot, drift_set set)
{
    const drift_body_record *body = drift_body_at(world, slot);
    const drift_place place = *drift_place_of(world, body);
    leave_set(world, body);
    join_set(world, &place, set);
}

// So that neither falling asleep nor waking ever allocates room for a body.
static void reserve_for_movers(drift_world *world)
{
    drift_state_array *const *places = world->arrays.places;
    const uint32_t movers = places[DRIFT_SET_AWAKE]->count + places[DRIFT_SET_SLEEPING]->count;
    drift_state_reserve(places[DRIFT_SET_AWAKE], movers);
    drift_state_reserve(places[DRIFT_SET_SLEEPING], movers);
    DRIFT_ARRAY_RESERVE(world->allocator, &world->waking, movers);
}

drift_body drift_body_add(drift_world *world, const drift_body_desc *desc, drift_role role,
                          drift_shape_record shape)
{
    const uint32_t slot = take_slot(world);
    drift_body_record *body = drift_body_edit(world, slot);
    *body = (drift_body_record){.user = desc->user,
                                .shape = shape,
                                .generation = body->generation + 1,
                                .role = role,
                                .sensor = DRIFT_NO_INDEX,
                                .walker = DRIFT_NO_INDEX,
                                .first_end = DRIFT_NO_INDEX,
                                .first_joint = DRIFT_NO_INDEX,
                                .friction = desc->friction,
                                .restitution = desc->restitution,
                                .principal_axes = drift_quat_identity()};
    if (role == DRIFT_ROLE_DYNAMIC) {
        body->linear_damping = desc->linear_damping;
        body->angular_damping = desc->angular_damping;
        drift_shape_weigh(world, body, desc->density);
    }
    if (desc->sensor) {
        body->sensor = world->arrays.sensors->count;
        *(uint32_t *)drift_state_push(world->arrays.sensors) = slot;
    }
    drift_place place = {.rotation = drift_quat_normalize(desc->rotation), .slot = slot};
    drift_set_origin(body, &place, desc->position);
    join_set(world, &place, role == DRIFT_ROLE_STATIC ? DRIFT_SET_STATIC : DRIFT_SET_AWAKE);
    if (role != DRIFT_ROLE_STATIC) {
        drift_motion *motion = drift_motion_edit(world, body->row);
        motion->velocity = desc->velocity;
        motion->angular_velocity = desc->angular_velocity;
        reserve_for_movers(world);
    }
    drift_set_traits(world, slot, desc);
    drift_cover_afresh(world, slot);
    return drift_body_handle(world, slot);
}

drift_body drift_body_create(drift_world *world, const drift_body_desc *desc, drift_error *error)
{
    if (!drift_body_check(desc, error)) {
        return (drift_body){0};
    }
    drift_world_add_shape(world, &desc->shape);
    return drift_body_add(world, desc, (drift_role)desc->type,
                          drift_shape_record_make(&desc->shape));
}

static void leave_lists(drift_world *world, const drift_body_record *body)
{
    if (body->sensor != DRIFT_NO_INDEX) {
        drift_state_array *sensors = world->arrays.sensors;
        const uint32_t *last = drift_state_read(sensors, sensors->count - 1);
        drift_body_edit(world, *last)->sensor = body->sensor;
        drift_state_swap_remove(sensors, body->sensor);
    }
    if (body->walker != DRIFT_NO_INDEX) {
        drift_state_array *walkers = world->arrays.walkers;
        const drift_walker *last = drift_walker_at(world, walkers->count - 1);
        drift_body_edit(world, last->slot)->walker = body->walker;
        drift_state_swap_remove(walkers, body->walker);
    }
}

void drift_body_destroy(drift_world *world, drift_body body)
{
    const drift_body_record *record = drift_body_find(world, body);
    if (!record) {
        return;
    }
    drift_wake_neighbours(world, body.slot);
    drift_remove_joints_of(world, body.slot);
    drift_remove_pairs_of(world, body.slot);
    drift_uncover(world, body.slot);
    leave_lists(world, record);
    leave_set(world, record);
    drift_world_record *settings = drift_state_edit(world->arrays.world, 0);
    *drift_body_edit(world, body.slot) =
        (drift_body_record){.generation = body.generation + 1, .row = settings->first_free_body};
    settings->first_free_body = body.slot;
}

bool drift_body_alive(const drift_world *world, drift_body body)
{
    return drift_body_find(world, body) != NULL;
}
