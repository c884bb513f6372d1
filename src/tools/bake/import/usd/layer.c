#include "tools/bake/import/usd/layer.h"

#include <string.h>

void drift_usd_layer_release(drift_usd_layer *layer)
{
    drift_map_release(&layer->places);
    DRIFT_ARRAY_FREE(layer->builder->allocator, &layer->things);
}

static uint64_t key_of(const void *owner, drift_usd_kind kind, const char *name)
{
    return drift_hash_bytes(name, strlen(name), drift_hash_mix((uintptr_t)owner) + kind);
}

void *drift_usd_find(const drift_usd_layer *layer, const void *owner, drift_usd_kind kind,
                     const char *name)
{
    uint32_t place;
    // Looking is work, which a file could ask for without end.
    return drift_builder_spend(layer->builder, strlen(name) + sizeof(uint64_t)) &&
                   drift_map_find(&layer->places, key_of(owner, kind, name), &place)
               ? layer->things.items[place]
               : NULL;
}

void drift_usd_put(drift_usd_layer *layer, const void *owner, drift_usd_kind kind, const char *name,
                   void *thing)
{
    if (drift_builder_spend(layer->builder, strlen(name) + 4 * sizeof(uint64_t))) {
        layer->places.allocator = layer->builder->allocator;
        drift_map_set(&layer->places, key_of(owner, kind, name), layer->things.count);
        DRIFT_ARRAY_PUSH(layer->builder->allocator, &layer->things, thing);
    }
}

drift_usd_spec *drift_usd_child(drift_usd_layer *layer, drift_usd_spec *parent, const char *name,
                                bool is_property)
{
    const drift_usd_kind kind = is_property ? DRIFT_USD_PROPERTY : DRIFT_USD_CHILD;
    drift_usd_spec *spec = drift_usd_find(layer, parent, kind, name);
    if (spec) {
        return spec;
    }
    if (parent->depth == DRIFT_IMPORT_MAX_DEPTH) {
        drift_builder_refuse_depth(layer->builder, "prims");
    }
    spec = drift_builder_take(layer->builder, 1, sizeof(*spec));
    if (!spec) {
        return &layer->root;
    }
    *spec = (drift_usd_spec){name, is_property, .depth = parent->depth + 1, .parent = parent};
    drift_usd_put(layer, parent, kind, name, spec);
    return spec;
}

void drift_usd_list(drift_usd_spec *spec)
{
    drift_usd_spec *parent = spec->parent;
    if (parent && !spec->is_listed) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = spec;
        parent->last_child = spec;
        spec->is_listed = true;
    }
}

static void *take_any(drift_builder *builder, uint64_t count, size_t size)
{
    return count ? drift_builder_take(builder, count, size) : NULL;
}

drift_usd_value *drift_usd_new_value(drift_builder *builder, uint64_t numbers, uint64_t texts,
                                     uint64_t paths, uint64_t samples)
{
    drift_usd_value *value = drift_builder_take(builder, 1, sizeof(*value));
    // The builder's limit keeps each count within 32 bits.
    const drift_usd_value made = {(uint32_t)numbers,
                                  (uint32_t)texts,
                                  (uint32_t)paths,
                                  (uint32_t)samples,
                                  take_any(builder, numbers + samples, sizeof(double)),
                                  take_any(builder, texts, sizeof(void *)),
                                  take_any(builder, paths, sizeof(void *)),
                                  take_any(builder, samples, sizeof(void *)),
                                  false};
    if (builder->failed) {
        return NULL;
    }
    *value = made;
    return value;
}
