// The renderer's pass for each `shader_pass` component.
#include "game/drawing/drawing.h"

#include <string.h>

static drift_shader_pass_inputs inputs_of(const drift_shader_pass_component *given)
{
    drift_shader_pass_inputs inputs = drift_shader_pass_defaults();
    inputs.columns = given->columns;
    inputs.rows = given->rows;
    inputs.count = given->count;
    inputs.vertices = given->vertices;
    inputs.visibility = given->visibility;
    memcpy(inputs.values, given->values, sizeof(inputs.values));
    return inputs;
}

bool drift_load_shader_pass(const drift_game *game, drift_entity entity, drift_error *error)
{
    drift_shader_pass_component given;
    if (!drift_entity_has(game->entities, entity, &drift_shader_pass_component_schema)) {
        return true;
    }
    drift_entity_get(game->entities, entity, &drift_shader_pass_component_schema, &given);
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
    const uint32_t which[] = {shader.slot, shader.generation, given->moment, given->alpha_mode};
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
    bake->pass = drift_shader_pass_create(drawer->renderer, shader, given->moment,
                                          given->alpha_mode, &cause);
    if (!bake->pass.generation) {
        report(game, bake, &cause);
    }
}

static void draw_pass(drift_game *game, drift_game_drawer *drawer, drift_bake *bake, float blend)
{
    drift_shader_pass_component given;
    drift_entity_get(game->entities, bake->entity, &drift_shader_pass_component_schema, &given);
    fit_pass(game, drawer, bake, &given);
    drift_shader_pass_inputs inputs = inputs_of(&given);
    const drift_transform transform = drift_game_shown_transform(game, bake->entity, blend);
    inputs.transform = drift_transform_to_affine(&transform);
    for (uint32_t i = 0; i < DRIFT_CELL_STATES; ++i) {
        inputs.textures[i] =
            drift_feed_take(game, drawer, given.textures[i], given.columns, given.rows);
    }
    drift_error cause;
    const bool refused = bake->pass.generation &&
                         !drift_shader_pass_set(drawer->renderer, bake->pass, &inputs, &cause);
    if (refused && !bake->reported) {
        report(game, bake, &cause);
    }
    bake->reported = refused;
}

void drift_draw_shader_passes(drift_game *game, drift_game_drawer *drawer, float blend)
{
    const drift_schema *schema = &drift_shader_pass_component_schema;
    const uint32_t count = drift_component_count(game->entities, schema);
    for (uint32_t row = 0; row < count; ++row) {
        const drift_entity entity = drift_component_owner(game->entities, schema, row);
        draw_pass(game, drawer, drift_bake_in_row(game, &drawer->passes, row, entity), blend);
    }
    drift_bakes_keep(drawer->renderer, &drawer->passes, count);
}

void drift_release_shader_passes(drift_game *game, drift_game_drawer *drawer)
{
    drift_bakes_keep(drawer->renderer, &drawer->passes, 0);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->passes);
}
