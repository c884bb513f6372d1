#include "subjects.h"

#include "render-post_shaders.h"

static bool set_up(void *user, drift_renderer *renderer, drift_pass_target target,
                   drift_error *error)
{
    painter *own = user;
    const drift_gpu_pipeline_desc desc = {.label = "paint",
                                          .fragment = &drift_shader_paint_frag,
                                          .colors = {target.color},
                                          .samples = target.samples};
    own->pipeline = drift_screen_pipeline_create(renderer, &desc, error);
    own->target = target;
    own->set_ups += 1;
    return own->pipeline.generation;
}

static void release(void *user, drift_renderer *renderer)
{
    painter *own = user;
    drift_gpu_pipeline_destroy(drift_renderer_get_gpu(renderer), own->pipeline);
    own->releases += 1;
}

static drift_vec4 in_target(const drift_plan *plan, drift_vec4 nits)
{
    return drift_vec4_from(drift_vec3_scale(drift_vec4_xyz(nits), plan->nit > 0 ? plan->nit : 1),
                           nits.w);
}

void add_paint(const painter *own, const drift_plan *plan, drift_plan_texture input)
{
    paint_values values = own->values;
    values.gain = own->source == PAINT_COLOR ? values.gain : in_target(plan, values.gain);
    values.offset = in_target(plan, values.offset);
    values.distance_gain = in_target(plan, values.distance_gain);
    values.ahead = plan->ahead;
    drift_screen_step step = {"paint", own->pipeline,     {plan->color},
                              {input}, .values = &values, sizeof(values)};
    if (own->source == PAINT_DEPTH) {
        step.depth = drift_plan_depth(plan);
    }
    drift_plan_add_screen(plan, &step);
}

static void draw(void *user, const drift_plan *plan)
{
    const painter *own = user;
    add_paint(own, plan,
              own->source == PAINT_COLOR    ? drift_plan_copy_color(plan)
              : own->source == PAINT_MOTION ? drift_plan_motion(plan)
                                            : (drift_plan_texture){0});
}

void start_painter(test_stage *stage, painter *own, drift_pass_moment moment, paint_source source)
{
    assert_true(drift_renderer_set_settings(stage->renderer, &stage->settings, NULL));
    *own = (painter){source, .values = {.offset.w = 1, .box = {0, 0, 1, 1}}};
    const drift_pass_desc desc = {moment, own, set_up, NULL, draw, release};
    own->pass = drift_pass_create(stage->renderer, &desc, NULL);
    assert_int_not_equal(own->pass.generation, 0);
}

void glow_at(test_stage *stage, drift_material material, drift_vec3 place, drift_vec2 size)
{
    stage_draw(stage, stage->card, material,
               vec3(place.x / PIXELS_A_METRE, place.y / PIXELS_A_METRE, place.z),
               vec3(size.x / PIXELS_A_METRE, size.y / PIXELS_A_METRE, 1));
}

float red_at(const drift_image *image, int column, int row)
{
    return pixel_at(image, column, row).x;
}

const drift_image *picture_of_cut(test_stage *stage)
{
    stage->view.cut = true;
    const drift_image *image = stage_picture(stage);
    stage->view.cut = false;
    return image;
}
