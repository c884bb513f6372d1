// A thousand characters wandering over a real level and into each other, beside Rapier's
// controller.
#include "bench.h"

#include "../tests/physics/arena.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TARGET 8.0
#define TIMES_RAPIER 2.0
#define SPEED 4.0f
#define ELBOW_ROOM 0.8f
#define PLAN_FILE "build/peers/characters.bin"

enum {
    WALKERS = 1000,
    LEGS = 6, // the first warms up
    TICKS_A_LEG = 60,
    PATH_SIZE = 4096,
};

// peers/rapier_characters.js reads the same.
typedef struct plan {
    drift_vec3 starts[WALKERS];
    drift_vec3 moves[LEGS][WALKERS];
} plan;

typedef struct outcome {
    double milliseconds; // a tick
    double speed;        // their mean, which shows that both did the same work
} outcome;

static void make_plan(arena *map, plan *made)
{
    for (uint32_t count = 0; count < WALKERS;) {
        made->starts[count] = drift_vec3_from(arena_find_floor(map));
        made->starts[count].y += 0.02f;
        bool apart = true;
        for (uint32_t other = 0; other < count; other++) {
            apart &= drift_vec3_length(drift_vec3_subtract(made->starts[count],
                                                           made->starts[other])) > ELBOW_ROOM;
        }
        count += apart;
    }
    for (uint32_t index = 0; index < LEGS * WALKERS; index++) {
        made->moves[index / WALKERS][index % WALKERS] = arena_heading(map, SPEED);
    }
}

static outcome play(drift_world *world, const plan *walk)
{
    drift_body walkers[WALKERS];
    drift_character_desc desc = drift_character_defaults();
    for (uint32_t index = 0; index < WALKERS; index++) {
        desc.position = drift_dvec3_from(walk->starts[index]);
        walkers[index] = drift_character_create(world, &desc, NULL);
    }
    outcome total = {0};
    for (uint32_t tick = 0; tick < LEGS * TICKS_A_LEG; tick++) {
        total = tick == TICKS_A_LEG ? (outcome){0} : total;
        const double start = bench_thread_milliseconds();
        for (uint32_t index = 0; index < WALKERS; index++) {
            drift_character_move(world, walkers[index], walk->moves[tick / TICKS_A_LEG][index]);
        }
        drift_world_step(world);
        total.milliseconds += bench_thread_milliseconds() - start;
        for (uint32_t index = 0; index < WALKERS; index++) {
            const drift_vec3 velocity = drift_body_velocity(world, walkers[index]);
            total.speed += drift_vec3_length(drift_vec3_make(velocity.x, 0, velocity.z));
        }
    }
    const double ticks = (LEGS - 1) * TICKS_A_LEG;
    return (outcome){total.milliseconds / ticks, total.speed / ticks / (double)WALKERS};
}

static bool play_rapier(const drift_geometry *level, const plan *walk, outcome *result)
{
    FILE *file = fopen(PLAN_FILE, "wb");
    if (!file) {
        return false;
    }
    const uint32_t counts[] = {level->vertex_count, level->index_count, WALKERS, LEGS, TICKS_A_LEG};
    fwrite(counts, sizeof(counts), 1, file);
    fwrite(level->positions, sizeof(drift_vec3), level->vertex_count, file);
    fwrite(level->indices, sizeof(uint32_t), level->index_count, file);
    fwrite(walk, sizeof(*walk), 1, file);
    fclose(file);
    char line[64] = "";
    double numbers[2] = {0};
    FILE *output = popen("node build/peers/rapier_characters.js " PLAN_FILE " 2>/dev/null", "r");
    const bool read = output && fgets(line, sizeof(line), output);
    line[strcspn(line, "\n")] = 0;
    const bool done =
        output && pclose(output) == 0 && read && drift_parse_numbers(line, numbers, 2) == 2;
    *result = (outcome){numbers[0], numbers[1]};
    remove(PLAN_FILE);
    return done;
}

static void compare(bench_run *run, const drift_geometry *level, const plan *walk, outcome own)
{
    const char *name = "characters: the same, against Rapier";
    outcome rapier;
    if (!play_rapier(level, walk, &rapier)) {
        bench_skip(name, "Rapier is not in build/peers; use `make bench`, from the project's root");
        return;
    }
    char peer[32];
    snprintf(peer, sizeof(peer), "Rapier %.1f", rapier.milliseconds);
    bench_report(run, (bench_figure){name, own.milliseconds, "ms", peer,
                                     rapier.milliseconds / TIMES_RAPIER});
    bench_note("its controller's calls alone, in WebAssembly; its walkers made %.2f m/s",
               rapier.speed);
}

void bench_characters(bench_run *run)
{
    const char *name = "characters: 1,000 on a level, a tick";
    const char *folder = getenv("DRIFT_TEST_DATA");
    char path[PATH_SIZE];
    snprintf(path, sizeof(path), "%s/" ARENA_FILE, folder ? folder : ".");
    arena map;
    drift_error error;
    if (!arena_load(&map, path, &error)) {
        bench_skip(name, "set DRIFT_TEST_DATA to the folder that holds " ARENA_FILE);
        return;
    }
    plan *walk = drift_allocate(NULL, 1, sizeof(*walk));
    make_plan(&map, walk);
    const outcome own = play(map.world, walk);
    bench_report(run, (bench_figure){name, own.milliseconds, "ms", NULL, TARGET});
    bench_note("the whole step on one core, over %u triangles; they made %.2f m/s of the %g wanted",
               map.triangles.index_count / 3, own.speed, SPEED);
    compare(run, &map.triangles, walk, own);
    drift_free(NULL, walk);
    arena_release(&map);
}
