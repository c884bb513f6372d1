// Passes that are a game's GLSL alone. Their cells are computed by drawing to two textures at once,
// which every back end can do.
#include "view/render/post/post.h"

#include "drift_render_shaders.h"

#define CELL_FORMAT DRIFT_FORMAT_RGBA32F

// Among a step's reads, after the states.
enum {
    READ_COLOR = DRIFT_CELL_STATES,
    READ_DEPTH,
    READ_CORRECTION,
    READ_MAPS,
    READS = READ_MAPS + DRIFT_SHADER_MAPS,
    FIRST_TEXTURE = 3,
};

_Static_assert(sizeof(shader_pass_values) <= DRIFT_SCREEN_VALUES_SIZE,
               "a push leaves that much room");

typedef struct shader_pass {
    drift_shader shader;
    const drift_shader_code *code;
    drift_alpha_mode alpha_mode;
    drift_shader_pass_inputs inputs;
    drift_gpu_layout layout;
    drift_gpu_pipeline compute, draw;
    drift_texture_pair states[DRIFT_CELL_STATES];
    drift_graph_texture newest[DRIFT_CELL_STATES]; // in this frame
    bool started;                                  // its cells have been computed at this size
    double time;                                   // then
    uint64_t given;                                // and a hash of its values and textures then
} shader_pass;

typedef struct call {
    drift_renderer *renderer;
    drift_gpu_layout layout;
    drift_gpu_pipeline pipeline;
    uint32_t uniforms, vertices, count;
} call;

drift_shader_pass_inputs drift_shader_pass_defaults(void)
{
    return (drift_shader_pass_inputs){drift_shader_inputs_defaults(), .columns = 64, .rows = 64,
                                      .vertices = 6, .transform = drift_affine_identity()};
}

static uint32_t count_of(const drift_shader_pass_inputs *inputs)
{
    return inputs->count > 0 ? inputs->count : inputs->columns * inputs->rows;
}

bool drift_shader_pass_check(const drift_shader_pass_inputs *inputs, drift_error *error)
{
    if (drift_min_u32(inputs->columns, inputs->rows) == 0 ||
        drift_max_u32(inputs->columns, inputs->rows) > DRIFT_MAX_CELLS_A_SIDE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "shader_pass has %u columns and %u rows, but each must be from 1 to %d",
                          inputs->columns, inputs->rows, DRIFT_MAX_CELLS_A_SIDE);
    }
    if (inputs->vertices % 3 != 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "shader_pass.vertices is %u, but they come in threes", inputs->vertices);
    }
    return (uint64_t)count_of(inputs) * inputs->vertices <= DRIFT_MAX_PLACED_VERTICES ||
           drift_fail(
               error, DRIFT_ERROR_LIMIT,
               "shader_pass has %u instances of %u vertices, but the limit is %d vertices in all",
               count_of(inputs), inputs->vertices, DRIFT_MAX_PLACED_VERTICES);
}

static void record(void *user, drift_gpu *gpu, const drift_gpu_texture *reads)
{
    const call *own = user;
    drift_renderer *renderer = own->renderer;
    drift_gpu_resource resources[FIRST_TEXTURE + READS] = {
        {.buffer = renderer->uniform_buffer.buffer, .size = DRIFT_SCREEN_VALUES_SIZE},
        {.sampler = renderer->samplers.linear},
        {.sampler = renderer->samplers.nearest},
    };
    for (uint32_t i = 0; i < READS; ++i) {
        const drift_gpu_texture blank = i >= READ_MAPS ? renderer->blank_map : renderer->blank;
        resources[FIRST_TEXTURE + i].texture = reads[i].generation ? reads[i] : blank;
    }
    drift_gpu_set_pipeline(gpu, own->pipeline);
    drift_gpu_set_group(gpu, 0,
                        drift_group_cache_find(&renderer->groups, gpu, own->layout, resources,
                                               DRIFT_COUNT(resources)),
                        own->uniforms);
    drift_gpu_draw(gpu, 0, own->vertices, own->count);
}

static void add_step(const shader_pass *self, const drift_plan *plan, drift_step step, call made,
                     shader_pass_values values)
{
    memcpy(values.given, self->inputs.given.values, sizeof(values.given));
    values.maps =
        drift_import_shader_maps(plan->renderer, &self->inputs.given, &step.reads[READ_MAPS]);
    values.time = (float)plan->time;
    values.columns = (int32_t)self->inputs.columns;
    values.rows = (int32_t)self->inputs.rows;
    made.renderer = plan->renderer;
    made.layout = self->layout;
    made.uniforms = drift_push_uniforms(plan->renderer, &values, sizeof(values));
    step.record = record;
    step.user = memcpy(DRIFT_ARENA_NEW(&plan->renderer->scratch, call, 1), &made, sizeof(made));
    drift_plan_add(plan, &step);
}

static void add_compute_step(shader_pass *self, const drift_plan *plan)
{
    const drift_gpu_texture_desc desc = {"cells", CELL_FORMAT, self->inputs.columns,
                                         self->inputs.rows,
                                         .usage = DRIFT_TEXTURE_SAMPLED | DRIFT_TEXTURE_TARGET};
    const bool fresh = !self->started || plan->time < self->time;
    drift_step step = {.label = "compute"};
    drift_error cause;
    for (uint32_t i = 0; i < DRIFT_CELL_STATES; ++i) {
        drift_graph_texture now_and_before[2];
        if (!drift_history_turn(plan->renderer, &self->states[i], desc, now_and_before, &cause)) {
            drift_warn_of_refusal(plan->renderer, &cause);
            self->started = false;
            return;
        }
        step.colors[i] = self->newest[i] = now_and_before[0];
        step.reads[i] = now_and_before[1];
    }
    add_step(self, plan, step, (call){.pipeline = self->compute, .vertices = 3, .count = 1},
             (shader_pass_values){.seconds = fresh ? 0 : (float)(plan->time - self->time),
                                  .blank = fresh});
    self->started = true;
    self->time = plan->time;
}

static void publish(const shader_pass *self, const drift_plan *plan)
{
    for (uint32_t i = 0; self->started && i < DRIFT_CELL_STATES; ++i) {
        const drift_gpu_texture target =
            drift_texture_get_target(plan->renderer, self->inputs.textures[i]);
        if (target.generation) {
            drift_add_effect_to(plan->renderer, DRIFT_EFFECT_CELLS,
                                (drift_graph_pass){.color = drift_plan_import(plan, target)},
                                &(drift_effect_call){.reads[DRIFT_READ_DEPTH] = self->newest[i]});
        }
    }
}

// A game that is paused, or a picture that is drawn again for TAA, leaves the cells as they are.
static void prepare(void *user, const drift_plan *plan)
{
    shader_pass *self = user;
    const drift_shader_pass_inputs *inputs = &self->inputs;
    const uint64_t given = drift_hash_bytes(
        inputs->textures, sizeof(inputs->textures),
        drift_hash_bytes(&inputs->given, offsetof(drift_shader_inputs, visibility), 0));
    if (!self->started || self->time != plan->time || self->given != given) {
        self->given = given;
        add_compute_step(self, plan);
        publish(self, plan);
        return;
    }
    for (uint32_t i = 0; i < DRIFT_CELL_STATES; ++i) {
        self->newest[i] = drift_plan_import(plan, self->states[i].each[self->states[i].newest]);
    }
}

static shader_pass_values values_in_view(const shader_pass *self, const drift_plan *plan)
{
    drift_affine from_eye = self->inputs.transform;
    const drift_vec3 away = drift_dvec3_difference(from_eye.origin, plan->eye);
    from_eye.origin = drift_dvec3_from(away);
    const drift_mat4 placed = drift_mat4_from_affine(&from_eye);
    const drift_view_plan *view = plan->context->view;
    const drift_vec2 half_size = view->camera.half_size;
    return (shader_pass_values){
        .clip_from_local = drift_mat4_multiply(&plan->clip_from_eye, &placed),
        .ahead = plan->ahead,
        .eye_white = drift_vec4_from(
            drift_mat3_apply(drift_mat3_inverse(from_eye.basis), drift_vec3_negate(away)),
            plan->white),
        .screen = {1 / half_size.x, 1 / half_size.y, (float)plan->width, (float)plan->height},
        .alpha_mode = (int32_t)self->alpha_mode,
        .blank = !self->started,
        .metered = view->correction.id ? 1 : 0,
        // As what is unlit, it escapes the meter.
        .solid_alpha = view->desc->see_through,
    };
}

static void draw(void *user, const drift_plan *plan)
{
    const shader_pass *self = user;
    if (!(self->inputs.given.visibility & plan->context->view->desc->visibility)) {
        return;
    }
    drift_step step = {.label = "shader pass",
                       .colors = {plan->color},
                       .depth = plan->depth,
                       .reads[READ_CORRECTION] = plan->context->view->correction};
    if (self->started) {
        memcpy(step.reads, self->newest, sizeof(self->newest));
    }
    if (self->code->reads_color) {
        step.reads[READ_COLOR] = drift_plan_copy_color(plan);
    }
    if (self->code->reads_distance) {
        step.reads[READ_DEPTH] = drift_plan_depth(plan);
    }
    add_step(self, plan, step,
             (call){.pipeline = self->draw,
                    .vertices = self->inputs.vertices,
                    .count = count_of(&self->inputs)},
             values_in_view(self, plan));
}

static bool set_up(void *user, drift_renderer *renderer, drift_pass_target target,
                   drift_error *error)
{
    shader_pass *self = user;
    const bool solid = self->alpha_mode <= DRIFT_ALPHA_MASK;
    const drift_gpu_pipeline_desc desc = {
        .label = self->code->name,
        .vertex = &self->code->stages[DRIFT_SHADER_PLACE],
        .fragment = &self->code->stages[DRIFT_SHADER_COLOR],
        .layouts = {self->layout},
        .blend = solid ? DRIFT_BLEND_NONE : DRIFT_BLEND_PREMULTIPLIED,
        .depth_compare = DRIFT_COMPARE_GREATER_EQUAL,
        .depth_write = solid,
        .colors = {target.color},
        .depth = target.depth,
        .samples = target.samples,
    };
    self->draw = drift_gpu_pipeline_create(renderer->gpu, &desc, error);
    return self->draw.generation;
}

static void release(void *user, drift_renderer *renderer)
{
    drift_gpu_pipeline_destroy(renderer->gpu, ((shader_pass *)user)->draw);
}

// What does not depend on the target.
static bool start(shader_pass *self, drift_renderer *renderer, drift_error *error)
{
    enum {
        BOTH = DRIFT_STAGE_VERTEX | DRIFT_STAGE_FRAGMENT
    };
    static const drift_gpu_binding bindings[FIRST_TEXTURE + READS] = {
        {DRIFT_BINDING_UNIFORM_DYNAMIC, BOTH}, {DRIFT_BINDING_SAMPLER, BOTH},
        {DRIFT_BINDING_SAMPLER, BOTH},         {DRIFT_BINDING_TEXTURE_FETCH, BOTH},
        {DRIFT_BINDING_TEXTURE_FETCH, BOTH},   {DRIFT_BINDING_TEXTURE, BOTH},
        {DRIFT_BINDING_TEXTURE_FETCH, BOTH},   {DRIFT_BINDING_TEXTURE_FETCH, BOTH},
        {DRIFT_BINDING_TEXTURE_ARRAY, BOTH},   {DRIFT_BINDING_TEXTURE_ARRAY, BOTH},
    };
    self->layout = drift_gpu_layout_create(renderer->gpu, bindings, DRIFT_COUNT(bindings), error);
    if (!self->layout.generation || !self->code->computes) {
        return self->layout.generation;
    }
    const drift_gpu_pipeline_desc desc = {
        self->code->name, &drift_shader_screen_vert, &self->code->stages[DRIFT_SHADER_COMPUTE],
        .layouts = {self->layout}, .colors = {CELL_FORMAT, CELL_FORMAT}};
    self->compute = drift_gpu_pipeline_create(renderer->gpu, &desc, error);
    return self->compute.generation &&
           drift_post_use_effects(renderer, DRIFT_EFFECT_CELLS, DRIFT_EFFECT_CELLS, error);
}

void drift_shader_pass_free(drift_renderer *renderer, void *user)
{
    shader_pass *self = user;
    for (uint32_t i = 0; i < DRIFT_CELL_STATES; ++i) {
        drift_texture_pair_release(renderer->gpu, &self->states[i]);
    }
    drift_gpu_pipeline_destroy(renderer->gpu, self->compute);
    drift_gpu_layout_destroy(renderer->gpu, self->layout);
    drift_shader_let_go(renderer, self->shader.slot);
    drift_free(renderer->allocator, self);
}

// Over the scene it leaves no trail under TAA, and knows what the meter has made of white.
static drift_pass_desc desc_of(shader_pass *self)
{
    const bool in_scene = self->alpha_mode <= DRIFT_ALPHA_MASK && !self->code->reads_color;
    drift_pass_desc desc = {in_scene ? DRIFT_PASS_IN_SCENE : DRIFT_PASS_OVER_SCENE, self,
                            .prepare = self->code->computes ? prepare : NULL};
    if (self->code->draws) {
        desc.set_up = set_up;
        desc.draw = draw;
        desc.release = release;
    }
    return desc;
}

drift_pass drift_shader_pass_create(drift_renderer *renderer, drift_shader shader,
                                    drift_alpha_mode alpha_mode, drift_error *error)
{
    drift_shader_entry *entry = drift_shader_find(renderer, shader);
    drift_pass pass = {0};
    if (!entry || alpha_mode > DRIFT_ALPHA_ADDITIVE) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT,
                   "a shader pass needs a live shader and a drift_alpha_mode");
        return pass;
    }
    if (!drift_shader_is_of_kind(entry->code, DRIFT_SHADER_OF_PASS, error)) {
        return pass;
    }
    entry->holders += 1;
    shader_pass *self = drift_allocate(renderer->allocator, 1, sizeof(*self));
    *self = (shader_pass){shader, entry->code, alpha_mode, .inputs = drift_shader_pass_defaults()};
    const drift_pass_desc desc = desc_of(self);
    if (start(self, renderer, error)) {
        pass = drift_pass_create(renderer, &desc, error);
    }
    if (pass.generation) {
        drift_pass_find(&renderer->passes, pass)->of_shader = true;
    } else {
        drift_shader_pass_free(renderer, self);
    }
    return pass;
}

bool drift_shader_pass_set(drift_renderer *renderer, drift_pass pass,
                           const drift_shader_pass_inputs *inputs, drift_error *error)
{
    const drift_pass_entry *entry = drift_pass_find(&renderer->passes, pass);
    if (!entry || !entry->of_shader) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the pass is gone, or is not of drift_shader_pass_create()");
    }
    shader_pass *self = entry->desc.user;
    for (uint32_t i = 0; i < DRIFT_CELL_STATES; ++i) {
        if (inputs->textures[i].generation && !self->code->computes) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "%s has no compute(), so it has no cells to give a texture",
                              self->code->name);
        }
        if (inputs->textures[i].generation &&
            !drift_texture_get_target(renderer, inputs->textures[i]).generation) {
            return drift_fail(
                error, DRIFT_ERROR_ARGUMENT,
                "shader_pass.textures[%u] must be a live texture of drift_texture_create_target()",
                i);
        }
    }
    if (!drift_shader_pass_check(inputs, error)) {
        return false;
    }
    self->started &= self->inputs.columns == inputs->columns && self->inputs.rows == inputs->rows;
    self->inputs = *inputs;
    return true;
}
