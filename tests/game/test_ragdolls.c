// The `ragdoll` component, from scenes, C and scripts. tests/physics has how one falls.
#include "drift/saving.h"
#include "game/animation/animation.h"
#include "game/ragdolls/ragdolls.h"

// After those, whose parameters would shadow its types.
#include "game/studio.h"

// A rig in centimetres and on its side, under a node that stands it up, with joints turned every
// way. Its one clip swings the left arm about the model's Z, by a quarter turn in a second.
#define TURNED "'rotation': [0, 0, 0.70710678, 0.70710678]"
static const char rig[] =
    "{'asset': {'version': '2.0'}, 'nodes': ["
    "{'name': 'root', 'scale': [0.01, 0.01, 0.01], 'rotation': [0, 0, 0.70710678, 0.70710678], "
    "'children': [1]},"
    "{'name': 'hips', 'translation': [100, 0, 0], 'children': [2, 8, 11]},"
    "{'name': 'chest', 'translation': [25, 0, 0], 'children': [3, 5]},"
    "{'name': 'head', 'translation': [30, 0, 0], 'children': [4]},"
    "{'name': 'crown', 'translation': [25, 0, 0]},"
    "{'name': 'arm', 'translation': [20, -20, 0], 'children': [6]},"
    "{'name': 'forearm', 'translation': [0, -30, 0], " TURNED ", 'children': [7]},"
    "{'name': 'hand', 'translation': [-30, 0, 0]},"
    "{'name': 'left_thigh', 'translation': [-5, -12, 0], " TURNED ", 'children': [9]},"
    "{'name': 'left_shin', 'translation': [0, 45, 2], 'children': [10]},"
    "{'name': 'left_foot', 'translation': [0, 45, -2]},"
    "{'name': 'right_thigh', 'translation': [-5, 12, 0], 'children': [12]},"
    "{'name': 'right_shin', 'translation': [-45, 0, 2], 'children': [13]},"
    "{'name': 'right_foot', 'translation': [-45, 0, -2]}],"
    "'animations': [{'name': 'raise', 'channels': [{'sampler': 0, 'target': {'node': 5, 'path': "
    "'rotation'}}],"
    "'samplers': [{'input': 0, 'output': 1}]}],"
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'},"
    "{'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 2, 'type': 'VEC4'}],"
    "'bufferViews': [{'buffer': 0, 'byteLength': 40}], 'buffers': [{'byteLength': 40, 'uri': "
    "'data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAADzBDU/"
    "8wQ1Pw=='}]}";

#define FIGURE(more) "{'name': 'figure', 'mesh': {'model': 'rig.gltf'}, " more "}"
#define WALKER FIGURE("'character': {'move': [3, 0, 0]}, 'animator': {}, 'ragdoll': {}")

static drift_game *open_game(const char *entities)
{
    write_json("rig.gltf", rig);
    return make_game(entities, NULL);
}

static drift_ragdoll_component doll_of(const drift_game *game)
{
    drift_ragdoll_component doll;
    assert_true(drift_entity_get(game->entities, named(game, "figure"),
                                 &drift_ragdoll_component_schema, &doll));
    return doll;
}

static void set_active(drift_game *game, bool active)
{
    drift_ragdoll_component doll = doll_of(game);
    doll.active = active;
    assert_true(drift_entity_set(game->entities, named(game, "figure"),
                                 &drift_ragdoll_component_schema, &doll, NULL));
}

static drift_vec3 joint_at(drift_game *game, const char *name, float blend)
{
    drift_transform joint;
    assert_true(drift_game_joint_transform(game, named(game, "figure"), name, blend, &joint, NULL));
    return drift_vec3_from(joint.position);
}

static drift_body body_of(drift_game *game, const char *joint)
{
    return drift_game_ragdoll_body(game, named(game, "figure"), joint, NULL);
}

static float distance(drift_vec3 a, drift_vec3 b)
{
    return drift_vec3_length(drift_vec3_subtract(a, b));
}

TEST(a_turned_scaled_or_mirrored_rig_that_branches_has_each_limb_on_its_own_body)
{
    const char *const scenes[] = {
        GROUND "," FIGURE("'ragdoll': {'active': true}, 'transform': {'position': [3, 1, 2], "
                          "'rotation': {'yaw': 1, 'roll': 0.6}, 'scale': [2, 2, 2]}"),
        GROUND "," FIGURE("'ragdoll': {'active': true}, 'transform': {'position': [0, 1, 0], "
                          "'rotation': {'pitch': 0.4}, 'scale': [1, 1, -1]}")};
    const char *const limbs[][2] = {{"head", "crown"},          {"arm", "forearm"},
                                    {"forearm", "hand"},        {"left_thigh", "left_shin"},
                                    {"left_shin", "left_foot"}, {"right_shin", "right_foot"}};
    for (uint32_t scene = 0; scene < DRIFT_COUNT(scenes); ++scene) {
        drift_game *game = open_game(scenes[scene]);
        run_ticks(game, 360, NULL);
        assert_true(doll_of(game).resting);
        for (uint32_t i = 0; i < DRIFT_COUNT(limbs); ++i) {
            const drift_vec3 middle = drift_vec3_lerp(joint_at(game, limbs[i][0], 1),
                                                      joint_at(game, limbs[i][1], 1), 0.5f);
            assert_vec3_near(middle,
                             drift_vec3_from(drift_body_position(drift_game_world(game),
                                                                 body_of(game, limbs[i][0]))),
                             0.002);
        }
        assert_true(joint_at(game, "head", 1).y < 1);
        drift_game_destroy(game);
    }
}

TEST(it_leaves_its_animation_where_that_was_and_as_fast)
{
    drift_game *game = open_game(GROUND "," WALKER);
    run_ticks(game, 29, NULL);
    const drift_vec3 before =
        drift_vec3_lerp(joint_at(game, "forearm", 1), joint_at(game, "hand", 1), 0.5f);
    run_ticks(game, 1, NULL);
    const drift_vec3 hand = joint_at(game, "hand", 1);
    const drift_vec3 after = drift_vec3_lerp(joint_at(game, "forearm", 1), hand, 0.5f);
    set_active(game, true);
    const drift_vec3 velocity = drift_body_velocity(drift_game_world(game), body_of(game, "hand"));
    assert_vec3_near(joint_at(game, "hand", 1), hand, 1e-5);
    assert_vec3_near(velocity, drift_vec3_scale(drift_vec3_subtract(after, before), 60), 0.01);
    assert_near(distance(velocity, drift_vec3_make(3, 0, 0)), 0.45 * DRIFT_PI / 2, 0.01);
    drift_game_destroy(game);
}

TEST(a_character_goes_with_its_hips_meets_nothing_and_gets_up_there_without_a_jump)
{
    drift_game *game =
        open_game(GROUND "," WALKER ", {'name': 'hat', 'parent': 'figure', 'attachment': 'head'}");
    run_ticks(game, 30, NULL);
    set_active(game, true);
    run_ticks(game, 15, NULL);
    assert_vec3_near(
        drift_vec3_from(drift_entity_world_transform(game->entities, named(game, "hat")).position),
        joint_at(game, "head", 1), 1e-4);
    run_ticks(game, 300, NULL);
    assert_true(doll_of(game).resting);
    assert_false(drift_body_awake(drift_game_world(game), body_of(game, "hips")));
    const drift_vec3 fallen = place_of(game, "figure");
    const drift_dvec3 hips = drift_body_position(drift_game_world(game), body_of(game, "hips"));
    assert_vec3_near(fallen, drift_vec3_make((float)hips.x, 0, (float)hips.z), 0.01);
    drift_body_desc ball = drift_body_defaults();
    ball.position = drift_dvec3_make(fallen.x, 2.5, fallen.z);
    const drift_body dropped = drift_body_create(drift_game_world(game), &ball, NULL);
    run_ticks(game, 30, NULL);
    assert_near(drift_body_position(drift_game_world(game), dropped).y, 2.5 - 9.81 / 8, 0.02);
    drift_body_destroy(drift_game_world(game), dropped);

    set_active(game, false);
    drift_vec3 head = joint_at(game, "head", 1);
    for (int tick = 0; tick < 32; ++tick) {
        run_ticks(game, 1, NULL);
        assert_true(distance(joint_at(game, "head", 1), head) < 0.2f);
        head = joint_at(game, "head", 1);
    }
    assert_near(head.y, 1.55, 0.01);
    assert_near(place_of(game, "figure").x, fallen.x + 3 * 32 / 60.0, 0.2);
    assert_int_equal(drift_world_count(drift_game_world(game)).bodies, 2);
    assert_false(
        drift_entity_has(game->entities, named(game, "figure"), &drift_ragdoll_state_schema));
    drift_game_destroy(game);
}

TEST(with_support_a_character_walks_on_and_shrugs_off_a_blow)
{
    drift_game *game = open_game(GROUND "," FIGURE("'character': {'move': [2, 0, 0]}, 'ragdoll': "
                                                   "{'active': true, 'power': 0.4, 'support': 1}"));
    run_ticks(game, 60, NULL);
    drift_body_apply_impulse(drift_game_world(game), body_of(game, "head"),
                             drift_vec3_make(0, 0, 60));
    run_ticks(game, 5, NULL);
    assert_true(joint_at(game, "crown", 1).z > 0.1f);
    run_ticks(game, 115, NULL);
    assert_near(place_of(game, "figure").x, 6, 0.01);
    assert_vec3_near(joint_at(game, "crown", 1), drift_vec3_make(6, 1.8f, 0), 0.06);
    drift_game_destroy(game);
}

static void move_figure(drift_game *game, drift_vec3 offset)
{
    drift_transform transform = transform_of(game, "figure");
    transform.position = drift_dvec3_offset(transform.position, offset);
    assert_true(drift_entity_set(game->entities, named(game, "figure"), &drift_transform_schema,
                                 &transform, NULL));
}

TEST(one_that_is_teleported_goes_on_there_as_it_would_have)
{
    const char *const scenes[] = {
        GROUND "," FIGURE("'ragdoll': {'active': true}"),
        GROUND "," FIGURE("'character': {}, 'ragdoll': {'active': true}"),
        GROUND
        "," FIGURE("'character': {}, 'ragdoll': {'active': true, 'power': 1, 'support': 1}")};
    const drift_vec3 offset = {8, 0, -4};
    for (uint32_t i = 0; i < DRIFT_COUNT(scenes); ++i) {
        drift_game *game = open_game(scenes[i]);
        drift_game *control = open_game(scenes[i]);
        run_ticks(game, 20, NULL);
        move_figure(game, offset);
        run_ticks(game, 3, NULL);
        run_ticks(control, 23, NULL);
        assert_vec3_near(joint_at(game, "hand", 1),
                         drift_vec3_add(joint_at(control, "hand", 1), offset), 0.005);
        const uint64_t before = fingerprint_of(game);
        drift_error error;
        assert_false(drift_ragdoll_teleport(drift_game_ragdolls(game),
                                            drift_game_ragdoll(game, named(game, "figure")),
                                            drift_dvec3_make(0, NAN, 0), &error));
        assert_contains(error.message, "offset");
        assert_true(fingerprint_of(game) == before);
        drift_game_destroy(game);
        drift_game_destroy(control);
    }
}

TEST(it_comes_to_rest_on_a_platform_that_moves_and_turns)
{
    drift_game *game = open_game(
        "{'collider': {'box': [12, 1, 12]}, 'platform': {'mode': 'once', 'secondsPerLeg': 20, "
        "'points': [{'position': [0, -0.5, 0]}, {'position': [30, 9, 0], 'yaw': 3}]}}," FIGURE(
            "'ragdoll': {'active': true}"));
    run_ticks(game, 30, NULL);
    assert_false(doll_of(game).resting);
    run_ticks(game, 330, NULL);
    assert_true(place_of(game, "figure").x > 5);
    assert_true(doll_of(game).resting);
    drift_game_destroy(game);
}

TEST(the_body_of_one_that_has_fallen_still_meets_nothing_after_an_edit)
{
    drift_game *game = open_game(GROUND "," FIGURE("'body': {}, 'collider': {'box': [1, 1, 1]}, "
                                                   "'ragdoll': {'active': true}"));
    run_ticks(game, 360, NULL);
    const drift_vec3 head = joint_at(game, "head", 1);
    const drift_entity figure = named(game, "figure");
    drift_collider_component collider;
    drift_entity_get(game->entities, figure, &drift_collider_component_schema, &collider);
    collider.friction = 0.1f;
    drift_entity_set(game->entities, figure, &drift_collider_component_schema, &collider, NULL);
    run_ticks(game, 20, NULL);
    assert_vec3_near(joint_at(game, "head", 1), head, 0.005);
    set_active(game, false);
    run_ticks(game, 90, NULL);
    assert_near(place_of(game, "figure").y, 0.5, 0.02);
    drift_game_destroy(game);
}

TEST(a_character_gets_up_crouched_under_a_low_roof_and_else_stands)
{
    drift_game *game = open_game(
        GROUND ", {'name': 'roof', 'transform': {'position': [0, 50, 0]}, 'collider': {'box': [9, "
               "0.2, 9]}}," FIGURE("'character': {}, 'ragdoll': {'active': true}"));
    run_ticks(game, 360, NULL);
    for (int low = 1; low >= 0; --low) {
        drift_transform roof = transform_of(game, "roof");
        roof.position.y = low ? 1.4 : 50;
        drift_entity_set(game->entities, named(game, "roof"), &drift_transform_schema, &roof, NULL);
        set_active(game, false);
        run_ticks(game, 30, NULL);
        assert_near(place_of(game, "figure").y, 0, 0.01);
        assert_int_equal(drift_character_get_status(drift_game_world(game),
                                                    drift_game_body(game, named(game, "figure")))
                             .crouched,
                         low);
    }
    drift_game_destroy(game);
}

TEST(a_player_save_leaves_it_lying_as_it_was_however_the_scene_starts_it)
{
    const char *const scenes[] = {GROUND "," FIGURE("'persistent': {}, 'ragdoll': {}"), GROUND
                                  "," FIGURE("'persistent': {}, 'ragdoll': {'active': true}")};
    for (uint32_t i = 0; i < DRIFT_COUNT(scenes); ++i) {
        drift_game *game = open_game(scenes[i]);
        set_active(game, true);
        run_ticks(game, 360, NULL);
        const drift_vec3 head = joint_at(game, "head", 1);
        drift_store *store = drift_store_in_memory(NULL);
        assert_true(drift_save_store(game, store, "slot", NULL));
        assert_true(drift_save_load(game, store, "slot", DRIFT_SAVE_REFUSE_PATCHES, NULL));
        run_ticks(game, 2, NULL);
        assert_vec3_near(joint_at(game, "head", 1), head, 0.02);
        drift_store_destroy(store);
        drift_game_destroy(game);
    }
}

TEST(an_override_changes_a_bone)
{
    const char *const scenes[] = {
        FIGURE("'ragdoll': {'active': true, 'support': 1}"),
        FIGURE("'ragdoll': {'active': true, 'support': 1, 'bones': [{'joint': 'chest', 'type': "
               "'fixed'}, {'joint': 'arm', 'type': 'hinge', 'axis': [0, 0, 1], 'limits': [-0.5, "
               "0]}]}")};
    for (uint32_t i = 0; i < DRIFT_COUNT(scenes); ++i) {
        drift_game *game = open_game(scenes[i]);
        run_ticks(game, 180, NULL);
        const double droop =
            asin((joint_at(game, "arm", 1).y - joint_at(game, "forearm", 1).y) / 0.3);
        assert_true(i ? fabs(droop - 0.5) < 0.02 : droop > 1);
        drift_game_destroy(game);
    }
}

TEST(a_checkpoint_goes_on_alike_in_another_game_and_destroying_it_leaves_no_body)
{
    drift_game *games[] = {open_game(GROUND "," WALKER), open_game(GROUND "," WALKER)};
    set_active(games[0], true);
    run_ticks(games[0], 25, NULL);
    const test_path path = test_scratch_path("doll.checkpoint");
    assert_true(drift_checkpoint_save(games[0], path.text, NULL));
    assert_true(drift_checkpoint_load(games[1], path.text, NULL));
    for (uint32_t i = 0; i < 3 * DRIFT_COUNT(games); ++i) {
        run_ticks(games[i % 2], 15, NULL);
        set_active(games[i % 2], i >= 2);
    }
    assert_true(fingerprint_of(games[0]) == fingerprint_of(games[1]));
    drift_entity_destroy(games[0]->entities, named(games[0], "figure"));
    run_ticks(games[0], 1, NULL);
    assert_int_equal(drift_world_count(drift_game_world(games[0])).bodies, 1);
    drift_game_destroy(games[0]);
    drift_game_destroy(games[1]);
}

TEST(a_scene_with_a_bad_ragdoll_is_refused_by_name)
{
    const char *const cases[][2] = {
        {"{'ragdoll': {}}", "is a model"},
        {FIGURE("'ragdoll': {'power': 2}"), "power"},
        {FIGURE("'ragdoll': {'bones': [{'joint': 'heads'}]}"), "head"},
        {FIGURE("'ragdoll': {'bones': [{'joint': 'crown'}]}"), "\"crown\" has no bone"},
        {FIGURE("'ragdoll': {'bones': [{'joint': 'arm', 'limits': [1, 0]}]}"), "least first"},
    };
    write_json("rig.gltf", rig);
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        assert_scene_refused(cases[i][0], cases[i][1]);
    }
}

static void assert_hinges(const char *file, const char *const *names)
{
    drift_game *game = open_game(GROUND);
    assert_true(drift_game_add_model(
        game, "it", drift_model_load(file, &(drift_model_options){.skip_images = true}, NULL),
        NULL));
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_MODEL;
    mesh.model = drift_text_make(game->entities, "it");
    const drift_entity entity = drift_entity_create(game->entities, NULL, NULL);
    drift_entity_set(game->entities, entity, &drift_mesh_component_schema, &mesh, NULL);
    drift_actor actor;
    assert_true(drift_actor_open(&actor, game, entity, 1, NULL));
    const drift_ragdoll_component given = drift_ragdoll_component_defaults();
    drift_bone bones[DRIFT_RAGDOLL_MAX_BONES];
    const uint32_t count = drift_bones_of(drift_game_module_data(game, &drift_ragdoll_module),
                                          &actor, &given, bones, NULL);
    uint32_t hinges = 0;
    for (uint32_t i = 0; i < count; ++i) {
        for (uint32_t name = 0; bones[i].hinged && name < 4; ++name) {
            const float forward =
                drift_vec3_cross(bones[i].axis, bones[bones[i].parent].direction).z;
            hinges += bones[i].joint == drift_skeleton_find(actor.skeleton, names[name]) &&
                      (name < 2 ? -forward : forward) > 0.8f;
        }
    }
    assert_int_equal(hinges, 4);
    drift_game_destroy(game);
}

TEST(the_knees_and_elbows_of_public_models_are_found)
{
    assert_hinges(test_data_path("gltf/Knight/Knight.glb").text,
                  LIST("lowerleg.l", "lowerleg.r", "lowerarm.l", "lowerarm.r"));
    assert_hinges(test_data_path("gltf/CesiumMan/CesiumMan.glb").text,
                  LIST("leg_joint_L_2", "leg_joint_R_2", "Skeleton_arm_joint_L__3_",
                       "Skeleton_arm_joint_R__2_"));
}

static const char script[] =
    "import { fall, recover, launch, hit, pushJoint, velocity } from \"drift/ragdoll\"\n"
    "import { named } from \"drift/entities\"\n"
    "import { ticks } from \"drift/game\"\n"
    "system Blows { update {\n"
    "    let e = entities.named(\"figure\")\n"
    "    if game.ticks() == 0 {\n"
    "        e.ragdoll = ragdoll { mass: 50 }\n"
    "        ragdoll.fall(entities.named(\"ground\"))\n"
    "        ragdoll.launch(e, vec3(1, 0, 0))\n"
    "        assertEqual(ragdoll.velocity(e), vec3(1, 0, 0))\n"
    "        ragdoll.hit(e, vec3(25, 0, 0), vec3(0, 51.7, 0))\n"
    "        ragdoll.pushJoint(e, \"left_foot\", vec3(0, 0, 50))\n"
    "    }\n"
    "    if game.ticks() == 20 { ragdoll.pushJoint(e, \"tail\", vec3(0, 0, 1)) }\n"
    "    if game.ticks() == 21 { ragdoll.recover(e) }\n"
    "} }\n";

TEST(a_script_gives_it_momentum_and_it_is_drawn_between_ticks)
{
    studio s;
    write_json("rig.gltf", rig);
    open_studio(&s, LIST(GROUND, FIGURE("'transform': {'position': [0, 50, 0]}")), script);
    draw(&s);
    run_ticks(s.game, 19, NULL);
    const drift_vec3 before = joint_at(s.game, "left_foot", 1);
    run_ticks(s.game, 1, NULL);
    assert_vec3_near(joint_at(s.game, "left_foot", 0), before, 1e-4);
    assert_true(distance(joint_at(s.game, "left_foot", 1), before) > 0.02f);
    const drift_world *world = drift_game_world(s.game);
    const drift_ragdoll doll = drift_game_ragdoll(s.game, named(s.game, "figure"));
    drift_vec3 momentum = {0};
    for (uint32_t i = 0; i < drift_ragdoll_bones(drift_game_ragdolls(s.game), doll); ++i) {
        const drift_body body = drift_ragdoll_body(drift_game_ragdolls(s.game), doll, i);
        momentum = drift_vec3_add_scaled(momentum, drift_body_velocity(world, body),
                                         drift_body_mass(world, body));
    }
    assert_vec3_near(momentum, drift_vec3_make(75, -50 * 9.81f * 19 / 60, 50), 0.05);
    run_ticks(s.game, 2, NULL);
    assert_contains(s.log.last, "tail");
    assert_false(doll_of(s.game).active);
    close_studio(&s, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_turned_scaled_or_mirrored_rig_that_branches_has_each_limb_on_its_own_body),
        cmocka_unit_test(it_leaves_its_animation_where_that_was_and_as_fast),
        cmocka_unit_test(
            a_character_goes_with_its_hips_meets_nothing_and_gets_up_there_without_a_jump),
        cmocka_unit_test(with_support_a_character_walks_on_and_shrugs_off_a_blow),
        cmocka_unit_test(one_that_is_teleported_goes_on_there_as_it_would_have),
        cmocka_unit_test(it_comes_to_rest_on_a_platform_that_moves_and_turns),
        cmocka_unit_test(the_body_of_one_that_has_fallen_still_meets_nothing_after_an_edit),
        cmocka_unit_test(a_character_gets_up_crouched_under_a_low_roof_and_else_stands),
        cmocka_unit_test(a_player_save_leaves_it_lying_as_it_was_however_the_scene_starts_it),
        cmocka_unit_test(an_override_changes_a_bone),
        cmocka_unit_test(
            a_checkpoint_goes_on_alike_in_another_game_and_destroying_it_leaves_no_body),
        cmocka_unit_test(a_scene_with_a_bad_ragdoll_is_refused_by_name),
        cmocka_unit_test(the_knees_and_elbows_of_public_models_are_found),
        cmocka_unit_test(a_script_gives_it_momentum_and_it_is_drawn_between_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
