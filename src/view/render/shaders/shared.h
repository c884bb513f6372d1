// The structs and constants that C and GLSL share. Every member is 16 bytes or a multiple, or one
// of four scalars in a row, so the two languages lay them out alike.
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
#define MATERIAL_TEXELS 32
#define LIGHT_TEXELS 8
#define VOLUME_TEXELS 8
#define AMBIENT_TEXELS 16
#define DIAL_TEXELS 5
#define OVERLAY_TEXELS 8
// An object's last word holds its material's slot, and above that its ambient's plus one. With the
// top bit set, it holds instead the texel at which its dials are.
#define MATERIAL_SLOT_BITS 20
// With this bit an instance is a member of a list, and its records are in the members' texture.
#define TOP_BIT 0x80000000u

#define MATERIAL_CHANNELS 255
#define MATERIAL_SCREEN_REFLECTIONS 256
#define MATERIAL_DOUBLE_SIDED 512
#define MATERIAL_UNLIT 1024
#define MATERIAL_BLENDED 2048 // its alpha says how much it covers
#define MATERIAL_MASKED 4096  // or whether it does
#define MATERIAL_DITHERED 8192
#define MATERIAL_ADDITIVE 16384
#define MATERIAL_NO_FOG 32768
#define MATERIAL_NO_LAMPS 65536 // only by its draw
#define MATERIAL_DRY 131072
#define MATERIAL_WETNESS_SHIFT 18 // to eight bits of it

// The parts of a material that a pipeline can be made without.
#define USES_MAPS 1
#define USES_EXTRA_MAPS 2
#define USES_EXTENSIONS 4
#define USES_GLASS 8
#define USES_BACKLIGHT 16
#define USES_HAIR 32
#define USES_SKIN 64
#define USES_EYE 128
#define USES_PROJECTION 256
#define USES_LAYERS 512
#define USES_RELIEF 1024
#define USES_EFFECTS 2048
#define USES_SWAY 4096

// The texels of a material's annex, which holds what few materials have.
#define ANNEX_PLACES 0     // four bits for each extra kind of map: its place among them, plus one
#define ANNEX_MIXED 1      // sway; whether it is a slab; translucency, and whether it has a colour
#define ANNEX_BACKLIGHT 2  // that colour; the light map's gain
#define ANNEX_MODEL 3      // the shading model's three; the whole-mesh normal's strength
#define ANNEX_PROJECTION 4 // scale, sharpness, and the count of planes; the colour's bump
#define ANNEX_RELIEF 5     // grain and its scale, relief and its scale
#define ANNEX_COUNTS 6     // of layers; LAYERS_ bits; of effects; the first effect's texel
#define ANNEX_LOOK 7       // reflectivity, reflection gain and highlight; each -1 if it has none
#define ANNEX_VALUES 8     // four for a surface shader
#define ANNEX_LAYERS 12
#define LAYER_TEXELS 4
#define EFFECT_TEXELS 7
#define LAYERS_BY_VERTEX 1
#define LAYERS_SUMMED 2
#define LAYERS_OCCLUDE_COLOR 4

// The world's patterns repeat after this many cells, so that floats hold a place in them.
#define PATTERN_CELLS 16
#define FADE_LEVELS 64
#define HELD_DEPTH 0.99f // from which on depth is a view model's

// What a vertex tells its fragments of the draw.
#define DRAWN_NO_FOG 1 // these two are in the order of the MATERIAL_ bits
#define DRAWN_NO_LAMPS 2
#define DRAWN_SHARES 4     // it has some that are not 1
#define DRAWN_FADE_SHIFT 3 // to its fade, in levels

#define LIGHT_BULB 0   // the same all round
#define LIGHT_SHAPED 1 // by a cone, a profile or a cookie
#define LIGHT_RECTANGLE 2
#define LIGHT_TWO_SIDED 3
#define LIGHT_SUN 4

// Space is cut into this many slabs along each axis, and a slab has a bit for each light.
#define CLUSTER_SLABS 128
#define LIGHTS_A_TEXEL 128

#define PATTERN_SIDE 361 // so that a profile has a texel at every degree
#define LOOKUP_SIDE 32
#define LOOKUP_SPLIT_SUM 0 // its layers
#define LOOKUP_COSINES 1
#define SKIN_MOST_CURVED 1.0f // as light's mean free path over the radius

// A position is a whole number of cells and an offset, so it is exact anywhere.
#define CELL_METRES 256.0f

#define CASCADE_COUNT 4
#define CASCADE_BLEND 0.9f    // the share of a cascade's reach after which the next fades in
#define SHADOW_FILTER_REACH 5 // in texels, the normal offset included
#define SUN_UNSHADOWED 0
#define SUN_BY_DISTANCE 1 // cascades fitted to this very view
#define SUN_BY_PLACE 2    // or to another

// What a sight is drawn for.
#define SIGHT_VIEW 0
#define SIGHT_REFLECTION 1 // of the screen, or in a probe
#define SIGHT_MIRROR 2     // alpha is the height over the plane, as m / (m + alpha_scale)
#define SIGHT_GRID 3       // alpha is the distance likewise, or -1 on the inside of a thing
#define SIGHT_SKIN 4       // the light that falls on skin; alpha is the distance likewise
#define SIGHT_SHADOW 5
#define REFLECTION_LEVELS 8

// Weighted transparency draws each surface twice, into sums that order has no part in.
#define BLEND_OVER 0
#define BLEND_SUM_LIGHT 1
#define BLEND_SUM_COVER 2 // the weights, and the logarithms of what gets through

#define PANE_WIDEST_BLUR 12.0f // in texels of the shadow atlas

// A probe's mips hold rising roughness, and the last one diffuse light.
#define PROBE_SIDE 512
#define PROBE_SPECULAR_LEVELS 5
#define PROBE_ROUGHNESS_CURVE 1.5f

// A grid takes the top level of one layer: tiles of distance, and under them tiles of light.
#define GRID_DISTANCE_SIDE 16
#define GRID_LIGHT_SIDE 8
#define GRID_LIGHT_TOP 384
#define GRID_FACE_SIDE 32
#define GRID_BATCH_COLUMNS 8 // of probes, in the target that a batch is drawn to
#define GRID_BATCH_ROWS 4

#define SKY_HORIZON 0.6f, 0.71f, 0.84f
#define SKY_DUSK_HORIZON 0.62f, 0.4f, 0.3f
#define SKY_DUSK_HEIGHT (-0.05f) // of the sun, from which the day grows
#define SKY_DAY_HEIGHT 0.4f

// As drift_map_kind.
#define MAP_COLOR 0
#define MAP_METALLIC_ROUGHNESS 1
#define MAP_NORMAL 2
#define MAP_OCCLUSION 3
#define MAP_EMISSIVE 4
#define MAP_SPECULAR 5
#define MAP_SPECULAR_COLOR 6
#define MAP_CLEARCOAT 7
#define MAP_CLEARCOAT_ROUGHNESS 8
#define MAP_CLEARCOAT_NORMAL 9
#define MAP_SHEEN_COLOR 10
#define MAP_SHEEN_ROUGHNESS 11
#define MAP_ANISOTROPY 12
#define MAP_IRIDESCENCE 13
#define MAP_IRIDESCENCE_THICKNESS 14
#define MAP_TRANSMISSION 15
#define MAP_THICKNESS 16
#define MAP_GLOSSINESS 17
#define MAP_TRANSLUCENCY 18
#define MAP_TRANSLUCENCY_COLOR 19
#define MAP_SHADING 20
#define MAP_LIGHT 21
#define MAP_LIGHT_DIRECTION 22
#define MAP_LAYER_MASK 23
#define MAP_WORLD_MASK 24
#define MAP_WHOLE_NORMAL 25
#define MAP_WHOLE_OCCLUSION 26
#define MAP_RIM 27
#define MAP_WRINKLES 28
#define MAP_WRINKLE_REGIONS 29
#define MAP_CUSTOM_0 30
#define MAP_CUSTOM_1 31
#define MAP_OTHER_WRINKLE_REGIONS 32 // the next slice of that map
#define WORLD_UV_SET 2
#define UV_SOURCES 4

// Each core map has the slot of its kind. The others take what is left, or share.
#define CORE_MAPS 5
#define KEEPS_COVERAGE (1 << CORE_MAPS) // beside their bits: a mask's alpha is raised in its mips
#define GREY_SLOTS (2 << CORE_MAPS)     // and from here, a bit for each slot that has only red
#define EXTRA_MAPS 6
#define MAP_SLOTS 7
#define EXTENSIONS_TEXEL 14 // of a material_record
#define EXTRA_MAPS_TEXEL 20

// As drift_environment_type and drift_tone.
#define ENVIRONMENT_SKY 0
#define ENVIRONMENT_STUDIO 1
#define ENVIRONMENT_UNIFORM 2
#define ENVIRONMENT_PANORAMA 3
#define TONE_NONE 0
#define TONE_NEUTRAL 1
#define TONE_ACES 2
#define TONE_AGX 3
#define TONE_SHOULDER 4
#define TONE_FILMIC 5

// Specialisation constants.
#define CONSTANT_USES 0
#define CONSTANT_BLENDED 1
#define CONSTANT_TRIANGLES 2
#define CONSTANT_FEATURES 3
#define CONSTANT_ENVIRONMENT 0
#define CONSTANT_OF_LIGHT 0

// What a pipeline can be made without.
#define FEATURE_LAMPS 1
#define FEATURE_LAMP_SHADOWS 2
#define FEATURE_RECTANGLES 4
#define FEATURE_PATTERNS 8
#define FEATURE_SOFT_SUN 16
#define FEATURE_GRIDS 32
#define FEATURE_PROBES 64
#define FEATURE_AMBIENTS 128
#define FEATURE_MIRRORS 256
#define FEATURE_SCREEN 512
#define FEATURE_DECALS 1024
#define FEATURE_OVERLAYS 2048
#define FEATURE_PANES 4096
#define FEATURE_RIGS 8192 // the only one that moves vertices
#define ALL_FEATURES 16383

// A vertex's influences are one texel or two among the members, heaviest first. Each is a joint,
// and over that its weight.
#define RIG_TEXEL_BITS 2
#define JOINT_BITS 16
#define JOINT_TEXELS 3
#define WHOLE_WEIGHT 65535
// A morph has a texel there for each vertex in a range: how it moves, and how its normal changes.
#define NORMAL_CHANGE_BITS 10
#define NORMAL_CHANGE_STEPS 255.0f // to a change of 1

SHARED_STRUCT(object_record)
{
    drift_vec4 rows[3];        // of its transform, with the offset from its cell in w
    drift_ivec4 cell_material; // see MATERIAL_SLOT_BITS
    drift_vec4 tint;
};

// What few draws have.
SHARED_STRUCT(dial_record)
{
    int slots;   // as an object's last word
    int overlay; // its texel in the shading data, or 0
    int drawn;   // DRAWN_ bits
    int held;
    drift_vec4 uv_cell, lightmap_region; // corner and size
    float fade, glow, depth_layer, other_spare;
    // Its influences' first texel, over RIG_TEXEL_BITS of how many a vertex has. Then for a draw,
    // the texels of its palette and its morph_records, and a count of those. For one of a crowd,
    // that of its clip, and the bits of its phase and rate. A clip starts with the texels in a
    // frame and the count of spans between frames.
    drift_ivec4 rig;
};

SHARED_STRUCT(morph_record)
{
    int first_texel, first_vertex, end_vertex;
    float weight;
};

SHARED_STRUCT(overlay_record)
{
    drift_vec4 rim;       // colour and strength
    drift_vec4 rim_shape; // falloff, noise, pulse, and whether it is painted
    drift_vec4 dissolve;  // colour and share
    drift_vec4 wrinkles_edge, other_wrinkles_scale;
};

SHARED_STRUCT(material_record)
{
    drift_vec4 color;
    drift_vec4 emissive_cutoff;
    drift_vec4 factors; // metallic, roughness, normal strength, occlusion strength
    // A bit for each core map present; the count of extra ones; its annex's texel; MATERIAL_ bits.
    drift_ivec4 flags;
    // For each map, the rows that give its u and v. Their w are its UV set and its slice. An extra
    // map adds UV_SOURCES times its slot to the first.
    drift_vec4 uv_rows[2 * CORE_MAPS];

    drift_vec4 specular; // colour, and factor
    drift_vec4 sheen;    // colour, and roughness
    drift_vec4 coat;     // factor, roughness and normal strength; the base's index of refraction
    drift_vec4 grain;    // anisotropy, and its cosine and sine; transmission
    drift_vec4 film;     // iridescence, index, and least and most thickness
    drift_vec4 volume;   // absorption a metre, and thickness
    drift_vec4 extra_rows[2 * EXTRA_MAPS]; // as uv_rows
};

SHARED_STRUCT(light_record)
{
    drift_vec4 position_reach; // w is 1 / range^2
    drift_vec4 color_radius;   // pre-exposed
    // LIGHT_ kind, plus half its highlight's share; channels; falloff; the strength of its shadow.
    drift_vec4 traits;
    drift_vec4 direction_profile; // w is a layer of the patterns, or -1
    drift_vec4 up_cookie;
    // Of a cone: scale and offset from a cosine to its fade; 1 / tan(outer), or 0 with no cone.
    // Of a rectangle: half its size; how far out, and how far forward, its doors end.
    drift_vec4 shape;
    drift_vec4 shadow_tile; // its corner and a face's side, in texels; the near plane
    drift_vec4 sway_lens;   // from the map's origin to the light; 1 / tan for one face, else 0
};

// A box with a probe, a grid, a mirror or a decal in it, or one that reflects the screen.
SHARED_STRUCT(volume_record)
{
    drift_vec4 sphere;  // that holds all that it touches; w is the radius squared
    drift_vec4 rows[3]; // into its own axes, in metres from its middle
    drift_vec4 half_size_layer;
    // A probe's: where it was baked, and its blend. A grid's: its counts. A mirror's: its plane.
    // A decal's: its colour and opacity.
    drift_vec4 place;
    // A probe's or a grid's: gain, parallax, ambient. A mirror's or a box's: tolerance, strength.
    // A decal's: softness, facing, channels.
    drift_vec4 traits;
    drift_vec4 spare;
};

SHARED_STRUCT(fog_uniforms)
{
    drift_vec4 color;               // pre-exposed; w is 1 if there is any fog
    drift_vec4 water_color_density; // likewise
    float density, falloff, base, start;
    float ramp; // one over linear fog's depth, or 0
    float under_water, spare, other_spare;
};

// Positions are relative to an origin at or near the eye, and light is pre-exposed.
SHARED_STRUCT(view_uniforms)
{
    drift_mat4 clip_from_world;
    drift_ivec4 origin_cell;
    drift_vec4 origin_offset;
    drift_vec4 eye;
    drift_vec4 forward_is_orthographic;
    drift_vec4 wind_gusts;
    float time_whole, time_rest; // so that the second stays small
    float wetness, night;
    float lateness;
    float layer_lift; // of clip space's z, for a depth layer of 1 that is seen head on
    float pane_scale; // texels of the atlas for each of the panes' map; 0 if there is none
    int purpose;
    float model_zoom; // of what is held; 0 if this sight has none of that
    float finer;      // the share by which maps are read more finely than a pixel calls for
    int dither_shift; // 0, unless dithering moves from frame to frame
    int see_through;
    float reflectivity, reflection_gain, grain, relief; // the frame's dials

    // A shadow map is given none from here on.
    drift_vec4 mirror_plane; // that this sight looks out of, if any
    int blending, has_occlusion, has_reflections, has_screen;
    int first_decal, decal_count; // among the volumes
    int skin_layer;               // of the reflections, that has the light on skin; or -1
    float glow_exposure;
    float exposure, unlit_exposure; // of a nit, and of an unlit colour
    float alpha_scale, screen_roughness;
    drift_vec4 environment; // multiplies the sky's probe

    drift_mat4 clusters_from_world; // as to clip space, but the bits of z give a slab
    int first_light, first_cluster, cluster_texels, depth_shift;
    int depth_bits, first_ambient, first_volume, shadow_taps;
    int grid_count, probe_count, mirror_count, box_count; // in this order

    float atlas_texel_x, atlas_texel_y; // one over the shadow atlas's width and height
    float sun_highlight;
    int glass_layer;                    // of the reflections, that has the solid scene; or -1
    drift_vec4 sun_color;               // w is the tangent of its radius
    drift_vec4 sun_axes[3];             // across, up and toward the sun
    drift_vec4 cascade_ends;            // along the view
    drift_vec4 cascade_floors;          // toward the sun, beneath which each knows of no caster
    drift_vec4 cascades[CASCADE_COUNT]; // centre across and up; a texel's size; 1 / the width
    float depth_scale, depth_offset;    // from height toward the sun to depth
    float cascade_side;
    int sun_shadows;

    fog_uniforms fog;
};

SHARED_STRUCT(environment_uniforms)
{
    drift_vec4 toward_sun;  // w is 1 if there is one
    drift_vec4 color;       // multiplies the result
    drift_vec4 ray_axes[3]; // of the view's rays: right, up and centre
    drift_vec4 probe; // the level's side; roughness, or -1 for diffuse; samples; for a background,
                      // whether a view sees it directly
    drift_vec4 eye, mirror_plane;
    fog_uniforms fog;
};

SHARED_STRUCT(resample_uniforms)
{
    float spread; // of its four reads, in the source's texels
    float gain;
    float blend;      // for a grid: how far from the second input to the first
    float other_gain; // and what multiplies the second
};

SHARED_STRUCT(grid_uniforms)
{
    drift_vec4 part; // the corner and size of what is drawn, in texels from the first tile
    int first_probe, probe_count;
    float gain, alpha_scale;
};

SHARED_STRUCT(meter_uniforms)
{
    float scale; // from the scene to its expected exposure
    float strength;
    float adaptation; // the share of the way to go
    float most_stops;
};

SHARED_STRUCT(occlusion_uniforms)
{
    drift_vec4 ahead; // from depth to distance: (x depth + y) / (z depth + w)
    drift_vec4 lens;  // the view's half size; whether it is orthographic; the radius
    float shift_x, shift_y;
    float fade_end, fade_rate; // one over the fade's length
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
