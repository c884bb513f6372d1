// What each character does in a tick.
#include "sim/physics/body.h"
#include "sim/physics/broadphase.h"
#include "sim/physics/character/walker.h"

#define CEILING_Y (-0.7f)    // of a normal that ends a jump
#define LEAST_LOSS 0.01f     // m/s; less is rounding, and not a wall
#define LEAST_SLIDING_Y 0.1f // of a normal; it only brushes what is steeper
#define MAX_SPEED ((float)DRIFT_PHYSICS_MAX_SPEED)

// One character's tick, in its own axes.
typedef struct turn {
    drift_walker *walker;
    drift_stride stride;
    drift_gait gait;
    drift_vec3 gravity;
    float seconds;
    float depth; // in a liquid
    float start_height;
    drift_vec3 slope; // the normal of what it slid down in its last tick, or zero
} turn;

static drift_vec3 gravity_of(const drift_surroundings *around, const drift_walker *walker)
{
    const float strength = drift_vec3_length(drift_world_settings(around->world)->gravity);
    const drift_vec3 gravity =
        walker->has_gravity ? drift_from_world(around, walker->gravity) : drift_upward(-strength);
    return drift_vec3_scale(gravity, walker->flying ? 0 : walker->gravity_scale);
}

// So that one gathering serves nearly every step.
static void expect_moves(turn *now)
{
    const drift_gait *gait = &now->gait;
    const drift_stride *stride = &now->stride;
    const float speed =
        drift_vec3_length(drift_vec3_add(drift_level(gait->wanted), gait->momentum));
    const float reach = stride->radius + speed * now->seconds;
    const float rise = gait->velocity.y * now->seconds;
    const float step = now->walker->grounded
                           ? now->walker->step_height + drift_max(now->walker->ground_height, 0)
                           : 0;
    stride->around->expected =
        (drift_bounds){{-reach, drift_min(rise, 0) - step, -reach},
                       {reach, stride->height + drift_max(rise, 0) + step, reach}};
}

static void find_footing(turn *now)
{
    drift_walker *walker = now->walker;
    drift_stride *stride = &now->stride;
    const float depth = drift_stride_recover(stride);
    drift_walker_escape(walker, stride, depth);
    const bool resting =
        now->gait.velocity.y <= DRIFT_GRAZE && (walker->grounded || walker->placed);
    if (drift_body_find(stride->around->world, walker->ground)) {
        stride->footing = (drift_foothold){true, walker->ground,
                                           drift_from_world(stride->around, walker->ground_normal),
                                           stride->feet.y + walker->ground_height};
    } else if (resting) {
        drift_stride_stand(stride, stride->feet.y);
    }
    drift_floors_recover(stride, resting);
    now->gait.carried = drift_stride_ground_velocity(stride);
}

static bool has_room_for(const drift_stride *stride, float height)
{
    drift_stride upper = *stride;
    drift_first_hit hit;
    return !drift_stride_advance(&upper, drift_upward(height - stride->height), &hit);
}

static void change_stance(turn *now)
{
    drift_walker *walker = now->walker;
    drift_stride *stride = &now->stride;
    const bool crouch = walker->wants_crouch && !walker->swimming && !walker->flying;
    const float height = crouch ? walker->crouch_height : walker->height;
    if (height > stride->height && !has_room_for(stride, height)) {
        return;
    }
    walker->crouched = crouch;
    stride->height = height;
    drift_walker_resize(stride->around->world, walker->slot, stride->radius, height);
}

static void steer(turn *now)
{
    const drift_walker *walker = now->walker;
    drift_gait *gait = &now->gait;
    const bool grips = now->stride.footing.solid || walker->flying;
    const bool aloft = !grips && walker->has_air_acceleration;
    const float rate = aloft ? walker->air_acceleration : walker->acceleration;
    // In a slide it steers only across the slope.
    drift_vec3 aim = drift_along_plane(gait->wanted, drift_vec3_normalize(drift_level(now->slope)));
    aim.y = walker->flying ? aim.y : gait->velocity.y;
    const drift_vec3 change = drift_vec3_subtract(aim, gait->velocity);
    gait->velocity =
        rate > 0 || aloft
            ? drift_vec3_add(gait->velocity, drift_limit_length(change, rate * now->seconds))
            : aim;
    if (!grips) {
        gait->momentum =
            drift_vec3_add_scaled(gait->momentum, drift_level(now->gravity), now->seconds);
    } else if (!walker->shoved) {
        gait->momentum = drift_walker_dragged(walker, gait->momentum, now->seconds);
    }
}

// The speed of the jump that it has asked for, or 0 if it cannot have that now.
static float take_jump(turn *now)
{
    drift_walker *walker = now->walker;
    if (walker->jump_wait <= 0 || walker->flying) {
        return 0;
    }
    if (walker->swimming) {
        return drift_walker_leap_speed(walker, now->depth, drift_max(-now->gravity.y, 0));
    }
    if (walker->grace <= 0 && walker->air_jumps_used >= walker->air_jumps) {
        return 0;
    }
    walker->air_jumps_used += walker->grace <= 0;
    return walker->jump_speed;
}

static void consider_jumping(turn *now)
{
    drift_walker *walker = now->walker;
    drift_vec3 *velocity = &now->gait.velocity;
    if (now->stride.footing.solid || walker->swimming) {
        walker->grace = walker->swimming ? 0 : walker->coyote_time + DRIFT_TIMER_SLACK;
        walker->air_jumps_used = 0;
    }
    const float speed = take_jump(now);
    walker->jumped = speed > 0;
    if (walker->jumped) {
        velocity->y = speed;
        walker->rising = true;
        walker->leapt = walker->swimming;
        walker->swimming = false;
        walker->jump_wait = 0;
        walker->grace = 0;
        now->stride.footing = (drift_foothold){0};
    } else if (walker->rising && !walker->holds_jump && !walker->leapt && velocity->y > 0) {
        velocity->y *= 1 - walker->jump_cut;
        walker->rising = false;
    }
    walker->jump_wait = drift_max(walker->jump_wait - now->seconds, 0);
    walker->grace = drift_max(walker->grace - now->seconds, 0);
}

// What a wall takes away comes out of its momentum first.
static void walk(turn *now)
{
    drift_gait *gait = &now->gait;
    const drift_vec3 start = now->stride.feet;
    const drift_vec3 asked = drift_vec3_add(drift_level(gait->velocity), gait->momentum);
    drift_floors_walk(&now->stride, drift_vec3_scale(asked, now->seconds));
    const drift_vec3 walked = drift_vec3_scale(
        drift_level(drift_vec3_subtract(now->stride.feet, start)), 1 / now->seconds);
    const drift_vec3 lost = drift_vec3_subtract(asked, walked);
    const float loss = drift_vec3_length(lost);
    if (loss < LEAST_LOSS) {
        return;
    }
    const drift_vec3 inward = drift_vec3_scale(lost, 1 / loss);
    const float taken = drift_clamp(drift_vec3_dot(gait->momentum, inward), 0, loss);
    gait->momentum = drift_vec3_add_scaled(gait->momentum, inward, -taken);
    gait->velocity =
        drift_vec3_add(drift_vec3_subtract(walked, gait->momentum), drift_upward(gait->velocity.y));
}

// The mean of its speeds before and after, so that a jump is as high at any tick rate.
static float feel_gravity(turn *now)
{
    const drift_walker *walker = now->walker;
    const float before = now->gait.velocity.y;
    if (walker->swimming) {
        return before;
    }
    const float pull = now->gravity.y * (before < 0 ? walker->fall_scale : 1);
    now->gait.velocity.y = drift_clamp(before + pull * now->seconds,
                                       drift_min(before, -walker->max_fall_speed), MAX_SPEED);
    return (before + now->gait.velocity.y) / 2;
}

// What it was doing up or down the slope becomes momentum.
static void slide_down(turn *now, drift_vec3 normal)
{
    drift_gait *gait = &now->gait;
    drift_vec3 total = drift_vec3_add(gait->velocity, gait->momentum);
    total = drift_vec3_add_scaled(total, normal, drift_max(-drift_vec3_dot(total, normal), 0));
    gait->velocity = drift_along_plane(gait->velocity, drift_vec3_normalize(drift_level(normal)));
    gait->velocity.y = drift_min(total.y, 0);
    gait->momentum = drift_level(drift_vec3_subtract(total, gait->velocity));
    now->walker->sliding = true;
    now->walker->slope = drift_to_world(now->stride.around, normal);
}

// A sweep does not notice a slope that it only grazes.
static drift_vec3 slope_beside(const drift_stride *stride)
{
    drift_touches touches;
    drift_stride_touches(stride, DRIFT_GRAZE, &touches);
    return touches.count > 0 ? touches.items[0].normal : drift_vec3_splat(0);
}

static void rise_or_fall(turn *now)
{
    drift_stride *stride = &now->stride;
    const float speed = feel_gravity(now);
    if (speed >= 0) {
        const bool stopped =
            drift_stride_slide(stride, drift_upward(speed * now->seconds)) < CEILING_Y;
        now->gait.velocity.y = stopped ? 0 : now->gait.velocity.y;
        return;
    }
    drift_vec3 slope = drift_floors_fall(stride, -speed * now->seconds);
    slope = now->slope.y > 0 && slope.y == 0 ? slope_beside(stride) : slope;
    // Between two banks of analytic ground, it must be able to jump out.
    if (now->slope.y > 0 && slope.y > 0 && drift_floors_apply(stride) &&
        now->start_height - stride->feet.y < DRIFT_WEDGED_SHARE * -speed * now->seconds) {
        stride->footing =
            (drift_foothold){.solid = true, .normal = {0, 1, 0}, .height = stride->feet.y};
    }
    if (stride->footing.solid) {
        now->walker->landing_speed = drift_max(drift_stride_ground_velocity(stride).y - speed, 0);
    } else if (slope.y > LEAST_SLIDING_Y && !now->walker->swimming && !now->walker->flying) {
        slide_down(now, slope);
    }
}

static void inherit(turn *now, drift_vec3 velocity)
{
    velocity = drift_vec3_scale(velocity, now->walker->inherit);
    now->gait.momentum = drift_vec3_add(now->gait.momentum, drift_level(velocity));
    now->gait.velocity.y += drift_max(velocity.y, 0);
}

static void move(turn *now)
{
    drift_walker *walker = now->walker;
    drift_stride *stride = &now->stride;
    find_footing(now);
    const bool was_grounded = stride->footing.solid;
    now->start_height = stride->feet.y;
    now->depth = drift_walker_swim(walker, stride, &now->gait);
    change_stance(now);
    if (!walker->swimming) {
        steer(now);
    }
    consider_jumping(now);
    if (now->gait.velocity.y > (walker->flying ? -DRIFT_GRAZE : DRIFT_GRAZE) ||
        now->gravity.y > 0) {
        stride->footing = (drift_foothold){0};
    }
    walk(now);
    if (!stride->footing.solid) {
        inherit(now, was_grounded ? now->gait.carried : drift_vec3_splat(0));
        rise_or_fall(now);
        inherit(now, drift_vec3_negate(drift_stride_ground_velocity(stride)));
    }
    // The speed of a slide is its own to steer, once that is over.
    if (now->slope.y > 0 && !walker->sliding) {
        now->gait.velocity = drift_vec3_add(now->gait.velocity, now->gait.momentum);
        now->gait.momentum = drift_vec3_splat(0);
    }
    now->gait.velocity.y = stride->footing.solid ? 0 : now->gait.velocity.y;
    walker->rising &= now->gait.velocity.y > 0;
}

static void keep_motion(const turn *now)
{
    drift_walker *walker = now->walker;
    const drift_surroundings *around = now->stride.around;
    drift_world *world = around->world;
    walker->velocity = drift_to_world(around, drift_limit_length(now->gait.velocity, MAX_SPEED));
    walker->momentum = drift_to_world(around, drift_limit_length(now->gait.momentum, MAX_SPEED));
    drift_walker_keep_footing(walker, &now->stride);

    const uint32_t row = drift_body_at(world, walker->slot)->row;
    drift_motion *motion = drift_motion_edit(world, row);
    drift_place *place = &motion->place;
    place->position = drift_limit_position(drift_stride_position(&now->stride));
    const drift_dvec3 start = walker->escaped ? place->position : world->travels[row].position;
    motion->velocity =
        drift_vec3_scale(drift_dvec3_difference(place->position, start), 1 / now->seconds);
    place->still_time = drift_vec3_length(motion->velocity) > DRIFT_SLEEP_SPEED ? 0 : now->seconds;
    drift_cover(world, walker->slot);
}

static void step_character(drift_world *world, drift_walker *walker)
{
    drift_surroundings around = drift_surroundings_of(world, walker->slot);
    const drift_vec3 arrival = walker->velocity;
    turn now = {.walker = walker,
                .stride = drift_stride_start(&around, walker),
                .gait = {.wanted = drift_from_world(&around, walker->wanted),
                         .velocity = drift_from_world(&around, walker->velocity),
                         .momentum = drift_level(drift_from_world(&around, walker->momentum))},
                .gravity = gravity_of(&around, walker),
                .seconds = drift_tick_seconds(world),
                .slope = drift_from_world(&around, walker->slope)};
    walker->sliding = false;
    walker->slope = drift_vec3_splat(0);
    walker->landing_speed = 0;
    expect_moves(&now);
    move(&now);
    keep_motion(&now);
    drift_stride_push(&now.stride, arrival, drift_to_world(&around, now.gravity));
    walker->yielding = drift_vec3_splat(0);
    walker->placed = walker->shoved = walker->escaped = false;
}

// All are carried before any walks, so that riders do not bump into where the others were.
void drift_step_characters(drift_world *world)
{
    for (uint32_t row = 0; row < world->arrays.walkers->count; row++) {
        drift_walker_ride(world, drift_state_edit(world->arrays.walkers, row));
    }
    for (uint32_t row = 0; row < world->arrays.walkers->count; row++) {
        step_character(world, drift_state_edit(world->arrays.walkers, row));
    }
}
