// Binding each vertex of a mesh to the nearest place on a sheet of particles.
#include "base/sort.h"
#include "content/tailoring/tailor.h"

#define CELLS_A_SIDE 1023
#define CELL_BITS 10

// A tree over triangles that are sorted along a curve. Node n has children 2n and 2n + 1, and the
// leaves begin at the count of triangles.
typedef struct search {
    const drift_garment_particle *particles;
    drift_sheet sheet;
    uint64_t *order; // the low half is a triangle
    drift_bounds *nodes;
    drift_vec3 point;
    uint32_t best_leaf;
    drift_garment_binding best;
} search;

static drift_bounds box_of(const search *tree, uint32_t triangle)
{
    drift_bounds box = drift_bounds_empty();
    for (uint32_t i = 0; i < 3; ++i) {
        box =
            drift_bounds_include(box, tree->particles[tree->sheet.triangles[triangle][i]].position);
    }
    return box;
}

static uint64_t place_on_curve(drift_vec3 point, drift_bounds whole)
{
    const float side = drift_vec3_length(drift_bounds_size(whole));
    const drift_vec3 cell =
        drift_vec3_scale(drift_vec3_subtract(point, whole.min), CELLS_A_SIDE / side);
    const uint32_t parts[] = {(uint32_t)cell.x, (uint32_t)cell.y, (uint32_t)cell.z};
    uint64_t place = 0;
    for (uint32_t bit = 0; bit < 3 * CELL_BITS; ++bit) {
        place |= (uint64_t)(parts[bit % 3] >> bit / 3 & 1) << bit;
    }
    return place;
}

static void plant(search *tree, drift_arena *scratch)
{
    const uint32_t count = tree->sheet.count;
    drift_bounds whole = drift_bounds_empty();
    for (uint32_t i = 0; i < count; ++i) {
        whole = drift_bounds_union(whole, box_of(tree, i));
    }
    tree->order = DRIFT_ARENA_NEW(scratch, uint64_t, 2 * count);
    for (uint32_t i = 0; i < count; ++i) {
        tree->order[i] = place_on_curve(drift_bounds_center(box_of(tree, i)), whole) << 32 | i;
    }
    drift_sort(tree->order, tree->order + count, count, 32);
    tree->nodes = DRIFT_ARENA_NEW(scratch, drift_bounds, 2 * count);
    for (uint32_t node = 2 * count - 1; node > 0; --node) {
        tree->nodes[node] =
            node >= count ? box_of(tree, (uint32_t)tree->order[node - count])
                          : drift_bounds_union(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
    }
}

static void consider(search *tree, uint32_t leaf, drift_garment_binding binding)
{
    binding.distance =
        drift_distance_between(tree->point, drift_binding_place(&binding, tree->particles));
    if (binding.distance < tree->best.distance) {
        tree->best = binding;
        tree->best_leaf = leaf;
    }
}

// The nearest place is under the point, or else on a side that the point is beyond.
static void try_leaf(search *tree, uint32_t leaf)
{
    const uint32_t *corners = tree->sheet.triangles[(uint32_t)tree->order[leaf]];
    drift_vec3 to[3];
    for (uint32_t i = 0; i < 3; ++i) {
        to[i] = drift_vec3_subtract(tree->particles[corners[i]].position, tree->point);
    }
    const drift_vec3 normal =
        drift_vec3_cross(drift_vec3_subtract(to[1], to[0]), drift_vec3_subtract(to[2], to[0]));
    const drift_garment_binding blank = {.particles = {corners[0], corners[1], corners[2]}};
    drift_garment_binding under = blank;
    float sum = 0;
    bool inside = true;
    for (uint32_t i = 0; i < 3; ++i) {
        const drift_vec3 start = to[(i + 1) % 3];
        const drift_vec3 side = drift_vec3_subtract(to[(i + 2) % 3], start);
        under.weights[i] = drift_vec3_dot(drift_vec3_cross(start, side), normal);
        sum += under.weights[i];
        if (under.weights[i] <= 0) {
            const float along =
                drift_clamp(-drift_vec3_dot(start, side) / drift_vec3_dot(side, side), 0, 1);
            drift_garment_binding beside = blank;
            beside.weights[(i + 1) % 3] = 1 - along;
            beside.weights[(i + 2) % 3] = along;
            consider(tree, leaf, beside);
            inside = false;
        }
    }
    if (inside) {
        for (uint32_t i = 0; i < 3; ++i) {
            under.weights[i] /= sum;
        }
        consider(tree, leaf, under);
    }
}

static float square_to(const search *tree, uint32_t node)
{
    const drift_bounds box = tree->nodes[node];
    const drift_vec3 way = drift_vec3_subtract(
        drift_vec3_max(box.min, drift_vec3_min(box.max, tree->point)), tree->point);
    return drift_vec3_dot(way, way);
}

static void descend(search *tree, uint32_t node)
{
    if (node >= tree->sheet.count) {
        try_leaf(tree, node - tree->sheet.count);
        return;
    }
    const float squares[] = {square_to(tree, 2 * node), square_to(tree, 2 * node + 1)};
    for (uint32_t turn = 0; turn < 2; ++turn) {
        const uint32_t child = turn ^ (squares[1] < squares[0]);
        if (squares[child] < tree->best.distance * tree->best.distance) {
            descend(tree, 2 * node + child);
        }
    }
}

// What is held follows its own skin exactly, and so meets the body with no crack.
static float share_of(const drift_garment_binding *binding, const drift_garment_particle *particles,
                      float bind_distance)
{
    float free = 0;
    float all = 0;
    for (uint32_t i = 0; i < 3; ++i) {
        free += particles[binding->particles[i]].reach > 0 ? binding->weights[i] : 0;
        all += binding->weights[i];
    }
    return free / all * drift_clamp(2 - 2 * binding->distance / bind_distance, 0, 1);
}

bool drift_tailor_bind(drift_tailoring *tailoring, drift_sheet sheet,
                       const drift_tailoring_desc *desc, drift_arena *scratch, drift_error *error)
{
    const float bind_distance = desc->settings.bind_distance;
    search tree = {.particles = tailoring->particles, .sheet = sheet};
    plant(&tree, scratch);
    tailoring->vertex_count = desc->mesh->vertex_count;
    tailoring->bindings =
        drift_allocate(desc->allocator, tailoring->vertex_count, sizeof(drift_garment_binding));
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < tailoring->vertex_count; ++i) {
        tree.point = desc->mesh->positions[i];
        tree.best.distance = FLT_MAX;
        // The last vertex's triangle is mostly near, and rules out the rest.
        try_leaf(&tree, tree.best_leaf);
        descend(&tree, 1);
        tree.best.share = share_of(&tree.best, tailoring->particles, bind_distance);
        tailoring->bindings[i] = tree.best;
        nearest = drift_min(nearest, tree.best.distance);
    }
    return nearest < bind_distance ||
           drift_fail(
               error, DRIFT_ERROR_ARGUMENT,
               "the garment's mesh does not lie on its sheet: its nearest vertex is %g away, "
               "and bind_distance is %g",
               nearest, bind_distance);
}
