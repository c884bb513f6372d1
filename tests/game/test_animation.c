// Figures, from scenes, C and scripts. tests/animation has how clips and rules play.
#include "base/file.h"
#include "drift/saving.h"
#include "game/animation/animation.h"

// After those, whose parameters would shadow its types.
#include "game/studio.h"

#define AT(x, y, z) drift_vec3_make(x, y, z)
#define FIGURE(components) "{'name': 'figure', 'mesh': {'model': 'biped.gltf'}, " components "}"
#define RULED(more) FIGURE("'animator': 'rules.json'" more)
#define GAITS                                                                                      \
    "'states': {'move': {'blend': 'speed', 'points': ['idle', 'raise']}, 'air': 'rise'}, "         \
    "'transitions': "                                                                              \
    "[{'to': 'air', 'when': '!grounded'}, {'to': 'move', 'when': 'grounded'}]"

static int copy_model(void **state)
{
    (void)state;
    drift_arena arena = {0};
    drift_bytes text;
    assert_true(
        drift_file_read(&arena, DRIFT_SOURCE_FOLDER "/tests/cross/models/biped.gltf", &text, NULL));
    test_scratch_file("biped.gltf", (const char *)text.data);
    drift_arena_release(&arena);
    return 0;
}

static drift_vec3 joint_at(drift_game *game, const char *joint, float blend)
{
    drift_transform placed;
    assert_true(
        drift_game_joint_transform(game, named(game, "figure"), joint, blend, &placed, NULL));
    return drift_vec3_from(placed.position);
}

static drift_animator_component animator_of(const drift_game *game)
{
    drift_animator_component animator;
    assert_true(drift_entity_get(game->entities, named(game, "figure"),
                                 &drift_animator_component_schema, &animator));
    return animator;
}

static void write_animator(drift_game *game, drift_animator_component animator)
{
    assert_true(drift_entity_set(game->entities, named(game, "figure"),
                                 &drift_animator_component_schema, &animator, NULL));
}

static const char *state_of(const drift_game *game)
{
    return drift_text_read(game->entities, animator_of(game).state);
}

TEST(writing_its_state_fades_there_and_writing_its_time_scrubs)
{
    drift_game *game =
        make_game(FIGURE("'animator': {'state': 'rise', 'time': 0.25, 'speed': 0.5}"), NULL);
    assert_near(joint_at(game, "hips", 1).y, 1.25, 1e-6);
    run_ticks(game, 30, NULL);
    assert_near(joint_at(game, "hips", 1).y, 1.5, 1e-6);
    assert_near(joint_at(game, "hips", 0.5f).y, 1.5 - 0.25 / 60, 1e-6);
    drift_animator_component animator = animator_of(game);
    assert_near(animator.time, 0.5, 1e-6);
    animator.time = 0.1;
    animator.speed = 1;
    write_animator(game, animator);
    assert_near(joint_at(game, "hips", 1).y, 1.1, 1e-6);
    run_ticks(game, 12, NULL);

    animator = animator_of(game);
    animator.state = drift_text_make(game->entities, "idle");
    write_animator(game, animator);
    run_ticks(game, 6, NULL);
    assert_near(joint_at(game, "hips", 1).y, 1 + 0.4 / 2, 1e-5);
    assert_near(animator_of(game).time, 0.1, 1e-6);
    drift_entity_remove(game->entities, named(game, "figure"), &drift_animator_component_schema);
    run_ticks(game, 1, NULL);
    assert_int_equal(drift_component_count(game->entities, &drift_figure_state_schema), 0);
    drift_game_destroy(game);
}

TEST(a_character_feeds_its_own_speed_and_footing_to_its_rules_even_on_a_moving_floor)
{
    write_json(
        "rules.json",
        "{'parameters': {'speed': 'speed', 'grounded': 'grounded', 'ahead': 'forward'}, " GAITS
        "}");
    drift_game *game =
        make_game("{'transform': {'position': [0, -0.5, 0]}, 'collider': {'box': [80, 1, 80]}, "
                  "'body': {'type': 'kinematic', 'velocity': [3, 0, 0]}}," RULED(
                      ", 'character': {'move': [0, 0, -0.5]}"),
                  NULL);
    run_ticks(game, 30, NULL);
    drift_animator animator;
    drift_game_animator(game, named(game, "figure"), &animator, NULL);
    assert_near(animator.parameters[0].value, 0.5, 0.01);
    assert_near(animator.parameters[2].value, 0.5, 0.01);
    assert_string_equal(state_of(game), "move");
    drift_character_jump(drift_game_world(game), drift_game_body(game, named(game, "figure")));
    run_ticks(game, 10, NULL);
    assert_string_equal(state_of(game), "air");
    drift_game_destroy(game);
}

TEST(root_motion_moves_an_entity_by_its_axes_and_walks_a_character_up_to_a_wall)
{
    write_json("rules.json", "{'root_motion': 'root', 'states': {'s': 'walk'}}");
    drift_game *game =
        make_game(RULED(", 'transform': {'rotation': [0, 1, 0, 1], 'scale': [2, 2, 2]}"), NULL);
    run_ticks(game, 150, NULL);
    assert_vec3_near(place_of(game, "figure"), AT(2 * 1.5f * 2.5f, 0, 0), 1e-4);
    assert_vec3_near(joint_at(game, "root", 1), place_of(game, "figure"), 1e-5);
    drift_game_destroy(game);
    game = make_game(
        GROUND ", {'transform': {'position': [0, 0, -3.5]}, 'collider': {'box': [9, 9, 1]}}," RULED(
            ", 'character': {}"),
        NULL);
    run_ticks(game, 61, NULL);
    assert_near(place_of(game, "figure").z, -1.5, 0.01);
    run_ticks(game, 120, NULL);
    assert_near(place_of(game, "figure").z, -2.65, 0.02);
    drift_game_destroy(game);
}

TEST(a_platform_refuses_root_motion)
{
    write_json("rules.json", "{'root_motion': 'root', 'states': {'s': 'walk'}}");
    assert_scene_refused(
        RULED(", 'collider': {'box': [1, 1, 1]}, 'platform': {'target': [0, 0, 0]}"),
        "cannot have `root_motion`");
}

// The figure is turned to face +X, so its walk takes its character sideways.
TEST(a_characters_child_feels_its_speed_and_carries_it_without_turning_it)
{
    write_json("rules.json", "{'root_motion': 'root', 'parameters': {'far': 'distance'}, 'states': "
                             "{'still': {'clip': 'walk', 'travel': false}, 'go': 'walk'}}");
    drift_game *game = make_game(
        GROUND
        ", {'name': 'mover', 'character': {'move': [0, 0, -1], 'acceleration': 1000}}," FIGURE(
            "'parent': 'mover', 'transform': {'rotation': [0, 1, 0, 1]}, 'animator': {'file': "
            "'rules.json', 'speed': 2}"),
        NULL);
    run_ticks(game, 60, NULL);
    assert_vec3_near(place_of(game, "figure"), AT(0, 0, -1), 0.02);
    drift_animator animator;
    drift_game_animator(game, named(game, "figure"), &animator, NULL);
    assert_near(animator.parameters[0].value, 1, 0.02);
    assert_false(
        drift_game_set_parameter(game, named(game, "figure"), "far", 1, &(drift_error){0}));

    drift_game_play_state(game, named(game, "figure"), "go", 0, NULL);
    run_ticks(game, 60, NULL);
    drift_entity_remove(game->entities, named(game, "figure"), &drift_animator_component_schema);
    run_ticks(game, 60, NULL);
    assert_vec3_near(place_of(game, "mover"), AT(2 * 1.5f, 0, -3), 0.02);
    assert_vec3_near(place_of(game, "figure"), place_of(game, "mover"), 1e-5);
    drift_game_destroy(game);
}

TEST(an_attachments_offset_is_in_metres_whatever_the_figures_scale)
{
    drift_game *game =
        make_game("{'name': 'hat', 'parent': 'figure', 'attachment': {'joint': 'head', 'position': "
                  "[0, 0.2, 0]}}," FIGURE("'transform': {'scale': [0.5, 0.5, 0.5]}, 'posture': {}"),
                  NULL);
    assert_vec3_near(place_of(game, "hat"), AT(0, 0.8f + 0.2f, 0), 1e-6);
    drift_game_destroy(game);
}

TEST(an_attachment_follows_its_joint_as_all_that_amends_the_pose_has_left_it)
{
    drift_game *game = make_game(
        "{'name': 'grip', 'parent': 'figure', 'attachment': {'joint': 'hand', 'position': [0, "
        "-0.1, 0]}},"
        "{'name': 'eye', 'parent': 'figure', 'attachment': {'joint': 'head', 'position': [0, 0, "
        "1]}}," FIGURE(
            "'transform': {'position': [5, 0, 0]}, 'animator': {'state': 'raise'}, 'look_at': "
            "{'point': [8, 1.6, 4]}, "
            "'posture': {'joints': [{'joint': 'arm', 'position': [0.1, 0, 0], 'adds': true}]}"),
        NULL);
    const drift_entities *entities = game->entities;
    assert_vec3_near(
        drift_vec3_from(drift_entity_world_transform(entities, named(game, "eye")).position),
        AT(5.6f, 1.6f, 0.8f), 1e-5);
    drift_entity_remove(game->entities, named(game, "figure"), &drift_look_at_component_schema);
    run_ticks(game, 20, NULL);
    assert_vec3_near(place_of(game, "grip"), AT(5.3f + 0.7f * 0.5f, 1.4f - 0.7f * sqrtf(0.75f), 0),
                     1e-5);
    drift_game_destroy(game);
}

TEST(a_limb_reaches_its_target_and_feet_find_the_colliders_under_them)
{
    drift_game *game =
        make_game("{'transform': {'position': [-2.05, -0.6, 0]}, 'collider': {'box': [4, 1, 4]}},"
                  "{'transform': {'position': [2.05, -0.25, 0]}, 'collider': {'box': [4, 1, 4]}},"
                  "{'name': 'cup', 'transform': {'position': [0.8, 2.4, 0.6]}},"
                  "{'parent': 'figure', 'limb_target': {'joint': 'hand', 'target': 'cup', 'pole': "
                  "[0, 0, -5]}}," FIGURE("'transform': {'scale': [2, 2, 2]}, 'planted_feet': "
                                         "{'joints': ['left_foot', 'right_foot']}"),
                  NULL);
    assert_near(joint_at(game, "left_foot", 1).y, 0.2, 1e-5);
    run_ticks(game, 60, NULL);
    assert_vec3_near(joint_at(game, "left_foot", 1), AT(0.2f, 0.45f, 0), 1e-4);
    assert_vec3_near(joint_at(game, "right_foot", 1), AT(-0.2f, 0.1f, 0), 1e-4);
    assert_vec3_near(joint_at(game, "hand", 1), place_of(game, "cup"), 1e-5);
    drift_game_destroy(game);
}

// At a steady speed a spring trails by 2 * damping * speed / rate.
TEST(a_tail_trails_a_moving_figure_and_comes_to_rest_behind_a_still_one)
{
    drift_game *game = make_game(
        FIGURE("'collider': {'sphere': 1}, 'body': {'type': 'kinematic', 'velocity': [2, 0, 0]}, "
               "'spring_joints': {'chains': [{'joint': 'tail', 'joints': 1, 'damping': 0.5}]}"),
        NULL);
    run_ticks(game, 120, NULL);
    const drift_vec3 tail =
        drift_vec3_subtract(joint_at(game, "tail_tip", 1), joint_at(game, "tail", 1));
    assert_near(tail.x / tail.z, 2 * 0.5 * 2 / (2 * DRIFT_PI * 3) / 0.3, 1e-3);
    drift_body_set_velocity(drift_game_world(game), drift_game_body(game, named(game, "figure")),
                            AT(0, 0, 0));
    run_ticks(game, 180, NULL);
    assert_near(joint_at(game, "tail_tip", 1).x, joint_at(game, "tail", 1).x, 1e-6);
    drift_game_destroy(game);
}

TEST(an_edit_of_the_rules_is_taken_in_stride_and_a_bad_one_is_taken_back)
{
    studio s;
    write_json("rules.json", "{'states': {'a': 'idle', 'b': 'rise'}}");
    open_studio(&s, LIST(FIGURE("'animator': {'file': 'rules.json', 'state': 'b'}")), "");
    run_ticks(s.game, 15, NULL);
    write_json("rules.json",
               "{'states': {'new': 'run', 'a': 'idle', 'b': {'clip': 'rise', 'speed': 2}}}");
    assert_true(drift_game_reload(s.game, NULL));
    run_ticks(s.game, 6, NULL);
    assert_near(joint_at(s.game, "hips", 1).y, 1.45, 1e-5);
    write_json("rules.json", "{'states': {'b': 'rose'}}");
    drift_error error;
    assert_false(drift_game_reload(s.game, &error));
    assert_contains(error.message, "rules.json:1:18: there is no clip \"rose\"");
    run_ticks(s.game, 6, NULL);
    assert_near(joint_at(s.game, "hips", 1).y, 1.65, 1e-5);
    write_json("rules.json", "{'states': {'c': 'idle'}}");
    assert_true(drift_game_reload(s.game, NULL));
    run_ticks(s.game, 2, NULL);
    assert_string_equal(state_of(s.game), "c");
    close_studio(&s, 0);
}

TEST(a_script_pulls_a_trigger_and_hears_an_event_and_a_checkpoint_goes_on_alike)
{
    studio s;
    write_json(
        "rules.json",
        "{'clips': {'rise': {'events': {'top': 0.5}}}, 'parameters': {'go': 'trigger'}, 'states': "
        "{'a': 'idle', 'b': 'rise', 'c': 'raise'}, 'transitions': [{'to': 'b', 'when': 'go'}]}");
    open_studio(&s, LIST(RULED(", 'spring_joints': {'chains': [{'joint': 'tail'}]}")),
                "import { Passed, play, trigger } from \"drift/animation\"\nimport { named } from "
                "\"drift/entities\"\n"
                "fn start() { animation.trigger(entities.named(\"figure\"), \"go\") }\n"
                "on Passed as passed { if passed.name == \"top\" { animation.play(passed.entity, "
                "\"c\", 1) } }\n");
    run_ticks(s.game, 29, NULL);
    assert_string_equal(state_of(s.game), "b");
    assert_int_equal(animator_of(s.game).parameters.id, 0);
    run_ticks(s.game, 20, NULL);
    assert_string_equal(state_of(s.game), "c");

    drift_data file = drift_checkpoint_write(s.game, NULL);
    run_ticks(s.game, 20, NULL);
    const uint64_t later = fingerprint_of(s.game);
    const drift_vec3 hand = joint_at(s.game, "hand", 1);
    assert_true(drift_checkpoint_read(s.game, "test", file.bytes, file.size, NULL));
    drift_data_release(&file);
    for (uint32_t tick = 0; tick < 20; ++tick) {
        play(&s);
    }
    assert_int_equal(fingerprint_of(s.game), later);
    assert_vec3_near(joint_at(s.game, "hand", 1), hand, 0);
    close_studio(&s, 0);
}

TEST(figures_crowds_and_garments_are_drawn_and_then_allocate_nothing)
{
    studio s;
    open_studio(&s,
                LIST("{'camera': {}, 'transform': {'position': [0, 1, 30]}}",
                     FIGURE("'animator': {'state': 'swell', 'hidden': ['hand']}, 'posture': "
                            "{'morphs': [{'morph': 'bulge'}]}"),
                     "{'name': 'cloak', 'parent': 'figure', 'garment': {'node': 'cloak', 'limbs': "
                     "[{'joint': 'hips'}]}}",
                     "{'parent': 'figure', 'garment': {'drape': {'joint': 'hips', 'arc': 360, "
                     "'spacing': 0.2}}}",
                     "{'name': 'mob', 'mesh': {'model': 'biped.gltf'}, 'crowd': {'clip': 'walk'}, "
                     "'scatter': {'count': 500}}"),
                "");
    for (uint32_t tick = 0; tick < 2000; ++tick) {
        play(&s);
    }
    const long allocations = s.counter.allocations;
    for (uint32_t tick = 0; tick < 2000; ++tick) {
        play(&s);
    }
    assert_int_equal(s.counter.allocations, allocations);
    // The body, two garments and a crowd: no sword, and no cloak but that of cloth.
    assert_int_equal(drift_render_get_stats(s.frame.renderer).objects, 4);
    assert_int_equal(drift_render_get_stats(s.frame.renderer).palettes, 1);
    drift_entity_remove(s.game->entities, named(s.game, "cloak"), &drift_garment_component_schema);
    drift_entity_remove(s.game->entities, named(s.game, "mob"), &drift_crowd_component_schema);
    drift_entity_remove(s.game->entities, named(s.game, "mob"), &drift_scatter_component_schema);
    drift_game_forget_renderer(s.game);
    play(&s);
    assert_int_equal(drift_render_get_stats(s.frame.renderer).objects, 2 + 1 + 3);

    drift_animator_component animator = animator_of(s.game);
    animator.file = drift_text_make(s.game->entities, "gone.json");
    write_animator(s.game, animator);
    play(&s);
    play(&s);
    assert_contains(s.log.last, "gone.json");
    close_studio(&s, 1);
}

TEST(a_scene_with_a_wrong_name_is_refused_with_the_right_one)
{
    static const char *const cases[][2] = {
        {FIGURE("'animator': {'state': 'wlak'}"),
         "animator.state: there is no state \"wlak\"; did you mean \"walk\""},
        {FIGURE("'animator': {'parameters': [{'name': 'x'}]}"),
         "animator.parameters: there is no parameter \"x\""},
        {FIGURE("'animator': {'hidden': ['swrod']}"), "did you mean \"sword\""},
        {FIGURE("'animator': 'absent.json'"), "absent.json"},
        {"{'mesh': {'sphere': 1}, 'animator': {}}", "is a model"},
        {FIGURE("'posture': {'morphs': [{'morph': 'bulg'}]}"), "did you mean \"bulge\""},
        {FIGURE("'planted_feet': {'joints': ['hips']}"),
         "planted_feet.joints: \"hips\" is no limb's end"},
        {FIGURE("'look_at': 'haed'"), "look_at.joint"},
        {FIGURE("'spring_joints': {'chains': [{'joint': 'tail', 'damping': 0}]}"), "damping"},
        {FIGURE("'crowd': 'jog'"), "no clip \"jog\""},
        {"{'attachment': 'hand'}", "needs a `parent`"},
        {FIGURE("'posture': {}") ", {'parent': 'figure', 'attachment': 'hnd'}",
         "did you mean \"hand\""},
        {FIGURE("'material': {}") ", {'parent': 'figure', 'limb_target': 'hand'}",
         "`animator` or a `posture`"},
        {FIGURE("'posture': {}") ", {'parent': 'figure', 'garment': 'chest'}",
         "\"chest\" has no triangles"},
        {FIGURE("'posture': {}") ", {'parent': 'figure', 'garment': {}}", "either a `node`"},
        {FIGURE("'posture': {}") ", {'parent': 'figure', 'garment': {'node': 'sword', 'sheet': "
                                 "'cloak'}}",
         "sheet"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const test_path path = write_scene("bad.json", cases[i][0]);
        drift_game_desc desc = drift_game_defaults();
        desc.scene = path.text;
        drift_error error;
        assert_null(drift_game_create(&desc, &error));
        assert_contains(error.message, "bad.json:2:");
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_its_state_fades_there_and_writing_its_time_scrubs),
        cmocka_unit_test(
            a_character_feeds_its_own_speed_and_footing_to_its_rules_even_on_a_moving_floor),
        cmocka_unit_test(
            root_motion_moves_an_entity_by_its_axes_and_walks_a_character_up_to_a_wall),
        cmocka_unit_test(a_platform_refuses_root_motion),
        cmocka_unit_test(a_characters_child_feels_its_speed_and_carries_it_without_turning_it),
        cmocka_unit_test(an_attachments_offset_is_in_metres_whatever_the_figures_scale),
        cmocka_unit_test(an_attachment_follows_its_joint_as_all_that_amends_the_pose_has_left_it),
        cmocka_unit_test(a_limb_reaches_its_target_and_feet_find_the_colliders_under_them),
        cmocka_unit_test(a_tail_trails_a_moving_figure_and_comes_to_rest_behind_a_still_one),
        cmocka_unit_test(an_edit_of_the_rules_is_taken_in_stride_and_a_bad_one_is_taken_back),
        cmocka_unit_test(
            a_script_pulls_a_trigger_and_hears_an_event_and_a_checkpoint_goes_on_alike),
        cmocka_unit_test(figures_crowds_and_garments_are_drawn_and_then_allocate_nothing),
        cmocka_unit_test(a_scene_with_a_wrong_name_is_refused_with_the_right_one),
    };
    return cmocka_run_group_tests(tests, copy_model, NULL);
}
