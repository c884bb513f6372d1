// Bind groups and their layouts.
#include "device/gpu/front.h"

#include <inttypes.h>

static bool check_layout(const drift_gpu *gpu, const drift_gpu_binding *bindings, uint32_t count,
                         drift_error *error)
{
    const uint32_t stages = DRIFT_STAGE_VERTEX | DRIFT_STAGE_FRAGMENT | DRIFT_STAGE_COMPUTE;
    if (count > DRIFT_GPU_MAX_BINDINGS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "it has %u bindings, and the limit is %d",
                          count, DRIFT_GPU_MAX_BINDINGS);
    }
    uint32_t dynamic_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if ((uint32_t)bindings[i].type > DRIFT_BINDING_SAMPLER_COMPARE) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "binding %u: type is out of range", i);
        }
        if (bindings[i].stages == 0 || (bindings[i].stages & ~stages)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "binding %u: stages must be DRIFT_STAGE_ flags", i);
        }
        dynamic_count += bindings[i].type == DRIFT_BINDING_UNIFORM_DYNAMIC;
    }
    if (dynamic_count > 1) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "only one binding may be dynamic");
    }
    return drift_gpu_usable(gpu, error);
}

drift_gpu_layout drift_gpu_layout_create(drift_gpu *gpu, const drift_gpu_binding *bindings,
                                         uint32_t count, drift_error *error)
{
    drift_error cause = {0};
    drift_gpu_layout layout = {0};
    void *native = check_layout(gpu, bindings, count, &cause)
                       ? gpu->table->create_layout(gpu->device, bindings, count, &cause)
                       : NULL;
    drift_layout_record *record =
        drift_gpu_add(gpu, DRIFT_KIND_LAYOUT, native, NULL, &layout.slot, &layout.generation);
    if (!record) {
        drift_gpu_refuse(error, &cause, "layout", NULL);
        return layout;
    }
    record->count = count;
    for (uint32_t i = 0; i < count; i++) {
        record->bindings[i] = bindings[i];
    }
    record->signature = drift_hash_bytes(record->bindings, count * sizeof(*bindings), 0);
    return layout;
}

void drift_gpu_layout_destroy(drift_gpu *gpu, drift_gpu_layout layout)
{
    drift_gpu_remove(gpu, DRIFT_KIND_LAYOUT, layout.slot, layout.generation);
}

// A group on its way to being made.
typedef struct draft {
    drift_group_record record;
    drift_native_resource natives[DRIFT_GPU_MAX_BINDINGS];
} draft;

static void add_member(draft *group, drift_group_member member, drift_native_resource native)
{
    group->natives[group->record.count] = native;
    group->record.members[group->record.count++] = member;
}

static bool add_buffer(const drift_gpu *gpu, draft *group, drift_gpu_binding_type type,
                       const drift_gpu_resource *resource, drift_error *error)
{
    const bool storage = type == DRIFT_BINDING_STORAGE;
    const drift_buffer_record *buffer = DRIFT_GPU_FIND(gpu, DRIFT_KIND_BUFFER, resource->buffer);
    if (!buffer || !(buffer->usage & (storage ? DRIFT_BUFFER_STORAGE : DRIFT_BUFFER_UNIFORM))) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "needs a live buffer with %s usage",
                          storage ? "storage" : "uniform");
    }
    if (resource->offset % DRIFT_GPU_UNIFORM_ALIGNMENT != 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "offset %zu is not a multiple of %d",
                          resource->offset, DRIFT_GPU_UNIFORM_ALIGNMENT);
    }
    if (resource->offset >= buffer->size || resource->size > buffer->size - resource->offset) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%zu bytes at %zu overrun a buffer of %zu",
                          resource->size, resource->offset, buffer->size);
    }
    const size_t rest = buffer->size - resource->offset;
    const size_t size = resource->size ? resource->size : rest;
    const uint64_t limit = storage ? gpu->common.max_storage_size : DRIFT_GPU_MAX_UNIFORM_SIZE;
    if (size > limit) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "size is %zu bytes, and the limit is %" PRIu64,
                          size, limit);
    }
    if (type == DRIFT_BINDING_UNIFORM_DYNAMIC) {
        group->record.dynamic = true;
        group->record.max_dynamic_offset = rest - size;
    }
    add_member(
        group,
        (drift_group_member){DRIFT_KIND_BUFFER, resource->buffer.slot, resource->buffer.generation},
        (drift_native_resource){type, buffer->object.native, resource->offset, size});
    return true;
}

// What the texture would have to be for the binding, or NULL if it is that.
static const char *texture_mismatch(drift_gpu_binding_type type, const drift_gpu_texture_desc *desc)
{
    const bool integer = desc->format == DRIFT_FORMAT_RGBA32UI;
    if ((type == DRIFT_BINDING_TEXTURE_ARRAY) != (desc->layers > 0)) {
        return desc->layers > 0 ? "no layers" : "layers";
    }
    switch (type) {
    case DRIFT_BINDING_TEXTURE_UINT:
        return integer ? NULL : "an integer format";
    case DRIFT_BINDING_TEXTURE_DEPTH:
        return drift_gpu_format_is_depth(desc->format) ? NULL : "a depth format";
    case DRIFT_BINDING_TEXTURE_FETCH:
        return integer ? "no integer format" : NULL;
    default:
        // The formats that blend are also those that every device can filter.
        return drift_gpu_format_blends(desc->format) || drift_gpu_format_family(desc->format)
                   ? NULL
                   : "a colour format that is filtered";
    }
}

static bool add_texture(const drift_gpu *gpu, draft *group, drift_gpu_binding_type type,
                        drift_gpu_texture handle, drift_error *error)
{
    const drift_texture_record *texture = DRIFT_GPU_FIND(gpu, DRIFT_KIND_TEXTURE, handle);
    if (!texture || !(texture->desc.usage & DRIFT_TEXTURE_SAMPLED)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "needs a live texture with sampled usage");
    }
    const char *mismatch = texture_mismatch(type, &texture->desc);
    if (mismatch) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "needs a texture with %s", mismatch);
    }
    add_member(group, (drift_group_member){DRIFT_KIND_TEXTURE, handle.slot, handle.generation},
               (drift_native_resource){.type = type, .object = texture->object.native});
    return true;
}

static bool add_sampler(const drift_gpu *gpu, draft *group, drift_gpu_binding_type type,
                        drift_gpu_sampler handle, drift_error *error)
{
    const bool compares = type == DRIFT_BINDING_SAMPLER_COMPARE;
    const drift_sampler_record *sampler = DRIFT_GPU_FIND(gpu, DRIFT_KIND_SAMPLER, handle);
    if (!sampler || sampler->compares != compares) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "needs a live sampler that %s",
                          compares ? "compares" : "does not compare");
    }
    add_member(group, (drift_group_member){DRIFT_KIND_SAMPLER, handle.slot, handle.generation},
               (drift_native_resource){.type = type, .object = sampler->object.native});
    return true;
}

static bool add_resource(const drift_gpu *gpu, draft *group, drift_gpu_binding_type type,
                         const drift_gpu_resource *resource, drift_error *error)
{
    switch (type) {
    case DRIFT_BINDING_UNIFORM:
    case DRIFT_BINDING_UNIFORM_DYNAMIC:
    case DRIFT_BINDING_STORAGE:
        return add_buffer(gpu, group, type, resource, error);
    case DRIFT_BINDING_SAMPLER:
    case DRIFT_BINDING_SAMPLER_COMPARE:
        return add_sampler(gpu, group, type, resource->sampler, error);
    default:
        return add_texture(gpu, group, type, resource->texture, error);
    }
}

static bool fill_draft(const drift_gpu *gpu, draft *group, const drift_layout_record *layout,
                       const drift_gpu_resource *resources, uint32_t count, drift_error *error)
{
    if (count != layout->count) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "it has %u resources for %u bindings", count,
                          layout->count);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!add_resource(gpu, group, layout->bindings[i].type, &resources[i], error)) {
            return drift_fail(error, error->code, "binding %u: %s", i, error->message);
        }
    }
    group->record.signature = layout->signature;
    return drift_gpu_usable(gpu, error);
}

drift_gpu_group drift_gpu_group_create(drift_gpu *gpu, drift_gpu_layout layout,
                                       const drift_gpu_resource *resources, uint32_t count,
                                       drift_error *error)
{
    drift_gpu_group group = {0};
    const drift_layout_record *bindings = DRIFT_GPU_FIND(gpu, DRIFT_KIND_LAYOUT, layout);
    if (!bindings) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "group: its layout is null or destroyed");
        return group;
    }
    drift_error cause = {0};
    draft made = {0};
    void *native = fill_draft(gpu, &made, bindings, resources, count, &cause)
                       ? gpu->table->create_group(gpu->device, bindings->object.native,
                                                  made.natives, count, &cause)
                       : NULL;
    drift_group_record *record =
        drift_gpu_add(gpu, DRIFT_KIND_GROUP, native, NULL, &group.slot, &group.generation);
    if (!record) {
        drift_gpu_refuse(error, &cause, "group", NULL);
        return group;
    }
    made.record.object = record->object;
    *record = made.record;
    return group;
}

void drift_gpu_group_destroy(drift_gpu *gpu, drift_gpu_group group)
{
    drift_gpu_remove(gpu, DRIFT_KIND_GROUP, group.slot, group.generation);
}
