// Characters and crates on a real level, as its authors made it: slivers, open seams and all.
#include "physics/scene.h"

#include "drift/model.h"
#include "drift/random.h"

typedef struct level {
    drift_world *world;
    drift_bounds bounds;
    drift_random random;
} level;

static level load_level(void)
{
    const test_path path = test_data_path("gltf/Level-zdm2/zdm2.glb");
    const drift_model_options options = {.skip_images = true};
    drift_model *model = drift_model_load(path.text, &options, NULL);
    assert_non_null(model);
    const drift_affine as_drawn = drift_affine_identity();
    drift_geometry triangles = drift_model_triangles(model, NULL, &as_drawn);
    drift_collision_mesh *mesh =
        drift_collision_mesh_create(NULL, triangles.positions, triangles.vertex_count,
                                    triangles.indices, triangles.index_count, NULL);
    assert_non_null(mesh);
    const level loaded = {scene_world(true), model->bounds, {11}};
    drift_body_desc desc = scene_body(drift_shape_mesh(mesh), AT(0, 0, 0));
    desc.type = DRIFT_BODY_STATIC;
    scene_add(loaded.world, desc);
    drift_collision_mesh_release(mesh);
    drift_geometry_release(&triangles);
    drift_model_destroy(model);
    return loaded;
}

static bool capsule_meets(const level *map, drift_dvec3 feet, float radius, drift_vec3 translation,
                          drift_hit *hit)
{
    const drift_cast cast = {.origin = AT(feet.x, feet.y + 0.9, feet.z),
                             .translation = translation,
                             .only_static = true};
    return drift_world_cast_capsule(map->world, &cast, radius, 1.1f + 2 * radius,
                                    drift_quat_identity(), hit);
}

// A ray meets both sides of a triangle, and a capsule only the front.
static bool is_indoors(const level *map, drift_dvec3 feet)
{
    for (uint32_t degrees = 0; degrees < 360; degrees += 45) {
        const drift_cast cast = {
            .origin = AT(feet.x, feet.y + 1, feet.z),
            .translation = drift_quat_rotate(scene_turn(VEC(0, 1, 0), degrees), VEC(100, 0, 0))};
        drift_hit any;
        drift_hit front;
        if (!drift_world_cast_ray(map->world, &cast, &any) || any.fraction < 0.008f ||
            !drift_world_cast_capsule(map->world, &cast, 0.01f, 0.02f, drift_quat_identity(),
                                      &front) ||
            front.fraction > any.fraction) {
            return false;
        }
    }
    return true;
}

// Level ground within the walls, with room to stand.
static drift_dvec3 find_floor(level *map)
{
    for (;;) {
        drift_dvec3 feet;
        feet.x = drift_random_range(&map->random, map->bounds.min.x, map->bounds.max.x);
        feet.y = drift_random_range(&map->random, map->bounds.min.y, map->bounds.max.y);
        feet.z = drift_random_range(&map->random, map->bounds.min.z, map->bounds.max.z);
        drift_hit hit;
        if (capsule_meets(map, feet, 0.7f, VEC(0, -1, 0), &hit) && hit.fraction > 0 &&
            hit.normal.y > 0.9999f && is_indoors(map, hit.point)) {
            return hit.point;
        }
    }
}

static drift_vec3 random_heading(level *map, float speed)
{
    const double degrees = 360 * drift_random_unit(&map->random);
    return drift_quat_rotate(scene_turn(VEC(0, 1, 0), degrees), VEC(speed, 0, 0));
}

// It never sinks into the level, and has its full speed wherever a higher, wider capsule is clear.
static void check_tick(const level *map, drift_body hero, drift_vec3 move)
{
    const drift_dvec3 before = drift_body_position(map->world, hero);
    const drift_vec3 shift = drift_vec3_scale(move, 1.0f / 60);
    const bool clear =
        !capsule_meets(map, AT(before.x, before.y + 0.1, before.z), 0.36f, shift, NULL) &&
        drift_character_get_status(map->world, hero).grounded;
    drift_world_step(map->world);
    const drift_dvec3 after = drift_body_position(map->world, hero);
    assert_false(capsule_meets(map, after, 0.34f, VEC(0, 0, 0), NULL));
    assert_at_most(scene_across(after, before), 0.15);
    if (clear) {
        assert_at_most(scene_across(after, drift_dvec3_offset(before, shift)), 0.02);
    }
}

TEST(characters_wander_without_sinking_in_or_snagging)
{
    level map = load_level();
    uint32_t ticks = 0;
    uint32_t grounded = 0;
    for (uint32_t trial = 0; trial < 30; trial++) {
        const drift_body hero =
            scene_add_walker(map.world, scene_walker(find_floor(&map)), VEC(0, 0, 0));
        drift_vec3 move = {0};
        for (uint32_t tick = 0; tick < 900; tick++) {
            if (tick % 90 == 0) {
                move = random_heading(&map, 4);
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
    drift_world_destroy(map.world);
}

TEST(dropped_crates_come_to_rest_on_its_floors)
{
    level map = load_level();
    drift_body crates[60];
    for (uint32_t index = 0; index < DRIFT_COUNT(crates); index++) {
        drift_body_desc desc = scene_body(BOX(0.6, 0.6, 0.6), find_floor(&map));
        desc.position.y += 1;
        desc.rotation = scene_turn(random_heading(&map, 1), 15);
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
    drift_world_destroy(map.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_wander_without_sinking_in_or_snagging),
        cmocka_unit_test(dropped_crates_come_to_rest_on_its_floors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
