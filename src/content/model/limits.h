// The most that a file may make a reader do. docs/models.md and docs/drft.md state these.
#ifndef DRIFT_CONTENT_MODEL_LIMITS_H
#define DRIFT_CONTENT_MODEL_LIMITS_H

#include "content/model/store.h"

#define DRIFT_MEBIBYTE ((uint64_t)1 << 20)
#define DRIFT_FIXED_ALLOWANCE (256 * DRIFT_MEBIBYTE) // that even the smallest file may make

enum {
    DRIFT_MODEL_MAX_MORPHS = 1024,
    DRIFT_MODEL_MAX_JOINTS = 1 << 16,
    DRIFT_MODEL_MAX_PARTS = 1 << 21,
    DRIFT_MODEL_MAX_DRAWN = 1 << 28, // triangles, lines and points, with instances counted
    DRIFT_POSED_VERTEX_SIZE = 120,   // with every attribute
};

// The bytes that a game may make of a file of that size.
uint64_t drift_model_allowance(uint64_t bytes_read);

// Starts as {.poses.allocator = allocator}, and the caller releases those.
typedef struct drift_scene_cost {
    uint64_t parts, drawn;
    drift_map poses;
} drift_scene_cost;

// Adds what the node's mesh draws, and gives the bytes for those of its poses that are new.
uint64_t drift_model_price_mesh(const drift_model *model, const drift_model_node *node,
                                drift_scene_cost *cost);

#endif
