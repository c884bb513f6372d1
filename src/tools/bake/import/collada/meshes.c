// Assimp's meshes and materials. It makes a mesh for each material, with a vertex for each corner.
#include "tools/bake/import/looks.h"
#include "tools/bake/import/polygons.h"

#if DRIFT_WITH_ASSIMP

#include "tools/bake/import/collada/scene.h"

#include <assimp/material.h>
#include <string.h>

typedef struct mesh_reader {
    drift_collada *work;
    drift_polygons polygons;
    drift_map known_points, known_joints;
    uint32_t first_point; // of the mesh being read
    drift_influences *influences;
    drift_model_skin *skin;
    const struct aiNode *source;
} mesh_reader;

static drift_vec3 get_color(const struct aiMaterial *material, const char *key, unsigned type,
                            unsigned index, drift_vec3 fallback)
{
    struct aiColor4D color = {fallback.x, fallback.y, fallback.z, 1};
    aiGetMaterialColor(material, key, type, index, &color);
    return drift_vec3_make(color.r, color.g, color.b);
}

static float get_float(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, float fallback)
{
    aiGetMaterialFloatArray(material, key, type, index, &fallback, NULL);
    return fallback;
}

static uint32_t read_image(const drift_collada *work, const char *name)
{
    drift_builder *builder = work->builder;
    double index = -1;
    if (*name != '*' ||
        !drift_words_take_number(&(drift_words){name + 1, strchr(name, 0)}, &index)) {
        return drift_builder_add_image_file(builder, builder->path,
                                            drift_builder_copy_text(builder, drift_words_of(name)));
    }
    if (!(index >= 0 && index < work->scene->mNumTextures)) {
        return DRIFT_NONE;
    }
    // Its width is the size of its file, which must outlast the scene.
    const struct aiTexture *texture = work->scene->mTextures[(uint32_t)index];
    uint8_t *bytes = drift_builder_take(builder, texture->mWidth, 1);
    return bytes ? drift_builder_add_image_bytes(
                       builder, texture->mFilename.data,
                       (drift_bytes){memcpy(bytes, texture->pcData, texture->mWidth),
                                     texture->mWidth})
                 : DRIFT_NONE;
}

static void read_maps(const drift_collada *work, const struct aiMaterial *material,
                      drift_look *look)
{
    static const struct {
        enum aiTextureType type;
        drift_look_map kind;
    } maps[] = {{aiTextureType_DIFFUSE, DRIFT_LOOK_COLOR},
                {aiTextureType_OPACITY, DRIFT_LOOK_OPACITY},
                {aiTextureType_NORMALS, DRIFT_LOOK_BUMP},
                {aiTextureType_EMISSIVE, DRIFT_LOOK_EMISSIVE}};
    for (uint32_t i = 0; i < DRIFT_COUNT(maps); ++i) {
        struct aiString name;
        if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(maps[i].type, 0), &name) ==
                aiReturn_SUCCESS &&
            name.length > 0) {
            look->maps[maps[i].kind].image = read_image(work, name.data);
        }
    }
}

static uint32_t read_material(const drift_collada *work, const struct aiMaterial *material)
{
    const drift_vec3 black = {0, 0, 0};
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    drift_look look = drift_look_defaults(drift_words_of(name.data));
    drift_surface *surface = &look.surface;
    surface->color = get_color(material, AI_MATKEY_COLOR_DIFFUSE, surface->color);
    surface->emissive = get_color(material, AI_MATKEY_COLOR_EMISSIVE, black);
    surface->alpha = get_float(material, AI_MATKEY_OPACITY, 1);
    surface->double_sided = get_float(material, AI_MATKEY_TWOSIDED, 0) != 0;
    // Blender writes linear colours, and says nothing of roughness.
    if (!work->by_blender) {
        const float shading = get_float(material, AI_MATKEY_SHADING_MODEL, 0);
        const bool shines =
            (shading == (float)aiShadingMode_Phong || shading == (float)aiShadingMode_Blinn) &&
            drift_vec3_length(get_color(material, AI_MATKEY_COLOR_SPECULAR, black)) > 0;
        surface->color = drift_color_to_linear(surface->color);
        surface->roughness =
            shines ? drift_roughness_of_exponent(get_float(material, AI_MATKEY_SHININESS, 0)) : 1;
    }
    read_maps(work, material, &look);
    return drift_builder_add_look(work->builder, &look);
}

static uint32_t use_material(const drift_collada *work, uint32_t index)
{
    if (index >= work->scene->mNumMaterials) {
        return DRIFT_NONE;
    }
    if (work->materials[index] == DRIFT_NONE) {
        work->materials[index] = read_material(work, work->scene->mMaterials[index]);
    }
    return work->materials[index];
}

// These two leave out the root, which holds only the file's unit and axes.
static drift_affine parent_world_of(const struct aiNode *source)
{
    drift_affine world = drift_affine_identity();
    for (source = source->mParent; source && source->mParent; source = source->mParent) {
        const drift_affine local = drift_collada_affine(&source->mTransformation);
        world = drift_affine_multiply(&local, &world);
    }
    return world;
}

static drift_affine world_of(const drift_model *model, uint32_t node)
{
    drift_affine world = drift_affine_identity();
    for (; node != DRIFT_NONE && model->nodes[node].parent != DRIFT_NONE;
         node = model->nodes[node].parent) {
        world = drift_affine_multiply(&model->nodes[node].local, &world);
    }
    return world;
}

// Assimp has joined the inverse bind and the bind shape. Blender's joints are saved as they were
// bound, so the two can be parted, to put in what its bind shape lacks.
static drift_affine bind_of(const mesh_reader *reader, const struct aiBone *bone, uint32_t node)
{
    const drift_affine bind = drift_collada_affine(&bone->mOffsetMatrix);
    if (!reader->work->binds_within_parents) {
        return bind;
    }
    const drift_affine joint = world_of(reader->work->builder->model, node);
    const drift_affine parent = parent_world_of(reader->source);
    const drift_affine undo = drift_affine_inverse(&joint);
    drift_affine shape = drift_affine_multiply(&joint, &bind);
    shape = drift_affine_multiply(&parent, &shape);
    return drift_affine_multiply(&undo, &shape);
}

static void read_bones(mesh_reader *reader, const struct aiMesh *mesh)
{
    drift_model_skin *skin = reader->skin;
    for (uint32_t i = 0; skin && i < mesh->mNumBones; ++i) {
        const struct aiBone *bone = mesh->mBones[i];
        const uint32_t node = drift_collada_node(reader->work, &bone->mName);
        uint32_t joint = skin->joint_count;
        if (!drift_map_find(&reader->known_joints, node, &joint)) {
            const drift_affine bind = bind_of(reader, bone, node);
            drift_map_set(&reader->known_joints, node, joint);
            skin->joints[joint] = node;
            skin->inverse_binds[skin->joint_count++] = drift_joint_matrix_from_affine(&bind);
        }
        for (uint32_t k = 0; k < bone->mNumWeights; ++k) {
            const struct aiVertexWeight *weight = &bone->mWeights[k];
            if (weight->mVertexId < mesh->mNumVertices) {
                drift_influences_add(&reader->influences[reader->first_point + weight->mVertexId],
                                     joint, weight->mWeight);
            }
        }
    }
}

// The first vertex that lies and moves as this one does stands for them all, so that they weld.
static uint32_t find_point(mesh_reader *reader, drift_vec3 position, uint32_t point)
{
    uint64_t key = drift_hash_bytes(&position, sizeof(position), 0);
    if (reader->influences) {
        key = drift_hash_bytes(&reader->influences[point], sizeof(drift_influences), key);
    }
    if (!drift_map_find(&reader->known_points, key, &point)) {
        drift_map_set(&reader->known_points, key, point);
    }
    return point;
}

static void add_corner(mesh_reader *reader, const struct aiMesh *mesh, uint32_t index)
{
    drift_polygons *polygons = &reader->polygons;
    const drift_vec3 position = drift_collada_vector(mesh->mVertices[index]);
    drift_polygon_vertex vertex = drift_polygon_vertex_at(
        position, find_point(reader, position, reader->first_point + index));
    if (mesh->mNormals) {
        vertex.normal = drift_collada_vector(mesh->mNormals[index]);
    }
    for (uint32_t set = 0; set < DRIFT_UV_SETS && mesh->mTextureCoords[set]; ++set) {
        const struct aiVector3D uv = mesh->mTextureCoords[set][index];
        vertex.uvs[set] = (drift_vec2){uv.x, uv.y};
        polygons->uv_set_count = drift_max_u32(polygons->uv_set_count, set + 1);
    }
    if (mesh->mColors[0]) {
        const struct aiColor4D color = mesh->mColors[0][index];
        vertex.color = drift_vec4_from(
            drift_color_to_linear(drift_vec3_make(color.r, color.g, color.b)), color.a);
        polygons->has_colors = true;
    }
    drift_polygons_add_corner(polygons, &vertex);
}

static void read_faces(mesh_reader *reader, const struct aiMesh *mesh)
{
    const uint32_t material = use_material(reader->work, mesh->mMaterialIndex);
    for (uint32_t i = 0; i < mesh->mNumFaces; ++i) {
        for (uint32_t k = 0; k < mesh->mFaces[i].mNumIndices; ++k) {
            if (mesh->mFaces[i].mIndices[k] >= mesh->mNumVertices) {
                drift_builder_fail(reader->work->builder, DRIFT_ERROR_FORMAT,
                                   "a face of \"%.80s\" names a vertex that it lacks",
                                   mesh->mName.data);
                return;
            }
            add_corner(reader, mesh, mesh->mFaces[i].mIndices[k]);
        }
        drift_polygons_end_face(&reader->polygons, material, 1);
    }
}

static void begin_skin(mesh_reader *reader, const struct aiNode *source, uint32_t node)
{
    drift_builder *builder = reader->work->builder;
    uint64_t points = 0;
    uint32_t bones = 0;
    for (uint32_t i = 0; i < source->mNumMeshes; ++i) {
        const struct aiMesh *mesh = reader->work->scene->mMeshes[source->mMeshes[i]];
        points += mesh->mNumVertices;
        bones += mesh->mNumBones;
    }
    const uint32_t skin =
        bones ? drift_builder_add_skin(builder, drift_words_of(source->mName.data), bones)
              : DRIFT_NONE;
    if (skin != DRIFT_NONE) {
        builder->model->nodes[node].skin = skin;
        reader->skin = &builder->model->skins[skin];
        reader->skin->joint_count = 0;
        reader->influences = drift_builder_take(builder, points, sizeof(drift_influences));
        reader->polygons.influences = reader->influences;
    }
}

void drift_collada_read_mesh(drift_collada *work, const struct aiNode *source, uint32_t node)
{
    drift_builder *builder = work->builder;
    mesh_reader reader = {work,
                          {builder, .crease = DRIFT_USUAL_CREASE},
                          {.allocator = builder->allocator},
                          .known_joints = {.allocator = builder->allocator},
                          .source = source};
    begin_skin(&reader, source, node);
    for (uint32_t i = 0; i < source->mNumMeshes && !builder->failed; ++i) {
        const struct aiMesh *mesh = work->scene->mMeshes[source->mMeshes[i]];
        read_bones(&reader, mesh);
        read_faces(&reader, mesh);
        reader.first_point += mesh->mNumVertices;
    }
    const struct aiMesh *first = work->scene->mMeshes[source->mMeshes[0]];
    drift_builder_place_mesh(
        builder, node, drift_polygons_finish(&reader.polygons, drift_words_of(first->mName.data)));
    drift_map_release(&reader.known_points);
    drift_map_release(&reader.known_joints);
}

#endif
