// The normals and tangents that a primitive lacks, with its morphs kept in step.
#include "content/geometry/vertices.h"
#include "content/model/store.h"

static void follow_sources(const drift_geometry *geometry, drift_vec3 **offsets,
                           const uint32_t *sources)
{
    drift_vec3 *old = *offsets;
    *offsets =
        drift_gather(geometry->allocator, old, sizeof(*old), sources, geometry->vertex_count);
    drift_free(geometry->allocator, old);
}

void drift_model_renumber_morphs(drift_model_primitive *primitive, const uint32_t *sources)
{
    for (uint32_t i = 0; i < primitive->morph_count; ++i) {
        follow_sources(&primitive->geometry, &primitive->morphs[i].positions, sources);
        follow_sources(&primitive->geometry, &primitive->morphs[i].normals, sources);
        follow_sources(&primitive->geometry, &primitive->morphs[i].tangents, sources);
    }
}

// Every corner has its own vertex, so each triangle can turn with the morph.
static void make_morph_normals(const drift_geometry *geometry, drift_model_morph *morph)
{
    static const uint32_t in_order[] = {0, 1, 2};
    drift_free(geometry->allocator, morph->normals);
    morph->normals = NULL;
    if (!morph->positions) {
        return;
    }
    morph->normals =
        drift_allocate(geometry->allocator, geometry->vertex_count, sizeof(drift_vec3));
    for (uint32_t first = 0; first < geometry->vertex_count; first += 3) {
        drift_vec3 moved[3];
        for (uint32_t i = 0; i < 3; ++i) {
            moved[i] = drift_vec3_add(geometry->positions[first + i], morph->positions[first + i]);
        }
        const drift_vec3 normal = drift_triangle_normal(moved, in_order);
        for (uint32_t vertex = first; vertex < first + 3; ++vertex) {
            morph->normals[vertex] = drift_vec3_subtract(normal, geometry->normals[vertex]);
        }
    }
}

static void make_normals(drift_model_primitive *primitive)
{
    drift_geometry *geometry = &primitive->geometry;
    uint32_t *sources = drift_geometry_split_for_normals(geometry, primitive->morph_count == 0);
    drift_model_renumber_morphs(primitive, sources);
    drift_free(geometry->allocator, sources);
    for (uint32_t i = 0; i < primitive->morph_count; ++i) {
        make_morph_normals(geometry, &primitive->morphs[i]);
    }
}

// Straightens the tangents that were given, and leaves w at 0 in those that are of no use.
static bool tangents_are_usable(drift_geometry *geometry)
{
    bool usable = true;
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; ++vertex) {
        const drift_vec4 given = geometry->tangents[vertex];
        const drift_vec3 normal = geometry->normals ? geometry->normals[vertex] : (drift_vec3){0};
        const drift_vec3 unit = drift_direction_in_plane(drift_vec4_xyz(given), normal);
        const float sign = given.w < 0 ? -1.0f : 1.0f;
        geometry->tangents[vertex] = drift_vec4_from(unit, drift_vec3_is_zero(unit) ? 0 : sign);
        usable &= !drift_vec3_is_zero(unit);
    }
    return usable;
}

// Keeps each given tangent that is usable.
static void make_tangents(drift_model_primitive *primitive, uint32_t uv_set)
{
    drift_geometry *geometry = &primitive->geometry;
    drift_vec4 *given = geometry->tangents;
    geometry->tangents = NULL;
    uint32_t *sources = drift_geometry_split_for_tangents(geometry, uv_set);
    drift_model_renumber_morphs(primitive, sources);
    for (uint32_t vertex = 0; given && vertex < geometry->vertex_count; ++vertex) {
        if (given[sources[vertex]].w != 0) {
            geometry->tangents[vertex] = given[sources[vertex]];
        }
    }
    drift_free(geometry->allocator, given);
    drift_free(geometry->allocator, sources);
}

static uint32_t tangent_set_of(const drift_model *model, uint32_t index)
{
    static const drift_map_kind kinds[] = {DRIFT_MAP_NORMAL, DRIFT_MAP_CLEARCOAT_NORMAL,
                                           DRIFT_MAP_ANISOTROPY, DRIFT_MAP_WHOLE_NORMAL,
                                           DRIFT_MAP_WRINKLES};
    if (index == DRIFT_NONE) {
        return DRIFT_NONE;
    }
    const drift_model_material *material = &model->materials[index];
    for (uint32_t i = 0; i < DRIFT_COUNT(kinds); ++i) {
        if (material->maps[kinds[i]].image != DRIFT_NONE) {
            return material->maps[kinds[i]].mapping.uv_set;
        }
    }
    const drift_surface *surface = &material->surface;
    const bool directed = surface->anisotropy > 0 || surface->relief != 0 ||
                          surface->shading == DRIFT_SHADING_HAIR ||
                          surface->shading == DRIFT_SHADING_EYE;
    return directed ? 0 : DRIFT_NONE;
}

uint32_t drift_model_tangent_set(const drift_model *model, uint32_t material,
                                 const uint32_t *variant_materials)
{
    uint32_t uv_set = tangent_set_of(model, material);
    for (uint32_t i = 0; variant_materials && uv_set == DRIFT_NONE && i < model->variant_count;
         ++i) {
        uv_set = tangent_set_of(model, variant_materials[i]);
    }
    return uv_set;
}

void drift_model_complete_primitive(const drift_model *model, drift_model_primitive *primitive)
{
    drift_geometry *geometry = &primitive->geometry;
    const bool triangles = geometry->topology == DRIFT_TRIANGLES;
    if (geometry->normals) {
        drift_geometry_mend_normals(geometry);
    } else if (triangles) {
        make_normals(primitive);
    }
    const uint32_t uv_set =
        drift_model_tangent_set(model, primitive->material, primitive->variant_materials);
    const bool wanted = uv_set != DRIFT_NONE;
    if (geometry->tangents ? tangents_are_usable(geometry) : !wanted) {
        return;
    }
    if (triangles) {
        make_tangents(primitive, wanted ? uv_set : 0);
    } else {
        drift_free(geometry->allocator, geometry->tangents);
        geometry->tangents = NULL;
    }
}
