// Smooth noise on each of a camera's six axes.
#include "drift/camera_rig.h"
#include "drift/random.h"
#include "game/cinema/ranges.h"

#define FAINTEST 1e-4f
#define KNOTS_IN_ALL 4294967296.0

#define SHAKE(member, kind) DRIFT_FIELD(drift_camera_shake, member, kind)
static const drift_field fields[] = {
    {SHAKE(strength, F32), DRIFT_RANGE(0, DRIFT_STRONGEST_SHAKE),
     .help = "Add to it for each blow"},
    {SHAKE(distance, F32), .initial = {0.05}, DRIFT_RANGE(0, 100), .unit = "m",
     .help = "The most that it moves along each axis, at a strength of 1"},
    {SHAKE(angle, F32), .initial = {0.02}, DRIFT_RANGE(0, 1), .unit = "rad",
     .help = "Likewise, about each"},
    {SHAKE(frequency, F32), .initial = {14}, DRIFT_RANGE(0, 1000), .unit = "Hz",
     .help = "How often it may change direction"},
    {SHAKE(decay, F32), .initial = {5}, DRIFT_RANGE(0, 100), .unit = "1/s",
     .help = "How fast the strength falls; 0 keeps it, as for a camera held in the hand"},
    {SHAKE(seed, U32), .help = "Chooses the noise"},
    {SHAKE(time, F64), DRIFT_CLOCK_RANGE, .help = "How far along that it is"},
};
DRIFT_DEFINE_SCHEMA("camera_shake", drift_camera_shake, fields, "Shakes this entity's camera")

void drift_camera_shake_advance(drift_camera_shake *shake, double seconds)
{
    const float strength = (float)(shake->strength * drift_exp(-shake->decay * seconds));
    shake->strength = strength < FAINTEST ? 0 : strength;
    shake->time += seconds;
}

// From -1 to 1. Each axis has its knots at other times, or all would pause together.
static float noise(const drift_camera_shake *shake, uint32_t axis)
{
    drift_random random = {shake->seed};
    random.state = drift_random_bits(&random) + axis;
    const uint32_t first = drift_random_bits(&random);
    const double place = shake->time * shake->frequency + drift_random_unit(&random);
    const double knot = floor(place);
    const double wrapped = knot - floor(knot / KNOTS_IN_ALL) * KNOTS_IN_ALL;
    const uint32_t index = first + (wrapped >= 0 && wrapped < KNOTS_IN_ALL ? (uint32_t)wrapped : 0);
    const float part = (float)(place - knot);
    const float value =
        drift_lerp((float)drift_random_hash(index), (float)drift_random_hash(index + 1),
                   part * part * (3 - 2 * part));
    return 2 * value - 1;
}

static drift_vec3 noises(const drift_camera_shake *shake, uint32_t first_axis, float size)
{
    return drift_vec3_scale(drift_vec3_make(noise(shake, first_axis), noise(shake, first_axis + 1),
                                            noise(shake, first_axis + 2)),
                            size * shake->strength);
}

drift_camera_pose drift_camera_shake_apply(const drift_camera_shake *shake, drift_camera_pose pose)
{
    if (shake->strength > 0) {
        const drift_vec3 shift = noises(shake, 0, shake->distance);
        const drift_vec3 turn = noises(shake, 3, shake->angle);
        pose.position = drift_dvec3_offset(pose.position, drift_quat_rotate(pose.rotation, shift));
        pose.rotation = drift_quat_normalize(drift_quat_multiply(
            pose.rotation, drift_quat_make(turn.x / 2, turn.y / 2, turn.z / 2, 1)));
    }
    return pose;
}
