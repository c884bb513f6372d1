// A material as the older formats describe it, and how it becomes a metallic-roughness one.
#ifndef DRIFT_TOOLS_IMPORT_LOOKS_H
#define DRIFT_TOOLS_IMPORT_LOOKS_H

#include "tools/bake/import/builder.h"

// Each is a picture of its own, and takes the place of its factor.
typedef enum drift_look_map {
    DRIFT_LOOK_COLOR,
    DRIFT_LOOK_OPACITY, // in alpha, or else in grey
    DRIFT_LOOK_NORMAL,
    DRIFT_LOOK_BUMP, // heights if it is grey, and else a normal map
    DRIFT_LOOK_EMISSIVE,
    DRIFT_LOOK_OCCLUSION,
    DRIFT_LOOK_ROUGHNESS,
    DRIFT_LOOK_GLOSSINESS,
    DRIFT_LOOK_METALLIC,
    DRIFT_LOOK_MAPS,
} drift_look_map;

typedef struct drift_look {
    drift_words name;
    drift_surface surface; // what is out of range is mended; alpha under 1 blends
    drift_model_map maps[DRIFT_LOOK_MAPS];
    bool tinted; // false; true lets the colour multiply its map
    bool exact;  // false; true lets every factor multiply its map, and keeps the mode of its alpha
} drift_look;
drift_look drift_look_defaults(drift_words name);

typedef enum drift_look_channel {
    DRIFT_LOOK_WHOLE,
    DRIFT_LOOK_RED,
    DRIFT_LOOK_GREEN,
    DRIFT_LOOK_BLUE,
    DRIFT_LOOK_ALPHA,
} drift_look_channel;
// For a format that says which channel of a picture holds a map.
void drift_look_set_map(drift_builder *builder, drift_look *look, drift_look_map kind,
                        drift_model_map map, drift_look_channel channel);

// Gives a material of the model, making any images that it needs from those of the maps.
uint32_t drift_builder_add_look(drift_builder *builder, const drift_look *look);

// The roughness whose highlight is as wide as Blinn-Phong's with that exponent.
float drift_roughness_of_exponent(float exponent);
// Undoes what Blender's exporters do, which write `most` for a mirror.
float drift_roughness_of_blender(float shininess, float most);
drift_vec3 drift_color_to_linear(drift_vec3 encoded);
// From a scale and an offset of UVs that start at the image's bottom left.
void drift_mapping_place(drift_mapping *mapping, drift_vec2 scale, drift_vec2 offset);
// Then turns those UVs counter-clockwise, between the scale and the offset.
void drift_mapping_turn(drift_mapping *mapping, float angle);

#endif
