// Moving ground: it carries a character along, and a platform looks ahead for its riders.
#include "drift/character.h"

#include "sim/physics/body.h"
#include "sim/physics/broadphase.h"
#include "sim/physics/character/walker.h"

#define MAX_SAG 0.0005f // of a chord from its arc
// The Y part of a normal. What faces up more than this is a floor, which a rider is only left on.
#define WALL_Y 0.05f
#define RIDER_REACH 0.05f

enum {
    MAX_CHORDS = 128
};

// The way that a point of something goes in a tick.
typedef struct carry {
    drift_vec3 arm, shift, turn; // in world axes
    uint32_t chords;             // one more than the most, if that is too few
    float sag;
} carry;

static carry carry_of(const drift_travel *travel, drift_dvec3 point)
{
    carry way = {drift_dvec3_difference(point, travel->position), travel->shift, travel->turn, 1,
                 0};
    const float angle = drift_vec3_length(way.turn);
    const float sag = drift_vec3_length(drift_vec3_cross(way.turn, way.arm)) * angle / 8;
    way.chords += (uint32_t)drift_min(sqrtf(sag / MAX_SAG), MAX_CHORDS);
    way.sag = sag / (float)(way.chords * way.chords);
    return way;
}

static drift_vec3 carried_by(const carry *way, float share)
{
    const drift_quat turn =
        drift_turn_by(drift_quat_identity(), drift_vec3_scale(way->turn, share));
    const drift_vec3 swung = drift_vec3_subtract(drift_quat_rotate(turn, way->arm), way->arm);
    return drift_vec3_add_scaled(swung, way->shift, share);
}

static drift_vec3 chord_of(const carry *way, const drift_stride *stride, uint32_t chord)
{
    const drift_vec3 from = carried_by(way, (float)chord / (float)way->chords);
    const drift_vec3 to = carried_by(way, (float)(chord + 1) / (float)way->chords);
    return drift_from_world(stride->around, drift_vec3_subtract(to, from));
}

// NULL unless it moved in this step. A character is no one's carrier, having no travel of its own.
static const drift_travel *travel_of(const drift_world *world, drift_body ground)
{
    const drift_body_record *body = drift_body_find(world, ground);
    if (!body || body->set != DRIFT_SET_AWAKE || body->row >= world->travel_count ||
        body->role == DRIFT_ROLE_CHARACTER) {
        return NULL;
    }
    const drift_travel *travel = &world->travels[body->row];
    return drift_vec3_length(travel->shift) + drift_vec3_length(travel->turn) > 0 ? travel : NULL;
}

void drift_walker_ride(drift_world *world, drift_walker *walker)
{
    const drift_travel *travel = travel_of(world, walker->ground);
    walker->turned = 0;
    if (!travel) {
        return;
    }
    drift_surroundings around = drift_surroundings_of(world, walker->slot);
    drift_stride stride = drift_stride_start(&around, walker);
    stride.sieve = (drift_sieve){DRIFT_SCENERY, &walker->ground, 1};
    const carry way = carry_of(travel, around.origin);
    for (uint32_t chord = 0; chord < way.chords; chord++) {
        drift_stride_slide(&stride, chord_of(&way, &stride, chord));
    }
    drift_place_edit(world, drift_body_at(world, walker->slot))->position =
        drift_limit_position(drift_stride_position(&stride));
    drift_cover(world, walker->slot);
    walker->turned = drift_from_world(&around, travel->turn).y;
}

drift_vec3 drift_stride_ground_velocity(const drift_stride *stride)
{
    const drift_world *world = stride->around->world;
    const drift_travel *travel = travel_of(world, stride->footing.body);
    if (!travel) {
        return drift_vec3_splat(0);
    }
    const drift_dvec3 axle = drift_dvec3_offset(travel->position, travel->shift);
    const drift_vec3 arm = drift_dvec3_difference(drift_stride_position(stride), axle);
    const drift_vec3 shift = drift_vec3_add(travel->shift, drift_vec3_cross(travel->turn, arm));
    return drift_from_world(stride->around, drift_vec3_scale(shift, 1 / drift_tick_seconds(world)));
}

typedef struct lookout {
    drift_world *world;
    const drift_platform_step *step;
    drift_travel travel;
    bool blocked;
} lookout;

static bool is_blocked(const lookout *look, const drift_walker *walker)
{
    drift_surroundings around = drift_surroundings_of(look->world, walker->slot);
    drift_stride stride = drift_stride_start(&around, walker);
    const carry way = carry_of(&look->travel, around.origin);
    stride.sieve = (drift_sieve){DRIFT_SCENERY, look->step->bodies, look->step->body_count};
    stride.radius += way.sag;
    stride.height += way.sag;
    for (uint32_t chord = 0; chord < way.chords && way.chords <= MAX_CHORDS; chord++) {
        if (drift_stride_slide(&stride, chord_of(&way, &stride, chord)) < WALL_Y) {
            return true;
        }
    }
    return way.chords > MAX_CHORDS;
}

// They come in no fixed order, and so nothing of theirs is changed.
static void look_out_for(void *user, uint32_t slot)
{
    lookout *look = user;
    const drift_body_record *body = drift_body_at(look->world, slot);
    if (look->blocked || body->role != DRIFT_ROLE_CHARACTER) {
        return;
    }
    drift_walker walker = *drift_walker_at(look->world, body->walker);
    drift_walker_alight(look->world, &walker);
    for (uint32_t index = 0; index < look->step->body_count; index++) {
        const drift_body deck = look->step->bodies[index];
        if (walker.ground.slot == deck.slot && walker.ground.generation == deck.generation) {
            look->blocked = is_blocked(look, &walker);
        }
    }
}

static drift_vec3 turn_between(drift_quat from, drift_quat to)
{
    const drift_quat turn = drift_quat_multiply(to, drift_quat_inverse(from));
    const drift_vec3 axis =
        drift_vec3_scale(drift_vec3_make(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    const float sine = drift_vec3_length(axis);
    const bool same = from.x == to.x && from.y == to.y && from.z == to.z && from.w == to.w;
    return same || sine == 0
               ? drift_vec3_splat(0)
               : drift_vec3_scale(axis, 2 * (float)drift_atan2(sine, fabsf(turn.w)) / sine);
}

static bool is_kinematic(const drift_body_record *body)
{
    return body && body->role == DRIFT_ROLE_KINEMATIC;
}

// One that is at rest and is to stay so is left to sleep.
static void drive(drift_world *world, drift_body body, const drift_travel *travel)
{
    const float rate = 1 / drift_tick_seconds(world);
    const carry way = carry_of(travel, drift_body_position(world, body));
    const drift_vec3 velocity = drift_vec3_scale(carried_by(&way, 1), rate);
    const float stir = drift_vec3_length(velocity) + drift_vec3_length(travel->turn) +
                       drift_vec3_length(drift_body_velocity(world, body)) +
                       drift_vec3_length(drift_body_angular_velocity(world, body));
    if (stir != 0) {
        drift_body_set_velocity(world, body, velocity);
        drift_body_set_angular_velocity(world, body, drift_vec3_scale(travel->turn, rate));
    }
}

static bool any_rider_is_blocked(lookout *look)
{
    const drift_vec3 reach = drift_vec3_splat(RIDER_REACH);
    for (uint32_t index = 0; index < look->step->body_count; index++) {
        const drift_body_record *body = drift_body_find(look->world, look->step->bodies[index]);
        if (is_kinematic(body) && body->sensor == DRIFT_NO_INDEX) {
            const drift_bounds fat = drift_place_of(look->world, body)->fat;
            const drift_bounds near = {drift_vec3_subtract(fat.min, reach),
                                       drift_vec3_add(fat.max, reach)};
            drift_tree_overlap(&look->world->mover_tree, &near, look_out_for, look);
        }
    }
    return look->blocked;
}

bool drift_platform_advance(drift_world *world, const drift_platform_step *step)
{
    const drift_body_record *deck =
        step->body_count > 0 ? drift_body_find(world, step->bodies[0]) : NULL;
    if (!is_kinematic(deck)) {
        return false;
    }
    const drift_place *place = drift_place_of(world, deck);
    const double farthest = DRIFT_PHYSICS_MAX_SPEED * drift_tick_seconds(world);
    const drift_travel still = {.position = place->position, .rotation = place->rotation};
    lookout look = {world, step, still, false};
    look.travel.shift = drift_dvec3_difference(step->position, place->position);
    const bool sound =
        drift_accept_vector(world, look.travel.shift, farthest, "the platform's step") &&
        drift_accept_rotation(world, step->rotation);
    look.travel.turn = sound ? turn_between(place->rotation, step->rotation) : still.turn;
    const bool moves =
        drift_vec3_length(look.travel.shift) + drift_vec3_length(look.travel.turn) > 0;
    const bool goes = sound && (!moves || step->unstoppable || !any_rider_is_blocked(&look));
    for (uint32_t index = 0; index < step->body_count; index++) {
        if (is_kinematic(drift_body_find(world, step->bodies[index]))) {
            drive(world, step->bodies[index], goes ? &look.travel : &still);
        }
    }
    return goes;
}
