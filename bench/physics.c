// Three scenes beside Bullet, Jolt and Rapier; then how Drift's cost grows with threads and bodies.
#include "engines.h"

#include "drift/jobs.h"

#include <stdio.h>
#include <string.h>

#define CENTIMETRES 100.0

enum {
    PYRAMID_ROWS = 50,
    PILE_SIDE = 20,
    TENFOLD_PILE_SIDE = 63,
    CHAINS = 100,
    ROUNDS = 2,
    NAME_SIZE = 128,
    FALLING_TICKS = 120,
    SLEEPERS = 100000,
    SLEEPERS_A_ROW = 400,
};

typedef enum contest_kind {
    PYRAMID,
    PILE,
    CHAINS_OF_JOINTS,
} contest_kind;

static const char *const contest_names[] = {"pyramid", "pile", "chains"};
static const double shares_of_jolt[] = {1.0 / 3, 1.0 / 2, 1};
static const char *const peers[] = {"bullet", "jolt", "rapier"};

static bool best_of_rounds(const bench_run *run, const char *engine, const physics_scene *scene,
                           uint32_t threads, bench_outcome *best, drift_error *error)
{
    for (int round = 0; round < ROUNDS; ++round) {
        bench_outcome outcome;
        if (!bench_run_engine(run, engine, scene, threads, &outcome, error)) {
            return false;
        }
        *best = round == 0 || outcome.milliseconds < best->milliseconds ? outcome : *best;
    }
    return true;
}

static void note_outcome(contest_kind kind, const char *engine, const bench_outcome *outcome)
{
    if (kind == PILE) {
        bench_note("%s: mean height %.3f m, %u escaped; peak %.0f MB", engine, outcome->mean_height,
                   outcome->escaped, outcome->megabytes);
    } else {
        bench_note("%s: %s %.1f cm; peak %.0f MB", engine,
                   kind == PYRAMID ? "top box moved" : "worst gap",
                   (kind == PYRAMID ? outcome->top_drift : outcome->worst_gap) * CENTIMETRES,
                   outcome->megabytes);
    }
}

static void report_quality(bench_run *run, contest_kind kind, const bench_outcome *ours)
{
    const double least_mean_height = 1.02;
    if (kind == PYRAMID) {
        bench_report(run, (bench_figure){"physics: pyramid, the top box's drift",
                                         ours->top_drift * CENTIMETRES, "cm", NULL, 18});
    } else if (kind == PILE) {
        bench_report(run, (bench_figure){"physics: pile, 1.02 m over its mean height",
                                         least_mean_height / ours->mean_height, "times", NULL, 1});
        bench_report(
            run, (bench_figure){"physics: pile, bodies that escaped", ours->escaped, "", NULL, 1});
        const double bodies = 10 * PILE_SIDE * PILE_SIDE;
        bench_report(run, (bench_figure){"physics: pile, the program's peak for each body",
                                         ours->megabytes * KILOBYTES_A_MEGABYTE / bodies, "KB",
                                         NULL, 2});
    } else {
        bench_report(run, (bench_figure){"physics: chains, the worst joint gap",
                                         ours->worst_gap * CENTIMETRES, "cm", NULL, 2});
    }
    note_outcome(kind, "drift", ours);
}

// Returns Drift's time for a tick, or 0.
static double hold_contest(bench_run *run, contest_kind kind, physics_scene scene)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof(name), "physics: %s, a tick", contest_names[kind]);
    drift_error error;
    bench_outcome ours = {0};
    if (!best_of_rounds(run, "drift", &scene, 1, &ours, &error)) {
        bench_fail(run, name, error.message);
        release_scene(&scene);
        return 0;
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(peers); ++i) {
        bench_outcome theirs = {0};
        if (best_of_rounds(run, peers[i], &scene, 1, &theirs, &error)) {
            char peer[NAME_SIZE];
            snprintf(peer, sizeof(peer), "%s %.2f", peers[i], theirs.milliseconds);
            const double share = strcmp(peers[i], "jolt") == 0 ? shares_of_jolt[kind] : 1;
            bench_report(run, (bench_figure){name, ours.milliseconds, "ms", peer,
                                             share * theirs.milliseconds});
            note_outcome(kind, peers[i], &theirs);
        } else if (error.code == DRIFT_ERROR_FILE) {
            bench_skip(name, error.message);
        } else {
            bench_fail(run, name, error.message);
        }
    }
    report_quality(run, kind, &ours);
    release_scene(&scene);
    return ours.milliseconds;
}

static void measure_threads(bench_run *run, double alone, uint32_t threads, uint32_t cores_needed,
                            double gain)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof(name), "physics: pile, a tick on %u threads", threads);
    drift_jobs *all = drift_jobs_create(NULL, 0);
    const uint32_t cores = drift_jobs_threads(all);
    drift_jobs_destroy(all);
    if (cores < cores_needed) {
        bench_skip(name, "this machine has too few cores");
        return;
    }
    physics_scene scene = pile_scene(PILE_SIDE);
    drift_error error;
    bench_outcome outcome = {0};
    if (best_of_rounds(run, "drift", &scene, threads, &outcome, &error)) {
        bench_report(run, (bench_figure){name, outcome.milliseconds, "ms", NULL, alone / gain});
        bench_note("%.2f times one thread's speed; the target is %.1f",
                   alone / outcome.milliseconds, gain);
    } else {
        bench_fail(run, name, error.message);
    }
    release_scene(&scene);
}

// On a floor of their own, well away.
static void add_sleepers(drift_world *world, uint32_t count)
{
    const double away = 2000;
    drift_body_desc desc = drift_body_defaults();
    desc.type = DRIFT_BODY_STATIC;
    desc.shape = drift_shape_box(drift_vec3_make(2000, 1, 2000));
    desc.position = drift_dvec3_make(away, -0.5, 0);
    drift_body_create(world, &desc, NULL);
    desc = drift_body_defaults();
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t row = i / SLEEPERS_A_ROW;
        desc.position = drift_dvec3_make(away + 2.0 * (i % SLEEPERS_A_ROW), 0.5, 2.0 * row);
        drift_body_create(world, &desc, NULL);
    }
    for (int tick = 0; tick < BENCH_TICKS && drift_world_count(world).awake > 0; ++tick) {
        drift_world_step(world);
    }
}

// The time of a pile's first two seconds, in which none of it sleeps.
static double time_falling_pile(uint32_t side, uint32_t sleepers)
{
    const drift_world_desc desc = drift_world_defaults();
    drift_world *world = drift_world_create(&desc, NULL);
    add_sleepers(world, sleepers);
    physics_scene scene = pile_scene(side);
    drift_body *bodies = drift_allocate(NULL, scene.part_count, sizeof(*bodies));
    add_scene_to_world(&scene, world, bodies);
    const double start = bench_thread_milliseconds();
    for (int tick = 0; tick < FALLING_TICKS; ++tick) {
        drift_world_step(world);
    }
    const double spent = bench_thread_milliseconds() - start;
    drift_free(NULL, bodies);
    release_scene(&scene);
    drift_world_destroy(world);
    return spent;
}

void bench_physics(bench_run *run)
{
    hold_contest(run, PYRAMID, pyramid_scene(PYRAMID_ROWS));
    const double pile = hold_contest(run, PILE, pile_scene(PILE_SIDE));
    hold_contest(run, CHAINS_OF_JOINTS, chains_scene(CHAINS));
    measure_threads(run, pile, 2, 2, 1.6);
    measure_threads(run, pile, 8, 16, 4.5);

    double plain = INFINITY;
    double with_sleepers = INFINITY;
    for (int round = 0; round < ROUNDS; ++round) {
        plain = fmin(plain, time_falling_pile(PILE_SIDE, 0));
        with_sleepers = fmin(with_sleepers, time_falling_pile(PILE_SIDE, SLEEPERS));
    }
    bench_report(run, (bench_figure){"physics: pile, with 100,000 asleep as well",
                                     with_sleepers / plain, "times", NULL, 1.05});
    bench_report(run, (bench_figure){"physics: pile, with ten times the bodies",
                                     time_falling_pile(TENFOLD_PILE_SIDE, 0) / plain, "times", NULL,
                                     13});
}
