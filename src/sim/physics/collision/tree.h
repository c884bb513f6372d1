// A tree of boxes that can be changed one at a time. Its shape depends on its history, so it is a
// cache: nothing may depend on the order in which it finds things.
#ifndef DRIFT_PHYSICS_TREE_H
#define DRIFT_PHYSICS_TREE_H

#include "base/array.h"
#include "sim/physics/collision/probe.h"

typedef struct drift_tree_node {
    drift_bounds bounds;
    uint32_t children[2]; // a leaf has how often it has been nudged, then its item
    uint32_t parent;      // or the next free node
    uint32_t height;
} drift_tree_node;

// Starts as {.allocator = allocator}. Node 0 stands for none.
typedef struct drift_tree {
    const drift_allocator *allocator;
    DRIFT_ARRAY(drift_tree_node) nodes;
    DRIFT_ARRAY(uint32_t) leaves; // for each item
    uint32_t root, first_free;
} drift_tree;

typedef void drift_tree_visitor(void *user, uint32_t item);

static inline bool drift_tree_has(const drift_tree *tree, uint32_t item)
{
    return item < tree->leaves.count && tree->leaves.items[item];
}

void drift_tree_reserve(drift_tree *tree, uint32_t items);
void drift_tree_release(drift_tree *tree);
// Adds or moves an item.
void drift_tree_set(drift_tree *tree, uint32_t item, drift_bounds bounds);
// The two halves of that. The first is quick, and leaves the tree right but loose. The second may
// come any time later, ignores an absent item and allocates nothing.
void drift_tree_stretch(drift_tree *tree, uint32_t item, const drift_bounds *bounds);
void drift_tree_settle(drift_tree *tree, uint32_t item);
// Moves an item that is likely to come back: its branches grow, and go on covering where it was.
// Both of these ignore an absent item.
void drift_tree_rewind(drift_tree *tree, uint32_t item, const drift_bounds *bounds);
void drift_tree_remove(drift_tree *tree, uint32_t item);

void drift_tree_overlap(const drift_tree *tree, const drift_bounds *bounds,
                        drift_tree_visitor *visit, void *user);
// Nearer items tend to come first.
void drift_tree_probe(const drift_tree *tree, const drift_probe *probe, drift_tree_visitor *visit,
                      void *user);

#endif
