// A platform's step, which looks ahead for its riders.
#include "drift/character.h"

#include "sim/physics/character/carry.h"
#include "sim/physics/pairs.h"

// The Y part of a normal. What faces up more than this is a floor, which a rider is only left on.
#define WALL_Y 0.05f
#define BRUSHING 0.99f // the share of its way that it gets along a wall that it only brushes
#define RIDER_REACH 0.05f

typedef struct lookout {
    drift_world *world;
    const drift_platform_step *step;
    drift_travel travel;
    uint32_t load; // the slot of the body whose riders are being sought
    bool blocked;
} lookout;

static bool falls_short(drift_vec3 moved, drift_vec3 shift)
{
    return drift_vec3_dot(moved, shift) < BRUSHING * drift_vec3_dot(shift, shift);
}

// The edge of a floor stops a rider that is carried at it, and not one that is lowered onto it.
static bool is_stopped(drift_stride *stride, drift_vec3 shift)
{
    const drift_vec3 start = stride->feet;
    const float lowest = drift_stride_slide(stride, shift);
    const drift_vec3 moved = drift_vec3_subtract(stride->feet, start);
    const bool is_level = drift_vec3_length(drift_level(shift)) > -shift.y;
    return lowest < (is_level ? stride->walker->min_ground_y : WALL_Y) && falls_short(moved, shift);
}

static bool is_blocked(const lookout *look, const drift_walker *walker)
{
    drift_surroundings around = drift_surroundings_of(look->world, walker->slot);
    drift_stride stride = drift_stride_start(&around, walker);
    const drift_carry way = drift_carry_of(&look->travel, around.origin);
    stride.sieve = (drift_sieve){DRIFT_SCENERY, look->step->bodies, look->step->body_count};
    stride.radius += way.sag;
    stride.height += way.sag;
    for (uint32_t chord = 0; chord < way.chords && way.chords <= DRIFT_MAX_CHORDS; chord++) {
        if (is_stopped(&stride, drift_chord_of(&way, &stride, chord))) {
            return true;
        }
    }
    return way.chords > DRIFT_MAX_CHORDS;
}

static bool is_deck(const lookout *look, uint32_t slot)
{
    bool found = false;
    for (uint32_t index = 0; index < look->step->body_count; index++) {
        found |= look->step->bodies[index].slot == slot &&
                 drift_body_find(look->world, look->step->bodies[index]);
    }
    return found;
}

// Whether the step would bring the deck up under one that is in the air.
static bool is_scooped(const lookout *look, const drift_walker *walker)
{
    drift_surroundings around = drift_surroundings_of(look->world, walker->slot);
    drift_stride stride = drift_stride_start(&around, walker);
    const float rise = drift_from_world(&around, look->travel.shift).y;
    stride.sieve.roles = 1u << DRIFT_ROLE_KINEMATIC;
    drift_first_hit hit;
    return rise > 0 && drift_stride_advance(&stride, drift_upward(-rise - 2 * DRIFT_GRAZE), &hit) &&
           is_deck(look, hit.slot);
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
    const bool stands = walker.ground.generation &&
                        (walker.ground.slot == look->load || is_deck(look, walker.ground.slot));
    look->blocked = (stands || is_scooped(look, &walker)) && is_blocked(look, &walker);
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
    const drift_carry way = drift_carry_of(travel, drift_body_position(world, body));
    const drift_vec3 velocity = drift_vec3_scale(drift_carried_by(&way, 1), rate);
    const float stir = drift_vec3_length(velocity) + drift_vec3_length(travel->turn) +
                       drift_vec3_length(drift_body_velocity(world, body)) +
                       drift_vec3_length(drift_body_angular_velocity(world, body));
    if (stir != 0) {
        drift_body_set_velocity(world, body, velocity);
        drift_body_set_angular_velocity(world, body, drift_vec3_scale(travel->turn, rate));
    }
}

static void look_over(lookout *look, uint32_t slot)
{
    const drift_vec3 reach = drift_vec3_splat(RIDER_REACH + drift_vec3_length(look->travel.shift));
    const drift_bounds fat = drift_place_of(look->world, drift_body_at(look->world, slot))->fat;
    const drift_bounds near = {drift_vec3_subtract(fat.min, reach), drift_vec3_add(fat.max, reach)};
    look->load = slot;
    drift_tree_overlap(&look->world->mover_tree, &near, look_out_for, look);
}

// On the decks, or on a dynamic body that touches one.
static bool any_rider_is_blocked(lookout *look)
{
    const drift_world *world = look->world;
    for (uint32_t index = 0; index < look->step->body_count; index++) {
        const drift_body_record *body = drift_body_find(world, look->step->bodies[index]);
        if (!is_kinematic(body) || body->sensor != DRIFT_NO_INDEX) {
            continue;
        }
        look_over(look, look->step->bodies[index].slot);
        for (uint32_t end = body->first_end; end != DRIFT_NO_INDEX;
             end = drift_end_next(world, end)) {
            if (drift_pair_at(world, end / 2)->contact != DRIFT_NO_INDEX) {
                look_over(look, drift_end_neighbour(world, end));
            }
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
    lookout look = {world, step, still, DRIFT_NO_INDEX, false};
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
