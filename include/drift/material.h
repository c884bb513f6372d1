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
    DRIFT_ALPHA_ADDITIVE, // its light, times alpha, is added to what is behind
} drift_alpha_mode;

typedef enum drift_shading {
    DRIFT_SHADING_STANDARD,
    DRIFT_SHADING_HAIR, // with tangents that run from root to tip
    DRIFT_SHADING_SKIN,
    DRIFT_SHADING_EYE, // that looks along its mesh's +Z, with the iris round UV (0.5, 0.5)
} drift_shading;

// What places the five core maps.
typedef enum drift_projection {
    DRIFT_PROJECTION_UV,
    DRIFT_PROJECTION_PLANAR,    // the world's X and Z
    DRIFT_PROJECTION_TRIPLANAR, // whichever of the world's planes the surface faces
} drift_projection;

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
    bool dithered;    // false; true gives a mask soft edges under MSAA, and a partial shadow
    bool depth_write; // false; true lets what is blended hide what is drawn after it
    bool fog;         // true
    bool dry;         // false; true keeps the weather's wetness off it
    float wetness;    // 0; it is at least this wet, on every side
    float sway;       // 0; how far its top leans in a wind of 10 m/s, in metres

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
        iridescence_thickness;     // in nanometres, where its map is black and white; 100 and 400
    float transmission;            // 0; the share that is clear, and not matte
    float thickness;               // 0, for a thin sheet; it is scaled with the mesh
    drift_vec3 attenuation_color;  // what is left of white after the distance; white
    float attenuation_distance;    // 0, for no limit
    float translucency;            // 0; the share of its matte light that leaves by the far side
    drift_vec3 translucency_color; // of that light, if `has_translucency_color`; else its own
    bool has_translucency_color;   // false
    bool slab; // false; true absorbs as a flat sheet does: by thickness over the cosine to the eye

    // Each counts only with its `has_`. The first two replace the frame's drift_surface_dials.
    float reflectivity;    // 0
    float reflection_gain; // 1
    float highlight; // 1; a light's highlight peaks at this share of white, however rough it is
    bool has_reflectivity, has_reflection_gain, has_highlight; // false

    drift_shading shading;  // standard
    float hair_tilt;        // of its scales, in radians; 3 degrees
    float hair_scatter;     // 0.7; the share of the light inside that leaves as a matte glow
    drift_vec3 skin_radius; // how far each colour spreads, in metres; (0.006, 0.0024, 0.0014)
    float iris_depth;       // behind the cornea, in metres; 0.003
    float iris_radius;      // in UV; 0.25
    float cornea_ior;       // 1.336

    drift_projection projection; // UV
    float projection_scale;      // repeats a metre; 1
    float projection_sharpness;  // of the change from plane to plane; 4
    float grain, grain_scale;    // speckles the colour: 0, and 150 specks a metre
    float relief, relief_scale;  // bumps the surface: a slope of 0, and 60 bumps a metre
    float color_bump;            // 0; how far white stands above black in the colour map, in metres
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
    DRIFT_MAP_TRANSLUCENCY,          // in alpha
    DRIFT_MAP_TRANSLUCENCY_COLOR,    // sRGB
    DRIFT_MAP_SHADING, // in red: hair's tilt, with 128 for none more; skin's radius; the iris's
                       // depth
    // These multiply nothing. The first two lie in the second UV set, whatever their mapping says.
    DRIFT_MAP_LIGHT,           // baked light, in lux, times its strength
    DRIFT_MAP_LIGHT_DIRECTION, // scales that by d . normal + w, with 2 rgb - 1 as d and 2 a as w
    DRIFT_MAP_LAYER_MASK,      // the weights of the four layers after the first
    DRIFT_MAP_WORLD_MASK,      // added to those; it is placed by the world's X and Z
    DRIFT_MAP_WHOLE_NORMAL,    // under the normal map, and placed by UVs whatever the projection
    DRIFT_MAP_WHOLE_OCCLUSION, // likewise, in red
    DRIFT_MAP_RIM,             // in red: where an overlay's rim shows
    DRIFT_MAP_WRINKLES,        // a normal map, which an overlay brings out
    DRIFT_MAP_WRINKLE_REGIONS, // where: three regions in red, green and blue, in each of two slices
    DRIFT_MAP_CUSTOM_0,        // for a surface shader
    DRIFT_MAP_CUSTOM_1,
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
    float strength;            // 1; for normal, occlusion and light maps. On a mask's colour map,
                               // 0 stops its alpha being raised in the distance
    uint32_t slice;            // of an array, added to the vertex's; 0
    uint32_t anisotropy;       // the most reads that keep it sharp at a slant: 1, 2, 4, 8 or 16; 8
    drift_wrap wrap_u, wrap_v; // repeat
    bool nearest;              // false; true magnifies to sharp squares
    bool mipmaps;              // true
} drift_mapping;
drift_mapping drift_mapping_defaults(void);
extern const drift_schema drift_mapping_schema;

enum {
    DRIFT_MAX_MATERIAL_LAYERS = 5,
    DRIFT_MAX_SLICES = 256,
};

// One of the surfaces that a material blends, from a slice of its core maps.
typedef struct drift_layer {
    uint32_t slice;        // 0
    drift_vec2 repeat;     // multiplies the maps' own; 1
    drift_vec3 tint;       // white
    drift_vec2 roughness;  // where the map is black, and where it is white or absent; 0 and 1
    drift_vec2 metallic;   // likewise; 0 and 0
    float normal_strength; // 1
    float specular;        // 1
    drift_vec3 emissive;   // nits, added to the material's; none
    float upward;          // 0; as it rises to 1, it also covers from level faces to upright ones
} drift_layer;
drift_layer drift_layer_defaults(void);
extern const drift_schema drift_layer_schema;

typedef struct drift_layering {
    bool by_vertex_color; // false; true takes weights from vertex colours, which then tint nothing
    bool summed; // false lays each over those before; true gives the first what the others leave
    bool occlusion_on_color; // false; true lets the whole-mesh occlusion dim all light
} drift_layering;

// What happens to the faces that wear one slice. Rates go by the frame's time.
typedef struct drift_surface_effect {
    drift_vec2 scroll;                        // UV a second; none
    uint32_t flipbook_columns, flipbook_rows; // the maps are a sheet of frames; 1 and 1
    float flipbook_rate;                      // frames a second; 12

    // These change the light that it gives off.
    float pulse, pulse_rate; // the share that it dips by, 0, and 1 a second
    float flicker;           // the share that it drops by at random; 0
    drift_vec2 fade;         // the distances between which it dies away; 0 and 0 for never

    float dust;            // 0 to 1, on what faces up; 0
    drift_vec3 dust_color; // (0.42, 0.37, 0.3)
    float grime, streaks;  // 0 to 1: dark blotches, and runs down what is upright; 0
    bool dry;              // false; true keeps the weather's wetness off it

    drift_vec2 windows;     // how many across and down a unit of UV; none
    drift_vec2 window_size; // the share of each cell that is glass; 0.7 and 0.6
    float room_depth;       // behind each, in widths of a cell; 1
    // A slice of the colour map that shows a room straight on, with its far wall half as wide as
    // the picture. With none, the rooms are bare.
    uint32_t room_slice;
    bool has_room_slice;     // false
    drift_vec3 window_light; // nits of a white room at night; none
    float lit_share;         // of the rooms, at night; 0.5
    float late_share;        // of those, the ones that stay lit late; 0.2
} drift_surface_effect;
drift_surface_effect drift_surface_effect_defaults(void);
extern const drift_schema drift_surface_effect_schema;

DRIFT_END_DECLARATIONS
#endif
