// Maya writes a skinned mesh's points as they were bound, but its normals as they are posed on the
// frame of the export. Nothing says so; but the normals then fit the faces better once unposed.
#include "content/geometry/vertices.h"
#include "tools/bake/import/fbx/document.h"

#define LEAST_GAIN 1e-3 // in the mean cosine between a face and its corners' normals

static double fit(const drift_geometry *geometry, const drift_vec3 *normals)
{
    double sum = 0;
    for (uint32_t i = 0; i < geometry->index_count; ++i) {
        const drift_vec3 face =
            drift_triangle_normal(geometry->positions, geometry->indices + i - i % 3);
        sum += drift_vec3_dot(face, normals[geometry->indices[i]]);
    }
    return sum / geometry->index_count;
}

static void unpose(drift_geometry *geometry, const drift_joint_matrix *palette)
{
    drift_vec3 *unposed =
        drift_allocate(geometry->allocator, geometry->vertex_count, sizeof(drift_vec3));
    for (uint32_t i = 0; i < geometry->vertex_count; ++i) {
        const drift_joint_matrix blend = drift_influences_blend(&geometry->influences[i], palette);
        const drift_mat3 back = drift_mat3_transpose(drift_joint_matrix_basis(&blend));
        unposed[i] =
            drift_direction_or(drift_mat3_apply(back, geometry->normals[i]), geometry->normals[i]);
    }
    const bool better = fit(geometry, unposed) > fit(geometry, geometry->normals) + LEAST_GAIN;
    drift_free(geometry->allocator, better ? geometry->normals : unposed);
    geometry->normals = better ? unposed : geometry->normals;
}

static void unpose_mesh(drift_builder *builder, const drift_model_node *node,
                        const drift_joint_matrix *nodes)
{
    const drift_model *model = builder->model;
    const drift_model_skin *skin = &model->skins[node->skin];
    drift_joint_matrix *palette = drift_builder_take(builder, skin->joint_count, sizeof(*palette));
    if (!palette) {
        return;
    }
    drift_model_skin_palette(skin, nodes, palette);
    const drift_model_mesh *mesh = &model->meshes[node->mesh];
    for (uint32_t i = 0; i < mesh->primitive_count; ++i) {
        drift_geometry *geometry = &model->primitives[mesh->first_primitive + i].geometry;
        if (geometry->topology == DRIFT_TRIANGLES && geometry->normals) {
            unpose(geometry, palette);
        }
    }
}

void drift_fbx_unpose_normals(drift_fbx_document *document)
{
    drift_builder *builder = document->builder;
    const drift_model *model = builder->model;
    drift_joint_matrix *nodes = drift_builder_take(builder, model->node_count, sizeof(*nodes));
    for (uint32_t i = 0; nodes && i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        const drift_joint_matrix local = drift_joint_matrix_from_pose(&node->rest);
        nodes[i] = node->parent == DRIFT_NONE
                       ? local
                       : drift_joint_matrix_multiply(&nodes[node->parent], &local);
    }
    for (uint32_t i = 0; nodes && i < model->node_count; ++i) {
        if (model->nodes[i].skin != DRIFT_NONE && model->nodes[i].mesh != DRIFT_NONE) {
            unpose_mesh(builder, &model->nodes[i], nodes);
        }
    }
}
