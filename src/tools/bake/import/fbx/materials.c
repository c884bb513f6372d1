// Lambert and Phong materials, the physical ones of 3ds Max and Maya, and their textures.
#include "base/base64.h"
#include "tools/bake/import/fbx/document.h"
#include "tools/bake/import/looks.h"

#include <string.h>

#define BLENDER_MIRROR 100.0f

// A text file holds it as base64, in pieces.
static drift_bytes content_of(const drift_fbx_document *document, const drift_fbx_object *video)
{
    const drift_fbx_record *content = video ? drift_fbx_child(video->record, "Content") : NULL;
    if (!document->is_text || !content) {
        return drift_bytes_of_words(drift_fbx_text(content, 0));
    }
    size_t room = 0;
    for (uint32_t i = 0; i < content->value_count; ++i) {
        room += drift_words_size(drift_fbx_text(content, i));
    }
    uint8_t *bytes = drift_builder_take(document->builder, room, 1);
    size_t size = 0;
    for (uint32_t i = 0; bytes && i < content->value_count; ++i) {
        const drift_words piece = drift_fbx_text(content, i);
        size_t piece_size = drift_words_size(piece);
        if (!drift_base64_decode(memcpy(bytes + size, piece.at, piece_size), &piece_size)) {
            drift_builder_fail(document->builder, DRIFT_ERROR_FORMAT,
                               "the embedded image \"%.*s\" is not valid base64",
                               DRIFT_QUOTED(video->name));
            return (drift_bytes){0};
        }
        size += piece_size;
    }
    return (drift_bytes){bytes, size};
}

static drift_words text_of(const drift_fbx_object *object, const char *name)
{
    return drift_fbx_text(drift_fbx_child(object->record, name), 0);
}

// Of several videos of one file, only the first holds it.
static drift_bytes find_content(const drift_fbx_document *document, const drift_fbx_object *texture)
{
    const drift_fbx_object *video = drift_fbx_source(texture, "Video", NULL);
    drift_bytes bytes = content_of(document, video);
    if (!video || bytes.size > 0 ||
        !drift_builder_spend(document->builder, document->object_count)) {
        return bytes;
    }
    const uint64_t file = drift_words_key(text_of(video, "RelativeFilename"));
    for (uint32_t i = 0; file && bytes.size == 0 && i < document->object_count; ++i) {
        const drift_fbx_object *other = &document->objects[i];
        if (drift_fbx_is(other, "Video", NULL) &&
            drift_words_key(text_of(other, "RelativeFilename")) == file) {
            bytes = content_of(document, other);
        }
    }
    return bytes;
}

static uint32_t read_image(const drift_fbx_document *document, const drift_fbx_object *texture)
{
    drift_builder *builder = document->builder;
    const char *name = drift_builder_copy_text(builder, text_of(texture, "RelativeFilename"));
    name = *name ? name : drift_builder_copy_text(builder, text_of(texture, "FileName"));
    const drift_bytes content = find_content(document, texture);
    if (content.size > 0) {
        return drift_builder_add_image_bytes(builder, name, content);
    }
    return *name ? drift_builder_add_image_file(builder, builder->path, name) : DRIFT_NONE;
}

static drift_model_map read_texture(const drift_fbx_document *document, drift_fbx_object *texture,
                                    drift_words second_uvs)
{
    // One that is layered, or that adjusts another, stands for the first picture within it.
    drift_fbx_object *within = drift_fbx_source(texture, "Texture", NULL);
    if (within) {
        drift_builder_note(document->builder, "textures that blend or adjust others");
        texture = within;
    }
    if (texture->index == DRIFT_NONE && drift_fbx_is(texture, "Texture", NULL)) {
        texture->index = read_image(document, texture);
    }
    drift_model_map map = {texture->index, drift_mapping_defaults()};
    const drift_vec3 scale = drift_fbx_get_vector(texture, "Scaling", drift_vec3_splat(1));
    const drift_vec3 offset = drift_fbx_get_vector(texture, "Translation", drift_vec3_splat(0));
    drift_mapping_place(&map.mapping, (drift_vec2){scale.x, scale.y},
                        (drift_vec2){offset.x, offset.y});
    if (drift_fbx_get_vector(texture, "Rotation", drift_vec3_splat(0)).z != 0) {
        drift_builder_note(document->builder, "the rotation of textures");
    }
    const bool clamps_u = drift_fbx_get_number(texture, "WrapModeU", 0) != 0;
    const bool clamps_v = drift_fbx_get_number(texture, "WrapModeV", 0) != 0;
    map.mapping.wrap_u = clamps_u ? DRIFT_WRAP_CLAMP : DRIFT_WRAP_REPEAT;
    map.mapping.wrap_v = clamps_v ? DRIFT_WRAP_CLAMP : DRIFT_WRAP_REPEAT;
    const uint64_t set = drift_words_key(drift_fbx_get_text(texture, "UVSet"));
    map.mapping.uv_set = set != 0 && set == drift_words_key(second_uvs);
    return map;
}

// DRIFT_LOOK_MAPS for a property that no map stands for.
static drift_look_map map_kind_of(const drift_fbx_document *document, drift_words property)
{
    static const char *const names[DRIFT_LOOK_MAPS][5] = {
        [DRIFT_LOOK_COLOR] = {"DiffuseColor", "base_color_map", "TEX_color_map", "baseColor"},
        [DRIFT_LOOK_OPACITY] = {"TransparentColor", "TransparencyFactor", "cutout_map",
                                "opacity_map", "opacity"},
        [DRIFT_LOOK_NORMAL] = {"NormalMap", "norm_map", "TEX_normal_map"},
        [DRIFT_LOOK_BUMP] = {"Bump", "bump_map", "normalCamera"},
        [DRIFT_LOOK_EMISSIVE] = {"EmissiveColor", "emit_color_map", "TEX_emissive_map",
                                 "emissionColor"},
        [DRIFT_LOOK_OCCLUSION] = {"ao_map", "TEX_ao_map"},
        [DRIFT_LOOK_ROUGHNESS] = {"roughness_map", "TEX_roughness_map", "specularRoughness"},
        [DRIFT_LOOK_GLOSSINESS] = {"ShininessExponent", "Shininess", "glossiness_map"},
        [DRIFT_LOOK_METALLIC] = {"metalness_map", "TEX_metallic_map", "metalness"},
    };
    for (const char *bar; (bar = drift_words_find(property, "|"));) {
        property.at = bar + 1;
    }
    // Blender puts roughness and metal in the slots of shininess and reflection.
    if (document->by_blender && drift_words_find(property, "Shininess")) {
        return DRIFT_LOOK_ROUGHNESS;
    }
    if (document->by_blender && drift_words_are(property, "ReflectionFactor")) {
        return DRIFT_LOOK_METALLIC;
    }
    for (uint32_t kind = 0; kind < DRIFT_LOOK_MAPS; ++kind) {
        for (uint32_t i = 0; i < DRIFT_COUNT(names[0]) && names[kind][i]; ++i) {
            if (drift_words_are(property, names[kind][i])) {
                return (drift_look_map)kind;
            }
        }
    }
    return DRIFT_LOOK_MAPS;
}

static void read_maps(const drift_fbx_document *document, const drift_fbx_object *material,
                      drift_words second_uvs, drift_look *look)
{
    const bool inverted = drift_fbx_get_number(material, "|roughness_inv", 0) != 0;
    for (const drift_fbx_link *link = material->sources; link; link = link->next_of_target) {
        if (!drift_fbx_is(link->source, "Texture", NULL) &&
            !drift_fbx_is(link->source, "LayeredTexture", NULL)) {
            continue;
        }
        drift_look_map kind = map_kind_of(document, link->property);
        kind = kind == DRIFT_LOOK_ROUGHNESS && inverted ? DRIFT_LOOK_GLOSSINESS : kind;
        if (kind != DRIFT_LOOK_MAPS) {
            look->maps[kind] = read_texture(document, link->source, second_uvs);
        } else if (!drift_words_find(link->property, "|TEX_")) { // Maya's own lighting
            drift_builder_note(document->builder, "specular and other such maps");
        }
    }
}

static drift_vec3 weighted_color(const drift_fbx_object *material, const char *color,
                                 const char *weight, drift_vec3 fallback)
{
    return drift_vec3_scale(drift_fbx_get_vector(material, color, fallback),
                            drift_fbx_get_float(material, weight, 1));
}

static void read_classic(const drift_fbx_document *document, const drift_fbx_object *material,
                         drift_surface *surface)
{
    const drift_vec3 black = {0, 0, 0};
    surface->color = weighted_color(material, "DiffuseColor", "DiffuseFactor", surface->color);
    surface->emissive = weighted_color(material, "EmissiveColor", "EmissiveFactor", black);
    const drift_vec3 clear =
        weighted_color(material, "TransparentColor", "TransparencyFactor", black);
    const drift_fbx_object own = drift_fbx_object_of(material->record);
    surface->alpha = drift_fbx_get_float(&own, "Opacity", 1 - (clear.x + clear.y + clear.z) / 3);
    const float shininess = drift_fbx_get_float(
        &own, "Shininess", drift_fbx_get_float(material, "ShininessExponent", 0));
    if (document->by_blender) {
        surface->roughness = drift_roughness_of_blender(shininess, BLENDER_MIRROR);
        surface->metallic = drift_fbx_get_float(material, "ReflectionFactor", 0);
        return;
    }
    const bool shines =
        !drift_words_are(text_of(material, "ShadingModel"), "lambert") &&
        drift_vec3_length(weighted_color(material, "SpecularColor", "SpecularFactor", black)) > 0;
    surface->roughness = shines ? drift_roughness_of_exponent(shininess) : 1;
}

static void read_physical(const drift_fbx_object *material, drift_surface *surface)
{
    // The physical and PBR materials of 3ds Max, and Maya's Stingray and standard surface.
    static const struct {
        const char *color, *weight, *metallic, *roughness, *emissive, *emission;
        const char *transmission, *coat, *coat_roughness;
    } kinds[] = {
        {"3dsMax|Parameters|base_color", "|base_weight", "|metalness", "|roughness", "|emit_color",
         "|emission", "|transparency", "|coating", "|coat_roughness"},
        {"3dsMax|main|basecolor", "", "|metalness", "|roughness", "|emit_color", "", "", "", ""},
        {"Maya|base_color", "", "|metallic", "|roughness", "|emissive", "|emissive_intensity", "",
         "", ""},
        {"Maya|baseColor", "|base", "|metalness", "|specularRoughness", "|emissionColor",
         "|emission", "|transmission", "|coat", "|coatRoughness"},
    };
    const drift_vec3 black = {0, 0, 0};
    for (uint32_t i = 0; i < DRIFT_COUNT(kinds); ++i) {
        if (!drift_fbx_property(material, kinds[i].color)) {
            continue;
        }
        const float roughness = drift_fbx_get_float(material, kinds[i].roughness, 1);
        const bool inverted = drift_fbx_get_number(material, "|roughness_inv", 0) != 0;
        surface->alpha = 1;
        surface->color = weighted_color(material, kinds[i].color, kinds[i].weight, black);
        surface->emissive = weighted_color(material, kinds[i].emissive, kinds[i].emission, black);
        surface->metallic = drift_fbx_get_float(material, kinds[i].metallic, 0);
        surface->roughness = inverted ? 1 - roughness : roughness;
        surface->transmission = drift_fbx_get_float(material, kinds[i].transmission, 0);
        surface->clearcoat = drift_fbx_get_float(material, kinds[i].coat, 0);
        surface->clearcoat_roughness = drift_fbx_get_float(material, kinds[i].coat_roughness, 0);
    }
}

uint32_t drift_fbx_read_material(drift_fbx_document *document, drift_fbx_object *material,
                                 drift_words second_uvs)
{
    if (material->index == DRIFT_NONE && !document->builder->failed) {
        drift_look look = drift_look_defaults(material->name);
        read_classic(document, material, &look.surface);
        read_physical(material, &look.surface);
        read_maps(document, material, second_uvs, &look);
        material->index = drift_builder_add_look(document->builder, &look);
    }
    return material->index;
}
