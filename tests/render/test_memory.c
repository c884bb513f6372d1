// Nothing leaks, and steady frames allocate nothing. On the null back end each of the device's
// resources is a block of the same allocator, so they are counted too.
#include "drift/surfaces.h"
#include "stage.h"

typedef struct belongings {
    drift_mesh mesh;
    drift_texture map, panorama;
    drift_material material;
    drift_object object;
    drift_render_model model;
    drift_draw_list list;
    drift_mesh unsent;
} belongings;

static drift_render_model make_model(drift_renderer *renderer)
{
    drift_model *model = drift_model_create(NULL);
    drift_image image;
    assert_true(drift_image_create(&image, NULL, 5, 3, DRIFT_IMAGE_RGBA8, NULL));
    drift_model_material material = drift_model_material_defaults();
    material.maps[DRIFT_MAP_COLOR].image = drift_model_add_image(model, &image);
    material.maps[DRIFT_MAP_NORMAL].image = material.maps[DRIFT_MAP_COLOR].image;
    drift_geometry box = drift_geometry_box(NULL, all(1));
    const drift_affine origin = drift_affine_identity();
    const uint32_t look = drift_model_add_material(model, &material);
    drift_model_add_node(model, drift_model_add_mesh(model, &box, look), &origin);
    const drift_render_model made = drift_render_model_create(renderer, model, NULL);
    drift_model_destroy(model);
    return made;
}

// Makes one of everything, and leaves a capture of it uncollected.
static belongings make_and_draw(test_stage *stage)
{
    const drift_geometry card = stage_card_geometry();
    const drift_image sky = {
        .width = 2, .height = 1, .format = DRIFT_IMAGE_RGBA32F, .pixels = (float[8]){1, 2, 3, 1}};
    belongings made = {0};
    made.mesh = stage_mesh(stage, &card);
    made.map = stage_texture(stage, 1, 1, "rgba", DRIFT_IMAGE_COLOR);
    made.panorama = drift_texture_create(stage->renderer, &sky, DRIFT_IMAGE_DATA, NULL);
    made.model = make_model(stage->renderer);
    drift_material_desc desc = drift_material_defaults();
    made.material = stage_material(stage, &desc);
    desc.surface.alpha_mode = DRIFT_ALPHA_MASK;
    desc.surface.sway = 1;
    desc.maps[DRIFT_MAP_COLOR].texture = made.map;
    assert_true(drift_material_update(stage->renderer, made.material, &desc, NULL));
    const drift_draw draw = draw_of(made.mesh, made.material, all(0), all(1));
    made.object = drift_object_create(stage->renderer, &draw);
    drift_render_model_draw(stage->renderer, made.model, &draw);
    made.list = drift_draw_list_create(stage->renderer, &draw, 1, NULL);
    drift_render_list(stage->renderer, made.list, &draw);
    made.unsent = drift_mesh_begin_upload(stage->renderer, &card, NULL);

    const drift_label label = drift_label_defaults();
    drift_render_text(stage->renderer, &label, "Drift");
    stage_sun(stage, vec3(0, 1, 0), 1);
    stage->settings = drift_render_settings_defaults();
    stage->frame.environment.type = DRIFT_ENVIRONMENT_PANORAMA;
    stage->frame.environment.panorama = made.panorama;
    stage->frame.capture = DRIFT_CAPTURE_PICTURE;
    assert_int_equal(stage_frame(stage).visible, 3);
    return made;
}

// Long enough for the renderer to drop what it keeps in case it is wanted again.
static void idle(test_stage *stage)
{
    stage->frame.environment = drift_environment_defaults();
    stage->frame.capture = DRIFT_CAPTURE_NONE;
    for (int i = 0; i < 150; ++i) {
        stage_frame(stage);
    }
}

static void destroying_each_thing_gives_back_all_that_it_took(void **state)
{
    test_stage *stage = *state;
    long settled = 0;
    for (int round = 0; round < 12; ++round) {
        const belongings made = make_and_draw(stage);
        const long in_use = stage->memory.live;
        drift_texture_destroy(stage->renderer, made.map);
        drift_texture_destroy(stage->renderer, made.panorama);
        drift_mesh_destroy(stage->renderer, made.mesh);
        drift_material_destroy(stage->renderer, made.material);
        drift_object_destroy(stage->renderer, made.object);
        drift_render_model_destroy(stage->renderer, made.model);
        drift_draw_list_destroy(stage->renderer, made.list);
        drift_mesh_destroy(stage->renderer, made.unsent);
        idle(stage);
        settled = round == 0 ? stage->memory.live : settled;
        assert_int_equal(stage->memory.live, settled);
        assert_true(in_use > settled);
    }
}

static void destroying_a_renderer_frees_all_that_is_left(void **state)
{
    test_stage *stage = *state;
    drift_renderer *own = stage->renderer;
    drift_renderer_desc desc = drift_renderer_defaults();
    desc.allocator = &stage->memory.allocator;
    desc.gpu = stage->gpu;
    long settled = 0;
    for (int round = 0; round < 40; ++round) {
        stage->renderer = drift_renderer_create(&desc, NULL);
        make_and_draw(stage);
        const long in_use = stage->memory.live;
        drift_renderer_destroy(stage->renderer);
        stage->renderer = own;
        // The device's tables grow in the first round.
        settled = round == 0 ? stage->memory.live : settled;
        assert_int_equal(stage->memory.live, settled);
        assert_true(in_use > settled);
    }
}

static void a_resized_frame_lets_go_of_its_old_targets(void **state)
{
    test_stage *stage = *state;
    stage->settings = drift_render_settings_defaults();
    idle(stage);
    const long settled = stage->memory.live;
    for (uint32_t i = 0; i < 50; ++i) {
        stage->frame.width += 2;
        stage_frame(stage);
    }
    assert_true(stage->memory.live > settled);
    idle(stage);
    assert_int_equal(stage->memory.live, settled);
}

static void a_kind_of_surface_is_compiled_with_its_first_material_and_not_before(void **state)
{
    test_stage *stage = *state;
    stage_frame(stage);
    for (uint32_t kind = 1; kind < 6; ++kind) {
        // With no maps, a mask has the very pipelines that let what is opaque fade.
        const bool is_new = kind != 2 * DRIFT_ALPHA_MASK;
        drift_material_desc desc = drift_material_defaults();
        desc.surface.alpha_mode = kind / 2;
        if (kind % 2) {
            desc.maps[DRIFT_MAP_COLOR].texture =
                stage_texture(stage, 1, 1, "rgba", DRIFT_IMAGE_COLOR);
        }
        const uint64_t before = drift_gpu_get_stats(stage->gpu).pipelines_created;
        stage_card(stage, stage_material(stage, &desc), 0, 0, 1);
        const uint64_t ready = drift_gpu_get_stats(stage->gpu).pipelines_created;
        assert_int_equal(ready > before, is_new);
        assert_int_equal(drift_gpu_poll_pipelines(stage->gpu, NULL), DRIFT_GPU_READY);
        assert_int_equal(stage_frame(stage).visible, 1);
        assert_int_equal(drift_gpu_get_stats(stage->gpu).pipelines_created, ready);
    }
}

static void rewriting_meshes_and_materials_and_moving_lists_allocates_nothing(void **state)
{
    test_stage *stage = *state;
    drift_geometry ball = drift_geometry_sphere(NULL, 1, 32);
    const drift_mesh mesh = stage_mesh(stage, &ball);
    drift_material_desc desc = surface_of(all(1), 0, 0);
    desc.surface.transmission = 1;
    desc.surface.sway = 1;
    const drift_material material = stage_material(stage, &desc);
    drift_draw draw = draw_of(mesh, material, all(0), all(1));
    const drift_draw_list list = drift_draw_list_create(stage->renderer, &draw, 1, NULL);
    const drift_mesh_overlay overlay = drift_mesh_overlay_defaults();
    const drift_decal decal = drift_decal_defaults();
    draw.overlay = &overlay;
    stage->settings = drift_render_settings_defaults();
    long allocations = 0;
    uint64_t resources = 0;
    for (int frame = 0; frame < 100; ++frame) {
        allocations = frame == 4 ? stage->memory.allocations : allocations;
        resources = frame == 4 ? drift_gpu_get_stats(stage->gpu).resources_created : resources;
        ball.index_count -= 3;
        desc.surface.roughness = draw.fade = (float)frame / 100;
        draw.transform.origin.x = stage->frame.time = frame / 100.0;
        assert_true(drift_mesh_update(stage->renderer, mesh, &ball, NULL));
        assert_true(drift_material_update(stage->renderer, material, &desc, NULL));
        drift_render_draw(stage->renderer, &draw);
        drift_render_list(stage->renderer, list, &draw);
        drift_render_decal(stage->renderer, &decal, &draw.transform, (drift_light_pattern){0});
        drift_render_weather(stage->renderer, &(drift_weather){.wind = {3, 0, 0}});
        stage_sun(stage, vec3(0, 1, 0), 1);
        assert_int_equal(stage_frame(stage).pipelines_created_in_play, 0);
    }
    assert_int_equal(stage->memory.allocations, allocations);
    assert_int_equal(drift_gpu_get_stats(stage->gpu).resources_created, resources);
    drift_geometry_release(&ball);
}

static void a_field_of_grass_is_a_few_calls_and_what_is_behind_is_culled(void **state)
{
    enum {
        SIDE = 200
    };
    test_stage *stage = *state;
    drift_draw *blades = drift_allocate(NULL, (size_t)SIDE * SIDE, sizeof(*blades));
    for (int i = 0; i < SIDE * SIDE; ++i) {
        // In no useful order.
        const int place = i * 7919 % (SIDE * SIDE);
        const int row = place / SIDE;
        blades[i] = draw_of(stage->card, (drift_material){0},
                            vec3((float)(place % SIDE), 0, (float)row), all(1));
    }
    const drift_draw_list list = drift_draw_list_create(stage->renderer, blades, SIDE * SIDE, NULL);
    drift_free(NULL, blades);
    const drift_draw placing = drift_draw_defaults();
    stage_look(stage, vec3(40, 1, 40), vec3(0, 0, 0));
    drift_render_list(stage->renderer, list, &placing);
    const drift_render_stats stats = stage_frame(stage);
    assert_int_equal(stats.objects, SIDE * SIDE * 6 / 16384 + 1);
    assert_true(stats.visible > 0 && stats.visible <= stats.objects / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NULL_TEST(steady_frames_allocate_and_create_nothing),
        NULL_TEST(destroying_each_thing_gives_back_all_that_it_took),
        NULL_TEST(destroying_a_renderer_frees_all_that_is_left),
        NULL_TEST(rewriting_meshes_and_materials_and_moving_lists_allocates_nothing),
        NULL_TEST(a_field_of_grass_is_a_few_calls_and_what_is_behind_is_culled),
        NULL_TEST(a_resized_frame_lets_go_of_its_old_targets),
        NULL_TEST(a_kind_of_surface_is_compiled_with_its_first_material_and_not_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
