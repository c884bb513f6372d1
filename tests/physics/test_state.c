// A world as a value: the same bits on any threads and lanes, and after any restore.
#include "physics/solids.h"

#include "sim/physics/solver/kernels.h"
#include "sim/physics/world.h"

enum {
    TICKS = 240,
    SAVED_TICK = 70,
    SOLIDS = 12,
};

typedef struct game {
    drift_world *world;
    drift_body hero, last_piece, spawned;
} game;

static drift_collision_mesh *make_yard(void)
{
    scene_quads quads = {0};
    scene_grid(&quads, -20, -20, 20, 20, 2, 0);
    scene_wall(&quads, 3.5, 0, 0.3, -20, 20);
    scene_floor(&quads, 3.5, 20, -20, 20, 0.3);
    return scene_mesh(&quads);
}

static drift_shape make_solid(uint32_t index)
{
    drift_random random = {index};
    return solid_any(&random);
}

static game start_game(drift_world_desc desc, uint32_t side)
{
    game made = {.world = drift_world_create(&desc, NULL)};
    drift_body_desc yard = scene_body(drift_shape_mesh(make_yard()), AT(0, 0, 0));
    yard.type = DRIFT_BODY_STATIC;
    scene_add(made.world, yard);
    drift_collision_mesh_release(yard.shape.mesh);
    drift_body_desc sensor = scene_block(AT(-2, 0, -2), AT(2, 1, 2));
    sensor.sensor = true;
    scene_add(made.world, sensor);
    scene_add(made.world, scene_body(BOX(1, 1, 1), AT(-15, 0.5, 0)));
    for (uint32_t index = 0; index < SOLIDS; index++) {
        solid_add(made.world, scene_body(make_solid(index), AT(3.2 + 0.05 * index, 1 + index, 7)));
    }
    made.last_piece = scene_pile(made.world, side, 6);
    made.hero = scene_add_walker(made.world, scene_walker(AT(-8, 0, 0)), VEC(4, 0, 0));
    return made;
}

static uint64_t play_tick(game *played, uint32_t tick)
{
    if (tick % 40 == 10) {
        drift_body_destroy(played->world, played->spawned);
        drift_body_desc desc = scene_body(BOX(1, 1, 1), AT(-15, 1.4, 0.2));
        desc.type = tick % 80 == 10 ? DRIFT_BODY_DYNAMIC : DRIFT_BODY_STATIC;
        played->spawned = scene_add(played->world, desc);
        drift_character_jump(played->world, played->hero);
    }
    drift_world_step(played->world);
    drift_state *state = drift_world_state(played->world);
    assert_true(drift_state_audit(state, NULL));
    uint32_t enters;
    drift_world_sensor_enters(played->world, &enters);
    return drift_state_fingerprint(state) + enters;
}

static void play_all(uint32_t threads, const drift_kernels *kernels, uint64_t *fingerprints)
{
    drift_world_desc desc = drift_world_defaults();
    desc.jobs = drift_jobs_create(NULL, threads);
    desc.expected_bodies = 100 * (threads - 1);
    game played = start_game(desc, 8);
    played.world->kernels = kernels;
    for (uint32_t tick = 0; tick < TICKS / 2; tick++) {
        fingerprints[tick] = play_tick(&played, tick);
        scene_require_sound(played.world);
    }
    assert_near(drift_body_position(played.world, played.last_piece).y, 2, 1.85);
    drift_world_destroy(played.world);
    drift_jobs_destroy(desc.jobs);
}

TEST(neither_threads_nor_vector_width_change_a_bit)
{
    uint64_t alone[TICKS / 2];
    uint64_t other[TICKS / 2];
    play_all(1, drift_kernels_best(), alone);
    assert_true(alone[0] != alone[1]);
    play_all(2, drift_kernels_best(), other);
    assert_memory_equal(other, alone, sizeof(alone));
    play_all(5, &drift_kernels_portable, other);
    assert_memory_equal(other, alone, sizeof(alone));
}

static void require_replay(game played, const drift_snapshot *snapshot, const uint64_t *want)
{
    assert_true(drift_state_restore(drift_world_state(played.world), snapshot, NULL));
    for (uint32_t tick = SAVED_TICK; tick < TICKS; tick++) {
        assert_true(play_tick(&played, tick) == want[tick]);
    }
}

TEST(a_restored_world_plays_the_same_here_and_in_a_fresh_one)
{
    game played = start_game(drift_world_defaults(), 4);
    game saved = played;
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    uint64_t fingerprints[TICKS];
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        if (tick == SAVED_TICK) {
            drift_state_save(drift_world_state(played.world), snapshot);
            saved = played;
        }
        fingerprints[tick] = play_tick(&played, tick);
    }
    scene_pile(played.world, 2, 2);
    require_replay(saved, snapshot, fingerprints);
    drift_world_destroy(played.world);

    saved.world = scene_weightless_world();
    const drift_shape yard = drift_shape_mesh(make_yard());
    drift_world_add_shape(saved.world, &yard);
    drift_shape_release(&yard);
    for (uint32_t index = 0; index < SOLIDS; index++) {
        const drift_shape solid = make_solid(index);
        drift_world_add_shape(saved.world, &solid);
        drift_shape_release(&solid);
    }
    require_replay(saved, snapshot, fingerprints);
    drift_world_destroy(saved.world);
    drift_snapshot_destroy(snapshot);
}

TEST(restoring_without_a_mesh_is_reported)
{
    const game played = start_game(drift_world_defaults(), 1);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_state_save(drift_world_state(played.world), snapshot);
    test_logger log;
    test_logger_start(&log);
    drift_world_desc desc = drift_world_defaults();
    desc.logger = &log.logger;
    drift_world *fresh = drift_world_create(&desc, NULL);
    assert_true(drift_state_restore(drift_world_state(fresh), snapshot, NULL));
    drift_world_step(fresh);
    assert_contains(log.last, "drift_world_add_shape");
    scene_run(fresh, 30);
    assert_at_most(drift_body_position(fresh, played.hero).y, -1);
    drift_world_destroy(fresh);
    drift_world_destroy(played.world);
    drift_snapshot_destroy(snapshot);
}

TEST(a_world_within_its_expected_size_never_allocates_in_play)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_world_desc desc = drift_world_defaults();
    desc.allocator = &counter.allocator;
    desc.jobs = drift_jobs_create(NULL, 2);
    desc.expected_bodies = 128;
    game played = start_game(desc, 4);
    const long before = counter.allocations;
    for (uint32_t tick = 0; tick < 300; tick++) {
        play_tick(&played, tick);
    }
    assert_int_equal(counter.allocations, before);
    drift_world_destroy(played.world);
    assert_int_equal(counter.live, 0);
    drift_jobs_destroy(desc.jobs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_threads_nor_vector_width_change_a_bit),
        cmocka_unit_test(a_restored_world_plays_the_same_here_and_in_a_fresh_one),
        cmocka_unit_test(restoring_without_a_mesh_is_reported),
        cmocka_unit_test(a_world_within_its_expected_size_never_allocates_in_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
