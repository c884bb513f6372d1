// Image Texture nodes: their pictures, and how those are laid on.
#include "tools/bake/import/blend/shaders.h"

#include <string.h>

enum {
    IMAGE_FROM_FILE = 1,
    CLOSEST = 1,
    MAPS_POINTS = 0,
    MAPS_TEXTURE = 1,
};

static uint32_t add_packed(drift_builder *builder, drift_words name, drift_blend_item packed)
{
    const drift_blend_item data = drift_blend_follow(packed, "data");
    const uint32_t size = (uint32_t)drift_blend_integer(packed, "size");
    if (!data.at || size > data.room) {
        drift_builder_fail(builder, DRIFT_ERROR_FORMAT, "the packed image \"%.*s\" is cut short",
                           DRIFT_QUOTED(name));
        return DRIFT_NONE;
    }
    const drift_bytes bytes = {data.at, size};
    static const char *const foreign[] = {"II*", "MM", "v/1", "#?"};
    for (uint32_t i = 0; i < DRIFT_COUNT(foreign); ++i) {
        if (drift_bytes_start_with(bytes, foreign[i])) {
            drift_builder_defer(builder, "the packed image \"%.*s\" is TIFF, EXR or HDR",
                                DRIFT_QUOTED(name));
        }
    }
    // An unpacked file is gone by the time that images are read.
    uint8_t *copy = drift_builder_take(builder, size, 1);
    return copy ? drift_builder_add_image_bytes(builder, drift_builder_copy_text(builder, name),
                                                (drift_bytes){memcpy(copy, data.at, size), size})
                : DRIFT_NONE;
}

static uint32_t add_file(drift_builder *builder, const char *name)
{
    static const char *const foreign[] = {".tif", ".tiff", ".exr", ".hdr"};
    const char *found = builder->options.model.self_contained
                            ? NULL
                            : drift_builder_find(builder, builder->path, name, true);
    for (uint32_t i = 0; found && i < DRIFT_COUNT(foreign); ++i) {
        if (drift_path_has_extension(found, foreign[i])) {
            drift_builder_defer(builder, "the image \"%.120s\" is TIFF, EXR or HDR",
                                drift_path_name(found));
        }
    }
    return drift_builder_add_image_file(builder, builder->path, name);
}

static uint32_t add_image(drift_builder *builder, drift_blend_item image)
{
    drift_blend_item packed =
        drift_blend_follow(drift_blend_follow(image, "packedfiles.first"), "packedfile");
    packed = packed.at ? packed : drift_blend_follow(image, "packedfile");
    if (packed.at) {
        return add_packed(builder, drift_blend_name(image), packed);
    }
    if (drift_blend_integer(image, "source") != IMAGE_FROM_FILE) {
        drift_builder_note(builder, "images that are generated, tiled or moving");
        return DRIFT_NONE;
    }
    // Two slashes stand for the file's own folder.
    drift_words path = drift_blend_text(image, "name");
    path.at += drift_words_start_with(path, "//") ? 2 : 0;
    return add_file(builder, drift_builder_copy_text(builder, path));
}

// Before 2.81, the node kept these itself.
static drift_vec3 mapping_part(drift_blend_item node, const char *input, const char *field)
{
    const drift_blend_item socket = drift_blend_input(node, input);
    const drift_blend_column kept =
        drift_blend_column_of(drift_blend_follow(node, "storage"), field);
    return socket.at ? drift_blend_socket_value(socket) : drift_blend_row(&kept, 0);
}

static void read_mapping(drift_builder *builder, drift_blend_item node, drift_mapping *mapping)
{
    const drift_vec3 offset = mapping_part(node, "Location", "loc");
    const drift_vec3 scale = mapping_part(node, "Scale", "size");
    const float angle = mapping_part(node, "Rotation", "rot").z;
    const int32_t kind = drift_blend_integer(node, "custom1");
    if (kind == MAPS_POINTS) {
        drift_mapping_place(mapping, (drift_vec2){scale.x, scale.y},
                            (drift_vec2){offset.x, offset.y});
        drift_mapping_turn(mapping, angle);
    } else if (kind == MAPS_TEXTURE && angle == 0 && scale.x != 0 && scale.y != 0) {
        drift_mapping_place(mapping, (drift_vec2){1 / scale.x, 1 / scale.y},
                            (drift_vec2){-offset.x / scale.x, -offset.y / scale.y});
    } else {
        drift_builder_note(builder, "Mapping nodes that are not of the type Point");
    }
}

static uint32_t find_set(const drift_blend_tree *tree, drift_words name)
{
    for (uint32_t set = 0; set < DRIFT_UV_SETS && name.at < name.end; ++set) {
        if (drift_words_key(name) == drift_words_key(tree->sets->names[set])) {
            return set;
        }
    }
    if (name.at < name.end && drift_words_size(tree->sets->names[DRIFT_UV_SETS - 1]) > 0) {
        drift_builder_note(tree->scene->builder, "UV maps after the second");
    }
    return tree->sets->usual;
}

static void read_coordinates(const drift_blend_tree *tree, drift_blend_item node,
                             drift_mapping *mapping)
{
    drift_blend_item link = drift_blend_link_to(tree->item, drift_blend_input(node, "Vector"));
    node = drift_blend_follow(link, "fromnode");
    if (drift_blend_node_is(node, "Mapping")) {
        read_mapping(tree->scene->builder, node, mapping);
        link = drift_blend_link_to(tree->item, drift_blend_input(node, "Vector"));
        node = drift_blend_follow(link, "fromnode");
    }
    const drift_blend_item storage = drift_blend_follow(node, "storage");
    const bool is_attribute = drift_blend_node_is(node, "Attribute");
    mapping->uv_set = find_set(tree, drift_blend_text(storage, is_attribute ? "name" : "uv_map"));
    if (link.at && !is_attribute &&
        !drift_words_are(drift_blend_text(drift_blend_follow(link, "fromsock"), "identifier"),
                         "UV")) {
        drift_builder_note(tree->scene->builder, "textures that are not placed by UVs");
    }
}

drift_model_map drift_blend_texture(const drift_blend_tree *tree, drift_blend_item node)
{
    static const drift_wrap wraps[] = {DRIFT_WRAP_REPEAT, DRIFT_WRAP_CLAMP, DRIFT_WRAP_CLAMP,
                                       DRIFT_WRAP_MIRROR};
    drift_blend_scene *scene = tree->scene;
    drift_model_map map = {DRIFT_NONE, drift_mapping_defaults()};
    const drift_blend_item image = drift_blend_follow(node, "id");
    if (!image.at || !tree->sets) {
        return map;
    }
    if (!drift_map_find(&scene->images, drift_blend_identity(image), &map.image)) {
        map.image = add_image(scene->builder, image);
        drift_map_set(&scene->images, drift_blend_identity(image), map.image);
    }
    const drift_blend_item settings = drift_blend_follow(node, "storage");
    map.mapping.wrap_u =
        wraps[(uint32_t)drift_blend_integer(settings, "extension") % DRIFT_COUNT(wraps)];
    map.mapping.wrap_v = map.mapping.wrap_u;
    map.mapping.nearest = drift_blend_integer(settings, "interpolation") == CLOSEST;
    read_coordinates(tree, node, &map.mapping);
    return map;
}
