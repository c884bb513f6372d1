// When a scene's maps, panoramas and cookies reach the GPU, and when they leave it. Each image has
// a width of its own, by which its textures are told apart.
#include "game/studio.h"

#include "base/system.h"
#include "game/assets/assets.h"
#include "view/render/renderer.h"

#define BOX(more) "{'name': 'box', 'mesh': {'box': [1, 1, 1]}" more "}"
#define MAPPED(fields) BOX(", 'maps': {" fields "}")

enum {
    LARGE = 512,
    LARGE_STEPS = LARGE * LARGE * 4 / DRIFT_TEXTURE_STEP_BYTES,
};

static void save_image(const char *name, uint32_t width, drift_image_format format)
{
    drift_image image;
    assert_true(drift_image_create(&image, NULL, width, width, format, NULL));
    assert_true(drift_image_save(&image, test_scratch_file(name, "").text, NULL));
    drift_image_release(&image);
}

static void save_map(const char *name, uint32_t width)
{
    save_image(name, width, DRIFT_IMAGE_RGBA8);
}

// Its width is the length of a row, which has four bytes to a pixel.
#define SAVE_SKY(name, width, row)                                                                 \
    test_scratch_file(name, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X " #width "\n" row)
#define GREY "@@@\x81"

static void remove_file(const char *name)
{
    assert_true(drift_file_remove(test_scratch_path(name).text, NULL));
}

// Those that are whole and have at least that many holders: a handle, and materials' sets of maps.
static uint32_t count_held(const studio *s, uint32_t width, uint32_t holders)
{
    const drift_pool *all = &s->frame.renderer->textures;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < all->generations.count; ++slot) {
        const drift_texture_entry *each = drift_pool_at(all, slot);
        count += each && each->shape.width == width && !each->upload && each->holders >= holders;
    }
    return count;
}

static uint32_t alive(const studio *s, uint32_t width)
{
    return count_held(s, width, 1);
}

static uint32_t worn(const studio *s, uint32_t width)
{
    return count_held(s, width, 2);
}

// The null back end has no window, so a frame for one is refused, but only after all else is done.
// Each has time for one step.
static void show(studio *s)
{
    drift_game_frame picture = s->frame;
    picture.off_screen = false;
    picture.view = drift_game_view(s->game, &s->frame, s->look);
    drift_game_assets(s->game)->desc.frame_seconds = 0;
    drift_error refusal;
    assert_false(drift_game_draw(s->game, &picture, &refusal));
    assert_contains(refusal.message, "window");
    drift_thread_yield();
}

static bool is_loading(studio *s)
{
    return drift_assets_get_status(drift_game_assets(s->game)).loading > 0;
}

static void name_map(studio *s, drift_map_kind kind, const char *name)
{
    drift_entities *entities = s->game->entities;
    drift_maps_component maps = drift_maps_component_defaults();
    maps.files[kind] = drift_text_make(entities, name);
    assert_true(drift_entity_set(entities, named(s->game, "box"), &drift_maps_component_schema,
                                 &maps, NULL));
}

// Returns the frames that it waited for.
static uint32_t wait_for_scene(studio *s, const char *name)
{
    assert_true(drift_game_ask_for_scene(s->game, DRIFT_SCENE_CHANGE, name, NULL));
    uint32_t frames = 0;
    for (; !drift_game_between_ticks(s->game, DRIFT_INTERVAL_IN_WINDOW); ++frames) {
        assert_true(drift_game_loading(s->game) < 1);
        show(s);
    }
    return frames;
}

static void begin_scene(studio *s)
{
    drift_game_step(s->game, NULL);
    assert_true(drift_game_between_ticks(s->game, DRIFT_INTERVAL_IN_WINDOW));
    show(s);
}

TEST(the_first_frame_has_its_maps_and_so_has_the_first_after_the_gpu_is_lost)
{
    save_map("wall.png", LARGE);
    save_map("spare.png", 24);
    studio s;
    open_studio(&s, LIST(MAPPED("'color': 'wall.png'"), "{'maps': {'color': 'spare.png'}}"), "");
    for (uint32_t round = 0; round < 2; ++round) {
        show(&s);
        assert_true(worn(&s, LARGE) == 1 && alive(&s, 24) == 1);
        drift_game_forget_renderer(s.game);
        assert_true(alive(&s, LARGE) == 0 && alive(&s, 24) == 0);
    }
    close_studio(&s, 0);
}

TEST(a_map_that_play_names_comes_in_steps_but_at_once_to_a_picture_that_is_kept)
{
    save_map("wall.png", LARGE);
    save_map("door.png", 24);
    studio s;
    open_studio(&s, LIST(BOX("")), "");
    show(&s);
    name_map(&s, DRIFT_MAP_COLOR, "wall.png");
    uint32_t frames = 0;
    for (show(&s); is_loading(&s); show(&s)) {
        assert_int_equal(alive(&s, LARGE), 0);
        frames += 1;
    }
    assert_true(frames > LARGE_STEPS);
    assert_int_equal(worn(&s, LARGE), 1);
    name_map(&s, DRIFT_MAP_COLOR, "door.png");
    draw(&s);
    assert_int_equal(worn(&s, 24), 1);
    close_studio(&s, 0);
}

TEST(a_scenes_images_are_uploaded_behind_the_loading_screen_and_go_with_it)
{
    save_map("old.png", 20);
    save_map("both.png", 24);
    save_map("leaf.png", LARGE);
    save_map("dents.png", 28);
    save_map("bars.png", 32);
    SAVE_SKY("sky.hdr", 3, GREY GREY GREY);
    write_scene("none.json", "{}");
    write_scene("two.json",
                "{'environment': {'panorama': 'sky.hdr'}, 'decal': {'image': 'bars.png'}}, " BOX(
                    ", 'material': {'alpha_mode': 'mask'}, 'maps': {'color': 'leaf.png', 'normal': "
                    "'dents.png', 'slices': 2, 'sheen_color': 'both.png'}"));
    studio s;
    open_studio(&s, LIST(MAPPED("'color': 'old.png', 'emissive': 'both.png'")), "");
    show(&s);
    remove_file("both.png");
    assert_true(wait_for_scene(&s, "two.json") > LARGE_STEPS);
    assert_true(alive(&s, LARGE) == 1 && alive(&s, 28) == 1 && alive(&s, 3) == 1);
    const char *const read[] = {"leaf.png", "dents.png", "bars.png", "sky.hdr"};
    for (uint32_t i = 0; i < DRIFT_COUNT(read); ++i) {
        remove_file(read[i]);
    }
    begin_scene(&s);
    assert_true(worn(&s, LARGE) == 1 && worn(&s, 28) == 1 && worn(&s, 24) == 1);
    assert_int_equal(alive(&s, 20), 0);
    assert_int_equal(wait_for_scene(&s, "two.json"), 0);
    begin_scene(&s);
    wait_for_scene(&s, "none.json");
    begin_scene(&s);
    assert_int_equal(alive(&s, LARGE) + alive(&s, 28) + alive(&s, 24) + alive(&s, 3), 0);
    assert_int_equal(drift_assets_get_status(drift_game_assets(s.game)).count, 0);
    close_studio(&s, 0);
}

TEST(c_shares_a_scenes_texture_and_keeps_it_after_the_scene)
{
    save_map("wall.png", 24);
    write_scene("none.json", "{}");
    studio s;
    open_studio(&s, LIST(MAPPED("'color': 'wall.png'")), "");
    draw(&s);
    drift_assets *assets = drift_game_assets(s.game);
    const drift_asset wall = drift_assets_load_texture(assets, "./wall.png", DRIFT_IMAGE_COLOR);
    assert_int_equal(drift_asset_get_status(assets, wall).state, DRIFT_ASSET_READY);
    assert_int_equal(drift_asset_get_status(assets, wall).holders, 2);
    wait_for_scene(&s, "none.json");
    begin_scene(&s);
    assert_true(alive(&s, 24) == 1 && worn(&s, 24) == 0);
    drift_asset_release(assets, wall);
    assert_int_equal(alive(&s, 24), 0);
    close_studio(&s, 0);
}

TEST(maps_that_take_turns_stay_but_one_long_unnamed_is_pushed_out_by_a_new_one)
{
    const char *const names[] = {"a.png", "b.png", "c.png", "d.png"};
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        save_map(names[i], 20 + i);
    }
    studio s;
    open_studio(&s, LIST(BOX("")), "");
    s.frame.seconds = 1;
    long allocations = 0;
    for (uint32_t i = 0; i < 100; ++i) {
        allocations = i == 20 ? s.counter.allocations : allocations;
        name_map(&s, DRIFT_MAP_COLOR, names[i % 2]);
        draw(&s);
        assert_int_equal(worn(&s, 20 + i % 2), 1);
    }
    assert_int_equal(s.counter.allocations, allocations);
    for (uint32_t i = 0; i < 100; ++i) {
        name_map(&s, DRIFT_MAP_COLOR, names[i == 0 ? 2 : i % 2 ? 0 : 2]);
        draw(&s);
    }
    assert_int_equal(alive(&s, 21), 1);
    name_map(&s, DRIFT_MAP_COLOR, names[3]);
    draw(&s);
    draw(&s);
    assert_true(alive(&s, 20) == 1 && alive(&s, 21) == 0 && alive(&s, 22) == 1);
    close_studio(&s, 0);
}

static void take_edit(studio *s)
{
    assert_true(drift_game_reload(s->game, NULL));
    show(s);
}

TEST(edits_of_a_map_of_its_settings_and_of_its_variant_show_and_a_damaged_one_does_not)
{
    save_map("moss.png", 20);
    studio s;
    open_studio(&s, LIST(MAPPED("'color': 'moss.png'")), "");
    show(&s);
    save_map("moss.png", 24);
    take_edit(&s);
    assert_int_equal(worn(&s, 24), 1);
    save_map("fine.png", 28);
    write_json("moss.png.import.json", "{'variants': [{'file': 'fine.png', 'format': 'bc'}]}");
    take_edit(&s);
    assert_int_equal(worn(&s, 28), 1);
    save_map("fine.png", 32);
    take_edit(&s);
    assert_int_equal(worn(&s, 32), 1);
    test_scratch_file("fine.png", "\x89PNG\r\n\x1a\n and no more");
    take_edit(&s);
    take_edit(&s);
    assert_true(worn(&s, 32) == 1 && alive(&s, 20) + alive(&s, 24) + alive(&s, 28) == 0);
    assert_contains(s.log.last, "fine.png");
    close_studio(&s, 1);
}

TEST(a_map_whose_pixels_are_damaged_is_warned_of_once_at_load_in_the_decoders_words)
{
    save_map("torn.png", 64);
    const test_path path = test_scratch_path("torn.png");
    drift_arena arena = {0};
    drift_bytes file;
    assert_true(drift_file_read(&arena, path.text, &file, NULL));
    const size_t into_pixels = 43;
    memset((uint8_t *)file.data + into_pixels, UINT8_MAX, 8);
    assert_true(drift_file_write(path.text, file.data, file.size, NULL));
    drift_arena_release(&arena);
    drift_error cause;
    assert_false(drift_image_load(&(drift_image){0}, NULL, path.text, &cause));
    studio s;
    open_studio(&s, LIST(MAPPED("'color': 'torn.png'")), "");
    assert_contains(s.log.last, cause.message);
    draw(&s);
    draw(&s);
    close_studio(&s, 1);
}

TEST(what_a_script_has_loaded_shows_at_once_in_any_use_and_goes_when_it_is_released)
{
    save_map("wall.png", LARGE);
    save_map("unused.png", 24);
    SAVE_SKY("sky.hdr", 3, GREY GREY GREY);
    studio s;
    open_studio(&s, LIST(BOX(", 'environment': {}")),
                "import { load, release, ready, failure, progress } from \"drift/assets\"\n"
                "data Ui { frames: u32, done: bool }\n"
                "fn interface(ui: mut Ui) { ui.frames += 1\n"
                "if ui.frames == 1 { assets.load(\"wall.png\") assets.load(\"sky.hdr\") "
                "assets.load(\"unused.png\") assets.load(\"nobody.png\") }\n"
                "if ui.done { assets.release(\"unused.png\") }\n"
                "ui.done = assets.progress() == 1 && assets.ready(\"wall.png\") && "
                "assets.failure(\"nobody.png\") != \"\" }\n");
    do {
        show(&s);
    } while (is_loading(&s));
    assert_true(alive(&s, 24) == 1 && alive(&s, LARGE) == 1 && alive(&s, 3) == 1);
    show(&s);
    assert_int_equal(alive(&s, 24), 0);
    remove_file("wall.png");
    remove_file("sky.hdr");
    const uint32_t count = drift_assets_get_status(drift_game_assets(s.game)).count;
    drift_environment_component sky;
    drift_entity_get(s.game->entities, named(s.game, "box"), &drift_environment_component_schema,
                     &sky);
    sky.panorama = drift_text_make(s.game->entities, "sky.hdr");
    drift_entity_set(s.game->entities, named(s.game, "box"), &drift_environment_component_schema,
                     &sky, NULL);
    name_map(&s, DRIFT_MAP_COLOR, "wall.png");
    show(&s);
    assert_int_equal(worn(&s, LARGE), 1);
    assert_int_equal(drift_assets_get_status(drift_game_assets(s.game)).count, count);
    name_map(&s, DRIFT_MAP_NORMAL, "wall.png");
    show(&s);
    assert_true(worn(&s, LARGE) == 1 && alive(&s, LARGE) == 2);
    assert_contains(s.log.last, "nobody.png");
    close_studio(&s, 1);
}

TEST(pixels_that_are_lent_may_be_let_go_at_any_stage)
{
    save_map("wall.png", 24);
    studio s;
    open_studio(&s, LIST("{}"), "");
    show(&s);
    drift_assets *assets = drift_game_assets(s.game);
    for (uint32_t steps = 0; steps < 12; ++steps) {
        const drift_asset pixels =
            drift_assets_load_image(assets, "wall.png", (drift_image_use){0});
        const drift_asset wall = drift_assets_load_texture(assets, "wall.png", DRIFT_IMAGE_COLOR);
        for (uint32_t i = 0; i < steps; ++i) {
            show(&s);
        }
        drift_asset_release(assets, pixels);
        assert_true(drift_asset_finish(assets, wall, NULL));
        assert_int_equal(alive(&s, 24), 1);
        drift_asset_release(assets, wall);
    }
    close_studio(&s, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_frame_has_its_maps_and_so_has_the_first_after_the_gpu_is_lost),
        cmocka_unit_test(
            a_map_that_play_names_comes_in_steps_but_at_once_to_a_picture_that_is_kept),
        cmocka_unit_test(a_scenes_images_are_uploaded_behind_the_loading_screen_and_go_with_it),
        cmocka_unit_test(c_shares_a_scenes_texture_and_keeps_it_after_the_scene),
        cmocka_unit_test(maps_that_take_turns_stay_but_one_long_unnamed_is_pushed_out_by_a_new_one),
        cmocka_unit_test(
            edits_of_a_map_of_its_settings_and_of_its_variant_show_and_a_damaged_one_does_not),
        cmocka_unit_test(
            a_map_whose_pixels_are_damaged_is_warned_of_once_at_load_in_the_decoders_words),
        cmocka_unit_test(
            what_a_script_has_loaded_shows_at_once_in_any_use_and_goes_when_it_is_released),
        cmocka_unit_test(pixels_that_are_lent_may_be_let_go_at_any_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
