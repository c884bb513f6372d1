#include "content/geometry/vertices.h"
#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/survey.h"

enum {
    AXIS_BITS = 21
};

// The sums of the vertices in one cell.
typedef struct cluster {
    drift_dvec3 position, color;
    double count;
    uint32_t vertex; // of the outline; DRIFT_NONE until a triangle needs it
} cluster;

typedef struct gatherer {
    const drift_model *model;
    const drift_image *thumbnails;
    float cell;
    DRIFT_ARRAY(cluster) clusters;
    DRIFT_ARRAY(uint32_t) corners;
    uint32_t *cluster_of_vertex; // in the part at hand
    drift_map by_cell, triangles;
} gatherer;

static uint32_t texel_along(float place, uint32_t side)
{
    const float share = place - floorf(place);
    return share >= 0 && share <= 1 ? drift_min_u32((uint32_t)(share * (float)side), side - 1) : 0;
}

static drift_vec3 color_of_map(const gatherer *work, const drift_model_map *map,
                               const drift_geometry *geometry, uint32_t vertex)
{
    const drift_image *image =
        map->image != DRIFT_NONE && work->thumbnails ? &work->thumbnails[map->image] : NULL;
    if (!image || !image->pixels) {
        return drift_vec3_splat(1);
    }
    const drift_mapping *mapping = &map->mapping;
    const drift_vec2 *uvs = geometry->uvs[mapping->uv_set];
    const drift_vec2 uv = uvs ? uvs[vertex] : (drift_vec2){0};
    const uint32_t x = texel_along(uv.x * mapping->scale.x + mapping->offset.x, image->width);
    const uint32_t y = texel_along(uv.y * mapping->scale.y + mapping->offset.y, image->height);
    const uint8_t *texel = (const uint8_t *)image->pixels + 4 * (y * image->width + x);
    const drift_vec3 encoded =
        drift_vec3_scale((drift_vec3){texel[0], texel[1], texel[2]}, 1.0f / UINT8_MAX);
    return drift_vec3_make(drift_srgb_to_linear(encoded.x), drift_srgb_to_linear(encoded.y),
                           drift_srgb_to_linear(encoded.z));
}

static uint32_t cell_along(float offset, float cell)
{
    return (uint32_t)drift_clamp(offset / cell, 0, (float)((1 << AXIS_BITS) - 1));
}

static uint32_t cluster_at(gatherer *work, drift_vec3 position)
{
    const drift_vec3 offset = drift_vec3_subtract(position, work->model->bounds.min);
    const uint64_t key = (uint64_t)cell_along(offset.x, work->cell) << 2 * AXIS_BITS |
                         (uint64_t)cell_along(offset.y, work->cell) << AXIS_BITS |
                         cell_along(offset.z, work->cell);
    uint32_t index = work->clusters.count;
    drift_map_find(&work->by_cell, key, &index);
    if (index >= work->clusters.count) {
        drift_map_set(&work->by_cell, key, index);
        DRIFT_ARRAY_PUSH(NULL, &work->clusters, (cluster){.vertex = DRIFT_NONE});
    }
    return index;
}

static void gather_vertices(gatherer *work, const drift_model_part *part)
{
    const drift_geometry *geometry = work->model->geometries[part->geometry];
    const drift_model_material material = part->material == DRIFT_NONE
                                              ? drift_model_material_defaults()
                                              : work->model->materials[part->material];
    work->cluster_of_vertex =
        drift_reallocate(NULL, work->cluster_of_vertex, geometry->vertex_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < geometry->vertex_count; ++i) {
        const drift_vec3 position =
            drift_vec3_from(drift_affine_apply(&part->transform, geometry->positions[i]));
        drift_vec3 color =
            drift_vec3_multiply(material.surface.color,
                                color_of_map(work, &material.maps[DRIFT_MAP_COLOR], geometry, i));
        if (geometry->colors) {
            color = drift_vec3_multiply(color, drift_vec4_xyz(geometry->colors[i]));
        }
        const uint32_t index = cluster_at(work, position);
        cluster *sums = &work->clusters.items[index];
        sums->position = drift_dvec3_offset(sums->position, position);
        sums->color = drift_dvec3_offset(sums->color, color);
        sums->count += 1;
        work->cluster_of_vertex[i] = index;
    }
}

static void gather_triangles(gatherer *work, const drift_model_part *part)
{
    const drift_geometry *geometry = work->model->geometries[part->geometry];
    for (uint32_t first = 0; first < geometry->index_count; first += 3) {
        uint32_t at[3];
        for (uint32_t i = 0; i < 3; ++i) {
            at[i] = work->cluster_of_vertex[geometry->indices[first + i]];
        }
        if (at[0] == at[1] || at[1] == at[2] || at[2] == at[0]) {
            continue;
        }
        if (drift_mat3_determinant(part->transform.basis) < 0) {
            drift_reverse_winding(at, 3);
        }
        // The same from whichever corner it starts, but not from its other side.
        uint64_t key = 0;
        for (uint32_t i = 0; i < 3; ++i) {
            key += drift_hash_mix((uint64_t)at[i] << 32 | at[(i + 1) % 3]);
        }
        for (uint32_t i = 0; i < 3 && !drift_map_find(&work->triangles, key, NULL); ++i) {
            DRIFT_ARRAY_PUSH(NULL, &work->corners, at[i]);
        }
        drift_map_set(&work->triangles, key, 0);
    }
}

static drift_vec3 mean_of(drift_dvec3 sum, double count)
{
    return drift_vec3_from(drift_dvec3_make(sum.x / count, sum.y / count, sum.z / count));
}

// It takes the corners.
static drift_geometry finish(gatherer *work)
{
    drift_geometry outline = {
        .index_count = work->corners.count,
        .indices = work->corners.items,
        .positions = drift_allocate(NULL, work->clusters.count, sizeof(drift_vec3)),
        .colors = drift_allocate(NULL, work->clusters.count, sizeof(drift_vec4))};
    for (uint32_t i = 0; i < outline.index_count; ++i) {
        cluster *sums = &work->clusters.items[outline.indices[i]];
        if (sums->vertex == DRIFT_NONE) {
            sums->vertex = outline.vertex_count++;
            outline.positions[sums->vertex] = mean_of(sums->position, sums->count);
            outline.colors[sums->vertex] = drift_vec4_from(mean_of(sums->color, sums->count), 1);
        }
        outline.indices[i] = sums->vertex;
    }
    return outline;
}

drift_geometry drift_bake_outline(const drift_model *model, const drift_image *thumbnails,
                                  uint32_t cells)
{
    gatherer work = {model, thumbnails, .cell = drift_longest_side(model->bounds) / (float)cells};
    for (uint32_t i = 0; work.cell > 0 && i < model->part_count; ++i) {
        const drift_model_part *part = &model->parts[i];
        // What is under half a cell would at best be a stray speck.
        if (model->geometries[part->geometry]->topology == DRIFT_TRIANGLES &&
            2 * drift_longest_side(part->bounds) >= work.cell) {
            gather_vertices(&work, part);
            gather_triangles(&work, part);
        }
    }
    const drift_geometry outline = finish(&work);
    DRIFT_ARRAY_FREE(NULL, &work.clusters);
    drift_free(NULL, work.cluster_of_vertex);
    drift_map_release(&work.by_cell);
    drift_map_release(&work.triangles);
    return outline;
}
