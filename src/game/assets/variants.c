// Which of an asset's files suits a device.
#include "base/file.h"
#include "game/assets/assets.h"

#include <string.h>

// The lower is better. One that needs no format comes after all that do.
static uint32_t rank_of(const drift_variant *variant, const drift_device_profile *profile)
{
    if (variant->density > profile->density) {
        return DRIFT_NONE;
    }
    const size_t length = strlen(variant->format);
    for (uint32_t i = 0; length > 0 && i < profile->format_count; ++i) {
        if (strncmp(drift_image_block(profile->formats[i]).name, variant->format, length) == 0) {
            return i;
        }
    }
    return length > 0 ? DRIFT_NONE : profile->format_count;
}

uint32_t drift_variant_choose(const drift_variant *variants, uint32_t count,
                              const drift_device_profile *profile)
{
    uint32_t best = DRIFT_NONE;
    uint32_t best_rank = DRIFT_NONE;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t rank = rank_of(&variants[i], profile);
        if (rank < best_rank || (rank == best_rank && rank != DRIFT_NONE &&
                                 variants[i].density > variants[best].density)) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

bool drift_variants_read(drift_settings_file *file, drift_arena *arena, const char *path,
                         drift_error *error)
{
    *file =
        (drift_settings_file){.path = drift_arena_print(arena, "%s" DRIFT_ASSET_SETTINGS, path)};
    drift_import_settings unused = drift_import_settings_defaults();
    return drift_settings_load(file, &unused, arena, error);
}

const char *drift_variant_path(drift_arena *arena, const char *path,
                               const drift_device_profile *profile, drift_error *error)
{
    drift_settings_file file;
    if (!drift_variants_read(&file, arena, path, error)) {
        return NULL;
    }
    const uint32_t chosen = drift_variant_choose(file.variants, file.variant_count, profile);
    return chosen == DRIFT_NONE ? path : drift_path_beside(arena, path, file.variants[chosen].file);
}
