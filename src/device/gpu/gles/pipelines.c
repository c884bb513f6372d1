// Programs, and the pipelines that share them.
#include "base/hash.h"
#include "base/text.h"
#include "device/gpu/gles/context.h"
#include "device/gpu/gles/names.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_STRIDE = 255 // WebGL2's
};

typedef struct layout_list {
    void *const *items;
    uint32_t count;
} layout_list;

typedef struct stage {
    GLenum type;
    char letter;
    const char *text;
} stage;

static uint32_t binding_count(layout_list layouts, uint32_t group)
{
    return group < layouts.count ? *(const uint32_t *)layouts.items[group] : 0;
}

static GLuint compile(drift_gl *gl, const stage *source, const uint32_t *constants)
{
    drift_buffer text = {.allocator = gl->allocator};
    drift_buffer_print(&text, "#version 300 es\n#define " DRIFT_GLSL_DEPTH "(z,w) %s\n",
                       gl->features.depth_from_zero ? "z" : "(2.0*z-w)");
    for (uint32_t id = 0; id < DRIFT_GPU_MAX_CONSTANTS; id++) {
        drift_buffer_print(&text, "#define " DRIFT_GLSL_CONSTANT " %uu\n", id, constants[id]);
    }
    drift_buffer_append(&text, source->text, strlen(source->text));
    const GLuint shader = gl->CreateShader(source->type);
    gl->ShaderSource(shader, 1, &(const GLchar *){text.bytes}, NULL);
    gl->CompileShader(shader);
    drift_buffer_release(&text);
    return shader;
}

static bool link_stages(drift_gl *gl, GLuint program, const stage stages[2],
                        const uint32_t *constants, drift_error *error)
{
    GLuint shaders[2];
    for (uint32_t i = 0; i < 2; i++) {
        shaders[i] = compile(gl, &stages[i], constants);
        gl->AttachShader(program, shaders[i]);
    }
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    char log[DRIFT_MESSAGE_SIZE / 2] = "";
    for (uint32_t i = 0; i < 2; i++) {
        if (!linked && !*log) {
            gl->GetShaderInfoLog(shaders[i], sizeof(log), NULL, log);
        }
        gl->DeleteShader(shaders[i]);
    }
    if (!linked && !*log) {
        gl->GetProgramInfoLog(program, sizeof(log), NULL, log);
    }
    return drift_gl_enter_or_refuse(gl, error) &&
           (linked || drift_fail(error, DRIFT_ERROR_DEVICE, "its shaders do not compile: %s", log));
}

static bool same_place(drift_gl_place a, drift_gl_place b)
{
    return a.group == b.group && a.binding == b.binding;
}

static bool add_block(drift_gl *gl, drift_gl_program *program, const stage *source,
                      drift_gl_place place, drift_error *error)
{
    char name[DRIFT_GLSL_NAME_SIZE];
    snprintf(name, sizeof(name), DRIFT_GLSL_BLOCK, source->letter, place.group, place.binding);
    const GLuint index = strstr(source->text, name) ? gl->GetUniformBlockIndex(program->name, name)
                                                    : GL_INVALID_INDEX;
    if (index == GL_INVALID_INDEX) {
        return true;
    }
    uint32_t point = 0;
    while (point < program->block_count && !same_place(program->blocks[point], place)) {
        point++;
    }
    if (point == DRIFT_GL_MAX_BLOCKS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "it has more than %d uniform blocks",
                          DRIFT_GL_MAX_BLOCKS);
    }
    program->blocks[point] = place;
    program->block_count += point == program->block_count;
    gl->UniformBlockBinding(program->name, index, point);
    return true;
}

static bool add_blocks(drift_gl *gl, drift_gl_program *program, const stage *source,
                       drift_error *error)
{
    for (uint32_t i = 0; i < DRIFT_GPU_MAX_GROUPS * DRIFT_GPU_MAX_BINDINGS; i++) {
        const drift_gl_place place = {(uint8_t)(i / DRIFT_GPU_MAX_BINDINGS),
                                      i % DRIFT_GPU_MAX_BINDINGS};
        if (!add_block(gl, program, source, place, error)) {
            return false;
        }
    }
    return true;
}

static drift_gl_place read_place(const char *letters)
{
    return (drift_gl_place){(uint8_t)strcspn(DRIFT_GLSL_LETTERS, (char[]){letters[0], 0}),
                            (uint8_t)strcspn(DRIFT_GLSL_LETTERS, (char[]){letters[1], 0})};
}

static bool has_pair(const drift_gl_program *program, drift_gl_pair pair)
{
    for (uint32_t i = 0; i < program->pair_count; i++) {
        if (same_place(program->pairs[i].texture, pair.texture) &&
            same_place(program->pairs[i].sampler, pair.sampler)) {
            return true;
        }
    }
    return false;
}

// Gives a texture unit to each pairing of a texture with a sampler that the stage still reads.
static bool add_pairs(drift_gl *gl, drift_gl_program *program, const stage *source,
                      drift_error *error)
{
    const size_t prefix = strlen(DRIFT_GLSL_PAIR);
    for (const char *at = strstr(source->text, DRIFT_GLSL_PAIR); at;
         at = strstr(at + 1, DRIFT_GLSL_PAIR)) {
        char name[DRIFT_GLSL_NAME_SIZE] = "";
        snprintf(name, sizeof(name), "%.*s", (int)prefix + DRIFT_GLSL_PAIR_LETTERS, at);
        const drift_gl_pair pair = {read_place(name + prefix), read_place(name + prefix + 2)};
        const GLint location =
            has_pair(program, pair) ? -1 : gl->GetUniformLocation(program->name, name);
        if (location < 0) {
            continue;
        }
        if (program->pair_count == DRIFT_GL_MAX_UNITS) {
            return drift_fail(error, DRIFT_ERROR_LIMIT, "it reads more than %d textures",
                              DRIFT_GL_MAX_UNITS);
        }
        gl->Uniform1i(location, (GLint)program->pair_count);
        program->pairs[program->pair_count++] = pair;
    }
    return true;
}

static bool build(drift_gl *gl, drift_gl_program *program, const stage stages[2],
                  const uint32_t *constants, drift_error *error)
{
    program->name = gl->CreateProgram();
    if (!link_stages(gl, program->name, stages, constants, error)) {
        return false;
    }
    gl->UseProgram(program->name);
    return add_blocks(gl, program, &stages[0], error) &&
           add_blocks(gl, program, &stages[1], error) &&
           add_pairs(gl, program, &stages[0], error) && add_pairs(gl, program, &stages[1], error);
}

void drift_gl_leave_program(drift_gl *gl, drift_gl_program *program, bool alive)
{
    if (--program->users > 0) {
        return;
    }
    uint32_t index = 0;
    while (gl->programs.items[index] != program) {
        index++;
    }
    gl->programs.items[index] = gl->programs.items[--gl->programs.count];
    if (alive) {
        gl->DeleteProgram(program->name);
    }
    drift_free(gl->allocator, program);
}

static drift_gl_program *join_program(drift_gl *gl, const drift_gpu_pipeline_desc *desc,
                                      drift_error *error)
{
    const stage stages[] = {
        {GL_VERTEX_SHADER, 'v', desc->vertex->glsl},
        {GL_FRAGMENT_SHADER, 'f', desc->fragment ? desc->fragment->glsl : "void main(){}"},
    };
    uint64_t key = drift_hash_bytes(desc->constants, sizeof(desc->constants), 0);
    for (uint32_t i = 0; i < DRIFT_COUNT(stages); i++) {
        if (!stages[i].text) {
            drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                       "a shader has no GLSL ES text, as when it uses storage");
            return NULL;
        }
        key = drift_hash_bytes(stages[i].text, strlen(stages[i].text), key);
    }
    for (uint32_t i = 0; i < gl->programs.count; i++) {
        if (gl->programs.items[i]->key == key) {
            gl->programs.items[i]->users++;
            return gl->programs.items[i];
        }
    }
    drift_gl_program *program = drift_allocate(gl->allocator, 1, sizeof(*program));
    *program = (drift_gl_program){.key = key, .users = 1};
    DRIFT_ARRAY_PUSH(gl->allocator, &gl->programs, program);
    if (!build(gl, program, stages, desc->constants, error)) {
        drift_gl_leave_program(gl, program, drift_gl_enter(gl));
        return NULL;
    }
    return program;
}

static bool check_place(layout_list layouts, drift_gl_place place, drift_error *error)
{
    return place.binding < binding_count(layouts, place.group) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "its shaders read binding %u of group %u, which its layouts lack",
                      place.binding, place.group);
}

static bool check_places(const drift_gl_program *program, layout_list layouts, drift_error *error)
{
    bool good = true;
    for (uint32_t i = 0; good && i < program->block_count; i++) {
        good = check_place(layouts, program->blocks[i], error);
    }
    for (uint32_t i = 0; good && i < program->pair_count; i++) {
        good = check_place(layouts, program->pairs[i].texture, error) &&
               check_place(layouts, program->pairs[i].sampler, error);
    }
    return good;
}

static bool check_strides(const drift_gpu_pipeline_desc *desc, drift_error *error)
{
    for (uint32_t i = 0; i < DRIFT_GPU_MAX_STREAMS; i++) {
        if (desc->streams[i].stride > MAX_STRIDE) {
            return drift_fail(error, DRIFT_ERROR_LIMIT,
                              "stream %u has a stride of %u, and this device's limit is %d", i,
                              desc->streams[i].stride, MAX_STRIDE);
        }
    }
    return true;
}

static drift_gl_fixed_state fixed_state(const drift_gpu_pipeline_desc *desc)
{
    static const GLenum faces[] = {[DRIFT_CULL_BACK] = GL_BACK, [DRIFT_CULL_FRONT] = GL_FRONT};
    // GL writes depth only while it tests it.
    const bool only_writes = desc->depth_write && !desc->depth_compare;
    return (drift_gl_fixed_state){
        .cull = faces[desc->cull],
        .depth_compare = only_writes ? GL_ALWAYS : drift_gl_comparison(desc->depth_compare),
        .blend = desc->blend,
        .alpha_to_coverage = desc->alpha_to_coverage,
        .depth_write = desc->depth_write,
        .color_write = desc->fragment != NULL,
    };
}

void *drift_gl_create_pipeline(void *device, const drift_gpu_pipeline_desc *desc,
                               void *const *layouts, uint32_t layout_count, drift_error *error)
{
    static const GLenum primitives[] = {
        [DRIFT_PRIMITIVE_TRIANGLES] = GL_TRIANGLES,
        [DRIFT_PRIMITIVE_LINES] = GL_LINES,
        [DRIFT_PRIMITIVE_POINTS] = GL_POINTS,
    };
    drift_gl *gl = device;
    drift_gl_program *program = check_strides(desc, error) && drift_gl_enter_or_refuse(gl, error)
                                    ? join_program(gl, desc, error)
                                    : NULL;
    if (!program) {
        return NULL;
    }
    if (!check_places(program, (layout_list){layouts, layout_count}, error)) {
        drift_gl_leave_program(gl, program, true);
        return NULL;
    }
    drift_gl_pipeline *pipeline = drift_allocate(gl->allocator, 1, sizeof(*pipeline));
    pipeline->program = program;
    pipeline->fixed = fixed_state(desc);
    pipeline->primitive = primitives[desc->primitive];
    memcpy(pipeline->attributes, desc->attributes, sizeof(desc->attributes));
    memcpy(pipeline->streams, desc->streams, sizeof(desc->streams));
    for (uint32_t i = 0; i < DRIFT_GPU_MAX_ATTRIBUTES; i++) {
        pipeline->attribute_mask |= desc->attributes[i].format ? 1u << i : 0;
    }
    return pipeline;
}
