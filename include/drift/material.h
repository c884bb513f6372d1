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

    // The Khronos extensions. A material that leaves them all alone pays for none.
    float ior;                 // 1.5; 0 stands for an endless one, which reflects everything
    float specular;            // 1; scales what a non-metal reflects
    drift_vec3 specular_color; // white; tints that, head on
    float clearcoat;           // 0
    float clearcoat_roughness; // 0
    drift_vec3 sheen_color;    // black, for none
    float sheen_roughness;     // 0
    float anisotropy;          // 0; draws the highlight out along the tangent
    float anisotropy_rotation; // 0, counter-clockwise from it
    float iridescence;         // 0
    float iridescence_ior;     // 1.3
    drift_vec2
        iridescence_thickness;    // in nanometres, where its map is black and white; 100 and 400
    float transmission;           // 0; the share that is clear, and not matte
    float thickness;              // 0, for a thin sheet; it is scaled with the mesh
    drift_vec3 attenuation_color; // what is left of white after the distance; white
    float attenuation_distance;   // 0, for no limit
} drift_surface;
drift_surface drift_surface_defaults(void);
extern const drift_schema drift_surface_schema;

typedef enum drift_map_kind {
    DRIFT_MAP_COLOR,              // sRGB, with alpha
    DRIFT_MAP_METALLIC_ROUGHNESS, // roughness in green, metallic in blue
    DRIFT_MAP_NORMAL,             // tangent space, green up
    DRIFT_MAP_OCCLUSION,          // in red
    DRIFT_MAP_EMISSIVE,           // sRGB
    // Each multiplies its factor. A material has room for six of these, and seven textures in all.
    DRIFT_MAP_SPECULAR,              // in alpha
    DRIFT_MAP_SPECULAR_COLOR,        // sRGB
    DRIFT_MAP_CLEARCOAT,             // in red
    DRIFT_MAP_CLEARCOAT_ROUGHNESS,   // in green
    DRIFT_MAP_CLEARCOAT_NORMAL,      // as the normal map
    DRIFT_MAP_SHEEN_COLOR,           // sRGB
    DRIFT_MAP_SHEEN_ROUGHNESS,       // in alpha
    DRIFT_MAP_ANISOTROPY,            // its direction in red and green, and its strength in blue
    DRIFT_MAP_IRIDESCENCE,           // in red
    DRIFT_MAP_IRIDESCENCE_THICKNESS, // in green
    DRIFT_MAP_TRANSMISSION,          // in red
    DRIFT_MAP_THICKNESS,             // in green
    DRIFT_MAP_GLOSSINESS,            // in alpha, for one less the roughness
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
    float strength;            // 1; for normal and occlusion maps
    drift_wrap wrap_u, wrap_v; // repeat
    bool nearest;              // false; true magnifies to sharp squares
    bool mipmaps;              // true
} drift_mapping;
drift_mapping drift_mapping_defaults(void);
extern const drift_schema drift_mapping_schema;

DRIFT_END_DECLARATIONS
#endif
