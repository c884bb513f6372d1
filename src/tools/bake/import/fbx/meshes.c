// A model's geometry, with its skin and blend shapes.
#include "content/geometry/vertices.h"
#include "tools/bake/import/fbx/document.h"
#include "tools/bake/import/looks.h"
#include "tools/bake/import/polygons.h"

// What a layer has one value for.
typedef enum spread {
    BY_CORNER,
    BY_POINT,
    BY_FACE,
    BY_MESH,
    SPREADS,
} spread;

typedef struct layer {
    drift_fbx_numbers values, indices;
    spread spread;
    uint32_t width;
} layer;

typedef struct mesh_reader {
    drift_fbx_document *document;
    drift_builder *builder;
    drift_fbx_object *model;
    const drift_fbx_object *geometry;
    drift_fbx_numbers points;
    uint32_t point_count;
    drift_affine place; // which goes into the vertices
    DRIFT_ARRAY(uint32_t) materials;
    layer normals, uvs[DRIFT_UV_SETS], colors, material_slots, smoothing;
    drift_polygons polygons;
} mesh_reader;

static layer read_layer(const mesh_reader *reader, const drift_fbx_record *record,
                        const char *values, const char *indices, uint32_t width)
{
    const drift_words mapping =
        drift_fbx_text(drift_fbx_child(record, "MappingInformationType"), 0);
    const drift_words reference =
        drift_fbx_text(drift_fbx_child(record, "ReferenceInformationType"), 0);
    layer result = {.width = width};
    result.spread = drift_words_are(mapping, "ByPolygonVertex") ? BY_CORNER
                    : drift_words_find(mapping, "ByVert")       ? BY_POINT
                    : drift_words_are(mapping, "ByPolygon")     ? BY_FACE
                    : drift_words_are(mapping, "AllSame")       ? BY_MESH
                                                                : SPREADS;
    if (result.spread != SPREADS) {
        result.values = drift_fbx_array(reader->builder, record, values);
    }
    if (indices && drift_words_find(reference, "Index")) {
        result.indices = drift_fbx_array(reader->builder, record, indices);
    }
    return result;
}

// NULL where it has none, as for a face that was never given UVs.
static const double *layer_value(const layer *source, const uint32_t places[SPREADS])
{
    if (source->values.count == 0) {
        return NULL;
    }
    double index = places[source->spread];
    if (source->indices.count > 0) {
        index = index < source->indices.count ? source->indices.items[places[source->spread]] : -1;
    }
    const uint32_t count = source->values.count / source->width;
    return index >= 0 && index < count ? source->values.items + (size_t)index * source->width
                                       : NULL;
}

static void read_layers(mesh_reader *reader)
{
    const drift_fbx_record *record = reader->geometry->record;
    reader->normals = read_layer(reader, drift_fbx_child(record, "LayerElementNormal"), "Normals",
                                 "NormalsIndex", 3);
    reader->colors =
        read_layer(reader, drift_fbx_child(record, "LayerElementColor"), "Colors", "ColorIndex", 4);
    reader->material_slots =
        read_layer(reader, drift_fbx_child(record, "LayerElementMaterial"), "Materials", NULL, 1);
    reader->smoothing =
        read_layer(reader, drift_fbx_child(record, "LayerElementSmoothing"), "Smoothing", NULL, 1);
    const drift_fbx_record *uvs = drift_fbx_child(record, "LayerElementUV");
    for (uint32_t set = 0; uvs && set < DRIFT_UV_SETS; ++set, uvs = drift_fbx_next_alike(uvs)) {
        reader->uvs[set] = read_layer(reader, uvs, "UV", "UVIndex", 2);
        reader->polygons.uv_set_count = set + 1;
    }
    reader->polygons.has_colors = reader->colors.values.count > 0;
    reader->polygons.crease = reader->smoothing.values.count > 0 ? 0 : DRIFT_USUAL_CREASE;
}

static void add_corner(mesh_reader *reader, const uint32_t places[SPREADS])
{
    const drift_vec3 point = drift_narrow_vec3(reader->points.items + (size_t)3 * places[BY_POINT]);
    const drift_dvec3 at = drift_affine_apply(&reader->place, point);
    drift_polygon_vertex vertex = drift_polygon_vertex_at(
        drift_narrow_vec3((const double[]){at.x, at.y, at.z}), places[BY_POINT]);
    const double *normal = layer_value(&reader->normals, places);
    if (normal) {
        vertex.normal =
            drift_mat3_apply(drift_normal_basis(reader->place.basis), drift_narrow_vec3(normal));
    }
    for (uint32_t set = 0; set < DRIFT_UV_SETS; ++set) {
        const double *uv = layer_value(&reader->uvs[set], places);
        if (uv) {
            vertex.uvs[set] = drift_narrow_vec2(uv);
        }
    }
    const double *color = layer_value(&reader->colors, places);
    if (color) {
        vertex.color = drift_vec4_from(drift_color_to_linear(drift_narrow_vec3(color)),
                                       drift_narrow(color[3]));
    }
    drift_polygons_add_corner(&reader->polygons, &vertex);
}

static void add_face(mesh_reader *reader, const double *indices, uint32_t first, uint32_t end,
                     uint32_t face)
{
    const bool mirrored = drift_mat3_determinant(reader->place.basis) < 0;
    uint32_t places[SPREADS] = {[BY_FACE] = face};
    for (uint32_t i = first; i < end; ++i) {
        places[BY_CORNER] = mirrored ? first + end - 1 - i : i;
        const double stored = indices[places[BY_CORNER]];
        const double index = stored < 0 ? -stored - 1 : stored;
        if (!(index >= 0 && index < reader->point_count)) {
            drift_builder_fail(reader->builder, DRIFT_ERROR_FORMAT,
                               "a face of \"%.*s\" names vertex %g, but there are %u",
                               DRIFT_QUOTED(reader->model->name), index, reader->point_count);
            return;
        }
        places[BY_POINT] = (uint32_t)index;
        add_corner(reader, places);
    }
    const double *slot = layer_value(&reader->material_slots, places);
    const double *group = layer_value(&reader->smoothing, places);
    const uint32_t worn =
        slot && *slot > 0 && *slot < reader->materials.count ? (uint32_t)*slot : 0;
    drift_polygons_end_face(&reader->polygons,
                            reader->materials.count ? reader->materials.items[worn] : DRIFT_NONE,
                            group && fabs(*group) < UINT32_MAX ? (uint32_t)fabs(*group) : 1);
}

// A face's last index is stored as its complement.
static void add_faces(mesh_reader *reader)
{
    const drift_fbx_numbers indices =
        drift_fbx_array(reader->builder, reader->geometry->record, "PolygonVertexIndex");
    drift_builder_spend(reader->builder, (uint64_t)indices.count * sizeof(drift_polygon_vertex));
    for (uint32_t i = 0, first = 0, face = 0; i < indices.count && !reader->builder->failed; ++i) {
        if (indices.items[i] < 0 || i + 1 == indices.count) {
            add_face(reader, indices.items, first, i + 1, face++);
            first = i + 1;
        }
    }
}

// ---- Skins

static drift_affine read_matrix(const mesh_reader *reader, const drift_fbx_object *cluster,
                                const char *name)
{
    const drift_fbx_numbers numbers = drift_fbx_array(reader->builder, cluster->record, name);
    if (numbers.count < sizeof(drift_mat4) / sizeof(float)) {
        return drift_affine_identity();
    }
    const double *m = numbers.items;
    return (drift_affine){
        .origin = {m[12], m[13], m[14]},
        .basis = {drift_narrow_vec3(m), drift_narrow_vec3(m + 4), drift_narrow_vec3(m + 8)}};
}

static void add_weights(const mesh_reader *reader, const drift_fbx_object *cluster, uint32_t joint,
                        drift_influences *influences)
{
    const drift_fbx_numbers points = drift_fbx_array(reader->builder, cluster->record, "Indexes");
    const drift_fbx_numbers weights = drift_fbx_array(reader->builder, cluster->record, "Weights");
    for (uint32_t i = 0; i < drift_min_u32(points.count, weights.count); ++i) {
        if (points.items[i] >= 0 && points.items[i] < reader->point_count) {
            drift_influences_add(&influences[(uint32_t)points.items[i]], joint,
                                 drift_narrow(weights.items[i]));
        }
    }
}

// Where the mesh was in the model's axes when it was bound. In a file, a cluster's Transform leads
// from the mesh to the joint, and its TransformLink from there to the world.
static drift_affine bound_place(const mesh_reader *reader, const drift_fbx_object *cluster)
{
    const drift_affine to_joint = read_matrix(reader, cluster, "Transform");
    const drift_affine to_world = read_matrix(reader, cluster, "TransformLink");
    const drift_affine in_file = drift_affine_multiply(&to_world, &to_joint);
    const drift_affine place = drift_affine_multiply(&reader->document->axes, &in_file);
    return drift_mat3_determinant(drift_mat3_inverse(place.basis)) != 0 ? place
                                                                        : drift_affine_identity();
}

// Gives the points that no joint carries to that one, and says whether there were any.
static bool adopt_loose(drift_influences *influences, uint32_t count, uint32_t joint)
{
    bool any = false;
    for (uint32_t i = 0; i < count; ++i) {
        if (influences[i].weights[0] == 0) {
            drift_influences_add(&influences[i], joint, 1);
            any = true;
        }
    }
    return any;
}

// The vertices go to where they were bound, so that at that pose the palette does nothing.
static uint32_t read_skin(mesh_reader *reader, const drift_fbx_object *deformer)
{
    drift_builder *builder = reader->builder;
    uint32_t count = 0;
    DRIFT_FBX_EACH_SOURCE(link, deformer, "Deformer", "Cluster")
    {
        ++count;
    }
    const uint32_t index = drift_builder_add_skin(builder, reader->model->name, count + 1);
    drift_influences *influences =
        drift_builder_take(builder, reader->point_count, sizeof(*influences));
    if (builder->failed) {
        return DRIFT_NONE;
    }
    drift_model_skin *skin = &builder->model->skins[index];
    const drift_affine bound =
        bound_place(reader, drift_fbx_source(deformer, "Deformer", "Cluster"));
    const drift_affine unbound = drift_affine_inverse(&bound);
    skin->joint_count = 0;
    DRIFT_FBX_EACH_SOURCE(link, deformer, "Deformer", "Cluster")
    {
        const drift_fbx_object *joint = drift_fbx_source(link->source, "Model", NULL);
        if (joint && joint->index != DRIFT_NONE) {
            const drift_affine to_joint = read_matrix(reader, link->source, "Transform");
            const drift_affine bind = drift_affine_multiply(&to_joint, &unbound);
            skin->joints[skin->joint_count] = joint->index;
            skin->inverse_binds[skin->joint_count] = drift_joint_matrix_from_affine(&bind);
            add_weights(reader, link->source, skin->joint_count++, influences);
        }
    }
    if (adopt_loose(influences, reader->point_count, skin->joint_count)) {
        skin->joints[skin->joint_count] = reader->model->index;
        skin->inverse_binds[skin->joint_count++] = drift_joint_matrix_from_affine(&unbound);
    }
    reader->place = drift_affine_multiply(&bound, &reader->place);
    reader->polygons.influences = influences;
    return index;
}

// ---- Blend shapes

// Into `channels`, unless that is NULL. Gives their number.
static uint32_t list_channels(const drift_fbx_object *geometry, drift_fbx_object **channels)
{
    uint32_t count = 0;
    DRIFT_FBX_EACH_SOURCE(set, geometry, "Deformer", "BlendShape")
    {
        DRIFT_FBX_EACH_SOURCE(link, set->source, "Deformer", "BlendShapeChannel")
        {
            if (count > DRIFT_MODEL_MAX_MORPHS) {
                return count;
            }
            if (channels) {
                channels[count] = link->source;
            }
            ++count;
        }
    }
    return count;
}

static drift_polygon_morph read_morph(const mesh_reader *reader, const drift_fbx_object *channel)
{
    drift_builder *builder = reader->builder;
    const drift_fbx_object *shape = NULL;
    DRIFT_FBX_EACH_SOURCE(link, channel, "Geometry", "Shape")
    {
        if (shape) {
            drift_builder_note(builder, "in-between blend shapes");
        }
        shape = link->source;
    }
    drift_vec3 *offsets = drift_builder_take(builder, reader->point_count, sizeof(*offsets));
    const drift_fbx_record *record = shape ? shape->record : NULL;
    const drift_fbx_numbers points = drift_fbx_array(builder, record, "Indexes");
    const drift_fbx_numbers moves = drift_fbx_array(builder, record, "Vertices");
    for (uint32_t i = 0; offsets && i < drift_min_u32(points.count, moves.count / 3); ++i) {
        if (points.items[i] >= 0 && points.items[i] < reader->point_count) {
            offsets[(uint32_t)points.items[i]] = drift_mat3_apply(
                reader->place.basis, drift_narrow_vec3(moves.items + (size_t)3 * i));
        }
    }
    // Maya puts the name of the whole set before a channel's own.
    const bool named = shape && shape->name.at < shape->name.end;
    return (drift_polygon_morph){named ? shape->name : channel->name, offsets};
}

static uint32_t build_mesh(mesh_reader *reader, uint32_t morph_count)
{
    drift_builder *builder = reader->builder;
    reader->points = drift_fbx_array(builder, reader->geometry->record, "Vertices");
    reader->point_count = reader->points.count / 3;
    const drift_fbx_object *skin = drift_fbx_source(reader->geometry, "Deformer", "Skin");
    if (drift_fbx_source(skin, "Deformer", "Cluster")) {
        builder->model->nodes[reader->model->index].skin = read_skin(reader, skin);
    }
    drift_polygon_morph *morphs = drift_builder_take(builder, morph_count, sizeof(*morphs));
    for (uint32_t i = 0; i < morph_count && !builder->failed; ++i) {
        morphs[i] = read_morph(reader, reader->model->morph_channels[i]);
    }
    reader->polygons.morphs = morphs;
    reader->polygons.morph_count = morph_count;
    read_layers(reader);
    add_faces(reader);
    const drift_words name = reader->geometry->name;
    return drift_polygons_finish(&reader->polygons,
                                 name.at < name.end ? name : reader->model->name);
}

// Models share a mesh if they wear and place the same geometry alike, and it has no skin.
static uint32_t find_or_build_mesh(mesh_reader *reader, uint32_t morph_count)
{
    drift_fbx_document *document = reader->document;
    const drift_joint_matrix place = drift_joint_matrix_from_affine(&reader->place);
    uint64_t key =
        drift_hash_bytes(&place, sizeof(place), (uint64_t)(reader->geometry - document->objects));
    for (uint32_t i = 0; i < reader->materials.count; ++i) {
        key = drift_hash_mix(key + reader->materials.items[i]);
    }
    uint32_t mesh = DRIFT_NONE;
    if (drift_fbx_source(reader->geometry, "Deformer", "Skin") ||
        !drift_map_find(&document->known, key, &mesh)) {
        mesh = build_mesh(reader, morph_count);
        drift_map_set(&document->known, key, mesh);
    }
    return mesh;
}

// NULL if it has none that is a mesh. Version 6 keeps it in the model itself.
static const drift_fbx_object *find_geometry(drift_builder *builder, const drift_fbx_object *model)
{
    const drift_fbx_object *own = drift_fbx_source(model, "Geometry", NULL);
    const drift_fbx_object *geometry = own ? own : model;
    if (drift_words_are(geometry->type, "NurbsCurve") || drift_words_are(geometry->type, "Line")) {
        drift_builder_note(builder, "curves");
    } else if (drift_words_find(geometry->type, "Nurb") ||
               drift_words_are(geometry->type, "Patch")) {
        drift_builder_fail(builder, DRIFT_ERROR_UNSUPPORTED,
                           "\"%.*s\" is a NURBS surface; convert it to polygons and export again",
                           DRIFT_QUOTED(model->name));
    }
    if (drift_fbx_child(geometry->record, "Shape") || drift_fbx_source(model, "Texture", NULL)) {
        drift_builder_note(builder, "the blend shapes and textures of FBX 6");
    }
    return drift_fbx_child(geometry->record, "PolygonVertexIndex") ? geometry : NULL;
}

void drift_fbx_read_mesh(drift_fbx_document *document, drift_fbx_object *model)
{
    drift_builder *builder = document->builder;
    mesh_reader reader = {document,
                          builder,
                          model,
                          find_geometry(builder, model),
                          .place = drift_fbx_geometric_transform(model),
                          .polygons = {.builder = builder}};
    if (!reader.geometry) {
        return;
    }
    const drift_fbx_record *second_uvs =
        drift_fbx_next_alike(drift_fbx_child(reader.geometry->record, "LayerElementUV"));
    DRIFT_FBX_EACH_SOURCE(link, model, "Material", NULL)
    {
        const uint32_t material = drift_fbx_read_material(
            document, link->source, drift_fbx_text(drift_fbx_child(second_uvs, "Name"), 0));
        DRIFT_ARRAY_PUSH(builder->allocator, &reader.materials, material);
    }
    const uint32_t morph_count = list_channels(reader.geometry, NULL);
    model->morph_channels = drift_builder_take(builder, morph_count, sizeof(drift_fbx_object *));
    if (!builder->failed) {
        list_channels(reader.geometry, model->morph_channels);
        drift_builder_place_mesh(builder, model->index, find_or_build_mesh(&reader, morph_count));
    }
    const drift_model_node *node = &builder->model->nodes[model->index];
    for (uint32_t i = 0; i < node->weight_count && !builder->failed; ++i) {
        const drift_fbx_object *channel = model->morph_channels[i];
        const double stated =
            drift_fbx_number(drift_fbx_child(channel->record, "DeformPercent"), 0, 0);
        node->weights[i] = drift_narrow(drift_fbx_get_number(channel, "DeformPercent", stated) /
                                        DRIFT_FBX_FULL_WEIGHT);
    }
    DRIFT_ARRAY_FREE(builder->allocator, &reader.materials);
}
