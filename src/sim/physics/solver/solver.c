// Moves the awake bodies through one tick, in substeps.
#include "sim/physics/solver/batches.h"
#include "sim/physics/solver/bodies.h"
#include "sim/physics/solver/joints.h"

#define CONTACT_HERTZ 30.0f // twice this against what cannot move
#define CONTACT_DAMPING_RATIO 10.0f
#define JOINT_DAMPING_RATIO 2.0f

enum {
    BODY_GRAIN = 256,
    LOADING_GRAIN = 64,
    // With fewer of a tick's batches than this, a thread costs more to call on than it saves.
    FEWEST_A_THREAD = 24,
    MOST_A_SLICE = 96,
};

typedef struct tick {
    drift_world *world;
    drift_solver solver;
    drift_batching contacts;
    uint32_t first_joint_batch[DRIFT_ALL_COLORS + 1];
    uint32_t sharers; // the threads among which each colour is cut
    atomic_bool overflowed;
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

static void load_bodies(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const tick *now = user;
    drift_load_bodies(now->world, &now->solver, begin, end);
}

static void save_bodies(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    tick *now = user;
    if (drift_save_bodies(now->world, &now->solver, begin, end)) {
        atomic_store_explicit(&now->overflowed, true, memory_order_relaxed);
    }
}

// A loop over some colours, cut into slices that each take the same share of every group. So the
// slices cost the same, and a thread meets much the same bodies in every colour.
typedef struct color_loop {
    const tick *now;
    drift_job *joint_kernel, *contact_kernel; // either may be NULL
    bool loads;                               // the batches must first be filled
    uint32_t first_color, end_color;
    uint32_t slices;
} color_loop;

typedef struct span {
    uint32_t begin, end;
} span;

// The `phase` of each group keeps the odd batches of them all from falling in one slice.
static span share_of(const uint32_t firsts[2], uint32_t slice, uint32_t slices, uint32_t phase)
{
    const uint64_t count = firsts[1] - firsts[0];
    const uint32_t lead = slices * phase / DRIFT_GROUPS_A_COLOR;
    return (span){(uint32_t)((count * slice + lead) / slices),
                  (uint32_t)((count * (slice + 1) + lead) / slices)};
}

static void run_color(const color_loop *work, uint32_t color, uint32_t slice, uint32_t thread)
{
    const tick *now = work->now;
    drift_solver solver = now->solver;
    const uint32_t *joints = &now->first_joint_batch[color];
    if (work->joint_kernel && joints[1] > joints[0]) {
        const span mine = share_of(joints, slice, work->slices, 0);
        solver.joint_batches += joints[0];
        for (uint32_t index = mine.begin; work->loads && index < mine.end; index++) {
            drift_mount_joints(now->world, &solver.joint_batches[index]);
        }
        work->joint_kernel(&solver, mine.begin, mine.end, thread);
    }
    for (uint32_t phase = 0; phase < DRIFT_GROUPS_A_COLOR; phase++) {
        const uint32_t group = color * DRIFT_GROUPS_A_COLOR + phase;
        const uint32_t *batches = &now->contacts.first_batch[group];
        if (batches[1] == batches[0]) {
            continue;
        }
        const span mine = share_of(batches, slice, work->slices, phase);
        solver.batches = now->contacts.memory + now->contacts.first_byte[group];
        solver.batch_size = drift_batch_size(group);
        if (work->loads) {
            drift_load_batches(now->world, &solver, &now->contacts, group, mine.begin, mine.end);
        } else {
            work->contact_kernel(&solver, mine.begin, mine.end, thread);
        }
    }
}

static uint32_t batches_in(const tick *now, uint32_t first_color, uint32_t end_color)
{
    const uint32_t *contacts = now->contacts.first_batch;
    return now->first_joint_batch[end_color] - now->first_joint_batch[first_color] +
           contacts[(size_t)end_color * DRIFT_GROUPS_A_COLOR] -
           contacts[(size_t)first_color * DRIFT_GROUPS_A_COLOR];
}

// Those of each group's first batch. The kernels send for the rest as they go.
DRIFT_SENDS void send_for_first_bodies(const color_loop *work, uint32_t slice)
{
    const drift_batching *contacts = &work->now->contacts;
    for (uint32_t phase = 0; phase < DRIFT_GROUPS_A_COLOR; phase++) {
        const uint32_t group = work->first_color * DRIFT_GROUPS_A_COLOR + phase;
        const span mine = share_of(&contacts->first_batch[group], slice, work->slices, phase);
        if (mine.begin < mine.end) {
            const drift_batch *batch = (void *)(contacts->memory + contacts->first_byte[group] +
                                                mine.begin * drift_batch_size(group));
            drift_send_for_bodies(&work->now->solver, &batch->lanes);
        }
    }
}

static void run_slice(void *user, uint32_t slice, uint32_t end, uint32_t thread)
{
    (void)end;
    const color_loop *work = user;
    if (work->slices > 1 && work->end_color == work->first_color + 1) {
        send_for_first_bodies(work, slice);
    }
    for (uint32_t color = work->first_color; color < work->end_color; color++) {
        if (batches_in(work->now, color, color + 1) > 0) {
            run_color(work, color, slice, thread);
        }
    }
}

// How a colour is sliced changes no bit, since its batches share no body. A small one is cut as
// the rest are, or one thread would have to fetch its bodies from all the others.
static uint32_t slices_for(const tick *now, uint32_t batches)
{
    if (now->sharers == 1 || batches == 1) {
        return 1;
    }
    return now->sharers * (1 + batches / (now->sharers * MOST_A_SLICE));
}

// For kernels that change no body.
static void run_all_colors(color_loop work)
{
    const tick *now = work.now;
    work.end_color = DRIFT_ALL_COLORS;
    work.slices = now->sharers;
    drift_jobs_for(now->world->jobs, work.slices, 1, run_slice, &work);
}

static void run_by_color(const tick *now, drift_job *joint_kernel, drift_job *contact_kernel)
{
    for (uint32_t color = 0; color < DRIFT_ALL_COLORS; color++) {
        const uint32_t batches = batches_in(now, color, color + 1);
        if (batches > 0) {
            color_loop work = {.now = now,
                               .joint_kernel = joint_kernel,
                               .contact_kernel = contact_kernel,
                               .first_color = color,
                               .end_color = color + 1,
                               .slices =
                                   color == DRIFT_CROWDED_COLOR ? 1 : slices_for(now, batches)};
            drift_jobs_for(now->world->jobs, work.slices, 1, run_slice, &work);
        }
    }
}

static void run_substep(tick *now, bool first)
{
    drift_jobs *jobs = now->world->jobs;
    const drift_kernels *kernels = now->world->kernels;
    drift_job *const *joints = kernels->joints->passes;
    const uint32_t bodies = drift_awake_count(now->world);
    drift_jobs_for(jobs, bodies, BODY_GRAIN, kernels->accelerate, &now->solver);
    if (first) {
        run_by_color(now, joints[DRIFT_PASS_WARM_START], kernels->passes[DRIFT_PASS_WARM_START]);
    } else if (now->solver.has_joints) {
        run_by_color(now, joints[DRIFT_PASS_WARM_START], kernels->warm_start_jointed);
    }
    run_by_color(now, joints[DRIFT_PASS_PUSH], kernels->passes[DRIFT_PASS_PUSH]);
    drift_jobs_for(jobs, bodies, BODY_GRAIN, kernels->advance, &now->solver);
    run_by_color(now, joints[DRIFT_PASS_RELAX], kernels->passes[DRIFT_PASS_RELAX]);
}

static drift_solver start_solver(drift_world *world)
{
    const drift_world_record *settings = drift_world_settings(world);
    const float substep_rate = (float)(settings->tick_rate * settings->substeps);
    // A spring needs a few substeps to each swing.
    const float hertz = drift_min(CONTACT_HERTZ, substep_rate / 4);
    const float substep = 1 / substep_rate;
    return (drift_solver){
        .substep = substep,
        .tick_rate = (float)settings->tick_rate,
        .contacts = world->arrays.shelves[DRIFT_CONTACTS],
        .annexes = world->arrays.annexes,
        .contact_springs = {make_spring(2 * hertz, CONTACT_DAMPING_RATIO, substep),
                            make_spring(hertz, CONTACT_DAMPING_RATIO, substep)},
        .joints = &world->arrays.joints,
        .has_joints = world->arrays.joints.awake->count > 0,
        // As stiff as is stable, so that more substeps always make joints firmer.
        .joint_spring = make_spring(substep_rate / 4, JOINT_DAMPING_RATIO, substep)};
}

static void take_room(tick *now)
{
    drift_world *world = now->world;
    drift_solver *solver = &now->solver;
    const size_t count = drift_awake_count(world);
    const size_t row_size =
        sizeof(drift_solver_body) + sizeof(drift_solver_drive) + sizeof(drift_inverse_mass);
    solver->bodies = drift_world_room(world, (count + 1) * row_size + now->contacts.bytes);
    solver->drives = (void *)(solver->bodies + count + 1);
    solver->masses = (void *)(solver->drives + count + 1);
    now->contacts.memory = (void *)(solver->masses + count + 1);
    solver->jointed = drift_arena_take_raw(&world->scratch, count, sizeof(bool));
    solver->bodies[count] = (drift_solver_body){0};
    solver->masses[count] = (drift_inverse_mass){0};
    // The drives are done with by the time that these are written.
    _Static_assert(sizeof(drift_travel) <= sizeof(drift_solver_drive),
                   "one takes the other's place");
    world->travels = (void *)solver->drives;
    world->travel_count = (uint32_t)count;
}

void drift_solve(drift_world *world)
{
    const drift_kernels *kernels = world->kernels;
    const uint32_t bodies = drift_awake_count(world);
    tick now = {.world = world, .solver = start_solver(world)};
    now.solver.joint_batches = drift_batch_joints(world, now.first_joint_batch);
    drift_plan_batches(world, &now.contacts);
    now.sharers = drift_min_u32(drift_jobs_threads(world->jobs),
                                1 + batches_in(&now, 0, DRIFT_ALL_COLORS) / FEWEST_A_THREAD);
    now.solver.shared = now.sharers > 1;
    take_room(&now);
    drift_jobs_for(world->jobs, bodies, LOADING_GRAIN, load_bodies, &now);
    run_all_colors(
        (color_loop){.now = &now, .joint_kernel = kernels->joints->prepare, .loads = true});
    for (uint32_t substep = 0; substep < drift_world_settings(world)->substeps; substep++) {
        run_substep(&now, substep == 0);
    }
    if (now.contacts.bounces) {
        run_by_color(&now, NULL, kernels->bounce);
    }
    run_all_colors((color_loop){
        .now = &now, .joint_kernel = kernels->joints->store, .contact_kernel = kernels->store});
    drift_jobs_for(world->jobs, bodies, LOADING_GRAIN, save_bodies, &now);
    if (atomic_load(&now.overflowed)) {
        drift_forget_overflows(world);
    }
}
