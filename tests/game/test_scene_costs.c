// What maps, baked decals and scatters make, and when. Nothing is pictured.
#include "base/file.h"
#include "game/drawing/drawing.h"
#include "game/support.h"

#define FLOOR                                                                                      \
    "{'name': 'floor', 'transform': {'rotation': [0, 0.3, 0, 1]}, 'mesh': {'box': [9, 0.1, 9]}}"
#define MAPPED(more) "{'mesh': {'sphere': 1}, 'maps': {'color': 'a.png'}" more "}"

typedef struct bench {
    test_allocator counter;
    test_logger log;
    drift_gpu *gpu;
    drift_renderer *renderer;
    drift_game *game;
    const drift_game_drawer *drawer;
} bench;

static void write_image(const char *name, uint32_t height)
{
    uint32_t pixels[4] = {0};
    const drift_image image = {
        .width = 1, .height = height, .format = DRIFT_IMAGE_RGBA8, .pixels = pixels};
    assert_true(drift_image_save(&image, test_scratch_path(name).text, NULL));
}

static void open_bench(bench *b, const char *entities, const char *script)
{
    test_allocator_start(&b->counter);
    test_logger_start(&b->log);
    drift_gpu_desc gpu = drift_gpu_defaults();
    gpu.backend = DRIFT_GPU_NULL;
    b->gpu = drift_gpu_create(&gpu, NULL);
    drift_renderer_desc renderer = drift_renderer_defaults();
    renderer.gpu = b->gpu;
    renderer.allocator = &b->counter.allocator;
    renderer.logger = &b->log.logger;
    b->renderer = drift_renderer_create(&renderer, NULL);
    write_scene("main.json", entities);
    test_scratch_file("rules.drs", script);
    const test_path manifest =
        write_json("drift.json", "{'drift': 1, 'scene': 'main.json', 'scripts': ['rules.drs']}");
    drift_game_desc desc = drift_game_defaults();
    desc.scene = manifest.text;
    desc.scripting = drift_scripting_defaults();
    desc.allocator = renderer.allocator;
    desc.logger = renderer.logger;
    b->game = drift_game_create(&desc, NULL);
    assert_non_null(b->game);
    b->drawer = drift_game_module_data(b->game, &drift_drawing_module);
}

static void close_bench(bench *b)
{
    drift_game_destroy(b->game);
    drift_renderer_destroy(b->renderer);
    assert_int_equal(drift_gpu_get_stats(b->gpu).faults, 0);
    drift_gpu_destroy(b->gpu);
    assert_int_equal(b->counter.live, 0);
}

static void play(bench *b, uint32_t ticks)
{
    drift_game_frame frame = {
        b->renderer, 64, 36, .off_screen = true, .seconds = 0.01f, .view = drift_view_defaults()};
    frame.view.position = drift_dvec3_make(0, 2, 20);
    for (uint32_t i = 0; i < ticks; ++i) {
        drift_game_step(b->game, NULL);
        frame.blend = (float)(i % 7 + 1) / 7;
        assert_true(drift_game_draw(b->game, &frame, NULL));
    }
}

static uint64_t resources(const bench *b)
{
    return drift_gpu_get_stats(b->gpu).resources_created;
}

static void move(bench *b, const char *name, double x)
{
    drift_transform transform = transform_of(b->game, name);
    transform.position.x = x;
    assert_true(drift_entity_set(b->game->entities, named(b->game, name), &drift_transform_schema,
                                 &transform, NULL));
    play(b, 1);
}

static uint64_t resources_of(const char *entities)
{
    bench b;
    write_image("a.png", 1);
    write_image("b.png", 1);
    open_bench(&b, entities, "");
    // They have been read by now.
    assert_true(drift_file_remove(test_scratch_path("a.png").text, NULL));
    assert_true(drift_file_remove(test_scratch_path("b.png").text, NULL));
    play(&b, 1);
    const uint64_t count = resources(&b);
    assert_int_equal(b.log.count, 0);
    close_bench(&b);
    return count;
}

TEST(a_file_is_uploaded_once_and_before_anything_shows_it)
{
    const uint64_t one = resources_of(MAPPED(""));
    assert_int_equal(resources_of(MAPPED("") "," MAPPED(", 'material': {'metallic': 1}")), one);
    assert_int_equal(resources_of(MAPPED("") ", {'maps': {'color': 'b.png'}}"), one + 1);
}

TEST(a_map_that_is_saved_or_mended_is_read_again)
{
    bench b;
    open_bench(&b, "{'mesh': {'sphere': 1}, 'maps': {'color': 'late.png', 'slices': 2}}", "");
    play(&b, 3);
    assert_int_equal(b.log.count, 1);
    assert_contains(b.log.last, "late.png");
    const drift_scene_image *map = b.drawer->images.all.items;
    const uint32_t heights[] = {2, 3, 4};
    for (uint32_t i = 0; i < DRIFT_COUNT(heights); ++i) {
        write_image("late.png", heights[i]);
        assert_true(drift_game_reload(b.game, NULL));
        play(&b, 3);
        assert_int_equal(map->texture.generation != 0, heights[i] % 2 == 0);
    }
    assert_int_equal(b.log.count, 2);
    assert_contains(b.log.last, "3 rows do not make 2 slices");
    close_bench(&b);
}

TEST(steady_play_allocates_and_creates_nothing)
{
    bench b;
    write_image("a.png", 2);
    open_bench(&b,
               FLOOR
               ", {'weather': {'wind': [3, 0, 0]}, 'decal': {'image': 'a.png'}},"
               "{'mesh': {'sphere': 1}, 'material': {'shading': 'skin'}, 'maps': {'color': "
               "'a.png', 'slices': 2}, 'layers': {'list': [{}, {'slice': 1}]}, 'surface_effect': "
               "{}, 'slice_effects': {'list': [{'slice': 1}]}, 'overlay': {}, 'appearance': {}},"
               "{'baked_decal': {}, 'material': {}},"
               "{'mesh': {'sphere': 0.1}, 'material': {'sway': 1}, 'scatter': {'ground': 'floor'}},"
               "{'name': 'top', 'mesh': {'sphere': 0.4}, 'collider': {'sphere': 0.4}, 'body': "
               "{'type': 'kinematic', 'velocity': [0.1, 0, 0], 'angular_velocity': [1, 2, 3]}},"
               "{'parent': 'top', 'baked_decal': {'receiver': 'top'}},"
               "{'parent': 'top', 'mesh': {'sphere': 0.1}, 'scatter': {}}",
               "system Change { update {\n"
               "for e in query<material>() { e.material.color = e.material.color * 0.99 }\n"
               "for e in query<maps>() { e.maps.rotation += 0.01 }\n"
               "for e in query<surface_effect>() { e.surface_effect.dust += 0.001 }\n"
               "for e in query<overlay>() { e.overlay.dissolve += 0.001 }\n"
               "for e in query<appearance>() { e.appearance.fade += 0.001 } } }");
    play(&b, 30);
    assert_true(b.drawer->decals.items[0].mesh.generation &&
                b.drawer->decals.items[1].mesh.generation);
    assert_true(b.drawer->scatters.items[0].list.generation &&
                b.drawer->scatters.items[1].list.generation);
    const long allocations = b.counter.allocations;
    const uint64_t created = resources(&b);
    play(&b, 200);
    assert_int_equal(b.counter.allocations, allocations);
    assert_int_equal(resources(&b), created);
    assert_int_equal(drift_render_get_stats(b.renderer).pipelines_created_in_play, 0);
    assert_int_equal(b.log.count, 0);
    close_bench(&b);
}

TEST(a_baked_decal_is_made_again_only_for_what_is_in_its_box)
{
    bench b;
    open_bench(&b,
               FLOOR ", {'name': 'far', 'transform': {'position': [30, 0, 0]}, 'mesh': {'sphere': "
                     "1}}, {'name': 'mark', 'baked_decal': {}}",
               "");
    play(&b, 30);
    const drift_bake *bake = b.drawer->decals.items;
    const long allocations = b.counter.allocations;
    move(&b, "far", 31);
    assert_int_equal(b.counter.allocations, allocations);
    assert_true(bake->mesh.generation);
    move(&b, "floor", 20);
    assert_false(bake->mesh.generation);
    move(&b, "mark", 20);
    assert_true(bake->mesh.generation);
    drift_entity_destroy(b.game->entities, named(b.game, "mark"));
    play(&b, 1);
    assert_int_equal(b.drawer->decals.count, 0);
    close_bench(&b);
}

static uint64_t triangles_with(bench *b, uint32_t count)
{
    drift_scatter_component scatter = drift_scatter_component_defaults();
    scatter.count = count;
    assert_true(drift_entity_set(b->game->entities, named(b->game, "field"),
                                 &drift_scatter_component_schema, &scatter, NULL));
    play(b, 2);
    return drift_render_get_stats(b->renderer).triangles;
}

TEST(a_scatter_draws_as_many_as_it_is_asked_for_and_survives_a_new_renderer)
{
    bench b;
    open_bench(&b, "{'name': 'field', 'mesh': {'box': [1, 1, 1], 'shadows': false}, 'scatter': {}}",
               "");
    const uint64_t none = triangles_with(&b, 0);
    const uint64_t one = triangles_with(&b, 1) - none;
    assert_true(one > 0);
    assert_int_equal(triangles_with(&b, 500) - none, 500 * one);
    assert_in_range(drift_render_get_stats(b.renderer).objects, 1, 5); // batches, and not copies
    drift_game_forget_renderer(b.game);
    assert_int_equal(triangles_with(&b, 500) - none, 500 * one);
    assert_vec3_near(drift_game_bounds(b.game).max, drift_vec3_make(5.5f, 0.5f, 5.5f), 1e-5);
    close_bench(&b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_uploaded_once_and_before_anything_shows_it),
        cmocka_unit_test(a_map_that_is_saved_or_mended_is_read_again),
        cmocka_unit_test(steady_play_allocates_and_creates_nothing),
        cmocka_unit_test(a_baked_decal_is_made_again_only_for_what_is_in_its_box),
        cmocka_unit_test(a_scatter_draws_as_many_as_it_is_asked_for_and_survives_a_new_renderer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
