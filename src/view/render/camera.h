// Eyes and projections.
#ifndef DRIFT_RENDER_CAMERA_H
#define DRIFT_RENDER_CAMERA_H

#include "drift/render.h"

enum {
    DRIFT_FRUSTUM_PLANES = 6
};

// A view's eye and projection, with positions taken from the eye.
typedef struct drift_camera {
    drift_dvec3 eye;
    drift_vec3 right, up, forward;
    bool orthographic;
    drift_vec2 half_size; // at a distance of 1; or at any, if orthographic
    drift_vec2 shift;     // of the picture's middle from the axis, in half sizes
    float near_distance, far_distance;
    float least_size; // a thing whose radius is less than this share of its distance is not drawn
    uint32_t visibility;
    uint32_t rows; // of pixels, if it is a view's
    float model_zoom;
    drift_mat4 clip_from_world;
    drift_vec4 planes[DRIFT_FRUSTUM_PLANES]; // pointing in, with normals of unit length
} drift_camera;

bool drift_view_check(const drift_view *view, drift_error *error);
drift_camera drift_camera_make(const drift_view *view, float aspect);
// Puts the four side planes this many times as far out as the picture's edges.
void drift_camera_widen(drift_camera *camera, float factor);
// Keeps a part of its picture, with that middle and half size in clip space.
drift_camera drift_camera_cropped(const drift_camera *camera, drift_vec2 middle, drift_vec2 half);
// The half size of a picture round the axis that holds its own.
drift_vec2 drift_camera_reach(const drift_camera *camera);
// From the eye to the middle of its picture, at a distance of 1; or of 0, if it is orthographic.
drift_vec3 drift_camera_middle(const drift_camera *camera);
// From depth back to distance ahead, as (x depth + y) / (z depth + w).
drift_vec4 drift_distance_from_depth(const drift_camera *camera);
// It sees only what is `clearance` in front of the plane, which is taken from the eye. Its picture
// is the wrong way round, so that triangles keep their fronts.
drift_camera drift_camera_in_mirror(const drift_camera *camera, drift_vec4 plane, float clearance);
// A matrix for positions taken from the eye, as one for positions taken from the origin.
drift_mat4 drift_matrix_from_origin(const drift_mat4 *matrix, drift_dvec3 eye, drift_dvec3 origin);
// Right, up and back, and where it lies among the six, as cube.glsl has them.
drift_mat3 drift_cube_face(uint32_t face);
drift_gpu_rectangle drift_cube_cell(drift_gpu_rectangle first, uint32_t face);

// Whether any of a box, placed from the eye, is in view.
static inline bool drift_camera_sees(const drift_camera *camera, drift_vec3 center,
                                     drift_vec3 half_size)
{
    bool inside = true;
    for (int i = 0; i < DRIFT_FRUSTUM_PLANES; ++i) {
        const drift_vec3 normal = drift_vec4_xyz(camera->planes[i]);
        const float reach = drift_vec3_dot(drift_vec3_abs(normal), half_size);
        inside &= drift_vec3_dot(normal, center) + camera->planes[i].w + reach >= 0;
    }
    return inside;
}

#endif
