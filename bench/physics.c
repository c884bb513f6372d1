// Three scenes beside Bullet, Jolt and Rapier; then what Drift's memory and its rollback cost.
#include "engines.h"
#include "piles.h"

#include "drift/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CENTIMETRES 100.0
#define BYTES_A_KILOBYTE 1024.0

enum {
    PYRAMID_ROWS = 50,
    PILE_BODIES = 10 * PILE_SIDE * PILE_SIDE,
    CHAINS = 100,
    ROUNDS = 2,
    NAME_SIZE = 128,
    ROLLBACK_TICKS = 8,
};

typedef enum contest_kind {
    PYRAMID,
    PILE,
    CHAINS_OF_JOINTS,
} contest_kind;

static const char *const contest_names[] = {"pyramid", "pile", "chains"};
static const double shares_of_jolt[] = {1.0 / 3, 1.0 / 2, 1};

// An engine's best round, or why it has none.
typedef struct entrant {
    const char *engine;
    bench_outcome best;
    bool failed;
    drift_error error;
} entrant;

// The engines take turns, so that what else the machine is doing falls on them alike.
static void play_rounds(const bench_run *run, const physics_scene *scene, entrant *entrants,
                        uint32_t count)
{
    for (int round = 0; round < ROUNDS; ++round) {
        for (entrant *each = entrants; each < entrants + count; ++each) {
            bench_outcome outcome = {0};
            each->failed =
                each->failed || !bench_run_engine(run, each->engine, scene, &outcome, &each->error);
            if (round == 0 || outcome.milliseconds < each->best.milliseconds) {
                each->best = outcome;
            }
        }
    }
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

static void report_against(bench_run *run, contest_kind kind, const char *name,
                           const bench_outcome *ours, const entrant *theirs)
{
    if (!theirs->failed) {
        char peer[NAME_SIZE];
        snprintf(peer, sizeof(peer), "%s %.2f", theirs->engine, theirs->best.milliseconds);
        const double share = strcmp(theirs->engine, "jolt") == 0 ? shares_of_jolt[kind] : 1;
        bench_report(run, (bench_figure){name, ours->milliseconds, "ms", peer,
                                         share * theirs->best.milliseconds});
        note_outcome(kind, theirs->engine, &theirs->best);
    } else if (theirs->error.code == DRIFT_ERROR_FILE) {
        bench_skip(name, theirs->error.message);
    } else {
        bench_fail(run, name, theirs->error.message);
    }
}

static void hold_contest(bench_run *run, contest_kind kind, physics_scene scene)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof(name), "physics: %s, a tick", contest_names[kind]);
    entrant entrants[] = {
        {.engine = "drift"}, {.engine = "bullet"}, {.engine = "jolt"}, {.engine = "rapier"}};
    play_rounds(run, &scene, entrants, DRIFT_COUNT(entrants));
    release_scene(&scene);
    const entrant *ours = &entrants[0];
    if (ours->failed) {
        bench_fail(run, name, ours->error.message);
        return;
    }
    for (uint32_t i = 1; i < DRIFT_COUNT(entrants); ++i) {
        report_against(run, kind, name, &ours->best, &entrants[i]);
    }
    report_quality(run, kind, &ours->best);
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
    hold_contest(run, PILE, pile_scene(PILE_SIDE));
    hold_contest(run, CHAINS_OF_JOINTS, chains_scene(CHAINS));
    bench_cloth(run);
    measure_memory(run);
    measure_rollback(run);
    bench_physics_scaling(run);
}
