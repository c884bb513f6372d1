// An entity's own material, made from its components and remade when they change.
#include "game/drawing/drawing.h"

#define THICKEST 1e6f

static drift_surface surface_of(const drift_game *game, const drift_shown_mesh *shown)
{
    drift_surface surface;
    drift_entity_get(game->entities, shown->entity, &drift_surface_schema, &surface);
    if (shown->missing) {
        surface.color = drift_vec3_make(1, 0, 1);
    }
    if (surface.thickness > 0) {
        // The renderer scales it with the mesh, and so with the shape's size.
        const drift_vec3 size = shown->shape_size;
        surface.thickness = drift_min(
            surface.thickness / (float)drift_pow(fabsf(size.x * size.y * size.z), 1.0 / 3),
            THICKEST);
    }
    return surface;
}

static bool has_material(const drift_game *game, const drift_shown_mesh *shown)
{
    return shown->missing || drift_entity_has(game->entities, shown->entity, &drift_surface_schema);
}

// Of all that describe() reads. It is taken in every frame.
static uint64_t hash_inputs(drift_game *game, const drift_shown_mesh *shown)
{
    const drift_surface surface = surface_of(game, shown);
    return drift_hash_bytes(&surface, sizeof(surface), 0);
}

static drift_material_desc describe(drift_game *game, const drift_shown_mesh *shown)
{
    drift_material_desc desc = drift_material_defaults();
    desc.surface = surface_of(game, shown);
    return desc;
}

drift_material drift_material_of(drift_game *game, drift_game_drawer *drawer,
                                 const drift_shown_mesh *shown)
{
    if (!has_material(game, shown)) {
        return (drift_material){0};
    }
    const uint32_t slot = shown->entity.slot;
    if (slot >= drawer->materials.count) {
        DRIFT_ARRAY_RESIZE(game->desc.allocator, &drawer->materials, slot + 1);
    }
    drift_entity_material *held = &drawer->materials.items[slot];
    const uint64_t hash = hash_inputs(game, shown);
    if (held->hash != hash) {
        held->hash = hash;
        const drift_material_desc desc = describe(game, shown);
        if (held->material.generation) {
            drift_material_update(drawer->renderer, held->material, &desc, NULL);
        } else {
            held->material = drift_material_create(drawer->renderer, &desc, NULL);
        }
    }
    return held->material;
}

void drift_release_materials(drift_game *game, drift_game_drawer *drawer)
{
    for (uint32_t i = 0; i < drawer->materials.count; ++i) {
        drift_material_destroy(drawer->renderer, drawer->materials.items[i].material);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->materials);
}
