// drift/cameras.h: the components of a camera. See docs/cameras.md.
#ifndef DRIFT_CAMERAS_H
#define DRIFT_CAMERAS_H

#include "drift/transform.h"

DRIFT_BEGIN_DECLARATIONS

// The first that has no viewport is seen through. It follows an entity, or else looks from its
// transform: at its target if it has one. See docs/cameras.md.
typedef struct drift_camera_component {
    drift_dvec3 target;
    bool has_target;     // false
    float fov;           // vertical, in degrees; 60
    drift_entity follow; // none
    float distance;      // 5 behind what it follows, and less when a wall is in the way
    float height;        // 1.5 above that entity's position is the point it circles
    float yaw;           // 0; the player's heading is added, and `move` is relative to the sum
    float pitch;         // -0.3, to start with
    float min_pitch, max_pitch; // -1.45 and 1.45
    float shoulder;             // 0 to the right
    drift_vec3 up;              // if `has_up`; else that of the character it follows, or +Y
    bool has_up;                // false
    bool faces_view;   // false; true turns its character with the view, and not with its travel
    float boom_radius; // 0.25
    float hide_within; // 1 m; a boom cut shorter leaves out what it follows, with the cinema module
    float retract, recover; // 0 and 4, as in drift_boom
    float smoothing;        // 14 a second, over a character's stairs, crouches and changes of up
} drift_camera_component;
drift_camera_component drift_camera_component_defaults(void);
extern const drift_schema drift_camera_component_schema;

// Beside a camera; see drift_view.
typedef struct drift_projection_component {
    bool orthographic;   // false
    float height;        // of an orthographic picture; 10
    float near_distance; // 0.1
    float far_distance;  // 0, for no limit
    drift_vec2 shift;    // none
    float model_fov;     // 0, which is the camera's `fov`
    uint32_t visibility; // 1
} drift_projection_component;
drift_projection_component drift_projection_component_defaults(void);
extern const drift_schema drift_projection_component_schema;

// Beside a camera, in place of its own lens and, with a view, its place; see drift_view_adopt().
typedef struct drift_camera_matrices_component {
    drift_list projection;     // of 16 floats, column by column; with none it does nothing
    drift_list view;           // likewise; none
    bool depth_from_minus_one; // true
} drift_camera_matrices_component;
drift_camera_matrices_component drift_camera_matrices_component_defaults(void);
extern const drift_schema drift_camera_matrices_component_schema;

// Beside a camera: shows it as well as the others. One that hides the whole screen takes the place
// of those under it.
typedef struct drift_viewport_component {
    bool shown;              // true
    bool see_through;        // false
    drift_vec2 corner, size; // from 0 to 1 and the top left; all of the screen
    int32_t order;           // 0; the higher covers the lower
    drift_text texture;      // none; the name of one to draw to, which a map shows as "@name"
    uint32_t texture_width, texture_height; // 512 and 288
    uint32_t shot;                          // 0; a change is a cut
} drift_viewport_component;
drift_viewport_component drift_viewport_component_defaults(void);
extern const drift_schema drift_viewport_component_schema;

DRIFT_END_DECLARATIONS
#endif
