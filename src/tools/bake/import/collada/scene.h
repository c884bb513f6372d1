// A Collada file, once assimp has read it. This exists only with DRIFT_WITH_ASSIMP.
#ifndef DRIFT_TOOLS_IMPORT_COLLADA_SCENE_H
#define DRIFT_TOOLS_IMPORT_COLLADA_SCENE_H

#include "tools/bake/import/builder.h"

#include <assimp/scene.h>

typedef struct drift_collada {
    drift_builder *builder;
    const struct aiScene *scene;
    bool by_blender;
    bool binds_within_parents; // a skin's bind shape leaves out its node's ancestors
    drift_map nodes;           // by the hash of a name
    uint32_t *materials;       // for each of the scene's; DRIFT_NONE until it is used
} drift_collada;

static inline drift_vec3 drift_collada_vector(struct aiVector3D v)
{
    return drift_vec3_make(v.x, v.y, v.z);
}

static inline drift_affine drift_collada_affine(const struct aiMatrix4x4 *m)
{
    return (drift_affine){
        .basis = {{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
        .origin = {m->a4, m->b4, m->c4}};
}

// DRIFT_NONE if there is none.
static inline uint32_t drift_collada_node(const drift_collada *work, const struct aiString *name)
{
    uint32_t node = DRIFT_NONE;
    drift_map_find(&work->nodes, drift_hash_text(name->data), &node);
    return node;
}

// All the meshes of `source` as one, with its skin and materials, shown at `node`.
void drift_collada_read_mesh(drift_collada *work, const struct aiNode *source, uint32_t node);

#endif
