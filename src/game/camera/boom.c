#include "drift/boom.h"

#include "game/camera/easing.h"

#define LONGEST_LAG 0.5f
#define HIGHEST_STEP 1.0f // between two pictures; more is a teleport

drift_boom drift_boom_defaults(void)
{
    return (drift_boom){.radius = 0.3f, .least = 0.12f, .recover = 4, .share = 1};
}

drift_dvec3 drift_boom_extend(drift_boom *boom, drift_dvec3 pivot, drift_vec3 reach, float seconds,
                              drift_obstruction obstruction)
{
    float clear = 1;
    if (obstruction.clearance && drift_vec3_dot(reach, reach) > 0) {
        const float found = obstruction.clearance(obstruction.user, pivot, reach, boom->radius);
        clear = found < 1 ? drift_max(found, boom->least) : 1;
    }
    const float rate = clear < boom->share ? boom->retract : boom->recover;
    boom->share =
        boom->settled ? drift_lerp(clear, boom->share, drift_share_left(rate, seconds)) : clear;
    boom->settled = true;
    return drift_dvec3_offset(pivot, drift_vec3_scale(reach, boom->share));
}

drift_boom_arm drift_boom_arm_defaults(void)
{
    return (drift_boom_arm){.ground = drift_quat_identity(), .distance = 5, .fov = 60};
}

// The shoulder is part of the one reach, so that a wall beside the pivot shortens it too.
drift_camera_pose drift_boom_orbit(drift_boom *boom, const drift_boom_arm *arm, float seconds,
                                   drift_obstruction obstruction)
{
    const drift_quat rotation =
        drift_quat_multiply(arm->ground, drift_quat_yaw_pitch(arm->yaw, arm->pitch));
    const drift_vec3 reach =
        drift_quat_rotate(rotation, drift_vec3_make(arm->shoulder, 0, arm->distance));
    return (drift_camera_pose){drift_boom_extend(boom, arm->pivot, reach, seconds, obstruction),
                               rotation, arm->fov};
}

float drift_eye_level_follow(drift_eye_level *eye, drift_dvec3 feet, drift_vec3 up, float height,
                             bool grounded, float rate, float seconds)
{
    const float rise = drift_vec3_dot(drift_dvec3_difference(feet, eye->feet), up);
    if (!eye->settled || !(fabsf(rise) < HIGHEST_STEP)) {
        *eye = (drift_eye_level){feet, height, .settled = true};
        return height;
    }
    const float left = drift_share_left(rate, seconds);
    // What is left of a rise that was spread over that time, so a slope lags alike at any rate.
    const float spread = rate * seconds > FLT_EPSILON ? (1 - left) / (rate * seconds) : left;
    eye->lag =
        drift_clamp(eye->lag * left - (grounded ? rise * spread : 0), -LONGEST_LAG, LONGEST_LAG);
    eye->height = drift_lerp(height, eye->height, left);
    eye->feet = feet;
    return eye->height + eye->lag;
}
