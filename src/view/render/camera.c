#include "view/render/camera.h"

#define ORTHOGRAPHIC_REACH 10000.0f

#define FIELD(member, kind) DRIFT_FIELD(drift_view, member, kind)

static const drift_field view_fields[] = {
    {FIELD(position, DVEC3), DRIFT_RANGE(-2e11, 2e11)},
    {FIELD(rotation, QUAT), .initial = {0, 0, 0, 1}},
    {FIELD(fov, F32), .initial = {60}, DRIFT_RANGE(0, 179)},
    {FIELD(height, F32), .initial = {10}, DRIFT_POSITIVE},
    {FIELD(near_distance, F32), .initial = {0.1}, DRIFT_POSITIVE},
    {FIELD(far_distance, F32), DRIFT_AT_LEAST(0)},
    {FIELD(corner, VEC2), DRIFT_RANGE(-100, 100)},
    {FIELD(size, VEC2), .initial = {1, 1}, DRIFT_RANGE(0, 100)},
    {FIELD(aspect, F32), DRIFT_RANGE(0, 1e4)},
    {FIELD(shift, VEC2), DRIFT_RANGE(-100, 100)},
    {FIELD(model_fov, F32), DRIFT_RANGE(0, 179)},
    {FIELD(visibility, U32), .initial = {1}},
    {FIELD(lens, STRUCT), .schema = &drift_lens_schema},
};
static const drift_schema view_schema = DRIFT_SCHEMA("view", drift_view, view_fields, NULL);

drift_view drift_view_defaults(void)
{
    drift_view view;
    drift_schema_defaults(&view_schema, &view);
    return view;
}

bool drift_view_check(const drift_view *view, drift_error *error)
{
    if (view->far_distance > 0 && view->far_distance <= view->near_distance) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "view.far_distance must be more than near_distance, or 0 for no limit");
    }
    return drift_schema_check(&view_schema, view, error);
}

// Clip space's x and y, moved by the camera's shift.
static drift_mat4 matrix_of(const drift_camera *camera, drift_vec4 depth)
{
    const drift_vec3 axes[] = {drift_vec3_scale(camera->right, 1 / camera->half_size.x),
                               drift_vec3_scale(camera->up, 1 / camera->half_size.y)};
    const drift_vec4 w =
        camera->orthographic ? (drift_vec4){0, 0, 0, 1} : drift_vec4_from(camera->forward, 0);
    const drift_vec2 shift = camera->shift;
    return drift_mat4_from_rows(
        drift_vec4_from(drift_vec3_add_scaled(axes[0], drift_vec4_xyz(w), -shift.x),
                        -shift.x * w.w),
        drift_vec4_from(drift_vec3_add_scaled(axes[1], drift_vec4_xyz(w), -shift.y),
                        -shift.y * w.w),
        depth, w);
}

// With depth reversed, as common.glsl has it, which gives floats their precision where it is
// needed.
static drift_mat4 projection(const drift_camera *camera)
{
    const float nearest = camera->near_distance;
    const float farthest = camera->far_distance;
    const drift_vec3 nothing = {0};
    drift_vec4 depth = drift_vec4_from(nothing, nearest);
    if (farthest > 0) {
        const float scale = (camera->orthographic ? 1 : nearest) / (farthest - nearest);
        depth = drift_vec4_from(drift_vec3_scale(camera->forward, -scale), farthest * scale);
    }
    return matrix_of(camera, depth);
}

static drift_vec4 side_plane(const drift_camera *camera, drift_vec3 inward, float half_size)
{
    return camera->orthographic ? drift_vec4_from(inward, half_size)
                                : drift_vec4_from(drift_vec3_normalize(drift_vec3_add_scaled(
                                                      inward, camera->forward, half_size)),
                                                  0);
}

void drift_camera_widen(drift_camera *camera, float factor)
{
    const drift_vec2 half = camera->half_size;
    const drift_vec2 shift = camera->shift;
    camera->planes[0] = side_plane(camera, camera->right, half.x * (factor - shift.x));
    camera->planes[1] =
        side_plane(camera, drift_vec3_negate(camera->right), half.x * (factor + shift.x));
    camera->planes[2] = side_plane(camera, camera->up, half.y * (factor - shift.y));
    camera->planes[3] =
        side_plane(camera, drift_vec3_negate(camera->up), half.y * (factor + shift.y));
}

static float half_height_of(float fov)
{
    return (float)drift_tan(drift_radians(fov) / 2);
}

drift_camera drift_camera_make(const drift_view *view, float aspect)
{
    const drift_mat3 axes = drift_mat3_from_quat(drift_quat_normalize(view->rotation));
    const bool orthographic = view->fov == 0;
    const float half_height = orthographic ? view->height / 2 : half_height_of(view->fov);
    const bool zooms = !orthographic && view->model_fov > 0;
    drift_camera camera = {
        .eye = view->position,
        .right = axes.x,
        .up = axes.y,
        .forward = drift_vec3_negate(axes.z),
        .orthographic = orthographic,
        .half_size = {half_height * aspect, half_height},
        .shift = view->shift,
        .visibility = view->visibility,
        .model_zoom = zooms ? half_height / half_height_of(view->model_fov) : 1,
        .near_distance = view->near_distance,
        .far_distance = view->far_distance,
    };
    if (orthographic && view->far_distance == 0) {
        camera.far_distance = view->near_distance + ORTHOGRAPHIC_REACH;
    }
    camera.clip_from_world = projection(&camera);
    drift_camera_widen(&camera, 1);
    camera.planes[4] = drift_vec4_from(camera.forward, -camera.near_distance);
    camera.planes[5] =
        drift_vec4_from(axes.z, camera.far_distance > 0 ? camera.far_distance : FLT_MAX);
    return camera;
}

drift_camera drift_camera_cropped(const drift_camera *camera, drift_vec2 middle, drift_vec2 half)
{
    drift_camera part = *camera;
    part.half_size = (drift_vec2){camera->half_size.x * half.x, camera->half_size.y * half.y};
    part.shift =
        (drift_vec2){(camera->shift.x + middle.x) / half.x, (camera->shift.y + middle.y) / half.y};
    part.clip_from_world = projection(&part);
    drift_camera_widen(&part, 1);
    return part;
}

drift_vec2 drift_camera_reach(const drift_camera *camera)
{
    return (drift_vec2){camera->half_size.x * (1 + fabsf(camera->shift.x)),
                        camera->half_size.y * (1 + fabsf(camera->shift.y))};
}

drift_vec3 drift_camera_middle(const drift_camera *camera)
{
    const drift_vec3 ahead = drift_vec3_scale(camera->forward, !camera->orthographic);
    return drift_vec3_add_scaled(
        drift_vec3_add_scaled(ahead, camera->right, camera->shift.x * camera->half_size.x),
        camera->up, camera->shift.y * camera->half_size.y);
}

drift_vec4 drift_distance_from_depth(const drift_camera *camera)
{
    const float nearest = camera->near_distance;
    const float farthest = camera->far_distance;
    if (camera->orthographic) {
        return (drift_vec4){nearest - farthest, farthest, 0, 1};
    }
    const float far_depth = farthest > 0 ? nearest / farthest : 0;
    return (drift_vec4){0, nearest, 1 - far_depth, far_depth};
}

static drift_vec3 reflect(drift_vec3 way, drift_vec3 normal)
{
    return drift_vec3_add_scaled(way, normal, -2 * drift_vec3_dot(way, normal));
}

drift_camera drift_camera_in_mirror(const drift_camera *camera, drift_vec4 plane, float clearance)
{
    const drift_vec3 normal = drift_vec4_xyz(plane);
    drift_camera image = *camera;
    image.eye = drift_dvec3_offset(camera->eye, drift_vec3_scale(normal, -2 * plane.w));
    image.right = drift_vec3_negate(reflect(camera->right, normal));
    image.up = reflect(camera->up, normal);
    image.forward = reflect(camera->forward, normal);
    image.shift.x = -camera->shift.x;
    drift_camera_widen(&image, 1);
    image.planes[4] = drift_vec4_from(normal, -plane.w - clearance);
    image.planes[5] = drift_vec4_from(drift_vec3_negate(image.forward), camera->planes[5].w);

    // The mirror is the near plane: depth falls with the height over it, too slowly to reach 0.
    const drift_vec2 half = drift_camera_reach(camera);
    const float fall = camera->orthographic ? 1 / (camera->far_distance + half.x + half.y)
                                            : 1 / sqrtf(1 + half.x * half.x + half.y * half.y);
    const drift_vec4 w =
        camera->orthographic ? (drift_vec4){0, 0, 0, 1} : drift_vec4_from(image.forward, 0);
    image.clip_from_world =
        matrix_of(&image, drift_vec4_from(drift_vec3_add_scaled(drift_vec4_xyz(w), normal, -fall),
                                          w.w - fall * image.planes[4].w));
    return image;
}

drift_mat4 drift_matrix_from_origin(const drift_mat4 *matrix, drift_dvec3 eye, drift_dvec3 origin)
{
    const drift_affine shift =
        drift_affine_at(drift_dvec3_from(drift_dvec3_difference(origin, eye)));
    const drift_mat4 from_origin = drift_mat4_from_affine(&shift);
    return drift_mat4_multiply(matrix, &from_origin);
}

drift_mat3 drift_cube_face(uint32_t face)
{
    static const drift_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const float back = face < 3 ? -1 : 1;
    return drift_mat3_make(drift_vec3_scale(axes[(face + 1) % 3], back), axes[(face + 2) % 3],
                           drift_vec3_scale(axes[face % 3], back));
}

drift_gpu_rectangle drift_cube_cell(drift_gpu_rectangle first, uint32_t face)
{
    first.x += face % 3 * first.width;
    first.y += face / 3 * first.height;
    return first;
}
