// Passes that are one GLSL file.
#include "drift/passes.h"
#include "drift_test_shaders_surface_shaders.h"
#include "render/subject.h"

// What cells.glsl shows.
enum {
    FIRST_STATE,
    SECOND_STATE,
    SCENE,
    CORNERS,
    MAPS,
};

typedef struct cells {
    drift_pass pass;
    drift_shader_pass_inputs inputs;
} cells;

static cells start_cells(test_stage *stage, drift_alpha_mode alpha_mode)
{
    const drift_shader shader =
        drift_shader_create(stage->renderer, &drift_surface_shader_cells, NULL);
    cells made = {drift_shader_pass_create(stage->renderer, shader, alpha_mode, NULL),
                  drift_shader_pass_defaults()};
    drift_shader_destroy(stage->renderer, shader);
    made.inputs.columns = made.inputs.rows = 2;
    made.inputs.given.values[0].y = 1;
    return made;
}

static const drift_image *show(test_stage *stage, const cells *own, double time)
{
    assert_true(drift_shader_pass_set(stage->renderer, own->pass, &own->inputs, NULL));
    stage->frame.time = time;
    return stage_radiance(stage);
}

static void
cells_keep_their_state_step_with_the_time_and_start_afresh_when_it_goes_back(void **state)
{
    test_stage *stage = *state;
    cells own = start_cells(stage, DRIFT_ALPHA_OPAQUE);
    const drift_image *image = show(stage, &own, 1);
    assert_vec3_near(seen(stage, image, 6, 0), vec3(0, 1, 3), 0);
    assert_vec3_near(seen(stage, image, 1, 0), all(0), 0);
    assert_vec3_near(seen(stage, show(stage, &own, 1.5), 6, 0), vec3(0.5f, 2, 2), 0);
    stage->settings.antialias = DRIFT_ANTIALIAS_MSAA;
    assert_vec3_near(seen(stage, show(stage, &own, 1.5), 6, 0), vec3(0.5f, 2, 2), 0);
    assert_vec3_near(seen(stage, show(stage, &own, 0), 6, 0), vec3(0, 1, 3), 0);
    own.inputs.columns = 3;
    assert_vec3_near(seen(stage, show(stage, &own, 1), 4, 0), vec3(0, 1, 2), 0);
    own.inputs.given.values[0].x = SECOND_STATE;
    assert_vec3_near(seen(stage, show(stage, &own, 2), 4, 0), vec3(0.25f, 0, 2.0f / PIXELS_A_METRE),
                     1e-3);
    drift_pass_destroy(stage->renderer, own.pass);
    assert_vec3_near(sum_of(stage_radiance(stage)), all(0), 0);
}

static void a_material_shows_either_state_in_the_same_frame(void **state)
{
    test_stage *stage = *state;
    cells own = start_cells(stage, DRIFT_ALPHA_OPAQUE);
    own.inputs.given.visibility = 0;
    for (int i = 0; i < DRIFT_CELL_STATES; ++i) {
        own.inputs.textures[i] = drift_texture_create_target(stage->renderer, 2, 2, NULL);
        drift_material_desc desc = glow_of(vec3(0, 1, 1));
        desc.maps[DRIFT_MAP_EMISSIVE].texture = own.inputs.textures[i];
        desc.maps[DRIFT_MAP_EMISSIVE].mapping.nearest = true;
        stage_card(stage, stage_material(stage, &desc), 8 * (float)i - 4, 0, 4);
    }
    const drift_image *image = show(stage, &own, 0);
    assert_vec3_near(seen(stage, image, -5, -1), vec3(0, 1, 2), 0.01);
    assert_vec3_near(seen(stage, image, 5, 1), vec3(0, 0.5f, 0), 0.01);
    assert_vec3_near(seen(stage, image, 0, 0), all(0), 0);
    drift_pass_destroy(stage->renderer, own.pass);
}

static void it_is_placed_hidden_and_blended_as_a_mesh_is_and_reads_the_scene(void **state)
{
    test_stage *stage = *state;
    const drift_material green = stage_glow(stage, vec3(0, 0.5f, 0));
    // At an alpha of a quarter, of a red 0.5, a green 13 and a blue 9, over that wall.
    const drift_vec3 wanted[] = {
        {0.5f, 13, 9}, {0, 0.5f, 0}, {0.125f, 3.625f, 2.25f}, {0.125f, 3.75f, 2.25f}};
    for (uint32_t mode = 0; mode < DRIFT_COUNT(wanted); ++mode) {
        cells own = start_cells(stage, mode);
        own.inputs.given.values[0] = (drift_vec4){SCENE, 0.25f, 0, 0};
        own.inputs.transform.origin = (drift_dvec3){-4, 2, 1};
        stage_draw(stage, stage->card, green, vec3(0, 0, -3), all(20));
        stage_draw(stage, stage->card, green, vec3(-2, 2, 2), all(2));
        const drift_image *image = show(stage, &own, 0);
        assert_vec3_near(seen(stage, image, -4, 2), wanted[mode], 0.02);
        assert_vec3_near(seen(stage, image, -2, 2), vec3(0, 0.5f, 0), HALF_PRECISION);
        drift_pass_destroy(stage->renderer, own.pass);
    }
    cells own = start_cells(stage, DRIFT_ALPHA_OPAQUE);
    own.inputs.given.values[0].x = CORNERS;
    own.inputs.transform = drift_affine_make((drift_dvec3){0, 0, 2}, drift_quat_identity(), all(2));
    assert_vec3_near(seen(stage, show(stage, &own, 0), 4.25f, -0.25f), vec3(1.5f, 0.5f, 4), 0.01);
    drift_pass_destroy(stage->renderer, own.pass);
}

static void
it_wears_its_maps_and_its_white_is_an_unlit_materials_whatever_the_meter_says(void **state)
{
    test_stage *stage = *state;
    const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255};
    const drift_material dim = stage_glow(stage, all(0.01f));
    drift_material_desc unlit = surface_of(vec3(0.5f, 0, 0), 0, 1);
    unlit.surface.unlit = true;
    stage->settings.exposure = 0;
    stage->view.cut = true;
    for (uint32_t mode = 0; mode <= DRIFT_ALPHA_BLEND; mode += DRIFT_ALPHA_BLEND) {
        cells own = start_cells(stage, mode);
        own.inputs.given.values[0].x = MAPS;
        own.inputs.given.maps[mode > 0] = stage_texture(stage, 2, 1, texels, DRIFT_IMAGE_DATA);
        assert_true(drift_shader_pass_set(stage->renderer, own.pass, &own.inputs, NULL));
        stage_draw(stage, stage->card, dim, vec3(0, 0, -3), all(20));
        stage_card(stage, stage_material(stage, &unlit), -4, 0, 1);
        const drift_image *image = stage_picture(stage);
        assert_true(seen(stage, image, 0, 3).x > 2 * level_of(0.01f));
        assert_vec3_near(seen(stage, image, -0.35f, 0), seen(stage, image, -4, 0), 1);
        assert_vec3_near(seen(stage, image, 0.35f, 0), vec3(0, level_of(0.5f), 0), 1);
        drift_pass_destroy(stage->renderer, own.pass);
    }
}

static void what_blends_leaves_no_trail_under_an_upscale(void **state)
{
    test_stage *stage = *state;
    cells own = start_cells(stage, DRIFT_ALPHA_ADDITIVE);
    own.inputs.given.values[0].x = MAPS;
    own.inputs.count = 1;
    stage->settings.antialias = DRIFT_ANTIALIAS_TAA;
    stage->settings.upscale = 2;
    for (int frame = 0; frame < 4; ++frame) {
        own.inputs.transform.origin.x = 0.25 * frame;
        assert_near(sum_of(show(stage, &own, frame)).x, 0.5 * PIXELS_A_METRE * PIXELS_A_METRE, 0.1);
    }
    drift_pass_destroy(stage->renderer, own.pass);
}

static void steady_frames_create_nothing_and_bad_inputs_are_refused(void **state)
{
    test_stage *stage = *state;
    cells own = start_cells(stage, DRIFT_ALPHA_BLEND);
    own.inputs.textures[0] = drift_texture_create_target(stage->renderer, 2, 2, NULL);
    assert_true(drift_shader_pass_set(stage->renderer, own.pass, &own.inputs, NULL));
    long allocations = 0;
    uint64_t resources = 0;
    for (int frame = 0; frame < 12; ++frame) {
        if (frame == 6) {
            allocations = stage->memory.allocations;
            resources = drift_gpu_get_stats(stage->gpu).resources_created;
        }
        stage->frame.time = frame;
        stage_frame(stage);
    }
    assert_int_equal(stage->memory.allocations, allocations);
    assert_int_equal(drift_gpu_get_stats(stage->gpu).resources_created, resources);

    drift_error error;
    own.inputs.count = DRIFT_MAX_PLACED_VERTICES;
    assert_false(drift_shader_pass_set(stage->renderer, own.pass, &own.inputs, &error));
    assert_contains(error.message, "vertices in all");
    own.inputs.textures[1] = stage_texture(stage, 1, 1, "abcd", DRIFT_IMAGE_DATA);
    assert_false(drift_shader_pass_set(stage->renderer, own.pass, &own.inputs, &error));
    assert_contains(error.message, "textures[1]");
    const drift_shader other =
        drift_shader_create(stage->renderer, &drift_surface_shader_probe, NULL);
    assert_int_equal(
        drift_shader_pass_create(stage->renderer, other, DRIFT_ALPHA_BLEND, &error).generation, 0);
    assert_contains(error.message, "probe.glsl: this has shade(), so it is for a material");
}

int main(int argument_count, char **arguments)
{
    static const struct CMUnitTest tests[] = {
        STAGE_TEST(cells_keep_their_state_step_with_the_time_and_start_afresh_when_it_goes_back),
        STAGE_TEST(a_material_shows_either_state_in_the_same_frame),
        STAGE_TEST(it_is_placed_hidden_and_blended_as_a_mesh_is_and_reads_the_scene),
        STAGE_TEST(it_wears_its_maps_and_its_white_is_an_unlit_materials_whatever_the_meter_says),
        STAGE_TEST(what_blends_leaves_no_trail_under_an_upscale),
        STAGE_TEST(steady_frames_create_nothing_and_bad_inputs_are_refused),
    };
    return run_subjects(&(test_subject){tests, DRIFT_COUNT(tests)}, 1,
                        argument_count > 1 ? arguments[1] : NULL);
}
