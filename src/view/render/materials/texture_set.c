#include "view/render/renderer.h"

static drift_gpu_sampler sampler_for(drift_renderer *renderer, const drift_mapping *mapping,
                                     drift_error *error)
{
    static const drift_gpu_address addresses[] = {
        [DRIFT_WRAP_REPEAT] = DRIFT_ADDRESS_REPEAT,
        [DRIFT_WRAP_CLAMP] = DRIFT_ADDRESS_CLAMP,
        [DRIFT_WRAP_MIRROR] = DRIFT_ADDRESS_MIRROR,
    };
    const uint32_t doublings = 31 - (uint32_t)__builtin_clz(mapping->anisotropy);
    const uint32_t filter = 4 * doublings + 2u * mapping->nearest + mapping->mipmaps;
    drift_gpu_sampler *sampler =
        &renderer->samplers.for_maps[(filter * 3 + mapping->wrap_u) * 3 + mapping->wrap_v];
    if (!sampler->generation) {
        // A software rasteriser's anisotropic filter is slower than all the rest of its frame.
        const bool anisotropic =
            mapping->mipmaps && !mapping->nearest && !drift_gpu_get_info(renderer->gpu).software;
        const drift_gpu_sampler_desc desc = {
            .nearest_magnify = mapping->nearest,
            .top_level_only = !mapping->mipmaps,
            .address_u = addresses[mapping->wrap_u],
            .address_v = addresses[mapping->wrap_v],
            .anisotropy = anisotropic ? 1u << doublings : 0,
        };
        *sampler = drift_gpu_sampler_create(renderer->gpu, &desc, error);
    }
    return *sampler;
}

// Makes the set's group from what its textures now hold.
static bool make_group(drift_renderer *renderer, drift_texture_set *set, drift_error *error)
{
    drift_gpu_resource resources[2 * MAP_SLOTS] = {0};
    set->grey = 0;
    for (uint32_t i = 0; i < MAP_SLOTS; ++i) {
        const drift_texture_entry *texture = drift_pool_find(
            &renderer->textures, set->textures[i].slot, set->textures[i].generation);
        resources[i].texture = texture ? texture->texture : renderer->blank_map;
        resources[MAP_SLOTS + i].sampler = set->samplers[i];
        set->grey |= (uint32_t)(texture && texture->grey) << i;
    }
    drift_gpu_group_destroy(renderer->gpu, set->group);
    set->group = drift_gpu_group_create(renderer->gpu, renderer->pipelines.map_layout, resources,
                                        DRIFT_COUNT(resources), error);
    return set->group.generation;
}

static uint32_t add_set(drift_renderer *renderer, const drift_texture_set *set)
{
    uint32_t slot;
    uint32_t generation;
    *(drift_texture_set *)drift_pool_add(&renderer->texture_sets, &slot, &generation) = *set;
    for (uint32_t i = 0; i < MAP_SLOTS; ++i) {
        drift_texture_entry *texture = drift_texture_find(renderer, set->textures[i]);
        if (texture) {
            texture->holders += 1;
        }
    }
    drift_map_set(&renderer->texture_sets_by_key, set->key, slot);
    return slot;
}

uint32_t drift_texture_set_hold(drift_renderer *renderer, const drift_material_map *maps,
                                drift_error *error)
{
    drift_texture_set set = {.holders = 1};
    for (uint32_t i = 0; i < MAP_SLOTS; ++i) {
        const bool present = drift_texture_find(renderer, maps[i].texture);
        set.textures[i] = present ? maps[i].texture : (drift_texture){0};
        set.samplers[i] =
            present ? sampler_for(renderer, &maps[i].mapping, error) : renderer->samplers.linear;
        if (!set.samplers[i].generation) {
            return DRIFT_NONE;
        }
    }
    set.key = drift_hash_bytes(set.textures, sizeof(set.textures),
                               drift_hash_bytes(set.samplers, sizeof(set.samplers), 0));
    uint32_t slot;
    if (drift_map_find(&renderer->texture_sets_by_key, set.key, &slot)) {
        ((drift_texture_set *)drift_pool_at(&renderer->texture_sets, slot))->holders += 1;
        return slot;
    }
    if (renderer->texture_sets_by_key.count == DRIFT_MOST_TEXTURE_SETS) {
        drift_fail(error, DRIFT_ERROR_LIMIT,
                   "there are %d different sets of maps already, which is the limit",
                   DRIFT_MOST_TEXTURE_SETS);
        return DRIFT_NONE;
    }
    return make_group(renderer, &set, error) ? add_set(renderer, &set) : DRIFT_NONE;
}

void drift_texture_set_let_go(drift_renderer *renderer, uint32_t slot)
{
    drift_texture_set *set = drift_pool_at(&renderer->texture_sets, slot);
    if (--set->holders > 0) {
        return;
    }
    drift_gpu_group_destroy(renderer->gpu, set->group);
    for (uint32_t i = 0; i < MAP_SLOTS; ++i) {
        if (set->textures[i].generation) {
            drift_texture_let_go(renderer, set->textures[i].slot);
        }
    }
    drift_map_remove(&renderer->texture_sets_by_key, set->key);
    drift_pool_remove(&renderer->texture_sets, slot);
}

static bool holds(const drift_texture_set *set, uint32_t texture_slot)
{
    bool found = false;
    for (uint32_t i = 0; set && i < MAP_SLOTS; ++i) {
        found |= set->textures[i].generation && set->textures[i].slot == texture_slot;
    }
    return found;
}

void drift_texture_sets_note_edit(drift_renderer *renderer, uint32_t texture_slot)
{
    for (uint32_t slot = 0; slot < renderer->texture_sets.generations.count; ++slot) {
        drift_texture_set *set = drift_pool_at(&renderer->texture_sets, slot);
        if (holds(set, texture_slot)) {
            set->edits += 1;
        }
    }
}

void drift_texture_sets_rebind(drift_renderer *renderer, uint32_t texture_slot)
{
    for (uint32_t slot = 0; slot < renderer->texture_sets.generations.count; ++slot) {
        drift_texture_set *set = drift_pool_at(&renderer->texture_sets, slot);
        if (!holds(set, texture_slot)) {
            continue;
        }
        const uint32_t grey = set->grey;
        make_group(renderer, set, NULL);
        set->edits += 1;
        if (set->grey != grey) {
            drift_materials_note_grey(renderer, slot);
        }
    }
}

void drift_texture_sets_release(drift_renderer *renderer)
{
    for (uint32_t slot = 0; slot < renderer->texture_sets.generations.count; ++slot) {
        const drift_texture_set *set = drift_pool_at(&renderer->texture_sets, slot);
        if (set) {
            drift_gpu_group_destroy(renderer->gpu, set->group);
        }
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(renderer->samplers.for_maps); ++i) {
        drift_gpu_sampler_destroy(renderer->gpu, renderer->samplers.for_maps[i]);
    }
    drift_pool_release(&renderer->texture_sets);
    drift_map_release(&renderer->texture_sets_by_key);
}
