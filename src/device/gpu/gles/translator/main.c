// drift_glsl_translator IN.spv OUT.glsl turns one stage into the text that the GLES back end takes.
// A stage that needs the compute tier gives an empty file.
#include "base/file.h"
#include "device/gpu/gles/names.h"
#include "device/gpu/gles/translator/compact.h"
#include "drift/gpu.h"

#include <spirv_cross_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    GLSL_VERSION = 300
};

// Drawing upside down puts a target's top row first in memory, as on the other back ends.
#define VERTEX_ENTRY "drift_main"
#define VERTEX_WRAPPER                                                                             \
    "void main(){" VERTEX_ENTRY "();gl_Position.y=-gl_Position.y;"                                 \
    "gl_Position.z=" DRIFT_GLSL_DEPTH "(gl_Position.z,gl_Position.w);}"

typedef struct translation {
    spvc_context context;
    spvc_compiler compiler;
    spvc_resources resources;
    bool vertex;
} translation;

static bool succeeded(const translation *job, spvc_result result, drift_error *error)
{
    return result == SPVC_SUCCESS || drift_fail(error, DRIFT_ERROR_FORMAT, "%s",
                                                spvc_context_get_last_error_string(job->context));
}

static size_t list(const translation *job, spvc_resource_type type,
                   const spvc_reflected_resource **items)
{
    size_t count = 0;
    spvc_resources_get_resource_list_for_type(job->resources, type, items, &count);
    return count;
}

static uint32_t decoration(const translation *job, SpvId id, SpvDecoration kind)
{
    return spvc_compiler_get_decoration(job->compiler, id, kind);
}

static bool needs_compute_tier(const translation *job)
{
    const spvc_reflected_resource *items;
    return spvc_compiler_get_execution_model(job->compiler) == SpvExecutionModelGLCompute ||
           list(job, SPVC_RESOURCE_TYPE_STORAGE_BUFFER, &items) > 0 ||
           list(job, SPVC_RESOURCE_TYPE_STORAGE_IMAGE, &items) > 0;
}

static void name_blocks(const translation *job)
{
    const spvc_reflected_resource *blocks;
    const size_t count = list(job, SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, &blocks);
    for (size_t i = 0; i < count; i++) {
        char name[DRIFT_GLSL_NAME_SIZE];
        snprintf(name, sizeof(name), DRIFT_GLSL_BLOCK, job->vertex ? 'v' : 'f',
                 decoration(job, blocks[i].id, SpvDecorationDescriptorSet),
                 decoration(job, blocks[i].id, SpvDecorationBinding));
        spvc_compiler_set_name(job->compiler, blocks[i].base_type_id, name);
    }
}

// The two stages are linked by name, not by location.
static void name_varyings(const translation *job)
{
    const spvc_reflected_resource *varyings;
    const size_t count =
        list(job, job->vertex ? SPVC_RESOURCE_TYPE_STAGE_OUTPUT : SPVC_RESOURCE_TYPE_STAGE_INPUT,
             &varyings);
    for (size_t i = 0; i < count; i++) {
        char name[DRIFT_GLSL_NAME_SIZE];
        snprintf(name, sizeof(name), "v%u", decoration(job, varyings[i].id, SpvDecorationLocation));
        spvc_compiler_set_name(job->compiler, varyings[i].id, name);
    }
}

static bool spell_place(const translation *job, SpvId id, char *letters, drift_error *error)
{
    const uint32_t group = decoration(job, id, SpvDecorationDescriptorSet);
    const uint32_t binding = decoration(job, id, SpvDecorationBinding);
    if (group >= DRIFT_GPU_MAX_GROUPS || binding >= DRIFT_GPU_MAX_BINDINGS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "set %u, binding %u is out of range: there are %d sets of %d", group,
                          binding, DRIFT_GPU_MAX_GROUPS, DRIFT_GPU_MAX_BINDINGS);
    }
    letters[0] = DRIFT_GLSL_LETTERS[group];
    letters[1] = DRIFT_GLSL_LETTERS[binding];
    return true;
}

static bool pair_textures_with_samplers(const translation *job, drift_error *error)
{
    const spvc_reflected_resource *combined;
    if (list(job, SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, &combined) > 0) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "declare textures and samplers apart");
    }
    const spvc_combined_image_sampler *pairs;
    size_t count;
    if (!succeeded(job, spvc_compiler_build_combined_image_samplers(job->compiler), error) ||
        !succeeded(job, spvc_compiler_get_combined_image_samplers(job->compiler, &pairs, &count),
                   error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        char name[DRIFT_GLSL_NAME_SIZE] = DRIFT_GLSL_PAIR;
        char *letters = name + strlen(name);
        if (!spell_place(job, pairs[i].image_id, letters, error) ||
            !spell_place(job, pairs[i].sampler_id, letters + 2, error)) {
            return false;
        }
        spvc_compiler_set_name(job->compiler, pairs[i].combined_id, name);
    }
    return true;
}

static bool set_options(const translation *job, drift_error *error)
{
    spvc_compiler_options options;
    if (!succeeded(job, spvc_compiler_create_compiler_options(job->compiler, &options), error)) {
        return false;
    }
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, GLSL_VERSION);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES, SPVC_TRUE);
    spvc_compiler_options_set_bool(
        options, SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP, SPVC_TRUE);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE,
                                   SPVC_FALSE);
    return succeeded(job, spvc_compiler_install_compiler_options(job->compiler, options), error);
}

static bool parse(translation *job, drift_bytes spirv, drift_error *error)
{
    SpvId *words = drift_allocate(NULL, spirv.size / sizeof(SpvId) + 1, sizeof(SpvId));
    memcpy(words, spirv.data, spirv.size);
    spvc_parsed_ir parsed;
    const spvc_result result =
        spvc_context_parse_spirv(job->context, words, spirv.size / sizeof(SpvId), &parsed);
    drift_free(NULL, words);
    return succeeded(job, result, error) &&
           succeeded(job,
                     spvc_context_create_compiler(job->context, SPVC_BACKEND_GLSL, parsed,
                                                  SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &job->compiler),
                     error) &&
           succeeded(job, spvc_compiler_create_shader_resources(job->compiler, &job->resources),
                     error);
}

static bool translate(translation *job, drift_bytes spirv, drift_buffer *output, drift_error *error)
{
    if (!parse(job, spirv, error)) {
        return false;
    }
    if (needs_compute_tier(job)) {
        return true;
    }
    job->vertex = spvc_compiler_get_execution_model(job->compiler) == SpvExecutionModelVertex;
    name_blocks(job);
    name_varyings(job);
    const char *text;
    if (!pair_textures_with_samplers(job, error) || !set_options(job, error) ||
        !succeeded(job, spvc_compiler_compile(job->compiler, &text), error) ||
        !drift_glsl_compact(text, job->vertex ? VERTEX_ENTRY : "main", output, error)) {
        return false;
    }
    drift_buffer_print(output, "%s", job->vertex ? VERTEX_WRAPPER : "");
    return true;
}

int main(int argument_count, char **arguments)
{
    translation job = {0};
    if (argument_count != 3 || spvc_context_create(&job.context) != SPVC_SUCCESS) {
        drift_fail(NULL, DRIFT_ERROR_ARGUMENT, "usage: drift_glsl_translator IN.spv OUT.glsl");
        return EXIT_FAILURE;
    }
    drift_arena arena = {0};
    drift_bytes spirv;
    drift_buffer text = {0};
    drift_error error = {0};
    const bool done =
        drift_file_read(&arena, arguments[1], &spirv, &error) &&
        translate(&job, spirv, &text, &error) &&
        drift_file_write(arguments[2], text.size ? text.bytes : "", text.size, &error);
    if (!done) {
        drift_fail(NULL, error.code, "%s: %s", arguments[1], error.message);
    }
    drift_buffer_release(&text);
    drift_arena_release(&arena);
    spvc_context_destroy(job.context);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
