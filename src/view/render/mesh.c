// Meshes, and getting their vertices to the GPU: at once, again, or in steps.
#include "content/geometry/vertices.h"
#include "view/render/renderer.h"

enum {
    // Index 65,535 restarts a strip in WebGL2, whatever the topology.
    MOST_VERTICES_FOR_SHORT_INDICES = UINT16_MAX,
    VERTICES_A_STEP = DRIFT_MESH_STEP_BYTES / (sizeof(drift_vec3) + sizeof(drift_vertex)),
    INDICES_A_STEP = DRIFT_MESH_STEP_BYTES / sizeof(uint32_t),
};

// It goes through the positions for their bounds, then the vertices, then the indices.
typedef struct drift_mesh_upload {
    drift_geometry geometry;
    drift_bounds bounds;
    uint32_t measured, vertices_sent, indices_sent;
} upload;

static void *staging(drift_renderer *renderer)
{
    DRIFT_ARRAY_RESERVE(renderer->allocator, &renderer->staging, VERTICES_A_STEP);
    return renderer->staging.items;
}

static bool measure(upload *job, drift_error *error)
{
    const drift_geometry *geometry = &job->geometry;
    const uint32_t most = DRIFT_MESH_STEP_BYTES / sizeof(drift_vec3);
    const uint32_t end =
        job->measured + drift_min_u32(geometry->vertex_count - job->measured, most);
    if (!drift_geometry_check_positions(geometry, job->measured, end, error)) {
        return false;
    }
    for (; job->measured < end; ++job->measured) {
        job->bounds = drift_bounds_include(job->bounds, geometry->positions[job->measured]);
    }
    return true;
}

static void send_vertices(drift_renderer *renderer, const drift_mesh_entry *mesh, upload *job)
{
    const uint32_t first = job->vertices_sent;
    const uint32_t count = drift_min_u32(job->geometry.vertex_count - first, VERTICES_A_STEP);
    drift_vertex *vertices = staging(renderer);
    for (uint32_t i = 0; i < count; ++i) {
        vertices[i] = drift_vertex_pack(&job->geometry, first + i, &job->bounds);
    }
    drift_gpu_buffer_write(renderer->gpu, mesh->positions, first * sizeof(drift_vec3),
                           job->geometry.positions + first, count * sizeof(drift_vec3));
    drift_gpu_buffer_write(renderer->gpu, mesh->vertices, first * sizeof(*vertices), vertices,
                           count * sizeof(*vertices));
    job->vertices_sent += count;
}

static bool send_indices(drift_renderer *renderer, const drift_mesh_entry *mesh, upload *job,
                         drift_error *error)
{
    const uint32_t first = job->indices_sent;
    const uint32_t count = drift_min_u32(job->geometry.index_count - first, INDICES_A_STEP);
    if (!drift_geometry_check_indices(&job->geometry, first, first + count, error)) {
        return false;
    }
    const void *indices = job->geometry.indices + first;
    size_t size = count * sizeof(uint32_t);
    if (mesh->index_size == sizeof(uint16_t)) {
        uint16_t *shorts = staging(renderer);
        for (uint32_t i = 0; i < count; ++i) {
            shorts[i] = (uint16_t)job->geometry.indices[first + i];
        }
        // An even count, since buffers come in whole words.
        shorts[count] = 0;
        indices = shorts;
        size = (count + count % 2) * sizeof(uint16_t);
    }
    drift_gpu_buffer_write(renderer->gpu, mesh->indices, (size_t)first * mesh->index_size, indices,
                           size);
    job->indices_sent += count;
    return true;
}

static void note_change(drift_mesh_entry *mesh, drift_bounds bounds)
{
    mesh->center = drift_bounds_center(bounds);
    mesh->half_size = drift_vec3_scale(drift_bounds_size(bounds), 0.5f);
    mesh->version += 1;
}

static drift_gpu_progress step(drift_renderer *renderer, drift_mesh_entry *mesh, upload *job,
                               drift_error *error)
{
    const drift_geometry *geometry = &job->geometry;
    bool sound = true;
    if (geometry->index_count == 0) {
        job->bounds = (drift_bounds){0};
    } else if (job->measured < geometry->vertex_count) {
        sound = measure(job, error);
    } else if (job->vertices_sent < geometry->vertex_count) {
        send_vertices(renderer, mesh, job);
    } else {
        sound = send_indices(renderer, mesh, job, error);
    }
    if (!sound || job->indices_sent < geometry->index_count) {
        return sound ? DRIFT_GPU_PENDING : DRIFT_GPU_FAILED;
    }
    if (!drift_mesh_rig_fill(renderer, &mesh->rig, geometry, error)) {
        return DRIFT_GPU_FAILED;
    }
    note_change(mesh, job->bounds);
    mesh->index_count = geometry->index_count;
    mesh->has_uvs = geometry->uvs[0] || geometry->uvs[1];
    return DRIFT_GPU_READY;
}

// Those that `other` does not share.
static void destroy_buffers(drift_gpu *gpu, const drift_mesh_entry *mesh,
                            const drift_mesh_entry *other)
{
    if (mesh->vertex_room != other->vertex_room) {
        drift_gpu_buffer_destroy(gpu, mesh->positions);
        drift_gpu_buffer_destroy(gpu, mesh->past_positions);
        drift_gpu_buffer_destroy(gpu, mesh->vertices);
    }
    if (mesh->index_room != other->index_room) {
        drift_gpu_buffer_destroy(gpu, mesh->indices);
    }
}

static bool create_buffer(drift_gpu *gpu, drift_gpu_buffer *buffer, const char *label, size_t size,
                          uint32_t usage, drift_error *error)
{
    *buffer =
        drift_gpu_buffer_create(gpu, &(drift_gpu_buffer_desc){label, size, usage, NULL}, error);
    return buffer->generation;
}

static uint32_t vertex_usage(const drift_mesh_entry *mesh)
{
    return DRIFT_BUFFER_VERTEX | (mesh->computed ? DRIFT_BUFFER_STORAGE : 0);
}

// One that has to grow takes half as much again, so that it seldom does.
static size_t room_for(size_t wanted, size_t held)
{
    return wanted <= held ? held : wanted + (held ? wanted / 8 * 4 : 0);
}

// A refusal leaves the mesh as it was.
static bool make_room(drift_gpu *gpu, drift_mesh_entry *mesh, const drift_geometry *geometry,
                      drift_error *error)
{
    drift_mesh_entry next = *mesh;
    next.topology = geometry->topology;
    next.index_count = 0;
    next.vertex_count = geometry->vertex_count;
    next.index_size = geometry->vertex_count <= MOST_VERTICES_FOR_SHORT_INDICES ? sizeof(uint16_t)
                                                                                : sizeof(uint32_t);
    next.vertex_room =
        room_for(geometry->index_count ? geometry->vertex_count : 0, mesh->vertex_room);
    next.index_room =
        room_for(((size_t)geometry->index_count * next.index_size + 3) / 4 * 4, mesh->index_room);
    bool made = true;
    if (next.vertex_room != mesh->vertex_room) {
        next.vertices = next.past_positions = (drift_gpu_buffer){0};
        made = create_buffer(gpu, &next.positions, "positions",
                             next.vertex_room * sizeof(drift_vec3), vertex_usage(mesh), error) &&
               create_buffer(gpu, &next.vertices, "vertices",
                             next.vertex_room * sizeof(drift_vertex), vertex_usage(mesh), error);
    }
    if (next.index_room != mesh->index_room) {
        next.indices = (drift_gpu_buffer){0};
        made = made && create_buffer(gpu, &next.indices, "indices", next.index_room,
                                     DRIFT_BUFFER_INDEX, error);
    }
    if (!made) {
        destroy_buffers(gpu, &next, mesh);
        return false;
    }
    destroy_buffers(gpu, mesh, &next);
    *mesh = next;
    return true;
}

static bool begin(drift_renderer *renderer, drift_mesh_entry *mesh, const drift_geometry *geometry,
                  upload *job, drift_error *error)
{
    *job = (upload){.geometry = *geometry, .bounds = drift_bounds_empty()};
    return drift_geometry_check_counts(geometry, error) &&
           drift_pipelines_use_topology(&renderer->pipelines, renderer->gpu, geometry->topology,
                                        error) &&
           make_room(renderer->gpu, mesh, geometry, error);
}

static void end_upload(drift_renderer *renderer, drift_mesh_entry *mesh)
{
    drift_free(renderer->allocator, mesh->upload);
    mesh->upload = NULL;
}

static drift_mesh_entry *find(drift_renderer *renderer, drift_mesh mesh, drift_error *error)
{
    drift_mesh_entry *entry = drift_pool_find(&renderer->meshes, mesh.slot, mesh.generation);
    if (!entry) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "the mesh is null or has been destroyed");
    }
    return entry;
}

// While motion is wanted, a mesh that keeps its counts is taken to be the same one, moved.
static void keep_past_positions(drift_renderer *renderer, drift_mesh_entry *mesh, bool alike)
{
    if (!alike || !drift_tracks_follow_on(&renderer->tracks, renderer->frames)) {
        mesh->rewritten = 0;
        return;
    }
    drift_gpu_buffer spare = mesh->past_positions;
    drift_error goes_without;
    if (mesh->rewritten != renderer->frames + 1 &&
        (spare.generation ||
         create_buffer(renderer->gpu, &spare, "positions", mesh->vertex_room * sizeof(drift_vec3),
                       vertex_usage(mesh), &goes_without))) {
        mesh->past_positions = mesh->positions;
        mesh->positions = spare;
        mesh->rewritten = renderer->frames + 1;
    }
}

bool drift_mesh_update(drift_renderer *renderer, drift_mesh mesh, const drift_geometry *geometry,
                       drift_error *error)
{
    drift_mesh_entry *entry = find(renderer, mesh, error);
    if (!entry || !drift_geometry_check(geometry, error)) {
        return false;
    }
    const bool alike = entry->index_count > 0 && entry->index_count == geometry->index_count &&
                       entry->vertex_count == geometry->vertex_count;
    upload job;
    if (!begin(renderer, entry, geometry, &job, error)) {
        return false;
    }
    keep_past_positions(renderer, entry, alike);
    end_upload(renderer, entry);
    drift_gpu_progress progress = DRIFT_GPU_PENDING;
    while (progress == DRIFT_GPU_PENDING) {
        progress = step(renderer, entry, &job, error);
    }
    return progress == DRIFT_GPU_READY;
}

void drift_mesh_begin_rewrite(drift_renderer *renderer, drift_mesh_entry *mesh, drift_bounds bounds)
{
    keep_past_positions(renderer, mesh, true);
    note_change(mesh, bounds);
}

drift_mesh drift_mesh_create(drift_renderer *renderer, const drift_geometry *geometry,
                             drift_error *error)
{
    return drift_mesh_make(renderer, geometry, false, error);
}

drift_mesh drift_mesh_make(drift_renderer *renderer, const drift_geometry *geometry, bool computed,
                           drift_error *error)
{
    drift_mesh mesh;
    drift_mesh_entry *entry = drift_pool_add(&renderer->meshes, &mesh.slot, &mesh.generation);
    entry->computed = computed;
    if (!drift_mesh_update(renderer, mesh, geometry, error)) {
        drift_mesh_destroy(renderer, mesh);
        return (drift_mesh){0};
    }
    return mesh;
}

drift_mesh drift_mesh_begin_upload(drift_renderer *renderer, const drift_geometry *geometry,
                                   drift_error *error)
{
    drift_mesh mesh;
    drift_mesh_entry *entry = drift_pool_add(&renderer->meshes, &mesh.slot, &mesh.generation);
    entry->upload = drift_allocate(renderer->allocator, 1, sizeof(upload));
    if (!begin(renderer, entry, geometry, entry->upload, error)) {
        drift_mesh_destroy(renderer, mesh);
        return (drift_mesh){0};
    }
    return mesh;
}

drift_gpu_progress drift_mesh_upload_step(drift_renderer *renderer, drift_mesh mesh,
                                          drift_error *error)
{
    drift_mesh_entry *entry = find(renderer, mesh, error);
    if (!entry || !entry->upload) {
        return entry ? DRIFT_GPU_READY : DRIFT_GPU_FAILED;
    }
    const drift_gpu_progress progress = step(renderer, entry, entry->upload, error);
    if (progress == DRIFT_GPU_FAILED) {
        drift_mesh_destroy(renderer, mesh);
    } else if (progress == DRIFT_GPU_READY) {
        end_upload(renderer, entry);
    }
    return progress;
}

void drift_mesh_destroy(drift_renderer *renderer, drift_mesh mesh)
{
    drift_mesh_entry *entry = drift_pool_find(&renderer->meshes, mesh.slot, mesh.generation);
    if (entry) {
        destroy_buffers(renderer->gpu, entry, &(drift_mesh_entry){0});
        end_upload(renderer, entry);
        drift_mesh_rig_release(renderer, &entry->rig);
        drift_pool_remove(&renderer->meshes, mesh.slot);
    }
}

void drift_meshes_release(drift_renderer *renderer)
{
    for (uint32_t slot = 0; slot < renderer->meshes.generations.count; ++slot) {
        drift_mesh_destroy(renderer, (drift_mesh){slot, renderer->meshes.generations.items[slot]});
    }
    drift_pool_release(&renderer->meshes);
    DRIFT_ARRAY_FREE(renderer->allocator, &renderer->staging);
}
