// State and draws within a pass. Setters only take notes; a draw checks what has changed since the
// last one and hands just that to the back end.
#include "device/gpu/front.h"

#include <string.h>

void drift_gpu_set_pipeline(drift_gpu *gpu, drift_gpu_pipeline pipeline)
{
    drift_gpu_pass *pass = &gpu->pass;
    if (!DRIFT_GPU_SAME(pass->pipeline, pipeline)) {
        pass->pipeline = pipeline;
        pass->sent.pipeline = false;
    }
}

void drift_gpu_set_group(drift_gpu *gpu, uint32_t index, drift_gpu_group group,
                         uint32_t dynamic_offset)
{
    drift_gpu_pass *pass = &gpu->pass;
    if (index >= DRIFT_GPU_MAX_GROUPS) {
        drift_gpu_fault(gpu, pass->label, "there is no group %u to set", index);
    } else if (!DRIFT_GPU_SAME(pass->groups[index], group) ||
               pass->dynamic_offsets[index] != dynamic_offset) {
        pass->groups[index] = group;
        pass->dynamic_offsets[index] = dynamic_offset;
        pass->sent.groups &= ~(1u << index);
    }
}

void drift_gpu_set_stream(drift_gpu *gpu, uint32_t stream, drift_gpu_buffer buffer, size_t offset)
{
    drift_gpu_pass *pass = &gpu->pass;
    if (stream >= DRIFT_GPU_MAX_STREAMS) {
        drift_gpu_fault(gpu, pass->label, "there is no stream %u to set", stream);
    } else if (!DRIFT_GPU_SAME(pass->streams[stream], buffer) ||
               pass->stream_offsets[stream] != offset) {
        pass->streams[stream] = buffer;
        pass->stream_offsets[stream] = offset;
        pass->sent.streams &= ~(1u << stream);
    }
}

void drift_gpu_set_indices(drift_gpu *gpu, drift_gpu_buffer buffer, uint32_t index_size)
{
    drift_gpu_pass *pass = &gpu->pass;
    if (!DRIFT_GPU_SAME(pass->indices, buffer) || pass->index_size != index_size) {
        pass->indices = buffer;
        pass->index_size = index_size;
        pass->sent.indices = false;
    }
}

static bool in_pass(drift_gpu *gpu, drift_pass_state wanted, const char *what)
{
    if (gpu->pass.state == wanted || gpu->pass.state == DRIFT_PASS_SKIPPED) {
        return gpu->pass.state == wanted;
    }
    return drift_gpu_fault(gpu, what, "skipped, since it is outside a %s pass",
                           wanted == DRIFT_PASS_RENDER ? "render" : "compute");
}

void drift_gpu_set_viewport(drift_gpu *gpu, drift_gpu_rectangle rectangle)
{
    drift_gpu_pass *pass = &gpu->pass;
    if (!in_pass(gpu, DRIFT_PASS_RENDER, "viewport") ||
        memcmp(&pass->viewport, &rectangle, sizeof(rectangle)) == 0) {
        return;
    }
    const bool inside = (uint64_t)rectangle.x + rectangle.width <= pass->width &&
                        (uint64_t)rectangle.y + rectangle.height <= pass->height;
    if (!inside) {
        drift_gpu_fault(gpu, pass->label,
                        "skipped the draws in a viewport of %u by %u at %u, %u, which leaves a "
                        "target of %u by %u",
                        rectangle.width, rectangle.height, rectangle.x, rectangle.y, pass->width,
                        pass->height);
    }
    if (!inside || rectangle.width == 0 || rectangle.height == 0) {
        pass->viewport = (drift_gpu_rectangle){0};
        return;
    }
    pass->viewport = rectangle;
    gpu->table->set_viewport(gpu->device, rectangle);
}

static bool report_targets(drift_gpu *gpu, const drift_pipeline_record *pipeline)
{
    const drift_gpu_targets *has = &pipeline->targets;
    const drift_gpu_targets *needs = &gpu->pass.targets;
    const char *label = pipeline->object.label;
    if (!has->samples != !needs->samples) {
        return drift_gpu_fault(gpu, label, "skipped: it is the wrong kind of pipeline for \"%s\"",
                               gpu->pass.label);
    }
    if (has->samples != needs->samples) {
        return drift_gpu_fault(gpu, label, "skipped a draw: it has %u samples and \"%s\" has %u",
                               has->samples, gpu->pass.label, needs->samples);
    }
    uint32_t color = 0;
    while (color < DRIFT_GPU_MAX_COLORS && has->colors[color] == needs->colors[color]) {
        color++;
    }
    const bool depth = color == DRIFT_GPU_MAX_COLORS;
    return drift_gpu_fault(
        gpu, label, "skipped a draw: its %s format is %s where \"%s\" has %s",
        depth ? "depth" : "colour", drift_gpu_format_name(depth ? has->depth : has->colors[color]),
        gpu->pass.label, drift_gpu_format_name(depth ? needs->depth : needs->colors[color]));
}

static bool send_pipeline(drift_gpu *gpu)
{
    drift_gpu_pass *pass = &gpu->pass;
    const drift_pipeline_record *pipeline =
        DRIFT_GPU_FIND(gpu, DRIFT_KIND_PIPELINE, pass->pipeline);
    if (!pipeline) {
        return drift_gpu_fault(gpu, pass->label, "skipped a draw with no live pipeline");
    }
    if (memcmp(&pipeline->targets, &pass->targets, sizeof(pass->targets)) != 0) {
        return report_targets(gpu, pipeline);
    }
    // A group stays bound only while its layout, and every one before it, stays the same.
    uint32_t kept = 0;
    while (kept < pipeline->shape.group_count &&
           pipeline->shape.signatures[kept] == pass->shape.signatures[kept]) {
        kept++;
    }
    pass->sent.groups &= (1u << kept) - 1;
    pass->sent.pipeline = true;
    pass->shape = pipeline->shape;
    pass->pipeline_label = pipeline->object.label ? pipeline->object.label : pass->label;
    gpu->table->set_pipeline(gpu->device, pipeline->object.native);
    return true;
}

static bool check_members(drift_gpu *gpu, drift_group_record *group, uint32_t index)
{
    for (uint32_t i = 0; i < group->count; i++) {
        const drift_group_member member = group->members[i];
        const void *record = DRIFT_GPU_FIND(gpu, member.kind, member);
        if (!record) {
            return drift_gpu_fault(gpu, gpu->pass.pipeline_label,
                                   "skipped a draw: binding %u of group %u has been destroyed", i,
                                   index);
        }
        if (member.kind == DRIFT_KIND_TEXTURE &&
            ((const drift_texture_record *)record)->last_pass == gpu->pass_number) {
            return drift_gpu_fault(gpu, gpu->pass.pipeline_label,
                                   "skipped a draw: binding %u of group %u is a texture that "
                                   "\"%s\" draws to",
                                   i, index, gpu->pass.label);
        }
    }
    group->checked_epoch = gpu->epoch;
    return true;
}

static bool send_group(drift_gpu *gpu, uint32_t index)
{
    drift_gpu_pass *pass = &gpu->pass;
    drift_group_record *group = DRIFT_GPU_FIND(gpu, DRIFT_KIND_GROUP, pass->groups[index]);
    if (!group) {
        return drift_gpu_fault(gpu, pass->pipeline_label, "skipped a draw with no live group %u",
                               index);
    }
    if (group->signature != pass->shape.signatures[index]) {
        return drift_gpu_fault(gpu, pass->pipeline_label,
                               "skipped a draw: group %u does not have the pipeline's layout",
                               index);
    }
    const uint32_t *offset = group->dynamic ? &pass->dynamic_offsets[index] : NULL;
    if (offset && (*offset > group->max_dynamic_offset || *offset % DRIFT_GPU_UNIFORM_ALIGNMENT)) {
        return drift_gpu_fault(gpu, pass->pipeline_label,
                               "skipped a draw: group %u's dynamic offset is %u, and must be a "
                               "multiple of %d up to %zu",
                               index, *offset, DRIFT_GPU_UNIFORM_ALIGNMENT,
                               group->max_dynamic_offset);
    }
    if (group->checked_epoch != gpu->epoch && !check_members(gpu, group, index)) {
        return false;
    }
    pass->sent.groups |= 1u << index;
    gpu->table->set_group(gpu->device, index, group->object.native, offset);
    return true;
}

static bool send_pipeline_and_groups(drift_gpu *gpu)
{
    const drift_gpu_pass *pass = &gpu->pass;
    if (!pass->sent.pipeline && !send_pipeline(gpu)) {
        return false;
    }
    for (uint32_t i = 0; i < pass->shape.group_count; i++) {
        if (!(pass->sent.groups >> i & 1) && !send_group(gpu, i)) {
            return false;
        }
    }
    return true;
}

static bool send_stream(drift_gpu *gpu, uint32_t stream)
{
    drift_gpu_pass *pass = &gpu->pass;
    const drift_buffer_record *buffer =
        DRIFT_GPU_FIND(gpu, DRIFT_KIND_BUFFER, pass->streams[stream]);
    if (!buffer || !(buffer->usage & DRIFT_BUFFER_VERTEX)) {
        return drift_gpu_fault(gpu, pass->pipeline_label,
                               "skipped a draw with no live vertex buffer in stream %u", stream);
    }
    const size_t offset = pass->stream_offsets[stream];
    if (offset >= buffer->size || offset % DRIFT_GPU_STREAM_ALIGNMENT != 0) {
        return drift_gpu_fault(gpu, pass->pipeline_label,
                               "skipped a draw: stream %u's offset is %zu, and must be a multiple "
                               "of %d below %zu",
                               stream, offset, DRIFT_GPU_STREAM_ALIGNMENT, buffer->size);
    }
    pass->stream_sizes[stream] = buffer->size - offset;
    pass->sent.streams |= 1u << stream;
    gpu->table->set_stream(gpu->device, stream, buffer->object.native, offset);
    return true;
}

static bool send_streams(drift_gpu *gpu, uint64_t vertices, uint64_t instances)
{
    const drift_gpu_pass *pass = &gpu->pass;
    const drift_pipeline_shape *shape = &pass->shape;
    for (uint32_t i = 0; shape->stream_mask >> i; i++) {
        if (!(shape->stream_mask >> i & 1)) {
            continue;
        }
        if (!(pass->sent.streams >> i & 1) && !send_stream(gpu, i)) {
            return false;
        }
        const uint64_t elements = shape->streams[i].per_instance ? instances : vertices;
        if ((elements - 1) * shape->streams[i].stride + shape->extents[i] > pass->stream_sizes[i]) {
            return drift_gpu_fault(gpu, pass->pipeline_label,
                                   "skipped a draw that reads past the end of stream %u", i);
        }
    }
    return true;
}

static bool send_indices(drift_gpu *gpu)
{
    drift_gpu_pass *pass = &gpu->pass;
    const drift_buffer_record *buffer = DRIFT_GPU_FIND(gpu, DRIFT_KIND_BUFFER, pass->indices);
    if (!buffer || !(buffer->usage & DRIFT_BUFFER_INDEX)) {
        return drift_gpu_fault(gpu, pass->pipeline_label,
                               "skipped a draw with no live index buffer");
    }
    if (pass->index_size != sizeof(uint16_t) && pass->index_size != sizeof(uint32_t)) {
        return drift_gpu_fault(gpu, pass->pipeline_label,
                               "skipped a draw: an index is 2 or 4 bytes, not %u",
                               pass->index_size);
    }
    pass->index_count = buffer->size / pass->index_size;
    pass->sent.indices = true;
    gpu->table->set_indices(gpu->device, buffer->object.native, pass->index_size);
    return true;
}

static void draw(drift_gpu *gpu, bool indexed, uint32_t first, uint32_t count, uint32_t instances)
{
    const drift_gpu_pass *pass = &gpu->pass;
    const uint64_t end = (uint64_t)first + count;
    // Which vertices the indices name is not known here; back ends keep those reads in bounds.
    if (!in_pass(gpu, DRIFT_PASS_RENDER, "draw") || count == 0 || instances == 0 ||
        pass->viewport.width == 0 || !send_pipeline_and_groups(gpu) ||
        !send_streams(gpu, indexed ? 1 : end, instances) ||
        (indexed && !pass->sent.indices && !send_indices(gpu))) {
        return;
    }
    if (indexed && end > pass->index_count) {
        drift_gpu_fault(gpu, pass->pipeline_label,
                        "skipped a draw of %u indices from %u, in a buffer of %zu", count, first,
                        pass->index_count);
        return;
    }
    gpu->counts.draws++;
    gpu->counts.triangles += pass->shape.triangles ? (uint64_t)(count / 3) * instances : 0;
    gpu->table->draw(gpu->device, indexed, first, count, instances);
}

void drift_gpu_draw(drift_gpu *gpu, uint32_t first_vertex, uint32_t vertex_count,
                    uint32_t instance_count)
{
    draw(gpu, false, first_vertex, vertex_count, instance_count);
}

void drift_gpu_draw_indexed(drift_gpu *gpu, uint32_t first_index, uint32_t index_count,
                            uint32_t instance_count)
{
    draw(gpu, true, first_index, index_count, instance_count);
}

void drift_gpu_dispatch(drift_gpu *gpu, uint32_t x, uint32_t y, uint32_t z)
{
    if (!in_pass(gpu, DRIFT_PASS_COMPUTE, "dispatch") || x == 0 || y == 0 || z == 0 ||
        !send_pipeline_and_groups(gpu)) {
        return;
    }
    const uint32_t limit = gpu->common.max_dispatch;
    if (x > limit || y > limit || z > limit) {
        drift_gpu_fault(gpu, gpu->pass.pipeline_label,
                        "skipped a dispatch of %u by %u by %u; the limit is %u a side", x, y, z,
                        limit);
        return;
    }
    gpu->table->dispatch(gpu->device, x, y, z);
}
