// drift/surfaces.h: what changes surfaces beyond their materials: weather, dials, decals, overlays
// and a game's own shaders.
//
// Those with a schema are also components of a scene. One that is refused is left out, with a
// warning the first time.
#ifndef DRIFT_SURFACES_H
#define DRIFT_SURFACES_H

#include "drift/lighting.h"

DRIFT_BEGIN_DECLARATIONS

// ---- Weather

typedef struct drift_weather {
    drift_vec3 wind; // in m/s, for materials that sway; none
    float gusts;     // the share by which it swells and drops; 0.5
    float wetness;   // darkens and polishes what faces up; 0
    float night;     // lights windows; 0
    float lateness;  // puts them out again, but for each effect's late share; 0
} drift_weather;
drift_weather drift_weather_defaults(void);
extern const drift_schema drift_weather_schema;
// For the next frame only. The last one given counts.
void drift_render_weather(drift_renderer *renderer, const drift_weather *weather);

// ---- Dials on every material

typedef struct drift_surface_dials {
    float reflectivity;    // 0; a non-metal mirrors at least this share, head on
    float reflection_gain; // 1; multiplies what is mirrored of the surroundings, and not paint
    float grain, relief;   // 1; multiply the materials' own
    float glow;            // 1; multiplies the light that they give off
} drift_surface_dials;
drift_surface_dials drift_surface_dials_defaults(void);
extern const drift_schema drift_surface_dials_schema;
// For the next frame only. The last given count.
void drift_render_surface_dials(drift_renderer *renderer, const drift_surface_dials *dials);

// ---- Live decals

enum {
    DRIFT_MAX_DECALS = 32 // in sight at once; past that, the nearest count
};

// Darkens or tints whatever lies in its box, however that moves. It is cast down the box's Y.
typedef struct drift_decal {
    drift_vec3 size;   // 1
    drift_vec3 color;  // multiplies the light, so it cannot brighten; black
    float opacity;     // 1
    float softness;    // the share of its ellipse's radius over which it fades; 0.5
    float facing;      // it has faded from a surface whose cosine to the box's Y is this; 0.2
    uint32_t channels; // it marks materials that share one of these bits; all
    drift_text image;  // a scene's file; the renderer takes a pattern instead
} drift_decal;
drift_decal drift_decal_defaults(void);
extern const drift_schema drift_decal_schema;
// For the next frame only. `image` is null, or a picture with alpha that replaces the ellipse and
// the colour, from drift_light_pattern_from_image(). Its top is toward -Z.
void drift_render_decal(drift_renderer *renderer, const drift_decal *decal,
                        const drift_affine *transform, drift_light_pattern image);

// ---- Overlays

// Goes over one draw, whatever its material. Its colours are as shown, by day or by night.
typedef struct drift_mesh_overlay {
    drift_vec3 rim_color;      // white
    float rim;                 // its strength; 0
    float rim_falloff;         // it goes by (1 - normal . eye) to this power; 3
    float rim_noise;           // the share that drifting noise takes out of it; 0
    float rim_pulse;           // beats a second; 0
    bool rim_painted;          // false; true blends it into the colour, to be lit, and adds nothing
    float dissolve;            // the share of the surface, and of its shadow, that is gone; 0
    float dissolve_edge;       // the share beside that which glows; 0.06
    drift_vec3 dissolve_color; // (4, 1.2, 0.2)
    float noise_scale;         // blotches a metre, for both; 8
    // How far the material's wrinkles show in its first three regions, and its other three; 0.
    drift_vec3 wrinkles, other_wrinkles;
} drift_mesh_overlay;
drift_mesh_overlay drift_mesh_overlay_defaults(void);
extern const drift_schema drift_mesh_overlay_schema;

// ---- A game's shaders

typedef enum drift_shader_kind {
    DRIFT_SHADER_OF_SURFACE, // it has shade(); see docs/surface-shaders.md
    DRIFT_SHADER_OF_SCREEN,  // finish(); see docs/passes.md
    DRIFT_SHADER_OF_PASS,    // compute(), or place() and paint(), or all three; likewise
} drift_shader_kind;

typedef enum drift_shader_stage {
    DRIFT_SHADER_COLOR,  // with shade(), finish() or paint()
    DRIFT_SHADER_CUTOUT, // with shade()
    DRIFT_SHADER_PLACE,
    DRIFT_SHADER_COMPUTE,
    DRIFT_SHADER_STAGES,
} drift_shader_stage;

// One GLSL file, built into the stages that need it by drift_add_surface_shaders() in CMake.
typedef struct drift_shader_code {
    const char *name; // for messages
    drift_shader_kind kind;
    drift_gpu_shader stages[DRIFT_SHADER_STAGES];
    bool computes, draws; // as a pass
    bool reads_color, reads_distance;
} drift_shader_code;

// It borrows the code, until it and every material that has it are destroyed.
drift_shader drift_shader_create(drift_renderer *renderer, const drift_shader_code *code,
                                 drift_error *error);
// Materials that have it keep it for as long as they do.
void drift_shader_destroy(drift_renderer *renderer, drift_shader shader);

enum {
    DRIFT_SHADER_MAPS = 2
};

// What a screen shader or a shader pass is given.
typedef struct drift_shader_inputs {
    drift_vec4 values[DRIFT_SHADER_VALUES]; // 0
    drift_texture maps[DRIFT_SHADER_MAPS];  // none, which read as white
    uint32_t visibility;                    // 1; it runs in the views that share one of these bits
} drift_shader_inputs;
drift_shader_inputs drift_shader_inputs_defaults(void);

// In the next frame only, runs a screen shader over its views: in the order given, after the meter
// and before the rest of the lens.
void drift_render_screen_shader(drift_renderer *renderer, drift_shader shader,
                                const drift_shader_inputs *inputs);

DRIFT_END_DECLARATIONS
#endif
