// The rules of maps that a model's materials and a scene's share.
#ifndef DRIFT_CONTENT_MAPS_H
#define DRIFT_CONTENT_MAPS_H

#include "drift/image.h"
#include "drift/material.h"

drift_image_meaning drift_map_meaning(drift_map_kind kind, drift_alpha_mode alpha_mode);
// The magenta check that stands in for a colour map. The caller releases it.
drift_image drift_missing_map(const drift_allocator *allocator);
// So that the check shows sharp, and whatever the tint was.
void drift_surface_wear_check(drift_surface *surface, drift_mapping *mapping);
// Mends the factors that make no sense once that map is lost.
void drift_surface_lose_map(drift_surface *surface, drift_map_kind kind);
// Likewise, for the map of metal and roughness.
void drift_layers_lose_map(drift_layer *layers, uint32_t count);

#endif
