// 3MF: its core, the colours and textures of its materials extension, and the parts of its
// production one, in which slicers keep each object.
#include "tools/bake/import/formats.h"
#include "tools/bake/import/looks.h"
#include "tools/bake/import/polygons.h"
#include "tools/bake/import/xml.h"
#include "tools/bake/import/zip.h"

#include <stdlib.h>

#define USUAL_ROOT "3D/3dmodel.model"

typedef enum resource_kind {
    OBJECT,
    MATERIALS,
    COLORS,
    TEXTURE,
    TEXTURE_UVS,
    MIXTURE, // of materials, which is not shown
} resource_kind;

// One of a group's: a material, a colour or a UV.
typedef struct property {
    uint32_t material;
    drift_vec4 color;
    drift_vec2 uv;
} property;

// An item of the build, or a component of an object.
typedef struct placement {
    uint64_t object;
    drift_affine transform;
} placement;

typedef struct resource {
    resource_kind kind;
    drift_words name;
    uint32_t first, count; // of the placements for an object, and else of the properties
    uint32_t index;        // its mesh or its material; DRIFT_NONE
} resource;

typedef struct package_reader {
    drift_builder *builder;
    drift_zip zip;
    const drift_zip_entry *part; // being read
    DRIFT_ARRAY(resource) resources;
    drift_map known;
    DRIFT_ARRAY(property) properties;
    DRIFT_ARRAY(placement) placements;
    DRIFT_ARRAY(placement) items;
    // Of the object being read.
    drift_xml_tag object;
    DRIFT_ARRAY(drift_vec3) points;
    drift_polygons polygons;
} package_reader;

bool drift_is_3mf(drift_bytes file)
{
    return drift_bytes_start_with(file, "PK\3\4") &&
           drift_words_find(drift_words_of_bytes(file), USUAL_ROOT);
}

// NaN if it is absent.
static double number_of(const drift_xml_tag *tag, const char *name)
{
    drift_words text = drift_xml_attribute(tag, name);
    double value = NAN;
    drift_words_take_number(&text, &value);
    return value;
}

static bool has(const drift_xml_tag *tag, const char *name)
{
    return drift_words_size(drift_xml_attribute(tag, name)) > 0;
}

// Each part numbers its own resources.
static uint64_t key_of(const package_reader *reader, const drift_zip_entry *part,
                       const drift_xml_tag *tag, const char *name)
{
    const double id = number_of(tag, name);
    return drift_hash_bytes(&id, sizeof(id), (uint64_t)(part - reader->zip.entries));
}

static const resource *find(const package_reader *reader, uint64_t key)
{
    uint32_t index = 0;
    if (drift_map_find(&reader->known, key, &index)) {
        return &reader->resources.items[index];
    }
    drift_builder_fail(reader->builder, DRIFT_ERROR_FORMAT, "it names a resource that it lacks");
    return NULL;
}

static const drift_zip_entry *find_part(const package_reader *reader, drift_words name)
{
    const drift_zip_entry *entry =
        drift_zip_find(&reader->zip, drift_xml_unescape(reader->builder, name));
    if (!entry) {
        drift_builder_fail(reader->builder, DRIFT_ERROR_FORMAT,
                           "it is damaged, or is not 3MF: it has no part \"%.*s\"",
                           DRIFT_QUOTED(name));
    }
    return entry;
}

static uint32_t read_texture(const package_reader *reader, const drift_xml_tag *tag)
{
    const drift_zip_entry *entry = find_part(reader, drift_xml_attribute(tag, "path"));
    if (!entry) {
        return DRIFT_NONE;
    }
    drift_look look = drift_look_defaults(entry->name);
    drift_model_map *map = &look.maps[DRIFT_LOOK_COLOR];
    map->image = drift_builder_add_image_bytes(
        reader->builder, drift_builder_copy_text(reader->builder, entry->name),
        drift_zip_read(&reader->zip, entry));
    drift_wrap *const wraps[] = {&map->mapping.wrap_u, &map->mapping.wrap_v};
    for (uint32_t i = 0; i < DRIFT_COUNT(wraps); ++i) {
        const drift_words style = drift_xml_attribute(tag, i == 0 ? "tilestyleu" : "tilestylev");
        *wraps[i] = style.at == style.end || drift_words_are(style, "wrap") ? DRIFT_WRAP_REPEAT
                    : drift_words_are(style, "mirror")                      ? DRIFT_WRAP_MIRROR
                                                                            : DRIFT_WRAP_CLAMP;
    }
    return drift_builder_add_look(reader->builder, &look);
}

static void add_resource(package_reader *reader, const drift_xml_tag *tag, resource_kind kind)
{
    resource added = {kind, drift_xml_unescape(reader->builder, drift_xml_attribute(tag, "name")),
                      kind == OBJECT ? reader->placements.count : reader->properties.count, 0,
                      DRIFT_NONE};
    if (kind == OBJECT) {
        reader->object = *tag;
        reader->points.count = 0;
    } else if (kind == TEXTURE) {
        added.index = read_texture(reader, tag);
    } else if (kind == TEXTURE_UVS) {
        const resource *texture = find(reader, key_of(reader, reader->part, tag, "texid"));
        added.index = texture && texture->kind == TEXTURE ? texture->index : DRIFT_NONE;
    } else if (kind == MIXTURE) {
        drift_builder_note(reader->builder, "materials that are mixed or layered");
    }
    drift_map_set(&reader->known, key_of(reader, reader->part, tag, "id"), reader->resources.count);
    DRIFT_ARRAY_PUSH(reader->builder->allocator, &reader->resources, added);
}

// "#RRGGBB" or "#RRGGBBAA", in sRGB.
static drift_vec4 color_of(drift_words text)
{
    float levels[] = {1, 1, 1, 1};
    for (size_t i = 0; i < DRIFT_COUNT(levels) && 2 * i + 2 < drift_words_size(text); ++i) {
        const char digits[] = {text.at[2 * i + 1], text.at[2 * i + 2], '\0'};
        levels[i] = (float)strtol(digits, NULL, 16) / UINT8_MAX;
    }
    return drift_vec4_from(drift_color_to_linear(drift_vec3_make(levels[0], levels[1], levels[2])),
                           levels[3]);
}

static void add_property(package_reader *reader, const drift_xml_tag *tag, resource *group)
{
    property added = {group->index, .color = color_of(drift_xml_attribute(tag, "color"))};
    if (group->kind == TEXTURE_UVS) {
        added.uv =
            (drift_vec2){drift_narrow(number_of(tag, "u")), drift_narrow(number_of(tag, "v"))};
    } else if (group->kind == MATERIALS) {
        const drift_vec4 color = color_of(drift_xml_attribute(tag, "displaycolor"));
        drift_look look = drift_look_defaults(
            drift_xml_unescape(reader->builder, drift_xml_attribute(tag, "name")));
        look.surface.color = drift_vec4_xyz(color);
        look.surface.alpha = color.w;
        added.material = drift_builder_add_look(reader->builder, &look);
    }
    DRIFT_ARRAY_PUSH(reader->builder->allocator, &reader->properties, added);
    ++group->count;
}

// A corner with none of its own has the first corner's, and that has the object's.
static property property_of(package_reader *reader, const drift_xml_tag *triangle, const char *name)
{
    const property plain = {DRIFT_NONE, .color = {1, 1, 1, 1}};
    const drift_xml_tag *owner = has(triangle, "pid") ? triangle : &reader->object;
    const resource *group =
        has(owner, "pid") ? find(reader, key_of(reader, reader->part, owner, "pid")) : NULL;
    if (!group || group->kind == OBJECT || group->kind == MIXTURE) {
        return plain;
    }
    const double index = has(triangle, name)              ? number_of(triangle, name)
                         : has(triangle, "p1")            ? number_of(triangle, "p1")
                         : has(&reader->object, "pindex") ? number_of(&reader->object, "pindex")
                                                          : 0;
    if (!(index >= 0 && index < group->count)) {
        drift_builder_fail(reader->builder, DRIFT_ERROR_FORMAT,
                           "a triangle names property %g, but its group has %u", index,
                           group->count);
        return plain;
    }
    reader->polygons.has_colors |= group->kind == COLORS;
    reader->polygons.uv_set_count |= group->kind == TEXTURE_UVS;
    return reader->properties.items[group->first + (uint32_t)index];
}

static void add_triangle(package_reader *reader, const drift_xml_tag *tag)
{
    static const char *const names[][2] = {{"v1", "p1"}, {"v2", "p2"}, {"v3", "p3"}};
    uint32_t material = DRIFT_NONE;
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        const double index = number_of(tag, names[i][0]);
        if (!(index >= 0 && index < reader->points.count)) {
            drift_builder_fail(reader->builder, DRIFT_ERROR_FORMAT,
                               "a triangle names vertex %g, but there are %u", index,
                               reader->points.count);
            return;
        }
        const property worn = property_of(reader, tag, names[i][1]);
        drift_polygon_vertex vertex =
            drift_polygon_vertex_at(reader->points.items[(uint32_t)index], 0);
        vertex.color = worn.color;
        vertex.uvs[0] = worn.uv;
        material = i == 0 ? worn.material : material;
        drift_polygons_add_corner(&reader->polygons, &vertex);
    }
    drift_polygons_end_face(&reader->polygons, material, 0);
}

static placement placement_of(const package_reader *reader, const drift_xml_tag *tag)
{
    const drift_zip_entry *part =
        has(tag, "path") ? find_part(reader, drift_xml_attribute(tag, "path")) : reader->part;
    drift_words text = drift_xml_attribute(tag, "transform");
    float m[] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    drift_words_take_floats(&text, m, DRIFT_COUNT(m));
    return (placement){part ? key_of(reader, part, tag, "objectid") : 0,
                       {.basis = {{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}},
                        .origin = {m[9], m[10], m[11]}}};
}

static void read_heading(const package_reader *reader, const drift_xml_tag *tag)
{
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"", 1e-3},       {"micron", 1e-6}, {"millimeter", 1e-3}, {"centimeter", 1e-2},
                 {"inch", 0.0254}, {"foot", 0.3048}, {"meter", 1}};
    drift_builder *builder = reader->builder;
    const drift_words unit = drift_xml_attribute(tag, "unit");
    uint32_t found = 0;
    while (found < DRIFT_COUNT(units) && !drift_words_are(unit, units[found].name)) {
        ++found;
    }
    if (found == DRIFT_COUNT(units)) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT, "it has the unknown unit \"%.*s\"",
                           DRIFT_QUOTED(unit));
        return;
    }
    builder->unit = units[found].metres;
    drift_words required = drift_xml_attribute(tag, "requiredextensions");
    for (drift_words prefix = drift_words_take(&required);
         prefix.at < prefix.end && !builder->failed; prefix = drift_words_take(&required)) {
        const drift_words space = drift_xml_attribute(
            tag, drift_arena_print(&builder->scratch, "xmlns:%.*s", DRIFT_QUOTED(prefix)));
        if (!drift_words_find(space, "/material/") && !drift_words_find(space, "/production/")) {
            drift_builder_fail(builder, DRIFT_ERROR_UNSUPPORTED,
                               "it needs the 3MF extension %.*s, which is not read",
                               DRIFT_QUOTED(space));
        }
    }
}

// `last` is the resource that the tag lies within, if it lies within any.
static void read_tag(package_reader *reader, const drift_xml_tag *tag, resource *last)
{
    static const struct {
        const char *name, *member;
        resource_kind kind;
    } kinds[] = {{"object", NULL, OBJECT},
                 {"basematerials", "base", MATERIALS},
                 {"colorgroup", "color", COLORS},
                 {"texture2d", NULL, TEXTURE},
                 {"texture2dgroup", "tex2coord", TEXTURE_UVS},
                 {"compositematerials", NULL, MIXTURE},
                 {"multiproperties", NULL, MIXTURE}};
    const drift_allocator *allocator = reader->builder->allocator;
    const bool in_object = last && last->kind == OBJECT;
    if (in_object && drift_words_are(tag->name, "vertex")) {
        DRIFT_ARRAY_PUSH(allocator, &reader->points,
                         drift_vec3_make(drift_narrow(number_of(tag, "x")),
                                         drift_narrow(number_of(tag, "y")),
                                         drift_narrow(number_of(tag, "z"))));
    } else if (in_object && drift_words_are(tag->name, "triangle")) {
        add_triangle(reader, tag);
    } else if (in_object && drift_words_are(tag->name, "component")) {
        DRIFT_ARRAY_PUSH(allocator, &reader->placements, placement_of(reader, tag));
        ++last->count;
    } else if (drift_words_are(tag->name, "item")) {
        DRIFT_ARRAY_PUSH(allocator, &reader->items, placement_of(reader, tag));
    } else if (drift_words_are(tag->name, "model")) {
        read_heading(reader, tag);
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(kinds); ++i) {
        if (drift_words_are(tag->name, kinds[i].name)) {
            add_resource(reader, tag, kinds[i].kind);
            return;
        }
        if (last && last->kind == kinds[i].kind && kinds[i].member &&
            drift_words_are(tag->name, kinds[i].member)) {
            add_property(reader, tag, last);
        }
    }
}

// Only the last part's build and unit count.
static void read_part(package_reader *reader, const drift_zip_entry *part)
{
    drift_builder *builder = reader->builder;
    const drift_bytes bytes = drift_zip_read(&reader->zip, part);
    if (!drift_builder_spend(builder, bytes.size)) {
        return;
    }
    drift_words rest = drift_words_of_bytes(bytes);
    reader->part = part;
    reader->items.count = 0;
    for (drift_xml_tag tag; !builder->failed && drift_xml_take_tag(&rest, &tag);) {
        const uint32_t count = reader->resources.count;
        resource *last = count ? &reader->resources.items[count - 1] : NULL;
        if (tag.opens) {
            read_tag(reader, &tag, last);
        } else if (last && last->kind == OBJECT && drift_words_are(tag.name, "mesh")) {
            last->index = drift_polygons_finish(&reader->polygons, last->name);
        }
        if (tag.closes && drift_words_are(tag.name, "model")) {
            return;
        }
    }
    drift_builder_fail(builder, DRIFT_ERROR_FORMAT, "its part \"%.*s\" is truncated",
                       DRIFT_QUOTED(part->name));
}

static const drift_zip_entry *find_root(const package_reader *reader)
{
    const drift_zip_entry *relations = drift_zip_find(&reader->zip, drift_words_of("_rels/.rels"));
    drift_words rest = drift_words_of_bytes(relations ? drift_zip_read(&reader->zip, relations)
                                                      : (drift_bytes){0});
    for (drift_xml_tag tag; drift_xml_take_tag(&rest, &tag);) {
        if (drift_words_find(drift_xml_attribute(&tag, "Type"), "/3dmodel")) {
            return find_part(reader, drift_xml_attribute(&tag, "Target"));
        }
    }
    return find_part(reader, drift_words_of(USUAL_ROOT));
}

static void place(const package_reader *reader, const placement *placed, uint32_t parent,
                  uint32_t depth)
{
    drift_builder *builder = reader->builder;
    const resource *object = find(reader, placed->object);
    if (!object || object->kind != OBJECT || depth == DRIFT_IMPORT_MAX_DEPTH) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                           "it places what is no object, or an object within itself");
        return;
    }
    const uint32_t node = drift_builder_add_node(builder, object->name, parent, &placed->transform);
    drift_builder_place_mesh(builder, node, object->index);
    for (uint32_t i = 0; i < object->count && !builder->failed; ++i) {
        place(reader, &reader->placements.items[object->first + i], node, depth + 1);
    }
}

void drift_read_3mf(drift_builder *builder, drift_bytes file)
{
    const drift_allocator *allocator = builder->allocator;
    package_reader reader = {builder, drift_zip_open(builder, file),
                             .known = {.allocator = allocator}, .polygons = {.builder = builder}};
    const drift_zip_entry *root = find_root(&reader);
    for (uint32_t i = 0; i < reader.zip.entry_count && !builder->failed; ++i) {
        const drift_zip_entry *entry = &reader.zip.entries[i];
        if (entry != root &&
            drift_path_has_extension(drift_builder_copy_text(builder, entry->name), ".model")) {
            read_part(&reader, entry);
        }
    }
    if (root) {
        read_part(&reader, root);
    }
    const uint32_t top = drift_builder_add_root(builder, DRIFT_Z_UP);
    for (uint32_t i = 0; i < reader.items.count && !builder->failed; ++i) {
        place(&reader, &reader.items.items[i], top, 0);
    }
    drift_polygons_finish(&reader.polygons, drift_words_of(""));
    void *arrays[] = {reader.resources.items, reader.properties.items, reader.placements.items,
                      reader.items.items, reader.points.items};
    for (uint32_t i = 0; i < DRIFT_COUNT(arrays); ++i) {
        drift_free(allocator, arrays[i]);
    }
    drift_map_release(&reader.known);
}
