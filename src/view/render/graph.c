#include "view/render/graph.h"

enum {
    FIRST_WRITES = 3,
    WRITE_COUNT = FIRST_WRITES + DRIFT_GPU_MAX_COLORS - 1,
    USE_COUNT = WRITE_COUNT + DRIFT_GRAPH_MAX_READS,
    // Long enough for what is drawn now and then, such as a mirror; but not while they pile up, as
    // when a view slides across the frame.
    FRAMES_KEPT_UNUSED = 600,
    FRAMES_KEPT_IN_A_PILE = 3,
    PILE = 48,
};

typedef struct drift_graph_step {
    drift_graph_pass pass;
    bool needed;
} step;

typedef struct drift_graph_resource {
    drift_gpu_texture_desc desc;
    drift_gpu_texture texture;
    bool imported, needed, written;
    bool planned; // a pass that has been added writes it
    uint32_t last_step;
} resource;

typedef struct drift_graph_spare {
    drift_gpu_texture_desc desc;
    drift_gpu_texture texture;
    uint64_t frame;     // of its last use
    uint32_t last_step; // in that frame
} spare;

void drift_graph_release(drift_graph *graph)
{
    for (uint32_t i = 0; i < graph->spares.count; ++i) {
        drift_gpu_texture_destroy(graph->gpu, graph->spares.items[i].texture);
    }
    DRIFT_ARRAY_FREE(graph->allocator, &graph->steps);
    DRIFT_ARRAY_FREE(graph->allocator, &graph->resources);
    DRIFT_ARRAY_FREE(graph->allocator, &graph->spares);
}

drift_graph_texture drift_graph_create(drift_graph *graph, drift_gpu_texture_desc desc)
{
    desc.usage = DRIFT_TEXTURE_TARGET | (desc.samples > 1 ? 0 : DRIFT_TEXTURE_SAMPLED);
    desc.samples = drift_max_u32(desc.samples, 1);
    DRIFT_ARRAY_PUSH(graph->allocator, &graph->resources, (resource){.desc = desc});
    return (drift_graph_texture){graph->resources.count};
}

drift_graph_texture drift_graph_import(drift_graph *graph, drift_gpu_texture texture)
{
    DRIFT_ARRAY_PUSH(graph->allocator, &graph->resources,
                     (resource){.texture = texture, .imported = true, .needed = true});
    return (drift_graph_texture){graph->resources.count};
}

drift_graph_texture drift_graph_keep(drift_graph *graph, drift_gpu_texture texture)
{
    const drift_graph_texture kept = drift_graph_import(graph, texture);
    graph->resources.items[kept.id - 1].written = true;
    return kept;
}

static resource *resource_of(const drift_graph *graph, drift_graph_texture texture)
{
    return texture.id ? &graph->resources.items[texture.id - 1] : NULL;
}

drift_gpu_texture drift_graph_find(const drift_graph *graph, drift_graph_texture texture)
{
    return texture.id ? resource_of(graph, texture)->texture : (drift_gpu_texture){0};
}

drift_gpu_texture_desc drift_graph_describe(const drift_graph *graph, drift_graph_texture texture)
{
    const resource *found = resource_of(graph, texture);
    return found->imported ? drift_gpu_texture_describe(graph->gpu, found->texture) : found->desc;
}

// The writes come first. NULL where there is none.
static resource *use_of(const drift_graph *graph, const drift_graph_pass *pass, uint32_t use)
{
    const drift_graph_texture writes[FIRST_WRITES] = {pass->color, pass->resolve, pass->depth};
    return resource_of(graph, use < FIRST_WRITES  ? writes[use]
                              : use < WRITE_COUNT ? pass->more_colors[use - FIRST_WRITES]
                                                  : pass->reads[use - WRITE_COUNT]);
}

void drift_graph_add(drift_graph *graph, const drift_graph_pass *pass)
{
    DRIFT_ARRAY_PUSH(graph->allocator, &graph->steps,
                     (step){.pass = *pass, .needed = pass->compute || graph->plain});
    for (uint32_t use = 0; use < WRITE_COUNT; ++use) {
        resource *written = use_of(graph, pass, use);
        if (written) {
            written->planned = true;
        }
    }
}

bool drift_graph_is_filled(const drift_graph *graph, drift_graph_texture texture)
{
    const resource *found = resource_of(graph, texture);
    return found->imported || found->planned;
}

static void find_needed_steps(drift_graph *graph)
{
    for (uint32_t index = graph->steps.count; index-- > 0;) {
        step *each = &graph->steps.items[index];
        for (uint32_t use = 0; use < WRITE_COUNT; ++use) {
            const resource *written = use_of(graph, &each->pass, use);
            each->needed |= written && written->needed;
        }
        for (uint32_t use = 0; each->needed && use < USE_COUNT; ++use) {
            resource *used = use_of(graph, &each->pass, use);
            if (used) {
                used->needed = true;
                used->last_step = graph->plain ? UINT32_MAX : drift_max_u32(used->last_step, index);
            }
        }
    }
}

static bool same_shape(const drift_gpu_texture_desc *a, const drift_gpu_texture_desc *b)
{
    return a->format == b->format && a->width == b->width && a->height == b->height &&
           a->layers == b->layers && a->levels == b->levels && a->samples == b->samples;
}

static bool lend_texture(drift_graph *graph, resource *wanted, uint32_t step_index,
                         drift_error *error)
{
    spare *found = NULL;
    for (uint32_t i = 0; i < graph->spares.count && !found; ++i) {
        spare *each = &graph->spares.items[i];
        const bool idle = each->frame != graph->frame || each->last_step < step_index;
        found = idle && same_shape(&each->desc, &wanted->desc) ? each : NULL;
    }
    if (!found) {
        const drift_gpu_texture made = drift_gpu_texture_create(graph->gpu, &wanted->desc, error);
        if (!made.generation) {
            return false;
        }
        DRIFT_ARRAY_PUSH(graph->allocator, &graph->spares,
                         (spare){.desc = wanted->desc, .texture = made});
        found = &graph->spares.items[graph->spares.count - 1];
    }
    found->frame = graph->frame;
    found->last_step = wanted->last_step;
    wanted->texture = found->texture;
    return true;
}

static bool lend_textures(drift_graph *graph, drift_error *error)
{
    for (uint32_t index = 0; index < graph->steps.count; ++index) {
        const step *each = &graph->steps.items[index];
        for (uint32_t use = 0; each->needed && use < USE_COUNT; ++use) {
            resource *used = use_of(graph, &each->pass, use);
            if (used && !used->imported && !used->texture.generation &&
                !lend_texture(graph, used, index, error)) {
                return false;
            }
        }
    }
    return true;
}

static drift_gpu_attachment attach(resource *target, uint32_t step_index, bool covers)
{
    if (!target) {
        return (drift_gpu_attachment){0};
    }
    const drift_gpu_load load = target->written ? DRIFT_LOAD_KEEP : DRIFT_LOAD_CLEAR;
    target->written = true;
    return (drift_gpu_attachment){
        .texture = target->texture,
        .load = covers ? DRIFT_LOAD_ANY : load,
        .clear.w = 1,
        .discard = !target->imported && target->last_step == step_index,
    };
}

static void begin_drawing(drift_graph *graph, const drift_graph_pass *pass, uint32_t index)
{
    drift_gpu_pass_desc desc = {
        .label = pass->label,
        .colors = {attach(resource_of(graph, pass->color), index, pass->covers)},
        .depth = attach(resource_of(graph, pass->depth), index, false),
    };
    desc.colors[0].level = pass->level;
    desc.colors[0].layer = pass->layer;
    desc.colors[0].clear.w = !pass->see_through;
    desc.colors[0].resolve = attach(resource_of(graph, pass->resolve), index, true).texture;
    for (uint32_t i = 0; i < DRIFT_COUNT(pass->more_colors); ++i) {
        desc.colors[i + 1] = attach(resource_of(graph, pass->more_colors[i]), index, pass->covers);
    }
    drift_gpu_begin_pass(graph->gpu, &desc);
}

static void record_step(drift_graph *graph, uint32_t index)
{
    const drift_graph_pass *pass = &graph->steps.items[index].pass;
    if (pass->compute) {
        drift_gpu_begin_compute_pass(graph->gpu, pass->label);
    } else {
        begin_drawing(graph, pass, index);
    }
    pass->record(pass->user, pass);
    drift_gpu_end_pass(graph->gpu);
}

bool drift_graph_run(drift_graph *graph, drift_error *error)
{
    find_needed_steps(graph);
    if (!lend_textures(graph, error)) {
        return false;
    }
    for (uint32_t index = 0; index < graph->steps.count; ++index) {
        if (graph->steps.items[index].needed) {
            record_step(graph, index);
        }
    }
    return true;
}

void drift_graph_reset(drift_graph *graph)
{
    const uint64_t patience =
        graph->spares.count > PILE ? FRAMES_KEPT_IN_A_PILE : FRAMES_KEPT_UNUSED;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < graph->spares.count; ++i) {
        const spare each = graph->spares.items[i];
        if (graph->frame - each.frame > patience || each.frame < graph->resized) {
            drift_gpu_texture_destroy(graph->gpu, each.texture);
        } else {
            graph->spares.items[kept++] = each;
        }
    }
    graph->spares.count = kept;
    graph->steps.count = 0;
    graph->resources.count = 0;
    graph->frame += 1;
}
