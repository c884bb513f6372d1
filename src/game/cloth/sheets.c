// Makes, changes and destroys sheets as their entities' components do.
#include "game/cloth/cloth.h"

#include <string.h>

#define ON_EDGE 1.0e-3f // as a share of the shape's size

_Static_assert(offsetof(drift_cloth_component, wind) - offsetof(drift_cloth_component, density) ==
                   sizeof(drift_fabric),
               "the component holds a fabric's fields, in their order");

static drift_fabric fabric_of(const drift_cloth_component *cloth)
{
    drift_fabric fabric;
    memcpy(&fabric, (const char *)cloth + offsetof(drift_cloth_component, density), sizeof(fabric));
    return fabric;
}

// By content, since after a restore a handle may name something else.
static uint64_t recipe_of(const drift_entities *entities, drift_entity entity,
                          const drift_cloth_component *cloth)
{
    const uint64_t choices[] = {drift_entity_to_number(entity),
                                drift_entity_to_number(cloth->holder), cloth->form, cloth->pinned,
                                drift_hash_text(drift_text_read(entities, cloth->model))};
    uint64_t hash = drift_hash_bytes(&cloth->grid, sizeof(cloth->grid),
                                     drift_hash_bytes(choices, sizeof(choices), 0));
    const drift_list lists[] = {cloth->triangles.positions, cloth->triangles.indices,
                                cloth->triangles.uvs, cloth->pins};
    for (uint32_t i = 0; i < DRIFT_COUNT(lists); ++i) {
        hash = drift_list_hash(entities, lists[i], hash);
    }
    return hash;
}

static bool is_pinned(drift_cloth_pinning pinning, drift_bounds bounds, drift_vec3 position)
{
    const drift_vec3 margin = drift_vec3_scale(drift_bounds_size(bounds), ON_EDGE);
    const bool left = position.x <= bounds.min.x + margin.x;
    const bool side = left || position.x >= bounds.max.x - margin.x;
    const bool top = position.y >= bounds.max.y - margin.y;
    const bool end = top || position.y <= bounds.min.y + margin.y;
    const bool by_pinning[] = {false, top, left, end, top && side, end && side};
    return pinning < DRIFT_COUNT(by_pinning) && by_pinning[pinning];
}

static bool pin_in_place(drift_cloths *cloths, drift_cloth sheet, uint32_t vertex,
                         drift_entity holder, drift_error *error)
{
    const drift_pin pin = {vertex, drift_cloth_position(cloths, sheet, vertex),
                           .carrier = drift_entity_to_number(holder)};
    return drift_cloth_pin(cloths, sheet, &pin, error);
}

static bool add_pins(const drift_game_cloth_data *self, drift_entity entity,
                     const drift_cloth_component *cloth, const drift_geometry *rest,
                     drift_cloth sheet, drift_error *error)
{
    const drift_entities *entities = self->game->entities;
    const drift_entity holder = cloth->holder.generation ? cloth->holder : entity;
    bool sound = drift_entity_alive(entities, holder) ||
                 drift_fail(error, DRIFT_ERROR_ARGUMENT,
                            "cloth.holder is an entity that has been destroyed");
    const drift_bounds bounds = drift_geometry_bounds(rest);
    for (uint32_t vertex = 0; sound && vertex < rest->vertex_count; ++vertex) {
        sound = !is_pinned(cloth->pinned, bounds, rest->positions[vertex]) ||
                pin_in_place(self->cloths, sheet, vertex, holder, error);
    }
    const drift_transform transform = drift_entity_world_transform(entities, entity);
    const drift_affine place = drift_transform_to_affine(&transform);
    uint32_t count;
    const drift_vec3 *pins = drift_list_read(entities, cloth->pins, sizeof(*pins), &count);
    for (uint32_t i = 0; sound && i < count; ++i) {
        const uint32_t vertex =
            drift_cloth_nearest(self->cloths, sheet, drift_affine_apply(&place, pins[i]));
        sound = pin_in_place(self->cloths, sheet, vertex, holder, error);
    }
    return sound;
}

static drift_cloth create(const drift_game_cloth_data *self, drift_entity entity,
                          const drift_cloth_component *cloth, const drift_geometry *rest,
                          drift_error *error)
{
    const drift_transform place = drift_entity_world_transform(self->game->entities, entity);
    drift_vec3 *scaled = drift_allocate(rest->allocator, rest->vertex_count, sizeof(*scaled));
    for (uint32_t i = 0; i < rest->vertex_count; ++i) {
        scaled[i] = drift_vec3_multiply(rest->positions[i], place.scale);
    }
    const drift_cloth_desc desc = {place.position,      place.rotation,
                                   .positions = scaled, rest->indices,
                                   rest->vertex_count,  rest->index_count,
                                   fabric_of(cloth),    .grid = drift_cloth_defaults().grid};
    drift_cloth sheet = drift_cloth_create(self->cloths, &desc, error);
    drift_free(rest->allocator, scaled);
    if (sheet.generation && !add_pins(self, entity, cloth, rest, sheet, error)) {
        drift_cloth_destroy(self->cloths, sheet);
        sheet = (drift_cloth){0};
    }
    return sheet;
}

static bool refuse(const drift_game_cloth_data *self, drift_entity entity, const drift_error *cause)
{
    if (self->error) {
        *self->error = *cause;
    } else {
        drift_report(self->game->desc.logger, DRIFT_LOG_ERROR,
                     "entity %u \"%s\" has a cloth that is refused: %s", entity.slot,
                     drift_entity_name(self->game->entities, entity), cause->message);
    }
    return false;
}

bool drift_cloths_follow(void *user, uint32_t slot, drift_entity entity)
{
    const drift_game_cloth_data *self = user;
    drift_game *game = self->game;
    drift_cloth_component cloth;
    const bool has =
        drift_entity_get(game->entities, entity, &drift_cloth_component_schema, &cloth);
    if (slot >= self->links->count) {
        drift_state_resize(self->links, slot + 1);
    }
    drift_cloth_link *link = drift_state_edit(self->links, slot);
    const uint64_t recipe = has ? recipe_of(game->entities, entity, &cloth) : 0;
    drift_error cause;
    if (has && link->recipe == recipe && link->cloth.generation) {
        const drift_fabric fabric = fabric_of(&cloth);
        return drift_cloth_set_fabric(self->cloths, link->cloth, &fabric, &cause) ||
               refuse(self, entity, &cause);
    }
    drift_cloth_destroy(self->cloths, link->cloth);
    *link = (drift_cloth_link){.recipe = recipe};
    if (!has) {
        return true;
    }
    drift_geometry rest;
    if (drift_cloth_geometry(game, &cloth, &rest, &cause)) {
        link->cloth = create(self, entity, &cloth, &rest, &cause);
    }
    drift_geometry_release(&rest);
    return link->cloth.generation || refuse(self, entity, &cause);
}
