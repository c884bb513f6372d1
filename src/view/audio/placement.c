// The laws of distance, direction and speed.
#include "drift/placement.h"

#define FULL_TURN (2 * DRIFT_PI)
#define FADING_SHARE 0.1f // of the far distance
#define CENTS_AN_OCTAVE 1200.0
#define FASTEST_SHARE 0.99f // of the speed of sound

static const char *const pannings[] = {"hrtf", "stereo", NULL};
static const char *const falloffs[] = {"inverse", "linear", "exponential", "radius", "none", NULL};

#define FIELD(member, kind) DRIFT_FIELD(drift_placement, member, kind)
static const drift_field fields[] = {
    {FIELD(panning, ENUM), .choices = pannings,
     .help = "Through a measured head, or left and right alone"},
    {FIELD(falloff, ENUM), .choices = falloffs, .help = "How it grows quieter with distance"},
    {FIELD(near_distance, F32), .initial = {1}, DRIFT_RANGE(0.001, 1e6), .unit = "m",
     .help = "Within it, the sound is at full gain"},
    {FIELD(far_distance, F32), .initial = {100}, DRIFT_RANGE(0.001, 1e7), .unit = "m",
     .help = "Past it, the sound is silent"},
    {FIELD(rolloff, F32), .initial = {1}, DRIFT_RANGE(0, 100), .help = "How quickly it falls off"},
    {FIELD(cone_inner, F32), .initial = {FULL_TURN}, DRIFT_RANGE(0, 6.2832), .unit = "rad",
     .help = "The whole angle about its -Z within which it is at full gain"},
    {FIELD(cone_outer, F32), .initial = {FULL_TURN}, DRIFT_RANGE(0, 6.2832), .unit = "rad",
     .help = "The whole angle outside which it has `cone_gain`"},
    {FIELD(cone_gain, F32), DRIFT_RANGE(0, 1), .help = "Its gain outside the cone"},
    {FIELD(doppler, F32), DRIFT_RANGE(0, 10), .help = "How speed shifts its pitch; 1 is true"},
    {FIELD(doppler_cents, F32), .initial = {200}, DRIFT_RANGE(0, 4800), .unit = "cents",
     .help = "The most that speed shifts it, either way"},
    {FIELD(occlusion, F32), .initial = {1}, DRIFT_RANGE(0, 1),
     .help = "How much what is in the way muffles it"},
    {FIELD(reverb, F32), .initial = {1}, DRIFT_RANGE(0, 10),
     .help = "How much of it reverb zones take"},
};
DRIFT_DEFINE_SCHEMA("placement", drift_placement, fields, "How a sound in the world is heard")

float drift_placement_distance_gain(const drift_placement *placement, float distance)
{
    const float nearest = placement->near_distance;
    const float farthest = placement->far_distance;
    const float beyond = drift_max(distance - nearest, 0);
    const float left = drift_clamp(1 - distance / farthest, 0, 1);
    const float fading = drift_min(left / FADING_SHARE, 1);
    switch (placement->falloff) {
    case DRIFT_FALLOFF_INVERSE:
        return fading * nearest / (nearest + placement->rolloff * beyond);
    case DRIFT_FALLOFF_LINEAR: {
        const float span = drift_max(farthest - nearest, FLT_EPSILON);
        const float gain = drift_max(1 - placement->rolloff * beyond / span, 0);
        return placement->rolloff < 1 || nearest >= farthest ? fading * gain : gain;
    }
    case DRIFT_FALLOFF_EXPONENTIAL:
        return fading * (float)drift_pow(1 + beyond / nearest, -placement->rolloff);
    case DRIFT_FALLOFF_RADIUS:
        return left * left;
    default:
        return 1;
    }
}

float drift_placement_cone_gain(const drift_placement *placement, float angle)
{
    const float span = drift_max(placement->cone_outer - placement->cone_inner, FLT_EPSILON);
    const float outside = drift_clamp((2 * angle - placement->cone_inner) / span, 0, 1);
    return 1 + (placement->cone_gain - 1) * outside;
}

float drift_placement_doppler(const drift_placement *placement, float source_speed,
                              float listener_speed, float speed_of_sound)
{
    const float fastest = FASTEST_SHARE * speed_of_sound;
    const float source = drift_clamp(source_speed * placement->doppler, -fastest, fastest);
    const float listener = drift_clamp(listener_speed * placement->doppler, -fastest, fastest);
    const float most = (float)drift_pow(2, placement->doppler_cents / CENTS_AN_OCTAVE);
    return drift_clamp((speed_of_sound + listener) / (speed_of_sound - source), 1 / most, most);
}

float drift_stereo_pan(float x, float z, float yaw)
{
    const double distance = sqrt((double)x * x + (double)z * z);
    const double rightward = x * drift_cos(yaw) - z * drift_sin(yaw);
    return distance > 0 ? drift_clamp((float)(rightward / distance), -1, 1) : 0;
}
