// What a model's material does without a map.
#include "content/maps.h"
#include "content/model/store.h"

void drift_model_drop_map(drift_model_material *material, drift_map_kind kind)
{
    material->maps[kind] = (drift_model_map){DRIFT_NONE, drift_mapping_defaults()};
    drift_surface_lose_map(&material->surface, kind);
}

static void show_check(drift_model_store *store, drift_model_material *material)
{
    drift_model_map *map = &material->maps[DRIFT_MAP_COLOR];
    drift_image *image = &store->model.images[map->image];
    if (!image->pixels) {
        *image = drift_missing_map(store->allocator);
    }
    drift_surface_wear_check(&material->surface, &map->mapping);
}

void drift_model_replace_images(drift_model_store *store, const bool *lost)
{
    for (uint32_t i = 0; i < store->model.material_count; ++i) {
        drift_model_material *material = &store->model.materials[i];
        for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
            if (material->maps[kind].image == DRIFT_NONE || !lost[material->maps[kind].image]) {
                continue;
            }
            if (kind == DRIFT_MAP_COLOR) {
                show_check(store, material);
            } else {
                drift_model_drop_map(material, kind);
            }
        }
    }
}

bool drift_model_excuse_image(const char *model, uint32_t image, const drift_error *fault,
                              const drift_logger *logger)
{
    if (fault->code == DRIFT_ERROR_LIMIT) {
        return false;
    }
    drift_report(logger, DRIFT_LOG_WARNING, "%s: shown without images[%u]: %s", model, image,
                 fault->message);
    return true;
}

bool drift_model_lose_image(drift_model_store *store, const char *model,
                            const drift_encoded_image *encoded, const drift_error *fault,
                            const drift_logger *logger)
{
    if (!encoded->file) {
        return false;
    }
    // The decoder was given only bytes, and so could not name the file.
    drift_error named;
    drift_fail(&named, fault->code, "%s: %s", encoded->file, fault->message);
    if (!drift_model_excuse_image(model, encoded->index, &named, logger)) {
        return false;
    }
    bool *lost = drift_allocate(store->allocator, store->model.image_count, sizeof(bool));
    lost[encoded->index] = true;
    drift_model_replace_images(store, lost);
    drift_free(store->allocator, lost);
    return true;
}
