// Textures' handles, and how long their texels last.
#include "content/maps.h"
#include "view/render/renderer.h"

drift_texture drift_texture_add(drift_renderer *renderer, drift_texture_entry entry)
{
    drift_texture handle;
    entry.holders = 1;
    *(drift_texture_entry *)drift_pool_add(&renderer->textures, &handle.slot, &handle.generation) =
        entry;
    return handle;
}

drift_texture drift_texture_placeholder(drift_renderer *renderer)
{
    if (!renderer->placeholder.generation) {
        drift_image image = drift_missing_map(renderer->allocator);
        renderer->placeholder = drift_texture_create(renderer, &image, DRIFT_IMAGE_COLOR, NULL);
        drift_image_release(&image);
    }
    return renderer->placeholder;
}

drift_texture_entry *drift_texture_find(const drift_renderer *renderer, drift_texture texture)
{
    drift_texture_entry *entry =
        drift_pool_find(&renderer->textures, texture.slot, texture.generation);
    return entry && !entry->destroyed ? entry : NULL;
}

static void free_texels(drift_renderer *renderer, const drift_texture_entry *entry)
{
    if (!entry->blank) {
        drift_gpu_texture_destroy(renderer->gpu, entry->texture);
    }
}

void drift_texture_swap(drift_renderer *renderer, uint32_t slot, drift_gpu_texture texture)
{
    drift_texture_entry *entry = drift_pool_at(&renderer->textures, slot);
    const drift_gpu_format format = drift_gpu_texture_describe(renderer->gpu, texture).format;
    free_texels(renderer, entry);
    entry->texture = texture;
    entry->blank = false;
    entry->grey = format == DRIFT_FORMAT_BC4 || format == DRIFT_FORMAT_EAC_R;
    if (entry->holders > (entry->destroyed ? 0 : 1)) {
        drift_texture_sets_rebind(renderer, slot);
    }
}

void drift_texture_take_over(drift_renderer *renderer, drift_texture kept, drift_texture other)
{
    drift_texture_entry *to = drift_texture_find(renderer, kept);
    const drift_texture_entry from = *drift_texture_find(renderer, other);
    drift_recodings_drop(renderer, kept.slot);
    for (drift_recoding *each = renderer->recodings; each; each = each->next) {
        each->slot = each->slot == other.slot ? kept.slot : each->slot;
    }
    drift_texture_swap(renderer, kept.slot, from.texture);
    const uint32_t holders = to->holders;
    *to = from;
    to->holders = holders;
    drift_pool_remove(&renderer->textures, other.slot);
}

void drift_texture_let_go(drift_renderer *renderer, uint32_t slot)
{
    drift_texture_entry *entry = drift_pool_at(&renderer->textures, slot);
    if (--entry->holders == 0) {
        drift_recodings_drop(renderer, slot);
        free_texels(renderer, entry);
        drift_pool_remove(&renderer->textures, slot);
    }
}

void drift_texture_destroy(drift_renderer *renderer, drift_texture texture)
{
    drift_texture_entry *entry = drift_texture_find(renderer, texture);
    if (entry) {
        entry->destroyed = true;
        drift_texture_end_upload(renderer, entry);
        drift_texture_let_go(renderer, texture.slot);
    }
}

void drift_textures_release(drift_renderer *renderer)
{
    for (uint32_t slot = 0; slot < renderer->textures.generations.count; ++slot) {
        drift_texture_entry *entry = drift_pool_at(&renderer->textures, slot);
        if (entry) {
            drift_texture_end_upload(renderer, entry);
            free_texels(renderer, entry);
        }
    }
    drift_recodings_release(renderer);
    drift_pool_release(&renderer->textures);
}
