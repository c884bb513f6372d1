// A glTF file from the outside in: its version and extensions, and then each stage.
#include "content/gltf/reader.h"
#include "content/model/readers.h"

#include <string.h>

static void check_version(drift_gltf_reader *reader)
{
    const drift_json *asset = drift_gltf_get(reader, reader->root, "asset", DRIFT_JSON_OBJECT);
    if (!asset) {
        drift_gltf_fail(reader, reader->root, "is not glTF: it has no \"asset\"");
        return;
    }
    drift_gltf_require(reader, asset, "version");
    const char *version = drift_gltf_get_text(reader, asset, "version", "2.0");
    const char *least = drift_gltf_get_text(reader, asset, "minVersion", "2.0");
    const bool is_second = version[0] == '2' && (version[1] == '.' || version[1] == '\0');
    if (!is_second || strcmp(least, "2.0") > 0) {
        drift_gltf_fail_as(reader, DRIFT_ERROR_UNSUPPORTED, asset,
                           "asks for glTF %.16s, and only 2.0 is read",
                           is_second ? least : version);
    }
}

static bool is_supported(const char *extension)
{
    static const char *const supported[] = {
        "EXT_mesh_gpu_instancing",
        "EXT_meshopt_compression",
        "EXT_texture_avif",
        "EXT_texture_webp",
        "MSFT_texture_dds",
        "KHR_draco_mesh_compression",
        "KHR_meshopt_compression",
        "KHR_texture_basisu",
        "KHR_lights_punctual",
        "KHR_materials_emissive_strength",
        "KHR_materials_unlit",
        "KHR_mesh_quantization",
        "KHR_texture_transform",
        "KHR_materials_anisotropy",
        "KHR_materials_clearcoat",
        "KHR_materials_diffuse_transmission",
        "KHR_materials_ior",
        "KHR_materials_iridescence",
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_sheen",
        "KHR_materials_specular",
        "KHR_materials_transmission",
        "KHR_materials_variants",
        "KHR_materials_volume",
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(supported); ++i) {
        if (strcmp(extension, supported[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void check_extensions(drift_gltf_reader *reader, const char *key, bool required)
{
    const drift_gltf_list names = drift_gltf_get_list(reader, reader->root, key, DRIFT_JSON_STRING);
    for (uint32_t i = 0; i < names.count; ++i) {
        const char *name = names.items[i].string;
        reader->uses_meshopt |= strstr(name, "_meshopt_compression") != NULL;
        if (is_supported(name)) {
            continue;
        }
        // Without a material extension a model only looks plainer.
        if (required && !strstr(name, "_materials_")) {
            drift_gltf_fail_as(reader, DRIFT_ERROR_UNSUPPORTED, &names.items[i],
                               "is %.64s, which Drift cannot read; export the model without it",
                               name);
        }
        drift_gltf_note(reader, name);
    }
}

static void find_lists(drift_gltf_reader *reader)
{
    const struct {
        drift_gltf_list *list;
        const char *key;
    } lists[] = {
        {&reader->buffers, "buffers"},       {&reader->views, "bufferViews"},
        {&reader->accessors, "accessors"},   {&reader->images, "images"},
        {&reader->samplers, "samplers"},     {&reader->textures, "textures"},
        {&reader->materials, "materials"},   {&reader->meshes, "meshes"},
        {&reader->cameras, "cameras"},       {&reader->skins, "skins"},
        {&reader->nodes, "nodes"},           {&reader->scenes, "scenes"},
        {&reader->animations, "animations"},
    };
    const drift_json *root = reader->root;
    for (uint32_t i = 0; i < DRIFT_COUNT(lists); ++i) {
        *lists[i].list = drift_gltf_get_list(reader, root, lists[i].key, DRIFT_JSON_OBJECT);
    }
    const drift_json *punctual = drift_gltf_extension(reader, root, "KHR_lights_punctual");
    reader->lights = drift_gltf_get_list(reader, punctual, "lights", DRIFT_JSON_OBJECT);
}

static bool read_document(drift_gltf_reader *reader)
{
    // Images come last, so that a bad file is refused before the slowest work.
    static void (*const stages[])(drift_gltf_reader *) = {
        find_lists,
        drift_gltf_read_buffers,
        drift_gltf_read_accessors,
        drift_gltf_read_materials,
        drift_gltf_read_variants,
        drift_gltf_read_cameras,
        drift_gltf_read_lights,
        drift_gltf_read_meshes,
        drift_gltf_read_nodes,
        drift_gltf_read_skins,
        drift_gltf_read_scene,
        drift_gltf_read_animations,
        drift_gltf_read_images,
    };
    reader->finder.arena = &reader->scratch;
    check_version(reader);
    check_extensions(reader, "extensionsRequired", true);
    check_extensions(reader, "extensionsUsed", false);
    for (uint32_t i = 0; i < DRIFT_COUNT(stages) && !reader->failed; ++i) {
        stages[i](reader);
    }
    drift_finder_release(&reader->finder);
    if (!reader->failed && reader->notes.size > 0) {
        drift_report(reader->options.logger, DRIFT_LOG_WARNING, "%s: left out or approximated: %s",
                     reader->path, reader->notes.bytes);
    }
    return !reader->failed;
}

drift_model *drift_gltf_read(const char *path, const void *bytes, size_t size,
                             const drift_model_options *options, drift_error *error)
{
    drift_gltf_reader reader = {.path = path ? path : "model", .error = error, .bytes_read = size};
    if (options) {
        reader.options = *options;
    }
    const drift_allocator *allocator = reader.options.allocator;
    reader.scratch.allocator = allocator;
    reader.notes.allocator = allocator;
    reader.file_of_path.allocator = allocator;
    drift_model *model = drift_model_create(allocator);
    reader.store = drift_model_store_of(model);
    if (!drift_gltf_parse(&reader, (drift_bytes){bytes, size}) || !read_document(&reader)) {
        drift_model_destroy(model);
        model = NULL;
    }
    DRIFT_ARRAY_FREE(allocator, &reader.files);
    drift_map_release(&reader.file_of_path);
    drift_buffer_release(&reader.notes);
    drift_arena_release(&reader.scratch);
    return model;
}
