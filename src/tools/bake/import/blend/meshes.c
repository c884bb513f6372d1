// An object's mesh, with its materials, UVs, colours and shape keys.
#include "tools/bake/import/blend/mesh.h"
#include "tools/bake/import/looks.h"

#include <string.h>

enum {
    SHAPE_MUTED = 1,
    RELATIVE_SHAPES = 1,
    LAYER_COST = 16, // for looking at one
};

typedef struct slot {
    bool known;
    uint32_t material;
    const drift_blend_layer *colors;
} slot;

typedef struct making {
    drift_blend_scene *scene;
    drift_blend_item object;
    drift_blend_mesh mesh;
    drift_blend_uv_sets sets;
    const drift_blend_layer *uvs[DRIFT_UV_SETS];
    slot *slots;
    uint32_t slot_count;
    drift_polygons polygons;
} making;

static uint32_t count_slots(drift_blend_item object)
{
    return (uint16_t)drift_blend_integer(drift_blend_follow(object, "data"), "totcol");
}

// For each slot, an object says whether its own material or its mesh's counts.
static drift_blend_item material_in(drift_blend_item object, uint32_t index)
{
    const drift_blend_column own = drift_blend_plain_column(drift_blend_follow(object, "matbits"),
                                                            DRIFT_NUMBER_UNSIGNED, 1, 1);
    const drift_blend_item owner =
        drift_blend_index(&own, index) ? object : drift_blend_follow(object, "data");
    return drift_blend_follow_element(drift_blend_follow(owner, "mat"), index);
}

static bool is_hidden(const drift_blend_layer *layer)
{
    return layer->name.at < layer->name.end && *layer->name.at == '.';
}

static void find_uvs(making *work)
{
    const drift_words usual = drift_blend_text(work->mesh.item, "default_uv_map_attribute");
    work->sets = (drift_blend_uv_sets){{drift_words_of(""), drift_words_of("")}, 0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < work->mesh.layers.count; ++i) {
        const drift_blend_layer *layer = &work->mesh.layers.items[i];
        if (is_hidden(layer) ||
            !(layer->type == DRIFT_BLEND_MLOOPUV || layer->type == DRIFT_BLEND_MTFACE ||
              (layer->type == DRIFT_BLEND_FLOAT2 && layer->domain == DRIFT_BLEND_CORNERS))) {
            continue;
        }
        const bool is_usual =
            usual.at < usual.end ? drift_words_same(usual, layer->name) : layer->rendered == count;
        // The one that a render uses is never among those that are dropped.
        const uint32_t set = drift_min_u32(count, DRIFT_UV_SETS - 1);
        if (count++ < DRIFT_UV_SETS || is_usual) {
            work->uvs[set] = layer;
            work->sets.names[set] = layer->name;
            work->sets.usual = is_usual ? set : work->sets.usual;
        }
    }
    work->polygons.uv_set_count = drift_min_u32(count, DRIFT_UV_SETS);
}

static const drift_blend_layer *find_colors(const drift_blend_mesh *mesh, drift_words name)
{
    name = name.at < name.end ? name : drift_blend_text(mesh->item, "default_color_attribute");
    const drift_blend_layer *found = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->layers.count; ++i) {
        const drift_blend_layer *layer = &mesh->layers.items[i];
        if (!drift_builder_spend(mesh->builder, LAYER_COST) || is_hidden(layer) ||
            !(layer->type == DRIFT_BLEND_BYTE_COLOR || layer->type == DRIFT_BLEND_COLOR ||
              layer->type == DRIFT_BLEND_MCOL)) {
            continue;
        }
        if (name.at < name.end ? drift_words_same(name, layer->name)
                               : !found || layer->rendered == count) {
            found = layer;
        }
        ++count;
    }
    return found;
}

// Colours tint a material only if it uses them.
static const slot *slot_of(making *work, const drift_blend_face *face)
{
    const uint32_t index = drift_min_u32(face->slot, work->slot_count - 1);
    slot *found = &work->slots[index];
    if (!found->known) {
        const drift_blend_material material =
            drift_blend_add_material(work->scene, material_in(work->object, index), &work->sets);
        *found = (slot){true, material.index,
                        material.uses_colors ? find_colors(&work->mesh, material.colors) : NULL};
        work->polygons.has_colors |= found->colors != NULL;
    }
    return found;
}

static drift_vec4 color_at(const drift_blend_mesh *mesh, const drift_blend_layer *layer,
                           uint32_t face, uint32_t corner)
{
    float parts[4];
    drift_blend_layer_at(mesh, layer, face, corner, parts, DRIFT_COUNT(parts));
    const drift_vec4 color = layer->type == DRIFT_BLEND_MCOL
                                 ? (drift_vec4){parts[3], parts[2], parts[1], UINT8_MAX}
                                 : (drift_vec4){parts[0], parts[1], parts[2], parts[3]};
    if (layer->type == DRIFT_BLEND_COLOR) {
        return color;
    }
    const drift_vec3 encoded = drift_vec3_scale(drift_vec4_xyz(color), 1.0f / UINT8_MAX);
    return drift_vec4_from(drift_color_to_linear(encoded), color.w / UINT8_MAX);
}

static void add_face(making *work, uint32_t index, const drift_vec3 *normals)
{
    const drift_blend_mesh *mesh = &work->mesh;
    const drift_blend_face *face = &mesh->faces[index];
    const slot *look = slot_of(work, face);
    for (uint32_t i = face->first_corner; i < face->first_corner + face->corner_count; ++i) {
        const uint32_t point = mesh->corner_points[i];
        drift_polygon_vertex vertex =
            drift_polygon_vertex_at(drift_blend_turn(mesh->positions[point]), point);
        vertex.normal = drift_blend_turn(normals[i]);
        for (uint32_t set = 0; set < work->polygons.uv_set_count; ++set) {
            float uv[2];
            drift_blend_layer_at(mesh, work->uvs[set], index, i, uv, DRIFT_COUNT(uv));
            vertex.uvs[set] = (drift_vec2){uv[0], uv[1]};
        }
        vertex.color = look->colors ? color_at(mesh, look->colors, index, i) : vertex.color;
        drift_polygons_add_corner(&work->polygons, &vertex);
    }
    drift_polygons_end_face(&work->polygons, look->material, !face->flat);
}

uint32_t drift_blend_list_shapes(drift_blend_item mesh, drift_blend_item *found)
{
    drift_builder *builder = mesh.file->builder;
    const drift_blend_item key = drift_blend_follow(mesh, "key");
    const drift_words name = drift_blend_name(mesh);
    bool is_plain =
        !key.at || (drift_blend_integer(key, "type") == RELATIVE_SHAPES &&
                    !drift_blend_follow(drift_blend_follow(key, "adt"), "drivers.first").at);
    uint32_t count = 0;
    int32_t index = 0;
    DRIFT_BLEND_EACH (shape, key, "block") {
        const bool counts = index > 0 && drift_blend_integer(shape, "relative") != index &&
                            !(drift_blend_integer(shape, "flag") & SHAPE_MUTED);
        ++index;
        if (counts && count == DRIFT_MODEL_MAX_MORPHS) {
            drift_builder_fail(builder, DRIFT_ERROR_LIMIT,
                               "the mesh \"%.*s\" has over %d shape keys, the limit",
                               DRIFT_QUOTED(name), DRIFT_MODEL_MAX_MORPHS);
        } else if (counts) {
            is_plain &= drift_words_size(drift_blend_text(shape, "vgroup")) == 0;
            found[count++] = shape;
        }
    }
    if (!is_plain) {
        drift_builder_defer(builder, "the shape keys of \"%.*s\" are driven, masked or absolute",
                            DRIFT_QUOTED(name));
    }
    return count;
}

static drift_blend_column points_of(const drift_blend_mesh *mesh, drift_blend_item shape)
{
    const drift_blend_column points = drift_blend_plain_column(
        drift_blend_follow(shape, "data"), DRIFT_NUMBER_FLOAT, sizeof(float), 3);
    if (points.row_count < mesh->counts[DRIFT_BLEND_POINTS]) {
        const drift_words name = drift_blend_text(shape, "name");
        drift_builder_fail(mesh->builder, DRIFT_ERROR_FORMAT, "the shape key \"%.*s\" is cut short",
                           DRIFT_QUOTED(name));
    }
    return points;
}

static drift_polygon_morph make_morph(const drift_blend_mesh *mesh, drift_blend_item shape,
                                      drift_blend_item first)
{
    drift_blend_item base = first;
    for (int32_t left = drift_blend_integer(shape, "relative"); left > 0 && base.at; --left) {
        base = drift_blend_next(base);
    }
    const drift_blend_column from = points_of(mesh, base.at ? base : first);
    const drift_blend_column to = points_of(mesh, shape);
    const uint32_t count = mesh->counts[DRIFT_BLEND_POINTS];
    drift_vec3 *offsets = drift_builder_take(mesh->builder, count, sizeof(drift_vec3));
    for (uint32_t i = 0; offsets && i < count; ++i) {
        offsets[i] = drift_blend_turn(
            drift_vec3_subtract(drift_blend_row(&to, i), drift_blend_row(&from, i)));
    }
    return (drift_polygon_morph){drift_blend_text(shape, "name"), offsets};
}

// The first key takes the place of the mesh's own points.
static void read_shapes(making *work)
{
    drift_blend_mesh *mesh = &work->mesh;
    const drift_blend_item first =
        drift_blend_follow(drift_blend_follow(mesh->item, "key"), "block.first");
    if (!first.at) {
        return;
    }
    const drift_blend_column basis = points_of(mesh, first);
    for (uint32_t i = 0; i < mesh->counts[DRIFT_BLEND_POINTS]; ++i) {
        mesh->positions[i] = drift_blend_row(&basis, i);
    }
    drift_blend_item shapes[DRIFT_MODEL_MAX_MORPHS];
    const uint32_t count = drift_blend_list_shapes(mesh->item, shapes);
    drift_polygon_morph *morphs = drift_builder_take(mesh->builder, count, sizeof(*morphs));
    for (uint32_t i = 0; morphs && i < count; ++i) {
        morphs[i] = make_morph(mesh, shapes[i], first);
    }
    work->polygons.morphs = morphs;
    work->polygons.morph_count = count;
}

static uint32_t make(drift_blend_scene *scene, drift_blend_item object)
{
    drift_builder *builder = scene->builder;
    making work = {scene,
                   object,
                   {builder, .item = drift_blend_follow(object, "data")},
                   .slot_count = drift_max_u32(count_slots(object), 1),
                   .polygons = {.builder = builder}};
    work.slots = drift_builder_take(builder, work.slot_count, sizeof(slot));
    drift_blend_list_layers(&work.mesh);
    drift_blend_read_topology(&work.mesh);
    if (!builder->failed) {
        find_uvs(&work);
        read_shapes(&work);
        const drift_blend_smoothing smoothing = drift_blend_smoothing_of(object, &work.mesh);
        const drift_vec3 *normals = drift_blend_make_normals(&work.mesh, &smoothing);
        for (uint32_t i = 0; i < work.mesh.counts[DRIFT_BLEND_FACES] && !builder->failed; ++i) {
            add_face(&work, i, normals);
        }
    }
    DRIFT_ARRAY_FREE(builder->allocator, &work.mesh.layers);
    return drift_polygons_finish(&work.polygons, drift_blend_name(work.mesh.item));
}

// DRIFT_NONE if it has no faces.
static uint32_t add_mesh(drift_blend_scene *scene, drift_blend_item object)
{
    uint64_t key = drift_hash_mix(drift_blend_check_modifiers(object) +
                                  drift_blend_identity(drift_blend_follow(object, "data")));
    for (uint32_t i = count_slots(object); i > 0 && !scene->builder->failed; --i) {
        key = drift_hash_mix(key + drift_blend_identity(material_in(object, i - 1)));
    }
    uint32_t mesh = DRIFT_NONE;
    if (!scene->builder->failed && !drift_map_find(&scene->meshes, key, &mesh)) {
        mesh = make(scene, object);
        drift_map_set(&scene->meshes, key, mesh);
    }
    return mesh;
}

void drift_blend_show_mesh(drift_blend_scene *scene, drift_blend_item object, uint32_t node)
{
    drift_builder *builder = scene->builder;
    drift_builder_place_mesh(builder, node, add_mesh(scene, object));
    const uint32_t count = builder->failed ? 0 : builder->model->nodes[node].weight_count;
    if (count > 0) {
        drift_blend_item shapes[DRIFT_MODEL_MAX_MORPHS];
        const uint32_t found = drift_blend_list_shapes(drift_blend_follow(object, "data"), shapes);
        for (uint32_t i = 0; i < count && i < found; ++i) {
            const float weight = drift_blend_float(shapes[i], "curval");
            builder->model->nodes[node].weights[i] = isfinite(weight) ? weight : 0;
        }
    }
}
