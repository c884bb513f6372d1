// drift/material.h: how a surface looks, as plain data.
//
// The model and the units are glTF's: metallic-roughness, with light in nits.
#ifndef DRIFT_MATERIAL_H
#define DRIFT_MATERIAL_H

#include "drift/math.h"
#include "drift/schema.h"

DRIFT_BEGIN_DECLARATIONS

typedef enum drift_alpha_mode {
    DRIFT_ALPHA_OPAQUE, // alpha is ignored
    DRIFT_ALPHA_MASK,   // nothing is drawn where alpha is under the cutoff
    DRIFT_ALPHA_BLEND,
} drift_alpha_mode;

// A material without its maps. It is also the `material` component of a scene.
typedef struct drift_surface {
    drift_vec3 color;            // 0.8 grey
    float alpha;                 // 1
    float metallic;              // 0
    float roughness;             // 0.5
    drift_vec3 emissive;         // nits; none
    drift_alpha_mode alpha_mode; // opaque
    float alpha_cutoff;          // 0.5
    uint32_t channels;           // 1; it is lit by the lamps that share one of these eight bits
    bool double_sided;           // false
    bool unlit;                  // false; true shows `color` as it is, in any light
    bool screen_reflections;     // false; true reflects what is on the screen, over the probes
} drift_surface;
drift_surface drift_surface_defaults(void);
extern const drift_schema drift_surface_schema;

typedef enum drift_map_kind {
    DRIFT_MAP_COLOR,              // sRGB, with alpha
    DRIFT_MAP_METALLIC_ROUGHNESS, // roughness in green, metallic in blue
    DRIFT_MAP_NORMAL,             // tangent space, green up
    DRIFT_MAP_OCCLUSION,          // in red
    DRIFT_MAP_EMISSIVE,           // sRGB
    DRIFT_MAP_COUNT,
} drift_map_kind;

typedef enum drift_wrap {
    DRIFT_WRAP_REPEAT,
    DRIFT_WRAP_CLAMP,
    DRIFT_WRAP_MIRROR,
} drift_wrap;

// How a map is laid on a surface. UVs are scaled, then turned, then offset.
typedef struct drift_mapping {
    uint32_t uv_set;           // 0
    drift_vec2 offset;         // none
    drift_vec2 scale;          // 1
    float rotation;            // 0, in the sense of KHR_texture_transform
    float strength;            // 1; for the normal and occlusion maps
    drift_wrap wrap_u, wrap_v; // repeat
    bool nearest;              // false; true magnifies to sharp squares
    bool mipmaps;              // true
} drift_mapping;
drift_mapping drift_mapping_defaults(void);
extern const drift_schema drift_mapping_schema;

DRIFT_END_DECLARATIONS
#endif
