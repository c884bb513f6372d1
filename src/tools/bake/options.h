// The command line of `drift bake`, and of the program drift-bake that does its work.
#ifndef DRIFT_TOOLS_BAKE_OPTIONS_H
#define DRIFT_TOOLS_BAKE_OPTIONS_H

#include "drift/import.h"

enum {
    DRIFT_BAKE_MOST_LEVELS = 8
};

typedef enum drift_bake_codec {
    DRIFT_BAKE_KEEP,
    DRIFT_BAKE_JPEG,     // for what is opaque, but for normal maps
    DRIFT_BAKE_JPEG_ALL, // for those too
} drift_bake_codec;

typedef enum drift_bake_blocks {
    DRIFT_BAKE_NO_BLOCKS,
    DRIFT_BAKE_BC,
    DRIFT_BAKE_ETC2,
    DRIFT_BAKE_ASTC,
} drift_bake_blocks;

typedef enum drift_bake_map {
    DRIFT_BAKE_COLOR_MAP,
    DRIFT_BAKE_NORMAL_MAP,
    DRIFT_BAKE_DATA_MAP,
} drift_bake_map;

// Its texts point into argv. A number that is 0 asks for nothing.
typedef struct drift_bake_options {
    const char *input, *output, *from, *input_list;
    bool help, list_libraries, as_is, direct, via_blender;

    drift_import_settings placing; // each field counts only if it was given
    bool has_up, has_scale, has_pivot, has_collider;
    bool mesh_collider; // it collides by the triangles that it came with

    bool no_instances, no_quantise, merge, no_outline, no_levels;
    float simplify, field_cell; // metres
    uint32_t outline_cells, levels;

    uint32_t max_texture;
    drift_bake_codec codec;
    drift_bake_blocks blocks;
    drift_bake_map map; // of an image that is baked alone
    bool normals_directx, decode_dds, blend_as_cutout;

    uint32_t threads, mebibytes;
} drift_bake_options;
drift_bake_options drift_bake_options_defaults(void);

// `argv` starts after the command's name. Returns false if the command should exit at once, having
// printed the help or a mistake, and then sets `status`.
bool drift_bake_options_parse(drift_bake_options *options, int argc, char **argv, int *status);
// Lays those that were given over an asset's own.
void drift_bake_options_place(const drift_bake_options *options, drift_import_settings *settings);
// Whether it is an image that is baked, or a sound, and not a model.
bool drift_bake_options_name_image(const drift_bake_options *options);
bool drift_bake_options_name_sound(const drift_bake_options *options);
// Of what is written, with the dot.
const char *drift_bake_options_extension(const drift_bake_options *options);

#endif
