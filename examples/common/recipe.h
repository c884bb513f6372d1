// A material, in a line of a table.
#ifndef EXAMPLES_RECIPE_H
#define EXAMPLES_RECIPE_H

#include "common/pattern.h"

typedef struct recipe {
    pattern *texture; // or none, for a plain surface
    uint32_t texels;  // a side
    float metres;     // that the texture covers
    float roughness, metallic, transparency;
    drift_vec3 glow;        // nits, which the texture's colour multiplies
    uint32_t more_channels; // of light, besides the first
    bool cutout;            // it has holes where the texture's height is negative
    bool double_sided, unlit, screen_reflections;
} recipe;

// Adds its maps to the model.
drift_model_material follow_recipe(drift_model *model, const recipe *from);

drift_image blank_image(uint32_t width, uint32_t height);
// Makes it opaque, with red, green and blue from 0 to 1.
void set_pixel(drift_image *image, uint32_t index, drift_vec3 value);

#endif
