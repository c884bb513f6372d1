// Brings one map of the atlas up to date: by drawing it all, or by drawing what moves over a copy
// of what does not.
#include "base/sort.h"
#include "view/render/frame.h"

// A caster's key holds, from the top: whether it is a pane or has holes, its texture set and mesh,
// whether it moves, a bit for each tile that it falls on, and the item's index.
enum {
    TILES_SHIFT = DRIFT_ITEM_BITS,
    MOVING_SHIFT = TILES_SHIFT + DRIFT_CUBE_FACES,
    MESH_SHIFT = MOVING_SHIFT + 1,
    MESH_BITS = 16,
    TEXTURE_SET_SHIFT = MESH_SHIFT + MESH_BITS,
    TEXTURE_SET_BITS = 12,
    HOLES_SHIFT = TEXTURE_SET_SHIFT + TEXTURE_SET_BITS,
    PANE_SHIFT = HOLES_SHIFT + 1,
};

typedef struct drift_shadow_job {
    drift_tile_work work;
    drift_gpu_rectangle rectangle;
    uint32_t uniforms, copy_uniforms;
    drift_instance_list cached, drawn, panes;
} job;

typedef struct job_run {
    drift_frame_plan *frame;
    uint32_t first, end;
    bool starts_empty; // the pass has cleared the whole atlas
} job_run;

void drift_shadow_jobs_reserve(drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    const uint32_t most =
        DRIFT_CUBE_FACES * renderer->shadows.lamps.count + CASCADE_COUNT * frame->desc->view_count;
    DRIFT_ARRAY_RESERVE(renderer->allocator, &renderer->shadows.jobs, most);
    frame->spare_uniforms += (size_t)most * 2 * DRIFT_GPU_UNIFORM_ALIGNMENT;
}

static bool has_cache(drift_renderer *renderer)
{
    drift_shadows *shadows = &renderer->shadows;
    if (!shadows->cache.generation) {
        drift_gpu_texture_desc desc = drift_gpu_texture_describe(renderer->gpu, shadows->atlas);
        desc.label = "shadow cache";
        drift_error only_slower;
        shadows->cache = drift_gpu_texture_create(renderer->gpu, &desc, &only_slower);
    }
    return shadows->cache.generation;
}

drift_tile_work drift_tile_plan(drift_renderer *renderer, drift_shadow_tile *tile,
                                drift_tile_content content, bool worth_caching)
{
    // The sum is the same whichever casters count as still, so settling redraws nothing.
    const uint64_t still = content.placement + content.still;
    if (tile->shown == still + content.moving) {
        return DRIFT_TILE_CURRENT;
    }
    const bool stays = tile->placement == content.placement;
    tile->placement = content.placement;
    tile->shown = still + content.moving;
    if (tile->cached == still) {
        return DRIFT_TILE_FROM_CACHE;
    }
    if (stays && worth_caching && content.moving && has_cache(renderer)) {
        tile->cached = still;
        return DRIFT_TILE_FILL_CACHE;
    }
    return DRIFT_TILE_DRAW_ALL;
}

uint64_t drift_caster_key(const drift_frame_plan *frame, uint32_t index, uint32_t tiles)
{
    const drift_item_state state = drift_shadow_state(frame->states[index]);
    const bool moving = frame->renderer->shadows.motion.casters.items[index].unrest > 0;
    return (uint64_t)state.pane << PANE_SHIFT | (uint64_t)state.holed << HOLES_SHIFT |
           (uint64_t)(state.texture_set % (1u << TEXTURE_SET_BITS)) << TEXTURE_SET_SHIFT |
           (uint64_t)(state.mesh % (1u << MESH_BITS)) << MESH_SHIFT |
           (uint64_t)moving << MOVING_SHIFT | (uint64_t)tiles << TILES_SHIFT | index;
}

void drift_casters_sort(const drift_frame_plan *frame, uint32_t count)
{
    drift_sort(frame->keys, frame->spare_keys, count, MESH_SHIFT);
}

static uint32_t push_view(const drift_frame_plan *frame, const drift_tile_view *view)
{
    _Static_assert(offsetof(view_uniforms, mirror_plane) <= DRIFT_GPU_UNIFORM_ALIGNMENT,
                   "room is kept for no more");
    const drift_mat4 *clip = &view->clip_from_origin;
    const drift_vec4 origin = drift_mat4_apply(clip, (drift_vec4){0, 0, 0, 1});
    const drift_vec3 nearer = {drift_mat4_apply(clip, (drift_vec4){1, 0, 0, 0}).z,
                               drift_mat4_apply(clip, (drift_vec4){0, 1, 0, 0}).z,
                               drift_mat4_apply(clip, (drift_vec4){0, 0, 1, 0}).z};
    view_uniforms uniforms = {.clip_from_world = *clip,
                              .pane_scale = drift_pane_scale(frame->renderer),
                              .purpose = SIGHT_SHADOW};
    // A lamp's map looks from its origin, and needs no direction.
    if (origin.w != 0) {
        uniforms.forward_is_orthographic =
            drift_vec4_from(drift_vec3_normalize(drift_vec3_negate(nearer)), 1);
    }
    drift_describe_origin(&uniforms, view->origin);
    drift_describe_surfaces(frame, &uniforms);
    return drift_push_uniforms(frame->renderer, &uniforms, offsetof(view_uniforms, mirror_plane));
}

void drift_tile_draw(drift_frame_plan *frame, const drift_tile_view *view, drift_tile_work work,
                     uint32_t casters)
{
    drift_renderer *renderer = frame->renderer;
    const uint64_t on_tile = (uint64_t)1 << (TILES_SHIFT + view->bit);
    const uint64_t moving = work == DRIFT_TILE_DRAW_ALL ? 0 : (uint64_t)1 << MOVING_SHIFT;
    const uint64_t pane = (uint64_t)1 << PANE_SHIFT;
    job made = {
        .work = work,
        .rectangle = view->rectangle,
        .uniforms = push_view(frame, view),
        .drawn = drift_emit_instances(renderer, frame->keys, casters, on_tile | moving | pane,
                                      on_tile | moving),
    };
    if (work == DRIFT_TILE_FILL_CACHE) {
        made.cached =
            drift_emit_instances(renderer, frame->keys, casters, on_tile | moving | pane, on_tile);
    }
    if (frame->has_panes) {
        made.panes =
            drift_emit_instances(renderer, frame->keys, casters, on_tile | pane, on_tile | pane);
    }
    if (work != DRIFT_TILE_DRAW_ALL) {
        const drift_gpu_rectangle *at = &view->rectangle;
        const drift_vec4 tile = {(float)at->x, (float)at->y, (float)at->width, (float)at->height};
        made.copy_uniforms = drift_push_uniforms(renderer, &tile, sizeof(tile));
    }
    const size_t used = renderer->uniforms.count - made.uniforms;
    frame->spare_uniforms -= used < frame->spare_uniforms ? used : frame->spare_uniforms;
    DRIFT_ARRAY_PUSH(renderer->allocator, &renderer->shadows.jobs, made);
    renderer->stats.shadow_maps_drawn += 1;
    renderer->stats.shadow_maps_from_cache += work == DRIFT_TILE_FROM_CACHE;
}

static void clear_tile(drift_renderer *renderer)
{
    drift_gpu_set_pipeline(renderer->gpu, renderer->pipelines.depth_clear);
    drift_gpu_draw(renderer->gpu, 0, 3, 1);
}

static void copy_tile(drift_renderer *renderer, const job *each)
{
    const drift_screen_draw copy = {renderer, renderer->pipelines.depth_copy, each->copy_uniforms,
                                    .sampler = renderer->samplers.nearest};
    drift_screen_bind(&copy, renderer->shadows.cache, (drift_gpu_texture){0});
    drift_gpu_draw(renderer->gpu, 0, 3, 1);
}

static void record_cache(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const job_run *run = user;
    drift_renderer *renderer = run->frame->renderer;
    for (uint32_t i = run->first; i < run->end; ++i) {
        const job *each = &renderer->shadows.jobs.items[i];
        if (each->work == DRIFT_TILE_FILL_CACHE) {
            drift_gpu_set_viewport(renderer->gpu, each->rectangle);
            clear_tile(renderer);
            drift_draw_depth(run->frame, each->cached, each->uniforms, DRIFT_FOR_SHADOW);
        }
    }
}

static void record_atlas(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const job_run *run = user;
    drift_renderer *renderer = run->frame->renderer;
    for (uint32_t i = run->first; i < run->end; ++i) {
        const job *each = &renderer->shadows.jobs.items[i];
        drift_gpu_set_viewport(renderer->gpu, each->rectangle);
        if (each->work != DRIFT_TILE_DRAW_ALL) {
            copy_tile(renderer, each);
        } else if (!run->starts_empty) {
            clear_tile(renderer);
        }
        drift_draw_depth(run->frame, each->drawn, each->uniforms, DRIFT_FOR_SHADOW);
    }
}

static void record_panes(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const job_run *run = user;
    drift_renderer *renderer = run->frame->renderer;
    const drift_gpu_texture none = {0};
    const uint32_t scale = (uint32_t)drift_pane_scale(renderer);
    for (uint32_t i = run->first; i < run->end; ++i) {
        const job *each = &renderer->shadows.jobs.items[i];
        const drift_gpu_rectangle *at = &each->rectangle;
        drift_gpu_set_viewport(renderer->gpu,
                               (drift_gpu_rectangle){at->x / scale, at->y / scale,
                                                     at->width / scale, at->height / scale});
        drift_gpu_set_pipeline(renderer->gpu, renderer->pipelines.pane_clear);
        drift_gpu_draw(renderer->gpu, 0, 3, 1);
        drift_gpu_set_group(renderer->gpu, 0, drift_view_group(renderer, none, none, none),
                            each->uniforms);
        drift_draw_instances(run->frame, each->panes, DRIFT_FOR_PANES);
    }
}

void drift_add_shadow_passes(drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    const drift_shadows *shadows = &renderer->shadows;
    drift_graph *graph = &renderer->graph;
    job_run *run = DRIFT_ARENA_NEW(&renderer->scratch, job_run, 1);
    *run = (job_run){frame, frame->shadow_jobs_done, shadows->jobs.count, false};
    frame->shadow_jobs_done = run->end;
    if (run->first == run->end) {
        return;
    }
    bool fills_cache = false;
    for (uint32_t i = run->first; i < run->end; ++i) {
        fills_cache |= shadows->jobs.items[i].work == DRIFT_TILE_FILL_CACHE;
    }
    if (fills_cache) {
        drift_graph_add(graph, &(drift_graph_pass){.label = "shadows",
                                                   .depth = drift_graph_keep(graph, shadows->cache),
                                                   .record = record_cache,
                                                   .user = run});
    }
    run->starts_empty = shadows->layout.lamp_count == 0 && run->end - run->first == CASCADE_COUNT;
    const drift_graph_texture atlas = run->starts_empty ? drift_graph_import(graph, shadows->atlas)
                                                        : drift_graph_keep(graph, shadows->atlas);
    drift_graph_add(graph,
                    &(drift_graph_pass){
                        .label = "shadows", .depth = atlas, .record = record_atlas, .user = run});
    if (shadows->panes.generation) {
        drift_graph_add(graph, &(drift_graph_pass){.label = "panes",
                                                   .color = drift_graph_keep(graph, shadows->panes),
                                                   .reads = {atlas},
                                                   .record = record_panes,
                                                   .user = run});
    }
}
