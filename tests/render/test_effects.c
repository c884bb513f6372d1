// What effects cost, and what is refused of them, on the null back end.
#include "stage.h"

#include "drift/passes.h"

static uint32_t passes_of_frame(test_stage *stage)
{
    stage_card(stage, (drift_material){0}, 0, 0, 1);
    stage_frame(stage);
    return drift_gpu_get_stats(stage->gpu).passes;
}

static void an_effect_that_is_off_runs_no_pass(void **state)
{
    test_stage *stage = *state;
    drift_lens *lens = &stage->view.lens;
    passes_of_frame(stage);
    // Early depth, the scene, its output and the text.
    assert_int_equal(passes_of_frame(stage), 4);
    float *const dials[] = {&lens->focus_blur, &lens->motion_blur, &lens->speed_blur,
                            &lens->local_exposure};
    for (uint32_t i = 0; i < DRIFT_COUNT(dials); ++i) {
        *dials[i] = 0.01f;
        stage->settings.lens_effects = false;
        assert_int_equal(passes_of_frame(stage), 4);
        stage->settings.lens_effects = true;
        assert_true(passes_of_frame(stage) > 4);
        *dials[i] = 0;
    }
    stage->settings.bloom = true;
    assert_true(passes_of_frame(stage) > 4);
    lens->bloom_strength = 0;
    assert_int_equal(passes_of_frame(stage), 4);
}

static void steady_frames_with_every_effect_allocate_and_create_nothing(void **state)
{
    test_stage *stage = *state;
    drift_lens *lens = &stage->view.lens;
    stage->settings.antialias = DRIFT_ANTIALIAS_TAA;
    stage->settings.upscale = 1.5f;
    stage->settings.bloom = true;
    lens->focus_blur = lens->motion_blur = lens->speed_blur = lens->local_exposure = lens->grain =
        0.01f;
    steady_frames_allocate_and_create_nothing(state);
}

static void settings_that_cannot_go_together_name_the_nearest_that_can(void **state)
{
    test_stage *stage = *state;
    drift_error error;
    drift_render_settings settings = drift_render_settings_defaults();
    settings.upscale = 2;
    assert_false(drift_renderer_set_settings(stage->renderer, &settings, &error));
    assert_contains(error.message, "set antialias=taa");
    assert_near(drift_renderer_get_settings(stage->renderer).upscale, 1, 0);
    settings.antialias = DRIFT_ANTIALIAS_TAA;
    for (uint32_t quality = 0; quality <= DRIFT_QUALITY_ULTRA; ++quality) {
        drift_render_settings_set_quality(&settings, quality);
        assert_true(drift_render_settings_check(&settings, NULL));
    }
    settings.peak_white = 100;
    assert_false(drift_render_settings_check(&settings, &error));
    assert_contains(error.message, "set it to 200 or more");

    stage->view.lens.vignette = NAN;
    assert_false(drift_render_frame(stage->renderer, &stage->frame, &error));
    assert_contains(error.message, "vignette");
    stage->view.lens.vignette = 0;
    stage->view.target = stage_texture(stage, 1, 1, "rgba", DRIFT_IMAGE_COLOR);
    assert_false(drift_render_frame(stage->renderer, &stage->frame, &error));
    assert_contains(error.message, "drift_texture_create_target");
    assert_int_equal(drift_texture_create_target(stage->renderer, 0, 4, &error).generation, 0);
    assert_int_equal(
        drift_texture_create_target(stage->renderer, 1u << 30, 1u << 30, &error).generation, 0);
    assert_int_equal(
        drift_texture_create_grade(stage->renderer, &(drift_color_table){0}, &error).generation, 0);
}

// A GPU that takes that long at full size, behind a display that it waits for. Returns the frames
// missed.
static int play_for(test_stage *stage, int frames, float milliseconds)
{
    int missed = 0;
    for (int frame = 0; frame < frames; ++frame) {
        const drift_render_stats stats = stage_frame(stage);
        const float taken = milliseconds * (float)(stats.drawn_width * stats.drawn_height) /
                            (STAGE_WIDTH * STAGE_HEIGHT);
        stage->frame.seconds = fmaxf(taken, 16) / 1000;
        missed += taken > 17;
    }
    return missed;
}

static void the_governor_finds_a_size_that_fits_and_comes_back_up(void **state)
{
    test_stage *stage = *state;
    stage->settings.frame_budget = 16;
    assert_in_range(play_for(stage, 100, 28), 1, 25);
    assert_int_equal(stage_frame(stage).drawn_width, STAGE_WIDTH * 3 / 4);
    assert_in_range(play_for(stage, 3000, 28), 0, 100);
    stage_picture(stage);
    assert_int_equal(drift_render_get_stats(stage->renderer).drawn_width, STAGE_WIDTH);
    play_for(stage, 4000, 10);
    assert_int_equal(stage_frame(stage).drawn_width, STAGE_WIDTH);
    play_for(stage, 100, 1000);
    assert_int_equal(stage_frame(stage).drawn_width, STAGE_WIDTH / 2);

    stage->settings.frame_budget = 0;
    stage->settings.pixel_budget = STAGE_WIDTH * STAGE_HEIGHT / 16e6f;
    assert_int_equal(stage_frame(stage).drawn_width, STAGE_WIDTH / 4);
}

static void note_release(void *user, drift_renderer *renderer)
{
    // The renderer is still whole.
    drift_material_destroy(
        renderer, drift_material_create(
                      renderer, &(drift_material_desc[]){drift_material_defaults()}[0], NULL));
    *(int *)user += 1;
}

static bool refuse(void *user, drift_renderer *renderer, drift_pass_target target,
                   drift_error *error)
{
    (void)user;
    (void)renderer;
    return target.samples == 1 || drift_fail(error, DRIFT_ERROR_ARGUMENT, "one sample only");
}

static void passes_are_released_once_and_old_handles_do_nothing(void **state)
{
    test_stage *stage = *state;
    int releases = 0;
    drift_error error;
    drift_pass_desc desc = {.user = &releases, .release = note_release};
    const drift_pass first = drift_pass_create(stage->renderer, &desc, NULL);
    drift_pass_destroy(stage->renderer, first);
    drift_pass_create(stage->renderer, &desc, NULL);
    drift_pass_destroy(stage->renderer, first);
    drift_pass_enable(stage->renderer, (drift_pass){0}, false);
    assert_int_equal(releases, 1);
    stage_renew(stage);
    assert_int_equal(releases, 2);

    desc.set_up = refuse;
    drift_pass_create(stage->renderer, &desc, NULL);
    stage->settings.antialias = DRIFT_ANTIALIAS_MSAA;
    stage_frame(stage);
    stage_frame(stage);
    stage_expect_warning(stage, "one sample only");
    assert_int_equal(drift_pass_create(stage->renderer, &desc, &error).generation, 0);
    stage_renew(stage);
    assert_int_equal(releases, 3);
}

static void record_nothing(void *user, drift_gpu *gpu, const drift_gpu_texture *reads)
{
    (void)user;
    (void)gpu;
    (void)reads;
    fail();
}

static void add_bad_step(void *user, const drift_plan *plan)
{
    const drift_step steps[] = {
        {.colors = {plan->color}, .reads = {plan->color}, .record = record_nothing},
        {.colors = {{123456}}, .record = record_nothing},
        {.record = record_nothing},
        {.colors = {plan->color}},
        {.colors = {plan->color},
         .reads = {drift_plan_create(plan, (drift_gpu_texture_desc){0})},
         .record = record_nothing},
    };
    drift_plan_add(plan, &steps[*(const uint32_t *)user]);
}

static void a_step_that_cannot_run_is_left_out_and_says_why(void **state)
{
    test_stage *stage = *state;
    const char *const reasons[] = {"drift_plan_copy_color", "not this frame's", "have a target",
                                   "`record`", "no earlier step"};
    for (uint32_t i = 0; i < DRIFT_COUNT(reasons); ++i) {
        drift_pass_create(stage->renderer, &(drift_pass_desc){.user = &i, .draw = add_bad_step},
                          NULL);
        stage_frame(stage);
        stage_frame(stage);
        stage_expect_warning(stage, reasons[i]);
        stage_renew(stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NULL_TEST(an_effect_that_is_off_runs_no_pass),
        NULL_TEST(steady_frames_with_every_effect_allocate_and_create_nothing),
        NULL_TEST(settings_that_cannot_go_together_name_the_nearest_that_can),
        NULL_TEST(the_governor_finds_a_size_that_fits_and_comes_back_up),
        NULL_TEST(passes_are_released_once_and_old_handles_do_nothing),
        NULL_TEST(a_step_that_cannot_run_is_left_out_and_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
