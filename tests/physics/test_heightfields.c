// A heightfield against the triangle mesh of the same heights.
#include "physics/solids.h"

#include <stdlib.h>

enum {
    COLUMNS = 42,
    ROWS = 27,
};

#define CELL_X 0.5
#define CELL_Z 0.75

static drift_vec3 terrain_at(uint32_t column, uint32_t row)
{
    const double x = (column - (COLUMNS - 1) / 2.0) * CELL_X;
    const double z = (row - (ROWS - 1) / 2.0) * CELL_Z;
    return VEC(x, 0.02 * (x * x + z * z) + 0.2 * sin(1.3 * x) * cos(z), z);
}

static drift_collision_mesh *make_terrain(const drift_allocator *allocator, bool as_heights)
{
    float heights[COLUMNS * ROWS];
    drift_vec3 positions[COLUMNS * ROWS];
    uint32_t indices[6 * COLUMNS * ROWS];
    uint32_t count = 0;
    for (uint32_t at = 0; at < COLUMNS * ROWS; at++) {
        positions[at] = terrain_at(at % COLUMNS, at / COLUMNS);
        heights[at] = positions[at].y;
        const uint32_t cell[] = {0, COLUMNS, COLUMNS + 1, 0, COLUMNS + 1, 1};
        for (uint32_t n = 0; n < 6 && at % COLUMNS < COLUMNS - 1 && at / COLUMNS < ROWS - 1; n++) {
            indices[count++] = at + cell[n];
        }
    }
    const drift_heightfield_desc desc = {
        heights, COLUMNS, ROWS, {(COLUMNS - 1) * CELL_X, (ROWS - 1) * CELL_Z}};
    return as_heights ? drift_collision_mesh_create_heightfield(allocator, &desc, NULL)
                      : drift_collision_mesh_create(allocator, positions, COLUMNS * ROWS, indices,
                                                    count, NULL);
}

static drift_world *terrain_world(bool as_heights)
{
    drift_world *world = scene_world(true);
    drift_body_desc desc =
        scene_body(drift_shape_mesh(make_terrain(NULL, as_heights)), AT(1, 0, 0));
    desc.type = DRIFT_BODY_STATIC;
    desc.rotation = scene_turn(VEC(0.1, 1, 0), 30);
    assert_int_equal(drift_collision_mesh_triangles(desc.shape.mesh),
                     2 * (COLUMNS - 1) * (ROWS - 1));
    solid_add(world, desc);
    return world;
}

TEST(casts_meet_it_exactly_as_they_meet_the_mesh)
{
    drift_world *worlds[] = {terrain_world(false), terrain_world(true)};
    drift_random random = {4};
    uint32_t met = 0;
    for (uint32_t shot = 0; shot < 2000; shot++) {
        drift_cast cast = {.origin = drift_dvec3_from(solid_random_vector(&random, 10))};
        cast.translation = solid_random_vector(&random, 20);
        const drift_shape drum = drift_shape_cylinder(0.3f, 0.5f);
        drift_hit hits[2] = {0};
        for (uint32_t side = 0; side < 2; side++) {
            met += shot % 2 ? drift_world_cast_ray(worlds[side], &cast, &hits[side])
                            : drift_world_cast_shape(worlds[side], &cast, &drum,
                                                     drift_quat_identity(), &hits[side]);
        }
        assert_int_equal(hits[1].body.generation, hits[0].body.generation);
        assert_near(hits[1].fraction, hits[0].fraction, shot % 2 ? 0 : 1e-4);
        if (shot % 2) {
            assert_vec3_near(hits[1].normal, hits[0].normal, 0);
        }
    }
    assert_at_least(met, 400);
    drift_world_destroy(worlds[0]);
    drift_world_destroy(worlds[1]);
}

TEST(bodies_and_characters_move_on_it_as_on_the_mesh)
{
    drift_dvec3 ends[2][3];
    for (uint32_t side = 0; side < 2; side++) {
        drift_world *world = terrain_world(side);
        const drift_body bodies[] = {
            scene_add(world, scene_body(drift_shape_sphere(0.4f), AT(4, 1, 2))),
            solid_add(world, scene_body(solid_table(), AT(0, 1.2, -1))),
            scene_add_walker(world, scene_walker(AT(-3, 1.5, 5)), VEC(3, 0, 0))};
        scene_run(world, 120);
        for (uint32_t index = 0; index < 3; index++) {
            ends[side][index] = drift_body_position(world, bodies[index]);
        }
        assert_true(drift_character_get_status(world, bodies[2]).grounded);
        drift_world_destroy(world);
    }
    for (uint32_t index = 0; index < 3; index++) {
        assert_at_least(ends[1][index].y, -0.5);
        assert_at_most(scene_distance(ends[0][index], ends[1][index]), 0.005);
    }
}

// Adds up the sizes asked for.
static void *tally(void *total, void *memory, size_t size)
{
    if (size == 0) {
        free(memory);
        return NULL;
    }
    *(size_t *)total += size;
    return realloc(memory, size);
}

TEST(it_takes_under_ten_bytes_a_height)
{
    size_t total = 0;
    const drift_allocator allocator = {tally, &total};
    drift_collision_mesh_release(make_terrain(&allocator, true));
    assert_at_least((double)total, 4 * COLUMNS * ROWS);
    assert_at_most((double)total, 10 * COLUMNS * ROWS);
}

TEST(bad_heightfields_are_refused_by_name)
{
    const float heights[] = {0, 0, 0, 0, 0, NAN};
    const struct {
        drift_heightfield_desc desc;
        const char *words;
    } cases[] = {{{heights, 1, 4, {1, 1}}, "heightfield.columns"},
                 {{heights, 2, 100000, {1, 1}}, "heightfield.rows"},
                 {{NULL, 2, 2, {1, 1}}, "heightfield.heights is NULL"},
                 {{heights, 2, 2, {1, -1}}, "heightfield.size"},
                 {{heights, 2, 2, {NAN, 1}}, "heightfield.size"},
                 {{heights, 2, 3, {1, 1}}, "heightfield.heights[5]"}};
    for (uint32_t index = 0; index < DRIFT_COUNT(cases); index++) {
        drift_error error;
        assert_null(drift_collision_mesh_create_heightfield(NULL, &cases[index].desc, &error));
        assert_contains(error.message, cases[index].words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_meet_it_exactly_as_they_meet_the_mesh),
        cmocka_unit_test(bodies_and_characters_move_on_it_as_on_the_mesh),
        cmocka_unit_test(it_takes_under_ten_bytes_a_height),
        cmocka_unit_test(bad_heightfields_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
