// What meshes and colliders share in reading the forms that are made from lists or models.
#ifndef DRIFT_GAME_FIGURE_H
#define DRIFT_GAME_FIGURE_H

#include "game/game.h"

// It has no padding.
typedef struct drift_figure {
    drift_shape_form form;
    drift_text model;
    drift_list hull, compound;
    drift_heightfield heightfield;
} drift_figure;

// Of a mesh or a collider component.
#define DRIFT_FIGURE_OF(component)                                                                 \
    ((drift_figure){(component)->form, (component)->model, (component)->hull,                      \
                    (component)->compound, (component)->heightfield})

// By content, since after a restore a handle may name something else.
uint64_t drift_figure_hash(const drift_game *game, const drift_figure *figure, uint64_t seed);

// Gives the positions of a hull's points or of a model's vertices, for the caller to release.
bool drift_part_points(drift_game *game, const drift_collider_part *part, drift_geometry *points,
                       drift_error *error);

// The heights as `scale` stretches and mirrors them, for the caller to free; NULL on a refusal.
float *drift_scaled_heights(const drift_game *game, const drift_heightfield *field,
                            drift_vec3 scale, uint32_t *rows, drift_error *error);

#endif
