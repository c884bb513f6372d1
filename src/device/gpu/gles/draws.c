// Replays what happens within a pass. Each call of GL costs, most of all in a browser, so only what
// differs from the last draw is sent.
#include "device/gpu/gles/context.h"

#include <string.h>

typedef struct vertex_format {
    GLint components;
    GLenum type;
} vertex_format;

static const vertex_format vertex_formats[] = {
    [DRIFT_VERTEX_FLOAT] = {1, GL_FLOAT},
    [DRIFT_VERTEX_FLOAT2] = {2, GL_FLOAT},
    [DRIFT_VERTEX_FLOAT3] = {3, GL_FLOAT},
    [DRIFT_VERTEX_FLOAT4] = {4, GL_FLOAT},
    [DRIFT_VERTEX_UINT] = {1, GL_UNSIGNED_INT},
    [DRIFT_VERTEX_UNORM8X4] = {4, GL_UNSIGNED_BYTE},
    [DRIFT_VERTEX_UNORM16X4] = {4, GL_UNSIGNED_SHORT},
    [DRIFT_VERTEX_SNORM16X4] = {4, GL_SHORT},
};

void drift_gl_forget_bindings(drift_gl *gl)
{
    gl->bound = (drift_gl_bound){.active_unit = DRIFT_GL_MAX_UNITS};
}

static void turn(const drift_gl *gl, GLenum capability, bool was_on, bool on)
{
    if (was_on != on) {
        (on ? gl->Enable : gl->Disable)(capability);
    }
}

void drift_gl_set_fixed_state(drift_gl *gl, drift_gl_fixed_state state)
{
    const drift_gl_fixed_state old = gl->fixed;
    gl->fixed = state;
    turn(gl, GL_CULL_FACE, old.cull, state.cull);
    turn(gl, GL_DEPTH_TEST, old.depth_compare, state.depth_compare);
    turn(gl, GL_BLEND, old.blend, state.blend);
    turn(gl, GL_SAMPLE_ALPHA_TO_COVERAGE, old.alpha_to_coverage, state.alpha_to_coverage);
    if (state.blend && state.blend != old.blend) {
        const bool multiplies = state.blend == DRIFT_BLEND_MULTIPLY;
        gl->BlendFunc(multiplies ? GL_ZERO : GL_ONE,
                      multiplies ? GL_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA);
    }
    if (state.cull && state.cull != old.cull) {
        gl->CullFace(state.cull);
    }
    if (state.depth_compare && state.depth_compare != old.depth_compare) {
        gl->DepthFunc(state.depth_compare);
    }
    if (state.depth_write != old.depth_write) {
        gl->DepthMask(state.depth_write);
    }
    if (state.color_write != old.color_write) {
        gl->ColorMask(state.color_write, state.color_write, state.color_write, state.color_write);
    }
}

static void set_pipeline(drift_gl *gl, const drift_gl_pipeline *pipeline)
{
    gl->wanted.pipeline = pipeline;
    gl->wanted.groups_changed = true;
    gl->wanted.streams_changed = true;
    drift_gl_set_fixed_state(gl, pipeline->fixed);
    if (gl->bound.program != pipeline->program->name) {
        gl->bound.program = pipeline->program->name;
        gl->UseProgram(gl->bound.program);
    }
    const uint32_t changed = gl->enabled_attributes ^ pipeline->attribute_mask;
    gl->enabled_attributes = pipeline->attribute_mask;
    for (uint32_t i = 0; (changed | pipeline->attribute_mask) >> i; i++) {
        const bool used = pipeline->attribute_mask >> i & 1;
        if (changed >> i & 1) {
            (used ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(i);
        }
        if (used && pipeline->streams[pipeline->attributes[i].stream].per_instance !=
                        (gl->instanced_attributes >> i & 1)) {
            gl->instanced_attributes ^= 1u << i;
            gl->VertexAttribDivisor(i, gl->instanced_attributes >> i & 1);
        }
    }
}

static const drift_gl_member *member_at(const drift_gl *gl, drift_gl_place place)
{
    return &gl->wanted.groups[place.group][place.binding];
}

static void bind_blocks(drift_gl *gl, const drift_gl_program *program)
{
    for (uint32_t point = 0; point < program->block_count; point++) {
        const drift_gl_place place = program->blocks[point];
        drift_gl_member block = *member_at(gl, place);
        block.offset += block.dynamic ? gl->wanted.dynamic_offsets[place.group] : 0;
        drift_gl_member *bound = &gl->bound.blocks[point];
        if (bound->name != block.name || bound->offset != block.offset ||
            bound->size != block.size) {
            *bound = block;
            gl->BindBufferRange(GL_UNIFORM_BUFFER, point, block.name, (GLintptr)block.offset,
                                (GLsizeiptr)block.size);
        }
    }
}

static void bind_textures(drift_gl *gl, const drift_gl_program *program)
{
    drift_gl_bound *bound = &gl->bound;
    for (uint32_t unit = 0; unit < program->pair_count; unit++) {
        const drift_gl_member *texture = member_at(gl, program->pairs[unit].texture);
        const GLuint sampler = member_at(gl, program->pairs[unit].sampler)->name;
        if (bound->textures[unit] != texture->name) {
            if (bound->active_unit != unit) {
                bound->active_unit = unit;
                gl->ActiveTexture(GL_TEXTURE0 + unit);
            }
            bound->textures[unit] = texture->name;
            gl->BindTexture(texture->target, texture->name);
        }
        if (bound->samplers[unit] != sampler) {
            bound->samplers[unit] = sampler;
            gl->BindSampler(unit, sampler);
        }
    }
}

// GL takes an offset into a buffer as a pointer.
static const void *as_pointer(uint32_t offset)
{
    const uintptr_t address = offset;
    const void *pointer;
    memcpy((void *)&pointer, &address, sizeof(pointer));
    return pointer;
}

static void point_attribute(drift_gl *gl, uint32_t location, drift_gl_pointer pointer)
{
    if (gl->bound.vertices != pointer.buffer) {
        gl->bound.vertices = pointer.buffer;
        gl->BindBuffer(GL_ARRAY_BUFFER, pointer.buffer);
    }
    const vertex_format format = vertex_formats[pointer.format];
    if (pointer.format == DRIFT_VERTEX_UINT) {
        gl->VertexAttribIPointer(location, format.components, format.type, (GLsizei)pointer.stride,
                                 as_pointer(pointer.offset));
    } else {
        gl->VertexAttribPointer(location, format.components, format.type, format.type != GL_FLOAT,
                                (GLsizei)pointer.stride, as_pointer(pointer.offset));
    }
}

static void bind_streams(drift_gl *gl, const drift_gl_pipeline *pipeline)
{
    for (uint32_t i = 0; pipeline->attribute_mask >> i; i++) {
        const drift_gpu_attribute *attribute = &pipeline->attributes[i];
        if (!attribute->format) {
            continue;
        }
        const drift_gl_pointer pointer = {
            .buffer = gl->wanted.streams[attribute->stream],
            .offset = gl->wanted.stream_offsets[attribute->stream] + attribute->offset,
            .stride = pipeline->streams[attribute->stream].stride,
            .format = attribute->format,
        };
        if (memcmp(&gl->bound.pointers[i], &pointer, sizeof(pointer)) != 0) {
            gl->bound.pointers[i] = pointer;
            point_attribute(gl, i, pointer);
        }
    }
}

static void draw(drift_gl *gl, const drift_gl_command *command)
{
    drift_gl_wanted *wanted = &gl->wanted;
    const drift_gl_pipeline *pipeline = wanted->pipeline;
    if (wanted->groups_changed) {
        bind_blocks(gl, pipeline->program);
        bind_textures(gl, pipeline->program);
    }
    if (wanted->streams_changed) {
        bind_streams(gl, pipeline);
    }
    wanted->groups_changed = false;
    wanted->streams_changed = false;
    const GLsizei count = (GLsizei)command->draw.count;
    const GLsizei instances = (GLsizei)command->draw.instances;
    if (command->draw.indexed) {
        const bool wide = wanted->index_size == sizeof(uint32_t);
        gl->DrawElementsInstanced(pipeline->primitive, count,
                                  wide ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT,
                                  as_pointer(command->draw.first * wanted->index_size), instances);
    } else {
        gl->DrawArraysInstanced(pipeline->primitive, (GLint)command->draw.first, count, instances);
    }
}

static void set_indices(drift_gl *gl, const drift_gl_buffer *buffer, uint32_t index_size)
{
    gl->wanted.index_size = index_size;
    if (gl->bound.indices != buffer->name) {
        gl->bound.indices = buffer->name;
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer->name);
    }
}

static void set_viewport(const drift_gl *gl, drift_gpu_rectangle area)
{
    gl->Viewport((GLint)area.x, (GLint)area.y, (GLsizei)area.width, (GLsizei)area.height);
    gl->Scissor((GLint)area.x, (GLint)area.y, (GLsizei)area.width, (GLsizei)area.height);
}

void drift_gl_obey(drift_gl *gl, const drift_gl_command *command)
{
    drift_gl_wanted *wanted = &gl->wanted;
    switch (command->verb) {
    case DRIFT_GL_SET_PIPELINE:
        set_pipeline(gl, command->object);
        break;
    case DRIFT_GL_SET_GROUP:
        wanted->groups[command->set.index] = command->object;
        wanted->dynamic_offsets[command->set.index] = command->set.offset;
        wanted->groups_changed = true;
        break;
    case DRIFT_GL_SET_STREAM:
        wanted->streams[command->set.index] = ((const drift_gl_buffer *)command->object)->name;
        wanted->stream_offsets[command->set.index] = command->set.offset;
        wanted->streams_changed = true;
        break;
    case DRIFT_GL_SET_INDICES:
        set_indices(gl, command->object, command->set.size);
        break;
    case DRIFT_GL_SET_VIEWPORT:
        set_viewport(gl, command->viewport);
        break;
    default:
        draw(gl, command);
        break;
    }
}
