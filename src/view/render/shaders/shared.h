// The structs and constants that C and GLSL share. Every member is 16 bytes or a multiple, so the
// two languages lay them out alike.
#ifndef DRIFT_RENDER_SHARED_H
#define DRIFT_RENDER_SHARED_H

#ifdef GL_core_profile
#define SHARED_STRUCT(name) struct name
#define drift_vec4 vec4
#define drift_ivec4 ivec4
#define drift_mat4 mat4
#else
#include "drift/math.h"
#define SHARED_STRUCT(name)                                                                        \
    typedef struct name name;                                                                      \
    struct name
typedef struct drift_ivec4 {
    int32_t x, y, z, w;
} drift_ivec4;
#endif

// Records lie in textures this many texels wide, which each record's length divides.
#define DATA_WIDTH 1280
#define OBJECT_TEXELS 5
#define MATERIAL_TEXELS 16
#define LIGHT_TEXELS 4

// A position is a whole number of cells and an offset, so it is exact anywhere.
#define CELL_METRES 256.0f

#define CASCADE_COUNT 4
#define CASCADE_BLEND 0.9f    // the share of a cascade's reach after which the next fades in
#define SHADOW_FILTER_REACH 5 // in texels, the normal offset included

// A probe's mips hold rising roughness, and the last one diffuse light.
#define PROBE_SIDE 512
#define PROBE_SPECULAR_LEVELS 5
#define PROBE_ROUGHNESS_CURVE 1.5f

// As drift_map_kind.
#define MAP_COLOR 0
#define MAP_METALLIC_ROUGHNESS 1
#define MAP_NORMAL 2
#define MAP_OCCLUSION 3
#define MAP_EMISSIVE 4
#define MAP_COUNT 5

// As drift_alpha_mode, drift_environment_type and drift_tone.
#define ALPHA_OPAQUE 0
#define ALPHA_MASK 1
#define ALPHA_BLEND 2
#define ENVIRONMENT_SKY 0
#define ENVIRONMENT_STUDIO 1
#define ENVIRONMENT_UNIFORM 2
#define ENVIRONMENT_PANORAMA 3
#define TONE_NONE 0
#define TONE_NEUTRAL 1
#define TONE_ACES 2

// Specialisation constants.
#define CONSTANT_TEXTURED 0
#define CONSTANT_ALPHA_MODE 1
#define CONSTANT_TRIANGLES 2
#define CONSTANT_ENVIRONMENT 0

SHARED_STRUCT(object_record)
{
    drift_vec4 rows[3];        // of its transform, with the offset from its cell in w
    drift_ivec4 cell_material; // w is its material's first texel
    drift_vec4 tint;
};

SHARED_STRUCT(material_record)
{
    drift_vec4 color;
    drift_vec4 emissive_cutoff;
    drift_vec4 factors; // metallic, roughness, normal strength, occlusion strength
    drift_ivec4 flags;  // a bit for each map present; one for each in UV set 1; unlit
    drift_vec4 uv_rows[2 * MAP_COUNT]; // for each map, the rows that give its u and v
    drift_vec4 spare[2];
};

SHARED_STRUCT(light_record)
{
    drift_vec4 position_reach; // from the eye; w is 1 / range^2
    drift_vec4 color_is_sun;   // pre-exposed
    drift_vec4 direction;      // that it travels
    drift_vec4 cone;           // scale and offset from a cosine to the spot's fade
};

// Positions are relative to the eye, and light is pre-exposed.
SHARED_STRUCT(view_uniforms)
{
    drift_mat4 clip_from_world;
    drift_ivec4 eye_cell;
    drift_vec4 eye_offset;
    drift_vec4 forward_is_orthographic;
    drift_vec4 exposure;    // of a nit; of an unlit colour
    drift_vec4 environment; // multiplies the probe
    drift_vec4 sun_color;
    drift_vec4 sun_axes[3]; // across, up and toward the sun
    drift_ivec4 lights; // first texel, count, whether the sun casts, and whether there is occlusion
    drift_vec4 cascade_ends; // along the view
    drift_vec4
        cascades[CASCADE_COUNT]; // centre across and up; the size of a texel; one over the width
    drift_vec4 shadow_range; // from height toward the sun to depth: scale and offset; texels a side
};

SHARED_STRUCT(environment_uniforms)
{
    drift_vec4 toward_sun;  // w is 1 if there is one
    drift_vec4 color;       // multiplies the result
    drift_vec4 ray_axes[3]; // of the view's rays: right, up and centre
    drift_vec4 probe;       // the level's side; roughness, or -1 for diffuse; samples
};

SHARED_STRUCT(exposure_uniforms)
{
    drift_vec4
        meter; // from the scene to its expected exposure; strength; share of the way to adapt
    drift_vec4 present;      // from the scene to the output; how much the meter counts; dither
    drift_ivec4 output_mode; // tone curve; whether to encode for display; whether it is depth
};

SHARED_STRUCT(occlusion_uniforms)
{
    drift_vec4 ahead; // from depth to distance: (x depth + y) / (z depth + w)
    drift_vec4 lens;  // the view's half size; whether it is orthographic; the radius
};

SHARED_STRUCT(line_uniforms)
{
    drift_vec4 ahead; // from depth to distance, as for occlusion
    drift_vec4 view;  // width, height, a pixel's size at a distance of 1, whether orthographic
};

SHARED_STRUCT(overlay_uniforms)
{
    drift_vec4 frame; // width, height
};

#endif
