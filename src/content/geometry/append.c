// Joining geometries.
#include "content/geometry/vertices.h"

#include <string.h>

typedef struct joining {
    const drift_allocator *allocator;
    uint32_t old_count, added_count;
} joining;

// `old` with `added` after it. The side that has no array is filled with `missing`.
static void *join(const joining *sizes, void *old, const void *added, const void *missing,
                  size_t item_size)
{
    if (!old && !added) {
        return NULL;
    }
    const uint32_t count = sizes->old_count + sizes->added_count;
    const uint32_t fill_begin = old ? sizes->old_count : 0;
    const uint32_t fill_end = added ? sizes->old_count : count;
    uint8_t *items = drift_reallocate(sizes->allocator, old, count, item_size);
    for (uint32_t i = fill_begin; i < fill_end; ++i) {
        memcpy(items + i * item_size, missing, item_size);
    }
    if (added) {
        memcpy(items + sizes->old_count * item_size, added, sizes->added_count * item_size);
    }
    return items;
}

static void place(drift_geometry *part, const drift_affine *transform)
{
    for (uint32_t vertex = 0; vertex < part->vertex_count; ++vertex) {
        part->positions[vertex] =
            drift_vec3_from(drift_affine_apply(transform, part->positions[vertex]));
        drift_geometry_turn_vertex(part, vertex, transform->basis);
    }
    if (part->topology == DRIFT_TRIANGLES && drift_mat3_determinant(transform->basis) < 0) {
        drift_reverse_winding(part->indices, part->index_count);
    }
}

static void tint(drift_geometry *part, drift_vec4 color)
{
    if (color.x == 1 && color.y == 1 && color.z == 1 && color.w == 1) {
        return;
    }
    const bool had_colors = part->colors != NULL;
    if (!had_colors) {
        part->colors = drift_allocate(part->allocator, part->vertex_count, sizeof(drift_vec4));
    }
    for (uint32_t vertex = 0; vertex < part->vertex_count; ++vertex) {
        const drift_vec4 old = had_colors ? part->colors[vertex] : (drift_vec4){1, 1, 1, 1};
        part->colors[vertex] =
            (drift_vec4){old.x * color.x, old.y * color.y, old.z * color.z, old.w * color.w};
    }
}

// Normals and tangents have no neutral value, so they are worked out for the side without.
static void match_directions(drift_geometry *geometry, const drift_geometry *other)
{
    if (geometry->vertex_count == 0) {
        return;
    }
    if (other->normals && !geometry->normals) {
        drift_geometry_make_flat_normals(geometry);
    }
    if (other->tangents && !geometry->tangents) {
        drift_geometry_make_tangents(geometry, 0);
    }
}

static void join_vertices(drift_geometry *whole, const drift_geometry *part)
{
    static const drift_vec4 zero = {0, 0, 0, 0};
    static const drift_vec3 up = {0, 1, 0};
    static const drift_vec4 right = {1, 0, 0, 1};
    static const drift_vec4 white = {1, 1, 1, 1};
    static const drift_influences first_joint = {.weights = {1}};
    const drift_vertex_traits plain = drift_vertex_traits_defaults();
    const joining sizes = {whole->allocator, whole->vertex_count, part->vertex_count};
    whole->positions = join(&sizes, whole->positions, part->positions, &zero, sizeof(drift_vec3));
    whole->normals = join(&sizes, whole->normals, part->normals, &up, sizeof(drift_vec3));
    whole->tangents = join(&sizes, whole->tangents, part->tangents, &right, sizeof(drift_vec4));
    for (uint32_t set = 0; set < DRIFT_UV_SETS; ++set) {
        whole->uvs[set] = join(&sizes, whole->uvs[set], part->uvs[set], &zero, sizeof(drift_vec2));
    }
    whole->colors = join(&sizes, whole->colors, part->colors, &white, sizeof(drift_vec4));
    whole->traits = join(&sizes, whole->traits, part->traits, &plain, sizeof(plain));
    whole->influences =
        join(&sizes, whole->influences, part->influences, &first_joint, sizeof(first_joint));
    whole->vertex_count += part->vertex_count;
}

void drift_geometry_append(drift_geometry *whole, const drift_geometry *part,
                           const drift_affine *transform, drift_vec4 color)
{
    if (part->vertex_count == 0 || part->index_count == 0) {
        return;
    }
    if (whole->vertex_count > 0 && whole->topology != part->topology) {
        drift_fail(NULL, DRIFT_ERROR_ARGUMENT,
                   "drift_geometry_append: triangles, lines and points cannot share a geometry");
        return;
    }
    whole->topology = part->topology;
    drift_geometry placed = drift_geometry_copy(part, whole->allocator);
    if (transform) {
        place(&placed, transform);
    }
    tint(&placed, color);
    match_directions(&placed, whole);
    match_directions(whole, &placed);

    whole->indices =
        drift_reallocate(whole->allocator, whole->indices,
                         (size_t)whole->index_count + placed.index_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < placed.index_count; ++i) {
        whole->indices[whole->index_count++] = whole->vertex_count + placed.indices[i];
    }
    join_vertices(whole, &placed);
    drift_geometry_release(&placed);
}
