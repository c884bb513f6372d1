// Materials, with their textures and samplers. A factor out of range is clamped, as viewers do.
#include "content/gltf/reader.h"

#include <string.h>

enum {
    FILTER_NEAREST = 9728,
    FILTER_LINEAR = 9729,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648,
};

#define THICKEST_FILM 1e6f // in nanometres

static drift_wrap read_wrap(drift_gltf_reader *reader, const drift_json *sampler, const char *key)
{
    switch (drift_gltf_get_whole(reader, sampler, key, 0)) {
    case WRAP_CLAMP:
        return DRIFT_WRAP_CLAMP;
    case WRAP_MIRROR:
        return DRIFT_WRAP_MIRROR;
    default:
        return DRIFT_WRAP_REPEAT;
    }
}

static drift_mapping read_sampler(drift_gltf_reader *reader, const drift_json *sampler)
{
    drift_mapping mapping = drift_mapping_defaults();
    mapping.wrap_u = read_wrap(reader, sampler, "wrapS");
    mapping.wrap_v = read_wrap(reader, sampler, "wrapT");
    mapping.nearest = drift_gltf_get_whole(reader, sampler, "magFilter", 0) == FILTER_NEAREST;
    const uint32_t minifying = drift_gltf_get_whole(reader, sampler, "minFilter", 0);
    mapping.mipmaps = minifying != FILTER_NEAREST && minifying != FILTER_LINEAR;
    return mapping;
}

static drift_model_map *read_textures(drift_gltf_reader *reader)
{
    drift_mapping *samplers =
        DRIFT_ARENA_NEW(&reader->scratch, drift_mapping, reader->samplers.count);
    for (uint32_t i = 0; i < reader->samplers.count; ++i) {
        samplers[i] = read_sampler(reader, &reader->samplers.items[i]);
    }
    reader->image_fallbacks = drift_no_indices(&reader->scratch, reader->images.count);
    drift_model_map *textures =
        DRIFT_ARENA_NEW(&reader->scratch, drift_model_map, reader->textures.count);
    for (uint32_t i = 0; i < reader->textures.count; ++i) {
        const drift_json *json = &reader->textures.items[i];
        const uint32_t sampler = drift_gltf_get_index(reader, json, "sampler", &reader->samplers);
        textures[i].image = drift_gltf_choose_image(reader, json);
        textures[i].mapping = sampler == DRIFT_NONE ? drift_mapping_defaults() : samplers[sampler];
    }
    return textures;
}

typedef struct material_reader {
    drift_gltf_reader *reader;
    const drift_model_map *textures;
    drift_model_material *material;
} material_reader;

static drift_vec2 get_vec2(drift_gltf_reader *reader, const drift_json *object, const char *key,
                           float fallback)
{
    float parts[] = {fallback, fallback};
    drift_gltf_get_floats(reader, object, key, parts, DRIFT_COUNT(parts));
    return (drift_vec2){parts[0], parts[1]};
}

static float get_fraction(drift_gltf_reader *reader, const drift_json *object, const char *key,
                          float fallback)
{
    return drift_clamp(drift_gltf_get_float(reader, object, key, fallback), 0, 1);
}

static void read_map(const material_reader *work, const drift_json *owner, const char *key,
                     drift_map_kind kind)
{
    drift_gltf_reader *reader = work->reader;
    const drift_json *json = drift_gltf_get(reader, owner, key, DRIFT_JSON_OBJECT);
    if (!json || !drift_gltf_require(reader, json, "index")) {
        return;
    }
    const uint32_t texture = drift_gltf_get_index(reader, json, "index", &reader->textures);
    if (texture == DRIFT_NONE) {
        return;
    }
    drift_model_map map = work->textures[texture];
    const drift_json *transform = drift_gltf_extension(reader, json, "KHR_texture_transform");
    map.mapping.offset = get_vec2(reader, transform, "offset", 0);
    map.mapping.scale = get_vec2(reader, transform, "scale", 1);
    map.mapping.rotation = drift_gltf_get_float(reader, transform, "rotation", 0);
    const uint32_t uv_set = drift_gltf_get_whole(reader, json, "texCoord", 0);
    map.mapping.uv_set = drift_gltf_get_whole(reader, transform, "texCoord", uv_set);
    if (kind == DRIFT_MAP_NORMAL || kind == DRIFT_MAP_CLEARCOAT_NORMAL) {
        map.mapping.strength = drift_gltf_get_float(reader, json, "scale", 1);
    } else if (kind == DRIFT_MAP_OCCLUSION) {
        map.mapping.strength = get_fraction(reader, json, "strength", 1);
    }
    if (map.mapping.uv_set >= DRIFT_UV_SETS) {
        drift_gltf_note(reader, "maps on UV sets past the second");
    } else if (map.image == DRIFT_NONE) {
        drift_gltf_note(reader, "textures with no image");
    } else {
        work->material->maps[kind] = map;
        return;
    }
    drift_model_drop_map(work->material, kind);
}

static void read_color(const material_reader *work, const drift_json *owner, const char *factor_key,
                       const char *map_key)
{
    float parts[] = {1, 1, 1, 1};
    drift_gltf_get_floats(work->reader, owner, factor_key, parts, DRIFT_COUNT(parts));
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        parts[i] = drift_clamp(parts[i], 0, 1);
    }
    work->material->surface.color = drift_vec3_make(parts[0], parts[1], parts[2]);
    work->material->surface.alpha = parts[3];
    read_map(work, owner, map_key, DRIFT_MAP_COLOR);
}

// A number or a colour of an extension, kept within the range of the field that it sets.
static void read_factor(const material_reader *work, const drift_json *owner, const char *key,
                        const char *name)
{
    const drift_field *field = drift_schema_find(&drift_surface_schema, name);
    float *parts = (float *)((char *)&work->material->surface + field->offset);
    const uint32_t count = drift_field_size(field) / sizeof(float);
    if (count == 1) {
        *parts = drift_gltf_get_float(work->reader, owner, key, *parts);
    } else {
        drift_gltf_get_floats(work->reader, owner, key, parts, count);
    }
    for (uint32_t i = 0; i < count; ++i) {
        parts[i] = drift_clamp(parts[i], (float)field->low, (float)field->high);
    }
}

// With an endless index, the specular colour is the whole reflectance, as that model has it.
static void convert_glossiness(const material_reader *work, const drift_json *glossy)
{
    drift_surface *surface = &work->material->surface;
    surface->ior = 0;
    surface->roughness = 1 - get_fraction(work->reader, glossy, "glossinessFactor", 1);
    read_color(work, glossy, "diffuseFactor", "diffuseTexture");
    read_factor(work, glossy, "specularFactor", "specular_color");
    read_map(work, glossy, "specularGlossinessTexture", DRIFT_MAP_SPECULAR_COLOR);
    read_map(work, glossy, "specularGlossinessTexture", DRIFT_MAP_GLOSSINESS);
}

static void read_reflection(const material_reader *work, const drift_json *json)
{
    drift_gltf_reader *reader = work->reader;
    drift_surface *surface = &work->material->surface;
    const drift_json *core =
        drift_gltf_get(reader, json, "pbrMetallicRoughness", DRIFT_JSON_OBJECT);
    const drift_json *glossy =
        drift_gltf_extension(reader, json, "KHR_materials_pbrSpecularGlossiness");
    // Some exporters leave a core that says nothing of the colour, which is no fallback.
    if (glossy && !drift_json_find(core, "baseColorFactor") &&
        !drift_json_find(core, "baseColorTexture")) {
        convert_glossiness(work, glossy);
        return;
    }
    read_color(work, core, "baseColorFactor", "baseColorTexture");
    surface->metallic = get_fraction(reader, core, "metallicFactor", 1);
    surface->roughness = get_fraction(reader, core, "roughnessFactor", 1);
    read_map(work, core, "metallicRoughnessTexture", DRIFT_MAP_METALLIC_ROUGHNESS);
}

static void read_emission(const material_reader *work, const drift_json *json)
{
    drift_gltf_reader *reader = work->reader;
    const drift_json *extension =
        drift_gltf_extension(reader, json, "KHR_materials_emissive_strength");
    const float strength =
        drift_max(drift_gltf_get_float(reader, extension, "emissiveStrength", 1), 0);
    float parts[] = {0, 0, 0};
    drift_gltf_get_floats(reader, json, "emissiveFactor", parts, DRIFT_COUNT(parts));
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        parts[i] = drift_clamp(parts[i] * strength, 0, FLT_MAX);
    }
    work->material->surface.emissive = drift_vec3_make(parts[0], parts[1], parts[2]);
    read_map(work, json, "emissiveTexture", DRIFT_MAP_EMISSIVE);
}

static void read_coverage(drift_gltf_reader *reader, const drift_json *json, drift_surface *surface)
{
    const char *mode = drift_gltf_get_text(reader, json, "alphaMode", "OPAQUE");
    if (strcmp(mode, "MASK") == 0) {
        surface->alpha_mode = DRIFT_ALPHA_MASK;
    } else if (strcmp(mode, "BLEND") == 0) {
        surface->alpha_mode = DRIFT_ALPHA_BLEND;
    } else if (strcmp(mode, "OPAQUE") != 0) {
        drift_gltf_fail(reader, drift_json_find(json, "alphaMode"),
                        "is \"%.32s\", but must be OPAQUE, MASK or BLEND", mode);
    }
    surface->alpha_cutoff = drift_max(drift_gltf_get_float(reader, json, "alphaCutoff", 0.5f), 0);
    surface->double_sided = drift_gltf_get_bool(reader, json, "doubleSided");
}

#define KHR(name) "KHR_materials_" name
static const struct {
    const char *extension, *key, *field;
    const char *map_key;
    drift_map_kind map;
} layers[] = {
    {KHR("ior"), "ior", "ior", .map_key = NULL},
    {KHR("specular"), "specularFactor", "specular", "specularTexture", DRIFT_MAP_SPECULAR},
    {KHR("specular"), "specularColorFactor", "specular_color", "specularColorTexture",
     DRIFT_MAP_SPECULAR_COLOR},
    {KHR("clearcoat"), "clearcoatFactor", "clearcoat", "clearcoatTexture", DRIFT_MAP_CLEARCOAT},
    {KHR("clearcoat"), "clearcoatRoughnessFactor", "clearcoat_roughness",
     "clearcoatRoughnessTexture", DRIFT_MAP_CLEARCOAT_ROUGHNESS},
    {KHR("clearcoat"), NULL, NULL, "clearcoatNormalTexture", DRIFT_MAP_CLEARCOAT_NORMAL},
    {KHR("sheen"), "sheenColorFactor", "sheen_color", "sheenColorTexture", DRIFT_MAP_SHEEN_COLOR},
    {KHR("sheen"), "sheenRoughnessFactor", "sheen_roughness", "sheenRoughnessTexture",
     DRIFT_MAP_SHEEN_ROUGHNESS},
    {KHR("anisotropy"), "anisotropyStrength", "anisotropy", "anisotropyTexture",
     DRIFT_MAP_ANISOTROPY},
    {KHR("anisotropy"), "anisotropyRotation", "anisotropy_rotation", .map_key = NULL},
    {KHR("iridescence"), "iridescenceFactor", "iridescence", "iridescenceTexture",
     DRIFT_MAP_IRIDESCENCE},
    {KHR("iridescence"), "iridescenceIor", "iridescence_ior", "iridescenceThicknessTexture",
     DRIFT_MAP_IRIDESCENCE_THICKNESS},
    {KHR("transmission"), "transmissionFactor", "transmission", "transmissionTexture",
     DRIFT_MAP_TRANSMISSION},
    {KHR("volume"), "thicknessFactor", "thickness", "thicknessTexture", DRIFT_MAP_THICKNESS},
    {KHR("volume"), "attenuationColor", "attenuation_color", .map_key = NULL},
    {KHR("volume"), "attenuationDistance", "attenuation_distance", .map_key = NULL},
    {KHR("diffuse_transmission"), "diffuseTransmissionFactor", "translucency",
     "diffuseTransmissionTexture", DRIFT_MAP_TRANSLUCENCY},
    {KHR("diffuse_transmission"), "diffuseTransmissionColorFactor", "translucency_color",
     "diffuseTransmissionColorTexture", DRIFT_MAP_TRANSLUCENCY_COLOR},
};

static void read_layers(const material_reader *work, const drift_json *json)
{
    drift_gltf_reader *reader = work->reader;
    for (uint32_t i = 0; i < DRIFT_COUNT(layers); ++i) {
        const drift_json *extension = drift_gltf_extension(reader, json, layers[i].extension);
        if (extension && layers[i].key) {
            read_factor(work, extension, layers[i].key, layers[i].field);
        }
        if (extension && layers[i].map_key) {
            read_map(work, extension, layers[i].map_key, layers[i].map);
        }
    }
    work->material->surface.has_translucency_color =
        drift_gltf_extension(reader, json, KHR("diffuse_transmission")) != NULL;
    const drift_json *film = drift_gltf_extension(reader, json, KHR("iridescence"));
    drift_vec2 *range = &work->material->surface.iridescence_thickness;
    range->x =
        drift_clamp(drift_gltf_get_float(reader, film, "iridescenceThicknessMinimum", range->x), 0,
                    THICKEST_FILM);
    range->y =
        drift_clamp(drift_gltf_get_float(reader, film, "iridescenceThicknessMaximum", range->y), 0,
                    THICKEST_FILM);
}

void drift_gltf_read_materials(drift_gltf_reader *reader)
{
    material_reader work = {.reader = reader, .textures = read_textures(reader)};
    for (uint32_t i = 0; i < reader->materials.count && !reader->failed; ++i) {
        const drift_json *json = &reader->materials.items[i];
        work.material = DRIFT_MODEL_APPEND(reader->store, materials, material_count);
        *work.material = drift_model_material_defaults();
        work.material->name = drift_gltf_get_name(reader, json);
        work.material->surface.unlit =
            drift_gltf_extension(reader, json, "KHR_materials_unlit") != NULL;
        read_reflection(&work, json);
        read_emission(&work, json);
        read_coverage(reader, json, &work.material->surface);
        read_map(&work, json, "normalTexture", DRIFT_MAP_NORMAL);
        read_map(&work, json, "occlusionTexture", DRIFT_MAP_OCCLUSION);
        read_layers(&work, json);
        drift_gltf_read_extras(reader, i);
    }
}
