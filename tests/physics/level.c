// Characters and crates on a real level, as its authors made it: slivers, open seams and all.
#include "physics/arena.h"
#include "physics/scene.h"

#include "sim/physics/collision/probe.h"

#include <stdlib.h>

static arena load_level(void)
{
    arena map;
    assert_true(arena_load(&map, test_data_path(ARENA_FILE).text, NULL));
    return map;
}

// It never sinks into the level, and has its full speed wherever a higher, wider capsule is clear.
static void check_tick(const arena *map, drift_body hero, drift_vec3 move)
{
    const drift_dvec3 before = drift_body_position(map->world, hero);
    const drift_vec3 shift = drift_vec3_scale(move, 1.0f / 60);
    const bool clear =
        !arena_capsule_meets(map, AT(before.x, before.y + 0.06, before.z), 0.385f, shift, NULL) &&
        drift_character_get_status(map->world, hero).grounded;
    drift_world_step(map->world);
    const drift_dvec3 after = drift_body_position(map->world, hero);
    assert_false(arena_capsule_meets(map, after, 0.34f, VEC(0, 0, 0), NULL));
    assert_at_most(scene_across(after, before), 0.15);
    if (clear) {
        assert_at_most(scene_across(after, drift_dvec3_offset(before, shift)), 0.02);
    }
}

TEST(characters_wander_without_sinking_in_or_snagging)
{
    arena map = load_level();
    uint32_t ticks = 0;
    uint32_t grounded = 0;
    for (uint32_t trial = 0; trial < 30; trial++) {
        const drift_body hero =
            scene_add_walker(map.world, scene_walker(arena_find_floor(&map)), VEC(0, 0, 0));
        drift_vec3 move = {0};
        for (uint32_t tick = 0; tick < 900; tick++) {
            if (tick % 90 == 0) {
                move = arena_heading(&map, 4);
                drift_character_move(map.world, hero, move);
            }
            if (tick % 400 == 399) {
                drift_character_jump(map.world, hero);
            }
            check_tick(&map, hero, move);
            const drift_character_status status = drift_character_get_status(map.world, hero);
            // The level is open to the sky, and it is possible to fall off it.
            if (status.velocity.y < -20) {
                break;
            }
            ticks++;
            grounded += status.grounded;
        }
        drift_body_destroy(map.world, hero);
    }
    assert_at_least(grounded, 0.7 * ticks);
    arena_release(&map);
}

// From its front. By signed volumes, in doubles, sharing no code with the sweeps that it checks.
static bool enters_triangle(const drift_geometry *mesh, uint32_t first, drift_dvec3 from,
                            drift_dvec3 to)
{
    double corners[3][3];
    for (uint32_t corner = 0; corner < 3; corner++) {
        const drift_vec3 at = mesh->positions[mesh->indices[first + corner]];
        corners[corner][0] = at.x - from.x;
        corners[corner][1] = at.y - from.y;
        corners[corner][2] = at.z - from.z;
    }
    const double way[] = {to.x - from.x, to.y - from.y, to.z - from.z};
    double volume = 0;
    double along = 0;
    for (uint32_t edge = 0; edge < 3; edge++) {
        const double *a = corners[edge];
        const double *b = corners[(edge + 1) % 3];
        const double *c = corners[(edge + 2) % 3];
        const double across[] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                                 a[0] * b[1] - a[1] * b[0]};
        const double side = across[0] * way[0] + across[1] * way[1] + across[2] * way[2];
        if (side > 0) {
            return false;
        }
        along += side;
        volume = across[0] * c[0] + across[1] * c[1] + across[2] * c[2];
    }
    return along < 0 && volume <= 0 && volume >= along;
}

// The triangles within some metres of a point, which are listed again when the walker has left it.
typedef struct neighbourhood {
    drift_dvec3 center;
    DRIFT_ARRAY(uint32_t) firsts;
} neighbourhood;

static bool passes_through(const arena *map, neighbourhood *near, drift_dvec3 from, drift_dvec3 to)
{
    const drift_geometry *mesh = &map->triangles;
    if (scene_distance(near->center, from) > 3 || scene_distance(near->center, to) > 3) {
        near->center = from;
        near->firsts.count = 0;
        const drift_bounds box = {drift_vec3_add(drift_vec3_from(from), drift_vec3_splat(-3.1f)),
                                  drift_vec3_add(drift_vec3_from(from), drift_vec3_splat(3.1f))};
        for (uint32_t first = 0; first < mesh->index_count; first += 3) {
            drift_bounds own = drift_bounds_empty();
            for (uint32_t corner = 0; corner < 3; corner++) {
                own = drift_bounds_include(own, mesh->positions[mesh->indices[first + corner]]);
            }
            if (drift_bounds_overlap(&own, &box)) {
                DRIFT_ARRAY_PUSH(NULL, &near->firsts, first);
            }
        }
    }
    bool passes = false;
    for (uint32_t index = 0; index < near->firsts.count; index++) {
        passes |= enters_triangle(mesh, near->firsts.items[index], from, to);
    }
    return passes;
}

// It can get half a metre away by walking or jumping in one of eight directions.
static bool can_leave(arena *map, drift_body hero)
{
    drift_state *state = drift_world_state(map->world);
    drift_snapshot *before = drift_snapshot_create(NULL);
    drift_state_save(state, before);
    const drift_dvec3 start = drift_body_position(map->world, hero);
    bool left = false;
    for (uint32_t way = 0; way < 16 && !left; way++) {
        drift_character_move(map->world, hero,
                             drift_quat_rotate(scene_turn(VEC(0, 1, 0), 45 * way), VEC(4, 0, 0)));
        if (way >= 8) {
            drift_character_jump(map->world, hero);
        }
        for (uint32_t tick = 0; tick < 40; tick++) {
            drift_world_step(map->world);
        }
        left = scene_across(drift_body_position(map->world, hero), start) > 0.5;
        drift_state_restore(state, before, NULL);
    }
    drift_snapshot_destroy(before);
    return left;
}

static void choose_moves(arena *map, drift_body hero)
{
    const float speed = drift_random_range(&map->random, 1, 12);
    drift_character_move(map->world, hero, arena_heading(map, speed));
    drift_character_crouch(map->world, hero, drift_random_unit(&map->random) < 0.15f);
    if (drift_random_unit(&map->random) < 0.4f) {
        drift_character_jump(map->world, hero);
    }
}

TEST(a_long_random_walk_never_passes_through_a_triangle_or_sticks)
{
    const uint32_t ticks = getenv("DRIFT_TEST_LONG") ? 1000000 : 50000;
    arena map = load_level();
    const drift_body hero =
        scene_add_walker(map.world, scene_walker(arena_find_floor(&map)), VEC(0, 0, 0));
    neighbourhood near = {.center.y = 1000};
    drift_dvec3 last_seen = {0};
    uint32_t falls = 0;
    uint32_t stalls = 0;
    const drift_dvec3 start = drift_body_position(map.world, hero);
    assert_true(passes_through(&map, &near, drift_dvec3_offset(start, VEC(0, 0.1, 0)),
                               drift_dvec3_offset(start, VEC(0, -0.1, 0))));
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const drift_dvec3 before = drift_body_position(map.world, hero);
        if (tick % 45 == 0) {
            const bool stalled = scene_distance(before, last_seen) < 0.3;
            stalls += stalled;
            assert_true(!stalled || can_leave(&map, hero));
            last_seen = before;
            choose_moves(&map, hero);
        }
        drift_world_step(map.world);
        const drift_dvec3 after = drift_body_position(map.world, hero);
        // At the knee and at the head, which is there even in a crouch.
        for (uint32_t level = 0; level < 2; level++) {
            const drift_vec3 lift = VEC(0, level ? 0.9 : 0.45, 0);
            assert_false(passes_through(&map, &near, drift_dvec3_offset(before, lift),
                                        drift_dvec3_offset(after, lift)));
        }
        assert_false(drift_character_get_status(map.world, hero).sealed);
        if (after.y < map.bounds.min.y - 2 || tick % 5000 == 4999) {
            falls += after.y < map.bounds.min.y - 2;
            drift_body_set_pose(map.world, hero, arena_find_floor(&map), drift_quat_identity());
            drift_body_set_velocity(map.world, hero, VEC(0, 0, 0));
        }
    }
    print_message("%u ticks, %u falls off the level, %u stalls that it could leave\n", ticks, falls,
                  stalls);
    DRIFT_ARRAY_FREE(NULL, &near.firsts);
    arena_release(&map);
}

TEST(dropped_crates_come_to_rest_on_its_floors)
{
    arena map = load_level();
    drift_body crates[60];
    for (uint32_t index = 0; index < DRIFT_COUNT(crates); index++) {
        drift_body_desc desc = scene_body(BOX(0.6, 0.6, 0.6), arena_find_floor(&map));
        desc.position.y += 1;
        desc.rotation = scene_turn(arena_heading(&map, 1), 15);
        crates[index] = scene_add(map.world, desc);
    }
    scene_run(map.world, 300);
    for (uint32_t index = 0; index < DRIFT_COUNT(crates); index++) {
        // Half its side above a floor, or at most half its diagonal where it leans on something.
        const drift_cast down = {.origin = drift_body_position(map.world, crates[index]),
                                 .translation = VEC(0, -1, 0),
                                 .only_static = true};
        drift_hit hit;
        assert_true(drift_world_cast_ray(map.world, &down, &hit));
        assert_at_least(hit.fraction, 0.3 - 0.002);
        assert_at_most(hit.fraction, 0.3 * sqrt(3));
    }
    assert_int_equal(drift_world_count(map.world).awake, 0);
    arena_release(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_wander_without_sinking_in_or_snagging),
        cmocka_unit_test(a_long_random_walk_never_passes_through_a_triangle_or_sticks),
        cmocka_unit_test(dropped_crates_come_to_rest_on_its_floors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
