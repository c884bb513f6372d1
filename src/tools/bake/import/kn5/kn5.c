// The header, the nodes and their meshes, and the collider beside them.
#include "tools/bake/import/kn5/kn5.h"

#include "tools/bake/import/formats.h"
#include "tools/bake/import/polygons.h"

#define MARK "sc6969"
#define ENCRYPTION_MARK "__AC_SHADERS_PATCH_KN5ENC"
#define COLLIDER "collider.kn5"

enum {
    OLDEST_VERSION = 4,
    FIRST_WITH_LONG_HEADER = 6,
    NEWEST_VERSION = 6,
    ENCRYPTION_FOOTER = 64, // the bytes at the end that hold its mark
    VERTEX_FLOATS = 11,     // a position, a normal, a UV and a tangent
    BONES_A_VERTEX = 4,
    SKINNED_VERTEX_FLOATS = VERTEX_FLOATS + 2 * BONES_A_VERTEX,
    SPHERE_SIZE = 16,
};

typedef enum node_class {
    PLAIN = 1,
    MESH,
    SKINNED_MESH,
} node_class;

typedef struct bone {
    uint32_t skin, joint;
    drift_words name;
} bone;

typedef struct reader {
    drift_kn5 kn5;
    bool shows_all;
    drift_map nodes; // by name
    DRIFT_ARRAY(bone) bones;
} reader;

bool drift_is_kn5(drift_bytes file)
{
    return drift_bytes_start_with(file, MARK);
}

static drift_affine take_matrix(drift_kn5 *kn5)
{
    drift_mat4 matrix;
    drift_kn5_take_floats(kn5, matrix.m, DRIFT_COUNT(matrix.m));
    return drift_affine_from_mat4(&matrix);
}

static uint32_t read_skin(reader *work, drift_words name)
{
    drift_builder *builder = work->kn5.builder;
    const uint32_t count = drift_kn5_take_number(&work->kn5, 4);
    const uint32_t skin = count ? drift_builder_add_skin(builder, name, count) : DRIFT_NONE;
    for (uint32_t i = 0; i < count && !builder->failed; ++i) {
        const bone named = {skin, i, drift_kn5_take_text(&work->kn5)};
        const drift_affine inverse_bind = take_matrix(&work->kn5);
        builder->model->skins[skin].inverse_binds[i] =
            drift_joint_matrix_from_affine(&inverse_bind);
        DRIFT_ARRAY_PUSH(builder->allocator, &work->bones, named);
    }
    return skin;
}

static void read_vertex(drift_kn5 *kn5, drift_polygon_vertex *vertex, drift_influences *influences)
{
    float values[SKINNED_VERTEX_FLOATS];
    drift_kn5_take_floats(kn5, values, influences ? SKINNED_VERTEX_FLOATS : VERTEX_FLOATS);
    vertex->position = drift_vec3_make(values[0], values[1], values[2]);
    vertex->normal = drift_vec3_make(values[3], values[4], values[5]);
    vertex->uvs[0] = (drift_vec2){values[6], 1 - values[7]};
    for (uint32_t i = 0; influences && i < BONES_A_VERTEX; ++i) {
        const float joint = values[VERTEX_FLOATS + BONES_A_VERTEX + i];
        if (joint >= 0 && joint < (float)DRIFT_MODEL_MAX_JOINTS) {
            drift_influences_add(influences, (uint32_t)joint, values[VERTEX_FLOATS + i]);
        }
    }
}

static uint32_t read_mesh(drift_kn5 *kn5, drift_words name, bool skinned)
{
    drift_builder *builder = kn5->builder;
    const uint64_t count = drift_kn5_take_number(kn5, 4);
    const uint64_t width = sizeof(float) * (skinned ? SKINNED_VERTEX_FLOATS : VERTEX_FLOATS);
    drift_kn5 stored = {builder, .rest = drift_kn5_take(kn5, count * width)};
    const drift_bytes indices = drift_kn5_take(kn5, (uint64_t)drift_kn5_take_number(kn5, 4) * 2);
    const uint32_t material = drift_kn5_take_number(kn5, 4);
    drift_polygon_vertex *vertices = drift_builder_take(builder, count, sizeof(*vertices));
    drift_influences *influences =
        skinned ? drift_builder_take(builder, count, sizeof(*influences)) : NULL;
    for (uint32_t i = 0; i < count && !builder->failed; ++i) {
        vertices[i] = drift_polygon_vertex_at((drift_vec3){0}, i);
        read_vertex(&stored, &vertices[i], influences ? &influences[i] : NULL);
    }
    drift_polygons polygons = {builder, .uv_set_count = 1, .influences = influences};
    for (size_t i = 0; i < indices.size / 2 && !builder->failed; ++i) {
        const uint64_t index = drift_little_bits(indices.data + 2 * i, 2);
        if (index >= count) {
            drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                               "the mesh \"%.*s\" uses a vertex that it lacks", DRIFT_QUOTED(name));
            break;
        }
        drift_polygons_add_corner(&polygons, &vertices[index]);
        if (i % 3 == 2) {
            drift_polygons_end_face(
                &polygons, material < builder->model->material_count ? material : DRIFT_NONE, 1);
        }
    }
    return drift_polygons_finish(&polygons, name);
}

static void read_mesh_node(reader *work, uint32_t node, drift_words name, bool skinned)
{
    drift_kn5 *kn5 = &work->kn5;
    drift_kn5_take(kn5, 1); // whether it casts shadows
    bool shown = drift_kn5_take_number(kn5, 1);
    drift_kn5_take(kn5, 1); // whether it is drawn late
    const uint32_t skin = skinned ? read_skin(work, name) : DRIFT_NONE;
    drift_builder_place_mesh(kn5->builder, node, read_mesh(kn5, name, skinned));
    drift_kn5_take(kn5, 4); // its layer
    // It is drawn between these. One that starts far off stands in for another.
    float distances[2];
    drift_kn5_take_floats(kn5, distances, DRIFT_COUNT(distances));
    shown &= !(distances[0] > 0);
    if (!skinned) {
        drift_kn5_take(kn5, SPHERE_SIZE);
        shown &= drift_kn5_take_number(kn5, 1) != 0;
    }
    if (!kn5->builder->failed) {
        kn5->builder->model->nodes[node].skin = skin;
        kn5->builder->model->nodes[node].in_scene &= shown || work->shows_all;
    }
}

static void read_node(reader *work, uint32_t parent, uint32_t depth)
{
    drift_kn5 *kn5 = &work->kn5;
    drift_builder *builder = kn5->builder;
    const uint32_t kind = drift_kn5_take_number(kn5, 4);
    const drift_words name = drift_kn5_take_text(kn5);
    const uint32_t child_count = drift_kn5_take_number(kn5, 4);
    const bool active = drift_kn5_take_number(kn5, 1);
    if (kind < PLAIN || kind > SKINNED_MESH) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT, "it has a node of the unknown class %u",
                           kind);
    } else if (depth > DRIFT_IMPORT_MAX_DEPTH) {
        drift_builder_refuse_depth(builder, "nodes");
    }
    const drift_affine local = kind == PLAIN ? take_matrix(kn5) : drift_affine_identity();
    const uint32_t node = drift_builder_add_node(builder, name, parent, &local);
    if (builder->failed) {
        return;
    }
    builder->model->nodes[node].in_scene = active || work->shows_all;
    if (!drift_map_find(&work->nodes, drift_words_key(name), NULL)) {
        drift_map_set(&work->nodes, drift_words_key(name), node);
    }
    if (kind != PLAIN) {
        read_mesh_node(work, node, name, kind == SKINNED_MESH);
    }
    for (uint32_t i = 0; i < child_count && !builder->failed; ++i) {
        read_node(work, node, depth + 1);
    }
}

// An encrypted file starts with a whole model, but one that has been spoiled.
static void read_header(drift_kn5 *kn5)
{
    drift_words footer = drift_words_of_bytes(kn5->rest);
    footer.at = kn5->rest.size > ENCRYPTION_FOOTER ? footer.end - ENCRYPTION_FOOTER : footer.at;
    if (!drift_is_kn5(kn5->rest)) {
        drift_builder_fail(kn5->builder, DRIFT_ERROR_FORMAT, "it does not start as a .kn5 does");
    } else if (drift_words_find(footer, ENCRYPTION_MARK)) {
        drift_builder_fail(kn5->builder, DRIFT_ERROR_UNSUPPORTED,
                           "it is encrypted; ask its author for a copy that is not");
    }
    drift_kn5_take(kn5, sizeof(MARK) - 1);
    const uint32_t version = drift_kn5_take_number(kn5, 4);
    if (version < OLDEST_VERSION || version > NEWEST_VERSION) {
        drift_builder_fail(kn5->builder, DRIFT_ERROR_UNSUPPORTED,
                           "it is a .kn5 of version %u, and only %d to %d are read", version,
                           OLDEST_VERSION, NEWEST_VERSION);
    }
    kn5->version = version;
    drift_kn5_take(kn5, version >= FIRST_WITH_LONG_HEADER ? 4 : 0);
}

static void read_model(drift_builder *builder, drift_bytes file, bool shows_all)
{
    reader work = {{builder, .rest = file}, shows_all, .nodes = {.allocator = builder->allocator}};
    read_header(&work.kn5);
    drift_kn5_read_materials(&work.kn5);
    read_node(&work, DRIFT_NONE, 0);
    for (uint32_t i = 0; i < work.bones.count && !builder->failed; ++i) {
        const bone *named = &work.bones.items[i];
        uint32_t *joint = &builder->model->skins[named->skin].joints[named->joint];
        if (!drift_map_find(&work.nodes, drift_words_key(named->name), joint)) {
            drift_builder_fail(builder, DRIFT_ERROR_FORMAT, "it has no node for the bone \"%.*s\"",
                               DRIFT_QUOTED(named->name));
        }
    }
    drift_map_release(&work.nodes);
    DRIFT_ARRAY_FREE(builder->allocator, &work.bones);
}

static void read_collider(drift_builder *builder, const char *path)
{
    drift_bytes file;
    drift_error cause;
    drift_model *collider = NULL;
    if (drift_builder_read(builder, path, &file, &cause)) {
        drift_import_options options = builder->options;
        options.model.skip_images = true;
        drift_builder own;
        drift_builder_begin(&own, path, file.size, &options, &cause);
        read_model(&own, file, true);
        collider = drift_builder_finish(&own);
    }
    if (collider) {
        builder->model->collision = drift_model_triangles(collider, builder->allocator, NULL);
    } else {
        drift_builder_fail(builder, cause.code, "its collider cannot be read: %s", cause.message);
    }
    drift_model_destroy(collider);
}

void drift_read_kn5(drift_builder *builder, drift_bytes file)
{
    const bool is_collider = drift_text_matches(drift_path_name(builder->path), COLLIDER);
    read_model(builder, file, is_collider);
    const bool alone = is_collider || builder->options.model.self_contained;
    const char *collider =
        alone ? NULL : drift_builder_find(builder, builder->path, COLLIDER, false);
    if (collider) {
        read_collider(builder, collider);
    }
    if (!builder->failed) {
        drift_report(builder->options.model.logger, DRIFT_LOG_WARNING,
                     "%s: .kn5 is read from public descriptions, and is untried on real files",
                     builder->path);
    }
}
