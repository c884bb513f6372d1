// The asset manager, by itself and in a game.
#include "game/studio.h"

#include "base/system.h"
#include "drift/drft.h"
#include "game/assets/assets.h"
#include "game/drawing/drawing.h"
#include "game/saving/persistence.h"

enum {
    BOX_TRIANGLES = 12,
    MAP_SIDE = 512,
};

typedef struct yard {
    studio s;
    drift_assets *assets;
} yard;

static drift_image make_map(uint32_t side)
{
    drift_image image;
    drift_image_create(&image, NULL, side, side, DRIFT_IMAGE_RGBA8, NULL);
    return image;
}

static test_path save_map(const char *name, uint32_t side)
{
    drift_image image = make_map(side);
    const test_path path = test_scratch_file(name, "");
    assert_true(drift_image_save(&image, path.text, NULL));
    drift_image_release(&image);
    return path;
}

// A ball with a map, whose outline is a quad.
static drift_data encode_ball(uint32_t segments)
{
    drift_model *model = drift_model_create(NULL);
    drift_image image = make_map(MAP_SIDE);
    drift_model_material material = drift_model_material_defaults();
    material.maps[DRIFT_MAP_COLOR].image = drift_model_add_image(model, &image);
    drift_geometry ball = drift_geometry_sphere(NULL, 1, segments);
    drift_geometry outline = drift_geometry_plane(NULL, (drift_vec2){2, 2});
    drift_model_add_node(
        model, drift_model_add_mesh(model, &ball, drift_model_add_material(model, &material)),
        NULL);
    const drift_data file =
        drift_drft_encode(model, &(drift_drft_writing){.outline = &outline}, NULL);
    drift_geometry_release(&outline);
    drift_model_destroy(model);
    return file;
}

static void save_ball(const char *name, uint32_t segments)
{
    drift_data file = encode_ball(segments);
    assert_true(drift_file_write(test_scratch_path(name).text, file.bytes, file.size, NULL));
    drift_data_release(&file);
}

static uint64_t ball_triangles(uint32_t segments)
{
    drift_geometry ball = drift_geometry_sphere(NULL, 1, segments);
    const uint64_t count = ball.index_count / 3;
    drift_geometry_release(&ball);
    return count;
}

// With no time to spend, each update takes one step.
static void open_yard(yard *y)
{
    open_studio(&y->s, LIST("{}"), "");
    drift_assets_desc desc = drift_assets_defaults();
    const test_path folder = test_scratch_path("");
    desc.allocator = &y->s.counter.allocator;
    desc.logger = &y->s.log.logger;
    desc.folder = folder.text;
    desc.frame_seconds = 0;
    desc.watch = true;
    y->assets = drift_assets_create(&desc);
    drift_assets_set_renderer(y->assets, y->s.frame.renderer, 1);
}

static void close_yard(yard *y, int warnings)
{
    drift_assets_destroy(y->assets);
    close_studio(&y->s, warnings);
}

static void settle(drift_assets *assets)
{
    while (drift_assets_get_status(assets).loading > 0) {
        drift_assets_update(assets);
        drift_thread_yield();
    }
    drift_assets_update(assets);
}

static uint64_t triangles_in_picture(studio *s)
{
    drift_render_settings settings = drift_renderer_get_settings(s->frame.renderer);
    drift_render_settings_set_quality(&settings, DRIFT_QUALITY_LOW);
    settings.shadows = false;
    drift_renderer_set_settings(s->frame.renderer, &settings, NULL);
    s->frame.view = drift_view_defaults();
    s->frame.view.position = (drift_dvec3){0, 1, 9};
    assert_true(drift_game_draw(s->game, &s->frame, NULL));
    return drift_render_get_stats(s->frame.renderer).triangles;
}

// In a box's, so that it does not matter how many passes draw each.
static uint64_t triangles_of(yard *y, drift_asset asset)
{
    const drift_draw draw = drift_draw_defaults();
    triangles_in_picture(&y->s); // The first has passes of its own.
    const uint64_t none = triangles_in_picture(&y->s);
    drift_draw_shape(y->s.game, DRIFT_FORM_BOX, draw, NULL);
    const uint64_t passes = (triangles_in_picture(&y->s) - none) / BOX_TRIANGLES;
    drift_asset_draw(y->assets, asset, &draw);
    return (triangles_in_picture(&y->s) - none) / passes;
}

TEST(a_file_is_shared_by_path_and_goes_with_its_last_holder)
{
    yard y;
    open_yard(&y);
    save_ball("ball.drft", 8);
    const drift_asset first = drift_assets_load_model(y.assets, "ball.drft");
    const drift_asset second = drift_assets_load_model(y.assets, "./ball.drft");
    assert_memory_equal(&first, &second, sizeof(first));
    assert_null(drift_asset_model(y.assets, first));
    assert_true(drift_asset_finish(y.assets, first, NULL));
    drift_asset_release(y.assets, first);
    assert_int_equal(drift_asset_model(y.assets, second)->triangle_count, ball_triangles(8));
    drift_asset_release(y.assets, second);
    assert_int_equal(drift_assets_get_status(y.assets).count, 0);
    assert_int_equal(drift_asset_get_status(y.assets, second).state, DRIFT_ASSET_FAILED);
    // Let go at each stage in turn.
    for (uint32_t steps = 0; steps < 16; ++steps) {
        const drift_asset asset = drift_assets_load_model(y.assets, "ball.drft");
        for (uint32_t i = 0; i < steps; ++i) {
            drift_assets_update(y.assets);
        }
        drift_asset_release(y.assets, asset);
    }
    close_yard(&y, 0);
}

TEST(frames_go_on_through_a_load_which_shows_its_outline_until_it_is_whole)
{
    yard y;
    open_yard(&y);
    save_ball("ball.drft", 256);
    const drift_asset ball = drift_assets_load_model(y.assets, "ball.drft");
    assert_int_equal(triangles_of(&y, ball), 0);
    uint32_t outlined = 0;
    for (float last = 0; drift_asset_get_status(y.assets, ball).state == DRIFT_ASSET_LOADING;) {
        const float progress = drift_assets_get_status(y.assets).progress;
        assert_true(progress >= last && progress < 1);
        assert_int_equal(triangles_of(&y, ball), progress > 0 ? 2 : 0);
        outlined += progress > 0;
        last = progress;
        drift_assets_update(y.assets);
    }
    assert_true(outlined > MAP_SIDE * MAP_SIDE * 4 / DRIFT_TEXTURE_STEP_BYTES);
    assert_int_equal(triangles_of(&y, ball), ball_triangles(256));
    close_yard(&y, 0);
}

TEST(a_stream_shows_a_box_then_its_outline_then_itself_and_one_cut_short_fails)
{
    yard y;
    open_yard(&y);
    drift_data file = encode_ball(8);
    const drift_asset ball = drift_assets_stream_model(y.assets, "far.drft");
    const uint64_t expected[] = {0, BOX_TRIANGLES, 2};
    size_t fed = 0;
    for (uint32_t seen = 0; seen < DRIFT_COUNT(expected); fed += 16) {
        assert_true(fed < 4096);
        seen += triangles_of(&y, ball) == expected[seen];
        drift_asset_feed(y.assets, ball, file.bytes + fed, 16);
    }
    assert_false(drift_asset_finish(y.assets, ball, &(drift_error){0}));
    drift_asset_feed(y.assets, ball, file.bytes + fed, file.size - fed);
    settle(y.assets);
    assert_int_equal(triangles_of(&y, ball), ball_triangles(8));

    const drift_asset cut = drift_assets_stream_model(y.assets, "cut.drft");
    drift_asset_feed(y.assets, cut, file.bytes, file.size / 2);
    drift_asset_feed(y.assets, cut, NULL, 0);
    settle(y.assets);
    assert_contains(drift_asset_get_status(y.assets, cut).failure, "cut.drft");
    assert_int_equal(triangles_of(&y, cut), BOX_TRIANGLES);
    drift_data_release(&file);
    close_yard(&y, 1);
}

#define MAPPED_MODEL(image)                                                                        \
    "{'asset': {'version': '2.0'}, 'materials': [{'emissiveTexture': {'index': 0}}, "              \
    "{'emissiveTexture': {'index': 1}}], "                                                         \
    "'textures': [{'source': 0}, {'source': 1}], 'images': [{'uri': 'good.png'}, {'uri': '" image  \
    "'}]}"

TEST(it_is_ready_only_with_its_images_but_is_so_even_if_one_fails)
{
    yard y;
    open_yard(&y);
    save_map("good.png", 64);
    write_json("model.gltf", MAPPED_MODEL("absent.png"));
    const drift_asset asset = drift_assets_load_model(y.assets, "model.gltf");
    while (!drift_asset_model(y.assets, asset)) {
        assert_int_equal(drift_asset_get_status(y.assets, asset).state, DRIFT_ASSET_LOADING);
        drift_assets_update(y.assets);
    }
    assert_int_equal(drift_asset_model(y.assets, asset)->images[0].width, 64);
    assert_contains(y.s.log.last, "absent.png");
    close_yard(&y, 1);
}

static void notice_edit(drift_assets *assets)
{
    for (int i = 0; i < 8; ++i) {
        drift_assets_update(assets);
    }
    settle(assets);
}

TEST(a_changed_file_is_loaded_again_and_a_damaged_one_leaves_what_there_was)
{
    yard y;
    open_yard(&y);
    const drift_asset ball = drift_assets_load_model(y.assets, "late.drft");
    settle(y.assets);
    assert_contains(y.s.log.last, "late.drft");
    save_ball("late.drft", 8);
    notice_edit(y.assets);
    assert_int_equal(triangles_of(&y, ball), ball_triangles(8));
    test_scratch_file("late.drft", "DRFT");
    notice_edit(y.assets);
    notice_edit(y.assets);
    assert_int_equal(triangles_of(&y, ball), ball_triangles(8));
    save_ball("late.drft", 12);
    notice_edit(y.assets);
    assert_int_equal(triangles_of(&y, ball), ball_triangles(12));
    write_json("late.drft.import.json", "{'scale': 3}");
    notice_edit(y.assets);
    assert_near(drift_asset_model(y.assets, ball)->bounds.max.y, 3, 1e-6);
    assert_int_equal(drift_asset_get_status(y.assets, ball).version, 3);
    close_yard(&y, 2);
}

// An update of a whole map must be of its size.
static bool has_side(yard *y, drift_texture texture, uint32_t side)
{
    drift_image image = make_map(side);
    const bool fits =
        drift_texture_update(y->s.frame.renderer, texture, 0, &image, &(drift_error){0});
    drift_image_release(&image);
    return fits;
}

TEST(a_texture_has_one_handle_from_before_it_loads_until_after_it_changes)
{
    yard y;
    open_yard(&y);
    save_map("wall.png", 64);
    const drift_asset wall = drift_assets_load_texture(y.assets, "wall.png", DRIFT_IMAGE_COLOR);
    drift_material_desc desc = drift_material_defaults();
    const drift_texture texture = desc.maps[DRIFT_MAP_COLOR].texture =
        drift_asset_texture(y.assets, wall);
    assert_true(drift_material_create(y.s.frame.renderer, &desc, NULL).generation);
    assert_true(has_side(&y, texture, 1));
    settle(y.assets);
    assert_true(has_side(&y, texture, 64));
    save_map("wall.png", 32);
    notice_edit(y.assets);
    assert_true(has_side(&y, texture, 32));
    close_yard(&y, 0);
}

TEST(the_best_format_wins_then_the_highest_density_then_the_first)
{
    const drift_variant all[] = {{"plain", "", 0},        {"dense", "", 2}, {"etc", "etc2", 0},
                                 {"astc", "astc_6x6", 0}, {"bc", "bc", 0},  {"bc dense", "bc", 2},
                                 {"bc again", "bc7", 0}};
    const struct {
        drift_device_profile profile;
        uint32_t chosen;
    } cases[] = {
        {{.density = 1}, 0},
        {{.density = 3}, 1},
        {{{DRIFT_IMAGE_ASTC_6X6, DRIFT_IMAGE_ETC2_RGB}, 2, 2}, 3},
        {{{DRIFT_IMAGE_ASTC_4X4, DRIFT_IMAGE_ETC2_RGB}, 2, 2}, 2},
        {{{DRIFT_IMAGE_BC7, DRIFT_IMAGE_ETC2_RGB}, 2, 1.5f}, 4},
        {{{DRIFT_IMAGE_BC7, DRIFT_IMAGE_ETC2_RGB}, 2, 2}, 5},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        assert_int_equal(drift_variant_choose(all, DRIFT_COUNT(all), &cases[i].profile),
                         cases[i].chosen);
    }
    assert_int_equal(drift_variant_choose(all + 1, 3, &cases[0].profile), DRIFT_NONE);
}

TEST(each_new_renderer_chooses_the_variant_again_and_identity_follows_the_file)
{
    yard y;
    open_yard(&y);
    save_map("sign.png", 8);
    save_map("sign@2x.ktx2", 16);
    write_json("sign.png.import.json", "{'variants': [{'file': 'sign@2x.ktx2', 'density': 2}]}");
    const drift_asset sign = drift_assets_load_texture(y.assets, "sign.png", DRIFT_IMAGE_DATA);
    settle(y.assets);
    assert_true(has_side(&y, drift_asset_texture(y.assets, sign), 8));
    drift_assets_set_renderer(y.assets, NULL, 0);
    drift_assets_set_renderer(y.assets, y.s.frame.renderer, 2);
    settle(y.assets);
    assert_true(has_side(&y, drift_asset_texture(y.assets, sign), 16));
    assert_int_equal(drift_assets_load_texture(y.assets, "sign@2x.ktx2", DRIFT_IMAGE_DATA).slot,
                     sign.slot);
    close_yard(&y, 0);
}

static void save_orb(void)
{
    save_ball("orb.drft", 8);
    save_ball("orb.bc.drft", 12);
    write_json("orb.drft.import.json", "{'variants': [{'file': 'orb.bc.drft', 'format': 'bc'}]}");
}

TEST(a_game_draws_the_variant_that_suits_and_simulates_the_one_that_needs_nothing)
{
    save_orb();
    studio s;
    open_studio(&s, LIST("{'mesh': {'model': 'orb.drft'}}"), "");
    const uint64_t varied = triangles_in_picture(&s);
    assert_int_equal(drift_game_model(s.game, "orb.drft", NULL)->triangle_count, ball_triangles(8));
    close_studio(&s, 0);
    open_studio(&s, LIST("{'mesh': {'model': 'orb.bc.drft'}}"), "");
    assert_int_equal(triangles_in_picture(&s), varied);
    close_studio(&s, 0);
}

TEST(a_script_loads_ahead_and_a_component_then_takes_that_very_model)
{
    save_ball("boss.drft", 64);
    studio s;
    open_studio(&s, LIST("{}"),
                "import { load, release, ready, failure, progress } from \"drift/assets\"\n"
                "data Ui { frames: u32, done: bool }\n"
                "fn interface(ui: mut Ui) { ui.frames += 1\n"
                "if ui.frames == 1 { assets.load(\"boss.drft\") assets.load(\"nobody.drft\") }\n"
                "if !ui.done && assets.progress() == 1 && assets.ready(\"boss.drft\") && "
                "assets.failure(\"nobody.drft\") != \"\" { ui.done = true "
                "assets.release(\"nobody.drft\") } }\n");
    drift_assets *assets = drift_game_assets(s.game);
    draw(&s);
    assert_int_equal(drift_assets_get_status(assets).loading, 2);
    settle(assets);
    draw(&s);
    assert_int_equal(drift_assets_get_status(assets).count, 1);
    const drift_model *loaded =
        drift_asset_model(assets, drift_assets_load_model(assets, "boss.drft"));
    assert_non_null(loaded);
    assert_ptr_equal(drift_game_model(s.game, "boss.drft", NULL), loaded);
    close_studio(&s, 1);
}

TEST(with_no_tools_a_refusal_names_the_command_that_converts_the_file)
{
    drift_error error;
    assert_null(drift_model_load(test_scratch_file("my cart.OBJ", "v 0 0 0\n").text, NULL, &error));
    assert_int_equal(error.code, DRIFT_ERROR_UNCONVERTED);
    assert_contains(error.message, "drift bake \"");
    assert_contains(error.message, "my cart.drft\"");
}

TEST(a_failed_reload_waits_for_the_files_that_only_it_named)
{
    yard y;
    open_yard(&y);
    write_json("floor.gltf", FLOOR_MODEL);
    const drift_asset floor = drift_assets_load_model(y.assets, "floor.gltf");
    settle(y.assets);
    write_json("floor.gltf.import.json", "{'variants': [{'file': 'fine.drft'}]}");
    notice_edit(y.assets);
    assert_int_equal(drift_asset_model(y.assets, floor)->triangle_count, 1);
    save_ball("fine.drft", 8);
    notice_edit(y.assets);
    assert_int_equal(drift_asset_model(y.assets, floor)->triangle_count, ball_triangles(8));
    close_yard(&y, 1);
}

static void step_some(drift_assets *assets, uint32_t steps)
{
    for (uint32_t i = 0; i < steps; ++i) {
        drift_assets_update(assets);
        drift_thread_yield();
    }
}

TEST(the_renderer_or_the_manager_can_go_at_any_stage_of_a_load_or_a_reload)
{
    save_map("good.png", 64);
    write_json("mapped.gltf", MAPPED_MODEL("good.png"));
    for (uint32_t steps = 0; steps < 40; steps += 2) {
        yard y;
        open_yard(&y);
        save_ball("ball.drft", 8);
        const drift_asset ball = drift_assets_load_model(y.assets, "ball.drft");
        const drift_asset map = drift_assets_load_texture(y.assets, "good.png", DRIFT_IMAGE_COLOR);
        drift_assets_load_model(y.assets, "mapped.gltf");
        for (uint32_t round = 0; round < 2; ++round) {
            step_some(y.assets, steps);
            drift_assets_set_renderer(y.assets, NULL, 0);
            step_some(y.assets, steps % 3);
            drift_assets_set_renderer(y.assets, y.s.frame.renderer, 1);
            notice_edit(y.assets);
            assert_int_equal(triangles_of(&y, ball), ball_triangles(8 + 4 * round));
            assert_true(has_side(&y, drift_asset_texture(y.assets, map), 64));
            save_ball("ball.drft", 12 + 4 * round);
        }
        save_map("good.png", 64);
        step_some(y.assets, steps);
        close_yard(&y, 0);
    }
}

TEST(what_a_gpu_refuses_is_still_simulated_and_is_offered_to_the_next)
{
    save_ball("ball.drft", 8);
    studio s;
    open_studio(&s, LIST("{}"), "");
    draw(&s);
    drift_assets *assets = drift_game_assets(s.game);
    const drift_asset ball = drift_assets_load_model(assets, "ball.drft");
    assert_true(drift_asset_wait(assets, ball, DRIFT_STAGE_DECODING, NULL));
    drift_image *map = drift_asset_find(assets, ball)->content->model->images;
    map->width = 0;
    assert_false(drift_asset_finish(assets, ball, &(drift_error){0}));
    assert_non_null(drift_game_model(s.game, "ball.drft", NULL));
    map->width = MAP_SIDE;
    drift_game_forget_renderer(s.game);
    draw(&s);
    assert_int_equal(drift_asset_get_status(assets, ball).state, DRIFT_ASSET_READY);
    close_studio(&s, 0);
}

static void remove_file(const char *name)
{
    assert_true(drift_file_remove(test_scratch_path(name).text, NULL));
}

TEST(loading_ahead_takes_both_variants_and_does_not_hold_up_the_start)
{
    save_orb();
    studio s;
    open_studio(&s, LIST("{}"),
                "import { load } from \"drift/assets\"\n"
                "fn start(world: World) { assets.load(\"orb.drft\") }\n");
    drift_game_step(s.game, NULL);
    assert_int_equal(drift_assets_get_status(drift_game_assets(s.game)).loading, 1);
    assert_true(drift_models_progress(s.game) == 1);
    draw(&s);
    remove_file("orb.drft");
    assert_int_equal(drift_game_model(s.game, "orb.drft", NULL)->triangle_count, ball_triangles(8));
    close_studio(&s, 0);
}

TEST(an_edit_of_the_variant_that_is_drawn_shows)
{
    save_orb();
    studio s;
    open_studio(&s, LIST("{'mesh': {'model': 'orb.drft'}}"), "");
    triangles_in_picture(&s);
    const uint64_t before = triangles_in_picture(&s);
    save_ball("orb.bc.drft", 24);
    assert_true(drift_game_reload(s.game, NULL));
    assert_true(triangles_in_picture(&s) > before + ball_triangles(12));
    close_studio(&s, 0);
}

TEST(a_map_with_variants_is_read_only_as_the_one_that_suits)
{
    save_map("moss.bc.ktx2", 8);
    write_json("moss.png.import.json", "{'variants': [{'file': 'moss.bc.ktx2', 'format': 'bc'}]}");
    studio s;
    open_studio(&s, LIST("{'mesh': {'box': [1, 1, 1]}, 'maps': {'color': 'moss.png'}}"), "");
    draw(&s);
    const drift_game_drawer *drawer = drift_game_module_data(s.game, &drift_drawing_module);
    assert_true(drawer->images.all.items[0].texture.generation);
    close_studio(&s, 0);
}

static void wait_for_scene(studio *s, const char *name)
{
    assert_true(drift_game_ask_for_scene(s->game, DRIFT_SCENE_CHANGE, name, NULL));
    assert_false(drift_game_between_ticks(s->game, DRIFT_INTERVAL_IN_WINDOW));
    while (!drift_game_between_ticks(s->game, DRIFT_INTERVAL_IN_WINDOW)) {
        assert_true(drift_game_reload(s->game, NULL));
        drift_thread_yield();
    }
}

static void enter_scene(studio *s, const char *name)
{
    wait_for_scene(s, name);
    play(s);
    assert_true(drift_game_between_ticks(s->game, DRIFT_INTERVAL_IN_WINDOW));
}

TEST(a_scenes_model_prefabs_and_maps_are_read_behind_the_loading_screen)
{
    save_ball("level.drft", 8);
    save_map("tiles.png", 8);
    write_scene("room.json", "{'prefab': 'level.drft'}");
    write_scene(
        "two.json",
        "{'prefab': 'room.json'}, {'mesh': {'box': [1, 1, 1]}, 'maps': {'color': 'tiles.png'}}");
    studio s;
    open_studio(&s, LIST("{}"), "");
    play(&s);
    wait_for_scene(&s, "two.json");
    assert_int_equal(s.game->models.count, 0);
    remove_file("level.drft");
    remove_file("tiles.png");
    play(&s);
    assert_int_equal(drift_render_get_stats(s.frame.renderer).objects, 2);
    close_studio(&s, 0);
}

TEST(the_models_of_a_scene_go_with_it_and_nothing_else_is_changed_by_that)
{
    static const char *const names[] = {"own.drft",  "shared.drft", "parked.drft",
                                        "held.drft", "taken.drft",  "rigged.drft"};
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        save_ball(names[i], 8);
    }
    write_json("floor.gltf", FLOOR_MODEL);
    write_scene("two.json",
                "{'mesh': {'model': 'shared.drft'}}, {'mesh': {'model': 'floor.gltf'}}");
    studio s;
    open_studio(&s,
                LIST("{'prefab': 'own.drft'}", "{'mesh': {'model': 'own.drft'}, 'simplify': {}}",
                     "{'collider': {'model': 'own.drft#'}}", "{'mesh': {'model': 'shared.drft'}}",
                     "{'name': 'spare', 'kept': {}, 'mesh': {'model': 'parked.drft'}}",
                     "{'mesh': {'model': 'held.drft'}}", "{'mesh': {'model': 'taken.drft'}}",
                     "{'mesh': {'model': 'rigged.drft'}, 'animator': {}}"),
                "");
    drift_entity_set_parked(s.game->entities, named(s.game, "spare"), true);
    drift_assets_load_model(drift_game_assets(s.game), "held.drft");
    drift_game_model(s.game, "taken.drft", NULL);
    play(&s);
    const uint64_t triangles = triangles_in_picture(&s);
    const uint64_t content = drift_content_hash(s.game);
    drift_data checkpoint = drift_checkpoint_write(s.game, NULL);
    play(&s);
    const uint64_t next = fingerprint_of(s.game);
    for (uint32_t round = 0; round < 2; ++round) {
        enter_scene(&s, "two.json");
        for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
            assert_int_equal(drift_models_has_freed(s.game, names[i]), i == 0);
        }
        assert_int_equal(drift_content_hash(s.game), content);
        if (round == 0) {
            enter_scene(&s, "main.json");
            assert_true(drift_models_has_freed(s.game, "floor.gltf"));
        }
    }
    assert_true(drift_checkpoint_read(s.game, "kept", checkpoint.bytes, checkpoint.size, NULL));
    play(&s);
    assert_int_equal(fingerprint_of(s.game), next);
    assert_int_equal(triangles_in_picture(&s), triangles);
    drift_data_release(&checkpoint);
    close_studio(&s, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_shared_by_path_and_goes_with_its_last_holder),
        cmocka_unit_test(frames_go_on_through_a_load_which_shows_its_outline_until_it_is_whole),
        cmocka_unit_test(a_stream_shows_a_box_then_its_outline_then_itself_and_one_cut_short_fails),
        cmocka_unit_test(it_is_ready_only_with_its_images_but_is_so_even_if_one_fails),
        cmocka_unit_test(a_changed_file_is_loaded_again_and_a_damaged_one_leaves_what_there_was),
        cmocka_unit_test(a_texture_has_one_handle_from_before_it_loads_until_after_it_changes),
        cmocka_unit_test(the_best_format_wins_then_the_highest_density_then_the_first),
        cmocka_unit_test(each_new_renderer_chooses_the_variant_again_and_identity_follows_the_file),
        cmocka_unit_test(
            a_game_draws_the_variant_that_suits_and_simulates_the_one_that_needs_nothing),
        cmocka_unit_test(a_script_loads_ahead_and_a_component_then_takes_that_very_model),
        cmocka_unit_test(with_no_tools_a_refusal_names_the_command_that_converts_the_file),
        cmocka_unit_test(a_failed_reload_waits_for_the_files_that_only_it_named),
        cmocka_unit_test(the_renderer_or_the_manager_can_go_at_any_stage_of_a_load_or_a_reload),
        cmocka_unit_test(what_a_gpu_refuses_is_still_simulated_and_is_offered_to_the_next),
        cmocka_unit_test(loading_ahead_takes_both_variants_and_does_not_hold_up_the_start),
        cmocka_unit_test(an_edit_of_the_variant_that_is_drawn_shows),
        cmocka_unit_test(a_map_with_variants_is_read_only_as_the_one_that_suits),
        cmocka_unit_test(a_scenes_model_prefabs_and_maps_are_read_behind_the_loading_screen),
        cmocka_unit_test(the_models_of_a_scene_go_with_it_and_nothing_else_is_changed_by_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
