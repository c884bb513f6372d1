// A model placed as a prefab, and its nodes by themselves.
#include "game/studio.h"

#include "drift/drft.h"
#include "drift/import.h"

#define AT(x, y, z) drift_vec3_make(x, y, z)

static uint32_t add_box(drift_model *model, const char *name, uint32_t parent, drift_vec3 position,
                        const char *extras)
{
    drift_geometry box = drift_geometry_box(NULL, drift_vec3_splat(1));
    drift_joint_pose rest = drift_joint_pose_defaults();
    rest.position = position;
    if (strcmp(name, "Hull") == 0) {
        rest.rotation = drift_quat_yaw_pitch(DRIFT_PIF / 2, 0);
        rest.scale = AT(4, 1, 2);
    } else if (strcmp(name, "Turret") == 0) {
        rest.rotation = drift_quat_yaw_pitch(0.5f, 0); // which shears it
    }
    const uint32_t node = drift_model_add_joint(model, name, parent, &rest,
                                                drift_model_add_mesh(model, &box, DRIFT_NONE));
    model->nodes[node].extras = extras;
    return node;
}

static void save_tank(const char *crate_extras, float turret_height)
{
    drift_model *model = drift_model_create(NULL);
    const uint32_t hull = add_box(model, "Hull", DRIFT_NONE, AT(0, 0.5f, 0),
                                  "{\"collider\": true, \"cycles\": {\"a\": 1}}");
    const uint32_t turret = add_box(model, "Turret", hull, AT(0.25f, turret_height, 0), NULL);
    add_box(model, "", turret, AT(0, 1, 0), NULL);
    add_box(model, "a/b", DRIFT_NONE, AT(9, 0, 0), NULL);
    add_box(model, "a/b", DRIFT_NONE, AT(-9, 0, 0), "{\"mesh\": false}");
    add_box(model, "Crate", DRIFT_NONE, AT(0, 4, 0), crate_extras);
    add_box(model, "", DRIFT_NONE, AT(0, 0, 20), NULL);
    assert_true(drift_drft_save(model, test_scratch_file("art/tank.drft", "").text, NULL, NULL));
    drift_model_destroy(model);
}

// In the tank's place.
static void save_tracks(void)
{
    drift_model *model = drift_model_create(NULL);
    add_box(model, "Tracks", DRIFT_NONE, AT(0, 0, 0), NULL);
    assert_true(drift_drft_save(model, test_scratch_path("art/tank.drft").text, NULL, NULL));
    drift_model_destroy(model);
}

#define TANK "{'name': 'tank', 'prefab': 'art/tank.drft', 'transform': {'position': [100, 0, 0]}"

static drift_vec3 world_place(const drift_game *game, const char *name)
{
    return drift_vec3_from(
        drift_entity_world_transform(game->entities, named(game, name)).position);
}

TEST(named_nodes_become_children_whose_meshes_lie_just_where_the_models_did)
{
    save_tank(NULL, 1);
    studio s;
    open_studio(&s, LIST(TANK ", 'overrides': {'Crate': null}}"), "");
    assert_true(
        drift_entity_equal(drift_entity_parent(s.game->entities, named(s.game, "tank/Turret")),
                           named(s.game, "tank/Hull")));
    const drift_model *whole = drift_game_model(s.game, "art/tank.drft", NULL);
    const drift_model *turret = drift_game_model(s.game, "art/tank.drft#Turret", NULL);
    const drift_transform place =
        drift_entity_world_transform(s.game->entities, named(s.game, "tank/Turret"));
    const drift_affine pivot = drift_transform_to_affine(&place);
    assert_int_equal(turret->part_count, 2);
    for (uint32_t i = 0; i < turret->part_count; ++i) {
        const drift_affine shown = drift_affine_multiply(&pivot, &turret->parts[i].transform);
        assert_vec3_near(
            drift_dvec3_difference(drift_affine_apply(&shown, AT(1, 2, 3)),
                                   drift_affine_apply(&whole->parts[1 + i].transform, AT(1, 2, 3))),
            AT(100, 0, 0), 1e-4);
    }
    assert_vec3_near(world_place(s.game, "tank/a_b 2"), AT(91, 0, 0), 0);
    draw(&s);
    // Seven boxes, but for the one that is overridden and the one whose extras take its mesh away.
    assert_int_equal(drift_render_get_stats(s.frame.renderer).objects, 5);
    close_studio(&s, 0);
}

TEST(extras_become_components_and_a_body_collides_by_its_own_node)
{
    save_tank("{\"body\": \"{\\\"linear_damping\\\": 0.5}\", \"Loot\": {\"coins\": 7}, \"mesh\": "
              "{\"shadows\": false}}",
              1);
    studio s;
    open_studio(&s, LIST(TANK "}"), "component Loot { coins: u32 }\n");
    drift_entities *entities = s.game->entities;
    const drift_entity crate = named(s.game, "tank/Crate");
    uint32_t loot[DRIFT_MAX_COMPONENT_SIZE / sizeof(uint32_t)];
    drift_mesh_component mesh;
    drift_entity_get(entities, crate, drift_component_find(entities, "Loot"), loot);
    drift_entity_get(entities, crate, &drift_mesh_component_schema, &mesh);
    assert_true(loot[0] == 7 && !mesh.shadows && mesh.form == DRIFT_FORM_MODEL);
    run_ticks(s.game, 180, NULL);
    // It has fallen through the turret, which has no collider, onto the hull.
    assert_near(world_place(s.game, "tank/Crate").y, 1.5, 0.03);
    close_studio(&s, 0);
}

TEST(bad_extras_and_unknown_nodes_are_refused_by_name)
{
    save_tank("{\"body\": {\"linear_dampin\": 1}}", 1);
    assert_scene_refused(TANK "}", "tank.drft#Crate: ");
    assert_scene_refused(TANK "}", "did you mean \"linear_damping\"");
    assert_scene_refused("{'mesh': {'model': 'art/tank.drft#Turet'}}", "did you mean \"Turret\"");
    assert_scene_refused("{'prefab': 'art/tank.drft#Turret'}", "only a `mesh` or a `collider`");
}

TEST(an_edited_model_moves_its_entities_and_changes_their_meshes)
{
    save_tank(NULL, 1);
    studio s;
    open_studio(&s, LIST(TANK "}"), "");
    play(&s);
    save_tank("{\"light\": {\"type\": \"point\"}}", 3);
    assert_true(drift_game_reload(s.game, NULL));
    assert_near(world_place(s.game, "tank/Turret").y, 3.5, 1e-6);
    assert_true(
        drift_entity_has(s.game->entities, named(s.game, "tank/Crate"), &drift_light_schema));
    play(&s);
    assert_int_equal(drift_render_get_stats(s.frame.renderer).objects, 6);
    close_studio(&s, 0);
}

TEST(import_settings_choose_what_a_collider_is)
{
    static const char *const cases[] = {"{}", "{'collider': 'box'}"};
    save_tank(NULL, 1);
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        write_json("art/tank.drft" DRIFT_ASSET_SETTINGS, cases[i]);
        drift_game *game =
            make_game("{'collider': {'model': 'art/tank.drft'}}, {'name': 'ball', 'body': {}, "
                      "'transform': {'position': [9, 6, 0]}, 'collider': {'sphere': 0.25}}",
                      NULL);
        run_ticks(game, 120, NULL);
        assert_near(place_of(game, "ball").y, i ? 4.75 : 0.75, 0.01);
        drift_game_destroy(game);
    }
}

TEST(an_edit_that_takes_a_node_away_is_quiet_and_one_with_bad_extras_is_refused_until_mended)
{
    save_tank("{\"body\": true}", 1);
    studio s;
    open_studio(&s, LIST(TANK "}"), "");
    play(&s);
    save_tank("{\"body\": {\"linear_dampin\": 1}}", 1);
    drift_error error;
    assert_false(drift_game_reload(s.game, &error));
    assert_contains(error.message, "tank.drft#Crate: ");
    play(&s);
    save_tracks();
    assert_true(drift_game_reload(s.game, NULL));
    play(&s);
    assert_false(drift_entity_find(s.game->entities, "tank/Crate").generation);
    assert_int_equal(drift_render_get_stats(s.frame.renderer).objects, 1);
    save_tank("{\"body\": false}", 1);
    assert_true(drift_game_reload(s.game, NULL));
    play(&s);
    assert_false(drift_entity_has(s.game->entities, named(s.game, "tank/Crate"),
                                  &drift_collider_component_schema));
    assert_int_equal(drift_render_get_stats(s.frame.renderer).objects, 6);
    close_studio(&s, 0);
}

TEST(a_collider_that_names_a_node_which_has_gone_is_reported)
{
    save_tank(NULL, 1);
    studio s;
    open_studio(&s, LIST("{'collider': {'model': 'art/tank.drft#Crate'}}"), "");
    save_tracks();
    assert_true(drift_game_reload(s.game, NULL));
    assert_contains(s.log.last, "no node called \"Crate\"");
    close_studio(&s, 1);
}

TEST(a_model_that_fails_in_play_comes_with_its_nodes_once_it_is_mended)
{
    test_scratch_file("art/tank.drft", "DRFT");
    studio s;
    open_studio(&s, LIST("{'name': 'gun'}"), "");
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_MODEL;
    mesh.model = drift_text_make(s.game->entities, "art/tank.drft#Turret");
    drift_entity_set(s.game->entities, named(s.game, "gun"), &drift_mesh_component_schema, &mesh,
                     NULL);
    play(&s);
    assert_int_equal(drift_render_get_stats(s.frame.renderer).objects, 1);
    save_tank(NULL, 1);
    assert_true(drift_game_reload(s.game, NULL));
    play(&s);
    assert_int_equal(drift_render_get_stats(s.frame.renderer).objects, 2);
    close_studio(&s, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_nodes_become_children_whose_meshes_lie_just_where_the_models_did),
        cmocka_unit_test(extras_become_components_and_a_body_collides_by_its_own_node),
        cmocka_unit_test(bad_extras_and_unknown_nodes_are_refused_by_name),
        cmocka_unit_test(an_edited_model_moves_its_entities_and_changes_their_meshes),
        cmocka_unit_test(import_settings_choose_what_a_collider_is),
        cmocka_unit_test(
            an_edit_that_takes_a_node_away_is_quiet_and_one_with_bad_extras_is_refused_until_mended),
        cmocka_unit_test(a_collider_that_names_a_node_which_has_gone_is_reported),
        cmocka_unit_test(a_model_that_fails_in_play_comes_with_its_nodes_once_it_is_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
