// drift/components.h: the built-in components, as a scene file has them. docs/reference.md gives
// each field's range. `material` is drift_surface, in drift/material.h; `light` is in
// drift/light.h; probes, mirrors and fog are in drift/lighting.h; `surface_effect` is in
// drift/material.h; `weather`, `surface_dials`, `decal` and `overlay` are in drift/surfaces.h;
// `simplify` is in drift/geometry.h; `lens` is in drift/lens.h; and `transform` and `parent` are in
// drift/transform.h. Cameras are in drift/cameras.h, and characters and platforms in
// drift/movers.h.
#ifndef DRIFT_COMPONENTS_H
#define DRIFT_COMPONENTS_H

#include "drift/cameras.h"
#include "drift/joint.h"
#include "drift/movers.h"
#include "drift/passes.h"
#include "drift/surfaces.h"
#include "drift/transform.h"

DRIFT_BEGIN_DECLARATIONS

// Says which prefab a scene file or drift_game_spawn() placed here. Setting it places nothing.
typedef struct drift_prefab_component {
    drift_text file;
} drift_prefab_component;
drift_prefab_component drift_prefab_component_defaults(void);
extern const drift_schema drift_prefab_component_schema;

// A part of the world, made of this entity's children. One is active, and the others are parked.
typedef struct drift_place_component {
    bool active; // false; see drift_game_enter_place()
} drift_place_component;
drift_place_component drift_place_component_defaults(void);
extern const drift_schema drift_place_component_schema;

// Player saves keep this entity, and find it again by its id after the game has been patched.
typedef struct drift_persistent_component {
    drift_text id; // the entity's name
} drift_persistent_component;
drift_persistent_component drift_persistent_component_defaults(void);
extern const drift_schema drift_persistent_component_schema;

// Which of a mesh's or a collider's fields gives its shape.
typedef enum drift_shape_form {
    DRIFT_FORM_BOX,
    DRIFT_FORM_SPHERE,
    DRIFT_FORM_CAPSULE,
    DRIFT_FORM_MODEL,
    DRIFT_FORM_CYLINDER,
    DRIFT_FORM_HULL,
    DRIFT_FORM_COMPOUND,
    DRIFT_FORM_HEIGHTFIELD,
} drift_shape_form;

// Along Y, from end to end.
typedef struct drift_round_size {
    float radius; // 0.5
    float height; // 2
} drift_round_size;

// One convex part of a compound collider or mesh.
typedef struct drift_collider_part {
    drift_shape_form form; // box; not a compound or a heightfield
    drift_vec3 box;
    float sphere;
    drift_round_size capsule, cylinder;
    drift_text model; // the hull of its vertices
    drift_list hull;  // of drift_vec3
    drift_vec3 position;
    drift_quat rotation; // none
} drift_collider_part;
drift_collider_part drift_collider_part_defaults(void);
extern const drift_schema drift_collider_part_schema;

// See drift_heightfield_desc.
typedef struct drift_heightfield {
    drift_list heights; // of float
    uint32_t columns;   // 2
    drift_vec2 size;    // 1
} drift_heightfield;

// On a character, a shape stands on its feet, and a model, whose front is +Z, faces its way.
typedef struct drift_mesh_component {
    drift_shape_form form; // box
    drift_vec3 box;        // full size; 1
    float sphere;          // radius; 0.5
    drift_round_size capsule, cylinder;
    drift_text model;   // a path from the scene file, or a name given to drift_game_add_model()
    drift_text variant; // the name of one of that model's; none
    drift_list hull, compound; // as a collider's
    drift_heightfield heightfield;
    drift_vec3 offset; // in the entity's axes; none
    bool shadows;      // true
} drift_mesh_component;
drift_mesh_component drift_mesh_component_defaults(void);
extern const drift_schema drift_mesh_component_schema;

enum {
    DRIFT_MAX_GIVEN_VERTICES = 1000000,
    DRIFT_MAX_GIVEN_INDICES = 6 * DRIFT_MAX_GIVEN_VERTICES,
};

// Drawn in place of a `mesh`, and may be written in every tick. Each list
// from `normals` to `traits` is empty, or as long as `positions`; see drift_geometry.
typedef struct drift_geometry_component {
    drift_topology topology;
    drift_list positions, normals; // of drift_vec3
    drift_list tangents; // of drift_vec4; with none, they are made if the material needs them
    drift_list uvs, second_uvs; // of drift_vec2
    drift_list colors;          // of drift_vec4
    drift_list traits;          // of drift_vertex_traits
    drift_list indices;         // of uint32_t; with none, the vertices are taken in order
    bool smooth;                // false; true makes normals, if it has none
    bool shadows;               // true
    bool paced; // false; true sends it over several frames, while what it was before still shows
} drift_geometry_component;
drift_geometry_component drift_geometry_component_defaults(void);
extern const drift_schema drift_geometry_component_schema, drift_vertex_traits_schema;

// Records the meshes that this entity carries as one drift_draw_list. See docs/meshes.md.
typedef struct drift_draw_list_component {
    uint32_t edition; // 0; a change has their shapes and materials read again
} drift_draw_list_component;
drift_draw_list_component drift_draw_list_component_defaults(void);
extern const drift_schema drift_draw_list_component_schema;

// The pictures of this entity's material. One that cannot be read warns once, and is left out, or
// as the colour shows a magenta check. With no `material` the surface is white, and the factors
// that these multiply are 1.
typedef struct drift_maps_component {
    drift_text files[DRIFT_MAP_COUNT]; // by drift_map_kind; none
    // For all but the maps that lie once over the whole mesh; see drift_mapping.
    drift_vec2 scale, offset;                                  // 1, and none
    float rotation;                                            // 0
    drift_wrap wrap;                                           // repeat
    uint32_t max_anisotropy;                                   // 8
    bool nearest;                                              // false
    float normal_strength, occlusion_strength, light_strength; // 1
    uint32_t slices;              // that each of the five core maps has, one under another; 1
    uint32_t slice;               // of those, the one shown; 0
    drift_vec2 world_mask_size;   // along X and Z; 100
    drift_vec2 world_mask_offset; // where its middle lies; none
} drift_maps_component;
drift_maps_component drift_maps_component_defaults(void);
extern const drift_schema drift_maps_component_schema;

// See drift_layering.
typedef struct drift_layers_component {
    drift_list list; // of up to DRIFT_MAX_MATERIAL_LAYERS drift_layer
    bool by_vertex_color, summed, occlusion_on_color; // false
} drift_layers_component;
drift_layers_component drift_layers_component_defaults(void);
extern const drift_schema drift_layers_component_schema;

// A slice and its drift_surface_effect, with no padding, as an item of a list must be.
typedef struct drift_slice_effect {
    uint16_t slice; // 0
    bool dry, has_room_slice;
    drift_vec2 scroll;
    uint32_t flipbook_columns, flipbook_rows;
    float flipbook_rate, pulse, pulse_rate, flicker;
    drift_vec2 fade;
    float dust;
    drift_vec3 dust_color;
    float grime, streaks;
    drift_vec2 windows, window_size;
    float room_depth;
    uint32_t room_slice;
    drift_vec3 window_light;
    float lit_share, late_share;
} drift_slice_effect;
drift_slice_effect drift_slice_effect_defaults(void);
extern const drift_schema drift_slice_effect_schema;

// A slice that is not listed has the entity's `surface_effect`, or none.
typedef struct drift_slice_effects_component {
    drift_list list; // of drift_slice_effect
} drift_slice_effects_component;
drift_slice_effects_component drift_slice_effects_component_defaults(void);
extern const drift_schema drift_slice_effects_component_schema;

enum {
    // The bits of `visibility` that components have. A game keeps the rest for view models.
    DRIFT_SCENE_VISIBILITY = 0xffffff
};

// What differs between entities that look alike, whatever their materials; see drift_draw.
typedef struct drift_appearance_component {
    drift_vec4 tint;                          // white
    float fade;                               // 0
    float glow;                               // 1
    uint32_t depth_layer;                     // 0
    drift_uv_region uv_cell, lightmap_region; // all
    bool fog, lamps;                          // true
    bool view_model; // false. Below a camera, it goes with that one's view, and shows in no other
    bool gathered;   // false
    uint32_t visibility; // 1
} drift_appearance_component;
drift_appearance_component drift_appearance_component_defaults(void);
extern const drift_schema drift_appearance_component_schema;

// Lays this entity's material on the triangles in a box; see drift_geometry_decal().
typedef struct drift_baked_decal_component {
    drift_vec3 size;       // 1
    drift_entity receiver; // none, for every mesh that no body, character or platform moves
    float facing;          // 0.2
} drift_baked_decal_component;
drift_baked_decal_component drift_baked_decal_component_defaults(void);
extern const drift_schema drift_baked_decal_component_schema;

enum {
    DRIFT_MAX_SCATTERED = 1000000 // copies, times the parts of a model
};

// Draws this entity's mesh many times, in place of once. The entity's scale scales each copy.
typedef struct drift_scatter_component {
    drift_entity ground; // whose mesh they stand on; none
    drift_vec2 size;     // with none, a rectangle along the entity's X and Z; 10
    // See drift_scattering.
    uint32_t count, seed;
    drift_vec2 scale;
    float yaw, align, max_slope;
    drift_vec3 tint; // each is tinted by a random mix of white and this; white
} drift_scatter_component;
drift_scatter_component drift_scatter_component_defaults(void);
extern const drift_schema drift_scatter_component_schema;

// See drift_decomposition_desc.
typedef struct drift_decomposition {
    uint32_t resolution, max_hulls;
    float tolerance;
} drift_decomposition;

// Static unless the entity has a body. It is scaled by the transform.
typedef struct drift_collider_component {
    drift_shape_form form; // box
    drift_vec3 box;
    float sphere;
    drift_round_size capsule, cylinder;
    drift_text model;    // its triangles; on a body or a sensor, hulls that are cut from them
    drift_list hull;     // of drift_vec3
    drift_list compound; // of drift_collider_part
    drift_heightfield heightfield;
    drift_decomposition decomposition; // how those hulls are cut
    float friction;                    // 0.6
    float restitution;                 // 0
    float density;                     // 1000
    float rolling_resistance;          // 0
    uint32_t layers, mask;             // 1 and all
    bool report_contacts;              // false
    bool sensor;                       // false
    uint32_t group;                    // 0, for none; see drift_game_remove_group()
} drift_collider_component;
drift_collider_component drift_collider_component_defaults(void);
extern const drift_schema drift_collider_component_schema;

// Physics writes the velocities after each step; any other write sets them.
typedef struct drift_body_component {
    drift_body_type type; // dynamic, or kinematic
    drift_vec3 velocity, angular_velocity;
    float linear_damping;  // 0
    float angular_damping; // 0.05
    // See drift_body_desc.
    float gravity_scale;
    drift_vec3 force, torque;
    drift_axes lock_position, lock_rotation;
    bool gyroscopic, bullet;
} drift_body_component;
drift_body_component drift_body_component_defaults(void);
extern const drift_schema drift_body_component_schema;

// On an entity of its own; see drift_joint_desc. Writing a freedom changes the joint, and writing
// anything else makes it again, from where the bodies then are.
typedef struct drift_joint_component {
    drift_dvec3 anchor; // if `has_anchor`; else at `a`, or for a distance or a spring at `b`
    drift_dvec3 end;    // if `has_end`; else at `a`
    drift_joint_type type;
    drift_entity a, b;
    drift_vec3 axis, y_axis;
    float length, cone;
    drift_freedom slide, slide_y, slide_z, turn, turn_y, turn_z;
    float break_force, break_torque;
    bool collide, has_anchor, has_end; // false
    bool broken;                       // reported; clearing it joins the bodies again
} drift_joint_component;
drift_joint_component drift_joint_component_defaults(void);
extern const drift_schema drift_joint_component_schema;

// The first is the one used. With none, there is a sky.
typedef struct drift_environment_component {
    drift_environment_type type; // sky
    drift_vec3 color;            // 1
    drift_text panorama;         // the path of an HDR image or a cube; it overrides `type`
} drift_environment_component;
drift_environment_component drift_environment_component_defaults(void);
extern const drift_schema drift_environment_component_schema;

// Replaces the diffuse light from all round, for this entity's mesh.
typedef struct drift_ambient_component {
    drift_vec3 color;     // in nits, the same from every direction; none
    drift_list harmonics; // of up to nine drift_vec3, as in drift_harmonics, added to that
} drift_ambient_component;
drift_ambient_component drift_ambient_component_defaults(void);
extern const drift_schema drift_ambient_component_schema;

// A surface shader, which amends the entity's material. See docs/surface-shaders.md.
typedef struct drift_shader_component {
    drift_text file;                        // a .glsl file, or a name from drift_game_add_shader()
    drift_vec4 values[DRIFT_SHADER_VALUES]; // value_0 and so on, in a scene; 0
} drift_shader_component;
drift_shader_component drift_shader_component_defaults(void);
extern const drift_schema drift_shader_component_schema;

// A shader over the picture. See docs/passes.md.
typedef struct drift_screen_shader_component {
    drift_text file;                        // as a `shader` has
    drift_vec4 values[DRIFT_SHADER_VALUES]; // likewise
    uint32_t visibility;                    // 1; it runs in the views that share one of these bits
    int32_t order;                          // 0; the higher runs later
} drift_screen_shader_component;
drift_screen_shader_component drift_screen_shader_component_defaults(void);
extern const drift_schema drift_screen_shader_component_schema;

// A pass that is one GLSL file, placed by this entity's transform; see drift_shader_pass_inputs.
typedef struct drift_shader_pass_component {
    drift_text file;                        // as a `shader` has
    drift_vec4 values[DRIFT_SHADER_VALUES]; // likewise
    uint32_t columns, rows;                 // 64
    drift_text textures[DRIFT_CELL_STATES]; // names, which a map shows as "@name"; none
    uint32_t count, vertices;               // 0, for one a cell; and 6
    drift_alpha_mode alpha_mode;            // blend
    uint32_t visibility;                    // 1
    int32_t order;                          // 0; the higher runs later
} drift_shader_pass_component;
drift_shader_pass_component drift_shader_pass_component_defaults(void);
extern const drift_schema drift_shader_pass_component_schema;

DRIFT_END_DECLARATIONS
#endif
