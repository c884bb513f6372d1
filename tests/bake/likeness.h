// Compares two models by what they show, however their nodes and vertices are arranged.
#ifndef DRIFT_TESTS_BAKE_LIKENESS_H
#define DRIFT_TESTS_BAKE_LIKENESS_H

#include "content/model/store.h"
#include "support/test.h"

// Every part as its nodes now pose it, in the model's axes.
static inline drift_geometry whole_shape(drift_model *model)
{
    drift_geometry shape = {0};
    for (const drift_model_part *part = model->parts; part < model->parts + model->part_count;
         ++part) {
        const drift_model_node *node = &model->nodes[part->node];
        drift_geometry own = drift_model_at_rest(drift_model_store_of(model), node,
                                                 &model->primitives[part->primitive]);
        const drift_affine place = node->skin == DRIFT_NONE ? node->world : drift_affine_identity();
        drift_geometry_append(&shape, &own, &place, (drift_vec4){1, 1, 1, 1});
        drift_geometry_release(&own);
    }
    return shape;
}

static inline bool vertices_match(const drift_geometry *a, uint32_t i, const drift_geometry *b,
                                  uint32_t k, float distance)
{
    bool same =
        drift_vec3_length(drift_vec3_subtract(a->positions[i], b->positions[k])) <= distance &&
        drift_vec3_dot(a->normals[i], b->normals[k]) > 0.9999f;
    for (uint32_t set = 0; set < DRIFT_UV_SETS && same; ++set) {
        same = !a->uvs[set] || !b->uvs[set] ||
               fabsf(a->uvs[set][i].x - b->uvs[set][k].x) +
                       fabsf(a->uvs[set][i].y - b->uvs[set][k].y) <
                   1e-4f;
    }
    const drift_vec3 white = {1, 1, 1};
    return same && drift_vec3_length(drift_vec3_subtract(
                       a->colors ? drift_vec4_xyz(a->colors[i]) : white,
                       b->colors ? drift_vec4_xyz(b->colors[k]) : white)) < 1e-3f;
}

static inline uint32_t count_unmatched(const drift_geometry *a, const drift_geometry *b,
                                       float distance)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < a->vertex_count; ++i) {
        uint32_t k = 0;
        while (k < b->vertex_count && !vertices_match(a, i, b, k, distance)) {
            ++k;
        }
        count += k == b->vertex_count;
    }
    return count;
}

// The vertices of either that have none like them in the other. It releases both.
static inline uint32_t count_differences(drift_geometry a, drift_geometry b, float distance)
{
    assert_int_equal(a.index_count, b.index_count);
    const uint32_t count = count_unmatched(&a, &b, distance) + count_unmatched(&b, &a, distance);
    drift_geometry_release(&a);
    drift_geometry_release(&b);
    return count;
}

#endif
