// The views that cameras, lenses, scripts and a game's `frame` give the renderer. Nothing is
// pictured.
#include "base/schema.h"
#include "game/app/controls.h"
#include "game/drawing/drawing.h"
#include "game/studio.h"

#define AT(x) "'transform': {'position': [" #x ", 0, 0]}"
#define CAMERA(name, x, more) "{'name': '" name "', " AT(x) ", 'camera': {}" more "}"
#define PORT(fields) ", 'viewport': {" fields "}"
#define INSET "'size': [0.25, 0.25]"
#define CUBE "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n"

// Draws, and gives each view's X as a digit, with "!" after one that is a cut.
static test_path shots(studio *s)
{
    draw(s);
    test_path text = {{0}};
    char *end = text.text;
    for (uint32_t i = 0; i < s->count; ++i) {
        *end++ = (char)('0' + (int)s->views[i].position.x);
        *end = s->views[i].cut ? '!' : 0;
        end += s->views[i].cut;
    }
    return text;
}
#define assert_shots(s, wanted) assert_string_equal(shots(s).text, wanted)

static void set(studio *s, const char *entity, const char *component, const char *field,
                const char *value)
{
    drift_entities *entities = s->game->entities;
    const drift_schema *schema = drift_component_find(entities, component);
    double record[DRIFT_MAX_COMPONENT_SIZE / sizeof(double)];
    drift_entity_get(entities, named(s->game, entity), schema, record);
    assert_true(drift_schema_set(schema, record, field, value, NULL));
    assert_true(drift_entity_set(entities, named(s->game, entity), schema, record, NULL));
}

TEST(only_the_first_plain_camera_shows_and_viewports_lie_over_it_in_order)
{
    studio s;
    open_studio(&s,
                LIST(CAMERA("a", 1, PORT(INSET ", 'order': 1")), CAMERA("b", 2, ""),
                     CAMERA("c", 3, ""), CAMERA("d", 4, PORT(INSET)),
                     CAMERA("e", 5, PORT("'shown': false"))),
                "");
    assert_shots(&s, "2!4!1!");
    assert_shots(&s, "241");
    set(&s, "d", "viewport", "shown", "false");
    assert_shots(&s, "21!");
    set(&s, "e", "viewport", "shown", "true");
    assert_shots(&s, "5!1");
    set(&s, "e", "viewport", "see_through", "true");
    assert_shots(&s, "2!5!1!");
    assert_true(s.views[1].see_through);
    set(&s, "b", "viewport", "shown", "false");
    assert_shots(&s, "3!51");
    s.frame.free_view = true;
    assert_shots(&s, "3!");
    close_studio(&s, 0);
}

TEST(a_projection_shapes_the_view_and_a_far_plane_that_passes_the_near_one_is_left_out)
{
    studio s;
    open_studio(&s,
                LIST("{'name': 'a', 'camera': {}, 'projection': {'orthographic': true, 'height': "
                     "7, 'near_distance': 2, 'far_distance': 9, 'shift': [0.5, 0], 'model_fov': "
                     "30, 'visibility': 6}}"),
                "");
    draw(&s);
    const drift_view *view = s.views;
    assert_true(view->fov == 0 && view->height == 7 && view->shift.x == 0.5f);
    assert_true(view->near_distance == 2 && view->far_distance == 9);
    assert_true(view->model_fov == 30 && view->visibility == 6);
    set(&s, "a", "projection", "near_distance", "10");
    draw(&s);
    assert_true(s.views->far_distance == 0);
    close_studio(&s, 0);
}

TEST(no_value_that_a_cameras_components_allow_is_refused_by_the_renderer)
{
    const drift_schema *const schemas[] = {&drift_projection_component_schema,
                                           &drift_viewport_component_schema, &drift_lens_schema};
    studio s;
    open_studio(&s,
                LIST(CAMERA("flat", 0, ", 'projection': {'orthographic': true}"),
                     CAMERA("deep", 0, PORT(INSET))),
                "");
    for (uint32_t i = 0; i < 2 * DRIFT_COUNT(schemas); ++i) {
        const drift_schema *schema = schemas[i / 2];
        const drift_entity camera = named(s.game, i % 2 ? "flat" : "deep");
        for (uint32_t end = 0; end < 2 * schema->field_count; ++end) {
            const drift_field *field = &schema->fields[end / 2];
            const double limit = end % 2 ? field->high : field->low;
            double was[DRIFT_MAX_COMPONENT_SIZE / sizeof(double)];
            double record[DRIFT_COUNT(was)];
            drift_entity_get(s.game->entities, camera, schema, was);
            memcpy(record, was, schema->size);
            drift_field_store(field, (char *)record + field->offset,
                              (double[]){limit, limit, limit, limit});
            assert_true(drift_entity_set(s.game->entities, camera, schema, record, NULL));
            draw(&s);
            assert_true(drift_entity_set(s.game->entities, camera, schema, was, NULL));
        }
    }
    close_studio(&s, 0);
}

#define HALF(name, left)                                                                           \
    "{'camera': {'follow': '" name                                                                 \
    "', 'pitch': 0}, 'viewport': {'size': [0.5, 1], 'corner': [" #left ", 0]}}"

TEST(each_half_of_a_split_screen_has_its_own_boom_and_its_own_players_heading)
{
    studio s;
    open_studio(&s,
                LIST(GROUND, "{'name': 'one', 'character': {'player': 0}}",
                     "{'name': 'two', " AT(20) ", 'character': {'player': 1}}",
                     "{'transform': {'position': [0, 0, 3.5]}, 'collider': {'box': [2, 9, 1]}}",
                     HALF("one", 0), HALF("two", 0.5)),
                "");
    drift_input input = {0};
    input.actions[1][DRIFT_ACTION_HEADING].x = DRIFT_PIF / 2;
    for (int i = 0; i < 3; ++i) {
        drift_game_step(s.game, &input);
        draw(&s);
    }
    assert_int_equal(s.count, 2);
    assert_vec3_near(drift_vec3_from(s.views[0].position), drift_vec3_make(0, 1.5f, 2.75f), 0.03);
    assert_vec3_near(drift_vec3_from(s.views[1].position), drift_vec3_make(15, 1.5f, 0), 0.03);
    assert_true(s.views[1].corner.x == 0.5f && s.views[1].size.x == 0.5f);
    close_studio(&s, 0);
}

TEST(a_cut_drops_the_past_of_its_views_and_shows_no_halfway_place)
{
    studio s;
    open_studio(&s, LIST(CAMERA("a", 0, ""), CAMERA("b", 1, PORT(INSET))),
                "import { named } from \"drift/entities\"\n"
                "import { ticks } from \"drift/game\"\n"
                "import { cut } from \"drift/render\"\n"
                "system Jump { uses renderer: Renderer\n update {\n"
                "let e = entities.named([\"a\", \"b\", \"a\"][game.ticks()])\n"
                "e.transform.position.x += 4\n"
                "if game.ticks() == 1 { e.viewport.shot += 1 }\n"
                "if game.ticks() == 2 { render.cut(renderer) } } }");
    s.frame.blend = 0.5f;
    assert_shots(&s, "0!1!");
    const char *const wanted[][2] = {{"21", "21"}, {"45!", "45"}, {"8!5!", "85"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(wanted); ++i) {
        drift_game_step(s.game, NULL);
        assert_shots(&s, wanted[i][0]);
        assert_shots(&s, wanted[i][1]);
    }
    close_studio(&s, 0);
}

static void add_view(studio *s)
{
    drift_view *first = drift_game_views(s->game, NULL);
    first->lens.vignette += 1;
    drift_view mine = *first;
    mine.position.x = 7;
    drift_game_add_view(s->game, &mine);
}

static void cut(studio *s)
{
    add_view(s);
    drift_game_cut(s->game);
}

TEST(a_games_frame_adds_views_edits_the_lens_and_cuts)
{
    studio s;
    open_studio(&s, LIST(CAMERA("a", 1, ", 'lens': {'vignette': 2}"), CAMERA("b", 2, PORT(INSET))),
                "");
    const uint64_t fingerprint = fingerprint_of(s.game);
    s.in_frame = add_view;
    assert_shots(&s, "1!2!7!");
    assert_shots(&s, "127");
    assert_true(s.views[0].lens.vignette == 3);
    s.in_frame = cut;
    assert_shots(&s, "1!2!7!");
    assert_int_equal(fingerprint_of(s.game), fingerprint);
    s.in_frame = add_view;
    set(&s, "b", "viewport", "shown", "false");
    assert_shots(&s, "17!");

    assert_null(drift_game_views(s.game, NULL));
    drift_game_add_view(s.game, &s.frame.view);
    s.in_frame = NULL;
    assert_shots(&s, "1");
    close_studio(&s, 0);
}

TEST(a_view_has_its_cameras_lens_or_else_the_last_that_is_no_cameras)
{
    studio s;
    open_studio(&s,
                LIST("{'lens': {'grain': 0.125}}", "{'lens': {'grain': 0.25}}", CAMERA("a", 0, ""),
                     CAMERA("b", 0, PORT(INSET) ", 'lens': {'vignette': 1}")),
                "");
    draw(&s);
    assert_true(s.views[0].lens.grain == 0.25f && s.views[0].lens.vignette == 0);
    assert_true(s.views[1].lens.grain == 0 && s.views[1].lens.vignette == 1);
    drift_entity_destroy(s.game->entities, named(s.game, "a"));
    drift_entity_destroy(s.game->entities, named(s.game, "b"));
    draw(&s);
    assert_true(s.views[0].lens.grain == 0.25f);
    close_studio(&s, 0);
}

TEST(a_grade_is_uploaded_once_and_again_after_an_edit)
{
    studio s;
    test_scratch_file("look.cube", CUBE);
    open_studio(&s, LIST("{'lens': {'grade': 'look.cube'}}"), "");
    draw(&s);
    const drift_texture first = s.views->grade;
    assert_int_not_equal(first.generation, 0);
    draw(&s);
    assert_memory_equal(&s.views->grade, &first, sizeof(first));

    test_scratch_file("look.cube", "LUT_3D_SIZE 2\n0 0 0\n");
    assert_true(drift_game_reload(s.game, NULL));
    draw(&s);
    draw(&s);
    assert_contains(s.log.last, "look.cube");
    assert_int_equal(s.views->grade.generation, 0);
    test_scratch_file("look.cube", "# mended\n" CUBE);
    assert_true(drift_game_reload(s.game, NULL));
    draw(&s);
    assert_int_not_equal(s.views->grade.generation, 0);
    close_studio(&s, 1);
}

#define DIALS(names, body)                                                                         \
    "import { " names " } from \"drift/render\"\nfn interface(r: Renderer) {\n" body "}"

TEST(a_scripts_dials_hold_on_the_screens_views_and_scale_the_scenes_lens)
{
    studio s;
    test_scratch_file("look.cube", CUBE);
    open_studio(
        &s,
        LIST("{'camera': {}, 'lens': {'bloom_strength': 2, 'motion_blur': 1, 'focus_blur': 0.04, "
             "'exposure_stops': 1}}",
             CAMERA("b", 0, PORT(INSET) ", 'lens': {'bloom_strength': 0}"),
             CAMERA("c", 0, PORT("'texture': 'c'"))),
        "import { ticks } from \"drift/game\"\n" DIALS(
            "bloomAbove, motionBlur, speedBlur, focus, filmic, exposure, veil, occlusionFade, "
            "setLens, set, resetLens",
            "if game.ticks() == 2 { render.resetLens(r) }\n"
            "if game.ticks() > 0 { return }\n"
            "render.bloomAbove(r, 0.5, 3) render.motionBlur(r, 0.5) render.speedBlur(r, 9)\n"
            "render.focus(r, 4, 0, 0.5) render.filmic(r, 1, 0.5, 0.25, 0.125, 0.0625)\n"
            "render.exposure(r, 4) render.veil(r, 1, 0, 0, 0.5)\n"
            "render.occlusionFade(r, 30, 5) render.setLens(r, \"grain\", 0.25)\n"
            "render.set(r, \"bloom_tint_2\", \"1,2,3\") render.set(r, \"grade\", \"look.cube\")"));
    draw(&s);
    play(&s);
    const drift_lens *lens = &s.views[0].lens;
    assert_true(lens->bloom_strength == 1 && lens->bloom_threshold == 3);
    assert_true(lens->motion_blur == 0.5f && lens->speed_blur == 1 && lens->focus_blur == 0.02f);
    assert_true(lens->focus_distance == 4 && lens->focus_range > 0 && lens->focus_range < 0.002);
    assert_true(lens->film_slope == 1 && lens->film_toe == 0.5f && lens->film_shoulder == 0.25f);
    assert_true(lens->film_black_clip == 0.125f && lens->film_white_clip == 0.0625f);
    assert_near(lens->exposure_stops, 3, 1e-6);
    assert_true(lens->veil.x == 1 && lens->veil.w == 0.5f);
    assert_true(lens->grain == 0.25f && lens->bloom_tint_2.z == 3 && s.views[0].grade.generation);
    lens = &s.views[1].lens;
    assert_true(lens->bloom_strength == 0.125f && lens->motion_blur == 0.25f &&
                lens->focus_blur == 0.005f);
    assert_true(s.views[2].lens.exposure_stops == 0 && s.views[2].lens.speed_blur == 0);
    const drift_render_settings settings = drift_renderer_get_settings(s.frame.renderer);
    assert_true(settings.bloom && settings.ao_distance == 30 && settings.ao_fade == 5);

    play(&s);
    assert_true(s.views[0].lens.bloom_strength == 2 && s.views[0].lens.veil.w == 0);
    assert_int_equal(s.views[0].grade.generation, 0);
    assert_false(drift_renderer_get_settings(s.frame.renderer).bloom);
    // Which fields have been set is kept in as many bits.
    assert_true(drift_lens_schema.field_count <= 64 &&
                drift_render_settings_schema.field_count <= 64);
    close_studio(&s, 0);
}

// They are the scene's, which a low host has dropped; or the host's own, as --set gives them.
TEST(a_script_that_leaves_low_quality_has_the_games_bloom_and_taa_again)
{
    for (int of_host = 0; of_host < 2; ++of_host) {
        studio s;
        open_studio(&s, LIST("{}"),
                    "import { ticks } from \"drift/game\"\n" DIALS(
                        "quality", "if game.ticks() == 0 { render.quality(r, Quality.Low) }\n"
                                   "if game.ticks() == 2 { render.quality(r, Quality.High) }"));
        drift_render_settings own = s.game->desc.render;
        own.bloom = true;
        own.antialias = DRIFT_ANTIALIAS_TAA;
        if (!of_host) {
            s.game->desc.render = own;
            drift_render_settings_set_quality(&own, DRIFT_QUALITY_LOW);
        }
        assert_true(drift_renderer_set_settings(s.frame.renderer, &own, NULL));
        draw(&s);
        for (int high = 0; high < 2; ++high) {
            play(&s);
            const drift_render_settings settings = drift_renderer_get_settings(s.frame.renderer);
            assert_int_equal(settings.bloom, high);
            assert_int_equal(settings.antialias, high ? DRIFT_ANTIALIAS_TAA : DRIFT_ANTIALIAS_NONE);
        }
        close_studio(&s, 0);
    }
}

TEST(a_scripts_bad_setting_is_dropped_and_its_earlier_ones_are_kept)
{
    studio s;
    open_studio(&s, LIST("{}"),
                "import { ticks } from \"drift/game\"\n" DIALS(
                    "set", "if game.ticks() == 1 { render.set(r, \"exposure\", \"2\") }\n"
                           "if game.ticks() == 2 { render.set(r, \"upscale\", \"2\") }"));
    for (int tick = 0; tick < 4; ++tick) {
        play(&s);
    }
    const drift_render_settings settings = drift_renderer_get_settings(s.frame.renderer);
    assert_true(settings.exposure == 2 && settings.upscale == 1);
    close_studio(&s, 1);
}

// A quarter turn high and half as wide again, from 1 m to 3.
#define PROJECTION "[0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -1, 0, 0, -3, 0]"

TEST(a_camera_adopts_the_matrices_of_a_scene_or_a_script_and_goes_without_bad_ones)
{
    studio s;
    open_studio(&s, LIST(CAMERA("a", 4, ", 'camera_matrices': {'projection': " PROJECTION "}")),
                "import { ticks } from \"drift/game\"\n"
                "system Adopt { update { for e in query<camera_matrices>() {\n"
                "e.camera_matrices.view = [0.0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, -7, 1]\n"
                "if game.ticks() > 0 { e.camera_matrices.view = [1.0] } } } }");
    draw(&s);
    assert_near(s.views->fov, 90, 1e-4);
    assert_true(s.views->aspect == 2 && s.views->near_distance == 1 && s.views->far_distance == 3);
    assert_near(s.views->position.x, 4, 0);
    play(&s);
    assert_near(s.views->position.x, 7, 1e-6);
    assert_vec3_near(drift_quat_rotate(s.views->rotation, drift_vec3_make(0, 0, -1)),
                     drift_vec3_make(-1, 0, 0), 1e-6);
    play(&s);
    play(&s);
    assert_true(s.views->fov == 60 && s.views->position.x == 4);
    assert_contains(s.log.last, "camera_matrices.view has 1 numbers, but needs 16");
    close_studio(&s, 1);
}

TEST(each_pads_right_stick_turns_its_own_players_camera)
{
    studio s;
    open_studio(&s,
                LIST("{'name': 'one', 'character': {'player': 0}}",
                     "{'name': 'two', " AT(9) ", 'character': {'player': 1}}",
                     "{'camera': {'follow': 'one', 'pitch': 0}" PORT("'size': [0.5, 1]") "}",
                     "{'camera': {'follow': 'two', 'pitch': 0}" PORT(
                         "'size': [0.5, 1], 'corner': [0.5, 0]") "}"),
                "");
    drift_controls controls = {0};
    const drift_event lean = {
        .type = DRIFT_EVENT_AXIS, .pad = 1, .axis = DRIFT_AXIS_RIGHT_X, .value = 1};
    drift_controls_hear(&controls, &lean, (drift_window_status){0});
    drift_controls_turn(&controls, s.game, 0.5f);
    drift_input input = {0};
    drift_controls_sample(&controls, s.game, &input);
    drift_game_step(s.game, &input);
    s.look = controls.look;
    draw(&s);
    const drift_vec3 ahead = {0, 0, -1};
    assert_vec3_near(drift_quat_rotate(s.views[0].rotation, ahead), ahead, 1e-5);
    assert_vec3_near(drift_quat_rotate(s.views[1].rotation, ahead),
                     drift_vec3_make(sinf(1.4f), 0, -cosf(1.4f)), 1e-3);
    close_studio(&s, 0);
}

TEST(a_dial_that_is_misnamed_or_is_no_number_or_leaves_the_folder_is_a_fault)
{
    const char *const slips[][2] = {
        {DIALS("setLens", "render.setLens(r, \"vignete\", 1)"), "\"vignette\""},
        {DIALS("setLens", "render.setLens(r, \"veil\", 1)"), "not one number"},
        {DIALS("set", "render.set(r, \"grade\", \"../look.cube\")"), "outside the game's folder"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(slips); ++i) {
        studio s;
        open_studio(&s, LIST("{}"), slips[i][0]);
        draw(&s);
        assert_contains(s.log.last, slips[i][1]);
        close_studio(&s, 1);
    }
}

static void look_at_torch(studio *s)
{
    s->seen = drift_game_shown_transform(s->game, named(s->game, "bulb"), s->frame.blend);
    s->visibility = drift_view_model_visibility(s->game, named(s->game, "torch"), 1);
}

#define TORCH                                                                                      \
    "{'name': 'torch', 'parent': 'eye', 'transform': {'position': [1, 0, -2]}, 'mesh': "           \
    "{'sphere': 0.1}, 'appearance': {'view_model': true}}"
#define BULB "{'name': 'bulb', 'parent': 'torch', 'transform': {'position': [0, 0, -1]}}"

TEST(a_view_model_keeps_its_place_before_its_camera_and_no_other_view_has_it)
{
    const char *const scenes[] = {
        "{'name': 'eye', 'Moves': {}, 'transform': {}, 'camera': {}}",
        "{'name': 'eye', 'Moves': {}, 'transform': {}, 'camera': {'target': [3, 2, -1]}}",
        ("{'name': 'hero', 'Moves': {}, 'transform': {}}, "
         "{'name': 'eye', 'camera': {'follow': 'hero'}}"),
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(scenes); ++i) {
        studio s;
        open_studio(&s, LIST(scenes[i], TORCH, BULB, CAMERA("inset", 0, PORT(INSET))),
                    "import { yaw } from \"std/vector\" component Moves { }\n"
                    "system Move { update { for e in query<Moves, transform>() {\n"
                    "e.transform.position.x += 1\n"
                    "e.transform.rotation = vector.yaw(1) * e.transform.rotation } } }");
        s.in_frame = look_at_torch;
        s.frame.blend = 0.4f;
        for (int tick = 0; tick < 3; ++tick) {
            s.look.heading += 0.7f;
            play(&s);
            assert_vec3_near(
                drift_quat_rotate(drift_quat_inverse(s.views->rotation),
                                  drift_dvec3_difference(s.seen.position, s.views->position)),
                drift_vec3_make(1, 0, -3), 1e-5);
        }
        assert_true((s.visibility & s.views[0].visibility) &&
                    !(s.visibility & s.views[1].visibility));
        s.frame.free_view = true;
        draw(&s);
        assert_int_equal(s.visibility, 0);
        close_studio(&s, 0);
    }
}

#define SCREEN(name)                                                                               \
    "{'mesh': {'box': [1, 1, 1], 'offset': [0, 0, -3]}, 'maps': {'emissive': '@" name "'}}"

TEST(the_first_shown_camera_draws_a_texture_and_a_misnamed_one_warns_once)
{
    studio s;
    open_studio(&s,
                LIST(CAMERA("a", 1, PORT("'texture': 'gate'")),
                     CAMERA("b", 2, PORT("'texture': 'gate'")), CAMERA("eye", 0, ""),
                     SCREEN("gate"), SCREEN("gait"), SCREEN("gait")),
                "");
    assert_shots(&s, "0!1!");
    const drift_texture texture = s.views[1].target;
    assert_int_not_equal(texture.generation, 0);
    assert_contains(s.log.last, "\"gait\"; did you mean \"gate\"");
    set(&s, "a", "viewport", "shown", "false");
    assert_shots(&s, "02!");
    assert_memory_equal(&s.views[1].target, &texture, sizeof(texture));
    set(&s, "b", "viewport", "texture_width", "40");
    draw(&s);
    const drift_gpu_texture target = drift_texture_get_target(s.frame.renderer, s.views[1].target);
    assert_int_equal(drift_gpu_texture_describe(s.gpu, target).width, 40);
    close_studio(&s, 1);
}

#define BALL(name, x) "{'name': '" name "', " AT(x) ", 'mesh': {'sphere': 1, 'offset': [0, 0, -9]}}"

TEST(moving_entities_are_known_by_their_ids_and_steady_play_allocates_nothing)
{
    studio s;
    test_scratch_file("look.cube", CUBE);
    open_studio(&s,
                LIST(CAMERA("eye", 0, ", 'lens': {'grade': 'look.cube', 'motion_blur': 0.5}"),
                     TORCH, CAMERA("inset", 0, PORT(INSET)),
                     CAMERA("a", 1, PORT("'texture': 'gate'")), SCREEN("gate"), BALL("first", 0),
                     BALL("second", 1), BALL("last", 2)),
                "");
    for (int i = 0; i < 4; ++i) {
        play(&s);
    }
    const long allocations = s.counter.allocations;
    const uint64_t resources = drift_gpu_get_stats(s.gpu).resources_created;
    for (int i = 0; i < 4; ++i) {
        play(&s);
    }
    assert_int_equal(s.counter.allocations, allocations);
    assert_int_equal(drift_gpu_get_stats(s.gpu).resources_created, resources);

    // The last takes its row, so followed by their order they would seem to have moved.
    drift_entity_destroy(s.game->entities, named(s.game, "first"));
    play(&s);
    assert_int_equal(drift_render_get_stats(s.frame.renderer).moving, 0);
    set(&s, "last", "transform", "position", "4,0,0");
    play(&s);
    assert_int_equal(drift_render_get_stats(s.frame.renderer).moving, 1);
    close_studio(&s, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_first_plain_camera_shows_and_viewports_lie_over_it_in_order),
        cmocka_unit_test(
            a_projection_shapes_the_view_and_a_far_plane_that_passes_the_near_one_is_left_out),
        cmocka_unit_test(no_value_that_a_cameras_components_allow_is_refused_by_the_renderer),
        cmocka_unit_test(each_half_of_a_split_screen_has_its_own_boom_and_its_own_players_heading),
        cmocka_unit_test(a_cut_drops_the_past_of_its_views_and_shows_no_halfway_place),
        cmocka_unit_test(a_games_frame_adds_views_edits_the_lens_and_cuts),
        cmocka_unit_test(a_view_has_its_cameras_lens_or_else_the_last_that_is_no_cameras),
        cmocka_unit_test(a_grade_is_uploaded_once_and_again_after_an_edit),
        cmocka_unit_test(a_scripts_dials_hold_on_the_screens_views_and_scale_the_scenes_lens),
        cmocka_unit_test(
            a_camera_adopts_the_matrices_of_a_scene_or_a_script_and_goes_without_bad_ones),
        cmocka_unit_test(a_scripts_bad_setting_is_dropped_and_its_earlier_ones_are_kept),
        cmocka_unit_test(each_pads_right_stick_turns_its_own_players_camera),
        cmocka_unit_test(a_script_that_leaves_low_quality_has_the_games_bloom_and_taa_again),
        cmocka_unit_test(a_dial_that_is_misnamed_or_is_no_number_or_leaves_the_folder_is_a_fault),
        cmocka_unit_test(a_view_model_keeps_its_place_before_its_camera_and_no_other_view_has_it),
        cmocka_unit_test(the_first_shown_camera_draws_a_texture_and_a_misnamed_one_warns_once),
        cmocka_unit_test(moving_entities_are_known_by_their_ids_and_steady_play_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
