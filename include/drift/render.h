// drift/render.h: draws meshes under lights, in linear HDR with glTF's units.
//
// Each frame, say what there is (draws, lights, text), then call drift_render_frame() with the
// views to see it from. The renderer culls, sorts and instances, and derives the shadows.
// Pipelines are made when a mesh or material is, so a steady frame creates and allocates nothing.
// Probes, mirrors, fog, profiles and cookies are in drift/lighting.h; weather, decals, overlays and
// surface shaders are in drift/surfaces.h; a game's own passes are in drift/passes.h.
#ifndef DRIFT_RENDER_H
#define DRIFT_RENDER_H

#include "drift/color_table.h"
#include "drift/gpu.h"
#include "drift/lens.h"
#include "drift/model.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_renderer drift_renderer;

DRIFT_HANDLE(drift_mesh);
DRIFT_HANDLE(drift_texture);
DRIFT_HANDLE(drift_material);
DRIFT_HANDLE(drift_object);
DRIFT_HANDLE(drift_render_model);
DRIFT_HANDLE(drift_ambient);
DRIFT_HANDLE(drift_shader);
DRIFT_HANDLE(drift_draw_list);

// ---- Settings

typedef enum drift_quality {
    DRIFT_QUALITY_LOW, // shadows, direct light, the environment, its probes, and coarse mirrors
    DRIFT_QUALITY_MEDIUM,
    DRIFT_QUALITY_HIGH,
    DRIFT_QUALITY_ULTRA,
} drift_quality;

typedef enum drift_antialias {
    DRIFT_ANTIALIAS_NONE,
    DRIFT_ANTIALIAS_MSAA, // four samples
    DRIFT_ANTIALIAS_TAA,  // one sample, in another place each frame, gathered over time
} drift_antialias;

typedef enum drift_tone {
    DRIFT_TONE_NONE,     // only clamps
    DRIFT_TONE_NEUTRAL,  // Khronos PBR Neutral: colours as authored, with highlights rolled off
    DRIFT_TONE_ACES,     // more contrast, and highlights that bleach
    DRIFT_TONE_AGX,      // soft, with bright colours that pale and keep their hue
    DRIFT_TONE_SHOULDER, // only rolls off what is over 0.8, and keeps its hue and saturation
    DRIFT_TONE_FILMIC,   // a film's curve, shaped by the lens, that keeps mid grey
} drift_tone;

// Where bounced light comes from.
typedef enum drift_gi {
    DRIFT_GI_NONE,
    DRIFT_GI_PLACED, // the probe grids that a frame is given
    DRIFT_GI_PROBES, // those, or with none, one that is fitted round the view at each cut
} drift_gi;

// How blended surfaces are put together.
typedef enum drift_transparency {
    DRIFT_TRANSPARENCY_SORTED,   // the farthest draw first
    DRIFT_TRANSPARENCY_GIVEN,    // objects, then draws in the order given
    DRIFT_TRANSPARENCY_WEIGHTED, // as a mean that favours the near, in which order plays no part
} drift_transparency;

// The size of the map that holds the colours of light through glass, beside the shadow maps'.
typedef enum drift_glass_shadows {
    DRIFT_GLASS_SHADOWS_NONE,
    DRIFT_GLASS_SHADOWS_HALF,
    DRIFT_GLASS_SHADOWS_FULL,
} drift_glass_shadows;

// What a game outlines of its physics. The renderer itself does nothing about it.
typedef enum drift_debug_lines {
    DRIFT_DEBUG_LINES_NONE,
    DRIFT_DEBUG_LINES_SHAPES,
    DRIFT_DEBUG_LINES_JOINTS,
    DRIFT_DEBUG_LINES_CONTACTS,
    DRIFT_DEBUG_LINES_ALL,
} drift_debug_lines;

typedef struct drift_render_settings {
    bool shadows;                      // true
    uint32_t shadow_size;              // texels a side of each of the sun's four cascades; 1536
    float shadow_distance;             // from the eye to where shadows have faded out; 100
    uint32_t shadow_taps;              // reads that soften the shadow of a light with a size; 16
    uint32_t lights;                   // the most that shine in a view; 1024
    uint32_t lamp_shadows;             // the most lamps that have shadows at once; 30
    uint32_t lamp_shadow_size;         // texels a side of a face of the two most important; 512
    uint32_t new_shadow_faces;         // of lamps that had no map, drawn in one frame; 24
    drift_glass_shadows glass_shadows; // half
    drift_transparency transparency;   // sorted
    bool skin_blur; // true: light spreads across skin on the screen, and not just by its curvature
    drift_gi gi;    // placed
    uint32_t probe_size;       // pixels a side of a reflection probe's faces; 256
    bool reflections;          // true; false leaves surfaces only the lights' own highlights
    bool screen_reflections;   // true: materials and boxes that ask for them have them
    float screen_roughness;    // the roughest surface that has them; 0.6
    float mirror_scale;        // multiplies every mirror's resolution; 1
    bool ao;                   // true: ambient occlusion dims the environment's light in corners
    float ao_radius;           // within which things dim a surface; 3
    bool ao_full_size;         // false, which finds it at half size
    float ao_distance;         // beyond which it fades; 0, for never
    float ao_fade;             // the length over which it does; 20
    drift_antialias antialias; // MSAA
    float upscale;             // 1. Up to 2, with TAA: views are drawn this many times smaller
    float sharpen;             // what TAA has gathered, from 0 to 1; 0.2
    float resolution;          // multiplies the size that views are drawn at; 1
    // These two lower the resolution, except in a frame that is captured; 0, for no limit.
    float pixel_budget; // in millions of pixels drawn
    float frame_budget; // in milliseconds of the GPU
    bool bloom;         // false; true makes what is bright glow
    bool lens_effects;  // true; false leaves out focus, blurs, local exposure, fringe, vignette and
                        // grain
    float exposure;     // multiplies nits; 0, which meters the picture
    float exposure_bias;           // stops added to a metered exposure; 0
    drift_tone tone;               // neutral
    bool high_range;               // false; true has a game ask for an HDR window as it starts
    float paper_white, peak_white; // in nits, on such a display; 200 and 1000
    bool frame_graph;              // true; false runs every pass and shares no texture, to debug
    bool dither;                   // true: hides banding
    drift_debug_lines debug_lines; // none
    float debug_distance;          // from the eye, within which they are drawn; 100
} drift_render_settings;
// The same as high quality.
drift_render_settings drift_render_settings_defaults(void);
// Changes only what the quality decides: the shadows' sizes, taps and budget, GI, screen
// reflections, the mirrors' scale, skin's blur, occlusion, anti-aliasing, lens effects and dither.
// Low also turns bloom off. TAA is kept, except at low with no upscale.
void drift_render_settings_set_quality(drift_render_settings *settings, drift_quality quality);
// Refuses a value out of its range, and settings that cannot go together, with the nearest that
// can.
bool drift_render_settings_check(const drift_render_settings *settings, drift_error *error);
extern const drift_schema drift_render_settings_schema;

typedef struct drift_renderer_desc {
    const drift_allocator *allocator;
    const drift_logger *logger;
    drift_gpu *gpu; // required; it must outlive the renderer
    drift_render_settings settings;
} drift_renderer_desc;
drift_renderer_desc drift_renderer_defaults(void);

drift_renderer *drift_renderer_create(const drift_renderer_desc *desc, drift_error *error);
// Frees all that was created with it.
void drift_renderer_destroy(drift_renderer *renderer);
// Changing `antialias`, `tone` or `screen_reflections`, turning `gi` or `glass_shadows` on or off,
// or first turning on `bloom` or `lens_effects`, makes pipelines; the rest may change every frame.
bool drift_renderer_set_settings(drift_renderer *renderer, const drift_render_settings *settings,
                                 drift_error *error);
drift_render_settings drift_renderer_get_settings(const drift_renderer *renderer);
drift_gpu *drift_renderer_get_gpu(const drift_renderer *renderer);

// ---- Resources. Each copies what it is given. Destroying a null or stale handle does nothing.

// Triangles with no normals are drawn flat; lines and points with none are drawn unlit. With
// `influences`, a draw's pose skins it.
drift_mesh drift_mesh_create(drift_renderer *renderer, const drift_geometry *geometry,
                             drift_error *error);
// Replaces its vertices and indices, wherever it is drawn. It creates and allocates nothing unless
// they are more than it has ever had, or it is the first time while motion is wanted. A refusal
// leaves it as it was.
bool drift_mesh_update(drift_renderer *renderer, drift_mesh mesh, const drift_geometry *geometry,
                       drift_error *error);

enum {
    DRIFT_MESH_STEP_BYTES = 256 * 1024
};

// Makes a mesh that shows nothing until drift_mesh_upload_step() has sent it all. Until then it
// borrows the geometry's arrays.
drift_mesh drift_mesh_begin_upload(drift_renderer *renderer, const drift_geometry *geometry,
                                   drift_error *error);
// Checks and sends up to DRIFT_MESH_STEP_BYTES more. A failure destroys the mesh.
drift_gpu_progress drift_mesh_upload_step(drift_renderer *renderer, drift_mesh mesh,
                                          drift_error *error);
// Gives it morphs of its positions and normals, for a draw's pose to weigh. They last until it is
// updated. A refusal leaves it with none.
bool drift_mesh_set_morphs(drift_renderer *renderer, drift_mesh mesh,
                           const drift_model_morph *morphs, uint32_t count, drift_error *error);
void drift_mesh_destroy(drift_renderer *renderer, drift_mesh mesh);

// An image of bytes or blocks can be a material's map, whose slices are its layers. One of RGBA32F
// or BC6H, or a cube, is a panorama, unless it is DRIFT_IMAGE_LIGHT. Stored mips are used, and
// pixels that have none are given them. Blocks that the GPU lacks are decoded, and if it has ETC2
// they become that in the background. One larger than the GPU takes is halved until it fits, with
// a warning.
drift_texture drift_texture_create(drift_renderer *renderer, const drift_image *image,
                                   drift_image_meaning meaning, drift_error *error);
// Of images of one size, format and count of mips, with up to DRIFT_MAX_SLICES layers in all. Every
// map is an array, if only of one.
drift_texture drift_texture_create_array(drift_renderer *renderer, const drift_image *slices,
                                         uint32_t count, drift_image_meaning meaning,
                                         drift_error *error);

enum {
    DRIFT_TEXTURE_STEP_BYTES = 256 * 1024
};

// Makes a texture that is transparent black until drift_texture_upload_step() has sent it all.
// Until then, or until it is destroyed, it borrows the image's pixels.
drift_texture drift_texture_begin_upload(drift_renderer *renderer, const drift_image *image,
                                         drift_image_meaning meaning, drift_error *error);
// Does about DRIFT_TEXTURE_STEP_BYTES more of the work. It fails for a null or stale handle.
drift_gpu_progress drift_texture_upload_step(drift_renderer *renderer, drift_texture texture,
                                             drift_error *error);
// The block formats that the GPU takes as they are, the most preferred first. Returns their count.
uint32_t drift_texture_list_formats(const drift_renderer *renderer,
                                    drift_image_format formats[DRIFT_IMAGE_FORMAT_COUNT]);
// Replaces a map's slices, from this one on, with the layers of an image of the same size. The map
// keeps its meaning. Blocks may replace pixels, and the reverse, and floats only floats; but only
// part of an array of blocks must be given in their format, with as many mips.
bool drift_texture_update(drift_renderer *renderer, drift_texture texture, uint32_t slice,
                          const drift_image *image, drift_error *error);
// For a view to draw to, and any material to show. It holds exposed light, with 1 as white, before
// any tone curve. It has no mips, and starts black.
drift_texture drift_texture_create_target(drift_renderer *renderer, uint32_t width, uint32_t height,
                                          drift_error *error);
// For a view's `grade`.
drift_texture drift_texture_create_grade(drift_renderer *renderer, const drift_color_table *table,
                                         drift_error *error);
// Materials that use it keep its pixels for as long as they do.
void drift_texture_destroy(drift_renderer *renderer, drift_texture texture);

typedef struct drift_material_map {
    drift_texture texture; // none
    drift_mapping mapping;
} drift_material_map;

enum {
    DRIFT_SHADER_VALUES = 4
};

// A map whose texture has been destroyed warns once. As the colour it shows a magenta check, and as
// any other it is left out.
typedef struct drift_material_desc {
    drift_surface surface;
    drift_material_map maps[DRIFT_MAP_COUNT];
    // Up to DRIFT_MAX_MATERIAL_LAYERS, whose roughness and metal replace the surface's; none.
    const drift_layer *layers;
    uint32_t layer_count;
    drift_layering layering;
    const drift_surface_effect *effects; // by slice, with the last for any further ones; none
    uint32_t effect_count;
    drift_shader shader;                           // none; one that is gone counts as none
    drift_vec4 shader_values[DRIFT_SHADER_VALUES]; // whatever it takes them for; 0
} drift_material_desc;
drift_material_desc drift_material_defaults(void);

// Materials that have the same maps, and use the same features, are drawn together.
drift_material drift_material_create(drift_renderer *renderer, const drift_material_desc *desc,
                                     drift_error *error);
// A refusal leaves the material as it was.
bool drift_material_update(drift_renderer *renderer, drift_material material,
                           const drift_material_desc *desc, drift_error *error);
void drift_material_destroy(drift_renderer *renderer, drift_material material);

// ---- What there is to see

enum {
    DRIFT_DRAW_NO_SHADOW = 1,
    DRIFT_DRAW_NO_FOG = 2,
    // Held before the eye: it covers the world however far it reaches into it, is always in focus,
    // and has no shadow, occlusion or reflection.
    DRIFT_DRAW_VIEW_MODEL = 4,
    // Under TAA what is blended goes on afterward, at full size, so that it leaves no trail. With
    // this it goes on before, and its edges are smoothed.
    DRIFT_DRAW_GATHERED = 8,
    // Only the first sun and its surroundings light it, which is quicker for grass among lamps.
    DRIFT_DRAW_NO_LAMPS = 16,
};

// The part of a map that the UVs from 0 to 1 are fitted to.
typedef struct drift_uv_region {
    drift_vec2 corner, size; // none, and 1
} drift_uv_region;

// A mesh is morphed, and then skinned. Draws that follow each other with equal palettes share one.
typedef struct drift_mesh_pose {
    const drift_joint_matrix *palette; // NULL leaves it as it was bound
    const float *weights;              // of its morphs; any past the count are 0
    uint32_t joint_count, weight_count;
} drift_mesh_pose;

// A draw whose mesh is gone shows nothing, and one whose material is null or gone is plain grey.
typedef struct drift_draw {
    drift_mesh mesh;
    drift_material material;
    drift_affine transform;                   // none
    drift_vec4 tint;                          // multiplies colour and alpha; white
    uint32_t flags;                           // DRIFT_DRAW_ flags
    drift_ambient ambient;                    // none; one replaces the diffuse light from all round
    const struct drift_mesh_overlay *overlay; // none; it is copied
    const drift_mesh_pose *pose;              // likewise. Objects and lists leave it out
    // 0. From 0 to 1 it hides that share of the pixels, and from 0 to -1 it shows only those: so t
    // and -t cover each pixel once between them. Its shadow stays.
    float fade;
    float glow;           // multiplies the light that it gives off; 1
    uint32_t depth_layer; // 0; of surfaces in one plane, the higher shows. Up to 255
    drift_uv_region uv_cell, lightmap_region; // for the first UV set, and the second
    uint32_t visibility; // 1; a view shows the draws that share one of its bits, and a probe bit 1
    // 0. The same in each frame, and no other draw's, it tells the renderer how this has moved.
    // With none, draws of one mesh and material are followed by their order.
    uint64_t id;
} drift_draw;
drift_draw drift_draw_defaults(void);

// Shows in the next frame only.
void drift_render_draw(drift_renderer *renderer, const drift_draw *draw);

// An object is a draw that shows in every frame, and is uploaded only when it changes.
drift_object drift_object_create(drift_renderer *renderer, const drift_draw *draw);
void drift_object_update(drift_renderer *renderer, drift_object object, const drift_draw *draw);
void drift_object_destroy(drift_renderer *renderer, drift_object object);

// A list is draws that are recorded once, and kept on the GPU in batches of one mesh and material:
// for scenery, instances and foliage. Showing it costs by the batch. A batch is a few thousand
// triangles that lie together, and is culled as one. Ambients and overlays are left out.
drift_draw_list drift_draw_list_create(drift_renderer *renderer, const drift_draw *draws,
                                       uint32_t count, drift_error *error);
void drift_draw_list_destroy(drift_renderer *renderer, drift_draw_list list);
// Shows it in the next frame only, as often as you like. Of `placing`, the transform, the tint,
// a visibility other than 1, and DRIFT_DRAW_NO_SHADOW count. When those differ from the last
// frame's, each of its draws is uploaded again.
void drift_render_list(drift_renderer *renderer, drift_draw_list list, const drift_draw *placing);

// Shines in the next frame only. Of the suns, the first that asks for shadows casts them.
void drift_render_light(drift_renderer *renderer, const drift_light *light,
                        const drift_affine *transform);

// A whole model's meshes, textures, materials and lights.
drift_render_model drift_render_model_create(drift_renderer *renderer, const drift_model *model,
                                             drift_error *error);
// Makes one that shows nothing until drift_render_model_upload_step() has sent it all. Until then,
// or until it is destroyed, it borrows the model.
drift_render_model drift_render_model_begin_upload(drift_renderer *renderer,
                                                   const drift_model *model);
// Does one step of a mesh or a texture, or makes one material. `share` may be NULL, and is set from
// 0 to 1. A failure destroys it.
drift_gpu_progress drift_render_model_upload_step(drift_renderer *renderer,
                                                  drift_render_model model, float *share,
                                                  drift_error *error);
// A whole one with fewer triangles. `original` was made of that model, and lends it its materials.
drift_render_model drift_render_model_simplify(drift_renderer *renderer,
                                               drift_render_model original,
                                               const drift_model *model,
                                               const drift_simplifying *simplifying,
                                               drift_error *error);
void drift_render_model_destroy(drift_renderer *renderer, drift_render_model model);
// Draws every part and light, in the next frame only. The draw's mesh is ignored, and its
// material, unless null, replaces the model's own.
void drift_render_model_draw(drift_renderer *renderer, drift_render_model model,
                             const drift_draw *draw);
// The same in one of its variants, by index. Any other index gives its usual materials.
void drift_render_model_draw_variant(drift_renderer *renderer, drift_render_model model,
                                     uint32_t variant, const drift_draw *draw);
// The same with its nodes where the pose has them: skinned, morphed, and carrying their lights. A
// pose that is NULL, or is of another model, leaves it at rest.
void drift_render_model_draw_posed(drift_renderer *renderer, drift_render_model model,
                                   uint32_t variant, const drift_draw *draw,
                                   const drift_model_pose *pose);
// Writes up to `room` of the draws that it makes at rest, as for a list, and returns how many there
// are. They last as long as the model.
uint32_t drift_render_model_parts(const drift_renderer *renderer, drift_render_model model,
                                  uint32_t variant, const drift_draw *draw, drift_draw *parts,
                                  uint32_t room);

typedef struct drift_line {
    drift_dvec3 start, end;
    drift_vec4 color; // white; as it is shown, with no light, exposure or tone curve
    float width;      // in pixels; 1.5
    float hidden;     // the share of its opacity that it keeps behind something solid; 0.2
} drift_line;
drift_line drift_line_defaults(void);

// Shows in every view of the next frame only, under any text. It allocates only when a frame has
// more lines than any before.
void drift_render_line(drift_renderer *renderer, const drift_line *line);

// ---- Over the picture, in the next frame only: in pixels from the top left, in the order given

typedef struct drift_label {
    drift_vec2 position;
    drift_vec2 anchor; // the point of the text's box that lies there: (0, 0) top left to (1, 1)
    float size;        // of an em; 24
    drift_vec4 color;  // white
    float shadow;      // the opacity of a soft shadow behind it; 0.5
} drift_label;
drift_label drift_label_defaults(void);

// In the built-in font. A newline starts another line.
void drift_render_text(drift_renderer *renderer, const drift_label *label, const char *text);
// The box runs from the top of the first line's capitals to the last line's baseline.
drift_vec2 drift_measure_text(const char *text, float size);
void drift_render_panel(drift_renderer *renderer, drift_vec2 corner, drift_vec2 size,
                        float corner_radius, drift_vec4 color);
// Leaves text and panels out of every frame, until it is called with false.
void drift_render_hide_overlay(drift_renderer *renderer, bool hidden);

// ---- Frames

typedef enum drift_environment_type {
    DRIFT_ENVIRONMENT_SKY,    // a fair sky that follows the first sun, in brightness too
    DRIFT_ENVIRONMENT_STUDIO, // neutral soft boxes and a plain backdrop, as bright as the lights
                              // call for
    DRIFT_ENVIRONMENT_UNIFORM,
    DRIFT_ENVIRONMENT_PANORAMA,
    DRIFT_ENVIRONMENT_NONE,
} drift_environment_type;

// The background, and the light from all round.
typedef struct drift_environment {
    drift_environment_type type; // sky
    drift_vec3 color;            // the nits of a uniform one, and a multiplier for the rest; 1
    drift_texture panorama; // equirectangular, in nits, with -Z in the middle and +X right of it
} drift_environment;
drift_environment drift_environment_defaults(void);

// A view keeps its exposure and its past pictures from frame to frame by its place in the frame's
// list.
typedef struct drift_view {
    drift_dvec3 position;
    drift_quat rotation; // none, which looks down -Z
    float fov;           // vertical, in degrees; 60. With 0 the view is orthographic
    float height;        // of an orthographic view; 10
    float near_distance; // 0.1
    float far_distance;  // 0, for no limit (10 km if orthographic)
    // Its part of the frame, from 0 to 1 and the top left; all of it. What lies outside is cut off.
    drift_vec2 corner, size;
    bool cut; // false; true forgets the last frame, and settles exposure and shadows at once
    bool see_through; // false; true has no background, so that earlier views show round its draws
    float aspect;     // width over height; 0, which is its rectangle's
    drift_vec2
        shift;       // slides its rectangle right and up, in halves of its size, without turning; 0
    float model_fov; // for DRIFT_DRAW_VIEW_MODEL; 0, which is `fov`
    uint32_t visibility; // 1
    drift_lens lens;
    drift_texture grade; // none
    // None. One of drift_texture_create_target() takes the frame's place: the view is drawn to it
    // before the others, with no TAA, and nothing from the tone curve on.
    drift_texture target;
} drift_view;
drift_view drift_view_defaults(void);
// Gives it the camera of a view matrix and a projection, in OpenGL's axes and with the eye looking
// down -Z. The projection may be off-centre or orthographic, and its depth may run either way, from
// -1 if `depth_from_minus_one` and else from 0. It refuses a skewed one, and changes nothing.
bool drift_view_adopt(drift_view *view, const drift_mat4 *eye_from_world,
                      const drift_mat4 *clip_from_eye, bool depth_from_minus_one,
                      drift_error *error);
// Its width over its height, in a frame or a target of that size.
float drift_view_aspect(const drift_view *view, uint32_t width, uint32_t height);

typedef enum drift_capture {
    DRIFT_CAPTURE_NONE,
    DRIFT_CAPTURE_PICTURE,  // RGBA8, as it would be shown
    DRIFT_CAPTURE_RADIANCE, // RGBA32F nits, before the lens, with no text or lines
    // RGBA32F: the sun's four cascades in reading order, stretched over each view. Grey is height
    // toward the sun, from 0 where nothing casts a shadow to 1.
    DRIFT_CAPTURE_SHADOWS,
    DRIFT_CAPTURE_HIGH_RANGE, // RGBA32F nits, as an HDR display would show it
} drift_capture;

typedef struct drift_frame {
    const drift_view *views; // later ones cover earlier ones
    uint32_t view_count;
    drift_environment environment;
    uint32_t width, height; // 0 draws to the window; a size draws off screen
    drift_capture capture;  // none; any other needs a size
    float seconds;          // since the last frame, for the exposure to adapt; 1/60
    float exposure_stops;   // brightens or darkens this one, over the settings; 0
    double time;            // in seconds, that flames, wind and effects go by; 0
    // Lamps are given shadows by how much they light this place, or else the nearest view's eye.
    const drift_dvec3 *focus;
} drift_frame;
drift_frame drift_frame_defaults(void);

// Draws what has been given since the last frame, and forgets it. With the window minimised it
// only forgets. It refuses a bad description, a frame too large for the GPU, and a lost device.
bool drift_render_frame(drift_renderer *renderer, const drift_frame *frame, drift_error *error);
// Once the last capture has arrived, fills `image`, which the caller releases. A tool may call
// drift_gpu_wait() first.
drift_gpu_progress drift_render_poll_capture(drift_renderer *renderer, drift_image *image);

// The frames that a still view needs after a cut, for TAA to come to rest; 1 without it.
uint32_t drift_render_frames_to_settle(const drift_render_settings *settings);

typedef struct drift_render_stats {
    // All that the last frame was given, and those in its views. A list counts its batches.
    uint32_t objects, visible;
    uint32_t draws; // calls to the GPU, in every pass
    uint64_t triangles;
    double cpu_milliseconds;            // in drift_render_frame(), less any wait for the GPU
    double gpu_milliseconds;            // of the last frame that it has finished
    uint64_t pipelines_created_in_play; // after the first frame

    uint32_t lights, lights_shown;   // all that it was given, and those that shone in its views
    uint32_t lights_faded;           // of those, dimmed for being nearly past the `lights` setting
    uint32_t lights_left_out;        // in view, but past it
    uint32_t lamp_shadows;           // lamps in view that had a shadow map
    uint32_t shadows_left_out;       // and those that asked for one, and had none
    uint32_t shadow_maps_drawn;      // cascades and lamps' faces that had changed
    uint32_t shadow_maps_from_cache; // of those, the ones in which only what moves was drawn
    uint32_t probe_faces_drawn;
    uint32_t volumes_left_out; // probes, grids, mirrors, boxes and decals past their limits

    uint32_t drawn_width, drawn_height; // of the first view with no target, before it is scaled
    uint32_t palettes;                  // that were sent for its posed draws
    uint32_t moving;                    // draws with motion of their own, if any view wanted it

    // Since it was created: textures whose blocks it had to decode, and those of them that have
    // become ETC2. The third is of those that are still to.
    uint32_t textures_decoded, textures_reencoded, textures_waiting;
} drift_render_stats;
drift_render_stats drift_render_get_stats(const drift_renderer *renderer);

DRIFT_END_DECLARATIONS
#endif
