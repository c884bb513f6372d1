#include "game/figure.h"

static uint64_t hash_list(const drift_game *game, drift_list list, uint64_t seed)
{
    uint32_t size;
    const void *bytes = drift_list_read(game->entities, list, 1, &size);
    return drift_hash_bytes(bytes, size, seed);
}

static uint64_t hash_points(const drift_game *game, drift_text model, drift_list hull,
                            uint64_t seed)
{
    return hash_list(game, hull,
                     drift_hash_mix(seed) ^
                         (drift_hash_text(drift_text_read(game->entities, model)) +
                          drift_models_version(game, drift_text_read(game->entities, model))));
}

uint64_t drift_figure_hash(const drift_game *game, const drift_figure *figure, uint64_t seed)
{
    const drift_heightfield *field = &figure->heightfield;
    const float numbers[] = {field->size.x, field->size.y, (float)field->columns,
                             (float)figure->form};
    uint64_t key = hash_points(game, figure->model, figure->hull,
                               drift_hash_bytes(numbers, sizeof(numbers), seed));
    key = hash_list(game, figure->compound, hash_list(game, field->heights, key));
    uint32_t count;
    const drift_collider_part *parts =
        drift_list_read(game->entities, figure->compound, sizeof(*parts), &count);
    for (uint32_t i = 0; i < count; ++i) {
        key = hash_points(game, parts[i].model, parts[i].hull, key);
    }
    return key;
}

bool drift_part_points(drift_game *game, const drift_collider_part *part, drift_geometry *points,
                       drift_error *error)
{
    const drift_allocator *allocator = game->desc.allocator;
    *points = (drift_geometry){.allocator = allocator};
    if (part->form == DRIFT_FORM_MODEL) {
        const drift_model *model =
            drift_game_model(game, drift_text_read(game->entities, part->model), error);
        const drift_affine unmoved = drift_affine_identity();
        if (model) {
            *points = drift_model_triangles(model, allocator, &unmoved);
        }
        return model;
    }
    const drift_vec3 *given =
        drift_list_read(game->entities, part->hull, sizeof(*given), &points->vertex_count);
    points->positions = drift_allocate(allocator, points->vertex_count + 1, sizeof(*given));
    for (uint32_t i = 0; i < points->vertex_count; ++i) {
        points->positions[i] = given[i];
    }
    return true;
}

float *drift_scaled_heights(const drift_game *game, const drift_heightfield *field,
                            drift_vec3 scale, uint32_t *rows, drift_error *error)
{
    uint32_t count;
    const float *given = drift_list_read(game->entities, field->heights, sizeof(*given), &count);
    const uint32_t columns = field->columns;
    if (columns == 0 || count % columns != 0) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT,
                   "heightfield.heights has %u numbers, which do not make whole rows of %u", count,
                   columns);
        return NULL;
    }
    *rows = count / columns;
    float *heights = drift_allocate(game->desc.allocator, count + 1, sizeof(*heights));
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t column = scale.x < 0 ? columns - 1 - i % columns : i % columns;
        const uint32_t row = scale.z < 0 ? *rows - 1 - i / columns : i / columns;
        heights[i] = given[row * columns + column] * scale.y;
    }
    return heights;
}
