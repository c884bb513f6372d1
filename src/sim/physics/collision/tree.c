#include "sim/physics/collision/tree.h"

#define REWIND_REACH 4.0f // in its own sizes

enum {
    // Siblings' heights may differ by this much: enough for a huge box to stay near the root, while
    // the depth stays logarithmic whatever the order of insertion.
    MAX_LEAN = 4,
    // A leaf that has not gone far stays in its branch, but only so many times, or the tree decays.
    MAX_NUDGES = 3,
    MAX_NUDGES_BACK = 2 * MAX_NUDGES,
};

static uint32_t take_node(drift_tree *tree)
{
    const uint32_t index = tree->first_free;
    if (index) {
        tree->first_free = tree->nodes.items[index].parent;
        return index;
    }
    const uint32_t fresh = drift_max_u32(tree->nodes.count, 1);
    DRIFT_ARRAY_RESIZE(tree->allocator, &tree->nodes, fresh + 1);
    return fresh;
}

static void give_node(drift_tree *tree, uint32_t index)
{
    tree->nodes.items[index].parent = tree->first_free;
    tree->first_free = index;
}

static void fit(drift_tree_node *nodes, uint32_t index)
{
    const drift_tree_node *left = &nodes[nodes[index].children[0]];
    const drift_tree_node *right = &nodes[nodes[index].children[1]];
    nodes[index].bounds = drift_bounds_union(left->bounds, right->bounds);
    nodes[index].height = 1 + drift_max_u32(left->height, right->height);
}

static bool leans(uint32_t height, uint32_t other)
{
    return height > other + MAX_LEAN || other > height + MAX_LEAN;
}

// Swaps a child of `index` with one of the other child's children.
static void rotate(drift_tree_node *nodes, uint32_t index, uint32_t side, uint32_t nephew_side)
{
    const uint32_t child = nodes[index].children[side];
    const uint32_t sibling = nodes[index].children[!side];
    const uint32_t nephew = nodes[sibling].children[nephew_side];
    nodes[index].children[side] = nephew;
    nodes[nephew].parent = index;
    nodes[sibling].children[nephew_side] = child;
    nodes[child].parent = sibling;
    fit(nodes, sibling);
}

static void improve(drift_tree_node *nodes, uint32_t index)
{
    float best_gain = 0;
    uint32_t best_side = 0;
    uint32_t best_nephew = 0;
    for (uint32_t side = 0; side < 2; side++) {
        const drift_tree_node *child = &nodes[nodes[index].children[side]];
        const drift_tree_node *sibling = &nodes[nodes[index].children[!side]];
        if (sibling->height > child->height + MAX_LEAN) {
            const uint32_t *nephews = sibling->children;
            rotate(nodes, index, side, nodes[nephews[1]].height > nodes[nephews[0]].height);
            return;
        }
        for (uint32_t nephew = 0; nephew < 2 && sibling->height > 0; nephew++) {
            const drift_tree_node *rises = &nodes[sibling->children[nephew]];
            const drift_tree_node *stays = &nodes[sibling->children[!nephew]];
            const float gain = drift_bounds_cost(sibling->bounds) -
                               drift_bounds_cost(drift_bounds_union(child->bounds, stays->bounds));
            if (gain > best_gain && !leans(child->height, stays->height) &&
                !leans(rises->height, 1 + drift_max_u32(child->height, stays->height))) {
                best_gain = gain;
                best_side = side;
                best_nephew = nephew;
            }
        }
    }
    if (best_gain > 0) {
        rotate(nodes, index, best_side, best_nephew);
    }
}

static bool same_bounds(const drift_bounds *a, const drift_bounds *b)
{
    return drift_bounds_contain(a, b) && drift_bounds_contain(b, a);
}

static void mend_upward(drift_tree_node *nodes, uint32_t index)
{
    for (; index; index = nodes[index].parent) {
        const drift_tree_node before = nodes[index];
        improve(nodes, index);
        fit(nodes, index);
        if (before.height == nodes[index].height &&
            same_bounds(&before.bounds, &nodes[index].bounds)) {
            return;
        }
    }
}

static void replace_child(drift_tree *tree, uint32_t parent, uint32_t old, uint32_t fresh)
{
    tree->nodes.items[fresh].parent = parent;
    if (parent) {
        uint32_t *children = tree->nodes.items[parent].children;
        children[children[1] == old] = fresh;
    } else {
        tree->root = fresh;
    }
}

// Goes down by the child that would grow least, or else by the smaller.
static uint32_t find_sibling(const drift_tree *tree, drift_bounds bounds)
{
    const drift_tree_node *nodes = tree->nodes.items;
    uint32_t index = tree->root;
    while (nodes[index].height > 0) {
        float joined[2];
        float growth[2];
        for (uint32_t side = 0; side < 2; side++) {
            const drift_bounds child = nodes[nodes[index].children[side]].bounds;
            joined[side] = drift_bounds_cost(drift_bounds_union(child, bounds));
            growth[side] = joined[side] - drift_bounds_cost(child);
        }
        const bool right = growth[0] == growth[1] ? joined[1] < joined[0] : growth[1] < growth[0];
        index = nodes[index].children[right];
    }
    return index;
}

// From the root, whether or not it was there before.
static void insert(drift_tree *tree, uint32_t item, drift_bounds bounds)
{
    drift_tree_remove(tree, item);
    const uint32_t leaf = take_node(tree);
    tree->nodes.items[leaf] = (drift_tree_node){.bounds = bounds, .children = {0, item}};
    tree->leaves.items[item] = leaf;
    if (!tree->root) {
        tree->root = leaf;
        return;
    }
    const uint32_t sibling = find_sibling(tree, bounds);
    const uint32_t fork = take_node(tree);
    drift_tree_node *nodes = tree->nodes.items;
    nodes[fork] = (drift_tree_node){.children = {sibling, leaf}};
    replace_child(tree, nodes[sibling].parent, sibling, fork);
    nodes[sibling].parent = fork;
    nodes[leaf].parent = fork;
    mend_upward(nodes, fork);
}

void drift_tree_remove(drift_tree *tree, uint32_t item)
{
    if (!drift_tree_has(tree, item)) {
        return;
    }
    const uint32_t leaf = tree->leaves.items[item];
    drift_tree_node *nodes = tree->nodes.items;
    const uint32_t fork = nodes[leaf].parent;
    tree->leaves.items[item] = 0;
    give_node(tree, leaf);
    if (!fork) {
        tree->root = 0;
        return;
    }
    const uint32_t above = nodes[fork].parent;
    replace_child(tree, above, fork, nodes[fork].children[nodes[fork].children[0] == leaf]);
    give_node(tree, fork);
    mend_upward(nodes, above);
}

// Nudges a leaf, and has its branches hold it. None of them shrinks.
static void grow_to(drift_tree_node *nodes, drift_tree_node *leaf, const drift_bounds *bounds)
{
    leaf->children[0]++;
    leaf->bounds = *bounds;
    for (uint32_t index = leaf->parent;
         index && !drift_bounds_contain(&nodes[index].bounds, bounds);
         index = nodes[index].parent) {
        nodes[index].bounds = drift_bounds_union(nodes[index].bounds, *bounds);
    }
}

void drift_tree_stretch(drift_tree *tree, uint32_t item, const drift_bounds *bounds)
{
    if (item >= tree->leaves.count) {
        DRIFT_ARRAY_RESIZE(tree->allocator, &tree->leaves, item + 1);
    }
    const uint32_t leaf = tree->leaves.items[item];
    drift_tree_node *nodes = tree->nodes.items;
    if (!leaf || !drift_bounds_overlap(&nodes[leaf].bounds, bounds)) {
        insert(tree, item, *bounds);
    } else if (!same_bounds(&nodes[leaf].bounds, bounds)) {
        grow_to(nodes, &nodes[leaf], bounds);
    }
}

void drift_tree_settle(drift_tree *tree, uint32_t item)
{
    if (!drift_tree_has(tree, item)) {
        return;
    }
    const drift_tree_node leaf = tree->nodes.items[tree->leaves.items[item]];
    if (leaf.children[0] > MAX_NUDGES) {
        insert(tree, item, leaf.bounds);
    } else if (leaf.children[0] > 0) {
        mend_upward(tree->nodes.items, leaf.parent);
    }
}

void drift_tree_set(drift_tree *tree, uint32_t item, drift_bounds bounds)
{
    drift_tree_stretch(tree, item, &bounds);
    drift_tree_settle(tree, item);
}

void drift_tree_rewind(drift_tree *tree, uint32_t item, const drift_bounds *bounds)
{
    if (!drift_tree_has(tree, item)) {
        return;
    }
    drift_tree_node *nodes = tree->nodes.items;
    drift_tree_node *leaf = &nodes[tree->leaves.items[item]];
    if (same_bounds(&leaf->bounds, bounds)) {
        return;
    }
    const drift_vec3 reach = drift_vec3_scale(drift_bounds_size(*bounds), REWIND_REACH);
    const drift_bounds near = {drift_vec3_subtract(bounds->min, reach),
                               drift_vec3_add(bounds->max, reach)};
    if (leaf->children[0] >= MAX_NUDGES_BACK || !drift_bounds_contain(&near, &leaf->bounds)) {
        drift_tree_set(tree, item, *bounds);
        return;
    }
    grow_to(nodes, leaf, bounds);
}

void drift_tree_reserve(drift_tree *tree, uint32_t items)
{
    DRIFT_ARRAY_RESERVE(tree->allocator, &tree->nodes, 2 * (size_t)items);
    DRIFT_ARRAY_RESERVE(tree->allocator, &tree->leaves, items);
}

void drift_tree_release(drift_tree *tree)
{
    DRIFT_ARRAY_FREE(tree->allocator, &tree->nodes);
    DRIFT_ARRAY_FREE(tree->allocator, &tree->leaves);
}

static void overlap_below(const drift_tree_node *nodes, uint32_t index, const drift_bounds *bounds,
                          drift_tree_visitor *visit, void *user)
{
    while (nodes[index].height > 0) {
        const uint32_t *children = nodes[index].children;
        const bool left = drift_bounds_overlap(&nodes[children[0]].bounds, bounds);
        const bool right = drift_bounds_overlap(&nodes[children[1]].bounds, bounds);
        if (left && right) {
            overlap_below(nodes, children[0], bounds, visit, user);
        } else if (!left && !right) {
            return;
        }
        index = children[right];
    }
    visit(user, nodes[index].children[1]);
}

void drift_tree_overlap(const drift_tree *tree, const drift_bounds *bounds,
                        drift_tree_visitor *visit, void *user)
{
    if (tree->root && drift_bounds_overlap(&tree->nodes.items[tree->root].bounds, bounds)) {
        overlap_below(tree->nodes.items, tree->root, bounds, visit, user);
    }
}

static void probe_below(const drift_tree_node *nodes, uint32_t index, const drift_probe *probe,
                        drift_tree_visitor *visit, void *user)
{
    const uint32_t *children = nodes[index].children;
    if (nodes[index].height == 0) {
        visit(user, children[1]);
        return;
    }
    const float entries[] = {drift_probe_entry(probe, &nodes[children[0]].bounds),
                             drift_probe_entry(probe, &nodes[children[1]].bounds)};
    const uint32_t nearer = entries[1] < entries[0];
    for (uint32_t turn = 0; turn < 2; turn++) {
        if (drift_probe_reaches(probe, entries[nearer ^ turn])) {
            probe_below(nodes, children[nearer ^ turn], probe, visit, user);
        }
    }
}

void drift_tree_probe(const drift_tree *tree, const drift_probe *probe, drift_tree_visitor *visit,
                      void *user)
{
    const drift_tree_node *nodes = tree->nodes.items;
    if (tree->root &&
        drift_probe_reaches(probe, drift_probe_entry(probe, &nodes[tree->root].bounds))) {
        probe_below(nodes, tree->root, probe, visit, user);
    }
}
