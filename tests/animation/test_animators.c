// Rules from JSON. In the biped, walk goes 1.5 m in 1 s, run 2 m in 0.5 s, and rise 1 m up in 1 s.
#include "animation/rig.h"

#include <stdio.h>

#define STEP 0.0625f

typedef struct player {
    test_allocator memory;
    drift_model *model;
    drift_animator_graph *graph;
    drift_poser *poser;
    drift_animator animator;
    drift_animator_step step;
    char heard[64];
} player;

static const drift_model *open_library(void *user, const char *name, drift_error *error)
{
    return strcmp(name, "gone.glb") != 0
               ? user
               : (drift_fail(error, DRIFT_ERROR_FILE, "no such file"), NULL);
}

// Written with single quotes.
static bool try_rules(player *p, const char *rules, drift_error *error)
{
    char text[2048];
    snprintf(text, sizeof(text), "%s", rules);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    *p = (player){.model = drift_model_load(BIPED, NULL, NULL)};
    test_allocator_start(&p->memory);
    drift_model *library =
        drift_model_load(DRIFT_SOURCE_FOLDER "/tests/game/bound/parts/arm.gltf", NULL, NULL);
    library->nodes[4].name = "Shoulder";
    library->animations[3].name = "salute";
    const drift_animator_graph_desc desc = {&p->memory.allocator, p->model,     "rules.json", text,
                                            strlen(text),         open_library, library};
    p->graph = drift_animator_graph_create(&desc, error);
    drift_model_destroy(library);
    drift_model_destroy(p->model);
    return p->graph;
}

static void hear(void *user, const char *name)
{
    player *p = user;
    const size_t length = strlen(p->heard);
    snprintf(p->heard + length, sizeof(p->heard) - length, "%s", name);
}

static void start(player *p, const char *rules)
{
    assert_true(try_rules(p, rules, NULL));
    p->poser = drift_poser_create(&p->memory.allocator, p->graph);
    p->step = (drift_animator_step){STEP, .hear = hear, .user = p};
    drift_animator_start(p->graph, &p->animator);
}

static void finish(player *p)
{
    drift_poser_destroy(p->poser);
    drift_animator_graph_destroy(p->graph);
    assert_int_equal(p->memory.live, 0);
}

static void set(player *p, const char *name, double value)
{
    p->animator
        .parameters[drift_animator_graph_require(p->graph, DRIFT_ANIMATOR_PARAMETER, name, NULL)]
        .wanted = value;
}

// Returns how far it has travelled, each step in its own axes.
static drift_vec3 advance(player *p, uint32_t steps)
{
    const long allocations = p->memory.allocations;
    drift_vec3 travel = {0};
    while (steps-- > 0) {
        travel = drift_vec3_add(travel,
                                drift_animator_advance(p->graph, &p->animator, &p->step).position);
    }
    drift_poser_pose(p->poser, &p->animator, 1);
    assert_int_equal(p->memory.allocations, allocations);
    return travel;
}

static drift_vec3 shown(player *p, const char *joint, float blend)
{
    return place_of(drift_animator_graph_skeleton(p->graph),
                    drift_poser_pose(p->poser, &p->animator, blend), joint);
}

static const char *state_of(const player *p, uint32_t layer)
{
    const drift_animator_layer *own = &p->animator.layers[layer];
    return drift_animator_graph_name(p->graph, DRIFT_ANIMATOR_STATE,
                                     own->plays[own->count - 1].state);
}

#define GAITS                                                                                      \
    "'parameters': {'speed': 0}, 'states': {'move': {'blend': 'speed', 'points': [{'at': 3, "      \
    "'clip': 'run'}, "                                                                             \
    "{'at': 0, 'clip': 'idle', 'sync': false}, {'at': 1, 'clip': 'walk'}]}}"

TEST(clips_of_a_blend_keep_one_phase_at_the_mean_of_their_lengths)
{
    player p;
    start(&p, "{" GAITS "}");
    set(&p, "speed", 2);
    advance(&p, 6);
    const float phase = 6 * STEP / 0.75f;
    assert_near(shown(&p, "root", 1).z, phase * (1.5 + 2) / 2, 1e-6);
    // Blending clips that say nothing of it has left the bone as long as it was.
    assert_near(shown(&p, "hips", 1).y, 1, 0);
    advance(&p, 1);
    assert_near(shown(&p, "root", 0.25f).z, 6.25 * STEP / 0.75 * 1.75, 1e-6);
    set(&p, "speed", 0.25);
    advance(&p, 1);
    assert_near(shown(&p, "root", 1).z, (7 * STEP / 0.75 + STEP) * 1.5 * 0.25, 1e-6);
    set(&p, "speed", 1e30);
    drift_animator_seek(p.graph, &p.animator, 0, 0);
    advance(&p, 2);
    assert_near(shown(&p, "root", 1).z, 0.5, 1e-6);
    finish(&p);
}

TEST(a_blend_of_two_axes_is_each_clip_at_its_point_and_shares_between_them)
{
    player p;
    start(&p, "{'parameters': {'x': 0, 'y': 0}, 'states': {'s': {'blend': ['x', 'y'], 'points': "
              "[{'at': [0, 0]}, "
              "{'at': [1, 0], 'clip': 'walk'}, {'at': [0, 1], 'clip': 'rise'}, "
              "{'at': [-1, 0], 'blend': 'y', 'points': ['run', 'idle']}]}}}");
    const struct {
        float x, y, forward, up;
    } cases[] = {{0, 0, 0, 0},
                 {1, 0, 1.5f, 0},
                 {0, 1, 0, 1},
                 {0.25f, 0, 0.375f, 0},
                 {0, 0.5f, 0, 0.5f},
                 {-3, 0, 2, 0},
                 {0.5f, 0.5f, 0.5f, 1 / 3.0f}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        set(&p, "x", cases[i].x);
        set(&p, "y", cases[i].y);
        advance(&p, 1);
        p.animator.layers->plays->phase = 0.5;
        assert_vec3_near(shown(&p, "hips", 1), AT(0, 1 + cases[i].up / 2, cases[i].forward / 2),
                         1e-6);
    }
    finish(&p);
}

TEST(a_clip_on_the_distance_walked_stops_with_the_walker_and_a_parameter_eases)
{
    player p;
    start(&p, "{'parameters': {'far': 'distance', 'pace': {'from': 'speed', 'ease': 0.5}, 'side': "
              "'right'}, "
              "'clips': {'rise': {'events': {'x': 0.3}}}, 'states': {'s': {'clip': 'rise', "
              "'clock': 'far', 'rate': 0.1}}}");
    p.step.velocity = AT(-3, 9, 4);
    advance(&p, 16);
    assert_near(p.animator.parameters[1].value, 5 * (1 - exp(-2)), 1e-6);
    assert_near(p.animator.parameters[2].value, 3, 0);
    p.step.velocity = AT(0, 0, 0);
    advance(&p, 16);
    assert_near(shown(&p, "hips", 1).y, 1.5, 1e-6);
    assert_string_equal(p.heard, "x");
    finish(&p);
}

TEST(transitions_wait_for_their_conditions_and_every_crossfade_finishes)
{
    player p;
    start(&p, "{'clips': {'high': {'from': 'rise', 'start': 1, 'loop': false}}, "
              "'parameters': {'up': false, 'n': 0, 'go': 'trigger'}, 'states': {'low': 'idle', "
              "'high': 'high', 'once': 'walk'}, "
              "'transitions': [{'to': 'once', 'when': 'go', 'fade': 0}, {'from': 'once', 'to': "
              "'low', 'fade': 0}, "
              "{'from': 'low', 'to': 'high', 'when': ['up', 'n >= 2'], 'fade': 1}, "
              "{'from': 'high', 'to': 'low', 'when': '! up', 'fade': 1}]}");
    set(&p, "up", 1);
    advance(&p, 3);
    assert_string_equal(state_of(&p, 0), "low");
    set(&p, "n", 2);
    advance(&p, 4);
    assert_near(shown(&p, "hips", 1).y, 1 + 0.25 * 0.25 * (3 - 2 * 0.25), 1e-6);
    float before = shown(&p, "hips", 1).y;
    for (uint32_t i = 0; i < 100; ++i) {
        set(&p, "up", i % 2 || i > 50);
        advance(&p, 1);
        assert_near(shown(&p, "hips", 0).y, before, 1e-6);
        assert_near(shown(&p, "hips", 1).y, before, 0.2);
        before = shown(&p, "hips", 1).y;
    }
    assert_near(before, 2, 0);
    assert_int_equal(p.animator.layers->count, 1);

    set(&p, "up", 0);
    set(&p, "go", 1);
    advance(&p, 16);
    assert_string_equal(state_of(&p, 0), "once");
    advance(&p, 2);
    assert_string_equal(state_of(&p, 0), "low");
    finish(&p);
}

TEST(only_the_heaviest_clip_is_heard_and_a_synced_transition_keeps_its_phase)
{
    player p;
    start(&p, "{'clips': {'walk': {'events': {'w': [0, 0.5]}}, 'run': {'events': {'r': [0, "
              "'50%']}}}, " GAITS "}");
    set(&p, "speed", 1.9);
    advance(&p, 20);
    set(&p, "speed", 2.1);
    advance(&p, 10);
    assert_string_equal(p.heard, "wwwwr");
    finish(&p);
    start(
        &p,
        "{'transitions': {'from': 'walk', 'to': 'rise', 'after': 1.25, 'fade': 0, 'sync': true}}");
    drift_animator_play(p.graph, &p.animator,
                        drift_animator_graph_find(p.graph, DRIFT_ANIMATOR_STATE, "walk"), 0);
    advance(&p, 21);
    assert_near(shown(&p, "hips", 1).y, 1.25 + STEP, 1e-6);
    finish(&p);
}

TEST(layers_cover_their_masks_or_add_by_their_weights)
{
    player p;
    start(&p, "{'parameters': {'w': 0.5}, 'clips': {'late': {'from': 'rise', 'start': 0.25}}, "
              "'states': {'a': 'walk'}, 'layers': ["
              "{'states': {'b': 'raise'}, 'mask': {'chest': 1, 'arm': 0.5}}, {'states': {'c': "
              "'run'}, 'mask': 'chest'}, "
              "{'states': {'d': 'late'}, 'additive': true, 'weight': 'w'}, {'states': {'e': "
              "'late'}, 'additive': 'from_rest'}]}");
    advance(&p, 6);
    const float time = 6 * STEP;
    assert_vec3_near(shown(&p, "hips", 1), AT(0, 1 + time / 2 + (0.25f + time), 1.5f * time), 1e-6);
    const drift_vec3 arm = drift_vec3_subtract(shown(&p, "hand", 1), shown(&p, "arm", 1));
    assert_near(atan2f(arm.x, -arm.y), time * DRIFT_PI / 4, 1e-5);
    finish(&p);
}

TEST(root_motion_is_blended_and_handed_over_and_the_pose_stays_put)
{
    player p;
    start(&p, "{'root_motion': 'root', " GAITS "}");
    set(&p, "speed", 2);
    advance(&p, 1);
    assert_vec3_near(advance(&p, 48), AT(0, 0, 3 / 0.75f * 1.75f), 1e-4);
    assert_vec3_near(shown(&p, "hips", 0.5f), AT(0, 1, 0), 1e-6);
    finish(&p);
    start(&p, "{'root_motion': {'joint': 'root', 'turns': true}, 'states': {'s': 'turn'}}");
    const drift_root_motion motion =
        drift_animator_advance(p.graph, &p.animator, &(drift_animator_step){.seconds = 2});
    assert_vec3_near(motion.position, AT(2, 0, 0), 1e-5);
    assert_near(apart(motion.rotation, turn_of(AT(0, 1, 0), DRIFT_PI)), 0, 1e-5);
    advance(&p, 8);
    assert_vec3_near(shown(&p, "arm", 1), AT(0.2f, 1.4f, 0), 1e-6);
    finish(&p);
}

TEST(a_file_of_clips_plays_through_a_bone_map)
{
    player p;
    start(&p,
          "{'libraries': 'moves.gltf', 'bones': {'Shoulder': 'arm'}, 'states': {'s': 'salute'}}");
    advance(&p, 8);
    assert_vec3_near(shown(&p, "hand", 1),
                     AT(0.2f + 0.6f * sqrtf(0.5f), 1.4f - 0.6f * sqrtf(0.5f), 0), 1e-6);
    finish(&p);
}

TEST(clips_that_share_a_name_are_told_apart_by_their_files)
{
    player p;
    start(&p, "{'libraries': ['one.glb', 'more/two.glb'], 'bones': {'Shoulder': 'arm'}, 'states': "
              "{'a': 'salute', 'b': 'two/salute', 'c': 'one/walk', 'd': 'walk'}}");
    assert_int_equal(drift_animator_graph_find(p.graph, DRIFT_ANIMATOR_CLIP, "one/salute"),
                     DRIFT_NONE);
    finish(&p);

    drift_model *model = drift_model_load(BIPED, NULL, NULL);
    drift_model *lone = drift_model_load(BIPED, NULL, NULL);
    lone->animation_count = 1;
    lone->animations->name = "mixamo.com";
    const char *text = "{\"libraries\": [\"hop.glb\", \"skip.glb\"], \"states\": {\"a\": \"hop\", "
                       "\"b\": \"skip\"}}";
    drift_animator_graph *graph = drift_animator_graph_create(
        &(drift_animator_graph_desc){NULL, model, "", text, strlen(text), open_library, lone},
        NULL);
    assert_non_null(graph);
    drift_animator_graph_destroy(graph);
    drift_model_destroy(lone);
    drift_model_destroy(model);
}

TEST(a_bad_file_is_refused_with_its_place_and_its_cause)
{
    static const char *const cases[][2] = {
        {"{'state': {}}", "did you mean \"states\""},
        {"{'states': {'a': 'wlak'}}",
         "rules.json:1:18: there is no clip \"wlak\"; did you mean \"walk\""},
        {"{'states': {'a': 'walk', 'a': 'run'}}", "a name of its own"},
        {"{'states': {'a': {'blend': 'x', 'points': ['walk']}}}", "no parameter \"x\""},
        {"{'states': {'a': {'points': ['walk']}}}", "one parameter or two"},
        {"{'parameters': {'x': 0}, 'states': {'a': {'blend': 'x', 'points': [{'clip': 'run', "
         "'clock': 'x'}]}}}",
         "both a blend's axis and a clip's clock"},
        {"{'parameters': {'x': 0}, 'states': {'a': {'blend': 'x', 'points': ['run', {'at': 0}]}}}",
         "same place"},
        {"{'parameters': {'x': 0}, 'states': {'a': {'blend': ['x', 'x'], 'points': ['run']}}}",
         "two numbers"},
        {"{'parameters': {'x': 'sped'}}", "did you mean \"speed\""},
        {"{'parameters': {'x': 0}, 'transitions': {'to': 'run', 'when': 'x = 1'}}",
         "a condition is like"},
        {"{'transitions': [{'from': 'run'}]}", "go \"to\""},
        {"{'transitions': [{'to': 'run', 'fade': -1}]}", "fade is -1"},
        {"{'layers': [{'states': {'a': {}}, 'transitions': {'to': 'run'}}]}", "another layer"},
        {"{'layers': [{'mask': 'chets'}]}", "did you mean \"chest\""},
        {"{'layers': [{}, {}, {}, {}, {}, {}, {}, {}]}", "at most 7 layers"},
        {"{'clips': {'a': {'from': 'rn'}}}", "did you mean \"run\""},
        {"{'clips': {'run': {'end': 3}}}", "runs from 0 to 0.5 s"},
        {"{'libraries': ['gone.glb']}", "1:16: no such file"},
        {"{'clips': {'salute': {'file': 'moves.gltf'}}}", "such as \"Shoulder\""},
        {"{'bones': {'Shoulder': 'sholder'}}", "no joint \"sholder\""},
        {"{'libraries': 'a.glb', 'bones': {'Sholder': 'arm'}}",
         "a.glb: the model has no joint \"Sholder\""},
        {"{'clips': {'run': {'events': {'x': '5'}}}}", "to \"100%\""},
        {"{'states': {'a': {'clip': 'run', 'loop': false}}}", "belongs to a clip"},
        {"{'clips': {'Standing': {'from': 'idle'}}, 'states': {'a': 'stand'}}",
         "did you mean \"Standing\""},
        {"[]", "should be an object"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        player p;
        drift_error error;
        assert_false(try_rules(&p, cases[i][0], &error));
        assert_contains(error.message, "rules.json:1:");
        assert_contains(error.message, cases[i][1]);
        finish(&p);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_of_a_blend_keep_one_phase_at_the_mean_of_their_lengths),
        cmocka_unit_test(a_blend_of_two_axes_is_each_clip_at_its_point_and_shares_between_them),
        cmocka_unit_test(a_clip_on_the_distance_walked_stops_with_the_walker_and_a_parameter_eases),
        cmocka_unit_test(transitions_wait_for_their_conditions_and_every_crossfade_finishes),
        cmocka_unit_test(only_the_heaviest_clip_is_heard_and_a_synced_transition_keeps_its_phase),
        cmocka_unit_test(layers_cover_their_masks_or_add_by_their_weights),
        cmocka_unit_test(root_motion_is_blended_and_handed_over_and_the_pose_stays_put),
        cmocka_unit_test(a_file_of_clips_plays_through_a_bone_map),
        cmocka_unit_test(clips_that_share_a_name_are_told_apart_by_their_files),
        cmocka_unit_test(a_bad_file_is_refused_with_its_place_and_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
