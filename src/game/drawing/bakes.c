// What baked decals, scatters, lists and shader passes share: each is made from components, and
// kept until those change.
#include "game/drawing/drawing.h"

drift_bake *drift_bake_in_row(drift_game *game, drift_bakes *bakes, uint32_t row,
                              drift_entity entity)
{
    uint32_t found = row;
    while (found < bakes->count && !drift_entity_equal(bakes->items[found].entity, entity)) {
        ++found;
    }
    if (found == bakes->count) {
        DRIFT_ARRAY_PUSH(game->desc.allocator, bakes, (drift_bake){.entity = entity});
    }
    const drift_bake own = bakes->items[found];
    bakes->items[found] = bakes->items[row];
    bakes->items[row] = own;
    return &bakes->items[row];
}

void drift_bakes_keep(drift_renderer *renderer, drift_bakes *bakes, uint32_t count)
{
    while (bakes->count > count) {
        const drift_bake *last = &bakes->items[--bakes->count];
        drift_mesh_destroy(renderer, last->mesh);
        drift_draw_list_destroy(renderer, last->list);
        drift_pass_destroy(renderer, last->pass);
    }
}

bool drift_check_ground(const drift_game *game, drift_entity ground, const char *field,
                        drift_error *error)
{
    const drift_entities *entities = game->entities;
    const bool scattered = drift_entity_has(entities, ground, &drift_scatter_component_schema);
    return !drift_entity_alive(entities, ground) || (!scattered && drift_has_shape(game, ground)) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s is \"%s\", which %s", field,
                      drift_entity_name(entities, ground),
                      scattered ? "is scattered itself" : "has no mesh");
}

bool drift_is_ground(const drift_game *game, drift_entity entity)
{
    return drift_has_shape(game, entity) &&
           !drift_entity_has(game->entities, entity, &drift_scatter_component_schema) &&
           !drift_entity_parked(game->entities, entity);
}

uint64_t drift_hash_shape(const drift_game *game, const drift_shown_mesh *shown, uint64_t seed)
{
    const uint32_t version =
        shown->model == DRIFT_NONE ? 0 : game->models.items[shown->model].version;
    const uint32_t which[] = {shown->form, shown->model, version, shown->solid};
    if (shown->sculpture != DRIFT_NONE) {
        const drift_game_drawer *drawer = drift_game_module_data(game, &drift_drawing_module);
        seed += drawer->sculptures.all.items[shown->sculpture].arrived;
    }
    drift_simplifying how;
    if (shown->model != DRIFT_NONE &&
        drift_entity_has(game->entities, shown->entity, &drift_simplifying_schema)) {
        drift_entity_get(game->entities, shown->entity, &drift_simplifying_schema, &how);
        seed = drift_hash_bytes(&how, sizeof(how), seed);
    }
    const drift_vec3 sizes[] = {shown->shape_size, shown->offset, {shown->capsule_height, 0, 0}};
    return drift_hash_bytes(sizes, sizeof(sizes), drift_hash_bytes(which, sizeof(which), seed));
}

uint64_t drift_hash_affine(const drift_affine *affine, uint64_t seed)
{
    return drift_hash_bytes(&affine->basis, sizeof(affine->basis),
                            drift_hash_bytes(&affine->origin, sizeof(affine->origin), seed));
}

uint64_t drift_hash_draw(const drift_draw *draw, uint64_t seed)
{
    const uint32_t which[] = {draw->mesh.slot,           draw->mesh.generation, draw->material.slot,
                              draw->material.generation, draw->flags,           draw->depth_layer,
                              draw->visibility};
    const drift_uv_region dials[] = {
        draw->uv_cell, draw->lightmap_region, {{draw->fade, draw->glow}, {0, 0}}};
    seed = drift_hash_bytes(&draw->tint, sizeof(draw->tint),
                            drift_hash_affine(&draw->transform, seed));
    return drift_hash_bytes(dials, sizeof(dials), drift_hash_bytes(which, sizeof(which), seed));
}

uint64_t drift_hash_blending(const drift_game *game, drift_entity entity, uint64_t seed)
{
    drift_surface surface;
    drift_entity_get(game->entities, entity, &drift_surface_schema, &surface);
    const uint32_t which[] = {surface.alpha_mode, surface.transmission > 0};
    return drift_hash_bytes(which, sizeof(which), seed);
}
