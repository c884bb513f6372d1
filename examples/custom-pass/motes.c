// A swarm of sparks with its own buffers and pipelines, drawn among the scene's solid things.
#include "custom-pass_shaders.h"
#include "passes.h"

#define LIFETIME 16.0 // seconds

enum {
    GROUP_SIZE = 64,
    // The uniforms of each view come first, and then the compute job's.
    MOVE_OFFSET = MOST_VIEWS * DRIFT_GPU_UNIFORM_ALIGNMENT,
};

static const drift_dvec3 middle = {0, 1.1, 0};

// As in shaders/motes.glsl.
typedef struct motes_uniforms {
    drift_mat4 clip_from_eye;
    drift_vec3 middle;
    float white;
    drift_vec2 pixel;
    float time, unused;
} motes_uniforms;

static float scatter(uint32_t index, uint32_t factor)
{
    return (float)((index * index + index) * factor >> 8) / (1 << 24);
}

// Up one of three spirals, as in shaders/motes.comp.
static drift_vec4 place_mote(uint32_t index, float time)
{
    const float age = fmodf(scatter(index, 2654435769u) + time / (float)LIFETIME, 1);
    const float stray = scatter(index, 3242174889u);
    const float angle = 2.0944f * (float)(index % 3) + 9 * age + 0.9f * stray * stray;
    const float radius = (0.45f + 2.6f * age * age) * (0.8f + 0.4f * scatter(index, 2447445413u));
    return (drift_vec4){radius * (float)drift_cos(angle), 4.6f * age,
                        radius * (float)drift_sin(angle), age};
}

static bool create_buffers(motes *self, drift_gpu *gpu, drift_error *error)
{
    const uint32_t usage = DRIFT_BUFFER_VERTEX | (self->computes ? DRIFT_BUFFER_STORAGE : 0);
    const drift_gpu_buffer_desc places = {"motes", sizeof(self->moved), .usage = usage};
    const drift_gpu_buffer_desc uniforms = {"motes' uniforms", MOVE_OFFSET + sizeof(motes_uniforms),
                                            .usage = DRIFT_BUFFER_UNIFORM};
    self->places = drift_gpu_buffer_create(gpu, &places, error);
    self->uniforms = drift_gpu_buffer_create(gpu, &uniforms, error);
    return self->places.generation && self->uniforms.generation;
}

static bool create_drawing(motes *self, drift_gpu *gpu, drift_pass_target target,
                           drift_error *error)
{
    const drift_gpu_binding binding = {DRIFT_BINDING_UNIFORM_DYNAMIC, DRIFT_STAGE_VERTEX};
    const drift_gpu_resource resource = {self->uniforms, .size = sizeof(motes_uniforms)};
    self->draw_layout = drift_gpu_layout_create(gpu, &binding, 1, error);
    self->draw_group = drift_gpu_group_create(gpu, self->draw_layout, &resource, 1, error);
    const drift_gpu_pipeline_desc desc = {
        .label = "motes",
        .vertex = &drift_shader_motes_vert,
        .fragment = &drift_shader_motes_frag,
        .layouts = {self->draw_layout},
        .streams = {{sizeof(drift_vec4), .per_instance = true}},
        .attributes = {{.format = DRIFT_VERTEX_FLOAT4}},
        .blend = DRIFT_BLEND_PREMULTIPLIED,
        .depth_compare = DRIFT_COMPARE_GREATER_EQUAL, // The nearer has the greater depth.
        .colors = {target.color},
        .depth = target.depth,
        .samples = target.samples,
    };
    self->draw = drift_gpu_pipeline_create(gpu, &desc, error);
    return self->draw_group.generation && self->draw.generation;
}

static bool create_job(motes *self, drift_gpu *gpu, drift_error *error)
{
    const drift_gpu_binding bindings[] = {{DRIFT_BINDING_UNIFORM, DRIFT_STAGE_COMPUTE},
                                          {DRIFT_BINDING_STORAGE, DRIFT_STAGE_COMPUTE}};
    const drift_gpu_resource resources[] = {{self->uniforms, .offset = MOVE_OFFSET},
                                            {.buffer = self->places}};
    self->move_layout = drift_gpu_layout_create(gpu, bindings, DRIFT_COUNT(bindings), error);
    self->move_group =
        drift_gpu_group_create(gpu, self->move_layout, resources, DRIFT_COUNT(resources), error);
    const drift_gpu_pipeline_desc desc = {
        .label = "move motes", .compute = &drift_shader_motes_comp, .layouts = {self->move_layout}};
    self->move = drift_gpu_pipeline_create(gpu, &desc, error);
    return self->move_group.generation && self->move.generation;
}

static void release(void *user, drift_renderer *renderer)
{
    motes *self = user;
    drift_gpu *gpu = drift_renderer_get_gpu(renderer);
    drift_gpu_pipeline_destroy(gpu, self->draw);
    drift_gpu_pipeline_destroy(gpu, self->move);
    drift_gpu_group_destroy(gpu, self->draw_group);
    drift_gpu_group_destroy(gpu, self->move_group);
    drift_gpu_layout_destroy(gpu, self->draw_layout);
    drift_gpu_layout_destroy(gpu, self->move_layout);
    drift_gpu_buffer_destroy(gpu, self->places);
    drift_gpu_buffer_destroy(gpu, self->uniforms);
    *self = (motes){0};
}

static bool set_up(void *user, drift_renderer *renderer, drift_pass_target target,
                   drift_error *error)
{
    motes *self = user;
    drift_gpu *gpu = drift_renderer_get_gpu(renderer);
    self->computes = drift_gpu_get_info(gpu).compute;
    const bool made = create_buffers(self, gpu, error) &&
                      create_drawing(self, gpu, target, error) &&
                      (!self->computes || create_job(self, gpu, error));
    if (!made) {
        release(self, renderer);
    }
    return made;
}

static void record_move(void *user, drift_gpu *gpu, const drift_gpu_texture *reads)
{
    (void)reads;
    const motes *self = user;
    drift_gpu_set_pipeline(gpu, self->move);
    drift_gpu_set_group(gpu, 0, self->move_group, 0);
    drift_gpu_dispatch(gpu, MOTE_COUNT / GROUP_SIZE, 1, 1);
}

// Once a frame, however many views there are.
static void prepare(void *user, const drift_plan *plan)
{
    motes *self = user;
    const motes_uniforms uniforms = {.time = (float)fmod(plan->time + LIFETIME, LIFETIME)};
    if (self->computes) {
        drift_gpu_buffer_write(plan->gpu, self->uniforms, MOVE_OFFSET, &uniforms, sizeof(uniforms));
        drift_plan_add(
            plan, &(drift_step){
                      .label = "move motes", .compute = true, .record = record_move, .user = self});
        return;
    }
    for (uint32_t i = 0; i < MOTE_COUNT; ++i) {
        self->moved[i] = place_mote(i, uniforms.time);
    }
    drift_gpu_buffer_write(plan->gpu, self->places, 0, self->moved, sizeof(self->moved));
}

static void record_draw(void *user, drift_gpu *gpu, const drift_gpu_texture *reads)
{
    (void)reads;
    const motes_view *view = user;
    drift_gpu_set_pipeline(gpu, view->motes->draw);
    drift_gpu_set_group(gpu, 0, view->motes->draw_group, view->offset);
    drift_gpu_set_stream(gpu, 0, view->motes->places, 0);
    drift_gpu_draw(gpu, 0, 3, MOTE_COUNT);
}

// Every write lands before the frame's first step runs, so each view has its own uniforms.
static void draw(void *user, const drift_plan *plan)
{
    motes *self = user;
    if (plan->view >= MOST_VIEWS) {
        return;
    }
    motes_view *view = &self->views[plan->view];
    *view = (motes_view){self, plan->view * DRIFT_GPU_UNIFORM_ALIGNMENT};
    const motes_uniforms uniforms = {.clip_from_eye = plan->clip_from_eye,
                                     .middle = drift_dvec3_difference(middle, plan->eye),
                                     .white = plan->white,
                                     .pixel = {2 / (float)plan->width, 2 / (float)plan->height}};
    drift_gpu_buffer_write(plan->gpu, self->uniforms, view->offset, &uniforms, sizeof(uniforms));
    drift_plan_add(plan, &(drift_step){.label = "motes",
                                       .colors = {plan->color},
                                       .depth = plan->depth,
                                       .record = record_draw,
                                       .user = view});
}

drift_pass create_motes(motes *self, drift_renderer *renderer)
{
    const drift_pass_desc desc = {DRIFT_PASS_IN_SCENE, self, set_up, prepare, draw, release};
    return drift_pass_create(renderer, &desc, NULL);
}
