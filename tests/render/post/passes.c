// A game's own passes.
#include "subjects.h"

#include "render-post_shaders.h"

static void passes_read_the_colour_so_far_and_the_depth_in_their_order(void **state)
{
    test_stage *stage = *state;
    static painter painters[2];
    drift_material_desc smoke = unlit_of(vec3(0, 0, 1));
    smoke.surface.alpha_mode = DRIFT_ALPHA_ADDITIVE;
    const drift_material materials[] = {stage_glow(stage, vec3(2, 0, 0)),
                                        stage_material(stage, &smoke)};
    stage_look(stage, vec3(0, 0, 10), all(0));
    for (int moment = 0; moment < 2; ++moment) {
        start_painter(stage, &painters[0], moment, PAINT_DEPTH);
        painters[0].values.distance_gain.y = 1;
        painters[0].values.box.z = 0.5f;
        start_painter(stage, &painters[1], moment, PAINT_COLOR);
        painters[1].values.gain = (drift_vec4){3, 3, 3, 0};
        for (int method = 0; method < 3; ++method) {
            stage->settings.antialias = method;
            stage->settings.upscale = method == DRIFT_ANTIALIAS_TAA ? 2 : 1;
            stage_draw(stage, stage->card, materials[0], vec3(0, 0, 3), all(40));
            stage_draw(stage, stage->card, materials[1], vec3(0, 0, 5), all(40));
            stage->view.cut = true;
            const drift_image *image = stage_radiance(stage);
            const bool over = moment == DRIFT_PASS_OVER_SCENE;
            assert_vec3_near(pixel_at(image, 30, 30), vec3(0, 21, !over), 0.05);
            assert_vec3_near(pixel_at(image, 200, 30), vec3(6, 0, over ? 3 : 1), 0.02);
            assert_int_equal(painters[0].target.samples,
                             !over && method == DRIFT_ANTIALIAS_MSAA ? 4 : 1);
        }
        drift_pass_destroy(stage->renderer, painters[0].pass);
        drift_pass_destroy(stage->renderer, painters[1].pass);
        assert_int_equal(painters[1].releases, painters[1].set_ups);
    }
}

static void a_pass_over_the_picture_escapes_the_lens_and_lies_under_text(void **state)
{
    test_stage *stage = *state;
    static painter own;
    start_painter(stage, &own, DRIFT_PASS_OVER_PICTURE, PAINT_NOTHING);
    own.values.offset = (drift_vec4){0.2f, 0.4f, 0.6f, 1};
    own.values.box.w = 0.5f;
    stage->settings.antialias = DRIFT_ANTIALIAS_MSAA;
    stage->view.lens.veil = (drift_vec4){1, 0, 0, 1};
    drift_render_panel(stage->renderer, (drift_vec2){0}, (drift_vec2){20, 20}, 0,
                       (drift_vec4){1, 1, 1, 1});
    const drift_image *image = stage_picture(stage);
    assert_vec3_near(pixel_at(image, 9, 9), all(255), 0);
    assert_vec3_near(pixel_at(image, 99, 9), vec3(51, 102, 153), 0);
    assert_vec3_near(pixel_at(image, 99, 99), vec3(255, 0, 0), 0);
    assert_near(sum_of(stage_radiance(stage)).x, 0, 0);
    assert_int_equal(own.set_ups, 1);
    drift_pass_destroy(stage->renderer, own.pass);
}

typedef struct square_pass {
    drift_gpu_layout layout;
    drift_gpu_buffer buffer;
    drift_gpu_group group;
    drift_gpu_pipeline pipeline;
} square_pass;

typedef struct square_values {
    drift_mat4 clip_from_eye;
    drift_vec4 middle, light;
} square_values;

static bool set_up_square(void *user, drift_renderer *renderer, drift_pass_target target,
                          drift_error *error)
{
    square_pass *own = user;
    drift_gpu *gpu = drift_renderer_get_gpu(renderer);
    own->layout = drift_gpu_layout_create(
        gpu, &(drift_gpu_binding){DRIFT_BINDING_UNIFORM, DRIFT_STAGE_VERTEX}, 1, error);
    own->buffer = drift_gpu_buffer_create(
        gpu, &(drift_gpu_buffer_desc){"square", sizeof(square_values), DRIFT_BUFFER_UNIFORM, NULL},
        error);
    own->group = drift_gpu_group_create(gpu, own->layout,
                                        &(drift_gpu_resource){.buffer = own->buffer}, 1, error);
    const drift_gpu_pipeline_desc desc = {"square",
                                          &drift_shader_square_vert,
                                          &drift_shader_square_frag,
                                          .layouts = {own->layout},
                                          .depth_compare = DRIFT_COMPARE_GREATER_EQUAL,
                                          .depth_write = true,
                                          .colors = {target.color},
                                          .depth = target.depth,
                                          .samples = target.samples};
    own->pipeline = drift_gpu_pipeline_create(gpu, &desc, error);
    return own->pipeline.generation;
}

static void release_square(void *user, drift_renderer *renderer)
{
    const square_pass *own = user;
    drift_gpu *gpu = drift_renderer_get_gpu(renderer);
    drift_gpu_pipeline_destroy(gpu, own->pipeline);
    drift_gpu_group_destroy(gpu, own->group);
    drift_gpu_buffer_destroy(gpu, own->buffer);
    drift_gpu_layout_destroy(gpu, own->layout);
}

static void record_square(void *user, drift_gpu *gpu, const drift_gpu_texture *reads)
{
    (void)reads;
    const square_pass *own = user;
    drift_gpu_set_pipeline(gpu, own->pipeline);
    drift_gpu_set_group(gpu, 0, own->group, 0);
    drift_gpu_draw(gpu, 0, 6, 1);
    // Which must not reach what follows.
    drift_gpu_set_viewport(gpu, (drift_gpu_rectangle){0, 0, 1, 1});
}

static void draw_square(void *user, const drift_plan *plan)
{
    const square_pass *own = user;
    const square_values values = {
        plan->clip_from_eye,
        drift_vec4_from(drift_dvec3_difference((drift_dvec3){0}, plan->eye), 1),
        {0, 5 * plan->nit, 0, 1}};
    drift_gpu_buffer_write(plan->gpu, own->buffer, 0, &values, sizeof(values));
    drift_plan_add(
        plan,
        &(drift_step){"square", {plan->color}, plan->depth, .record = record_square, .user = user});
}

static void a_pass_draws_among_the_scenes_own_things(void **state)
{
    test_stage *stage = *state;
    static square_pass own;
    drift_material_desc smoke = unlit_of(vec3(0, 0, 1));
    smoke.surface.alpha_mode = DRIFT_ALPHA_ADDITIVE;
    const drift_pass_desc desc = {DRIFT_PASS_IN_SCENE, &own,          set_up_square, NULL,
                                  draw_square,         release_square};
    const drift_pass pass = drift_pass_create(stage->renderer, &desc, NULL);
    stage_look(stage, vec3(1, 1, 10), all(0));
    for (int method = 0; method < 3; ++method) {
        stage->settings.antialias = method;
        stage_draw(stage, stage->card, stage_glow(stage, vec3(1, 0, 0)), vec3(-1, 0, 0.5f), all(1));
        stage_draw(stage, stage->card, stage_material(stage, &smoke), vec3(0, 0, -1), all(12));
        const drift_image *image = stage_radiance(stage);
        assert_vec3_near(seen_at(stage, image, vec3(-1, 0, 0.5f)), vec3(1, 0, 0), 0.01);
        assert_vec3_near(seen(stage, image, 1.7f, 1.7f), vec3(0, 5, 0), 0.01);
        assert_vec3_near(seen(stage, image, 2.4f, 1.7f), vec3(0, 0, 1), 0.01);
    }
    drift_pass_destroy(stage->renderer, pass);
}

typedef struct chain {
    drift_gpu_pipeline pair;
    drift_plan_texture halves[2];
    int links;
    painter paint;
} chain;

static drift_plan_texture small_texture(const drift_plan *plan)
{
    return drift_plan_create(
        plan, (drift_gpu_texture_desc){"link", DRIFT_FORMAT_RGBA16F, .width = 4, .height = 4});
}

// Two ramps from one step, then a long chain that adds one to the second at each link.
static void prepare_chain(void *user, const drift_plan *plan)
{
    chain *own = user;
    own->halves[0] = small_texture(plan);
    own->halves[1] = small_texture(plan);
    drift_plan_add_screen(
        plan, &(drift_screen_step){"pair", own->pair, .colors = {own->halves[0], own->halves[1]}});
    const paint_values values = {{1, 1, 1, 1}, {0, 0, 1, 0}, .box = {0, 0, 1, 1}};
    for (int i = 0; i <= own->links; ++i) {
        const drift_plan_texture next = small_texture(plan);
        drift_plan_add_screen(plan, &(drift_screen_step){"link",
                                                         own->paint.pipeline,
                                                         {next},
                                                         {own->halves[1]},
                                                         .values = &values,
                                                         sizeof(values)});
        // Nothing reads the last.
        own->halves[1] = i < own->links ? next : own->halves[1];
    }
}

static void draw_chain(void *user, const drift_plan *plan)
{
    chain *own = user;
    for (int i = 0; i < 2; ++i) {
        own->paint.values.box = (drift_vec4){(float)i / 2, 0, (float)(i + 1) / 2, 1};
        add_paint(&own->paint, plan, own->halves[i]);
    }
}

static void a_long_chain_of_steps_all_runs_and_the_graph_changes_no_pixel(void **state)
{
    test_stage *stage = *state;
    static chain own;
    start_painter(stage, &own.paint, DRIFT_PASS_OVER_SCENE, PAINT_NOTHING);
    drift_pass_enable(stage->renderer, own.paint.pass, false);
    own.paint.values.gain = (drift_vec4){1, 1, 1, 0};
    const drift_gpu_pipeline_desc pair = {"pair", .fragment = &drift_shader_pair_frag,
                                          .colors = {DRIFT_FORMAT_RGBA16F, DRIFT_FORMAT_RGBA16F}};
    own.pair = drift_screen_pipeline_create(stage->renderer, &pair, NULL);
    own.links = 1100;
    const drift_pass_desc desc = {DRIFT_PASS_OVER_SCENE, &own, .prepare = prepare_chain,
                                  .draw = draw_chain};
    const drift_pass pass = drift_pass_create(stage->renderer, &desc, NULL);
    const uint64_t before = drift_gpu_get_stats(stage->gpu).resources_created;
    const drift_image *image = stage_radiance(stage);
    assert_vec3_near(pixel_at(image, 70, 0), vec3(0.375f, 0, 0), 0);
    assert_vec3_near(pixel_at(image, 200, 143), vec3(0, 0.875f, 1100), 0);
    assert_in_range(drift_gpu_get_stats(stage->gpu).resources_created - before, 0, 30);

    own.links = 3;
    stage->settings.bloom = stage->settings.ao = true;
    stage->settings.exposure = 0.4f;
    image = stage_picture(stage);
    const uint32_t passes = drift_gpu_get_stats(stage->gpu).passes;
    stage->settings.frame_graph = false;
    assert_near(largest_difference(image, stage_picture(stage)), 0, 0);
    assert_true(drift_gpu_get_stats(stage->gpu).passes > passes);
    drift_pass_destroy(stage->renderer, pass);
    drift_pass_destroy(stage->renderer, own.paint.pass);
    drift_gpu_pipeline_destroy(stage->gpu, own.pair);
}

typedef struct digit_job {
    drift_gpu_pipeline pipeline;
    drift_gpu_group group;
} digit_job;

static void record_digit(void *user, drift_gpu *gpu, const drift_gpu_texture *reads)
{
    (void)reads;
    const digit_job *job = user;
    drift_gpu_set_pipeline(gpu, job->pipeline);
    drift_gpu_set_group(gpu, 0, job->group, 0);
    drift_gpu_dispatch(gpu, 1, 1, 1);
}

static void add_digit(void *user, const drift_plan *plan)
{
    drift_plan_add(plan,
                   &(drift_step){"digit", .compute = true, .record = record_digit, .user = user});
}

static uint32_t read_number(drift_gpu *gpu, drift_gpu_buffer buffer)
{
    uint32_t number = 0;
    drift_gpu_begin_frame(gpu);
    const drift_gpu_readback readback = drift_gpu_read_buffer(gpu, buffer, NULL);
    drift_gpu_end_frame(gpu);
    drift_gpu_wait(gpu);
    assert_int_equal(drift_gpu_readback_poll(gpu, readback, &number, sizeof(number)),
                     DRIFT_GPU_READY);
    return number;
}

static void compute_jobs_run_in_order_or_are_declined_aloud(void **state)
{
    test_stage *stage = *state;
    drift_gpu *gpu = stage->gpu;
    static digit_job jobs[3];
    const drift_pass_desc descs[] = {{.user = &jobs[0], .draw = add_digit},
                                     {.user = &jobs[1], .prepare = add_digit},
                                     {.user = &jobs[2], .prepare = add_digit}};
    drift_pass passes[3];
    for (int i = 0; i < 3; ++i) {
        passes[i] = drift_pass_create(stage->renderer, &descs[i], NULL);
    }
    if (drift_gpu_get_info(gpu).compute) {
        const drift_gpu_layout layout = drift_gpu_layout_create(
            gpu, &(drift_gpu_binding){DRIFT_BINDING_STORAGE, DRIFT_STAGE_COMPUTE}, 1, NULL);
        const drift_gpu_buffer buffer = drift_gpu_buffer_create(
            gpu, &(drift_gpu_buffer_desc){"number", 4, DRIFT_BUFFER_STORAGE, &(uint32_t){0}}, NULL);
        for (uint32_t i = 0; i < 3; ++i) {
            const drift_gpu_pipeline_desc desc = {"digit", .compute = &drift_shader_digit_comp,
                                                  .constants = {i + 1}, .layouts = {layout}};
            jobs[i] =
                (digit_job){drift_gpu_pipeline_create(gpu, &desc, NULL),
                            drift_gpu_group_create(
                                gpu, layout, &(drift_gpu_resource){.buffer = buffer}, 1, NULL)};
        }
        stage_frame(stage);
        assert_int_equal(read_number(gpu, buffer), 231);
    } else {
        stage_frame(stage);
        stage_expect_warning(stage, "does not compute");
    }
    for (int i = 0; i < 3; ++i) {
        drift_pass_destroy(stage->renderer, passes[i]);
    }
}

static void draw_nothing(void *user, const drift_plan *plan)
{
    (void)user;
    (void)plan;
}

// Under TAA what is blended is then tested against the scene's own depth, which jitters.
static void a_pass_in_the_scene_leaves_a_blended_marking_whole(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(all(1));
    desc.surface.alpha_mode = DRIFT_ALPHA_BLEND;
    drift_draw marking = draw_of(stage->card, stage_material(stage, &desc), all(0), all(6));
    marking.depth_layer = 1;
    const drift_material black = stage_glow(stage, all(0));
    const drift_pass pass =
        drift_pass_create(stage->renderer, &(drift_pass_desc){.draw = draw_nothing}, NULL);
    stage->settings.antialias = DRIFT_ANTIALIAS_TAA;
    stage->settings.upscale = 2;
    stage_look(stage, vec3(3, -6, 4), all(0));
    float whole = 0;
    for (int frame = 0; frame < 6; ++frame) {
        drift_pass_enable(stage->renderer, pass, frame > 0);
        stage_card(stage, black, 0, 0, 9);
        drift_render_draw(stage->renderer, &marking);
        const float shown = sum_of(stage_radiance(stage)).x;
        whole = frame == 0 ? shown : whole;
        assert_true(whole > 1000);
        assert_near(shown, whole, 0);
    }
    drift_pass_destroy(stage->renderer, pass);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_long_chain_of_steps_all_runs_and_the_graph_changes_no_pixel),
    STAGE_TEST(passes_read_the_colour_so_far_and_the_depth_in_their_order),
    STAGE_TEST(a_pass_over_the_picture_escapes_the_lens_and_lies_under_text),
    STAGE_TEST(a_pass_draws_among_the_scenes_own_things),
    STAGE_TEST(compute_jobs_run_in_order_or_are_declined_aloud),
    STAGE_TEST(a_pass_in_the_scene_leaves_a_blended_marking_whole),
};
const test_subject pass_tests = {tests, DRIFT_COUNT(tests)};
