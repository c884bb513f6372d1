// Stanford PLY, in its three encodings.
#include "tools/bake/import/formats.h"
#include "tools/bake/import/looks.h"
#include "tools/bake/import/polygons.h"

#include <string.h>

// What a property is for. Those that are single numbers come first.
typedef enum role {
    X,
    Y,
    Z,
    NORMAL_X,
    NORMAL_Y,
    NORMAL_Z,
    U,
    V,
    RED,
    GREEN,
    BLUE,
    ALPHA,
    SPLAT,
    UNUSED,
    CORNERS,
    CORNER_UVS,
    ROLES,
} role;

typedef struct number_type {
    const char *name, *other_name;
    uint32_t size;
    drift_number_kind kind;
} number_type;

typedef struct property {
    role role;
    const number_type *type, *count_type; // the second is NULL unless it is a list
} property;

typedef struct element {
    drift_words name;
    uint32_t count, first_property, property_count;
    bool has[ROLES];
} element;

typedef struct ply_reader {
    drift_builder *builder;
    drift_words whole, rest;
    bool binary, big_endian;
    drift_words texture;
    DRIFT_ARRAY(element) elements;
    DRIFT_ARRAY(property) properties;
    // Of the item that was last read.
    float numbers[ROLES];
    DRIFT_ARRAY(double) lists[ROLES - CORNERS];
    drift_polygons polygons;
    uint32_t point_count, material;
} ply_reader;

bool drift_is_ply(drift_bytes file)
{
    drift_words opening = drift_bytes_opening(file);
    return drift_words_are(drift_words_take(&opening), "ply");
}

static const number_type *find_type(ply_reader *reader, drift_words name)
{
    static const number_type types[] = {
        {"char", "int8", 1, DRIFT_NUMBER_SIGNED},    {"uchar", "uint8", 1, DRIFT_NUMBER_UNSIGNED},
        {"short", "int16", 2, DRIFT_NUMBER_SIGNED},  {"ushort", "uint16", 2, DRIFT_NUMBER_UNSIGNED},
        {"int", "int32", 4, DRIFT_NUMBER_SIGNED},    {"uint", "uint32", 4, DRIFT_NUMBER_UNSIGNED},
        {"float", "float32", 4, DRIFT_NUMBER_FLOAT}, {"double", "float64", 8, DRIFT_NUMBER_FLOAT}};
    for (uint32_t i = 0; i < DRIFT_COUNT(types); ++i) {
        if (drift_words_are(name, types[i].name) || drift_words_are(name, types[i].other_name)) {
            return &types[i];
        }
    }
    drift_builder_fail_at(reader->builder, reader->whole, name.at, "\"%.*s\" is not a type",
                          DRIFT_QUOTED(name));
    return types;
}

static role find_role(drift_words name, bool is_list)
{
    static const char *const names[ROLES][3] = {
        {"x"},
        {"y"},
        {"z"},
        {"nx", "normal_x"},
        {"ny", "normal_y"},
        {"nz", "normal_z"},
        {"s", "u", "texture_u"},
        {"t", "v", "texture_v"},
        {"red", "r", "diffuse_red"},
        {"green", "g", "diffuse_green"},
        {"blue", "b", "diffuse_blue"},
        {"alpha", "a"},
        {"f_dc_0", "rot_0", "packed_rotation"},
        [CORNERS] = {"vertex_indices", "vertex_index"},
        {"texcoord"},
    };
    for (uint32_t kind = 0; kind < ROLES; ++kind) {
        for (uint32_t i = 0; i < DRIFT_COUNT(names[0]) && names[kind][i]; ++i) {
            if ((kind >= CORNERS) == is_list && drift_words_are(name, names[kind][i])) {
                return (role)kind;
            }
        }
    }
    return UNUSED;
}

static void read_property(ply_reader *reader, drift_words line)
{
    property added = {0};
    drift_words word = drift_words_take(&line);
    if (drift_words_are(word, "list")) {
        added.count_type = find_type(reader, drift_words_take(&line));
        word = drift_words_take(&line);
    }
    added.type = find_type(reader, word);
    added.role = find_role(drift_words_take(&line), added.count_type != NULL);
    DRIFT_ARRAY_PUSH(reader->builder->allocator, &reader->properties, added);
    element *owner = &reader->elements.items[reader->elements.count - 1];
    owner->has[added.role] = true;
    ++owner->property_count;
}

static void read_element(ply_reader *reader, drift_words line)
{
    element added = {drift_words_take(&line), .first_property = reader->properties.count};
    double count = -1;
    drift_words_take_number(&line, &count);
    if (!(count >= 0 && count <= INT32_MAX)) {
        drift_builder_fail_at(reader->builder, reader->whole, line.at,
                              "an element needs a name, and a count of at most %d", INT32_MAX);
        return;
    }
    added.count = (uint32_t)count;
    DRIFT_ARRAY_PUSH(reader->builder->allocator, &reader->elements, added);
}

static void read_header(ply_reader *reader)
{
    for (drift_words line; !reader->builder->failed;) {
        if (!drift_words_take_line(&reader->rest, &line)) {
            drift_builder_fail(reader->builder, DRIFT_ERROR_FORMAT,
                               "the file is truncated, or is not PLY: it has no \"end_header\"");
        }
        const drift_words word = drift_words_take(&line);
        if (drift_words_are(word, "end_header")) {
            // Where lines end with a lone CR, an LF after it is the first byte of the data.
            const bool pairs = drift_words_find((drift_words){reader->whole.at, word.at}, "\r\n");
            reader->rest.at =
                pairs || line.end == reader->rest.end ? reader->rest.at : line.end + 1;
            return;
        }
        if (drift_words_are(word, "format")) {
            const drift_words format = drift_words_take(&line);
            reader->big_endian = drift_words_are(format, "binary_big_endian");
            reader->binary = reader->big_endian || drift_words_are(format, "binary_little_endian");
        } else if (drift_words_are(word, "element")) {
            read_element(reader, line);
        } else if (drift_words_are(word, "property") && reader->elements.count > 0) {
            read_property(reader, line);
        } else if (drift_words_are(drift_words_take(&line), "TextureFile")) {
            if (reader->texture.at) {
                drift_builder_fail(reader->builder, DRIFT_ERROR_UNSUPPORTED,
                                   "it has several textures; export it as OBJ or glTF");
            }
            reader->texture = drift_words_trim(line);
        }
    }
}

static double read_number(ply_reader *reader, const number_type *type)
{
    double value = 0;
    drift_words *rest = &reader->rest;
    if (!reader->binary && drift_words_take_number(rest, &value)) {
        return value;
    }
    if (reader->binary && drift_words_size(*rest) >= type->size) {
        const uint64_t bits =
            drift_ordered_bits((const uint8_t *)rest->at, type->size, reader->big_endian);
        rest->at += type->size;
        return drift_number_of_bits(bits, type->size, type->kind);
    }
    const drift_words word = drift_words_take(rest);
    if (reader->binary || word.at == word.end) {
        drift_builder_fail(reader->builder, DRIFT_ERROR_FORMAT,
                           "the file is truncated: it holds less than its header says");
    }
    drift_builder_fail_at(reader->builder, reader->whole, word.at, "\"%.*s\" is not a number",
                          DRIFT_QUOTED(word));
    return 0;
}

static void read_list(ply_reader *reader, const property *list)
{
    const double count = read_number(reader, list->count_type);
    for (uint32_t i = 0; i < count && !reader->builder->failed; ++i) {
        const double value = read_number(reader, list->type);
        if (list->role >= CORNERS) {
            DRIFT_ARRAY_PUSH(reader->builder->allocator, &reader->lists[list->role - CORNERS],
                             value);
        }
    }
}

static void read_item(ply_reader *reader, const element *owner)
{
    memset(reader->numbers, 0, sizeof(reader->numbers));
    reader->numbers[ALPHA] = 1;
    reader->lists[0].count = reader->lists[1].count = 0;
    for (uint32_t i = 0; i < owner->property_count; ++i) {
        const property *each = &reader->properties.items[owner->first_property + i];
        if (each->count_type) {
            read_list(reader, each);
            continue;
        }
        const bool is_level =
            each->role >= RED && each->role <= ALPHA && each->type->kind != DRIFT_NUMBER_FLOAT;
        const double brightest = !is_level ? 1 : each->type->size == 2 ? UINT16_MAX : UINT8_MAX;
        reader->numbers[each->role] = drift_narrow(read_number(reader, each->type) / brightest);
    }
}

static drift_vec3 vector_at(const float *numbers)
{
    return drift_vec3_make(numbers[0], numbers[1], numbers[2]);
}

static drift_vec4 color_of(const ply_reader *reader)
{
    return drift_vec4_from(drift_color_to_linear(vector_at(&reader->numbers[RED])),
                           reader->numbers[ALPHA]);
}

static void add_vertex(ply_reader *reader, const element *owner)
{
    const float *numbers = reader->numbers;
    drift_polygon_vertex vertex =
        drift_polygon_vertex_at(vector_at(&numbers[X]), reader->point_count++);
    vertex.normal = vector_at(&numbers[NORMAL_X]);
    vertex.uvs[0] = (drift_vec2){numbers[U], numbers[V]};
    vertex.color = owner->has[RED] ? color_of(reader) : vertex.color;
    DRIFT_ARRAY_PUSH(reader->builder->allocator, &reader->polygons.vertices, vertex);
}

static void add_face(ply_reader *reader, const element *owner)
{
    const uint32_t count = reader->lists[0].count;
    const double *uvs = reader->lists[1].count == 2 * count ? reader->lists[1].items : NULL;
    for (uint32_t i = 0; i < count; ++i) {
        const double index = reader->lists[0].items[i];
        if (!(index >= 0 && index < reader->point_count)) {
            drift_builder_fail(reader->builder, DRIFT_ERROR_FORMAT,
                               "a face names vertex %g, but there are %u", index,
                               reader->point_count);
            return;
        }
        if (!uvs && !owner->has[RED]) {
            DRIFT_ARRAY_PUSH(reader->builder->allocator, &reader->polygons.corners,
                             (uint32_t)index);
            continue;
        }
        drift_polygon_vertex vertex = reader->polygons.vertices.items[(uint32_t)index];
        vertex.color = owner->has[RED] ? color_of(reader) : vertex.color;
        if (uvs) {
            vertex.uvs[0] = drift_narrow_vec2(uvs + 2 * (size_t)i);
        }
        drift_polygons_add_corner(&reader->polygons, &vertex);
    }
    drift_polygons_end_face(&reader->polygons, reader->material, 1);
}

static void read_items(ply_reader *reader, const element *owner)
{
    drift_builder *builder = reader->builder;
    drift_polygons *polygons = &reader->polygons;
    const bool vertices = drift_words_are(owner->name, "vertex") && polygons->vertices.count == 0;
    const bool faces = drift_words_are(owner->name, "face");
    if (vertices && owner->has[SPLAT]) {
        drift_builder_fail(builder, DRIFT_ERROR_UNSUPPORTED,
                           "this holds Gaussian splats, which are not a model");
    } else if (vertices && !(owner->has[X] && owner->has[Y])) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT, "its vertices have no x and y");
    } else if (drift_words_are(owner->name, "tristrips")) {
        drift_builder_fail(builder, DRIFT_ERROR_UNSUPPORTED,
                           "it holds triangle strips; export it with faces");
    } else if (drift_words_are(owner->name, "edge") && owner->count > 0) {
        drift_builder_note(builder, "loose edges");
    }
    if (vertices || faces) {
        polygons->has_colors |= owner->has[RED];
        polygons->uv_set_count |= owner->has[U] || owner->has[CORNER_UVS];
    }
    for (uint32_t i = 0; i < owner->count && owner->property_count && !builder->failed; ++i) {
        read_item(reader, owner);
        if (vertices) {
            add_vertex(reader, owner);
        } else if (faces) {
            add_face(reader, owner);
        }
    }
}

static uint32_t add_material(ply_reader *reader)
{
    drift_builder *builder = reader->builder;
    if (reader->texture.at == reader->texture.end) {
        return DRIFT_NONE;
    }
    drift_look look = drift_look_defaults(drift_words_of(""));
    look.maps[DRIFT_LOOK_COLOR].image = drift_builder_add_image_file(
        builder, builder->path, drift_builder_copy_text(builder, reader->texture));
    look.surface.roughness = 1;
    return drift_builder_add_look(builder, &look);
}

void drift_read_ply(drift_builder *builder, drift_bytes file)
{
    const drift_words whole = drift_words_of_bytes(file);
    ply_reader reader = {builder, whole, whole,
                         .polygons = {builder, .crease = DRIFT_USUAL_CREASE}};
    read_header(&reader);
    reader.material = add_material(&reader);
    for (uint32_t i = 0; i < reader.elements.count && !builder->failed; ++i) {
        read_items(&reader, &reader.elements.items[i]);
    }
    const bool only_points = reader.polygons.faces.count == 0 && !builder->failed;
    for (uint32_t i = 0; only_points && i < reader.point_count; ++i) {
        DRIFT_ARRAY_PUSH(builder->allocator, &reader.polygons.corners, i);
        drift_polygons_end_face(&reader.polygons, reader.material, 0);
    }
    drift_polygons_show(&reader.polygons, drift_words_of(""));
    DRIFT_ARRAY_FREE(builder->allocator, &reader.elements);
    DRIFT_ARRAY_FREE(builder->allocator, &reader.properties);
    DRIFT_ARRAY_FREE(builder->allocator, &reader.lists[0]);
    DRIFT_ARRAY_FREE(builder->allocator, &reader.lists[1]);
}
