#include "view/render/renderer.h"

// Index 65,535 restarts a strip in WebGL2, whatever the topology.
enum {
    MOST_VERTICES_FOR_SHORT_INDICES = UINT16_MAX
};

static void pack_signed(int16_t packed[4], drift_vec4 value)
{
    const float parts[4] = {value.x, value.y, value.z, value.w};
    for (int i = 0; i < 4; ++i) {
        packed[i] = (int16_t)lrintf(drift_clamp(parts[i], -1, 1) * INT16_MAX);
    }
}

static void pack_unsigned(uint16_t packed[4], drift_vec4 value)
{
    const float parts[4] = {value.x, value.y, value.z, value.w};
    for (int i = 0; i < 4; ++i) {
        packed[i] = (uint16_t)lrintf(drift_clamp(parts[i], 0, 1) * UINT16_MAX);
    }
}

static drift_vertex pack_vertex(const drift_geometry *geometry, uint32_t index)
{
    drift_vertex vertex = {0};
    if (geometry->normals) {
        const drift_vec3 normal = geometry->normals[index];
        pack_signed(vertex.normal, (drift_vec4){normal.x, normal.y, normal.z, 0});
    }
    if (geometry->tangents) {
        pack_signed(vertex.tangent, geometry->tangents[index]);
    }
    for (int set = 0; set < DRIFT_UV_SETS; ++set) {
        vertex.uvs[set] = geometry->uvs[set] ? geometry->uvs[set][index] : vertex.uvs[0];
    }
    pack_unsigned(vertex.color,
                  geometry->colors ? geometry->colors[index] : (drift_vec4){1, 1, 1, 1});
    return vertex;
}

static bool create_buffer(drift_gpu *gpu, drift_gpu_buffer *buffer, drift_gpu_buffer_desc desc,
                          drift_error *error)
{
    *buffer = drift_gpu_buffer_create(gpu, &desc, error);
    return buffer->generation;
}

static bool upload(drift_renderer *renderer, drift_mesh_entry *mesh, const drift_geometry *geometry,
                   drift_error *error)
{
    drift_arena packing = {.allocator = renderer->allocator};
    drift_vertex *vertices =
        drift_arena_take_raw(&packing, geometry->vertex_count, sizeof(*vertices));
    for (uint32_t i = 0; i < geometry->vertex_count; ++i) {
        vertices[i] = pack_vertex(geometry, i);
    }
    const void *indices = geometry->indices;
    size_t index_bytes = geometry->index_count * sizeof(uint32_t);
    mesh->index_size = sizeof(uint32_t);
    if (geometry->vertex_count <= MOST_VERTICES_FOR_SHORT_INDICES) {
        // An even count, since buffers come in whole words.
        const size_t count = geometry->index_count + geometry->index_count % 2;
        uint16_t *shorts = DRIFT_ARENA_NEW(&packing, uint16_t, count);
        for (uint32_t i = 0; i < geometry->index_count; ++i) {
            shorts[i] = (uint16_t)geometry->indices[i];
        }
        indices = shorts;
        index_bytes = count * sizeof(uint16_t);
        mesh->index_size = sizeof(uint16_t);
    }
    const drift_gpu_buffer_desc positions = {"positions",
                                             geometry->vertex_count * sizeof(drift_vec3),
                                             DRIFT_BUFFER_VERTEX, geometry->positions};
    const drift_gpu_buffer_desc rest = {"vertices", geometry->vertex_count * sizeof(drift_vertex),
                                        DRIFT_BUFFER_VERTEX, vertices};
    const drift_gpu_buffer_desc order = {"indices", index_bytes, DRIFT_BUFFER_INDEX, indices};
    const bool made = create_buffer(renderer->gpu, &mesh->positions, positions, error) &&
                      create_buffer(renderer->gpu, &mesh->vertices, rest, error) &&
                      create_buffer(renderer->gpu, &mesh->indices, order, error);
    drift_arena_release(&packing);
    return made;
}

drift_mesh drift_mesh_create(drift_renderer *renderer, const drift_geometry *geometry,
                             drift_error *error)
{
    drift_mesh handle = {0};
    if (!drift_geometry_check(geometry, error) ||
        !drift_pipelines_use_topology(&renderer->pipelines, renderer->gpu, geometry->topology,
                                      error)) {
        return handle;
    }
    drift_mesh_entry *mesh = drift_pool_add(&renderer->meshes, &handle.slot, &handle.generation);
    mesh->topology = geometry->topology;
    mesh->index_count = geometry->index_count;
    if (geometry->index_count == 0) {
        return handle;
    }
    const drift_bounds bounds = drift_geometry_bounds(geometry);
    mesh->center = drift_bounds_center(bounds);
    mesh->half_size = drift_vec3_scale(drift_bounds_size(bounds), 0.5f);
    if (!upload(renderer, mesh, geometry, error)) {
        drift_mesh_destroy(renderer, handle);
        return (drift_mesh){0};
    }
    return handle;
}

void drift_mesh_destroy(drift_renderer *renderer, drift_mesh mesh)
{
    const drift_mesh_entry *entry = drift_pool_find(&renderer->meshes, mesh.slot, mesh.generation);
    if (entry) {
        drift_gpu_buffer_destroy(renderer->gpu, entry->positions);
        drift_gpu_buffer_destroy(renderer->gpu, entry->vertices);
        drift_gpu_buffer_destroy(renderer->gpu, entry->indices);
        drift_pool_remove(&renderer->meshes, mesh.slot);
    }
}

void drift_meshes_release(drift_renderer *renderer)
{
    for (uint32_t slot = 0; slot < renderer->meshes.generations.count; ++slot) {
        drift_mesh_destroy(renderer, (drift_mesh){slot, renderer->meshes.generations.items[slot]});
    }
    drift_pool_release(&renderer->meshes);
}
