// A mesh's layers: the custom data of every version, and the attribute storage of 5.0.
#include "tools/bake/import/blend/mesh.h"

enum {
    SINGLE_VALUE = 1,
    OLD_FACE_CORNERS = 4,
};

static drift_blend_column numbers_of(int32_t type, drift_blend_item data)
{
    static const struct {
        int32_t type;
        drift_number_kind kind;
        uint32_t size, width;
    } plain[] = {
        {DRIFT_BLEND_BOOL, DRIFT_NUMBER_UNSIGNED, 1, 1},
        {DRIFT_BLEND_INT, DRIFT_NUMBER_SIGNED, 4, 1},
        {DRIFT_BLEND_INT2, DRIFT_NUMBER_SIGNED, 4, 2},
        {DRIFT_BLEND_SHORT2, DRIFT_NUMBER_SIGNED, 2, 2},
        {DRIFT_BLEND_CUSTOM_NORMAL, DRIFT_NUMBER_SIGNED, 2, 2},
        {DRIFT_BLEND_FLOAT2, DRIFT_NUMBER_FLOAT, 4, 2},
        {DRIFT_BLEND_FLOAT3, DRIFT_NUMBER_FLOAT, 4, 3},
        {DRIFT_BLEND_COLOR, DRIFT_NUMBER_FLOAT, 4, 4},
        {DRIFT_BLEND_BYTE_COLOR, DRIFT_NUMBER_UNSIGNED, 1, 4},
        {DRIFT_BLEND_MCOL, DRIFT_NUMBER_UNSIGNED, 1, 4 * OLD_FACE_CORNERS},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(plain); ++i) {
        if (plain[i].type == type) {
            return drift_blend_plain_column(data, plain[i].kind, plain[i].size, plain[i].width);
        }
    }
    return drift_blend_column_of(data, "uv");
}

static void add(drift_blend_mesh *mesh, drift_blend_layer layer, bool is_single)
{
    layer.numbers = numbers_of(layer.type, layer.data);
    if (is_single && layer.numbers.row_count > 0) {
        layer.numbers.stride = 0;
        layer.numbers.row_count = UINT32_MAX;
    }
    const uint32_t count = mesh->counts[layer.domain];
    if (layer.numbers.at && layer.numbers.row_count < count) {
        const drift_words name = drift_blend_name(mesh->item);
        drift_builder_fail(mesh->builder, DRIFT_ERROR_FORMAT,
                           "the layer \"%.*s\" of the mesh \"%.*s\" is cut short",
                           DRIFT_QUOTED(layer.name), DRIFT_QUOTED(name));
    } else if (layer.data.at && count > 0) {
        DRIFT_ARRAY_PUSH(mesh->builder->allocator, &mesh->layers, layer);
    }
}

static void list_custom_data(drift_blend_mesh *mesh, const char *field, drift_blend_domain domain)
{
    const drift_blend_item data = drift_blend_member(mesh->item, field);
    const drift_blend_item layers = drift_blend_follow(data, "layers");
    const uint32_t count = (uint32_t)drift_blend_integer(data, "totlayer");
    for (uint32_t i = 0; i < count && drift_blend_element(layers, i).at; ++i) {
        const drift_blend_item stored = drift_blend_element(layers, i);
        const drift_blend_layer layer = {drift_blend_text(stored, "name"),
                                         drift_blend_integer(stored, "type"), domain,
                                         (uint32_t)drift_blend_integer(stored, "active_rnd"),
                                         .data = drift_blend_follow(stored, "data")};
        add(mesh, layer, false);
    }
}

static void list_attributes(drift_blend_mesh *mesh)
{
    static const int32_t types[] = {
        [0] = DRIFT_BLEND_BOOL,       [2] = DRIFT_BLEND_SHORT2, [3] = DRIFT_BLEND_INT,
        [4] = DRIFT_BLEND_INT2,       [6] = DRIFT_BLEND_FLOAT2, [7] = DRIFT_BLEND_FLOAT3,
        [9] = DRIFT_BLEND_BYTE_COLOR, [10] = DRIFT_BLEND_COLOR};
    const drift_blend_item storage = drift_blend_member(mesh->item, "attribute_storage");
    const drift_blend_item attributes = drift_blend_follow(storage, "dna_attributes");
    const uint32_t count = (uint32_t)drift_blend_integer(storage, "dna_attributes_num");
    for (uint32_t i = 0; i < count && drift_blend_element(attributes, i).at; ++i) {
        const drift_blend_item stored = drift_blend_element(attributes, i);
        const uint32_t type = (uint32_t)drift_blend_integer(stored, "data_type");
        const uint32_t domain = (uint32_t)drift_blend_integer(stored, "domain");
        if (type < DRIFT_COUNT(types) && types[type] && domain <= DRIFT_BLEND_CORNERS) {
            const drift_blend_layer layer = {
                drift_blend_text(stored, "name"), types[type], (drift_blend_domain)domain,
                .data = drift_blend_follow(drift_blend_follow(stored, "data"), "data")};
            add(mesh, layer, drift_blend_integer(stored, "storage_type") == SINGLE_VALUE);
        }
    }
}

void drift_blend_list_layers(drift_blend_mesh *mesh)
{
    static const char *const counts[] = {"totvert", "totedge", "totpoly", "totloop", "totface"};
    static const char *const fields[] = {"vdata", "edata", "pdata", "ldata", "fdata"};
    for (uint32_t domain = 0; domain < DRIFT_BLEND_DOMAINS; ++domain) {
        const bool superseded = domain == DRIFT_BLEND_OLD_FACES && mesh->counts[DRIFT_BLEND_FACES];
        mesh->counts[domain] =
            superseded ? 0 : (uint32_t)drift_blend_integer(mesh->item, counts[domain]);
        list_custom_data(mesh, fields[domain], (drift_blend_domain)domain);
    }
    list_attributes(mesh);
}

drift_blend_layer drift_blend_layer_named(const drift_blend_mesh *mesh, const char *name)
{
    for (uint32_t i = 0; i < mesh->layers.count; ++i) {
        if (drift_words_are(mesh->layers.items[i].name, name)) {
            return mesh->layers.items[i];
        }
    }
    return (drift_blend_layer){drift_words_of(""), .data = {.file = mesh->item.file}};
}

drift_blend_layer drift_blend_layer_of_type(const drift_blend_mesh *mesh, int32_t type)
{
    for (uint32_t i = 0; i < mesh->layers.count; ++i) {
        if (mesh->layers.items[i].type == type) {
            return mesh->layers.items[i];
        }
    }
    return (drift_blend_layer){drift_words_of(""), .data = {.file = mesh->item.file}};
}

void drift_blend_layer_at(const drift_blend_mesh *mesh, const drift_blend_layer *layer,
                          uint32_t face, uint32_t corner, float *values, uint32_t count)
{
    const uint32_t row = layer->domain == DRIFT_BLEND_POINTS    ? mesh->corner_points[corner]
                         : layer->domain == DRIFT_BLEND_CORNERS ? corner
                                                                : face;
    const uint32_t first = layer->domain == DRIFT_BLEND_OLD_FACES
                               ? (corner - mesh->faces[face].first_corner) * count
                               : 0;
    for (uint32_t i = 0; i < count; ++i) {
        values[i] = drift_narrow(drift_blend_cell(&layer->numbers, row, first + i));
    }
}
