// Queries beside plain loops, searches beside a scan, and what one entity costs.
#include "bench.h"

#include "drift/random.h"
#include "drift/transform.h"

#include <stdio.h>

#define STEP (1.0f / 60)
#define NANOSECONDS_A_MILLISECOND 1e6

enum {
    CROWD = 1000000,
    SCATTERED = 100000,
    SEARCHES = 10000,
    SCANS = 20,
    ROUNDS = 15,
    PEER_SIZE = 32,
};

typedef struct place {
    drift_vec3 position;
} place;

typedef struct motion {
    drift_vec3 velocity;
} motion;

static const drift_field place_fields[] = {{DRIFT_FIELD(place, position, VEC3)}};
static const drift_field motion_fields[] = {
    {DRIFT_FIELD(motion, velocity, VEC3), .initial = {1, 2, 3}}};
static const drift_schema place_schema = DRIFT_SCHEMA("place", place, place_fields, NULL);
static const drift_schema motion_schema = DRIFT_SCHEMA("motion", motion, motion_fields, NULL);
static const drift_schema frozen_schema = {.name = "frozen"};

// The same things as entities and as plain arrays.
typedef struct crowd {
    drift_state *state;
    drift_entities *entities;
    drift_entity *handles;
    drift_vec3 *positions, *velocities;
    uint32_t *velocity_rows; // by position
    bool *frozen;
    drift_random random;
    double sink; // so that no work can be left out
} crowd;

typedef void work(crowd *c);

static crowd crowd_create(uint32_t count)
{
    crowd c = {
        .state = drift_state_create(NULL),
        .handles = drift_allocate(NULL, count, sizeof(*c.handles)),
        .positions = drift_allocate(NULL, count, sizeof(*c.positions)),
        .velocities = drift_allocate(NULL, count, sizeof(*c.velocities)),
        .velocity_rows = drift_allocate(NULL, count, sizeof(*c.velocity_rows)),
        .frozen = drift_allocate(NULL, count, sizeof(*c.frozen)),
    };
    c.entities = drift_entities_create(NULL, c.state, NULL);
    drift_component_register(c.entities, &place_schema, NULL);
    drift_component_register(c.entities, &motion_schema, NULL);
    drift_component_register(c.entities, &frozen_schema, NULL);
    for (uint32_t i = 0; i < count; ++i) {
        c.handles[i] = drift_entity_create(c.entities, NULL, NULL);
        c.velocities[i] = (drift_vec3){1, 2, 3};
        drift_entity_set(c.entities, c.handles[i], &place_schema, NULL, NULL);
        drift_entity_set(c.entities, c.handles[i], &motion_schema, NULL, NULL);
    }
    return c;
}

static void crowd_destroy(crowd *c)
{
    drift_entities_destroy(c->entities);
    drift_state_destroy(c->state);
    drift_free(NULL, c->handles);
    drift_free(NULL, c->positions);
    drift_free(NULL, c->velocities);
    drift_free(NULL, c->velocity_rows);
    drift_free(NULL, c->frozen);
}

static double time_of(crowd *c, work *run)
{
    drift_state_fingerprint(c->state); // As between two ticks: every page must be stamped again.
    const double start = bench_thread_milliseconds();
    run(c);
    return bench_thread_milliseconds() - start;
}

// The two take turns, so that the machine's moods fall on both.
static void compare(bench_run *run, const char *name, crowd *c, work *ours, work *plain,
                    double target)
{
    double our_times[ROUNDS];
    double plain_times[ROUNDS];
    double ratios[ROUNDS];
    for (int i = 0; i < ROUNDS; ++i) {
        our_times[i] = time_of(c, ours);
        plain_times[i] = time_of(c, plain);
        ratios[i] = our_times[i] / plain_times[i];
    }
    char peer[PEER_SIZE];
    snprintf(peer, sizeof(peer), "C %.2f ms", bench_median(plain_times, ROUNDS));
    bench_report(run, (bench_figure){name, bench_median(ratios, ROUNDS), "x", peer, target});
    bench_note("%.2f ms; the middle half of the rounds gave %.2f to %.2f",
               bench_median(our_times, ROUNDS), ratios[ROUNDS / 4], ratios[3 * ROUNDS / 4]);
}

static void report_each(bench_run *run, const char *name, crowd *c, work *ours, uint32_t count,
                        const char *peer)
{
    double times[ROUNDS];
    for (int i = 0; i < ROUNDS; ++i) {
        times[i] = time_of(c, ours) * NANOSECONDS_A_MILLISECOND / count;
    }
    bench_report(run, (bench_figure){name, bench_median(times, ROUNDS), "ns", peer, 0});
    bench_note("the rounds gave %.0f to %.0f", times[0], times[ROUNDS - 1]);
}

static inline void advance(drift_vec3 *positions, const drift_vec3 *velocities, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        positions[i] = drift_vec3_add_scaled(positions[i], velocities[i], STEP);
    }
}

static void advance_by(crowd *c, drift_query query)
{
    while (drift_query_next(c->entities, &query)) {
        drift_vec3 *positions = drift_query_edit(&query, 0, offsetof(place, position));
        advance(positions, drift_query_read(&query, 1, offsetof(motion, velocity)), query.count);
    }
}

static void query_all(crowd *c)
{
    advance_by(c, (drift_query){.with = {&place_schema, &motion_schema}});
}

static void query_unfrozen(crowd *c)
{
    advance_by(c,
               (drift_query){.with = {&place_schema, &motion_schema}, .without = {&frozen_schema}});
}

static void loop_all(crowd *c)
{
    advance(c->positions, c->velocities, drift_entity_count(c->entities));
}

static void loop_unfrozen(crowd *c)
{
    for (uint32_t i = 0; i < CROWD; ++i) {
        advance(&c->positions[i], &c->velocities[i], !c->frozen[i]);
    }
}

static void loop_shuffled(crowd *c)
{
    for (uint32_t i = 0; i < CROWD; ++i) {
        advance(&c->positions[i], &c->velocities[c->velocity_rows[i]], 1);
    }
}

static void freeze(crowd *c, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t chosen = drift_random_below(&c->random, CROWD);
        c->frozen[chosen] = true;
        drift_entity_set(c->entities, c->handles[chosen], &frozen_schema, NULL, NULL);
    }
}

static void shuffle_motions(crowd *c)
{
    uint32_t *order = drift_allocate(NULL, CROWD, sizeof(*order));
    for (uint32_t i = 0; i < CROWD; ++i) {
        const uint32_t other = drift_random_below(&c->random, i + 1);
        order[i] = order[other];
        order[other] = i;
        drift_entity_remove(c->entities, c->handles[i], &motion_schema);
    }
    for (uint32_t row = 0; row < CROWD; ++row) {
        c->velocity_rows[order[row]] = row;
        drift_entity_set(c->entities, c->handles[order[row]], &motion_schema, NULL, NULL);
    }
    drift_free(NULL, order);
}

static void report_snapshot(bench_run *run, crowd *c)
{
    const double rows = 2.0 * CROWD + drift_component_count(c->entities, &frozen_schema);
    const double fields = (double)CROWD * (sizeof(place) + sizeof(motion));
    const double bound = fields + 12 * rows + 8.0 * CROWD;
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_state_save(c->state, snapshot);
    bench_report(run, (bench_figure){"entities: a full snapshot, for each entity",
                                     (double)drift_snapshot_size(snapshot) / CROWD, "B", NULL,
                                     bound / CROWD});
    drift_snapshot_destroy(snapshot);
}

static void bench_queries(bench_run *run)
{
    crowd c = crowd_create(CROWD);
    compare(run, "entities: a query of 1,000,000", &c, query_all, loop_all, 1.2);
    freeze(&c, CROWD / 1000);
    compare(run, "entities: the same without 1 in 1,000", &c, query_unfrozen, loop_unfrozen, 0);
    report_snapshot(run, &c);
    freeze(&c, CROWD / 10);
    compare(run, "entities: the same without 1 in 10", &c, query_unfrozen, loop_unfrozen, 0);
    shuffle_motions(&c);
    compare(run, "entities: shuffled rows, beside an indexed loop", &c, query_all, loop_shuffled,
            0);
    crowd_destroy(&c);
}

static drift_dvec3 any_point(crowd *c)
{
    const double x = drift_random_range(&c->random, 0, 1000);
    const double y = drift_random_range(&c->random, 0, 20);
    return (drift_dvec3){x, y, drift_random_range(&c->random, 0, 1000)};
}

static void get_each(crowd *c)
{
    for (uint32_t i = 0; i < SCATTERED; ++i) {
        drift_transform transform;
        drift_entity_get(c->entities, c->handles[i], &drift_transform_schema, &transform);
        c->sink += transform.position.x;
    }
}

static void set_each(crowd *c)
{
    drift_transform transform = drift_transform_defaults();
    for (uint32_t i = 0; i < SCATTERED; ++i) {
        transform.position = drift_dvec3_from(c->positions[i]);
        drift_entity_set(c->entities, c->handles[i], &drift_transform_schema, &transform, NULL);
    }
}

static void create_and_destroy(crowd *c)
{
    for (uint32_t i = 0; i < SCATTERED; ++i) {
        drift_entity_destroy(c->entities, c->handles[i]);
        c->handles[i] = drift_entity_create(c->entities, NULL, NULL);
        drift_entity_set(c->entities, c->handles[i], &place_schema, NULL, NULL);
        drift_entity_set(c->entities, c->handles[i], &motion_schema, NULL, NULL);
    }
}

static void search_once(crowd *c)
{
    drift_neighbor found;
    drift_entities_nearest(c->entities, &(drift_entity_search){.point = any_point(c)}, &found, 1);
    c->sink += found.distance;
}

static void search(crowd *c)
{
    for (uint32_t i = 0; i < SEARCHES; ++i) {
        search_once(c);
    }
}

static void scan(crowd *c)
{
    for (uint32_t round = 0; round < SCANS; ++round) {
        const drift_vec3 point = drift_vec3_from(any_point(c));
        float least = FLT_MAX;
        for (uint32_t i = 0; i < SCATTERED; ++i) {
            const drift_vec3 gap = drift_vec3_subtract(c->positions[i], point);
            least = drift_min(least, drift_vec3_dot(gap, gap));
        }
        c->sink += least;
    }
}

static void move_all_and_search(crowd *c)
{
    drift_query query = {.with = {&drift_transform_schema}};
    while (drift_query_next(c->entities, &query)) {
        drift_dvec3 *positions = drift_query_edit(&query, 0, offsetof(drift_transform, position));
        for (uint32_t i = 0; i < query.count; ++i) {
            positions[i].x += STEP * c->positions[i].y;
        }
    }
    drift_entities_end_tick(c->entities);
    search_once(c);
}

static void bench_one_by_one(bench_run *run)
{
    crowd c = crowd_create(SCATTERED);
    report_each(run, "entities: destroy one, and make one of 2 parts", &c, create_and_destroy,
                SCATTERED, NULL);
    for (uint32_t i = 0; i < SCATTERED; ++i) {
        c.positions[i] = drift_vec3_from(any_point(&c));
    }
    report_each(run, "entities: set a transform", &c, set_each, SCATTERED, NULL);
    report_each(run, "entities: get a transform", &c, get_each, SCATTERED, NULL);
    char peer[PEER_SIZE];
    snprintf(peer, sizeof(peer), "scan %.0f ns",
             time_of(&c, scan) * NANOSECONDS_A_MILLISECOND / SCANS);
    report_each(run, "entities: the nearest of 100,000", &c, search, SEARCHES, peer);
    report_each(run, "entities: move all and search again, for each", &c, move_all_and_search,
                SCATTERED, NULL);
    crowd_destroy(&c);
}

void bench_entities(bench_run *run)
{
    bench_queries(run);
    bench_one_by_one(run);
}
