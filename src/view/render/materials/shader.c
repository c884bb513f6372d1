// A game's own shaders.
#include "view/render/renderer.h"

drift_shader drift_shader_create(drift_renderer *renderer, const drift_shader_code *code,
                                 drift_error *error)
{
    drift_shader shader = {0};
    if (!code || !code->name || code->kind > DRIFT_SHADER_OF_PASS) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "a shader needs code with a name and a kind");
        return shader;
    }
    drift_shader_entry entry = {.code = code, .holders = 1};
    if (code->kind == DRIFT_SHADER_OF_SCREEN) {
        const drift_gpu_pipeline_desc desc = {code->name,
                                              .fragment = &code->stages[DRIFT_SHADER_COLOR],
                                              .colors = {DRIFT_SCENE_FORMAT}};
        entry.pipeline = drift_screen_pipeline_create(renderer, &desc, error);
        if (!entry.pipeline.generation) {
            return shader;
        }
    }
    *(drift_shader_entry *)drift_pool_add(&renderer->shaders, &shader.slot, &shader.generation) =
        entry;
    return shader;
}

drift_shader_entry *drift_shader_find(const drift_renderer *renderer, drift_shader shader)
{
    drift_shader_entry *entry = drift_pool_find(&renderer->shaders, shader.slot, shader.generation);
    return entry && !entry->destroyed ? entry : NULL;
}

bool drift_shader_is_of_kind(const drift_shader_code *code, drift_shader_kind kind,
                             drift_error *error)
{
    static const struct {
        const char *functions, *use;
    } kinds[] = {{"shade()", "a material"},
                 {"finish()", "the screen"},
                 {"compute() or place()", "a shader pass"}};
    return code->kind == kind ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "%s: this has %s, so it is for %s; one for %s needs %s", code->name,
                      kinds[code->kind].functions, kinds[code->kind].use, kinds[kind].use,
                      kinds[kind].functions);
}

static bool is_held(const drift_renderer *renderer, const drift_shader_code *code)
{
    bool held = false;
    for (uint32_t slot = 0; slot < renderer->shaders.generations.count; ++slot) {
        const drift_shader_entry *entry = drift_pool_at(&renderer->shaders, slot);
        held |= entry && entry->code == code;
    }
    return held;
}

void drift_shader_let_go(drift_renderer *renderer, uint32_t slot)
{
    drift_shader_entry *entry = drift_pool_at(&renderer->shaders, slot);
    const drift_shader_code *code = entry->code;
    if (--entry->holders > 0) {
        return;
    }
    drift_gpu_pipeline_destroy(renderer->gpu, entry->pipeline);
    drift_pool_remove(&renderer->shaders, slot);
    if (!is_held(renderer, code)) {
        drift_pipelines_forget_shader(&renderer->pipelines, renderer->gpu, code);
    }
}

void drift_shader_destroy(drift_renderer *renderer, drift_shader shader)
{
    drift_shader_entry *entry = drift_shader_find(renderer, shader);
    if (entry) {
        entry->destroyed = true;
        drift_shader_let_go(renderer, shader.slot);
    }
}
