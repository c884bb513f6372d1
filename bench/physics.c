// Three scenes beside Bullet, Jolt and Rapier; then how Drift's cost grows with threads and bodies,
// and what its memory and its rollback cost.
#include "engines.h"

#include "drift/jobs.h"
#include "drift/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CENTIMETRES 100.0
#define BYTES_A_KILOBYTE 1024.0

enum {
    PYRAMID_ROWS = 50,
    PILE_SIDE = 20,
    PILE_BODIES = 10 * PILE_SIDE * PILE_SIDE,
    TENFOLD_PILE_SIDE = 63,
    CHAINS = 100,
    ROUNDS = 2,
    NAME_SIZE = 128,
    FALLING_TICKS = 120,
    SLEEPERS = 100000,
    SLEEPERS_A_ROW = 400,
    ROLLBACK_TICKS = 8,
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
        bench_report(run, (bench_figure){"physics: pile, the program's peak for each body",
                                         ours->megabytes * KILOBYTES_A_MEGABYTE / PILE_BODIES, "KB",
                                         NULL, 0});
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
static void add_idlers(drift_world *world, uint32_t count, drift_body_type type)
{
    const double away = 2000;
    drift_body_desc desc = drift_body_defaults();
    desc.type = DRIFT_BODY_STATIC;
    desc.shape = drift_shape_box(drift_vec3_make(2000, 1, 2000));
    desc.position = drift_dvec3_make(away, -0.5, 0);
    drift_body_create(world, &desc, NULL);
    desc = drift_body_defaults();
    desc.type = type;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t row = i / SLEEPERS_A_ROW;
        desc.position = drift_dvec3_make(away + 2.0 * (i % SLEEPERS_A_ROW), 0.5, 2.0 * row);
        drift_body_create(world, &desc, NULL);
    }
    drift_world_step(world);
    for (int tick = 0; tick < BENCH_TICKS && drift_world_count(world).awake > 0; ++tick) {
        drift_world_step(world);
    }
}

static void add_pile(drift_world *world, uint32_t side)
{
    physics_scene scene = pile_scene(side);
    drift_body *bodies = drift_allocate(NULL, scene.part_count, sizeof(*bodies));
    add_scene_to_world(&scene, world, bodies);
    drift_free(NULL, bodies);
    release_scene(&scene);
}

// The time of a pile's first two seconds, in which none of it sleeps.
static double time_falling_pile(uint32_t side, uint32_t sleepers)
{
    const drift_world_desc desc = drift_world_defaults();
    drift_world *world = drift_world_create(&desc, NULL);
    add_idlers(world, sleepers, DRIFT_BODY_DYNAMIC);
    add_pile(world, side);
    const double start = bench_thread_milliseconds();
    for (int tick = 0; tick < FALLING_TICKS; ++tick) {
        drift_world_step(world);
    }
    const double spent = bench_thread_milliseconds() - start;
    drift_world_destroy(world);
    return spent;
}

typedef struct byte_count {
    size_t live, peak;
} byte_count;

// Keeps each block's size in front of it.
static void *reallocate_counting(void *user, void *memory, size_t size)
{
    byte_count *count = user;
    max_align_t *block = memory ? (max_align_t *)memory - 1 : NULL;
    size_t old_size = 0;
    if (block) {
        memcpy(&old_size, block, sizeof(old_size));
    }
    count->live = count->live - old_size + size;
    count->peak = count->live > count->peak ? count->live : count->peak;
    if (size == 0) {
        free(block);
        return NULL;
    }
    max_align_t *moved = realloc(block, sizeof(*block) + size);
    return moved ? (max_align_t *)memcpy(moved, &size, sizeof(size)) + 1 : NULL;
}

static void measure_memory(bench_run *run)
{
    byte_count count = {0};
    const drift_allocator allocator = {reallocate_counting, &count};
    drift_world_desc desc = drift_world_defaults();
    desc.allocator = &allocator;
    drift_world *world = drift_world_create(&desc, NULL);
    add_pile(world, PILE_SIDE);
    for (int tick = 0; tick < BENCH_TICKS; ++tick) {
        drift_world_step(world);
    }
    drift_world_destroy(world);
    bench_report(run, (bench_figure){"physics: pile, the world's peak for each body",
                                     (double)count.peak / BYTES_A_KILOBYTE / PILE_BODIES, "KB",
                                     NULL, 2});
    bench_note("all that it asks of its allocator, with spare room and scratch");
}

// A pile that is saved in every tick, and every so often goes back and plays those ticks again.
typedef struct rollback {
    drift_world *world;
    drift_history *history;
    double ticks, saves, restores; // milliseconds in all
} rollback;

static rollback start_rollback(uint32_t idlers, drift_body_type type)
{
    const drift_world_desc desc = drift_world_defaults();
    rollback game = {.world = drift_world_create(&desc, NULL)};
    add_idlers(game.world, idlers, type);
    add_pile(game.world, PILE_SIDE);
    // Once played through, it and its snapshots have all the room that they need.
    drift_state *state = drift_world_state(game.world);
    drift_snapshot *start = drift_snapshot_create(NULL);
    drift_state_save(state, start);
    for (int tick = 0; tick < FALLING_TICKS; ++tick) {
        drift_world_step(game.world);
    }
    game.history = drift_history_create(state, ROLLBACK_TICKS);
    drift_state_restore(state, start, NULL);
    drift_snapshot_destroy(start);
    for (uint32_t tick = 0; tick < ROLLBACK_TICKS; ++tick) {
        drift_history_save(game.history, tick);
    }
    return game;
}

static void play_and_replay(rollback *game, uint32_t first_tick)
{
    for (uint32_t tick = first_tick; tick < first_tick + ROLLBACK_TICKS; ++tick) {
        const double start = bench_thread_milliseconds();
        drift_history_save(game->history, tick);
        const double saved = bench_thread_milliseconds();
        drift_world_step(game->world);
        game->saves += saved - start;
        game->ticks += bench_thread_milliseconds() - saved;
    }
    const double start = bench_thread_milliseconds();
    drift_state_restore(drift_world_state(game->world),
                        drift_history_find(game->history, first_tick), NULL);
    game->restores += bench_thread_milliseconds() - start;
    for (uint32_t tick = 0; tick < ROLLBACK_TICKS; ++tick) {
        drift_world_step(game->world);
    }
}

static void report_idlers(bench_run *run, const rollback *plain, const rollback *game,
                          const char *kind)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof(name), "physics: a snapshot, with 100,000 %s as well", kind);
    bench_report(run, (bench_figure){name, game->saves / plain->saves, "times", NULL, 1.1});
    snprintf(name, sizeof(name), "physics: a restore, with 100,000 %s as well", kind);
    bench_report(run, (bench_figure){name, game->restores / plain->restores, "times", NULL, 1.1});
}

// The worlds take turns, so that what else the machine is doing falls on them alike.
static void measure_rollback(bench_run *run)
{
    rollback games[] = {start_rollback(0, DRIFT_BODY_STATIC),
                        start_rollback(SLEEPERS, DRIFT_BODY_STATIC),
                        start_rollback(SLEEPERS, DRIFT_BODY_DYNAMIC)};
    const uint32_t rounds = BENCH_TICKS / ROLLBACK_TICKS;
    for (uint32_t round = 1; round <= rounds; ++round) {
        for (uint32_t i = 0; i < DRIFT_COUNT(games); ++i) {
            play_and_replay(&games[i], round * ROLLBACK_TICKS);
        }
    }
    const double ticks = rounds * ROLLBACK_TICKS;
    const double tenth = games[0].ticks / ticks / 10;
    bench_report(run, (bench_figure){"physics: pile, a snapshot over one 8 ticks old",
                                     games[0].saves / ticks, "ms", NULL, tenth});
    bench_report(run, (bench_figure){"physics: pile, a restore from 8 ticks back",
                                     games[0].restores / rounds, "ms", NULL, tenth});
    bench_note("the target is a tenth of its tick; a whole snapshot is %.1f MB",
               (double)drift_snapshot_size(drift_history_find(games[0].history, (uint64_t)ticks)) /
                   BYTES_A_KILOBYTE / KILOBYTES_A_MEGABYTE);
    report_idlers(run, &games[0], &games[1], "static");
    report_idlers(run, &games[0], &games[2], "asleep");
    for (uint32_t i = 0; i < DRIFT_COUNT(games); ++i) {
        drift_history_destroy(games[i].history);
        drift_world_destroy(games[i].world);
    }
}

void bench_physics(bench_run *run)
{
    hold_contest(run, PYRAMID, pyramid_scene(PYRAMID_ROWS));
    const double pile = hold_contest(run, PILE, pile_scene(PILE_SIDE));
    hold_contest(run, CHAINS_OF_JOINTS, chains_scene(CHAINS));
    measure_memory(run);
    measure_rollback(run);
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
