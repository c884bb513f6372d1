// MSHC: a mesh that is made of copies of other meshes.
#include "content/drft/mesh.h"
#include "content/geometry/vertices.h"

typedef struct expansion {
    drift_drft_mesh *mesh;
    float *arrays[DRIFT_DRFT_ATTRIBUTES]; // NULL where absent
    uint32_t *indices;
    uint32_t vertices_done, indices_done;
} expansion;

drift_drft_assembly drift_drft_parse_assembly(drift_drft_cursor *cursor)
{
    drift_drft_assembly assembly = {.stored_set = drift_drft_u32(cursor)};
    assembly.surfaces =
        drift_drft_list(cursor, &assembly.surface_count, sizeof(*assembly.surfaces), "surfaces");
    assembly.copies =
        drift_drft_list(cursor, &assembly.copy_count, sizeof(*assembly.copies), "copies");
    return assembly;
}

// Gives the piece the surface's attributes in place of its own.
static void paint(drift_drft_mesh *piece, const drift_drft_surface *surface)
{
    const struct {
        drift_drft_attribute attribute;
        const void *value;
    } coats[] = {
        {DRIFT_DRFT_COLOR, &surface->color},
        {DRIFT_DRFT_EMISSIVE, &surface->emissive},
        {DRIFT_DRFT_SPECULAR, &surface->specular},
        {DRIFT_DRFT_EMISSIVE_COLOR, &surface->emissive_color},
        {DRIFT_DRFT_ROUGHNESS, &surface->roughness},
        {DRIFT_DRFT_GRAIN, &surface->grain},
        {DRIFT_DRFT_RELIEF, &surface->relief},
        {DRIFT_DRFT_LAYER, &surface->layer},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(coats); ++i) {
        piece->blocks[coats[i].attribute].encoding = DRIFT_DRFT_CONSTANT;
        piece->blocks[coats[i].attribute].body = coats[i].value;
    }
}

static drift_vec3 unit(drift_vec3 v)
{
    return drift_direction_or(v, v);
}

static float stretch_along(drift_vec3 stretches, drift_vec3 direction)
{
    return drift_vec3_length(drift_vec3_multiply(stretches, unit(direction)));
}

static void place_vertices(const expansion *work, const drift_drft_copy_of_piece *copy,
                           uint32_t count, bool mirrored)
{
    drift_vec3 *positions = (drift_vec3 *)work->arrays[DRIFT_DRFT_POSITION];
    drift_vec3 *normals = (drift_vec3 *)work->arrays[DRIFT_DRFT_NORMAL];
    drift_vec4 *tangents = (drift_vec4 *)work->arrays[DRIFT_DRFT_TANGENT];
    drift_vec2 *uvs = (drift_vec2 *)work->arrays[DRIFT_DRFT_UV];
    const drift_mat3 normal_basis = drift_normal_basis(copy->basis);
    for (uint32_t i = work->vertices_done; i < work->vertices_done + count; ++i) {
        if (tangents) {
            const drift_vec3 along = drift_vec4_xyz(tangents[i]);
            const float sign = tangents[i].w;
            if (uvs) {
                const drift_vec3 across =
                    drift_vec3_scale(drift_vec3_cross(normals[i], along), sign);
                uvs[i].x = uvs[i].x * stretch_along(copy->stretch_u, along) + copy->shift.x;
                uvs[i].y = uvs[i].y * stretch_along(copy->stretch_v, across) + copy->shift.y;
            }
            tangents[i] = drift_vec4_from(unit(drift_mat3_apply(copy->basis, along)),
                                          mirrored ? -sign : sign);
        }
        positions[i] = drift_vec3_add(drift_mat3_apply(copy->basis, positions[i]), copy->origin);
        normals[i] = unit(drift_mat3_apply(normal_basis, normals[i]));
    }
}

static void append_copy(expansion *work, const drift_drft_mesh *piece,
                        const drift_drft_copy_of_piece *copy)
{
    for (uint32_t i = 0; i < DRIFT_DRFT_ATTRIBUTES; ++i) {
        if (work->arrays[i]) {
            const size_t start = (size_t)work->vertices_done * piece->blocks[i].width;
            drift_drft_decode(&piece->blocks[i], 0, piece->vertex_count, work->arrays[i] + start);
        }
    }
    const bool mirrored = drift_mat3_determinant(copy->basis) < 0;
    place_vertices(work, copy, piece->vertex_count, mirrored);
    uint32_t *indices = work->indices + work->indices_done;
    drift_drft_decode_indices(piece, indices);
    for (uint32_t i = 0; i < piece->index_count; ++i) {
        indices[i] += work->vertices_done;
    }
    if (mirrored) {
        drift_reverse_winding(indices, piece->index_count);
    }
    work->vertices_done += piece->vertex_count;
    work->indices_done += piece->index_count;
}

static bool make_room(expansion *work, drift_arena *arena)
{
    drift_drft_mesh *mesh = work->mesh;
    for (uint32_t i = 0; i < DRIFT_DRFT_ATTRIBUTES; ++i) {
        drift_drft_block *block = &mesh->blocks[i];
        if (!(mesh->present >> i & 1)) {
            continue;
        }
        work->arrays[i] = drift_arena_try_take(arena, block->count, block->width * sizeof(float));
        if (!work->arrays[i]) {
            return false;
        }
        block->body = work->arrays[i];
        block->encoding = DRIFT_DRFT_RAW;
    }
    work->indices = drift_arena_try_take(arena, mesh->index_count, sizeof(uint32_t));
    mesh->indices = work->indices;
    return work->indices;
}

bool drift_drft_expand(const drift_drft_file *file, uint32_t number, drift_arena *arena,
                       drift_drft_mesh *mesh)
{
    const drift_drft_mesh_facts *facts = &file->meshes[number];
    drift_drft_verdict verdict = {.path = file->path};
    drift_drft_cursor cursor = drift_drft_enter(file, facts->row, &verdict);
    const drift_drft_assembly assembly = drift_drft_parse_assembly(&cursor);
    *mesh = drift_drft_bare_mesh((uint32_t)facts->vertex_count, assembly.stored_set);
    mesh->index_count = (uint32_t)facts->index_count;
    expansion work = {.mesh = mesh};
    if (!make_room(&work, arena)) {
        return false;
    }
    for (uint32_t i = 0; i < assembly.copy_count; ++i) {
        const drift_drft_copy_of_piece *copy = &assembly.copies[i];
        const uint32_t row = file->meshes[copy->piece].row;
        drift_drft_mesh piece;
        cursor = drift_drft_enter(file, row, &verdict);
        drift_drft_parse_mesh(&cursor, file->kinds[row] == DRIFT_DRFT_MSHQ, &piece);
        paint(&piece, &assembly.surfaces[copy->surface]);
        append_copy(&work, &piece, copy);
    }
    return true;
}
