#include "tools/orbit.h"

#include "game/camera/camera.h"

#define RADIANS_A_PIXEL 0.006f
#define ZOOM_A_NOTCH 0.87
#define DISTANCES_A_SECOND 0.6f
#define HURRY 4.0f
#define NEAREST 1e-4f
#define FARTHEST 1e8f

static drift_vec3 forward_of(const drift_view *view)
{
    return drift_quat_rotate(view->rotation, drift_vec3_make(0, 0, -1));
}

drift_orbit drift_orbit_make(drift_view view, drift_bounds subject)
{
    const drift_vec3 forward = forward_of(&view);
    drift_orbit orbit = {.view = view,
                         .yaw = (float)drift_atan2(forward.x, -forward.z),
                         .pitch = (float)drift_asin(forward.y),
                         .distance = 1};
    if (!drift_bounds_is_empty(subject)) {
        const float ahead = drift_vec3_dot(
            drift_dvec3_difference(drift_dvec3_from(drift_bounds_center(subject)), view.position),
            forward);
        orbit.distance =
            drift_clamp(drift_max(ahead, drift_vec3_length(drift_bounds_size(subject)) / 10),
                        NEAREST, FARTHEST);
    }
    return orbit;
}

// In the view's own axes.
static void move(drift_orbit *orbit, drift_vec3 step)
{
    orbit->view.position =
        drift_dvec3_offset(orbit->view.position, drift_quat_rotate(orbit->view.rotation, step));
}

// Round a point that is `radius` ahead.
static void turn(drift_orbit *orbit, drift_vec2 pixels, float radius)
{
    move(orbit, drift_vec3_make(0, 0, -radius));
    orbit->yaw += pixels.x * RADIANS_A_PIXEL;
    orbit->pitch = drift_clamp(orbit->pitch - pixels.y * RADIANS_A_PIXEL, -DRIFT_STEEPEST_PITCH,
                               DRIFT_STEEPEST_PITCH);
    orbit->view.rotation = drift_quat_yaw_pitch(orbit->yaw, orbit->pitch);
    move(orbit, drift_vec3_make(0, 0, radius));
}

static void drag(drift_orbit *orbit, drift_vec2 pixels, uint32_t height)
{
    const bool *held = orbit->held;
    if (held[DRIFT_MOUSE_MIDDLE] || (held[DRIFT_MOUSE_LEFT] && held[DRIFT_KEY_LEFT_SHIFT])) {
        const drift_view *view = &orbit->view;
        const float span =
            view->fov > 0 ? 2 * orbit->distance * (float)drift_tan(drift_radians(view->fov) / 2)
                          : view->height;
        move(orbit, drift_vec3_scale(drift_vec3_make(-pixels.x, pixels.y, 0),
                                     span / (float)drift_max_u32(height, 1)));
    } else if (held[DRIFT_MOUSE_LEFT] || held[DRIFT_MOUSE_RIGHT]) {
        turn(orbit, pixels, held[DRIFT_MOUSE_LEFT] ? orbit->distance : 0);
    }
}

void drift_orbit_hear(drift_orbit *orbit, const drift_event *event, uint32_t height)
{
    if (event->type == DRIFT_EVENT_BUTTON) {
        orbit->held[event->button] = event->down;
    } else if (event->type == DRIFT_EVENT_MOUSE) {
        drag(orbit, event->motion, height);
    } else if (event->type == DRIFT_EVENT_WHEEL) {
        const float distance = drift_clamp(
            orbit->distance * (float)drift_pow(ZOOM_A_NOTCH, event->motion.y), NEAREST, FARTHEST);
        move(orbit, drift_vec3_make(0, 0, distance - orbit->distance));
        orbit->view.height *= distance / orbit->distance;
        orbit->distance = distance;
    }
}

void drift_orbit_fly(drift_orbit *orbit, float seconds)
{
    const bool *held = orbit->held;
    const drift_vec3 way = {(float)(held[DRIFT_KEY_D] - held[DRIFT_KEY_A]),
                            (float)(held[DRIFT_KEY_E] - held[DRIFT_KEY_Q]),
                            (float)(held[DRIFT_KEY_S] - held[DRIFT_KEY_W])};
    const float speed =
        orbit->distance * DISTANCES_A_SECOND * (held[DRIFT_KEY_LEFT_SHIFT] ? HURRY : 1);
    move(orbit, drift_vec3_scale(drift_vec3_normalize(way), speed * seconds));
}
