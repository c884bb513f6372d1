#include "device/gpu/front.h"

enum {
    SPIRV_MAGIC = 0x07230203,
    SPIRV_HEADER_SIZE = 20,
    MAX_STRIDE = 2048,
};

static bool check_shader(const drift_gpu_shader *shader, const char *stage, drift_error *error)
{
    if (!shader) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "it has no %s shader", stage);
    }
    // Each back end refuses a shader that lacks its own language.
    if (shader->spirv &&
        (shader->spirv_size < SPIRV_HEADER_SIZE || shader->spirv_size % sizeof(uint32_t) != 0 ||
         shader->spirv[0] != SPIRV_MAGIC)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "its %s shader is not SPIR-V", stage);
    }
    return true;
}

static bool gather_layouts(const drift_gpu *gpu, const drift_gpu_pipeline_desc *desc,
                           drift_pipeline_shape *shape, void **natives, drift_error *error)
{
    for (uint32_t i = 0; i < DRIFT_GPU_MAX_GROUPS && desc->layouts[i].generation; i++) {
        const drift_layout_record *layout =
            DRIFT_GPU_FIND(gpu, DRIFT_KIND_LAYOUT, desc->layouts[i]);
        if (!layout) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "layout %u has been destroyed", i);
        }
        natives[i] = layout->object.native;
        shape->signatures[i] = layout->signature;
        shape->group_count++;
    }
    return true;
}

static bool gather_attribute(const drift_gpu_pipeline_desc *desc, uint32_t location,
                             drift_pipeline_shape *shape, drift_error *error)
{
    const drift_gpu_attribute *attribute = &desc->attributes[location];
    const uint32_t size = drift_gpu_vertex_format_size(attribute->format);
    const uint32_t stream = attribute->stream;
    if (size == 0 || stream >= DRIFT_GPU_MAX_STREAMS) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "attribute %u: format or stream is out of range", location);
    }
    const uint32_t stride = desc->streams[stream].stride;
    if (stride > MAX_STRIDE || (stride | attribute->offset) % DRIFT_GPU_STREAM_ALIGNMENT != 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "attribute %u: offset and stride must be multiples of %d, up to %d",
                          location, DRIFT_GPU_STREAM_ALIGNMENT, MAX_STRIDE);
    }
    if ((uint64_t)attribute->offset + size > stride) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "attribute %u: %u bytes at %u overrun its stream's stride of %u",
                          location, size, attribute->offset, stride);
    }
    shape->stream_mask |= 1u << stream;
    shape->streams[stream] = desc->streams[stream];
    if (shape->extents[stream] < attribute->offset + size) {
        shape->extents[stream] = attribute->offset + size;
    }
    return true;
}

static bool gather_targets(const drift_gpu_pipeline_desc *desc, drift_gpu_targets *targets,
                           drift_error *error)
{
    for (uint32_t i = 0; i < DRIFT_GPU_MAX_COLORS && desc->colors[i]; i++) {
        if (!drift_gpu_format_is_color(desc->colors[i])) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "colors[%u] is not a colour format", i);
        }
        if (desc->blend && !drift_gpu_format_blends(desc->colors[i])) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s cannot be blended",
                              drift_gpu_format_name(desc->colors[i]));
        }
        targets->colors[i] = desc->colors[i];
    }
    if (desc->depth && !drift_gpu_format_is_depth(desc->depth)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "depth is not a depth format");
    }
    if (!desc->depth && !desc->colors[0]) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "it has no colour or depth format");
    }
    if (!desc->depth && (desc->depth_write || desc->depth_compare)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "it tests or writes depth, but has no depth format");
    }
    if (desc->alpha_to_coverage && !(desc->samples > 1 && desc->colors[0] && desc->fragment)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "alpha_to_coverage needs a colour, a fragment stage and several samples");
    }
    targets->depth = desc->depth;
    targets->samples = desc->samples;
    return true;
}

static bool gather_render(const drift_gpu *gpu, const drift_gpu_pipeline_desc *desc,
                          drift_pipeline_record *record, drift_error *error)
{
    if ((uint32_t)desc->primitive > DRIFT_PRIMITIVE_POINTS ||
        (uint32_t)desc->cull > DRIFT_CULL_FRONT || (uint32_t)desc->blend > DRIFT_BLEND_MULTIPLY ||
        (uint32_t)desc->depth_compare > DRIFT_COMPARE_ALWAYS) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "primitive, cull, blend or depth_compare is out of range");
    }
    for (uint32_t i = 0; i < DRIFT_GPU_MAX_ATTRIBUTES; i++) {
        if (desc->attributes[i].format && !gather_attribute(desc, i, &record->shape, error)) {
            return false;
        }
    }
    record->shape.triangles = desc->primitive == DRIFT_PRIMITIVE_TRIANGLES;
    return check_shader(desc->vertex, "vertex", error) &&
           (!desc->fragment || check_shader(desc->fragment, "fragment", error)) &&
           gather_targets(desc, &record->targets, error) &&
           drift_gpu_check_samples(gpu, desc->samples, error);
}

static bool check_compute(const drift_gpu *gpu, const drift_gpu_pipeline_desc *desc,
                          drift_error *error)
{
    if (!gpu->common.info.compute) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "this device has no compute shaders");
    }
    return check_shader(desc->compute, "compute", error);
}

drift_gpu_pipeline drift_gpu_pipeline_create(drift_gpu *gpu, const drift_gpu_pipeline_desc *desc,
                                             drift_error *error)
{
    drift_gpu_pipeline_desc settled = *desc;
    settled.samples = drift_gpu_at_least_one(desc->samples);
    drift_error cause = {0};
    drift_pipeline_record made = {0};
    void *layouts[DRIFT_GPU_MAX_GROUPS] = {0};
    const bool valid = (desc->compute ? check_compute(gpu, desc, &cause)
                                      : gather_render(gpu, &settled, &made, &cause)) &&
                       gather_layouts(gpu, desc, &made.shape, layouts, &cause) &&
                       drift_gpu_usable(gpu, &cause);
    void *native = valid ? gpu->table->create_pipeline(gpu->device, &settled, layouts,
                                                       made.shape.group_count, &cause)
                         : NULL;
    drift_gpu_pipeline pipeline = {0};
    drift_pipeline_record *record = drift_gpu_add(gpu, DRIFT_KIND_PIPELINE, native, desc->label,
                                                  &pipeline.slot, &pipeline.generation);
    if (!record) {
        drift_gpu_refuse(error, &cause, "pipeline", desc->label);
        return pipeline;
    }
    record->targets = made.targets;
    record->shape = made.shape;
    return pipeline;
}

void drift_gpu_pipeline_destroy(drift_gpu *gpu, drift_gpu_pipeline pipeline)
{
    drift_gpu_remove(gpu, DRIFT_KIND_PIPELINE, pipeline.slot, pipeline.generation);
}

drift_gpu_progress drift_gpu_poll_pipelines(drift_gpu *gpu, drift_error *error)
{
    const drift_error *fault = &gpu->common.compile_fault;
    if (drift_gpu_poll(gpu, error) == DRIFT_GPU_FAILED) {
        return DRIFT_GPU_FAILED;
    }
    if (fault->code != DRIFT_ERROR_NONE) {
        drift_fail(error, fault->code, "%s", fault->message);
        return DRIFT_GPU_FAILED;
    }
    return gpu->common.compiling > 0 ? DRIFT_GPU_PENDING : DRIFT_GPU_READY;
}
