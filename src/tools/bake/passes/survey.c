#include "tools/bake/passes/survey.h"

#include "content/geometry/vertices.h"

#include <string.h>

#define MINUS_ZERO 0x80000000u

// The items are of floats, but for a few small whole numbers.
static void hash_array(uint64_t *hashes, uint32_t count, const void *items, size_t item_size)
{
    uint32_t words[sizeof(drift_vertex_traits) / sizeof(uint32_t)]; // the widest
    for (uint32_t vertex = 0; items && vertex < count; ++vertex) {
        memcpy(words, (const uint8_t *)items + vertex * item_size, item_size);
        for (size_t i = 0; i < item_size / sizeof(*words); ++i) {
            words[i] = words[i] == MINUS_ZERO ? 0 : words[i];
        }
        hashes[vertex] = drift_hash_bytes(words, item_size, hashes[vertex]);
    }
}

uint64_t *drift_hash_vertices(const drift_model_primitive *primitive, bool spatial)
{
    const drift_geometry *geometry = &primitive->geometry;
    const uint32_t count = geometry->vertex_count;
    uint64_t *hashes = drift_allocate(NULL, count, sizeof(*hashes));
    for (uint32_t set = 0; set < DRIFT_UV_SETS; ++set) {
        hash_array(hashes, count, geometry->uvs[set], sizeof(drift_vec2));
    }
    hash_array(hashes, count, geometry->colors, sizeof(drift_vec4));
    hash_array(hashes, count, geometry->traits, sizeof(drift_vertex_traits));
    for (uint32_t vertex = 0; geometry->influences && vertex < count; ++vertex) {
        hashes[vertex] = drift_hash_bytes(&geometry->influences[vertex], sizeof(drift_influences),
                                          hashes[vertex]);
    }
    if (!spatial) {
        return hashes;
    }
    hash_array(hashes, count, geometry->positions, sizeof(drift_vec3));
    hash_array(hashes, count, geometry->normals, sizeof(drift_vec3));
    hash_array(hashes, count, geometry->tangents, sizeof(drift_vec4));
    for (uint32_t i = 0; i < primitive->morph_count; ++i) {
        hash_array(hashes, count, primitive->morphs[i].positions, sizeof(drift_vec3));
        hash_array(hashes, count, primitive->morphs[i].normals, sizeof(drift_vec3));
        hash_array(hashes, count, primitive->morphs[i].tangents, sizeof(drift_vec3));
    }
    return hashes;
}

uint64_t drift_hash_state(const drift_model *model, const drift_model_primitive *primitive)
{
    const drift_geometry *geometry = &primitive->geometry;
    const uint32_t state[] = {geometry->topology,   primitive->material, primitive->morph_count,
                              !geometry->normals,   !geometry->tangents, !geometry->uvs[0],
                              !geometry->uvs[1],    !geometry->colors,   !geometry->traits,
                              !geometry->influences};
    const uint64_t hash = drift_hash_bytes(state, sizeof(state), 0);
    return primitive->variant_materials
               ? drift_hash_bytes(primitive->variant_materials,
                                  model->variant_count * sizeof(uint32_t), hash)
               : hash;
}

void drift_primitive_take_indices(drift_model_primitive *primitive, uint32_t *indices)
{
    drift_geometry *geometry = &primitive->geometry;
    drift_free(geometry->allocator, geometry->indices);
    geometry->indices = indices;
    // With every corner alike, nothing is split.
    drift_vec4 *alike = drift_allocate(NULL, geometry->index_count, sizeof(*alike));
    uint32_t *sources = drift_geometry_split(geometry, alike);
    drift_model_renumber_morphs(primitive, sources);
    drift_free(geometry->allocator, sources);
    drift_free(NULL, alike);
}

bool drift_primitive_wears(const drift_model *model, const drift_model_primitive *primitive,
                           drift_material_test *test)
{
    bool found = primitive->material != DRIFT_NONE && test(&model->materials[primitive->material]);
    for (uint32_t i = 0; primitive->variant_materials && i < model->variant_count; ++i) {
        const uint32_t material = primitive->variant_materials[i];
        found |= material != DRIFT_NONE && test(&model->materials[material]);
    }
    return found;
}

bool drift_material_is_blended(const drift_model_material *material)
{
    return material->surface.alpha_mode == DRIFT_ALPHA_BLEND || material->surface.transmission > 0;
}

bool drift_material_needs_own_axes(const drift_model_material *material)
{
    const drift_surface *surface = &material->surface;
    return surface->sway != 0 || surface->thickness != 0 || surface->grain != 0 ||
           surface->relief != 0 || surface->shading == DRIFT_SHADING_EYE;
}

// Gershgorin's bound, which is exact unless there is shear.
static float stretch_of(drift_mat3 basis)
{
    const drift_mat3 square = drift_mat3_multiply(drift_mat3_transpose(basis), basis);
    const drift_vec3 sums = drift_mat3_apply_extent(square, drift_vec3_splat(1));
    return sqrtf(drift_max(sums.x, drift_max(sums.y, sums.z)));
}

float *drift_measure_stretches(const drift_model *model)
{
    float *stretches = drift_allocate(NULL, model->mesh_count, sizeof(*stretches));
    for (const drift_model_node *node = model->nodes; node < model->nodes + model->node_count;
         ++node) {
        for (uint32_t i = 0; node->mesh != DRIFT_NONE && i < drift_max_u32(node->instance_count, 1);
             ++i) {
            const drift_mat3 basis =
                node->instance_count
                    ? drift_mat3_multiply(node->world.basis, node->instances[i].basis)
                    : node->world.basis;
            stretches[node->mesh] = drift_max(stretches[node->mesh], stretch_of(basis));
        }
    }
    return stretches;
}

float *drift_measure_primitive_stretches(const drift_model *model)
{
    float *of_meshes = drift_measure_stretches(model);
    float *stretches = drift_allocate(NULL, model->primitive_count, sizeof(*stretches));
    for (uint32_t i = 0; i < model->mesh_count; ++i) {
        for (uint32_t nth = 0; nth < model->meshes[i].primitive_count; ++nth) {
            float *stretch = &stretches[model->meshes[i].first_primitive + nth];
            *stretch = drift_max(*stretch, of_meshes[i]);
        }
    }
    drift_free(NULL, of_meshes);
    return stretches;
}

bool *drift_find_moving_nodes(const drift_model *model)
{
    bool *moving = drift_allocate(NULL, model->node_count, sizeof(*moving));
    for (uint32_t clip = 0; clip < model->animation_count; ++clip) {
        for (uint32_t i = 0; i < model->animations[clip].track_count; ++i) {
            moving[model->animations[clip].tracks[i].node] = true;
        }
    }
    for (uint32_t skin = 0; skin < model->skin_count; ++skin) {
        for (uint32_t i = 0; i < model->skins[skin].joint_count; ++i) {
            moving[model->skins[skin].joints[i]] = true;
        }
    }
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        moving[i] |= node->skin != DRIFT_NONE || node->weight_count > 0 ||
                     (node->parent != DRIFT_NONE && moving[node->parent]);
    }
    return moving;
}

drift_geometry drift_drawn_triangles(const drift_model *model, const bool *left_out)
{
    drift_model drawn = {.geometries = model->geometries,
                         .parts = drift_allocate(NULL, model->part_count, sizeof(*drawn.parts))};
    for (uint32_t i = 0; i < model->part_count; ++i) {
        const drift_geometry *geometry = model->geometries[model->parts[i].geometry];
        if (geometry->topology == DRIFT_TRIANGLES &&
            !(left_out && left_out[model->parts[i].node])) {
            drawn.parts[drawn.part_count++] = model->parts[i];
            drawn.triangle_count += geometry->index_count / 3;
        }
    }
    const drift_geometry triangles = drift_model_triangles(&drawn, NULL, NULL);
    drift_free(NULL, drawn.parts);
    return triangles;
}
