// KHR_materials_variants: named sets of materials that a model can wear.
#include "content/gltf/reader.h"

#define EXTENSION "KHR_materials_variants"

void drift_gltf_read_variants(drift_gltf_reader *reader)
{
    drift_model *model = &reader->store->model;
    const drift_json *extension = drift_gltf_extension(reader, reader->root, EXTENSION);
    reader->variants = drift_gltf_get_list(reader, extension, "variants", DRIFT_JSON_OBJECT);
    model->variant_count = reader->variants.count;
    model->variants = DRIFT_ARENA_NEW(&reader->store->arena, const char *, model->variant_count);
    for (uint32_t i = 0; i < model->variant_count; ++i) {
        model->variants[i] = drift_gltf_get_name(reader, &reader->variants.items[i]);
    }
}

uint32_t *drift_gltf_map_variants(drift_gltf_reader *reader, const drift_json *primitive,
                                  uint32_t material)
{
    const drift_json *extension = drift_gltf_extension(reader, primitive, EXTENSION);
    const drift_gltf_list mappings =
        drift_gltf_get_list(reader, extension, "mappings", DRIFT_JSON_OBJECT);
    const uint32_t count = reader->variants.count;
    if (mappings.count == 0 ||
        !drift_gltf_spend(reader, extension, (uint64_t)count * sizeof(uint32_t))) {
        return NULL;
    }
    uint32_t *materials = DRIFT_ARENA_NEW(&reader->store->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; ++i) {
        materials[i] = material;
    }
    for (const drift_json *mapping = mappings.items; mapping < mappings.items + mappings.count;
         ++mapping) {
        const uint32_t worn = drift_gltf_get_index(reader, mapping, "material", &reader->materials);
        const drift_gltf_list variants =
            drift_gltf_get_list(reader, mapping, "variants", DRIFT_JSON_NUMBER);
        for (uint32_t i = 0; i < variants.count; ++i) {
            const uint32_t variant =
                drift_gltf_as_index(reader, &variants.items[i], &reader->variants);
            if (variant != DRIFT_NONE) {
                materials[variant] = worn;
            }
        }
    }
    return materials;
}
