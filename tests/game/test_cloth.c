// The `cloth` component, from scenes, C and scripts. tests/physics has how a sheet moves.
#include "drift/saving.h"
#include "game/cloth/cloth.h"
#include "sim/physics/cloth/sheet.h"

// After those, whose parameters would shadow its types.
#include "game/studio.h"

#define GRID "'grid': {'columns': 5, 'rows': 5}"
#define BANNER "{'name': 'sheet', 'cloth': {" GRID ", 'pinned': 'top', 'damping': 3}}"
#define AT(x, y, z) drift_vec3_make(x, y, z)

static drift_cloth sheet_of(drift_game *game)
{
    return drift_game_cloth(game, named(game, "sheet"));
}

static drift_vec3 at(drift_game *game, uint32_t vertex)
{
    return drift_vec3_from(drift_cloth_position(drift_game_cloths(game), sheet_of(game), vertex));
}

static drift_cloth_component component_of(const drift_game *game)
{
    drift_cloth_component cloth;
    assert_true(drift_entity_get(game->entities, named(game, "sheet"),
                                 &drift_cloth_component_schema, &cloth));
    return cloth;
}

static void write_component(drift_game *game, drift_cloth_component cloth)
{
    assert_true(drift_entity_set(game->entities, named(game, "sheet"),
                                 &drift_cloth_component_schema, &cloth, NULL));
}

TEST(each_pinning_holds_its_vertices_where_the_entity_has_put_them)
{
    // A bit for each vertex of a grid of three by three.
    const uint32_t held[] = {0, 0007, 0111, 0707, 0005, 0505};
    drift_game *game = make_game("{'name': 'sheet', 'transform': {'position': [0, 5, 0], 'scale': "
                                 "[2, 4, 1], 'rotation': [-1, 0, 0, 1]}, 'cloth': {'grid': "
                                 "{'columns': 3, 'rows': 3}, 'stretch': 1}}",
                                 NULL);
    assert_vec3_near(at(game, 0), AT(-1, 5, -2), 1e-5);
    for (uint32_t pinning = 0; pinning < DRIFT_COUNT(held); ++pinning) {
        drift_cloth_component cloth = component_of(game);
        cloth.pinned = pinning;
        write_component(game, cloth);
        run_ticks(game, 10, NULL);
        for (uint32_t vertex = 0; vertex < 9; ++vertex) {
            assert_int_equal(at(game, vertex).y > 4.999f, held[pinning] >> vertex & 1);
        }
    }
    drift_game_destroy(game);
}

TEST(pins_move_with_their_holder_and_let_go_when_it_is_destroyed)
{
    drift_game *game = make_game("{'name': 'sheet', 'cloth': {" GRID
                                 ", 'pins': [[0.45, 0.6, 0]], 'holder': 'cart'}},"
                                 "{'name': 'cart', 'transform': {'position': [0, 3, 0]}, "
                                 "'collider': {'sphere': 0.1}, 'body': {'type': "
                                 "'kinematic', 'velocity': [2, 0, 0]}}",
                                 NULL);
    run_ticks(game, 60, NULL);
    assert_vec3_near(at(game, 4), AT(2.5f, 0.5f, 0), 1e-3);
    drift_entity_destroy(game->entities, named(game, "cart"));
    run_ticks(game, 60, NULL);
    assert_true(at(game, 4).y < -0.5f);
    drift_game_destroy(game);
}

TEST(the_weather_blows_it_unless_it_has_its_own_wind_and_only_a_new_shape_makes_it_again)
{
    drift_game *game = make_game(BANNER ", {'weather': {'wind': [0, 0, 3], 'gusts': 0}}", NULL);
    run_ticks(game, 90, NULL);
    assert_true(at(game, 22).z > 0.5f);
    const drift_cloth first = sheet_of(game);
    drift_cloth_component cloth = component_of(game);
    cloth.has_wind = true;
    cloth.wind = AT(0, 0, -6);
    cloth.density = 0.5f;
    write_component(game, cloth);
    run_ticks(game, 120, NULL);
    assert_true(at(game, 22).z < -0.5f);
    assert_near(drift_cloth_mass(drift_game_cloths(game), first), 0.5, 1e-5);

    cloth.grid.rows = 2;
    write_component(game, cloth);
    assert_int_equal(drift_cloth_vertices(drift_game_cloths(game), first), 0);
    const drift_cloth second = sheet_of(game);
    assert_int_equal(drift_cloth_vertices(drift_game_cloths(game), second), 10);
    drift_entity_destroy(game->entities, named(game, "sheet"));
    assert_int_equal(drift_cloth_vertices(drift_game_cloths(game), second), 0);
    drift_game_destroy(game);
}

TEST(a_model_or_a_list_of_triangles_gives_its_shape)
{
    write_json("floor.gltf", FLOOR_MODEL);
    drift_game *game = make_game(
        "{'name': 'sheet', 'cloth': {'model': 'floor.gltf'}}, {'name': 'other', 'cloth': "
        "{'triangles': {'positions': [[0, 0, 0], [2, 0, 0], [0, 3, 0]], 'indices': [0, 1, 2]}}}",
        NULL);
    const drift_cloths *cloths = drift_game_cloths(game);
    assert_near(drift_cloth_mass(cloths, sheet_of(game)), 0.2 * 40 * 40 / 2, 1e-3);
    assert_near(drift_cloth_mass(cloths, drift_game_cloth(game, named(game, "other"))), 0.2 * 3,
                1e-6);
    drift_game_destroy(game);
}

TEST(a_checkpoint_goes_on_alike_in_another_game_and_a_damaged_one_is_refused)
{
    const char *scene = BANNER ", {'weather': {'wind': [1, 0, 3]}}";
    drift_game *game = make_game(scene, NULL);
    drift_game *other = make_game(scene, NULL);
    run_ticks(game, 20, NULL);
    drift_cloth_release(drift_game_cloths(game), sheet_of(game), 0, NULL);
    const test_path path = test_scratch_path("cloth.checkpoint");
    assert_true(drift_checkpoint_save(game, path.text, NULL));
    assert_true(drift_checkpoint_load(other, path.text, NULL));
    run_ticks(game, 20, NULL);
    run_ticks(other, 20, NULL);
    assert_true(fingerprint_of(game) == fingerprint_of(other));

    drift_state_array *links = drift_game_cloths(game)->runs[DRIFT_RUN_LINKS];
    ((drift_sheet_link *)drift_state_edit(links, 3))->points[1] = 25;
    assert_true(drift_checkpoint_save(game, path.text, NULL));
    const uint64_t before = fingerprint_of(other);
    drift_error error;
    assert_false(drift_checkpoint_load(other, path.text, &error));
    assert_contains(error.message, "cloth.links[3]");
    assert_true(fingerprint_of(other) == before);
    drift_game_destroy(game);
    drift_game_destroy(other);
}

TEST(a_scene_with_a_bad_cloth_is_refused_by_name)
{
    const char *const cases[][2] = {
        {"{'cloth': {'push': 3}}", "push"},
        {"{'cloth': {'grid': {'columns': 999, 'rows': 999}}}", "at most 65536 vertices"},
        {"{'cloth': {'triangles': {}}}", "no triangles"},
        {"{'cloth': {'triangles': {'positions': [[0, 0, 0]], 'indices': [0, 0, 1]}}}",
         "cloth.triangles"},
        {"{'cloth': {'triangles': {'uvs': [[0, 0]]}}}", "uvs has 1 items"},
        {"{'cloth': {'model': 'absent.glb'}}", "absent.glb"},
        {"{'transform': {'scale': [5000, 1, 1]}, 'cloth': {'grid': {}}}", "within 1000 m"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        assert_scene_refused(cases[i][0], cases[i][1]);
    }
}

static const char script[] =
    "import { vertices, position, velocity, nearest, pin, pinTo, release, addImpulse, setWind } "
    "from \"drift/cloth\"\n"
    "import { named } from \"drift/entities\"\n"
    "import { ticks } from \"drift/game\"\n"
    "fn start(world: World) {\n"
    "    let e = entities.named(\"sheet\")\n"
    "    e.cloth = cloth { grid_columns: 5, grid_rows: 5, pinned: ClothPinned.Top, damping: 3 }\n"
    "    for i in 0..4 { cloth.release(e, i) }\n"
    "    cloth.pin(e, cloth.vertices(e) - 1, vec3(0.5, -0.3, 0.4))\n"
    "    let corner = cloth.nearest(e, vec3(-1, -1, 0))\n"
    "    cloth.pinTo(e, corner, cloth.position(e, corner), entities.named(\"hand\"))\n"
    "    cloth.addImpulse(e, vec3(0, 0, 0.025), vec3(0, 0, 0), 0.1)\n"
    "    let hand = entities.named(\"hand\")\n"
    "    hand.transform.position = cloth.velocity(e, 12) * 0.1\n"
    "    cloth.setWind(e, vec3(0, 0, 1))\n"
    "}\n"
    "system Slip { update { if game.ticks() == 40 { cloth.pin(entities.named(\"sheet\"), 99, "
    "vec3(0, 0, 0)) } } }\n";

TEST(a_script_makes_one_and_pins_releases_pushes_and_reads_it)
{
    studio s;
    open_studio(&s, LIST("{'name': 'sheet'}", "{'name': 'hand', 'transform': {}}"), script);
    run_ticks(s.game, 40, NULL);
    assert_vec3_near(at(s.game, 24), AT(0.5f, -0.3f, 0.4f), 1e-4);
    // The middle vertex has a third of each of eight triangles.
    const float mass = 0.2f * 8 / 3 / 32;
    assert_vec3_near(at(s.game, 20), AT(-0.5f, -0.5f, 0.1f * 0.025f / mass), 1e-4);
    assert_true(at(s.game, 0).y < 0.49f);
    assert_near(component_of(s.game).wind.z, 1, 0);
    assert_int_equal(s.log.count, 0);
    run_ticks(s.game, 1, NULL);
    assert_contains(s.log.last, "no vertex 99");
    close_studio(&s, 1);
}

TEST(it_is_drawn_between_ticks_with_tangents_if_need_be_and_then_allocates_nothing)
{
    studio s;
    open_studio(&s,
                LIST("{'name': 'sheet', 'cloth': {" GRID ", 'pinned': 'top', 'wind': [0, 0, 2]}, "
                     "'material': {'anisotropy': 0.5}}"),
                "");
    for (uint32_t tick = 0; tick < 10; ++tick) {
        play(&s);
    }
    const long allocations = s.counter.allocations;
    const drift_vec3 before = at(s.game, 22);
    s.frame.blend = 0.25f;
    play(&s);
    assert_int_equal(s.counter.allocations, allocations);
    const drift_game_cloth_data *data = drift_game_module_data(s.game, &drift_cloth_module);
    const drift_geometry *drawn = &data->shown.items[0].geometry;
    assert_true(at(s.game, 22).z > before.z + 0.005f);
    assert_vec3_near(drawn->positions[22], drift_vec3_lerp(before, at(s.game, 22), 0.25f), 1e-6);

    drift_geometry copy = {0};
    drift_geometry_append(&copy, drawn, NULL, (drift_vec4){1, 1, 1, 1});
    drift_geometry_make_tangents(&copy, 0);
    assert_vec3_near(drift_vec4_xyz(drawn->tangents[12]), drift_vec4_xyz(copy.tangents[12]), 0.01);
    assert_near(drawn->tangents[12].w, copy.tangents[12].w, 0);
    drift_geometry_release(&copy);

    drift_game_forget_renderer(s.game);
    play(&s);
    assert_non_null(data->shown.items[0].geometry.positions);
    drift_entity_destroy(s.game->entities, named(s.game, "sheet"));
    play(&s);
    assert_null(data->shown.items[0].geometry.positions);
    close_studio(&s, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pinning_holds_its_vertices_where_the_entity_has_put_them),
        cmocka_unit_test(pins_move_with_their_holder_and_let_go_when_it_is_destroyed),
        cmocka_unit_test(
            the_weather_blows_it_unless_it_has_its_own_wind_and_only_a_new_shape_makes_it_again),
        cmocka_unit_test(a_model_or_a_list_of_triangles_gives_its_shape),
        cmocka_unit_test(a_checkpoint_goes_on_alike_in_another_game_and_a_damaged_one_is_refused),
        cmocka_unit_test(a_scene_with_a_bad_cloth_is_refused_by_name),
        cmocka_unit_test(a_script_makes_one_and_pins_releases_pushes_and_reads_it),
        cmocka_unit_test(
            it_is_drawn_between_ticks_with_tangents_if_need_be_and_then_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
