// A mesh's points, faces and sharp edges: from named layers since 3.5, and from structs before.
#include "tools/bake/import/blend/mesh.h"

enum {
    FACE_SMOOTH = 1,
    EDGE_SHARP = 1 << 9,
    POINT_BITS = 32,
};

static bool refuse(const drift_blend_mesh *mesh)
{
    const drift_words name = drift_blend_name(mesh->item);
    return drift_builder_fail(mesh->builder, DRIFT_ERROR_FORMAT, "the mesh \"%.*s\" is damaged",
                              DRIFT_QUOTED(name));
}

static drift_blend_column old_column(const drift_blend_mesh *mesh, int32_t type, const char *field)
{
    return drift_blend_column_of(drift_blend_layer_of_type(mesh, type).data, field);
}

static drift_blend_column new_or_old(const drift_blend_mesh *mesh, const char *name, int32_t type,
                                     const char *field)
{
    const drift_blend_column named = drift_blend_layer_named(mesh, name).numbers;
    return named.at ? named : old_column(mesh, type, field);
}

// Room for what a column gives, once that is known to be there.
static void *take_for(const drift_blend_mesh *mesh, const drift_blend_column *column,
                      uint32_t count, size_t size)
{
    return column->row_count >= count || refuse(mesh)
               ? drift_builder_take(mesh->builder, count, size)
               : NULL;
}

static void read_points(drift_blend_mesh *mesh)
{
    const uint32_t count = mesh->counts[DRIFT_BLEND_POINTS];
    const drift_blend_column positions = new_or_old(mesh, "position", DRIFT_BLEND_MVERT, "co");
    mesh->positions = take_for(mesh, &positions, count, sizeof(drift_vec3));
    for (uint32_t i = 0; mesh->positions && i < count; ++i) {
        mesh->positions[i] = drift_blend_row(&positions, i);
    }
}

static void read_corners(drift_blend_mesh *mesh)
{
    const uint32_t count = mesh->counts[DRIFT_BLEND_CORNERS];
    const drift_blend_column points = new_or_old(mesh, ".corner_vert", DRIFT_BLEND_MLOOP, "v");
    mesh->corner_points = take_for(mesh, &points, count, sizeof(uint32_t));
    for (uint32_t i = 0; mesh->corner_points && i < count; ++i) {
        mesh->corner_points[i] = drift_blend_index(&points, i);
    }
}

static void read_faces(drift_blend_mesh *mesh)
{
    const uint32_t count = mesh->counts[DRIFT_BLEND_FACES];
    const drift_blend_column sizes = old_column(mesh, DRIFT_BLEND_MPOLY, "totloop");
    const drift_blend_column starts =
        sizes.at ? old_column(mesh, DRIFT_BLEND_MPOLY, "loopstart")
                 : drift_blend_plain_column(drift_blend_follow(mesh->item, "poly_offset_indices"),
                                            DRIFT_NUMBER_SIGNED, sizeof(int32_t), 1);
    const drift_blend_column slots =
        new_or_old(mesh, "material_index", DRIFT_BLEND_MPOLY, "mat_nr");
    const drift_blend_column sharp = drift_blend_layer_named(mesh, "sharp_face").numbers;
    const drift_blend_column flags = old_column(mesh, DRIFT_BLEND_MPOLY, "flag");
    mesh->faces = take_for(mesh, &starts, count, sizeof(drift_blend_face));
    for (uint32_t i = 0; mesh->faces && i < count; ++i) {
        const uint32_t first = drift_blend_index(&starts, i);
        mesh->faces[i] = (drift_blend_face){
            first,
            sizes.at ? drift_blend_index(&sizes, i) : drift_blend_index(&starts, i + 1) - first,
            drift_blend_index(&slots, i),
            sharp.at || !flags.at ? drift_blend_index(&sharp, i) != 0
                                  : !(drift_blend_index(&flags, i) & FACE_SMOOTH)};
    }
}

// Each has four points, of which a triangle's last is 0.
static void read_old_faces(drift_blend_mesh *mesh)
{
    const uint32_t count = mesh->counts[DRIFT_BLEND_OLD_FACES];
    const drift_blend_column points[] = {
        old_column(mesh, DRIFT_BLEND_MFACE, "v1"), old_column(mesh, DRIFT_BLEND_MFACE, "v2"),
        old_column(mesh, DRIFT_BLEND_MFACE, "v3"), old_column(mesh, DRIFT_BLEND_MFACE, "v4")};
    const drift_blend_column slots = old_column(mesh, DRIFT_BLEND_MFACE, "mat_nr");
    const drift_blend_column flags = old_column(mesh, DRIFT_BLEND_MFACE, "flag");
    mesh->faces = take_for(mesh, points, count, sizeof(drift_blend_face));
    mesh->corner_points = take_for(mesh, points, count, DRIFT_COUNT(points) * sizeof(uint32_t));
    uint32_t corner = 0;
    for (uint32_t i = 0; i < count && !mesh->builder->failed; ++i) {
        const uint32_t size = drift_blend_index(&points[3], i) ? 4 : 3;
        mesh->faces[i] = (drift_blend_face){corner, size, drift_blend_index(&slots, i),
                                            !(drift_blend_index(&flags, i) & FACE_SMOOTH)};
        for (uint32_t k = 0; k < size; ++k) {
            mesh->corner_points[corner++] = drift_blend_index(&points[k], i);
        }
    }
    mesh->counts[DRIFT_BLEND_FACES] = count;
    mesh->counts[DRIFT_BLEND_CORNERS] = corner;
}

static void read_sharp_edges(drift_blend_mesh *mesh)
{
    const drift_blend_column sharp = new_or_old(mesh, "sharp_edge", DRIFT_BLEND_MEDGE, "flag");
    const drift_blend_column starts = new_or_old(mesh, ".edge_verts", DRIFT_BLEND_MEDGE, "v1");
    const drift_blend_column ends = new_or_old(mesh, ".edge_verts", DRIFT_BLEND_MEDGE, "v2");
    const uint32_t mask = sharp.size == 1 ? UINT8_MAX : EDGE_SHARP;
    const uint32_t count = sharp.at ? mesh->counts[DRIFT_BLEND_EDGES] : 0;
    drift_blend_column flags = sharp;
    flags.kind = DRIFT_NUMBER_UNSIGNED;
    mesh->sharp_edges = take_for(mesh, &starts, count, sizeof(uint64_t));
    for (uint32_t i = 0; mesh->sharp_edges && i < count; ++i) {
        const double end = drift_blend_cell(&ends, i, ends.width - 1);
        if (drift_blend_index(&flags, i) & mask && end >= 0 && end <= INT32_MAX) {
            mesh->sharp_edges[mesh->sharp_edge_count++] =
                (uint64_t)drift_blend_index(&starts, i) << POINT_BITS | (uint32_t)end;
        }
    }
}

// No corner may be in two faces.
static bool check(const drift_blend_mesh *mesh)
{
    const uint32_t count = mesh->counts[DRIFT_BLEND_CORNERS];
    bool *used = drift_builder_take(mesh->builder, count, sizeof(bool));
    for (uint32_t i = 0; used && i < mesh->counts[DRIFT_BLEND_FACES]; ++i) {
        const drift_blend_face *face = &mesh->faces[i];
        if (face->first_corner > count || face->corner_count > count - face->first_corner) {
            return refuse(mesh);
        }
        for (uint32_t k = face->first_corner; k < face->first_corner + face->corner_count; ++k) {
            if (used[k] || mesh->corner_points[k] >= mesh->counts[DRIFT_BLEND_POINTS]) {
                return refuse(mesh);
            }
            used[k] = true;
        }
    }
    return true;
}

void drift_blend_read_topology(drift_blend_mesh *mesh)
{
    read_points(mesh);
    if (mesh->counts[DRIFT_BLEND_OLD_FACES] > 0) {
        read_old_faces(mesh);
    } else {
        read_corners(mesh);
        read_faces(mesh);
    }
    read_sharp_edges(mesh);
    check(mesh);
}
