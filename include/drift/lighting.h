// drift/lighting.h: what shapes, reflects, bounces and veils the renderer's light.
//
// Like a light, each thing here that is not a handle counts in the next frame only. Those with a
// schema are also components of a scene. A box is placed and turned by its transform, and `size`
// and `offset` are scaled by it. One that is refused is left out, with a warning the first time.
#ifndef DRIFT_LIGHTING_H
#define DRIFT_LIGHTING_H

#include "drift/light_profile.h"
#include "drift/render.h"

DRIFT_BEGIN_DECLARATIONS

// Of each in a frame. Past that, the nearest count, and drift_render_stats says how many did not.
enum {
    DRIFT_MAX_REFLECTION_PROBES = 16,
    DRIFT_MAX_PROBE_GRIDS = 4,
    DRIFT_MAX_MIRRORS = 3,
    DRIFT_MAX_REFLECTION_BOXES = 16,
};

enum {
    DRIFT_MAX_GRID_PROBES = 768,
    DRIFT_MAX_LIGHT_PATTERNS = 256,
    DRIFT_MAX_AMBIENTS = 2047,
    DRIFT_HARMONICS = 9,
};

// ---- Profiles and cookies

DRIFT_HANDLE(drift_light_pattern);

// Each copies what it is given.
drift_light_pattern drift_light_pattern_from_profile(drift_renderer *renderer,
                                                     const drift_light_profile *profile,
                                                     drift_error *error);
// RGBA8 is taken as sRGB. It fills a spot's outer cone, and wraps any other lamp as a map does a
// globe whose south pole is the lamp's direction.
drift_light_pattern drift_light_pattern_from_image(drift_renderer *renderer,
                                                   const drift_image *image, drift_error *error);
void drift_light_pattern_destroy(drift_renderer *renderer, drift_light_pattern pattern);

// Either may be null.
typedef struct drift_light_patterns {
    drift_light_pattern profile, cookie;
} drift_light_patterns;

// As drift_render_light(). The lamp's intensity is that of the profile's brightest direction.
void drift_render_patterned_light(drift_renderer *renderer, const drift_light *light,
                                  const drift_affine *transform, drift_light_patterns patterns);

// ---- Probes. One is baked when it is first given, and again when it or its transform changes.

typedef struct drift_reflection_probe {
    drift_vec3 size;          // of the box within which it is seen; 10
    drift_vec3 offset;        // from the box's middle to where it is baked; none
    float blend;              // how far outside the box it fades away; 1
    uint32_t faces_per_frame; // of its six; 0 bakes it at once, or one a frame if it is live
    uint32_t version;         // 0; change it to bake again
    drift_text panorama;      // a scene's file; the renderer takes a texture instead
    bool parallax;            // true: what it shows is taken to lie on the box's walls
    bool ambient;             // true: it gives the diffuse light too, where no grid does
    bool live;                // false; true bakes it over and over
} drift_reflection_probe;
drift_reflection_probe drift_reflection_probe_defaults(void);
extern const drift_schema drift_reflection_probe_schema;

// `panorama` is null, or an environment's panorama to show instead of baking the scene.
void drift_render_reflection_probe(drift_renderer *renderer, const drift_reflection_probe *probe,
                                   const drift_affine *transform, drift_texture panorama);

typedef struct drift_probe_grid {
    drift_vec3 size;          // of the box that it fills; 10
    float spacing;            // between probes, widened if there would be too many; 2
    uint32_t bounces;         // 2
    uint32_t faces_per_frame; // six to a probe; 0 bakes it at once, or 24 a frame if it is live
    uint32_t version;         // 0; change it to bake again
    bool live;                // false; true bakes it over and over, and fades from each to the next
} drift_probe_grid;
drift_probe_grid drift_probe_grid_defaults(void);
extern const drift_schema drift_probe_grid_schema;

// Lights what is in its box with bounced light and the sky that gets in, once it is full.
void drift_render_probe_grid(drift_renderer *renderer, const drift_probe_grid *grid,
                             const drift_affine *transform);

// Light from all round, in nits, as real spherical harmonics in the world's axes: the constant;
// y, z, x; xy, yz, 3zz - 1, xz, xx - yy. Even light of L nits is 2 sqrt(pi) L in the first.
typedef struct drift_harmonics {
    drift_vec3 coefficients[DRIFT_HARMONICS];
} drift_harmonics;

// For a draw's `ambient`. An update with a value that is not finite is refused.
drift_ambient drift_ambient_create(drift_renderer *renderer, const drift_harmonics *light,
                                   drift_error *error);
bool drift_ambient_update(drift_renderer *renderer, drift_ambient ambient,
                          const drift_harmonics *light, drift_error *error);
void drift_ambient_destroy(drift_renderer *renderer, drift_ambient ambient);

// ---- Mirrors and screen reflections. They say what is seen, and the material how sharply.

// Surfaces in its box that lie in its plane reflect the scene, which is drawn again for them.
typedef struct drift_mirror {
    drift_vec3 normal; // of the plane, of any length; +Y
    drift_vec3 offset; // to a point of the plane, which is the box's middle; none
    drift_vec3 size;   // of the box; 1000
    float tolerance;   // how far from the plane a surface may be; 0.01
    float resolution;  // as a share of the view's; 1
    float strength;    // the share that is reflected; 0 leaves that to the material
} drift_mirror;
drift_mirror drift_mirror_defaults(void);
extern const drift_schema drift_mirror_schema;
// Refuses a field out of range, and a zero normal.
bool drift_mirror_check(const drift_mirror *mirror, drift_error *error);
void drift_render_mirror(drift_renderer *renderer, const drift_mirror *mirror,
                         const drift_affine *transform);

// Surfaces in it reflect what is on the screen, as if their material had `screen_reflections`.
typedef struct drift_reflection_box {
    drift_vec3 size; // 10
    float strength;  // the share that is reflected; 0 leaves that to the material
} drift_reflection_box;
drift_reflection_box drift_reflection_box_defaults(void);
extern const drift_schema drift_reflection_box_schema;
void drift_render_reflection_box(drift_renderer *renderer, const drift_reflection_box *box,
                                 const drift_affine *transform);

// ---- Fog

typedef enum drift_fog_type {
    DRIFT_FOG_HEIGHT, // of density * exp(-(y - base) * falloff) a metre
    DRIFT_FOG_LINEAR, // from none at `start` to all at `end`
    DRIFT_FOG_NONE,   // for water alone
} drift_fog_type;

typedef struct drift_fog {
    drift_fog_type type; // height
    drift_vec3 color;    // multiplies the environment's light; white
    drift_vec3 glow;     // nits added to that; none
    float density;       // 0.02
    double base;         // 0
    float falloff;       // 0.05; 0 is even at every height
    float start;         // from the eye to where it begins; 0
    float end;           // 200
    // An eye below the level sees the water's fog instead, wholly once it is a transition down.
    bool has_water_level;   // false
    double water_level;     // 0
    drift_vec3 water_color; // multiplies the environment's light; (0.03, 0.2, 0.26)
    float water_density;    // 0.12
    float water_transition; // 0.2
} drift_fog;
drift_fog drift_fog_defaults(void);
extern const drift_schema drift_fog_schema;
// Refuses a field out of range, and linear fog that ends before it starts.
bool drift_fog_check(const drift_fog *fog, drift_error *error);
// The last one given counts.
void drift_render_fog(drift_renderer *renderer, const drift_fog *fog);

DRIFT_END_DECLARATIONS
#endif
