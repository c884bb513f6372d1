// Bakes probe grids. A sweep bakes every probe by the light of the sweep before, and so adds a
// bounce; the first has no light from all round, so that none is let into a sealed room.
#include "view/render/frame.h"

#define FITTED_REACH 24.0f // from the focus, of a grid that is fitted to the scene
#define FITTED_SHARE 8     // its longest side has at least this many probes
#define WIDENING 1.05f
#define LEAST_SIZE (0.5f / GRID_FACE_SIDE) // half a pixel across, in the middle of a face

enum {
    BATCH = GRID_BATCH_COLUMNS * GRID_BATCH_ROWS,
    LIVE_FACES = 24,
    BAKING = 0,
    NEWEST = 1,
    OLDER = 2,
};
_Static_assert(DRIFT_MAX_GRID_PROBES ==
                   (PROBE_SIDE / GRID_DISTANCE_SIDE) * (GRID_LIGHT_TOP / GRID_DISTANCE_SIDE),
               "their tiles fit a layer");

drift_vec3 drift_grid_counts(const drift_volume *grid)
{
    const drift_vec3 size = drift_vec3_scale(grid->half_size, 2);
    float spacing = grid->grid.spacing;
    for (;;) {
        const drift_vec3 counts =
            drift_vec3_max(drift_vec3_make(roundf(size.x / spacing), roundf(size.y / spacing),
                                           roundf(size.z / spacing)),
                           drift_vec3_splat(1));
        if (counts.x * counts.y * counts.z <= (float)DRIFT_MAX_GRID_PROBES) {
            return counts;
        }
        spacing *= WIDENING;
    }
}

static drift_bounds bounds_near_focus(const drift_frame_plan *frame)
{
    const drift_objects *objects = &frame->renderer->objects;
    const drift_vec3 reach = drift_vec3_splat(FITTED_REACH);
    drift_bounds all = drift_bounds_empty();
    for (uint32_t i = 0; i < objects->items.count; ++i) {
        const drift_item *item = &objects->items.items[i];
        const drift_vec3 center = drift_dvec3_difference(item->center, frame->focus);
        const drift_vec3 low =
            drift_vec3_max(drift_vec3_subtract(center, item->half_size), drift_vec3_negate(reach));
        const drift_vec3 high = drift_vec3_min(drift_vec3_add(center, item->half_size), reach);
        if (frame->states[i].mesh != DRIFT_NONE && low.x <= high.x && low.y <= high.y &&
            low.z <= high.z) {
            all = drift_bounds_union(all, drift_bounds_make(low, high));
        }
    }
    return all;
}

void drift_fit_grid(drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    drift_reflections *reflections = &renderer->reflections;
    if (renderer->settings.gi != DRIFT_GI_PROBES || reflections->volumes[DRIFT_VOLUME_GRID].count) {
        reflections->has_fitted_grid = false;
        return;
    }
    if (frame->cut || !reflections->has_fitted_grid) {
        const drift_bounds bounds = bounds_near_focus(frame);
        reflections->has_fitted_grid = !drift_bounds_is_empty(bounds);
        if (!reflections->has_fitted_grid) {
            return;
        }
        const drift_vec3 size = drift_bounds_size(bounds);
        drift_probe_grid grid = drift_probe_grid_defaults();
        grid.spacing = drift_clamp(drift_max(size.x, drift_max(size.y, size.z)) / FITTED_SHARE,
                                   0.001f, grid.spacing);
        reflections->fitted_grid = (drift_volume){
            .center = drift_dvec3_offset(frame->focus, drift_bounds_center(bounds)),
            .axes = drift_mat3_identity(),
            .half_size =
                drift_vec3_scale(drift_vec3_max(size, drift_vec3_splat(grid.spacing)), 0.5f),
            .grid = grid,
        };
    }
    DRIFT_ARRAY_PUSH(renderer->allocator, &reflections->volumes[DRIFT_VOLUME_GRID],
                     reflections->fitted_grid);
}

// In the middle of its cell.
static drift_dvec3 place_of_probe(const drift_volume *grid, drift_vec3 counts, uint32_t probe)
{
    const uint32_t across = (uint32_t)counts.x;
    const uint32_t up = (uint32_t)counts.y;
    const uint32_t cell[] = {probe % across, probe / across % up, probe / across / up};
    const drift_vec3 share = {(2 * (float)cell[0] + 1) / counts.x - 1,
                              (2 * (float)cell[1] + 1) / counts.y - 1,
                              (2 * (float)cell[2] + 1) / counts.z - 1};
    return drift_dvec3_offset(
        grid->center, drift_mat3_apply(grid->axes, drift_vec3_multiply(share, grid->half_size)));
}

// The least rectangle that holds a run of tiles.
static drift_gpu_rectangle rectangle_round(uint32_t first, uint32_t count, uint32_t side)
{
    const uint32_t columns = PROBE_SIDE / side;
    const uint32_t rows = (first + count - 1) / columns - first / columns + 1;
    return (drift_gpu_rectangle){rows == 1 ? first % columns * side : 0, first / columns * side,
                                 rows == 1 ? count * side : PROBE_SIDE, rows * side};
}

static void filter_batch(const drift_vantage *vantage, const drift_bake *bake,
                         drift_graph_texture seen, uint32_t probes, bool of_light)
{
    drift_renderer *renderer = vantage->frame->renderer;
    drift_gpu_rectangle part =
        rectangle_round(bake->next, probes, of_light ? GRID_LIGHT_SIDE : GRID_DISTANCE_SIDE);
    const grid_uniforms values = {
        .part = {(float)part.x, (float)part.y, (float)part.width, (float)part.height},
        .first_probe = (int32_t)bake->next,
        .probe_count = (int32_t)probes,
        .gain = 1 / (vantage->frame->lighting.pre_exposure * bake->sweep_nits),
        .alpha_scale = vantage->uniforms.alpha_scale,
    };
    drift_screen_draw filter = drift_screen_draw_make(
        renderer, renderer->pipelines.grid_filters[of_light], &values, sizeof(values));
    part.y += of_light ? GRID_LIGHT_TOP : 0;
    filter.viewport = part;
    drift_add_screen_pass(
        (drift_graph_pass){.label = "probe",
                           .color = drift_graph_keep(&renderer->graph, bake->tiles[BAKING]),
                           .reads = {seen}},
        filter);
}

static void add_batch(const drift_vantage *vantage, const drift_volume *grid, drift_bake *bake,
                      uint32_t probes)
{
    drift_frame_plan *frame = vantage->frame;
    drift_renderer *renderer = frame->renderer;
    const drift_vec3 counts = drift_grid_counts(grid);
    const uint32_t faces = probes * DRIFT_CUBE_FACES;
    drift_sight *sights = DRIFT_ARENA_NEW(&renderer->scratch, drift_sight, faces);
    for (uint32_t i = 0; i < faces; ++i) {
        const uint32_t probe = i / DRIFT_CUBE_FACES;
        drift_camera camera = drift_bake_camera(place_of_probe(grid, counts, bake->next + probe),
                                                i % DRIFT_CUBE_FACES);
        camera.least_size = LEAST_SIZE;
        const drift_gpu_rectangle corner = {probe % GRID_BATCH_COLUMNS * 3 * GRID_FACE_SIDE,
                                            probe / GRID_BATCH_COLUMNS * 2 * GRID_FACE_SIDE,
                                            GRID_FACE_SIDE, GRID_FACE_SIDE};
        sights[i] = drift_sight_make(vantage, &camera, SIGHT_GRID, NULL);
        sights[i].viewport = drift_cube_cell(corner, i % DRIFT_CUBE_FACES);
    }
    const drift_graph_texture seen = drift_add_sight_passes((drift_sight_passes){
        "probe faces", frame, sights, faces, .width = GRID_BATCH_COLUMNS * 3 * GRID_FACE_SIDE,
        .height = GRID_BATCH_ROWS * 2 * GRID_FACE_SIDE});

    filter_batch(vantage, bake, seen, probes, false);
    filter_batch(vantage, bake, seen, probes, true);
    bake->next += probes;
    renderer->stats.probe_faces_drawn += faces;
}

// Fills its layer, with the older light at a blend of 0 and the newest at 1.
static void show(drift_frame_plan *frame, const drift_volume *grid, drift_bake *bake, float blend)
{
    drift_renderer *renderer = frame->renderer;
    drift_graph *graph = &renderer->graph;
    bake->shown = true;
    const bool between = blend < 1;
    const resample_uniforms values = {
        .blend = blend, .other_gain = between ? bake->older_nits / bake->unit_nits : 1};
    drift_screen_draw draw =
        drift_screen_draw_make(renderer, renderer->pipelines.grid_blend, &values, sizeof(values));
    draw.sampler = renderer->samplers.nearest;
    drift_add_screen_pass(
        (drift_graph_pass){
            .label = "probe",
            .color = frame->probe,
            .layer = grid->bake + 1,
            .reads = {drift_graph_import(graph, bake->tiles[NEWEST]),
                      drift_graph_import(graph, bake->tiles[between ? OLDER : NEWEST])}},
        draw);
}

static void swap_with_newest(drift_bake *bake, uint32_t tile)
{
    const drift_gpu_texture newest = bake->tiles[NEWEST];
    bake->tiles[NEWEST] = bake->tiles[tile];
    bake->tiles[tile] = newest;
}

static void end_sweep(drift_frame_plan *frame, const drift_volume *grid, drift_bake *bake,
                      bool at_once)
{
    if (!bake->holds_older) {
        swap_with_newest(bake, OLDER);
        bake->older_nits = bake->unit_nits;
    }
    swap_with_newest(bake, BAKING);
    bake->unit_nits = bake->sweep_nits;
    bake->next = 0;
    bake->sweeps += 1;
    bake->holds_older = bake->replaces && !at_once && bake->sweeps < grid->grid.bounces;
    bake->blend = at_once || !bake->shown ? 1 : 0;
    show(frame, grid, bake, bake->blend);
}

static void add_probes(const drift_vantage *lit, const drift_volume *grid, drift_bake *bake,
                       uint32_t probes)
{
    drift_vantage vantage = *lit;
    vantage.uniforms.alpha_scale = drift_vec3_length(grid->half_size);
    if (bake->sweeps == 0) {
        vantage.uniforms.environment = (drift_vec4){0};
    } else {
        drift_vantage_start_volumes(&vantage);
        drift_vantage_add_baked(&vantage, DRIFT_VOLUME_GRID);
    }
    if (bake->next == 0) {
        bake->sweep_nits = 1 / lit->frame->lighting.pre_exposure;
    }
    for (uint32_t done = 0; done < probes; done += BATCH) {
        add_batch(&vantage, grid, bake, drift_min_u32(probes - done, BATCH));
    }
}

// Bakes this frame's share of the probes.
static bool sweep(drift_frame_plan *frame, const drift_volume *volume, drift_bake *bake,
                  uint32_t total, uint32_t each_frame, drift_error *error)
{
    const drift_probe_grid *grid = &volume->grid;
    for (uint32_t i = 0; i < DRIFT_COUNT(bake->tiles); ++i) {
        if (!drift_bake_texture(frame->renderer->gpu, &bake->tiles[i], PROBE_SIDE, PROBE_SIDE,
                                error)) {
            return false;
        }
    }
    const bool at_once = grid->faces_per_frame == 0 && bake->sweeps < grid->bounces;
    const drift_vantage vantage = drift_bake_vantage(frame, volume, at_once);
    // A bounce is lit by the whole of the one before, whatever the views are being shown.
    if (bake->sweeps > 0 && bake->blend < 1) {
        show(frame, volume, bake, 1);
    }
    do {
        add_probes(&vantage, volume, bake,
                   drift_min_u32(at_once ? total : each_frame, total - bake->next));
        if (bake->next == total) {
            end_sweep(frame, volume, bake, at_once);
        }
    } while (at_once && bake->sweeps < grid->bounces);
    return true;
}

// Whether its last bounce is wholly shown. A live one may be fading to the next by then.
static bool is_settled(const drift_bake *bake, const drift_probe_grid *grid)
{
    return bake->sweeps > grid->bounces || (bake->sweeps == grid->bounces && bake->blend == 1);
}

bool drift_bake_grid(drift_frame_plan *frame, const drift_volume *volume, drift_error *error)
{
    drift_reflections *reflections = &frame->renderer->reflections;
    drift_bake *bake = &reflections->bakes.items[volume->bake];
    const drift_probe_grid *grid = &volume->grid;
    const drift_vec3 counts = drift_grid_counts(volume);
    const uint32_t total = (uint32_t)(counts.x * counts.y * counts.z);
    const uint32_t faces = grid->faces_per_frame > 0 ? grid->faces_per_frame : LIVE_FACES;
    const uint32_t each_frame = drift_max_u32(faces / DRIFT_CUBE_FACES, 1);
    if (bake->outdated) {
        bake->outdated = false;
        bake->replaces = bake->shown;
        bake->next = bake->sweeps = 0;
    }
    const bool was_settled = is_settled(bake, grid);
    const bool fading = bake->shown && bake->blend < 1;
    const uint32_t sweeps = bake->sweeps;
    if ((sweeps < grid->bounces || grid->live) &&
        !sweep(frame, volume, bake, total, each_frame, error)) {
        return false;
    }
    if (fading && bake->sweeps == sweeps) {
        const float step = bake->holds_older ? 0 : (float)each_frame / (float)total;
        bake->blend = drift_min(bake->blend + step, 1);
        show(frame, volume, bake, bake->blend);
    }
    reflections->grids_settled += !was_settled && is_settled(bake, grid);
    return true;
}
