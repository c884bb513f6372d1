// The normals of corners, by Blender's rule: those that lie round a point with no sharp edge
// between them make a fan, and share their faces' normals, weighted by angle.
#include "content/geometry/vertices.h"
#include "tools/bake/import/blend/mesh.h"

#define FULL_TURN (2 * DRIFT_PI)
#define NEARLY_ONE 0.9999f

enum {
    POINT_BITS = 32,
    EDGE_COST = 32, // in the table of them
};

typedef struct corner_links {
    uint32_t face;
    uint32_t across; // the next of its fan, beyond the edge that leads to it; DRIFT_NONE
    bool follows, done;
} corner_links;

typedef struct shading {
    const drift_blend_mesh *mesh;
    const drift_blend_smoothing *smoothing;
    drift_blend_layer custom;
    drift_vec3 *face_normals, *normals;
    corner_links *links;
} shading;

static uint32_t neighbour(const shading *work, uint32_t corner, bool after)
{
    const drift_blend_face *face = &work->mesh->faces[work->links[corner].face];
    const uint32_t step = after ? 1 : face->corner_count - 1;
    return face->first_corner + (corner - face->first_corner + step) % face->corner_count;
}

static drift_vec3 position_of(const drift_blend_mesh *mesh, uint32_t corner)
{
    return mesh->positions[mesh->corner_points[corner]];
}

// Toward the corner after it, or before it.
static drift_vec3 edge_of(const shading *work, uint32_t corner, bool after)
{
    const drift_vec3 end = position_of(work->mesh, neighbour(work, corner, after));
    return drift_direction_or(drift_vec3_subtract(end, position_of(work->mesh, corner)),
                              (drift_vec3){0});
}

static double angle_between(drift_vec3 a, drift_vec3 b)
{
    return drift_acos(drift_vec3_dot(a, b));
}

static drift_vec3 add_share(const shading *work, drift_vec3 sum, uint32_t corner)
{
    const double angle = angle_between(edge_of(work, corner, true), edge_of(work, corner, false));
    return drift_vec3_add_scaled(sum, work->face_normals[work->links[corner].face], (float)angle);
}

static void make_flat(const shading *work)
{
    const drift_blend_mesh *mesh = work->mesh;
    for (uint32_t i = 0; i < mesh->counts[DRIFT_BLEND_CORNERS]; ++i) {
        work->links[i] = (corner_links){DRIFT_NONE, DRIFT_NONE, .done = true};
    }
    for (uint32_t i = 0; i < mesh->counts[DRIFT_BLEND_FACES]; ++i) {
        const uint32_t first = mesh->faces[i].first_corner;
        const uint32_t end = first + mesh->faces[i].corner_count;
        drift_vec3 area = {0};
        drift_vec3 before = {0};
        for (uint32_t corner = first; corner < end; ++corner) {
            const drift_vec3 spoke =
                drift_vec3_subtract(position_of(mesh, corner), position_of(mesh, first));
            area = drift_vec3_add(area, drift_vec3_cross(before, spoke));
            before = spoke;
            work->links[corner] = (corner_links){i, DRIFT_NONE, .done = false};
        }
        work->face_normals[i] = drift_direction_or(area, drift_vec3_make(0, 0, 1));
    }
}

static bool is_flat(const shading *work, uint32_t corner)
{
    return work->mesh->faces[work->links[corner].face].flat && !work->smoothing->smooths_all;
}

static void blend_points(const shading *work)
{
    const drift_blend_mesh *mesh = work->mesh;
    drift_vec3 *sums =
        drift_builder_take(mesh->builder, mesh->counts[DRIFT_BLEND_POINTS], sizeof(drift_vec3));
    for (uint32_t i = 0; sums && i < mesh->counts[DRIFT_BLEND_CORNERS]; ++i) {
        if (!work->links[i].done) {
            sums[mesh->corner_points[i]] = add_share(work, sums[mesh->corner_points[i]], i);
        }
    }
    for (uint32_t i = 0; sums && i < mesh->counts[DRIFT_BLEND_CORNERS]; ++i) {
        if (!work->links[i].done) {
            const drift_vec3 flat = work->face_normals[work->links[i].face];
            work->normals[i] =
                is_flat(work, i) ? flat : drift_direction_or(sums[mesh->corner_points[i]], flat);
        }
    }
}

static uint64_t edge_key(const shading *work, uint32_t corner, bool after)
{
    const uint32_t *points = work->mesh->corner_points;
    return (uint64_t)points[corner] << POINT_BITS | points[neighbour(work, corner, after)];
}

static void make_sharp(drift_map *edges, uint64_t key)
{
    drift_map_set(edges, key, DRIFT_NONE);
    drift_map_set(edges, key << POINT_BITS | key >> POINT_BITS, DRIFT_NONE);
}

// An edge is smooth only if two faces run along it, one each way.
static void link_corners(const shading *work)
{
    const drift_blend_mesh *mesh = work->mesh;
    const drift_blend_smoothing *smoothing = work->smoothing;
    drift_map edges = {.allocator = mesh->builder->allocator};
    for (uint32_t i = 0; smoothing->heeds_edges && i < mesh->sharp_edge_count; ++i) {
        make_sharp(&edges, mesh->sharp_edges[i]);
    }
    for (uint32_t i = 0; i < mesh->counts[DRIFT_BLEND_CORNERS]; ++i) {
        if (work->links[i].done) {
            continue;
        }
        const uint64_t key = edge_key(work, i, true);
        if (drift_map_find(&edges, key, NULL) || (smoothing->heeds_faces && is_flat(work, i))) {
            make_sharp(&edges, key);
        } else {
            drift_map_set(&edges, key, i);
        }
    }
    const float least_cosine =
        smoothing->widest_bend < DRIFT_PIF ? (float)drift_cos(smoothing->widest_bend) : -2;
    for (uint32_t i = 0; i < mesh->counts[DRIFT_BLEND_CORNERS]; ++i) {
        uint32_t other = DRIFT_NONE;
        if (!work->links[i].done && drift_map_find(&edges, edge_key(work, i, false), &other) &&
            other != DRIFT_NONE &&
            drift_vec3_dot(work->face_normals[work->links[i].face],
                           work->face_normals[work->links[other].face]) >= least_cosine) {
            work->links[i].across = other;
            work->links[other].follows = true;
        }
    }
    drift_map_release(&edges);
}

// DRIFT_NONE after the last.
static uint32_t next_in_fan(const shading *work, uint32_t first, uint32_t corner)
{
    return work->links[corner].across == first ? DRIFT_NONE : work->links[corner].across;
}

// A share of the angle that the fan spans, or if it is negative, of the rest of a turn.
static double unpack_angle(int64_t packed, double span)
{
    return (packed > 0 ? span : FULL_TURN - span) * (double)packed / INT16_MAX;
}

// A custom normal is kept as two angles: from the fan's own normal, and round that from its first
// edge.
static drift_vec3 customize(const shading *work, uint32_t first, drift_vec3 normal)
{
    const drift_vec3 first_edge = edge_of(work, first, true);
    drift_vec3 last_edge = first_edge;
    bool closed = false; // it ends at the edge where it began, which counts once
    double slope = 0;
    int64_t packed[2] = {0};
    int64_t count = 0;
    for (uint32_t at = first; at != DRIFT_NONE; at = next_in_fan(work, first, at), ++count) {
        last_edge = edge_of(work, at, false);
        closed = edge_key(work, at, false) == edge_key(work, first, true);
        slope += angle_between(last_edge, normal);
        packed[0] += (int64_t)drift_blend_cell(&work->custom.numbers, at, 0);
        packed[1] += (int64_t)drift_blend_cell(&work->custom.numbers, at, 1);
    }
    slope += closed ? 0 : angle_between(first_edge, normal);
    if (count == 0 || packed[0] / count == 0 ||
        !(fabsf(drift_vec3_dot(first_edge, normal)) < NEARLY_ONE) ||
        !(fabsf(drift_vec3_dot(last_edge, normal)) < NEARLY_ONE)) {
        return normal;
    }
    const drift_vec3 along = drift_direction_in_plane(first_edge, normal);
    const drift_vec3 aside = drift_vec3_cross(normal, along);
    const drift_vec3 end = drift_direction_in_plane(last_edge, normal);
    const double width = drift_vec3_dot(along, end) >= NEARLY_ONE ? FULL_TURN
                         : drift_vec3_dot(aside, end) < 0 ? FULL_TURN - angle_between(along, end)
                                                          : angle_between(along, end);
    const double tilt = unpack_angle(packed[0] / count, slope / (double)(count + !closed));
    const double turn = unpack_angle(packed[1] / count, width);
    const drift_vec3 toward = drift_vec3_add_scaled(drift_vec3_scale(along, (float)drift_cos(turn)),
                                                    aside, (float)drift_sin(turn));
    return drift_vec3_add_scaled(drift_vec3_scale(normal, (float)drift_cos(tilt)), toward,
                                 (float)drift_sin(tilt));
}

static void blend_fan(const shading *work, uint32_t first)
{
    drift_vec3 sum = {0};
    for (uint32_t at = first; at != DRIFT_NONE; at = next_in_fan(work, first, at)) {
        sum = add_share(work, sum, at);
    }
    drift_vec3 normal = drift_direction_or(sum, work->face_normals[work->links[first].face]);
    normal = work->custom.numbers.size == 2 ? customize(work, first, normal) : normal;
    for (uint32_t at = first; at != DRIFT_NONE; at = next_in_fan(work, first, at)) {
        const bool stays_flat = !work->smoothing->heeds_faces && is_flat(work, at);
        work->normals[at] = stays_flat ? work->face_normals[work->links[at].face] : normal;
        work->links[at].done = true;
    }
}

// Those with an end come first; all that are left go right round their points.
static void blend_fans(const shading *work)
{
    link_corners(work);
    for (uint32_t pass = 0; pass < 2; ++pass) {
        for (uint32_t i = 0; i < work->mesh->counts[DRIFT_BLEND_CORNERS]; ++i) {
            if (!work->links[i].done && (pass > 0 || !work->links[i].follows)) {
                blend_fan(work, i);
            }
        }
    }
}

// Since 4.5 they may be plain vectors.
static void copy_custom(const shading *work)
{
    for (uint32_t i = 0; i < work->mesh->counts[DRIFT_BLEND_CORNERS]; ++i) {
        float given[3] = {0};
        if (!work->links[i].done) {
            drift_blend_layer_at(work->mesh, &work->custom, work->links[i].face, i, given, 3);
        }
        work->normals[i] = drift_vec3_make(given[0], given[1], given[2]);
    }
}

drift_vec3 *drift_blend_make_normals(const drift_blend_mesh *mesh,
                                     const drift_blend_smoothing *smoothing)
{
    drift_builder *builder = mesh->builder;
    const uint32_t count = mesh->counts[DRIFT_BLEND_CORNERS];
    const shading work = {
        mesh,
        smoothing,
        smoothing->heeds_custom ? drift_blend_custom_normals(mesh) : (drift_blend_layer){.type = 0},
        drift_builder_take(builder, mesh->counts[DRIFT_BLEND_FACES], sizeof(drift_vec3)),
        drift_builder_take(builder, count, sizeof(drift_vec3)),
        drift_builder_take(builder, count, sizeof(corner_links))};
    if (!drift_builder_spend(builder, (uint64_t)count * EDGE_COST)) {
        return NULL;
    }
    make_flat(&work);
    if (work.custom.type == DRIFT_BLEND_FLOAT3) {
        copy_custom(&work);
    } else if (smoothing->splits) {
        blend_fans(&work);
    } else {
        blend_points(&work);
    }
    return builder->failed ? NULL : work.normals;
}
