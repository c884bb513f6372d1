#include "tools/bake/passes/nearest.h"

#include "base/sort.h"

enum {
    LEAF_SIZE = 4,
    TRIANGLE_BITS = 32,
};

typedef struct span {
    size_t node;
    uint32_t first, count;
} span;

static span half_of(span whole, uint32_t which)
{
    const uint32_t lower = whole.count / 2;
    return which ? (span){2 * whole.node + 2, whole.first + lower, whole.count - lower}
                 : (span){2 * whole.node + 1, whole.first, lower};
}

static drift_vec3 corner_of(const drift_geometry *mesh, uint32_t triangle, uint32_t corner)
{
    return mesh->positions[mesh->indices[3 * (size_t)triangle + corner]];
}

static drift_vec3 middle_of(const drift_geometry *mesh, uint32_t triangle)
{
    const drift_vec3 two =
        drift_vec3_add(corner_of(mesh, triangle, 0), corner_of(mesh, triangle, 1));
    return drift_vec3_scale(drift_vec3_add(two, corner_of(mesh, triangle, 2)), 1.0f / 3);
}

static void build(const drift_triangle_tree *tree, span at, uint64_t *scratch)
{
    uint64_t *keys = tree->order + at.first;
    drift_bounds box = drift_bounds_empty();
    drift_bounds middles = box;
    for (uint32_t i = 0; i < at.count; ++i) {
        middles = drift_bounds_include(middles, middle_of(tree->mesh, (uint32_t)keys[i]));
        for (uint32_t corner = 0; corner < 3; ++corner) {
            box = drift_bounds_include(box, corner_of(tree->mesh, (uint32_t)keys[i], corner));
        }
    }
    tree->boxes[at.node] = box;
    if (at.count <= LEAF_SIZE) {
        return;
    }
    const drift_vec3 size = drift_bounds_size(middles);
    for (uint32_t i = 0; i < at.count; ++i) {
        const drift_vec3 middle = middle_of(tree->mesh, (uint32_t)keys[i]);
        const float along = size.x >= drift_max(size.y, size.z) ? middle.x
                            : size.y >= size.z                  ? middle.y
                                                                : middle.z;
        keys[i] = (uint64_t)drift_sort_key_from_float(along) << TRIANGLE_BITS | (uint32_t)keys[i];
    }
    drift_sort(keys, scratch, at.count, TRIANGLE_BITS);
    build(tree, half_of(at, 0), scratch);
    build(tree, half_of(at, 1), scratch);
}

drift_triangle_tree drift_triangle_tree_make(const drift_geometry *mesh)
{
    const uint32_t count = mesh->index_count / 3;
    size_t leaves = 1;
    while (leaves * LEAF_SIZE < count) {
        leaves *= 2;
    }
    const drift_triangle_tree tree = {mesh, drift_allocate(NULL, count, sizeof(uint64_t)),
                                      drift_allocate(NULL, 2 * leaves, sizeof(drift_bounds))};
    for (uint32_t i = 0; i < count; ++i) {
        tree.order[i] = i;
    }
    uint64_t *scratch = drift_allocate(NULL, count, sizeof(*scratch));
    build(&tree, (span){0, 0, count}, scratch);
    drift_free(NULL, scratch);
    return tree;
}

void drift_triangle_tree_release(drift_triangle_tree *tree)
{
    drift_free(NULL, tree->order);
    drift_free(NULL, tree->boxes);
    *tree = (drift_triangle_tree){0};
}

static float square_to_triangle(const drift_geometry *mesh, uint32_t triangle, drift_vec3 point)
{
    drift_vec3 edges[3];
    for (uint32_t i = 0; i < 3; ++i) {
        edges[i] = drift_vec3_subtract(corner_of(mesh, triangle, (i + 1) % 3),
                                       corner_of(mesh, triangle, i));
    }
    const drift_vec3 normal = drift_vec3_normalize(drift_vec3_cross(edges[0], edges[1]));
    float least = INFINITY;
    for (uint32_t i = 0; i < 3; ++i) {
        const drift_vec3 offset = drift_vec3_subtract(point, corner_of(mesh, triangle, i));
        if (drift_vec3_dot(drift_vec3_cross(edges[i], offset), normal) <= 0) {
            const float share = drift_vec3_dot(offset, edges[i]) /
                                drift_max(drift_vec3_dot(edges[i], edges[i]), FLT_MIN);
            const drift_vec3 gap =
                drift_vec3_add_scaled(offset, edges[i], -drift_clamp(share, 0, 1));
            least = drift_min(least, drift_vec3_dot(gap, gap));
        }
    }
    const float height =
        drift_vec3_dot(drift_vec3_subtract(point, corner_of(mesh, triangle, 0)), normal);
    return least < INFINITY ? least : height * height;
}

static float square_to_box(drift_bounds box, drift_vec3 point)
{
    const drift_vec3 gap =
        drift_vec3_subtract(drift_vec3_min(drift_vec3_max(point, box.min), box.max), point);
    return drift_vec3_dot(gap, gap);
}

// `best` holds the square of its distance.
static void search(const drift_triangle_tree *tree, span at, drift_vec3 point, drift_nearest *best)
{
    if (at.count <= LEAF_SIZE) {
        for (uint32_t i = 0; i < at.count; ++i) {
            const uint32_t triangle = (uint32_t)tree->order[at.first + i];
            const float square = square_to_triangle(tree->mesh, triangle, point);
            *best = square < best->distance ? (drift_nearest){square, triangle} : *best;
        }
        return;
    }
    const float squares[] = {square_to_box(tree->boxes[half_of(at, 0).node], point),
                             square_to_box(tree->boxes[half_of(at, 1).node], point)};
    for (uint32_t turn = 0; turn < 2; ++turn) {
        const uint32_t which = turn ^ (squares[1] < squares[0]);
        if (squares[which] < best->distance) {
            search(tree, half_of(at, which), point, best);
        }
    }
}

drift_nearest drift_find_nearest(const drift_triangle_tree *tree, drift_vec3 point, uint32_t guess)
{
    drift_nearest best = {square_to_triangle(tree->mesh, guess, point), guess};
    search(tree, (span){0, 0, tree->mesh->index_count / 3}, point, &best);
    best.distance = sqrtf(best.distance);
    return best;
}

static float measure_one_way(const drift_geometry *from, const drift_geometry *to)
{
    drift_triangle_tree tree = drift_triangle_tree_make(to);
    drift_nearest found = {0};
    float most = 0;
    for (uint32_t i = 0; i < from->vertex_count + from->index_count / 3; ++i) {
        const drift_vec3 point =
            i < from->vertex_count ? from->positions[i] : middle_of(from, i - from->vertex_count);
        found = drift_find_nearest(&tree, point, found.triangle);
        most = drift_max(most, found.distance);
    }
    drift_triangle_tree_release(&tree);
    return most;
}

float drift_measure_stray(const drift_geometry *a, const drift_geometry *b)
{
    return a->index_count > 0 && b->index_count > 0
               ? drift_max(measure_one_way(a, b), measure_one_way(b, a))
               : 0;
}
