// Beginning and ending passes, and checking their attachments.
#include "device/gpu/front.h"

// Starts a pass as skipped, and says whether it may go on.
static bool open_pass(drift_gpu *gpu, const char *label)
{
    if (gpu->pass.state != DRIFT_PASS_CLOSED) {
        drift_gpu_fault(gpu, gpu->pass.label, "another pass began before this one ended");
        drift_gpu_end_pass(gpu);
    }
    gpu->pass = (drift_gpu_pass){.state = DRIFT_PASS_SKIPPED, .label = label ? label : "pass"};
    gpu->pass_number++;
    gpu->epoch++;
    if (!gpu->in_frame) {
        return drift_gpu_fault(gpu, gpu->pass.label, "skipped a pass outside a frame");
    }
    return !drift_gpu_is_lost(&gpu->common);
}

// Checks one image that the pass will write, against the others.
static const drift_texture_record *claim(drift_gpu *gpu, drift_gpu_texture handle, uint32_t level,
                                         uint32_t layer)
{
    drift_gpu_pass *pass = &gpu->pass;
    const drift_texture_record *texture = DRIFT_GPU_FIND(gpu, DRIFT_KIND_TEXTURE, handle);
    if (!texture || !(texture->desc.usage & DRIFT_TEXTURE_TARGET)) {
        drift_gpu_fault(gpu, pass->label,
                        "skipped the pass: an attachment is destroyed, or lacks target usage");
        return NULL;
    }
    if (level >= texture->desc.levels || layer >= drift_gpu_at_least_one(texture->desc.layers)) {
        drift_gpu_fault(gpu, pass->label, "skipped the pass: no level %u, layer %u to draw to",
                        level, layer);
        return NULL;
    }
    const uint32_t width = drift_gpu_level_side(texture->desc.width, level);
    const uint32_t height = drift_gpu_level_side(texture->desc.height, level);
    if (pass->width && (pass->width != width || pass->height != height)) {
        drift_gpu_fault(gpu, pass->label,
                        "skipped the pass: one attachment is %u by %u and another %u by %u",
                        pass->width, pass->height, width, height);
        return NULL;
    }
    pass->width = width;
    pass->height = height;
    return texture;
}

static bool attach_resolve(drift_gpu *gpu, const drift_gpu_attachment *attachment,
                           const drift_gpu_texture_desc *source, drift_native_attachment *native)
{
    const drift_texture_record *resolve =
        claim(gpu, attachment->resolve, attachment->level, attachment->layer);
    if (!resolve) {
        return false;
    }
    if (source->samples == 1 || resolve->desc.samples > 1 ||
        resolve->desc.format != source->format || !drift_gpu_format_blends(source->format)) {
        return drift_gpu_fault(gpu, gpu->pass.label,
                               "skipped the pass: a resolve goes from several samples to one, in "
                               "one colour format that can be blended");
    }
    native->resolve = resolve->object.native;
    return true;
}

static bool attach(drift_gpu *gpu, const drift_gpu_attachment *attachment, bool depth,
                   drift_native_attachment *native, drift_gpu_format *format)
{
    drift_gpu_pass *pass = &gpu->pass;
    const bool resolves = attachment->resolve.generation != 0;
    const drift_texture_record *texture =
        resolves ? claim(gpu, attachment->texture, 0, 0)
                 : claim(gpu, attachment->texture, attachment->level, attachment->layer);
    if (!texture) {
        return false;
    }
    if (drift_gpu_format_is_depth(texture->desc.format) != depth) {
        return drift_gpu_fault(gpu, pass->label, "skipped the pass: %s is attached as %s",
                               drift_gpu_format_name(texture->desc.format),
                               depth ? "depth" : "a colour");
    }
    if (pass->targets.samples && pass->targets.samples != texture->desc.samples) {
        return drift_gpu_fault(gpu, pass->label,
                               "skipped the pass: its attachments differ in samples");
    }
    pass->targets.samples = texture->desc.samples;
    *format = texture->desc.format;
    *native = (drift_native_attachment){
        .texture = texture->object.native,
        .level = attachment->level,
        .layer = attachment->layer,
        .load = attachment->load,
        .discard = attachment->discard,
        .clear = attachment->clear,
    };
    if (texture->is_window && texture->last_pass == 0 && attachment->load == DRIFT_LOAD_KEEP) {
        native->load = DRIFT_LOAD_CLEAR;
        native->clear = (drift_vec4){.w = 1};
    }
    return !resolves || attach_resolve(gpu, attachment, &texture->desc, native);
}

static bool overlap(const drift_native_attachment *a, const drift_native_attachment *b)
{
    const bool same_part = a->level == b->level && a->layer == b->layer;
    return (a->texture == b->texture && (same_part || a->resolve || b->resolve)) ||
           (a->resolve && a->resolve == b->resolve && same_part);
}

static bool attach_all(drift_gpu *gpu, const drift_gpu_pass_desc *desc, drift_native_pass *native)
{
    drift_gpu_pass *pass = &gpu->pass;
    for (uint32_t i = 0; i < DRIFT_GPU_MAX_COLORS && desc->colors[i].texture.generation; i++) {
        if (!attach(gpu, &desc->colors[i], false, &native->colors[i], &pass->targets.colors[i])) {
            return false;
        }
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (overlap(&native->colors[earlier], &native->colors[i])) {
                return drift_gpu_fault(gpu, pass->label,
                                       "skipped the pass: one image is attached twice");
            }
        }
        native->color_count++;
    }
    if (desc->depth.texture.generation) {
        const float depth = desc->depth.clear.x;
        if (!(depth >= 0 && depth <= 1)) {
            return drift_gpu_fault(gpu, pass->label, "skipped the pass: depth clears to 0 to 1");
        }
        return attach(gpu, &desc->depth, true, &native->depth, &pass->targets.depth);
    }
    return native->color_count > 0 ||
           drift_gpu_fault(gpu, pass->label, "skipped the pass: it has nothing to draw to");
}

static void mark_drawn(drift_gpu *gpu, drift_gpu_texture handle)
{
    drift_texture_record *texture = DRIFT_GPU_FIND(gpu, DRIFT_KIND_TEXTURE, handle);
    if (texture) {
        texture->last_pass = gpu->pass_number;
    }
}

void drift_gpu_begin_pass(drift_gpu *gpu, const drift_gpu_pass_desc *desc)
{
    drift_native_pass native = {0};
    if (!open_pass(gpu, desc->label) || !attach_all(gpu, desc, &native)) {
        return;
    }
    for (uint32_t i = 0; i < native.color_count; i++) {
        mark_drawn(gpu, desc->colors[i].texture);
        mark_drawn(gpu, desc->colors[i].resolve);
    }
    mark_drawn(gpu, desc->depth.texture);
    drift_gpu_pass *pass = &gpu->pass;
    native.label = pass->label;
    native.width = pass->width;
    native.height = pass->height;
    pass->state = DRIFT_PASS_RENDER;
    gpu->counts.passes++;
    gpu->table->begin_pass(gpu->device, &native);
    drift_gpu_set_viewport(gpu, (drift_gpu_rectangle){0, 0, pass->width, pass->height});
}

void drift_gpu_begin_compute_pass(drift_gpu *gpu, const char *label)
{
    if (open_pass(gpu, label)) {
        const drift_native_pass native = {.label = gpu->pass.label, .compute = true};
        gpu->pass.state = DRIFT_PASS_COMPUTE;
        gpu->counts.passes++;
        gpu->table->begin_pass(gpu->device, &native);
    }
}

void drift_gpu_end_pass(drift_gpu *gpu)
{
    if (gpu->pass.state == DRIFT_PASS_CLOSED) {
        drift_gpu_fault(gpu, NULL, "a pass was ended that had not begun");
    } else if (gpu->pass.state != DRIFT_PASS_SKIPPED) {
        gpu->table->end_pass(gpu->device);
    }
    gpu->pass.state = DRIFT_PASS_CLOSED;
}
