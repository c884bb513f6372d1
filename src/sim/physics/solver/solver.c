// Moves the awake bodies through one tick, in substeps.
#include "sim/physics/body.h"
#include "sim/physics/contacts.h"
#include "sim/physics/shape.h"
#include "sim/physics/solver/joints.h"
#include "sim/physics/traits.h"

#define CONTACT_HERTZ 30.0f // twice this against what cannot move
#define CONTACT_DAMPING_RATIO 10.0f
#define JOINT_DAMPING_RATIO 2.0f
#define MAX_TURN_A_SUBSTEP (DRIFT_PIF / 4)
#define MAX_STILL_TIME 60.0f

enum {
    BODY_GRAIN = 256,
    LIGHT_GRAIN = 512,
    BATCH_GRAIN = 8,
    BUCKET_COUNT = DRIFT_ALL_COLORS * DRIFT_CONTACT_POINTS,
    NO_BUCKET = UINT16_MAX,
    UNSETTLED = NO_BUCKET - 1,
};

typedef struct tick {
    drift_world *world;
    drift_solver solver;
    uint32_t body_count;
    drift_softness springs[2]; // against what cannot move, and what can
    drift_batch *batches;
    uint32_t *lane_rows; // apart from the batches, which are in other threads' caches
    uint32_t first_batch[DRIFT_ALL_COLORS + 1];
    uint32_t first_joint_batch[DRIFT_ALL_COLORS + 1];
} tick;

const drift_kernels *drift_kernels_best(void)
{
#ifdef DRIFT_HAS_AVX2_KERNELS
    if (drift_wide_has_avx2()) {
        return &drift_kernels_avx2;
    }
#endif
    return &drift_kernels_portable;
}

static drift_softness make_spring(float hertz, float damping_ratio, float substep)
{
    const float rate = 2 * DRIFT_PIF * hertz;
    const float resistance = 2 * damping_ratio + substep * rate;
    const float stiffness = substep * rate * resistance;
    return (drift_softness){rate / resistance, stiffness / (1 + stiffness), 1 / (1 + stiffness)};
}

static drift_inverse_mass inverse_mass_of(const drift_body_record *body, drift_quat rotation)
{
    const drift_mat3 angular = drift_inverse_inertia(body, rotation);
    return (drift_inverse_mass){.linear = body->inverse_mass,
                                .xx = angular.x.x,
                                .xy = angular.x.y,
                                .xz = angular.x.z,
                                .yy = angular.y.y,
                                .yz = angular.y.z,
                                .zz = angular.z.z,
                                .locks = body->lock_position};
}

static drift_twist gain_of(const drift_world *world, const drift_body_record *body,
                           const drift_motion *motion, float substep)
{
    const drift_vec3 gravity =
        drift_vec3_scale(drift_settings(world)->gravity, body->gravity_scale);
    const drift_vec3 acceleration = drift_vec3_add_scaled(
        gravity, drift_vec3_add(motion->force, body->force), body->inverse_mass);
    const drift_vec3 torque = drift_vec3_add(motion->torque, body->torque);
    drift_twist gain = {
        .linear = drift_without_axes(drift_vec3_scale(acceleration, substep), body->lock_position)};
    if (drift_vec3_dot(torque, torque) > 0) {
        gain.angular =
            drift_body_spin_from(body, motion->place.rotation, drift_vec3_scale(torque, substep));
    }
    // A great force on a speck must not overflow.
    const drift_vec3 most = drift_vec3_splat(2 * (float)DRIFT_PHYSICS_MAX_SPEED);
    gain.linear = drift_vec3_max(drift_vec3_min(gain.linear, most), drift_vec3_negate(most));
    gain.angular = drift_vec3_max(drift_vec3_min(gain.angular, most), drift_vec3_negate(most));
    return gain;
}

static void load_bodies(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const tick *now = user;
    const drift_solver *solver = &now->solver;
    const float substep = solver->substep;
    for (uint32_t row = begin; row < end; row++) {
        const drift_motion *motion = drift_motion_at(now->world, row);
        const drift_body_record *body = drift_body_at(now->world, motion->place.slot);
        solver->masses[row] = inverse_mass_of(body, motion->place.rotation);
        solver->bodies[row] = (drift_solver_body){0};
        // A character takes its own step afterward, and until then stands still.
        if (body->role != DRIFT_ROLE_CHARACTER) {
            solver->bodies[row].velocity.linear = motion->velocity;
            solver->bodies[row].velocity.angular = motion->angular_velocity;
        }
        drift_solver_drive *drive = &solver->drives[row];
        *drive = (drift_solver_drive){
            .keeping = {.linear = drift_vec3_splat(1 / (1 + substep * body->linear_damping)),
                        .angular = drift_vec3_splat(1 / (1 + substep * body->angular_damping))}};
        if (body->role == DRIFT_ROLE_DYNAMIC) {
            drive->gain = gain_of(now->world, body, motion, substep);
        }
        if (body->gyroscopic) {
            solver->bodies[row].velocity.angular =
                drift_precess(body, motion->place.rotation, motion->angular_velocity,
                              drift_tick_seconds(now->world));
        }
    }
}

static bool is_still(const drift_body_record *body, const drift_solver_body *solved, float seconds)
{
    const float reach = drift_shape_swing(&body->shape) + body->shape.radius;
    const float speed = drift_vec3_length(solved->velocity.linear) +
                        drift_vec3_length(solved->velocity.angular) * reach;
    // A body that is being pushed out of another moves with no velocity.
    const float travel = drift_vec3_length(solved->travel.linear) +
                         drift_vec3_length(solved->travel.angular) * reach;
    const float limit = body->role == DRIFT_ROLE_DYNAMIC ? DRIFT_SLEEP_SPEED : 0;
    return speed <= limit && travel <= limit * seconds;
}

static void save_bodies(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const tick *now = user;
    drift_world *world = now->world;
    const float seconds = drift_tick_seconds(world);
    for (uint32_t row = begin; row < end; row++) {
        drift_motion *motion = drift_motion_edit(world, row);
        drift_place *place = &motion->place;
        const drift_body_record *body = drift_body_at(world, place->slot);
        const drift_solver_body *solved = &now->solver.bodies[row];
        drift_travel *travel = &world->travels[row];
        *travel = (drift_travel){place->position, place->rotation, solved->travel.linear,
                                 solved->travel.angular};
        if (body->role == DRIFT_ROLE_CHARACTER) {
            continue;
        }
        if (body->role == DRIFT_ROLE_DYNAMIC) {
            const float speed = (float)DRIFT_PHYSICS_MAX_SPEED;
            const float spin = drift_min(MAX_TURN_A_SUBSTEP / now->solver.substep, speed);
            travel->shift = drift_limit_length(travel->shift, speed * seconds);
            travel->turn = drift_limit_length(travel->turn, spin * seconds);
            motion->velocity = drift_limit_length(solved->velocity.linear, speed);
            motion->angular_velocity = drift_limit_length(solved->velocity.angular, spin);
            motion->force = drift_vec3_splat(0);
            motion->torque = drift_vec3_splat(0);
        }
        place->position = drift_limit_position(drift_dvec3_offset(place->position, travel->shift));
        place->rotation = drift_turn_by(place->rotation, travel->turn);
        place->still_time = is_still(body, solved, seconds)
                                ? drift_min(place->still_time + seconds, MAX_STILL_TIME)
                                : 0;
    }
}

static uint16_t bucket_of(const drift_contact *contact)
{
    if ((contact->point_count > 0) != (contact->color != DRIFT_NO_INDEX)) {
        return UNSETTLED;
    }
    return contact->point_count == 0
               ? NO_BUCKET
               : (uint16_t)(contact->color * DRIFT_CONTACT_POINTS + contact->point_count - 1);
}

typedef struct bucket_job {
    const drift_contact *contacts;
    uint16_t *buckets;
} bucket_job;

static void find_buckets(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const bucket_job *job = user;
    for (uint32_t row = begin; row < end; row++) {
        job->buckets[row] = bucket_of(&job->contacts[row]);
    }
}

// For a contact that has begun or ceased to touch.
static uint16_t settle_color(drift_world *world, const drift_contact *contact)
{
    if (contact->point_count == 0) {
        drift_contact_give_up_color(world, contact->link);
    } else if (drift_body_at(world, contact->bodies[1])->set == DRIFT_SET_AWAKE) {
        drift_contact_edit(world, contact->link)->color = drift_take_color(world, contact->bodies);
    }
    return contact->color == DRIFT_NO_INDEX ? NO_BUCKET : bucket_of(contact);
}

// Counts the contacts by colour and number of points. Only colouring must be done in order.
static uint16_t *sort_into_buckets(drift_world *world, uint32_t sizes[BUCKET_COUNT])
{
    const drift_state_array *contacts = world->arrays.contacts[DRIFT_SET_AWAKE];
    bucket_job job = {contacts->records,
                      drift_arena_take_raw(&world->scratch, contacts->count, sizeof(uint16_t))};
    drift_jobs_for(world->jobs, contacts->count, BODY_GRAIN, find_buckets, &job);
    for (uint32_t row = 0; row < contacts->count; row++) {
        if (job.buckets[row] == UNSETTLED) {
            job.buckets[row] = settle_color(world, &job.contacts[row]);
        }
        if (job.buckets[row] != NO_BUCKET) {
            sizes[job.buckets[row]]++;
        }
    }
    return job.buckets;
}

// Within a colour, contacts with as many points go together, so that few lanes idle.
static void make_batches(tick *now)
{
    drift_world *world = now->world;
    uint32_t next_lane[BUCKET_COUNT] = {0};
    const uint16_t *buckets = sort_into_buckets(world, next_lane);
    uint32_t lanes = 0;
    for (uint32_t color = 0; color < DRIFT_ALL_COLORS; color++) {
        for (uint32_t points = 0; points < DRIFT_CONTACT_POINTS; points++) {
            uint32_t *bucket = &next_lane[color * DRIFT_CONTACT_POINTS + points];
            const uint32_t size = *bucket * (color == DRIFT_CROWDED_COLOR ? DRIFT_LANES : 1);
            *bucket = lanes;
            lanes += size;
        }
        now->first_batch[color + 1] = (lanes + DRIFT_LANES - 1) / DRIFT_LANES;
        lanes = now->first_batch[color + 1] * DRIFT_LANES;
    }
    now->batches = drift_arena_take_raw(&world->scratch, lanes / DRIFT_LANES, sizeof(drift_batch));
    now->lane_rows = drift_arena_take_raw(&world->scratch, lanes, sizeof(uint32_t));
    for (uint32_t lane = 0; lane < lanes; lane++) {
        now->lane_rows[lane] = DRIFT_NO_INDEX;
    }
    for (uint32_t row = 0; row < now->solver.contacts->count; row++) {
        if (buckets[row] != NO_BUCKET) {
            const uint32_t lane = next_lane[buckets[row]];
            const bool crowded = buckets[row] / DRIFT_CONTACT_POINTS == DRIFT_CROWDED_COLOR;
            next_lane[buckets[row]] += crowded ? DRIFT_LANES : 1;
            now->lane_rows[lane] = row;
        }
    }
}

static void fill_lane(const tick *now, drift_batch *batch, uint32_t lane)
{
    const drift_world *world = now->world;
    batch->lanes.rows[lane] = now->lane_rows[(batch - now->batches) * DRIFT_LANES + lane];
    batch->lanes.bodies[0][lane] = now->body_count;
    batch->lanes.bodies[1][lane] = now->body_count;
    if (batch->lanes.rows[lane] == DRIFT_NO_INDEX) {
        batch->pairings[lane] = (drift_pairing){0};
        return;
    }
    const drift_contact *contact = drift_state_read(now->solver.contacts, batch->lanes.rows[lane]);
    const drift_body_record *first = drift_body_at(world, contact->bodies[0]);
    const drift_body_record *second = drift_body_at(world, contact->bodies[1]);
    const uint32_t movable = first->role == DRIFT_ROLE_DYNAMIC;
    const drift_softness spring = now->springs[movable];
    drift_vec3 offset = {0};
    if (first->set == DRIFT_SET_AWAKE) {
        batch->lanes.bodies[0][lane] = first->row;
        offset = drift_dvec3_difference(drift_motion_at(world, second->row)->place.position,
                                        drift_motion_at(world, first->row)->place.position);
    }
    batch->lanes.bodies[1][lane] = second->row;
    batch->lanes.movable[0] |= movable << lane;
    batch->lanes.movable[1] |= 1u << lane;
    batch->point_count = drift_max_u32(batch->point_count, contact->point_count);
    batch->bounces = batch->bounces || contact->restitution > 0;
    batch->rolls = batch->rolls || contact->rolling_lever > 0;
    batch->pairings[lane] =
        (drift_pairing){offset,           contact->restitution, (float)contact->point_count,
                        spring.bias_rate, spring.mass_scale,    spring.impulse_scale};
}

static void prepare_batches(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    tick *now = user;
    for (drift_batch *batch = now->batches + begin; batch < now->batches + end; batch++) {
        batch->lanes.movable[0] = 0;
        batch->lanes.movable[1] = 0;
        batch->point_count = 0;
        batch->bounces = false;
        batch->rolls = false;
        for (uint32_t lane = 0; lane < DRIFT_LANES; lane++) {
            fill_lane(now, batch, lane);
        }
    }
    now->world->kernels->contacts->prepare(&now->solver, begin, end, thread);
}

static void prepare_joints(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    tick *now = user;
    for (uint32_t index = begin; index < end; index++) {
        drift_mount_joints(now->world, &now->solver.joint_batches[index]);
    }
    now->world->kernels->joints->prepare(&now->solver, begin, end, thread);
}

// One colour's batches as one loop: its joints, and then its contacts.
typedef struct color_job {
    drift_solver solver;
    drift_job *joint_kernel, *contact_kernel;
    uint32_t joint_count;
} color_job;

static void run_batches(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    color_job *job = user;
    const uint32_t joints = job->joint_count;
    if (begin < joints) {
        job->joint_kernel(&job->solver, begin, drift_min_u32(end, joints), thread);
    }
    if (end > joints) {
        job->contact_kernel(&job->solver, drift_max_u32(begin, joints) - joints, end - joints,
                            thread);
    }
}

// `joint_kernel` may be NULL.
static void run_by_color(const tick *now, drift_job *joint_kernel, drift_job *contact_kernel)
{
    color_job job = {now->solver, joint_kernel, contact_kernel, 0};
    for (uint32_t color = 0; color < DRIFT_ALL_COLORS; color++) {
        const uint32_t *joints = &now->first_joint_batch[color];
        job.joint_count = joint_kernel ? joints[1] - joints[0] : 0;
        const uint32_t count =
            job.joint_count + now->first_batch[color + 1] - now->first_batch[color];
        if (count > 0) {
            drift_jobs *jobs = color == DRIFT_CROWDED_COLOR ? NULL : now->world->jobs;
            job.solver.batches = now->batches + now->first_batch[color];
            job.solver.joint_batches = now->solver.joint_batches + joints[0];
            drift_jobs_for(jobs, count, BATCH_GRAIN, run_batches, &job);
        }
    }
}

static void run_pass(const tick *now, drift_pass pass)
{
    const drift_kernels *kernels = now->world->kernels;
    run_by_color(now, kernels->joints->passes[pass], kernels->contacts->passes[pass]);
}

static tick start_tick(drift_world *world)
{
    const drift_world_record *settings = drift_settings(world);
    const float substep_rate = (float)(settings->tick_rate * settings->substeps);
    // A spring needs a few substeps to each swing.
    const float hertz = drift_min(CONTACT_HERTZ, substep_rate / 4);
    const float substep = 1 / substep_rate;
    const uint32_t count = drift_awake_count(world);
    tick now = {.world = world,
                .solver = {.substep = substep, .contacts = world->arrays.contacts[DRIFT_SET_AWAKE]},
                .body_count = count,
                .springs = {make_spring(2 * hertz, CONTACT_DAMPING_RATIO, substep),
                            make_spring(hertz, CONTACT_DAMPING_RATIO, substep)}};
    now.solver.tick_rate = (float)settings->tick_rate;
    now.solver.joints = &world->arrays.joints;
    // As stiff as is stable, so that more substeps always make joints firmer.
    now.solver.joint_spring = make_spring(substep_rate / 4, JOINT_DAMPING_RATIO, substep);
    drift_arena *scratch = &world->scratch;
    now.solver.bodies = drift_arena_take_raw(scratch, count + 1, sizeof(drift_solver_body));
    now.solver.masses = drift_arena_take_raw(scratch, count + 1, sizeof(drift_inverse_mass));
    now.solver.drives = drift_arena_take_raw(scratch, count, sizeof(drift_solver_drive));
    now.solver.bodies[count] = (drift_solver_body){0};
    now.solver.masses[count] = (drift_inverse_mass){0};
    world->travels = drift_arena_take_raw(scratch, count, sizeof(drift_travel));
    world->travel_count = count;
    return now;
}

void drift_solve(drift_world *world)
{
    const drift_kernels *kernels = world->kernels;
    tick now = start_tick(world);
    now.solver.joint_batches = drift_batch_joints(world, now.first_joint_batch);
    make_batches(&now);
    now.solver.batches = now.batches;
    const uint32_t batch_count = now.first_batch[DRIFT_ALL_COLORS];
    const uint32_t joint_batch_count = now.first_joint_batch[DRIFT_ALL_COLORS];
    drift_jobs_for(world->jobs, now.body_count, BODY_GRAIN, load_bodies, &now);
    drift_jobs_for(world->jobs, batch_count, BATCH_GRAIN, prepare_batches, &now);
    drift_jobs_for(world->jobs, joint_batch_count, BATCH_GRAIN, prepare_joints, &now);
    for (uint32_t substep = 0; substep < drift_settings(world)->substeps; substep++) {
        drift_jobs_for(world->jobs, now.body_count, LIGHT_GRAIN, kernels->accelerate, &now.solver);
        run_pass(&now, DRIFT_PASS_WARM_START);
        run_pass(&now, DRIFT_PASS_PUSH);
        drift_jobs_for(world->jobs, now.body_count, LIGHT_GRAIN, kernels->advance, &now.solver);
        run_pass(&now, DRIFT_PASS_RELAX);
    }
    run_by_color(&now, NULL, kernels->bounce);
    drift_jobs_for(world->jobs, batch_count, BATCH_GRAIN, kernels->contacts->store, &now.solver);
    drift_jobs_for(world->jobs, joint_batch_count, BATCH_GRAIN, kernels->joints->store,
                   &now.solver);
    drift_jobs_for(world->jobs, now.body_count, BODY_GRAIN, save_bodies, &now);
}
