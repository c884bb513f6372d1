#include "sim/physics/collision/mesh.h"

#include "base/hash.h"

// A triangle lower than this share of its longest side has no normal worth the name.
#define THINNEST 1.0e-6

enum {
    LEAF_TRIANGLES = 4,
    BINS = 16,
    MAX_UNEVEN_DEPTH = 40, // below this, nodes are simply halved
    MAX_TRIANGLES = 1 << 26,
};

bool drift_triangles_check(const drift_vec3 *positions, uint32_t vertex_count,
                           const uint32_t *indices, uint32_t index_count, drift_error *error)
{
    if (!positions || !indices || index_count == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "the collision mesh has no triangles");
    }
    if (index_count % 3 != 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "mesh.index_count is %u, but must be a multiple of 3", index_count);
    }
    if (index_count / 3 > MAX_TRIANGLES) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "the collision mesh has %u triangles, but may have at most %d",
                          index_count / 3, MAX_TRIANGLES);
    }
    for (uint32_t at = 0; at < index_count; at++) {
        if (indices[at] >= vertex_count) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "mesh.indices[%u] is %u, but there are only %u vertices", at,
                              indices[at], vertex_count);
        }
        if (!drift_within_size(positions[indices[at]])) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "mesh.positions[%u] must be finite, and within %g m of the origin",
                              indices[at], DRIFT_PHYSICS_MAX_SIZE);
        }
    }
    return true;
}

// In doubles, which give even a sliver its true normal. False if it has no area.
static bool find_normal(drift_mesh_triangle *triangle)
{
    const drift_vec3 *corners = triangle->corners;
    const drift_dvec3 a = drift_dvec3_from(corners[0]);
    const drift_dvec3 u = {corners[1].x - a.x, corners[1].y - a.y, corners[1].z - a.z};
    const drift_dvec3 v = {corners[2].x - a.x, corners[2].y - a.y, corners[2].z - a.z};
    const drift_dvec3 n = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    const double area = sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
    const double sides = u.x * u.x + u.y * u.y + u.z * u.z + v.x * v.x + v.y * v.y + v.z * v.z;
    if (area <= THINNEST * sides || area <= FLT_MIN) {
        return false;
    }
    triangle->normal = drift_vec3_from(drift_dvec3_make(n.x / area, n.y / area, n.z / area));
    return true;
}

static inline drift_bounds triangle_bounds(const drift_mesh_triangle *triangle)
{
    const drift_bounds first = {triangle->corners[0], triangle->corners[0]};
    return drift_bounds_include(drift_bounds_include(first, triangle->corners[1]),
                                triangle->corners[2]);
}

// Sorts triangles into equal slices along one axis, by their centres.
typedef struct slicer {
    drift_vec3 start, scale;
} slicer;

static uint32_t bin_of(const slicer *slices, const drift_mesh_triangle *triangle)
{
    const drift_vec3 center = drift_bounds_center(triangle_bounds(triangle));
    const float along = drift_vec3_dot(drift_vec3_subtract(center, slices->start), slices->scale);
    return (uint32_t)drift_clamp(along, 0, BINS - 1);
}

// The first bin of the cheapest upper half.
static uint32_t cheapest_cut(const slicer *slices, const drift_mesh_triangle *triangles,
                             uint32_t count)
{
    drift_bounds bins[BINS];
    uint32_t counts[BINS] = {0};
    for (uint32_t bin = 0; bin < BINS; bin++) {
        bins[bin] = drift_bounds_empty();
    }
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t bin = bin_of(slices, &triangles[index]);
        bins[bin] = drift_bounds_union(bins[bin], triangle_bounds(&triangles[index]));
        counts[bin]++;
    }
    drift_bounds above[BINS + 1] = {[BINS] = drift_bounds_empty()};
    for (uint32_t bin = BINS; bin-- > 0;) {
        above[bin] = drift_bounds_union(above[bin + 1], bins[bin]);
    }
    drift_bounds below = drift_bounds_empty();
    uint32_t below_count = 0;
    uint32_t best = 0;
    float best_cost = FLT_MAX;
    for (uint32_t cut = 1; cut < BINS; cut++) {
        below = drift_bounds_union(below, bins[cut - 1]);
        below_count += counts[cut - 1];
        if (below_count == 0 || below_count == count) {
            continue;
        }
        const float cost = drift_bounds_cost(below) * (float)below_count +
                           drift_bounds_cost(above[cut]) * (float)(count - below_count);
        if (cost < best_cost) {
            best_cost = cost;
            best = cut;
        }
    }
    return best;
}

// Moves the lower part to the front, and returns its size: 0 if the triangles cannot be parted.
static uint32_t partition(drift_mesh_triangle *triangles, uint32_t count)
{
    drift_bounds centers = drift_bounds_empty();
    for (uint32_t index = 0; index < count; index++) {
        centers =
            drift_bounds_include(centers, drift_bounds_center(triangle_bounds(&triangles[index])));
    }
    const drift_vec3 size = drift_bounds_size(centers);
    const float longest = drift_max(size.x, drift_max(size.y, size.z));
    if (longest < FLT_EPSILON) {
        return 0;
    }
    slicer slices = {.start = centers.min};
    if (size.x == longest) {
        slices.scale.x = (float)BINS / longest;
    } else if (size.y == longest) {
        slices.scale.y = (float)BINS / longest;
    } else {
        slices.scale.z = (float)BINS / longest;
    }
    const uint32_t cut = cheapest_cut(&slices, triangles, count);
    uint32_t lower = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (bin_of(&slices, &triangles[index]) < cut) {
            const drift_mesh_triangle swapped = triangles[lower];
            triangles[lower++] = triangles[index];
            triangles[index] = swapped;
        }
    }
    return lower;
}

static void build(drift_collision_mesh *mesh, uint32_t index, uint32_t first, uint32_t count,
                  uint32_t depth)
{
    drift_mesh_node *node = &mesh->nodes[index];
    if (count <= LEAF_TRIANGLES) {
        *node = (drift_mesh_node){drift_bounds_empty(), first, (uint16_t)count, 1};
        for (uint32_t at = first; at < first + count; at++) {
            node->bounds = drift_bounds_union(node->bounds, triangle_bounds(&mesh->triangles[at]));
        }
        return;
    }
    uint32_t lower = depth < MAX_UNEVEN_DEPTH ? partition(mesh->triangles + first, count) : 0;
    lower = lower > 0 ? lower : count / 2;
    const uint32_t left = mesh->node_count;
    mesh->node_count += 2;
    build(mesh, left, first, lower, depth + 1);
    build(mesh, left + 1, first + lower, count - lower, depth + 1);
    *node = (drift_mesh_node){
        drift_bounds_union(mesh->nodes[left].bounds, mesh->nodes[left + 1].bounds), left, 0, 0};
}

static bool fill(drift_collision_mesh *mesh, const drift_vec3 *positions, const uint32_t *indices,
                 uint32_t count, drift_error *error)
{
    mesh->triangles = drift_try_allocate(mesh->shared.allocator, count, sizeof(*mesh->triangles));
    mesh->nodes =
        drift_try_allocate(mesh->shared.allocator, 2 * (size_t)count, sizeof(*mesh->nodes));
    if (!mesh->triangles || !mesh->nodes) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "there is no memory for a collision mesh of %u triangles", count);
    }
    for (const uint32_t *at = indices; at < indices + 3 * (size_t)count; at += 3) {
        drift_mesh_triangle triangle = {
            .corners = {positions[at[0]], positions[at[1]], positions[at[2]]}};
        if (find_normal(&triangle)) {
            mesh->triangles[mesh->triangle_count++] = triangle;
        }
    }
    if (mesh->triangle_count == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "none of the collision mesh's %u triangles has any area", count);
    }
    return true;
}

static void free_members(drift_shared *shared)
{
    drift_collision_mesh *mesh = (drift_collision_mesh *)shared;
    drift_free(shared->allocator, mesh->triangles);
    drift_free(shared->allocator, mesh->nodes);
    drift_free(shared->allocator, mesh->grid.heights);
}

drift_collision_mesh *drift_mesh_start(const drift_allocator *allocator)
{
    return drift_shared_create(allocator, sizeof(drift_collision_mesh), free_members);
}

drift_collision_mesh *drift_collision_mesh_create(const drift_allocator *allocator,
                                                  const drift_vec3 *positions,
                                                  uint32_t vertex_count, const uint32_t *indices,
                                                  uint32_t index_count, drift_error *error)
{
    if (!drift_triangles_check(positions, vertex_count, indices, index_count, error)) {
        return NULL;
    }
    drift_collision_mesh *mesh = drift_mesh_start(allocator);
    if (!fill(mesh, positions, indices, index_count / 3, error)) {
        drift_collision_mesh_release(mesh);
        return NULL;
    }
    mesh->shared.hash =
        drift_hash_bytes(mesh->triangles, mesh->triangle_count * sizeof(*mesh->triangles), 0);
    mesh->node_count = 1;
    build(mesh, 0, 0, mesh->triangle_count, 0);
    mesh->nodes = drift_reallocate(allocator, mesh->nodes, mesh->node_count, sizeof(*mesh->nodes));
    mesh->shared.bounds = mesh->nodes[0].bounds;
    return mesh;
}

void drift_collision_mesh_release(drift_collision_mesh *mesh)
{
    drift_shared_release((drift_shared *)mesh);
}

uint32_t drift_collision_mesh_triangles(const drift_collision_mesh *mesh)
{
    return mesh->triangle_count;
}

typedef struct search {
    const drift_collision_mesh *mesh;
    drift_mat3 axes;
    drift_probe probe; // in the mesh's axes
    drift_convex_visitor *visit;
    void *user;
    bool still;       // it has no translation, and a plain box is quicker to test
    drift_bounds box; // if so
} search;

static void visit_triangle(const search *walk, uint32_t number)
{
    const drift_collision_mesh *mesh = walk->mesh;
    drift_mesh_triangle stored;
    if (mesh->grid.heights) {
        drift_height_grid_triangle(&mesh->grid, number, stored.corners);
    } else {
        stored = mesh->triangles[number];
    }
    const drift_bounds bounds = triangle_bounds(&stored);
    const bool met =
        walk->still ? drift_bounds_overlap(&walk->box, &bounds)
                    : drift_probe_reaches(&walk->probe, drift_probe_entry(&walk->probe, &bounds));
    if (!met || (mesh->grid.heights && !find_normal(&stored))) {
        return;
    }
    const drift_vec3 origin = drift_vec3_from(walk->probe.origin);
    drift_convex triangle = {.kind = DRIFT_CONVEX_TRIANGLE,
                             .number = number,
                             .normal = drift_mat3_apply(walk->axes, stored.normal)};
    for (uint32_t corner = 0; corner < 3; corner++) {
        triangle.corners[corner] =
            drift_mat3_apply(walk->axes, drift_vec3_subtract(stored.corners[corner], origin));
    }
    walk->visit(walk->user, &triangle);
}

typedef struct cell_run {
    uint32_t begin, end;
} cell_run;

// Which of a row of cells a probe passes over. `start` is from the edge of the first.
static cell_run cells_under(double start, float half, float translation, float spacing,
                            uint32_t count)
{
    const float margin = 0.01f; // of a cell, for rounding
    const float low = (float)((start - half + drift_min(translation, 0)) / spacing) - margin;
    const float high = (float)((start + half + drift_max(translation, 0)) / spacing) + margin;
    return (cell_run){(uint32_t)drift_clamp(low, 0, (float)count),
                      (uint32_t)drift_clamp(high + 1, 0, (float)count)};
}

static void visit_leaf(const search *walk, const drift_mesh_node *leaf)
{
    const drift_height_grid *grid = &walk->mesh->grid;
    const drift_probe *probe = &walk->probe;
    cell_run rows = {0, leaf->rows};
    cell_run triangles = {0, leaf->count};
    if (grid->heights) {
        const cell_run columns =
            cells_under(probe->origin.x - leaf->bounds.min.x, probe->half.x, probe->translation.x,
                        grid->spacing.x, leaf->count / 2);
        triangles = (cell_run){2 * columns.begin, 2 * columns.end};
        rows = cells_under(probe->origin.z - leaf->bounds.min.z, probe->half.z,
                           probe->translation.z, grid->spacing.y, leaf->rows);
    }
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        const uint32_t first = leaf->first + 2 * row * grid->columns;
        for (uint32_t number = first + triangles.begin; number < first + triangles.end; number++) {
            visit_triangle(walk, number);
        }
    }
}

static void visit_node(const search *walk, const drift_mesh_node *node)
{
    if (node->count > 0) {
        visit_leaf(walk, node);
        return;
    }
    const drift_mesh_node *children = &walk->mesh->nodes[node->first];
    const float entries[] = {drift_probe_entry(&walk->probe, &children[0].bounds),
                             drift_probe_entry(&walk->probe, &children[1].bounds)};
    const uint32_t nearer = entries[1] < entries[0];
    for (uint32_t turn = 0; turn < 2; turn++) {
        if (drift_probe_reaches(&walk->probe, entries[nearer ^ turn])) {
            visit_node(walk, &children[nearer ^ turn]);
        }
    }
}

static void visit_overlaps(const search *walk, const drift_mesh_node *node)
{
    while (node->count == 0) {
        const drift_mesh_node *children = &walk->mesh->nodes[node->first];
        const bool first = drift_bounds_overlap(&walk->box, &children[0].bounds);
        const bool second = drift_bounds_overlap(&walk->box, &children[1].bounds);
        if (first && second) {
            visit_overlaps(walk, children);
        } else if (!first && !second) {
            return;
        }
        node = &children[second];
    }
    visit_leaf(walk, node);
}

void drift_mesh_probe(const drift_collision_mesh *mesh, drift_dvec3 position, drift_quat rotation,
                      const drift_probe *probe, drift_convex_visitor *visit, void *user)
{
    const drift_mat3 axes = drift_mat3_from_quat(rotation);
    const drift_probe local = drift_probe_into(probe, position, axes);
    const search walk = {
        mesh, axes, local, visit, user, drift_probe_is_still(probe), drift_probe_box(&local)};
    if (walk.still) {
        visit_overlaps(&walk, mesh->nodes);
    } else {
        visit_node(&walk, mesh->nodes);
    }
}
