// A pulse that sweeps out from the eye and outlines what it passes. It reads depth and colour.
#include "custom-pass_shaders.h"
#include "passes.h"

#define SPEED 7.0  // m/s
#define START 14.0 // m
#define REACH 42.0f

// As in shaders/scanner.frag.
typedef struct scanner_values {
    drift_mat4 clip_from_eye;
    drift_vec4 ahead;
    float radius, reach, white, unused;
} scanner_values;

static bool set_up(void *user, drift_renderer *renderer, drift_pass_target target,
                   drift_error *error)
{
    scanner *self = user;
    const drift_gpu_pipeline_desc desc = {.label = "scanner",
                                          .fragment = &drift_shader_scanner_frag,
                                          .colors = {target.color},
                                          .samples = target.samples};
    self->pipeline = drift_screen_pipeline_create(renderer, &desc, error);
    return self->pipeline.generation;
}

static void draw(void *user, const drift_plan *plan)
{
    const scanner *self = user;
    const scanner_values values = {plan->clip_from_eye, plan->ahead,
                                   (float)fmod(START + plan->time * SPEED, REACH), REACH,
                                   .white = plan->white};
    drift_plan_add_screen(plan, &(drift_screen_step){.label = "scanner",
                                                     .pipeline = self->pipeline,
                                                     .colors = {plan->color},
                                                     .inputs = {drift_plan_copy_color(plan)},
                                                     .depth = drift_plan_depth(plan),
                                                     .values = &values,
                                                     .size = sizeof(values)});
}

static void release(void *user, drift_renderer *renderer)
{
    drift_gpu_pipeline_destroy(drift_renderer_get_gpu(renderer), ((scanner *)user)->pipeline);
}

drift_pass create_scanner(scanner *self, drift_renderer *renderer)
{
    const drift_pass_desc desc = {DRIFT_PASS_OVER_SCENE, self, set_up, .draw = draw,
                                  .release = release};
    return drift_pass_create(renderer, &desc, NULL);
}
