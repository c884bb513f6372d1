// The `shader_pass` and `screen_shader` components, in their order.
#include "base/sort.h"
#include "game/drawing/drawing.h"

#include <string.h>

static drift_shader_pass_inputs inputs_of(const drift_shader_pass_component *given)
{
    drift_shader_pass_inputs inputs = drift_shader_pass_defaults();
    inputs.columns = given->columns;
    inputs.rows = given->rows;
    inputs.count = given->count;
    inputs.vertices = given->vertices;
    inputs.given.visibility = given->visibility;
    memcpy(inputs.given.values, given->values, sizeof(given->values));
    return inputs;
}

bool drift_load_shader_pass(const drift_game *game, drift_entity entity, drift_error *error)
{
    drift_shader_pass_component given;
    if (!drift_entity_has(game->entities, entity, &drift_shader_pass_component_schema)) {
        return true;
    }
    drift_entity_get(game->entities, entity, &drift_shader_pass_component_schema, &given);
    if (given.textures[0].id && given.textures[0].id == given.textures[1].id) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "shader_pass.texture_0 and texture_1 need a name each");
    }
    const drift_shader_pass_inputs inputs = inputs_of(&given);
    return drift_shader_pass_check(&inputs, error);
}

static void report(const drift_game *game, const drift_bake *bake, const drift_error *cause)
{
    drift_report(game->desc.logger, DRIFT_LOG_ERROR, "the shader_pass of entity %u \"%s\": %s",
                 bake->entity.slot, drift_entity_name(game->entities, bake->entity),
                 cause->message);
}

static void fit_pass(drift_game *game, drift_game_drawer *drawer, drift_bake *bake,
                     const drift_shader_pass_component *given)
{
    const drift_shader shader =
        drift_shader_named(game, &drawer->shaders, drawer->renderer, given->file);
    const uint32_t which[] = {shader.slot, shader.generation, given->alpha_mode};
    const uint64_t hash = drift_hash_bytes(which, sizeof(which), 0);
    if (hash == bake->hash) {
        return;
    }
    drift_pass_destroy(drawer->renderer, bake->pass);
    *bake = (drift_bake){bake->entity, .hash = hash};
    if (!shader.generation) {
        return;
    }
    drift_error cause;
    bake->pass = drift_shader_pass_create(drawer->renderer, shader, given->alpha_mode, &cause);
    if (!bake->pass.generation) {
        report(game, bake, &cause);
    }
}

// Returns the slots of those that have it, each as the low half of a key. They go by `order` and
// then by slot, since a removal moves rows.
static const uint64_t *sort_owners(drift_game *game, drift_game_drawer *drawer,
                                   const drift_schema *schema, size_t order_offset)
{
    const uint32_t count = drift_component_count(game->entities, schema);
    DRIFT_ARRAY_RESIZE(game->desc.allocator, &drawer->order, 2 * count);
    uint64_t *keys = drawer->order.items;
    uint32_t row = 0;
    drift_query query = {.with = {schema}};
    while (drift_query_next(game->entities, &query)) {
        const int32_t *orders = drift_query_read(&query, 0, order_offset);
        for (uint32_t i = 0; i < query.count; ++i) {
            keys[row++] = (uint64_t)((int64_t)orders[i] - INT32_MIN) << 32 | query.entities[i].slot;
        }
    }
    drift_sort(keys, keys + count, count, 0);
    return keys;
}

// All the names are taken before any pass reads a map, which may be another's texture.
static void name_textures(drift_game *game, drift_game_drawer *drawer, drift_bake *bake)
{
    drift_shader_pass_component given;
    drift_entity_get(game->entities, bake->entity, &drift_shader_pass_component_schema, &given);
    fit_pass(game, drawer, bake, &given);
    for (uint32_t i = 0; i < DRIFT_CELL_STATES; ++i) {
        bake->textures[i] =
            drift_feed_take(game, drawer, given.textures[i], given.columns, given.rows);
    }
}

static void draw_pass(drift_game *game, drift_game_drawer *drawer, drift_bake *bake, float blend)
{
    drift_shader_pass_component given;
    drift_entity_get(game->entities, bake->entity, &drift_shader_pass_component_schema, &given);
    drift_shader_pass_inputs inputs = inputs_of(&given);
    const drift_transform transform = drift_game_shown_transform(game, bake->entity, blend);
    inputs.transform = drift_transform_to_affine(&transform);
    memcpy(inputs.textures, bake->textures, sizeof(inputs.textures));
    drift_find_custom_maps(game, drawer, bake->entity, inputs.given.maps);
    drift_error cause;
    const bool refused = bake->pass.generation &&
                         !drift_shader_pass_set(drawer->renderer, bake->pass, &inputs, &cause);
    if (refused && !bake->reported) {
        report(game, bake, &cause);
    }
    bake->reported = refused;
    drift_pass_enable(drawer->renderer, bake->pass, !refused);
    drift_pass_move_last(drawer->renderer, bake->pass);
}

void drift_draw_shader_passes(drift_game *game, drift_game_drawer *drawer, float blend)
{
    const drift_schema *schema = &drift_shader_pass_component_schema;
    const uint32_t count = drift_component_count(game->entities, schema);
    const uint64_t *keys =
        count ? sort_owners(game, drawer, schema, offsetof(drift_shader_pass_component, order))
              : NULL;
    for (uint32_t i = 0; i < count; ++i) {
        const drift_entity entity = drift_entity_in_slot(game->entities, (uint32_t)keys[i]);
        name_textures(game, drawer, drift_bake_in_row(game, &drawer->passes, i, entity));
    }
    drift_bakes_keep(drawer->renderer, &drawer->passes, count);
    for (uint32_t i = 0; i < count; ++i) {
        draw_pass(game, drawer, &drawer->passes.items[i], blend);
    }
}

void drift_draw_screen_shaders(drift_game *game, drift_game_drawer *drawer)
{
    const drift_schema *schema = &drift_screen_shader_component_schema;
    const uint32_t count = drift_component_count(game->entities, schema);
    const uint64_t *keys =
        count ? sort_owners(game, drawer, schema, offsetof(drift_screen_shader_component, order))
              : NULL;
    for (uint32_t i = 0; i < count; ++i) {
        const drift_entity entity = drift_entity_in_slot(game->entities, (uint32_t)keys[i]);
        drift_screen_shader_component given;
        drift_entity_get(game->entities, entity, schema, &given);
        drift_shader_inputs inputs = {.visibility = given.visibility};
        memcpy(inputs.values, given.values, sizeof(inputs.values));
        drift_find_custom_maps(game, drawer, entity, inputs.maps);
        drift_render_screen_shader(
            drawer->renderer,
            drift_shader_named(game, &drawer->shaders, drawer->renderer, given.file), &inputs);
    }
}

void drift_release_shader_passes(drift_game *game, drift_game_drawer *drawer)
{
    drift_bakes_keep(drawer->renderer, &drawer->passes, 0);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->passes);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->order);
}
